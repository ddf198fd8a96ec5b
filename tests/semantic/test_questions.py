"""Questions of our own, model-labelled: what each is read as, and those that must be asked about."""

from datetime import date
from pathlib import Path

import pytest

from assetmatch.semantic.questions.reader import read_question
from assetmatch.semantic.questions.windows import find_windows
from assetmatch.semantic.release import open_release
from assetmatch.workspace.errors import Refused

TODAY = date(2025, 5, 14)


def cases(name):
    _, *blocks = (Path(__file__).parent / "questions" / f"{name}.txt").read_text("utf-8").split("\n\n")
    for block in blocks:
        texts, _, expected = block.strip().partition("\n=> ")
        yield from ((text, expected) for text in texts.splitlines())


@pytest.fixture(scope="module")
def read(tpch):
    released = open_release(tpch.workspace, "tpch")
    return lambda text: read_question(released.release, released.fragments("duckdb"), text, TODAY)


@pytest.mark.parametrize(("question", "reading"), list(cases("read")))
def test_a_question_is_read(read, question, reading):
    assert str(read(question)) == reading.replace("; Y", "; from 1995-01-01 to 1995-12-31")


@pytest.mark.parametrize("question", [text for text, _ in cases("asked_about")])
def test_a_doubt_is_asked_about_and_never_guessed(read, tpch, question):
    with pytest.raises(Refused):
        tpch.run({key: getattr(read(question), key) for key in ("metrics", "start", "end")}, explain=True)


@pytest.mark.parametrize(("text", "days"), list(cases("windows")))
def test_a_window_is_read_whole(text, days):
    [window] = find_windows(text, TODAY)
    assert (f"{window.start} {window.end}", window.at, window.until) == (days, 0, len(text))


def test_the_refusal_names_the_words_and_what_would_fit(read):
    with pytest.raises(Refused, match="'DRONE'") as refusal:
        read("Revenue in 1995 for ship mode DRONE")
    assert refusal.value.rule == "unplaced_words" and "TRUCK" in refusal.value.allowed
    with pytest.raises(Refused, match="'销售渠道'") as refusal:
        read("1995年各销售渠道的收入")
    assert "ship_mode" in refusal.value.allowed


def test_a_value_with_no_enum_goes_in_quotes(local_shop):
    released = open_release(local_shop.workspace, "shop")
    intent = read_question(
        released.release, released.fragments("duckdb"), "2024年 tier 为“黃金 2023”的销售额"
    )
    assert str(intent) == "sales; from 2024-01-01 to 2024-12-31; where tier = 黃金 2023"
