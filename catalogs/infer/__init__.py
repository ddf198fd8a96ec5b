"""What a catalog's names and comments imply. It is inferred in the same way for every reader."""

from collections.abc import Container, Sequence

from assetmatch.catalogs.infer.copies import mark_copies
from assetmatch.catalogs.infer.facets import with_facets
from assetmatch.catalogs.infer.references import resolve_references
from assetmatch.catalogs.infer.shards import fold_shards
from assetmatch.catalogs.infer.values import with_values
from assetmatch.catalogs.model import Table
from assetmatch.vocab.facets import LAYERS
from assetmatch.workspace.config import Config


def infer(tables: Sequence[Table], foldable: Container[str], config: Config) -> list[Table]:
    """A value that the source gave is never overridden, and a second pass changes nothing."""
    layers = {*LAYERS, *(layer.lower() for layer in config.ranking.layers)}
    folded = fold_shards(tables, foldable if config.catalog.fold_shards else ())
    return mark_copies(resolve_references([with_values(with_facets(table, layers)) for table in folded]))
