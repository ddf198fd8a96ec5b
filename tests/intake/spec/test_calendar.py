from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.intake.spec.calendar import (
    TOMORROW,
    Day,
    Window,
    describe_window,
    length,
    resolve,
    shifted,
    stepped,
    trailing_days,
)
from assetmatch.intake.spec.windows import find_windows
from assetmatch.vocab.normalise import plain

TODAY = date(2025, 5, 14)


def window(text):
    [found] = find_windows(text, TODAY)
    return found.window


def days(window, today=TODAY):
    return [day and resolve(day, today) for day in (window.start, window.until)]


@pytest.mark.parametrize(
    ("text", "size", "trailing"),
    [
        ("yesterday", (1, "day"), 1),
        ("最近7天", (7, "day"), 7),
        ("近两周", (14, "day"), 14),
        ("today", (1, "day"), None),
        ("last week", (1, "week"), None),
        ("February 2024", (1, "month"), None),
        ("上季度", (1, "quarter"), None),
        ("2024Q2", (1, "quarter"), None),
        ("February to April 2024", (3, "month"), None),
        ("the last 3 months", (3, "month"), None),
        ("去年上半年", (6, "month"), None),
        ("近一年", (1, "year"), None),
        ("2024-02-20 to 2024-03-01", (11, "day"), None),
        ("YTD", None, None),
        ("before 2024", None, None),
    ],
)
def test_a_window_knows_its_length(text, size, trailing):
    assert (length(window(text)), trailing_days(window(text))) == (size, trailing)


@pytest.mark.parametrize(
    ("text", "months", "by_days", "expected"),
    [
        ("February 2025", -12, 0, "February 2024"),
        ("2024-02-28", -12, 0, "2023-02-28"),
        ("2025-03-01 to 2025-03-30", -1, 0, "February 2025"),
        ("last month", -12, 0, "April 2024"),
        ("最近7天", 0, -7, "2025-04-30 to 2025-05-06"),
        ("before 2024", -12, 0, "before 2023"),
    ],
)
def test_a_window_is_shifted(text, months, by_days, expected):
    assert days(shifted(window(text), months, by_days)) == days(window(expected))


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("近7天", "en", "the 7 whole days before today"),
        ("last month", "zh", "上个自然月"),
        ("H1 2025", "en", "2025-01-01 to 2025-06-30"),
        ("去年6月", "en", "1 June last year to the end of June last year"),
        ("as of yesterday", "zh", "昨天 及以前"),
    ],
)
def test_a_window_is_described(text, language, words):
    assert describe_window(window(text), language) == words


@pytest.mark.parametrize("text", ["上个月", "去年6月", "last quarter", "YTD", "近半年", "since last year"])
def test_a_relative_window_does_not_depend_on_the_day_it_is_read(text):
    assert find_windows(text, date(2031, 1, 31)) == find_windows(text, TODAY)


DATES = st.dates(date(1990, 1, 1), date(2040, 1, 1))
UNITS = st.sampled_from(["day", "week", "month", "quarter", "year"])
COUNTS = st.integers(1, 400)
WINDOWS = st.one_of(
    st.builds(lambda day, count: Window(Day(day), Day(day + timedelta(count))), DATES, COUNTS),
    st.builds(lambda day: Window(Day(day), None), DATES),
    st.builds(lambda day: Window(None, Day(day)), DATES),
    st.builds(lambda day: Window(Day(day), TOMORROW), st.dates(date(1990, 1, 1), date(2019, 1, 1))),
    st.builds(lambda unit, count: Window(stepped("day", -count, unit), Day()), UNITS, COUNTS),
    st.builds(lambda unit, count: Window(stepped(unit, -count, unit), Day(start_of=unit)), UNITS, COUNTS),
    st.builds(
        lambda unit, back: Window(stepped(unit, -back, unit), stepped(unit, 1 - back, unit)),
        UNITS.filter(lambda unit: unit != "day"),
        st.integers(0, 2),
    ),
    st.builds(lambda unit: Window(Day(start_of=unit), TOMORROW), UNITS),
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(WINDOWS, st.sampled_from(["zh", "en"]), st.dates(date(2020, 1, 1), date(2030, 1, 1)))
def test_a_window_written_in_words_is_read_back(window, language, today):
    words = plain(describe_window(window, language))
    [found] = find_windows(words, today)
    assert (found.window, found.doubt, found.at, found.until) == (window, "", 0, len(words))
