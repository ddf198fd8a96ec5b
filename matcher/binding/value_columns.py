"""Which column may hold a value that a request names, such as "Brazil" or 微信."""

from dataclasses import replace

from assetmatch.catalogs.structure.model import Column
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.condition_words import word_list
from assetmatch.matcher.binding.fit_score import Fit
from assetmatch.matcher.binding.labels import Labels, likeness_to
from assetmatch.matcher.binding.scope import Place, Scope
from assetmatch.matcher.binding.terms import RELATED, Terms

_LONGEST_NAME = 4
"""In words."""
_LEAST_NAMED, _LEAST_BESIDE, _LEAST_GEOGRAPHIC = 0.5, 0.55, 0.45
"""The least fit of a column that is named outright, by a word beside the value, or by a kind of place."""
_CONTEXT_BONUS, _CUE_BONUS, _OWN_NAME_PENALTY = 0.15, 0.25, 0.1
_FREE_TEXT = r"内容|描述|备注|地址|content|te?xt|description|remark|address"
_ALSO_KEPT_AS = {"渠道": ("来源", "平台"), "os": ("操作系统", "平台"), "城市": ("省份",), "省份": ("state",)}
"""For a kind of place, the other columns that may hold it, as a province column holds 上海."""
_VALUE_CUES = (
    (r"\b(?:is|are|was|were|still|marked|as) \|", "status"),
    (r"\bby \|", "artist author brand supplier vendor manufacturer publisher employee"),
    (r"\| *\w+s\b", "category genre type class kind segment"),
)
"""What stands around a value, which `|` stands for, and what kind of thing it then names."""


def holds_values(column: Column) -> bool:
    """It holds labels to pick rows by, and not amounts or times."""
    return column.role in ("attribute", "code", "key", "flag")


class ValueColumnFinder:
    def __init__(self, scope: Scope, finder: ColumnFinder, labels: Labels) -> None:
        self._scope, self._finder, self._labels, self._read = scope, finder, labels, finder.reader.read
        self._nodes = (*scope.nodes, *scope.below)

    def named(self, subject: str) -> list[Fit]:
        """The columns that the subject's last few words name, as 支付方式 does in 支付方式为微信."""
        terms = self._read(subject)
        for start in range(max(len(terms) - _LONGEST_NAME, 0), len(terms)):
            if fits := self._fits(terms[start:], _LEAST_NAMED):
                return fits
        return []

    def beside(self, value: str, before: str, after: str) -> list[Fit]:
        """The columns for a value that only has words beside it: by its own kind, or by a noun nearby."""
        if kind := self._finder.reader.place_kind(value):
            return self._geographic(kind, f"{before} {after}")
        own_noun = value.split()[-1] if " " in value else ""
        for words in (*_words_beside(before, after), own_noun):
            terms = self._read(words)
            fits = self._fits(terms, _LEAST_BESIDE)
            if fits and (words == own_noun or not self._only_names_the_rows(fits[0].place, terms)):
                return fits
        return []

    def guessed(self, value: str, before: str, after: str) -> Place | None:
        """The name or the category whose label is nearest to the value in meaning."""
        places = [
            Place(node, label)
            for node in self._scope.nodes
            for label in node.words.labels
            if _is_name_or_category(label)
        ]
        vectors = self._labels.index.vectors
        if not places or not vectors:
            return None
        cosines = vectors.of([_what_it_holds(place) for place in places]) @ vectors.of([value])[0]
        cued = next((words for cue, words in _VALUE_CUES if pattern(cue).search(f"{before}|{after}")), "")
        cued_keys = {term.key for term in self._read(cued)}
        likelihoods = [
            self._likelihood(place, cosine, cued_keys)
            for place, cosine in zip(places, cosines.tolist(), strict=True)
        ]
        return places[likelihoods.index(max(likelihoods))]

    def _fits(self, terms: Terms, least: float) -> list[Fit]:
        return [fit for fit in self._finder.fits(terms, self._nodes, holds_values) if fit.score >= least]

    def _geographic(self, kind: str, context: str) -> list[Fit]:
        """The columns for a kind of place, as country is Brazil's. Those that the context names lead."""
        around = tuple(term for term in self._read(context) if term.is_specific)
        fits = [
            replace(fit, score=fit.score + _CONTEXT_BONUS * self._naming(fit.place, around), is_exact=False)
            for name in (kind, *_ALSO_KEPT_AS.get(kind, ()))
            for fit in self._fits(self._read(name), _LEAST_GEOGRAPHIC)
            if not pattern(_FREE_TEXT).search(f"{fit.place.label.column.name} {fit.place.label.text}")
        ]
        return sorted(fits, key=lambda fit: -fit.score)

    def _naming(self, place: Place, terms: Terms) -> float:
        """How well any of the words names the column or its table."""
        node, own = place.node, place.label.terms
        return max(
            (max(self._finder.context(node, term).own, likeness_to(node.words, term, own)) for term in terms),
            default=0,
        )

    def _only_names_the_rows(self, place: Place, terms: Terms) -> bool:
        """In "Rock tracks", the noun says what the rows are, and not that Rock is a track's name."""
        root = self._scope.root
        return (
            place.node is root
            and bool(place.label.kind)
            and self._finder.context(root, terms[-1]).own > RELATED
        )

    def _likelihood(self, place: Place, cosine: float, cued_keys: set[str]) -> float:
        is_own_name = place.node is self._scope.root and place.label.kind == "name"
        names = (*place.label.spellings, place.node.words.about)
        is_cued = any(term.key in cued_keys for name in names for term in name)
        return cosine + place.node.nearness - _OWN_NAME_PENALTY * is_own_name + _CUE_BONUS * is_cued


def _words_beside(before: str, after: str) -> list[str]:
    """What may name a value's column: the word after it, the two words before it, or the one before it."""
    following = after.split()[:1]
    last = before.lower().split()[-1:]
    if last and last[0] in (*word_list("prepositions"), "the", "our"):
        return following
    return [*following, *(" ".join(before.split()[-size:]) for size in (2, 1))]


def _is_name_or_category(label: Label) -> bool:
    if label.column.type != "text" or label.parts or label.column.codes:
        return False
    if label.kind == "name":
        return label.column.role in ("attribute", "code")
    return not label.kind and label.column.role == "code"


def _what_it_holds(place: Place) -> str:
    """The table's noun and the column's words, such as "genre" for `genre.name`."""
    terms = (*place.node.words.subjects[-1][-1:], *place.label.spellings[0])
    return " ".join(term.text for term in terms if not term.kind)
