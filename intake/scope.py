"""Limits on rows: the time range, and conditions such as 城市=上海."""

import re
from functools import cache

from assetmatch.intake.spec.windows import FoundWindow, find_windows
from assetmatch.vocab.normalise import plain

COMPARISON = re.compile(
    r"[^\s=<>＝≥≤≠] ?(?:[=＝≥≤≠＞＜]|[<>!]=?|不?(?:大于|小于|等于|超过|低于|高于)(?=\d)) ?[^\s=]"
)
RESTRICTION = re.compile(
    r"(?:请|please )?(?:只要|只看|只取|只统计|只算|只含|只限|仅|僅|限定|不含|不包[含括]|排除|剔除|"
    r"(?:only|excluding|exclude|except|where)\b)",
    re.IGNORECASE,
)
"""Opens a clause that limits the rows."""

TIME_LABEL = re.compile(
    r"(?:时间|時間|日期|数据|資料|统计|統計|取数)(?:范围|範圍|区间|區間|期间|期間|段|周期|跨度)|^"
    r"(?:统计时间|期间|时间|时段|period|dates|when)$"
    r"|(?:time|date|reporting) ?(?:range|period|frame|window|span)|period covered",
    re.IGNORECASE,
)
CONDITION_LABEL = re.compile(
    r"条件|條件|筛选|篩選|过滤|過濾|限定|范围|範圍|排除|\b"
    r"(?:filters?|conditions?|criteria|where|scope|population|exclusions?)\b",
    re.IGNORECASE,
)


def find_time_range(text: str) -> str:
    """The words of the most exact one, since a text also mentions times in passing. A deadline is none."""
    found = (text[one.at : one.until] for one in _time_ranges(text))
    return re.sub("^over |['’]s$", "", max(found, key=len, default=""))


def is_time_range(text: str) -> bool:
    return any((one.at, one.until) == (0, len(text)) for one in _time_ranges(text))


def leading_time_range(text: str) -> str:
    """The words of the one that the text opens with, if any."""
    return next((text[: one.until] for one in _time_ranges(text) if not one.at and one.kind == "span"), "")


def _time_ranges(text: str) -> list[FoundWindow]:
    """Not 当前 or 月末, which are more often part of a name."""
    found = find_windows(text if text.isascii() else "".join(map(_plain_character, text)))
    return [one for one in found if one.kind in ("span", "as_of") and one.doubt != "which_period"]


@cache
def _plain_character(character: str) -> str:
    """One for one, so that places hold in the text as it was written."""
    return plain(character)[:1] or " "
