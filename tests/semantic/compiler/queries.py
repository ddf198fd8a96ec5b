"""Short ways to write queries on the tables of reports.sql."""

from datetime import date

from assetmatch.intake.spec.calendar import Day, Window
from assetmatch.semantic.compiler.query import (
    Aggregate,
    Arithmetic,
    Column,
    Compare,
    Constant,
    Exists,
    Fact,
    Group,
    Latest,
    Measure,
    Output,
    Query,
    Source,
    Table,
    Time,
    Total,
)


def col(text):
    return Column(*text.split("."))


def source(name, *on, **more):
    pairs = tuple((col(ours), Column(name, theirs)) for ours, theirs in on)
    return Source(name, Table(f"rep.{name}", (("rep", name),)), pairs, **more)


def outputs(*values):
    return tuple(Output(f"Column {number}", value) for number, value in enumerate(values))


def listing(sources, *values, where=(), **more):
    return Query((Fact(tuple(sources), tuple(where)),), outputs(*values), **more)


def fact(sources, *groups, where=(), adds_groups=True, **measures):
    return Fact(tuple(sources), tuple(where), groups, tuple(measures.items()), adds_groups)


def totals(*facts, **more):
    groups = map(Group, range(len(facts[0].groups)))
    return Query(
        facts, outputs(*groups, *(Measure(name) for one in facts for name, _ in one.measures)), **more
    )


def days(start, until):
    return Window(Day(date.fromisoformat(start)), Day(date.fromisoformat(until)))


def compare(column, operator, value):
    return Compare(operator, col(column), Constant(value))


ORDERS, REFUNDS = [source("orders")], [source("refunds")]
ID, CHANNEL, AMOUNT, UNITS = (Column("orders", name) for name in ("id", "channel", "amount", "units"))
PLACED, PAID = Time(col("orders.placed"), "timestamp"), Time(col("orders.paid"), "text")
SALES, ROWS = Aggregate("sum", AMOUNT), Aggregate("count")
USERS = source("users", ("orders.user_id", "id"), pins=(Latest(col("users.dt")),))
REFUNDED = Exists((source("refunds", ("orders.id", "order_id")),))
SHARE = Arithmetic("/", Measure("sales"), Total(Measure("sales")))
FEBRUARY = days("2024-02-01", "2024-03-01")
