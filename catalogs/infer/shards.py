"""Tables that differ only by a date, or by a running number, become one entry."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from assetmatch.catalogs.likeness import alike, combine, field_names
from assetmatch.catalogs.model import Table

_DATED = re.compile(
    r"(?P<stem>.*?[^\d_\-])(?P<digit>\d(?=[_\-]))?[_\-]*(?:(?<=_)p_?)?(?:19|20)\d\d(?P<gap>[_\-]?)(?:0[1-9]|1[0-2])"
    r"(?P<day>(?P=gap)(?:0[1-9]|[12]\d|3[01])(?P<hour>[_\-]?(?:[01]\d|2[0-3]))?)?",
    re.IGNORECASE,
)
# `sales_2023` is that year's data, which a requirement may name.
_NUMBERED = re.compile(r"(?P<stem>.*[^_])_(?!(?:19|20)\d\d$)(?P<number>[0-9]{1,4})")
_FEWEST_FROM_ONE = 5

_Family = list[tuple[Table, re.Match[str]]]


def fold_shards(tables: Sequence[Table], foldable: Container[str]) -> list[Table]:
    for ending, shards_of in ((_DATED, _dated_shards), (_NUMBERED, _numbered_shards)):
        families: dict[str, _Family] = defaultdict(list)
        for table in tables:
            named = table.id in foldable and table.id.endswith(table.name) and not table.shards
            if named and (parts := ending.fullmatch(table.name)):
                families[_stem_id(table, parts).lower()].append((table, parts))
        by_id = {table.id.lower(): table for table in tables}
        entry_of: dict[str, Table] = {}
        for key, family in families.items():
            real = by_id.get(key)
            family = shards_of(family, real)
            shards = [table for table, _ in family]
            own = [real.name] if real and not real.is_virtual else []
            names = sorted(
                {*(real.shards if real else ()), *(one.name for one in shards)} - {*own}, key=_in_order
            )
            if len(names) > 1 and shards:
                entry = real or _entry(family)
                entry = replace(
                    entry, shards=(*names, *own), ordered=any(t.ordered for t in (entry, *shards))
                )
                entry_of |= {table.id: entry for table in (entry, *shards)}
        folded = (entry_of.get(table.id, table) for table in tables)
        tables = list({table.id: table for table in folded}.values())
    return list(tables)


def is_dated(name: str) -> bool:
    return bool(_DATED.fullmatch(name))


def _dated_shards(family: _Family, real: Table | None) -> _Family:
    """A table's fields drift over time, so most of them agreeing is enough."""
    family = sorted(family, key=lambda member: member[0].name)
    return [member for member in family if alike(member[0], real or family[-1][0])]


def _numbered_shards(family: _Family, real: Table | None) -> _Family:
    """All or none. `category_1` to `category_3` are levels, and `sales_7` and `sales_30` are windows."""
    earlier = filter(None, map(_NUMBERED.fullmatch, real.shards if real else ()))
    written = {parts["number"] for parts in (*earlier, *(parts for _, parts in family))}
    numbers = sorted(map(int, written))
    counted = len(numbers) >= _FEWEST_FROM_ONE or any(number.startswith("0") for number in written)
    tables = [*(table for table, _ in family), *([real] if real else [])]
    shapes = {frozenset(field_names(table)) for table in tables}
    titles = {_unnumbered(table.title) for table, _ in family} - {""}
    if counted and numbers[-1] - numbers[0] == len(numbers) - 1 and len(shapes) == 1 and len(titles) < 2:
        return sorted(family, key=lambda member: int(member[1]["number"]))
    return []


def _in_order(name: str) -> tuple[int, str]:
    numbered = None if is_dated(name) else _NUMBERED.fullmatch(name)
    return int(numbered["number"]) if numbered else -1, name


def _unnumbered(title: str) -> str:
    return re.sub(r"[\s_\-]*\d+$", "", title)


def _stem(parts: re.Match[str]) -> str:
    return parts["stem"] + (parts.groupdict().get("digit") or "")


def _stem_id(table: Table, parts: re.Match[str]) -> str:
    return table.id.removesuffix(table.name) + _stem(parts)


def _entry(family: _Family) -> Table:
    last, parts = family[-1]
    entry = last
    for older, _ in reversed(family[:-1]):
        entry = combine(entry, older)
    entry = replace(entry, id=_stem_id(last, parts), name=_stem(parts))
    if parts.re is _NUMBERED:
        return replace(entry, title=_unnumbered(entry.title))
    return replace(
        entry, period=entry.period or ("hour" if parts["hour"] else "day" if parts["day"] else "month")
    )
