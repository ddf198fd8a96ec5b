"""Time windows in words: 上个月, 最近7天, 2025Q3, "from June to November 1998", "as of yesterday"."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from assetmatch.intake.spec.calendar import TOMORROW, Day, Window, length, resolve, shifted, stepped
from assetmatch.intake.spec.false_windows import is_deadline, is_number, is_occasion, is_ordinary_word
from assetmatch.intake.spec.numerals import COUNT, number
from assetmatch.intake.spec.relative_dates import AHEAD, UNIT, UNITS, read_relative
from assetmatch.intake.spec.scanning import Folded, after, before, for_scripts
from assetmatch.intake.spec.time_points import Kind, Point, find_ranges
from assetmatch.intake.spec.written_dates import NOT_A_TIME_ZH, read_dates

__all__ = ["DOUBTS", "FoundWindow", "Kind", "find_windows"]


class FoundWindow(NamedTuple):
    window: Window
    at: int
    until: int
    kind: Kind = "span"
    """Only a `span` and an `as_of` have days. The two `_before` kinds are relative to another window."""
    doubt: str = ""
    """Empty when the reading is sure. Otherwise a key of `DOUBTS`."""


DOUBTS = {
    "no_year": "has no year",
    "short_year": "may be a year or a number of years",
    "fiscal": "is a fiscal period, whose first month is not known",
    "bad_date": "is not in the calendar",
    "reversed": "ends before it starts",
    "ambiguous_date": "may have the day or the month first",
    "edge": "does not say exactly where it starts or ends",
    "hours": "is in hours, and windows are whole days",
    "half": "is not a whole number of days",
    "first_or_last": "may mean the first periods, the latest or the best",
    "which_period": "does not say which period's end is meant",
    "same_days": "may be a whole period or a part of one",
}

_ENDING = (
    rf"(?:the )?(?:(?:last|past|trailing) )?(?:(?P<count>(?!0|\d{{3}} [qy]|\d{{4}}){COUNT})[ -])?"
    rf"(?<!by )(?<!per )(?P<unit>{UNIT})s? (?:(?P<ended>end(?:ing|ed))(?: [io]n)?|(?:up )?to) "
)
_FALLS_DUE = (
    r"(?:expir|renew|end|start|arriv|depart|matur|laps|leav|schedul|book|plann|due|check(?:ing)? (?:in|out))"
    r"[a-z]*(?: (?:back|for|in|date is))? "
)
_FALLS_DUE_ZH = (
    "内?(?:要|将|就|即将|会)?"
    "(?:到期|过期|失效|应[还收付缴交]|开课|入住|退房|到货|过生日|续[费约保]|计划|预[约计订定])"
)
_OPENING = (
    r"(?:(?P<between>between)|(?P<start>from)(?: the (?:start|beginning) of)?|(?P<over>over)"
    r"|(?P<since>since|starting(?: from| in| on)?)(?: the (?:start|beginning) of)?"
    r"|(?P<as_of>as (?:of|at)(?: the end of)?|(?:at |by )?(?:the )?(?:end|close) of|(?:at )?year[ -]end)"
    r"|(?P<through>on or before|up (?:to|until)(?: and including)?|until|till|through|no later than)"
    r"|(?P<onwards>on or after|no earlier than)|(?P<before>before|prior to|earlier than)"
    r"|(?P<after>after|later than)) "
)
_OPENING_ZH = (
    r"(?:(?P<start>自从|从|(?<![来各])自)|(?P<as_of>截[至止]到?)|(?P<through>不晚于)|(?P<onwards>不早于)"
    r"|(?P<before>早于)|(?P<after>晚于)) ?"
)
_CLOSING = (
    r"'s|,? inclusive| (?P<since>to date|so far|(?:to|until|till) (?:now|(?:the )?present))(?:, with today)?"
    r"| (?P<onwards>onwards?|(?:or|and) (?:later|after))| (?P<through>(?:or|and) (?:earlier|before))"
)
_CLOSING_ZH = (
    r" ?(?:(?P<since>初?(?:以来|起?至今(?!年)[天日]?"
    r"|起?(?:到|至|截[至止]到?)(?:现在|目前)(?:为止)?)(?:\(含今天\))?)"
    r"|之间|期间|(?P<onwards>[及或][以之]后|起(?![订步止租飞运诉始点保息源草用])|开始(?!的?[时日]))|(?P<through>[及或][以之]前|为止)"
    r"|(?P<after>[以之]后|后(?![台端续\d一二三五十]))"
    r"|(?P<before>[以之]前|前(?! ?[\d一二两三四五六七八九十台端往几]))"
    r"|(?P<as_of>的?日终|[年月季]?[末底](?![薪价部级端])|期末|结束时|的?最后一天))"
)


def find_windows(text: str, today: date | None = None) -> list[FoundWindow]:
    """From left to right. The windows of 最近1/7/30日 share one place.

    `today` settles a missing year, and tells a deadline from a window.
    """
    return list(_windows_in(text, today or date.today()))


@lru_cache(maxsize=256)
def _windows_in(text: str, today: date) -> list[FoundWindow]:
    """Tokens, comparisons and periods each ask for those of the same text."""
    folded = Folded(text)
    found: list[FoundWindow] = []
    for first, last in find_ranges(folded.text):
        read = _read(first, last, found[-1] if found else None, today)
        # "The last 12 months ending June 2025" takes in what was found before it.
        while read and found and read[0].at < found[-1].until:
            found.pop()
        found += read
    return [FoundWindow(one.window, *folded.place(one.at, one.until), one.kind, one.doubt) for one in found]


def _read(first: Point, last: Point, previous: FoundWindow | None, today: date) -> list[FoundWindow]:
    text, at, until = first.match.string, first.match.start(), last.match.end()
    reached = previous.until if previous else 0
    if at < reached or _is_no_time(first, last, today):
        return []
    if first.kind != "span":
        return [
            FoundWindow(Window(), at, until, first.kind, "same_days" if "same_days" in first.parts else "")
        ]
    try:
        readings = _readings(first, last, today)
        ends = [_checked(window, today) for window, _ in readings]
    except (ValueError, OverflowError):
        return [FoundWindow(Window(), at, until, doubt="bad_date")]
    window, doubt = readings[0]
    if (ends[0][1] > today or doubt in ("no_year", "which_period")) and is_deadline(text, at, until):
        return []
    if len(readings) > 1:
        return [FoundWindow(window, at, until, doubt=doubt) for window, doubt in readings]
    if first is last and previous and (kind := _compared_with(previous, first, window)):
        return [FoundWindow(Window(), at, until, kind)]
    doubt = "reversed" if ends[0][0] >= ends[0][1] else doubt
    kind = "as_of" if doubt == "which_period" else "span"
    if ending := _ending_with(FoundWindow(window, at, until, kind, doubt), text):
        return [ending]
    found = _with_edges(
        FoundWindow(window, at, until, kind, doubt), text, reached, is_range=first is not last
    )
    if found.window.until == TOMORROW and ends[0][0] > today:
        found = found._replace(doubt="reversed")
    return [] if is_occasion(text, found.until) else [found]


def _is_no_time(first: Point, last: Point, today: date) -> bool:
    if first is not last:
        ends = [one.match for one in (first, last) if "year" in one.parts]
        round_numbers = all(one.match[0].isdecimal() and one.match[0].endswith("00") for one in (first, last))
        return round_numbers or any(is_number(match, today, in_range=True) for match in ends)
    if first.parts.get("lead") == "前":  # 收入最高的前3个月 is a ranking.
        return bool(before("最.的?|排名|排行|取", first.match.string, first.match.start()))
    if (first.parts.get("back") or first.parts.get("named")) in AHEAD:
        # Of nothing that falls due, "next week" says when the report is wanted.
        text = first.match.string
        return not (
            before(_FALLS_DUE, text, first.match.start()) or after(_FALLS_DUE_ZH, text, first.match.end())
        )
    if first.parts.keys() == {"year"} and not first.match[0].isascii():
        return _is_years_long(first.match)
    if not first.is_date:
        return False
    return (
        is_number(first.match, today, in_range=False)
        if "year" in first.parts
        else is_ordinary_word(first.match)
    )


def _is_years_long(match: re.Match[str]) -> bool:
    """As in 工龄10年以上, or the 上年 of 线上年销售额."""
    if len(match["year"]) == 1:
        return not after(f".{NOT_A_TIME_ZH}", match.string, match.start())
    lasting = after("及?以[上下内]|[内期]", match.string, match.end())
    return len(match["year"]) == 2 and bool(
        lasting or int(match["year"]) < 20 or before("[过于满足到少龄]", match.string, match.start())
    )


def _readings(first: Point, last: Point, today: date) -> list[tuple[Window, str]]:
    if first.is_date and last.is_date:
        return [read_dates(first.parts, last.parts, today)]
    if first is last:
        return _alone(first, today)
    (opening, doubt), (closing, later_doubt) = _alone(first, today)[0], _alone(last, today)[0]
    return [(Window(opening.start, closing.until), doubt or later_doubt)]


def _alone(point: Point, today: date) -> list[tuple[Window, str]]:
    if point.is_date:
        return [read_dates(point.parts, point.parts, today)]
    if unit := point.parts.get("end_of") or point.parts.get("ending"):
        return [(Window(None, Day(start_of=UNITS[unit])), "which_period")]
    return read_relative(point.parts)


def _checked(window: Window, today: date) -> tuple[date, date]:
    """Raises if an end is beyond the calendar."""
    return (
        resolve(window.start, today) if window.start else date.min,
        resolve(window.until, today) if window.until else date.max,
    )


def _compared_with(previous: FoundWindow, point: Point, window: Window) -> Kind | None:
    """After another window, "the previous month" is the month before that one."""
    word = point.parts.get("back") or point.parts.get("lead")
    if previous.kind != "span" or word not in ("previous", "prior", "preceding", "前"):
        return None
    if length(window) == (1, "year") and "counts" not in point.parts:
        return "year_before"
    return "period_before" if length(window) == length(previous.window) else None


def _ending_with(found: FoundWindow, text: str) -> FoundWindow | None:
    """As in "the 12 months ending June 2025"."""
    lead = before(_ENDING, text, found.at) if before("(?:end[a-z]+|to)(?: [io]n)? ", text, found.at) else None
    if not lead or not (lead["count"] or lead["ended"]):
        return None
    back = stepped("day", -int(number(lead["count"] or "1")), UNITS[lead["unit"]])
    start = shifted(Window(found.window.until), back.months, back.days).start
    return found._replace(window=Window(start, found.window.until), at=lead.start())


def _with_edges(found: FoundWindow, text: str, reached: int, *, is_range: bool) -> FoundWindow:
    """Takes in the words around it, such as "since", "as of" and 之前."""
    openings = (before(one, text, found.at) for one in for_scripts(text, [_OPENING], [_OPENING_ZH]))
    opening = next((one for one in openings if one and one.start() >= reached), None)
    closings = (after(one, text, found.until) for one in for_scripts(text, [_CLOSING], [_CLOSING_ZH]))
    closing = next(filter(None, closings), None)
    opens, closes = (opening and opening.lastgroup) or "", (closing and closing.lastgroup) or ""
    if is_range:
        opens = opens if opens in ("between", "start", "over") else ""
        closing = closing if not closes or closes in ("as_of", "through") else None
        at, until = (
            opening.start() if opening and opens else found.at,
            closing.end() if closing else found.until,
        )
        return found._replace(at=at, until=until)
    # A lone "from 1995" may or may not run on, so its opening word is left for the caller to place.
    if opens == "between" or (opens == "start" and not closes):
        opening = None
    start, end = found.window.start, found.window.until
    edge = "as_of" if opens == "as_of" else closes or opens
    window = {
        "since": Window(start, TOMORROW),
        "onwards": Window(start, None),
        "after": Window(end, None),
        "before": Window(None, start or end),
        "through": Window(None, end),
        "as_of": Window(None, end),
    }.get(edge, found.window)
    return FoundWindow(
        window,
        opening.start() if opening else found.at,
        closing.end() if closing else found.until,
        "as_of" if edge == "as_of" else found.kind,
        # 2024年以后 is said both with and without 2024.
        found.doubt or ("edge" if closes == "after" else ""),
    )
