from pathlib import Path

from assetmatch_markdown.reader import MarkdownReader
from assetmatch_markdown.writer import MarkdownWriter

from assetmatch.api.testing import check_catalog_reader, check_report_writer


def test_the_reader_keeps_the_contract():
    reading = check_catalog_reader(MarkdownReader, Path(__file__).with_name("shop.md"))
    assert [len(table.fields) for table in reading.tables] == [3, 2]


def test_the_writer_keeps_the_contract():
    assert b"<script>" not in check_report_writer(MarkdownWriter)
