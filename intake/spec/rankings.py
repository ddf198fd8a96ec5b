"""Cues of order and of a cut: TOP10, 最高的2名, 从高到低, "bottom three", "largest first"."""

import re
from typing import NamedTuple

from assetmatch.intake.spec.numerals import COUNT, COUNT_ZH, number
from assetmatch.intake.spec.scanning import Folded, for_scripts, longest, matches, parts


class FoundRanking(NamedTuple):
    descending: bool | None
    """None if the cue only counts, as 哪10个 does, and as 前3 does beside 升序."""
    limit: int | None
    at: int
    until: int


CUTS = {True: ("top", "前"), False: ("bottom", "后", "倒数")}
SUPERLATIVES = {
    True: ("highest", "largest", "biggest", "greatest", "most", "最高", "最多", "最大"),
    False: ("lowest", "smallest", "least", "fewest", "最低", "最少", "最小"),
}
"""By whether they descend. These say only which end is wanted, whatever is measured."""
DIRECTIONS = {
    True: ("descending", "desc", "in descending order", "降序", "倒序"),
    False: ("ascending", "asc", "in ascending order", "升序", "正序"),
}
_ENDS = [("high", "low"), ("highest", "lowest"), ("largest", "smallest"), ("biggest", "smallest")]
_ENDS += [("most", "least"), ("most", "fewest"), ("newest", "oldest"), ("latest", "earliest")]
_ENDS_ZH = [("高", "低"), ("大", "小"), ("多", "少"), ("晚", "早"), ("新", "旧")]
IN_TIME = r"newest|oldest|latest|earliest|[早晚新旧]"
"""A direction with one of these orders the rows by a time."""
# These also hint at what is measured.
_JUDGEMENTS = {
    True: "best[ -]?sell(?:ing|ers?)|top[ -]sell(?:ing|ers?)|best|fastest|busiest|longest|heaviest"
    "|(?:卖得)?最(?:好|火)|最(?:畅销|热销|热门|受欢迎|活跃|贵|长|久)",
    False: "worst[ -]sell(?:ing|ers?)|worst|slowest|cheapest|shortest|(?:卖得)?最差|最(?:便宜|短|滞销)",
}


def directions(descending: bool) -> list[str]:
    """Every phrase that orders all rows, and cuts none."""
    step = 1 if descending else -1
    ends, ends_zh = [pair[::step] for pair in _ENDS], [pair[::step] for pair in _ENDS_ZH]
    return [
        *DIRECTIONS[descending],
        *(f"{opening}{first} to {last}" for first, last in ends for opening in ("", "from ")),
        *dict.fromkeys(f"{first} first" for first, _ in ends),
        *(f"{opening}{first}{to}{last}" for first, last in ends_zh for opening in "从由" for to in "到至往"),
    ]


def _either_end(high: list[str], low: list[str]) -> str:
    down, up = ("|".join(sorted(words, key=len, reverse=True)) for words in (high, low))
    return f"(?:(?P<down>{down})|(?P<up>{up}))"


_SUPERLATIVE = _either_end(*([*SUPERLATIVES[way], _JUDGEMENTS[way]] for way in (True, False)))
_DIRECTION = _either_end(directions(True), directions(False))
_NO_ROWS = r"(?![\d%]|[.,]\d| ?%| percent)"
_LIMIT = rf"(?P<limit>{COUNT}|(?:a|one) hundred){_NO_ROWS}"
_LIMIT_ZH = rf"(?P<limit>{COUNT_ZH})(?![\d%一二三四五六七八九十百千万]|\.\d)"
_ROWS_ZH = "(?:[个名位家条款种笔项只件行]|大(?!区))"
_TIME_ZH = " ?个?(?:[天日周月年期]|季度|星期|小时|分钟|工作日|自然|完整)"
_ENGLISH = [
    rf"(?:(?P<top>top)|(?P<up>bottom))(?:[ -]?{_LIMIT}{_ROWS_ZH}?|(?![ -]?(?:ups?|line|level)\b)(?= [a-z]))",
    rf"(?:first|limit|which) {_LIMIT}(?! (?:day|week|month|quarter|year|hour)s?\b)",
    rf"(?:(?:(?:top )?(?<![\d.,$])(?!(?:19|20)\d\d)(?P<count>{COUNT})) )?(?<!at )(?<!at the ){_SUPERLATIVE}"
    rf"(?:-[a-z]+(?:ing|ed))?(?! recent| of\b| regards)"
    rf"(?(count)|(?: {_LIMIT}(?![ -](?:day|week|month|star)\b))?)",
    _DIRECTION,
]
_CHINESE = [
    rf"(?:排名|排行|排在|只?[取看要])?(?:(?<![之以目当提此])(?P<top>前)|(?<![之以然])(?P<up>最?后|倒数第?(?=[一1])|倒数前?)"
    rf") ?{_LIMIT_ZH}(?!{_TIME_ZH}|次) ?{_ROWS_ZH}?",
    r"(?:排名|排)(?P<top>第)(?P<limit>[一1])(?![\d十])名?",
    rf"哪{_LIMIT_ZH}{_ROWS_ZH}?",
    rf"{_SUPERLATIVE}(?:(?:的 ?(?:前|top ?)?|前|top ?| ?(?=\w{{1,3}}[名位家])){_LIMIT_ZH}"
    rf"(?: ?{_ROWS_ZH}|(?![元万星岁线级]))|(?! ?\d|不超过|[一二两三四五六七八九十]+[次单笔件天]))",
    _DIRECTION,
]


def find_rankings(text: str) -> list[FoundRanking]:
    """One for each cue. A bare superlative or a direction has no limit."""
    folded = Folded(text)
    sources = dict.fromkeys(for_scripts(folded.text, _ENGLISH, _CHINESE))
    cues = list(longest(match for source in sources for match in matches(source, folded.text)))
    ascends = any("up" in parts(cue) and "top" not in cue.re.groupindex for cue in cues)
    return [FoundRanking(_descends(cue, ascends), _limit(cue), *folded.place(*cue.span())) for cue in cues]


def _descends(cue: re.Match[str], ascends: bool) -> bool | None:
    found = parts(cue)
    if "up" in found:
        return False
    return True if "down" in found or ("top" in found and not ascends) else None


def _limit(cue: re.Match[str]) -> int | None:
    found = parts(cue)
    written = found.get("limit") or found.get("count")
    return int(number(written)) if written else None
