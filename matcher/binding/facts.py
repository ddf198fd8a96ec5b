"""All of a request, bound with one table as its root."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from assetmatch.intake.spec.items import aggregation_in, is_measure
from assetmatch.intake.spec.model import Condition, Item
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.arithmetic import row_formula
from assetmatch.matcher.binding.basis import without_basis
from assetmatch.matcher.binding.bound import Binding, Doubt, Limit, Limits, doubt
from assetmatch.matcher.binding.columns import LEAST_FIT, ColumnFinder, Fit, likeness_to
from assetmatch.matcher.binding.conditions import MONEY, ConditionBinder, compared, is_numeric
from assetmatch.matcher.binding.descriptions import constant
from assetmatch.matcher.binding.labels import Labels, Terms
from assetmatch.matcher.binding.measures import MeasureBinder, chosen, says_aggregation
from assetmatch.matcher.binding.scope import Node, Place, Scope
from assetmatch.matcher.binding.stored import shards_for
from assetmatch.matcher.binding.terms import SAME, TIMES
from assetmatch.matcher.binding.times import default_time, events_in, is_an_event, time_places
from assetmatch.matcher.binding.wants import Ask, Expression, Wants
from assetmatch.semantic.compiler import query as sql

_PARTS = {
    "hour": r"小时|时段|钟点|hour(?: of(?: the)? day)?",
    "weekday": r"星期几?|周几|(?:day of(?: the)? week|weekday)",
}
_KIND_OF_UNIT = {
    "次": "次数",
    "笔": "笔数",
    "单": "单数",
    "件": "件数",
    "人": "人数",
    "条": "条数",
    "个": "数",
    "张": "张数",
    "%": "rate",
}
_AN_AMOUNT_DONE = r"\bsales$|(?:\w+[^su]s|net|gross|total) (?:\w+ed|sold|paid|bought|flown|won|lost)$"
_DESCRIBES = r"[的被过有没未]|\b(?:has|have|had|no|not|nobody|never|with|without|\w+ed)\b"
_BY_KEY, _SPARE = 0.93, 0.45
_OF_ALL = r"累计|合计|总|一共|\b(?:total|altogether|combined|lifetime|spent|spend)\b"


@dataclass
class Fact:
    scope: Scope
    attributes: dict[Ask, Binding] = field(default_factory=dict)
    measures: dict[Ask, Binding] = field(default_factory=dict)
    """The best of each kind, however poor. An ask may have both."""
    spares: dict[Ask, list[Binding]] = field(default_factory=dict)
    """The next best, for an ask that has to give its column up to another."""
    limits: list[Limit] = field(default_factory=list)
    apart: list[Limit] = field(default_factory=list)
    """Those whose values are each to have a row."""
    on_totals: list[tuple[Condition, Expression]] = field(default_factory=list)
    unbound: list[Condition] = field(default_factory=list)
    left: list[tuple[Condition, Terms]] = field(default_factory=list)
    time: Place | None = None
    is_time_stated: bool = False
    times: dict[str, Place] = field(default_factory=dict)
    """For the words that date a single measure."""
    doubts: list[Doubt] = field(default_factory=list)
    is_subject: bool = False
    """The request says that its rows are these."""
    fit: float = 0
    """How well it suits all but the report's columns."""

    def best(self, ask: Ask) -> Binding | None:
        attribute, measure = self.attributes.get(ask), self.measures.get(ask)
        return attribute if not measure or (attribute and attribute.score > measure.score + 0.02) else measure


class FactBinder:
    def __init__(self, wants: Wants, scope: Scope, finder: ColumnFinder, labels: Labels) -> None:
        self._wants, self._spec, self._scope, self._finder = wants, wants.spec, scope, finder
        self._read = finder.reader.read
        self._conditions = ConditionBinder(scope, finder, labels)
        self._measures = MeasureBinder(scope, finder, self._conditions, wants)
        self.fact = Fact(scope)

    def bind_columns(self) -> Fact:
        for ask in self._wants.asks:
            self._bind(ask)
            own, title = self.fact.best(ask), self._wants.renamed.get(ask.words)
            if title and not (own and own.score >= LEAST_FIT):
                self._bind_renamed(ask, title)
        self._keep_apart()
        self.fact.fit = self._subject_fit()
        nouns = [term for text in self._spec.subject[:1] for term in self._read(text) if term.is_specific][
            -1:
        ]
        root = self._scope.root.words
        self.fact.is_subject = any(
            likeness_to(root, noun, [one[-1] for one in root.subjects]) >= SAME for noun in nouns
        )
        return self.fact

    def _bind_renamed(self, ask: Ask, title: str) -> None:
        self._bind(other := replace(ask, words=title))
        for bindings in (self.fact.attributes, self.fact.measures):
            if binding := bindings.get(other):
                bindings[ask] = replace(
                    binding, score=0.8 * binding.score, why="resembles", doubts=(_guessed(ask, binding),)
                )

    def _keep_apart(self) -> None:
        """Two columns of a report are not the same thing. The one that fits it less takes its next best."""
        fact, taken = self.fact, dict[object, Ask]()
        bound = [(ask, binding) for ask in self._wants.listed if (binding := fact.best(ask))]
        for ask, best in sorted(bound, key=lambda pair: -round(pair[1].score, 2)):
            ways = [best, *fact.spares.get(ask, ())]
            free = [one for one in ways if not self._is_another(taken.get(identity(ask, one)), ask)]
            if not free or free[0] is not best:
                next_best = next((one for one in free if one.score > best.score - _SPARE), None)
                lost = replace(best, score=min(best.score, 0.9 * LEAST_FIT), why="taken")
                fact.attributes.pop(ask, None)
                fact.measures.pop(ask, None)
                best = (
                    replace(next_best, doubts=(*next_best.doubts, _guessed(ask, next_best)))
                    if next_best
                    else lost
                )
                (fact.measures if best.function else fact.attributes)[ask] = best
            if best.score >= LEAST_FIT:
                taken.setdefault(identity(ask, best), ask)

    def _is_another(self, one: Ask | None, other: Ask) -> bool:
        """ "brand" and "brand name" are one thing asked for twice."""
        if one is None or one.period or other.period:
            return False
        ours, theirs = (
            {term.key for term in self._read(ask.words) if not (term.is_empty or term.kind == "name")}
            for ask in (one, other)
        )
        return ours != theirs

    def bind_rest(self) -> Fact:
        """The time and the conditions, which only the likelier roots need."""
        fact = self.fact
        dating = self._choose_time()
        for condition in sorted(self._spec.conditions, key=lambda one: one.implied):
            if is_numeric(condition):
                self._number(condition)
            elif (limits := self._conditions.bind(condition, dating)) is None or self._is_foreign(
                condition, limits
            ):
                fact.unbound.append(condition)
            else:
                fact.limits += [
                    one for one in limits.found if not (condition.implied and self._is_said_otherwise(one))
                ]
                fact.apart += limits.found if condition.apart else ()
                left = tuple(term for term in limits.left if term.text not in dating)
                fact.left += [(condition, left)] if left else []
                fact.fit += (0.1 if condition.implied else 0.4) * bool(limits.found) - 0.1 * any(
                    one.below for one in limits.found
                )
        fact.fit -= 0.6 * len(fact.unbound) + sum(0.04 if one.implied else 0.15 for one, _ in fact.left)
        return fact

    def _is_foreign(self, condition: Condition, limits: Limits) -> bool:
        """It is stated as a limit, and no table here has any such word."""
        nodes = (*self._scope.nodes, *self._scope.below)
        left = [term for term in limits.left if len(term.text) > 1]
        is_known = any(
            value >= 0.7 for term in left for node in nodes for value in node.words.alike(term).values()
        )
        is_a_limit = pattern(r"被.+的" if condition.implied else _DESCRIBES).search(condition.text)
        return bool(left and is_a_limit) and not (limits.found or is_known)

    def _bind(self, ask: Ask) -> None:
        if ask.formula:
            measure = row_formula(ask, self._scope, self._finder)
        else:
            is_dated = ask.window != self._spec.window or any(ask.back)
            if ask.role != "measure" and not is_dated and (attribute := self._attribute(ask)):
                self.fact.attributes[ask] = attribute
            is_total = ask.role != "group" and not ask.period
            measure, *others = (self._measures.bindings(ask) if is_total else []) or [None]
            spares = [*self.fact.spares.get(ask, ()), *filter(None, (measure, *others))]
            self.fact.spares[ask] = sorted(spares, key=lambda one: -one.score)
        if measure:
            self.fact.measures[ask] = measure

    def _attribute(self, ask: Ask) -> Binding | None:
        words = without_basis(ask.words)
        if pattern(r"(?:显示)?(?:名称|姓名)|(?:\w+ )?name").fullmatch(ask.remark):
            words = f"{words} {ask.remark.removeprefix('显示')}"
        terms = self._read(words.split(" or ")[-1])
        bridged = [
            node for node in self._scope.below if node.branch and node.branch.structure.kind == "bridge"
        ]
        nodes = (*self._scope.nodes, *bridged)
        fits = self._finder.fits(
            terms, nodes, remark=f"{ask.words if words != ask.words else ''}; {ask.remark}"
        )
        fits = sorted([*fits, *self._through_keys(terms, nodes)], key=lambda fit: -fit.score)
        if ask.role != "group" and pattern(_AN_AMOUNT_DONE).search(words):
            fits = [
                fit if fit.place.label.column.role == "measure" else replace(fit, score=0.5 * fit.score)
                for fit in fits
            ]
        if ask.role != "group":
            fits = [fit for fit in fits if fit.place.node.parent or fit.place.label.column.role != "measure"]
        if ask.aggregation or ask.back != (0, 0):
            fits = [
                fit
                for fit in fits
                if (
                    fit.is_exact
                    or (
                        not fit.lost
                        and fit.place.label.column.role == "time"
                        and says_aggregation(fit.place, words, ask.of, self._finder)
                    )
                )
                and not any(ask.back)
            ]
        if ask.period:
            fits = [
                fit
                for fit in fits
                if fit.is_exact
                and fit.place.label.column.role != "time"
                and (ask.time or fit.place.node is self._scope.root)
            ]
            return chosen(ask.words, fits) if fits and ask.period != "day" else self._period(ask)
        limits: tuple[Limit, ...] = ()
        if fits and fits[0].lost and ask.role == "group":
            found = self._conditions.describer.limits(words, fits[0].lost, in_name=True)
            if found.found and not found.left and any(t.is_specific and t not in fits[0].lost for t in terms):
                limits, fits = (
                    found.found,
                    self._finder.fits(tuple(t for t in terms if t not in fits[0].lost), nodes),
                )
        part = next((part for part, said in _PARTS.items() if pattern(said).fullmatch(words)), None)
        fits = fits if part != "hour" else self._finder.fits(self._read("hour"), nodes)
        if part and not (fits and fits[0].score > 0.7):
            return self._date_part(ask, part)
        if (
            (not fits or fits[0].score < LEAST_FIT)
            and ask.remark
            and not ask.time
            and terms
            and terms[-1].kind not in TIMES
        ):
            by_remark = self._attribute(replace(ask, words=ask.remark, remark=""))
            if by_remark and by_remark.score > 0.6:
                return replace(
                    by_remark,
                    score=0.8 * by_remark.score,
                    doubts=(doubt(ask.words, "by_remark", remark=ask.remark),),
                )
        if not fits or fits[0].score < LEAST_FIT:
            by_event = (
                self._period(replace(ask, time=words))
                if terms and terms[-1].kind in TIMES and self._is_own_event(terms)
                else None
            )
            if by_event or not fits:
                return by_event
        spares = [self._shown(replace(chosen(ask.words, [fit]), limits=limits), terms) for fit in fits[1:4]]
        self.fact.spares[ask] = spares
        return self._shown(replace(chosen(ask.words, fits), limits=limits), terms)

    def _through_keys(self, terms: Terms, nodes: tuple[Node, ...]) -> Iterator[Fit]:
        """ "account manager", or "account manager name", is the name in the row that `account_manager_id` points to."""
        kind = terms[-1].kind if terms else "id"
        role = terms[:-1] if kind else terms
        if kind not in ("", "name", "code", "number") or not any(term.is_specific for term in role):
            return
        for fit in self._finder.fits((*role, *self._read("id")), nodes, lambda column: column.role == "key")[
            :4
        ]:
            key = (fit.place.label.column.name,)
            target = next(
                (
                    one
                    for one in nodes
                    if one.parent is fit.place.node and one.link and one.link.columns == key
                ),
                None,
            )
            label = target.words.identifying(kind) if target and not target.is_child else None
            if target and label and not fit.lost:
                yield replace(
                    fit,
                    place=Place(target, label),
                    score=_BY_KEY * fit.score,
                    is_exact=fit.is_exact and bool(kind) and target.words.has_one(label.kind),
                )

    def _shown(self, binding: Binding, terms: Terms) -> Binding:
        """With a name's parts joined, a code spelled out, or a date key as its date."""
        place, column = binding.places[0], binding.places[0].label.column
        if place.label.parts:
            value = sql.Call(
                "words", tuple(sql.Column(place.node.alias, part.name) for part in place.label.parts)
            )
            return replace(binding, value=value)
        if (
            any(code.stored != code.meaning for code in column.codes)
            and terms[-1].kind not in ("code", "id")
            and column.role == "code"
        ):
            meanings = tuple((constant(column, code.stored), code.meaning) for code in column.codes)
            return replace(binding, value=sql.Decoded(place.column, meanings))
        if time := self._scope.time(place):
            return replace(binding, value=time.column, time=place)
        return binding

    def _is_own_event(self, terms: Terms) -> bool:
        """下单时间, in a table of orders."""
        return all(
            self._finder.context(self._scope.root, term)[0] > 0.7 for term in terms if term.is_specific
        )

    def _period(self, ask: Ask) -> Binding | None:
        """With no event of its own, it is the period of whatever dates the rows."""
        if not ask.time:
            place = default_time(self._scope)
            return Binding(0.95, "table_date", (place,), None) if place else None
        events = events_in(self._read(ask.time), self._scope, self._finder)
        if not events:
            return None
        event, label = events[0], events[0].place.label.shown
        doubts = (
            ()
            if event.is_exact
            else (doubt(ask.words, "time_guessed", tuple(one.place.id for one in events[1:3]), label=label),)
        )
        time = self._scope.time(event.place)
        return Binding(
            min(0.35 + 0.6 * event.score, 0.9),
            "from_time",
            (event.place,),
            time and time.column,
            time=event.place,
            doubts=doubts,
        )

    def _date_part(self, ask: Ask, part: str) -> Binding | None:
        place = default_time(self._scope)
        time = self._scope.time(place) if place else None
        if not (place and time):
            return None
        calendar = self._scope.calendars.get((place.node, place.label.column.name))
        if calendar and (
            fits := self._finder.fits(self._read("day name" if part == "weekday" else part), [calendar])
        ):
            return replace(chosen(ask.words, fits), score=0.8)
        guess = doubt(ask.words, "time_guessed", label=place.label.shown)
        value = sql.DatePart(time, "hour" if part == "hour" else "weekday")
        return Binding(0.8, "from_time", (place,), value, doubts=(guess,))

    def _subject_fit(self) -> float:
        """Whether the request speaks of this table, and says all of its name."""
        root, spec = self._scope.root, self._spec
        terms = [
            t for text in (*spec.subject, spec.time, *spec.remarks) for t in self._read(text) if t.is_specific
        ]
        said = [likeness_to(root.words, term, root.words.about) for term in dict.fromkeys(terms)]
        mentioned = self._finder.mentioned(root.words)
        named = (
            max(
                sum(mentioned.get(term.text, 0) for term in one) / len(one)
                for one in root.words.subjects
                if one
            )
            if any(root.words.subjects)
            else 0
        )
        return 0.2 * min(sum(value for value in said if value > 0.6), 2.5) + 0.4 * named

    def _choose_time(self) -> set[str]:
        """Returns the words that chose it."""
        fact, spec = self.fact, self._spec
        default = fact.time = default_time(self._scope)
        has_window = any(ask.window and ask.window.start for ask in self._wants.asks) or (
            spec.window and (spec.window.start or spec.window.until)
        )
        if not (has_window or self._wants.period):
            return set()
        for ask in self._wants.asks:
            for event in events_in(self._read(ask.time), self._scope, self._finder)[:1]:
                fact.times[ask.time] = event.place
        grouped = [
            b.time for ask, b in fact.attributes.items() if b.time and (ask.period or ask.role == "group")
        ]
        dated = [b.time for b in fact.measures.values() if b.time and b.score >= LEAST_FIT]
        measured = " ".join(ask.words for ask, b in fact.measures.items() if b.score >= LEAST_FIT)
        others = tuple(
            place.id
            for place in time_places(self._scope)
            if default and place != default and place.node is default.node and is_an_event(place)
        )
        for words, least in (
            (spec.time, 0.35),
            (spec.event, 0.5),
            ("", 0),
            (" ".join(spec.subject), 0.55),
            (measured, 0.7),
        ):
            if not words and not least and (grouped or dated):
                fact.time = (grouped or dated)[0]
                return set()
            events = [
                one for one in events_in(self._read(words), self._scope, self._finder) if one.score >= least
            ]
            if events and not (
                events[0].is_default and words != spec.time and (grouped or dated) and not events[0].is_exact
            ):
                fact.time = events[0].place
                fact.is_time_stated = words == spec.time or (
                    words == spec.event
                    and not any(ask.words[:2] in words for ask in fact.measures if len(dated) > 1)
                )
                rivals = tuple(one.place.id for one in events[1:3] if one.score > events[0].score - 0.1)
                is_clear = (events[0].is_exact and least <= 0.5) or (
                    events[0].is_default and (least <= 0.5 or not others)
                )
                if rivals or not is_clear:
                    fact.doubts.append(doubt(words, "time_guessed", rivals, label=fact.time.label.shown))
                fact.fit += 0.3 * events[0].score * (least <= 0.5)
                return {term.text for term in events[0].terms}
        if default and (spec.time or others):
            fact.doubts.append(
                doubt(spec.time or default.label.shown, "time_guessed", others[:3], label=default.label.shown)
            )
        fact.fit -= 0 if default or shards_for(self._scope.root, spec.window) else 0.8
        return set()

    def _is_said_otherwise(self, limit: Limit) -> bool:
        """Words of a title are no limit if a column, a stated condition or the window is about the same thing."""
        place = limit.places[0] if limit.places else None
        bindings = [b for ask in self._wants.asks if (b := self.fact.best(ask)) and b.score >= LEAST_FIT]
        of_measures = [one.places[0] for b in bindings for one in b.limits]
        is_grouped = any(place in b.places and not b.function for b in bindings) and not limit.is_event
        is_several = isinstance(limit.test, sql.Among)
        is_stated = any(place in one.places for one in self.fact.limits)
        return (
            place in of_measures
            or is_stated
            or (is_grouped and not is_several and self._spec.shape != "rows")
        )

    def _number(self, condition: Condition) -> None:
        """On rows, or on totals if it speaks of a count, a total or one of the report's measures."""
        fact, subject = self.fact, condition.subject
        kind = (
            "amount"
            if pattern(MONEY).fullmatch(condition.unit)
            else _KIND_OF_UNIT.get(condition.unit, condition.unit)
        )
        terms = [term for term in self._read(subject) if not term.is_empty]
        starts = sorted({term.at for term in terms})
        tails = [subject[at:] for at in starts[-4:]]
        phrases = [
            *(f"{one} {kind}".strip() for one in tails),
            *([kind] if kind else []),
            *(subject[:at].strip() for at in starts[1:3]),
        ]
        found: list[tuple[float, Ask, Binding]] = []
        for words in dict.fromkeys(phrases):
            aggregation, of = aggregation_in(words)
            ask = Ask(words, "", aggregation, of, window=self._spec.window)
            self._bind(ask)
            binding = max(
                filter(None, (fact.measures.get(ask), fact.attributes.get(ask))),
                key=lambda one: one.score - 0.25 * (not one.function),
                default=None,
            )
            is_a_number = (
                binding
                and not (kind == "amount" and binding.must_total and not aggregation)
                and (
                    binding.function
                    or (
                        binding.places[0].label.column.type in ("number", "unknown")
                        and binding.places[0].label.column.role != "key"
                    )
                )
            )
            if binding and is_a_number:
                found.append((binding.score + 0.04 * len(self._read(words)) * (words != kind), ask, binding))
        named = self._wants.named(subject) if terms else None
        if not named and (not found or max(one[2].score for one in found) < LEAST_FIT):
            fact.unbound.append(condition)
            return
        fact.fit += 0.3 * max((one[2].score for one in found), default=0.7)
        _, ask, binding = (
            max(found, key=lambda one: one[0]) if found else (0, Ask(subject), Binding(0, "", (), None))
        )
        is_own_rows = any(
            likeness_to(self._scope.root.words, t, [one[-1] for one in self._scope.root.words.subjects])
            > 0.75
            for t in terms[:2]
            if not t.text.endswith("ed")
        )
        is_of_all = bool(pattern(_OF_ALL).search(subject)) and not is_own_rows and binding.function
        alike = (
            want
            for want in self._wants.columns
            if isinstance(want.expression, Ask)
            and (own := fact.measures.get(want.expression))
            and (own.value, own.function) == (binding.value, binding.function)
        )
        named = named or (next(alike, None) if found and (binding.must_total or is_of_all) else None)
        if named and (not found or not is_own_rows or binding.must_total):
            fact.on_totals.append((condition, named.expression))
        elif binding.must_total or is_of_all:
            fact.on_totals.append((condition, ask))
        elif binding.value:
            fact.limits += [
                Limit(condition.text, compared(binding.value, condition), binding.places, binding.doubts),
                *binding.limits,
            ]
        rest = tuple(term for term in terms if term.written not in ask.words)
        limits = self._conditions.describer.limits(subject, rest, implied=True)
        fact.limits += limits.found
        fact.left += [(condition, limits.left)] if limits.left else []


def identity(ask: Ask, binding: Binding) -> object:
    tests = frozenset(limit.test for limit in binding.limits)
    return binding.value, binding.function, tests, binding.time, ask.window, ask.back, ask.time


def _guessed(ask: Ask, binding: Binding) -> Doubt:
    place = binding.places[0]
    return doubt(ask.words, "column_guessed", label=place.label.shown, table=place.node.words.table.label)


def is_said_to_be_a_measure(ask: Ask) -> bool:
    return ask.role == "measure" or is_measure(Item(ask.words, ask.words, aggregation=ask.aggregation))
