"""Whether keys are unique now. A join through one that is not counts the other side's rows twice."""

from collections.abc import Sequence

from assetmatch.semantic.audits.data import ALIAS, Data, Fault
from assetmatch.semantic.compiler.paths import Step
from assetmatch.semantic.ontology.nodes import Entity

Pair = tuple[str, str]
"""The sides of an equality, as templates: that of a step's start, and that of its end."""


def key_fault(data: Data, entity: Entity, where: Sequence[str] = ()) -> Fault | None:
    """Among the rows that pass `where`."""
    parts = [data.field(entity.code, code) for code in entity.key]
    return _fault(entity, entity.key) if parts and _repeats(data, entity.code, parts, where) else None


def join_fault(data: Data, step: Step) -> Fault | None:
    """If a row can meet several at the end of a step that should lead to one."""
    end, pairs = data.entity(step.end), _pairs(data, step)
    if not pairs:  # The gate saw to it that ON pins the whole key.
        return key_fault(data, end)
    if converts(data, step):
        repeats = _meets_several(data, step, pairs)
    else:
        repeats = _repeats(data, end.code, [theirs.format_map({end.code: ALIAS}) for _, theirs in pairs])
    sides = {theirs for _, theirs in pairs}
    codes = [one.code for one in end.fields if data.template(end.code, one.code) in sides]
    return _fault(end, codes or end.key) if repeats else None


def converts(data: Data, step: Step) -> bool:
    """Whether the end's text is compared with a number, so that '7' and '07' are the same key."""

    def types(entity: str) -> dict[str, str | None]:
        return {data.template(entity, one.code): one.type for one in data.entity(entity).fields}

    start, end = types(step.start), types(step.end)
    return any(
        (start.get(ours), end.get(theirs)) == ("number", "text") for ours, theirs in _pairs(data, step)
    )


def _pairs(data: Data, step: Step) -> list[Pair]:
    return [pair if step.forward else pair[::-1] for pair in data.sql.joins[step.join].pairs]


def _fault(entity: Entity, codes: Sequence[str]) -> Fault:
    message = f"the data has several rows with the same {', '.join(codes)}."
    return Fault("key_not_unique", message, entity, "key")


def _repeats(data: Data, entity: str, parts: Sequence[str], where: Sequence[str] = ()) -> bool:
    # A row with no key is met by no join.
    tests = [*where, *(f"{part} IS NOT NULL" for part in parts)]
    rows = f"FROM {data.table(entity)} WHERE {' AND '.join(tests)}"
    if data.dialect.name == "duckdb" and _ascends(data, parts, rows):
        return False
    return data.has_rows(f"SELECT 1 {rows} GROUP BY {', '.join(parts)} HAVING COUNT(*) > 1")


def _ascends(data: Data, parts: Sequence[str], rows: str) -> bool:
    """Keys that are stored in rising order are unique. DuckDB streams this, with no hash table to build."""
    columns = ", ".join(f"{part} AS key_{n}, LAG({part}) OVER () AS last_{n}" for n, part in enumerate(parts))
    falls = "TRUE"
    for n in reversed(range(len(parts))):
        falls = f"(key_{n} < last_{n} OR (key_{n} = last_{n} AND {falls}))"
    return not data.has_rows(f"SELECT 1 FROM (SELECT {columns} {rows}) WHERE {falls}")


def _meets_several(data: Data, step: Step, pairs: Sequence[Pair]) -> bool:
    """Makes the join, since each engine converts in its own way."""
    aliases = {step.start: ALIAS, step.end: ALIAS}
    own = ", ".join(f"{ours.format_map(aliases)} AS key_{n}" for n, (ours, _) in enumerate(pairs))
    on = " AND ".join(f"s.key_{n} = {theirs.format_map(aliases)}" for n, (_, theirs) in enumerate(pairs))
    keys = ", ".join(f"s.key_{n}" for n in range(len(pairs)))
    return data.has_rows(
        f"SELECT 1 FROM (SELECT DISTINCT {own} FROM {data.table(step.start)}) AS s "
        f"JOIN {data.table(step.end)} ON {on} GROUP BY {keys} HAVING COUNT(*) > 1"
    )
