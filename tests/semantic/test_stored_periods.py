"""Stored columns that only their pattern marks as periods, and offsets in months, on one sale a day."""

import pytest

from assetmatch.api import models
from assetmatch.semantic.access import local_user

COLUMNS = {
    "ay": "'AY' || (YEAR(d + INTERVAL 6 MONTH) - 2000)",
    "campaign": "['spring', 'blue', 'kite'][YEAR(d + INTERVAL 6 MONTH) - 2021]",
    "sprint": "DATE_DIFF('day', DATE '2021-07-01', d) // 14",
    "era": "IF(d < DATE '2023-07-01', 'old', 'new')",
    "state": "IF(d < DATE '2024-06-20', 'done', IF(d < DATE '2024-06-28', 'sent', 'new'))",
    "team": "['a', 'b', 'c'][CAST(HASH(d) % 3 + 1 AS INTEGER)]",
}
MODEL = """
models: [{code: mine, owner: me, primary: [sales], dialect: duckdb}]
entities:
- {code: sales, table: main.sales, time: d, fields: [{code: d}, {code: amount}, FIELDS]}
dimensions: [DIMENSIONS]
metrics:
- {code: revenue, entity: sales, sql: SUM(amount)}
- {code: running, kind: cumulative, of: revenue}
- {code: last_year, kind: period_over_period, of: revenue, offset: 1 year, output: previous}
- {code: last_month, kind: period_over_period, of: revenue, offset: 1 month, output: previous}
- {code: closing, kind: semi_additive, entity: sales, sql: SUM(amount)}
"""
TWO_YEARS = {"start": "2022-07-01", "end": "2024-06-30"}


def published(site, step="1 DAY", rows=1, role="dimension"):
    columns = ", ".join(f"{sql} AS {code}" for code, sql in COLUMNS.items())
    days = f"range(DATE '2021-07-01', DATE '2024-07-01', INTERVAL {step}) AS t(d)"
    site.load(f"CREATE TABLE sales AS SELECT d::DATE AS d, 1 AS amount, {columns} FROM {days}, range({rows})")
    fields = ", ".join(f"{{code: {code}, role: {role}}}" for code in COLUMNS)
    dimensions = ", ".join(f"{{code: {code}, entity: sales, field: {code}}}" for code in COLUMNS)
    site.path.parent.mkdir()
    site.path.write_text(MODEL.replace("FIELDS", fields).replace("DIMENSIONS", dimensions))
    models.approve(site.workspace, "mine", local_user(), drafts=True)
    site.release()
    return site


@pytest.fixture(scope="module")
def site(make_site):
    return published(make_site())


def test_unbroken_runs_of_days_are_periods(site):
    assert site.rows("running last_year", "ay", **TWO_YEARS) == [("AY23", 730, 365), ("AY24", 1096, 365)]
    assert site.rows("closing", "ay", **TWO_YEARS) == [("AY23", 1), ("AY24", 1)]
    assert site.rows("running closing", where=[("ay", "=", ["AY23"])], **TWO_YEARS) == [(730, 1)]
    assert site.rows("running", "campaign", **TWO_YEARS) == [("blue", 730), ("kite", 1096)]
    assert site.rows("running", "sprint", start="2021-07-15", end="2021-08-11") == [(1, 28), (2, 42)]


def test_a_row_a_quarter_is_enough(make_site):
    site = published(make_site(), "3 MONTH", 5)
    assert site.rows("running", "ay", start="2022-07-01", end="2024-04-01") == [("AY23", 40), ("AY24", 60)]


def test_shuffled_values_are_no_periods(site):
    assert sum(total for _, total in site.rows("running", "team", **TWO_YEARS)) == 1096


@pytest.mark.parametrize("metric", ["running", "last_year", "closing"])
@pytest.mark.parametrize("dimension", ["era", "state"])
def test_a_doubt_that_changes_the_number_is_refused(site, metric, dimension):
    refusal = site.refusal(metric, dimension, **TWO_YEARS)
    assert refusal.rule == "date_dimension" and f"sales.{dimension} `role: time`" in refusal.message


def test_a_doubt_that_changes_nothing_is_answered(site):
    assert site.rows("running closing", "era", start="2022-07-01", end="2023-06-30") == [("old", 730, 1)]


def test_a_row_a_year_is_in_doubt(make_site):
    assert published(make_site(), "1 YEAR").refusal("running", "ay", **TWO_YEARS).rule == "date_dimension"


@pytest.mark.parametrize(("role", "new"), [("time", 1096), ("category", 366)])
def test_a_role_settles_the_doubt(make_site, role, new):
    site = published(make_site(), role=role)
    assert site.rows("running", "era", **TWO_YEARS) == [("new", new), ("old", 730)]


def test_every_week_is_compared_with_seven_days(site):
    rows = site.rows("last_month last_year", grain="week", start="2022-07-04", end="2024-06-30")
    assert len(rows) == 104 and {row[1:] for row in rows} == {(7, 7)}


@pytest.mark.parametrize(
    ("start", "end", "days"),
    [
        ("2023-03-01", "2023-03-30", 28),
        ("2023-03-29", "2023-03-31", 3),
        ("2023-02-10", "2023-04-20", 70),
        ("2023-03-01", "2023-03-31", 28),
        ("2023-02-26", "2023-03-25", 31),
        ("2023-03-01", "2023-04-10", 28 + 10),
        ("2023-03-30", "2023-03-30", None),
    ],
)
def test_only_months_and_single_days_keep_their_dates(site, start, end, days):
    assert site.rows("last_month", start=start, end=end) == [(days,)]
