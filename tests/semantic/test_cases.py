"""The TPC-H cases: by intent on every engine, and by question in both languages."""

import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest
from msgspec.structs import replace

from assetmatch.api import queries
from assetmatch.workspace.errors import Refused
from tests.semantic.closeness import closely

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]
KEYS = ("metrics", "dimensions", "filters", "start", "end", "grain", "order_by", "top_n")
RULES = {"refuse_enum": "value_not_in_enum"}
each_case = pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])


def expect_reference(tpch, case, rows):
    def plain(value):
        return (
            float(value) if isinstance(value, Decimal) else str(value) if isinstance(value, date) else value
        )

    with duckdb.connect(tpch.database, read_only=True) as database:
        expected = [tuple(map(plain, row)) for row in database.sql(case["reference_sql"]).fetchall()]
    groups = len(case["dimensions"]) + bool(case["grain"])
    if not case["order_by"]:
        rows, expected = (sorted(some, key=lambda row: row[:groups]) for some in (rows, expected))
    assert rows == list(map(closely, expected))


@each_case
def test_by_intent(tpch, tpch_on, case):
    intent = {key: case[key] for key in KEYS}
    if case["expect"] != "rows":
        with pytest.raises(Refused) as refusal:
            tpch_on.run(intent)
        rule = "fanout_refused" if case["expect"] == "overlap" else case["kind"].removeprefix("refuse_")
        assert refusal.value.rule == RULES.get(case["kind"], rule)
    if case["expect"] != "refuse":
        answer = tpch_on.run({**intent, "allow_overlap": case["expect"] == "overlap"})
        expect_reference(tpch, case, answer.rows)
        if tpch_on is tpch:
            with duckdb.connect(tpch.database, read_only=True) as database:
                assert len(database.sql(answer.sql).fetchall()) == len(answer.rows)
        assert case["expect"] == "rows" or "do not add up" in answer.statement.caveats[0]


@each_case
@pytest.mark.parametrize("language", ["question", "question_zh"])
def test_a_question_is_read_as_its_intent(tpch, case, language):
    def read():
        arguments = (
            tpch.workspace,
            "tpch",
            case[language],
            queries.local_user(),
            queries.Options(explain=True),
        )
        return queries.ask(*arguments, allow_overlap=True).intent

    if case["expect"] == "refuse":
        with pytest.raises(Refused):
            read()
    else:
        got, meant = read(), queries.parse_intent({"allow_overlap": True, **{key: case[key] for key in KEYS}})
        assert set(got.filters) == set(meant.filters)
        assert replace(got, filters=()) == replace(meant, filters=())
