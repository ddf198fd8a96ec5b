"""The page in headless Chromium. It runs under .ci/server."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect, sync_playwright

from assetmatch.api import catalog
from assetmatch.intake.spec.model import Spec
from assetmatch.workspace.folder import Workspace
from tests.matcher.reports.runs import every_text_led_by, likely, stored_unread, supported

MARKUP = "<img src=x onerror=alert(1)>"
SCREENSHOT = Path(__file__).parents[1] / "intake" / "examples" / "24_lab.png"
HAND_OVER = """(element, [kind, name, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], name));
    const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    element.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(browser, my_site):
    """Afterwards, no page has failed, been made to show markup, or asked anything of another server."""
    faults, pages = [], []

    def signed_in(user, locale="en-GB"):
        pages.append(page := browser.new_page(locale=locale, viewport={"width": 1280, "height": 800}))
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda sent: (my_site.url not in sent.url or sent.url.endswith("/x")) and faults.append(sent.url),
        )
        page.goto(f"{my_site.url}/#token={my_site.token(user)}")
        expect(page.locator(".ask")).to_be_visible()
        return page

    yield signed_in
    for page in pages:
        page.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def visit(page, name):
    page.get_by_role("link", name=name, exact=True).click()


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


def test_a_metric_is_edited_approved_published_and_queried(open_page):
    modeller, late, reviewer = open_page("modeller"), open_page("admin"), open_page("reviewer")
    for page in (modeller, late):
        visit(page, "Modelling")
        page.get_by_role("link", name=re.compile("^Metrics")).click()
        press(page, "quantity")
    modeller.get_by_role("textbox", name="SQL").fill("SUM(nothing)")
    press(modeller, "Save")
    expect(modeller.get_by_role("alert")).to_contain_text("nothing")
    modeller.get_by_role("textbox", name="SQL").fill("SUM(l_quantity) / 12")
    modeller.get_by_label("Description").fill(f"Dozens {MARKUP}")
    press(modeller, "Save")
    expect(modeller.locator("tbody")).to_contain_text("SUM(l_quantity) / 12")
    press(late, "Save")
    expect(late.get_by_role("alert")).to_contain_text("changed after you opened it")

    visit(reviewer, "Review and publish")
    expect(reviewer.get_by_role("button", name="Publish")).to_be_disabled()
    press(reviewer, "Approve all")
    press(reviewer, "Publish")
    expect(reviewer.locator(".now").filter(has_text="/ 12")).to_be_visible()

    visit(reviewer, "Query")
    reviewer.get_by_label("Question").fill("quantity by ship mode in 1995")
    reviewer.keyboard.press("Enter")
    expect(reviewer.locator(".chart rect")).to_have_count(7)
    expect(reviewer.locator(".facts")).to_contain_text(f"Dozens {MARKUP}")
    expect(reviewer.locator(".facts")).to_contain_text("Approved by reviewer")
    reviewer.get_by_text("Or choose metrics").click()
    reviewer.get_by_label("Grain").select_option("month")
    press(reviewer, "Run")
    expect(reviewer.locator(".chart circle")).to_have_count(7 * 12)

    visit(modeller, "Join graph")
    expect(modeller.locator(".graph .join")).to_have_count(7)
    modeller.locator(".graph .entity").first.press("Enter")
    expect(modeller.get_by_role("dialog")).to_contain_text("l_shipdate")


def test_the_catalog_is_searched_pairs_are_labelled_and_a_token_is_made(open_page, my_site):
    (my_site.root / "more.sql").write_text(f"CREATE TABLE penguins (island TEXT COMMENT '{MARKUP}');")
    catalog.ingest(Workspace.open(my_site.root), [str(my_site.root / "more.sql")], add=True)
    page = open_page("admin")
    visit(page, "Catalog")
    page.get_by_role("searchbox").fill("island")
    press(page, "penguins")
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    page.keyboard.press("Escape")

    visit(page, "Labelling")
    press(page, "Add requirements")
    page.get_by_role("textbox", name="Requirement").fill("o_orderdate and o_clerk")
    press(page, "Add")
    page.get_by_role("radiogroup", name="main.orders").get_by_label("Relevant", exact=True).check()
    press(page, "The rest are irrelevant")
    press(page, "Save and go on")
    expect(page.get_by_text("1 labelled")).to_be_visible()

    visit(page, "Users and tokens")
    press(page, "New user or token")
    page.keyboard.type("ada\n")
    token = page.locator(".secret").first.inner_text()
    assert my_site().get("/api/me", headers={"Authorization": f"Bearer {token}"}).json()["name"] == "ada"


@pytest.mark.parametrize(("locale", "width"), [("en-GB", 1280), ("zh-CN", 390)])
def test_every_view_opens_and_fits_the_window(open_page, locale, width):
    page = open_page("admin", locale)
    page.set_viewport_size({"width": width, "height": 800})
    for link in [*page.locator(".side nav a").all()[1:], page.locator(".side .state")]:
        before = page.locator("h1").inner_text()
        link.click()
        expect(page.locator("h1")).not_to_have_text(before)
        expect(page.locator(".loading, [role=alert]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url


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
