"""An unedited draft from tables gives the right number, or none."""

from pathlib import Path

import pytest
import yaml

from assetmatch.api import model_files, models, queries
from assetmatch.semantic.access import local_user

ME = local_user("me")
EVER = {"start": "1900-01-01", "end": "2099-12-31"}
NO_WINDOW = {"start": None, "end": None}


@pytest.fixture(scope="module")
def loaded(engine, make_site):
    site = make_site(engine)
    script = (Path(__file__).parent / "drafts.sql").read_text("utf-8")
    site.load(f"CREATE SCHEMA drafts; USE drafts; {script}; DROP TABLE days")
    model_files.draft_from_tables(site.workspace, "mine", ME, ["depots"])  # Builds the index once.
    site.path.unlink()
    return site


@pytest.fixture
def site(loaded, tmp_path):
    return loaded.copy(tmp_path)


def draft(site, table):
    return model_files.draft_from_tables(site.workspace, "mine", ME, [table])


def publish(site, table):
    done = draft(site, table)
    site.edit("  owner:", "  time_zone: UTC\n  owner:")
    models.approve(site.workspace, "mine", ME, drafts=True)
    models.publish_model(site.workspace, "mine")
    return done.metrics


@pytest.mark.parametrize(
    ("table", "time"),
    [
        *(
            (table, None)
            for table in ("insured", "patient_charges", "repairs", "permits", "保单", "companies")
        ),
        *((table, None) for table in ("batches", "药品批次", "reagents")),
        ("claims", "claim_date"),
        ("births", "birth_date"),
        ("expenses", "created_at"),
        ("refunds", "refund_date"),
    ],
)
def test_only_the_rows_own_date_is_its_time(site, table, time):
    draft(site, table)
    assert yaml.safe_load(site.path.read_text("utf-8"))["entities"][0].get("time") == time


@pytest.mark.parametrize(
    ("table", "window"),
    [("shipments", EVER), ("parcels", EVER), ("deliveries", EVER), ("tickets", NO_WINDOW)],
)
def test_no_row_is_lost_to_a_date_that_it_has_not_reached(site, table, window):
    assert site.rows(publish(site, table)[0], **window) == [(2,)]


@pytest.mark.parametrize(("table", "row"), [("depots", (1, 5)), ("policies", (2, 100))])
def test_a_table_with_no_date_gets_a_count_and_sums_that_take_no_window(site, table, row):
    count, total = publish(site, table)
    answer = queries.ask(site.workspace, "mine", f"{count} and {total}", ME)
    assert (answer.rows, answer.statement.window) == ([row], None)
    assert answer.statement.caveats == (f"{table} has no date: all its rows count.",)
    assert site.refusal(total, start="1995-01-01", end="1995-12-31").rule == "no_time_field"
    assert site.refusal(total, grain="year", **NO_WINDOW).rule == "no_time_field"


def test_things_are_counted_in_all_and_as_they_were_added(site):
    assert publish(site, "drivers") == ("drivers_rows", "total_bonus", "new_drivers")
    assert (site.rows("drivers_rows total_bonus", **NO_WINDOW), site.rows("new_drivers")) == (
        [(2, 8)],
        [(1,)],
    )
    assert site.refusal("drivers_rows new_drivers").rule == "no_time_field"


def test_parents_that_two_facts_share_are_counted_too(make_site):
    site = make_site()
    parents = (
        f"CREATE TABLE {one}s ({one}_id INT PRIMARY KEY, {one}_type VARCHAR);" for one in ("store", "product")
    )
    keys = "store_id INT REFERENCES stores (store_id), product_id INT REFERENCES products (product_id)"
    facts = (f"CREATE TABLE {one} ({keys}, day DATE);" for one in ("sales", "refunds"))
    site.load("".join([*parents, *facts, "INSERT INTO stores VALUES (1, 'mall')"]))
    model_files.draft_from_tables(site.workspace, "mine", ME, ["sales", "refunds", "stores", "products"])
    models.approve(site.workspace, "mine", ME, drafts=True)
    models.publish_model(site.workspace, "mine")
    assert site.rows("stores_rows", "store_type", **NO_WINDOW) == [("mall", 1)]


def test_a_dated_metric_can_be_divided_by_an_undated_one(my_shop):
    regions = "{code: region_count, state: published, entity: regions, sql: COUNT(*), dimensions: []}"
    ratio = "{code: per_region, state: published, kind: ratio, numerator: sales, denominator: region_count}"
    my_shop.edit("metrics:\n", f"metrics:\n  - {regions}\n  - {ratio}\n")
    my_shop.release()
    assert my_shop.rows("per_region") == [(95,)]
    assert my_shop.refusal("per_region", grain="month").rule == "no_time_field"
    assert my_shop.refusal("per_region", **NO_WINDOW).rule == "no_time_window"


@pytest.mark.parametrize(
    ("table", "total"),
    [
        *((table, 100) for table in ("orders", "orders_daily", "orders_df", "order_snapshot", "order_book")),
        *((table, 100) for table in ("order_copies", "order_history", "order_lines", "订单全量")),
        *((table, 100) for table in ("daily_balances", "customers")),
        *((table, 300) for table in ("payments", "order_payments", "store_daily")),
        ("gym_daily", 12),
    ],
)
def test_a_daily_copy_is_read_on_one_day_and_daily_totals_on_all(site, table, total):
    assert site.rows(publish(site, table)[1]) == [(total,)]


@pytest.mark.parametrize("table", ["orders", "orders_daily", "order_copies"])
def test_a_copy_whose_rows_could_not_be_read_is_stopped_at_the_gate(site, table):
    config = site.root / "assetmatch.yaml"
    config.write_text(config.read_text().replace("default:", "other:"))
    site.workspace = type(site.workspace).open(site.root)
    draft(site, table)
    site.configure()
    problems = models.check_model(site.workspace, "mine", drafts=True).problems
    assert [one.rule for one in problems if one.light == "red"] == ["key_not_unique"]


@pytest.mark.parametrize(
    ("table", "summed"),
    [
        ("store_sales", "amount page_views"),
        ("site_traffic", "sessions"),
        ("trips", "fare distance_km passengers tax duration"),
        ("subs_daily", "revenue order_count"),
        ("门店日报", "销售额 订单数 退款金额"),
        ("dws_city_delivery_1d", "delivery_cnt_1d"),
        ("quotes", ""),
        ("loans", "principal fee_usd"),
        ("brews", "volume_litres malt_cost mash_minutes"),
        ("hive_daily", "feed_cost"),
        ("塘口日报", "饲料成本"),
        ("订单明细", "金额"),
        ("wallet_snapshot", "balance"),
    ],
)
def test_a_number_is_summed_only_if_its_name_says_that_it_adds_up(site, table, summed):
    done = draft(site, table)
    assert done.metrics[1:] == tuple(f"total_{name}" for name in summed.split())
    assert "may not add up" in done.lost[0]


@pytest.mark.parametrize(
    ("table", "totals"),
    [
        ("silo_daily", {"total_amount": 644}),
        ("meter_logs", {"total_fee": 540}),
        ("sale_lines", {"total_quantity": 6, "total_amount": 120}),
        ("rent_payments", {"total_amount": 4500}),
    ],
)
def test_rows_that_show_a_level_or_a_parents_total_overrule_its_name(site, table, totals):
    assert publish(site, table)[1:] == tuple(totals)
    assert site.rows(" ".join(totals)) == [tuple(totals.values())]


@pytest.mark.parametrize(
    ("table", "total"), [("贷款日表", 294), ("monthly_inventory", 110), ("plans_daily", 14)]
)
def test_a_table_of_levels_is_read_on_its_last_day(site, table, total):
    assert site.rows(publish(site, table)[1]) == [(total,)]


@pytest.mark.parametrize(
    "table",
    [
        "account_balances",
        "月末余额",
        "wallets",
        "loan_tape",
        "cashbook",
        "numbered_balances",
        "purses",
        "tank_dips",
    ],
)
def test_what_is_stated_again_with_no_last_day_to_read_gets_no_sum(site, table):
    assert not [code for code in draft(site, table).metrics if code.startswith("total_")]


def test_a_months_revenue_still_adds_up_over_months(site):
    assert publish(site, "shop_months")[1:] == ("total_revenue",)
    assert site.rows("total_revenue", **NO_WINDOW) == [(300,)]


@pytest.mark.parametrize("table", ["deals", "退款单", "rebates", "castings"])
def test_a_date_that_some_rows_lack_dates_none(site, table):
    assert site.rows(" ".join(publish(site, table)), **NO_WINDOW) == [(3, 300)]
