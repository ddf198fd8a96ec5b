"""Flows across the page's views, in headless Chromium. It runs under .ci/server."""

import re

import pytest
from playwright.sync_api import expect

from assetmatch.api import catalog
from assetmatch.workspace.folder import Workspace
from tests.server.pages import MARKUP, press, visit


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
