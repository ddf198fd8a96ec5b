"""Previews of hand-built queries, on each engine."""

import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from assetmatch.api import Client
from assetmatch.intake.spec.calendar import Day, Window
from assetmatch.semantic.compiler import query as q
from tests.matcher.reports.runs import run_of, stored_unread, supported, unsupported
from tests.semantic.conftest import Site

SCRIPT = """
CREATE SCHEMA preview;
CREATE TABLE preview.sales AS SELECT n::INT AS id, (n % 3)::INT AS shop, CURRENT_DATE + n::INT - 15 AS sold,
    CURRENT_DATE::TIMESTAMP::TIMESTAMPTZ + to_hours(6 * (n - 15)) AS stamp FROM range(30) t(n);
"""
ID, SHOP = q.Column("s", "id"), q.Column("s", "shop")


def listing(table="sales", where=(), shown=ID, **more):
    source = q.Source("s", q.Table(table, (("preview", table),)))
    return q.Query((q.Fact((source,), where),), (q.Output("编号", shown),), order=(q.Order(ID),), **more)


def answer(query, id="r1"):
    result = supported(id=id)
    return replace(result, plans=(replace(result.plans[0], query=query),))


@pytest.fixture(scope="module")
def client(engine, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("preview"), "none", engine)
    site.load(SCRIPT, ingest=False)
    return Client(site.root)


@pytest.mark.parametrize(
    ("query", "rows", "count", "truncated"),
    [
        (listing(), None, 20, True),
        (listing(), 30, 30, False),
        (listing(limit=5), None, 5, False),
        (listing(limit=20), None, 20, False),
        (listing(limit=25), None, 20, True),
    ],
)
def test_the_first_rows_are_given_and_say_if_there_are_more(client, query, rows, count, truncated):
    preview = client.preview(run_of(answer(query)), rows=rows)["r1"]
    assert (preview.columns, preview.truncated) == (("编号",), truncated)
    assert preview.rows == [(n,) for n in range(count)]


def test_a_ranking_within_groups_is_cut_as_a_whole(client):
    preview = client.preview(run_of(answer(listing(limit=3, limit_within=(SHOP,)))), rows=4)["r1"]
    assert (preview.rows, preview.truncated) == ([(0,), (3,), (6,), (1,)], True)


def test_one_answers_failure_loses_no_other(client):
    results = answer(listing("gone")), unsupported(id="r2"), stored_unread(id="r3"), answer(listing(), "r4")
    previews = client.preview(run_of(*results))
    rules = {id: preview.error and preview.error.rule for id, preview in previews.items()}
    assert rules == {"r1": "query_failed", "r3": "no_query", "r4": None}
    assert "gone" in previews["r1"].error.message and len(previews["r4"].rows) == 20


@pytest.fixture(params=[13, -11.5])
def offset(request):
    """At any hour, one of the two is on another day than UTC."""
    hours = request.param
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EAST-13" if hours > 0 else "WEST+11:30")
        time.tzset()
        yield timedelta(hours=hours)
    time.tzset()


@pytest.mark.parametrize(("column", "format"), [("sold", "date"), ("stamp", "timestamp")])
def test_today_is_the_users_own_day(client, offset, column, format):
    now = datetime.now(UTC)
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    days = [
        (
            midnight
            + (timedelta(days=n - 15) if column == "sold" else timedelta(hours=6 * (n - 15)) + offset)
        ).date()
        for n in range(30)
    ]
    today = q.Within(q.Time(q.Column("s", column), format), Window(Day(), Day(days=1)))
    rows = client.preview(run_of(answer(listing(where=(today,)))))["r1"].rows
    assert rows == [(n,) for n, day in enumerate(days) if day == (now + offset).date()] != []
