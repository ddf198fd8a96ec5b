"""Each node of a query, on the rows of reports.sql."""

from collections import Counter

import pytest
from msgspec.structs import replace

from assetmatch.semantic.compiler.query import (
    Aggregate,
    AllOf,
    Among,
    AnyOf,
    Arithmetic,
    Call,
    Column,
    Compare,
    Constant,
    Contains,
    Decoded,
    Elapsed,
    Exists,
    Fact,
    Group,
    IsNull,
    Latest,
    Measure,
    Not,
    Order,
    Output,
    Period,
    Query,
    Same,
    Source,
    Table,
    Time,
    Total,
    Valid,
    Within,
)
from tests.semantic.compiler.queries import (
    AMOUNT,
    CHANNEL,
    FEBRUARY,
    ID,
    ORDERS,
    PAID,
    PLACED,
    REFUNDED,
    REFUNDS,
    ROWS,
    SALES,
    SHARE,
    UNITS,
    USERS,
    col,
    compare,
    days,
    fact,
    listing,
    outputs,
    source,
    totals,
)


def same(rows, *expected):
    return Counter(rows) == Counter(expected)


@pytest.mark.parametrize(
    ("test", "passing"),
    [
        (compare("orders.channel", "=", "web"), {1, 2}),
        (compare("orders.channel", "<>", "web"), {3, 5}),
        (compare("orders.channel", "=", None), {4}),
        (compare("orders.amount", "<", 20), {1}),
        (compare("orders.amount", "<=", 20), {1, 2}),
        (compare("orders.amount", ">", 29.5), {3, 4}),
        (Compare(">=", UNITS, col("orders.status")), {1, 2, 3}),
        (Compare(">", PLACED.column, Constant("2024-02-01T00:00:00", "timestamp")), {3, 4}),
        (Compare("=", Period(PLACED, "month"), Constant("2024-02-01", "date")), {2, 3}),
        (Same(UNITS, col("orders.status")), {1, 2, 5}),
        (Among(col("orders.status"), (Constant(2), Constant(7))), {2, 4}),
        (Among(CHANNEL, (Constant("web"), Constant(None))), {1, 2, 4}),
        (Among(CHANNEL, ()), set()),
        (Contains(CHANNEL, "EB"), {1, 2}),
        (IsNull(AMOUNT), {5}),
        (Within(PLACED, FEBRUARY), {2, 3}),
        (Within(PAID, FEBRUARY), {1, 2}),
        (AllOf((compare("orders.status", "=", 1), compare("orders.channel", "=", "app"))), {3}),
        (AnyOf((Within(PLACED, FEBRUARY), compare("orders.status", "=", 7))), {2, 3, 4}),
        (AllOf((AnyOf((IsNull(CHANNEL), IsNull(AMOUNT))), compare("orders.id", "=", 5))), {5}),
        (REFUNDED, {1, 4}),
        (replace(REFUNDED, where=(Contains(col("refunds.reason"), "0% o"),)), {1}),
        (Exists((USERS,)), {1, 2}),
    ],
)
def test_a_test_and_its_negation_split_the_rows(run, test, passing):
    assert same(run(listing(ORDERS, ID, where=[test])), *zip(passing))
    assert same(run(listing(ORDERS, ID, where=[Not(test)])), *zip({1, 2, 3, 4, 5} - passing))


def test_aggregates_and_their_own_conditions(run):
    web, user = compare("orders.channel", "=", "web"), col("orders.user_id")
    measures = {
        "sales": SALES,
        "mean": Aggregate("avg", col("orders.id"), compare("orders.id", "<>", 2)),
        "thirds": Aggregate("avg", UNITS, compare("orders.id", "<", 4)),
        "least": Aggregate("min", AMOUNT),
        "most": Aggregate("max", AMOUNT, web),
        "n": ROWS,
        "known": Aggregate("count", user),
        "people": Aggregate("count_distinct", user),
        "web_rows": Aggregate("count", where=web),
        "web_people": Aggregate("count_distinct", user, web),
        "refunded": Aggregate("count", where=REFUNDED),
    }
    assert run(totals(fact(ORDERS, **measures))) == [(100, 3.25, round(5 / 3, 9), 10, 20, 5, 4, 3, 2, 1, 2)]


def test_arithmetic_keeps_its_order_and_its_fractions(run):
    def of(operator, left, right):
        return Arithmetic(operator, left, right if not isinstance(right, int) else Constant(right))

    values = (
        *(of("/", ID, UNITS), of("/", ID, 70_000), of("/", ID, 0), of("/", AMOUNT, of("*", ID, 2))),
        *(
            of("-", ID, of("-", UNITS, -1)),
            of("*", of("+", ID, 1), UNITS),
            Call("abs", (of("-", UNITS, ID),)),
        ),
    )
    assert same(
        run(listing(ORDERS, *values, where=[Among(ID, (Constant(3), Constant(4)))])),
        (1.5, round(3 / 70_000, 9), None, 5, 0, 8, 1),
        (None, round(4 / 70_000, 9), None, 5, 3, 0, 4),
    )


def test_casts_and_names_in_two_parts(run):
    name = Call("words", (col("users.first_name"), col("users.last_name")))
    score = Call("number", (col("users.score"),))
    values = name, score, Call("coalesce", (score, Constant(0))), Call("text", (col("users.id"),))
    assert same(
        run(listing([source("users")], *values)),
        *(("Ann Berg", 1.5, 1.5, "1"), ("Bo", None, 0, "2"), ("Ann Berg", 10, 10, "1"), ("Cy", None, 0, "3")),
    )


def test_a_code_that_is_not_listed_is_shown_as_it_is(run):
    status = Decoded(col("orders.status"), ((Constant(1), "已付"), (Constant(2), "sent")))
    assert same(run(totals(fact(ORDERS, status, n=ROWS))), ("已付", 2), ("sent", 1), ("7", 1), (None, 1))


def test_elapsed_days_are_between_dates(run):
    rows = run(listing(ORDERS, ID, Elapsed(PLACED, PAID), Elapsed(PLACED, PAID, "minute")))
    assert same(rows, (1, 1, 90), (2, 0, 0), (3, None, None), (4, None, None), (5, 3, 4320))


def test_a_joined_snapshot_is_read_once_and_loses_no_row(run):
    assert same(run(totals(fact([*ORDERS, USERS], col("users.city"), sales=SALES))), ("Bern", 30), (None, 70))
    assert run(totals(fact([*ORDERS, replace(USERS, required=True)], sales=SALES))) == [(30,)]


@pytest.mark.parametrize(
    ("dated", "time"),
    [("stock.dt", Time(col("stock.dt"), "text")), ("stock.date_key", Time(col("calendar.day"), "date"))],
)
def test_stock_is_taken_on_the_last_day_that_has_any(run, dated, time):
    def units(*groups, **choice):
        stock = source("stock", pins=(Latest(col(dated), time, **choice),))
        sources = [stock, source("calendar", ("stock.date_key", "date_key"))]
        return run(totals(fact(sources, *groups, units=Aggregate("sum", col("stock.units")))))

    window = days("2024-01-01", "2024-03-01")
    assert units() == [(16,)]
    assert units(col("stock.item"), window=window) == [("a", 8)]
    assert same(
        units(Period(time, "month"), window=window, per="month"), ("2024-01-01", 6), ("2024-02-01", 8)
    )
    assert units(Period(time, "year"), per="year") == [("2024-01-01", 16)]


@pytest.mark.parametrize(
    ("start", "end", "format", "end_is_next_start"),
    [
        ("first_day", "last_day", "yyyy-mm-dd", False),
        ("first_day", "last_day", "text", False),
        ("since", "till", "timestamp", False),
        ("from_day", "next_day", "date", True),
    ],
)
def test_one_version_holds_at_any_time(run, start, end, format, end_is_next_start):
    def tiers(at):
        ends = Time(Column("tiers", start), format), Time(Column("tiers", end), format)
        joined = source("tiers", ("orders.user_id", "user_id"), pins=(Valid(*ends, at, end_is_next_start),))
        return run(listing([*ORDERS, joined], col("tiers.tier"), order=(Order(ID),)))

    assert tiers(PLACED) == [("old",), ("new",), ("only",), (None,), (None,)]
    assert tiers(None) == [("new",), ("new",), ("only",), (None,), (None,)]


def test_shards_are_read_by_column_name(run):
    bills = Source("bills", Table("rep.bills", (("rep", "bills_2023"), ("rep", "bills_2024"))))
    amount = Aggregate("sum", col("bills.amount"))
    assert run(totals(fact([bills], col("bills.kind"), total=amount))) == [("a", 6)]
    assert run(totals(fact([bills], n=ROWS))) == [(3,)]
    assert run(totals(fact([bills], where=[Latest(col("bills.dt"))], total=amount))) == [(4,)]


def test_facts_are_aggregated_apart_and_keep_each_others_groups(run):
    def refunds(**measures):
        return fact(REFUNDS, col("refunds.channel"), **measures)

    orders = fact(ORDERS, CHANNEL, sales=SALES, n=ROWS)
    last = refunds(last=Aggregate("max", col("refunds.day")), back=Aggregate("sum", col("refunds.amount")))
    assert same(
        run(totals(orders, refunds(refunds=ROWS), last)),
        *(("web", 30, 2, 2, "2024-02-03", 3), ("app", 30, 2, 0, None, None)),
        *((None, 40, 1, 1, "2024-03-02", 4), ("phone", None, 0, 1, "2024-03-03", 8)),
    )
    rows = run(totals(orders, refunds(refunds=ROWS, adds_groups=False)))
    assert same(rows, ("web", 30, 2, 2), ("app", 30, 2, 0), (None, 40, 1, 1))


def test_facts_with_no_groups_give_one_row_even_if_one_is_empty(run):
    none = fact(REFUNDS, where=[compare("refunds.amount", ">", 99)], n=ROWS)
    assert run(totals(fact(ORDERS, sales=SALES), none)) == [(100, 0)]


def test_a_period_meets_the_same_period_a_year_before(run):
    now = fact(
        ORDERS, Period(PLACED, "month"), where=[Within(PLACED, days("2024-02-01", "2024-04-01"))], n=ROWS
    )
    earlier = [Within(PLACED, days("2023-02-01", "2023-04-01"))]
    before = fact(ORDERS, Period(PLACED, "month", 12), where=earlier, adds_groups=False, before=ROWS)
    assert run(totals(now, before, order=(Order(Group(0)),))) == [("2024-02-01", 2, 1), ("2024-03-01", 1, 0)]


def test_a_share_is_of_all_the_rows_before_any_is_cut(run):
    query = Query((fact(ORDERS, CHANNEL, sales=SALES),), outputs(Group(0), SHARE))
    assert same(run(query), ("web", 0.3), ("app", 0.3), (None, 0.4))
    assert run(replace(query, order=(Order(SHARE, True),), limit=1)) == [(None, 0.4)]
    assert run(replace(query, having=(Compare(">", Measure("sales"), Constant(35)),))) == [(None, 0.4)]
    assert run(replace(query, having=(Compare(">", SHARE, Constant(0.35)),))) == [(None, 0.4)]


def test_a_share_within_a_period(run):
    share = Arithmetic("/", Measure("sales"), Total(Measure("sales"), (Group(0),)))
    sales = fact(ORDERS, Period(PLACED, "month"), CHANNEL, where=[Not(IsNull(AMOUNT))], sales=SALES)
    rows = run(Query((sales,), outputs(Group(1), share), order=(Order(Group(0)), Order(share))))
    assert rows == [("web", 1), ("web", 0.4), ("app", 0.6), (None, 1)]


def test_rows_with_no_value_come_last_either_way(run):
    assert run(listing(ORDERS, ID, order=(Order(AMOUNT),), limit=2)) == [(1,), (2,)]
    assert run(listing(ORDERS, ID, order=(Order(AMOUNT, True),), limit=2)) == [(4,), (3,)]
    by_month = totals(fact(ORDERS, Period(PAID, "month"), n=ROWS), order=(Order(Group(0)),))
    assert run(by_month) == [("2023-02-01", 1), ("2024-02-01", 2), (None, 2)]


def test_a_limit_within_groups_keeps_ties(run):
    top = {"order": (Order(UNITS, True),), "limit": 1}
    assert same(run(listing(ORDERS, ID, limit_within=(CHANNEL,), **top)), (2,), (3,), (4,))
    years = fact(ORDERS, Period(PLACED, "year"), CHANNEL, sales=SALES)
    query = Query(
        (years,),
        outputs(Group(1), SHARE),
        having=(Compare("<", Measure("sales"), Constant(35)),),
        order=(Order(SHARE, True),),
        limit=1,
        limit_within=(Group(0),),
    )
    assert same(run(query), ("web", 0.3), ("app", 0.3))


def test_a_query_over_another_counts_repeat_buyers(run):
    each = fact(ORDERS, col("orders.user_id"), where=[Not(IsNull(col("orders.user_id")))], n=ROWS)
    inner = Query((each,), (Output("Buyer", Group(0)), Output("Order count", Measure("n"))))
    again = Aggregate("count", col("orders.Buyer"), compare("orders.Order count", ">", 1))
    assert run(totals(fact([Source("orders", inner)], buyers=ROWS, again=again))) == [(3, 1)]


def test_an_output_may_have_the_name_of_a_column_a_table_or_another_output(run):
    doubled = Aggregate("sum", Arithmetic("*", AMOUNT, Constant(2)))
    sales = fact(ORDERS, Period(PLACED, "year"), amount=doubled, units=SALES)
    names = ("placed", Group(0)), ("amount", Measure("amount")), ("orders", Measure("units"))
    query = Query(
        (sales,),
        tuple(Output(*one) for one in names),
        having=(AnyOf((Compare(">", Measure("units"), Constant(99)), IsNull(Measure("amount")))),),
        order=(Order(Measure("amount")),),
    )
    assert run(query) == [("2024-01-01", 200, 100), ("2023-01-01", None, None)]
    twice = tuple(Output("x", value) for value in (Measure("amount"), Measure("units")))
    assert run(replace(query, outputs=twice)) == [(200, 100), (None, None)]


def test_names_are_quoted_where_they_must_be_and_users_text_stays_text(run, dialect):
    text = """it's \\ ${x}; -- "q" `b` {0}"""
    if dialect == "hive":  # The parser that stands in for it does not read \u0024.
        text = "it's \\ "
    columns = [Column("Payments", name) for name in ("PayId", "order", "net value", "金额")]
    names = text, "select", "上月金额（含税）", "a.b"
    where = (Contains(col("Payments.note"), text),)
    query = Query(
        (Fact((source("Payments"),), where),), (*map(Output, names, columns), Output("x", Constant(text)))
    )
    assert run(query) == [(1, 2, 3, 4, text)]
