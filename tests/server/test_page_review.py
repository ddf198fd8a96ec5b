"""Reviewing, withdrawing and restricted models, in a browser."""

from playwright.sync_api import expect

from assetmatch.api import tokens
from assetmatch.workspace.folder import Workspace
from tests.server.console import ask, release, revenue, rewrite, rule
from tests.server.pages import MARKUP, press, visit
from tests.server.test_approvals import SECONDARY, change, repoint_discount


def open_node(page, tab, name):
    visit(page, "Modelling")
    page.get_by_role("link", name=tab).click()
    press(page, name)
    return page.get_by_role("dialog")


def test_a_reviewer_reads_what_changed_and_by_whom(my_site, open_page):
    repoint_discount(my_site("modeller"))
    change(my_site("admin"), "metric", "revenue", secondary=[SECONDARY], description=MARKUP)
    page = open_page("reviewer")
    visit(page, "Review and publish")
    changed = page.locator("section", has_text="Changed since the last approval").get_by_role("row")
    field = changed.filter(has_text="l_discount → l_tax")
    expect(field).to_contain_text("modeller")
    expect(field).to_contain_text("discount_rate")
    expect(changed.filter(has_text="metric:revenue@dws")).to_contain_text("SUM(o_totalprice)admin")
    expect(changed.filter(has_text=MARKUP).first).to_contain_text("admin")
    press(page, "Approve all")
    expect(changed).to_have_count(0)


def test_an_admin_withdraws_a_release_and_a_reviewer_cannot(my_site, open_page):
    change(my_site("modeller"), "metric", "revenue", sql="SUM(l_extendedprice)")
    release(my_site)
    reviewer, admin = open_page("reviewer"), open_page("admin")
    for page in reviewer, admin:
        page.goto(f"{my_site.url}/#/review/tpch")
        expect(page.locator(".now").first).to_be_visible()
    expect(reviewer.get_by_role("button", name="Withdraw…")).to_have_count(0)
    press(admin, "Withdraw…")
    admin.get_by_role("dialog").get_by_label("Release").select_option("2")
    press(admin, "Withdraw")
    expect(admin.get_by_text("Release 1 is the only one")).to_be_visible()
    assert revenue(my_site("analyst"))["release"] == "1"


def test_a_metric_made_with_the_forms_defaults_stays_in_its_restricted_model(my_site, open_page):
    tokens.create_token(Workspace.open(my_site.root), "olga", "modeller")
    rewrite(my_site, "skunkworks", "[skunk_orders]", "[skunk_orders, orders]")
    page = open_page("olga")
    form = open_node(page, "Metrics", "New metric")
    form.get_by_label("Code", exact=True).fill("board_margin")
    form.get_by_label("Entity").first.select_option("orders")
    form.get_by_label("SQL", exact=True).fill("SUM(o_totalprice) / 7")
    form.get_by_label("Made in the model").select_option("skunkworks")
    press(page, "Save")
    expect(page.get_by_role("row", name="board_margin")).to_contain_text("skunkworks")
    release(my_site)
    assert rule(ask(my_site("analyst"), "board_margin")) == "unknown_metric"

    open_node(page, "Models", "skunkworks").get_by_label("Owner").fill("Finance team")
    press(page, "Save")
    expect(page.get_by_role("row", name="skunkworks")).to_contain_text("Finance team")


def test_removing_a_field_that_a_published_metric_reads_is_refused(open_page):
    page = open_page("modeller")
    form = open_node(page, "Entities", "order line")
    field = form.locator("details", has_text="l_discount")
    field.locator("summary").click()
    field.get_by_role("button", name="Remove").click()
    press(page, "Save")
    expect(form.get_by_role("alert")).to_contain_text("metric:revenue")


def test_through_a_typing_error_numbers_are_served_and_the_line_is_shown(my_site, open_page):
    page = open_page("modeller")
    rewrite(my_site, "tpch", "    visibility: public", "   visibility: public")
    visit(page, "Query")
    page.get_by_label("Question").fill("quantity by ship mode in 1995")
    page.keyboard.press("Enter")
    expect(page.locator(".chart rect")).to_have_count(7)
    for view in "Modelling", "Review and publish":
        visit(page, view)
        expect(page.get_by_text("models/tpch.yaml, line 13").first).to_be_visible()

    (my_site.root / "models" / "tpch.yaml").unlink()
    page.locator("a.state").click()
    expect(page.get_by_text("Model tpch is no longer in models/").first).to_be_visible()
