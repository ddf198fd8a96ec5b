"""The words that a phrase shares with each column of a table, however that table is joined."""

from typing import NamedTuple

from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.fit_context import FitContext, nearest
from assetmatch.matcher.binding.labels import TableWords
from assetmatch.matcher.binding.terms import COVERED, IDENTIFIERS, SAME, Term, Terms
from assetmatch.matcher.binding.units import is_a_quantity, is_measured_in

_SPECIFIC_WEIGHT, _KIND_WEIGHT, _FILLER_WEIGHT = 1, 0.6, 0.25

# What a word of a label is worth that the phrase does not have as a word, by the reason to excuse that.
_CUT_DIFFERENTLY = 0.97
_IN_THE_REMARK, _ELSEWHERE_IN_THE_REQUEST = 0.95, 0.6
_IMPLIED, _FILLER, _KIND = 0.93, 0.85, 0.8

_OTHER_LANGUAGE = _BY_UNIT = 0.9
_LEAST_PRECISION_OF_A_NAME = 0.8
_DESCRIPTION_BONUS = 0.1


class Phrase:
    """The words that a column is sought for. There is at least one."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.head = next((term for term in reversed(terms) if term.kind or term.is_specific), terms[-1])
        """The word that says what is named: "date", in "order date"."""
        self.specific = [at for at, term in enumerate(terms) if term.is_specific]
        """The positions of the words that say what it is about. The last is its core: "order"."""


class Overlap(NamedTuple):
    """A phrase beside one column's label."""

    label: Label
    own: tuple[float, ...]
    """For each word of the phrase, its likeness to the label."""
    described: tuple[float, ...]
    """For each word of the phrase, its likeness to the column's description."""
    precision: float
    """How much of the label the request says."""
    unsaid: int
    """How many of the label's words the request does not say."""
    is_whole: bool
    """The phrase has every word of the label, or a synonym, but for those that are implied."""
    kind: str
    """The label's kind, or "name" if the column names its table's rows."""
    is_link: bool


class _SpellingMatch(NamedTuple):
    precision: float
    unsaid: int
    is_whole: bool


def weight(term: Term) -> float:
    """How much a word counts towards its name."""
    if term.is_specific:
        return _SPECIFIC_WEIGHT
    return _KIND_WEIGHT if term.kind else _FILLER_WEIGHT


def overlaps(terms: Terms, hints: Terms, words: TableWords, context: FitContext) -> list[Overlap]:
    """One for each column of the table that the terms may mean. `hints` are the words of their remark."""
    labels = _candidates(terms, words)
    if not labels:
        return []
    comparison = _Comparison(terms, hints, words, context)
    return [comparison.overlap(label) for label in labels]


def _candidates(terms: Terms, words: TableWords) -> list[Label]:
    """The columns that share a word with the terms, and those that can be meant without one."""
    labels = [label for term in terms for text in words.alike(term) for label in words.holders.get(text, ())]
    if terms[-1].kind in ("amount", "pieces") or any(is_a_quantity(term.text) for term in terms):
        labels += [label for label in words.labels if label.column.role == "measure"]
    elif not terms[-1].kind:
        labels += [label for label in words.labels if _kind_of(label, words) in ("name", *IDENTIFIERS)]
    return list(dict.fromkeys(labels))


def _kind_of(label: Label, words: TableWords) -> str:
    """A title names a book, but not a person."""
    is_a_name = label is words.name or (label.is_title and not words.is_of_people)
    return "name" if is_a_name else label.kind


class _Comparison:
    """One phrase against the labels of one table."""

    def __init__(self, terms: Terms, hints: Terms, words: TableWords, context: FitContext) -> None:
        self._terms, self._words, self._reader = terms, words, context.reader
        self._text = "".join(term.text for term in terms)
        self._alike = [words.alike(term) for term in terms]
        self._in_phrase, self._in_remark = nearest(words, terms), nearest(words, hints)
        self._in_request = context.mentioned(words)
        self._asks_for_pieces = any(term.kind == "pieces" for term in terms)

    def overlap(self, label: Label) -> Overlap:
        precision, unsaid, is_whole = self._best_spelling(label)
        if label is self._words.name and unsaid:
            precision, unsaid = max(precision, _LEAST_PRECISION_OF_A_NAME), 0
        if self._in_remark and label.description:
            hinted = sum(self._in_remark.get(term.text, 0) for term in label.description)
            precision += _DESCRIPTION_BONUS * hinted / len(label.description)
        own = tuple(
            max(
                likeness,
                _CUT_DIFFERENTLY * _is_inside(term, label.text),
                _BY_UNIT * is_measured_in(term.text, label.column.unit),
            )
            for term, likeness in zip(self._terms, self._likeness_to(label.terms), strict=True)
        )
        return Overlap(
            label,
            own=own,
            described=self._likeness_to(label.description),
            precision=precision,
            unsaid=unsaid,
            is_whole=is_whole,
            kind=_kind_of(label, self._words),
            is_link=label.column.name in self._words.linked,
        )

    def _likeness_to(self, others: Terms) -> tuple[float, ...]:
        """For each word of the phrase, its likeness to the nearest of the others."""
        return tuple(max((alike.get(other.text, 0) for other in others), default=0) for alike in self._alike)

    def _best_spelling(self, label: Label) -> _SpellingMatch:
        """The match of the title or the technical name, whichever the request says more of."""
        implied = self._implied(label)
        matches = [
            self._match(spelling, implied, is_first=at == 0) for at, spelling in enumerate(label.spellings)
        ]
        return max(matches, key=lambda match: (match.precision, -match.unsaid, match.is_whole))

    def _implied(self, label: Label) -> set[str]:
        """The keys of the words that a request need not say, as "order" in a table of orders."""
        implied = set(self._words.about_keys)
        if self._asks_for_pieces:
            implied.add(self._reader.key("商品"))
        if label.column.name == self._words.structure.time:
            implied.update(self._reader.neighbours(self._reader.read("创建")[0]))
        if any(is_measured_in(term.text, label.column.unit) for term in self._terms):
            implied.update(term.key for term in label.terms if term.text.endswith("量"))
        if label.column.additivity == "all":
            implied.add(self._reader.key("价格"))
        return implied

    def _match(self, spelling: Terms, implied: set[str], *, is_first: bool) -> _SpellingMatch:
        total = said = 0.0
        unsaid, is_whole = 0, True
        for term in spelling:
            in_phrase = max(
                self._in_phrase.get(term.text, 0), _CUT_DIFFERENTLY * _is_inside(term, self._text)
            )
            credit = max(
                in_phrase,
                _credit_if_unsaid(term, implied),
                _IN_THE_REMARK * self._in_remark.get(term.text, 0),
                _ELSEWHERE_IN_THE_REQUEST * self._in_request.get(term.text, 0),
            )
            total += weight(term)
            said += weight(term) * credit
            unsaid += credit < COVERED
            is_whole &= in_phrase >= SAME or term.key in implied or term.kind == "name"
        precision = said / total
        if not is_first and self._terms[-1].text.isascii() != spelling[0].text.isascii():
            precision *= _OTHER_LANGUAGE
        return _SpellingMatch(precision, unsaid, is_whole)


def _credit_if_unsaid(term: Term, implied: set[str]) -> float:
    if term.key in implied:
        return _IMPLIED
    if term.is_soft or term.is_empty:
        return _FILLER
    return _KIND if term.kind else 0


def _is_inside(term: Term, text: str) -> bool:
    """Chinese can be cut in two ways, and then differs in its words but not in its characters."""
    return len(term.text) > 1 and not term.text.isascii() and term.text in text
