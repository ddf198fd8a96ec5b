"""The installed command, as scripts call it."""

import json
import os
from pathlib import Path

import openpyxl
import pytest

from tools.reference import reference

CATALOG = """表英文名,表名,字段中文名,层级
dwd_pay_di,支付明细表,订单号|门店名称|支付金额|=1+1,DWD
dim_user,[red]用户表<script>,用户ID|性别,DIM
"""
PAYMENTS = "支付报表，需要：门店名称、支付金额"


@pytest.fixture
def catalog(tmp_path):
    (tmp_path / "tables.csv").write_bytes(CATALOG.encode("gb18030"))
    return "tables.csv"


def imported(done):
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_a_workbook_and_a_catalog_in_an_empty_folder_give_a_plan_and_reports(cli, catalog, tmp_path):
    book = openpyxl.Workbook()
    for row in (["支付日报需求"], ["字段名称", "说明"], ["门店名称"], ["支付金额", "实付"], ["退货原因"]):
        book.active.append(row)
    book.save(tmp_path / "req.xlsx")
    profile = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = cli("run", "req.xlsx", "--catalog", catalog, "--annotate", "--json", env=profile)
    (result,) = map(json.loads, done.stdout.splitlines())
    assert (result["source"], result["run"], result["status"], result["provisional"]) == (
        "req.xlsx",
        "1",
        "partial",
        True,
    )
    assert (result["plans"][0]["tables"], result["plans"][0]["missing"]) == (["dwd_pay_di"], ["退货原因"])
    assert result["plans"][0]["fields"][1]["field"] == "dwd_pay_di.支付金额"
    assert result["audit"][0]["effect"]["before"] is None
    assert "torch" not in imported(done)
    assert sorted(path.name for path in (tmp_path / "reports").iterdir()) == [
        "req-run-1.xlsx",
        "run-1.html",
        "run-1.xlsx",
    ]
    assert "<script>," not in (tmp_path / "reports" / "run-1.html").read_text("utf-8")
    assert "[red]用户表<script>" in cli("show", "dim_user").stdout
    assert cli.json("run", "req.xlsx", "--fail-on", "partial", code=3)[0]["error"]["rule"] == "provisional"
    assert "req.xlsx is the requirement itself" in cli("run", "req.xlsx", "--out", "req.xlsx", code=2).stderr


def test_each_stage_works_alone_and_reuses_its_output(cli, catalog):
    cli("ingest", catalog)
    assert [cli.json("index")[0]["reused"] for _ in range(2)] == [False, True]
    draft = cli.json("parse", "--text", PAYMENTS)[0]["draft"]
    cli("parse", "--text", "用户的性别")
    (matched,) = cli.json("match", "--from", draft)
    assert (matched["text"], matched["candidates"][0]["verdict"]) == (PAYMENTS, None)
    (judged,) = cli.json("judge", "--from", matched["run"])
    assert (judged["status"], judged["candidates"][0]["verdict"]) == ("supported", "relevant")
    assert cli.json("resume", judged["run"], "加上退货原因")[0]["status"] == "partial"
    assert cli.json("publish", judged["run"], "--approved-by", "data team")[0]["release"] == "1"
    assert cli.json("show", "release", "1") == [judged]
    assert cli.json("status")[0]["artifacts"]["run"]["count"] == 2


def test_a_batch_with_an_unreadable_file_does_the_rest_and_exits_2(cli, catalog, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.xlsx").write_bytes(b"not a workbook")
    (tmp_path / "in" / "b.txt").write_text(PAYMENTS, "utf-8")
    answer, error = cli.json("run", "in", "--catalog", catalog, code=2)
    assert answer["status"] == "supported" and "a.xlsx" in error["error"]["message"]


def test_with_no_catalog_it_says_what_to_do_and_writes_nothing(cli, tmp_path):
    (line,) = cli.json("run", "--text", PAYMENTS, code=2)
    assert line["error"]["rule"] == "no_catalog" and "--catalog" in line["error"]["message"]
    assert list(tmp_path.iterdir()) == []


def test_a_usage_error_under_json_is_json(cli):
    assert cli.json("run", "--fail-on", "sometimes", code=2)[0]["error"]["rule"] == "bad_usage"


def test_help_loads_nothing_heavy(cli):
    done = cli("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "calibrate" in done.stdout
    assert not imported(done) & {"numpy", "pydantic", "yaml", "sqlglot"}


def test_the_reference_is_up_to_date():
    assert (Path(__file__).parents[2] / "docs" / "reference.md").read_text("utf-8") == reference(), (
        "Run `make reference`."
    )


def test_parse_gives_each_requirements_spec(cli):
    (line,) = cli.json("parse", "--text", "上个月各门店的支付金额")
    assert line["spec"]["unplaced"] == [] and line["spec"]["window"]
    assert "支付金额" in json.dumps(line["spec"], ensure_ascii=False)
