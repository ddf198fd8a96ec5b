"""Which line of a table holds the wanted fields. A table that runs across is weighed transposed."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt
from statistics import fmean

from assetmatch.intake.document import EMPTY, Cell, Row, Rows, filled, is_bold, transposed
from assetmatch.intake.evidence import Evidence, Kinds, is_data, mean_kinds
from assetmatch.intake.lists import read_list
from assetmatch.intake.requests import are_requests
from assetmatch.vocab.normalise import HAN

SAMPLE = 40
"""So many cells tell what a column is."""
_OF_REQUESTS = 0.7
"""The least likeness of a column of whole requests, in which a question may name no field."""
_IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[_.][A-Za-z0-9]+)+|[a-z]+(?:[A-Z][a-z]+)+")


@dataclass(frozen=True)
class Column:
    index: int
    header: Cell
    announces: Kinds
    """What the header is."""
    holds: Kinds
    likeness: float
    """How much its cells look like fields, or like lists of them."""
    names: int
    lists: float
    """The share of its cells that hold several fields, or a request in words."""
    repeats: bool
    script: str
    requests: bool = False
    """Each of its cells is a whole request."""
    buried: bool = False
    """A row that lies among the data, where a table's fields do not stand."""

    @property
    def fitness(self) -> float:
        """Below a header that is itself a field, such as 门店, stand that field's values."""
        header = self.announces
        against = header.label - header.names + header.field * (0.3 if self.likeness > 0.65 else 1)
        # A list of fields is as well headed "Request" or "Description".
        against -= (0.6 + 0.4 * self.lists) * header.request + 0.7 * self.lists * header.definition
        return self.likeness + 0.3 * header.names - 0.25 * against - 0.15 * (self.script == "identifier")

    @property
    def score(self) -> float:
        return (self.fitness - 0.25) * sqrt(min(self.names, 10)) * (0.4 if self.buried else 1)


@dataclass(frozen=True)
class Table:
    """Each record holds one field, or one list of them."""

    records: Rows
    columns: list[Column]
    across: bool

    @cached_property
    def best(self) -> Column:
        return max(self.columns, key=lambda column: column.score)

    @cached_property
    def has_header(self) -> bool:
        return any(column.header.text for column in self.columns)


def labelness(row: Row, evidence: Evidence) -> float:
    return fmean([evidence(cell.text).label for cell in filled(row)[:SAMPLE]] or [0])


def weigh(rows: Rows, evidence: Evidence) -> Table:
    """The table in the orientation in which one of its lines is most like a list of fields."""
    down = _table(rows, evidence, across=False)
    wide = [row for row in rows if len(filled(row)) > 1][:SAMPLE]
    if not wide:
        return down
    across = _table(transposed(wide), evidence, across=True)
    return across if across.best.score * 0.9 > down.best.score else down


def _table(rows: Rows, evidence: Evidence, *, across: bool) -> Table:
    start = _header_end(rows, evidence, across)
    records = rows[start:]
    sample = [row for row in records[: 3 * SAMPLE] if across or len(filled(row)) > 1 or not start] or records
    columns, buried = [], False
    for index in range(len(rows[0])):
        header = next(
            (row[index] for row in reversed(rows[:start]) if row[index].text and len(filled(row)) > 1), EMPTY
        )
        cells = [row[index] for row in sample if row[index].text]
        if len(cells) < 3:
            cells = [row[index] for row in records[:SAMPLE] if row[index].text]
        column = _column(index, header, cells, sample, evidence)
        columns.append(replace(column, buried=buried and column.announces.names < 0.5))
        buried = across and (buried or _hides_the_rest(rows, column))
    return Table(records, columns if across else _with_requests(columns, sample, evidence), across)


def _with_requests(columns: list[Column], records: Rows, evidence: Evidence) -> list[Column]:
    """Beside a column of fields, one of questions only says what they are for."""
    for column in columns[:SAMPLE]:
        texts = [text for row in records if (text := row[column.index].text)]
        is_rivalled = any(_lists_fields(other) for other in columns if other is not column)
        is_a_list = len(texts) > 1 or column.header.text
        if is_a_list and not is_rivalled and are_requests(texts, evidence):
            likeness, names = max(column.likeness, _OF_REQUESTS), max(column.names, 2 * len(texts))
            found = replace(column, likeness=likeness, names=names, lists=1, requests=True)
            return [found if one is column else one for one in columns]
    return columns


def _lists_fields(column: Column) -> bool:
    is_said = column.announces.names > 0.5 or column.lists >= 0.5
    return column.names > 1 and column.likeness > (0.6 if is_said else 1 if column.header.text else 0.75)


def _hides_the_rest(rows: Rows, line: Column) -> bool:
    """The upper row of a header has gaps or merged cells, or names groups. Below any other is data."""
    full = all(row[line.index].text and not row[line.index].copy for row in rows)
    groups = line.index == 0 and (line.repeats or line.holds.field < 0.35) and line.holds.label < 0.6
    return full and not groups and line.holds.value <= 0.8


def _header_end(rows: Rows, evidence: Evidence, across: bool) -> int:
    """How many rows stand above the first record."""
    end = 0
    for at, row in enumerate(rows[: 2 if across else 8]):
        if len(filled(row)) < 2:
            if end or across:
                break
            continue
        if end:
            spanned = any(cell.copy or not cell.text for cell in rows[at - 1])
            is_header = spanned and labelness(row, evidence) > 0.55
        else:
            is_header = _heads_rows(row, evidence) if across else _heads(row, rows[at + 1 : at + 6], evidence)
        if not is_header:
            break
        end = at + 1
    return end if end < len(rows) else 0


def _heads_rows(first_column: Row, evidence: Evidence) -> bool:
    kinds = [evidence(cell.text) for cell in filled(first_column)[:SAMPLE]]
    if kinds[0].field >= 0.6 and len(kinds) <= 3:
        return False
    two_labels = sum(one.label > 0.5 for one in kinds) > 1
    return labelness(first_column, evidence) > (0.3 if two_labels else 0.45) or _over_lists(kinds)


def _heads(row: Row, below: Rows, evidence: Evidence) -> bool:
    cells = filled(row)[:SAMPLE]
    kinds = [evidence(cell.text) for cell in cells]
    labels = labelness(row, evidence)
    contrast = labels - labelness([cell for one in below for cell in filled(one)[:SAMPLE]], evidence)
    if is_bold(row) and below and not any(cell.bold for cell in below[0][1:]) and filled(below[0])[1:]:
        return True
    if labels > 0.45 or (contrast > 0.2 and any(one.label > 0.6 for one in kinds)):
        return True
    # A cross table's corner, beside its periods or regions.
    corner = len(cells) > 2 and kinds[0].field < 0.4 and fmean(one.value for one in kinds[1:]) > 0.6
    counts = any(cell.text.isdigit() and len(cell.text) < 4 for cell in cells)
    return (corner and not counts) or _over_lists(kinds) or _over_data(row, below, evidence)


def _over_lists(kinds: list[Kinds]) -> bool:
    return all(one.title + one.group + one.names > 0.5 for one in kinds)


def _over_data(row: Row, below: Rows, evidence: Evidence) -> bool:
    """Some column has words in this row and nothing but numbers under it."""
    return len(below) > 1 and any(
        cell.text
        and evidence(cell.text).value < 0.3
        and all(one[at].text[:1].isdigit() and is_data(one[at].text) for one in below)
        for at, cell in enumerate(row[:SAMPLE])
    )


def _column(index: int, header: Cell, cells: list[Cell], records: Rows, evidence: Evidence) -> Column:
    beside = {row[index - 1].source for row in records if index and row[index].copy}
    texts = list(dict.fromkeys(cell.text for cell in cells if not (cell.copy and cell.source in beside)))[
        :SAMPLE
    ]
    lists = [read_list(text, "", evidence) for text in texts]
    likeness = sorted((one.likeness for one in lists), reverse=True)
    if sum(bool(_IDENTIFIER.fullmatch(text)) for text in texts) > len(texts) / 2:
        script = "identifier"
    else:
        script = "han" if sum(bool(HAN.search(text)) for text in texts) > len(texts) / 2 else "latin"
    spans = max((at + 1 for at, row in enumerate(records) if row[index].text), default=0)
    return Column(
        index,
        header,
        evidence(header.text) if header.text else Kinds(),
        mean_kinds(map(evidence, texts)),
        # Headings, totals and sign-offs stand among the fields, and say nothing against the column.
        likeness=fmean(likeness[: len(likeness) - len(likeness) // 6] or [0]),
        names=len({one.name for listed in lists for one in listed.fields}),
        lists=fmean([len(one.fields) > 1 or one.in_words for one in lists] or [0]),
        repeats=len(texts) < 0.8 * min(spans, SAMPLE),
        script=script,
    )


def field_columns(table: Table) -> list[Column]:
    """The best column, and those that list further fields, as dimensions do beside metrics."""
    best = table.best
    twins = [one for one in table.columns if is_twin(one, best)]
    best = next((one for one in twins if one.script == "han" and one.fitness > 0.5), best)
    all_names = len(table.columns) > 2 and fmean(one.likeness for one in table.columns) > 0.7

    def lists_more(column: Column) -> bool:
        header = column.announces
        if column is best or is_twin(column, best) or not column.names:
            return False
        if table.has_header:
            named = header.names + header.title + header.group > 0.5
            return (
                named
                and column.likeness > (0.4 if header.names + header.title > 0.8 else 0.6)
                and not _is_parent(column, best)
            )
        alike = min(column.likeness, best.likeness) > (0.4 if all_names else 0.75)
        return alike and column.names > 1 and not column.repeats

    return sorted([best, *filter(lists_more, table.columns)], key=lambda column: column.index)


def is_twin(column: Column, of: Column) -> bool:
    """The same fields under their English or technical names."""
    alike = column.likeness > 0.45 or column.script == "identifier"
    return alike and column.script != of.script and column.names >= of.names * 0.6 and not column.lists


def _is_parent(column: Column, of: Column) -> bool:
    return column.repeats and column.index < of.index and column.holds.group > 0.25
