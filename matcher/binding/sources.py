"""The tables of a fact as the compiler's sources: joined, and each read at one snapshot or version."""

from collections.abc import Iterable

from assetmatch.catalogs.infer.shards import is_dated
from assetmatch.catalogs.structure.model import Exclusion
from assetmatch.matcher.binding.descriptions import among
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.scope import FACTS, Node, Place, Scope
from assetmatch.semantic.compiler import query as sql


def nodes_read(scope: Scope, *parts: object) -> list[Node]:
    """Those whose columns the parts read, with all on the way to them, each after its parent."""
    named = (one.source for one in sql.walk(*parts, stop=(sql.Exists,)) if isinstance(one, sql.Column))
    return list(
        dict.fromkeys([scope.root, *(node for alias in named for node in scope.by_alias[alias].path)])
    )


def place_of(node: Node, column: str) -> Place:
    return Place(node, node.words.by_name[column])


def reads_one_shard(node: Node) -> bool:
    """Dated copies of a list of things each hold it all again. Dated events each hold a share."""
    table = node.words.table
    return table.is_virtual and is_dated(table.shards[-1]) and node.structure.kind not in (*FACTS, "summary")


def latest(scope: Scope, node: Node) -> sql.Latest | None:
    name = node.structure.snapshot
    if name not in node.words.by_name or (
        node.link and not node.is_child and name in node.link.target_columns
    ):
        return None
    return sql.Latest(sql.Column(node.alias, name))


def version(scope: Scope, node: Node, at: sql.Time | None) -> sql.Test | None:
    """The current one, or that which held at a time. A key that names one version needs no choice."""
    validity, link = node.structure.validity, node.link
    if not validity or (
        link and validity.has_version_key and not node.is_child and link.target_columns == node.structure.key
    ):
        return None
    start, end = (
        scope.time(place_of(node, name)) if name in node.words.by_name else None
        for name in (validity.start, validity.end)
    )
    if end and ((at and start) or not validity.current):
        return sql.Valid(start, end, at if start else None, validity.end_is_exclusive)
    if validity.current in node.words.by_name:
        flag = place_of(node, validity.current)
        return among(flag, [flag.label.column.true or "1"])
    return None


def kept_rows(node: Node, exclusion: Exclusion) -> sql.Test:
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
    """The root's snapshot is left to its fact, whose window may choose it. `alone` are tables to read without their other years."""
    sources = []
    for node in nodes:
        pins = (
            latest(scope, node) if node.parent else None,
            version(scope, node, at if node.parent else None),
        )
        sources.append(
            sql.Source(
                node.alias,
                _table(node, labels, alone),
                _on(node),
                tuple(filter(None, pins)),
                node in required,
            )
        )
    return tuple(sources)


def _table(node: Node, labels: Labels, alone: tuple[str, ...]) -> sql.Table:
    table = node.words.table
    years = sorted([table.id, *(() if table.id in alone else node.structure.siblings)])
    names = [labels.index.table_by_id(id).name for id in years]
    if table.is_virtual:
        names = list(table.shards[-1:] if reads_one_shard(node) else table.shards)
    return sql.Table(table.id, tuple((*filter(None, [table.database]), name) for name in names))


def _on(node: Node) -> tuple[tuple[sql.Value, sql.Value], ...]:
    if not (node.parent and node.link):
        return ()
    sides = (
        (node.link.target_columns, node.link.columns)
        if node.is_child
        else (node.link.columns, node.link.target_columns)
    )
    pairs: list[tuple[sql.Value, sql.Value]] = []
    for ours, theirs in zip(*sides, strict=True):
        left, right = sql.Column(node.parent.alias, ours), sql.Column(node.alias, theirs)
        types = {node.parent.structure.column(ours).type, node.structure.column(theirs).type}
        is_mixed = types == {"number", "text"}
        pairs.append((sql.Call("text", (left,)), sql.Call("text", (right,))) if is_mixed else (left, right))
    return tuple(pairs)
