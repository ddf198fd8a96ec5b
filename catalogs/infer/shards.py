"""Tables that differ only by a date become one entry."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from assetmatch.catalogs.likeness import alike, combine
from assetmatch.catalogs.model import Table

_DATED = re.compile(
    r"(?P<stem>.*?[^\d_\-])(?P<digit>\d(?=[_\-]))?[_\-]*(?:(?<=_)p_?)?(?:19|20)\d\d(?P<gap>[_\-]?)(?:0[1-9]|1[0-2])"
    r"(?P<day>(?P=gap)(?:0[1-9]|[12]\d|3[01])(?P<hour>[_\-]?(?:[01]\d|2[0-3]))?)?",
    re.IGNORECASE,
)


def fold_shards(tables: Sequence[Table], foldable: Container[str]) -> list[Table]:
    families: dict[str, list[tuple[Table, re.Match[str]]]] = defaultdict(list)
    for table in tables:
        if table.id in foldable and table.id.endswith(table.name) and (dated := _DATED.fullmatch(table.name)):
            families[_stem_id(table, dated).lower()].append((table, dated))
    undated = {table.id.lower(): table for table in tables}
    entry_of: dict[str, Table] = {}
    for key, family in families.items():
        family.sort(key=lambda member: member[0].name)
        newest, dated = family[-1]
        real = undated.get(key)
        shards = [table for table, _ in family if alike(table, real or newest)]
        names = sorted({*(real.shards if real else ()), *(shard.name for shard in shards)})
        if len(names) < 2 or not shards:
            continue
        entry = real or _entry(shards, _stem_id(newest, dated), dated)
        entry = replace(entry, shards=tuple(names), ordered=any(table.ordered for table in (entry, *shards)))
        entry_of |= {table.id: entry for table in (entry, *shards)}
    folded = (entry_of.get(table.id, table) for table in tables)
    return list({table.id: table for table in folded}.values())


def _stem(dated: re.Match[str]) -> str:
    return dated["stem"] + (dated["digit"] or "")


def _stem_id(table: Table, dated: re.Match[str]) -> str:
    return table.id.removesuffix(table.name) + _stem(dated)


def _entry(shards: list[Table], id: str, dated: re.Match[str]) -> Table:
    entry = shards[-1]
    for older in reversed(shards[:-1]):
        entry = combine(entry, older)
    period = entry.period or ("hour" if dated["hour"] else "day" if dated["day"] else "month")
    return replace(entry, id=id, name=_stem(dated), period=period)
