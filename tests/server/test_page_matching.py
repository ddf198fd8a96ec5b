"""Matching on the page, in headless Chromium. It runs under .ci/server."""

from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

from assetmatch.api import catalog
from assetmatch.intake.spec.model import Spec
from tests.matcher.reports.runs import every_text_led_by, likely, stored_unread, supported
from tests.server.pages import MARKUP, press, visit

SCREENSHOT = Path(__file__).parents[1] / "intake" / "examples" / "24_lab.png"
HAND_OVER = """(element, [kind, name, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], name));
    const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    element.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


def test_a_requirement_is_described_corrected_matched_followed_up_and_exported(open_page):
    page = open_page("analyst")
    assert "token" not in page.url
    expect(page.get_by_role("link", name="Modelling")).to_have_count(0)
    page.keyboard.type("Orders: o_orderdate, o_clerk, o_totalprice")
    page.keyboard.press("Control+Enter")
    press(page, "Remove o_clerk")
    page.get_by_label("Title").fill(f"Orders {MARKUP}")
    press(page, "Find tables")
    # The title's `<` and `=` are read as conditions, which have rows of their own.
    fields = page.locator(".coverage tbody th", has_not_text="onerror")
    expect(fields).to_have_text(["o_orderdate", "o_totalprice"])
    expect(page.locator(".coverage")).to_contain_text("<img src=x onerror")
    expect(page.locator(".coverage")).to_contain_text("o_totalprice")
    expect(page.locator("h1")).to_have_text(f"Orders {MARKUP}")

    # Not a tag, which would be understood as a condition. Taken for HTML, this would show as one.
    page.get_by_label("Follow up").fill("&lt;img&gt;")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("'&lt;img&gt;' was not understood")
    page.get_by_label("Follow up").fill("add o_orderpriority")
    page.keyboard.press("Enter")
    expect(page.locator(".coverage")).to_contain_text("o_orderpriority")
    press(page, "Accept plan 1")
    expect(page.locator(".rounds")).to_contain_text("accept")
    with page.expect_download() as download:
        press(page, "Excel")
    assert download.value.path().read_bytes().startswith(b"PK")

    visit(page, "History")
    visit(page, f"Orders {MARKUP}")
    page.reload()
    expect(fields).to_have_count(3)
    press(page, "Sign out")
    expect(page.get_by_label("Token")).to_be_focused()


def test_a_dropped_file_and_a_pasted_screenshot_are_read_in_chinese(open_page):
    page = open_page("analyst", "zh-CN")
    page.locator(".ask").evaluate(HAND_OVER, ["drop", "零件.txt", list("零件清单：品牌、零售价".encode())])
    page.locator("textarea").evaluate(HAND_OVER, ["paste", "image.png", list(SCREENSHOT.read_bytes())])
    press(page, "解析需求")
    expect(page.get_by_label("字段", exact=True).first).to_have_value("品牌")
    page.locator(".batch nav button").nth(1).click()
    expect(page.locator(".batch")).to_contain_text("image.png")
    assert page.get_by_label("字段", exact=True).count() > 2
    press(page, "EN")
    expect(page.locator("h1")).to_have_text("Is this what you meant?")


def test_an_arrow_key_in_the_list_of_filters_adds_none(open_page, my_site):
    (my_site.root / "more.sql").write_text("CREATE TABLE ods_orders_di (o_orderdate DATE);")
    catalog.ingest(my_site.desk.workspace, [str(my_site.root / "more.sql")], add=True)
    page = open_page("analyst")
    page.keyboard.type("Orders: o_orderdate, o_totalprice")
    page.keyboard.press("Control+Enter")
    page.get_by_label("Leave out").press("ArrowDown")
    removers = page.get_by_role("button", name="Remove the filter")
    expect(removers).to_have_count(0)
    press(page, "Add the filter")
    expect(removers).to_have_count(1)


def test_rounds_are_shown_while_a_task_runs(open_page, my_site):
    (my_site.root / "assetmatch.yaml").unlink()  # On words alone, nothing is reviewed.
    page = open_page("analyst")
    page.goto(f"{my_site.url}/#/task/{my_site.start(5000).json()['task_id']}")
    expect(page.locator(".live .rounds")).to_contain_text("Retrieve")
    expect(page.locator("main")).to_contain_text("o_totalprice of orders")
    press(page, "Stop, and show the best so far")
    expect(page.locator(".coverage")).to_be_visible()


def test_a_file_that_cannot_be_read_is_named(open_page):
    page = open_page("analyst")
    page.locator(".ask").evaluate(HAND_OVER, ["drop", "tool.exe", list(b"MZ")])
    press(page, "Read the requirement")
    expect(page.get_by_role("alert")).to_contain_text("tool.exe")
    expect(page.get_by_role("button", name="Remove tool.exe")).to_be_visible()


def answering(page, *results):
    """Opens a conversation whose answers are these, in place of the matcher's."""

    def reply(route):
        route.fulfill(json=route.fetch().json() | {"results": msgspec.to_builtins(results)})

    session = page.request.post(
        page.url.partition("#")[0] + "api/agent/run", data={"text": "Orders: o_clerk"}
    )
    page.route("**/api/sessions/*", reply)
    page.goto(f"{page.url.partition('#')[0]}#/session/{session.json()['session_id']}")


@pytest.mark.parametrize(("locale", "status"), [("en-GB", "Likely"), ("zh-CN", "待确认")])
def test_a_likely_answer_shows_its_reading_assumptions_and_alternatives(open_page, locale, status):
    page, result = open_page("analyst", locale), likely(locale[:2], spec=Spec(unplaced=("net of tax",)))
    result = replace(result, plans=result.plans + supported(locale[:2]).plans)
    answering(page, every_text_led_by(MARKUP, result))
    expect(page.locator(".reading")).to_contain_text(MARKUP + result.reading)
    expect(page.locator(".standing .pill").first).to_have_text(status)
    expect(page.locator(".coverage .cell .pill")).to_have_text([status])
    for words in ("net of tax", *result.plans[0].fields[-1].alternatives):
        expect(page.locator("main")).to_contain_text(words)
    for one in result.plans[0].assumptions:
        for words in (one.about, one.text, *one.options):
            expect(page.locator(".assumed")).to_contain_text(words)
    page.get_by_role("radio").nth(1).check()
    expect(page.locator(".assumed")).to_be_empty()


def test_an_answer_stored_without_a_reading_is_not_shown_as_proved(open_page):
    page = open_page("analyst")
    answering(page, stored_unread())
    expect(page.locator("main")).to_contain_text("An earlier version stored this answer")
    expect(page.locator("main")).not_to_contain_text("Proved")
