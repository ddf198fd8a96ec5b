"""Time windows in words: 上个月, 最近7天, 2025Q3, "from June to November 1998"."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple
from zoneinfo import ZoneInfo

from assetmatch.intake.spec.calendar import DAY, moved, period_end, period_start
from assetmatch.workspace.errors import Refused

MOST_CHARACTERS = 2000
UNITS = {
    **{word: word for word in ("day", "week", "month", "quarter", "year")},
    **{
        "天": "day",
        "日": "day",
        "周": "week",
        "星期": "week",
        "月": "month",
        "季度": "quarter",
        "年": "year",
    },
}
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS.split(), start=1)}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_ORDINALS |= {"上": 1, "下": 2}
_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {**{digit: value for value, digit in enumerate("零一二三四五六七八九")}, "两": 2}
_BACK = {"this": 0, "current": 0, "本": 0, "这": 0, "今": 0, "当": 0, "前": 2, "上上": 2}

_HAN_NUMBER = "[一二两三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]"
NUMBER = rf"(?:\d{{1,6}}|{_HAN_NUMBER}|{_COUNTS.replace(' ', '|')})"
_MONTH = "(?P<name>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS.split()) + r"|sept)\b\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?(?!\d)"
_YEAR = r"(?P<year>[12]\d{3}|(?:last|this) year)"
_OF_YEAR = rf"(?:,? ?(?:of |in )?{_YEAR})?"
_HAN_YEAR = r"(?:(?P<year>[12]\d{3}|[今去前本])\s*年)"
_SMALL = rf"\d{{1,2}}|{_HAN_NUMBER}"
_UNIT = f"(?P<unit>{'|'.join(UNITS)})"
_POINTS = [
    r"(?P<year>[12]\d{3})(?P<gap>[-/.])(?P<month>\d{1,2})(?:(?P=gap)(?P<day>\d{1,2}))?",
    r"(?P<year>[12]\d{3})(?P<month>[01]\d)(?P<day>[0-3]\d)",
    rf"{_YEAR}[ -]?(?:q(?P<quarter>[1-4])|h(?P<half>[12]))",
    rf"(?:q(?P<quarter>[1-4])|h(?P<half>[12])){_OF_YEAR}",
    rf"(?:the )?(?P<quarter>first|second|third|fourth|1st|2nd|3rd|4th) quarter{_OF_YEAR}",
    rf"(?:the )?(?P<half>first|second) half{_OF_YEAR}",
    rf"{_MONTH}(?: {_DAY})?{_OF_YEAR}",
    rf"(?:the )?{_DAY} (?:of )?{_MONTH}{_OF_YEAR}",
    rf"{_DAY}, {_YEAR}",
    rf"(?:(?:the )?(?:calendar |full |whole )?year |the whole of |all of )?{_YEAR}",
    rf"(?:the )?(?:last|previous|(?P<rolling>past)) (?P<count>{NUMBER}) {_UNIT}s?",
    rf"(?:the )?(?P<back>this|current|last|previous) {_UNIT}",
    r"(?P<named>today|yesterday|今天|今日|昨天|昨日|前天)",
    rf"{_UNIT}[ -]to[ -]date|(?P<letter>[wmqy])td",
]
_HAN_POINTS = [
    rf"{_HAN_YEAR}(?:度|全年)?",
    rf"(?:{_HAN_YEAR}\s*的?\s*)?(?:(?P<half>[上下])半年|第?\s*(?P<quarter>[一二三四1-4])\s*季度)",
    rf"{_HAN_YEAR}\s*q(?P<quarter>[1-4])",
    rf"(?:{_HAN_YEAR}\s*的?\s*)?(?P<month>{_SMALL})\s*月份?(?:\s*(?P<day>{_SMALL})\s*[日号])?",
    rf"{_HAN_YEAR}\s*(?P<month>{_SMALL})(?=\s*[至到~-]\s*(?:{_SMALL})\s*月)",
    rf"(?P<day>{_SMALL})\s*[日号]",
    rf"(?P<rolling>最近|近|过去)的?\s*(?P<count>{NUMBER})\s*个?{_UNIT}",
    rf"(?P<back>上上|上|本|这|当)一?个?{_UNIT}",
]
_LATIN = "[a-z0-9_#]"
_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)
"""Unlike `lower`, it keeps every place in the text."""
_SEPARATOR = r"\s*(?:to|through|thru|until|till|至|到|[-–—~]+)\s*"
_OPENING = r"(?:(?P<between>between )|from |over |(?P<since>since )|从\s*|自\s*)$"
_CLOSING = r"\s*(?:(?P<since>以来|至今)|之间|期间|,? inclusive)"


class Window(NamedTuple):
    start: date
    end: date
    at: int
    until: int
    """Its place in the text."""


def today_in(zone: str) -> date:
    return datetime.now(ZoneInfo(zone) if zone else None).date()


def number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    if text.isascii():
        return _COUNTS.split().index(text.lower()) + 1
    tens, ten, ones = text.rpartition("十")
    return (_DIGITS.get(tens, 1) * 10 if ten else 0) + _DIGITS.get(ones, 0)


def find_windows(text: str, today: date) -> list[Window]:
    """A month or a day with no year is no window, and "the last 7 days" are whole ones, before today."""
    text = text.translate(_LOWER)
    points, windows = list(_points(text)), []
    while points:
        first = last = points.pop(0)
        opening = re.search(_OPENING, text[: first.start()])
        between = text[first.end() : points[0].start()] if points else ""
        if re.fullmatch(_SEPARATOR, between) or (opening and opening["between"] and between == " and "):
            last = points.pop(0)
        closing = re.compile(_CLOSING).match(text, last.end())
        since = first is last and any(one and one["since"] for one in (opening, closing))
        if closing and closing["since"] and not since:
            closing = None
        # A lone "from 1995" may or may not run on, so its opening word stays for the reader to ask about.
        at = opening.start() if opening and (since or first is not last) else first.start()
        until = closing.end() if closing else last.end()
        try:
            days = _days(_parts(first), _parts(last), today), _days(_parts(last), _parts(first), today)
        except (ValueError, OverflowError):
            raise Refused("bad_date", f"'{text[at:until]}' is not in the calendar.") from None
        if days[0] and days[1]:
            windows.append(Window(days[0][0], today if since else days[1][1], at, until))
    return windows


def _points(text: str) -> Iterator[re.Match[str]]:
    """From the left, the longest at each place."""
    start, end = rf"(?:(?<!{_LATIN})|(?!{_LATIN}))", rf"(?:(?!{_LATIN})|(?<!{_LATIN}))"
    # Compiling the patterns is much of a cold question's time.
    patterns = _POINTS if text.isascii() else _POINTS + _HAN_POINTS
    found = [match for one in patterns for match in re.finditer(f"{start}(?:{one}){end}", text)]
    reached = 0
    for match in sorted(found, key=lambda match: (match.start(), -match.end())):
        if match.start() >= reached:
            reached = match.end()
            yield match


def _parts(match: re.Match[str]) -> dict[str, str]:
    parts = {key: value for key, value in match.groupdict().items() if value}
    if "name" in parts:
        parts["month"] = str(_MONTH_NUMBERS[parts["name"][:3]])
    return parts


def _days(own: dict[str, str], other: dict[str, str], today: date) -> tuple[date, date] | None:
    """One end of a range borrows the year or the month that it lacks from the other."""
    if own.keys() & {"unit", "named", "letter"}:
        return _relative(own, today)
    written = own.get("year") or other.get("year")
    if not written:
        return None
    year = int(written) if written.isdecimal() else today.year - _BACK.get(written.split()[0], 1)
    if "day" in own:
        month = own.get("month") or other.get("month")
        return (day := date(year, number(month), number(own["day"])), day) if month else None
    for key, months in (("month", 1), ("quarter", 3), ("half", 6)):
        if key in own:
            start = date(year, ((_ORDINALS.get(own[key]) or number(own[key])) - 1) * months + 1, 1)
            return start, moved(start, months, "month") - DAY
    return date(year, 1, 1), date(year, 12, 31)


def _relative(parts: dict[str, str], today: date) -> tuple[date, date]:
    if named := parts.get("named"):
        day = today - DAY * (0 if named in ("today", "今天", "今日") else 2 if named == "前天" else 1)
        return day, day
    unit = UNITS[parts["unit"]] if "unit" in parts else next(u for u in UNITS if u[0] == parts["letter"])
    current = period_start(today, unit)
    if "count" in parts:
        # In December, 最近一年 is not the year that ended eleven months ago.
        until = today if "rolling" in parts else current
        return moved(until, -number(parts["count"]), unit), until - DAY
    if "back" in parts:
        start = moved(current, -_BACK.get(parts["back"], 1), unit)
        return start, period_end(start, unit)
    return current, today
