"""Finding the lists in a sheet. Each has a header row, and perhaps a caption that names its table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assetmatch.catalogs.readers.sheets.headers import Headers
from assetmatch.vocab.normalise import HAN
from assetmatch.workspace.config.catalog import Role
from assetmatch.workspace.grid import Grid

Row = tuple[int, list[str]]
Facts = dict[Role, str]

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_$]*(?:\.[A-Za-z_][A-Za-z0-9_$]*)*")
_LABELLED = re.compile(r"([^\s:：,，;；]+(?: name)?)\s?[:：]\s*", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:表|table\s)?\s?\d+(?:[.\-]\d+)*[.、:：\s]+", re.IGNORECASE)
_MOST_TITLE_ROWS = 200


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
        *(_caption_start(rows, above, top, headers) for above, top in zip(tops, tops[1:], strict=False)),
    ]
    blocks = []
    for start, top, end in zip(starts, tops, [*starts[1:], len(rows)], strict=False):
        header, first = _with_lower_tier(rows, top, grid, headers)
        body = [(at, rows[at]) for at in range(first, end) if any(rows[at])]
        blocks.append(Block(top, header, body, read_caption(rows[start:top], headers)))
    return blocks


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
    if not _is_labelled(rows[at], headers):
        return False
    return any(_is_header(row, headers) and not _is_labelled(row, headers) for row in rows[at + 1 : at + 12])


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
    while start - 1 > above and _is_gap(row := rows[start - 1], headers) and top - start < 12:
        named = "name" in read_caption(rows[start:top], headers)
        if named and (not any(row) or IDENTIFIER.fullmatch(next(filter(None, row)))):
            break
        start -= 1
    return start


def _with_lower_tier(rows: list[list[str]], top: int, grid: Grid, headers: Headers) -> tuple[list[str], int]:
    """The header, and the first row after it. It has two tiers if some of its cells span two rows."""
    upper, lower = rows[top], rows[top + 1] if top + 1 < len(rows) else []
    if not any(a and a == b for a, b in zip(upper, lower, strict=False)) or not any(
        merge.top == top < merge.bottom for merge in grid.merges
    ):
        return upper, top + 1
    header, group = [], ""
    for a, b in zip(upper, lower, strict=True):
        group = a or group
        both = re.sub("信息$", "", group) + b
        header.append(both if b != a and headers.meaning(both) else b or a)
    return header, top + 2


def read_caption(rows: Sequence[Sequence[str]], headers: Headers) -> Facts:
    """What the rows above a list say of its table, with labels or without."""
    pairs: list[tuple[str, str]] = []
    free = ""
    for row in rows:
        cells = [cell for cell in row if cell]
        while cells:
            cell = cells.pop(0)
            _, *parts = _LABELLED.split(cell)
            if headers.meaning(cell) and cells:
                pairs.append((cell, cells.pop(0)))
            elif parts and headers.meaning(parts[0]):
                pairs += [(a, b.strip(" ,，;；")) for a, b in zip(parts[::2], parts[1::2], strict=True)]
            elif len(row) - row.count("") == 1 and not parts and ("_" in cell or "_" not in free):
                free = cell
    columns = headers.columns([label for label, _ in pairs], "table")
    facts: Facts = {role: pairs[at[0]][1] for role, at in columns.items() if pairs[at[0]][1]}
    if "name" in facts:
        return {**name_and_title(facts.pop("name"), sure=True), **facts}
    return {**name_and_title(free), **facts}


def name_and_title(text: str, *, sure: bool = False) -> Facts:
    """From `3.1 订单表(t_order)` and the like. Unless `sure`, text with no name in it is only a title."""
    if not IDENTIFIER.fullmatch(text):
        text = _NUMBERING.sub("", text)
    words = IDENTIFIER.findall(text)
    name = max(words, key=lambda word: ("_" in word, len(word)), default="")
    title = re.sub(
        r"^[\s\-—:：|]+|[\s\-—:：|]+$", "", re.sub(r"[(（\[【]\s*[)）\]】]", "", text.replace(name, "", 1))
    )
    if enclosed := re.fullmatch(r"[(（\[【](.*)[)）\]】]", title):
        title = enclosed[1]
    set_apart = name and not re.search(
        rf"{HAN.pattern}{re.escape(name)}|{re.escape(name)}{HAN.pattern}", text
    )
    if name == text or "_" in name or (set_apart and (HAN.search(title) or enclosed)):
        return {"name": name, "title": title} if title else {"name": name} if name else {}
    return {"name": text} if sure else {"title": text}
