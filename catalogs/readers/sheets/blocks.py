"""Finding the lists in a sheet. Each has a header row, and perhaps a caption that names its table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from assetmatch.catalogs.readers.sheets.captions import IDENTIFIER, Facts, read_caption
from assetmatch.catalogs.readers.sheets.headers import Headers
from assetmatch.workspace.grid import Grid

Row = tuple[int, list[str]]

_MOST_TITLE_ROWS = 200
_MOST_CAPTION_ROWS = 12
_OF_INDEXES = re.compile(
    r"(?:索引|约束)(?:名称?|信息|列表)?[:：]?|indexes:?|index name|constraint name", re.IGNORECASE
)
_ABOUT_INDEXES = re.compile(r"索引|约束|字段|唯一|类型|column|unique|type", re.IGNORECASE)
_GROUP = re.compile(r"(表|字段|table|column|field)\s?(?:信息|属性|info\w*|details?)", re.IGNORECASE)


@dataclass(frozen=True)
class Block:
    top: int
    header: list[str]
    rows: list[Row]
    caption: Facts


def find_blocks(grid: Grid, headers: Headers) -> list[Block]:
    rows = _unmerged(grid)
    tops: list[int] = []
    for at, row in enumerate(rows):
        if not tops:
            if at > _MOST_TITLE_ROWS:
                break
            if _is_header(row, headers) and not _yields_to_a_later_row(rows, at, headers):
                tops.append(at)
        elif row == rows[tops[-1]] or _starts_another_list(row, rows[at - 1], headers):
            tops.append(at)
    starts = [
        0,
        *(_caption_start(rows, above, top, headers) for above, top in pairwise(tops)),
    ]
    spanning = {merge.top for merge in grid.merges if merge.bottom == merge.top + 1}
    blocks = []
    for start, top, end in zip(starts, tops, [*starts[1:], len(rows)], strict=False):
        header, first = rows[top], top + 1
        if (upper := _two_tiers(rows, top, spanning)) is not None:
            header, top, first = _joined(rows[upper], rows[upper + 1], headers), upper, upper + 2
        body = [(at, rows[at]) for at in range(first, end) if any(rows[at])]
        body = list(takewhile(lambda row: not _heads_indexes(row[1]), body))
        blocks.append(Block(top, header, body, read_caption(rows[start:top], headers)))
    return blocks


def _heads_indexes(row: list[str]) -> bool:
    """A list of indexes often follows a table's fields, in the same columns."""
    first, *others = filter(None, row)
    return bool(_OF_INDEXES.fullmatch(first)) and all(_ABOUT_INDEXES.search(cell) for cell in others[:1])


def _unmerged(grid: Grid) -> list[list[str]]:
    """Each row that a merged cell spans gets its text."""
    rows = [list(row) for row in grid.rows] if grid.merges else grid.rows
    for top, left, bottom, _ in grid.merges:
        if top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _known(row: Sequence[str], headers: Headers) -> int:
    return sum(headers.meaning(cell) is not None for cell in row)


def _is_header(row: Sequence[str], headers: Headers) -> bool:
    meanings = [meaning for cell in row if (meaning := headers.meaning(cell))]
    return len(meanings) > 1 and any(meaning.what in ("name", "label", "title", "id") for meaning in meanings)


def _is_labelled(row: Sequence[str], headers: Headers) -> bool:
    """Such as `表名 | dwd_order | 表说明 | 订单明细`, where labels and values take turns."""
    cells = [cell for cell in row if cell]
    first = headers.meaning(re.split("[:：]", cells[0])[0]) if cells else None
    return first is not None and first.scope != "field" and not any(map(headers.meaning, cells[1::2]))


def _yields_to_a_later_row(rows: list[list[str]], at: int, headers: Headers) -> bool:
    """A caption such as `主键 | id` can look like a header, until the real one comes."""
    labelled, known = _is_labelled(rows[at], headers), _known(rows[at], headers)
    for row in rows[at + 1 : at + _MOST_CAPTION_ROWS]:
        fuller = _known(row, headers) > max(known, 0.75 * (len(row) - row.count("")))
        if (labelled or fuller) and _is_header(row, headers) and not _is_labelled(row, headers):
            return True
    return False


def _is_gap(row: Sequence[str], headers: Headers) -> bool:
    return len(row) - row.count("") <= 1 or _is_labelled(row, headers)


def _starts_another_list(row: list[str], above: list[str], headers: Headers) -> bool:
    """Strict, since a field may well be `name | 名称`."""
    filled = len(row) - row.count("")
    if filled < 3 or not headers.meaning(next(filter(None, row))):
        return False
    return _known(row, headers) >= 0.75 * filled and _is_header(row, headers) and _is_gap(above, headers)


def _caption_start(rows: list[list[str]], above: int, top: int, headers: Headers) -> int:
    start = top
    while start - 1 > above and _is_gap(row := rows[start - 1], headers) and top - start < _MOST_CAPTION_ROWS:
        named = "name" in read_caption(rows[start:top], headers)
        if named and (not any(row) or IDENTIFIER.fullmatch(next(filter(None, row)))):
            break
        start -= 1
    return start


def _two_tiers(rows: list[list[str]], top: int, spanning: set[int]) -> int | None:
    """The upper row, if the header has two: some cells span both, or the upper one groups the lower."""
    for upper in (top, top - 1):
        if not 0 <= upper < len(rows) - 1:
            continue
        if upper in spanning or sum(bool(_GROUP.fullmatch(cell)) for cell in rows[upper]) > 1:
            return upper
    return None


def _joined(upper: list[str], lower: list[str], headers: Headers) -> list[str]:
    header, group = [], ""
    for a, b in zip(upper, lower, strict=True):
        group = _GROUP.sub(r"\1", a) or group
        header.append(group + b if b != a and headers.meaning(group + b) else b or a)
    return header
