"""`assetmatch query`"""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from assetmatch.cli import completion
from assetmatch.cli.options import AsUser, Json, Version, WorkspaceDir, principal_of
from assetmatch.workspace.errors import AssetMatchError, BadInput

_MOST_LISTED = 40


def query(
    model: Annotated[
        str, typer.Argument(help="The code of a released model.", autocompletion=completion.models)
    ],
    question: Annotated[str | None, typer.Argument(help="A question in Chinese or English.")] = None,
    intent: Annotated[
        Path | None, typer.Option("--intent", help="An intent as JSON, or - for standard input.")
    ] = None,
    metric: Annotated[
        list[str] | None,
        typer.Option("--metric", "-m", help="A metric. Can be repeated.", autocompletion=completion.metrics),
    ] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(
            "--by", help="A dimension, or a grain. Can be repeated.", autocompletion=completion.groups
        ),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option("--where", help="Such as ship_mode=AIR,MAIL or ship_mode!=AIR. Can be repeated."),
    ] = None,
    start: Annotated[str | None, typer.Option("--from", help="The first day, as 2025-01-31.")] = None,
    end: Annotated[str | None, typer.Option("--to", help="The last day, included.")] = None,
    grain: Annotated[
        str | None,
        typer.Option("--grain", help="day, week, month, quarter or year.", autocompletion=completion.grains),
    ] = None,
    order_by: Annotated[str | None, typer.Option("--order-by", help="A column, then :desc or :asc.")] = None,
    top: Annotated[int | None, typer.Option("--top", help="Keep this many rows. Needs --order-by.")] = None,
    layer: Annotated[
        str | None, typer.Option("--layer", help="Use the definitions of this data layer.")
    ] = None,
    allow_overlap: Annotated[
        bool, typer.Option("--allow-overlap", help="Count a row once in each of the groups that it is in.")
    ] = False,
    sql: Annotated[
        str | None, typer.Option("--sql", help="A SELECT of your own, if semantic.raw_sql is on.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Give the SQL without running it.")] = False,
    dialect: Annotated[
        str | None, typer.Option("--dialect", help="With --explain: the engine to write for.")
    ] = None,
    release: Version = None,
    csv: Annotated[
        bool, typer.Option("--csv", help="Print all rows as CSV, and the statement on standard error.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option("--out", help="Write all rows to a .csv, .xlsx or .json file.")
    ] = None,
    as_user: AsUser = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Get numbers, with their definitions: by a question, by --metric and its options, or by --intent."""
    from assetmatch.api import queries
    from assetmatch.cli import intents, rows
    from assetmatch.workspace.folder import Workspace

    shaping = (metric, by, where, start, end, grain, order_by, top)
    if sum(one is not None for one in (question, intent, sql)) + any(one is not None for one in shaping) != 1:
        raise BadInput(
            "bad_usage", "Give exactly one of a question, --intent, --sql, or --metric and its options."
        )
    if (csv and as_json) or (explain and (csv or out)) or (sql and (layer or allow_overlap)):
        raise BadInput("bad_usage", "Those options do not go together. See `assetmatch query --help`.")
    if out:
        from assetmatch.semantic.exports import check_suffix

        check_suffix(out)
    space, principal = Workspace.open(workspace), principal_of(as_user)
    options = queries.Options(release, explain, dialect, complete=csv or out is not None)
    try:
        if sql is not None:
            answer = queries.execute_sql(space, model, sql, principal, options)
        elif question is not None:
            answer = queries.ask(
                space, model, question, principal, options, allow_overlap=allow_overlap, data_layer=layer
            )
        else:
            asked = intents.read(space, principal, model, intent, shaping)
            extra = {
                "allow_overlap": allow_overlap or asked.allow_overlap,
                "data_layer": layer or asked.data_layer,
            }
            answer = queries.query(space, model, msgspec.structs.replace(asked, **extra), principal, options)
    except AssetMatchError as error:
        if error.allowed and not as_json:
            more = ", ..." if error.allowed[_MOST_LISTED:] else ""
            error.message += f"\nAllowed: {', '.join(error.allowed[:_MOST_LISTED])}{more}"
        raise
    rows.give(answer, question is not None, csv, out, as_json)
