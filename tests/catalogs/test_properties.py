import os
import random
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.catalogs.infer import infer
from assetmatch.catalogs.readers.ddl import Scripts
from assetmatch.catalogs.readers.findings import Findings
from assetmatch.catalogs.readers.merge import merge
from assetmatch.catalogs.readers.sheets import read_sheet
from assetmatch.catalogs.readers.sheets.headers import Headers
from assetmatch.catalogs.readers.sheets.sheet import Sheet
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.grid import Grid, Merge

ROUNDS = int(os.environ.get("ASSETMATCH_FUZZ_ROUNDS", "150"))
SCRIPTS = [path.read_text("utf-8") for path in sorted((Path(__file__).parent / "scripts").iterdir())]
CELLS = [
    *[
        "",
        "",
        "",
        "表名",
        "表中文名",
        "字段名",
        "字段中文名",
        "类型",
        "备注",
        "库名",
        "主键",
        "外键",
        "id",
        "name",
    ],
    *["t_a", "t_b", "a|b", "|", "是", "-", "表名：t_c", "订单(t_d)", "1:甲 2:乙", "a.b", "``", "()", "1"],
]


def read_script(text):
    scripts = Scripts(Findings())
    scripts.read(Path("fuzz.sql"), text)
    return [entry.table for entry in scripts.finish()]


def assert_sound(tables):
    tables = infer(tables, {table.id for table in tables}, Config())
    assert len({table.id for table in tables}) == len(tables)
    for table in tables:
        names = [field.name for field in table.fields]
        assert table.id and all(names) and len(set(names)) == len(names)


def test_a_damaged_script_gives_sound_tables():
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        words = chance.choice(SCRIPTS).split(" ")
        for _ in range(chance.randint(1, 30)):
            at = chance.randrange(len(words))
            words[at : at + chance.randint(0, 3)] = [
                chance.choice([*words, *"'\"`();,.<>[]$\\\n", "''", "/*"])
            ]
        assert_sound(read_script(" ".join(words)))


def test_any_sheet_gives_sound_tables_or_a_message():
    for seed in range(ROUNDS * 4):
        chance = random.Random(seed)
        width, height = chance.randint(2, 6), chance.randint(2, 9)
        rows = [chance.choices(CELLS, k=width) for _ in range(height)]
        top, left = chance.randrange(height - 1), chance.randrange(width)
        grid, findings = Grid("s", rows, (Merge(top, left, top + 1, left),)), Findings()
        try:
            read_sheet(Sheet(Path("f"), grid, Headers({}), findings))
            assert_sound([entry.table for entry in merge(findings)])
        except BadInput as error:
            assert error.rule in ("missing_column", "duplicate_table")


NAMES = st.sampled_from(["key", "index", "comment", "select", "a b", "金额", "primary", "go", "a.b", "x-1"])
TYPES = st.sampled_from(["int", "decimal(10, 2)", "map<string,array<int>>", "double precision"])
COMMENTS = st.text("ab甲 ;,()-/*#\"`$<'", max_size=12)


@settings(max_examples=ROUNDS, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(NAMES, st.tuples(TYPES, COMMENTS), min_size=1), st.sampled_from([",", ",\n", "\n,"]))
def test_what_is_written_as_ddl_is_read_back(columns, comma):
    quoted = {name: (type, comment.replace("'", "''")) for name, (type, comment) in columns.items()}
    body = comma.join(f"`{name}` {type} COMMENT '{comment}'" for name, (type, comment) in quoted.items())
    [table] = read_script(f"CREATE TABLE t ({body});")
    read = {field.name: (field.type, field.description or field.title) for field in table.fields}
    assert read == {name: (type, comment.strip()) for name, (type, comment) in columns.items()}
