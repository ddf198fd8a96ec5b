"""Reads one table: its fields, and which of its records are requirements of their own."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from statistics import fmean

from assetmatch.intake.charts import read_chart
from assetmatch.intake.columns import SAMPLE, Column, Table, field_columns
from assetmatch.intake.document import EMPTY, Cell, Line, Row, filled
from assetmatch.intake.evidence import Evidence
from assetmatch.intake.filters import read_filters
from assetmatch.intake.headings import DECORATED
from assetmatch.intake.labels import kind_of, role_of
from assetmatch.intake.lists import Listed, doubted, read_list
from assetmatch.intake.names import OPTIONAL, joined, length, split_label
from assetmatch.intake.outline import GUESSED_LABEL, Outline, Strength
from assetmatch.intake.prose import read_prose
from assetmatch.intake.records import YES, Records
from assetmatch.intake.requests import is_a_request
from assetmatch.intake.sentence import lists_fields
from assetmatch.intake.statements import StatementReader
from assetmatch.intake.worded import shapes_the_report
from assetmatch.workspace.turns import give_way


class TableReader:
    def __init__(self, table: Table, outline: Outline, evidence: Evidence) -> None:
        self._table = table
        self._outline = outline
        self._evidence = evidence
        self._statements = StatementReader(outline, evidence)
        self._fields = field_columns(table)
        self._main = max(self._fields, key=lambda column: (column.lists < 0.5, column.score))
        self._of_requests = len(self._fields) == 1 and self._main.requests
        self._of_lists = self._main.lists >= 0.5
        taken = {column.index for column in self._fields}
        self._others = [column for column in table.columns if column.index not in taken][:SAMPLE]
        self._records = Records(table, self._main, self._others, evidence)
        self._subject = self._subject_column()
        self._strength = self._weigh()

    def read(self) -> None:
        header, first = self._table.best.announces, self._table.columns[0].announces
        of_conditions = header.names < 0.5 and (header.condition > 0.4 or first.condition > 0.6)
        subject = EMPTY
        for row in self._table.records:
            give_way()
            cells = filled(row)
            if of_conditions or self._outline.role == "condition":
                self._outline.condition(" ".join(cell.text for cell in cells if not cell.text.isdigit()))
            elif len(cells) == 1 and not self._table.across and not self._is_lone_field(row):
                self._aside(cells[0])
            elif cells and not self._read_as_pair(row):
                if self._subject and row[self._subject.index].text:
                    subject = row[self._subject.index]
                for column in self._fields:
                    self._cell(row, column, subject)
        self._outline.close(GUESSED_LABEL)

    def _weigh(self) -> Strength:
        best, role = self._table.best, self._outline.role
        announced = best.announces.names > 0.5 or role == "names"
        fewest = 1 if announced else 2 if best.fitness > 0.7 or self._table.has_header else 3
        enough = sum(column.names for column in self._fields) >= fewest
        fit = best.fitness > {"other": 0.8, "names": 0.3}.get(role, 0.42)
        return Strength.LIST if enough and fit else Strength.WEAK

    def _subject_column(self) -> Column | None:
        """The column that names the requirement to which each record belongs."""

        def score(column: Column) -> float:
            header = column.announces
            return column.holds.title - column.holds.group + 1.5 * header.request - 0.5 * header.label

        best = max((one for one in self._others if self._of_lists or one.repeats), key=score, default=None)
        return best if best and score(best) > 0.3 else None

    def _is_lone_field(self, row: Row) -> bool:
        texts = [text for column in self._fields if (text := row[column.index].text)]
        if texts and self._of_requests and is_a_request(texts[0], self._evidence):
            return True
        return bool(texts) and self._records.is_lone_field(row, texts[0])

    def _aside(self, cell: Cell) -> None:
        outline, kinds = self._outline, self._evidence(cell.text)
        label, body = split_label(cell.text)
        if body and kinds.title < 0.5:
            self._statements.pair(label, Line(body, cell.source, cell.struck))
        elif (
            DECORATED.match(cell.text) or label or kinds.title + kinds.group + kinds.label + kinds.field > 0.6
        ):
            self._statements.heading(cell.text)
            outline.skip(cell.source, f"'{cell.text[:60]}' is taken for a heading")
            if outline.current.role in ("other", "time"):
                outline.close(GUESSED_LABEL)
        else:
            asked = read_prose(outline.note(cell.text), cell.source, self._evidence)
            outline.drop(asked.dropped)
            for condition in asked.conditions:
                outline.condition(condition)
            if asked.adds and asked.fields:
                outline.add(asked.fields, Strength.PROSE, adds=True)
            elif shapes_the_report(cell.text) and not asked.conditions:
                outline.remark(cell.text)
            else:
                outline.skip(cell.source, f"'{cell.text[:60]}' is not a field")

    def _read_as_pair(self, row: Row) -> bool:
        """A form's line among the records, such as 筛选条件 | 城市=上海."""
        cells = filled(row)
        key, *rest = cells[1:] if len(cells) > 2 and cells[0].text.isdigit() else cells
        if not rest or (self._table.across and not self._table.has_header):
            return False
        body = Line(" ".join(cell.text for cell in rest), rest[0].source)
        kinds, value = self._evidence(key.text), self._evidence(rest[0].text)
        in_fields = any(row[column.index] is key for column in self._fields)
        limits = kinds.time + kinds.condition + kinds.excluded > 0.6 and (not in_fields or kinds.field < 0.15)
        odd_key = kinds.other > 0.6 and not in_fields and self._table.columns[0].holds.other < 0.4
        filters = not read_filters(f"{key.text}：{body.text}")[1]
        limits = limits or (kind_of(key.text) in ("note", "order", "time_basis") and kinds.field < 0.5)
        if is_pair := limits or filters or (odd_key and value.party + value.value > 0.6):
            self._statements.pair(key.text, body)
        return is_pair

    def _cell(self, row: Row, column: Column, subject: Cell) -> None:
        cell = row[column.index] if row[column.index].text else self._from_header_above(row, column)
        if not cell.text:
            return
        if self._of_requests and "\n" not in cell.text:
            self._request(row, column, cell, subject)
            return
        # A narrow header's text is broken over lines.
        text = joined(cell.text.splitlines()) if self._table.across and column.lists < 0.5 else cell.text
        listed = read_list(text, cell.source, self._evidence)
        alone = len(listed.fields) == 1 and not listed.in_words
        reason = self._records.why_unwanted(row, cell)
        if reason or (alone and not read_chart(text) and self._records.is_no_name(row, cell)):
            self._outline.skip(cell.source, f"'{cell.text[:60]}' {reason or 'is not a field'}")
            return
        fields = [doubted(one, self._evidence) for one in listed.fields]
        if column is self._main:
            fields = [self._records.described(one, row, alone=alone) for one in fields]
        if role := role_of(column.header.text.removesuffix("名称").removesuffix(" name")):
            fields = [replace(one, role=one.role or role) for one in fields]
        if OPTIONAL.search(column.header.text):
            fields = [replace(one, required=False) for one in fields]
        for owner in self._owners(row, column, subject):
            with owner:
                self._take(replace(listed, fields=tuple(fields)), cell)
                self._take_limits(row)

    def _request(self, row: Row, column: Column, cell: Cell, subject: Cell) -> None:
        if reason := self._records.why_unwanted(row, cell):
            self._outline.skip(cell.source, f"'{cell.text[:60]}' {reason}")
            return
        for owner in self._owners(row, column, subject):
            with owner:
                self._outline.request(cell.text, cell.source)
                self._take_limits(row)

    def _from_header_above(self, row: Row, column: Column) -> Cell:
        """Under a header of two rows, a column with one level only is often written in the upper one."""
        if not (self._table.across and column.index and len(self._fields) == 1):
            return EMPTY
        above = row[column.index - 1]
        return above if self._evidence(above.text).field > 0.3 else EMPTY

    def _take(self, listed: Listed, cell: Cell) -> None:
        outline = self._outline
        if listed.in_words:
            outline.note(cell.text, asks=True)
            for condition in read_prose(cell.text, "", self._evidence).conditions:
                outline.condition(condition)
        if listed.fields:
            outline.add(
                listed.fields, self._strength, cell.text if listed.in_words or lists_fields(cell.text) else ""
            )
        elif self._of_lists:
            outline.ask(cell.text, self._strength)
        elif not listed.limits:
            outline.skip(cell.source, f"'{cell.text[:60]}' is not a field")
            outline.add((), Strength.QUESTION, cell.text)
        self._statements.limits(listed.limits, cell.source)

    def _take_limits(self, row: Row) -> None:
        for column in self._others:
            if (text := row[column.index].text) and column.header.text:
                if column.announces.time > 0.5 and column.holds.field < 0.5:
                    self._outline.period(text)
                elif column.announces.condition > 0.5 and length(text) > 0.5:
                    self._outline.condition(text)
                elif self._of_lists or column.announces.definition <= 0.5:
                    # What is said of one field need not hold for every table of the answer.
                    self._outline.filters(f"{column.header.text}：{text}", inferred=not self._of_lists)

    def _owners(self, row: Row, column: Column, subject: Cell) -> list[AbstractContextManager[None]]:
        """The requirements that a cell's fields belong to: one, unless ticks give them to several."""
        record = self._outline.record
        reports = [one for one in self._records.ticks if one.announces.label + one.announces.field < 0.4]
        if len(reports) > 1 and self._table.has_header:
            ticked = (one for one in reports if YES.fullmatch(row[one.index].text))
            return [record(one.header.text, one.header.source) for one in ticked]
        if len(self._fields) > 1 and fmean(one.announces.title for one in self._fields) > 0.5:
            return [record(column.header.text, column.header.source)]
        if subject.text:
            return [record(subject.text, subject.text)]
        grouped = any(one.holds.group + one.holds.names > 0.45 for one in self._others)
        if self._of_lists and (self._of_requests or not grouped) and len(self._table.records) > 1:
            return [record("", row[self._main.index].source or row[column.index].source)]
        return [nullcontext()]
