"""Questions of our own, model-labelled: what each is read as, and those that must be asked about."""

from datetime import date
from pathlib import Path

import pytest

from assetmatch.intake.sentence import read_sentence
from assetmatch.intake.spec.windows import find_windows
from assetmatch.semantic.questions.reader import read_question
from assetmatch.semantic.questions.windows import served_days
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
    start, end = served_days(window, TODAY)
    assert (f"{start} {end}", window.at, window.until) == (days, 0, len(text))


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


@pytest.mark.parametrize(
    ("question", "rule", "words"),
    [
        ("Revenue over 1000 in 1995", "numeric_comparison", "over 1000"),
        ("1995年收入超过10万元的品牌", "numeric_comparison", "超过10万元"),
        ("Revenue in June", "unplaced_words", "June"),
        ("Revenue before 1995", "unplaced_words", "before 1995"),
        ("截至昨天的收入", "unplaced_words", "截至昨天"),
        ("1995年2月30日的收入", "bad_date", "1995年2月30日"),
        ("Revenue from 1996 to 1995", "start_after_end", "from 1996 to 1995"),
        ("最近1/7/30日的收入", "ambiguous", "最近1/7/30日"),
    ],
)
def test_what_cannot_be_served_is_refused_by_name(read, question, rule, words):
    with pytest.raises(Refused, match=f"'{words}'") as refusal:
        read(question)
    assert refusal.value.rule == rule


@pytest.mark.parametrize(
    "question",
    [
        "Revenue in 1995, ignoring MAIL",
        "1995年的收入，过滤掉 MAIL",
        "1995年的收入，MAIL 不计入",
    ],
)
def test_the_shared_words_of_conditions_are_known(read, question):
    assert str(read(question)) == str(read("Revenue in 1995 excluding MAIL"))


@pytest.mark.parametrize(("text", "days"), list(cases("windows")))
def test_query_and_parse_read_the_same_window(read, text, days):
    question = f"Revenue, {text}" if text.isascii() else f"{text}的收入"
    intent = read(question)
    [parsed] = find_windows(read_sentence("a", question).time_range, TODAY)
    assert f"{intent.start} {intent.end}" == "{} {}".format(*served_days(parsed, TODAY)) == days
