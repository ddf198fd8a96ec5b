import io
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.console import Console

from assetmatch.cli import summary
from tests.matcher.reports.runs import (
    PAY,
    SQL,
    batch,
    every_text_led_by,
    likely,
    partial,
    run_of,
    stored_unread,
    unjudged,
    unsupported,
    with_unplaced,
)


@pytest.fixture
def shown(monkeypatch):
    def show(run, *reports, width=120, terminal=False):
        # Markup is on here, so that the summary is safe whatever console it is given.
        console = Console(
            file=io.StringIO(), width=width, height=24, force_terminal=terminal, color_system=None
        )
        monkeypatch.setattr(summary, "out", lambda: console)
        summary.show_run(run)
        summary.show_notices(run, reports)
        return console.file.getvalue()

    return show


def test_one_requirement_is_shown_in_full(shown):
    text = shown(run_of(partial("zh")), Path("reports/7.xlsx"), width=160)
    expected = (
        "部分支持",
        "3 / 5",
        "pay_amt（支付金额）",
        "cancel_rsn",
        "可能使行数膨胀",
        "扩大召回",
        "7.xlsx",
    )
    assert [words for words in expected if words not in text] == []


def test_a_likely_answer_opens_with_its_reading_and_lists_what_to_confirm(shown):
    text = shown(run_of(likely("zh")), width=200)
    assert text.splitlines()[2] == "理解为：按城市统计支付金额和客单价。"
    assert "1. 客单价：按支付金额除以去重支付人数计算。\n     其他选择：除以订单数 | 除以全部会员数" in text
    assert f"也可能是：{PAY}.payer_id" in text and text.count("已确定") == 2


@pytest.mark.parametrize("size", [1, 5])
def test_words_that_found_no_place_are_named(shown, size):
    assert "Words not used: net of tax, key accounts" in shown(batch(size=size, kinds=[with_unplaced]))


def test_a_batch_counts_likely_answers_and_says_what_each_assumes(shown):
    text = shown(batch(kinds=(partial, likely)))
    assert "Requirements: 6  Likely 3  Partial 3" in text
    assert text.count("To confirm: Spend per buyer, Each day") == 3


def test_an_answer_stored_without_a_reading_is_not_shown_as_proved(shown):
    text = shown(run_of(stored_unread()))
    assert "earlier version" in text and "Proved" not in text and "Read as" not in text


def test_sql_can_be_copied_from_a_narrow_terminal(shown):
    assert SQL in shown(run_of(partial()), width=40, terminal=True)


def test_an_unsupported_answer_offers_no_table(shown):
    text = shown(run_of(unsupported()))
    assert "refund cause" in text and PAY not in text


def test_results_without_verdicts_show_what_matched(shown):
    text = shown(run_of(unjudged()))
    assert "paid → Amount paid" in text and "assetmatch calibrate GOLD" in text
    assert "Verdict" not in text and "None" not in text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_batch_takes_a_line_for_each_requirement(shown, language):
    lines = shown(batch(language, 30), width=80, terminal=True).splitlines()[1:31]
    assert [line.split()[0] for line in lines] == [f"r{number}" for number in range(1, 31)]
    assert max(map(cell_len, lines)) <= 80


def test_a_batch_ends_with_totals_and_demand(shown):
    text = shown(batch())
    assert "Requirements: 6  Supported 2  Partial 2  Unsupported 2" in text
    assert "Return reason" in text.partition("What to build next")[2]
    assert "SELECT" not in text


@pytest.mark.parametrize("size", [1, 5])
def test_every_notice_is_among_the_last_lines(shown, size):
    results = [partial(provisional=True, degraded=("cut short",))] * size
    last = "\n".join(shown(run_of(*results, interrupted=True, degraded=("no encoder",))).splitlines()[-5:])
    assert all(words in last for words in ("Interrupted", "Provisional", "no encoder", "cut short"))


@pytest.mark.parametrize("size", [2, 5])
def test_markup_and_control_characters_stay_harmless(shown, size):
    run = every_text_led_by(
        "[/b]\x1b[2J:smile:", batch(size=size, kinds=(with_unplaced, likely), degraded=("skipped",))
    )
    text = shown(run, Path("[/b]\x1b.xlsx"), width=200, terminal=True)
    assert "\x1b" not in text and "[/b][2J:smile:Return reason" in text
