"""An import keeps a metric's value, or leaves the metric out and lists it."""

import json

import msgspec
import pytest
import yaml

from assetmatch.api import model_files, models
from assetmatch.semantic.access import local_user

ME = local_user("me")
# 3 March 2024 was a Sunday, and the next day has two rows.
TABLES = """
CREATE SCHEMA imported;
CREATE TABLE imported.sales (id INTEGER, day_id INTEGER, sold DATE, team VARCHAR, cents INTEGER);
INSERT INTO imported.sales VALUES (1, 1, '2024-03-03', 'North', 150),
  (2, 2, '2024-03-04', 'South', NULL), (3, 2, '2024-03-04', 'North', 250),
  (4, 3, '2023-03-04', 'North', 100);
CREATE TABLE imported.dates (id INTEGER, day DATE, year_number INTEGER);
INSERT INTO imported.dates VALUES (1, '2024-03-03', 2024), (2, '2024-03-04', 2024), (3, '2023-03-04', 2023);
"""
WEEKDAY_1 = {
    "duckdb": ("dayofweek(sold) = 1", 2),
    "postgres": ("EXTRACT(DOW FROM sold) = 1", 2),
    "mysql": ("dayofweek(sold) = 1", 1),
    "spark": ("dayofweek(sold) = 1", 1),
}


@pytest.fixture(scope="module")
def loaded(make_site, engine):
    site = make_site(engine)
    site.load(TABLES)
    return site


@pytest.fixture
def site(loaded, tmp_path):
    return loaded.copy(tmp_path)


def bring_in(site, data, name="other.json"):
    (site.root / name).write_text(json.dumps(data) if name.endswith("json") else yaml.safe_dump(data))
    done = model_files.import_model(site.workspace, site.root / name, ME, site.model)
    models.approve(site.workspace, site.model, ME, drafts=True)
    models.publish_model(site.workspace, site.model)
    return dict(line.split(": ", 1) for line in done.lost)


def manifest(*metrics, shipped="day", **measures):
    def time(name, grain, sql=None):
        return {"name": name, "expr": sql, "type": "time", "type_params": {"time_granularity": grain}}

    measures = {"total": {"expr": "cents"}, **measures}
    source = {
        "name": "sales",
        "node_relation": {"relation_name": "imported.sales"},
        "defaults": {"agg_time_dimension": "sold"},
        "entities": [{"name": "sale", "type": "primary", "expr": "id"}],
        "dimensions": [
            time("sold", "day"),
            time("shipped", shipped, "sold + INTERVAL '50' HOUR"),
            {"name": "team", "type": "categorical"},
        ],
        "measures": [{"name": name, "agg": "sum", **keys} for name, keys in measures.items()],
    }
    simple = [metric(name, "simple", measure={"name": name}) for name in measures]
    return {"semantic_models": [source], "metrics": [*simple, *metrics]}


def metric(name, kind, filter=None, **parameters):
    return {"name": name, "type": kind, "type_params": parameters, "filter": filter}


def where(sql):
    return {"where_filters": [{"where_sql_template": sql}]}


def expression(text, dialect="ANSI_SQL"):
    return {"dialects": [{"dialect": dialect, "expression": text}]}


def field(name, sql=None, **keys):
    return {"name": name, "expression": expression(sql or name), **keys}


def test_dbt_sql_is_the_warehouses_own(site, engine):
    sql, count = WEEKDAY_1[engine]
    bring_in(site, manifest(first_days={"agg": "sum_boolean", "expr": sql}, units={"expr": "cents / 100"}))
    assert site.rows("first_days units") == [(count, 3 if engine == "postgres" else 4)]


def test_dbt_sql_of_another_adapter_keeps_its_meaning_or_is_listed(site):
    data = manifest(first_days={"agg": "sum_boolean", "expr": "dayofweek(sold) = 1"})
    beside = site.root / "manifest.json"
    beside.write_text('{"metadata": {"adapter_type": "mysql"}}')
    bring_in(site, data)
    assert site.rows("first_days") == [(1,)]
    site.path.unlink()
    beside.write_text('{"metadata": {"adapter_type": "snowflake"}}')
    assert "in snowflake" in bring_in(site, data)["metric first_days"]
    assert site.rows("total") == [(400,)]


def test_a_second_time_dimension_is_kept_at_its_granularity(site):
    until = where("{{ Dimension('sale__shipped') }} <= '2024-03-05'")
    assert not bring_in(site, manifest(metric("early", "simple", until, measure={"name": "total"})))
    assert site.rows("total early", "shipped") == [("2024-03-05", 150, 150), ("2024-03-06", 250, None)]
    site.path.unlink()
    bring_in(site, manifest(shipped="month"))
    assert site.rows("total", "shipped") == [("2024-03-01", 400)]
    site.path.unlink()
    assert list(bring_in(site, manifest(shipped="hour"))) == ["dimension sales.shipped"]


def test_nulls_are_filled_before_other_metrics_read_them(site):
    south = {"name": "filled", "alias": "south", "filter": where("{{ Dimension('sale__team') }} = 'South'")}
    data = manifest(
        metric("filled", "simple", measure={"name": "total", "fill_nulls_with": 7}),
        metric("plus", "derived", expr="filled + south", metrics=[{"name": "filled"}, south]),
    )
    assert not bring_in(site, data)
    assert site.rows("total filled plus", "team") == [("North", 400, 400, 407), ("South", None, 7, 14)]


def test_what_dbt_computes_differently_is_left_out(site):
    def running(name, **keys):
        return metric(name, "cumulative", measure={"name": "total"}, cumulative_type_params=keys)

    snapshot = {"expr": "cents", "non_additive_dimension": {"name": "sold", "window_choice": "max"}}
    data = manifest(
        running("usual"),
        running("mean", period_agg="average"),
        running("monthly", period_agg="last", window={"count": 1, "granularity": "month"}),
        running("kept", period_agg="last"),
        metric(
            "north", "simple", where("{{ Dimension('sale__team') }} = 'North'"), measure={"name": "stock"}
        ),
        middle={"agg": "median", "expr": "cents", "agg_params": {"use_discrete_percentile": True}},
        stock=snapshot,
    )
    left_out = {"usual", "mean", "monthly", "north", "middle"}
    assert set(bring_in(site, data)) == {f"metric {name}" for name in left_out}
    assert {one.code for one in models.get_release(site.workspace, "mine", ME).indicators} & left_out == set()
    assert site.rows("kept stock") == [(500, 250)]


@pytest.mark.parametrize("is_listed", [True, False])
def test_osi_0_2(site, engine, is_listed):
    sql, count = WEEKDAY_1[engine]
    sales = {
        "name": "sales",
        "source": "db.imported.sales",
        "unique_keys": [["id"], ["day_id", "team"]],
        "fields": [
            field("cents", datatype="Integer", sensitivity="low"),
            field("first_day", f"CASE WHEN {sql} THEN 1 END", datatype="Integer"),
            field("label", "team || '!'", datatype="String", dimension={"is_time": False}),
        ],
        "metrics": [field("row_count", "COUNT(*)"), field("first_days", "SUM(first_day)")],
    }
    dates = {
        "name": "date_dim",
        "source": "db.imported.dates",
        "primary_key": ["id"],
        "fields": [
            field("day", datatype="Date", dimension={}),
            field("year_number", datatype="Integer", dimension={"is_time": True}),
        ],
    }
    link = {
        "name": "sold",
        "from": "sales",
        "to": "date_dim",
        "from_columns": ["day_id"],
        "to_columns": ["id"],
    }
    model = {
        "name": "retail",
        "description": None,
        "datasets": [sales, dates],
        "relationships": [link],
        "metrics": [
            field("total", "SUM(sales.cents)", datatype="Decimal"),
            field("so_far", "SUM(SUM(sales.cents)) OVER (ORDER BY date_dim.day)"),
        ],
    }
    data = {"version": "0.2.0.dev0", **({"semantic_model": [model]} if is_listed else model)}
    lost = bring_in(site, data, "other.yaml")
    assert set(lost) == {"metric so_far", "sales", "cents"} and lost["cents"] == "its sensitivity."
    assert site.rows("total row_count first_days", "year_number") == [(2024, 400, 3, count)]
    assert site.rows("total", "label") == [("North!", 400), ("South!", None)]


def test_our_own_export_comes_back_as_it_was_written(my_shop):
    my_shop.edit("CASE WHEN amount >= 50", "CASE WHEN GREATEST(LOG(amount + 1), NULL) >= 2")
    my_shop.release()
    expected = my_shop.rows("order_count", "band")
    document = model_files.export_model(my_shop.workspace, "shop", ME).document
    my_shop.path.unlink()
    my_shop.model = "mine"
    bring_in(my_shop, json.loads(msgspec.json.encode(document)))
    assert my_shop.rows("order_count", "band") == expected == [("big", 1), ("small", 5)]
