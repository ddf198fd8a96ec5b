"""Windows and periods over each format of time, against the calendar in Python."""

from collections import Counter
from datetime import date, timedelta

import pytest

from assetmatch.intake.spec.calendar import Day, Window, moved, period_start, resolve
from assetmatch.semantic.compiler.query import (
    Aggregate,
    Column,
    DatePart,
    Elapsed,
    Fact,
    Measure,
    Not,
    Output,
    Period,
    Query,
    Source,
    Table,
    Time,
    Within,
)
from assetmatch.semantic.compiler.sql import compile_query

DAYS = (Source("days", Table("rep.days", (("rep", "days"),))),)
DATE = Time(Column("days", "as_date"), "date")
OF_DAYS = [
    *(("as_date", "date"), ("as_timestamp", "timestamp"), ("as_iso", "yyyy-mm-dd"), ("as_iso", "text")),
    *(("as_digits", "yyyymmdd"), ("as_digits", "text"), ("as_number", "yyyymmdd_number")),
    *(("as_seconds", "epoch_seconds"), ("as_milliseconds", "epoch_milliseconds")),
]
OF_MONTHS = [("as_month", "yyyy-mm"), ("as_month_digits", "yyyymm"), ("as_month_number", "yyyymm_number")]
UNITS = ("day", "week", "month", "quarter", "year")


def listing(*values):
    outputs = (Output(f"c{number}", value) for number, value in enumerate((DATE.column, *values)))
    return Query((Fact(DAYS),), tuple(outputs))


@pytest.fixture(scope="module")
def ages(run):
    """Each day, with how many days ago it was for the engine."""
    return {date.fromisoformat(day): age for day, age in run(listing(Elapsed(DATE, None))) if day}


@pytest.mark.parametrize(("column", "format"), OF_DAYS + OF_MONTHS)
def test_a_window_holds_its_days_and_no_other(run, ages, column, format):
    today = next(day for day, age in ages.items() if age == 0)
    windows = [
        *(Window(Day(days=-7), Day()), Window(Day(days=-45), Day(days=1)), Window(Day(months=-3), Day())),
        Window(Day(start_of="week", days=-7), Day(start_of="week")),
        Window(Day(start_of="month", months=-13), Day(start_of="month", months=-12)),
        Window(Day(start_of="quarter", months=-3), Day(start_of="quarter")),
        *(Window(Day(start_of="year"), Day(days=1)), Window(until=Day(days=-60)), Window(Day(days=-60))),
        Window(Day(today - timedelta(100)), Day(today - timedelta(31))),
        Window(Day(date(today.year - 1, 2, 1)), Day(date(today.year - 1, 3, 1))),
    ]
    tests = [Within(Time(Column("days", column), format), window) for window in windows]
    measures = [(f"n{n}", Aggregate("count", where=one)) for n, one in enumerate([*tests, Not(tests[0])])]
    query = Query(
        (Fact(DAYS, measures=tuple(measures)),), tuple(Output(name, Measure(name)) for name, _ in measures)
    )
    stored = [day if (column, format) in OF_DAYS else day.replace(day=1) for day in ages]

    def count(window):
        start = resolve(window.start, today) if window.start else date.min
        until = resolve(window.until, today) if window.until else date.max
        return sum(start <= day < until for day in stored)

    assert run(query) == [(*map(count, windows), len(ages) + 1 - count(windows[0]))]


@pytest.mark.parametrize(("column", "format"), OF_DAYS + OF_MONTHS)
def test_a_period_is_its_first_day_and_empty_text_has_none(run, ages, column, format):
    time = Time(Column("days", column), format)
    periods = [*(Period(time, unit) for unit in UNITS), Period(time, "month", 12), Period(time, "day", -1, 7)]
    parts = [DatePart(time, part) for part in ("year", "month", "weekday")]

    def expected(row):
        day = row if (column, format) in OF_DAYS else row.replace(day=1)
        starts = [
            period_start(moved(day, one.months, "month") + timedelta(one.days), one.unit) for one in periods
        ]
        return (*map(date.isoformat, (row, *starts)), day.year, day.month, day.isoweekday())

    assert Counter(run(listing(*periods, *parts))) == Counter([*map(expected, ages), (None,) * 11])


@pytest.mark.parametrize(("column", "format"), OF_DAYS)
def test_the_time_of_day_counts_in_hours_and_not_in_days(run, ages, column, format):
    time = Time(Column("days", column), format)
    rows = run(
        listing(DatePart(time, "hour"), *(Elapsed(DATE, time, unit) for unit in ("day", "second", "hour")))
    )
    late = (
        {(23, 0, 86399, round(86399 / 3600, 9))}
        if column not in ("as_date", "as_digits", "as_number")
        else set()
    )
    assert {row[1:] for row in rows} == {(0, 0, 0, 0), (None,) * 4, *late}


def test_time_until_now(run, ages):
    assert sorted(ages.values()) == list(range(min(ages.values()), max(ages.values()) + 1))
    for day, hours in run(listing(Elapsed(DATE, None, "hour"))):
        assert day is None or 0 <= hours - 24 * ages[date.fromisoformat(day)] <= 24


def test_a_window_leaves_the_column_bare_and_today_to_the_engine(dialect):
    within = Within(Time(Column("days", "dt"), "yyyymmdd"), Window(Day(days=-7), Day(date(2025, 1, 31))))
    sql = compile_query(Query((Fact(DAYS, (within,)),), (Output("x", DATE.column),)), dialect)
    assert "WHERE dt >= " in sql and "CURRENT_DATE" in sql and sql.endswith("AND dt < '20250131'")
