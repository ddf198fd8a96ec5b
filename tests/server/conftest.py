"""Real servers on loopback, in threads, over the TPC-H example and a restricted model beside it."""

import os
import shutil
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx2
import pytest

from assetmatch.api import models, setup, tokens
from assetmatch.api.desk.service import Desk
from assetmatch.api.users import ROLES
from assetmatch.semantic.access import local_user
from assetmatch.server import listening
from assetmatch.server.app import create_app
from assetmatch.workspace.folder import Workspace

collect_ignore_glob = [] if os.environ.get("ASSETMATCH_TEST_SERVER") else ["test_page*.py", "test_fuzzing.py"]

CONFIG = """\
models: {encoder: ''}
semantic:
  warehouses: {default: {path: tpch.duckdb}}
"""
RESTRICTED = """\
models:
  - {code: skunkworks, owner: olga, grants: [gus], primary: [skunk_orders]}
entities:
  - code: skunk_orders
    state: published
    table: main.orders
    key: [o_orderkey]
    time: o_orderdate
    fields: [{code: o_orderkey}, {code: o_orderdate}, {code: o_totalprice}]
metrics:
  - {code: skunk_margin, name: secret margin, state: published, entity: skunk_orders, sql: SUM(o_totalprice)}
knowledge:
  - {code: skunk_note, state: published, about: [metric:skunk_margin], text: Tell nobody.}
"""


class Site:
    """A workspace. Each role has a user of that name."""

    def __init__(self, root):
        self.root, self.url, self._tokens, self._clients = root, "", {}, {}

    def token(self, name):
        if name not in self._tokens:
            role = name if name in ROLES else None
            self._tokens[name] = tokens.create_token(Workspace.open(self.root), name, role).token
        return self._tokens[name]

    def __call__(self, name=None):
        """A client with that user's token, or with none."""
        if name not in self._clients:
            headers = {"Authorization": f"Bearer {self.token(name)}"} if name else {}
            options = {"timeout": 120, "verify": False, "trust_env": False}
            self._clients[name] = httpx2.Client(base_url=self.url, headers=headers, **options)
        return self._clients[name]

    def configure(self, more):
        (self.root / "assetmatch.yaml").write_text(CONFIG + more)

    def run(self, text="Orders: o_orderdate, o_totalprice", user="analyst"):
        reply = self(user).post("/api/agent/run", data={"text": text})
        assert reply.status_code == 200, reply.text
        return reply.json()

    def start(self, count, user="analyst"):
        """A task of `count` requirements."""
        lines = "".join(
            f'{{"id": "q{n}", "text": "o_totalprice of orders, part {n}"}}\n' for n in range(count)
        )
        return self(user).post("/api/agent/run", files={"files": ("many.jsonl", lines.encode())})

    def until_matching(self, task):
        while not (now := self("analyst").get(f"/api/tasks/{task}?wait=0.1").json())["progress"]["done"]:
            assert now["state"] in ("queued", "running"), now

    @contextmanager
    def serving(self):
        self.start_server()
        try:
            yield self
        finally:
            self.stop_server()

    def start_server(self):
        """On the port that it had before, if any."""
        port = urlsplit(self.url).port if self.url else 0
        listener, self.desk = listening.listen("127.0.0.1", port), Desk(self.root)
        self.url, self.app = listening.address(listener), create_app(self.desk)
        self._server = listening.web_server(self.app)
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()

    def stop_server(self):
        while self._clients:
            self._clients.popitem()[1].close()
        self._server.should_exit = True
        self._thread.join()


@pytest.fixture(scope="session")
def make_site(tmp_path_factory):
    template = tmp_path_factory.mktemp("template")
    setup.init(Workspace.open(template), "tpch")
    (template / "models" / "skunkworks.yaml").write_text(RESTRICTED)
    Site(template).configure("")
    workspace = Workspace.open(template)
    models.approve(workspace, "skunkworks", local_user("olga"))
    for code in ("tpch", "skunkworks"):
        models.publish_model(workspace, code)
    return lambda: Site(shutil.copytree(template, tmp_path_factory.mktemp("site"), dirs_exist_ok=True))


@pytest.fixture(scope="session")
def site(make_site):
    """Shared, so its config and models are not to be changed."""
    with make_site().serving() as site:
        yield site


@pytest.fixture
def my_site(make_site):
    with make_site().serving() as site:
        yield site


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(browser, my_site):
    """Afterwards, no page has failed, been made to show markup, or asked anything of another server.

    Each page has a browser profile of its own, unless it is opened as another tab `beside` one.
    """
    faults, profiles = [], []

    def signed_in(user, locale="en-GB", beside=None):
        if not beside:
            profiles.append(browser.new_context(locale=locale, viewport={"width": 1280, "height": 800}))
        page = (beside.context if beside else profiles[-1]).new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda sent: (my_site.url not in sent.url or sent.url.endswith("/x")) and faults.append(sent.url),
        )
        page.goto(f"{my_site.url}/#token={my_site.token(user)}")
        page.locator(".ask").wait_for()
        return page

    yield signed_in
    for profile in profiles:
        profile.close()
    assert faults == []
