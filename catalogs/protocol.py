"""The catalog reader plug-in point."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from assetmatch.catalogs.model import Table


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something in a source that may be a table, and is not in the catalog."""

    where: str
    why: str


@dataclass(frozen=True)
class Reading:
    tables: Sequence[Table]
    """Each id once."""
    skipped: Sequence[Skipped] = ()
    warnings: Sequence[str] = ()
    foldable: frozenset[str] = frozenset()
    """The ids that may be folded away as shards. All others are kept as given."""


class CatalogReader(Protocol):
    """Registered in the entry-point group `assetmatch.catalog_reader`, and built with the `Workspace`."""

    def read(self, sources: Sequence[str]) -> Reading:
        """All of `sources` as one catalog. Raises `BadInput` for a source that needs correcting."""
