"""A choice and its query, written out as a plan with its gaps, its assumptions and how the request was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from assetmatch.intake.spec.calendar import describe_window
from assetmatch.matcher.binding.basis import basis_of, held_by
from assetmatch.matcher.binding.bound import Binding, Doubt, doubt
from assetmatch.matcher.binding.columns import COVERED
from assetmatch.matcher.binding.grain import dropped_grain
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.planner import Choice
from assetmatch.matcher.binding.queries import Built, QueryBuilder
from assetmatch.matcher.binding.reading import reading_of
from assetmatch.matcher.binding.scope import Place
from assetmatch.matcher.binding.stored import is_stored, shards_for
from assetmatch.matcher.binding.wants import Ask, Usual, Want, asks_in
from assetmatch.matcher.results import Assumption, Gap, Join, Plan, PlanField
from assetmatch.matcher.wording import say
from assetmatch.semantic.compiler import query as sql
from assetmatch.semantic.compiler.sql import compile_query, compile_value
from assetmatch.vocab.normalise import Language

_FOUND_ELSEWHERE = 0.8
_TOO_COARSE = ("stored_window", "stored_state", "stored_average", "unsummable", "unsummable_days")
_REFUSALS = (*_TOO_COARSE, "other_basis")


@dataclass(frozen=True, slots=True)
class Wording:
    language: Language
    dialect: str


@dataclass(frozen=True, slots=True)
class Explained:
    plan: Plan
    gaps: tuple[Gap, ...]
    unplaced: tuple[str, ...]
    reading: str
    too_coarse: tuple[str, ...]
    """The words whose stored totals are for other days, or cannot be added up."""
    worths: tuple[float, ...]
    """How well each column fits, from 0 to 1. A date is left out, since every table has one."""

    @property
    def worth(self) -> float:
        return fmean(self.worths or [0])

    @property
    def served_worth(self) -> float:
        return fmean([worth for worth in self.worths if worth] or [0])


def explained(
    choice: Choice, others: Sequence[Choice], labels: Labels, wording: Wording, named: tuple[str, ...]
) -> Explained:
    _refuse_unconfirmed(choice, wording.language)
    built = QueryBuilder(choice, labels, named).build()
    return _Explainer(choice, others, built, labels, wording.language).explained(wording.dialect)


def _refuse_unconfirmed(choice: Choice, language: Language) -> None:
    """One column cannot be both with and without tax, nor in another currency than its comment's silence implies."""
    remarked = {
        ask: basis_of(f"{ask.words}; {ask.remark}")
        for ask, (_, b) in choice.served.items()
        if b.places[0].label.column.role == "measure"
    }
    values = {ask: choice.served[ask][1].value for ask in remarked}
    for ask, asked in remarked.items():
        fact, binding = choice.served[ask]
        column = binding.places[0].label.column
        held = held_by(column)
        unconfirmed = {part: value for part, value in asked.items() if part not in held}
        is_foreign = unconfirmed.get("currency") not in (None, "cny" if language == "zh" else "usd")
        rivals = [
            remarked[other]
            for other in remarked
            if other != ask and values[other] == values[ask] and other.window == ask.window
        ]
        if is_foreign or any(
            rival.get(part, value if rival else "") != value
            for rival in rivals
            for part, value in unconfirmed.items()
            if part in rival or (not rival and part in ("tax", "currency"))
        ):
            choice.refused[ask] = fact, replace(choice.served.pop(ask)[1], why="other_basis")


class _Explainer:
    def __init__(
        self, choice: Choice, others: Sequence[Choice], built: Built, labels: Labels, language: Language
    ) -> None:
        self._choice, self._others, self._built, self._labels, self._language = (
            choice,
            others,
            built,
            labels,
            language,
        )
        self._spec = choice.wants.spec
        self._served = [want for want in choice.wants.columns if choice.worth(want.expression)]

    def _say(self, key: str, **values: object) -> str:
        return say(self._language, key, **values)

    def explained(self, dialect: str) -> Explained:
        built, columns = self._built, self._choice.wants.columns
        tables = list({node.words.table.id: node.words.table for node in built.nodes}.values())
        gaps = [self._gap(want) for want in columns if want not in self._served]
        gaps += [
            Gap(one.text, True, self._say("no_column_for_condition")) for one in self._choice.root.unbound
        ]
        gaps += self._window_gap()
        unplaced = tuple(dict.fromkeys([*self._spec.unplaced, *self._unplaced()]))
        doubts = [*self._doubts(), *(doubt(words, "unplaced", words=words) for words in unplaced)]
        assumptions = [
            Assumption(one.about, self._say(one.why, about=one.about, **dict(one.values)), one.options)
            for one in doubts
        ]
        plan = Plan(
            tables=tuple(table.id for table in tables),
            titles=tuple(table.label for table in tables),
            score=0,
            coverage=round(len(self._served) / len(columns), 4) if columns else 1,
            fields=tuple(
                dict.fromkeys(
                    [*(one for want in self._served for one in self._fields(want)), *self._limit_fields()]
                )
            ),
            missing=tuple(dict.fromkeys(gap.wanted for gap in gaps)),
            joins=tuple(dict.fromkeys(self._joins())),
            sql=compile_query(built.query, dialect),
            assumptions=tuple(dict.fromkeys(assumptions)),
            query=built.query,
        )
        too_coarse = tuple(
            ask.words for ask, (_, binding) in self._choice.refused.items() if binding.why in _TOO_COARSE
        )
        telling = [want for want in columns if not want.item.period] or columns
        worths = tuple(min(self._choice.worth(want.expression), 1) for want in telling)
        return Explained(
            plan,
            tuple({gap.wanted: gap for gap in gaps}.values()),
            unplaced,
            reading_of(self._choice, built, self._language),
            too_coarse,
            worths,
        )

    def _bindings(self, want: Want) -> list[tuple[Ask, Binding]]:
        return [(ask, self._choice.served[ask][1]) for ask in asks_in(self._choice.resolved(want.expression))]

    def _own_doubts(self, want: Want) -> list[Doubt]:
        doubts = [
            replace(one, about=want.item.name)
            for _, binding in self._bindings(want)
            for one in binding.doubts
        ]
        doubts += [
            doubt(want.item.name, "averaged_assumed")
            for _, binding in self._bindings(want)
            if binding.why == "averaged"
        ]
        if (
            isinstance(want.expression, Usual)
            and self._choice.resolved(want.expression) != want.expression.stored
        ):
            doubts.append(doubt(want.item.name, "formula_assumed", formula=want.expression.text))
        for ask, binding in self._bindings(want):
            fact = self._choice.served[ask][0]
            groups = [one for one, (_, other) in self._choice.served.items() if not other.function]
            is_a_count = binding.function == "sum" and binding.places[0].label.kind in ("count", "times")
            if (
                self._choice.is_totals
                and is_a_count
                and is_stored(fact.scope.root.words)
                and len(keys := dropped_grain(fact, groups)) > 0
                and len(fact.scope.root.structure.key) > 2
            ):
                doubts.append(doubt(want.item.name, "counts_added", keys=", ".join(keys)))
        return doubts

    def _doubts(self) -> Iterator[Doubt]:
        for want in self._served:
            yield from self._own_doubts(want)
        for fact in self._choice.facts:
            yield from fact.doubts
            yield from (
                doubt(one.text, "not_for_all", table=fact.scope.root.words.table.label)
                for one in fact.unbound
                if one not in self._choice.root.unbound
            )
        yield from (one for limit in self._built.limits for one in limit.doubts)
        yield from self._built.doubts
        yield from (doubt(one.words, "unclear_window") for one in self._spec.doubts)
        yield from self._contradictions()
        if not self._spec.items:
            yield doubt(" ".join(self._spec.subject), "no_items")
        yield from (doubt(one, "remark_assumed") for one in self._spec.remarks)
        if self._spec.ranking and not self._built.query.order:
            yield doubt(
                self._spec.ranking.by, "unplaced", words=self._spec.ranking.by or self._say("the_ranking")
            )
        rival = next(
            (
                other
                for other in self._others
                if other.root.scope.root.words is not self._choice.root.scope.root.words
            ),
            None,
        )
        if rival and rival.score > self._choice.score - 0.12 and self._differs(rival):
            root = self._choice.root.scope.root.words.table
            yield doubt(root.label, "table_guessed", (rival.root.scope.root.words.table.id,), table=root.id)

    def _differs(self, rival: Choice) -> bool:
        """Two roots that lead to the same columns are one plan."""
        ours, theirs = (
            {
                place.id
                for _, b in one.served.values()
                if b.function or not one.is_totals
                for place in b.places
            }
            for one in (self._choice, rival)
        )
        return ours != theirs

    def _contradictions(self) -> Iterator[Doubt]:
        limits = [one for one in self._built.limits if one in self._choice.root.limits]
        for at, one in enumerate(limits):
            for other in limits[at + 1 :]:
                if one.places == other.places and _exclude_each_other(one.test, other.test):
                    yield doubt(f"{one.words} / {other.words}", "contradiction")

    def _unplaced(self) -> Iterator[str]:
        """A word is placed if any column of the report is made of it."""
        read = self._labels.reader.read
        used = {
            term.text
            for want in self._choice.wants.columns
            for term in read(f"{want.item.words} {want.item.remark}")
        }
        used |= {term.text for limit in self._built.limits for term in read(limit.words)}
        places = [
            place for want in self._served for _, binding in self._bindings(want) for place in binding.places
        ]
        for condition, terms in self._choice.root.left:
            for term in terms:
                alike = (
                    place.node.words.alike(term).get(own.text, 0)
                    for place in places
                    for one in place.label.spellings
                    for own in one
                )
                tables = (
                    node.words.alike(term).get(own.text, 0)
                    for node in self._built.nodes
                    for own in node.words.about
                )
                if not condition.implied:
                    yield condition.text
                elif term.text not in used and max((*alike, *tables), default=0) < COVERED + 0.25:
                    yield term.written

    def _fields(self, want: Want) -> Iterator[PlanField]:
        bindings, is_sure = self._bindings(want), not self._own_doubts(want)
        is_plain = len(bindings) == 1 and self._choice.resolved(want.expression) == bindings[0][0]
        for ask, binding in bindings:
            value = self._built.values[ask]
            is_direct = (
                is_plain
                and binding.why in ("same", "resembles", "table_date")
                and not binding.must_total
                and not binding.limits
            )
            expression = "" if is_direct else compile_value(value, "duckdb")
            places = [*binding.places, *(place for limit in binding.limits for place in limit.places)]
            if binding.why == "table_date" and self._built.times:
                places = self._built.times[:1]
            why = (
                "formula"
                if not is_plain
                else "aggregated"
                if binding.must_total and binding.why in ("same", "resembles")
                else binding.why
            )
            for place in places:
                reason = self._say(
                    why,
                    label=places[0].label.shown,
                    table=places[0].node.words.table.label,
                    words=want.item.name,
                )
                field = _field(want.item.name, place, reason, expression)
                yield replace(
                    field,
                    certainty="proved" if is_sure else "likely",
                    alternatives=tuple(
                        dict.fromkeys(one.id for one in binding.alternatives if one.id != place.id)
                    ),
                )

    def _limit_fields(self) -> Iterator[PlanField]:
        for limit in self._choice.root.limits:
            for place in limit.places if limit in self._built.limits else ():
                field = _field(limit.words, place, self._say("limits_rows", label=place.label.shown), "")
                yield replace(field, certainty="likely" if limit.doubts else "proved")

    def _joins(self) -> Iterator[Join]:
        for node in self._built.nodes:
            if node.parent and (link := node.link):
                on = zip(
                    *(
                        (link.target_columns, link.columns)
                        if node.is_child
                        else (link.columns, link.target_columns)
                    ),
                    strict=True,
                )
                is_inferred = link.evidence.source not in ("declared", "corrected")
                yield Join(
                    node.parent.words.table.id, node.words.table.id, tuple(on), is_inferred, node.is_child
                )

    def _gap(self, want: Want) -> Gap:
        choice, item = self._choice, want.item
        asks = [want.expression.stored] if isinstance(want.expression, Usual) else asks_in(want.expression)
        ask = next((one for one in asks if one not in choice.served), asks[0])
        miss = choice.refused[ask][1] if ask in choice.refused else None
        if miss and miss.why == "taken":
            place = miss.places[0]
            return Gap(
                item.name,
                item.required,
                self._say("taken", label=place.label.shown),
                place.id,
                place.label.column.title,
            )
        if miss and miss.why in _REFUSALS:
            place = miss.places[0]
            why = self._say(miss.why, label=place.label.shown, table=place.node.words.table.label)
            return Gap(
                item.name,
                item.required,
                why,
                place.id,
                place.label.column.title,
                in_catalog=miss.why != "other_basis",
            )
        elsewhere = [
            b
            for other in self._others
            if (b := other.root.best(ask)) and b.score >= _FOUND_ELSEWHERE and not b.must_total
        ]
        if elsewhere:
            place = max(elsewhere, key=lambda one: one.score).places[0]
            why = self._say("elsewhere", table=place.node.words.table.label)
            return Gap(item.name, item.required, why, place.id, place.label.column.title, in_catalog=True)
        if not miss or miss.must_total:
            return Gap(item.name, item.required, self._say("nothing_near"))
        place = miss.places[0]
        return Gap(item.name, item.required, self._why_not(ask, place), place.id, place.label.column.title)

    def _why_not(self, ask: Ask, place: Place) -> str:
        words, label = place.node.words, place.label
        terms = [term for term in self._labels.reader.read(ask.words) if term.is_specific]
        own = [term for term in label.spellings[0] if term.is_specific]
        ours = [
            t.written
            for t in terms
            if max((words.alike(t).get(o.text, 0) for o in (*own, *words.about)), default=0) < COVERED
        ]
        theirs = [
            o.written for o in own if max((words.alike(t).get(o.text, 0) for t in terms), default=0) < COVERED
        ]
        key = (
            "other_qualifier"
            if ours and theirs
            else "too_wide"
            if ours and len(ours) < len(terms)
            else "unlike"
        )
        space = "" if self._language == "zh" else " "
        return self._say(
            key,
            label=label.shown,
            ours=space.join(dict.fromkeys(ours)),
            theirs=space.join(dict.fromkeys(theirs)),
        )

    def _window_gap(self) -> list[Gap]:
        window = self._spec.window
        if (
            not (window and window.start and self._served)
            or self._choice.root.time
            or shards_for(self._choice.root.scope.root, window)
        ):
            return []
        table = self._choice.root.scope.root.words.table.label
        return [Gap(describe_window(window, self._language), True, self._say("no_time", table=table))]


def _field(wanted: str, place: Place, reason: str, expression: str) -> PlanField:
    column = place.label.column
    how = "derived" if expression else "direct"
    return PlanField(
        wanted, place.id, place.node.words.table.id, column.name, column.title, how, reason, expression
    )


def _exclude_each_other(one: sql.Test, other: sql.Test) -> bool:
    if sql.Not(one) == other or sql.Not(other) == one:
        return True
    if not (isinstance(one, sql.Compare) and isinstance(other, sql.Compare)):
        return False
    if not (isinstance(one.right, sql.Constant) and isinstance(other.right, sql.Constant)):
        return False
    if one.operator == other.operator == "=":
        return one.right != other.right
    low, high = (one, other) if one.operator.startswith(">") else (other, one)
    bounds = [
        side.right.value
        for side in (low, high)
        if isinstance(side.right, sql.Constant) and isinstance(side.right.value, int | float)
    ]
    return (
        low.operator.startswith(">")
        and high.operator.startswith("<")
        and len(bounds) == 2
        and bounds[0] > bounds[1]
    )
