"""A warehouse or an LLM that hangs."""

import pytest

from assetmatch.semantic.engines import connect
from assetmatch.workspace import llm
from assetmatch.workspace.config import config_with
from assetmatch.workspace.config.llm import LlmSettings
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import CALIBRATION, CATALOG, Workspace
from tests.faults import silent, stock


@pytest.mark.parametrize(
    ("engine", "url", "opening"),
    [
        ("postgres", "postgresql://me:hunter2@127.0.0.1:{}/dw?connect_timeout=2", silent.nothing),
        ("postgres", "postgresql://me:hunter2@127.0.0.1:{}/dw", silent.postgres_login),
        ("mysql", "mysql://me:hunter2@127.0.0.1:{}/dw", silent.nothing),
    ],
    ids=["postgres-before-login", "postgres-after-login", "mysql"],
)
def test_a_warehouse_that_stops_answering_is_given_up(engine, url, opening, tmp_path, monkeypatch):
    monkeypatch.setattr(f"assetmatch.semantic.engines.{engine}.SECONDS_OF_GRACE", 0.1)
    config = config_with(semantic={"warehouses": {"default": {"engine": engine}}, "timeout": 0.1})
    with silent.hanging(opening) as port:
        monkeypatch.setenv("ASSETMATCH_WAREHOUSE_URL", url.format(port))
        with (
            pytest.raises(Unavailable) as caught,
            connect(Workspace(tmp_path, config), "default") as warehouse,
        ):
            warehouse.select("SELECT 1")
    assert caught.value.rule == "unavailable" and "hunter2" not in caught.value.message
    assert ("stopped answering" in caught.value.message) == (opening is silent.postgres_login)


def test_ingest_gives_up_on_a_database_that_stops_answering_and_keeps_the_catalog(root, command):
    (root / "assetmatch.yaml").write_text(f"{stock.CONFIG}catalog: {{timeout: 0.3}}\n")
    with silent.hanging(silent.postgres_login) as port:
        error = command(root, "ingest", f"postgresql://me:hunter2@127.0.0.1:{port}/dw", code=1).error
    assert "catalog.timeout" in error["message"] and "hunter2" not in error["message"]
    assert Workspace.open(root).shelf(CATALOG).ids() == ["1"]


def test_an_llm_that_only_sends_blank_lines_is_given_up_each_time(monkeypatch):
    monkeypatch.setattr(llm, "_SECONDS_BETWEEN_TRIES", 0)
    with silent.hanging(silent.blank_lines) as port:
        client = llm.Llm(
            LlmSettings(base_url=f"http://127.0.0.1:{port}/v1", model="m", timeout=0.3, retries=0)
        )
        for _ in range(2):
            with pytest.raises(Unavailable, match="did not answer in"):
                client.ask("system", "user")


def test_with_an_llm_that_hangs_a_document_is_still_read_and_no_kappa_is_stored(root, command):
    with silent.hanging(silent.nothing) as port:
        settings = f"llm: {{base_url: 'http://127.0.0.1:{port}/v1', model: m, timeout: 0.1, retries: 0}}\n"
        (root / "assetmatch.yaml").write_text(f"{stock.CONFIG}{settings}stages: {{judge: llm}}\n")
        (draft,) = command(root, "parse", "staff.csv").lines
        assert [wanted["name"] for wanted in draft["wanted"]] == ["full name", "hire date"]
        assert any("did not answer" in problem for problem in draft["degraded"])
        assert command(root, "calibrate", "gold/shop.jsonl", code=1).error["rule"] == "llm_timeout"
    assert Workspace.open(root).shelf(CALIBRATION).ids() == ["1"]
