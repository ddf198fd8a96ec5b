"""Reads one table: its fields, what is said about each, and which records are requirements of their own."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from statistics import fmean

from assetmatch.intake.columns import SAMPLE, Column, Table, field_columns, is_twin
from assetmatch.intake.document import Cell, Line, Row, filled
from assetmatch.intake.evidence import Evidence, Kinds, is_data
from assetmatch.intake.lines import DECORATED, LineReader, doubted
from assetmatch.intake.lists import TICKED, UNTICKED, Listed, read_list
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import OPTIONAL, WITHDRAWN, length, split_label
from assetmatch.intake.outline import GUESSED_LABEL, Outline, Strength
from assetmatch.intake.prose import read_prose

_YES = re.compile(rf"y|yes|true|x|1|是|要|需要|[{TICKED}●○]", re.IGNORECASE)
_NO = re.compile(rf"n|no|false|0|否|不|不要|不需要|[{UNTICKED}×✗✘❌/—-]", re.IGNORECASE)
_MAY = re.compile(r"could|nice|desirable|bonus|建议|次要", re.IGNORECASE)
_HOLDS_A_STATE = re.compile(r"状态|狀態|原因|结果|类型|status|state|reason|outcome|type", re.IGNORECASE)


class TableReader:
    def __init__(self, table: Table, outline: Outline, evidence: Evidence) -> None:
        self._table = table
        self._outline = outline
        self._evidence = evidence
        self._lines = LineReader(outline, evidence)
        self._fields = field_columns(table)
        self._main = max(self._fields, key=lambda column: (column.lists < 0.5, column.score))
        taken = {column.index for column in self._fields}
        self._others = [column for column in table.columns if column.index not in taken][:SAMPLE]
        self._subject = self._subject_column()
        self._definition = self._likeliest(lambda one: one.announces.definition + 0.7 * one.holds.note, 0.3)
        self._twins = [column for column in self._others if is_twin(column, self._main)]
        self._ticks = [column for column in self._others if self._is_ticks(column)]
        sample = [row for row in table.records[:SAMPLE] if row[self._main.index].text]
        self._dense = (
            fmean([any(row[one.index].text for one in self._others) for row in sample] or [0]) >= 0.6
        )
        self._numbered = fmean([row[0].text.isdigit() for row in sample] or [0]) > 0.6 and not table.across
        self._strength = self._weigh()

    def read(self) -> None:
        best = self._table.best
        of_conditions = self._outline.role == "condition" or (
            best.announces.condition > 0.4
            or any(one.announces.condition > 0.6 for one in self._table.columns[:1])
        )
        subject = Cell()
        for row in self._table.records:
            cells = filled(row)
            if of_conditions and best.announces.names < 0.5 or self._outline.role == "condition":
                self._outline.condition(" ".join(cell.text for cell in cells if not cell.text.isdigit()))
            elif len(cells) == 1 and not self._table.across and not self._is_lone_field(row):
                self._aside(cells[0])
            elif cells:
                if self._subject and row[self._subject.index].text:
                    subject = row[self._subject.index]
                self._record(row, subject)
        self._outline.close(GUESSED_LABEL)

    def _weigh(self) -> Strength:
        main = self._table.best
        names = sum(column.names for column in self._fields)
        least = {"other": 0.8, "names": 0.3}.get(self._outline.role, 0.45)
        enough = names > (
            0
            if main.announces.names > 0.5 or self._outline.role == "names"
            else 1
            if main.fitness > 0.7
            else 2
        )
        return Strength.LIST if enough and main.fitness > least else Strength.WEAK

    def _likeliest(self, score: Callable[[Column], float], least: float) -> Column | None:
        best = max(self._others, key=score, default=None)
        return best if best and score(best) > least else None

    def _subject_column(self) -> Column | None:
        """The column that names the requirement to which each record belongs."""

        def score(column: Column) -> float:
            if self._main.lists < 0.5 and not column.repeats:
                return 0
            header = column.announces
            return (
                column.holds.title
                + header.request
                - column.holds.group
                - 0.5 * (header.label - header.request)
            )

        return self._likeliest(score, 0.3)

    def _is_ticks(self, column: Column) -> bool:
        texts = [row[column.index].text for row in self._table.records[:SAMPLE] if len(filled(row)) > 1]
        marks = [text for text in texts if text]
        ticks = all(_YES.fullmatch(text) or _NO.fullmatch(text) for text in marks) and any(
            map(_YES.fullmatch, marks)
        )
        return ticks and not all(text.isdigit() for text in marks)

    def _is_lone_field(self, row: Row) -> bool:
        """Alone in its row, a cell may as well be a heading, a note or a sign-off."""
        column = next((column for column in self._fields if row[column.index].text), None)
        if not column or sum(bool(cell.text) for cell in row) > 1 and self._dense:
            return False
        text = row[column.index].text
        kinds, listed = self._evidence(text), read_list(text, "", self._evidence)
        if (
            DECORATED.match(text)
            or text[0] in "*＊†※①②③④¹²³(（"
            and self._dense
            or text.endswith((":", "："))
        ):
            return False
        body = split_label(text)[1]
        if body and self._evidence(body).party + self._evidence(body).value > 0.6 and kinds.field < 0.8:
            return False
        if self._dense and (
            text.isupper() and len(text) > 4 and text.isascii() or self._numbered and kinds.field < 0.9
        ):
            return False
        return listed.likeness > (0.45 if self._dense else 0.15) and kinds.title + kinds.group < max(
            0.45, kinds.field - 0.1
        )

    def _aside(self, cell: Cell) -> None:
        kinds = self._evidence(cell.text)
        label, body = split_label(cell.text)
        line = Line(cell.text, cell.source)
        if body and kinds.title < 0.5 and self._lines.pair(label, body, line, in_form=True):
            return
        if DECORATED.match(cell.text) or label or kinds.title + kinds.group + kinds.label + kinds.field > 0.6:
            self._lines.heading(cell.text)
            if self._outline.current.role in ("other", "time"):
                self._outline.close(GUESSED_LABEL)
            return
        asked = read_prose(self._outline.note(cell.text), cell.source, self._evidence)
        self._outline.drop(asked.dropped)
        for condition in asked.conditions:
            self._outline.condition(condition)
        if asked.adds and asked.fields:
            self._outline.add(asked.fields, Strength.PROSE, adds=True)
        else:
            self._outline.skip(cell.source, f"'{cell.text[:60]}' is not a field")

    def _record(self, row: Row, subject: Cell) -> None:
        if self._is_pair(row):
            return
        for column in self._fields:
            cell = row[column.index]
            if not cell.text or (cell.copy and not self._table.across and not self._subject):
                cell = self._from_header_above(row, column)
            if not cell.text:
                continue
            listed = read_list(cell.text, cell.source, self._evidence)
            if reason := self._why_not(row, cell, listed):
                self._outline.skip(cell.source, f"'{cell.text[:60]}' {reason}")
                continue
            fields = [self._described(one, row, column, len(listed.fields)) for one in listed.fields]
            for owner in self._owners(row, column, subject):
                with owner:
                    self._take(fields, listed, cell, row)

    def _from_header_above(self, row: Row, column: Column) -> Cell:
        """Under a header of two rows, a column with one level only is often written in the upper one."""
        above = (
            row[column.index - 1]
            if self._table.across and column.index and len(self._fields) == 1
            else Cell()
        )
        return above if above.text and self._evidence(above.text).field > 0.3 else Cell()

    def _take(self, fields: list[Wanted], listed: Listed, cell: Cell, row: Row) -> None:
        outline = self._outline
        if listed.in_words:
            outline.note(cell.text, asks=True)
            for condition in read_prose(cell.text, "", self._evidence).conditions:
                outline.condition(condition)
        strength = self._strength if fields else Strength.QUESTION
        if not fields and self._main.lists >= 0.5:
            outline.ask(cell.text, strength=self._strength)
        else:
            outline.add(fields, strength, cell.text if listed.in_words else "")
        self._lines.limits(listed.limits, Line(cell.text, cell.source))
        for column in self._others:
            if (text := row[column.index].text) and column.header.text:
                if column.announces.time > 0.5 and column.holds.field < 0.5:
                    outline.period(text)
                elif column.announces.condition > 0.5 and length(text) > 0.5:
                    outline.condition(text)
                elif self._main.lists >= 0.5 or not column.announces.definition > 0.5:
                    outline.filters(f"{column.header.text}：{text}")

    def _is_pair(self, row: Row) -> bool:
        """A form's line among the records, such as 筛选条件 | 城市=上海."""
        first, *rest = filled(row)
        if not rest or (self._table.across and self._table.has_header is False):
            return False
        if first.text.isdigit() and len(rest) > 1:
            first, *rest = rest
        kinds = self._evidence(first.text)
        in_fields = any(row[column.index] is first for column in self._fields)
        limits = kinds.time + kinds.condition + kinds.excluded > 0.6 and (not in_fields or kinds.field < 0.15)
        signs = (
            kinds.other > 0.6
            and self._evidence(rest[0].text).party + self._evidence(rest[0].text).value > 0.6
        )
        if limits or (signs and not in_fields and self._table.columns[0].holds.other < 0.4):
            body = " ".join(cell.text for cell in rest)
            return self._lines.pair(first.text, body, Line(body, rest[0].source), in_form=True)
        return False

    def _why_not(self, row: Row, cell: Cell, listed: Listed) -> str:
        beside = [one for one in filled(row) if one is not cell]
        kinds = self._evidence(cell.text)
        if cell.struck:
            return "is struck out"
        if (self._table.has_header or not self._table.across) and not _HOLDS_A_STATE.search(cell.text):
            if any(
                WITHDRAWN.search(one.text)
                for one in beside
                if one.text != "不需要" or not self._table.has_header
            ):
                return "is withdrawn"
        for column in self._ticks:
            header = column.announces
            picks = header.pick > 0.4 or (
                len(self._ticks) == 1
                and header.pick >= 2 * (header.need + header.other)
                and header.field < 0.3
            )
            if picks and not _YES.fullmatch(row[column.index].text):
                return "is not ticked"
        if len(listed.fields) == 1 and not listed.in_words:
            numbered = self._numbered and row[0].text.isdigit()
            signed = (
                any(self._is_odd(row, one) for one in self._others) and kinds.field < 0.6 and not numbered
            )
            is_label = signed or (kinds.label > 0.8 and not numbered)
            if self._table.across and not self._table.has_header:
                serial = (
                    row is self._table.records[0]
                    and kinds.other > 0.6
                    and all(one.text.isdigit() for one in beside[:1])
                )
                is_label = (serial and kinds.field < 0.25) or kinds.names + kinds.definition > 0.7
            heads_words = (
                self._table.across and any(not is_data(one.text) for one in beside) and not is_data(cell.text)
            )
            if (
                (kinds.value + kinds.party > 0.88 and not heads_words)
                or is_label
                or (kinds.note > 0.9 and not numbered)
            ):
                return "is not a field"
        return ""

    def _is_odd(self, row: Row, column: Column) -> bool:
        """A person or a date, in a column of other things: the record is a sign-off."""
        kinds = self._evidence(text) if (text := row[column.index].text) else Kinds()
        return (kinds.party > 0.6 and column.holds.party < 0.3) or (
            kinds.value == 1 and len(text) > 5 and column.holds.value < 0.3
        )

    def _described(self, field: Wanted, row: Row, column: Column, among: int) -> Wanted:
        notes, optional = [field.definition], bool(OPTIONAL.search(column.header.text))
        if column is self._main:
            if among == 1:
                about = [*self._twins, self._definition] if self._definition else self._twins
                notes += [row[one.index].text for one in about]
            optional = optional or any(self._says_optional(row[one.index].text, one) for one in self._others)
        definition = "; ".join(dict.fromkeys(filter(None, notes)))
        described = replace(field, definition=definition, required=field.required and not optional)
        return doubted(described, self._evidence(field.name))

    def _says_optional(self, text: str, column: Column) -> bool:
        if column.announces.need > 0.4 or column.announces.value > 0.5 and column in self._ticks:
            if OPTIONAL.search(column.header.text) and "/" not in column.header.text:
                return bool(_YES.fullmatch(text) or OPTIONAL.search(text))
            if (
                _NO.fullmatch(text)
                and text != "0"
                or _MAY.match(text)
                or (not text and column in self._ticks)
            ):
                return True
        return bool(OPTIONAL.search(text)) and (length(text) < 6 or bool(OPTIONAL.match(text)))

    def _owners(self, row: Row, column: Column, subject: Cell) -> list[AbstractContextManager[None]]:
        """The requirements that a cell's fields belong to: one, unless ticks give them to several."""
        record = self._outline.record
        reports = [one for one in self._ticks if one.announces.label + one.announces.field < 0.4]
        if len(reports) > 1:
            ticked = (one for one in reports if _YES.fullmatch(row[one.index].text))
            return [record(one.header.text, one.header.source) for one in ticked]
        if len(self._fields) > 1 and fmean(one.announces.title for one in self._fields) > 0.5:
            return [record(column.header.text, column.header.source)]
        grouped = any(one.holds.group + one.holds.names > 0.45 for one in self._others)
        if subject.text:
            return [record(subject.text, subject.text)]
        if self._main.lists >= 0.5 and not grouped and len(self._table.records) > 1:
            return [record("", filled(row)[0].source)]
        return [nullcontext()]
