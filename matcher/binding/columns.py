"""The columns of a scope that fit some words of a request, best first.

A column is scored in these steps:

1. `fit_overlap`: which words do the phrase and the column's label share?
2. `fit_kinds`: does the column hold the kind of value that is asked for?
3. `fit_anchor`: is it the very thing that is named?
4. `fit_score`: how much of the phrase does it account for, with what `fit_context` knows of its table?
"""

from collections.abc import Callable, Iterable

from assetmatch.catalogs.structure.model import Column
from assetmatch.matcher.binding.basis import basis_of, without_basis
from assetmatch.matcher.binding.fit_anchor import Candidate
from assetmatch.matcher.binding.fit_context import FitContext, Naming
from assetmatch.matcher.binding.fit_overlap import Overlap, Phrase, overlaps
from assetmatch.matcher.binding.fit_score import Fit, fit_of
from assetmatch.matcher.binding.labels import Labels, TableWords
from assetmatch.matcher.binding.scope import Node
from assetmatch.matcher.binding.terms import Term, Terms


class ColumnFinder:
    """Finds columns for one request. `said` are all its words, which may say what a name leaves out."""

    def __init__(self, labels: Labels, said: Terms) -> None:
        self.reader = labels.reader
        self._context = FitContext(labels, said)
        self._overlaps: dict[tuple[Terms, Terms, TableWords], list[Overlap]] = {}

    def fits(
        self,
        terms: Terms,
        nodes: Iterable[Node],
        accepts: Callable[[Column], bool] = lambda column: True,
        remark: str = "",
    ) -> list[Fit]:
        """The accepted columns that may be meant, best first. One that the remark contradicts is left out."""
        if not terms:
            return []
        phrase, basis = Phrase(terms), basis_of(remark)
        hints = self.reader.read(without_basis(f"{remark} ;"))
        found = [
            fit_of(Candidate(phrase, node, overlap, self._context), basis)
            for node in nodes
            for overlap in self._overlapping(terms, hints, node.words)
            if accepts(overlap.label.column)
        ]
        return sorted(filter(None, found), key=lambda fit: -fit.score)

    def mentioned(self, words: TableWords) -> dict[str, float]:
        """For each of the table's words, how nearly the request says it anywhere."""
        return self._context.mentioned(words)

    def context(self, node: Node, term: Term) -> Naming:
        """How well a word names the node, and how well it names anything on the way to it."""
        return self._context.naming(node, term)

    def path_fit(self, node: Node) -> float:
        """How likely the request is to mean this way to the table."""
        return self._context.path_fit(node)

    def _overlapping(self, terms: Terms, hints: Terms, words: TableWords) -> list[Overlap]:
        if (found := self._overlaps.get((terms, hints, words))) is None:
            found = self._overlaps[terms, hints, words] = overlaps(terms, hints, words, self._context)
        return found
