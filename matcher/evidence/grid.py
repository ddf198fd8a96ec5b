"""What a scorer reads: a grid of the request's terms by items, which are tables or fields."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assetmatch.matcher.evidence.request import Request, Term
from assetmatch.matcher.evidence.words import SAME, SYNONYM, Landing
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.meaning import ANCHORS
from assetmatch.matcher.index.ragged import Array
from assetmatch.vocab.function_words import OPERATORS
from assetmatch.vocab.lexicon import is_proper_name

_CUES = [
    frozenset(words.split())
    for words in (
        "each every per 每 每个 每位 每种 各 各个 分别",
        "of 的",
        "who whom whose 谁 哪位",
        "which what 哪 哪个 哪些 哪家 什么 啥",
        "where 哪里 哪儿",
        "when 时候",
        "many much number count 多少 几 几个",
        "and 和 与 及 以及",
        "both either or 或 或者 既 同时",
        "not no never without 没有 没 不 未",
        "that with have has had 有 拥有",
        "by from 由 被 来自 按",
        "in at on 在",
        "the a an",
        "all 所有 全部",
        "their its s 他们 它们 其",
        "most least fewest 最多 最少",
        "than 大于 小于 超过 高于 低于",
        "named called 叫 名为",
    )
]


class Grid(NamedTuple):
    cells: Array
    """By term, item and signal."""
    terms: Array
    items: Array
    pairs: Array
    """By item, item and signal. The first signal marks an item and itself."""
    whole: Array


def term_signals(index: Index, request: Request, landings: Sequence[Landing]) -> Array:
    count = len(request.terms)
    rows = [
        [*_describe(index, term, landing), at / count, at == 0 or request.terms[at - 1].part != term.part]
        for at, (term, landing) in enumerate(zip(request.terms, landings, strict=True))
    ]
    kinds = np.zeros((count, len(ANCHORS)), np.float32)
    if index.vectors:
        kinds = index.vectors.of([term.word.text for term in request.terms]) @ index.vectors.of.anchors.T
    return np.hstack([np.array(rows, np.float32), kinds])


def whole_signals(index: Index, request: Request, chinese_share: float) -> list[float]:
    chinese = float(np.mean([not term.word.text.isascii() for term in request.terms]))
    return [
        chinese,
        chinese * (chinese_share < 0.05),
        request.listed,
        bool(index.vectors),
        np.log(len(request.terms)) / 3,
        *(not cue.isdisjoint(request.all_words) for cue in _CUES),
    ]


def _describe(index: Index, term: Term, landing: Landing) -> list[float]:
    text = term.word.text
    chinese = not text.isascii()
    found = landing.channels.max(axis=0, initial=0)
    return [
        landing.rarity,
        landing.best,
        found[SAME],
        found[SYNONYM],
        found[-1],
        landing.in_name.max(),
        term.is_number,
        term.is_number and len(text) == 4 and text[:2] in ("19", "20"),
        term.quoted,
        term.capitalised,
        term.in_title,
        text in OPERATORS,
        index.segmenter.knows(text),
        chinese,
        min(len(text) * (2.5 if chinese else 1), 12) / 10,
        chinese and is_proper_name(text),
        np.log1p(index.segmenter.frequency(text)) / 10 if chinese else 0,
        text.endswith(("ed", "ing")),
        text.endswith("s") and term.word.stem != text,
        *(term.before in cue for cue in _CUES),
        *(term.after in cue for cue in _CUES),
    ]
