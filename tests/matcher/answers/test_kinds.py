"""Plain requests of each kind of table, on random rows, against the same report worked out in Python."""

from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.matcher.answers.kinds import KINDS
from tests.matcher.answers.warehouse import Warehouse, described, same_rows, whole_sql

CATALOGS = Path(__file__).with_name("catalogs")
REQUESTS = [
    pytest.param(kind, text, id=f"{kind.__name__}: {text}") for kind in KINDS for text in kind(Random(0))[1]
]


@pytest.fixture(scope="module")
def warehouse_of(tmp_path_factory):
    return cache(lambda name: Warehouse(tmp_path_factory.mktemp(name), CATALOGS / f"{name}.sql"))


def fill(database, table, rows):
    database.execute(f"DELETE FROM {table}")
    if rows:
        values = ", ".join(f"({', '.join(map(literal, vars(row).values()))})" for row in rows)
        database.execute(f"INSERT INTO {table} ({', '.join(vars(rows[0]))}) VALUES {values}")


def literal(value):
    return "NULL" if value is None else f"'{value}'"


@pytest.mark.parametrize(("kind", "text"), REQUESTS)
def test_a_plan_gives_the_rows_that_python_works_out(warehouse_of, kind, text):
    warehouse = warehouse_of(kind.__name__)
    result = warehouse.ask(text)
    sql = whole_sql(result)

    # The rows come from a seed, which shrinking cannot make simpler.
    @settings(derandomize=True, deadline=None, max_examples=8, phases=[Phase.generate])
    @given(st.randoms(use_true_random=True))
    def check(random):
        tables, reports = kind(random)
        for table, rows in tables.items():
            fill(warehouse.database, table, rows)
        found = warehouse.rows(sql)
        assert same_rows(found, reports[text]), f"{described(result)}\n{found}\nis not\n{reports[text]}"

    check()
