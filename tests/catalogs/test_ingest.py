import json
from pathlib import Path

import pytest

from assetmatch.catalogs.diff import TableChange
from assetmatch.workspace.errors import BadInput

TABLES = "库名,表英文名,表名,字段中文名\ndw,a,甲,x|y\ndw,b,乙,x|z\nods,b,丙,x\n"
EXAMPLE = Path(__file__).parents[2] / "examples" / "api-catalog"


def lines(*records):
    return "\n".join(map(json.dumps, records))


def ordered(catalog):
    return [id for id, table in catalog.tables.items() if table.ordered]


def test_json_ids_are_kept_as_given(desk):
    ids = ["my db.Order Details", "my db.order details", "log_20240101", "log_20240102"]
    catalog = desk.ingest(
        desk.write("c.jsonl", lines(*({"id": id, "title": None, "fields": ["a.b"]} for id in ids)))
    )
    assert catalog.shape == dict.fromkeys(ids, "a.b")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("c.jsonl", lines({"id": "a", "fields": ["x"]}, {"id": "a", "fields": ["y"]}), "line 2.*'a'.*line 1"),
        ("c.jsonl", lines({"title": "a"}), 'line 1: the table has no "id"'),
        ("c.jsonl", lines({"id": "a", "fields": 3}), r"line 1: .*\$\.fields"),
        ("c.jsonl", '{"id": "a"}\n{"id": ', "line 2"),
        ("c.json", '{"a": 1}', "neither"),
        ("c.sql", " ", "empty"),
        ("c.xlsx", "not a workbook", ""),
        ("c.db", "not a database", "no SQLite or DuckDB"),
        ("c.pptx", "x", "not read from this kind"),
    ],
)
def test_a_bad_source_leaves_the_catalog_as_it_was(desk, name, text, message):
    good = desk.write("good.csv", TABLES)
    desk.ingest(good)
    with pytest.raises(BadInput, match=f"{name}.*{message}"):
        desk.ingest(good, desk.write(name, text))
    assert desk.ingest(good).done.version == "1"


def test_a_re_ingest_says_what_changed(desk):
    assert desk.csv(TABLES).done.changes is None
    changes = desk.csv("库名,表英文名,表名,字段中文名\ndw,a,新,x|w\ndw,b,乙,x|z\ndw,c,丁,x\n").done.changes
    assert (changes.since, changes.added, changes.dropped) == ("1", ("dw.c",), ("ods.b",))
    assert changes.changed == (TableChange("dw.a", ("title",), ("w",), ("y",), ()),)


def test_add_keeps_the_rest_and_folds_a_new_shard(desk):
    desk.sql("create table a (x int); create table log_20240101 (x int); create table log_20240102 (x int);")
    catalog = desk.ingest(desk.write("more.sql", "create table log_20240103 (x int);"), add=True)
    assert list(catalog.tables) == ["a", "log"]
    assert len(catalog["log"].shards) == 3


def test_a_folder_is_one_catalog_and_lists_what_it_left_out(desk):
    desk.write("in/ddl/a.sql", "create table dw.a (x int, y int primary key);")
    desk.write("in/tables.csv", TABLES)
    desk.write("in/notes.md", "# notes")
    desk.write("in/~$tables.xlsx", "lock")
    catalog = desk.ingest(desk.folder / "in")
    assert catalog.shape == {"dw.a": "x y", "dw.b": "x z", "ods.b": "x"}
    assert catalog["dw.a"].title == "甲" and catalog.field("dw.a", "y").primary_key
    assert [Path(item.where).name for item in catalog.done.skipped] == ["notes.md"]


def test_a_new_ingest_replaces_a_damaged_catalog(desk):
    desk.csv(TABLES)
    (desk.root / ".assetmatch/catalog/1/tables.jsonl").write_text("")
    assert desk.csv(TABLES).done.version == "2"


@pytest.mark.parametrize(
    "text", ["库名,表英文名\ndw,B\n", "dw.b\n", "已订购\n乙\n", "表名,已订购\n甲,否\n乙,是\n"]
)
def test_the_ordered_list(desk, text):
    catalog = desk.ingest(desk.write("t.csv", TABLES), ordered=desk.write("ordered.csv", text))
    assert ordered(catalog) == ["dw.b"]


def test_the_ordered_list_holds_until_another_is_given(desk):
    desk.csv(TABLES)
    catalog = desk.ingest(ordered=desk.write("ordered.csv", "a\nb\nnope\n"))
    assert "'b' is in several databases" in catalog.said and "'nope' is not in the catalog" in catalog.said
    assert ordered(desk.csv(TABLES)) == ["dw.a"]
    assert ordered(desk.ingest(ordered=desk.write("ordered.csv", "ods.b"))) == ["ods.b"]
    with pytest.raises(BadInput, match="No row names a table"):
        desk.ingest(ordered=desk.write("ordered.csv", "nope"))


def test_a_catalog_of_apis_needs_no_config(desk):
    catalog = desk.ingest(EXAMPLE / "apis.csv")
    track = catalog["GET /v1/shipments/{id}/events"]
    assert (track.title, track.asset_type, track.fields[0].name) == (
        "Track a shipment",
        "API",
        "tracking_number",
    )
    assert not catalog.said


def test_the_command(cli, desk):
    desk.write("t.csv", TABLES)
    [done] = cli.json("ingest", "t.csv")
    assert done.items() >= {"version": "1", "tables": 3, "fields": 5, "skipped": []}.items()
    desk.write("t.csv", TABLES.replace("ods,b", "ods,[red]c"))
    assert "+ ods.[red]c" in cli("ingest", "t.csv").stdout
    assert cli.json("ingest", "gone.csv", code=2)[0]["error"]["rule"] == "unreadable_file"
