"""From a document's lines and cells to its requirements, by evidence and with no layout assumed."""

from itertools import groupby

from assetmatch.intake.blocks import blocks
from assetmatch.intake.columns import SAMPLE, Table, labelness, weigh
from assetmatch.intake.document import EMPTY, Cell, Line, Row, Rows, Sheet, filled, texts_of
from assetmatch.intake.evidence import Evidence
from assetmatch.intake.forms import holds_a_forms_values
from assetmatch.intake.headings import role_of
from assetmatch.intake.limits import Limits
from assetmatch.intake.lines import LineReader
from assetmatch.intake.model import Reading
from assetmatch.intake.names import MARKER
from assetmatch.intake.outline import GUESSED_LABEL, SHEET, Outline
from assetmatch.intake.statements import StatementReader
from assetmatch.intake.tables import TableReader
from assetmatch.intake.unused import with_unused


def read_layout(sheets: list[Sheet], evidence: Evidence, limits: Limits) -> Reading:
    reader = _Reader(Outline(limits), evidence)
    for sheet in sheets:
        reader.sheet(sheet, alone=len(sheets) == 1)
    outline = reader.outline
    requirements = outline.requirements()
    used = {one.source.rpartition("!")[0] for requirement in requirements for one in requirement.wanted}
    for sheet in sheets if used else ():
        if sheet.name and sheet.name not in used:
            outline.skip(f"sheet {sheet.name}", "it lists no wanted field")
    reading = Reading(tuple(requirements), tuple(dict.fromkeys(outline.skipped)))
    return with_unused(reading, sheets, outline.fields(), reader.keys)


class _Reader:
    def __init__(self, outline: Outline, evidence: Evidence) -> None:
        self.outline = outline
        self.keys: set[str] = set()
        """The places of its forms' keys."""
        self._evidence = evidence
        self._lines = LineReader(outline, evidence)
        self._statements = StatementReader(outline, evidence)

    def sheet(self, sheet: Sheet, *, alone: bool) -> None:
        self._evidence.begin_sheet(one.text for one in texts_of(sheet))
        role = "title" if alone or not sheet.name else role_of(sheet.name, self._evidence, firm=True)
        self.outline.open(sheet.name, "title" if role == "group" else role, SHEET)
        lines: list[Line] = []
        for part in sheet.parts:
            if isinstance(part, Line):
                lines.append(part)
            elif part and part[0]:
                for block in blocks(part, self._evidence):
                    self._block(block, lines)
                    lines = []
        self._lines.read(lines)

    def _block(self, rows: Rows, before: list[Line]) -> None:
        """Its lone cells at the top are read as lines, with those that stand `before` it."""
        top = next((at for at, row in enumerate(rows) if len(filled(row)) > 1), len(rows))
        if top == len(rows) or self._is_form(rows[top:]):
            self._lines.read(before + _as_lines(rows[:top]), before_table=top < len(rows))
            self._form(rows[top:])
            return
        table = weigh(rows[top:], self._evidence)
        while top and not (table.across or table.has_header) and self._is_first_field(rows[top - 1], table):
            top -= 1
            table = weigh(rows[top:], self._evidence)
        self._lines.read(before + _as_lines(rows[:top]), before_table=True)
        likely = table.best.fitness > (0.38 if table.across else 0.25)
        if likely or table.best.holds.note > 0.5 or self.outline.role == "condition":
            TableReader(table, self.outline, self._evidence).read()
        else:
            self.outline.skip(filled(rows[top])[0].source, "the table that starts here lists no fields")
        if table.across:
            self._lines.read(_as_lines([row for row in rows[top:] if len(filled(row)) == 1]))

    def _is_first_field(self, row: Row, table: Table) -> bool:
        """Over a list without a header, a lone cell is its title or its first field."""
        cell, below = row[table.best.index], table.records[0][table.best.index]
        sparse = any(len(filled(one)) == 1 for one in table.records[:SAMPLE])
        if not cell.text or (cell.bold and not below.bold):
            return False
        if sum(bool(one.text) for one in row) > 1 or self._evidence(below.text).field < 0.3:
            return False
        return self._evidence(cell.text).field > (0.5 if sparse else 0.9)

    def _is_form(self, rows: Rows) -> bool:
        """Keys down the left, each with its value; not a header row, nor a table that runs across."""
        evidence = self._evidence
        keyed = [filled(row) for row in rows[:SAMPLE] if row[0].text and not row[0].copy]
        keyed = [cells for cells in keyed if len(cells) > 1]
        keys = [cells[0] for cells in keyed]
        if holds_a_forms_values(keyed, evidence):
            return True
        pairs = sum(len(cells) == 2 or self._alternates(cells) for cells in keyed)
        if not pairs or pairs < 0.6 * len(keyed) or labelness(keys, evidence) < 0.45:
            return False
        if len(keyed) > 2 and labelness(keys[1:], evidence) > 0.7:
            return True
        only_key = len(keyed) == 1 < len(rows) and not rows[1][0].copy
        return not only_key and evidence(keyed[0][1].text).label <= 0.5

    def _alternates(self, cells: list[Cell]) -> bool:
        keys = [self._evidence(cell.text).label for cell in cells[::2]]
        return min(keys) > 0.2 and sum(keys) / len(keys) > labelness(cells[1::2], self._evidence) + 0.3

    def _form(self, rows: Rows) -> None:
        key = Cell()

        def key_of(row: Row) -> str:
            nonlocal key
            key = row[0] if row[0].text else key
            return key.source

        for _, group in groupby(rows, key_of):
            under = list(group)
            label, cells = under[0][0], filled(under[0])
            if len(under) > 1 and label.text and len(under[0]) > 1:
                self._under_key(
                    label, [[EMPTY if one.source == label.source else one for one in row] for row in under]
                )
            elif len(cells) < 2:
                self._lines.read(_as_lines(under))
            elif len(cells) == 2 or self._alternates(cells) or self._evidence(label.text).names < 0.3:
                for name, value in zip(cells[::2], cells[1::2], strict=False):
                    self.keys.add(name.source)
                    self._statements.pair(
                        name.text.rstrip(":："), Line(value.text, value.source, value.struck)
                    )
            else:
                self._under_key(label, [[cell] for cell in cells[1:]])

    def _under_key(self, key: Cell, values: Rows) -> None:
        self._statements.heading(f"{key.text}：")
        for block in blocks(values, self._evidence):
            self._block(block, [])
        self.outline.close(GUESSED_LABEL)


def _as_lines(rows: Rows) -> list[Line]:
    return [
        Line(
            text.strip(),
            cell.source,
            cell.struck,
            item=bool(MARKER.match(text)),
            bold=cell.bold,
            indent=row.index(cell) * (at > 0),
        )
        for at, row in enumerate(rows)
        for cell in filled(row)
        for text in cell.text.splitlines()
        if text.strip()
    ]
