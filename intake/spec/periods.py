"""The grain of time that is asked for: 按天, 每个月, "by week", "monthly"."""

import re
from typing import NamedTuple

from assetmatch.intake.spec.calendar import Unit
from assetmatch.intake.spec.relative_dates import UNIT, UNITS
from assetmatch.intake.spec.scanning import Folded, after, before, for_scripts, longest, matches
from assetmatch.intake.spec.windows import find_windows


class FoundPeriod(NamedTuple):
    unit: Unit
    at: int
    until: int


_ADVERBS: dict[str, Unit] = {
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "quarterly": "quarter",
    "yearly": "year",
    "annual": "year",
    "annually": "year",
}
GRAINS: dict[str, Unit] = {
    **_ADVERBS,
    **{f"{unit} by {unit}": unit for unit in UNITS.values()},
    **{f"{word}度": UNITS[word] for word in "周月年"},
}
"""Words that ask for a grain by themselves."""
UNIT_NOUNS: dict[str, Unit] = {
    **UNITS,
    **{f"{unit}s": unit for unit in UNITS.values()},
    **{word: UNITS[word[0]] for word in ("日期", "月份", "年份")},
}
_UNITS: dict[str, Unit] = {**UNITS, **_ADVERBS, "date": "day"}
_NOUN = (
    rf"(?:calendar )?(?P<unit>{UNIT}|date)s?"
    r"(?! of (?:the )?(?:week|month|year|birth)\b|[ -]to[ -]date"
    r"|[ -]o(?:n|ver)[ -](?P=unit)|[ -]end\b| since|(?<=date) (?:of|[a-z]+ed|paid|sold|sent)\b)"
)
_NOUN_ZH = (
    r"(?:自然)?(?P<unit>天(?![数气猫津])|日(?![均活报志用本])|(?:周|星期)(?![期转边岁末报均活几])"
    r"|月(?![均活报龄薪租卡])|季度|季(?![节报])|年(?![龄级限报均薪费代卡]))[期份度]?"
)
_ENGLISH = [
    rf"(?:by|per|(?:for |in |on |by )?(?:each|every)|(?:one|a) (?:row|line) (?:per|for each|a)) {_NOUN}",
    rf"(?P<unit>{UNIT})(?:[ -]by[ -](?P=unit)|[ -]?wise)",
    rf"(?<!average )(?<!avg )(?:on an? )?(?P<unit>{'|'.join(_ADVERBS)})(?: basis)?"
    r"(?! (?:active|average|avg|report|recurring|fee|salary|income|rent|plan|subscription|limit)s?\b)",
    rf"(?P<listed>(?<=, )|(?<=and )){_NOUN}(?= ?(?:$|[,.;:?]|(?:and|for|in|over|during|since|from)\b))",
    rf"(?:in|for) each of(?= (?:the )?(?:last|past|previous) (?:[a-z\d-]+ ){{1,3}}?(?P<unit>{UNIT})s)",
]
_CHINESE = [
    rf"(?:按照?每?个?|(?<!平均)每一?个?|各个?|逐|(?<![部积评得划百])分){_NOUN_ZH}(?:一[行条]|维度|粒度)?",
    r"一个?(?P<unit>天|日|周|月|季度|年)一[行条]",
    r"(?P<unit>[日周月年])度(?![报])|(?:以|到)?(?P<of>[天日周月年]|季度)(?:为单位|为?粒度|为?维度|(?=趋势|走势))",
    rf"(?P<listed>(?<=[和及与、])){_NOUN_ZH}(?=$|[\s,;。、的和及与看]|统计|汇总|分|拆)",
]
_GROUPING = r"(?:(?:by|per|each) |[按各每分])[^.;。:]*"


def find_periods(text: str) -> list[FoundPeriod]:
    """In "by region and month", the place is the last word alone."""
    folded = Folded(text)
    sources = for_scripts(folded.text, _ENGLISH, _CHINESE)
    found = [match for source in sources for match in matches(source, folded.text) if _is_asked_for(match)]
    in_windows = folded.covered((one.at, one.until) for one in find_windows(text)) if found else set()
    return [
        FoundPeriod(_UNITS[match["unit"] or match["of"]], *folded.place(*match.span()))
        for match in longest(one for one in found if one.end() - 1 not in in_windows)
    ]


def _is_asked_for(match: re.Match[str]) -> bool:
    if "listed" in match.re.groupindex:
        return bool(before(_GROUPING, match.string, match.start()))
    # 每周一 is a weekday.
    return not (match[0].endswith("周") and after("[二三四五六]|一(?![行条共])", match.string, match.end()))
