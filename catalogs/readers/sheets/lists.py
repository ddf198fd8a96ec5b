"""A list in a sheet has a row for each table, or a row for each field."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.readers.findings import Entry, Findings, named_as_backup
from assetmatch.catalogs.readers.sheets.blocks import IDENTIFIER, Block, Facts, name_and_title, read_caption
from assetmatch.catalogs.readers.sheets.cells import NOTHING, flag, separator_of, split_list, split_names
from assetmatch.catalogs.readers.sheets.headers import Columns, Headers
from assetmatch.catalogs.readers.sheets.records import identify, make_field, make_table
from assetmatch.workspace.config.catalog import Role
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.grid import Grid

_NAMING: tuple[Role, ...] = ("name", "title", "id")
_FIELD_NAMING: tuple[Role, ...] = ("field_name", "field_title")
_PARALLEL: tuple[Role, ...] = (*_FIELD_NAMING, "field_type", "field_description")
_WHICH: tuple[Role, ...] = ("name", "database", "title")
_KEYED: tuple[Role, ...] = ("primary_key", "partition")
_OF_FIELD = frozenset(
    (*_PARALLEL, "field_values", "primary_key", "partition", "references", "references_field")
)


@dataclass
class _Run:
    """The rows of one table in a dictionary."""

    row: int
    facts: Facts
    fields: dict[str, Field] = field(default_factory=dict)


class SheetReader:
    def __init__(self, path: Path, grid: Grid, headers: Headers, findings: Findings) -> None:
        self._path, self._grid, self._headers, self._findings = path, grid, headers, findings
        self._runs: list[_Run] = []
        self._latest: dict[str, _Run] = {}
        self._unclear: set[str] = set()

    def read(self, blocks: list[Block]) -> None:
        for block in blocks:
            if self._has_a_row_per_field(block):
                self._read_dictionary(block, alone=len(blocks) == 1)
            else:
                self._read_tables(block)
        for run in self._runs:
            self._add(run.row, run.facts, list(run.fields.values()))

    def _where(self, row: int) -> str:
        sheet = f", sheet {self._grid.name}" if self._grid.name else ""
        return f"{self._path}{sheet}, row {row + 1}"

    def _has_a_row_per_field(self, block: Block) -> bool:
        as_tables = self._headers.columns(block.header, "table")
        as_fields = self._headers.columns(block.header, "field")
        naming = _first(as_tables, _FIELD_NAMING)
        if naming is None:
            # `名称 | 类型 | 说明` may list either.
            typed = "field_type" in as_tables or "primary_key" in as_tables or "name" in block.caption
            unowned = _first(as_fields, _NAMING) is None and "field_type" in as_fields
            return _first(as_fields, _FIELD_NAMING) is not None and (typed or unowned)
        if sum("|" in row[naming] or "｜" in row[naming] for _, row in block.rows) > len(block.rows) * 0.3:
            return False
        if _first(as_fields, _NAMING) is None:
            return _first(as_tables, _NAMING) is None or not _holds_lists(block, naming)
        owner = [at[0] for role, at in as_fields.items() if role in (*_NAMING, "database")]
        owners = [tuple(row[at] for at in owner) for _, row in block.rows if row[naming]]
        repeated = len(set(owners)) < len(owners) or not all(map(any, owners))
        return repeated and not _holds_lists(block, naming)

    def _rows(
        self, block: Block, rows_are: Literal["table", "field"]
    ) -> Iterator[tuple[int, list[str], Facts]]:
        columns = self._headers.columns(block.header, rows_are)
        if "id" in columns and _first(columns, ("name", "title")) is not None:
            # A row number or an inventory code is not what people call a table.
            at = columns["id"][0]
            coded = "name" in columns and block.header[at].lower() != "id"
            if rows_are == "field" or coded or all(row[at].isdigit() for _, row in block.rows):
                del columns["id"]
        single = [(role, at[0]) for role, at in columns.items()]
        joined = [(role, at) for role, at in columns.items() if len(at) > 1 and role.endswith("description")]
        width = max(at for at, text in enumerate(block.header) if text) + 1
        for number, row in block.rows:
            facts = {
                role: text
                for role, at in single
                if (text := row[at]) and (text not in NOTHING or _is_name(role, text))
            }
            for role, several in joined:
                if texts := dict.fromkeys(row[at] for at in several if row[at] and row[at] not in NOTHING):
                    facts[role] = "\n".join(texts)
            if not self._grid.name and any(row[width:]):
                self._findings.warnings.append(
                    f"{self._where(number)}: it has more cells than the header, so its values may have "
                    "shifted. Put quotes around a cell that holds the delimiter."
                )
            yield number, row, facts

    def _read_tables(self, block: Block) -> None:
        columns = self._headers.columns(block.header, "table")
        if _first(columns, _NAMING) is None:
            raise missing_column(self._where(block.top), "a table", block.header)
        naming = _first(columns, _FIELD_NAMING)
        separator = separator_of([] if naming is None else [row[naming] for _, row in block.rows])
        for number, row, facts in self._rows(block, "table"):
            if not any(role in facts for role in _NAMING):
                self._findings.skip(self._where(number), "The row names no table.")
            elif len(row) - row.count("") == 1 < len(columns) and not IDENTIFIER.fullmatch(max(row)):
                self._findings.skip(self._where(number), "The row is a note, with one cell filled.")
            else:
                self._add(number, facts, self._listed_fields(number, facts, separator))

    def _listed_fields(self, number: int, facts: Facts, separator: str) -> list[Field]:
        lists = {role: split_list(facts[role], separator) for role in _PARALLEL if role in facts}
        if not (names := lists.get("field_name") or lists.get("field_title")):
            return []
        while names and not names[-1]:
            names.pop()
        for role, items in list(lists.items()):
            if len(items) < len(names) or any(items[len(names) :]):
                del lists[role]
                facts["notes"] = f"{facts.get('notes', '')}\n{facts[role]}".strip()
                self._findings.warnings.append(
                    f"{self._where(number)}: {len(names)} fields have {len(items)} "
                    f"{role.removeprefix('field_')}s, which cannot be paired and are kept as notes. "
                    "Make the lists equally long."
                )
        fields: dict[str, Field] = {}
        for items_of_one in zip(*lists.values(), strict=False):
            self._keep(fields, make_field(dict(zip(lists, items_of_one, strict=True))), number)
        return list(fields.values())

    def _read_dictionary(self, block: Block, *, alone: bool) -> None:
        columns = self._headers.columns(block.header, "field")
        owned = _first(columns, ("name", "title")) is not None
        naming = _first(columns, _FIELD_NAMING)
        table = {} if owned else self._captioned(block.caption, alone)
        run = None
        for number, row, facts in self._rows(block, "field"):
            own = {role: text for role, text in facts.items() if role not in _OF_FIELD}
            lone = len(row) - row.count("") == 1 < len(columns) and not IDENTIFIER.fullmatch(row[naming or 0])
            if lone and not owned:
                caption = read_caption([row], self._headers)
                if "name" in caption:
                    table, run = caption, None
                    continue
            if owned and ("name" in own or ("title" in own and "name" not in columns)):
                # A database that is merged or left blank down the rows is still that of the row above.
                above = {"database": table["database"]} if "database" in table else {}
                if run is None or any(own.get(role, table.get(role)) != table.get(role) for role in _WHICH):
                    table, run = {**above, **own}, None
            if not any(role in facts for role in _FIELD_NAMING) or (lone and len(max(row)) > 20):
                if owned and own and run is None and table:
                    run = self._run(number, table, "")
                else:
                    self._findings.skip(self._where(number), "The row names no field.")
            elif not table:
                self._findings.skip(self._where(number), "The row names no table.")
            else:
                made = make_field(facts)
                run = run or self._run(number, table, made.name)
                run.facts = own | run.facts
                self._keep(run.fields, made, number)

    def _run(self, number: int, table: Facts, first_field: str) -> _Run:
        """A table's rows may be apart. If a field comes again, though, so does the table."""
        id = identify(table)[0].lower()
        run = self._latest.get(id)
        if (
            run is None
            or first_field.lower() in run.fields
            or run.facts.get("title") != table.get("title", run.facts.get("title"))
        ):
            run = self._latest[id] = _Run(number, dict(table))
            self._runs.append(run)
        return run

    def _captioned(self, caption: Facts, alone: bool) -> Facts:
        if "name" in caption or ("title" in caption and not alone):
            return caption
        sheet = self._grid.name
        unnamed = sheet.lower().rstrip("0123456789 ") in ("", "sheet", "工作表")
        return {**caption, **name_and_title(self._path.stem if unnamed else sheet, sure=True)}

    def _keep(self, fields: dict[str, Field], made: Field, number: int) -> None:
        kept = fields.setdefault(made.name.lower(), made) if made.name else made
        if kept != made:
            self._findings.skip(
                self._where(number), f"The field '{made.name}' is listed twice; the first stands."
            )

    def _add(self, number: int, facts: Facts, fields: list[Field]) -> None:
        for role, taken in (("listed", "yes"), ("ordered", "no")):
            text = facts.get(role, "")  # type: ignore[call-overload]
            if text and flag(text) is None and text not in self._unclear:
                self._unclear.add(text)
                self._findings.warnings.append(
                    f"{self._where(number)}: '{text}' does not say whether the table is {role}, "
                    f"and is taken as {taken}. Write 是 or 否, yes or no."
                )
        table = make_table(facts, _with_keys(fields, facts))
        backup = named_as_backup(self._grid.name)
        self._findings.entries.append(Entry(table, self._where(number), "sheet", backup))


def _first(columns: Columns, roles: tuple[Role, ...]) -> int | None:
    return next((columns[role][0] for role in roles if role in columns), None)


def _is_name(role: Role, text: str) -> bool:
    """`NA` may be a field's name, where `-` is not."""
    return role in ("name", "field_name") and text in ("NA", "nan", "None", "null")


def _holds_lists(block: Block, at: int) -> bool:
    return sum(len(split_names(row[at])) > 1 for _, row in block.rows) > len(block.rows) / 2


def _with_keys(fields: list[Field], facts: Facts) -> list[Field]:
    """Marks the fields that the table's own cells name as its key or its partition."""
    keys, partitions = ({name.lower() for name in split_names(facts.get(role, ""))} for role in _KEYED)
    if not keys and not partitions:
        return fields
    return [
        replace(
            one,
            primary_key=one.primary_key or bool(names & keys),
            partition=one.partition or bool(names & partitions),
        )
        if (names := {one.name.lower(), one.title.lower()}) & (keys | partitions)
        else one
        for one in fields
    ]


def missing_column(where: str, what: Literal["a table", "the fields"], header: list[str]) -> BadInput:
    usual, role = (
        ("表英文名 or table_name", "name")
        if what == "a table"
        else ("字段中文名 or column_name", "field_name")
    )
    seen = ", ".join(cell[:30] for cell in header[:20] if cell)
    return BadInput(
        "missing_column",
        f"{where}: no column names {what}{f' (found: {seen})' if seen else ''}. Head one {usual}, "
        f"or map your own header in assetmatch.yaml, as `catalog: {{headers: {{YOUR HEADER: {role}}}}}`.",
    )
