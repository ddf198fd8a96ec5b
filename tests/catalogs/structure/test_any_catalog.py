from concurrent.futures import ThreadPoolExecutor

from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.structure.structures import Structures

WORDS = "user order date dim dwd dws full zip 1d nd id sk no dt parent start end amount year 用户 % 2024"
TYPES = [
    "",
    "int",
    "bigint",
    "string",
    "date",
    "char(1)",
    "boolean",
    "decimal(9,2)",
    "struct<",
    "struct<a:int>",
]
names = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map("_".join)
fields = st.builds(
    Field,
    name=names,
    title=st.sampled_from(["", "用户id", "编号", "状态:0否 1是", "("]),
    type=st.sampled_from(TYPES),
    primary_key=st.sampled_from([False, False, False, True]),
    partition=st.sampled_from([False, False, False, True]),
)
tables = st.builds(
    lambda name, own: Table(name, name, fields=tuple(own)),
    names,
    st.lists(fields, max_size=6, unique_by=lambda field: field.name),
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(catalog=st.lists(tables, min_size=1, max_size=5, unique_by=lambda table: table.id))
def test_a_structure_names_only_what_exists_and_links_only_to_what_is_unique(shipped_segmenter, catalog):
    ids = [table.id for table in catalog]
    with ThreadPoolExecutor(3) as threads:
        found = dict(
            zip(ids, threads.map(Structures.of_tables(catalog, shipped_segmenter).of, ids), strict=True)
        )
    alone = Structures.of_tables(catalog, shipped_segmenter)
    for table in reversed(catalog):
        own = found[table.id]
        assert own == alone.of(table.id)
        assert {*own.key, own.time, own.snapshot, own.partition} <= {"", *(f.name for f in table.fields)}
        assert not own.time or own.column(own.time).format
        assert bool(own.snapshot) == (own.kind in ("snapshots", "windows"))
        assert bool(own.validity) == (own.kind == "versions")
        for link in own.links:
            target = found[link.target]
            assert target.key and target.kind not in ("summary", "windows")
            assert all(target.column(name).role != "measure" for name in link.target_columns)
