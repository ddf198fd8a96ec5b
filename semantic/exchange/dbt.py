"""dbt's `semantic_manifest.json` as a draft."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlglot import exp

from assetmatch.catalogs.model import Table
from assetmatch.intake.spec.calendar import in_months
from assetmatch.semantic.exchange.building import STANDARD, EntityDraft, Import
from assetmatch.semantic.ontology.nodes import Engine, Entity, Join, Metric, Model
from assetmatch.semantic.ontology.writing import as_code
from assetmatch.semantic.sql.kinds import KIND, SOURCE, kind_of
from assetmatch.semantic.sql.parsing import SqlFault, parse, render

Json = dict[str, Any]
_AGGREGATES = {
    **{name: f"{name.upper()}({{}})" for name in ("sum", "min", "max", "count", "median")},
    "average": "AVG({})",
    "count_distinct": "COUNT(DISTINCT {})",
    "sum_boolean": "SUM(CASE WHEN {} THEN 1 ELSE 0 END)",
}
_DIMENSION = re.compile(r"\{\{\s*Dimension\(\s*['\"](\w+)__(\w+?)['\"]\s*\)\s*\}\}")
_SINGLE = ("primary", "unique")
_FILTERED_SNAPSHOT = "dbt filters before it chooses a snapshot, and here the snapshot is chosen first"
_ADAPTERS: dict[str, Engine] = {
    "duckdb": "duckdb",
    "postgres": "postgres",
    **dict.fromkeys(("mysql", "mariadb", "starrocks", "doris"), "mysql"),
    **dict.fromkeys(("spark", "databricks"), "spark"),
}
_OTHER_DIALECTS = ("snowflake", "bigquery", "redshift", "trino", "athena", "clickhouse")


def from_dbt(manifest: Json, tables: Mapping[str, Table], engine: Engine | None, adapter: str = "") -> Import:
    """Its SQL is in the dialect of dbt's `adapter` or, if that is not known, of the warehouse's `engine`.

    Raises `KeyError`, `TypeError` or `AttributeError` if it is not such a manifest.
    """
    own = _ADAPTERS.get(adapter) if adapter else engine
    done = Import(Model(code="dbt"), tables, own or engine or "duckdb")
    reader = _Reader(manifest, done, own or (adapter if adapter in _OTHER_DIALECTS else STANDARD))
    for source in manifest["semantic_models"]:
        with done.trying(f"semantic model {source['name']}"):
            reader.entity(source)
    reader.joins()
    for name in reader.sources:
        with suppress(SqlFault):
            reader.metric(name)
    for source in manifest["semantic_models"]:
        if source["name"] in done.entities:
            reader.dimensions(source)
    done.lost += [f"saved query {one['name']}." for one in manifest.get("saved_queries") or ()]
    for spine in (manifest.get("project_configuration") or {}).get("time_spines") or ():
        done.lost += [
            f"granularity {one['name']}: join its calendar table, and make it a dimension."
            for one in spine.get("custom_granularities") or ()
        ]
    return done


class _Reader:
    def __init__(self, manifest: Json, done: Import, dialect: str) -> None:
        self.done, self._dialect = done, dialect
        self.sources: dict[str, Json] = {one["name"]: one for one in manifest.get("metrics") or ()}
        self._measures: dict[str, tuple[EntityDraft, Json]] = {}
        self._links: list[tuple[EntityDraft, str, str, bool]] = []
        """dbt's entities: the model, the name, its field, and whether it is unique there."""
        self._tried: set[str] = set()
        self._grains: dict[tuple[str, str], str] = {}
        """Of each time dimension, by its entity's code and its own lower-case name."""
        self._filled: dict[str, tuple[str, int]] = {}
        """For a metric with `fill_nulls_with`: the metric that it fills, and the number."""

    def entity(self, source: Json) -> None:
        dimensions = source.get("dimensions") or []
        if any((one.get("type_params") or {}).get("validity_params") for one in dimensions):
            raise SqlFault("it is a slowly changing dimension")
        entity = Entity(
            code=as_code(source["name"]),
            name=source.get("label") or "",
            description=source.get("description") or "",
            table=self.done.table(source["node_relation"]["relation_name"]),
            kind="fact" if (source.get("defaults") or {}).get("agg_time_dimension") else "dimension",
            time=(source.get("defaults") or {}).get("agg_time_dimension") or "",
        )
        draft = self.done.add_entity(source["name"], entity, [one["name"] for one in dimensions])
        for one in dimensions:
            with self.done.trying(f"dimension {source['name']}.{one['name']}"):
                role = "time" if one["type"] == "time" else "dimension"
                draft.add(
                    one["name"],
                    self._of_row(draft, one.get("expr") or one["name"]),
                    role=role,
                    description=one.get("description") or "",
                )
                if role == "time":
                    grain = (one.get("type_params") or {}).get("time_granularity") or "day"
                    self._grains[entity.code, one["name"].lower()] = grain.lower()
        for one in source.get("entities") or ():
            with self.done.trying(f"entity {source['name']}.{one['name']}"):
                tree = self._of_row(draft, one.get("expr") or one["name"])
                code = draft.column(tree.name) if isinstance(tree, exp.Column) else f"{one['name']}_key"
                if not isinstance(tree, exp.Column):
                    draft.add(code, tree, role="key")
                if one["type"] == "primary" or (one["type"] == "unique" and not draft.entity.key):
                    draft.entity = replace(draft.entity, key=(code,))
                self._links.append((draft, one["name"], code, one["type"] in _SINGLE))
        if source.get("primary_entity"):
            self._links.append((draft, source["primary_entity"], "", True))
        self._measures |= {one["name"]: (draft, one) for one in source.get("measures") or ()}

    def dimensions(self, source: Json) -> None:
        draft = self.done.entities[source["name"]]
        is_parent = any(one.target == draft.entity.code for one in self.done.joins)
        for one in source.get("dimensions") or ():
            # The time that dates a model's own metrics is their period.
            if one["name"].lower() in draft.fields and (is_parent or one["name"] != draft.entity.time):
                with self.done.trying(f"dimension {source['name']}.{one['name']}"):
                    field = self._grouped_by(draft, one["name"])
                    self.done.add_dimension(draft, one["name"], field=field, name=one.get("label") or "")

    def _grouped_by(self, draft: EntityDraft, name: str) -> str:
        """dbt cuts a time dimension to its granularity."""
        grain = self._grains.get((draft.entity.code, name.lower()))
        return draft.days_of(name, grain) if grain else name

    def _of_row(self, draft: EntityDraft, text: str) -> exp.Expr:
        """Over raw columns. PostgreSQL's `/` drops the fraction of whole numbers, and a model's does not."""
        holder = exp.Paren(this=parse(text, self._dialect))
        for column in holder.find_all(exp.Column):
            column.meta[KIND] = draft.column_kinds.get(column.name.lower())
        for one in reversed(list(holder.find_all(exp.Div, bfs=False))):
            if one.args.get("typed") and kind_of(one.left) == kind_of(one.right) == "whole":
                whole = exp.IntDiv(this=one.left, expression=one.right)
                whole.meta[SOURCE] = self._dialect
                one.replace(whole)
        tree: exp.Expr = holder.this.pop()
        return tree

    def joins(self) -> None:
        """dbt joins two models wherever one's entity is the other's key."""
        for source, name, ours, single in self._links:
            for target, other, theirs, is_unique in self._links:
                ends = source.entity.code, target.entity.code
                mirrored = any((one.target, one.source, one.role) == (*ends, name) for one in self.done.joins)
                if name != other or not (ours and theirs and is_unique) or source is target or mirrored:
                    continue
                if target.entity.key != (theirs,):
                    if not (single and source.entity.key == (ours,)):
                        message = f"{name} is unique there, but a join needs the entity's one key"
                        self.done.lost.append(f"join of {ends[0]} to {ends[1]}: {message}.")
                else:
                    on = exp.column(ours, ends[0]).eq(exp.column(theirs, ends[1])).sql(self.done.dialect)
                    join = Join(
                        code=as_code("_to_".join(ends)), source=ends[0], target=ends[1], on=on, role=name
                    )
                    both = single and source.entity.key == (ours,)
                    self.done.joins.append(replace(join, cardinality="one_to_one") if both else join)

    def metric(self, name: str) -> str:
        if name not in self._tried and name in self.sources:
            self._tried.add(name)
            source = self.sources[name]
            words = {"name": source.get("label") or "", "description": source.get("description") or ""}
            with self.done.trying(f"metric {name}"):
                self._add({"code": as_code(name), **words, **self._definition(source)})
        if as_code(name) not in self.done.metrics:
            raise SqlFault(f"it needs {name}, which was not carried over")
        return as_code(name)

    def _definition(self, source: Json) -> Json:
        kind, given, name = source["type"], source["type_params"], source["name"]
        if kind == "simple":
            return self._filling(name, self._measure(given, source), _fill_of(given))
        if kind == "ratio":
            parts = {key: self._input(name, given[key], source) for key in ("numerator", "denominator")}
            return {"kind": "ratio", **parts}
        if kind == "derived":
            codes = {
                (one.get("alias") or one["name"]).lower(): self._input(name, one, source)
                for one in given["metrics"]
            }
            tree = exp.paren(parse(given["expr"], self._dialect))
            for column in list(tree.find_all(exp.Column)):
                if column.name.lower() not in codes:
                    raise SqlFault(f"it reads {column.name}, which is not one of its metrics")
                column.set("this", exp.to_identifier(codes[column.name.lower()]))
                column.meta[KIND] = "number"
            return {"kind": "derived", "sql": render(tree.this, self.done.dialect)}
        if kind != "cumulative":
            raise SqlFault(f"there is no metric of kind {kind} here")
        running = {
            **given,
            **{key: value for key, value in (given.get("cumulative_type_params") or {}).items() if value},
        }
        if (shown := running.get("period_agg") or "first") != "last":
            raise SqlFault(f"its period_agg is {shown}, and here a period shows its last day's value")
        if (window := running.get("window")) and in_months(window["granularity"].rstrip("s")):
            raise SqlFault("dbt starts a window of months on another day. Give it in days or weeks")
        inner = running.get("metric")
        of = self._input(name, inner, source) if inner else self._helper(name, self._measure(given, source))
        length, reset = _length(window), running.get("grain_to_date")
        definition = {"kind": "cumulative", "of": of, "window": length, "reset": reset}
        return self._filling(name, definition, _fill_of(given))

    def _filling(self, name: str, definition: Json, number: int | None) -> Json:
        if number is None:
            return definition
        inner = self._helper(name, definition)
        self._filled[as_code(name)] = inner, number
        return _coalesced(inner, number)

    def _measure(self, given: Json, source: Json) -> Json:
        reference = given.get("measure") or {}
        if inline := given.get("metric_aggregation_params"):
            draft = self.done.entity(inline["semantic_model"])
            measure = {"name": reference.get("name") or source["name"], **inline}
            measure["expr"] = given.get("expr") or inline.get("expr")
        if reference.get("name") in self._measures:
            draft, measure = self._measures[reference["name"]]
        elif not inline:
            raise SqlFault("its measure was not carried over")
        if measure["agg"] not in _AGGREGATES:
            raise SqlFault(f"there is no aggregate {measure['agg']} here")
        if (measure.get("agg_params") or {}).get("use_discrete_percentile"):
            raise SqlFault("it is a discrete median, and here one lies between the two middle values")
        if given.get("join_to_timespine") or reference.get("join_to_timespine"):
            self.done.lost.append(f"metric {source['name']}: its rows for periods that have no data.")
        tree = self._of_row(draft, str(measure.get("expr") or measure["name"]))
        value = render(draft.over_columns(tree), self.done.dialect)
        time = measure.get("agg_time_dimension") or draft.entity.time
        definition = {
            "entity": draft.entity.code,
            "time": "" if time == draft.entity.time else time,
            "sql": _AGGREGATES[measure["agg"]].format(value),
            "filter": self._filter(reference, source),
        }
        if snapshot := measure.get("non_additive_dimension"):
            if snapshot["name"] != time:
                raise SqlFault("it takes its snapshots by another field than its time")
            if definition["filter"]:
                raise SqlFault(_FILTERED_SNAPSHOT)
            keys = {name: code for owner, name, code, _ in self._links if owner is draft}
            per = [keys[name] for name in snapshot.get("window_groupings") or ()]
            definition |= {
                "kind": "semi_additive",
                "at": "first" if snapshot["window_choice"] == "min" else "last",
                "per": per,
            }
        return definition

    def _input(self, name: str, reference: Json, source: Json) -> str:
        if reference.get("offset_to_grain"):
            raise SqlFault("there is no offset_to_grain here")
        code = self.metric(reference["name"])
        if condition := self._filter(reference, source):
            inner, number = self._filled.get(code, (code, None))
            if self.done.metrics[inner].kind == "semi_additive":
                raise SqlFault(_FILTERED_SNAPSHOT)
            if self.done.metrics[inner].kind != "simple":
                raise SqlFault(f"it filters {code}, which is made of other metrics")
            code = self._helper(name, {"kind": "filtered", "of": inner, "filter": condition})
            if number is not None:
                code = self._helper(name, _coalesced(code, number))
        if offset := _length(reference.get("offset_window")):
            code = self._helper(
                name, {"kind": "period_over_period", "of": code, "offset": offset, "output": "previous"}
            )
        return code

    def _helper(self, name: str, definition: Json) -> str:
        stem = f"{as_code(name)[:50]}_input"
        code = f"{stem}{sum(one.startswith(stem) for one in self.done.metrics) + 1}"
        self._add({"code": code, "description": f"An input of {name}.", **definition})
        return code

    def _add(self, keys: Json) -> None:
        try:
            self.done.metrics[keys["code"]] = msgspec.convert(keys, Metric)
        except msgspec.ValidationError as error:
            raise SqlFault(str(error)) from None

    def _filter(self, *holders: Json) -> str:
        def field(match: re.Match[str]) -> str:
            owners = [
                d
                for d, name, _, single in self._links
                if name == match[1] and single and match[2].lower() in d.fields
            ]
            if len(owners) != 1:
                raise SqlFault(f"its filter on {match[1]}__{match[2]} is not on one model's dimension")
            return exp.column(self._grouped_by(owners[0], match[2]), owners[0].entity.code).sql(self._dialect)

        found = (one for holder in holders for one in (holder.get("filter") or {}).get("where_filters") or ())
        texts = [_DIMENSION.sub(field, one["where_sql_template"]) for one in found]
        if any("{{" in text or "{%" in text for text in texts):
            raise SqlFault("its filter uses more than plain dimensions")
        if not texts:
            return ""
        tree = exp.and_(*(parse(text, self._dialect) for text in texts))
        kinds = {one.entity.code: one.kinds for one in self.done.entities.values()}
        for column in tree.find_all(exp.Column):
            column.meta[KIND] = kinds.get(column.table, {}).get(column.name.lower())
        return render(tree, self.done.dialect)


def _fill_of(given: Json) -> int | None:
    numbers = (one.get("fill_nulls_with") for one in (given, given.get("measure") or {}))
    return next((int(one) for one in numbers if one is not None), None)


def _coalesced(code: str, number: int) -> Json:
    return {"kind": "derived", "sql": f"COALESCE({code}, {number})"}


def _length(window: Json | None) -> str | None:
    return f"{window['count']} {window['granularity']}" if window else None
