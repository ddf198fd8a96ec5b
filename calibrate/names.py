"""Finding the catalog's tables by the names that people and their SQL use."""

from collections.abc import Sequence

from assetmatch.catalogs.model import Table
from assetmatch.matcher.index.labels import name_key, names_of
from assetmatch.workspace.errors import BadInput, did_you_mean


class TableNames:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.by_id = {table.id: table for table in tables}
        self._by_name: dict[str, list[Table]] = {}
        for table in tables:
            for name in names_of(table):
                self._by_name.setdefault(name, []).append(table)

    def find(self, name: str) -> list[Table]:
        return [self.by_id[name]] if name in self.by_id else self._by_name.get(name_key(name), [])

    def resolve(self, names: Sequence[str]) -> list[Table]:
        """A bare name that several databases have is taken from the one database that has them all."""
        options = [self.find(name) for name in names]
        if unknown := next((name for name, found in zip(names, options, strict=True) if not found), None):
            near = [id for id in self.by_id if name_key(unknown)[:-2][-5:] in name_key(id)][:500]
            raise BadInput(
                "unknown_table", f"the catalog has no table '{unknown}'.{did_you_mean(unknown, near)}"
            )
        common = (
            set.intersection(*({table.database for table in found} for found in options))
            if options
            else set()
        )
        tables = []
        for name, found in zip(names, options, strict=True):
            narrowed = found if len(found) == 1 else [table for table in found if table.database in common]
            if len(narrowed) != 1:
                ids = [table.id for table in found]
                raise BadInput(
                    "ambiguous_table", f"'{name}' could be {' or '.join(ids[:3])}. Give the id.", ids
                )
            tables += narrowed
        return tables
