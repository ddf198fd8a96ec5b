"""The windows that a governed query serves: those with both ends, and with no doubt."""

from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from assetmatch.intake.spec.calendar import DAY, resolve
from assetmatch.intake.spec.windows import DOUBTS, FoundWindow
from assetmatch.workspace.errors import Refused

MOST_CHARACTERS = 2000
_RULES = {"bad_date": "bad_date", "reversed": "start_after_end"}
_ADVICE = {
    "no_year": "Give a year with a month or a day.",
}


class Days(NamedTuple):
    start: date
    end: date
    """It is included."""


def today_in(zone: str) -> date:
    return datetime.now(ZoneInfo(zone) if zone else None).date()


def served_days(found: FoundWindow, today: date) -> Days | None:
    start, until = found.window.start, found.window.until
    if found.doubt or start is None or until is None:
        return None
    return Days(resolve(start, today), resolve(until, today) - DAY)


def window_refusal(found: FoundWindow, words: str) -> Refused:
    """Why a window that has no `served_days` is not served."""
    if found.kind in ("year_before", "period_before"):
        fault = "is relative to another window"
    else:
        fault = DOUBTS.get(found.doubt, "is not a window with a first and a last day")
    advice = _ADVICE.get(found.doubt, "Give one window, as 'from 2025-01-01 to 2025-03-31'.")
    return Refused(_RULES.get(found.doubt, "unplaced_words"), f"'{words}' {fault}. {advice}")
