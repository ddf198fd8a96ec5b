"""Backup and temporary copies, which ranking puts below the real table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assetmatch.catalogs.likeness import alike
from assetmatch.catalogs.model import Table

_MARK = r"(?:bak|bk|bkp|bkup|backup|tmp|temp|copy|old|del|deleted|deprecated|备份|副本|临时)"
_DATE = r"\d{4}(?:[_\-]?\d\d){0,5}"
_ENDING = re.compile(
    rf"(?:[_\-\s]+(?:dbt_)?{_MARK}|bak|backup|备份|副本)\d*(?:[_\-\s][^\W_]+){{0,3}}$|[_\-]?{_DATE}$"
)
_BEGINNING = re.compile(rf"^_*{_MARK}(?:_{_DATE}|\d*)_+(?:of_)?|^_+")
_MARKED_PLACE = re.compile(rf"(?:^|[_.\-]){_MARK}\d*(?:$|[_.\-])")
_SURE = re.compile(r"(?:^|_)(?:bak|bkp|tmp)\d*(?:$|_)|备份|副本")
_LONGEST_NAME = 256
_YEAR = re.compile(r"\D(?:19|20)\d\d$")


def mark_copies(tables: Sequence[Table]) -> list[Table]:
    by_name: dict[str, dict[str, Table]] = defaultdict(dict)
    for table in tables:
        by_name[table.name.lower()].setdefault(table.database.lower(), table)
    original = {table.id: table.copy_of or _original(table, by_name) for table in tables}
    marked = []
    for table in tables:
        real, seen = original[table.id], {table.id}
        while original.get(real) and real not in seen:
            seen.add(real)
            real = original[real]
        real = "" if real == table.id else real
        marked.append(table if real == table.copy_of else replace(table, copy_of=real))
    return marked


def _original(table: Table, by_name: dict[str, dict[str, Table]]) -> str:
    name, database = table.name.lower(), table.database.lower()
    aside = bool(_MARKED_PLACE.search(database))
    sure = bool(_SURE.search(name))
    for stem in [*([name] if aside else []), *_stems(name[:_LONGEST_NAME])]:
        namesakes = by_name.get(stem, {})
        near = namesakes.get(database) if stem != name else None
        # `book_copy` beside `book` is a table in its own right, and its fields show it.
        if near and (sure or alike(table, near)):
            return near.id
        for place, other in namesakes.items() if aside or sure else ():
            if not _MARKED_PLACE.search(place) and alike(table, other):
                return other.id
    return ""


def _stems(name: str) -> Iterator[str]:
    """The name with ever more of a copy's marks taken off."""
    for start in dict.fromkeys((name, _BEGINNING.sub("", name))):
        if start != name:
            yield start
        stem = start
        while (shorter := _ENDING.sub("", stem)) not in ("", stem):
            # `sales_2023` beside `sales` is that year's data.
            if stem == name and _YEAR.search(name) and len(name) - len(shorter) <= 5:
                break
            yield (stem := shorter)
