"""Metric definitions as checked SQL trees, each with all that it depends on."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from msgspec import structs
from sqlglot import exp

from assetmatch.semantic.gate.structure import Structure
from assetmatch.semantic.ontology.members import inputs_of
from assetmatch.semantic.ontology.nodes import Definition, Metric
from assetmatch.semantic.release import Formula, Handwritten, Measure
from assetmatch.semantic.sql.aggregates import counting_repeats, filtered, plain_aggregates, repeats_a_parent
from assetmatch.semantic.sql.columns import Used
from assetmatch.semantic.sql.kinds import KIND, SLOT, Kind, kind_of
from assetmatch.semantic.sql.parsing import SqlFault, exact, slot, template
from assetmatch.semantic.sql.selects import confine, entity_of
from assetmatch.workspace.errors import did_you_mean

_ROWS = ("time", "filter", "where", "roles")
_KEYS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "simple": (("entity", "sql"), _ROWS),
    "semi_additive": (("entity", "sql"), (*_ROWS, "at", "per")),
    "sql": (("entity", "sql"), ("time",)),
    "filtered": (("of", "filter"), ("roles",)),
    "ratio": (("numerator", "denominator"), ()),
    "derived": (("sql",), ()),
    "cumulative": (("of",), ("window", "reset")),
    "period_over_period": (("of", "offset", "output"), ()),
}
"""For each kind, the keys that it needs and those that it may have."""
_COMPARISONS = {"previous": "before", "difference": "now - before", "growth": "(now - before) / ABS(before)"}


@dataclass(frozen=True)
class Bound:
    shape: Measure | Formula | Handwritten
    """Without its SQL, which is rendered for each engine."""
    tree: exp.Expr
    filter: exp.Expr | None = None
    where: exp.Expr | None = None
    used: Used = field(default_factory=set)
    joins: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    """The keys of the definitions that it is made of."""

    def rendered(self, engine: str) -> Measure | Formula | Handwritten:
        tree = filtered(self.tree, self.filter) if self.filter else self.tree.copy()
        shape = structs.replace(self.shape, sql=template(exact(tree), engine))
        for key, test in (("filter", self.filter), ("where", self.where)):
            if test:
                shape = structs.replace(shape, **{key: f"({template(exact(test.copy()), engine)})"})
        return shape


class Definitions:
    """`bound` holds each sound definition by its key, after those that it is made of."""

    def __init__(self, structure: Structure) -> None:
        self._structure, self._scope, self._columns = structure, structure.scope, structure.columns
        self.bound: dict[str, Bound] = {}
        self._tried: set[str] = set()
        self._open: list[str] = []
        for metric in self._scope.metrics.values():
            layers = [one.layer.lower() for one in metric.definitions]
            if len(set(layers)) < len(layers) or not all(layers[1:]):
                message = "each secondary definition needs a layer of its own."
                self._scope.red("bad_definition", message, metric, "secondary")
            for one in metric.definitions:
                # A secondary definition may sit on an entity that only another model holds.
                if one is metric or one.entity in self._scope.entities or not self._is_entity(one.entity):
                    self._bind(metric, one)

    def _is_entity(self, code: str) -> bool:
        return f"entity:{code}" in self._scope.ontology.nodes

    def _bind(self, metric: Metric, definition: Definition) -> Bound | None:
        key = metric.key(definition)
        if key in self._open:
            circle = " > ".join([*self._open[self._open.index(key) :], key])
            raise SqlFault(f"It is made from itself: {circle}.", "circular_metric")
        if key not in self._tried:
            self._tried.add(key)
            self._open.append(key)
            binder: Callable[[Definition], Bound | None] = {
                "simple": self._measure,
                "semi_additive": self._measure,
                "filtered": self._filtered,
                "sql": self._handwritten,
            }.get(definition.kind, self._formula)
            with self._scope.blaming(metric, *place_of(metric, definition)):
                _check_keys(definition)
                if bound := binder(definition):
                    self.bound[key] = bound
            self._open.pop()
        return self.bound.get(key)

    def _input(self, code: str, layer: str = "") -> tuple[str, Bound | None]:
        metric = self._scope.metrics.get(code)
        if metric is None:
            hint = did_you_mean(code, self._scope.metrics)
            raise SqlFault(f"'{code}' is not a published metric of this model.{hint}", "unknown_metric")
        definition = metric.in_layer(layer) if layer else metric
        if definition is None:
            raise SqlFault(f"{code} has no definition in layer '{layer}'.", "bad_definition")
        bound = self._bind(metric, definition)
        if bound and isinstance(bound.shape, Handwritten):
            raise SqlFault(f"{code} is hand-written SQL, which runs only alone.", "not_decomposable")
        return metric.key(definition), bound

    def _measure(self, definition: Definition) -> Bound:
        code, columns = definition.entity, self._columns
        used: Used = set()
        time = self._time(definition, used)
        tree = columns.bind(
            plain_aggregates(columns.expression(definition.sql, aggregates=True)), [code], used
        )
        if repeats_a_parent(tree, code):
            message = f"It would add a parent's value once for each row of {code}. Define it on the parent."
            raise SqlFault(message, "fanout_refused")
        at = (definition.at or "last") if definition.kind == "semi_additive" else ""
        repeats = counting_repeats(tree)
        adds = any(isinstance(one, exp.Sum | exp.Count) for one in repeats)
        if adds and not at and columns.entities[code].kind == "snapshot":
            raise SqlFault(
                "It would add one snapshot to the next. Use `kind: semi_additive`.", "bad_definition"
            )
        if at and not definition.per and columns.lookup(*time).type in ("timestamp", "instant"):
            message = "Rows taken at different times of day need `per`, the fields whose last row counts."
            raise SqlFault(message, "bad_definition")
        for part in definition.per:
            columns.field(code, part, used)
        shape = Measure(code, time, "", "", (), (), bool(repeats), at, definition.per)
        where = columns.bind(columns.expression(definition.where), [code], used) if definition.where else None
        return self._narrowed(Bound(shape, tree, where=where, used=used), definition)

    def _filtered(self, definition: Definition) -> Bound | None:
        key, base = self._input(definition.of, definition.layer)
        if base and not isinstance(base.shape, Measure):
            raise SqlFault(f"{definition.of} is made of other metrics. Filter those.", "bad_definition")
        return base and self._narrowed(replace(base, inputs=(key,)), definition)

    def _narrowed(self, bound: Bound, definition: Definition) -> Bound:
        """With the definition's filter, and the joins to the other entities that it reads."""
        assert isinstance(bound.shape, Measure)
        code, used, condition = bound.shape.entity, set(bound.used), bound.filter
        if definition.filter:
            own = self._columns.bind(self._columns.expression(definition.filter), [code], used)
            condition = exp.And(this=exp.paren(condition), expression=exp.paren(own)) if condition else own
        roles = (*bound.shape.roles, *definition.roles)
        others = tuple(sorted({entity for entity, _ in used} - {code}))
        steps = [step for other in others for step in self._structure.graph.to_parent(code, other, roles)]
        if idle := [role for role in roles if role not in (step.role for step in steps)]:
            raise SqlFault(f"No join that it takes has the role '{idle[0]}'.", "unknown_role")
        shape = structs.replace(bound.shape, entities=others, roles=roles)
        return replace(bound, shape=shape, filter=condition, used=used, joins=tuple(s.join for s in steps))

    def _formula(self, definition: Definition) -> Bound | None:
        if definition.window and definition.reset:
            raise SqlFault("Give a window or a reset, not both.", "bad_definition")
        if definition.kind == "derived":
            tree = self._columns.expression(definition.sql)
        elif definition.kind == "period_over_period":
            tree = self._columns.expression(_COMPARISONS[definition.output or "growth"])
        elif definition.kind == "ratio":
            tree = exp.column(definition.numerator) / exp.column(definition.denominator)
        else:
            tree = exp.column(definition.of)
        codes = [one.name for one in tree.find_all(exp.Column)] if definition.sql else inputs_of(definition)
        if not codes or any(one.table for one in tree.find_all(exp.Column)):
            raise SqlFault("A derived metric's SQL is arithmetic over the codes of other metrics.")
        inputs = dict(map(self._input, codes))
        if not all(inputs.values()):
            return None
        if definition.kind == "cumulative" and any(map(self._spans_time, inputs)):
            raise SqlFault(f"{definition.of} is already a running or snapshot value.", "bad_definition")
        kinds = {key: kind_of(bound.tree) for key, bound in inputs.items() if bound}
        kinds |= dict.fromkeys(("now", "before"), kinds[definition.of]) if definition.offset else {}
        tree = tree.transform(lambda n: _mark(n.name, kinds.get(n.name)) if isinstance(n, exp.Column) else n)
        return Bound(Formula("", tuple(inputs)), tree, inputs=tuple(inputs))

    def _spans_time(self, key: str) -> bool:
        kind = self._scope.metrics[key.partition("@")[0]].kind
        return kind in ("cumulative", "semi_additive") or any(map(self._spans_time, self.bound[key].inputs))

    def _handwritten(self, definition: Definition) -> Bound:
        tree = self._columns.parse(definition.sql)
        if plain := self._as_simple(tree, definition):
            return self._measure(plain)
        used: Used = set()
        time = self._time(definition, used)
        if self._columns.lookup(*time).format == "text":
            raise SqlFault("`:start` needs a time field of format yyyymmdd or yyyy-mm-dd.", "bad_time_field")
        query = confine(tree, self._columns, self._structure.tables, used)
        marks = list(query.find_all(exp.Placeholder))
        if {mark.name for mark in marks} != {"start", "until"} or not all(map(_is_half_open, marks)):
            message = "It must limit its rows with `>= :start` and `< :until`, the day after the last."
            raise SqlFault(message, "no_time_window")
        for mark in marks:
            mark.replace(_mark(mark.name, self._columns.lookup(*time).type))
        *groups, value = names = query.named_selects or [""]
        codes = {code.lower(): code for code in self._scope.dimensions}
        named = all(isinstance(one, exp.Alias | exp.Column) and not one.is_star for one in query.selects)
        if not named or not set(groups) <= set(codes) or len(set(names)) < len(names):
            raise SqlFault("Name its columns: the codes of any dimensions first, then the number.")
        return Bound(Handwritten("", tuple(codes[one] for one in groups), value, time), query, used=used)

    def _as_simple(self, tree: exp.Expr, definition: Definition) -> Definition | None:
        """One aggregate over the entity's table is a simple metric, and can be split like one."""
        if not isinstance(tree, exp.Select) or len(tree.expressions) != 1:
            return None
        clauses = {key for key, value in tree.args.items() if value} - {"expressions", "from_", "where"}
        tables = list(tree.find_all(exp.Table))
        nested = len(list(tree.find_all(exp.Query))) > 1 or tree.find(exp.Placeholder, exp.Window)
        if clauses or nested or len(tables) != 1 or definition.entity not in self._columns.entities:
            return None
        if (
            entity_of(tables[0], self._columns.entities).table
            != self._columns.entities[definition.entity].table
        ):
            raise SqlFault(f"It reads {tables[0].name}, which is not the table of {definition.entity}.")
        for column in tree.find_all(exp.Column):
            for part in ("table", "db", "catalog"):
                column.set(part, None)
        dialect, where = self._columns.dialect, tree.args.get("where")
        sql = tree.expressions[0].unalias().sql(dialect)
        return structs.replace(
            definition, kind="simple", sql=sql, filter=where.this.sql(dialect) if where else ""
        )

    def _time(self, definition: Definition, used: Used) -> tuple[str, str]:
        entity = self._columns.entities.get(definition.entity)
        if entity is None:
            hint = did_you_mean(definition.entity, self._columns.entities)
            raise SqlFault(f"'{definition.entity}' is not a published entity.{hint}", "unknown_entity")
        owner, _, code = (definition.time or entity.time).rpartition(".")
        if not code and definition.kind == "simple":
            used.add((entity.code, ""))
            return entity.code, ""
        if not code:
            raise SqlFault(f"It has no time field. Give it, or {entity.code}, a `time`.", "bad_time_field")
        time = owner or entity.code, self._structure.time_field(owner or entity.code, code).code
        self._columns.field(*time, used)
        return time


def place_of(metric: Metric, definition: Definition) -> tuple[str | int, ...]:
    """The keys that lead to a definition in its metric's YAML."""
    start = () if definition is metric else ("secondary", metric.secondary.index(definition))
    return (*start, "sql" if definition.sql else "kind")


def _mark(name: str, kind: Kind) -> exp.Column:
    """A slot for a value."""
    column = exp.Column(this=slot(name))
    column.meta.update({KIND: kind, SLOT: True})
    return column


def _check_keys(definition: Definition) -> None:
    """A key that its kind would ignore is red: an ignored filter is a wrong number."""
    needed, optional = _KEYS[definition.kind]
    given = [key for key in Definition.__struct_fields__ if getattr(definition, key)]
    if extra := [key for key in given if key not in ("kind", "layer", *needed, *optional)]:
        raise SqlFault(f"A metric of kind {definition.kind} takes no {', '.join(extra)}.", "bad_definition")
    if missing := [key for key in needed if key not in given]:
        raise SqlFault(f"A metric of kind {definition.kind} needs {', '.join(missing)}.", "bad_definition")


def _is_half_open(mark: exp.Placeholder) -> bool:
    """Whether the day after the window stays out of it, and the window's first day in."""
    parent, on_right = mark.parent, mark.arg_key != "this"
    if isinstance(parent, exp.Between):
        return mark.name == "start" and mark.arg_key == "low"
    return not isinstance(parent, (exp.GT, exp.LTE) if on_right else (exp.LT, exp.GTE))
