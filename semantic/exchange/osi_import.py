"""An OSI semantic model as a draft."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlglot import exp

from assetmatch.catalogs.model import Table
from assetmatch.semantic.compiler.paths import Graph
from assetmatch.semantic.exchange import osi
from assetmatch.semantic.exchange.building import STANDARD, EntityDraft, Import
from assetmatch.semantic.exchange.osi_losses import losses
from assetmatch.semantic.ontology.members import inputs_of
from assetmatch.semantic.ontology.nodes import (
    Dimension,
    Engine,
    Entity,
    Field,
    Join,
    Metric,
    Model,
)
from assetmatch.semantic.ontology.writing import as_code
from assetmatch.semantic.sql.aggregates import plain_aggregates
from assetmatch.semantic.sql.kinds import KIND, TIMES
from assetmatch.semantic.sql.parsing import SqlFault, parse, render

_OTHER_DIALECTS = {"DATABRICKS": "spark", "SNOWFLAKE": "snowflake", "BIGQUERY": "bigquery"}
_CALENDAR = re.compile(r"(?<![a-z])(dates?|days?|calendar)(?![a-z])|日期|日历", re.IGNORECASE)


def from_osi(data: Any, tables: Mapping[str, Table], engine: Engine | None) -> Import:
    """`engine` is the warehouse's, if one is set up. Raises `msgspec.ValidationError` if it is not OSI."""
    data = _without_nulls(data)
    if "datasets" in data:  # A later 0.2 draft has one model, with no list around it.
        model = {key: value for key, value in data.items() if key != "version"}
        data = {"version": data.get("version"), "semantic_model": [model]}
    file = msgspec.convert(data, osi.File)
    if ".".join(file.version.split(".")[:2]) not in osi.READ_VERSIONS or not file.semantic_model:
        versions = " or ".join(osi.READ_VERSIONS)
        raise msgspec.ValidationError(f"expected version {versions}, with a semantic model")
    source, *others = file.semantic_model
    reader = _Reader(source, tables, engine)
    reader.done.lost += [f"model {one.name}: only a file's first model is read." for one in others]
    reader.read()
    reader.done.lost += losses(source, data["semantic_model"][0])
    return reader.done


def _without_nulls(data: Any) -> Any:
    """A key that is left empty is absent."""
    if isinstance(data, dict):
        return {key: _without_nulls(value) for key, value in data.items() if value is not None}
    return list(map(_without_nulls, data)) if isinstance(data, list) else data


class _Reader:
    def __init__(self, source: osi.SemanticModel, tables: Mapping[str, Table], engine: Engine | None) -> None:
        ours = dict(source.ours)
        self._dimensions = msgspec.convert(ours.pop("dimensions", None), list[Dimension] | None)
        ours.setdefault("dialect", next((one.ours["dialect"] for one in source.metrics if one.ours), None))
        model = msgspec.convert(
            {**ours, "code": as_code(source.name), "description": source.description}, Model
        )
        self.done = Import(model, tables, model.dialect or engine or "duckdb")
        self._source = source
        # What we export is standard SQL. Other tools' has their warehouse's functions in it.
        self._engine = None if source.ours else engine

    def read(self) -> None:
        done, source = self.done, self._source
        for dataset in source.datasets:
            with done.trying(f"dataset {dataset.name}"):
                self._dataset(dataset)
        for relationship in source.relationships:
            with done.trying(f"relationship {relationship.name}"):
                _join(done, relationship)
        scoped = [(metric, dataset.name) for dataset in source.datasets for metric in dataset.metrics]
        for metric, home in (*((one, "") for one in source.metrics), *scoped):
            with done.trying(f"metric {metric.name}"):
                self._metric(metric, home)
        done.dimensions += self._dimensions or []
        for dataset in source.datasets if self._dimensions is None else ():
            for field in dataset.fields if dataset.name in done.entities else ():
                with done.trying(f"dimension {dataset.name}.{field.name}"):
                    _dimension(done, done.entities[dataset.name], field)

    def _dataset(self, dataset: osi.Dataset) -> None:
        done = self.done
        if not isinstance(dataset.source, str):
            raise SqlFault("its source is not a table's name")
        given = {
            "code": as_code(dataset.name),
            "table": done.table(dataset.source),
            "description": dataset.description,
        }
        entity = msgspec.convert({**dataset.ours, **given}, Entity)
        draft = done.add_entity(dataset.name, entity, [one.name for one in dataset.fields])
        for field in dataset.fields:
            with done.trying(f"field {dataset.name}.{field.name}"):
                self._field(draft, field)
        # A year's number has the role of a time too.
        times = [
            one.code
            for code, one in draft.fields.items()
            if one.role == "time" and draft.kinds.get(code) in TIMES
        ] or [
            one.code for code, one in draft.fields.items() if one.role == "time" and not draft.kinds.get(code)
        ]
        if len(times) > 1 and not entity.time:
            done.lost.append(
                f"dataset {dataset.name}: OSI does not say which of {', '.join(times)} dates its metrics."
            )
        key = dataset.primary_key or next(iter(dataset.unique_keys), [])
        draft.entity = replace(
            entity,
            aliases=tuple(one for one in dataset.synonyms if one != entity.name),
            key=tuple(map(draft.column, key)),
            time=entity.time or (times[0] if len(times) == 1 else ""),
        )

    def _field(self, draft: EntityDraft, field: osi.Field) -> None:
        kind, code = osi.TYPES.get(field.datatype), field.name.lower()
        is_time = (field.dimension or {}).get("is_time", kind in TIMES)
        role = "time" if is_time else "attribute" if field.dimension is None else "dimension"
        keys = {"role": role, "name": field.label, "description": field.description, **field.ours}
        written = keys.pop("written", None)
        if written and [one.expression for one in field.expression.dialects] == [written["expression"]]:
            draft.fields[code] = Field(code=field.name, sql=written["sql"], **keys)
        else:
            draft.add(field.name, self._parsed(field.expression), **keys)
        if kind and draft.fields[code].sql:
            draft.fields[code] = replace(draft.fields[code], type=kind)
        draft.kinds[code] = draft.kinds.get(code) or draft.fields[code].type or kind

    def _metric(self, metric: osi.Metric, home: str) -> None:
        """`home` is the dataset that it is declared in, if any."""
        done, code = self.done, as_code(metric.name)
        if _is_untouched(metric, self._source.metrics):
            done.metrics[code] = replace(msgspec.convert(metric.ours["metric"], Metric), code=code)
            return
        code = as_code(f"{home}_{code}") if home and code in done.metrics else code
        tree = self._parsed(metric.expression)
        if tree.find(exp.Query, exp.Window):
            raise SqlFault("it holds a query or a window, whose rows depend on what it is grouped by")
        tree = exp.paren(plain_aggregates(tree))
        homes = {id(one): _home(done, one, home) for one in tree.find_all(exp.AggFunc)}
        named = Metric(code=code, aliases=metric.synonyms, description=metric.description)
        if len(set(homes.values())) == 1:
            done.metrics[code] = self._simple(named, homes.popitem()[1], tree.this)
            return
        # Each fact is aggregated apart, so that neither repeats the other's rows.
        parts = {}
        for number, one in enumerate(list(tree.find_all(exp.AggFunc)), start=1):
            part = exp.column(f"{code[:52]}_part{number}")
            part.meta[KIND] = "number"
            parts[part.name] = self._simple(Metric(code=part.name), homes[id(one)], one)
            one.replace(part)
        done.metrics |= {**parts, code: replace(named, kind="derived", sql=render(tree.this, done.dialect))}

    def _simple(self, metric: Metric, entity: str, tree: exp.Expr) -> Metric:
        calendars = list(_calendars(self.done, entity))
        time = calendars[0] if len(calendars) == 1 else ""
        return replace(metric, entity=entity, sql=render(tree, self.done.dialect), time=time)

    def _parsed(self, expression: osi.Expression) -> exp.Expr:
        given, engine = {one.dialect: one.expression for one in expression.dialects}, self._engine
        if engine == "spark" and "DATABRICKS" in given:
            return parse(given["DATABRICKS"], engine)
        if text := given.get("ANSI_SQL"):
            # MySQL takes || for OR. It and Spark take "a" for text, and a backslash for an escape.
            misread = {"mysql": r'\|\||["\\]', "spark": r'["\\]'}.get(engine or "")
            return parse(text, STANDARD if not engine or (misread and re.search(misread, text)) else engine)
        for name, dialect in _OTHER_DIALECTS.items():
            if name in given:
                return parse(given[name], dialect)
        raise SqlFault(f"it is written in {', '.join(given)}, and not in SQL")


def _dimension(done: Import, draft: EntityDraft, field: osi.Field) -> None:
    own = draft.fields.get(field.name.lower())
    if own is None or own.role == "attribute" or (own.code == draft.entity.time and not _is_calendar(draft)):
        return
    grouped_by = draft.days_of(own.code) if draft.kinds.get(own.code.lower()) in TIMES else own.code
    done.add_dimension(draft, own.code, field=grouped_by, name=field.label, aliases=field.synonyms)


def _calendars(done: Import, entity: str) -> Iterator[str]:
    """For a fact with no time of its own: the date of each calendar table that it is joined to."""
    drafts = {one.entity.code: one for one in done.entities.values()}
    if drafts[entity].entity.time:
        return
    for join in done.joins:
        if join.source == entity and _is_calendar(drafts[join.target]):
            yield f"{join.target}.{drafts[join.target].entity.time}"


def _is_calendar(draft: EntityDraft) -> bool:
    return bool(draft.entity.time and _CALENDAR.search(draft.entity.code))


def _join(done: Import, link: osi.Relationship) -> None:
    source, target = done.entity(link.source), done.entity(link.target)
    if len(link.from_columns) != len(link.to_columns) or source is target:
        raise SqlFault("it joins a dataset to itself, or its two lists of columns differ in length")
    ours = [exp.column(source.column(name), source.entity.code) for name in link.from_columns]
    theirs = [exp.column(target.column(name), target.entity.code) for name in link.to_columns]
    target.entity = replace(target.entity, key=target.entity.key or tuple(one.name for one in theirs))
    on = exp.and_(*(left.eq(right) for left, right in zip(ours, theirs, strict=True))).sql(done.dialect)
    ends = {"from": source.entity.code, "to": target.entity.code}
    keys = {**link.ours, "code": as_code(link.name), "aliases": link.synonyms, "on": on, **ends}
    done.joins.append(msgspec.convert(keys, Join))


def _is_untouched(metric: osi.Metric, every: list[osi.Metric]) -> bool:
    """Whether no other tool has changed its expression, or that of an input, since we exported it."""
    ours, by_name = metric.ours, {one.name: one for one in every if one is not metric}
    if not ours or [one.expression for one in metric.expression.dialects] != [ours["expression"]]:
        return False
    inputs = inputs_of(msgspec.convert(ours["metric"], Metric), ours["dialect"])
    return all(code in by_name and _is_untouched(by_name[code], list(by_name.values())) for code in inputs)


def _home(done: Import, aggregate: exp.Expr, home: str) -> str:
    """The entity whose rows an aggregate counts: the one from which all that it reads are parents."""
    read = set()
    for column in aggregate.find_all(exp.Column):
        holders = [one for one in done.entities.values() if column.name.lower() in one.fields]
        named = column.table or home
        holders = [done.entity(named)] if named else holders or list(done.entities.values())
        if len(holders) != 1:
            raise SqlFault(f"it does not say which dataset {column.name} is in")
        column.set("this", exp.to_identifier(holders[0].named(column.name)))
        column.set("table", exp.to_identifier(holders[0].entity.code))
        column.meta[KIND] = holders[0].kinds.get(column.name.lower())
        read.add(holders[0].entity.code)
    read |= {done.entity(home).entity.code} if home else set()
    graph, read = Graph(done.joins), read or {one.entity.code for one in done.entities.values()}
    lowest = [a for a in read if all(next(graph.paths(a, b, upward=True), None) is not None for b in read)]
    if len(lowest) != 1 or (len(read) > 1 and not aggregate.find(exp.Column)):
        raise SqlFault(f"it does not say which dataset's rows {aggregate.sql()} counts")
    return lowest[0]
