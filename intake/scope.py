"""Limits on rows: the time range, and conditions such as 城市=上海."""

import re

_COUNT = r"(?:\d{1,4}|[一二两三四五六七八九十半]{1,3})"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|march|april|june|july|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov"
    r"(?:ember)?|dec(?:ember)?|(?-i:May))"
)
_DATE = (
    r"(?:(?:(?:19|20)\d\d ?年|[今去前本]年)"
    r"(?:全年|度|[上下]半年|第?[一二三四1-4]季度|Q[1-4]| ?\d{1,2}(?:[-~至到]\d{1,2})? ?月份?"
    r"(?:\d{1,2}[日号])?)?"
    r"|(?:19|20)\d\d[-/.]\d{1,2}(?:[-/.]\d{1,2})?|\d{1,2}月份?(?:\d{1,2}[日号])?)"
)
_DATE_EN = (
    rf"(?:(?:\d{{1,2}} )?{_MONTH}(?: (?:19|20)\d\d)?|(?:Q[1-4]|H[12]|FY) ?(?:20)?\d\d|(?:19|20)\d\d"
    rf"(?:-\d\d){{0,2}})"
)
TIME_RANGE = re.compile(
    rf"(?:最近|近|过去|過去|前) ?{_COUNT} ?[个個]?(?:自然|完整)?(?:天|日|周|週|月|季度|年|小时)"
    rf"|{_DATE}(?: ?(?:至|到|~|～|—|–|-|to) ?(?:{_DATE}|今)|以来|以后|之后|起)?"
    r"|[上本这這][个個]?(?:周|週|月|季度)|[上下]半年|[昨今][天日]"
    r"|\b(?:last|past|previous|this) (?:(?:\d{1,3}|two|three|four|five|six|seven|twelve|thirty) )?"
    r"(?:full |calendar |financial |fiscal )?(?:hour|day|week|month|quarter|year)s?\b"
    rf"|\b(?:since|in|during|for|from|between|covering) {_DATE_EN}(?: (?:to|and|through|[-–]) {_DATE_EN})?\b"
    r"|\byesterday\b|\b(?:year|month)[- ]to[- ]date\b",
    re.IGNORECASE,
)
COMPARISON = re.compile(
    r"[^\s=<>＝≥≤≠] ?(?:[=＝≥≤≠＞＜]|[<>!]=?|不?(?:大于|小于|等于|超过|低于|高于)(?=\d)) ?[^\s=]"
)
RESTRICTION = re.compile(
    r"(?:请|please )?(?:只要|只看|只取|只统计|只算|只含|只限|仅|僅|限定|不含|不包[含括]|排除|剔除|"
    r"(?:only|excluding|exclude|except|where)\b)",
    re.IGNORECASE,
)
"""Opens a clause that limits the rows."""

_DEADLINE = re.compile(r"[底末初内一二三四五六]?之?前")
TIME_LABEL = re.compile(
    r"(?:时间|時間|日期|数据|資料|统计|統計|取数)(?:范围|範圍|区间|區間|期间|期間|段|周期|跨度)|^"
    r"(?:统计时间|期间|时间|时段|period|dates|when)$"
    r"|(?:time|date|reporting) ?(?:range|period|frame|window|span)|period covered",
    re.IGNORECASE,
)
CONDITION_LABEL = re.compile(
    r"条件|條件|筛选|篩選|过滤|過濾|限定|范围|範圍|排除|\b"
    r"(?:filters?|conditions?|criteria|where|scope|population|exclusions?)\b",
    re.IGNORECASE,
)


def find_time_range(text: str) -> str:
    """The most exact one, since a text also mentions times in passing. A deadline is none."""
    found = (one[0] for one in TIME_RANGE.finditer(text) if not _DEADLINE.match(text, one.end()))
    return re.sub(r"^(?:in|during|for|covering) ", "", max(found, key=len, default=""))
