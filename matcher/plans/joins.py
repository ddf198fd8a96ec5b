"""How a plan's tables are joined."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from assetmatch.catalogs.model import Table
from assetmatch.matcher.index.loaded import Index

_PARTITIONS = ("dt", "ds", "pt")
_SNAPSHOT = re.compile(r"_(?:df|da|full|all|zip|td|nd)$", re.IGNORECASE)


class Basis(IntEnum):
    """What a join rests on, surest first."""

    DECLARED = 0
    PAST_SQL = 1
    COMMON_TARGET = 2
    """Both tables declare a key to a third."""
    OWNED_KEY = 3
    SHARED_KEY = 4


@dataclass(frozen=True, slots=True)
class Edge:
    left: int
    right: int
    on: tuple[tuple[int, int], ...]
    basis: Basis
    multiplies: bool

    @property
    def is_inferred(self) -> bool:
        return self.basis != Basis.DECLARED


@dataclass(frozen=True, slots=True)
class Tree:
    """`rows` are in the order of joining, and each but the first has an edge unless no key reaches it."""

    rows: tuple[int, ...]
    edges: tuple[Edge, ...]

    @property
    def is_joined(self) -> bool:
        return len(self.edges) == len(self.rows) - 1


def partition_of(table: Table) -> int | None:
    """The position of the date that it is partitioned by."""
    return next((at for at, field in enumerate(table.fields) if field.name.lower() in _PARTITIONS), None)


def is_snapshot(table: Table) -> bool:
    """Each of its partitions holds every row again."""
    return bool(_SNAPSHOT.search(table.name))


class Joiner:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._links = lru_cache(maxsize=4096)(self._links_of)
        self.edge = lru_cache(maxsize=1 << 15)(self._edge)
        self.tree = lru_cache(maxsize=4096)(self._tree)

    def _tree(self, rows: tuple[int, ...]) -> Tree:
        """Starts from the table whose rows the joins repeat least."""

        def cost(tree: Tree) -> tuple[int, int, int]:
            return -len(tree.edges), sum(e.basis for e in tree.edges), sum(e.multiplies for e in tree.edges)

        facts_first = sorted(rows, key=lambda row: self._index.layout.table_facets["layer"][row] == "dim")
        return min((self._grow(root, rows) for root in facts_first), key=cost)

    def _grow(self, root: int, rows: Sequence[int]) -> Tree:
        inside, edges = [root], []
        while outside := [row for row in rows if row not in inside]:
            reach = [edge for left in inside for right in outside if (edge := self.edge(left, right))]
            if reach:
                edges.append(min(reach, key=lambda edge: (edge.basis, edge.multiplies)))
            inside.append(edges[-1].right if reach else outside[0])
        return Tree(tuple(inside), tuple(edges))

    def _links_of(self, row: int) -> dict[int, list[tuple[int, bool, bool]]]:
        layout = self._index.layout
        span = slice(layout.link_offsets[row], layout.link_offsets[row + 1])
        columns = layout.link_key, layout.link_field, layout.link_owner, layout.link_declared
        found: dict[int, list[tuple[int, bool, bool]]] = {}
        for key, field, owner, declared in zip(*(column[span].tolist() for column in columns), strict=True):
            found.setdefault(key, []).append((field, owner, declared))
        return found

    def _edge(self, left: int, right: int) -> Edge | None:
        ours, theirs = self._links(left), self._links(right)
        ways: dict[tuple[Basis, bool, bool], dict[tuple[int, int], None]] = {}
        for key in sorted(ours.keys() & theirs.keys()):
            for field, owner, declared in ours[key]:
                for other, other_owner, _ in theirs[key]:
                    owned = owner or other_owner
                    if declared:
                        basis = Basis.DECLARED if owned else Basis.COMMON_TARGET
                    elif self._index.layout.key_joined[key]:
                        basis = Basis.PAST_SQL
                    else:
                        basis = Basis.OWNED_KEY if owned else Basis.SHARED_KEY
                    ways.setdefault((basis, not other_owner, not owner), {})[field, other] = None
        if not ways:
            return None
        basis, many, _ = best = min(ways)
        tables = self._index.table(left), self._index.table(right)
        pairs = sorted(ways[best])
        on = pairs[:1]
        for pair in pairs[1:]:
            fresh = all(pair[0] != a and pair[1] != b for a, b in on)
            in_key = any(table.fields[at].primary_key for table, at in zip(tables, pair, strict=True))
            if fresh and (in_key or basis == Basis.SHARED_KEY):
                on.append(pair)
        dates = partition_of(tables[0]), partition_of(tables[1])
        if basis == Basis.SHARED_KEY and dates[0] is not None and dates[1] is not None:
            on = list(dict.fromkeys([*on, (dates[0], dates[1])]))
        primary = {at for at, field in enumerate(tables[1].fields) if field.primary_key}
        unique = primary <= {at for _, at in on} if primary and (many or len(primary) > 1) else not many
        # A key names one row of a partition, and only a snapshot is read at a single partition.
        unique &= dates[1] is None or is_snapshot(tables[1]) or dates[1] in (at for _, at in on)
        return Edge(left, right, tuple(on), basis, not unique)
