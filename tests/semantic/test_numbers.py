"""Each known way to a wrong number, and each kind of metric. The values are from shop.sql."""

import pytest

JANUARY = {"start": "2024-01-01", "end": "2024-01-31"}
QUARTER = {"start": "2024-01-01", "end": "2024-03-31"}


def test_an_or_stays_inside_the_window(shop):
    assert shop.rows("online_sales", **JANUARY) == [(150,)]
    assert shop.rows("online_sales order_count", **JANUARY) == [(150, 2)]


def test_a_timestamp_keeps_its_last_day_and_no_more(shop):
    assert shop.rows("sales", **JANUARY) == [(150,)]
    assert shop.rows("sales", start="2024-01-31", end="2024-01-31", grain="day") == [("2024-01-31", 50)]


def test_a_null_group_is_one_row_for_all_metrics_and_orphans_stay_in_it(shop):
    rows = shop.rows("sales units visit_count", "home")
    assert rows == [("north", 150, 15, 4), ("south", 30, 16, 2), (None, 10, 96, 1)]


def test_a_filter_holds_under_fan_out(shop):
    where = [("size", "=", [2])]
    assert shop.rows("sales", "colour", where=where, allow_overlap=True) == [("blue", 50), ("red", 100)]
    assert shop.rows("online_sales", "colour", allow_overlap=True) == [
        ("blue", 150),
        ("red", 100),
        (None, None),
    ]


def test_child_filters_hold_on_one_child_and_count_the_parent_once(shop):
    assert shop.rows("sales", where=[("colour", "=", ["red"])]) == [(107,)]
    assert shop.rows("sales", where=[("colour", "=", ["blue"]), ("size", "=", ["2"])]) == [(50,)]


def test_only_what_repeats_cannot_change_crosses_one_to_many(shop):
    for metric in ("sales", "order_count", "mean_order", "orders_per_sale", "sales_ytd"):
        refusal = shop.refusal(metric, "colour")
        assert refusal.rule == "fanout_refused"
        assert "channel" in refusal.allowed and "size" not in refusal.allowed
    assert shop.rows("buyers largest", "colour") == [("blue", 1, 100), ("red", 2, 100), (None, 1, 30)]


def test_two_steps_down_count_a_row_once(shop):
    assert shop.rows("customer_count", "colour", allow_overlap=True) == [("blue", 1), ("red", 1), (None, 1)]


def test_children_with_parents_of_their_own_are_narrowed_to_the_window(shop):
    rows = shop.rows("customer_count", "destination", allow_overlap=True, **JANUARY)
    assert rows == [("north", 2), ("south", 1)]


def test_a_childless_parent_is_not_one_child(shop):
    assert shop.rows(
        "order_count item_count", "tier", where=[("band", "=", ["small"]), ("channel", "=", ["web"])]
    ) == [("it's \\ ${x} %s", 1, None)]


def test_division_is_real_and_a_zero_divisor_is_null(shop):
    assert shop.rows("units_per_item") == [pytest.approx((127 / 7,), rel=1e-12)]
    assert shop.rows("mean_order") == [pytest.approx((190 / 6,), rel=1e-12)]
    assert shop.rows("orders_per_sale", start="2024-02-04", end="2024-02-04") == [(None,)]


def test_a_quotient_can_be_rounded_in_each_engines_own_dialect(shop, engine, tmp_path):
    site = shop.copy(tmp_path)
    site.edit("dialect: duckdb", f"dialect: {engine}")
    site.edit("sql: SUM(units) / COUNT(*)", "sql: 'ROUND(SUM(units) / COUNT(*), 2)'")
    site.edit("sql: sales / units", "sql: 'ROUND(sales / 4 - 1)'")
    site.edit("sql: AVG(amount)", "sql: 'ROUND(SUM(amount * 1e0) / 16, 2)'")
    site.release()
    assert site.rows("units_per_item sales_per_unit mean_order") == [(18.14, 47, 11.88)]


def test_weeks_start_on_monday_and_the_window_is_not_widened(shop):
    answer = shop.query("sales", start="2024-02-01", end="2024-02-05", grain="week")
    assert answer.rows == [("2024-01-29", 30), ("2024-02-05", 7)]
    assert [caveat.split(":")[0] for caveat in answer.statement.caveats] == [
        "The first week is partial",
        "The last week is partial",
    ]


def test_a_window_beyond_the_data_is_not_clamped(shop):
    answer = shop.query("sales order_count", start="2030-01-01", end="2030-12-31")
    assert answer.rows == [(None, 0)]
    assert (answer.statement.window.start, answer.statement.window.end) == ("2030-01-01", "2030-12-31")


def test_days_follow_the_zone_across_daylight_saving(shop):
    assert shop.rows("visit_count", start="2024-03-10", end="2024-03-10") == [(2,)]
    assert shop.rows("visit_count", start="2024-11-03", end="2024-11-03") == [(2,)]
    days = {"2024-03-09": 1, "2024-03-10": 2, "2024-03-11": 1, "2024-11-03": 2, "2024-11-04": 1}
    assert dict(shop.rows("visit_count", grain="day")) == days


def test_two_facts_do_not_multiply_through_a_shared_dimension(shop):
    assert shop.rows("sales visit_count", where=[("tier", "=", ["gold"])]) == [(150, 4)]
    assert shop.refusal("visit_count", "channel").rule == "no_join_path"


def test_each_role_takes_its_own_path_and_a_shared_name_takes_none(shop):
    rows = shop.rows("sales", "home destination", **JANUARY)
    assert rows == [("north", "north", 50), ("north", "south", 100)]
    assert shop.refusal("sales", "region").allowed == ["home", "destination"]


def test_a_filter_and_its_negation_add_up(shop):
    assert shop.rows("sales", where=[("channel", "!=", ["web"])]) == [(90,)]
    assert shop.rows("sales", where=[("channel", "in", ["web", None])]) == [(130,)]
    assert shop.rows("sales", where=[("channel", "not_in", ["web", None])]) == [(60,)]
    assert shop.rows("sales", where=[("home", "=", [None])]) == [(10,)]


@pytest.mark.parametrize("value", ["' OR 1=1 --", "\\' OR 1=1 -- ", "\\", "{0}", "金", "a\nb", "%(x)s ?"])
def test_a_value_stays_text(shop, value):
    odd = "it's \\ ${x} %s"
    assert shop.refusal("order_count", where=[("tier", "in", [value, odd])]).rule == "unknown_value"
    assert shop.rows("order_count", where=[("tier", "=", [odd])]) == [(1,)]


def test_a_metric_can_be_filtered_and_dated_by_its_parent(shop):
    assert shop.rows("gold_orders order_count") == [(2, 6)]
    assert shop.rows("ordered_units units", **JANUARY) == [(15, 3)]


def test_running_totals(shop):
    rows = shop.rows("sales sales_ytd sales_ever", start="2024-02-01", end="2024-04-10", grain="month")
    assert rows == [
        ("2024-02-01", 37, 187, 1197),
        ("2024-03-01", 3, 190, 1200),
        ("2024-04-01", None, 190, 1200),
    ]
    answer = shop.query("sales_ytd", start="2024-02-01", end="2024-02-04")
    assert answer.rows == [(180,)]
    assert "reads the days from 2024-01-01 to 2024-02-04" in answer.statement.caveats[0]


def test_a_rolling_distinct_count_is_not_a_sum_of_days(shop):
    rows = shop.rows("buyers_7d", start="2024-02-05", end="2024-02-08", grain="day")
    assert [count for _, count in rows] == [4, 4, 3, 2]


def test_period_over_period(shop):
    rows = shop.rows(
        "sales sales_last_year sales_growth ytd_change", start="2024-02-01", end="2024-03-31", grain="month"
    )
    assert rows == [
        pytest.approx(("2024-02-01", 37, 1000, (37 - 150) / 150, 187 - 1000)),
        pytest.approx(("2024-03-01", 3, 10, (3 - 37) / 37, 190 - 1010)),
    ]


def test_a_leap_day_has_no_day_a_year_before(shop):
    rows = shop.rows("sales_last_year", start="2024-02-28", end="2024-03-01", grain="day")
    assert rows == [("2024-02-28", 1000), ("2024-03-01", 10)]


def test_a_balance_is_taken_at_one_snapshot(shop):
    assert shop.rows("balance opening last_known", grain="month") == [
        ("2024-01-01", 20.25, 15.5, 25.25),
        ("2024-02-01", 40, 40, 40),
    ]
    assert shop.rows("balance") == [(40,)]
    assert shop.rows("balance", "home", **JANUARY) == [("north", 20.25)]
    assert shop.rows("balance", where=[("home", "=", ["south"])], **JANUARY) == [(None,)]


def test_a_layer_has_its_own_definition(shop):
    answer = shop.query("sales", grain="quarter", data_layer="dws")
    assert answer.rows == [("2024-01-01", 150)]
    assert answer.statement.metrics[0].definition == "SUM(total) over daily"
    assert shop.refusal("sales", data_layer="dwd").rule == "detail_layer"
    assert shop.refusal("balance", data_layer="detail").rule == "detail_layer"
    assert shop.refusal("sales_per_unit", data_layer="dws").rule == "bad_data_layer"


def test_plain_handwritten_sql_is_split_like_any_metric(shop):
    assert shop.rows("web_sales", "band") == [("big", 100), ("small", 0)]


def test_other_handwritten_sql_runs_as_written_or_not_at_all(shop):
    assert shop.rows("repeat_buyers", "tier") == [("gold", 1)]
    assert shop.rows("repeat_buyers", "tier", start="2024-01-01", end="2024-01-30") == []
    assert shop.rows("repeat_buyers", "tier", where=[("tier", "!=", ["gold"])]) == []
    for metrics, dimensions in (
        ("repeat_buyers", ""),
        ("repeat_buyers", "tier home"),
        ("repeat_buyers sales", "tier"),
    ):
        assert shop.refusal(metrics, dimensions).rule == "not_decomposable"
    assert shop.refusal("repeat_buyers", "tier", grain="month").rule == "not_decomposable"


def test_no_request_reads_both_sides_of_a_break(shop):
    assert shop.refusal("net_sales", **QUARTER).rule == "definition_break"
    assert shop.refusal("net_growth", start="2024-02-01", end="2024-02-29").rule == "definition_break"
    assert shop.rows("net_sales", **JANUARY) == [(150,)]
    assert shop.rows("net_growth", start="2024-03-01", end="2024-03-31") == [pytest.approx((-34 / 37,))]


def test_nulls_rank_last_either_way_and_a_tie_at_the_cut_is_told(shop):
    def top(metric, direction):
        return shop.query(metric, "channel", order_by={"field": metric, "direction": direction}, top_n=1)

    assert top("online_sales", "asc").rows == [("app", 53)]
    assert top("online_sales", "desc").rows == [("web", 100)]
    tied = top("order_count", "desc")
    assert tied.rows == [("app", 2)] and "tie" in tied.warnings[0] and not tied.truncated


def test_a_row_that_misses_a_parent_on_the_way_is_grouped_as_left_joins_would(my_shop):
    assert my_shop.rows("sales", "home") == [("north", 150), ("south", 30), (None, 10)]
    my_shop.edit("on: region_id = regions.id", "on: 'COALESCE(region_id, 2) = regions.id'")
    my_shop.release()
    assert my_shop.rows("sales", "home") == [("north", 150), ("south", 40), (None, 0)]
