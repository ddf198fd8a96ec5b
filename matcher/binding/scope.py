"""The tables that one table's rows can be joined to, each by every way that leads to it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.model import Link, Structure
from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.labels import Labels, TableWords
from assetmatch.matcher.binding.terms import Terms
from assetmatch.matcher.index.ragged import Array
from assetmatch.semantic.compiler import query as sql

FACTS = ("events", "milestones")
"""Kinds of table whose rows are things that happened."""
_SATELLITES = ("entities", "snapshots", "versions")
"""Kinds of table that may hold more attributes of another's rows."""
_MOST_LINKS = 4
_MOST_NODES = 40

# What is left of a node's nearness after each join, after one that is only guessed, and after one that
# goes down to child rows or back to the same table.
_A_JOIN = 0.965
_A_GUESS = 0.95
_GOING_DOWN = 0.9

_KEYWORDS = frozenset(["as", "at", "by", "do", "go", "if", "in", "is", "no", "of", "on", "or", "to"])
"""Words of SQL that a table's initials may spell."""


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
    """1 for the root, and less with each join."""

    @property
    def table(self) -> Table:
        return self.words.table

    @property
    def structure(self) -> Structure:
        return self.words.structure

    @property
    def path(self) -> list["Node"]:
        """From the root to it."""
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def join_keys(self) -> tuple[tuple[str, str], ...]:
        """The pairs of columns that join it to its parent, the parent's first."""
        if not self.link:
            return ()
        if self.is_child:
            return tuple(zip(self.link.target_columns, self.link.columns, strict=True))
        return tuple(zip(self.link.columns, self.link.target_columns, strict=True))

    @property
    def is_whole_of_parent(self) -> bool:
        """As `stocktake` is of `stocktake_item`, which has no time of its own."""
        part = self.parent
        if not part or part.structure.kind not in FACTS or part.structure.time:
            return False
        return part.table.name.startswith(self.table.name.removesuffix("s"))

    @property
    def branch(self) -> "Node | None":
        """The node at which its path goes down to child rows."""
        if self.is_child:
            return self
        return self.parent.branch if self.parent else None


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
        return f"{self.node.table.id}.{self.label.column.name}"


def place_of(node: Node, column: str) -> Place:
    return Place(node, node.words.by_name[column])


@dataclass
class Scope:
    """A root, and the tables that its rows can be joined to."""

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
        """A column as a time, if it is one. A `date_key` gives its calendar table's date."""
        column = place.label.column
        if calendar := self.calendars.get((place.node, column.name)):
            return self.time(place_of(calendar, calendar.structure.time))
        if not column.format or column.format == "date_key":
            return None
        return sql.Time(place.column, column.format)


def scope_of(labels: Labels, root: str, allowed: Array, children: Iterable[tuple[str, Link]] = ()) -> Scope:
    """Follows links from the root to the `allowed` tables.

    `children` are other tables with a link each, of which those that point into the scope are taken.
    """
    words = labels.of(root)
    first = Node(words, _alias(words, None, {}))
    scope = Scope(first, [first], by_alias={first.alias: first})
    # Breadth first: the list grows while it is walked.
    for node in scope.nodes:
        if len(node.path) <= _MOST_LINKS and len(scope.nodes) < _MOST_NODES:
            scope.nodes += _parents(labels, scope, node, allowed)
    inside = {node.table.id for node in scope.nodes}
    for id, link in children:
        if id not in inside:
            _add_child(labels, scope, id, link, allowed)
    return scope


def _add_child(labels: Labels, scope: Scope, id: str, link: Link, allowed: Array) -> None:
    """Takes in a table whose link points into the scope: as more attributes, or as child rows."""
    above = next((node for node in scope.nodes if node.words.table.id == link.target), None)
    if not above:
        return
    structure, is_near = labels.index.structures.of(id), len(above.path) < _MOST_LINKS
    is_one_each = link.one_to_one or link.columns == structure.key
    if is_one_each and structure.kind in _SATELLITES and is_near:
        reverse = Link(link.target_columns, id, link.columns, link.evidence, one_to_one=True)
        scope.nodes.append(_joined(scope, above, labels.of(id), reverse))
    elif above is scope.root or (structure.kind == "bridge" and is_near):
        child = _joined(scope, above, labels.of(id), link, is_child=True)
        scope.below.append(child)
        scope.below += [node for node in _parents(labels, scope, child, allowed) if node.link != link]


def _parents(labels: Labels, scope: Scope, node: Node, allowed: Array) -> Iterator[Node]:
    """The tables that a node's links point to. A calendar table goes into `scope.calendars` instead."""
    on_path = [one.table.id for one in node.path]
    for link in node.structure.links:
        if not allowed[labels.index.rows[link.target]]:
            continue
        label, target = node.words.by_name.get(link.columns[0]), labels.of(link.target)
        # An employee's manager is followed, but not the manager's own.
        is_first_self_link = link.target == on_path[-1] and on_path.count(link.target) == 1
        if label and label.column.format == "date_key" and target.structure.time:
            scope.calendars[node, label.column.name] = _joined(scope, node, target, link)
        elif link.target not in on_path or is_first_self_link:
            yield _joined(scope, node, target, link)


def _joined(scope: Scope, parent: Node, words: TableWords, link: Link, *, is_child: bool = False) -> Node:
    """A new node under `parent`, whose alias the scope then knows."""
    key = None if is_child else parent.words.by_name.get(link.columns[0])
    role = tuple(term for term in key.terms if not term.kind) if key else ()
    is_self_link = words is parent.words
    nearness = parent.nearness * _A_JOIN * (1 if link.evidence.is_sure else _A_GUESS)
    if is_child or is_self_link:
        nearness *= _GOING_DOWN
    shares_target = sum(one.target == link.target for one in parent.structure.links) > 1
    is_named_by_key = key and (shares_target or is_self_link)
    key_name = link.columns[0].removeprefix(parent.structure.prefix) if is_named_by_key else None
    node = Node(words, _alias(words, key_name, scope.by_alias), parent, link, is_child, role, nearness)
    scope.by_alias[node.alias] = node
    return node


def _alias(words: TableWords, key_name: str | None, taken: dict[str, Node]) -> str:
    """The role that a key names, or else the table's initials, numbered if that is taken."""
    wish = _role_name(key_name) if key_name else _initials(words)
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", wish):
        wish = "t"
    names = (f"{wish}{number}" if number > 1 else wish for number in count(1))
    return next(name for name in names if name not in taken and name not in _KEYWORDS)


def _role_name(key_name: str) -> str:
    """`ShipAddressId` gives `ship_address`."""
    snake_case = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key_name).lower()
    return re.sub(r"_?(?:id|sk|key|no|code)$", "", snake_case)


def _initials(words: TableWords) -> str:
    """Of the last two words of its English name: `dwd_order_item` gives `oi`."""
    subject = next((one for one in words.subjects if all(term.text.isascii() for term in one)), ())
    return "".join(term.text[0] for term in subject[-2:])
