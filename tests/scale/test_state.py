"""The same statements of behaviour, on both databases."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

from assetmatch.api import tokens, users
from assetmatch.api.desk import conversations, tasks
from assetmatch.api.desk.asks import Ask
from assetmatch.api.desk.cited import cited
from assetmatch.api.desk.conversations import Conversation
from assetmatch.api.desk.tasks import Task, Work
from assetmatch.api.migration import migrate
from assetmatch.api.users import User
from assetmatch.semantic import log
from assetmatch.semantic.ontology.edits import EditHistory, record_edits
from assetmatch.semantic.ontology.nodes import Metric
from assetmatch.workspace.errors import AssetMatchError, BadInput, Refused, Unavailable
from assetmatch.workspace.folder import CANDIDATES, DRAFT, RUN, Workspace
from assetmatch.workspace.state import transaction
from tests.scale.services import until

ADA, AWKWARD = User("ada"), "100% ? {now} '; DROP TABLE users; -- 订单"


def opened(folder, schema, variable="DATABASE_URL"):
    settings = f"state_url_env: '{variable}', postgres_schema: {schema}, lease: 1"
    (folder / "assetmatch.yaml").write_text(f"scale: {{{settings}}}\nserver: {{max_waiting: 5}}")
    return Workspace.open(folder)


@pytest.fixture(params=["", "DATABASE_URL"], ids=["sqlite", "postgres"])
def space(request, tmp_path, schema):
    yield (workspace := opened(tmp_path, schema, request.param))
    assert workspace.state.exists() == (not request.param)


def at_once(work, count=8):
    """The results of the calls that were not refused."""

    def tried(number):
        with suppress(Refused):
            return work(number)

    with ThreadPoolExecutor(count) as pool:
        return list(filter(None, pool.map(tried, range(count))))


def test_a_token_works_until_it_is_revoked_and_only_by_its_user_or_an_admin(space):
    first, second = tokens.create_token(space, "ada"), tokens.create_token(space, "Bo", "modeller", days=1)
    assert tokens.authenticate(space, second.token) == User("Bo", "modeller")
    assert [one.id for one in tokens.list_tokens(space)] == [second.id, first.id]
    assert [one.name for one in users.list_users(space)] == ["Bo", "ada"]
    with pytest.raises(BadInput):
        tokens.revoke_token(space, second.id, ADA)
    assert tokens.revoke_token(space, first.id, ADA).revoked
    with pytest.raises(Refused):
        tokens.authenticate(space, first.token)


def test_text_stays_text(space):
    tokens.create_token(space, "ada", label=f"{AWKWARD}\0\ud800")
    log.record(space, log.Entry("now", "ada", "search", "\0", AWKWARD, "rejected"))
    log.record(space, log.Entry("now", "bo", "search", "", "other", "ok", rows=3))
    assert tokens.list_tokens(space)[0].label == f"{AWKWARD}\ufffd?"
    assert [one.request for one in log.entries(space, None, 9)] == ["other", AWKWARD]
    assert log.entries(space, "ada", 9) == log.entries(space, None, 9, zero_hits=True)
    with pytest.raises(BadInput):
        conversations.find(space, ADA, f"{AWKWARD}\0")


def test_all_who_changed_a_key_are_kept(space):
    states = [[Metric(code="a", sql=sql, owner=owner)] for sql, owner in ("1x", "2x", "3x", "3y")]
    for name, (before, after) in zip(("ada", "bo", "cy"), pairwise(states), strict=True):
        record_edits(space, name, before, after)
    assert [EditHistory(space).editors("metric:a", "sql", since, "4") for since in "123"] == [
        ["bo", "ada"],
        ["bo"],
        [],
    ]


def test_servers_that_start_at_once_make_one_admin_and_one_admin_always_stays(space):
    assert len(at_once(lambda _: tokens.first_admin(space))) == 1
    names = ["admin", *(users.save_user(space, f"a{number}", "admin").name for number in range(7))]
    assert len(at_once(lambda number: users.save_user(space, names[number], "analyst"))) == 7


def test_of_changes_to_a_conversation_at_once_one_is_kept_and_the_others_are_told(space):
    before = conversations.save(space, ADA, Conversation("one", AWKWARD, "1"))
    conversations.save(space, ADA, Conversation("two", "", "2", run="5"))
    [kept] = at_once(
        lambda n: conversations.save(space, ADA, replace(before, run=f"{n}", judged=True), before)
    )
    assert conversations.history(space, ADA, 1) == [kept]
    assert cited(space) == {DRAFT: {"1", "2"}, CANDIDATES: {"5"}, RUN: {kept.run}}


def test_a_task_has_one_holder_until_the_lease_runs_out(space):
    tasks.add(space, task := Task("t", None), Work(ADA, Ask(AWKWARD)))
    [first] = at_once(lambda _: tasks.take(space, "t"))
    second = until(lambda: tasks.take(space, "t"))
    assert (second.work.what.text, second.starts) == (AWKWARD, 2)
    assert tasks.record(space, replace(task, state="failed"), first.lease) == "lost"
    tasks.give_back(space, second)
    assert (tasks.waiting(space), tasks.waiting(space, "bo")) == (["t"], [])
    third = tasks.take(space, "t")
    tasks.ask_to_cancel(space, ADA, "t")
    assert (third.starts, tasks.record(space, replace(task, state="done"), third.lease)) == (2, "cancelling")
    assert tasks.record(space, task, third.lease) == "lost"
    assert (tasks.find(space, ADA, "t").state, tasks.take(space, "t")) == ("done", None)


def test_the_queue_takes_no_more_than_its_places(space):
    def add(number):
        try:
            tasks.add(space, Task(f"t{number}", None), Work(ADA, "gold"))
        except Unavailable as error:
            return error.rule

    assert at_once(add) == ["queue_full"] * 3


def test_a_damaged_row_and_a_newer_format_are_named(space):
    conversations.save(space, ADA, Conversation("one", "", "1"))
    with transaction(space, conversations.SCHEMA) as database:
        database("UPDATE conversations SET body = ?", b'{"session_id": ')
    with pytest.raises(Unavailable, match="conversation is damaged"):
        conversations.history(space, ADA)
    with transaction(space, conversations.SCHEMA) as database:
        database("UPDATE state_format SET format = 2")
    with pytest.raises(Unavailable, match="Upgrade assetmatch"):
        users.list_users(space)


def test_state_moves_from_sqlite_whole_and_never_over_other_state(tmp_path, schema, cli):
    def everything(space):
        logged, history = log.entries(space, None, 9), conversations.history(space, ADA)
        editors = EditHistory(space).editors("metric:a", "sql", None, "2")
        return tokens.list_tokens(space), logged, history, editors, tasks.waiting(space)

    old = opened(tmp_path, schema, "")
    token = tokens.create_token(old, "ada").token
    record_edits(old, "ada", [], [Metric(code="a", sql="1")])
    for id in "bac":
        conversations.save(old, ADA, Conversation(id, AWKWARD, "1"))
        tasks.add(old, Task(id, id), Work(ADA, "gold"))
        log.record(old, log.Entry("now", "ada", "search", "", id))
    new = opened(tmp_path, schema)
    assert cli.json("migrate")[0]["conversations"] == 3
    assert tokens.authenticate(new, token) == ADA and everything(new) == everything(old)
    with pytest.raises(Refused, match="nothing was copied"):
        migrate(new)
    assert conversations.save(new, ADA, Conversation("d", "", "1")) == conversations.history(new, ADA)[0]


def test_workspaces_in_one_database_do_not_share_tokens(tmp_path, schema):
    token = tokens.create_token(opened(tmp_path, schema), "ada").token
    with pytest.raises(Refused):
        tokens.authenticate(opened(tmp_path, f"{schema}_other"), token)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda url: "", "set DATABASE_URL"),
        (lambda url: url.replace("@", "x@"), "authentication failed"),
        (lambda url: url.replace("postgresql", "sqlite"), "write DATABASE_URL as postgresql://"),
        (lambda url: url.replace("admin:", "admin:p@"), "%40"),
        (lambda url: url.replace("://", ":"), "write DATABASE_URL as postgresql://"),
        (lambda url: f"{url}?sslmod=require", "sslmod"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(tmp_path, schema, postgres, monkeypatch, change, says):
    monkeypatch.setenv("DATABASE_URL", change(postgres.url))
    with pytest.raises(AssetMatchError, match=says) as raised:
        users.list_users(opened(tmp_path, schema))
    assert postgres.password not in raised.value.message
    assert not raised.value.__cause__ and (raised.value.__suppress_context__ or not raised.value.__context__)


def test_a_frozen_database_is_not_waited_for(tmp_path, schema, postgres, monkeypatch):
    space = opened(tmp_path, schema)
    users.save_user(space, "ada")
    with (
        postgres.frozen(),
        monkeypatch.context() as patch,
        pytest.raises(Unavailable, match="does not answer"),
    ):
        patch.setattr("assetmatch.workspace.postgres._SECONDS_TO_ANSWER", 0.5)
        users.list_users(space)
    assert users.list_users(space) == [ADA]


def test_a_missing_extra_is_named(tmp_path, schema, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Unavailable, match=r"assetmatch\[postgres\]"):
        users.list_users(opened(tmp_path, schema))
