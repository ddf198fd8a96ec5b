"""A small workspace, on words alone, that holds some of everything."""

import json
import shutil
from pathlib import Path

import duckdb

from tests import shop

SEMANTIC = Path(__file__).parents[1] / "semantic"
CONFIG = """\
models: {encoder: "", reranker: ""}
semantic: {warehouses: {default: {path: data.duckdb}}}
"""
REFUNDS = "退款台账，需要：退款单号、退款金额"
STAFF = "Staff list. Fields: full name, salary"
BUDGETS = "Budgets. Fields: dept name, budget"
QUESTION = "sales by channel in 2024"


def write_lines(path, records):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(one, ensure_ascii=False) + "\n" for one in records), "utf-8")


def table(name):
    return {"id": f"extra.{name}", "name": name, "fields": [{"name": f"{name}_id"}, {"name": "weight"}]}


def past(id, text="wage bill"):
    return {"id": id, "text": text, "tables": ["hr.employees"]}


def make_warehouse(root):
    with duckdb.connect(root / "data.duckdb") as database:
        database.execute((root / "data.sql").read_text("utf-8"))


def sources(root):
    """All that a user brings."""
    (root / "models").mkdir(parents=True)
    (root / "assetmatch.yaml").write_text(CONFIG)
    shutil.copy(SEMANTIC / "shop.sql", root / "data.sql")
    shutil.copy(SEMANTIC / "shop.yaml", root / "models")
    make_warehouse(root)
    write_lines(root / "catalog.jsonl", shop.tables())
    write_lines(root / "parcels.jsonl", [table("parcels")])
    write_lines(root / "past.jsonl", [past("h1")])
    write_lines(root / "later.jsonl", [past("h2", "payroll")])
    write_lines(root / "gold" / "shop.jsonl", shop.gold()[:50])
    (root / "staff.csv").write_text("Field,Description\nfull name,\nhire date,first day\n")


def stock(root, command):
    """Runs 1 and 2, with release 1 of run 1; run 3 revises run 2 with feedback."""
    command(root, "ingest", "catalog.jsonl", "data.duckdb")
    command(root, "ingest", "--history", "past.jsonl")
    command(root, "calibrate", "gold/shop.jsonl")
    command(root, "model", "approve", "shop", "--by", "reviewer")
    command(root, "publish", "--model", "shop")
    command(root, "run", "--text", REFUNDS, "--text", "Trade. Fields: sales, channel", "--publish")
    command(root, "match", "--text", STAFF)
    command(root, "judge")
    command(root, "resume", "2", "accept")
