"""Values that a request says in passing, with no operator: 上海, "red products", 总装车间."""

from itertools import pairwise

from assetmatch.intake.spec.model import Condition, Operator
from assetmatch.matcher.binding.bound import Limit
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.condition_words import word_list
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.scope import Place, Scope
from assetmatch.matcher.binding.stored import is_stored
from assetmatch.matcher.binding.terms import RELATED, Term, Terms
from assetmatch.matcher.binding.value_columns import holds_values
from assetmatch.matcher.binding.value_conditions import ValueBinder

_NAMES_A_CATEGORY = 0.62


class PassingValues:
    """Each method returns the limits that some of the words `left` come to, and the words that remain."""

    def __init__(self, scope: Scope, finder: ColumnFinder, values: ValueBinder) -> None:
        self._scope, self._finder, self._reader, self._values = scope, finder, finder.reader, values

    def known(self, left: Terms, condition: Condition) -> tuple[list[Limit], Terms]:
        """Words that need no other to say that they are a city, a colour or a member's tier."""
        by_kind: dict[str, list[Term]] = {}
        for term in left:
            is_a_code = term.text.isascii() and len(term.text) <= 2
            if not is_a_code and (kind := self._reader.place_kind(term.written)):
                by_kind.setdefault(kind, []).append(term)
        limits: list[Limit] = []
        for terms in by_kind.values():
            values = tuple(_as_typed(term, condition) for term in terms)
            stated = Condition(condition.text, "|", "=", values, negated=condition.negated)
            if found := self._values.of_known_kind(stated):
                limits += found.found
                left = tuple(term for term in left if term not in terms)
        return limits, left

    def before_a_noun(self, left: Terms, terms: Terms, condition: Condition) -> tuple[list[Limit], Terms]:
        """A word before the noun that says what it is a value of."""
        for term, noun in pairwise(terms):
            between = condition.subject[term.at + len(term.written) : noun.at]
            if term not in left or len(term.written) < 2 or term.is_participle or between.strip(" -"):
                continue
            operator: Operator = "=" if term.text.isascii() else "contains"
            if place := self._column_of(noun):
                written = f"{term.written}{between}{noun.written}"
                stated = Condition(
                    written, "", operator, (_as_typed(term, condition),), negated=condition.negated
                )
                limit = self._values.limit(stated, place, is_sure=False)
                return [limit], tuple(one for one in left if one not in (term, noun))
        return [], left

    def _column_of(self, noun: Term) -> Place | None:
        """The name of the joined table of such things, or else the column that the noun names."""
        if noun.key not in map(self._reader.key, word_list("named_things")):
            return None
        for node in self._scope.nodes[1:]:
            words = node.words
            if words.name and not is_stored(words) and likeness_to(words, noun, words.heads) >= RELATED:
                return Place(node, words.name)
        for fit in self._finder.fits((noun,), self._scope.nodes, holds_values):
            column = fit.place.label.column
            if fit.score > _NAMES_A_CATEGORY and column.type == "text" and column.role != "key":
                return None if column.codes else fit.place
        return None


def _as_typed(term: Term, condition: Condition) -> str:
    """A capital that may only begin the sentence is dropped, so that the value is compared in any case."""
    is_first = condition.subject.startswith(term.written)
    return term.written.lower() if is_first and term.written.istitle() else term.written
