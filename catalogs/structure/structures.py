"""The structure of a catalog's tables, each worked out when it is first asked for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.amendments import Amendment, by_table
from assetmatch.catalogs.structure.calendars import without_calendar
from assetmatch.catalogs.structure.columns import read_column, read_members
from assetmatch.catalogs.structure.directory import Directory
from assetmatch.catalogs.structure.headings import Headings
from assetmatch.catalogs.structure.links import Linker, Pairs
from assetmatch.catalogs.structure.model import Structure
from assetmatch.catalogs.structure.names import Names, column_prefix
from assetmatch.catalogs.structure.outline import Outline, outline_of
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary

Joins = Iterable[Sequence[tuple[str, str]]]
"""For each past query, the pairs of field ids that it joined."""


class Structures:
    """Threads may share it: it only remembers what any of them would have worked out."""

    def __init__(
        self,
        table: Callable[[int], Table],
        rows: Mapping[str, int],
        directory: Directory,
        names: Names,
        joins: Joins = (),
        amendments: Iterable[Amendment] = (),
    ) -> None:
        """A later amendment prevails over an earlier one."""
        self._amendments = by_table(amendments)
        self._rows, self._names, self._joins = rows, names, list(joins)
        self._headings = Headings(table, directory, names)
        self._column = lru_cache(maxsize=1 << 16)(read_column)
        self._outline = lru_cache(maxsize=1 << 13)(self._read_outline)
        self._structure = lru_cache(maxsize=1 << 13)(self._read_structure)
        self._linker = Linker(self._headings, self._outline, rows.get)

    @classmethod
    def of_tables(
        cls,
        tables: Sequence[Table],
        segmenter: Segmenter | None = None,
        joins: Joins = (),
        amendments: Iterable[Amendment] = (),
    ) -> "Structures":
        """Without an index. It reads every table's name first."""
        names = Names(segmenter or Segmenter(load_vocabulary()))
        rows = {table.id: row for row, table in enumerate(tables)}
        return cls(tables.__getitem__, rows, Directory.of_tables(tables, names), names, joins, amendments)

    def of(self, table_id: str) -> Structure:
        return self._structure(self._rows[table_id])

    def _read_outline(self, row: int) -> Outline:
        heading = self._headings.at(row)
        prefix = column_prefix(heading.table)
        columns = [self._column(field, prefix, self._names) for field in heading.table.fields]
        return outline_of(heading, columns, prefix, self._headings, self._stated(heading.table.id))

    def _stated(self, table_id: str) -> Amendment:
        return self._amendments.get(table_id) or Amendment(table_id)

    def _read_structure(self, row: int) -> Structure:
        outline = self._outline(row)
        structure = outline.structure
        stated = self._stated(structure.table)
        links = stated.amend_links(self._linker.links(outline, self._past.get(structure.table, ())))
        linked = {name for link in links for name in link.columns}
        columns = []
        for one in outline.columns:
            column = one.column if one.field.name in linked else without_calendar(one).column
            if one.field.name in linked and column.role in ("attribute", "measure"):
                column = replace(one.as_attribute().column, role="key")
            columns += [column, *read_members(one.field, self._names)]
        is_dated = any(column.name == structure.time and column.format for column in columns)
        return replace(
            structure, columns=tuple(columns), links=links, time=structure.time if is_dated else ""
        )

    @cached_property
    def _past(self) -> dict[str, list[Pairs]]:
        found: dict[str, list[Pairs]] = defaultdict(list)
        for pairs in dict.fromkeys(map(tuple, self._joins)):
            by_table = defaultdict(list)
            for own, other in (*pairs, *(pair[::-1] for pair in pairs)):
                table, _, column = own.rpartition(".")
                if own != other:
                    by_table[table].append((column, other))
            for table, joined in by_table.items():
                found[table].append(joined)
        return dict(found)
