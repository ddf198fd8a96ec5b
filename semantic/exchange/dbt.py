"""dbt's `semantic_manifest.json` as a draft."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlglot import exp

from assetmatch.semantic.exchange.building import DIALECT, EntityDraft, Import
from assetmatch.semantic.ontology.nodes import Entity, Join, Metric, Model
from assetmatch.semantic.ontology.writing import as_code
from assetmatch.semantic.sql.parsing import SqlFault, parse

Json = dict[str, Any]
_AGGREGATES = {
    **{name: f"{name.upper()}({{}})" for name in ("sum", "min", "max", "count", "median")},
    "average": "AVG({})",
    "count_distinct": "COUNT(DISTINCT {})",
    "sum_boolean": "SUM(CASE WHEN {} THEN 1 ELSE 0 END)",
}
_DIMENSION = re.compile(r"\{\{\s*Dimension\(\s*['\"](\w+)__(\w+?)['\"]\s*\)\s*\}\}")
_SINGLE = ("primary", "unique")


def from_dbt(manifest: Json, tables: Collection[str]) -> Import:
    """Raises `KeyError`, `TypeError` or `AttributeError` if it is not such a manifest."""
    reader = _Reader(manifest, Import(Model(code="dbt"), tables))
    done = reader.done
    for source in manifest["semantic_models"]:
        with done.trying(f"semantic model {source['name']}"):
            reader.entity(source)
    reader.joins()
    for name in reader.sources:
        with suppress(SqlFault):
            reader.metric(name)
    for source in manifest["semantic_models"]:
        draft = done.entities.get(source["name"])
        for one in source.get("dimensions") or ():
            if draft and one["type"] != "time" and one["name"].lower() in draft.fields:
                done.add_dimension(draft, one["name"], name=one.get("label") or "")
    done.lost += [f"saved query {one['name']}." for one in manifest.get("saved_queries") or ()]
    return done


class _Reader:
    def __init__(self, manifest: Json, done: Import) -> None:
        self.done = done
        self.sources: dict[str, Json] = {one["name"]: one for one in manifest.get("metrics") or ()}
        self._measures: dict[str, tuple[EntityDraft, Json]] = {}
        self._links: list[tuple[EntityDraft, str, str, bool]] = []
        """dbt's entities: the model, the name, its field, and whether it is unique there."""
        self._tried: set[str] = set()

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
        draft = self.done.entities[source["name"]] = EntityDraft(entity, [one["name"] for one in dimensions])
        for one in dimensions:
            with self.done.trying(f"dimension {source['name']}.{one['name']}"):
                role = "time" if one["type"] == "time" else "dimension"
                draft.add(
                    one["name"],
                    one.get("expr") or one["name"],
                    role=role,
                    description=one.get("description") or "",
                )
        for one in source.get("entities") or ():
            with self.done.trying(f"entity {source['name']}.{one['name']}"):
                tree = parse(one.get("expr") or one["name"], DIALECT)
                code = draft.column(tree.name) if isinstance(tree, exp.Column) else f"{one['name']}_key"
                if not isinstance(tree, exp.Column):
                    draft.add(code, tree.sql(DIALECT), role="key")
                if one["type"] == "primary" or (one["type"] == "unique" and not draft.entity.key):
                    draft.entity = replace(draft.entity, key=(code,))
                self._links.append((draft, one["name"], code, one["type"] in _SINGLE))
        if source.get("primary_entity"):
            self._links.append((draft, source["primary_entity"], "", True))
        self._measures |= {one["name"]: (draft, one) for one in source.get("measures") or ()}

    def joins(self) -> None:
        """dbt joins two models wherever one's entity is the other's key."""
        for source, name, ours, single in self._links:
            for target, other, theirs, _ in self._links:
                ends = source.entity.code, target.entity.code
                mirrored = any((one.target, one.source, one.role) == (*ends, name) for one in self.done.joins)
                if (
                    name == other
                    and ours
                    and source is not target
                    and target.entity.key == (theirs,)
                    and not mirrored
                ):
                    on = exp.column(ours, ends[0]).eq(exp.column(theirs, ends[1])).sql(DIALECT)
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
            return self._measure(given, source)
        if kind == "ratio":
            parts = {key: self._input(name, given[key], source) for key in ("numerator", "denominator")}
            return {"kind": "ratio", **parts}
        if kind == "derived":
            codes = {
                (one.get("alias") or one["name"]).lower(): self._input(name, one, source)
                for one in given["metrics"]
            }
            tree = exp.paren(parse(given["expr"], DIALECT))
            for column in list(tree.find_all(exp.Column)):
                if column.name.lower() not in codes:
                    raise SqlFault(f"it reads {column.name}, which is not one of its metrics")
                column.replace(exp.column(codes[column.name.lower()]))
            return {"kind": "derived", "sql": tree.this.sql(DIALECT)}
        if kind != "cumulative":
            raise SqlFault(f"there is no metric of kind {kind} here")
        running = {
            **given,
            **{key: value for key, value in (given.get("cumulative_type_params") or {}).items() if value},
        }
        if running.get("period_agg", "first") != "last":
            self.done.lost.append(f"metric {name}: its period_agg. Here a period shows its last day's value.")
        inner = running.get("metric")
        of = self._input(name, inner, source) if inner else self._helper(name, self._measure(given, source))
        return {
            "kind": "cumulative",
            "of": of,
            "window": _length(running.get("window")),
            "reset": running.get("grain_to_date"),
        }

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
        if any(
            one.get("fill_nulls_with") is not None or one.get("join_to_timespine")
            for one in (given, reference)
        ):
            self.done.lost.append(f"metric {source['name']}: the filling of empty periods.")
        value = draft.over_columns(parse(str(measure.get("expr") or measure["name"]), DIALECT)).sql(DIALECT)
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
            if not (self.done.metrics[code].entity or self.done.metrics[code].kind == "filtered"):
                raise SqlFault(f"it filters {code}, which is made of other metrics")
            code = self._helper(name, {"kind": "filtered", "of": code, "filter": condition})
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
            return exp.column(match[2], owners[0].entity.code).sql(DIALECT)

        found = (one for holder in holders for one in (holder.get("filter") or {}).get("where_filters") or ())
        texts = [_DIMENSION.sub(field, one["where_sql_template"]) for one in found]
        if any("{{" in text or "{%" in text for text in texts):
            raise SqlFault("its filter uses more than plain dimensions")
        return exp.and_(*(parse(text, DIALECT) for text in texts)).sql(DIALECT) if texts else ""


def _length(window: Json | None) -> str | None:
    return f"{window['count']} {window['granularity']}" if window else None
