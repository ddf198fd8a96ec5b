"""The words of a name or of a label, and how alike two of them are."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from assetmatch.vocab.lexicon import translations
from assetmatch.vocab.normalise import HAN, plain
from assetmatch.vocab.segment import Segmenter, stem
from assetmatch.vocab.vocabulary import SHIPPED

COUNTS = ("count", "times", "people", "pieces")
IDENTIFIERS = ("id", "number", "code", "key")
TIMES = ("time", "date")
SAME = 0.96
"""From here up two words are the same word, or synonyms."""
RELATED = 0.8
SOMEONE = ("person", "人", "人员")

_SUFFIXES = {"数": "数", "量": "量", "额": "额", "率": "率", "名": "名", "号": "号", "码": "码", "日": "日"}
_SUFFIXES |= {"价": "价格", "费": "费用"}
_AFTER_THE_HEAD = re.compile(
    r"(?<=\w)(?<!\bnet)(?<!\bgross) (?:(?:of|per|in|on|for|from|at|with|by|who|that|where|which|we|it|they|to the|left)\b(?= \w)"
    r"|(?:\w{2,}ed|sold|paid|bought|spent|sent|given|taken|made|won|lost|driven|held|flown|due)(?=$| (?:of|per|in|on|for|from|at|to|by|with) ))",
    re.IGNORECASE,
)
_NUMERALS = re.compile(r"[一二三四五六七八九\d]")


class Term(NamedTuple):
    text: str
    key: str
    """What it shares with its synonyms."""
    kind: str = ""
    """For a word such as 金额 or "id", which says only what kind of value is named."""
    is_soft: bool = False
    is_empty: bool = False
    written: str = ""
    """The word that it is a part of, or that stands for it."""
    at: int = 0

    @property
    def handles(self) -> tuple[str, str]:
        """How a group of related words may list it: with its synonyms, or by itself alone."""
        return self.key, f"={self.text.removesuffix('s')}"

    @property
    def is_participle(self) -> bool:
        return self.text.endswith("ed") or self.text in (
            "sold",
            "paid",
            "bought",
            "sent",
            "taken",
            "driven",
            "won",
            "lost",
            "held",
            "written",
            "flown",
        )

    @property
    def is_specific(self) -> bool:
        return not (self.kind or self.is_soft or self.is_empty)


@cache
def known() -> dict[str, Any]:
    data: dict[str, Any] = yaml.load((SHIPPED / "binding.yaml").read_bytes(), yaml.CBaseLoader)
    return data


def _words(listed: str) -> list[str]:
    return [word.replace("_", " ") for word in listed.split()]


class TermReader:
    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter, data = segmenter, known()
        self._kinds = {word: kind for kind, words in data["kinds"].items() for word in _words(words)}
        self._alike_kinds = {frozenset(pair): float(weight) for *pair, weight in data["alike_kinds"]}
        self._silent, self._soft, self._empty = (
            set(_words(data[name])) for name in ("silent", "soft", "empty")
        )
        self._means: dict[str, str] = data["means"]
        self._records, self._people = (
            {segmenter.key(word) for word in _words(data[name])} for name in ("records", "people")
        )
        self._related: dict[str, set[str]] = {}
        for group in data["related"]:
            keys = {word if word[0] == "=" else segmenter.key(word) for word in _words(group)}
            for key in keys:
                self._related.setdefault(key, set()).update(keys)
        self._places = {word: kind for kind, words in data["places"].items() for word in _words(words)}
        self.customer = segmenter.key("用户")
        self.read = lru_cache(maxsize=1 << 15)(self._read)
        self.in_order = lru_cache(maxsize=1 << 15)(self._in_order)
        self._sales = self._related[segmenter.key("购买")]
        self._extras = {segmenter.key(word) for word in _words(data["extras"])}
        self._units, self._states = set(_words(data["units"])), set(_words(data["states"]))
        self._later_events = {segmenter.key(word) for word in _words(data["after_an_order"])}
        self._documents = set(_words(data["documents"]))
        self._not_sales = {segmenter.key(word) for word in _words(data["not_sales"])}
        self._money = {segmenter.key(word) for word in _words(data["money"])}
        self.neighbours = lru_cache(maxsize=1 << 14)(self._neighbours)
        self.key = lru_cache(maxsize=1 << 12)(segmenter.key)

    def place_kind(self, value: str) -> str:
        return self._places.get(re.sub(r"^the |[省市]$", "", value.lower()), "")

    def is_record(self, term: Term) -> bool:
        return term.key in self._records and not term.text.endswith("ing")

    def is_selling(self, term: Term) -> bool:
        return not self._sales.isdisjoint(term.handles)

    def is_extra(self, term: Term) -> bool:
        """It names an amount that comes with a sale, and is not what was sold."""
        return term.key in self._extras

    def contradicts(self, asked: Sequence[Term], held: Sequence[Term]) -> bool:
        """发货地址 is never 收货地址, though a "ship address" may be."""
        keys = {term.key for term in asked}, {term.key for term in held}
        return any(
            one.text.isascii() == other.text.isascii()
            and self._segmenter.contrast(one.key, other.key)
            and not self.likeness(one, other)
            for one in asked
            if one.is_specific and one.key not in keys[1]
            for other in held
            if other.key not in keys[0]
        )

    def follows_an_order(self, term: Term) -> bool:
        """It names an event that only some orders come to."""
        return term.key in self._later_events

    def is_instead_of_a_sale(self, term: Term) -> bool:
        return term.key in self._not_sales

    def is_a_state(self, term: Term) -> bool:
        return term.text in self._states

    def is_unit(self, term: Term) -> bool:
        return term.text in self._units

    def is_money(self, term: Term) -> bool:
        return term.kind == "amount" or term.key in self._money

    def is_person(self, term: Term) -> bool:
        return term.key in self._people or bool(re.search(r"[员工者生师手人客户]$", term.text))

    def _read(self, text: str) -> tuple[Term, ...]:
        """The head, which says what is named, comes last: "number of orders" is read as "orders count"."""
        text = plain(text)
        if found := re.fullmatch(r"(?i)(?:the )?(?:number|no\.?|count|#) of (.+)", text):
            return (*self._read(found[1]), self._term("count", found[0][: found.start(1)].strip(), 0))
        terms, words = self._in_order(text), text.replace("_", " ")
        if (
            not terms
            or terms[-1].kind in (*TIMES, "name", *IDENTIFIERS)
            or not (found := _AFTER_THE_HEAD.search(words))
        ):
            return terms
        before, after = (
            [term for term in terms if (term.at >= found.start()) == side] for side in (False, True)
        )
        # In "state of the address on the order", each word after the head says less than the one before.
        further = _AFTER_THE_HEAD.search(words, found.end())
        after.sort(key=lambda term: not (further and term.at >= further.start()))
        return (*after, *before)

    def _in_order(self, text: str) -> tuple[Term, ...]:
        text = plain(text)
        terms = [
            self._term(piece, text[word.start : word.end], word.start)
            for word in self._segmenter.words(text)
            for piece in self._pieces(word.text)
        ]
        for at, (one, following) in enumerate(pairwise(terms)):
            if len(one.text) > 1 and one.text[-1] + following.text == "人数" and one.key not in self._people:
                terms[at : at + 2] = (
                    self._term(one.text[:-1], one.written, one.at),
                    self._term("人数", "人数", following.at - 1),
                )
        terms = [
            term for term in terms if term.text not in ("to", "from") or (term is terms[0] and len(terms) > 1)
        ]
        if terms and terms[-1].text in ("total", "totals", "subtotal", "合计"):
            terms[-1] = terms[-1]._replace(kind="amount", is_soft=False)
        return tuple(
            term
            for at, term in enumerate(terms)
            if term.text not in self._silent
            and (term.text not in ("at", "no", "when") or at == len(terms) - 1 > 0)
        )

    def _term(self, text: str, written: str, at: int) -> Term:
        singular = text.removesuffix("s") if text not in self._kinds and text != "status" else text
        kind = self._kinds.get(singular, "")
        is_soft = not kind and text in self._soft
        return Term(
            text, self._segmenter.key(text), kind, is_soft, not kind and text in self._empty, written, at
        )

    def _pieces(self, word: str) -> Iterator[str]:
        """订单数 and orderdate are compared by their parts."""
        spellings = (word, word.removesuffix("s"), self._segmenter.key(word) * (not word.isascii()))
        if meaning := next(filter(None, map(self._means.get, spellings)), None):
            yield from meaning.split()
        elif word in self._kinds or (
            self._segmenter.knows(word.replace(" ", "")) and (len(word) < 4 or word[-2:] not in self._kinds)
        ):
            yield word
        elif not HAN.search(word):
            yield from self._halves(word)
        elif len(word) == 3 and word[:2] in self._documents and word[2] in _SUFFIXES:
            yield from (word[:2], _SUFFIXES[word[2]])
        elif len(word) > 2 and word[-2:] in self._kinds:
            yield from (*self._pieces(word[:-2]), word[-2:])
        elif len(word) > 1 and word[-1] in _SUFFIXES and (len(word) > 2 or word[-1] in "数"):
            yield from (*self._pieces(word[:-1]), _SUFFIXES[word[-1]])
        elif len(word) > 2 and word[0] in "总已被":
            yield from (word[0], *self._pieces(word[1:]))
        else:
            yield word

    def _halves(self, word: str) -> list[str]:
        if len(word) > 5 and not translations(word):
            long = self._segmenter.vocabulary.abbreviations
            for at in range(3, len(word) - 1):
                halves = [long.get(half, half) for half in (word[:at], word[at:])]
                if all(
                    half in self._kinds
                    or self._segmenter.knows(half)
                    or (len(half) > 3 and translations(half))
                    for half in halves
                ):
                    return halves
        return [word]

    def likeness(self, one: Term, other: Term, cosine: float = 0) -> float:
        """1 for the same word, and 0 for words that have nothing to do with each other, or are opposites."""
        if one.kind and other.kind:
            if one.kind == other.kind:
                return 1 if one.text == other.text else 0.99
            return self._alike_kinds.get(frozenset((one.kind, other.kind)), 0)
        if one.key == other.key:
            return 1 if stem(one.text) == stem(other.text) else 0.97
        if not self.neighbours(one).isdisjoint(other.handles) or (
            one.text in SOMEONE and other.key in self._people
        ):
            return RELATED
        if one.kind or other.kind or self._segmenter.contrast(one.key, other.key):
            return 0
        by_meaning = min(max(cosine - 0.4, 0) * 1.6, 0.7)
        if one.text.isascii() != other.text.isascii() or (
            self._segmenter.knows(one.text) and self._segmenter.knows(other.text)
        ):
            by_meaning *= 0.6
        if one.text.isascii() != other.text.isascii():
            english, chinese = (one, other) if one.text.isascii() else (other, one)
            return max(0.85 * translations(chinese.text).get(stem(english.text), 0) ** 0.3, by_meaning)
        if one.text.isascii():
            if one.text in other.text.split() or other.text in one.text.split():
                return 0.85
            return max(_shortened(one.text, other.text), by_meaning)
        if set(_NUMERALS.findall(one.text)) != set(_NUMERALS.findall(other.text)):
            return 0
        short, long = sorted((one.text, other.text), key=len)
        if short in long:
            return 0.78 if len(short) > 1 else 0.72 if len(long) < 4 else 0.4
        shares = len(set(short) & set(long)) / len(short)
        return min(0.6 * shares + by_meaning * (1 if shares else 0.8), 0.69)

    def _neighbours(self, term: Term) -> frozenset[str]:
        """The handles of the words that it is related to."""
        return frozenset(other for handle in term.handles for other in self._related.get(handle, ()))


def _shortened(one: str, other: str) -> float:
    """`inv` for inventory, and `pmnt` for payment."""
    short, long = sorted((one, other), key=len)
    if len(short) < 3 or short[0] != long[0] or short.isdigit():
        return 0
    is_word = bool(translations(short)) and bool(re.search("[aeiou]", short[1:]))
    if long.startswith(short) or (len(short) > 4 and stem(long).startswith(stem(short))):
        return 0.85 if not is_word else 0.78 if len(long) - len(short) < 4 else 0.3
    letters = iter(re.sub("ie[sd]$", "y", long))
    return 0.85 if not is_word and all(letter in letters for letter in short) else 0
