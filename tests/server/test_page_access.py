"""Users, roles, signing in and out, and the light, in headless Chromium. It runs under .ci/server."""

import re

import pytest
from playwright.sync_api import expect

from assetmatch.api import users
from assetmatch.api.desk import polled_readiness
from tests.server.pages import press, visit

TYPED = "Salaries of the board"


def row_of(page, name):
    return page.locator("table").first.get_by_role("row").filter(has=page.get_by_text(name, exact=True))


def roles(site):
    return {user.name: user.role for user in users.list_users(site.desk.workspace)}


def test_arrow_keys_change_no_role_until_it_is_confirmed(open_page, my_site):
    my_site.token("ada")
    page = open_page("admin")
    visit(page, "Users and tokens")
    for ending, role in (("Escape", "analyst"), ("Enter", "reviewer")):
        press(row_of(page, "ada"), "Change role")
        for key in ("ArrowUp", "ArrowUp"):
            page.keyboard.press(key)
        expect(page.get_by_role("radio", name="Reviewer")).to_be_checked()
        assert roles(my_site)["ada"] == "analyst"
        page.keyboard.press(ending)
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert roles(my_site)["ada"] == role


def test_a_colleague_is_disabled_enabled_and_removed(open_page, my_site):
    page, theirs = open_page("admin"), open_page("ada")
    visit(page, "Users and tokens")
    press(row_of(page, "ada"), "Disable")
    press(page.get_by_role("dialog"), "Disable")
    expect(row_of(page, "ada")).to_contain_text("Disabled")
    expect(theirs.get_by_label("Token")).to_be_visible()  # Untouched, it learns of it by itself.
    press(page, "Enable")
    expect(row_of(page, "ada")).to_contain_text("Active")
    assert my_site("ada").get("/api/me").is_success
    press(row_of(page, "ada"), "Remove")
    press(page, "Remove for good")
    expect(row_of(page, "ada")).to_have_count(0)
    assert my_site("ada").get("/api/me").status_code == 401
    press(page, "New user or token")
    page.keyboard.type("Ada\n")
    expect(page.get_by_role("alert")).to_contain_text("ada was removed")


def test_the_last_admin_stays_and_is_warned_of_their_last_token(open_page, my_site):
    users.save_user(my_site.desk.workspace, "tokenless", "admin")
    page = open_page("admin")
    dialog = page.get_by_role("dialog")
    visit(page, "Users and tokens")
    for opening, confirming in (
        ("Change role", "Change the role"),
        ("Disable", "Disable"),
        ("Remove", "Remove for good"),
    ):
        press(row_of(page, "admin"), opening)
        page.keyboard.press("ArrowUp")
        press(dialog, confirming)
        expect(page.get_by_role("alert")).to_contain_text("admin is the only admin who can sign in")
        press(dialog, "Cancel")
    press(page, "Revoke")
    press(dialog, "Revoke")
    expect(page.get_by_text("No admin could sign in after this")).to_be_visible()
    assert my_site("admin").get("/api/me").json()["role"] == "admin"
    press(page, "Revoke it anyway")
    expect(page.get_by_label("Token", exact=True)).to_be_visible()


def expect_a_fresh_page(page, who):
    expect(page.locator(".who")).to_contain_text(who)
    expect(page.locator("textarea")).to_have_value("")
    expect(page.get_by_role("link", name="Modelling")).to_have_count(0)
    assert "skunk" not in page.content() + page.url


def with_text_typed_and_a_secret_shown(page):
    page.locator("textarea").fill(TYPED)
    visit(page, "Query")
    visit(page, "skunkworks")
    expect(page.locator("main")).to_contain_text("secret margin")
    return page


@pytest.fixture
def two_admins(my_site):
    my_site.token("admin"), my_site.token("ada")
    users.save_user(my_site.desk.workspace, "ada", "admin")


@pytest.mark.usefixtures("two_admins")
def test_the_tab_of_a_demoted_user_follows_and_keeps_nothing(open_page, my_site):
    page = with_text_typed_and_a_secret_shown(open_page("ada"))
    users.save_user(my_site.desk.workspace, "ada", "analyst")
    expect(page.locator("#toasts")).to_contain_text("their role changed")
    expect_a_fresh_page(page, "adaAnalyst")


def test_tabs_follow_another_user_who_signs_in_and_out(open_page, my_site):
    first = with_text_typed_and_a_secret_shown(open_page("admin"))
    second = open_page("analyst", beside=first)
    expect_a_fresh_page(first, "analystAnalyst")
    press(second, "Sign out")
    expect(first.get_by_label("Token")).to_be_visible()
    second.get_by_label("Token").fill(my_site.token("ada"))
    press(second, "Sign in")
    expect_a_fresh_page(first, "adaAnalyst")


def test_a_sign_in_link_in_an_open_tab_keeps_nothing_of_the_last_user(open_page, my_site):
    page = with_text_typed_and_a_secret_shown(open_page("admin"))
    page.goto(f"{my_site.url}/#token={my_site.token('analyst')}")
    expect_a_fresh_page(page, "analystAnalyst")


def test_a_tab_that_missed_the_news_does_nothing_in_the_next_users_name(open_page, my_site):
    page = open_page("admin")
    page.route("**/api/health", lambda route: route.abort())
    page.locator("textarea").fill(TYPED)
    page.request.post(f"{my_site.url}/api/sign-in", headers=dict(my_site("analyst").headers))
    press(page, "Read the requirement")
    expect_a_fresh_page(page, "analystAnalyst")
    assert my_site("analyst").get("/api/sessions").json() == []


def test_with_the_server_down_the_light_and_sign_out_say_so(open_page, my_site):
    page = open_page("analyst")
    light = page.locator(".side .state")
    expect(light).to_contain_text("tables")
    my_site.stop_server()
    expect(light).to_have_text("Server unreachable")
    expect(light.locator(".dot")).to_have_class(re.compile("bad"))
    press(page, "Sign out")
    expect(page.get_by_role("dialog")).to_contain_text("You are still signed in")
    my_site.start_server()
    expect(light).to_contain_text("tables")
    press(page, "Try again")
    expect(page.get_by_label("Token")).to_be_visible()


def test_the_light_is_red_while_the_warehouse_is_away(open_page, my_site, monkeypatch):
    monkeypatch.setattr(polled_readiness, "_QUICK_SECONDS", 600)
    page, path = open_page("analyst"), my_site.root / "tpch.duckdb"
    light = page.locator(".side .state")
    expect(light).to_contain_text("tables")
    moved = path.rename(path.with_name("moved.duckdb"))
    light.click()
    expect(light).to_have_text("Warehouse unavailable")
    expect(light.locator(".dot")).to_have_class(re.compile("bad"))
    expect(page.locator(".notice.bad")).to_contain_text("tpch.duckdb")
    moved.rename(path)
    page.reload()
    expect(page.locator("main")).to_contain_text("Agents can get numbers")
    expect(light).to_contain_text("tables")
