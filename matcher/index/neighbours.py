"""Passing scores from tables to the tables that they can be joined to, by way of their keys."""

import numpy as np

from assetmatch.matcher.index.layout import Layout
from assetmatch.matcher.index.ragged import Array, largest_by, spans


class Side:
    """Links, each a table and a key."""

    def __init__(self, tables: Array, keys: Array, table_count: int, key_count: int) -> None:
        self._tables, self._keys, self._counts = tables, keys.astype(np.intp), (table_count, key_count)

    def by_key(self, scores: Array) -> Array:
        """For each key, the best score of its tables."""
        return largest_by(scores.take(self._tables), self._keys, self._counts[1])

    def by_table(self, scores: Array) -> Array:
        """For each table, the best score of its keys."""
        return largest_by(scores.take(self._keys), self._tables, self._counts[0])


class Neighbours:
    """Among the tables `rows`, which are known by their position there."""

    def __init__(self, layout: Layout, rows: Array) -> None:
        links, tables = spans(layout.link_offsets, rows)
        keys, owns = layout.link_key[links], layout.link_owner[links]
        self.rows, self._strength = rows, layout.key_strength
        self.holders, self.owners, self.pointers = (
            Side(tables[chosen], keys[chosen], len(rows), len(self._strength))
            for chosen in (slice(None), owns, ~owns)
        )

    def offered(self, scores: Array) -> Array:
        """What each key passes on to its holders: less, the more tables hold it."""
        by_key: Array = self.holders.by_key(scores) * self._strength
        return by_key

    def each_way(self, scores: Array) -> list[Array]:
        """For each table, the best score of those that share a key with it, point to it, and it points to."""
        return [
            self.holders.by_table(self.offered(scores)),
            self.owners.by_table(self.pointers.by_key(scores)),
            self.pointers.by_table(self.owners.by_key(scores)),
        ]
