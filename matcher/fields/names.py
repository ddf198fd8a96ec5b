"""A name taken apart: 最近7日平均下单金额 is a window, an aggregation, a qualifier and a head."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from assetmatch.catalogs.structure.names import split_remark
from assetmatch.intake.spec.label_spans import Span, bare_span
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


class Part(NamedTuple):
    text: str
    key: str


@dataclass(frozen=True, slots=True)
class Name:
    parts: tuple[Part, ...]
    """The head, which says what kind of thing it is, comes last."""
    window: Span | None = None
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
        window = None
        if (found := bare_span(text)) and text[found.at : found.until] != text.strip():
            window, text = found.span, f"{text[: found.at]} {text[found.until :]}"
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


def window_in(text: str) -> Span | None:
    """The span of time that a title or a time range states, if any."""
    found = bare_span(text)
    return found.span if found else None
