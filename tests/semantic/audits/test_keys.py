"""No number is served through a key that is not unique now."""

import random
from collections import Counter
from dataclasses import replace

import duckdb
import pytest

from assetmatch.api import Client, queries
from assetmatch.api.readiness import readiness
from assetmatch.matcher.results import Join
from assetmatch.semantic.access import local_user
from assetmatch.semantic.compiler import query as q
from assetmatch.workspace.errors import Refused
from tests.matcher.reports.runs import run_of, supported
from tests.semantic.conftest import URLS

SECOND_STORE = "INSERT INTO audit.stores VALUES (1, '7', '杭州市', 'Open')"
YEAR = {"start": "2024-01-01", "end": "2024-12-31"}


def blockers(site):
    return [one.rule for one in readiness(site.workspace).blockers]


def test_each_way_through_a_duplicated_key_is_refused_until_it_is_mended(site, monkeypatch):
    monkeypatch.setattr("assetmatch.semantic.audits.soundness._REST", 0)
    site.configure("raw_sql: true")
    raw = "SELECT SUM(amount) FROM sales JOIN stores ON stores.id = store_id"
    ways = [
        lambda: site.query("revenue", "city"),
        lambda: site.query("revenue", where=[("city", "!=", ["Bern"])]),
        lambda: site.query("bern_revenue revenue"),
        lambda: site.query("joined"),
        lambda: site.run({"metrics": ["revenue"], "dimensions": ["city"], **YEAR}, complete=True),
        lambda: queries.ask(site.workspace, "mine", "2024年各 city 的 revenue", local_user()),
        lambda: queries.execute_sql(site.workspace, "mine", raw, local_user()),
    ]
    before = [ask().rows for ask in ways]
    assert ("杭州市", 200) in before[0] and blockers(site) == []
    site.load(SECOND_STORE, ingest=False)
    for ask in ways:
        with pytest.raises(Refused, match="entity:stores: the data has several rows with the same id"):
            ask()
    assert blockers(site) == ["key_not_unique"]
    assert site.rows("revenue") == [(234,)]
    assert queries.execute_sql(site.workspace, "mine", "SELECT COUNT(*) FROM stores", local_user()).rows == [
        (3,)
    ]
    site.load("DELETE FROM audit.stores WHERE code = '7'", ingest=False)
    assert [ask().rows for ask in ways] == before and blockers(site) == []


def test_null_keys_and_rows_that_are_not_the_entitys_are_no_duplicates(site):
    rows = "(NULL, '', 'Oslo', 'Open'), (NULL, '', 'Oslo', 'Open'), (1, '', 'Oslo', 'Closed')"
    site.load(f"INSERT INTO audit.stores VALUES {rows}", ingest=False)
    assert ("杭州市", 200) in site.rows("revenue", "city")


def test_a_fact_that_was_loaded_twice_is_not_added_twice(site):
    site.load("INSERT INTO audit.sales SELECT * FROM audit.sales WHERE id = 2", ingest=False)
    assert site.refusal("revenue").rule == "key_not_unique"
    assert site.rows("largest") == [(200,)]
    assert site.rows("revenue", start="2024-03-02") == [(34,)]


def test_text_keys_that_are_one_number_are_duplicates(drafted):
    if drafted.engine == "postgres":
        pytest.skip("PostgreSQL does not compare text with a number.")
    drafted.edit("dialect: duckdb", f"dialect: {drafted.engine}")
    drafted.edit("key: [id]", "key: [code]")
    drafted.edit("store_id = stores.id", "store_id = stores.code")
    drafted.release()
    assert ("杭州市", 200) in drafted.rows("revenue", "city")
    drafted.load("INSERT INTO audit.stores VALUES (4, '01', '杭州市', 'Open')", ingest=False)
    assert drafted.refusal("revenue", "city").rule == "key_not_unique"
    assert [one.rule for one in drafted.lights()] == ["key_not_unique"]


def test_a_composite_key_is_judged_rightly_in_any_stored_order(my_shop):
    chance, verdicts = random.Random(1), Counter()
    for _ in range(12):
        keys = [(chance.randint(1, 4), f"2024010{chance.randint(1, 3)}") for _ in range(4)]
        keys = sorted(keys) if chance.random() < 0.7 else keys
        rows = ", ".join(f"({account}, 1, 1, '{day}')" for account, day in keys)
        my_shop.load(f"DELETE FROM shop.balances; INSERT INTO shop.balances VALUES {rows}", ingest=False)
        verdicts[is_unique := len(set(keys)) == len(keys)] += 1
        if is_unique:
            last = max(day for _, day in keys)
            assert my_shop.rows("balance") == [(sum(day == last for _, day in keys),)]
        else:
            assert my_shop.refusal("balance").rule == "key_not_unique"
    assert len(verdicts) == 2


def test_a_release_that_the_gate_could_not_check_is_not_ready_and_gives_no_wrong_number(drafted, monkeypatch):
    drafted.load(SECOND_STORE, ingest=False)
    with monkeypatch.context() as patch, duckdb.connect(drafted.database):
        patch.delenv(URLS.get(drafted.engine, "NONE"), raising=False)
        assert any("not checked" in one for one in drafted.release().warnings)
        assert blockers(drafted) == ["warehouse_unreachable"]
    assert drafted.refusal("revenue", "city").rule == "key_not_unique"
    assert blockers(drafted) == ["key_not_unique"]


@pytest.mark.parametrize(
    ("script", "rule", "words"),
    [
        ("DROP SCHEMA shop CASCADE", "table_missing", "none of its tables"),
        ("DROP TABLE shop.visits", "table_missing", "shop.visits cannot be read"),
        ("ALTER TABLE shop.items DROP units", "table_missing", "units"),
        (
            "".join(
                f"DELETE FROM shop.{table};"
                for table in ("regions", "customers", "orders", "items", "visits", "balances", "daily")
            ),
            "warehouse_empty",
            "no rows",
        ),
        ("UPDATE shop.orders SET channel = 'Web' WHERE channel = 'web'", "value_not_in_data", "'Web'"),
    ],
)
def test_readiness_names_what_became_of_the_warehouse(my_shop, script, rule, words):
    assert blockers(my_shop) == []
    my_shop.load(script, ingest=False)
    first = readiness(my_shop.workspace).blockers[0]
    assert first.rule == rule and words in first.message


def test_a_remembered_audit_ends_when_the_file_changes(my_shop, monkeypatch):
    monkeypatch.setattr("assetmatch.semantic.audits.soundness._QUICK_SECONDS", 0)
    monkeypatch.setattr("assetmatch.semantic.audits.soundness._REST", 10**6)
    assert blockers(my_shop) == []
    my_shop.load("INSERT INTO shop.regions VALUES (1, 'east')", ingest=False)
    assert blockers(my_shop) == ["key_not_unique"]


def test_a_remembered_pass_ends_when_a_query_meets_a_fault(site, monkeypatch):
    monkeypatch.setattr("assetmatch.semantic.audits.soundness._QUICK_SECONDS", 0)
    monkeypatch.setattr("assetmatch.semantic.audits.soundness._REST", 10**6)
    monkeypatch.setattr("assetmatch.api.readiness._stamp", lambda *_: "as on a server")
    assert blockers(site) == []
    site.load(SECOND_STORE, ingest=False)
    assert site.refusal("revenue", "city").rule == "key_not_unique"
    assert blockers(site) == ["key_not_unique"]


def test_a_day_in_another_format_is_seen_beyond_the_sample(my_shop):
    days = "SELECT 100 + n, 1, 1, '20240301' FROM range(50) t(n) UNION ALL SELECT 1, 1, 1, '2024-03-02'"
    my_shop.load(f"INSERT INTO shop.balances {days}", ingest=False)
    assert "'2024-03-02'" in my_shop.refusal("balance").message


def test_a_preview_gives_no_total_through_a_duplicated_key(drafted):
    def table(name):
        return q.Table(f"audit.{name}", (("audit", name),))

    on = ((q.Column("sales", "store_id"), q.Column("stores", "id")),)
    sources = q.Source("sales", table("sales")), q.Source("stores", table("stores"), on)
    fact = q.Fact(sources, measures=(("total", q.Aggregate("sum", q.Column("sales", "amount"))),))
    query = q.Query((fact,), (q.Output("total", q.Measure("total")),))

    def preview(multiplies=False):
        result, joins = supported(), (Join("audit.sales", "audit.stores", (), True, multiplies),)
        result = replace(result, plans=(replace(result.plans[0], query=query, joins=joins),))
        return Client(drafted.root).preview(run_of(result))[result.id]

    assert preview().rows == [(235,)]
    drafted.load(SECOND_STORE, ingest=False)
    assert (preview().rows, preview().error.rule) == ([], "key_not_unique")
    assert preview(multiplies=True).error is None
