"""The query form and the query log, in headless Chromium. It runs under .ci/server."""

import re

import duckdb
import pytest
from playwright.sync_api import expect

from assetmatch.api import catalog, models
from assetmatch.semantic.access import local_user
from tests.server.pages import MARKUP, press, visit
from tests.server.test_query_log import fill

CITIES = """\
models:
  - {code: cities, visibility: public, primary: [visits]}
entities:
  - code: visits
    state: published
    table: main.visits
    key: [id]
    time: day
    fields: [{code: id}, {code: day}, {code: city}, {code: floor, values: [1, 2]}, {code: paid}]
dimensions:
  - {code: city, state: published, entity: visits, field: city}
  - {code: floor, state: published, entity: visits, field: floor}
metrics:
  - code: takings
    state: published
    entity: visits
    sql: SUM(paid)
    secondary: [{layer: ads, entity: visits, sql: SUM(paid) * 2}]
"""
VISITS = """\
CREATE TABLE visits AS SELECT id, DATE '1995-03-01' AS day, city, floor, paid FROM (VALUES
    (1, 'Washington, D.C.', 1, 1000), (2, 'Washington', 1, 200), (3, 'Bern', 2, 30), (4, NULL, 2, 400)
) AS given(id, city, floor, paid)"""


@pytest.fixture
def page(open_page, my_site):
    """The query view of a model whose rows tell each filter from the others."""
    workspace, path = my_site.desk.workspace, my_site.root / "tpch.duckdb"
    with duckdb.connect(path) as warehouse:
        warehouse.execute(VISITS)
    catalog.ingest(workspace, [str(path)])
    (my_site.root / "models" / "cities.yaml").write_text(CITIES)
    models.approve(workspace, "cities", local_user("olga"))
    models.publish_model(workspace, "cities")
    page = open_page("analyst")
    page.goto(f"{my_site.url}/#/query/cities")
    return page


def ask(page, question):
    page.get_by_label("Question").fill(question)
    with page.expect_response("**/query") as answered:
        page.keyboard.press("Enter")
    expect(page.locator(".asking details")).not_to_have_attribute("open", "")
    page.get_by_text("Or choose metrics").click()
    return answered.value.json()


def cells(page):
    return page.locator(".tall tbody td")


def test_a_filter_value_with_a_comma_is_one_value(page):
    page.get_by_role("checkbox", name="takings").check()
    page.get_by_label("From").fill("1995-01-01")
    page.get_by_label("To", exact=True).fill("1995-12-31")
    press(page, "Filter")
    page.get_by_label("Operator").select_option("not_in")
    page.get_by_label("Value 1").press_sequentially("Washington, D.C.")
    press(page, "Run")
    expect(cells(page)).to_have_text(["630"])
    expect(page.locator(".facts")).to_contain_text('city not_in "Washington, D.C."')
    page.get_by_label("Value 2").fill("Bern")
    page.get_by_role("checkbox", name="(none)").check()
    press(page, "Run")
    expect(cells(page)).to_have_text(["200"])


def test_the_order_of_a_ranking_is_shown_and_can_be_changed(page):
    ask(page, "city with the lowest takings in 1995")
    expect(page.get_by_label("Order by")).to_have_value("takings")
    expect(page.get_by_label("Direction")).to_have_value("asc")
    page.get_by_label("Top", exact=True).fill("2")
    press(page, "Run")
    expect(cells(page)).to_have_text(["Bern", "30", "Washington", "200"])
    expect(page.locator(".facts")).to_contain_text("takings · Lowest first · Top 2")
    page.get_by_label("Direction").select_option("desc")
    press(page, "Run")
    expect(cells(page)).to_have_text(["Washington, D.C.", "1,000", "–", "400"])
    page.get_by_label("Order by").select_option("city")
    page.get_by_role("checkbox", name="city").uncheck()
    expect(page.get_by_label("Order by")).to_have_value("takings")


def test_the_form_shows_and_sends_every_part_of_an_intent(page):
    intent = {
        "metrics": ["takings"],
        "dimensions": ["floor", "city"],
        "filters": [
            {"dimension": "city", "op": "not_in", "values": ["Washington, D.C.", None]},
            {"dimension": "floor", "op": "in", "values": ["2"]},
        ],
        "start": "1995-01-01",
        "end": "1995-12-31",
        "grain": "month",
        "order_by": {"field": "period", "direction": "asc"},
        "top_n": 3,
        "data_layer": "ads",
        "allow_overlap": True,
    }

    def read_as_that(route):
        route.continue_(post_data={"model": "cities", "intent": intent})

    page.route("**/api/semantic/query", read_as_that, times=1)
    assert ask(page, "anything")["intent"].keys() == intent.keys(), "The form needs a control for a new part."
    shown = {"Value 1": "Washington, D.C.", "Grain": "month", "Order by": "period", "Data layer": "ads"}
    for label, value in shown.items():
        expect(page.get_by_label(label)).to_have_value(value)
    ticked = ["takings", "city", "floor", "(none)", "2", "Let groups overlap"]
    expect(page.locator("label:has([type=checkbox]:checked)")).to_have_text(ticked)
    with page.expect_request("**/query") as sent:
        press(page, "Run")
    assert sent.value.post_data_json["intent"] == intent
    expect(cells(page)).to_have_text(["1995-03-01", "2", "Bern", "60"])


def test_all_calls_are_paged_and_filtered_in_the_log(open_page, my_site):
    fill(my_site.desk.workspace)
    my_site("ada").post("/api/semantic/query", json={"model": "tpch", "intent": {"metric": MARKUP}})
    page = open_page("admin")
    visit(page, "Query log")
    extent, rows = page.locator("main span[role=status]"), page.locator("tbody tr")
    expect(rows.first).to_contain_text(MARKUP)
    expect(rows.first).to_contain_text("bad_request")
    for first in range(1, 200, 50):
        expect(extent).to_have_text(f"{first}–{first + 49} of 206 calls")
        press(page, "Older")
    expect(rows.last).to_contain_text("Call 0")
    expect(page.get_by_role("button", name="Older")).to_be_disabled()
    for label, value in (
        ("User", "gus"),
        ("Model", "other"),
        ("Outcome", "unknown_metric"),
        ("Call", "question"),
    ):
        page.get_by_role("combobox", name=label).select_option(value)
    expect(extent).to_have_text("1–6 of 6 calls, of 206 in all")
    page.get_by_label("From").fill("2026-01-02")
    page.get_by_label("Request contains").fill("call 14")
    expect(rows).to_have_text([re.compile("Call 145")])


def test_with_no_model_to_query_the_page_gives_the_servers_reason(open_page):
    page, reason = open_page("analyst"), {"rule": "bad_model", "message": "A file cannot be read."}
    page.route("**/semantic/models?", lambda route: route.fulfill(json=[]))
    page.route("**/semantic/readiness?", lambda route: route.fulfill(json={"blockers": [reason]}))
    visit(page, "Query")
    expect(page.locator(".notice")).to_have_text(reason["message"])
    expect(page.get_by_text("No model is released")).to_have_count(0)
