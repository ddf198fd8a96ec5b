"""The phrases of time in a text, and which of them pair up as the ends of a range."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from assetmatch.intake.spec import relative_dates, written_dates
from assetmatch.intake.spec.relative_dates import UNIT
from assetmatch.intake.spec.scanning import after, before, compiled, for_scripts, longest, matches, parts
from assetmatch.intake.spec.written_dates import NOT_A_TIME_ZH, Parts, months_of, normalised

Kind = Literal["span", "as_of", "all_time", "now", "year_before", "period_before"]

_KINDS: tuple[Kind, ...] = ("all_time", "now", "year_before", "period_before")
_ENGLISH = [
    r"(?P<all_time>(?:of |for |over )?all[ -]time|ever|lifetime(?! value)|(?<!up )to date|so far"
    r"|(?:up to|until) now|since (?:inception|launch|the beginning(?! of)))"
    r"|(?P<now>(?:right |as of )?now|current(?:ly)?|at present|at the moment"
    r"|as (?:it|things) stands?(?: today)?"
    r"|(?:(?:as of|at|in) )?(?:the )?(?:latest|most recent) (?:count|snapshot|stocktake))",
    rf"(?P<year_before>(?:the )?same (?:{UNIT}s?|period|time) (?:of |in )?(?:last year|a year (?:ago|earlier)"
    r"|the year before|(?:the )?(?:previous|prior) year)|(?:a|one) year (?:ago|earlier|before)"
    rf"|the year before(?! last)|this time last year"
    rf"|(?:last|(?:the )?(?:previous|prior)) year's same (?:{UNIT}|period))"
    rf"|(?P<period_before>the (?:\d+ )?(?:{UNIT}|period)s? before(?: that| it)?(?! last| yesterday| today)"
    rf"|(?:the )?(?:prior|previous|preceding|last) period|(?:a|one) {UNIT} earlier"
    rf"|(?P<same_days>(?:the )?same (?:days?|period|time) last (?:week|month|quarter)))",
    r"(?:at|as of|as at) (?:the )?(?:end of (?:the )?(?P<end_of>month|quarter|year)"
    r"|(?P<ending>month|quarter|year)[ -]end)(?! [12]\d{3})",
]
_CHINESE = [
    r"(?P<all_time>历史上|历史至今|历史累计|累[计积]至今|有史以来|(?:截[至止]到?|到)(?:目前|现在)(?:为止)?"
    r"|迄今(?:为止)?|至今(?![年天日])|(?:全部|所有|不限)时间|时间不限|(?:开业|上线|成立)(?:以来|至今))"
    r"|(?P<now>当前|目前|(?<![出体表实发])现在|此刻|现有|最新(?:一期|一天|快照|分区)|最近一次(?:盘点|快照))",
    r"(?P<year_before>(?:去年|上一?年度?|前一年)的?同(?:一?时?期|一?个?月|季度?|周|日|一天)|前一年)"
    rf"|(?P<period_before>上{NOT_A_TIME_ZH}一?个?周?期|再?前{NOT_A_TIME_ZH}一个?(?:周期|期|天|日|周|月|季度)"
    r"|(?P<same_days>上个?(?:周|月|季度)的?同[期日]))",
    r"(?<![每各])(?P<end_of>[月季年])[末底]",
]
_SEPARATOR = (
    r"(?:年?初)? ?(?:to|through|thru|until|till|up to|截[至止]到?|至|到|[-–—~]{1,2}) ?(?:the end of )?"
)
_LISTED = "(?:, and |,? or | and |, ?|[、和与及或])"


class Point(NamedTuple):
    """One phrase, which may be an end of a range."""

    match: re.Match[str]
    parts: Parts
    is_date: bool

    @property
    def kind(self) -> Kind:
        return next((kind for kind in _KINDS if kind in self.parts), "span")

    @property
    def is_bare_day(self) -> bool:
        return "day" in self.parts and "month" not in self.parts


def find_ranges(text: str) -> Iterator[tuple[Point, Point]]:
    """In folded text. A point that stands alone is both ends of its range."""
    points = _points(text)
    _share_years(points)
    return _ranges(points)


def _points(text: str) -> list[Point]:
    others = for_scripts(text, _ENGLISH + relative_dates.ENGLISH, _CHINESE + relative_dates.CHINESE)
    dates = for_scripts(text, written_dates.ENGLISH, written_dates.CHINESE) + written_dates.IN_DIGITS
    found = {match: source in dates for source in others + dates for match in matches(source, text)}
    points = [Point(match, normalised(parts(match)), found[match]) for match in longest(found)]
    # The year of "top 5 2024" is not part of a day.
    return [_year_alone(point, points[at - 1] if at else None) for at, point in enumerate(points)]


def _year_alone(point: Point, previous: Point | None) -> Point:
    if not (point.is_bare_day and "year" in point.parts) or (previous and _is_range(previous, point)):
        return point
    year = after(r"\d{4}", point.match.string, point.match.start("year"))
    return Point(year, {"year": year[0]}, True) if year else point


def _ranges(points: list[Point]) -> Iterator[tuple[Point, Point]]:
    at = 0
    while at < len(points):
        first = points[at]
        if at + 1 < len(points) and _is_range(first, points[at + 1]):
            at += 1
            yield first, points[at]
        elif not first.is_bare_day:
            yield first, first
        at += 1


def _is_range(first: Point, last: Point) -> bool:
    if first.kind != "span" or last.kind != "span" or "counts" in first.parts:
        return False
    for one, other in ((first, last), (last, first)):
        if one.is_bare_day and not other.parts.keys() >= {"month", "day"}:
            return False
    text, end, start = first.match.string, first.match.end(), last.match.start()
    if joined := after(_SEPARATOR, text, end):
        return joined.end() == start
    if text[end:start] == " and ":
        return bool(before("between ", text, first.match.start()))
    return text[end:start].strip() in ("和", "与") and text.startswith("之间", last.match.end())


def _share_years(points: list[Point]) -> None:
    """In 2024年6月和7月 and "June and July 2024", the year is written once for both."""
    listed = [
        (first.parts, last.parts)
        for first, last in pairwise(points)
        if compiled(_LISTED).fullmatch(first.match.string, first.match.end(), last.match.start())
        and any(name in first.parts and name in last.parts for name in ("month", "quarter", "half"))
        and months_of(first.parts) <= months_of(last.parts)
    ]
    for giver, taker in (*listed, *((last, first) for first, last in reversed(listed))):
        if "year" in giver and "fiscal" not in giver:
            taker.setdefault("year", giver["year"])
