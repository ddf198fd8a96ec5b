"""A value that no row has is refused with real ones, in a filter, an enum or a definition."""

import os

import pytest

from assetmatch.api import queries
from assetmatch.semantic.access import local_user
from assetmatch.semantic.audits.nearness import MISTAKEN, meant
from assetmatch.workspace.errors import Refused
from tests.semantic.conftest import URLS


def rules(site, light):
    return [one.rule for one in site.lights(light) if one.rule.startswith(("value", "enum"))]


def test_an_unknown_value_is_refused_with_the_nearest(site):
    for dimension, op, values, real in [
        ("team", "=", ["north"], "North"),
        ("team", "!=", ["north"], "North"),
        ("team", "in", ["South", "Nort h"], "North"),
        ("team", "not_in", [*(["South", "West"] * 5), "ＮＯＲＴＨ", *map(str, range(9))], "North"),
        ("city", "=", ["杭州"], "杭州市"),
        ("store", "=", [99], "9"),
    ]:
        refusal = site.refusal("revenue", where=[(dimension, op, values)])
        assert (refusal.rule, refusal.allowed[0]) == ("unknown_value", real)
        assert f"Did you mean '{real}'?" in refusal.message
    with pytest.raises(Refused, match="Did you mean 'North'"):
        queries.ask(site.workspace, "mine", 'revenue for team "north" in 2024', local_user())
    # The entity leaves that store out, so nothing hints at it.
    refusal = site.refusal("revenue", where=[("city", "=", ["Atlantis"])])
    assert (refusal.allowed, refusal.message) == (["Bern", "杭州市"], "No row has city 'Atlantis'.")


def test_a_real_value_is_answered_though_the_window_or_the_table_lacks_it(site):
    assert site.rows("revenue", where=[("team", "=", ["West"])]) == [(None,)]
    assert site.rows("revenue", where=[("team", "!=", ["West"])]) == [(234,)]
    assert site.rows("revenue", where=[("place", "=", ["Online"])]) == [(4,)]
    assert site.rows("revenue", where=[("city", "=", [None]), ("store", "=", ["9.0"])]) == [(4,)]


def test_a_value_is_suggested_from_among_very_many(my_shop):
    many = "SELECT 10 + n, 1, 'a' || n, '', DATE '2024-01-01' FROM range(30000) t(n)"
    last = "(5, 1, 'Platinum', '', '2024-01-01')"
    my_shop.load(f"INSERT INTO shop.customers {many}; INSERT INTO shop.customers VALUES {last}", ingest=False)
    assert my_shop.refusal("sales", where=[("tier", "=", ["platinum"])]).allowed == ["Platinum"]


def test_a_case_blind_collation_gives_the_right_number(drafted):
    if drafted.engine == "duckdb":
        drafted.load("ALTER TABLE audit.sales ALTER team TYPE VARCHAR COLLATE NOCASE", ingest=False)
    elif drafted.engine == "mysql":
        from sqlalchemy import NullPool, create_engine

        with create_engine(os.environ[URLS["mysql"]], poolclass=NullPool).begin() as database:
            database.exec_driver_sql(
                "ALTER TABLE audit.sales MODIFY team VARCHAR(9) COLLATE utf8mb4_general_ci"
            )
    else:
        pytest.skip("Its collations tell cases apart.")
    drafted.edit("{code: team}", "{code: team, values: [north, south, west]}")
    assert rules(drafted, "red") == rules(drafted, "yellow") == []
    drafted.release()
    assert drafted.rows("revenue", where=[("team", "=", ["north"])]) == [(200,)]
    assert drafted.rows("revenue", where=[("team", "!=", ["north"])]) == [(34,)]


@pytest.mark.parametrize("values", ["Paid, Cancelled", "paid, Canceled", "Paid, Canceled, Cancelled"])
def test_the_gate_names_a_misspelt_enum_value_and_no_filter_can_use_it(drafted, values):
    drafted.edit("Paid, Canceled", values)
    assert rules(drafted, "yellow")[0] == "value_not_in_data"
    drafted.release()
    slip = "paid" if "paid" in values else "Cancelled"
    for op in ("=", "!="):
        assert drafted.refusal("revenue", where=[("state", op, [slip])]).rule == "unknown_value"


def test_an_enum_that_the_data_has_left_gives_no_false_zero(site):
    site.load("UPDATE audit.sales SET state = '已取消' WHERE state = 'Canceled'", ingest=False)
    assert rules(site, "yellow") == ["enum_incomplete", "value_not_seen"]
    for op in ("=", "!="):
        assert site.refusal("revenue", where=[("state", op, ["Canceled"])]).allowed == ["Paid", "已取消"]
    assert site.rows("revenue", where=[("state", "=", ["Paid"])]) == [(204,)]


def test_a_declared_value_that_is_yet_to_come_blocks_nothing(drafted):
    drafted.edit("Paid, Canceled", "Paid, Canceled, Unpaid")
    drafted.edit("team = 'South'", "state = 'Unpaid' OR team = 'Overseas'")
    drafted.release()
    answer = drafted.query("revenue", where=[("state", "!=", ["Unpaid"])])
    assert (answer.rows, answer.warnings) == ([(234,)], ("No row has state 'Unpaid' yet.",))
    assert "'Overseas', which no row has yet" in str(drafted.query("south_revenue").warnings)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("team = 'South'", "team = 'south'"),
        ("team = 'South'", "\"'Sowth' <> team\""),
        ("team = 'South'", "\"state NOT IN ('Paid', 'Cancelled')\""),
        ("team = 'South'", "LOWER(team) = 'South'"),
        ("stores.city = 'Bern'", "stores.city = '杭州'"),
        ("MAX(amount)", "MAX(CASE WHEN state = 'paid' THEN amount END)"),
        ("MAX(amount)", "MAX(CASE state WHEN 'Paid' THEN 1 WHEN 'canceled' THEN 2 END)"),
        ("COALESCE(city, 'Online')", "CASE WHEN city = 'bern' THEN 'a' END"),
        ("status = 'Open'", "status <> 'secret'"),
        ("team <> 'West'", "team <> 'west'"),
    ],
)
def test_a_misspelt_literal_is_red(drafted, old, new):
    drafted.edit(old, new)
    assert rules(drafted, "red") == ["value_not_in_data"]


def test_a_definition_may_name_both_spellings(drafted):
    drafted.edit("team = 'South'", "\"team IN ('South', 'south')\"")
    drafted.release()
    assert drafted.rows("south_revenue") == [(34,)]


def test_a_literal_that_the_data_has_left_is_refused_by_the_query(site):
    site.load("UPDATE audit.sales SET team = UPPER(team)", ingest=False)
    assert site.refusal("south_revenue").rule == site.refusal("joined").rule == "value_not_in_data"
    assert site.rows("revenue") == [(234,)]
    site.load("UPDATE audit.stores SET status = 'OPEN'", ingest=False)
    refusal = site.refusal("revenue", "city")
    assert refusal.rule == "value_not_in_data" and "OPEN" not in refusal.message


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        ("Brand#11", "Brand#12"),
        ("Unconfirmed", "Confirmed"),
        ("Warehouse A", "Warehouse B"),
        ("未审核通过", "审核通过"),
    ],
)
def test_a_different_thing_is_no_slip(value, stored):
    assert meant(value, [stored], MISTAKEN) is None
