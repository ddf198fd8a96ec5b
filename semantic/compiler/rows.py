"""The FROM and WHERE of one part: a fact's rows, each at most once in a group."""

from collections.abc import Sequence

from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.paths import Path, Step
from assetmatch.semantic.ontology.nodes import Dimension
from assetmatch.semantic.release import Fragments
from assetmatch.semantic.rules import Restriction
from assetmatch.workspace.errors import Refused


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
        self._branches: dict[Path, tuple[Rows, str, list[str]]] = {}

    def alias(self, path: Path) -> str:
        """An entity has one alias for each path to it."""
        if path not in self._aliases:
            self.alias(path[:-1])
            self._aliases[path] = self._new_alias("_".join(filter(None, (path[-1].role, path[-1].end))))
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
        tables, where = self._fragments.tables, [*also, *self.where]
        lines = [f"FROM {tables[self.entity]} AS {self._aliases[()]}"]
        for path, alias in self._aliases.items():
            if path:
                inner = path in self._required or path[-1].fans_out
                on = self._on(path[-1], self._aliases[path[:-1]], alias)
                lines.append(f"{'' if inner else 'LEFT '}JOIN {tables[path[-1].end]} AS {alias} ON {on}")
        for path, (branch, alias, columns) in self._branches.items():
            parent = self._aliases[path[:-1]]
            if columns:
                lines.append(self._distinct_join(path[-1], parent, branch, alias, columns))
            else:
                link = f"({self._on(path[-1], parent, branch.alias(()))})"
                where.append(f"EXISTS (SELECT 1 {' '.join(branch.clauses([link]))})")
        return [*lines, *self.joined, *([f"WHERE {' AND '.join(where)}"] if where else [])]

    def _distinct_join(self, step: Step, parent: str, branch: "Rows", alias: str, columns: list[str]) -> str:
        pairs = [pair if step.forward else pair[::-1] for pair in self._fragments.joins[step.join].pairs]
        if not pairs:
            message = (
                f"Grouping {step.start} by its {step.end} rows needs {step.join} to be equalities alone."
            )
            raise Refused("no_join_path", message)
        names, narrowed = {step.start: parent, step.end: branch.alias(())}, []
        # Else every child of all time is joined to its own parents before most are dropped.
        if self.own_window and parent == self.alias(()) and len(branch._aliases) > 1:
            tests = " AND ".join([self._on(step, parent, branch.alias(())), *self.own_window])
            narrowed = [
                f"EXISTS (SELECT 1 FROM {self._fragments.tables[self.entity]} AS {parent} WHERE {tests})"
            ]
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
