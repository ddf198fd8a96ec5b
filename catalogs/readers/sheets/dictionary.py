"""A data dictionary: a row for each field. A column, a caption or the sheet's name says of what table."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.readers.sheets.blocks import Block
from assetmatch.catalogs.readers.sheets.captions import IDENTIFIER, Facts, name_and_title, read_caption
from assetmatch.catalogs.readers.sheets.cells import split_names
from assetmatch.catalogs.readers.sheets.headers import FIELD_NAMING, NAMING, first_of
from assetmatch.catalogs.readers.sheets.records import identify, make_field
from assetmatch.catalogs.readers.sheets.sheet import Sheet
from assetmatch.vocab.normalise import HAN, normalise
from assetmatch.workspace.config.catalog import Role

_WHICH: tuple[Role, ...] = ("name", "database", "title")
_OF_FIELD = ("field_", "primary_key", "partition", "references")
_BOTH = re.compile(r"[\w.]+(?:\s|\s?[(（])[^_]+|[^_]+(?:\s|[(（])[\w.]+[)）]?", re.ASCII)
"""A name and a title in one cell, such as 订单表(t_order)."""
_LONGEST_LONE_NAME = 20


def is_dictionary(sheet: Sheet, block: Block) -> bool:
    headers = sheet.headers
    as_tables, as_fields = headers.columns(block.header, "table"), headers.columns(block.header, "field")
    naming = first_of(as_fields, FIELD_NAMING)
    if naming is None:
        return False
    cells = [row[naming] for _, row in block.rows if row[naming]]
    piped = sum("|" in cell or "｜" in cell for cell in cells)
    if piped > 0.3 * len(cells) or sum(len(split_names(cell)) > 1 for cell in cells) > len(cells) / 2:
        return False
    if first_of(as_fields, ("name", "title")) is None:
        # `名称 | 说明` may list either tables or fields.
        explicit = first_of(as_tables, FIELD_NAMING) is not None
        named = "name" in block.caption or ("_" in sheet.grid.name and sheet.grid.name.isascii())
        return explicit or named or bool(as_fields.keys() & {"field_type", "primary_key"})
    owner = [at[0] for role, at in as_fields.items() if role in (*NAMING, "database") and role != "id"]
    owners = [tuple(row[at] for at in owner) for _, row in block.rows if row[naming]]
    return len(set(owners)) < len(owners) or not all(map(any, owners))


@dataclass
class _Run:
    """The rows of one table."""

    row: int
    facts: Facts
    fields: dict[str, Field] = field(default_factory=dict)
    spellings: Counter[tuple[tuple[Role, str], ...]] = field(default_factory=Counter)
    """How many rows name the table in each way."""

    def named(self) -> Facts:
        """As most rows spell it. In a tie, full-width letters and loose accents are the slip."""

        def usage(spelling: tuple[tuple[Role, str], ...]) -> tuple[int, bool]:
            text = "".join(name for _, name in spelling)
            return self.spellings[spelling], text.isprintable() and unicodedata.is_normalized("NFKC", text)

        return self.facts | dict(max(self.spellings, key=usage) if len(self.spellings) > 1 else ())


def read_dictionary(sheet: Sheet, blocks: list[Block]) -> None:
    runs = _Runs()
    for block in blocks:
        _read_block(sheet, block, runs, alone=len(blocks) == 1)
    for run in runs.all:
        sheet.add_table(run.row, run.named(), list(run.fields.values()))


class _Runs:
    def __init__(self) -> None:
        self.all: list[_Run] = []
        self._latest: dict[str, _Run] = {}

    def of(self, row: int, table: Facts, first_field: str) -> _Run:
        """A table's rows may lie apart. With a repeated field or a new title, it is another table."""
        id = normalise(identify(table)[0])
        run = self._latest.get(id)
        titles = {
            normalise(facts["title"]) for facts in (table, run.facts if run else {}) if "title" in facts
        }
        if run is None or normalise(first_field) in run.fields or len(titles) > 1:
            run = self._latest[id] = _Run(row, dict(table))
            self.all.append(run)
        return run


def _read_block(sheet: Sheet, block: Block, runs: _Runs, *, alone: bool) -> None:
    columns = sheet.headers.columns(block.header, "field")
    owner: Role | None = "name" if "name" in columns else "title" if "title" in columns else None
    of_table = [role for role in columns if not role.startswith(_OF_FIELD)]
    table = {} if owner else _captioned(sheet, block.caption, alone)
    run = None
    for number, row, facts in sheet.rows(block, "field"):
        own = {role: facts[role] for role in of_table if role in facts}
        if "name" in own and not own["name"].isascii() and _BOTH.fullmatch(own["name"]):
            own = name_and_title(own.pop("name"), sure=True) | own
        lone = max(row) if len(row) - row.count("") == 1 < len(columns) else ""
        name = facts.get("field_name") or facts.get("field_title")
        if lone and not (name and IDENTIFIER.fullmatch(lone)) and "name" not in columns:
            caption = read_caption([row], sheet.headers)
            if "name" in caption and (not name or len(caption) > 1 or "_" in caption["name"]):
                table, run = caption, None
                continue
        if owner in own and any(own.get(role, table.get(role)) != table.get(role) for role in _WHICH):
            # A database that is left blank down the rows is still that of the row above.
            above: Facts = {"database": table["database"]} if "database" in table else {}
            table, run = above | own, None
        if not name and owner in own and (not lone or IDENTIFIER.fullmatch(lone)):
            run = run or runs.of(number, table, "")
        elif not name or (len(lone) > _LONGEST_LONE_NAME and not IDENTIFIER.fullmatch(lone)):
            sheet.skip(number, "The row names no field.")
        elif not table:
            sheet.skip(number, "The row names no table.")
        else:
            new = make_field(facts)
            run = run or runs.of(number, table, new.name)
            run.facts = own | run.facts
            run.spellings[tuple((role, table[role]) for role in _WHICH if role in table)] += 1
            sheet.add_field(number, run.fields, new)


def _captioned(sheet: Sheet, caption: Facts, alone: bool) -> Facts:
    if not alone and caption.keys() & {"name", "title"}:
        return caption
    unnamed = sheet.grid.name.lower().rstrip("0123456789 ") in ("", "sheet", "工作表")
    named = name_and_title(sheet.path.stem if unnamed else sheet.grid.name, sure=True)
    if "name" not in caption:
        return named | caption
    title = named.get("title") or (named["name"] if HAN.search(named["name"]) else "")
    return {"title": title, **caption} if title and not unnamed else caption
