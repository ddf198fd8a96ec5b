"""`assetmatch query`"""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from assetmatch.cli.console import emit, note, safe, say, warn
from assetmatch.cli.options import Json, WorkspaceDir
from assetmatch.workspace.errors import AssetMatchError, BadInput

if TYPE_CHECKING:
    from assetmatch.api.queries import Answer, Filter, Intent, Principal
    from assetmatch.workspace.folder import Workspace

AsUser = Annotated[
    str | None, typer.Option("--as", metavar="USER", help="See only what this user would see on a server.")
]
_WHERE = re.compile(r"\s*(?P<name>.+?)\s*(?P<op>!=|=|\snot[ _]in\s|\sin\s)\s*(?P<values>.+)", re.I | re.S)
_MOST_LISTED = 40


def query(
    model: Annotated[str, typer.Argument(help="The code of a released model.")],
    question: Annotated[str | None, typer.Argument(help="A question in Chinese or English.")] = None,
    intent: Annotated[
        Path | None, typer.Option("--intent", help="An intent as JSON, or - for standard input.")
    ] = None,
    metric: Annotated[
        list[str] | None, typer.Option("--metric", "-m", help="A metric. Can be repeated.")
    ] = None,
    by: Annotated[
        list[str] | None, typer.Option("--by", help="A dimension, or a grain. Can be repeated.")
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option("--where", help="Such as ship_mode=AIR,MAIL or ship_mode!=AIR. Can be repeated."),
    ] = None,
    start: Annotated[str | None, typer.Option("--from", help="The first day, as 2025-01-31.")] = None,
    end: Annotated[str | None, typer.Option("--to", help="The last day, included.")] = None,
    grain: Annotated[str | None, typer.Option("--grain", help="day, week, month, quarter or year.")] = None,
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
    release: Annotated[
        str | None, typer.Option("--release", help="A version, in place of the latest.")
    ] = None,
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
            asked = _from_file(space, intent) if intent else _from_options(*shaping)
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
    _give(answer, question is not None, csv, out, as_json)


def principal_of(name: str | None) -> "Principal":
    from assetmatch.semantic.access import Principal, local_user

    return local_user() if name is None else Principal(name)


def _from_file(workspace: "Workspace", path: Path) -> "Intent":
    from assetmatch.api.queries import parse_intent
    from assetmatch.workspace.files import decode, read_bytes

    settings = workspace.config.inputs
    data = sys.stdin.buffer.read(settings.max_bytes) if str(path) == "-" else read_bytes(path, settings)
    return parse_intent(decode(path, data, settings), str(path))


def _from_options(*given: Any) -> "Intent":
    from assetmatch.api.queries import GRAINS, Intent, OrderBy

    metrics, by, where, start, end, grain, order, top = given
    metrics, by = (
        [name.strip() for names in some or () for name in names.split(",")] for some in (metrics, by)
    )
    if grain is None and (grain := next((name for name in by if name in GRAINS), None)):
        by.remove(grain)
    field, _, direction = (order or "").partition(":")
    order_by = OrderBy(field, direction or "desc") if order else None
    return Intent(
        tuple(metrics), tuple(by), tuple(map(_filter, where or ())), start, end, grain, order_by, top
    )


def _filter(text: str) -> "Filter":
    """Values are a line of CSV, so one with a comma goes in double quotes."""
    import csv

    from assetmatch.api.queries import Filter

    match = _WHERE.fullmatch(text)
    if not match or match["name"].endswith(("<", ">")) or match["values"].startswith(("=", "'", "(")):
        raise BadInput(
            "bad_filter", f"--where {text!r}: write NAME=A,B or NAME!=A,B, with no brackets or single quotes."
        )
    values = tuple(value.strip() for value in next(csv.reader([match["values"]], skipinitialspace=True)))
    ops = ("=", "in") if match["op"].strip().lower() in ("=", "in") else ("!=", "not_in")
    return Filter(match["name"], ops[len(values) > 1], values)


def _give(answer: "Answer", from_question: bool, csv: bool, out: Path | None, as_json: bool) -> None:
    if from_question and not as_json:
        (note if csv else say)(f"Read as: {answer.intent}", "bold")
    if out:
        from assetmatch.semantic.exports import export

        files = " and ".join(map(str, export(answer, out)))
        (note if as_json or csv else say)(f"Wrote {len(answer.rows or ()):,} rows: {files}")
    if as_json:
        emit([answer])
    else:
        if csv:
            from assetmatch.semantic.exports import as_csv

            sys.stdout.buffer.write(
                (safe(as_csv(answer)) if sys.stdout.isatty() else as_csv(answer)).encode()
            )
        elif answer.rows is None:
            say(answer.sql)
        elif not out:
            _show_rows(answer)
        for label, text in answer.statement.lines():
            (note if csv or answer.rows is None else say)(
                f"{label}: {text}", "yellow" if label == "Caveat" else "dim"
            )
    warn(answer.warnings)


def _show_rows(answer: "Answer") -> None:
    """Padded by hand: a Rich table would fold or cut a number that is wider than the terminal."""
    from rich.cells import cell_len

    rows = answer.rows or []
    grouped = len(answer.columns) - len(answer.statement.metrics) if answer.intent else len(answer.columns)
    columns = []
    for number, name in enumerate(answer.columns):
        values = [row[number] for row in rows]
        cells = [
            name,
            *(_numbers(values) if number >= grouped else ("NULL" if v is None else str(v) for v in values)),
        ]
        cells = [safe(cell).replace("\n", " ") for cell in cells]
        width = max(map(cell_len, cells))
        pads = [" " * (width - cell_len(cell)) for cell in cells]
        columns.append(
            [pad + cell if number >= grouped else cell + pad for cell, pad in zip(cells, pads, strict=True)]
        )
    header, *lines = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    say(header, "bold")
    say("\n".join([*lines, ""]))


def _numbers(values: list[Any]) -> list[str]:
    """The same decimals down a column, and enough to show four digits of its smallest value."""
    fractions = [abs(value) for value in values if isinstance(value, float) and value]
    places = next((n for n in range(2, 20) if min(fractions) * 10**n >= 1000), 20) if fractions else 0

    def text(value: Any) -> str:
        if isinstance(value, int | float):
            return f"{value:,.{places}f}" if places else f"{value:,}"
        return "NULL" if value is None else str(value)

    return list(map(text, values))
