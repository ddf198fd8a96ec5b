"""A window in words."""

from assetmatch.intake.spec.calendar import DAY, TODAY, TOMORROW, Day, Unit, Window, length, stepped
from assetmatch.intake.spec.written_dates import MONTH_NAMES
from assetmatch.vocab.normalise import Language

_UNITS_ZH = {"day": "天", "week": "周", "month": "个月", "quarter": "个季度", "year": "年"}
_THIS_ZH = {"day": "今天", "week": "本周", "month": "本月", "quarter": "本季度", "year": "今年"}
_LAST_ZH = {"day": "昨天", "week": "上个自然周", "month": "上个自然月", "quarter": "上个季度", "year": "去年"}
_WHOLE_ZH = {"week": "自然周", "month": "自然月", "quarter": "季度", "year": "自然年"}


def in_words(window: Window, language: Language) -> str:
    chinese = language == "zh"
    if usual := _usual(window, chinese):
        return usual
    first = window.start and _day(window.start, chinese)
    last = window.until and _last_day(window.until, chinese)
    if first and last:
        return first if first == last else f"{first} 至 {last}" if chinese else f"{first} to {last}"
    if first:
        return f"{first} 及以后" if chinese else f"from {first} onwards"
    if last:
        return f"{last} 及以前" if chinese else f"up to and including {last}"
    return "全部时间" if chinese else "all time"


def _usual(window: Window, chinese: bool) -> str:
    """The windows that have a name, or that end where the current period begins."""
    start, until = window.start, window.until
    if start is None or until is None or start.on:
        return ""
    unit = start.start_of
    current = Day(start_of=unit)
    if unit != "day" and start == current and until == TOMORROW:
        return f"{_THIS_ZH[unit]}至今（含今天）" if chinese else f"this {unit} to date, with today"
    if unit != "day" and start == current and until == stepped(unit, 1, unit):
        return _THIS_ZH[unit] if chinese else f"this {unit}"
    if unit != "day" and (start, until) == (stepped(unit, -2, unit), stepped(unit, -1, unit)):
        return f"上上个{_WHOLE_ZH[unit]}" if chinese else f"the {unit} before last"
    if until != current or not (size := length(window)):
        return ""
    if unit == "day":
        return _rolling(*size, chinese)
    one = stepped(unit, 1, unit)
    count = -(start.months + start.days) // (one.months + one.days)
    if start != stepped(unit, -count, unit):
        return ""
    if count == 1:
        return _LAST_ZH[unit] if chinese else f"the last calendar {unit}"
    return f"最近{count}个完整{_WHOLE_ZH[unit]}" if chinese else f"the last {count} full calendar {unit}s"


def _rolling(count: int, unit: Unit, chinese: bool) -> str:
    if (count, unit) == (1, "day"):
        return "昨天" if chinese else "yesterday"
    if chinese:
        return f"最近{count}{_UNITS_ZH[unit]}（不含今天）"
    if unit == "day":
        return f"the {count} whole days before today"
    return f"the {_counted(count * 12, 'month') if unit == 'year' else _counted(count, unit)} before today"


def _last_day(until: Day, chinese: bool) -> str:
    if until.on:
        return (until.on - DAY).isoformat()
    if until.start_of == "year" and not until.days and until != Day(start_of="year"):
        month = _month_of_year(until.months - 1, chinese)
        return f"{month}底" if chinese else f"the end of {month}"
    if until.start_of != "day" and until == Day(start_of=until.start_of):
        return f"{_LAST_ZH[until.start_of]}的最后一天" if chinese else f"the end of last {until.start_of}"
    return _day(Day(None, until.start_of, until.months, until.days - 1), chinese)


def _day(day: Day, chinese: bool) -> str:
    if day.on:
        return day.on.isoformat()
    if day == TODAY:
        return "今天" if chinese else "today"
    if day == Day(days=-1):
        return "昨天" if chinese else "yesterday"
    if day.start_of == "year" and 0 <= day.days < 31:
        month = _month_of_year(day.months, chinese)
        return f"{month}{day.days + 1}日" if chinese else f"{day.days + 1} {month}"
    words = "今天" if chinese else "today"
    if day.start_of != "day":
        words = f"{_THIS_ZH[day.start_of]}第一天" if chinese else f"the first day of this {day.start_of}"
    for count, unit in ((day.months, "month"), (day.days, "day")):
        if count and chinese:
            words += f"往{'前' if count < 0 else '后'}{abs(count)}{_UNITS_ZH[unit]}"
        elif count:
            words = f"{_counted(abs(count), unit)} {'before' if count < 0 else 'after'} {words}"
    return words


def _month_of_year(months: int, chinese: bool) -> str:
    """The month that is so many after this year's January."""
    years, month = divmod(months, 12)
    if chinese:
        year = {0: "今年", -1: "去年"}.get(years) or f"{abs(years)}年{'前' if years < 0 else '后'}的"
        return f"{year}{month + 1}月"
    far = f"{_counted(abs(years), 'year')} {'ago' if years < 0 else 'from now'}"
    year = {0: "this year", -1: "last year"}.get(years, far)
    return f"{MONTH_NAMES[month].title()} {year}"


def _counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' if count != 1 else ''}"
