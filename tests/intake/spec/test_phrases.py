"""Phrases of our own, and what each finder makes of them."""

import re
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.intake.spec.calendar import DAY, resolve
from assetmatch.intake.spec.comparisons import find_comparisons, find_operators
from assetmatch.intake.spec.cues import cue_pattern
from assetmatch.intake.spec.label_spans import Span, bare_span
from assetmatch.intake.spec.periods import find_periods
from assetmatch.intake.spec.rankings import find_rankings
from assetmatch.intake.spec.windows import DOUBTS, find_windows

TODAY = date(2025, 5, 14)


def cases(name):
    _, *blocks = (Path(__file__).parent / "phrases" / f"{name}.txt").read_text("utf-8").split("\n\n")
    parted = (block.strip().partition("\n=> ") for block in blocks)
    return [(text, expected) for texts, _, expected in parted for text in texts.splitlines()]


def check(find, show, marked, expected):
    text = re.sub(r"[][]", "", marked)
    found = find(text)
    assert ("; ".join(" ".join(map(str, show(one))).strip() for one in found) or "nothing") == expected
    if found:
        places = dict.fromkeys((one.at, one.until) for one in found)
        assert [text[at:until] for at, until in places] == (re.findall(r"\[(.*?)]", marked) or [text])


@pytest.mark.parametrize(("text", "expected"), cases("windows"))
def test_windows(text, expected):
    def show(found):
        start, until = found.window.start, found.window.until
        days = [resolve(start, TODAY) if start else "-", resolve(until, TODAY) - DAY if until else "-"]
        return [*{"span": days, "as_of": ["as_of", *days]}.get(found.kind, [found.kind]), found.doubt]

    check(lambda text: find_windows(text, TODAY), show, text, expected)


@pytest.mark.parametrize(("text", "expected"), cases("periods"))
def test_periods(text, expected):
    check(find_periods, lambda found: [found.unit], text, expected)


@pytest.mark.parametrize(("text", "expected"), cases("comparisons"))
def test_comparisons(text, expected):
    def find(text):
        return find_comparisons(text) + find_operators(text)

    check(find, lambda found: [found.operator, *found.values, found.unit], text, expected)


@pytest.mark.parametrize(("text", "expected"), cases("rankings"))
def test_rankings(text, expected):
    ways = {True: "desc", False: "asc", None: "-"}
    check(find_rankings, lambda found: [ways[found.descending], found.limit or "-"], text, expected)


@pytest.mark.parametrize(
    ("label", "span"),
    [
        ("7日支付金额", Span("trailing", 7)),
        ("最近九十天订单数", Span("trailing", 90)),
        ("近两周销量", Span("trailing", 14)),
        ("近半年销量", Span("trailing", 6, "month")),
        ("pay_amount_30d", Span("trailing", 30)),
        ("orders in the last seven days", Span("trailing", 7)),
        ("24小时发货数", Span("trailing", 24, "hour")),
        ("当日销量", Span("trailing", 1)),
        ("本月销量", Span("calendar", 1, "month")),
        ("累计销量", Span("to_date")),
        ("7日留存", None),
        ("3月龄", None),
        ("上半年保单数", None),
        ("2024年销量", None),
    ],
)
def test_a_label_states_its_span(label, span):
    found = bare_span(label)
    assert (found and found.span) == span


@pytest.mark.parametrize(
    ("group", "text", "found"),
    [
        ("exclude_before", "Leave out tests, 不包括退款", ["Leave out", "不包括"]),
        ("exclude_after", "voids shouldn’t count", ["shouldn’t count"]),
        ("or", "orders for A或者B or C", ["或者", "or"]),
        ("is_not", "status!=paid, notes", ["!="]),
    ],
)
def test_a_cue_is_the_longest_and_cuts_no_word(group, text, found):
    assert re.findall(cue_pattern(group), text) == found


PIECES = sorted(
    {
        piece
        for name in ("windows", "periods", "comparisons", "rankings")
        for text, _ in cases(name)
        for piece in (text, *re.findall(r"[A-Za-z]+ ?|\d+|.", text))
    }
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_text_gives_finds_in_order_that_do_not_overlap(text):
    assert {one.doubt for one in find_windows(text, TODAY)} <= {"", *DOUBTS}
    for find in (find_windows, find_periods, find_comparisons, find_operators, find_rankings):
        edges = [edge for place in dict.fromkeys((one.at, one.until) for one in find(text)) for edge in place]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
