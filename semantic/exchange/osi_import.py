"""An OSI semantic model as a draft."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlglot import exp

from assetmatch.semantic.compiler.paths import Graph
from assetmatch.semantic.exchange import osi
from assetmatch.semantic.exchange.building import DIALECT, EntityDraft, Import
from assetmatch.semantic.gate.scope import inputs_of
from assetmatch.semantic.ontology.nodes import Dimension, Entity, Join, Metric, Model
from assetmatch.semantic.ontology.writing import as_code
from assetmatch.semantic.sql.aggregates import plain_aggregates
from assetmatch.semantic.sql.parsing import SqlFault, parse

_DIALECTS = {"ANSI_SQL": "", "DATABRICKS": "databricks", "SNOWFLAKE": "snowflake"}


def from_osi(data: Any, tables: Collection[str]) -> Import:
    """Raises `msgspec.ValidationError` if it is not OSI."""
    file = msgspec.convert(data, osi.File)
    if file.version != osi.VERSION or not file.semantic_model:
        raise msgspec.ValidationError(f"expected version {osi.VERSION}, with a semantic model")
    source, *others = file.semantic_model
    ours = dict(source.ours)
    dimensions = msgspec.convert(ours.pop("dimensions", None), list[Dimension] | None)
    model = msgspec.convert({**ours, "code": as_code(source.name), "description": source.description}, Model)
    done = Import(model, tables)
    done.lost += [f"model {one.name}: only a file's first model is read." for one in others]
    for dataset in source.datasets:
        with done.trying(f"dataset {dataset.name}"):
            _dataset(done, dataset)
    for relationship in source.relationships:
        with done.trying(f"relationship {relationship.name}"):
            _join(done, relationship)
    for metric in source.metrics:
        with done.trying(f"metric {metric.name}"):
            _metric(done, metric, source.metrics)
    done.dimensions += dimensions or []
    for dataset in source.datasets if dimensions is None else ():
        for field in dataset.fields:
            draft = done.entities.get(dataset.name)
            if (
                draft
                and field.name.lower() in draft.fields
                and draft.fields[field.name.lower()].role == "dimension"
            ):
                done.add_dimension(draft, field.name, name=field.label, aliases=field.synonyms)
    _list_the_rest(done, source)
    return done


def _dataset(done: Import, dataset: osi.Dataset) -> None:
    given = {
        "code": as_code(dataset.name),
        "table": done.table(dataset.source),
        "description": dataset.description,
    }
    entity = msgspec.convert({**dataset.ours, **given}, Entity)
    draft = done.entities[dataset.name] = EntityDraft(entity, [one.name for one in dataset.fields])
    for field in dataset.fields:
        role = (
            "attribute"
            if field.dimension is None
            else "time"
            if field.dimension.get("is_time")
            else "dimension"
        )
        with done.trying(f"field {dataset.name}.{field.name}"):
            keys = {"role": role, "name": field.label, "description": field.description, **field.ours}
            draft.add(field.name, *_sql(field.expression), **keys)
    times = [one.code for one in draft.fields.values() if one.role == "time"]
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


def _join(done: Import, link: osi.Relationship) -> None:
    source, target = done.entity(link.source), done.entity(link.target)
    if len(link.from_columns) != len(link.to_columns) or source is target:
        raise SqlFault("it joins a dataset to itself, or its two lists of columns differ in length")
    ours = [exp.column(source.column(name), source.entity.code) for name in link.from_columns]
    theirs = [exp.column(target.column(name), target.entity.code) for name in link.to_columns]
    target.entity = replace(target.entity, key=target.entity.key or tuple(one.name for one in theirs))
    on = exp.and_(*(left.eq(right) for left, right in zip(ours, theirs, strict=True))).sql(DIALECT)
    ends = {"from": source.entity.code, "to": target.entity.code}
    done.joins.append(msgspec.convert({**link.ours, "code": as_code(link.name), "on": on, **ends}, Join))


def _metric(done: Import, metric: osi.Metric, every: list[osi.Metric]) -> None:
    code, ours = as_code(metric.name), metric.ours
    own = msgspec.convert(ours["metric"], Metric) if ours else None
    if own and _is_untouched(metric, every):
        for key in ("sql", "filter"):
            if (text := getattr(own, key)) and ours["dialect"] != DIALECT:
                own = replace(own, **{key: parse(text, ours["dialect"]).sql(DIALECT)})
        done.metrics[code] = replace(own, code=code)
        return
    tree = exp.paren(plain_aggregates(parse(*_sql(metric.expression))))
    if tree.find(exp.Query, exp.Window):
        raise SqlFault("it holds a query or a window")
    homes = {id(one): _home(done, one) for one in tree.find_all(exp.AggFunc)}
    named = Metric(code=code, aliases=metric.synonyms, description=metric.description)
    if len(set(homes.values())) == 1:
        done.metrics[code] = replace(named, entity=homes.popitem()[1], sql=tree.this.sql(DIALECT))
        return
    # Each fact is aggregated apart, so that neither repeats the other's rows.
    for number, one in enumerate(list(tree.find_all(exp.AggFunc)), start=1):
        part = f"{code[:52]}_part{number}"
        done.metrics[part] = Metric(code=part, entity=homes[id(one)], sql=one.sql(DIALECT))
        one.replace(exp.column(part))
    done.metrics[code] = replace(named, kind="derived", sql=tree.this.sql(DIALECT))


def _is_untouched(metric: osi.Metric, every: list[osi.Metric]) -> bool:
    """Whether no other tool has changed its expression, or that of an input, since we exported it."""
    ours, by_name = metric.ours, {one.name: one for one in every if one is not metric}
    if not ours or [one.expression for one in metric.expression.dialects] != [ours["expression"]]:
        return False
    inputs = inputs_of(msgspec.convert(ours["metric"], Metric), ours["dialect"])
    return all(code in by_name and _is_untouched(by_name[code], list(by_name.values())) for code in inputs)


def _home(done: Import, aggregate: exp.Expr) -> str:
    """The entity whose rows an aggregate counts: the one from which all that it reads are parents."""
    read = set()
    for column in aggregate.find_all(exp.Column):
        holders = [one for one in done.entities.values() if column.name.lower() in one.fields]
        holders = [done.entity(column.table)] if column.table else holders or list(done.entities.values())
        if len(holders) != 1:
            raise SqlFault(f"it does not say which dataset {column.name} is in")
        column.set("this", exp.to_identifier(holders[0].named(column.name)))
        column.set("table", exp.to_identifier(holders[0].entity.code))
        read.add(holders[0].entity.code)
    graph, read = Graph(done.joins), read or {one.entity.code for one in done.entities.values()}
    lowest = [a for a in read if all(next(graph.paths(a, b, upward=True), None) is not None for b in read)]
    if len(lowest) != 1 or (len(read) > 1 and not aggregate.find(exp.Column)):
        raise SqlFault(f"it does not say which dataset's rows {aggregate.sql()} counts")
    return lowest[0]


def _sql(expression: osi.Expression) -> tuple[str, str]:
    given = {one.dialect: one.expression for one in expression.dialects}
    for name, dialect in _DIALECTS.items():
        if name in given:
            return given[name], dialect
    raise SqlFault(f"it is written in {', '.join(given)}, and not in SQL")


def _list_the_rest(done: Import, source: osi.SemanticModel) -> None:
    fields = (field for dataset in source.datasets for field in dataset.fields)
    for part in (source, *source.datasets, *fields, *source.relationships, *source.metrics):
        if len(part.custom_extensions) > bool(part.ours):
            done.lost.append(f"{part.name}: other vendors' extensions.")
        if part.ai_context and (isinstance(part.ai_context, str) or set(part.ai_context) - {"synonyms"}):
            done.lost.append(f"{part.name}: its ai_context, apart from synonyms. Write it as knowledge.")
