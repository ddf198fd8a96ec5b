"""SQL for an entry that stands for several tables."""

import duckdb
import pytest

from assetmatch import api

NAME, AMOUNT = "store_name TEXT", "pay_amount INT"


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        ("payments_0 payments_1", [("A", 2.0)]),
        ("payments_20240101 payments_20240102 payments", [("A", 5.0)]),
        ("payments_20240101 payments_20240102", [("A", 2.0)]),
    ],
    ids=["all numbered shards", "the real table", "all dated shards of events"],
)
def test_an_average_is_over_all_the_rows(tmp_path, names, rows):
    script = ""
    for number, name in enumerate(names.split()):
        columns = f"{NAME}, {AMOUNT}" if number % 2 else f"{AMOUNT}, {NAME}"
        script += f"CREATE TABLE {name} ({columns});\n"
        values = f"('A', {2 * number}), ('A', {2 * number + 2})"
        script += f"INSERT INTO {name} (store_name, pay_amount) VALUES {values};\n"
    (tmp_path / "a.sql").write_text(script)
    client = api.Client(tmp_path)
    client.ingest(tmp_path / "a.sql")
    sql = client.run(text="Payments, fields: store name, average pay amount").results[0].plans[0].sql
    assert duckdb.connect().execute(script).execute(sql).fetchall() == rows
