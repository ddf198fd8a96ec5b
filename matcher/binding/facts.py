"""All of a request, bound with one table as its root."""

from dataclasses import replace
from functools import cached_property

from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.model import Condition, Item
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.arithmetic import row_formula
from assetmatch.matcher.binding.attributes import AttributeBinder
from assetmatch.matcher.binding.bound import Binding, Doubt, Limit, Limits, doubt
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.conditions import ConditionBinder, is_numeric
from assetmatch.matcher.binding.fit_score import LEAST_FIT
from assetmatch.matcher.binding.labels import Labels, likeness_to
from assetmatch.matcher.binding.marked import is_as_marked
from assetmatch.matcher.binding.measures import MeasureBinder
from assetmatch.matcher.binding.numeric_conditions import NumericConditionBinder
from assetmatch.matcher.binding.scope import Node, Scope
from assetmatch.matcher.binding.terms import IDENTIFIERS, SAME, Term
from assetmatch.matcher.binding.time_choice import choose_time
from assetmatch.matcher.binding.wants import Ask, Wants
from assetmatch.semantic.compiler import query as sql

_DESCRIBES = r"[的被过有没未]|\b(?:has|have|had|no|not|nobody|never|with|without|\w+ed)\b"
_PASSIVE = r"被.+的"

_BY_OTHER_NAME = 0.8
"""What is kept of a score that is got under another layer's name for the column."""
_SPARE_MARGIN = 0.45
"""A spare stands in for a column that is taken only if it scores within this of it."""
_TAKEN_SCORE = 0.9 * LEAST_FIT
_KNOWN_WORD, _NAMES_THE_ROOT = 0.7, 0.6

# What adds to a fact's fit, and what takes from it.
_SUBJECT_WORD_BONUS, _MOST_SUBJECT_WORDS, _WHOLE_NAME_BONUS = 0.2, 2.5, 0.4
_LIMIT_BONUS, _IMPLIED_LIMIT_BONUS = 0.4, 0.1
_CHILD_LIMIT_PENALTY, _UNBOUND_PENALTY = 0.1, 0.6
_LEFT_PENALTY, _IMPLIED_LEFT_PENALTY = 0.15, 0.04


class FactBinder:
    """Fills in a `Fact` in two steps: the columns for every root, and the rest for the likelier."""

    def __init__(self, wants: Wants, scope: Scope, finder: ColumnFinder, labels: Labels) -> None:
        self._wants, self._spec, self._scope, self._finder = wants, wants.spec, scope, finder
        self._read = finder.reader.read
        self.fact = Fact(scope)
        self._conditions = ConditionBinder(scope, finder, labels)
        self._measures = MeasureBinder(scope, finder, self._conditions, wants)
        self._attributes = AttributeBinder(self.fact, finder, self._conditions.describer)

    @cached_property
    def fact_of_columns(self) -> Fact:
        """A copy from before the conditions were bound, so that all roots are compared on the same terms."""
        fact = self._with_columns
        return Fact(
            fact.scope, dict(fact.attributes), dict(fact.measures), is_subject=fact.is_subject, fit=fact.fit
        )

    @cached_property
    def _with_columns(self) -> Fact:
        """With the report's columns bound, and how much the request speaks of this root."""
        for ask in self._wants.asks:
            self._bind_ask(ask)
            other_name = self._wants.renamed.get(ask.words)
            if other_name and not self._serving(ask):
                self._bind_renamed(ask, other_name)
        self._keep_apart()
        self.fact.fit = self._subject_fit()
        self.fact.is_subject = self._is_subject()
        return self.fact

    @cached_property
    def whole_fact(self) -> Fact:
        """With the time bound too, then the stated conditions, then the implied ones."""
        fact = self._with_columns
        dating = choose_time(fact, self._wants, self._finder)
        numbers = NumericConditionBinder(
            fact, self._wants, self._finder, self._conditions.describer, self._bind_ask
        )
        for condition in sorted(self._spec.conditions, key=lambda one: one.implied):
            if is_numeric(condition):
                numbers.bind(condition)
            else:
                self._bind_condition(condition, dating)
        for_left = sum(_IMPLIED_LEFT_PENALTY if one.implied else _LEFT_PENALTY for one, _ in fact.left)
        fact.fit -= _UNBOUND_PENALTY * len(fact.unbound) + for_left
        return fact

    def _bind_ask(self, ask: Ask) -> None:
        """Puts the ask's best attribute, best measure and spares into the fact, as far as its role allows."""
        fact = self.fact
        if ask.formula:
            if measure := row_formula(ask, self._scope, self._finder):
                fact.measures[ask] = measure
            return
        is_a_measure = ask.role == "measure" or self._wants.has_own_days(ask)
        attribute = None if is_a_measure else self._attributes.bind(ask)
        if attribute and is_as_marked(ask, attribute, self._finder.reader):
            fact.attributes[ask] = attribute
        measures = self._measures.bindings(ask) if ask.role != "group" and not ask.period else []
        if ask.is_of_some_rows:
            measures = [one for one in measures if one.limits and one.function == "count"]
        if measures:
            fact.measures[ask] = measures[0]
        fact.spares[ask] = sorted([*fact.spares.get(ask, ()), *measures], key=lambda one: -one.score)

    def _serving(self, ask: Ask) -> Binding | None:
        """The ask's best binding, if that is good enough to serve it."""
        best = self.fact.best(ask)
        return best if best and best.score >= LEAST_FIT else None

    def _bind_renamed(self, ask: Ask, name: str) -> None:
        """Binds the ask, as a guess, by what another layer calls the same column."""
        renamed = replace(ask, words=name)
        self._bind_ask(renamed)
        for bindings in (self.fact.attributes, self.fact.measures):
            if binding := bindings.get(renamed):
                score, guess = _BY_OTHER_NAME * binding.score, _guessed(ask, binding)
                bindings[ask] = replace(binding, score=score, why="resembles", doubts=(guess,))

    def _keep_apart(self) -> None:
        """Two columns of a report are not the same thing. The one that fits it less takes its next best."""
        fact = self.fact
        owners: dict[object, Ask] = {}
        bound = [(ask, binding) for ask in self._wants.listed if (binding := fact.best(ask))]
        for ask, binding in sorted(bound, key=lambda pair: -round(pair[1].score, 2)):
            if self._is_taken(ask, binding, owners):
                binding = self._next_best(ask, binding, owners)
                fact.attributes.pop(ask, None)
                fact.measures.pop(ask, None)
                (fact.measures if binding.function else fact.attributes)[ask] = binding
            if binding.score >= LEAST_FIT:
                owners.setdefault(identity(ask, binding), ask)
                owners.setdefault(_row_identified(binding), ask)

    def _is_taken(self, ask: Ask, binding: Binding, owners: dict[object, Ask]) -> bool:
        """An ask for another thing has this binding. "brand" and "brand name" ask for one thing twice."""
        owner = owners.get(identity(ask, binding))
        if not owner and binding.doubts and (row := _row_identified(binding)):
            owner = owners.get(row)
        if owner is None or owner.period or ask.period:
            return False
        return self._meaning(owner) != self._meaning(ask)

    def _meaning(self, ask: Ask) -> set[str]:
        return {term.key for term in self._read(ask.words) if not (term.is_empty or term.kind == "name")}

    def _next_best(self, ask: Ask, taken: Binding, owners: dict[object, Ask]) -> Binding:
        """The first spare that is free and good enough, or else the taken one, scored too low to serve."""
        for spare in self.fact.spares.get(ask, ()):
            if spare.score > taken.score - _SPARE_MARGIN and not self._is_taken(ask, spare, owners):
                return replace(spare, doubts=(*spare.doubts, _guessed(ask, spare)))
        return replace(taken, score=min(taken.score, _TAKEN_SCORE), why="taken")

    def _subject_fit(self) -> float:
        """How much the request speaks of the root, and how much of the root's name it says."""
        root, spec = self._scope.root.words, self._spec
        terms = dict.fromkeys(self._specific_terms(*spec.subject, spec.time, *spec.remarks))
        likenesses = [likeness_to(root, term, root.about) for term in terms]
        spoken_of = min(sum(value for value in likenesses if value > _NAMES_THE_ROOT), _MOST_SUBJECT_WORDS)
        mentioned = self._finder.mentioned(root)
        shares_said = [
            sum(mentioned.get(term.text, 0) for term in name) / len(name) for name in root.subjects
        ]
        return _SUBJECT_WORD_BONUS * spoken_of + _WHOLE_NAME_BONUS * max(shares_said, default=0)

    def _is_subject(self) -> bool:
        """The noun of the request's first subject is that of the root's name."""
        root, terms = self._scope.root.words, self._specific_terms(*self._spec.subject[:1])
        return bool(terms) and likeness_to(root, terms[-1], root.heads) >= SAME

    def _specific_terms(self, *texts: str) -> list[Term]:
        return [term for text in texts for term in self._read(text) if term.is_specific]

    def _bind_condition(self, condition: Condition, dating: set[str]) -> None:
        """Adds a condition that has no number to the fact. `dating` are the words that chose the time."""
        fact = self.fact
        limits = self._conditions.bind(condition, dating)
        if limits is None or self._is_foreign(condition, limits):
            fact.unbound.append(condition)
            return
        fact.limits += [
            one for one in limits.found if not (condition.implied and self._is_said_otherwise(one))
        ]
        if condition.apart:
            fact.apart += limits.found
        if left := tuple(term for term in limits.left if term.text not in dating):
            fact.left.append((condition, left))
        if limits.found:
            bonus = _IMPLIED_LIMIT_BONUS if condition.implied else _LIMIT_BONUS
            bonus *= min(one.sureness for one in limits.found)
            fact.fit += bonus - _CHILD_LIMIT_PENALTY * any(one.below for one in limits.found)

    def _is_foreign(self, condition: Condition, limits: Limits) -> bool:
        """It is worded as a limit, and no table here has any such word."""
        left = [term for term in limits.left if len(term.text) > 1]
        if limits.found or not left:
            return False
        if not pattern(_PASSIVE if condition.implied else _DESCRIBES).search(condition.text):
            return False
        return not any(
            likeness >= _KNOWN_WORD
            for term in left
            for node in (*self._scope.nodes, *self._scope.below)
            for likeness in node.words.alike(term).values()
        )

    def _is_said_otherwise(self, limit: Limit) -> bool:
        """Words of a title are no limit if a measure, another limit or a grouping is on the same column."""
        place = limit.places[0] if limit.places else None
        bindings = list(filter(None, map(self._serving, self._wants.asks)))
        if place in [own.places[0] for binding in bindings for own in binding.limits]:
            return True
        if any(place in other.places for other in self.fact.limits):
            return True
        if limit.is_event or isinstance(limit.test, sql.Among) or self._spec.shape == "rows":
            return False
        return any(place in binding.places and not binding.function for binding in bindings)


def identity(ask: Ask, binding: Binding) -> object:
    """A key that two bindings share when they would give the same column of a report."""
    tests = frozenset(limit.test for limit in binding.limits)
    return binding.value, binding.function, tests, binding.time, ask.window, ask.back, ask.time


def is_said_to_be_a_measure(ask: Ask) -> bool:
    """Its role or its words say so, whatever the catalog holds."""
    return ask.role == "measure" or is_measure(Item(ask.words, ask.words, aggregation=ask.aggregation))


def _row_identified(binding: Binding) -> Node | None:
    """The table of whose own rows it is the id or the number. A guess at a second one is not taken."""
    place = binding.places[0]
    is_own = place.label.column.name not in place.node.words.linked and not binding.function
    is_key = place.label.column.name in place.node.structure.key
    says_no_more = all(
        term.kind or term.key in place.node.words.about_keys for term in place.label.spellings[0]
    )
    return place.node if is_own and place.label.kind in IDENTIFIERS and (is_key or says_no_more) else None


def _guessed(ask: Ask, binding: Binding) -> Doubt:
    place = binding.places[0]
    return doubt(ask.words, "column_guessed", label=place.label.shown, table=place.node.words.table.label)
