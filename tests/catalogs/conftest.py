from dataclasses import dataclass

import openpyxl
import pytest

from assetmatch.api.catalog import Ingested, ingest
from assetmatch.catalogs.stored import read_tables
from assetmatch.workspace.folder import CATALOG, Workspace


@dataclass
class Catalog:
    done: Ingested
    tables: dict

    def __getitem__(self, id):
        return self.tables[id]

    def field(self, id, name):
        return next(field for field in self.tables[id].fields if field.name == name)

    @property
    def shape(self):
        return {id: " ".join(field.name for field in table.fields) for id, table in self.tables.items()}

    @property
    def said(self):
        return "\n".join([*self.done.warnings, *(f"{item.where}: {item.why}" for item in self.done.skipped)])


class Desk:
    """A folder of source files, with a workspace in it."""

    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "workspace"

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    def workbook(self, sheets, merges=(), hidden=()):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                sheet.append(row)
        for cells in merges:
            book.worksheets[0].merge_cells(cells)
        book.save(self.folder / "dictionary.xlsx")
        return self.folder / "dictionary.xlsx"

    def ingest(self, *sources, **options):
        workspace = Workspace.open(self.root)
        done = ingest(workspace, list(map(str, sources)), **options)
        return Catalog(done, {table.id: table for table in read_tables(workspace.shelf(CATALOG).open())})

    def sql(self, text):
        return self.ingest(self.write("schema.sql", text))

    def csv(self, text):
        return self.ingest(self.write("tables.csv", text))


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
