"""The `model` commands that change nothing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from assetmatch.cli.console import emit, note, say, table, warn
from assetmatch.cli.options import AsUser, Code, Json, Version, WorkspaceDir, principal_of
from assetmatch.cli.progress import opened
from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.api.models import Shown
    from assetmatch.semantic.impact import Impact
    from assetmatch.workspace.folder import Workspace

_COLOURS = {"high": "red", "medium": "yellow", "low": "dim", "added": "green", "removed": "red"}


def list_models(as_user: AsUser = None, workspace: WorkspaceDir = None, as_json: Json = False) -> None:
    """List the models, and the latest release of each."""
    from assetmatch.api import models

    with opened(workspace) as space:
        found = models.list_models(space, principal_of(as_user))
    if as_json:
        emit(found)
    elif not found:
        say("There is no model. Start one with `assetmatch model draft`.")
    else:
        rows = ((m.code, m.name, m.owner, m.visibility, "".join(m.versions[-1:]) or "none") for m in found)
        table(("Model", "Name", "Owner", "Visibility", "Release"), rows)


def show(
    code: Code,
    node: Annotated[
        str | None, typer.Argument(metavar="[NODE]", help="Such as revenue or entity:orders.")
    ] = None,
    release: Version = None,
    working: Annotated[
        bool, typer.Option("--working", help="Show the YAML's nodes, not a release's.")
    ] = False,
    as_user: AsUser = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Show a model or one of its nodes: as last released or, before a release, as it is written."""
    from assetmatch.api import models
    from assetmatch.semantic.ontology.writing import to_yaml

    with opened(workspace) as space:
        shown = models.show_model(space, code, principal_of(as_user), node, release, working=working)
    if as_json:
        emit([shown])
    elif node:
        say("\n".join(f"# {one.kind}\n{to_yaml(one.node)}" for one in shown.nodes))
    else:
        _show_model(shown)


def _show_model(shown: "Shown") -> None:
    say(f"{shown.model}, {f'release {shown.release}' if shown.release else 'as written'}", "bold")
    rows = (
        (one.kind, one.node.code, one.node.name, one.summary, one.approved or one.node.state)
        for one in shown.nodes
    )
    table(("Kind", "Code", "Name", "Definition", "State"), rows)


def diff(
    code: Code,
    before: Annotated[str | None, typer.Argument(help="A version. Else the one before AFTER.")] = None,
    after: Annotated[str | None, typer.Argument(help="A version. Else the latest.")] = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """List what changed between two releases."""
    from assetmatch.api import models

    with opened(workspace) as space:
        changes = models.diff_releases(space, code, principal_of(), before, after)
    if as_json:
        emit(changes)
        return
    for change in changes:
        say(f"{change.change:8} {change.node}", _COLOURS.get(change.change, "yellow"))
        for key, (was, now) in change.keys.items():
            say(f"  {key}: {'(not set)' if was is None else was} -> {'(not set)' if now is None else now}")
    if not changes:
        say("The two releases hold the same definitions.")


def impact(
    target: Annotated[
        str | None, typer.Argument(metavar="[TABLE[.COLUMN]]", help="List what reads this, changed or not.")
    ] = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """List the catalog's changes by the entities, metrics and releases that they reach."""
    from assetmatch.api import upstream

    with opened(workspace) as space:
        principal = principal_of()
        found = (
            upstream.dependants(space, principal, target)
            if target
            else upstream.upstream_impact(space, principal)
        )
    if as_json:
        emit(found)
    elif found:
        show_impacts(found)
    else:
        say(f"No model reads {target}." if target else "No change in the catalog reaches a model.")


def report_ingest(workspace: "Workspace", since: str | None, as_json: bool) -> None:
    """After `ingest`: what its changes reach. Under --json it is a warning, so the result stays one line."""
    if not (workspace.root / "models").exists():
        return
    from assetmatch.api.upstream import upstream_impact

    try:
        found = upstream_impact(workspace, principal_of(), since)
    except BadInput as error:  # The catalog is stored by now.
        warn([error.message])
        return
    if as_json:
        warn(f"Upstream change ({one.level}): {one}" for one in found)
    elif found:
        say("These changes reach the semantic models:", "bold")
        show_impacts(found)


def show_impacts(impacts: Iterable["Impact"]) -> None:
    for one in impacts:
        say(f"{one.level:6}  {one}", _COLOURS[one.level])


def search(
    text: Annotated[str, typer.Argument(help="A name, or some words.")],
    code: Annotated[str | None, typer.Option("--model", help="Search this model alone.")] = None,
    limit: Annotated[int, typer.Option("--limit", min=1)] = 10,
    as_user: AsUser = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Search the released metrics, dimensions, entities and notes."""
    from assetmatch.api.model_search import search_models

    with opened(workspace) as space:
        found = search_models(space, text, principal_of(as_user), code, limit=limit)
    warn(found.warnings)
    if as_json:
        emit([found])
    elif found.hits:
        rows = ((f"{h.score:.2f}", h.tier, h.model, h.kind, h.code, h.description) for h in found.hits)
        table(("Score", "Tier", "Model", "Kind", "Code", "About"), rows)
        if found.start:
            say(f"Window: {found.start} to {found.end}")
        if found.status == "ambiguous":
            say("Several have that very name. Choose by code.", "yellow")
    elif found.status == "rejected":
        say(f"No release covers that. The metrics include: {', '.join(found.suggestions)}.")
    if found.status == "unavailable":
        note("Nothing matched by name, and part of the search failed, so it may still be covered.", "red")
        raise typer.Exit(1)


def log(
    zero_hits: Annotated[
        bool, typer.Option("--zero-hits", help="Only what no model had a word for.")
    ] = False,
    user: Annotated[str | None, typer.Option("--user", help="Only this user's calls.")] = None,
    code: Annotated[str | None, typer.Option("--model", help="Only calls to this model.")] = None,
    outcome: Annotated[str | None, typer.Option("--outcome", help="ok, or the rule that refused.")] = None,
    limit: Annotated[int, typer.Option("--limit", min=1, max=10**9)] = 20,
    offset: Annotated[int, typer.Option("--offset", min=0, max=10**9, help="Pass over the newest.")] = 0,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """List the latest queries and searches, refused ones too."""
    from assetmatch.api.query_log import log_summary, query_log
    from assetmatch.semantic.log import Selection

    only = Selection(user=user, model=code, outcome=outcome, zero_hits=zero_hits)
    with opened(workspace) as space:
        entries = query_log(space, principal_of(), limit, only=only, offset=offset)
        selected = log_summary(space, principal_of(), only).selected
    if as_json:
        emit(entries)
        return
    rows = ((one.at[:19], one.principal, one.model, one.outcome, one.request[:200]) for one in entries)
    table(("When (UTC)", "Who", "Model", "Outcome", "Request"), rows)
    if len(entries) < selected:
        note(f"{len(entries):,} of {selected:,} calls. --limit and --offset give the others.")
