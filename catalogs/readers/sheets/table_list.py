"""A list with a row for each table. Its fields are lists within cells, side by side."""

import re

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.readers.sheets.blocks import Block
from assetmatch.catalogs.readers.sheets.captions import IDENTIFIER, Facts
from assetmatch.catalogs.readers.sheets.cells import separator_of, split_list
from assetmatch.catalogs.readers.sheets.headers import FIELD_NAMING, NAMING, first_of, missing_column
from assetmatch.catalogs.readers.sheets.records import make_field
from assetmatch.catalogs.readers.sheets.sheet import Sheet
from assetmatch.workspace.config.catalog import Role

_TOTAL = re.compile(r"(?:合计|总计|total|grand total)[:：]?", re.IGNORECASE)
_PARALLEL: tuple[Role, ...] = (*FIELD_NAMING, "field_type", "field_description")


def read_table_list(sheet: Sheet, block: Block) -> None:
    columns = sheet.headers.columns(block.header, "table")
    if first_of(columns, NAMING) is None:
        raise missing_column(sheet.where(block.top), "a table", block.header)
    naming = first_of(columns, FIELD_NAMING)
    separator = separator_of([] if naming is None else [row[naming] for _, row in block.rows])
    # `Name | Description` may as well head a page of notes.
    tentative = naming is None and first_of(sheet.headers.columns(block.header, "field"), NAMING) is None
    for number, row, facts in sheet.rows(block, "table"):
        if not any(role in facts for role in NAMING):
            sheet.skip(number, "The row names no table.")
        elif len(row) - row.count("") == 1 < len(columns) and not IDENTIFIER.fullmatch(max(row)):
            sheet.skip(number, "The row is a note, with one cell filled.")
        elif _TOTAL.fullmatch(next(filter(None, row))) and not any("|" in cell for cell in row):
            sheet.skip(number, "The row is a total.")
        else:
            sheet.add_table(number, facts, _fields(sheet, number, facts, separator), tentative=tentative)


def _fields(sheet: Sheet, number: int, facts: Facts, separator: str) -> list[Field]:
    lists = {role: split_list(facts[role], separator) for role in _PARALLEL if role in facts}
    if not (names := lists.get("field_name") or lists.get("field_title")):
        return []
    while names and not names[-1]:
        names.pop()
    for role, items in list(lists.items()):
        if len(items) < len(names) or any(items[len(names) :]):
            del lists[role]
            facts["notes"] = f"{facts.get('notes', '')}\n{facts[role]}".strip()
            sheet.warn(
                number,
                f"{len(names)} fields have {len(items)} {role.removeprefix('field_')}s, which cannot be "
                "paired and are kept as notes. Make the lists equally long.",
            )
    fields: dict[str, Field] = {}
    for parts in zip(*lists.values(), strict=False):
        sheet.add_field(number, fields, make_field(dict(zip(lists, parts, strict=True))))
    return list(fields.values())
