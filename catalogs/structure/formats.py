"""Whether a column holds a time, and how that is written."""

import re

from assetmatch.catalogs.structure.model import TimeFormat
from assetmatch.catalogs.structure.types import DeclaredType
from assetmatch.vocab.structure import Label, listed

_STATED: tuple[tuple[re.Pattern[str], TimeFormat, TimeFormat], ...] = (
    (re.compile(r"yyyy-mm-dd|\b(?:19|20)\d\d-\d\d-\d\d|iso.?8601"), "yyyy-mm-dd", "yyyymmdd_number"),
    (re.compile(r"yyyymmdd|(?<!\d)(?:19|20)\d\d[01]\d[0-3]\d(?!\d)"), "yyyymmdd", "yyyymmdd_number"),
    (re.compile(r"yyyy-mm|\b(?:19|20)\d\d-[01]\d\b"), "yyyy-mm", "yyyymm_number"),
    (re.compile(r"yyyymm|(?<!\d)(?:19|20)\d\d[01]\d(?!\d)"), "yyyymm", "yyyymm_number"),
)
"""A pattern in a comment, and what it means for text and for a number."""
_EPOCH = re.compile(r"unix|epoch|时间戳")
_IN_LONG_UNITS = re.compile(r"[(（:：,，](?:天|小时|分钟)|\bin (?:days|hours|minutes)")
_MILLISECONDS = re.compile(r"毫秒|milli|\bms\b|13位")
_SECONDS = re.compile(r"秒|second|10位|unix")
_BY_SIZE: dict[int | None, TimeFormat] = {8: "yyyymmdd", 10: "yyyy-mm-dd", 19: "yyyy-mm-dd"}


def time_format(declared: DeclaredType, name: Label, title: Label, comment: str) -> TimeFormat | None:
    if declared.value == "time":
        if declared.name in ("time", "timetz") and not listed("date").ends(name, title):
            return None
        return "date" if declared.name in ("date", "date32", "日期") else "timestamp"
    is_number = declared.value == "number"
    if declared.value in ("boolean", "nested") or (is_number and not declared.is_whole_number):
        return None
    grain = _grain(name, title)
    if not grain:
        return None
    comment = comment.lower()
    for pattern, as_text, as_number in _STATED:
        if pattern.search(comment):
            return as_number if is_number else as_text
    if grain == "month":
        return _month_format(declared, name, title)
    if is_number:
        return _number_format(declared, name, title, comment, grain)
    if declared.size is not None and declared.size < 8:
        return None
    if declared.value == "unknown" and not listed("partition").is_all_of(name):
        return "date" if grain == "date" else "timestamp"
    if grain == "instant":
        return None if declared.size == 8 or listed("duration").ends(title) else "yyyy-mm-dd"
    return _BY_SIZE.get(declared.size, "text")


def _grain(name: Label, title: Label) -> str:
    if name.words[-2:] in (("date", "id"), ("date", "key"), ("date", "sk")) and not title.chinese:
        return "date"
    is_month = listed("month").ends(title) and (bool(title.chinese) or len(title.words) < 3)
    if is_month or (listed("month").ends(name) and not listed("date").ends(title)):
        return "month"
    if listed("partition").is_all_of(name):
        return "date"
    if listed("not_a_time").ends(name) and not title.chinese:
        return ""
    if name.words[:1] == ("gmt",) and "offset" not in name.words:
        return "instant"
    is_part = listed("date_part").within(name, title) and not listed("instant").ends(name)
    if (is_part and name.words[-1:] != ("date",)) or listed("flag_beginning").begins(name, title):
        return ""
    bare = Label.of(name.words[:-1]) if name.words[-1:] in (("first",), ("last",), ("utc",)) else name
    if bare.words[-2:] in (("date", "id"), ("date", "key"), ("date", "sk")):
        return "date"
    for label in (bare, title):
        for grain in ("date", "instant"):
            # An English title may be a sentence, whose last word says nothing.
            if listed(grain).ends(label) and (label is bare or label.chinese or len(label.words) < 4):
                return grain
    return "date" if name.words[:1] == ("date",) and name.words[-1].endswith(("ed", "birth")) else ""


def _month_format(declared: DeclaredType, name: Label, title: Label) -> TimeFormat | None:
    """A bare `month` is as often 1 to 12."""
    is_sized = declared.value == "text" and declared.size in (6, 7) and len(name.words) > 1
    is_named = listed("period").is_all_of(name, title) or name.words == ("ym",) or "年月" in title.chinese
    if not (is_named or is_sized):
        return None
    if declared.value == "number":
        return "yyyymm_number"
    return "yyyymm" if declared.size == 6 else "yyyy-mm"


def _number_format(
    declared: DeclaredType, name: Label, title: Label, comment: str, grain: str
) -> TimeFormat | None:
    if name.words[-1:] in (("sk",), ("key",), ("id",)):
        return "date_key"
    is_epoch = bool(_EPOCH.search(comment))
    if declared.is_tiny or declared.name == "smallint" or listed("duration").within(name, title):
        return None
    if grain == "date" and not is_epoch:
        is_count = name.words[-1:] == ("day",) and not listed("date").ends(title)
        return None if is_count and not listed("period").is_all_of(name) else "yyyymmdd_number"
    is_instant = name.words[-1:] in (("at",), ("ts",), ("timestamp",)) or title.chinese.endswith("时间")
    is_instant = is_instant or any(
        listed(one).within(name) for one in ("creation", "not_the_event", "moment")
    )
    if not (is_epoch or is_instant) or _IN_LONG_UNITS.search(comment):
        return None
    if _MILLISECONDS.search(comment):
        return "epoch_milliseconds"
    is_long = declared.name in ("bigint", "long", "int64", "int8")
    return "epoch_milliseconds" if is_long and not _SECONDS.search(comment) else "epoch_seconds"
