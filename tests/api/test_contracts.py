"""The built-in stages keep the contracts that plug-ins are tested against."""

import pytest

from assetmatch.api import Reading, Table
from assetmatch.api.testing import check_catalog_reader, check_report_writer, check_requirement_parser
from assetmatch.workspace.plugins import load_plugin


def test_the_reader_and_the_parser_keep_their_contracts(shop_catalog, tmp_path):
    assert len(check_catalog_reader(load_plugin("catalog_reader", "auto"), shop_catalog).tables) == 12
    (tmp_path / "a.txt").write_text("哪些门店亏损？\n哪些商品缺货？", "utf-8")
    reading = check_requirement_parser(load_plugin("requirement_parser", "auto"), tmp_path / "a.txt")
    assert len(reading.requirements) == 2


@pytest.mark.parametrize(("name", "start"), [("workbook", b"PK"), ("html", b"<!")])
def test_the_writers_keep_their_contract(name, start):
    assert check_report_writer(load_plugin("report_writer", name)).startswith(start)


def test_a_reader_that_takes_a_missing_file_breaks_the_contract(shop_catalog):
    class Careless:
        def __init__(self, workspace):
            pass

        def read(self, sources):
            return Reading([Table("a", "a")])

    with pytest.raises(AssertionError, match="A missing file must raise BadInput"):
        check_catalog_reader(Careless, shop_catalog)
