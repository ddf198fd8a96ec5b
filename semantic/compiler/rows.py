"""The FROM and WHERE of one part: a fact's rows, each at most once in a group."""

import re
from collections.abc import Iterator, Sequence

from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.paths import Path, Step
from assetmatch.semantic.ontology.nodes import Dimension
from assetmatch.semantic.release import Fragments
from assetmatch.semantic.rules import Restriction
from assetmatch.workspace.errors import Refused

_BARE_COLUMN = re.compile(r'\{\w+\}\."[^"]+"')


def condition(value: str, restriction: Restriction, dialect: Dialect) -> str:
    """A filter and its negation split the rows between them: leaving out AIR keeps rows with no value."""
    known = [dialect.literal(one) for one in restriction.values if one is not None]
    if not known:
        return f"{value} IS {'NOT ' * restriction.negated}NULL"
    if len(known) == 1:
        test = f"{value} {'<>' if restriction.negated else '='} {known[0]}"
    else:
        test = f"{value} {'NOT ' * restriction.negated}IN ({', '.join(known)})"
    return f"({test} OR {value} IS NULL)" if _keeps_null(restriction) else test


def _keeps_null(restriction: Restriction) -> bool:
    return restriction.negated != (None in restriction.values)


class Rows:
    """A table and its joins. Child rows are kept in a branch, so that they never repeat the table's rows."""

    def __init__(
        self, entity: str, fragments: Fragments, dialect: Dialect, taken: set[str], may_repeat: bool = False
    ) -> None:
        self.entity = entity
        self.where: list[str] = []
        self.own_window: list[str] = []
        """The time conditions of `where`, if they need no join."""
        self.joined: list[str] = []
        """More JOIN clauses, to follow those of the model."""
        self._fragments, self._dialect, self._taken, self._may_repeat = fragments, dialect, taken, may_repeat
        self._aliases: dict[Path, str] = {(): self._new_alias(entity)}
        self._required: set[Path] = set()
        self._read: set[Path] = set()
        self._branches: dict[Path, tuple[Rows, str, list[str]]] = {}

    def alias(self, path: Path) -> str:
        """An entity has one alias for each path to it."""
        self._read.add(path)
        for size, step in enumerate(path, start=1):
            if path[:size] not in self._aliases:
                self._aliases[path[:size]] = self._new_alias("_".join(filter(None, (step.role, step.end))))
        return self._aliases[path]

    def field(self, entity: str, code: str, path: Path) -> str:
        return self._fragments.fields[f"{entity}.{code.lower()}"].format_map({entity: self.alias(path)})

    def group(self, dimension: Dimension, path: Path) -> str:
        down, rest = self._split(path)
        if not down:
            return self.field(dimension.entity, dimension.field, path)
        branch, alias, columns = self._branch(down)
        columns.append(branch.field(dimension.entity, dimension.field, rest))
        return f"{alias}.g{len(columns)}"

    def restrict(self, restriction: Restriction, path: Path) -> None:
        down, rest = self._split(path)
        if down:
            self._branch(down)[0].restrict(restriction, rest)
            return
        dimension = restriction.dimension
        value = self.field(dimension.entity, dimension.field, path)
        self.where.append(condition(value, restriction, self._dialect))
        # An expression such as COALESCE can pass on a row that has no parent; a bare column cannot.
        if not _keeps_null(restriction) and not value.endswith(")"):
            self._required.update(path[:size] for size in range(len(path) + 1))

    def clauses(self, also: Sequence[str] = ()) -> list[str]:
        """FROM, the joins and WHERE, a line each."""
        where = [*also, *self.where]
        lines = [f"FROM {self._table(())}", *self._joins()]
        for path, (branch, alias, columns) in self._branches.items():
            parent = self._aliases[path[:-1]]
            if columns:
                lines.append(self._distinct_join(path[-1], parent, branch, alias, columns))
            else:
                link = f"({self._on(path[-1], parent, branch.alias(()))})"
                where.append(f"EXISTS (SELECT 1 {' '.join(branch.clauses([link]))})")
        return [*lines, *self.joined, *([f"WHERE {' AND '.join(where)}"] if where else [])]

    def _joins(self) -> Iterator[str]:
        nested: set[Path] = set()
        for path in self._aliases:
            if path and path not in nested:
                chain = [path]
                while onward := self._only_leads_to(chain[-1]):
                    chain.append(onward)
                nested.update(chain)
                inside = "".join(f" JOIN {self._table(one)} ON {self._link(one)}" for one in chain[1:])
                source = f"({self._table(path)}{inside})" if inside else self._table(path)
                yield f"{'' if self._is_inner(path) else 'LEFT '}JOIN {source} ON {self._link(path)}"

    def _only_leads_to(self, path: Path) -> Path | None:
        """The next table, if this one is there only to reach it.

        The two are then joined first, which spares each fact row a lookup. A row that misses either
        gets NULL for the next table's fields, just as from two left joins.
        """
        if not self._dialect.nests_joins or path in self._read or self._is_inner(path):
            return None
        onward = [other for other in self._aliases if other[:-1] == path]
        if len(onward) != 1 or self._is_inner(onward[0]):
            return None
        # With COALESCE in its ON, a row that misses this table could still meet the next.
        bare = any(_BARE_COLUMN.fullmatch(ours) for ours, _ in self._pairs(onward[0][-1]))
        return onward[0] if bare else None

    def _is_inner(self, path: Path) -> bool:
        return path in self._required or path[-1].fans_out

    def _table(self, path: Path) -> str:
        return f"{self._fragments.tables[path[-1].end if path else self.entity]} AS {self._aliases[path]}"

    def _link(self, path: Path) -> str:
        return self._on(path[-1], self._aliases[path[:-1]], self._aliases[path])

    def _pairs(self, step: Step) -> list[tuple[str, str]]:
        """The sides of each equality, that of the step's start first."""
        return [pair if step.forward else pair[::-1] for pair in self._fragments.joins[step.join].pairs]

    def _distinct_join(self, step: Step, parent: str, branch: "Rows", alias: str, columns: list[str]) -> str:
        if not (pairs := self._pairs(step)):
            message = (
                f"Grouping {step.start} by its {step.end} rows needs {step.join} to be equalities alone."
            )
            raise Refused("no_join_path", message)
        names, narrowed = {step.start: parent, step.end: branch.alias(())}, []
        # Else every child of all time is joined to its own parents before most are dropped.
        if self.own_window and parent == self.alias(()) and len(branch._aliases) > 1:
            tests = " AND ".join([self._on(step, parent, branch.alias(())), *self.own_window])
            narrowed = [f"EXISTS (SELECT 1 FROM {self._table(())} WHERE {tests})"]
        keys = [f"{theirs.format_map(names)} AS k{n}" for n, (_, theirs) in enumerate(pairs, start=1)]
        on = [f"{ours.format_map(names)} = {alias}.k{n}" for n, (ours, _) in enumerate(pairs, start=1)]
        children = " ".join(branch.clauses(narrowed))
        selected = ", ".join([*keys, *(f"{sql} AS g{n}" for n, sql in enumerate(columns, start=1))])
        return f"JOIN (SELECT DISTINCT {selected} {children}) AS {alias} ON {' AND '.join(on)}"

    def _on(self, step: Step, start: str, end: str) -> str:
        return self._fragments.joins[step.join].sql.format_map({step.start: start, step.end: end})

    def _split(self, path: Path) -> tuple[Path, Path]:
        """At the first step down, unless repeats do no harm, as inside a branch."""
        for number, step in enumerate(path, start=1):
            if step.fans_out and not self._may_repeat:
                return path[:number], path[number:]
        return (), path

    def _branch(self, path: Path) -> tuple["Rows", str, list[str]]:
        """One for all filters and groups on the same children, which must hold on the same child row."""
        if path not in self._branches:
            self.alias(path[:-1])
            rows = Rows(path[-1].end, self._fragments, self._dialect, self._taken, may_repeat=True)
            self._branches[path] = rows, self._new_alias(f"{path[-1].end}_groups"), []
        return self._branches[path]

    def _new_alias(self, wish: str) -> str:
        # PostgreSQL cuts names at 63 bytes, which could make two of them one.
        name = wish = wish.encode()[:50].decode(errors="ignore").lower()
        while name in self._taken:
            name = f"{wish}_{len(self._taken)}" if name == wish else f"{name}_"
        self._taken.add(name)
        return self._dialect.identifier(name)
