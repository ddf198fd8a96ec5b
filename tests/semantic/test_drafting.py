"""A draft from a run gives the run's rows, or says what it leaves out."""

from collections import Counter
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from msgspec.structs import replace

from assetmatch.api import model_files, models, queries
from assetmatch.intake.spec.calendar import Day, Window, shifted
from assetmatch.semantic.access import Principal, local_user
from assetmatch.semantic.compiler.query import (
    Aggregate,
    Among,
    AnyOf,
    Arithmetic,
    Call,
    Column,
    Compare,
    Constant,
    Decoded,
    Elapsed,
    Exists,
    Fact,
    Group,
    Latest,
    Measure,
    Not,
    Order,
    Output,
    Period,
    Query,
    Source,
    Table,
    Time,
    Total,
    Valid,
    Within,
)
from assetmatch.semantic.compiler.sql import compile_query
from assetmatch.semantic.engines import connect
from assetmatch.workspace.errors import Refused

ME = local_user("me")
MORE = """
CREATE TABLE rep.transfers (sender_id INTEGER, receiver_id VARCHAR, amount INTEGER, month VARCHAR,
    phone VARCHAR);
INSERT INTO rep.transfers VALUES (1, '3', 1, '202402', 'a'), (3, '1', 2, '202402', 'b'),
    (3, '2', 4, '202402', 'b'), (1, '3', 8, '202404', 'a');
"""
WINDOW = Window(Day(date(2024, 2, 1)), Day(date(2024, 4, 1)))


def col(text):
    return Column(*text.split("."))


def source(name, *on, table="", **more):
    pairs = tuple((col(ours), Column(name, theirs)) for ours, theirs in on)
    return Source(name, Table(f"rep.{table or name}", (("rep", table or name),)), pairs, **more)


def user(name, column, **more):
    return source(name, (column, "id"), table="users", pins=(Latest(Column(name, "dt")),), **more)


def fact(sources, where, *groups, adds_groups=True, **measures):
    return Fact(tuple(sources), tuple(where), groups, tuple(measures.items()), adds_groups)


def report(*facts, formulas=(), **more):
    values = [
        *map(Group, range(len(facts[0].groups))),
        *(Measure(n) for one in facts for n, _ in one.measures),
    ]
    return Query(facts, tuple(Output(f"列 {n}", one) for n, one in enumerate([*values, *formulas])), **more)


def total(column, where=None):
    return Aggregate("sum", col(column), where)


ORDERS, BUYER, ROWS, SALES = (
    source("orders"),
    user("buyer", "orders.user_id"),
    Aggregate("count"),
    total("orders.amount"),
)
PLACED, PAID = Time(col("orders.placed"), "timestamp"), Time(col("orders.paid"), "text")
IN_WINDOW, BEFORE = Within(PLACED, WINDOW), Within(PLACED, shifted(WINDOW, months=-12))
CHANNEL, CITY = col("orders.channel"), col("buyer.city")
STATUS = Decoded(col("orders.status"), ((Constant(1), "paid"), (Constant(2), "sent")))
WEB = Compare("=", CHANNEL, Constant("web"))
FIRST_DAY, LAST_DAY = (Time(Column("tiers", name), "yyyy-mm-dd") for name in ("first_day", "last_day"))
REFUNDS = [source("refunds"), source("orders", ("refunds.order_id", "id"))]
REFUNDED_IN = Within(Time(col("refunds.day"), "date"), WINDOW)
STOCK_DAY, CALENDAR_DAY = Time(col("stock.dt"), "text"), Time(col("calendar.day"), "date")
STOCK = [source("stock"), source("calendar", ("stock.date_key", "date_key"))]
AS_TEXT = ((Call("text", (col("transfers.receiver_id"),)), Call("text", (col("receiver.id"),))),)
SENDER, RECEIVER = (
    user("sender", "transfers.sender_id"),
    replace(user("receiver", "transfers.receiver_id"), on=AS_TEXT),
)
TRANSFERS, SENT_IN = source("transfers"), Within(Time(col("transfers.month"), "yyyymm"), WINDOW)
GROWTH = Arithmetic("/", Arithmetic("-", Measure("now"), Measure("before")), Measure("before"))

WHOLE = {
    "a snapshot's attribute and a decoded code": report(
        fact([ORDERS, BUYER], [IN_WINDOW], CITY, STATUS, sales=SALES)
    ),
    "conditions that leave out groups": report(
        fact([ORDERS, BUYER], [IN_WINDOW, Not(Among(CITY, (Constant("Bern"),)))], CHANNEL, n=ROWS)
    ),
    "a required join": report(fact([ORDERS, replace(BUYER, required=True)], [IN_WINDOW], CHANNEL, n=ROWS)),
    "a measure's own condition, and a ratio": report(
        fact([ORDERS], [IN_WINDOW], Period(PLACED, "month"), web=Aggregate("count", where=WEB), n=ROWS),
        formulas=[Arithmetic("/", Measure("web"), Measure("n"))],
    ),
    "days in text of either format": report(
        fact(
            [ORDERS],
            [Within(PAID, WINDOW)],
            Period(PAID, "week"),
            wait=Aggregate("avg", Elapsed(PLACED, PAID)),
        )
    ),
    "the current version": report(
        fact(
            [ORDERS, source("tiers", ("orders.user_id", "user_id"), pins=(Valid(FIRST_DAY, LAST_DAY),))],
            [IN_WINDOW],
            col("tiers.tier"),
            sales=SALES,
        )
    ),
    "two facts": report(
        fact([ORDERS], [IN_WINDOW], CHANNEL, sales=SALES),
        fact(REFUNDS, [REFUNDED_IN], CHANNEL, back=total("refunds.amount"), n=ROWS),
        formulas=[Arithmetic("-", Measure("sales"), Call("coalesce", (Measure("back"), Constant(0))))],
    ),
    "one table in two roles": report(
        fact(
            [TRANSFERS, SENDER, RECEIVER],
            [SENT_IN],
            col("sender.id"),
            col("receiver.city"),
            sent=total("transfers.amount"),
        )
    ),
    "one group by two joins": report(
        fact([TRANSFERS, SENDER], [SENT_IN], col("sender.id"), sent=total("transfers.amount")),
        fact([TRANSFERS, user("sender", "transfers.amount")], [SENT_IN], col("sender.id"), n=ROWS),
    ),
    "the year before, by month": report(
        fact([ORDERS], [IN_WINDOW], Period(PLACED, "month"), now=ROWS),
        fact([ORDERS], [BEFORE], Period(PLACED, "month", 12), adds_groups=False, before=ROWS),
        formulas=[GROWTH],
    ),
    "the year before, in one pass": report(
        fact(
            [ORDERS],
            [AnyOf((IN_WINDOW, BEFORE))],
            CHANNEL,
            now=Aggregate("count", where=IN_WINDOW),
            before=Aggregate("count", where=BEFORE),
        ),
        formulas=[GROWTH],
    ),
    "stock at each month's end": report(
        fact(
            STOCK[:1],
            [Latest(STOCK_DAY.column, STOCK_DAY, WINDOW, "month")],
            Period(STOCK_DAY, "month"),
            units=total("stock.units"),
        )
    ),
    "stock by a calendar": report(
        fact(
            STOCK,
            [Latest(col("stock.date_key"), CALENDAR_DAY, WINDOW)],
            col("stock.item"),
            units=total("stock.units"),
        )
    ),
    "a ranking": report(
        fact([ORDERS], [IN_WINDOW], CHANNEL, sales=SALES), order=(Order(Measure("sales"), True),), limit=2
    ),
}


@pytest.fixture(scope="module")
def loaded(engine, make_site):
    site = make_site(engine)
    site.load((Path(__file__).parent / "compiler/reports.sql").read_text("utf-8") + MORE)
    return site


@pytest.fixture
def site(loaded, tmp_path):
    return loaded.copy(tmp_path)


@pytest.fixture
def draft(site, monkeypatch):
    def from_query(query, principal=ME, code="mine"):
        plan = SimpleNamespace(query=query, tables=("rep.orders",), missing=())
        results = [SimpleNamespace(id="r1", spec=SimpleNamespace(window=WINDOW), plans=[plan])]
        monkeypatch.setattr(
            "assetmatch.api.runs.load_run", lambda *_: SimpleNamespace(id="1", results=results)
        )
        return model_files.draft_from_run(site.workspace, code, principal, "1")

    return from_query


def publish(site):
    # MySQL's and Spark's TIMESTAMP is an instant, and the catalog was read from DuckDB.
    site.edit("  dialect:", "  time_zone: UTC\n  dialect:")
    models.approve(site.workspace, "mine", ME, drafts=True)
    models.publish_model(site.workspace, "mine")


def both(site, query, intent):
    """The model's rows, and the run's."""
    publish(site)
    with connect(site.workspace, "default") as warehouse:
        run = warehouse.select(compile_query(query, site.engine)).rows
    assert run
    return queries.query(site.workspace, "mine", intent, ME, queries.Options()).rows, run


@pytest.mark.parametrize("query", WHOLE.values(), ids=WHOLE)
def test_the_published_draft_gives_the_runs_rows(site, draft, query):
    done = draft(query)
    assert done.lost == ()
    assert (done.intent.start, done.intent.end) == ("2024-02-01", "2024-03-31")
    ours, run = both(site, query, done.intent)
    assert Counter(ours) == Counter(run)


def test_the_window_is_not_left_in_the_model(site, draft):
    draft(WHOLE["the year before, in one pass"])
    publish(site)
    assert "2024" not in site.path.read_text("utf-8")
    asked = {"metrics": ["列 1"], "start": "2024-01-01", "end": "2024-01-31"}
    assert site.run(asked).rows == [(1,)]


def test_with_no_window_the_latest_snapshot_is_still_read(site, draft):
    query = report(fact([source("users")], [Latest(col("users.dt"))], col("users.city"), n=ROWS))
    done = draft(query)
    assert both(site, query, done.intent) == ([("Bern", 2)], [("Bern", 2)])


@pytest.mark.parametrize(
    ("other", "why"),
    [
        (
            Aggregate("count", where=Exists((source("refunds", ("orders.id", "order_id")),))),
            "whether rows exist",
        ),
        (total("orders.units", Within(PLACED, Window(Day(date(2024, 2, 20)), WINDOW.until))), "window twice"),
        (total("orders.units", Within(PAID, WINDOW)), "window twice"),
        (Aggregate("sum", col("buyer.id")), "another table's value"),
    ],
)
def test_a_measure_that_would_differ_is_left_out_with_its_formulas(site, draft, other, why):
    query = report(
        fact([ORDERS, BUYER], [IN_WINDOW], CHANNEL, sales=SALES, other=other),
        formulas=[Arithmetic("/", Measure("other"), Measure("sales")), Total(Measure("sales"))],
    )
    done = draft(query)
    assert [line[:3] for line in done.lost] == ["列 2", "列 3", "列 4"]
    assert why in done.lost[0] and why in done.lost[1] and "share" in done.lost[2]
    ours, run = both(site, query, done.intent)
    assert Counter(ours) == Counter(row[:2] for row in run)


def test_two_names_for_one_total_are_one_metric(draft):
    done = draft(report(fact([ORDERS], [IN_WINDOW], sales=SALES, again=SALES)))
    assert done.metrics == ("total_amount",)
    assert done.lost == ("列 1: the plan works it out just as 列 0, so they are one metric.",)


def test_conditions_on_totals_and_personal_columns_are_named(draft):
    having = (Compare(">", Measure("n"), Constant(1)),)
    lost = draft(report(fact([TRANSFERS], [SENT_IN], col("transfers.phone"), n=ROWS), having=having)).lost
    assert "conditions on totals" in lost[0] and "transfers.phone looks personal" in lost[1]


@pytest.mark.parametrize(
    ("sources", "why"),
    [
        (
            [
                ORDERS,
                source("tiers", ("orders.user_id", "user_id"), pins=(Valid(FIRST_DAY, LAST_DAY, PLACED),)),
            ],
            "earlier time",
        ),
        (
            [Source("orders", Table("rep.orders", (("rep", "orders"), ("rep", "orders_2023"))))],
            "several tables",
        ),
    ],
)
def test_nothing_is_written_if_no_table_can_be_modelled(site, draft, sources, why):
    with pytest.raises(Refused, match=why):
        draft(report(fact(sources, [IN_WINDOW], sales=SALES)))
    assert not site.path.exists()


def test_an_entitys_rows_are_approved_stated_and_the_same_for_raw_sql(site, draft):
    done = draft(WHOLE["a snapshot's attribute and a decoded code"])
    publish(site)
    answer = queries.query(site.workspace, "mine", done.intent, ME, queries.Options())
    assert "users has only the rows where dt is the latest." in answer.statement.caveats
    assert any("whole table" in line for line in model_files.export_model(site.workspace, "mine", ME).lost)
    site.configure("raw_sql: true")
    assert queries.execute_sql(site.workspace, "mine", "SELECT COUNT(*) FROM users", ME).rows == [(2,)]
    site.edit("latest: dt", "latest: dt\n  where: id > 1")
    assert [one.rule for one in site.lights()] == ["not_approved"]
    site.edit("  latest: dt\n  where: id > 1\n", "")
    assert "key_not_unique" in [one.rule for one in site.lights()]


def test_a_draft_takes_nothing_from_a_restricted_model(site, draft):
    mine = draft(WHOLE["a ranking"])
    assert yaml.safe_load(site.path.read_text("utf-8"))["models"][0]["owner"] == "me"
    theirs = draft(WHOLE["a ranking"], Principal("other"), "theirs")
    assert theirs.entities and set(mine.entities).isdisjoint(theirs.entities)
