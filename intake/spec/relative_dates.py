"""Spans that are counted from today: 上个月, 最近7天, "year to date", "the last 6 full months"."""

from math import ceil

from assetmatch.intake.spec.calendar import TODAY, TOMORROW, Day, Unit, Window, stepped
from assetmatch.intake.spec.numerals import COUNT, COUNT_ZH, number
from assetmatch.intake.spec.scanning import compiled
from assetmatch.intake.spec.written_dates import NOT_A_TIME_ZH, Parts

UNITS: dict[str, Unit] = {
    **dict.fromkeys(("day", "天", "日"), "day"),
    **dict.fromkeys(("week", "周", "星期", "礼拜"), "week"),
    **dict.fromkeys(("month", "月"), "month"),
    **dict.fromkeys(("quarter", "季度", "季"), "quarter"),
    **dict.fromkeys(("year", "年"), "year"),
}
LETTERS: dict[str, Unit] = {unit[0]: unit for unit in UNITS.values()}
HOURS = ("hour", "小时")
UNIT = "(?:day|week|month|quarter|year)"
LONG_UNIT_ZH = "(?:周(?![期转边岁末])|星期|礼拜|月(?![龄])|季度|季(?!节)|年(?![龄级限]))"
UNIT_ZH = f"(?:天|日|{LONG_UNIT_ZH})"

_BACK = {"this": 0, "current": 0, "本": 0, "这": 0, "今": 0, "当": 0, "当前": 0, "前": 2, "上上": 2}
AHEAD = ("next", "下", "明", "tomorrow", "明天", "明日")
_BACK |= dict.fromkeys(AHEAD, -1)
_DAYS_BACK = {"today": 0, "今天": 0, "今日": 0, "本日": 0, "yesterday": 1, "昨天": 1, "昨日": 1, "大前天": 3}
_DAYS_BACK |= dict.fromkeys(AHEAD, -1)
_WEEKDAYS = "一二三四五六日"
_SHORTEST_MONTH = 28
_CALENDAR_LEADS = ("last", "previous", "prior", "preceding", "上")

_WHOLE = "(?P<whole>(?:(?:full|whole|completed?|calendar) ){1,2})?(?P<fiscal>fiscal |financial )?"
_WHOLE_ZH = "(?P<whole>完整的?(?:自然)?|自然|整)?"
_NOT_OF_A_PERIOD = r"(?! of (?:the|each|every|an?|last|this|\d{4})\b)"
_WITH_TODAY = r"(?:,? \(?(?:(?P<with_today>including|incl\.?)|excluding|not including) today\)?)?"
_WITH_TODAY_ZH = r"(?:[ ,]?\(?(?:不包?[含括]|(?P<with_today>包?含|包括))(?:今天|今日|当天)\)?)?"

ENGLISH = [
    rf"(?:the )?(?P<lead>last|previous|prior|preceding|past|trailing|rolling|latest|most recent|next) "
    rf"(?P<counts>{COUNT}(?:(?: {UNIT}s)?(?:, and |, ?| ?/ ?| and | & ){COUNT}){{0,8}})[ -]?"
    rf"{_WHOLE}(?P<unit>{UNIT}|hour|d)s?{_NOT_OF_A_PERIOD}{_WITH_TODAY}",
    rf"(?:the )?(?P<counts>\d{{1,6}}) (?:whole )?(?P<unit>{UNIT})s? (?P<lead>before today)",
    rf"(?:the )?(?:(?P<back>this|current|last|previous|prior|preceding|(?:most recent|latest)(?= full| com))"
    rf"|(?P<lead>past|trailing)) {_WHOLE}(?P<unit>{UNIT}){_NOT_OF_A_PERIOD}",
    r"(?<!the )(?P<back>next) (?:calendar )?(?P<unit>week|month|quarter|year)|(?P<named>tomorrow)",
    r"(?:the )?(?:past|last) (?P<half_year>half[ -](?:a )?year)|(?P<twelve>ttm|ltm)",
    r"(?P<named>today|yesterday|(?:the )?day before yesterday)"
    rf"|(?:the )?(?P<unit>{UNIT}) (?P<two>before last)",
    rf"(?P<to_date>{UNIT})[ -]to[ -]date|(?P<letter>[wmqy])td",
    rf"(?:so far this|since the (?:start|beginning) of the) (?P<to_date>{UNIT})",
    rf"(?:(?P<earlier>more than|over|at least) )?(?P<ago>{COUNT}|a) (?P<unit>{UNIT})s? ago",
]
CHINESE = [
    rf"(?P<lead>最近|(?<![附将接])近|过去|这(?!一个?[年月周季星])|未来"
    rf"|上(?=[两二三2-9]){NOT_A_TIME_ZH}|前{NOT_A_TIME_ZH})的? ?"
    rf"(?P<counts>{COUNT_ZH}(?:(?: ?个?{UNIT_ZH})? ?[/、,和及与] ?{COUNT_ZH}(?!.{{1,2}}留存)){{0,8}}|半) ?个?"
    rf"{_WHOLE_ZH}(?P<unit>{UNIT_ZH}|小时)(?:以内|之内|内(?![容部存测购销])|以?来(?![源自电访]))?{_WITH_TODAY_ZH}",
    rf"(?P<back>上上|上|本|这|当前|(?<!注册|下单|首单|入职|开户)当){NOT_A_TIME_ZH}一?个?{_WHOLE_ZH}"
    rf"(?:(?P<fiscal>财)?(?P<unit>{LONG_UNIT_ZH})[份度]?)"
    r"(?:(?<=[周期拜])(?P<weekday>[二三四五六]|一(?![共周整些线])|日(?![均活报期销志]))"
    r"|(?<=[月份])(?P<first>[12]?\d|3[01])(?:[日号]?[至到~-](?P<last>[12]?\d|3[01]))?[日号](?!留存|内))?",
    rf"(?P<named>[今昨]天|[今昨本]{NOT_A_TIME_ZH}日(?!头条)|大?前{NOT_A_TIME_ZH}[天日])(?:全天|当天)?",
    r"(?<![线一以看查算拉列])(?P<back>下|明(?=年))一?个?(?P<unit>周|月|季度|年)份?|(?P<named>明[天日])",
    r"(?:[今本])?(?P<to_date>[年月季])初(?:至今|以来|到现在|到今天)",
    rf"(?P<ago>{COUNT_ZH})(?<!\d{{4}})个?(?P<unit>天|周|(?<=个)月|年)(?P<earlier>[以之]?前)(?![\d一二三五十])",
]


def read_relative(parts: Parts) -> list[tuple[Window, str]]:
    """Each window with its doubt. There are several for 最近1/7/30日."""
    if "counts" in parts:
        return [_counted(count, unit, parts) for count, unit in _counts(parts)]
    if "half_year" in parts or "twelve" in parts:
        return [(Window(Day(months=-12 if "twelve" in parts else -6), TODAY), "")]
    if "named" in parts:
        back = _DAYS_BACK.get(parts["named"], 2)
        return [(Window(Day(days=-back), Day(days=1 - back)), "")]
    if unit := UNITS.get(parts.get("to_date", "")) or LETTERS.get(parts.get("letter", "")):
        return [(Window(Day(start_of=unit), TOMORROW), "")]
    if "ago" in parts:
        return [_ago(parts)]
    return [_counted("1", parts["unit"], parts) if "lead" in parts else _one_period(parts)]


def _counts(parts: Parts) -> list[tuple[str, str]]:
    """A count with no unit of its own takes the last one."""
    if parts["counts"].isdecimal():
        return [(parts["counts"], parts["unit"])]
    items = compiled(r", and |[,/、和及与&]| and ").split(parts["counts"])
    split = (compiled(f"个?({UNIT}|天|日|周|星期|礼拜|月|季度?|年)").split(item) for item in items)
    return [(pieces[0].strip(), pieces[1] if pieces[1:] else parts["unit"]) for pieces in split]


def _counted(written: str, written_unit: str, parts: Parts) -> tuple[Window, str]:
    lead = parts["lead"]
    doubt = "fiscal" if "fiscal" in parts else "first_or_last" if lead == "前" else ""
    unit = UNITS.get(written_unit, "day")
    count = 1 if written == "半" else int(number(written))
    if written_unit in HOURS:
        count, doubt = ceil(count / 24), "hours"
    elif written == "半" and unit == "year":
        count, unit = 6, "month"
    elif written == "半":
        count, unit, doubt = (15 if unit == "month" else 1), "day", "half"
    if not count:
        raise ValueError("A window has at least one day.")
    # In December, 最近一年 is not the year that ended eleven months ago.
    start_of = unit if lead in _CALENDAR_LEADS or "whole" in parts else "day"
    if lead in ("next", "未来"):
        return Window(TODAY, stepped("day", count, unit)), doubt or "edge"
    if "with_today" in parts:
        start = stepped("day", -count, unit)
        return Window(Day(months=start.months, days=start.days + 1), TOMORROW), doubt
    return Window(stepped(start_of, -count, unit), Day(start_of=start_of)), doubt


def _one_period(parts: Parts) -> tuple[Window, str]:
    unit = UNITS[parts["unit"]]
    back = 2 if "two" in parts else _BACK.get(parts["back"], 1)
    if "weekday" in parts:
        days = _WEEKDAYS.index(parts["weekday"]) - 7 * back
        return Window(Day(start_of="week", days=days), Day(start_of="week", days=days + 1)), ""
    if "first" in parts:
        first, last = int(parts["first"]), int(parts.get("last", parts["first"]))
        window = Window(Day(None, unit, -back, first - 1), Day(None, unit, -back, last))
        # Not every month has a 29th, and 上月7日活跃 may be a count over seven days.
        return window, "" if 0 < first < last <= _SHORTEST_MONTH else "edge"
    window = Window(stepped(unit, -back, unit), stepped(unit, 1 - back, unit))
    return window, "fiscal" if "fiscal" in parts else ""


def _ago(parts: Parts) -> tuple[Window, str]:
    count, unit = 1 if parts["ago"] == "a" else int(number(parts["ago"])), UNITS[parts["unit"]]
    if "earlier" not in parts:
        window = Window(stepped(unit, -count, unit), stepped(unit, 1 - count, unit))
        return window, "" if unit == "day" else "edge"
    day = stepped("day", -count, unit)
    until = Day(months=day.months, days=day.days + (parts["earlier"] == "at least"))
    return Window(None, until), "" if parts["earlier"].isascii() else "edge"
