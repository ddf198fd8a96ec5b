"""Rebuilds lines and grids from pieces of text and where they stand on a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median

from assetmatch.intake.document import EMPTY, Cell, Line, Part, Rows
from assetmatch.intake.names import MARKER, joined
from assetmatch.workspace.extents import column_letters


@dataclass(frozen=True, slots=True)
class Box:
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


_Row = list[Box]


def arrange(boxes: Sequence[Box], page: str = "", first_line: int = 1) -> Iterator[Part]:
    """`page` starts each source, as in "page 2, line 5"."""
    for pane in _panes(list(boxes)):
        rows = _without_rulers(_rows(pane))
        widest = max((box.right - box.left for row in rows for box in row), default=0)
        usual = median([box.height for row in rows for box in row for _ in box.text] or [1])
        in_table = _table_rows(rows)
        for tabular, group in groupby(range(len(rows)), in_table.__contains__):
            numbered = [(f"{page}line {first_line + at}", rows[at]) for at in group]
            yield from [_grid(numbered)] if tabular else _lines(numbered, widest, usual)
        first_line += len(rows)


def _rows(boxes: list[Box]) -> list[_Row]:
    rows: list[_Row] = []
    for box in sorted(boxes, key=lambda box: box.middle):
        if rows and box.middle - rows[-1][0].middle < 0.55 * min(box.height, rows[-1][0].height):
            rows[-1].append(box)
        else:
            rows.append([box])
    return [_with_bullets_joined(sorted(row, key=lambda box: box.left)) for row in rows]


def _with_bullets_joined(row: _Row) -> _Row:
    if len(row) == 2 and (MARKER.fullmatch(row[0].text + " ") or row[0].text.endswith((":", "："))):
        return [replace(row[1], text=f"{row[0].text} {row[1].text}", left=row[0].left)]
    return row


def _panes(boxes: list[Box]) -> list[list[Box]]:
    """A side menu is cut off from the page: a clear strip divides them, and their rows do not line up."""
    ordered = sorted(boxes, key=lambda box: box.left)
    reach = 0.0
    for at, box in enumerate(ordered[:200]):
        if 2 < at < len(ordered) - 2 and box.left > reach:
            few, many = sorted((ordered[:at], ordered[at:]), key=len)
            aligned = sum(any(abs(a.middle - b.middle) < 0.25 * a.height for b in many) for a in few[:50])
            if aligned < 0.6 * len(few[:50]) and len(_rows(many)) < 0.8 * len(many):
                return [ordered[:at], ordered[at:]]
        reach = max(reach, box.right)
    return [boxes]


def _without_rulers(rows: list[_Row]) -> list[_Row]:
    """A spreadsheet's column letters, its row numbers, and the menus above them."""
    letters = {column_letters(at) for at in range(52)}
    for at, row in enumerate(rows):
        texts = [box.text.upper() for box in row]
        if len(row) > 1 and sum(text in letters for text in texts) > 0.7 * len(row) and "B" in texts:
            numbers = [
                one[0] for one in rows[at + 1 :] if one[0].text.isdigit() and one[0].right < row[0].left
            ]
            if len(numbers) < 2:
                continue
            edge = min((box.right for box in numbers), default=0)
            kept = (
                [box for box in one if box.left > edge or not box.text.isdigit()] for one in rows[at + 1 :]
            )
            return [one for one in kept if one]
    return rows


def _table_rows(rows: list[_Row]) -> set[int]:
    """A row with one box belongs to the table next to it, if it stands in one of its columns."""
    found = {at for at, row in enumerate(rows) if len(row) > 1}
    for start, step in [(at, step) for at in sorted(found) for step in (1, -1)]:
        at = start + step
        while (
            0 <= at < len(rows) and at not in found and _in_column(rows[at][0], rows[start], rows[at - step])
        ):
            found.add(at)
            at += step
    return found


def _in_column(box: Box, row: _Row, neighbour: _Row) -> bool:
    near = abs(box.middle - neighbour[0].middle) < 2.5 * box.height and box.height < 1.33 * row[0].height
    return near and sum(_overlap(box, other) > 0 for other in row) <= 1 and not MARKER.match(box.text)


def _overlap(box: Box, other: Box) -> float:
    return min(box.right, other.right) - max(box.left, other.left)


def _grid(numbered: list[tuple[str, _Row]]) -> Rows:
    """The fullest rows lay down the columns, and the others fall into them."""
    columns: list[Box] = []
    placed: dict[tuple[str, Box], int] = {}
    for source, row in sorted(numbered, key=lambda one: -len(one[1])):
        taken: set[int] = set()
        for box in row:
            free = [at for at, column in enumerate(columns) if at not in taken and _overlap(box, column) > 0]
            if not free and len(row) == len(columns):
                free = [sorted(range(len(columns)), key=lambda at: columns[at].left)[row.index(box)]]
            at = min(free, key=lambda at: columns[at].left, default=len(columns))
            if not free or at in taken:
                at = len(columns)
                columns.append(box)
            elif len(free) == 1 and len(row) > 1:
                columns[at] = replace(
                    box, left=min(box.left, columns[at].left), right=max(box.right, columns[at].right)
                )
            taken.add(at)
            placed[source, box] = at
    order = {old: new for new, old in enumerate(sorted(range(len(columns)), key=lambda at: columns[at].left))}
    pitch = median([b[1][0].middle - a[1][0].middle for a, b in pairwise(numbered)] or [0])
    rows: Rows = []
    for at, (source, row) in enumerate(numbered):
        if at and row[0].middle - numbered[at - 1][1][0].middle > 1.7 * pitch:
            rows.append([EMPTY] * len(columns))
        rows.append([EMPTY] * len(columns))
        for box in row:
            column = order[placed[source, box]]
            rows[-1][column] = Cell(box.text, f"{source}, column {column + 1}")
    return rows


def _lines(numbered: list[tuple[str, _Row]], widest: float, usual: float) -> Iterator[Line]:
    paragraphs: list[tuple[str, list[Box], bool]] = []
    last: Box | None = None
    for source, (box,) in numbered:
        gap = not last or box.top - last.bottom > 1.1 * box.height
        if last and not gap and _wraps(last, box, widest):
            paragraphs[-1][1].append(box)
        else:
            paragraphs.append((source, [box], gap))
        last = box
    for source, boxes, gap in paragraphs:
        text = joined([box.text for box in boxes])
        heading = len(boxes) == 1 and boxes[0].height > 1.33 * usual
        yield Line(
            text, source, heading=int(heading), item=not heading and bool(MARKER.match(text)), after_gap=gap
        )


def _wraps(last: Box, box: Box, widest: float) -> bool:
    """The line before ran to the margin, and stopped in mid-sentence."""
    width = last.right - last.left
    full = width > max(8 * last.height, widest - 4 * last.height) and box.top - last.bottom < 0.8 * box.height
    new = (
        MARKER.match(box.text) or last.text.endswith(tuple("。！？：:!?")) or {":", "："} & set(box.text[:8])
    )
    return (
        (full or last.text.endswith(("、", "，")))
        and not new
        and abs(box.left - last.left) < 2.5 * box.height
    )
