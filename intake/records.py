"""What the rest of a record says about its field: whether it is wanted, how much, and what it means."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from assetmatch.intake.columns import SAMPLE, Column, Table, is_twin
from assetmatch.intake.document import Cell, Row, filled, is_bold
from assetmatch.intake.evidence import Evidence, is_data
from assetmatch.intake.headings import DECORATED
from assetmatch.intake.lists import TICKED, UNTICKED, read_list
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import OPTIONAL, WITHDRAWN, length, read_name, split_label
from assetmatch.intake.spec.wordings import wording

YES = re.compile(rf"y|yes|true|x|1|是|要|需要|[{TICKED}●○]", re.IGNORECASE)
_NO = re.compile(rf"n|no|false|0|否|不|不要|不需要|[{UNTICKED}×✗✘❌/—-]", re.IGNORECASE)
_MAY = re.compile(r"could|nice|desirable|bonus|建议|次要", re.IGNORECASE)
_HOLDS_A_STATE = re.compile(r"状态|狀態|原因|结果|类型|status|state|reason|outcome|type", re.IGNORECASE)
_FOOTNOTE_MARKS = "*＊†※①②③④¹²³(（"


class Records:
    """`main` is the column of fields that the `others` describe."""

    def __init__(self, table: Table, main: Column, others: Sequence[Column], evidence: Evidence) -> None:
        self._table = table
        self._others = others
        self._evidence = evidence
        self.ticks = [column for column in others if self._is_ticks(column)]
        self._about = [column for column in others if is_twin(column, main)]
        best = max(others, key=_defines, default=None)
        self._about += [best] if best and _defines(best) > 0.3 else []
        self._about += [one for one in others if wording("formula_label").search(one.header.text)]
        sample = [row for row in table.records[:SAMPLE] if row[main.index].text]
        self._dense = fmean([any(row[one.index].text for one in others) for row in sample] or [0]) >= 0.6
        self._bold = fmean([row[main.index].bold for row in sample] or [0]) > 0.5
        self._numbered = not table.across and fmean([row[0].text.isdigit() for row in sample] or [0]) > 0.6

    def is_lone_field(self, row: Row, text: str) -> bool:
        """Alone in its row, a cell may as well be a heading, a note or a sign-off."""
        kinds = self._evidence(text)
        label, body = split_label(text)
        if DECORATED.match(text) or (label and not body) or (is_bold(row) and not self._bold):
            return False
        if body and self._evidence(body).party + self._evidence(body).value > 0.6 and kinds.field < 0.8:
            return False
        if self._dense:
            merged = sum(bool(cell.text) for cell in row) > 1
            capitals = text.isupper() and text.isascii() and len(text) > 4
            if merged or capitals or text[0] in _FOOTNOTE_MARKS or (self._numbered and kinds.field < 0.9):
                return False
        likeness = read_list(text, "", self._evidence).likeness
        heads = kinds.title + kinds.group >= max(0.45, kinds.field - 0.1)
        heads = heads or kinds.excluded + kinds.names > kinds.field
        return likeness > (0.45 if self._dense else 0.15) and not heads

    def why_unwanted(self, row: Row, cell: Cell) -> str:
        if cell.struck:
            return "is struck out"
        # Under a mock-up's header, and beside a field such as 订单状态, 已取消 is a sample.
        table = self._table
        if (table.has_header or not table.across) and not _HOLDS_A_STATE.search(cell.text):
            remarks = (one.text for one in filled(row) if one is not cell and not _NO.fullmatch(one.text))
            if any(map(WITHDRAWN.search, remarks)):
                return "is withdrawn"
        unticked = any(self._picks(one) and not YES.fullmatch(row[one.index].text) for one in self.ticks)
        return "is not ticked" if unticked else ""

    def is_no_name(self, row: Row, cell: Cell) -> bool:
        """Its column is one of fields, so this takes strong evidence."""
        kinds = self._evidence(cell.text)
        beside = [one.text for one in filled(row) if one is not cell]
        if self._table.across and not self._table.has_header:
            first = row is self._table.records[0] and all(text.isdigit() for text in beside[:1])
            if (first and kinds.other > 0.6 and kinds.field < 0.25) or kinds.names + kinds.definition > 0.7:
                return True
            heads_words = not is_data(cell.text) and not all(map(is_data, beside))
            return kinds.note > 0.9 or (kinds.value + kinds.party > 0.88 and not heads_words)
        if kinds.value + kinds.party > 0.88:
            return True
        if self._numbered and row[0].text.isdigit():
            return False
        signed = kinds.field < 0.6 and any(
            self._is_signature(row[one.index].text, one) for one in self._others
        )
        return (
            signed
            or kinds.label > 0.85
            or kinds.note > (0.5 if length(read_name(cell.text).name) > 5 else 0.9)
        )

    def described(self, field: Wanted, row: Row, *, alone: bool) -> Wanted:
        """A definition is for a field that is `alone` in its cell."""
        notes = [field.definition, *(row[one.index].text for one in self._about if alone)]
        optional = any(self._says_optional(row[one.index].text, one) for one in self._others)
        definition = "; ".join(dict.fromkeys(filter(None, notes)))
        return replace(field, definition=definition, required=field.required and not optional)

    def _is_ticks(self, column: Column) -> bool:
        marks = [row[column.index].text for row in self._table.records[:SAMPLE] if len(filled(row)) > 1]
        marks = [text for text in marks if text]
        return (
            all(map(is_a_tick, marks)) and any(map(YES.fullmatch, marks)) and not all(map(str.isdigit, marks))
        )

    def _picks(self, column: Column) -> bool:
        """Its ticks choose the fields, rather than say that they are required, keys or sensitive."""
        header = column.announces
        nothing_else = header.pick >= 2 * (header.need + header.other) and header.field < 0.3
        return header.pick > 0.4 or (len(self.ticks) == 1 and nothing_else)

    def _is_signature(self, text: str, column: Column) -> bool:
        """A person or a date, in a column of other things."""
        person = bool(text) and self._evidence(text).party > 0.6 and column.holds.party < 0.3
        return person or (len(text) > 5 and is_data(text) and column.holds.value < 0.3)

    def _says_optional(self, text: str, column: Column) -> bool:
        ticks = column in self.ticks
        if column.announces.need > 0.4 or (ticks and column.announces.need > 0.2):
            if OPTIONAL.search(column.header.text) and "/" not in column.header.text:
                return bool(YES.fullmatch(text) or OPTIONAL.search(text))
            if (_NO.fullmatch(text) and text != "0") or _MAY.match(text) or (ticks and not text):
                return True
        return bool(OPTIONAL.match(text) or (length(text) < 6 and OPTIONAL.search(text)))


def is_a_tick(text: str) -> bool:
    return bool(YES.fullmatch(text) or _NO.fullmatch(text))


def _defines(column: Column) -> float:
    return column.announces.definition + 0.7 * column.holds.note
