"""What a plan takes for granted, and the requester should confirm."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from assetmatch.intake.spec.model import Spec
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding, Doubt, Limit, doubt
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.grain import dropped_grain
from assetmatch.matcher.binding.implied_formulas import per_in
from assetmatch.matcher.binding.queries import Built
from assetmatch.matcher.binding.stored import is_stored
from assetmatch.matcher.binding.wants import Ask, Usual, Want
from assetmatch.matcher.results import Assumption
from assetmatch.matcher.wording import say
from assetmatch.semantic.compiler import query as sql
from assetmatch.vocab.normalise import Language

_CLOSE_RIVAL = 0.12
"""Another root whose score is within this may be the one that is meant."""
_PLAIN_KEY_LENGTH = 2
"""Counts that are stored by a day and one thing are added up without a doubt."""
_NAMED_DOUBTS = ("two_rankings", "bad_date", "reversed")
"""The reader's doubts that have a wording of their own. The others are windows with several readings."""
_EACH = r"\b(?:each|every|per)\b|每"


def assumptions_of(
    choice: Choice, others: Sequence[Choice], built: Built, unplaced: Sequence[str], language: Language
) -> tuple[Assumption, ...]:
    """Every doubt, once, in the request's language."""
    spec, trace = choice.wants.spec, built.trace
    doubts = [
        *(one for want in choice.served_columns for one in column_doubts(choice, want)),
        *_fact_doubts(choice),
        *(one for limit in trace.limits for one in limit.doubts),
        *trace.doubts,
        *(doubt(one.words, one.why if one.why in _NAMED_DOUBTS else "unclear_window") for one in spec.doubts),
        *_contradictions([limit for limit in trace.limits if limit in choice.root.limits]),
        *_request_doubts(spec, built.query, language),
        *_rival_root(choice, others),
        *(doubt(words, "unplaced", words=words) for words in unplaced),
    ]
    return tuple(dict.fromkeys(_worded(one, language) for one in doubts))


def column_doubts(choice: Choice, want: Want) -> list[Doubt]:
    """Those about one served column of the report. Without any, it is `proved`."""
    name, expression, bindings = want.item.name, want.expression, choice.bindings_of(want)
    doubts = [replace(one, about=name) for _, binding in bindings for one in binding.doubts]
    doubts += [doubt(name, "averaged_assumed") for _, binding in bindings if binding.why == "averaged"]
    if choice.is_totals and any(_is_totalled_despite_each(*one) for one in bindings):
        doubts.append(doubt(name, "each_totalled"))
    if isinstance(expression, Usual) and choice.resolved(expression) != expression.stored:
        doubts.append(doubt(name, "formula_assumed", formula=expression.text))
    for ask, _ in bindings:
        if keys := _keys_counted_over(choice, ask):
            doubts.append(doubt(name, "counts_added", keys=", ".join(keys)))
    return doubts


def _is_totalled_despite_each(ask: Ask, binding: Binding) -> bool:
    """Columns are found without such words, so only a name that is read as a ratio has used its own."""
    is_unused = bool(pattern(_EACH).search(ask.words)) and not per_in(ask.words)
    return is_unused and binding.function in ("sum", "count", "count_distinct")


def _worded(one: Doubt, language: Language) -> Assumption:
    return Assumption(one.about, say(language, one.why, about=one.about, **dict(one.values)), one.options)


def _keys_counted_over(choice: Choice, ask: Ask) -> list[str]:
    """The keys over which a stored count is added up. An order of two products is in the count of each."""
    fact, binding = choice.served[ask]
    root = fact.scope.root
    adds_counts = binding.function == "sum" and binding.places[0].label.kind in ("count", "times")
    if not (choice.is_totals and adds_counts and is_stored(root.words)):
        return []
    return dropped_grain(fact, choice.groups) if len(root.structure.key) > _PLAIN_KEY_LENGTH else []


def _fact_doubts(choice: Choice) -> Iterator[Doubt]:
    """Each fact's own, and the conditions that limit the root but not a second fact."""
    for fact in choice.facts:
        yield from fact.doubts
        for condition in fact.unbound:
            if condition not in choice.root.unbound:
                yield doubt(condition.text, "not_for_all", table=fact.scope.root.table.label)


def _request_doubts(spec: Spec, query: sql.Query, language: Language) -> Iterator[Doubt]:
    """The request names no columns, or has remarks or a ranking that the query does not follow."""
    if not spec.items:
        yield doubt(" ".join(spec.subject), "no_items")
    for remark in spec.remarks:
        yield doubt(remark, "remark_assumed")
    if spec.ranking and not query.order:
        yield doubt(spec.ranking.by, "unplaced", words=spec.ranking.by or say(language, "the_ranking"))


def _rival_root(choice: Choice, others: Sequence[Choice]) -> Iterator[Doubt]:
    """The next best root fits nearly as well. Two roots that lead to the same columns are one plan."""
    root = choice.root.scope.root
    rival = next((other for other in others if other.root.scope.root.words is not root.words), None)
    if not rival or rival.score <= choice.score - _CLOSE_RIVAL:
        return
    if _telling_columns(rival) != _telling_columns(choice):
        yield doubt(choice.table.label, "table_guessed", (rival.table.id,), table=choice.table.id)


def _telling_columns(choice: Choice) -> set[str]:
    """The ids of those that are aggregated or, in a list, of all."""
    bindings = [binding for _, binding in choice.served.values() if binding.function or not choice.is_totals]
    return {place.id for binding in bindings for place in binding.places}


def _contradictions(limits: list[Limit]) -> Iterator[Doubt]:
    for one, other in combinations(limits, 2):
        if one.places == other.places and _exclude_each_other(one.test, other.test):
            yield doubt(f"{one.words} / {other.words}", "contradiction")


def _exclude_each_other(one: sql.Test, other: sql.Test) -> bool:
    """No value passes both tests, as none does `= 1` and `= 2`, or `> 5` and `< 3`."""
    if sql.Not(one) == other or sql.Not(other) == one:
        return True
    if not (isinstance(one, sql.Compare) and isinstance(other, sql.Compare)):
        return False
    if not (isinstance(one.right, sql.Constant) and isinstance(other.right, sql.Constant)):
        return False
    if one.operator == other.operator == "=":
        return one.right != other.right
    lower, upper = (one, other) if one.operator.startswith(">") else (other, one)
    least, most = _bound(lower, ">"), _bound(upper, "<")
    return least is not None and most is not None and least > most


def _bound(test: sql.Compare, sign: str) -> float | None:
    """The number that a test compares with, if its operator begins with this sign."""
    if not (test.operator.startswith(sign) and isinstance(test.right, sql.Constant)):
        return None
    return test.right.value if isinstance(test.right.value, int | float) else None
