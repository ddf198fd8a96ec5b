"""The spans of time that a summary covers, as tables label them and as people say them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Window:
    code: str
    label: str
    period: str
    """How often a table of this window is refreshed."""
    prefixes: tuple[str, ...] = ()
    """Said before a metric's name."""
    spoken: tuple[str, ...] = ()
    english: str = ""
    report: str = ""


DAY = Window("1d", "最近1日", "日", ("当日", "最近1日", "昨日"), ("昨天", "前天", "3月8号"), "daily", "日报")
DAYS_7 = Window(
    "7d", "最近7日", "日", ("最近7日", "近7天", "近7日", "过去7天"), ("最近7天", "近七天"), "last 7 days"
)
DAYS_30 = Window(
    "30d", "最近30日", "日", ("最近30日", "近30天", "近30日"), ("最近30天", "过去30天"), "last 30 days"
)
TO_DATE = Window(
    "td", "历史至今", "日", ("累计", "历史累计", "历史至今"), ("到现在累计", "历史至今"), "to-date"
)
WEEK = Window("1w", "本周", "周", ("本周", "周"), ("上周", "这周"), "weekly", "周报")
MONTH = Window("1m", "当月", "月", ("当月", "本月", "月度"), ("上个月", "今年6月份"), "monthly", "月报")
REALTIME = Window("rt", "实时", "实时", spoken=("实时",), english="real-time")
PROFILE = Window("tag", "", "周")
DETAIL = Window("", "", "日", spoken=("昨天", "上个月", "今年3月以来"))
