"""The sources and conditions of one part: a fact's rows, each at most once in a group."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal

from msgspec.structs import replace

from assetmatch.catalogs.structure.model import TimeFormat
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.paths import Path, Step
from assetmatch.semantic.compiler.query import (
    Among,
    Column,
    Constant,
    Exists,
    Fact,
    Fragment,
    Group,
    Not,
    Output,
    Query,
    Source,
    Table,
    Test,
    Time,
    Value,
    Zone,
)
from assetmatch.semantic.ontology.nodes import Dimension, Field
from assetmatch.semantic.release import Fragments
from assetmatch.semantic.rules import Restriction, Typed
from assetmatch.workspace.errors import Refused

_BARE_COLUMN = re.compile(r'\{\w+\}\."[^"]+"')


def field_key(entity: str, code: str) -> str:
    return f"{entity}.{code.lower()}"


def condition(value: Value, restriction: Restriction) -> Test:
    among = Among(value, tuple(map(constant, restriction.values)))
    return Not(among) if restriction.negated else among


def constant(value: Typed) -> Constant:
    match value:
        case Decimal():
            return Constant(str(value), "number")
        case datetime():
            return Constant(value.isoformat(), "timestamp")
        case date():
            return Constant(value.isoformat(), "date")
    return Constant(value)


def time_of(field: Field, column: Column, zone: str, first: date, last: date) -> Time:
    """`first` and `last` are the days that can be shown."""
    # A field that is declared a date may still hold times of day.
    kind: TimeFormat = field.format or "timestamp"
    if (field.format, field.type) == ("yyyymmdd", "number"):
        kind = "yyyymmdd_number"
    return Time(column, kind, Zone(zone, first, last) if field.type == "instant" else None)


def readable(dated: Time, dialect: Dialect) -> Time:
    """Digits are taken for text where the catalog gives no type, but may be a number."""
    if dated.format != "yyyymmdd":
        return dated
    return replace(dated, column=replace(dated.column, sql=dialect.text(dated.column.sql)))


class Rows:
    """A table and its joins. Child rows are kept in a branch, so that they never repeat the table's rows."""

    def __init__(
        self, entity: str, fragments: Fragments, nests_joins: bool, taken: set[str], may_repeat: bool = False
    ) -> None:
        self.entity = entity
        self.where: list[Test] = []
        self.own_window: Test | None = None
        """The time condition of `where`, if it needs no join."""
        self.joined: list[Source] = []
        """More sources, to follow those of the model."""
        self._fragments, self._nests_joins = fragments, nests_joins
        self._taken, self._may_repeat = taken, may_repeat
        self._names: dict[Path, str] = {(): self.new_name(entity)}
        self._required: set[Path] = set()
        self._read: set[Path] = set()
        self._branches: dict[Path, tuple[Rows, str, list[Value]]] = {}

    def new_name(self, wish: str) -> str:
        """For a source."""
        name = wish.lower()
        while name in self._taken:
            name = f"{name}_{len(self._taken)}"
        self._taken.add(name)
        return name

    def source(self, path: Path) -> str:
        """An entity is one source for each path to it."""
        self._read.add(path)
        for size, step in enumerate(path, start=1):
            if path[:size] not in self._names:
                self._names[path[:size]] = self.new_name("_".join(filter(None, (step.role, step.end))))
        return self._names[path]

    def field(self, entity: str, code: str, path: Path) -> Column:
        return Column(self.source(path), code, sql=self._fragments.fields[field_key(entity, code)])

    def group(self, dimension: Dimension, path: Path) -> Column:
        down, rest = self._split(path)
        if not down:
            return self.field(dimension.entity, dimension.field, path)
        branch, name, groups = self._branch(down)
        groups.append(branch.field(dimension.entity, dimension.field, rest))
        return Column(name, f"group_{len(groups)}")

    def restrict(self, restriction: Restriction, path: Path) -> None:
        down, rest = self._split(path)
        if down:
            self._branch(down)[0].restrict(restriction, rest)
            return
        dimension = restriction.dimension
        field = self.field(dimension.entity, dimension.field, path)
        self.where.append(condition(field, restriction))
        keeps_null = restriction.negated != (None in restriction.values)
        # An expression such as COALESCE can pass on a row that has no parent; a bare column cannot.
        if not keeps_null and field.is_bare:
            self._required.update(path[:size] for size in range(len(path) + 1))

    def fact(self, groups: Sequence[Value] = ()) -> Fact:
        """With no measure yet. Ask for it last, once all that it reads is known."""
        sources, where = [Source(self._names[()], self._table(())), *self._joins()], list(self.where)
        for path, (branch, name, theirs) in self._branches.items():
            parent = self._names[path[:-1]]
            if theirs:
                sources.append(self._child_groups(path[-1], parent, branch, name, theirs))
            else:
                link, children = self._on(path[-1], parent, branch.source(())), branch.fact()
                first, *others = children.sources
                where.append(Exists((replace(first, pins=(link,)), *others), children.where))
        return Fact((*sources, *self.joined), tuple(where), tuple(groups))

    def _joins(self) -> Iterator[Source]:
        nested: set[Path] = set()
        for path in self._names:
            if path and path not in nested:
                chain = [path]
                while onward := self._only_leads_to(chain[-1]):
                    chain.append(onward)
                nested.update(chain)
                inside = tuple(self._joined(one, required=True) for one in chain[1:])
                yield replace(self._joined(path, self._is_inner(path)), joined_first=inside)

    def _joined(self, path: Path, required: bool) -> Source:
        link = self._on(path[-1], self._names[path[:-1]], self._names[path])
        return Source(self._names[path], self._table(path), pins=(link,), required=required)

    def _only_leads_to(self, path: Path) -> Path | None:
        """The next table, if this one is there only to reach it.

        The two are then joined first, which spares each fact row a lookup. A row that misses either
        gets NULL for the next table's fields, just as from two left joins.
        """
        if not self._nests_joins or path in self._read or self._is_inner(path):
            return None
        onward = [other for other in self._names if other[:-1] == path]
        if len(onward) != 1 or self._is_inner(onward[0]):
            return None
        # With COALESCE in its ON, a row that misses this table could still meet the next.
        bare = any(_BARE_COLUMN.fullmatch(ours) for ours, _ in self._pairs(onward[0][-1]))
        return onward[0] if bare else None

    def _is_inner(self, path: Path) -> bool:
        return path in self._required or path[-1].fans_out

    def _table(self, path: Path) -> Table:
        entity = path[-1].end if path else self.entity
        return Table(entity, (), self._fragments.tables[entity])

    def _pairs(self, step: Step) -> list[tuple[str, str]]:
        """The sides of each equality, that of the step's start first."""
        return [pair if step.forward else pair[::-1] for pair in self._fragments.joins[step.join].pairs]

    def _child_groups(
        self, step: Step, parent: str, branch: "Rows", name: str, groups: list[Value]
    ) -> Source:
        """A row for each parent and each of the groups that its children are in."""
        if not (pairs := self._pairs(step)):
            message = (
                f"Grouping {step.start} by its {step.end} rows needs {step.join} to be equalities alone."
            )
            raise Refused("no_join_path", message)
        child = branch.source(())
        keys = [f"key_{number}" for number in range(1, len(pairs) + 1)]
        children = branch.fact([*(Fragment(theirs, ((step.end, child),)) for _, theirs in pairs), *groups])
        # Else every child of all time is joined to its own parents before most are dropped.
        if self.own_window and parent == self.source(()) and len(children.sources) > 1:
            parents = Source(parent, self._table(()), pins=(self._on(step, parent, child),))
            children = replace(children, where=(Exists((parents,), (self.own_window,)), *children.where))
        labels = [*keys, *(f"group_{number}" for number in range(1, len(groups) + 1))]
        query = Query((children,), tuple(Output(label, Group(at)) for at, label in enumerate(labels)))
        ours = (Fragment(sql, ((step.start, parent),)) for sql, _ in pairs)
        on = zip(ours, (Column(name, key) for key in keys), strict=True)
        return Source(name, query, tuple(on), required=True)

    def _on(self, step: Step, start: str, end: str) -> Fragment:
        return Fragment(self._fragments.joins[step.join].sql, ((step.start, start), (step.end, end)))

    def _split(self, path: Path) -> tuple[Path, Path]:
        """At the first step down, unless repeats do no harm, as inside a branch."""
        for number, step in enumerate(path, start=1):
            if step.fans_out and not self._may_repeat:
                return path[:number], path[number:]
        return (), path

    def _branch(self, path: Path) -> tuple["Rows", str, list[Value]]:
        """One for all filters and groups on the same children, which must hold on the same child row."""
        if path not in self._branches:
            self.source(path[:-1])
            rows = Rows(path[-1].end, self._fragments, self._nests_joins, self._taken, may_repeat=True)
            self._branches[path] = rows, self.new_name(f"{path[-1].end}_groups"), []
        return self._branches[path]
