from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.stored import TABLES, TableLines, TablesById, field_labels, store_tables
from assetmatch.workspace.folder import CATALOG, Workspace

STORED = [
    Table("a.订单", "订单", notes="two\nlines", fields=(Field("amt", "支付金額"), Field("Store  ID"))),
    Table("b", "b"),
]


def test_every_way_of_reading_a_catalog_gives_what_was_stored(tmp_path):
    catalog = store_tables(Workspace.open(tmp_path).shelf(CATALOG), STORED)
    assert list(TableLines.open(catalog.path / TABLES)) == TableLines.of(STORED)[:] == STORED
    assert dict(TablesById(catalog)) == {table.id: table for table in STORED}


def test_the_labels_are_those_of_the_catalog_that_is_asked_about(tmp_path):
    shelf = Workspace.open(tmp_path).shelf(CATALOG)
    assert field_labels(store_tables(shelf, STORED)) == {"支付金额", "store id"}
    assert field_labels(store_tables(shelf, STORED[1:])) == set()
