"""`--preview` through the installed command, on a run whose queries are built by hand."""

import json

import duckdb
import pytest

from assetmatch.api.catalog import ingest
from assetmatch.api.previews import previewer
from assetmatch.cli.preview import give_previews
from assetmatch.matcher.runs import Batch, read_run, store_batch
from assetmatch.semantic.compiler.query import Column
from assetmatch.workspace.folder import CATALOG, RUN, Workspace
from tests.matcher.reports.runs import unsupported
from tests.semantic.test_previews import answer, listing

HOSTILE = "[red]机密\x1b[2J:smile:\nsecond line"


def configure(folder, warehouses):
    (folder / "assetmatch.yaml").write_text(json.dumps({"semantic": {"warehouses": warehouses}}))


@pytest.fixture
def stored(tmp_path):
    """Stores a run of these answers."""
    with duckdb.connect(tmp_path / "data.duckdb") as database:
        database.execute("CREATE SCHEMA preview")
        database.execute(
            "CREATE TABLE preview.sales AS SELECT 2000 + n AS id, ? AS note FROM range(30) t(n)", [HOSTILE]
        )
    configure(tmp_path, {"sales": {"path": "data.duckdb"}})
    space = Workspace.open(tmp_path)
    ingest(space, [str(tmp_path / "data.duckdb")])
    return lambda *results: store_batch(
        space.shelf(RUN), Batch([], results, []), (), {}, space.shelf(CATALOG).open(), {}
    )


def test_each_line_of_json_has_its_rows_or_its_error(cli, stored):
    stored(answer(listing("gone")), unsupported(id="r2"), answer(listing(), "r3"))
    failed, unplanned, good = cli.json("show", "--preview-rows", 2, code=1)
    assert failed["preview"]["error"]["rule"] == "query_failed" and failed["plans"][0]["sql"]
    assert unplanned["preview"] is None
    assert good["preview"] == {"columns": ["编号"], "rows": [[2000], [2001]], "truncated": True}


def test_the_terminal_shows_cells_as_text_and_numbers_as_they_are(cli, stored):
    stored(answer(listing(shown=Column("s", "note"), limit=1)), answer(listing(), "r2"))
    text = cli("show", "--preview").stdout
    assert "\n[red]机密[2J:smile: second line\nRows: 1\n" in text and "\x1b" not in text
    assert "\n2019\nRows shown: 20. There are more.\n" in text


def test_a_warehouse_that_cannot_be_reached_loses_no_answer(cli, stored, tmp_path):
    stored(answer(listing()))
    (tmp_path / "data.duckdb").unlink()
    text = cli("show", "--preview", code=1).stdout
    assert "SELECT" in text and "Warehouse 'sales' cannot be reached" in text


def test_ctrl_c_in_a_query_stops_the_previews_and_still_gives_every_answer(
    stored, tmp_path, monkeypatch, capsys
):
    run = read_run(stored(answer(listing()), answer(listing("slow"), "r2"), answer(listing(), "r3")))
    execute = duckdb.DuckDBPyConnection.execute

    def interrupted(connection, sql):
        if "slow" in sql:
            raise RuntimeError("Query interrupted")
        return execute(connection, sql)

    monkeypatch.setattr(duckdb.DuckDBPyConnection, "execute", interrupted)
    assert give_previews(previewer(Workspace.open(tmp_path)), run, as_json=True) == 130
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(line["id"], bool(line["preview"])) for line in lines] == [
        ("r1", True),
        ("r2", False),
        ("r3", False),
    ]


def test_with_no_warehouse_nothing_is_matched_and_the_error_says_how_to_add_one(cli, tmp_path):
    duckdb.connect(tmp_path / "my shop.duckdb").close()
    (line,) = cli.json("run", "--text", "sales", "--catalog", "my shop.duckdb", "--preview", code=2)
    assert line["error"]["rule"] == "no_warehouse" and not (tmp_path / ".assetmatch").exists()
    (tmp_path / "assetmatch.yaml").write_text(line["error"]["message"].splitlines()[1].strip())
    assert Workspace.open(tmp_path).config.semantic.warehouses["default"].path == "my shop.duckdb"


@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        (["resume", "1", "add city", "--preview"], "which_warehouse"),
        (["show", "--warehouse", "esat"], "unknown_warehouse"),
        (["show", "--warehouse", "east", "--preview-rows", 0], "bad_rows"),
        (["show", "--warehouse", "east", "--preview-rows", 501], "bad_rows"),
        (["show", "sales", "--warehouse", "east"], "bad_usage"),
    ],
)
def test_a_bad_request_for_a_preview_is_named(cli, stored, tmp_path, arguments, rule):
    configure(tmp_path, {"east": {"path": "data.duckdb"}, "west": {"path": "data.duckdb"}})
    assert cli.json(*arguments, code=2)[0]["error"]["rule"] == rule
