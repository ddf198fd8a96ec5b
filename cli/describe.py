"""`assetmatch describe`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from assetmatch.cli import console
from assetmatch.cli.options import Json, WorkspaceDir
from assetmatch.cli.progress import opened

if TYPE_CHECKING:
    from assetmatch.catalogs.structure.model import Column, Evidence, Structure

_KINDS = {
    "entities": "a row for each thing",
    "events": "a row for each thing that happened",
    "milestones": "a row for each process, with a time for each step",
    "snapshots": "all the rows again for each day",
    "versions": "a row for each version of a thing",
    "summary": "totals for each period, which add up over time",
    "windows": "totals over stored spans, again for each day",
    "bridge": "it only links other tables",
}
_ADDITIVITY = {"all": "adds up", "not_over_time": "adds up, but not over time", "none": "does not add up"}
_MOST_CODES = 12


def describe(
    table: Annotated[str, typer.Argument(metavar="TABLE", help="A table's id, name or title.")],
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Show what a table's rows are: its kind, key, links, times and codes, with the evidence."""
    from assetmatch.api import structure

    with opened(workspace) as space:
        found = structure.describe(space, table)
    if as_json:
        console.emit([found])
        return
    console.say(f"{found.table}: {_KINDS[found.kind]}", "bold")
    console.table(("Part", "Is", "Evidence"), _parts(found))
    console.say("")
    console.table(("Column", "Title", "Role", "Details"), map(_column, found.columns))
    console.note("Correct any of this in structure.yaml; see docs/catalogs.md.")


def _parts(found: "Structure") -> Iterator[tuple[str, str, str]]:
    yield "kind", found.kind, _evidence(found.evidence.get("kind"))
    yield "key", ", ".join(found.key) or "not known", _evidence(found.evidence.get("key"))
    yield "time", found.time or "none", _evidence(found.evidence.get("time"))
    if found.partition:
        yield "partition", found.partition + (", the day of its time" if found.partition_is_time else ""), ""
    if found.snapshot:
        yield "snapshot", f"{found.snapshot}, read at one value", ""
    if found.window_column:
        yield "window_column", found.window_column, ""
    if validity := found.validity:
        until = "until before" if validity.end_is_exclusive else "to"
        span = f"{validity.start} {until} {validity.end}" if validity.start else ""
        current = f"current if {validity.current}" if validity.current else ""
        keyed = "its key names one version" if validity.has_version_key else ""
        yield "validity", "; ".join(filter(None, (span, current, keyed))), ""
    for one in found.exclusions:
        marked = "is set" if one.stored is None else f"= {one.stored}"
        yield "exclusion", f"{one.reason} if {one.column} {marked}", ""
    if found.siblings:
        yield "siblings", ", ".join(found.siblings), ""
    for link in found.links:
        target = f"{link.target}({', '.join(link.target_columns)})"
        pairing = ", one to one" if link.one_to_one else ""
        yield "link", f"{', '.join(link.columns)} → {target}{pairing}", _evidence(link.evidence)


def _evidence(evidence: "Evidence | None") -> str:
    return f"{evidence.source.replace('_sql', ' SQL')}: {evidence.why}" if evidence else ""


def _column(column: "Column") -> tuple[str, str, str, str]:
    codes = [
        code.stored if code.stored == code.meaning else f"{code.stored}={code.meaning}"
        for code in column.codes
    ]
    days = column.stored_days
    details = (
        column.format,
        _ADDITIVITY[column.additivity] if column.additivity else "",
        f"in {column.unit}" if column.unit else "",
        "" if days is None else f"over {days} d" if days else "to date",
        f"yes is {column.true}" if column.true else "",
        ", ".join(codes[:_MOST_CODES]) + (", …" if len(codes) > _MOST_CODES else ""),
    )
    return (
        ".".join((column.name, *column.member)),
        column.title,
        column.role,
        "; ".join(filter(None, details)),
    )
