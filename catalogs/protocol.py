"""The catalog reader plug-in point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from assetmatch.catalogs.model import Table

if TYPE_CHECKING:
    from assetmatch.workspace.address import Address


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
    databases: Mapping["Address", frozenset[str]] = field(default_factory=dict)
    """Each live database that was read, with its tables' ids."""


class CatalogReader(Protocol):
    """Registered in the entry-point group `assetmatch.catalog_reader`, and built with the `Workspace`."""

    def read(self, sources: Sequence[str]) -> Reading:
        """All of `sources` as one catalog. Raises `BadInput` for a source that needs correcting."""
