"""The score of one column for one phrase: the words that they share, less each reason to doubt it."""

from dataclasses import dataclass
from typing import NamedTuple

from assetmatch.matcher.binding.basis import ADDED_PARTS, Basis, held_by
from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.fit_anchor import Candidate, anchor, as_the_main
from assetmatch.matcher.binding.fit_context import BY_DESCRIPTION, BY_TABLE
from assetmatch.matcher.binding.fit_kinds import goes_without_saying, kind_fit
from assetmatch.matcher.binding.fit_overlap import weight
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.scope import FACTS, Place
from assetmatch.matcher.binding.terms import (
    ALIKE,
    COVERED,
    IDENTIFIERS,
    LOOSELY_ALIKE,
    SAME,
    SOMEONE,
    TIMES,
    Term,
    Terms,
)
from assetmatch.vocab.segment import stem

LEAST_FIT = 0.4
"""Under this, nothing serves the words."""
GOOD_FIT = 0.7
"""Over this, no other reading of the words is looked for."""
_JUST_SHORT = 0.9 * LEAST_FIT
_NEGLIGIBLE = 0.08

# Thresholds for the factors of a score.
_SMALL_DOUBT, _NO_DOUBT = 0.7, 0.9

# What a word of the phrase is worth that the label does not have, by the reason to excuse that.
_UNSAID_KIND, _SOMEONES_NAME = 0.97, 0.9
_SOLD = _SPARE_PARTICIPLE = _FILLER = 0.6
_QUALIFIER_OF_A_THING = 0.35

_PRECISION_FLOOR, _PRECISION_WEIGHT = 0.45, 0.55
_KEPT_OVER_THE_FLOOR = 0.15
_SHARED_BASIS_BONUS, _UNASKED_BASIS_COST = 0.12, 0.06

# What is left of a score after each doubt.
_BARE_KIND_IN_A_JOIN = 0.72
_MISSING_WORD, _NEAR_MISS = 0.85, 0.5
_UNSAID_WORD_OF_A_MEASURE = 0.85
_NOT_A_SALE = 0.55


@dataclass(frozen=True, slots=True)
class Fit:
    """How well a column serves some words."""

    place: Place
    score: float
    lost: Terms
    """The words that it has no place for."""
    is_exact: bool
    """Every word of each is accounted for by the same word, or a synonym."""


class _Coverage(NamedTuple):
    """How much of the phrase a column accounts for."""

    recall: float
    weakest: float
    """The cover of the word that is least accounted for."""
    lost: Terms
    misses_a_word: bool
    """A lost word matters."""
    misses_the_core: bool


def fit_of(candidate: Candidate, basis: Basis) -> Fit | None:
    """None if the column is not worth listing. `basis` is how the request wants an amount worked out."""
    node, overlap, label = candidate.node, candidate.overlap, candidate.overlap.label
    of_kind = kind_fit(candidate.phrase, overlap, candidate.context.reader)
    anchored = anchor(candidate) if of_kind else 0
    if not anchored:
        return None
    coverage = _coverage(candidate)
    is_measure = label.column.role == "measure"
    of_basis = _basis_fit(basis, label) if is_measure else 1
    of_label = _UNSAID_WORD_OF_A_MEASURE**overlap.unsaid if is_measure else 1
    of_path = candidate.context.path_fit(node)

    score = anchored * of_kind * coverage.recall * (_PRECISION_FLOOR + _PRECISION_WEIGHT * overlap.precision)
    score *= _nearness(candidate)
    score *= _lost_words_factor(candidate, coverage)
    score *= of_basis * of_label * of_path
    # Small doubts add up, but they do not make a gap of the very thing that is named.
    if min(anchored, of_kind, of_basis, of_path) >= _SMALL_DOUBT and not coverage.misses_a_word:
        score = max(score, LEAST_FIT + _KEPT_OVER_THE_FLOOR * score)
    if score >= LEAST_FIT and (_is_the_opposite(candidate) or _lacks_its_extra(candidate)):
        score = _JUST_SHORT
    if _is_no_sale(candidate):
        score *= _NOT_A_SALE
    if score <= _NEGLIGIBLE:
        return None

    is_exact = overlap.is_whole and coverage.weakest >= BY_TABLE * SAME and min(of_kind, anchored) > _NO_DOUBT
    return Fit(Place(node, label), score, coverage.lost, is_exact)


def _coverage(candidate: Candidate) -> _Coverage:
    phrase, overlap = candidate.phrase, candidate.overlap
    terms = phrase.terms
    covers = [_cover(candidate, at) for at in range(len(terms))]
    lost = tuple(terms[at] for at in phrase.specific if covers[at] < COVERED)
    misses_the_core = bool(lost) and terms[phrase.specific[-1]] in lost
    spare: list[Term] = []
    # Whatever was done with it, it is the same amount or thing. A time is not so.
    if phrase.specific and not overlap.unsaid and phrase.head.kind not in TIMES:
        verbs = (one for one in terms if one.is_specific and one.is_participle and one is not phrase.head)
        spare = [term for term in verbs if not _names_another_number(candidate, term)]
        is_the_thing = overlap.label.column.role != "measure" and not misses_the_core
        least = _QUALIFIER_OF_A_THING if is_the_thing else 0
        covers = [
            max(cover, _SPARE_PARTICIPLE if term in spare else least)
            for term, cover in zip(terms, covers, strict=True)
        ]
    misses_a_word = any(term not in spare for term in lost)
    return _Coverage(_recall(terms, covers), min(covers), lost, misses_a_word, misses_the_core)


def _names_another_number(candidate: Candidate, verb: Term) -> bool:
    """The "amount reserved" is not the amount claimed, in a table that has a reserve."""
    words, label = candidate.node.words, candidate.overlap.label
    others = (one for one in words.labels if one is not label and one.column.role == "measure")
    return any(stem(term.text) == stem(verb.text) for one in others for term in one.terms)


def _recall(terms: Terms, covers: list[float]) -> float:
    """The weighted mean of the covers. A filler word, such as "current", is never wholly missed."""
    covered = sum(
        weight(term) * (cover if term.kind or term.is_specific else max(cover, _FILLER))
        for term, cover in zip(terms, covers, strict=True)
    )
    return covered / sum(map(weight, terms))


def _cover(candidate: Candidate, at: int) -> float:
    """How well anything about the column accounts for one word of the phrase."""
    node, overlap, head = candidate.node, candidate.overlap, candidate.phrase.head
    term, own = candidate.phrase.terms[at], overlap.own[at]
    if own >= SAME:
        return own
    if term.kind:
        return _UNSAID_KIND if term is head and goes_without_saying(term, overlap.label) else own
    if term.text in SOMEONE and overlap.label is node.words.name:
        return _SOMEONES_NAME if node.words.is_of_people else 0
    return max(
        own,
        *candidate.context.naming(node, term),
        BY_DESCRIPTION * overlap.described[at],
        _SOLD if _says_it_was_sold(candidate, term) else 0,
    )


def _says_it_was_sold(candidate: Candidate, term: Term) -> bool:
    """Whatever a table of events calls them, its main amounts and quantities are what was sold."""
    return (
        candidate.overlap.label.column.role == "measure"
        and candidate.node.structure.kind in FACTS
        and candidate.context.reader.is_selling(term)
        and as_the_main(candidate) > _SMALL_DOUBT
    )


def _nearness(candidate: Candidate) -> float:
    """Each join costs a little. And a bare "name" or 金额 is the root's own, if it has one."""
    node = candidate.node
    is_the_very_word = max(candidate.overlap.own) == 1 and candidate.phrase.head.text in ("title", "姓名")
    if node.parent and not candidate.phrase.specific and not is_the_very_word:
        return node.nearness * _BARE_KIND_IN_A_JOIN
    return node.nearness


def _lost_words_factor(candidate: Candidate, coverage: _Coverage) -> float:
    """A lost word costs most where the column is then another one: 退款金额 for 支付金额."""
    if coverage.lost and candidate.overlap.label.column.role == "flag":
        return _NEAR_MISS
    if not coverage.misses_a_word:
        return 1
    if all(term.is_participle for term in coverage.lost) and _is_the_only_one(candidate):
        return _MISSING_WORD
    is_measure = candidate.overlap.label.column.role == "measure"
    if is_measure and (not _shares_a_word(candidate) or _is_of_something_else(candidate)):
        return _NEAR_MISS
    if candidate.overlap.unsaid or coverage.misses_the_core or candidate.phrase.head.kind in TIMES:
        return _NEAR_MISS
    if candidate.overlap.kind in IDENTIFIERS and candidate.phrase.head.kind in ("number", "code"):
        # An order's own number is no 物流单号, though that is some 单号.
        return _NEAR_MISS
    return _MISSING_WORD


def _shares_a_word(candidate: Candidate) -> bool:
    """Some specific word of the phrase is the column's or its table's, as none of "advertising spend" is."""
    phrase, own = candidate.phrase, candidate.overlap.own
    return any(
        own[at] >= COVERED or candidate.names_table(phrase.terms[at]) >= SAME * BY_TABLE
        for at in phrase.specific
    )


def _is_of_something_else(candidate: Candidate) -> bool:
    """Its title has a word where the phrase has another, as 充电时长 has for 排队时长."""
    words, terms, label = candidate.node.words, candidate.phrase.terms, candidate.overlap.label
    if not label.text or label.text.isascii():
        return False
    specific = (own for own in label.spellings[0] if own.is_specific)
    return any(all(likeness_to(words, term, [own]) < COVERED for term in terms) for own in specific)


def _is_the_only_one(candidate: Candidate) -> bool:
    """No other number of the table has the phrase's head: "price paid", where there is one price."""
    head, label = candidate.phrase.head, candidate.overlap.label
    holders = candidate.node.words.holders.get(head.text, ())
    return head.is_specific and label.column.role == "measure" and list(holders) == [label]


def _basis_fit(asked: Basis, label: Label) -> float:
    """0 if the amount is worked out otherwise than is asked, and over 1 if it is said to be as asked."""
    held = held_by(label.column)
    shared = asked.keys() & held.keys()
    if any(asked[part] != held[part] for part in shared):
        return 0
    fit = 1 + _SHARED_BASIS_BONUS * len(shared)
    if label.column.description:
        return fit
    unasked = sum(held.get(part) == "in" for part in ADDED_PARTS if part not in asked)
    return fit - _UNASKED_BASIS_COST * unasked


def _is_the_opposite(candidate: Candidate) -> bool:
    return candidate.context.reader.contradicts(candidate.phrase.terms, candidate.overlap.label.spellings[0])


def _lacks_its_extra(candidate: Candidate) -> bool:
    """A fee, a tax or a rebate is never just the amount."""
    phrase, label, words = candidate.phrase, candidate.overlap.label, candidate.node.words
    if label.column.role != "measure" or not phrase.specific:
        return False
    core = phrase.terms[phrase.specific[-1]]
    if not candidate.context.reader.is_extra(core) or core.text == "费用":
        return False
    named = [term for term in (*label.terms, *label.description, *words.about) if not term.kind]
    return all(likeness_to(words, phrase.terms[at], named) < LOOSELY_ALIKE for at in phrase.specific)


def _is_no_sale(candidate: Candidate) -> bool:
    """In a table of targets or of returns, an amount is not what was sold, whatever it is called."""
    terms, words, reader = candidate.phrase.terms, candidate.node.words, candidate.context.reader
    if candidate.overlap.label.column.role != "measure" or words.structure.kind == "windows":
        return False
    if not any(map(reader.is_selling, terms)):
        return False
    instead = [term for term in words.about if reader.is_instead_of_a_sale(term)]
    return bool(instead) and all(likeness_to(words, term, instead) < ALIKE for term in terms)
