"""SQL gives, on each engine, what the engine of its dialect gives for it as it is written. Or it is red."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from msgspec.structs import replace
from sqlglot import exp

from assetmatch.semantic.answer import compile_intent
from assetmatch.semantic.engines import connect
from assetmatch.semantic.intent import Intent
from assetmatch.semantic.ontology.nodes import Entity, Field
from assetmatch.semantic.release import open_release
from assetmatch.semantic.sql.aggregates import plain_aggregates
from assetmatch.semantic.sql.carrying import RULES
from assetmatch.semantic.sql.columns import Columns
from assetmatch.semantic.sql.parsing import SqlFault, exact, parse, template
from assetmatch.semantic.sql.selects import confine
from assetmatch.workspace.errors import Refused
from tests.semantic.closeness import closely
from tests.semantic.conftest import ENGINES

# Halves, negatives, NULLs, month ends, Sundays, and a year's first days that are in its last week.
TABLE = """
CREATE SCHEMA carried;
CREATE TABLE carried.v (id INTEGER, n INTEGER, k INTEGER, x DECIMAL(10, 2), s VARCHAR, a DATE, b DATE,
  t TIMESTAMP, u TIMESTAMP);
INSERT INTO carried.v VALUES
  (1, 5, 2, 2.5, 'Abc def', '2024-01-31', '2024-02-27', '2024-01-31 23:59:59', '2024-02-01 00:00:01'),
  (2, -7, 3, -0.25, ' az ', '2023-12-31', '2024-02-29', '2024-03-03 10:30:00.5', '2024-03-01 11:00:00'),
  (3, 97, NULL, 1.45, '杭州', '2024-02-29', '2023-01-01', '2023-01-01 00:00:00', '2024-03-10 07:15:00'),
  (4, 1, 2, -3.5, '', '2024-06-30', '2024-12-30', '2024-12-30 12:00:00', '2024-12-30 12:59:59.25'),
  (5, NULL, NULL, NULL, NULL, NULL, '2024-03-03', NULL, NULL);
"""
TYPES = {"number": "id n k x", "text": "s", "date": "a b", "timestamp": "t u"}
FIELDS = tuple(Field(code=code, type=kind) for kind, codes in TYPES.items() for code in codes.split())
WHOLE = {("v", code) for code in ("id", "n", "k")}
YEAR = {"start": "2024-01-01", "end": "2024-12-31"}

_TEXT = Path(__file__).with_name("carrying.txt").read_text("utf-8")
CASES = [
    (shape, *line.split(maxsplit=2))
    for shape, lines in zip(("row", "aggregate", "select"), _TEXT.split("\n\n"), strict=True)
    for line in lines.splitlines()
    if not line.startswith("#")
]


def as_written(shape, sql):
    if shape == "select":
        return sql.replace("FROM v", "FROM carried.v").replace("JOIN v", "JOIN carried.v")
    return f"SELECT {sql} FROM carried.v" + " ORDER BY id" * (shape == "row")


def as_released(shape, sql, dialect, engine):
    columns = Columns({"v": Entity(code="v", table="carried.v", fields=FIELDS)}, dialect, (), WHOLE)
    if shape == "select":
        tree = confine(columns.parse(sql), columns, {"v": exp.to_table("carried.v")}, set())
        return template(exact(tree), engine).format()
    tree = columns.expression(sql, aggregates=True)
    tree = columns.bind(plain_aggregates(tree) if shape == "aggregate" else tree, ["v"], set())
    return as_written(shape, template(exact(tree), engine).format(v="v"))


def rows(warehouse, sql):
    """A day is its midnight, and a boolean is 0 or 1."""

    def plain(value):
        if isinstance(value, str):
            return value.removesuffix("+00:00").removesuffix("T00:00:00")
        return int(value) if isinstance(value, bool) else value

    return [tuple(map(plain, row)) for row in warehouse.select(sql).rows]


@pytest.fixture(scope="module")
def warehouses(make_site):
    with ExitStack() as stack:
        sites = {engine: make_site(engine) for engine in ENGINES}
        for site in sites.values():
            site.load(TABLE, ingest=False)
        yield {name: stack.enter_context(connect(site.workspace, "default")) for name, site in sites.items()}


@pytest.mark.parametrize("written_in", ENGINES)
def test_what_is_carried_gives_the_rows_of_its_own_engine(warehouses, written_in, engine):
    wrong = []
    for shape, dialects, red, sql in CASES:
        if written_in[0] in dialects and (engine == written_in or engine[0] not in red):
            expected = rows(warehouses[written_in], as_written(shape, sql))
            found = rows(warehouses[engine], as_released(shape, sql, written_in, engine))
            if list(map(closely, found)) != expected:
                wrong.append((sql, expected, found))
    assert not wrong


@pytest.mark.parametrize("written_in", ["duckdb", "postgres", "mysql", "spark"])
def test_the_rest_is_red(written_in):
    for shape, dialects, red, sql in CASES:
        for engine in {"duckdb", "postgres", "mysql", "spark"} - {written_in}:
            if written_in[0] in dialects and engine[0] in red:
                with pytest.raises(SqlFault, match=f"not known to mean on {engine}"):
                    pytest.fail(as_released(shape, sql, written_in, engine))
            elif written_in[0] in dialects:
                as_released(shape, sql, written_in, engine)


def test_every_rule_has_a_case():
    names = {name[0]: name for name in ("duckdb", "postgres", "mysql", "spark")}
    trees = [
        parse(sql, names[one])
        for _, dialects, red, sql in CASES
        if red == "-" or len(red) < 3
        for one in dialects
    ]
    assert set(RULES) - {type(node) for tree in trees for node in tree.walk()} == {exp.Anonymous}


def test_the_gate_names_what_it_cannot_carry(make_site, engine):
    site = make_site(engine)
    site.load(TABLE.replace("carried", "uncarried"))
    site.path.parent.mkdir()
    other = "postgres" if engine == "mysql" else "mysql"
    site.path.write_text(f"""
models: [{{code: mine, dialect: {other}, primary: [v]}}]
entities:
  - {{code: v, state: published, table: uncarried.v, time: a, fields: [{{code: a}}, {{code: s}}]}}
metrics:
  - {{code: gap, state: published, entity: v, sql: "SUM(LENGTH(SUBSTRING(s, 0, 2)))"}}
  - {{code: first_day, state: published, entity: v, sql: MIN(a)}}
  - {{code: odd, state: published, kind: derived, sql: first_day * 2}}
""")
    faults = [one.message for one in site.lights() if one.rule == "wrong_dialect"]
    assert [one.split()[0] for one in faults] == ["metric:gap:", "metric:odd:"]
    assert "first_day * 2 is not known to mean" in faults[1] and "it is given a date" in faults[1]


def test_an_entitys_condition_that_is_not_carried_is_red_only_for_its_own_engine(my_shop):
    my_shop.edit("    time: shipped\n", "    time: shipped\n    where: REGEXP_MATCHES(colour, 'r')\n")
    my_shop.release()
    assert my_shop.rows("units") == [(99,)]
    with pytest.raises(Refused, match="that mysql cannot run"):
        my_shop.run({"metrics": ["units"], **YEAR}, explain=True, dialect="mysql")


def test_an_older_release_is_refused_where_its_translation_is_in_doubt(my_shop):
    my_shop.edit("WHEN amount >= 50", "WHEN CAST(placed AS DATE) - DATE '2024-01-01' >= 50")
    my_shop.release()
    released = open_release(my_shop.workspace, "shop")

    def sql(engine, dimension, **older):
        fragments = replace(released.fragments(engine), **older)
        return compile_intent(
            released.release, fragments, Intent(("sales",), (dimension,), **YEAR), engine, 9, None
        ).sql

    assert "DATEDIFF" in sql("mysql", "band")
    assert sql("mysql", "tier", keeps_meaning=False) == sql("mysql", "tier")
    assert sql("duckdb", "band", keeps_meaning=False) == sql("duckdb", "band")
    with pytest.raises(Refused, match="publish --model shop"):
        sql("mysql", "band", keeps_meaning=False)
