import doctest
import subprocess
import sys
from pathlib import Path

import pytest

from assetmatch import api
from assetmatch.api.setup import init

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_in_the_docs_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    init(api.Workspace.open(Path("tpch")), "tpch")
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert not failed and tried > 15


def test_every_public_name_is_there_and_every_method_is_in_the_docs():
    assert all(getattr(api, name).__name__ == name for name in api.__all__)
    page = PAGE.read_text("utf-8")
    assert [name for name in vars(api.Client) if name[0] != "_" and f"| `{name}(" not in page] == []


def test_importing_the_package_imports_only_what_turns_telemetry_off():
    code = "import sys, assetmatch.api; print(*sorted(m for m in sys.modules if m.startswith('assetmatch')))"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert imported == [
        "assetmatch",
        "assetmatch.api",
        "assetmatch.workspace",
        "assetmatch.workspace.telemetry",
    ]


def test_a_client_follows_a_catalog_that_another_ingests(tmp_path):
    (tmp_path / "assetmatch.yaml").write_text('models: {encoder: ""}')
    client = api.Client(tmp_path)
    for name in ("stores", "outlets"):
        (tmp_path / "shop.sql").write_text(f"CREATE TABLE {name} (city TEXT);")
        api.Client(tmp_path).ingest(tmp_path / "shop.sql")
        assert [found.table for found in client.search("city")] == [name]


def test_an_unreadable_file_in_a_batch_is_an_error(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(b"not a workbook")
    with pytest.raises(api.BadInput, match=r"a\.xlsx"):
        api.Client(tmp_path).parse(tmp_path / "a.xlsx", text="fields: city, amount")
