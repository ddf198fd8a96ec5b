"""What the text above a list, or a sheet's name, says of its table."""

import re
from collections.abc import Sequence

from assetmatch.catalogs.readers.sheets.headers import Headers
from assetmatch.vocab.normalise import HAN
from assetmatch.workspace.config.catalog import Role

Facts = dict[Role, str]

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_$]*(?:\.[A-Za-z_][A-Za-z0-9_$]*)*")
_LABELLED = re.compile(r"([^\s:：,，;；]+(?: name)?)\s?[:：]\s*", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:表|table\s)?\s?\d+(?:[.\-]\d+)*[.、:：\s]+", re.IGNORECASE)
_LONGEST_CAPTION = 2000
_OF_THE_FILE = re.compile(r"返回|^目录$|数据字典|表结构|\b(?:back|contents|dictionary)\b", re.IGNORECASE)


def read_caption(rows: Sequence[Sequence[str]], headers: Headers) -> Facts:
    """What the rows above a list say of its table, with labels or without."""
    pairs: list[tuple[str, str]] = []
    free = ""
    for row in rows:
        cells = [cell[:_LONGEST_CAPTION] for cell in row if cell]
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
    said = name_and_title(free)
    return said | facts if "name" in said or not _OF_THE_FILE.search(free) else facts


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
    before, _, after = text.partition(name) if name else (text, "", "")
    set_apart = name and not HAN.search(before[-1:] + after[:1])
    if name == text or "_" in name or (set_apart and (HAN.search(title) or enclosed)):
        return {"name": name, "title": title} if title else {"name": name} if name else {}
    return {"name": text} if sure else {"title": text}
