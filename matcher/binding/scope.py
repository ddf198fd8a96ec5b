"""The tables that one table's rows can be joined to, each by every way that leads to it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from assetmatch.catalogs.structure.model import Link, Structure
from assetmatch.matcher.binding.labels import Label, Labels, TableWords, Terms
from assetmatch.matcher.index.ragged import Array
from assetmatch.semantic.compiler import query as sql

_DEEPEST, _MOST_NODES = 4, 40
_A_JOIN, _A_GUESS, _GOING_DOWN = 0.965, 0.95, 0.9
_SATELLITES = ("entities", "snapshots", "versions")
"""Kinds of table that may hold more attributes of another's rows."""
FACTS = ("events", "milestones")


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A table, as it is reached from the root."""

    words: TableWords
    alias: str
    parent: "Node | None" = None
    link: Link | None = None
    is_child: bool = False
    """Its link points at the parent, so a row of the parent may meet several of its rows."""
    role: Terms = ()
    """The words of the key that leads to it, such as "ship" and "address"."""
    nearness: float = 1

    @property
    def structure(self) -> Structure:
        return self.words.structure

    @property
    def path(self) -> list["Node"]:
        """From the root to it."""
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def is_whole_of_parent(self) -> bool:
        """As `stocktake` is of `stocktake_item`, which has no time of its own."""
        part = self.parent.structure if self.parent else None
        return bool(
            self.parent
            and part
            and part.kind in FACTS
            and not part.time
            and self.parent.words.table.name.startswith(self.words.table.name.removesuffix("s"))
        )

    @property
    def branch(self) -> "Node | None":
        """The node at which its path goes down to child rows."""
        return self if self.is_child else self.parent.branch if self.parent else None


@dataclass(frozen=True, slots=True)
class Place:
    """A column, as it is reached from the root."""

    node: Node
    label: Label

    @property
    def column(self) -> sql.Column:
        return sql.Column(self.node.alias, self.label.column.name, self.label.column.member)

    @property
    def id(self) -> str:
        return f"{self.node.words.table.id}.{self.label.column.name}"


@dataclass
class Scope:
    root: Node
    nodes: list[Node] = field(default_factory=list)
    """Those that each row of the root meets at most once, nearest first. Calendar tables are left out."""
    below: list[Node] = field(default_factory=list)
    """Child rows, and what they point to."""
    calendars: dict[tuple[Node, str], Node] = field(default_factory=dict)
    """For a node's `date_key` column, the table that dates it."""
    by_alias: dict[str, Node] = field(default_factory=dict)

    @property
    def headers(self) -> list[Node]:
        """The root, and the events that its rows are a part of, as a line is of its order."""
        return [
            node
            for node in self.nodes
            if all(one.structure.kind in FACTS or one.is_whole_of_parent for one in node.path[1:])
        ]

    def time(self, place: Place) -> sql.Time | None:
        column = place.label.column
        if calendar := self.calendars.get((place.node, column.name)):
            return self.time(Place(calendar, calendar.words.by_name[calendar.structure.time]))
        return (
            sql.Time(place.column, column.format) if column.format and column.format != "date_key" else None
        )


def scope_of(labels: Labels, root: str, allowed: Array, children: Iterable[tuple[str, Link]] = ()) -> Scope:
    """`children` are other tables with a link each, of which those that point into the scope are taken."""
    words = labels.of(root)
    scope = Scope(Node(words, _alias(words, None, {})))
    scope.by_alias[scope.root.alias] = scope.root
    scope.nodes.append(scope.root)
    for node in scope.nodes:
        if len(node.path) <= _DEEPEST and len(scope.nodes) < _MOST_NODES:
            scope.nodes += _parents(labels, scope, node, allowed)
    inside = {node.words.table.id for node in scope.nodes}
    for id, link in children:
        above = next((node for node in scope.nodes if node.words.table.id == link.target), None)
        if not above or id in inside:
            continue
        structure, is_near = labels.index.structures.of(id), len(above.path) < _DEEPEST
        is_one_each = link.one_to_one or link.columns == structure.key
        if is_one_each and structure.kind in _SATELLITES and is_near:
            reverse = Link(link.target_columns, id, link.columns, link.evidence, one_to_one=True)
            scope.nodes.append(_joined(scope, above, labels.of(id), reverse))
        elif above is scope.root or (structure.kind == "bridge" and is_near):
            child = _joined(scope, above, labels.of(id), link, is_child=True)
            scope.below += [
                child,
                *(one for one in _parents(labels, scope, child, allowed) if one.link != link),
            ]
    return scope


def _parents(labels: Labels, scope: Scope, node: Node, allowed: Array) -> Iterator[Node]:
    seen = [one.words.table.id for one in node.path]
    for link in (link for link in node.structure.links if allowed[labels.index.rows[link.target]]):
        label, target = node.words.by_name.get(link.columns[0]), labels.of(link.target)
        if label and label.column.format == "date_key" and target.structure.time:
            scope.calendars[node, label.column.name] = _joined(scope, node, target, link)
        elif link.target not in seen or (link.target == seen[-1] and seen.count(link.target) == 1):
            yield _joined(scope, node, target, link)


def _joined(scope: Scope, parent: Node, words: TableWords, link: Link, *, is_child: bool = False) -> Node:
    key = None if is_child else parent.words.by_name.get(link.columns[0])
    role = tuple(term for one in key.spellings for term in one if not term.kind) if key else ()
    nearness = parent.nearness * _A_JOIN * (1 if link.evidence.is_sure else _A_GUESS)
    shares_target = sum(one.target == link.target for one in parent.structure.links) > 1
    is_own = words is parent.words
    name = (
        link.columns[0].removeprefix(parent.structure.prefix) if key and (shares_target or is_own) else None
    )
    node = Node(
        words,
        _alias(words, name, scope.by_alias),
        parent,
        link,
        is_child,
        role,
        nearness * (_GOING_DOWN if is_child or is_own else 1),
    )
    scope.by_alias[node.alias] = node
    return node


def _alias(words: TableWords, role: str | None, taken: dict[str, Node]) -> str:
    """A table's initials, or the name of its role."""
    if role:
        wish = re.sub(r"_?(?:id|sk|key|no|code)$", "", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", role).lower())
    else:
        subject = next((one for one in words.subjects if all(term.text.isascii() for term in one)), ())
        wish = "".join(term.text[0] for term in subject[-2:])
    wish = wish if re.fullmatch(r"[a-z][a-z0-9_]{0,29}", wish) else "t"
    names = (f"{wish}{number if number > 1 else ''}" for number in range(1, len(taken) + 4))
    return next(name for name in names if name not in taken and name not in _KEYWORDS)


_KEYWORDS = frozenset(["as", "at", "by", "do", "go", "if", "in", "is", "no", "of", "on", "or", "to"])
