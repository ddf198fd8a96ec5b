"""A name taken apart: 最近7日平均下单金额 is a window, an aggregation, a qualifier and a head."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from assetmatch.catalogs.structure.names import split_remark
from assetmatch.vocab.normalise import HAN
from assetmatch.vocab.segment import Segmenter

Aggregation = Literal["SUM", "AVG", "MAX", "MIN"]

ID, COUNT, TIMES, PEOPLE, PIECES, AMOUNT, RATE = (
    "#id",
    "#count",
    "#times",
    "#people",
    "#pieces",
    "#amount",
    "#rate",
)
NAME, DATE, TIME, MONTH, YEAR = "#name", "#date", "#time", "#month", "#year"
COUNTS = (COUNT, TIMES, PEOPLE, PIECES)
MEASURES = (*COUNTS, AMOUNT, RATE)
TO_DATE = "to date"

_HEADS = {
    ID: "id 号 码 no key nbr",
    COUNT: "数量 数 量 数目 count",
    TIMES: "次数 笔数 单数 单量 条数",
    PEOPLE: "人数",
    PIECES: "件数",
    AMOUNT: "金额 额",
    RATE: "比例 率 rate",
    NAME: "名称 名",
    DATE: "日期",
    TIME: "时间",
    MONTH: "月份",
    YEAR: "年份",
}
_AGGREGATIONS: dict[Aggregation, str] = {
    "SUM": "合计 总 总和 汇总",
    "AVG": "平均",
    "MAX": "最大",
    "MIN": "最小",
}
_NEUTRAL = "的 之 已 所属 所在 对应 各 每个 按 分 the a an 's s each by 信息 情况 唯一"
_SUFFIXES = "数号名量额率码费"
_NUMERALS = {
    **dict(zip("一二三四五六七", range(1, 8), strict=True)),
    "两": 2,
    "十": 10,
    "十四": 14,
    "三十": 30,
}
_UNITS = {"日": "d", "天": "d", "周": "w", "月": "m", "年": "y", "小时": "h"}
_WINDOW = re.compile(
    r"(?:最近|近|过去)?(?P<count>(?<!\d)\d{1,3}|三十|十四|[一两二三四五六七十])个?"
    r"(?P<unit>日|天|周|月|年|小时)(?:内(?![容部存测购销])|的)?(?!留存|份|级|期|均)"
    r"|\b(?:(?:in |over )?(?:the )?(?:last|past) )?(?P<n>\d{1,3})[ -]?"
    r"(?P<u>d|w|m|y|h)(?:ays?|eeks?|onths?|ears?|ours?)?\b"
    r"|(?P<day>当日|今日|昨日|当天|今天|昨天|单日|每日|\bdaily\b)"
    r"|(?P<calendar>[本当][周月年]|^月度(?=..)|\b(?:week|month|year)ly\b)"
    r"|(?P<all>历史至今|历史累计|累[计积]至今|截至目前|累[计积]|\b(?:cumulative|lifetime|to date)\b)",
    re.IGNORECASE,
)


class Part(NamedTuple):
    text: str
    key: str


@dataclass(frozen=True, slots=True)
class Name:
    parts: tuple[Part, ...]
    """The head, which says what kind of thing it is, comes last."""
    window: str = ""
    aggregation: Aggregation | None = None

    @property
    def head(self) -> str:
        return self.parts[-1].key if self.parts else ""

    @property
    def qualifiers(self) -> tuple[Part, ...]:
        return self.parts[:-1]


class NameReader:
    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self._marks = {segmenter.key(word): mark for mark, words in _HEADS.items() for word in words.split()}
        self._aggregations = {
            segmenter.key(w): name for name, words in _AGGREGATIONS.items() for w in words.split()
        }
        # As a qualifier, the act and the record are one: 下单金额 is 订单金额.
        self._marks[segmenter.key("下单")] = segmenter.key("订单")
        self._marks["费"] = segmenter.key("费用")
        self.user = segmenter.key("用户")
        self._neutral = {segmenter.key(word) for word in _NEUTRAL.split()}
        self.read = lru_cache(maxsize=1 << 15)(self._read)
        self.parts = lru_cache(maxsize=1 << 15)(self._parts)

    def _read(self, label: str) -> Name:
        text = split_remark(label)[0].replace("_", " ")
        window = ""
        if (match := _WINDOW.search(text)) and match[0] != text.strip():
            window, text = _window(match), f"{text[: match.start()]} {text[match.end() :]}"
        parts = list(self.parts(text))
        aggregation = None
        for at in (0, -1, -2):
            if len(parts) > max(1, -at - 1) and parts[at].key in self._aggregations and not aggregation:
                aggregation = self._aggregations[parts.pop(at).key]
        texts = [part.text for part in parts]
        if "of" in texts[1:-1]:
            at = texts.index("of", 1)
            front = [Part("number", COUNT)] if texts[:at] == ["number"] else parts[:at]
            parts = [*parts[at + 1 :], *front]
        elif texts[-1:] == ["number"] and len(parts) > 1:
            parts[-1] = Part("number", ID)
        elif len(parts) > 1 and parts[0].key == COUNT and texts[0].isascii():
            parts = [*parts[1:], parts[0]]
        if [part.key for part in parts[-2:]] in ([self.user, COUNT], [self.user, PEOPLE]):
            parts[-2:] = [Part(parts[-2].text + parts[-1].text, PEOPLE)]
        return Name(tuple(parts), window, aggregation)

    def _parts(self, text: str) -> tuple[Part, ...]:
        pieces = [piece for word in self._segmenter.words(text) for piece in self._split(word.text)]
        keys = [self._segmenter.key(piece) for piece in pieces]
        parts = [Part(piece, self._marks.get(key, key)) for piece, key in zip(pieces, keys, strict=True)]
        return tuple(part for part in parts if part.key not in self._neutral)

    def _is_word(self, text: str) -> bool:
        return self._segmenter.knows(text) or self._segmenter.key(text) in self._marks

    def _split(self, word: str) -> list[str]:
        """The segmenter keeps 订单数 and orderdate whole, but they are compared by their parts."""
        if self._is_word(word):
            canonical = self._segmenter.key(word)
            is_compound = len(canonical) > 2 and canonical[-1] in _SUFFIXES and self._is_word(canonical[:-1])
            return [canonical[:-1], canonical[-1]] if is_compound else [word]
        if not HAN.search(word):
            long = self._segmenter.vocabulary.abbreviations
            cuts = (
                [long.get(half, half) for half in (word[:at], word[at:])] for at in range(3, len(word) - 1)
            )
            return next(([a, b] for a, b in cuts if self._is_word(a) and self._is_word(b)), [word])
        if len(word) > 1 and word[0] == "总" and self._is_word(word[1:]):
            return [word[0], word[1:]]
        for size in (2, 1):
            rest, last = word[:-size], word[-size:]
            if len(rest) > 1 and (self._is_word(last) if size > 1 else last in _SUFFIXES):
                return [*self._split(rest), last]
        return [word]


def window_in(text: str) -> str:
    """The span of time that a title or a time range states, if any."""
    match = _WINDOW.search(text.replace("_", " "))
    return _window(match) if match else ""


def _window(match: re.Match[str]) -> str:
    if match["day"]:
        return "1d"
    if match["all"]:
        return TO_DATE
    if calendar := (match["calendar"] or "").removesuffix("度"):
        return f"this {_UNITS.get(calendar[-1], calendar[0].lower())}"
    count = match["count"] or match["n"]
    number, unit = _NUMERALS.get(count) or int(count), _UNITS.get(match["unit"]) or match["u"].lower()
    return f"{number * 7}d" if unit == "w" else f"{number}{unit}"
