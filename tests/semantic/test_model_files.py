"""Drafts, and models to and from other tools."""

import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
import yaml

from assetmatch.api import model_files, models, queries
from assetmatch.matcher.results import Join, Plan, PlanField
from assetmatch.semantic.access import local_user
from assetmatch.semantic.ontology.writing import json_schema
from assetmatch.workspace.errors import BadInput, Refused

ME = local_user("me")
OSI_SCHEMA = Path(__file__).parents[3] / "shared/semantic/osi-0.1.1.schema.json"
YEAR = {"start": "1995-01-01", "end": "1995-12-31"}


@pytest.fixture
def bare(tpch, tmp_path):
    """The catalog and the data, with no model."""
    site = tpch.copy(tmp_path)
    site.path.unlink()
    site.model = "mine"
    return site


def publish(site):
    models.approve(site.workspace, site.model, ME, drafts=True)
    models.publish_model(site.workspace, site.model)


def exported(site):
    return msgspec.json.decode(msgspec.json.encode(model_files.export_model(site.workspace, site.model, ME)))


def bring_in(site, data):
    path = site.root / "other.json"
    path.write_text(json.dumps(data))
    done = model_files.import_model(site.workspace, path, ME, site.model)
    publish(site)
    return done


def test_a_draft_from_tables_is_refused_until_it_is_approved(bare, tpch):
    done = model_files.draft_from_tables(bare.workspace, "mine", ME, ["orders", "main.customer"])
    assert done.metrics[:2] == ("orders_rows", "total_o_totalprice")
    assert "o_orderpriority" in done.dimensions and not {"o_comment", "c_phone"} & set(done.dimensions)
    with pytest.raises(Refused):
        models.publish_model(bare.workspace, "mine")
    publish(bare)
    assert bare.rows("total_o_totalprice", "o_orderstatus", **YEAR) == tpch.rows(
        "order_total", "order_status", **YEAR
    )


def test_a_draft_follows_foreign_keys_and_reuses_entities(my_shop):
    my_shop.load(
        """CREATE TABLE shop.stores (id INTEGER PRIMARY KEY, city VARCHAR);
        INSERT INTO shop.stores VALUES (1, 'Oslo');
        CREATE TABLE shop."order" (store_id INTEGER REFERENCES shop.stores (id),
            "net value" INTEGER, day DATE);
        INSERT INTO shop."order" VALUES (1, 5, '2024-05-05')"""
    )
    my_shop.edit("grants: [gus]", "visibility: public")
    done = model_files.draft_from_tables(my_shop.workspace, "tills", ME, ["order", "stores", "regions"])
    assert done.entities == ("order_entity", "stores", "regions")
    my_shop.model = "tills"
    publish(my_shop)
    assert my_shop.rows("total_net_value", "city") == [("Oslo", 5)]
    for code in ("tills", "../up", "a b"):
        with pytest.raises(BadInput):
            model_files.draft_from_tables(my_shop.workspace, code, ME, ["stores"])


def test_a_draft_from_a_plan_without_a_query_takes_its_join_and_the_wanted_names(bare, tpch, monkeypatch):
    def field(wanted, table, name):
        return PlanField(wanted, f"main.{table}.{name}", f"main.{table}", name, "", "direct", "")

    def derived(wanted, expression):
        return replace(field(wanted, "orders", "o_custkey"), how="derived", expression=expression)

    fields = (
        *(field("客户类型名称", "customer", "c_mktsegment"), field("下单金额", "orders", "o_totalprice")),
        *(derived("下单人数", 'COUNT(DISTINCT "o_custkey")'), derived("首单", "MIN(o_custkey + 1)")),
    )
    join = Join("main.customer", "main.orders", (("c_custkey", "o_custkey"),), inferred=True, multiplies=True)
    plan = Plan(("main.customer", "main.orders"), ("", ""), 1, 1, fields, ("利润",), (join,), "")
    results = [SimpleNamespace(id="r1", plans=(plan,)), SimpleNamespace(id="r2", plans=())]
    monkeypatch.setattr("assetmatch.api.runs.load_run", lambda *_: SimpleNamespace(id="1", results=results))
    with pytest.raises(BadInput, match="--id"):
        model_files.draft_from_run(bare.workspace, "mine", ME, "1")
    with pytest.raises(Refused, match="no plan"):
        model_files.draft_from_run(bare.workspace, "mine", ME, "1", "r2")
    assert model_files.draft_from_run(bare.workspace, "mine", ME, "1", "r1").lost == (
        "利润: no table serves it.",
        "首单: define it yourself, from MIN(o_custkey + 1), if it is not yet.",
    )
    assert not models.check_model(bare.workspace, "mine").passed
    assert models.check_model(bare.workspace, "mine", drafts=True).passed
    publish(bare)
    assert bare.rows("下单金额 下单人数", "客户类型", **YEAR) == tpch.rows(
        "order_total buyer_count", "market_segment", **YEAR
    )


def test_a_draft_hides_personal_columns_and_sums_only_what_adds_up(my_shop):
    never = "id status year is_paid userId age unit_price pay_amt_7d max_amount 用户ID 最近30日支付金额"
    personal = "phone_number", "id_card_no", "身份证编号"
    columns = [f"{name} BIGINT" for name in (*never.split(), *personal, "pay_amt_1d", "duration_seconds")]
    my_shop.load(f"CREATE TABLE shop.pays (day DATE, {', '.join(columns)})")
    done = model_files.draft_from_tables(my_shop.workspace, "mine", ME, ["pays"])
    assert done.metrics == ("pays_rows", "total_pay_amt_1d", "total_duration_seconds")
    fields = yaml.safe_load(Path(done.path).read_text("utf-8"))["entities"][0]["fields"]
    assert tuple(one["code"] for one in fields if one.get("hidden")) == personal


def test_a_draft_from_tables_joins_one_snapshot_of_a_dimension(my_shop):
    my_shop.load(
        """CREATE TABLE shop.dim_store_df (store_id INTEGER, city VARCHAR, dt VARCHAR);
        INSERT INTO shop.dim_store_df VALUES (1, 'Oslo', '20240101'), (1, 'Bern', '20240102');
        CREATE TABLE shop.tills (store_id INTEGER, amount INTEGER, day DATE);
        INSERT INTO shop.tills VALUES (1, 5, '2024-05-05')"""
    )
    model_files.draft_from_tables(my_shop.workspace, "mine", ME, ["tills", "dim_store_df"])
    my_shop.model = "mine"
    publish(my_shop)
    assert my_shop.rows("total_amount", "city") == [("Bern", 5)]


def test_the_example_fits_the_editors_schema(tpch):
    import jsonschema

    data = yaml.load(tpch.path.read_text("utf-8"), yaml.BaseLoader)
    data["entities"][2]["fields"][2]["hidden"] = True
    jsonschema.validate(data, json.loads(json_schema()))


@pytest.mark.skipif(not OSI_SCHEMA.exists(), reason="OSI's schema is not beside the checkout")
def test_exports_validate_against_the_osi_schema(tpch, local_shop):
    import jsonschema

    for site in (tpch, local_shop):
        jsonschema.validate(exported(site)["document"], json.loads(OSI_SCHEMA.read_text()))


def test_an_export_lists_what_osi_cannot_say(local_shop):
    done = exported(local_shop)
    names = {one["name"] for one in done["document"]["semantic_model"][0]["metrics"]}
    for code in ("sales_ytd", "sales_growth", "balance", "repeat_buyers"):
        assert code not in names and any(line.startswith(f"metric {code}:") for line in done["lost"])
    assert "phone" not in str(done)


def test_a_round_trip_gives_the_same_numbers(bare, tpch):
    bring_in(bare, exported(tpch)["document"])
    asked = "air_revenue discount_rate revenue_per_order", "customer_region supplier_region"
    assert bare.rows(*asked, **YEAR) == tpch.rows(*asked, **YEAR)
    assert bare.refusal("avg_discount", "market_segment").rule == "dimension_not_allowed"


def test_the_standard_part_alone_gives_the_same_numbers(bare, tpch):
    document = exported(tpch)["document"]
    for metric in document["semantic_model"][0]["metrics"]:
        del metric["custom_extensions"]
    bring_in(bare, document)
    every = " ".join(one.code for one in models.get_release(tpch.workspace, "tpch", ME).indicators)
    assert bare.rows(every, **YEAR) == [pytest.approx(tpch.rows(every, **YEAR)[0], rel=1e-12)]


def test_an_expression_that_another_tool_changed_wins_over_our_extension(bare, tpch):
    document = exported(tpch)["document"]
    document["semantic_model"][0]["metrics"][0]["expression"]["dialects"][0]["expression"] = (
        "SUM(lineitem.l_quantity)"
    )
    bring_in(bare, document)
    assert bare.rows("revenue air_revenue", **YEAR) == tpch.rows("quantity air_revenue", **YEAR)


def test_osi_from_another_tool(bare, tpch):
    def expression(text, dialect="ANSI_SQL"):
        return {"dialects": [{"dialect": dialect, "expression": text}]}

    fields = [
        {"name": "day", "expression": expression("o_orderdate"), "dimension": {"is_time": True}},
        {"name": "o_orderstatus", "expression": expression("LOWER(o_orderstatus)"), "dimension": {}},
    ]
    model = {
        "name": "Sales model",
        "ai_context": "Use it for sales.",
        "datasets": [
            {"name": "o", "source": "db.main.orders", "fields": fields},
            {"name": "q", "source": "SELECT 1"},
        ],
        "metrics": [
            {"name": "total", "expression": expression("SUM(o.o_totalprice)")},
            {"name": "cube", "expression": expression("[Measures].[x]", "MDX")},
        ],
    }
    done = bring_in(bare, {"version": "0.1.1", "semantic_model": [model]})
    assert [line.split(":")[0] for line in done.lost] == ["dataset q", "metric cube", "Sales model"]
    expected = [(status.lower(), total) for status, total in tpch.rows("order_total", "order_status", **YEAR)]
    assert bare.rows("total", "o_orderstatus", **YEAR) == expected


def test_a_dbt_manifest(bare, tpch):
    def model(table, time, entities, dimensions, measures):
        times = [{"name": "day", "type": "time", "expr": time}] if time else []
        return {
            "name": table,
            "node_relation": {"relation_name": f'"tpch"."main"."{table}"'},
            "defaults": {"agg_time_dimension": "day"} if time else None,
            "entities": [{"name": name, "type": kind, "expr": expr} for name, kind, expr in entities],
            "dimensions": times
            + [{"name": name, "type": "categorical", "expr": e} for name, e in dimensions],
            "measures": [{"name": name, "agg": agg, "expr": expr} for name, agg, expr in measures],
        }

    def metric(name, kind, where=None, **parameters):
        filters = where and {"where_filters": [{"where_sql_template": where}]}
        return {"name": name, "type": kind, "type_params": parameters, "filter": filters}

    rush = "{{ Dimension('order__priority') }} = '1-URGENT' or {{ Dimension('order__priority') }} = '2-HIGH'"
    year_before = {"name": "total", "alias": "before", "offset_window": {"count": 1, "granularity": "year"}}
    manifest = {
        "semantic_models": [
            model(
                "orders",
                "o_orderdate",
                [("order", "primary", "o_orderkey"), ("customer", "foreign", "o_custkey")],
                [("priority", "o_orderpriority")],
                [
                    ("price", "sum", "o_totalprice"),
                    ("n", "count", "1"),
                    ("p90", "percentile", "o_totalprice"),
                ],
            ),
            model(
                "customer", None, [("customer", "primary", "c_custkey")], [("segment", "c_mktsegment")], []
            ),
        ],
        "metrics": [
            metric("mean", "ratio", numerator={"name": "total"}, denominator={"name": "n"}),
            metric("total", "simple", measure={"name": "price"}),
            metric("n", "simple", measure={"name": "n"}),
            metric("rush", "simple", rush, measure={"name": "n"}),
            metric("change", "derived", expr="total - before", metrics=[{"name": "total"}, year_before]),
            metric("ytd", "cumulative", measure={"name": "price"}, grain_to_date="year", period_agg="last"),
            metric("p90", "simple", measure={"name": "p90"}),
            metric("twice_p90", "derived", expr="2 * p90", metrics=[{"name": "p90"}]),
            metric("funnel", "conversion"),
        ],
    }
    done = bring_in(bare, manifest)
    assert [line.split(":")[0] for line in done.lost] == ["metric p90", "metric twice_p90", "metric funnel"]
    same = tpch.rows("avg_order_value rush_order_count order_total", "market_segment", **YEAR)
    assert bare.rows("mean rush ytd", "segment", **YEAR) == same
    [(_, before), (_, now)] = tpch.rows("order_total", start="1994-01-01", end="1995-12-31", grain="year")
    assert bare.rows("change", **YEAR) == [(pytest.approx(now - before),)]


@pytest.mark.parametrize(
    "text", ["", "[]", "7", "{}", '{"semantic_models": [{}]}', '{"semantic_models": [3]}']
)
def test_another_file_is_not_imported(bare, text):
    (bare.root / "other.json").write_text(text)
    with pytest.raises(BadInput):
        model_files.import_model(bare.workspace, bare.root / "other.json", ME)
    assert not list((bare.root / "models").glob("*.yaml"))


def test_a_draft_takes_an_enum_from_a_comment_so_that_a_question_can_use_its_words(my_shop):
    my_shop.load(
        """CREATE TABLE shop.calls (day DATE, kind INTEGER, first INTEGER, fee INTEGER);
        COMMENT ON COLUMN shop.calls.kind IS '就诊类型(0:普通,2:急诊)';
        COMMENT ON COLUMN shop.calls.first IS '首诊(0:否,1:是)';
        COMMENT ON COLUMN shop.calls.fee IS '挂号金额';
        INSERT INTO shop.calls VALUES ('2024-05-05', 0, 1, 5), ('2024-05-06', 2, 0, 30)"""
    )
    my_shop.model = model_files.draft_from_tables(my_shop.workspace, "mine", ME, ["calls"]).model
    publish(my_shop)
    assert queries.ask(my_shop.workspace, "mine", "2024年就诊类型是急诊的挂号金额", ME).rows == [(30,)]
