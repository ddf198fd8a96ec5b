"""The span that a column's label says its number covers: 7日, 30d, 当日, 本月, 累计."""

import re
from typing import Literal, NamedTuple

from assetmatch.intake.spec.calendar import Unit
from assetmatch.intake.spec.numerals import COUNT, COUNT_ZH, number
from assetmatch.intake.spec.relative_dates import LETTERS, UNITS
from assetmatch.intake.spec.scanning import Folded, compiled


class Span(NamedTuple):
    """A label has no today of its own, so its span is a length and not a `Window`."""

    kind: Literal["trailing", "calendar", "to_date"]
    """So many units up to the row's day, the row's own week, month or year, or everything up to its day."""
    size: int = 1
    unit: Unit | Literal["hour"] = "day"


ONE_DAY, TO_DATE = Span("trailing"), Span("to_date")


class FoundSpan(NamedTuple):
    span: Span
    at: int
    until: int


_SPAN = (
    rf"(?:最近|近|过去)?(?<![\d零一二三四五六七八九十〇])(?P<count>(?!\d{{4}}){COUNT_ZH}|(?<=[近去])半(?=年))个?"
    r"(?P<unit>日|天|周|月|年|小时)(?:内(?![容部存测购销])|的)?(?!留存|份|龄|级|期|均)"
    rf"|\b(?:(?:in |over )?(?:the )?(?:last|past) (?P<words>{COUNT}) |(?P<digits>\d{{1,3}})[ -]?"
    r"|(?:in |over )?(?:the )?(?:last|past) (?P<tight>\d{1,3})-?)"
    r"(?P<letter>d|w|m|y|h)(?:ays?|eeks?|onths?|ears?|ours?)?\b"
    r"|(?P<day>当日|今日|昨日|当天|今天|昨天|单日|每日|\bdaily\b)"
    r"|[本当](?P<own>[周月年])|^(?P<monthly>月)度(?=..)|\b(?P<every>week|month|year)ly\b"
    r"|(?P<all>历史至今|历史累计|累[计积]至今|截至目前|累[计积]|\b(?:cumulative|lifetime|to date)\b)"
)


def bare_span(text: str) -> FoundSpan | None:
    """The first one in a label. Weeks are given as days, so that 两周 is 14日."""
    folded = Folded(text.replace("_", " "))
    match = compiled(_SPAN).search(folded.text)
    return FoundSpan(_span(match), *folded.place(*match.span())) if match else None


def _span(match: re.Match[str]) -> Span:
    if match["day"]:
        return ONE_DAY
    if match["all"]:
        return TO_DATE
    if own := match["own"] or match["monthly"] or match["every"]:
        return Span("calendar", 1, UNITS[own])
    written = match["count"] or match["words"] or match["digits"] or match["tight"]
    if written == "半":
        return Span("trailing", 6, "month")
    count, unit = int(number(written)), UNITS.get(match["unit"]) or LETTERS.get(match["letter"])
    return Span("trailing", count * 7) if unit == "week" else Span("trailing", count, unit or "hour")
