from dataclasses import replace
from html.parser import HTMLParser

import openpyxl
import pytest

from assetmatch.matcher.reports.html import HtmlWriter
from assetmatch.matcher.reports.workbook import WorkbookWriter
from assetmatch.vocab.normalise import HAN
from tests.matcher.reports.runs import (
    SQL,
    batch,
    every_text_led_by,
    likely,
    partial,
    run_of,
    stored_unread,
    supported,
    unjudged,
    unsupported,
    with_unplaced,
)


class Page(HTMLParser):
    def __init__(self, folder, run):
        super().__init__()
        self.tags, self.attributes, self.parts = set(), [], []
        HtmlWriter().write(run, folder / "report.html")
        self.feed((folder / "report.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.parts.append(data)


def workbook(folder, run):
    WorkbookWriter().write(run, folder / "report.xlsx")
    return openpyxl.load_workbook(folder / "report.xlsx")


def text_of(*sheets):
    return "\n".join(str(value) for sheet in sheets for row in sheet.values for value in row if value)


@pytest.fixture(params=["workbook", "html"])
def report(request, tmp_path):
    """All the text of a run's report."""
    if request.param == "html":
        return lambda run: "".join(Page(tmp_path, run).parts)
    return lambda run: text_of(*workbook(tmp_path, run))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_report_holds_the_whole_answer(report, language):
    result = partial(language)
    text = report(run_of(result))
    expected = [
        result.text,
        SQL,
        "trade.dwd_order_pay_di.shop_id = location.dim_shop_df.shop_id",
        "trade.dwd_order_di.cancel_rsn",
        "κ = 0.71",
        *result.searched,
        *result.plans[0].warnings,
        *(wanted.name for wanted in result.wanted),
        *(field.reason for field in result.plans[0].fields),
        *(gap.why for gap in result.gaps),
        *(candidate.table for candidate in result.candidates),
        *(words for step in result.audit for words in (step.reason, step.verdict)),
    ]
    assert [words for words in expected if words not in text] == []
    assert bool(HAN.search(text)) == (language == "zh")


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize(("language", "status"), [("en", "Likely"), ("zh", "待确认")])
def test_a_likely_answer_lists_what_to_confirm(report, language, status, size):
    result = likely(language)
    plan, text = result.plans[0], report(run_of(*[result] * size))
    assumed = [words for one in plan.assumptions for words in (one.about, one.text, *one.options)]
    expected = [status, result.reading, *assumed, *plan.fields[-1].alternatives]
    assert [words for words in expected if words not in text] == []
    assert bool(HAN.search(text)) == (language == "zh")


def test_an_answer_opens_with_how_it_was_read(report):
    result = with_unplaced()
    text = report(run_of(result))
    places = [text.index(words) for words in (result.reading, "serves part", "net of tax, key accounts", SQL)]
    assert places == sorted(places)


def test_another_plans_assumptions_are_given_with_it(report):
    result = supported()
    assert "Days are those of" in report(run_of(replace(result, plans=result.plans + likely().plans)))


def test_an_item_is_as_certain_as_its_least_certain_field(tmp_path):
    header, *rows = workbook(tmp_path, run_of(likely()))["Fields"].values
    assert [row[header.index("Certainty")] for row in rows] == ["Proved", "Proved", "Likely"]


def test_an_answer_stored_without_a_reading_is_not_shown_as_proved(report):
    old, new = report(run_of(stored_unread())), report(run_of(supported()))
    assert SQL in old and "Proved" not in old and "lacks the request's conditions" in old
    assert "Proved" in new and "earlier version" not in new


def test_joins_say_which_are_inferred_and_which_multiply_rows(report):
    result = partial()
    risky, declared = (report(run_of(replace(result, plans=(plan,)))) for plan in result.plans[:2])
    assert "inferred key" in risky and "may multiply rows" in risky and "declared key" not in risky
    assert "declared key" in declared and "may multiply rows" not in declared


def test_an_unsupported_answer_shows_what_was_searched_and_no_sql(report):
    text = report(run_of(unsupported(gaps=(), wanted=())))
    assert "refund cause" in text and "cannot serve" in text and "SELECT" not in text


def test_a_batch_says_what_to_build_next(report):
    assert "Fields that the catalog lacks" in report(batch())


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (run_of(partial(provisional=True)), "advice for a person"),
        (run_of(partial("zh", provisional=True)), "仅供人工参考"),
        (run_of(partial(status="unreviewed")), "assetmatch calibrate GOLD"),
        (run_of(unjudged()), "assetmatch judge"),
        (run_of(interrupted=True), "stopped early"),
        (run_of(partial(), degraded=("no encoder",)), "no encoder"),
        (run_of(partial(), partial(degraded=("cut short",))), "cut short"),
    ],
)
def test_what_limits_trust_comes_before_any_answer(tmp_path, run, words):
    book = workbook(tmp_path, run)
    assert words in book.worksheets[0]["A3"].value
    assert all(book.sheetnames[0] in sheet["A1"].value for sheet in book.worksheets[1:])
    assert words in "".join(Page(tmp_path, run).parts).partition("3,000")[2][:300]


def test_a_sound_run_has_no_notice(report):
    text = report(run_of(supported()))
    assert not any(word in text for word in ("Provisional", "Unreviewed", "Interrupted", "Degraded"))


def test_every_degraded_entry_is_given_however_many(report):
    entries = tuple(f"sheet {number} was skipped." for number in range(30))
    text = report(batch(degraded=entries))
    assert all(entry in text for entry in entries)


def test_the_fields_sheet_has_a_row_for_each_wanted_field_of_each_requirement(tmp_path):
    run = batch()
    rows = list(workbook(tmp_path, run)["Fields"].values)[1:]
    assert [row[:2] for row in rows] == [
        (one.id, wanted.name) for one in run.results for wanted in one.wanted
    ]


def test_a_batchs_short_list_of_candidates_keeps_every_useful_one(tmp_path):
    result = partial()
    run = run_of(replace(result, candidates=result.candidates[::-1]), supported(id="r2"))
    ranks = [row[1] for row in workbook(tmp_path, run)["Candidates"].values if row[0] == "r1"]
    assert ranks == [1, 2, 3, 4, 5, 14, 15]


@pytest.mark.parametrize(
    "run", [batch(size=3, kinds=(with_unplaced, likely, unsupported)), run_of(likely())], ids=["batch", "one"]
)
def test_users_text_stays_text(tmp_path, run):
    run = replace(run, degraded=("skipped",))
    book = workbook(tmp_path, every_text_led_by("=1+\x00", run))
    assert {cell.data_type for sheet in book for row in sheet for cell in row if cell.value} == {"s", "n"}

    markup = '"><img src=x>{{ 7 * 7 }}</title><script>'
    clean, page = Page(tmp_path, run), Page(tmp_path, every_text_led_by(markup, run))
    assert (page.tags, dict(page.attributes).keys()) == (clean.tags, dict(clean.attributes).keys())
    assert markup + "Amount paid" in "".join(page.parts)


def test_the_page_needs_nothing_outside_itself(tmp_path):
    page = Page(tmp_path, batch())
    places = {f"#{value}" for name, value in page.attributes if name == "id"}
    links = {value for name, value in page.attributes if name in ("href", "src")}
    assert links and links <= places
    assert not page.tags & {"script", "link", "img"}
    assert not any(words in "".join(page.parts) for words in ("url(", "@import"))
