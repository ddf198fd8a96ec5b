"""The tables of a fact as the compiler's sources: joined, and each read at one snapshot or version."""

from collections.abc import Iterable, Sequence

from assetmatch.catalogs.infer.shards import is_dated
from assetmatch.catalogs.structure.model import Exclusion
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.predicates import among
from assetmatch.matcher.binding.scope import FACTS, Node, Scope, place_of
from assetmatch.semantic.compiler import query as sql


def nodes_read(scope: Scope, *parts: object) -> list[Node]:
    """Those whose columns the parts of a query read, with all on the way to them, each after its parent."""
    aliases = (one.source for one in sql.walk(*parts, stop=(sql.Exists,)) if isinstance(one, sql.Column))
    nodes = (node for alias in aliases for node in scope.by_alias[alias].path)
    return list(dict.fromkeys([scope.root, *nodes]))


def reads_one_shard(node: Node) -> bool:
    """Dated copies of a list of things each hold it all again. Dated events each hold a share."""
    table = node.table
    return table.is_virtual and is_dated(table.shards[-1]) and node.structure.kind not in (*FACTS, "summary")


def latest(node: Node) -> sql.Latest | None:
    """The test for a table's latest snapshot. A link that names one snapshot needs none."""
    name = node.structure.snapshot
    if name not in node.words.by_name:
        return None
    if node.link and not node.is_child and name in node.link.target_columns:
        return None
    return sql.Latest(sql.Column(node.alias, name))


def kept_rows(node: Node, exclusion: Exclusion) -> sql.Test:
    """The test that a row is not one of those excluded, such as the deleted."""
    place = place_of(node, exclusion.column)
    return sql.IsNull(place.column) if exclusion.stored is None else sql.Not(among(place, [exclusion.stored]))


def sources_of(
    scope: Scope,
    nodes: Iterable[Node],
    labels: Labels,
    required: set[Node],
    at: sql.Time | None = None,
    alone: tuple[str, ...] = (),
) -> tuple[sql.Source, ...]:
    """A source for each node. A row that finds no partner in a `required` one is dropped.

    Joined versions are those that held `at` a time, if one is given. The tables `alone` are read without
    their other years.
    """
    return tuple(
        sql.Source(
            node.alias,
            table_of(node, _names_read(node, labels, alone)),
            _on(node),
            _pins(scope, node, at),
            node in required,
        )
        for node in nodes
    )


def table_of(node: Node, names: Iterable[str]) -> sql.Table:
    """A node's table, as the tables of these names in its database read together."""
    database = (node.table.database,) if node.table.database else ()
    return sql.Table(node.table.id, tuple((*database, name) for name in names))


def _names_read(node: Node, labels: Labels, alone: tuple[str, ...]) -> Sequence[str]:
    """A table's shards, or its own name with those of its other years."""
    table = node.table
    if table.is_virtual:
        return table.shards[-1:] if reads_one_shard(node) else table.shards
    other_years = () if table.id in alone else node.structure.siblings
    return [labels.index.table_by_id(id).name for id in sorted([table.id, *other_years])]


def _on(node: Node) -> tuple[tuple[sql.Value, sql.Value], ...]:
    """The equalities that join a node to its parent. A number and a text are compared as texts."""
    if not node.parent:
        return ()
    pairs: list[tuple[sql.Value, sql.Value]] = []
    for parents, own in node.join_keys:
        left, right = sql.Column(node.parent.alias, parents), sql.Column(node.alias, own)
        types = {node.parent.structure.column(parents).type, node.structure.column(own).type}
        is_mixed = types == {"number", "text"}
        pairs.append((sql.Call("text", (left,)), sql.Call("text", (right,))) if is_mixed else (left, right))
    return tuple(pairs)


def _pins(scope: Scope, node: Node, at: sql.Time | None) -> tuple[sql.Test, ...]:
    """They choose one snapshot and one version. The root's snapshot is left to its fact's window."""
    pins = [latest(node), _version(scope, node, at)] if node.parent else [_version(scope, node, None)]
    return tuple(pin for pin in pins if pin)


def _version(scope: Scope, node: Node, at: sql.Time | None) -> sql.Test | None:
    """The test for the current version, or for that which held at a time."""
    validity = node.structure.validity
    if not validity or (validity.has_version_key and _is_joined_by_key(node)):
        return None
    start, end = _time_named(scope, node, validity.start), _time_named(scope, node, validity.end)
    if end and ((at and start) or not validity.current):
        return sql.Valid(start, end, at if start else None, validity.end_is_exclusive)
    if validity.current in node.words.by_name:
        flag = place_of(node, validity.current)
        return among(flag, [flag.label.column.true or "1"])
    return None


def _is_joined_by_key(node: Node) -> bool:
    """Its parent points at its whole key, and so at one version."""
    return node.link is not None and not node.is_child and node.link.target_columns == node.structure.key


def _time_named(scope: Scope, node: Node, column: str) -> sql.Time | None:
    return scope.time(place_of(node, column)) if column in node.words.by_name else None
