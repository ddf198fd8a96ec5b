"""Questions of our own, model-labelled: what each is read as, and those that must be asked about."""

from datetime import date
from pathlib import Path

import pytest

from assetmatch.api import models, queries
from assetmatch.api.model_search import search_models
from assetmatch.intake.sentence import read_sentence
from assetmatch.intake.spec.windows import find_windows
from assetmatch.semantic.access import local_user
from assetmatch.semantic.ontology.nodes import ENGINES
from assetmatch.semantic.questions.measures import is_total
from assetmatch.semantic.questions.reader import read_question
from assetmatch.semantic.questions.windows import served_days
from assetmatch.semantic.release import open_release
from assetmatch.workspace.errors import Refused
from assetmatch.workspace.folder import Workspace

TODAY = date(2025, 5, 14)
FOLDER = Path(__file__).parent / "questions"


def cases(name):
    _, *blocks = (FOLDER / f"{name}.txt").read_text("utf-8").split("\n\n")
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


@pytest.fixture(scope="module")
def desk(make_site):
    site = make_site()
    site.load((FOLDER / "desk.sql").read_text("utf-8"))
    site.path.parent.mkdir()
    site.path.write_bytes((FOLDER / "desk.yaml").read_bytes())
    models.approve(site.workspace, "mine", local_user(), drafts=True)
    site.release()
    return site


def ask(site, question):
    return queries.ask(site.workspace, site.model, question, local_user())


@pytest.mark.parametrize(("question", "reading"), list(cases("desk_read")))
def test_words_that_agree_with_the_metric_are_read(desk, question, reading):
    assert str(ask(desk, question).intent) == reading.replace("; Y", "; from 2024-01-01 to 2024-12-31")


@pytest.mark.parametrize(("question", "rule"), list(cases("desk_refused")))
def test_words_that_ask_for_another_number_are_refused(desk, question, rule):
    with pytest.raises(Refused) as refusal:
        ask(desk, question)
    assert rule in ("any", refusal.value.rule)


@pytest.mark.parametrize(
    ("code", "adds_up"),
    [
        *((code, True) for code in ("sales", "buyers", "online_sales", "web_sales", "sales_ytd", "balance")),
        *((code, True) for code in ("repeat_buyers", "sales_last_year", "ytd_change")),
        *(
            (code, False)
            for code in ("mean_order", "largest", "units_per_item", "sales_per_unit", "sales_growth")
        ),
    ],
)
def test_a_total_is_told_from_other_numbers_on_every_engine(local_shop, code, adds_up):
    released = open_release(local_shop.workspace, "shop")
    assert {is_total(released.fragments(engine), code) for engine in ENGINES} == {adds_up}


@pytest.mark.parametrize(
    "text",
    [
        *(
            "revenue per order",
            "revenue / orders",
            "average revenue",
            "total handling time",
            "revenue growth",
        ),
        *("profit by team", "orders per buyer", "每个订单的收入", "收入增长率", "收入的增长率", "平均收入"),
    ],
)
def test_a_search_for_what_is_only_near_a_metric_is_rejected(desk, text):
    found = search_models(desk.workspace, text, local_user())
    assert (found.status, found.hits) == ("rejected", ()) and "revenue" in found.suggestions


@pytest.mark.parametrize(
    "text",
    [
        *(
            "revenues",
            "revenue by month",
            "teams by total revenue",
            "revenue per team",
            "average handling time",
            "number of orders",
            "top 3 teams by revenue",
        ),
        *(
            "How much revenue did we make in 2024?",
            "revenue in Hangzhou",
            "2024年各团队的收入",
            "每月收入",
            "处理",
        ),
    ],
)
def test_a_search_for_a_metric_with_words_around_it_finds_it(desk, text):
    assert search_models(desk.workspace, text, local_user()).status == "found"


def test_by_meaning_a_synonym_is_found_and_a_neighbour_is_not(desk, tmp_path):
    site = desk.copy(tmp_path)
    (site.root / "assetmatch.yaml").unlink()
    space = Workspace.open(site.root)
    income, profit = (search_models(space, text, local_user()) for text in ("income", "profit"))
    assert (income.status, income.hits[0].code) == ("found", "revenue")
    assert (profit.status, profit.hits, profit.suggestions[0]) == ("rejected", (), "revenue")


@pytest.mark.parametrize(
    ("text", "codes"),
    [("营收", {"revenue"}), ("income by team", {"revenue", "team"}), ("各团队营收", {"revenue", "team"})],
)
def test_a_synonym_finds_its_metric_with_no_encoder(desk, text, codes):
    found = search_models(desk.workspace, text, local_user())
    assert (found.status, {hit.code for hit in found.hits}) == ("found", codes)


@pytest.mark.parametrize(
    ("text", "word"),
    [("revenue by country", "country"), ("orders by team and city", "city"), ("2024年各国家的收入", "国家")],
)
def test_a_search_by_a_dimension_that_is_not_there_says_so(desk, text, word):
    found = search_models(desk.workspace, text, local_user())
    assert found.status == "rejected"
    assert found.warnings == (f"mine has no dimension '{word}'. It has team, state.",)
