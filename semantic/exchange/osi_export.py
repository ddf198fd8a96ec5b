"""A release as OSI. A metric that OSI would compute differently is left out, and listed."""

from typing import Any

import msgspec
from sqlglot import exp

from assetmatch.semantic.exchange import osi
from assetmatch.semantic.ontology.nodes import Entity, Field, Join, Metric, Named
from assetmatch.semantic.release import Release
from assetmatch.semantic.sql.aggregates import filtered, plain_aggregates
from assetmatch.semantic.sql.columns import Columns
from assetmatch.semantic.sql.parsing import SqlFault, exact, render

_WHOLE_TABLES = "an OSI dataset is a whole table, and this reads an entity that has only some of its rows."
_ONLY_OURS = (
    "Time fields, enum values, join roles, allowed dimensions, definition breaks and owners: OSI has no keys "
    "for them. They are kept in an extension that only assetmatch reads.",
    "Approvals and grants.",
)


def to_osi(release: Release, functions: tuple[str, ...]) -> tuple[osi.File, list[str]]:
    """The document, and what it does not carry."""
    exporter, model = _Exporter(release, functions), release.model
    datasets = list(map(exporter.dataset, release.entities))
    relationships = list(filter(None, map(exporter.relationship, release.joins)))
    metrics = list(filter(None, map(exporter.metric, release.indicators)))
    lost = [*exporter.lost, *(f"note {one.code}: it is read on demand." for one in release.knowledge_pool)]
    notes = "\n".join(one.text for one in release.model_knowledge)
    ours = {key: getattr(model, key) for key in ("name", "default_grain", "time_zone", "dialect")}
    ours["dimensions"] = [_keys(one, without=("state",)) for one in release.dimensions]
    exported = osi.SemanticModel(
        name=model.code,
        description=model.description,
        ai_context={"instructions": notes} if notes else "",
        datasets=datasets,
        relationships=relationships,
        metrics=metrics,
        custom_extensions=osi.extension(ours),
    )
    return osi.File(version=osi.VERSION, semantic_model=[exported]), [*lost, *_ONLY_OURS]


class _Exporter:
    def __init__(self, release: Release, functions: tuple[str, ...]) -> None:
        self._release = release
        self._columns = Columns({one.code: one for one in release.entities}, release.model.dialect, functions)
        self.lost: list[str] = []

    def dataset(self, entity: Entity) -> osi.Dataset:
        key = [self._release.field(entity.code, code) for code in entity.key]
        return osi.Dataset(
            name=entity.code,
            source=entity.table,
            primary_key=[one.column or one.code for one in key],
            description=entity.description,
            ai_context=_context(entity),
            fields=[self._field(entity, one) for one in entity.fields],
            custom_extensions=osi.extension(
                _keys(entity, only=("name", "owner", "kind", "grain", "time", "where", "latest"))
            ),
        )

    def relationship(self, join: Join) -> osi.Relationship | None:
        if any(self._columns.entities[end].pins for end in (join.source, join.target)):
            self.lost.append(f"join {join.code}: {_WHOLE_TABLES}")
            return None
        many, one = (
            (join.target, join.source) if join.cardinality == "one_to_many" else (join.source, join.target)
        )
        on = self._qualified(self._columns.expression(join.on), [many, one]).unnest()
        sides: dict[str, list[str]] = {many: [], one: []}
        for term in on.flatten() if isinstance(on, exp.And) else [on]:
            ends = [term.left, term.right] if isinstance(term, exp.EQ) else []
            columns = {
                c.table: self._release.field(c.table, c.name).column
                for c in ends
                if isinstance(c, exp.Column)
            }
            if set(columns) != set(sides) or not all(columns.values()):
                self.lost.append(f"join {join.code}: OSI joins on equal columns only.")
                return None
            for entity, column in columns.items():
                sides[entity].append(column)
        ours = _keys(join, only=("role", "cardinality") if join.cardinality == "one_to_one" else ("role",))
        return osi.Relationship(
            name=join.code,
            source=many,
            target=one,
            from_columns=sides[many],
            to_columns=sides[one],
            custom_extensions=osi.extension(ours),
        )

    def metric(self, metric: Metric) -> osi.Metric | None:
        try:
            sql = render(exact(self._tree(metric)), "")
        except SqlFault as fault:
            self.lost.append(f"metric {metric.code}: {fault}")
            return None
        self.lost += [
            f"metric {metric.code}: its definition for layer {one.layer}." for one in metric.secondary
        ]
        ours = {"expression": sql, "dialect": self._columns.dialect}
        return osi.Metric(
            name=metric.code,
            expression=_standard(sql),
            description=metric.description,
            ai_context=_context(metric),
            custom_extensions=osi.extension(
                {**ours, "metric": _keys(metric, without=("state", "secondary"))}
            ),
        )

    def _tree(self, metric: Metric) -> exp.Expr:
        """With its inputs written out."""

        def of(code: str) -> exp.Expr:
            return exp.paren(self._tree(self._release.metric(code)))

        if metric.kind == "ratio":
            return exp.Div(this=of(metric.numerator), expression=of(metric.denominator))
        if metric.kind == "derived":
            tree = self._columns.expression(metric.sql)
            return tree.transform(lambda one: of(one.name) if isinstance(one, exp.Column) else one)
        base = metric
        while base.kind == "filtered":
            base = self._release.metric(base.of)
        if base.kind != "simple":
            raise SqlFault(f"OSI cannot express a metric of kind {base.kind}.")
        if metric is base:
            tree = plain_aggregates(self._columns.expression(metric.sql, aggregates=True))
            entity = self._columns.entities[base.entity]
            # COUNT(*) would not say which dataset is counted.
            for star in list(tree.find_all(exp.Star)):
                if not (counted := next(iter(entity.key), metric.time or entity.time)):
                    raise SqlFault(f"OSI counts rows by a field, and {entity.code} has no key or time.")
                star.replace(exp.column(counted))
        else:
            tree = of(metric.of).unnest()
        for test in filter(None, (metric.where, metric.filter)):
            tree = filtered(tree, self._columns.expression(test))
        tree = self._qualified(tree, [base.entity])
        if any(self._columns.entities[one.table].pins for one in tree.find_all(exp.Column)):
            raise SqlFault(_WHOLE_TABLES)
        return tree

    def _field(self, entity: Entity, field: Field) -> osi.Field:
        tree = self._columns.field(entity.code, field.code, set()).unnest()
        bare = tree.transform(lambda one: exp.column(one.name) if isinstance(one, exp.Column) else one)
        grouped = any(
            (one.entity, one.field) == (entity.code, field.code) for one in self._release.dimensions
        )
        is_time = field.role == "time" or field.code == entity.time
        ours = _keys(field, only=("role", "type", "format", "values"))
        if field.sql:
            ours["written"] = {"expression": bare.sql(), "sql": field.sql}
        return osi.Field(
            name=field.code,
            expression=_standard(bare.sql()),
            dimension={"is_time": is_time} if grouped or is_time else None,
            label=field.name,
            description=field.description,
            custom_extensions=osi.extension(ours),
        )

    def _qualified(self, tree: exp.Expr, homes: list[str]) -> exp.Expr:
        return tree.transform(
            lambda one: (
                exp.column(one.name, self._columns.owner(one, homes)) if isinstance(one, exp.Column) else one
            )
        )


def _standard(sql: str) -> osi.Expression:
    return osi.Expression(dialects=[osi.Variant(dialect="ANSI_SQL", expression=sql)])


def _context(node: Named) -> str | dict[str, Any]:
    synonyms = list(filter(None, (node.name, *node.aliases)))
    return {"synonyms": synonyms} if synonyms else ""


def _keys(node: object, only: tuple[str, ...] = (), without: tuple[str, ...] = ()) -> dict[str, Any]:
    plain = msgspec.to_builtins(node)
    return {key: value for key, value in plain.items() if key not in without and (not only or key in only)}
