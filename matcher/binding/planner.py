"""Chooses the root, and for each measure the table that it comes from."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from assetmatch.catalogs.model import Table
from assetmatch.intake.spec.model import Number, Spec
from assetmatch.matcher.binding.bound import Binding, doubt
from assetmatch.matcher.binding.columns import COVERED, LEAST_FIT, ColumnFinder
from assetmatch.matcher.binding.facts import Fact, FactBinder, identity, is_said_to_be_a_measure
from assetmatch.matcher.binding.grain import grain_refusal
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.scope import FACTS, Place, scope_of
from assetmatch.matcher.binding.stored import is_raw, is_stored
from assetmatch.matcher.binding.terms import SAME
from assetmatch.matcher.binding.wants import Ask, Expression, Share, Sum, Usual, Wants, asks_in, wants_of
from assetmatch.matcher.index.ragged import Array

_FINALISTS = 5
_ANOTHER_FACT = 0.2
_BY_CHANCE, _LEAST_CHANCE = 0.07, 0.01
_STORED, _RAW, _ELSEWHERE = 0.12, 0.3, 0.5
_OTHER_ROWS = 1.0
"""What a list loses by being of other things than the request says."""
_PREFERRED = 0.1
"""What a root gains from being in the plan that relevance and business priority put first."""


@dataclass
class Choice:
    """One way to answer: a root, and each ask that is served with the fact that serves it."""

    wants: Wants
    root: Fact
    is_totals: bool
    served: dict[Ask, tuple[Fact, Binding]] = field(default_factory=dict)
    refused: dict[Ask, tuple[Fact, Binding]] = field(default_factory=dict)
    """The nearest miss of each of the others."""
    score: float = 0

    @property
    def facts(self) -> list[Fact]:
        return list(
            {id(fact): fact for fact in (self.root, *(fact for fact, _ in self.served.values()))}.values()
        )

    @property
    def table(self) -> Table:
        return self.root.scope.root.words.table

    @property
    def is_whole(self) -> bool:
        return not self.root.unbound and all(
            self.worth(want.expression) > 0.75 for want in self.wants.columns
        )

    def resolved(self, expression: Expression) -> Expression:
        """With each usual metric as its stored column or as its formula, whichever fits better."""
        match expression:
            case Usual(stored, formula):
                is_better = self.worth(stored) > 0.8 or self.worth(stored) >= self.worth(formula)
                return stored if is_better else self.resolved(formula)
            case Sum(operator, left, right):
                return Sum(operator, self.resolved(left), self.resolved(right))
            case Share(of):
                return Share(self.resolved(of))
        return expression

    def _is_idle(self, sum: Sum) -> bool:
        """Both sides were bound to the same thing, so it would always be 0 or 1."""
        sides = [side for side in (sum.left, sum.right) if isinstance(side, Ask) and side in self.served]
        bound = {(id(self.served[ask][0]), identity(ask, self.served[ask][1])) for ask in sides}
        return sum.operator in "-/" and len(sides) == 2 and len(bound) == 1

    def worth(self, expression: Expression) -> float:
        """0 unless all that it is made of is served."""
        if isinstance(expression, Number):
            return 1
        if isinstance(expression, Sum) and self._is_idle(expression):
            return 0
        scores = [
            self.served[ask][1].score if ask in self.served else 0
            for ask in asks_in(self.resolved(expression))
        ]
        return sum(scores) / len(scores) if scores and all(scores) else 0


class Planner:
    """For one request. `chances` are the recalled tables', by the table scorer."""

    def __init__(self, labels: Labels, spec: Spec, chances: Mapping[str, float]) -> None:
        self._labels, self._chances = labels, chances
        self._preferred: Sequence[str] = ()
        self.wants = wants_of(spec)
        texts = [
            *spec.subject,
            spec.time,
            spec.event,
            *(one for one in spec.remarks if not one.isascii()),
            *spec.chatter,
        ]
        texts += [
            *(f"{ask.words} {ask.remark}" for ask in self.wants.asks),
            *(one.subject for one in spec.conditions),
        ]
        self.finder = ColumnFinder(
            labels, tuple(dict.fromkeys(t for text in texts for t in labels.reader.read(text)))
        )

    def choices(self, roots: Iterable[str], allowed: Array, preferred: Sequence[str]) -> list[Choice]:
        """Best first, each with another root. `preferred` are the tables of the scorer's plan."""
        self._preferred = preferred
        index = self._labels.index
        links = [
            (id, link)
            for id in self._chances
            if allowed[index.rows[id]]
            for link in index.structures.of(id).links
        ]
        binders = [
            FactBinder(self.wants, scope_of(self._labels, id, allowed, links), self.finder, self._labels)
            for id in roots
        ]
        rough = {binder: self._choice(binder.bind_columns(), []).score for binder in binders}
        finalists = sorted(binders, key=lambda binder: -rough[binder])[:_FINALISTS]
        for ask in self.wants.asks:
            finalists += sorted(binders, key=lambda binder: -self._as_measure(binder.fact, ask))[:2]
        facts = [binder.bind_rest() for binder in dict.fromkeys(finalists)]
        return sorted((self._choice(fact, facts) for fact in facts), key=lambda choice: -choice.score)

    def _as_measure(self, fact: Fact, ask: Ask) -> float:
        binding = fact.measures.get(ask)
        return binding.score + 0.3 * self._standing(fact) if binding and binding.function else -9

    def _standing(self, fact: Fact) -> float:
        words = fact.scope.root.words
        chance = math.log(self._chances.get(words.table.id, 0) + _LEAST_CHANCE)
        is_apart = not any(_stand_together(words.table, self._labels.of(id).table) for id in self._preferred)
        is_copy = bool(words.table.copy_of)
        return (
            fact.fit
            + _BY_CHANCE * chance
            - _STORED * is_stored(words)
            - _RAW * is_raw(words)
            - _ELSEWHERE * (is_copy + is_apart)
        )

    def _choice(self, root: Fact, others: list[Fact]) -> Choice:
        choice = Choice(self.wants, root, self._is_totals(root, others))
        asks = [*self.wants.asks, *(ask for _, one in root.on_totals for ask in asks_in(one))]
        for ask in asks:
            if binding := self._binding(root, ask, choice.is_totals):
                (choice.served if binding.score >= LEAST_FIT else choice.refused)[ask] = root, binding
        groups = [ask for ask, (_, binding) in choice.served.items() if not binding.function]
        for ask, (_, binding) in list(choice.served.items()) if choice.is_totals else ():
            if binding.function and (why := grain_refusal(root, ask, binding, groups, self.wants.period)):
                choice.refused[ask] = root, replace(choice.served.pop(ask)[1], why=why)
        own = any(binding.function for _, binding in choice.served.values())
        if choice.is_totals and own:
            partners = [fact for fact in others if fact is not root and self._can_join_in(fact, root, groups)]
            for ask in dict.fromkeys(asks):
                self._move(choice, ask, partners, [one for one in groups if one != ask])
        is_idle = own and not any(
            fact is root and binding.function for fact, binding in choice.served.values()
        )
        worth = sum(
            choice.worth(want.expression) * (1 if want.item.required else 0.5) for want in self.wants.columns
        )
        choice.score = worth + self._standing(root) - _ANOTHER_FACT * (len(choice.facts) - 1) - is_idle
        choice.score -= 0 if worth else _ELSEWHERE
        # The right column on the wrong basis still shows that this is the table.
        choice.score += 0.75 * sum(binding.why == "other_basis" for _, binding in choice.refused.values())
        inside = {node.words for node in root.scope.nodes}
        named = [fact.scope.root.words for fact in others if fact.is_subject]
        if not (choice.is_totals or root.is_subject) and named and inside.isdisjoint(named):
            choice.score -= _OTHER_ROWS
        if not choice.is_totals and all(
            place.node.parent for _, binding in choice.served.values() for place in binding.places
        ):
            # Customers listed through their orders would each be there many times.
            choice.score -= _ANOTHER_FACT
        choice.score += _PREFERRED * (root.scope.root.words.table.id in self._preferred)
        return choice

    def _binding(self, fact: Fact, ask: Ask, is_totals: bool) -> Binding | None:
        binding = fact.best(ask)
        if not binding or not is_totals or binding.function or binding.value is None:
            return binding
        if ask.role == "measure":
            return replace(binding, function="avg", score=0.8 * binding.score, why="averaged")
        # A parent's amount is repeated on each of the root's rows, and can only be shown as an attribute.
        is_a_total = binding.places[0].label.column.additivity in ("all", "not_over_time")
        if is_a_total and ask.role != "group" and is_said_to_be_a_measure(ask):
            measure = fact.measures.get(ask)
            poorer = replace(binding, score=0.5 * binding.score)
            return measure if measure and measure.score > poorer.score else poorer
        return binding

    def _is_totals(self, fact: Fact, others: list[Fact]) -> bool:
        spec, asks = self.wants.spec, self.wants.asks
        bound = {ask: binding for ask in asks if (binding := fact.best(ask)) and binding.score >= LEAST_FIT}
        measures = [binding for binding in bound.values() if binding.function]
        if not (measures or any(ask.role == "measure" for ask in asks) or fact.on_totals):
            return False
        is_said = any(ask.role or ask.aggregation == "sum" for ask in asks) or any(
            item.derived for item in spec.items
        )
        if (
            any(binding.must_total for binding in measures)
            or spec.shape == "totals"
            or self.wants.period not in (None, "day")
        ):
            return True
        if any(
            not isinstance(one, Ask) or (fact.best(one) or measures[0]).must_total
            for _, one in fact.on_totals
            if measures or (isinstance(one, Ask) and fact.best(one))
        ):
            return True
        if is_said:
            return True
        if spec.shape == "rows":
            return False
        root = fact.scope.root
        shown = [binding.places[0] for binding in bound.values() if not binding.function]
        tells_rows_apart = any(
            (
                place.label.column.name in root.structure.key
                and place.node is root
                and not is_stored(root.words)
            )
            or (
                place.label.column.role == "time"
                and place.label.kind != "date"
                and not self.wants.period
                and place.node in fact.scope.headers
                and ask.words[-2:] != "日期"
                and not ask.words.endswith("date")
            )
            or (
                place.node in fact.scope.headers
                and place.node.structure.kind in FACTS
                and place.label.kind in ("number", "id")
                and not _is_link(place)
            )
            for ask, binding in bound.items()
            if not binding.function
            for place in binding.places[:1]
        )
        is_thing = (
            root.structure.kind not in (*FACTS, "summary", "windows")
            and any(p.node is root and p.label.kind == "name" for p in shown)
            and not is_stored(root.words)
        )
        return not tells_rows_apart and not is_thing

    def _can_join_in(self, fact: Fact, root: Fact, groups: list[Ask]) -> bool:
        """It has the same groups, and can be limited in the same way."""
        if not _stand_together(fact.scope.root.words.table, root.scope.root.words.table):
            return False
        for ask in groups:
            ours, theirs = root.attributes.get(ask), fact.attributes.get(ask)
            if ours and not (theirs and theirs.score >= max(LEAST_FIT, ours.score - 0.3)):
                return False
        return len(fact.unbound) <= len(root.unbound) and (
            fact.time is not None
            or root.time is None
            or not self.wants.spec.window
            or fact.scope.root.structure.kind not in FACTS
        )

    def _strangeness(self, fact: Fact, root: Fact) -> float:
        """A second fact must be of the root's business line, and hardly a raw copy beside a modelled table."""
        ours, theirs = root.scope.root.words, fact.scope.root.words
        unsaid = [
            term
            for term in theirs.line
            if self.finder.mentioned(theirs).get(term.text, 0) < COVERED and term not in ours.about
        ]
        lacking = [
            term
            for term in ours.line
            if self.finder.mentioned(ours).get(term.text, 0) >= SAME and not theirs.alike(term)
        ]
        is_layered = bool(ours.table.layer and theirs.table.layer)
        return 0.3 * (is_layered and bool(unsaid or lacking)) + _RAW * (is_raw(theirs) and not is_raw(ours))

    def _move(self, choice: Choice, ask: Ask, partners: list[Fact], groups: list[Ask]) -> None:
        """To another fact, if that serves it clearly better."""
        own = choice.served.get(ask)
        if ask.role == "group" or (own and not own[1].function and not is_said_to_be_a_measure(ask)):
            return
        used = {id(fact) for fact in choice.facts}

        def worth(fact: Fact) -> float:
            behind = max(self._standing(choice.root) - self._standing(fact), 0)
            return (
                fact.measures[ask].score
                - (0.03 if id(fact) in used else _ANOTHER_FACT)
                - 0.06 * behind
                - self._strangeness(fact, choice.root)
            )

        able = [
            fact
            for fact in partners
            if (binding := fact.measures.get(ask))
            and binding.function
            and binding.score >= 0.55
            and not grain_refusal(fact, ask, binding, groups, self.wants.period)
        ]
        best = max(able, key=worth, default=None)
        if not best or worth(best) <= (own[1].score if own else 0):
            return
        binding, table = best.measures[ask], best.scope.root.words.table
        terms = [term for term in self._labels.reader.read(ask.words) if term.is_specific]
        is_named = any(self.finder.context(best.scope.root, term)[0] >= 0.7 for term in terms)
        if is_named or (binding.score >= 0.7 and (not own or own[1].score < 0.7)):
            rivals = (choice.table.id,) if own else ()
            doubts = (
                *binding.doubts,
                *(doubt(ask.words, "table_guessed", rivals, table=table.id) for _ in rivals),
            )
            choice.served[ask] = best, replace(binding, doubts=doubts)
            choice.refused.pop(ask, None)


def _stand_together(one: Table, other: Table) -> bool:
    """In one database, or in the layers of one warehouse."""
    return one.database == other.database or bool(one.layer and other.layer)


def _is_link(place: Place) -> bool:
    name = place.label.column.name
    return any(name in link.columns for link in place.node.structure.links) and "order" not in name.lower()
