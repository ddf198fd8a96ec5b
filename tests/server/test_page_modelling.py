"""The forms of nodes, in headless Chromium. It runs under .ci/server."""

from playwright.sync_api import expect

from assetmatch.api import models
from assetmatch.semantic.access import local_user
from tests.server.pages import press, visit

API = "/api/semantic"


def open_node(page, site, kind, name):
    page.goto(f"{site.url}/#/nodes/{kind}")
    press(page, name)


def save(page):
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)


def node_of(site, kind, code):
    nodes = site("admin").get(f"{API}/nodes").json()["nodes"]
    return next(one["node"] for one in nodes if (one["kind"], one["code"]) == (kind, code))


def test_aliases_and_enum_values_keep_their_commas_and_the_file_its_comments(open_page, my_site):
    path = my_site.root / "models" / "tpch.yaml"
    before = path.read_text("utf-8").replace(
        "    aliases: [订单]\n", "    aliases:\n      - sale, booked  # Since May.\n    # Checked by audit.\n"
    )
    path.write_text(
        before := before.replace("[F, O, P]}", "[F, O, P, 'a = b, c']}  # From the ERP."), "utf-8"
    )
    page = open_page("modeller")
    open_node(page, my_site, "entity", "order")
    page.get_by_label("Aliases 2").press_sequentially("订单、单据, all")
    status = page.locator("details", has_text="o_orderstatus")
    status.locator("summary").click()
    status.get_by_label("Value 5", exact=True).press_sequentially("Washington, D.C.")
    save(page)
    assert path.read_text("utf-8") == before.replace("May.\n", "May.\n      - 订单、单据, all\n").replace(
        "c']}", "c', 'Washington, D.C.']}"
    )

    press(page, "order")
    status.locator("summary").click()
    status.get_by_label("Value 2, word 1").fill("open, unpaid")
    status.get_by_label("Value 3", exact=True).fill("")
    save(page)
    values = {"F": [], "O": ["open, unpaid"], "a = b, c": [], "Washington, D.C.": []}
    assert node_of(my_site, "entity", "orders")["fields"][-1]["values"] == values
    assert "# From the ERP." in path.read_text("utf-8")


def test_unticking_every_allowed_dimension_allows_none(open_page, my_site):
    def by_ship_mode():
        models.approve(my_site.desk.workspace, "tpch", local_user("olga"))
        models.publish_model(my_site.desk.workspace, "tpch")
        asked = {"model": "tpch", "question": "quantity by ship mode in 1995"}
        return my_site("analyst").post(f"{API}/query", json=asked)

    page = open_page("modeller")
    allowed = page.get_by_role("group", name="Allowed dimensions")
    open_node(page, my_site, "metric", "quantity")
    allowed.get_by_label("ship_mode").check()
    expect(allowed.get_by_label("Any")).not_to_be_checked()
    while (ticked := allowed.get_by_role("checkbox", checked=True)).count():
        ticked.first.click()
    expect(allowed.get_by_text("None is allowed")).to_be_visible()
    save(page)
    assert node_of(my_site, "metric", "quantity")["dimensions"] == []
    assert by_ship_mode().json()["error"]["rule"] == "dimension_not_allowed"

    press(page, "quantity")
    expect(allowed.get_by_text("None is allowed")).to_be_visible()
    allowed.get_by_label("Any").check()
    save(page)
    assert "dimensions" not in node_of(my_site, "metric", "quantity")
    assert len(by_ship_mode().json()["rows"]) == 7


def test_a_new_node_is_sent_with_the_model_that_it_is_made_in(open_page, my_site):
    page = open_page("admin")
    home = page.get_by_label("Made in the model")
    page.goto(f"{my_site.url}/#/nodes/dimension")
    press(page, "New dimension")
    page.get_by_label("Code").fill("skunk_price")
    page.get_by_role("combobox", name="Entity").select_option("skunk_orders")
    page.get_by_label("Field").fill("o_totalprice")
    press(page, "Save")
    expect(home).to_be_focused()  # Of several models, none is assumed.
    home.select_option("skunkworks")
    save(page)
    assert "skunk_price" in (my_site.root / "models" / "skunkworks.yaml").read_text()

    visit(page, "Join graph")
    visit(page, "TPC-H sales")
    expect(page.locator(".graph .join")).to_have_count(7)
    press(page, "New join")
    expect(home).to_have_value("tpch")
