import csv
import io
import json
import os

import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

from assetmatch.cli.main import application
from assetmatch.workspace.errors import AssetMatchError

YEAR = ("--from", "2024-01-01", "--to", "2024-12-31")


@pytest.fixture
def run(my_shop, monkeypatch):
    monkeypatch.chdir(my_shop.root)
    return lambda *args, **more: CliRunner().invoke(application(), args, catch_exceptions=False, **more)


def test_the_installed_command_answers_refuses_and_loads_no_parser(tpch, cli):
    intent = {
        "metrics": ["order_count"],
        "start": "1995-01-01",
        "end": "1995-01-31",
        "grain": "month",
        "top_n": None,
    }
    arguments = "query", "tpch", "--intent", "-", "--json", "--workspace", tpch.root
    done = cli(*arguments, input=json.dumps(intent), env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    answer = json.loads(done.stdout)
    assert (answer["columns"], answer["rows"]) == (["period", "order_count"], [["1995-01-01", 165]])
    assert (answer["release"], answer["truncated"], answer["warnings"]) == ("1", False, [])
    assert not {"sqlglot", "numpy", "pandas", "sqlalchemy"} & set(done.stderr.split())
    refused = cli(*arguments, input=json.dumps(intent | {"metrics": ["profit"]}), code=3)
    assert json.loads(refused.stdout)["error"]["rule"] == "unknown_metric"


def test_options_make_an_intent(run):
    options = "-m", "sales,units", "--by", "quarter", "--by", "band", "--where", "channel not in store, app"
    answer = json.loads(
        run("query", "shop", *options, *YEAR, "--order-by", "sales:asc", "--top", "1", "--json").stdout
    )
    assert answer["rows"] == [["2024-01-01", "small", 30, 80]]


def test_a_question_shows_its_reading_rows_and_statement(run):
    shown = run("query", "shop", "2024年各 channel 的销售额").stdout
    assert shown.startswith("Read as: sales; by channel; from 2024-01-01 to 2024-12-31\n")
    assert "\nNULL        30\n" in shown and "Owner: olga" in shown and "Release: shop 1" in shown


def test_explain_needs_no_warehouse(run, my_shop):
    my_shop.database.unlink()
    done = run("query", "shop", "-m", "sales", *YEAR, "--explain", "--dialect", "mysql")
    assert done.stdout.startswith("SELECT SUM(orders.`total`) AS sales") and "Metric: sales" in done.stderr


def test_exports_keep_text_as_text_and_carry_the_statement(run, my_shop):
    asked = "query", "shop", "-m", "customer_count", "--by", "tier", *YEAR
    assert list(csv.reader(io.StringIO(run(*asked, "--csv").stdout)))[1] == ["'=1+1", "1"]
    run(*asked, "--out", "rows.csv")
    assert "COUNT(*) over customers" in (my_shop.root / "rows.statement.txt").read_text()
    run(*asked, "--out", "rows.xlsx")
    book = load_workbook(my_shop.root / "rows.xlsx")
    assert [(cell.value, cell.data_type) for cell in book["Rows"][2]] == [("=1+1", "s"), (1, "n")]
    assert "COUNT(*) over customers" in book["Statement"]["B2"].value


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("sales in 2024", "--where", "channel=web"),
        ("-m", "sales", "--where", "size>=1"),
        ("-m", "sales", "--where", "tier='gold'"),
        ("-m", "sales", "--out", "rows.pdf"),
        ("--intent", "missing.json"),
    ],
)
def test_bad_usage_is_an_error_and_nothing_is_ignored(run, arguments):
    with pytest.raises(AssetMatchError) as error:
        run("query", "shop", *arguments)
    assert error.value.exit_code == 2


def test_the_model_commands(run, my_shop):
    assert "restricted" in run("model", "list").stdout
    assert "no model" in run("model", "list", "--as", "eve").stdout
    assert "sql: MAX(amount)" in run("model", "show", "shop", "largest").stdout
    assert "sales_per_unit" in run("model", "impact", "shop.items.units").stdout
    assert json.loads(run("model", "search", "销售额", "--json").stdout)["hits"][0]["code"] == "sales"
    assert "销售额" in run("model", "log").stdout
    assert json.loads(run("model", "export", "shop").stdout)["version"] == "0.1.1"
    my_shop.edit("MAX(amount)", "MIN(amount)")
    assert run("model", "check").exit_code == 3
    assert "Approved by ada: largest" in run("model", "approve", "shop", "--by", "ada").stdout
    assert run("model", "check", "shop").exit_code == 0
    my_shop.release()
    assert "MAX(amount) -> MIN(amount)" in run("model", "diff", "shop").stdout


def test_ingest_lists_what_its_changes_reach(run, my_shop):
    assert "reach" not in run("ingest", "data.duckdb").stdout
    my_shop.load("DROP TABLE shop.visits", ingest=False)
    reached = "shop.visits was dropped: entities visits; metrics visit_count; releases shop 1"
    assert f"high    {reached}" in run("ingest", "data.duckdb").stdout
    done = run("ingest", "data.duckdb", "--json")
    assert json.loads(done.stdout)["tables"] == 6 and reached in done.stderr
