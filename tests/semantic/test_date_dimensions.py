"""Running, compared and snapshot metrics, split by dimensions that are made from the date."""

from datetime import date, timedelta

import pytest

from tests.semantic import dated

SALES = [
    ("2022-03-01 09:00:00", "North", 1, 100),  # A Tuesday.
    ("2023-03-01 09:00:00", "North", 2, 200),  # A Wednesday.
    ("2024-03-01 23:30:00", "South", 1, 300),  # A Friday.
    ("2024-04-01 09:00:00", "North", 3, 300),  # A Monday.
]
TWO_YEARS = {"start": "2022-07-01", "end": "2024-06-30"}
THREE_YEARS = {"start": "2021-07-01", "end": "2024-06-30"}
MARCH = {"start": "2024-03-01", "end": "2024-03-31"}


@pytest.fixture(scope="module")
def site(make_site, engine):
    return dated.published(make_site(engine), "dated", SALES)


@pytest.mark.parametrize("year", ["fy", "stored_year", "stamp_year"])
def test_a_fiscal_year_is_compared_with_the_one_before_and_runs_on_from_it(site, year):
    assert site.rows("revenue revenue_yoy", year, **TWO_YEARS) == [(2023, 200, 1.0), (2024, 600, 2.0)]
    assert site.rows("running", year, **THREE_YEARS) == [(2022, 100), (2023, 300), (2024, 900)]


def test_a_stored_column_is_known_by_its_values_whatever_its_name(site):
    assert site.rows("revenue_yoy", "bucket", **TWO_YEARS) == [("FY23", 1.0), ("FY24", 2.0)]


def test_a_filter_gives_the_row_that_the_group_has(site):
    assert site.rows("revenue_yoy running", where=[("fy", "=", [2023])], **THREE_YEARS) == [(1.0, 300)]
    assert site.rows("revenue_yoy", "team", where=[("fy", "!=", [2023])], **TWO_YEARS) == [
        ("North", 0.5),
        ("South", None),
    ]
    assert site.rows("running", where=[("fy", "=", [2022])], **TWO_YEARS) == [(None,)]


def test_it_cuts_the_periods_of_a_grain(site):
    assert site.rows("revenue last_year running", "fy", start="2023-01-01", grain="year") == [
        ("2023-01-01", 2023, 200, 100, 300),
        ("2023-01-01", 2024, None, None, 300),
        ("2024-01-01", 2024, 600, 200, 900),
        ("2024-01-01", 2025, None, None, 900),
    ]


def test_the_date_itself_is_a_grain_of_days(site):
    assert site.rows("revenue last_year", "sold_on", **MARCH) == [("2024-03-01", 300, 200)]


@pytest.mark.parametrize("metrics", ["revenue last_year", "fees fees_before"])
def test_a_calendar_table_gives_the_periods(site, metrics):
    assert site.rows(metrics, "monday", **MARCH) == [("2024-02-26", 300, 200)]
    assert site.rows(metrics, "term") == [("J", 600, 200)]


def test_times_instants_and_days_stored_as_text(site):
    assert site.rows("stamped_before", "stamp_year", **TWO_YEARS) == [(2023, 100), (2024, 200)]
    assert site.rows("tips tips_before", "visit_year") == [(2024, 600, 200)]
    assert site.rows("held held_before", "ym") == [("202403", 300, 200), ("202404", 300, None)]


def test_values_that_come_round_are_set_against_their_like(site):
    assert site.rows("revenue last_year", "weekday") == [(1, 300, None), (3, None, 200), (5, 300, None)]
    assert site.rows("stamped stamped_before", "hour") == [(9, 300, 200), (23, 300, None)]
    assert site.rows("running", where=[("is_weekend", "=", [False]), ("weekday", "!=", [2])]) == [(800,)]


def test_a_weekday_beside_a_day_only_names_it(site):
    assert site.rows("revenue last_year", "weekday", grain="day", **MARCH) == [("2024-03-01", 5, 300, 200)]


def test_a_snapshot_is_chosen_for_each_period(site):
    for year in ("fy", "stored_year"):
        assert site.rows("closing", year, **THREE_YEARS) == [(2022, 100), (2023, 200), (2024, 300)]
        assert site.rows("closing", where=[(year, "=", [2023])], **THREE_YEARS) == [(200,)]
    assert site.rows("closing", "team", **THREE_YEARS) == [("North", 300)]


def test_other_dimensions_stay_with_their_rows_however_few_those_are(site):
    assert site.rows("running", "team") == [("North", 600), ("South", 300)]
    assert site.rows("running", "birth_year") == [(1981, 400), (1982, 200), (1983, 300)]


def test_a_stored_year_with_rows_out_of_line_is_never_taken_for_an_attribute(make_site):
    days = [date(2022, 7, 1) + timedelta(number) for number in range(731)]
    site = dated.published(make_site(), "dated", [(f"{day} 09:00:00", "North", 1, 1) for day in days] * 2)
    site.load("UPDATE dated.sales SET stored_year = 2023 WHERE sold_on = '2023-07-09'", ingest=False)
    assert site.rows("running", "stored_year", **TWO_YEARS) == [(2023, 2 * 374), (2024, 2 * 731)]
    site.load("UPDATE dated.sales SET stored_year = NULL WHERE rowid < 731", ingest=False)
    assert "several values" in site.refusal("running", "stored_year", **TWO_YEARS).message


@pytest.mark.parametrize(
    ("metric", "dimension", "more", "why"),
    [
        ("revenue_yoy", "team_year", TWO_YEARS, "other columns"),
        ("stamped_before", "sold_at", MARCH, "several values"),
        ("running", "weekday", {}, "comes round"),
        ("running", "month_number", TWO_YEARS, "far apart"),
        ("running", "stored_year", {"grain": "month"}, "do not tell"),
        ("last_year", "stored_year", {"end": "2025-12-31"}, "do not tell"),
    ],
)
def test_what_has_no_one_meaning_is_refused(site, metric, dimension, more, why):
    refusal = site.refusal(metric, dimension, **more)
    assert refusal.rule == "date_dimension" and why in refusal.message
