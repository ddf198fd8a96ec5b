"""The words of a name or of a label, and how alike two of them are."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from assetmatch.matcher.binding.word_likeness import loose_likeness
from assetmatch.matcher.binding.word_pieces import WordSplitter
from assetmatch.vocab.normalise import plain
from assetmatch.vocab.segment import Segmenter, stem
from assetmatch.vocab.vocabulary import SHIPPED

# Groups of the `kinds` in `binding.yaml`.
COUNTS = ("count", "times", "people", "pieces")
IDENTIFIERS = ("id", "number", "code", "key")
TIMES = ("time", "date")

# The scale of likeness.
_SAME_KIND, _SYNONYM = 0.99, 0.97
SAME = 0.96
"""From here up two words are the same word, or synonyms."""
RELATED = 0.8
"""One may well be meant by the other."""
ALIKE = 0.7
"""From here up one word is taken to name the other."""
LOOSELY_ALIKE = 0.6
COVERED = 0.45
"""From this likeness a word has found its place."""

SOMEONE = ("person", "people", "人", "人员")
_TOTALS = ("total", "totals", "subtotal", "合计")
_ONLY_AT_THE_START = ("to", "from")
_ONLY_AT_THE_END = ("at", "no", "when")
_IRREGULAR = "sold|paid|bought|sent|taken|driven|won|lost|held|written|flown|run|made|built|lent"
_IRREGULAR_PARTICIPLES = frozenset(_IRREGULAR.split("|"))

_NUMBER_OF = re.compile(r"(?:the |a )?(?:number|no\.?|count|#) of (.+)", re.IGNORECASE)
_PREPOSITION = r"of|per|in|on|for|from|at|with|by"
_CLAUSE_OPENER = r"who|that|where|which|we|it|they|to the|left"
_PARTICIPLE = rf"\w{{2,}}ed|{_IRREGULAR}|spent|given|due"
_AFTER_THE_HEAD = re.compile(
    r"(?<=\w)(?<!\bnet)(?<!\bgross) "
    rf"(?:(?:{_PREPOSITION}|{_CLAUSE_OPENER})\b(?= \w)"
    rf"|(?:{_PARTICIPLE})(?=$| (?:{_PREPOSITION}|to) | (?:back|out|up|off)$))",
    re.IGNORECASE,
)
"""Where the words that follow an English head begin: "price| of the item", "units| sold"."""


class Term(NamedTuple):
    """One word of a name."""

    text: str
    key: str
    """What it shares with its synonyms."""
    kind: str = ""
    """For a word such as 金额 or "id", which says only what kind of value is named."""
    is_soft: bool = False
    """A name may have it though its column does not, as with "current"."""
    is_empty: bool = False
    """It names no subject, as with "report"."""
    written: str = ""
    """The word that it is a part of, or that stands for it."""
    at: int = 0

    @property
    def handles(self) -> tuple[str, str]:
        """How a group of related words may list it: with its synonyms, or by itself alone."""
        return self.key, f"={self.text.removesuffix('s')}"

    @property
    def is_participle(self) -> bool:
        return self.text.endswith("ed") or self.text in _IRREGULAR_PARTICIPLES

    @property
    def is_plural(self) -> bool:
        """It may name things to count, as "orders" does. "Sales" is an amount."""
        return self.written.lower().endswith("s") and self.text != "sales"

    @property
    def is_specific(self) -> bool:
        """It says what the name is about."""
        return not (self.kind or self.is_soft or self.is_empty)


Terms = tuple[Term, ...]


@cache
def known() -> dict[str, Any]:
    """The word lists of `binding.yaml` and `related.yaml` in `vocab/data`."""
    files = (SHIPPED / "binding.yaml", SHIPPED / "related.yaml")
    return {
        name: listed
        for path in files
        for name, listed in yaml.load(path.read_bytes(), yaml.CBaseLoader).items()
    }


def _words(listed: str) -> list[str]:
    return [word.replace("_", " ") for word in listed.split()]


def _listed(name: str) -> set[str]:
    return set(_words(known()[name]))


def _group_of_each_word(name: str) -> dict[str, str]:
    return {word: group for group, words in known()[name].items() for word in _words(words)}


def _related_handles(segmenter: Segmenter) -> dict[str, set[str]]:
    """For each handle in a group of related words, those of all the groups that it is in."""
    related: dict[str, set[str]] = {}
    in_full = segmenter.vocabulary.abbreviations
    for group in (*known()["related"], *(f"用户 {word}" for word in known()["clients"].split())):
        handles = {
            word if word[0] == "=" else segmenter.key(in_full.get(word, word)) for word in _words(group)
        }
        for handle in handles:
            related.setdefault(handle, set()).update(handles)
    return related


class TermReader:
    """Reads a name into terms, and says what `binding.yaml` knows of each."""

    def __init__(self, segmenter: Segmenter) -> None:
        def keys(name: str) -> set[str]:
            return set(map(segmenter.key, _listed(name)))

        self._segmenter = segmenter
        self._kinds, self._places = _group_of_each_word("kinds"), _group_of_each_word("places")
        self._alike_kinds = {frozenset(pair): float(weight) for *pair, weight in known()["alike_kinds"]}
        self._documents = _listed("documents")
        self._splitter = WordSplitter(segmenter, self._kinds, known()["means"], self._documents)
        self._silent, self._soft, self._empty = _listed("silent"), _listed("soft"), _listed("empty")
        self._units, self._states = _listed("units"), _listed("states")
        self._records, self._people, self._money = keys("records"), keys("people"), keys("money")
        self._extras, self._not_sales = keys("extras"), keys("not_sales")
        self._later_events = keys("after_an_order")
        self._related = _related_handles(segmenter)
        self._sales = self._related[segmenter.key("购买")]
        self.customer = segmenter.key("用户")

        self.read = lru_cache(maxsize=1 << 15)(self._read)
        self.in_order = lru_cache(maxsize=1 << 15)(self._in_order)
        self.neighbours = lru_cache(maxsize=1 << 14)(self._neighbours)
        self.key = lru_cache(maxsize=1 << 12)(segmenter.key)

    def place_kind(self, value: str) -> str:
        """What kind of place a value is: "country" for France. Empty if it is not known."""
        return self._places.get(re.sub(r"^the |[省市]$", "", value.lower()), "")

    def is_record(self, term: Term) -> bool:
        """Any table's rows may be counted by this name."""
        return term.key in self._records and not term.text.endswith("ing")

    def is_selling(self, term: Term) -> bool:
        return not self._sales.isdisjoint(term.handles)

    def is_extra(self, term: Term) -> bool:
        """It names an amount that comes with a sale, and is not what was sold."""
        return term.key in self._extras

    def follows_an_order(self, term: Term) -> bool:
        """It names an event that only some orders come to."""
        return term.key in self._later_events

    def is_instead_of_a_sale(self, term: Term) -> bool:
        """It names a target, a return or the like."""
        return term.key in self._not_sales

    def is_a_state(self, term: Term) -> bool:
        return term.text in self._states

    def is_unit(self, term: Term) -> bool:
        return term.text in self._units

    def is_money(self, term: Term) -> bool:
        return term.kind == "amount" or term.key in self._money

    def is_person(self, term: Term) -> bool:
        return term.key in self._people or bool(re.search(r"[员工者生师手人客户]$", term.text))

    def likeness(self, one: Term, other: Term, cosine: float = 0) -> float:
        """1 for the same word, and 0 for words that have nothing to do with each other, or are opposites."""
        if one.kind and other.kind:
            if one.kind == other.kind:
                return 1 if one.text == other.text else _SAME_KIND
            if {one.text, other.text} == {"编号", "id"}:
                return _SYNONYM
            return self._alike_kinds.get(frozenset((one.kind, other.kind)), 0)
        if one.key == other.key:
            return 1 if stem(one.text) == stem(other.text) else _SYNONYM
        if not self.neighbours(one).isdisjoint(other.handles) or stem(one.text) == stem(other.text):
            return RELATED
        if one.text in SOMEONE and other.key in self._people:
            return RELATED
        if one.kind or other.kind or self._segmenter.contrast(one.key, other.key):
            return 0
        return loose_likeness(one.text, other.text, cosine, self._segmenter)

    def contradicts(self, asked: Sequence[Term], held: Sequence[Term]) -> bool:
        """发货地址 is never 收货地址, though a "ship address" may be."""
        shared = {term.key for term in asked} & {term.key for term in held}
        only_asked = [term for term in asked if term.is_specific and term.key not in shared]
        only_held = [term for term in held if term.key not in shared]
        return any(self._are_opposites(one, other) for one in only_asked for other in only_held)

    def _are_opposites(self, one: Term, other: Term) -> bool:
        return (
            one.text.isascii() == other.text.isascii()
            and self._segmenter.contrast(one.key, other.key)
            and not self.likeness(one, other)
        )

    def _neighbours(self, term: Term) -> frozenset[str]:
        """The handles of the words that it is related to."""
        return frozenset(other for handle in term.handles for other in self._related.get(handle, ()))

    def _read(self, text: str) -> Terms:
        """The head, which says what is named, comes last: "number of orders" is read as "orders count"."""
        text = plain(text)
        if counted := _NUMBER_OF.fullmatch(text):
            return (*self._read(counted[1]), self._term("count", text[: counted.start(1)].strip(), 0))
        terms = self._in_order(text)
        if not terms or terms[-1].kind in (*TIMES, "name", *IDENTIFIERS):
            return terms
        return _with_head_last(terms, text.replace("_", " "))

    def _in_order(self, text: str) -> Terms:
        """The terms as they are written, without those that say nothing."""
        text = plain(text)
        terms = [
            self._term(piece, text[word.start : word.end], word.start)
            for word in self._segmenter.words(text)
            for piece in self._splitter.pieces(word.text)
        ]
        self._mend_headcounts(terms)
        return self._telling(self._with_whole_documents(terms))

    def _with_whole_documents(self, terms: list[Term]) -> list[Term]:
        """维修工单 may have been cut as 维修工 and 单, and 工单数 as 工 and 单数."""
        mended: list[Term] = []
        for term in terms:
            document = mended[-1].text[-1] + term.text[0] if mended else ""
            if document not in self._documents:
                mended.append(term)
                continue
            one = mended.pop()
            pieces = ((one.text[:-1], one.at), (document, term.at - 1), (term.text[1:], term.at + 1))
            mended += [self._term(text, text, max(at, 0)) for text, at in pieces if text]
        return mended

    def _mend_headcounts(self, terms: list[Term]) -> None:
        """下单人数 may have been cut as 下单人 and 数, where 下单 and 人数 are meant."""
        for at, (one, following) in enumerate(pairwise(terms)):
            if len(one.text) > 1 and one.text[-1] + following.text == "人数" and one.key not in self._people:
                terms[at] = self._term(one.text[:-1], one.written, one.at)
                terms[at + 1] = self._term("人数", "人数", following.at - 1)

    def _telling(self, terms: list[Term]) -> Terms:
        """The terms that say something where they stand: "to account", "order total", "paid at"."""
        terms = [
            term
            for at, term in enumerate(terms)
            if term.text not in _ONLY_AT_THE_START or (at == 0 and len(terms) > 1)
        ]
        if terms and terms[-1].text in _TOTALS:
            terms[-1] = terms[-1]._replace(kind="amount", is_soft=False)
        last = len(terms) - 1
        return tuple(
            term
            for at, term in enumerate(terms)
            if term.text not in self._silent
            and (term.text not in _ONLY_AT_THE_END or (at == last and at > 0))
        )

    def _term(self, text: str, written: str, at: int) -> Term:
        singular = text if text in self._kinds or text == "status" else text.removesuffix("s")
        kind = self._kinds.get(singular, "")
        is_soft, is_empty = not kind and text in self._soft, not kind and text in self._empty
        return Term(text, self._segmenter.key(text), kind, is_soft, is_empty, written, at)


def _with_head_last(terms: Terms, text: str) -> Terms:
    """Moves the words that follow an English head in front of it: "price of the item" is "item price"."""
    first = _AFTER_THE_HEAD.search(text)
    if not first:
        return terms
    head = [term for term in terms if term.at < first.start()]
    after = [term for term in terms if term.at >= first.start()]
    # In "state of the address on the order", each word after the head says less than the one before.
    if second := _AFTER_THE_HEAD.search(text, first.end()):
        after.sort(key=lambda term: term.at < second.start())
    return (*after, *head)
