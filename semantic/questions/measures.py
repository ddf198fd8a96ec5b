"""What kind of number a metric is, as far as the words around its name must agree with it."""

import re
from collections.abc import Iterator

from assetmatch.semantic.release import Formula, Fragments, Measure, Release

_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"|`[^`]*`")
_CALL = re.compile(r"\b(?:SUM|COUNT(?:_IF)?)\(")
_AGGREGATE = re.compile(r"\b(SUM|COUNT|AVG|MIN|MAX|MEDIAN|STDDEV\w*|VAR\w*) ?\( ?(DISTINCT\b)?")
_AROUND_A_TOTAL = frozenset(("CAST", "COALESCE", "NULLIF", "ROUND", "ABS", "DECIMAL", "FILTER", "AS"))


def facts_of(release: Release, fragments: Fragments, code: str) -> Iterator[str]:
    compiled = fragments.definitions[code]
    if isinstance(compiled, Formula):
        for one in compiled.inputs:
            yield from facts_of(release, fragments, one)
    else:
        yield compiled.entity if isinstance(compiled, Measure) else release.metric(code).entity


def is_total(fragments: Fragments, code: str) -> bool:
    """Sums and counts, perhaps added, subtracted or scaled. Not an average, an extreme or a ratio."""
    compiled = fragments.definitions[code]
    sql = _QUOTED.sub("", compiled.sql)
    if isinstance(compiled, Formula):
        parts = all(is_total(fragments, one) for one in compiled.inputs)
        return parts and _is_linear(re.sub(r"\{\w+\}", "#", sql))
    if isinstance(compiled, Measure):
        return _is_linear(_without_totals(sql))
    outermost = re.findall(r"SELECT (.*?) FROM ", _without_subqueries(_without_totals(sql)))
    return bool(outermost) and all(map(_is_linear, outermost))


def is_count(fragments: Fragments, code: str) -> bool:
    compiled = fragments.definitions[code]
    if isinstance(compiled, Formula):
        return is_total(fragments, code) and all(is_count(fragments, one) for one in compiled.inputs)
    return is_total(fragments, code) and bool(re.search(r"\bCOUNT|^SUM\((?:1\)|.* THEN 1 )", compiled.sql))


def function_of(release: Release, code: str) -> str:
    """The one aggregate that it is, perhaps scaled, in lower case. `distinct` is a distinct count."""
    metric = release.metric(code)
    if metric.kind in ("filtered", "cumulative"):
        return function_of(release, metric.of)
    sql = " ".join(_QUOTED.sub("", metric.sql).upper().split())
    call = _AGGREGATE.search(sql)
    if metric.kind not in ("simple", "semi_additive") or not call:
        return ""
    around = f"{sql[: call.start()]}#{sql[_closing(sql, call.end()) :]}"
    if _AGGREGATE.search(around) or "-" in around or not _is_linear(around):
        return ""
    return "distinct" if call[1] == "COUNT" and call[2] else call[1].lower()


def counts_other_things(release: Release, fragments: Fragments, code: str) -> bool:
    """Whether it is a distinct count of things that may each have several rows, as buyers have orders."""
    compiled = fragments.definitions[code]
    if isinstance(compiled, Formula):
        return any(counts_other_things(release, fragments, one) for one in compiled.inputs)
    keys = [
        fragments.fields[f"{one.code}.{one.key[0].lower()}"]
        for one in release.entities
        if len(one.key) == 1 and one.code in facts_of(release, fragments, code)
    ]
    return "COUNT(DISTINCT" in compiled.sql and not any(key in compiled.sql for key in keys)


def _is_linear(sql: str) -> bool:
    """`#` stands for each total. None may be a divisor, multiply another, or go into another function."""
    calls = set(re.findall(r"(\w+)\(", sql))
    divides = re.search(r"/ NULLIF\((?![\d.]+,)|#.*\*.*#", sql)
    return "#" in sql and calls <= _AROUND_A_TOTAL and not divides and not re.search(r"/ \(*#", sql)


def _without_totals(sql: str) -> str:
    while call := _CALL.search(sql):
        sql = f"{sql[: call.start()]}#{sql[_closing(sql, call.end()) :]}"
    return sql


def _without_subqueries(sql: str) -> str:
    while (start := sql.find("(SELECT ")) >= 0:
        sql = sql[:start] + sql[_closing(sql, start + 1) :]
    return sql


def _closing(sql: str, inside: int) -> int:
    """The place after the bracket that closes the one just before `inside`."""
    depth = 1
    for at in range(inside, len(sql)):
        depth += {"(": 1, ")": -1}.get(sql[at], 0)
        if not depth:
            return at + 1
    return len(sql)
