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
    ],
)
def test_people_ratings_rates_and_years_are_not_summed(site, table, summed):
    done = draft(site, table)
    assert done.metrics[1:] == tuple(f"total_{name}" for name in summed.split())
    assert "may not add up" in done.lost[0]
