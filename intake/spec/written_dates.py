"""Days, months, quarters and years that are named: 2025Q3, 去年6月, "1 January 2025"."""

from datetime import date

from assetmatch.intake.spec.calendar import DAY, Day, Window, moved
from assetmatch.intake.spec.numerals import number

Parts = dict[str, str]

_MONTH_NAMES = "january february march april may june july august september october november december"
MONTH_NAMES = _MONTH_NAMES.split()
_MONTH_NUMBERS = {name[:3]: month for month, name in enumerate(MONTH_NAMES, start=1)}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_ORDINALS |= {"上": 1, "下": 2}
_YEARS_BACK = {"this": 0, "今": 0, "本": 0, "last": 1, "去": 1, "上": 1, "前": 2}
_PERIODS = (("month", 1), ("quarter", 3), ("half", 6))
_LEAP_YEARS_APART = 8

_MONTH = "(?P<name>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTH_NAMES) + r"|sept)(?![a-z])"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?(?![\d%]|[.,:]\d{1,3}(?!\d))"
_YEAR = r"(?P<year>[12]\d{3}|(?:last|this) year)"
_OF_YEAR = rf"(?:\.?,?[ -]?(?:of |in )?{_YEAR})?"
_YEAR_ZH = r"(?P<year>[12]\d{3}|[12]\d|[二一][〇零一二三四五六七八九]{3}|[今去本前上]) ?年"
_IN_YEAR_ZH = rf"(?:{_YEAR_ZH}度? ?的? ?)?"
_SMALL = r"(?:\d\d?|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_TO_ZH = " ?[至到~–—-] ?"
NOT_A_TIME_ZH = (
    "(?<![线以网晚早马加史]上)(?<![成版日基样资文脚副]本)(?<![之以提]前)(?<![过失除减]去)(?<!如今)"
)
"""Follows a character such as 上 or 本, which also ends other words."""

IN_DIGITS = [
    r"(?P<year>[12]\d{3})(?P<gap>[-/.])(?P<month>\d\d?)(?:(?P=gap)(?P<day>\d\d?)"
    r"(?:[ t](?:00:00(?::00)?|23:59(?::59)?))?)?(?![-/.]\d\d?t)",
    r"(?P<year>(?:19|20)\d\d)(?:(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)?)?",
    r"(?P<either>\d\d?)(?P<gap>[-/.])(?P<other>\d\d?)(?P=gap)(?P<year>[12]\d{3})",
    rf"(?<!:)(?:the )?{_DAY}(?:,? (?P<year>[12]\d{{3}})(?![-/.]\d))?",
]
ENGLISH = [
    rf"q(?P<quarter>[05-9]),? (?:of )?{_YEAR}",
    rf"{_YEAR}(?:'s)?[ -]?(?:q(?P<quarter>\d)|h(?P<half>[12]))",
    rf"(?:q(?P<quarter>[1-4])|h(?P<half>[12])){_OF_YEAR}",
    rf"(?:the )?(?:(?P<quarter>first|second|third|fourth|1st|2nd|3rd|4th) quarter"
    rf"|(?P<half>first|second|1st|2nd) half(?! of (?!the year|[12]\d{{3}}|last y|this y))){_OF_YEAR}",
    rf"(?:the )?(?:(?P<leading>first)|(?P<closing>last|final)) (?:(?P<count>\d\d?|two|three|four|six|nine) )?"
    rf"(?P<of>month|quarter)s? (?:of|in) {_YEAR}",
    rf"(?:(?<!top )(?<!bottom )(?:the )?{_DAY}(?: of |[ -])|the month of )?{_MONTH}"
    rf"(?(day)|(?:\.? {_DAY.replace('<day>', '<day_after>')})?){_OF_YEAR}",
    rf"(?:(?:the )?(?:calendar |full[ -]|whole )?year |calendar |cy ?|the whole of |all of ){_YEAR}"
    r"(?![-/.]\d\d?(?!\d))",
    r"(?:the )?(?P<year>[12]\d{3}) (?:calendar|full) year",
    r"(?:q(?P<quarter>[1-4]) )?(?P<fiscal>fy ?|(?:fiscal|financial) (?:year )?)(?P<year>(?:20)?\d\d)",
]
CHINESE = [
    rf"{_YEAR_ZH}(?:度?全年|一?整年|度)?(?![龄级限])",
    r"(?P<year>(?:20)?\d\d) ?年?(?P<fiscal>财年)",
    rf"{_IN_YEAR_ZH}(?:(?P<half>[上下])半年|(?<![每同这上近])第? ?(?P<quarter>[一二三四1-4]) ?季度)",
    rf"{_IN_YEAR_ZH}第 ?(?P<quarter>[五六七八九5-9]) ?季度",
    rf"{_YEAR_ZH}度? ?(?:q(?P<quarter>\d)|h(?P<half>[12]))",
    rf"{_YEAR_ZH}的?(?:(?P<leading>[前头])|(?P<closing>最?后))(?P<count>{_SMALL}|两)个?(?P<of>月|季度)",
    rf"{_IN_YEAR_ZH}(?<![每同第这])(?P<month>{_SMALL})(?: ?月(?![龄期]|一[行条])份?"
    rf"(?: ?(?P<day>{_SMALL})(?: ?[日号]|(?={_TO_ZH}{_SMALL} ?[日号])))?|(?={_TO_ZH}{_SMALL} ?月))",
    rf"{_IN_YEAR_ZH}第?(?P<quarter>[一二三1-3])(?={_TO_ZH}第?[二三四2-4]季度)",
    rf"(?P<day>{_SMALL}) ?[日号]",
]


def normalised(parts: Parts) -> Parts:
    """With `month` and `day` as numerals, however they were written."""
    if "name" in parts:
        parts["month"] = str(_MONTH_NUMBERS[parts["name"][:3]])
    if "day_after" in parts:
        parts["day"] = parts["day_after"]
    if "either" in parts:
        day_first = int(parts["either"]) > 12 or (parts["gap"] == "." and int(parts["other"]) <= 12)
        month, day = ("other", "either") if day_first else ("either", "other")
        parts["month"], parts["day"] = parts[month], parts[day]
    return parts


def read_dates(first: Parts, last: Parts, today: date) -> tuple[Window, str]:
    """From one date to another, with the doubt. An end borrows the year or the month that it lacks.

    A day that is not in the calendar is a ValueError.
    """
    first, last = _borrowing(first, last), _borrowing(last, first)
    written = first.get("year") or last.get("year")
    doubt = _doubt(first) or _doubt(last)
    # November to February runs over a new year.
    wraps = not ("year" in first and "year" in last) and months_of(last)[0] < months_of(first)[0]
    if not written:
        year = _latest_year(first, today)
        years = year, year + wraps
    elif "year" in first:
        years = _year(written, today), _year(last.get("year", written), today) + wraps
    else:
        years = _year(written, today) - wraps, _year(written, today)
    start, until = _days(first, years[0])[0], _days(last, years[1])[1]
    window = Window(
        _day(start, first.get("year", written), today), _day(until, last.get("year", written), today)
    )
    return window, doubt or ("no_year" if wraps or not written else "")


def _borrowing(own: Parts, other: Parts) -> Parts:
    return {"month": other["month"], **own} if "day" in own and "month" in other else own


def _doubt(parts: Parts) -> str:
    if "fiscal" in parts:
        return "fiscal"
    if (parts.get("leading"), parts.get("of")) == ("前", "月"):
        return "first_or_last"
    if "either" in parts:
        month, day = int(parts["month"]), int(parts["day"])
        return "ambiguous_date" if day <= 12 and day != month else ""
    return "short_year" if parts.get("year", "").isdecimal() and len(parts["year"]) == 2 else ""


def _year(written: str, today: date) -> int:
    if (back := _YEARS_BACK.get(written.split()[0])) is not None:
        return today.year - back
    year = int(number(written))
    return year + 2000 if year < 100 else year


def _latest_year(parts: Parts, today: date) -> int:
    """The last in which that month or day has begun."""
    for year in range(today.year, today.year - _LEAP_YEARS_APART - 1, -1):
        try:
            if _days(parts, year)[0] <= today:
                return year
        except ValueError:
            continue
    raise ValueError("No year has that day.")


def months_of(parts: Parts) -> tuple[int, int]:
    """The first month, and how many there are."""
    if "of" in parts:
        count = int(number(parts.get("count", "1"))) * (1 if parts["of"] in ("month", "月") else 3)
        return 1 if "leading" in parts else 13 - count, count
    for name, size in _PERIODS:
        if name in parts:
            return ((_ORDINALS.get(parts[name]) or int(number(parts[name]))) - 1) * size + 1, size
    return 1, 12


def _days(parts: Parts, year: int) -> tuple[date, date]:
    """The first day, and the one after the last."""
    month, count = months_of(parts)
    start = date(year, month, int(number(parts.get("day", "1"))))
    return start, start + DAY if "day" in parts else moved(start, count, "month")


def _day(day: date, written_year: str | None, today: date) -> Day:
    """去年6月 stays relative to this year."""
    if written_year and written_year.split()[0] in _YEARS_BACK:
        return Day(start_of="year", months=(day.year - today.year) * 12 + day.month - 1, days=day.day - 1)
    return Day(day)
