"""From a requirement's words to its plan, with the real models."""

import sqlite3

import duckdb
import pytest
import sqlglot

from assetmatch import api
from assetmatch.api import drafts, runs
from assetmatch.intake.sentence import read_sentence
from assetmatch.matcher.engine import Engine
from assetmatch.matcher.thresholds import shipped_thresholds
from assetmatch.workspace.config import config_with
from tests.shop import tables

PLANS = {
    "门店订单报表，需要：门店名称、下单金额、下单人数": {"dw.dwd_order_di", "dw.dim_store_df"},
    "退款台账，需要：退款单号、退款理由、退单金额": {"dw.dwd_refund_di"},
    "品牌销售，需要：品牌名称、最近7日下单件数、订单数": {"dw.dwd_order_di", "dw.dim_sku"},
    "客流，需要：日期、门店、城市、最近30日进店次数": {"dw.dws_store_visit_1d", "dw.dim_store_df"},
    "Refund report. Fields: refund amount, refund reason": {"dw.dwd_refund_di"},
    "What is the average salary of the employees in each department? Show its name.": {
        "hr.employees",
        "hr.departments",
    },
    "上个月退款金额最高的退款原因是什么？": {"dw.dwd_refund_di"},
}


def fields(result):
    return {field.wanted: (field.name, field.how) for field in reversed(result.plans[0].fields)}


@pytest.mark.parametrize("text", PLANS)
def test_the_plan_is_the_fewest_tables_that_serve_it(ask, text):
    result = ask(text)
    assert result.status == ("likely" if result.plans[0].assumptions else "supported")
    assert set(result.plans[0].tables) == PLANS[text]
    verdicts = {each.table: each.verdict for each in result.candidates}
    assert {verdicts[id] for id in PLANS[text]} == {"relevant" if len(PLANS[text]) == 1 else "partial"}


@pytest.mark.parametrize("text", PLANS)
def test_the_sql_runs_against_the_empty_tables(ask, text):
    warehouse = duckdb.connect()
    for table in tables():
        columns = ", ".join(f'"{field["name"]}" {field["type"]}' for field in table["fields"])
        warehouse.execute(
            f"CREATE SCHEMA IF NOT EXISTS {table['database']}; CREATE TABLE {table['id']} ({columns})"
        )
    for plan in ask(text).plans:
        assert (
            len(warehouse.execute(plan.sql).description) >= len({field.field for field in plan.fields}) // 2
        )


def test_the_sql_counts_each_order_once_although_the_store_table_is_a_daily_snapshot(ask):
    warehouse = sqlite3.connect(":memory:")
    warehouse.executescript("""
        ATTACH ':memory:' AS dw;
        CREATE TABLE dw.dwd_order_di (user_id, store_id, order_amt);
        CREATE TABLE dw.dim_store_df (store_id, store_name, dt);
        INSERT INTO dw.dwd_order_di VALUES (1, 1, 10), (1, 1, 5), (2, 1, 1), (3, 9, 7);
        INSERT INTO dw.dim_store_df VALUES (1, '旧名', '2026-01-01'), (1, '东门', '2026-01-02');
    """)
    sql = ask("门店订单报表，需要：门店名称、下单金额、下单人数").plans[0].sql
    assert set(warehouse.execute(sql)) == {("东门", 16, 2), (None, 7, 1)}


def test_the_sql_comes_in_the_configured_dialect(prepared):
    engine = Engine(prepared.retriever, config_with(sql={"dialect": "hive"}), shipped_thresholds(), None)
    sql = engine.answer(read_sentence("r", "退款，需要：退款金额、退款原因")).result.plans[0].sql
    assert sqlglot.parse_one(sql, read="hive").named_selects == ["退款金额", "退款原因"]
    assert '"' not in sql


def test_a_count_of_people_is_derived_from_a_user_id(ask):
    result = ask("门店订单报表，需要：门店名称、下单金额、下单人数")
    assert fields(result)["下单人数"] == ("user_id", "derived")
    assert fields(result)["下单金额"] == ("order_amt", "direct")


def test_a_join_says_whether_it_is_declared(ask):
    (declared,) = (
        ask("What is the average salary of the employees in each department? Show its name.").plans[0].joins
    )
    (inferred,) = ask("品牌销售，需要：品牌名称、最近7日下单件数、订单数").plans[0].joins
    assert (declared.on, declared.inferred, declared.multiplies) == ((("dept_id", "dept_id"),), False, False)
    assert (inferred.on, inferred.inferred, inferred.multiplies) == ((("sku_id", "sku_id"),), True, False)


def test_a_missing_field_makes_it_partial_and_names_the_nearest_miss(ask):
    result = ask("订单导出，需要：订单号、下单时间、发货地址")
    assert (result.status, result.plans[0].missing) == ("partial", ("发货地址",))
    (gap,) = result.gaps
    assert gap.nearest == "dw.dwd_order_di.receiver_addr"
    assert "收货" in gap.why and "发货" in gap.why


def test_a_near_miss_in_a_sentence_is_not_coverage(ask):
    result = ask("每个活动的名称和结束时间是什么？")
    assert result.status != "supported"
    assert "结束时间" in [gap.wanted for gap in result.gaps]


def test_a_foreign_subject_is_unsupported_with_evidence_and_no_plan(ask):
    result = ask("病床使用日报，需要：日期、病区、床位占用率、平均住院天数")
    assert (result.status, result.plans) == ("unsupported", ())
    assert {gap.wanted for gap in result.gaps} >= {"病区", "床位占用率", "平均住院天数"}
    assert "病区" in result.searched and result.candidates
    assert {each.verdict for each in result.candidates} == {"irrelevant"}


def test_the_loop_relaxes_an_inferred_filter(ask):
    result = ask("优惠券核销日报，需要：优惠券名称、核销次数、优惠金额")
    assert [step.action for step in result.audit] == ["retrieve", "relax_filter", "stop"]
    assert result.audit[1].effect.after > result.audit[1].effect.before
    assert (result.status, result.plans[0].tables, result.filters) == ("supported", ("dw.dws_coupon_1w",), ())


def test_a_filter_that_the_user_set_is_never_relaxed(ask):
    result = ask("优惠券核销，需要：优惠券名称、核销次数、优惠金额。周期：日")
    assert result.status == "unsupported"
    assert "dw.dws_coupon_1w" not in [each.table for each in result.candidates]


@pytest.mark.parametrize("text", ["的", "?!", "😀", "1", "the of"])
def test_a_request_with_nothing_to_search_for_is_unsupported(ask, text):
    assert ask(text).status == "unsupported"


def test_a_requirement_gets_the_same_answer_alone_and_in_a_batch(shop, ask):
    batch = runs.run(shop, drafts.parse(shop, [], list(PLANS)).draft.id)
    for result in batch.results:
        alone = ask(result.text)
        assert (result.candidates, result.plans) == (alone.candidates, alone.plans)


def test_a_batch_ranks_its_missing_fields_by_demand_and_merges_them_by_meaning(shop, prepared):
    texts = [
        "订单，需要：订单号、下单时间、支付金额",
        "订单，需要：订单号、下单金额、近7日付款总金额、发货地址",
    ]
    batch = runs.run(shop, drafts.parse(shop, [], texts).draft.id, ready=prepared)
    found = [(set(each.spellings), len(each.requirements)) for each in batch.demand]
    assert found == [({"支付金额", "近7日付款总金额"}, 2), ({"发货地址"}, 1)]


def test_a_row_condition_brings_in_the_table_that_has_its_field(ask):
    result = ask("退款台账，需要：退款单号、退款金额；筛选条件：城市名称=上海")
    assert result.plans[0].tables == ("dw.dwd_refund_di", "dw.dim_store_df")
    assert "city_name = '上海'" in result.plans[0].sql


def test_a_stored_count_of_people_is_given_only_at_its_own_grain(ask):
    by_day, by_store = (ask(f"客流，需要：日期、{more}进店人数").plans[0] for more in ("", "门店ID、"))
    assert (by_day.missing, by_store.missing) == (("进店人数",), ())


def test_what_the_plan_has_is_never_named_as_missing(ask):
    result = ask("各退款原因的退款金额和包裹轨迹经纬度")
    assert result.status != "supported"
    assert not {"退款金额", "退款原因", "退款"} & {gap.wanted for gap in result.gaps}


@pytest.mark.parametrize("wanted", ["Fare amount", "fare_amount", "FARE AMOUNT"])
def test_a_columns_own_name_proves_it_whatever_its_comment_says(tmp_path, wanted):
    (tmp_path / "a.sql").write_text("CREATE TABLE trips (city TEXT, fare_amount INT COMMENT 'Fare charged');")
    client = api.Client(tmp_path)
    client.ingest(tmp_path / "a.sql")
    plan = client.run(text=f"Trips, fields: city, {wanted}").results[0].plans[0]
    assert not plan.missing and plan.fields[1].field.endswith("fare_amount")


def test_a_report_in_other_words_gets_its_table_and_no_proved_field(tmp_path):
    (tmp_path / "a.sql").write_text(
        "CREATE TABLE dim_teacher (id INT COMMENT '教师ID', name TEXT COMMENT '教师姓名', "
        "years INT COMMENT '教龄', licensed INT COMMENT '是否持证') COMMENT '教师维度表';"
        "CREATE TABLE dwd_pay (id INT COMMENT '支付ID', amount INT COMMENT '支付金额') COMMENT '支付事实表';",
        "utf-8",
    )
    client = api.Client(tmp_path)
    client.ingest(tmp_path / "a.sql")
    result = client.run(text="教师结构，需要：教龄段、持证率、资深教师占比").results[0]
    plan = result.plans[0]
    assert result.status == "partial" and "资深教师占比" in plan.missing
    assert all(field.certainty == "likely" for field in plan.fields)
    assert plan.tables[0].endswith("dim_teacher") and sqlglot.parse_one(plan.sql)
