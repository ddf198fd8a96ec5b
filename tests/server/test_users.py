"""Users who leave, names that are alike, and the last admin."""

import json
import os
import secrets
import unicodedata

import httpx2
import pytest
from typer.testing import CliRunner

from assetmatch.api import tokens, users
from assetmatch.api.migration import migrate
from assetmatch.api.users import User
from assetmatch.cli.token import token as token_command
from assetmatch.cli.user import user as user_command
from assetmatch.workspace.errors import AssetMatchError
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import transaction

POSTGRES = "ASSETMATCH_TEST_POSTGRES"
needs_postgres = pytest.mark.skipif(POSTGRES not in os.environ, reason="It runs under .ci/databases.")
FORMAT_1 = "CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, role TEXT NOT NULL)"


def on_postgres(folder):
    settings = f"state_url_env: {POSTGRES}, postgres_schema: test_{secrets.token_hex(4)}"
    (folder / "assetmatch.yaml").write_text(f"scale: {{{settings}}}")
    return Workspace.open(folder)


@pytest.fixture(params=[Workspace.open, pytest.param(on_postgres, marks=needs_postgres)])
def space(request, tmp_path):
    return request.param(tmp_path)


def refusal(call, *arguments):
    with pytest.raises(AssetMatchError) as raised:
        call(*arguments)
    return raised.value.rule


def rule(reply):
    return reply.status_code, reply.json()["error"]["rule"]


def test_a_disabled_user_has_no_token_that_works_until_enabled_again(space):
    first, second = (tokens.create_token(space, "ada", "modeller") for _ in range(2))
    tokens.revoke_token(space, second.id)
    users.set_state(space, "ADA", "disabled")
    assert users.list_users(space) == [User("ada", "modeller", "disabled")]
    assert refusal(tokens.authenticate, space, first.token) == "unauthenticated"
    assert refusal(tokens.create_token, space, "ada", "admin") == "user_disabled"
    assert refusal(users.login_user, space, "ada") == "user_disabled"
    users.set_state(space, "ada", "active")
    assert tokens.authenticate(space, first.token) == User("ada", "modeller")
    assert refusal(tokens.authenticate, space, second.token) == "unauthenticated"


def test_nobody_gets_the_name_of_a_removed_user(space):
    issued = [tokens.create_token(space, "Bob") for _ in range(2)]
    users.set_state(space, "Bob", "removed")
    assert users.list_users(space) == []
    assert all(one.revoked for one in tokens.list_tokens(space))
    assert {refusal(tokens.authenticate, space, one.token) for one in issued} == {"unauthenticated"}
    for name in ("Bob", "bob", "Ｂob"):
        for call in (tokens.create_token, users.save_user, users.login_user):
            assert refusal(call, space, name) == "name_reserved"
        assert refusal(users.set_state, space, name, "active") == "name_reserved"
    assert refusal(users.set_state, space, "Rob", "removed") == "unknown_user"


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("bob", "Bob"),
        ("Straße", "STRASSE"),
        ("ada", "ａｄａ"),
        ("José", unicodedata.normalize("NFD", "JOSÉ")),
    ],
)
def test_names_that_differ_in_case_or_form_are_one(space, stored, typed):
    users.save_user(space, unicodedata.normalize("NFD", stored), "reviewer")
    issued = tokens.create_token(space, typed)
    assert (issued.user, issued.role) == (stored, "reviewer")
    assert users.list_users(space) == [tokens.authenticate(space, issued.token)] == [User(stored, "reviewer")]


def test_two_such_names_of_an_earlier_version_stay_two_users(space):
    with transaction(space, FORMAT_1) as database:
        database("INSERT INTO users VALUES ('Bob', 'reviewer'), ('bob', 'analyst')")
    big, small = tokens.create_token(space, "Bob"), tokens.create_token(space, "bob")
    assert tokens.authenticate(space, big.token) == User("Bob", "reviewer")
    assert refusal(tokens.create_token, space, "BOB") == "ambiguous_user"
    users.set_state(space, "Bob", "removed")
    assert users.list_users(space) == [tokens.authenticate(space, small.token)] == [User("bob")]


@needs_postgres
def test_who_has_left_is_carried_to_postgresql(tmp_path):
    old = Workspace.open(tmp_path)
    issued = tokens.create_token(old, "ada")
    users.set_state(old, "ada", "disabled")
    users.set_state(old, users.save_user(old, "bob").name, "removed")
    assert migrate(new := on_postgres(tmp_path))["inactive_users"] == 2
    assert refusal(tokens.authenticate, new, issued.token) == "unauthenticated"
    assert refusal(tokens.create_token, new, "Bob") == "name_reserved"


def test_the_last_admin_who_can_sign_in_stays(space):
    tokens.create_token(space, "ada", "admin")
    users.save_user(space, "tokenless", "admin")
    tokens.create_token(space, "expired", "admin", days=1e-9)
    tokens.revoke_token(space, tokens.create_token(space, "revoked", "admin").id)
    users.set_state(space, tokens.create_token(space, "away", "admin").user, "disabled")
    for call, change in (
        (users.save_user, "analyst"),
        *((users.set_state, s) for s in ("disabled", "removed")),
    ):
        assert refusal(call, space, "ada", change) == "last_admin"
        assert users.usable_admins(space) == {"ada"}
    users.set_state(space, "away", "active")
    assert users.set_state(space, "ada", "removed").state == "removed"


def test_a_first_admin_gets_no_former_users_name(space):
    users.set_state(space, users.save_user(space, "Admin", "admin").name, "removed")
    assert tokens.first_admin(space).user == "admin1"


def test_a_colleague_leaves_through_rest(my_site):
    admin, gus = my_site("admin"), my_site("gus")
    assert admin.post("/api/users/Gus/disable").json() == {
        "name": "gus",
        "role": "analyst",
        "state": "disabled",
    }
    assert (gus.get("/api/me").status_code, gus.post("/mcp").status_code) == (401, 401)
    assert admin.post("/api/users/gus/enable").is_success
    assert "skunkworks" in gus.get("/api/semantic/models").text
    assert admin.delete("/api/users/gus").is_success
    assert gus.get("/api/me").status_code == 401
    assert rule(admin.post("/api/tokens", json={"user": "GUS"})) == (409, "name_reserved")
    assert rule(admin.delete("/api/users/nobody")) == (404, "unknown_user")
    assert [one["name"] for one in admin.get("/api/users").json()] == ["admin"]


def test_the_admins_last_token_is_revoked_only_when_confirmed(my_site):
    admin = my_site("admin")
    spare = admin.post("/api/tokens", json={"user": "admin"}).json()["id"]
    assert admin.delete(f"/api/tokens/{spare}").is_success
    last = admin.get("/api/tokens").json()[-1]["id"]
    assert rule(admin.delete(f"/api/tokens/{last}")) == (409, "last_admin_token")
    assert rule(admin.put("/api/users", json={"name": "admin", "role": "analyst"})) == (422, "last_admin")
    assert admin.delete(f"/api/tokens/{last}?confirm=true").is_success
    assert admin.get("/api/me").status_code == 401


def test_a_tab_that_was_drawn_for_another_user_or_role_does_nothing(site):
    def expecting(whom):
        return site("admin").put(
            "/api/users", json={"name": "tab", "role": "analyst"}, headers={"Assetmatch-Expected-User": whom}
        )

    assert rule(expecting("admin%3Aada")) == rule(expecting("analyst%3Aadmin")) == (409, "user_changed")
    assert "tab" not in site("admin").get("/api/users").text
    assert expecting("admin%3Aadmin").is_success


def test_a_disabled_user_who_signs_out_is_not_signed_in_again_on_being_enabled(site):
    with httpx2.Client(base_url=site.url, trust_env=False) as browser:
        browser.post("/api/sign-in", headers={"Authorization": f"Bearer {site.token('away')}"})
        site("admin").post("/api/users/away/disable")
        browser.post("/api/sign-out")
        assert site("admin").post("/api/users/away/enable").is_success
        assert browser.get("/api/me").status_code == 401


def test_a_colleague_leaves_on_the_command_line(tmp_path):
    def run(command, *words):
        done = CliRunner().invoke(command, [*words, "--workspace", str(tmp_path)], catch_exceptions=False)
        return done.stdout + done.stderr

    space = Workspace.open(tmp_path)
    only, _ = tokens.create_token(space, "root", "admin"), tokens.create_token(space, "ada")
    assert "ada is disabled" in run(user_command, "disable", "Ada")
    assert json.loads(run(user_command, "list", "--json").splitlines()[0])["state"] == "disabled"
    assert "ada is active" in run(user_command, "enable", "ada")
    assert "ada is removed" in run(user_command, "remove", "ada")
    assert "ada" not in run(user_command, "list") and "removed" in run(token_command, "list")
    assert "No admin can sign in" in run(token_command, "revoke", only.id)
