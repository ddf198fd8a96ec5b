"""CPU time of `ingest` for each format: `python tests/catalogs/timing.py [TABLES]`, and at ten times that."""

import csv
import json
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import openpyxl

from assetmatch.api.catalog import ingest
from assetmatch.workspace.folder import Workspace

FIELDS = 20


def tables(count):
    for table in range(count):
        fields = [(f"col_{at}", f"第{table % 500}类业务的属性{at}") for at in range(FIELDS - 1)]
        yield f"dwd_table{table}_di", f"明细表{table}", [*fields, ("state", "状态 0:正常 1:停用")]


def json_lines(path, count):
    records = (
        {"id": name, "name": name, "title": title, "fields": [{"name": a, "title": b} for a, b in fields]}
        for name, title, fields in tables(count)
    )
    path.write_text("\n".join(map(json.dumps, records)))


def export(path, count):
    with path.open("w", encoding="gb18030", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["表英文名", "表名", "字段英文名", "字段中文名"])
        for name, title, fields in tables(count):
            rows.writerow([name, title, *map("|".join, zip(*fields, strict=True))])


def dictionary(path, count):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["表英文名", "表名", "字段名", "字段说明"])
    for name, title, fields in tables(count):
        for field in fields:
            sheet.append([name, title, *field])
    book.save(path)


def script(path, count):
    with path.open("w", encoding="utf-8") as file:
        for name, title, fields in tables(count):
            columns = ",\n".join(f"  `{a}` varchar(20) NOT NULL COMMENT '{b}'" for a, b in fields)
            file.write(f"CREATE TABLE `{name}` (\n{columns}\n) COMMENT '{title}';\n")


def dbt(path, count):
    nodes = {
        name: {
            "metadata": {"name": name, "schema": "dw", "comment": title},
            "columns": {a: {"name": a, "comment": b} for a, b in fields},
        }
        for name, title, fields in tables(count)
    }
    path.write_text(json.dumps({"metadata": {"dbt_schema_version": "dbt/catalog/v1.json"}, "nodes": nodes}))


def sqlite(path, count):
    with closing(sqlite3.connect(path)) as connection:
        statements = (
            f"CREATE TABLE {name} ({', '.join(f'{a} TEXT' for a, _ in fields)});"
            for name, _, fields in tables(count)
        )
        connection.executescript(f"BEGIN; {''.join(statements)} COMMIT;")


WRITERS = {"jsonl": json_lines, "csv": export, "xlsx": dictionary, "sql": script, "json": dbt, "db": sqlite}


def seconds(suffix, count):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"source.{suffix}")
        WRITERS[suffix](path, count)
        start = time.process_time()
        assert ingest(Workspace.open(Path(folder)), [str(path)]).fields == count * FIELDS
        return time.process_time() - start


if __name__ == "__main__":
    usual = int(sys.argv[1]) if len(sys.argv) > 1 else 3000
    for suffix in WRITERS:
        small, large = seconds(suffix, usual), seconds(suffix, usual * 10)
        print(f"{suffix:6} {small:5.1f} s {large:5.1f} s  ×{large / small:.1f}", flush=True)
