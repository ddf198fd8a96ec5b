"""Words that ask for a total, as an aggregate over the root's rows. Each way to get one is a method."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from assetmatch.catalogs.structure.model import Column
from assetmatch.intake.spec.calendar import Window
from assetmatch.intake.spec.comparisons import find_comparisons
from assetmatch.intake.spec.conditions import read_conditions
from assetmatch.intake.spec.items import aggregation_in
from assetmatch.intake.spec.model import Aggregation, Condition
from assetmatch.intake.spec.wordings import pattern, tidy, wording
from assetmatch.matcher.binding.basis import basis_of, held_by, without_basis
from assetmatch.matcher.binding.bound import Binding, Function, Limit, doubt
from assetmatch.matcher.binding.columns import COVERED, LEAST_FIT, SECONDS, ColumnFinder, Fit, likeness_to
from assetmatch.matcher.binding.conditions import ConditionBinder
from assetmatch.matcher.binding.labels import Label, Terms
from assetmatch.matcher.binding.scope import FACTS, Node, Place, Scope
from assetmatch.matcher.binding.stored import is_a_thing, is_stored, window_refusal
from assetmatch.matcher.binding.terms import COUNTS, IDENTIFIERS, SAME, Term
from assetmatch.matcher.binding.wants import Ask, Wants
from assetmatch.semantic.compiler import query as sql

_FUNCTIONS: dict[Aggregation | None, Function] = {"avg": "avg", "max": "max", "min": "min"}
_UNITS = {"hours": r"小时|\bhours\b", "minutes": r"分钟|\bminutes\b", "seconds": r"(?<!毫)秒|\bseconds\b"}
_CLOSE = 0.04
_OTHER_BASIS = 0.39
_LINES = r"明细|详情|分录|(?<![a-z])(?:lines?|items?|details?|dtl)(?![a-z])"


def is_number(column: Column) -> bool:
    return column.role == "measure" or (column.type in ("number", "unknown") and column.role == "attribute")


def chosen(words: str, fits: list[Fit]) -> Binding:
    """The best, with the others that come close to it as its alternatives."""
    best = fits[0]
    rivals = [
        fit for fit in fits[1:] if fit.score > max(LEAST_FIT, best.score - 0.25) and fit.place != best.place
    ]
    is_tied = any(
        fit.score > best.score - _CLOSE and not _is_the_same(fit.place, best.place) for fit in rivals
    )
    options = tuple(dict.fromkeys(fit.place for fit in rivals))[:3]
    guess = doubt(
        words,
        "column_guessed",
        tuple(dict.fromkeys(place.id for place in options)),
        label=best.place.label.shown,
        table=best.place.node.words.table.label,
    )
    is_sure = best.is_exact and not is_tied
    why = "same" if is_sure else "resembles"
    return Binding(
        best.score,
        why,
        (best.place,),
        best.place.column,
        doubts=() if is_sure else (guess,),
        alternatives=options,
    )


def says_aggregation(place: Place, whole: str, inner: str, finder: ColumnFinder) -> bool:
    """平均停留时长 or 最近一次下单日期 may be a column's own name."""
    extra = [term for term in finder.reader.read(whole) if term.text not in inner.lower()]
    return any(
        likeness_to(place.node.words, term, one) >= 0.75 for term in extra for one in place.label.spellings
    )


def _divisor(unit: str, words: str) -> float:
    """From the unit that a column is kept in to that which the words ask for. 0 if they are the same."""
    if unit == "cents":
        return 0 if pattern(r"\bcents\b|[(（]分").search(words) else 100
    asked = next((name for name, said in _UNITS.items() if pattern(said).search(words)), unit)
    return SECONDS[asked] / SECONDS[unit] if unit in SECONDS and asked != unit else 0


def _is_the_same(one: Place, other: Place) -> bool:
    """A key and the key that it points to hold the same values."""
    return any(
        a.node.parent is b.node
        and a.node.link
        and (b.label.column.name, a.label.column.name)
        == (a.node.link.columns[0], a.node.link.target_columns[0])
        for a, b in ((one, other), (other, one))
    )


def _counted(terms: Terms) -> list[Term]:
    """The noun that is counted: "customers", in "customers ordering"."""
    nouns = [term for term in terms if term.is_specific and not term.is_participle]
    if len(nouns) > 1 and nouns[-1].text.endswith("ing") and nouns[-2].written.endswith("s"):
        nouns.pop()
    return nouns[-1:] or list(terms[-1:])


class MeasureBinder:
    def __init__(self, scope: Scope, finder: ColumnFinder, conditions: ConditionBinder, wants: Wants) -> None:
        spec = wants.spec
        self._period, self._remarks = wants.period, "; ".join(spec.remarks)
        self._subject = " ".join(
            [*spec.subject, spec.event, spec.time, *(one.text for one in spec.conditions)]
        )
        self._valued = " ".join(one.subject for one in spec.conditions if "|" in one.subject)
        """The words beside a value, which say what it is a value of."""
        self._scope, self._finder, self._conditions = scope, finder, conditions
        self._reader, self._root = finder.reader, scope.root
        named = " ".join((*scope.root.structure.subject, scope.root.words.table.title))
        self._is_lines = bool(pattern(_LINES).search(named))

    def bindings(self, ask: Ask) -> list[Binding]:
        """Best first."""
        found = list(self._ways(ask))
        if not any(one.score > 0.7 for one in found) or find_comparisons(ask.words):
            found += self._limited_by_clause(ask)
        if ask.remark and not any(one.score > 0.8 and not one.doubts for one in found):
            for clause in ask.remark.split("; "):
                said = tidy(pattern(r"^按|去重$|即算$|^sum of ").sub("", clause)) + "数" * clause.endswith(
                    "去重"
                )
                guess = doubt(ask.words, "by_remark", remark=clause)
                others = self._ways(replace(ask, words=said, aggregation=None, remark="", defined=""))
                found += [replace(one, score=0.85 * one.score, doubts=(*one.doubts, guess)) for one in others]
        found.sort(key=lambda one: -one.score)
        return [self._with_remark(one, ask) for one in found[:4]]

    def _limited_by_clause(self, ask: Ask) -> Iterator[Binding]:
        """评价为“好评”的条数, or "tickets with priority high"."""
        parts = pattern(r"(?P<limit>.+)的(?P<measure>.+)").fullmatch(ask.words)
        parts = parts or pattern(
            r"(?P<measure>.+?) (?:with|whose|where|that|which|who) (?P<limit>.+)"
        ).fullmatch(ask.words)
        if not parts:
            return
        bound = [self._conditions.bind(one) for one in self._conditions_in(parts["limit"])]
        limits = tuple(limit for one in bound if one for limit in one.found)
        if limits and all(one and not one.left for one in bound):
            aggregation, of = aggregation_in(parts["measure"])
            for binding in self._ways(replace(ask, words=parts["measure"], aggregation=aggregation, of=of)):
                yield self._limited(replace(binding, score=0.95 * binding.score), limits)

    def _ways(self, ask: Ask) -> Iterator[Binding]:
        whole = without_basis(ask.words)
        inner = without_basis(ask.of) if ask.aggregation else whole
        function = _FUNCTIONS.get(ask.aggregation)
        if ask.aggregation and not self._is_the_rows(inner):
            stored = self._column(ask, whole, None)
            yield from (
                one
                for one in stored
                if not function or says_aggregation(one.places[0], whole, inner, self._finder)
            )
        if ask.aggregation != "distinct" and (function or not self._is_the_rows(inner)):
            yield from self._column(ask, inner, function)
            yield from self._price_times_quantity(ask, inner, function)
        if function in ("min", "max"):
            yield from self._extreme_time(inner, function)
        elif not function and (not is_stored(self._root.words) or self._root.structure.kind == "summary"):
            yield from self._count(ask, inner)
        elif not function and self._root.structure.kind == "windows":
            yield from self._people_with_any(ask, inner)

    def _is_the_rows(self, words: str) -> bool:
        """ "Total orders" counts the orders, though `order_total` has the same words."""
        terms, root = self._reader.read(words), self._root.words
        is_plural = (
            len(terms) == 1
            and terms[0].written.lower().endswith("s")
            and terms[0].text != "sales"
            and not terms[0].kind
        )
        return (
            is_plural
            and not is_stored(root)
            and likeness_to(root, terms[0], [one[-1] for one in root.subjects]) >= SAME
        )

    def _people_with_any(self, ask: Ask, words: str) -> Iterator[Binding]:
        """In a table of each user's totals for some spans, 支付人数 counts those whose total is not 0."""
        *event, head = self._reader.read(words) or [None]
        if not (event and head and head.kind == "people"):
            return
        named = "".join(term.written for term in event if term)
        totals = [
            one
            for kind in ("次数", "金额")
            for one in self._column(ask, f"{named} {kind}", None)
            if one.score > 0.7
        ]
        for (people, _), total in product(self._distinct((), head), totals[:1]):
            if total.value:
                guess = doubt(
                    ask.words,
                    "count_guessed",
                    label=people.places[0].label.shown,
                    table=self._root.words.table.label,
                )
                limit = Limit(words, sql.Compare(">", total.value, sql.Constant(0)), total.places)
                yield replace(
                    people, score=0.8 * people.score, must_total=True, limits=(limit,), doubts=(guess,)
                )

    def _column(self, ask: Ask, words: str, function: Function | None) -> Iterator[Binding]:
        terms = self._reader.read(words)
        remark = "; ".join(filter(None, (ask.words if words != ask.words else "", ask.remark, self._remarks)))
        nodes = self._scope.nodes if function in ("min", "max") else [self._root]
        fits = self._finder.fits(terms, nodes, is_number, remark)
        if amount := self._as_an_amount(terms, fits[0] if fits else None):
            terms = amount
            fits = [
                replace(fit, is_exact=False) for fit in self._finder.fits(terms, nodes, is_number, remark)
            ]
        limits: tuple[Limit, ...] = ()
        if fits and fits[0].lost:
            limits, left = self._qualified(ask, words, fits[0].lost)
            if len(left) < len(fits[0].lost):
                kept = tuple(term for term in terms if term not in fits[0].lost or term in left)
                fits = self._finder.fits(kept, nodes, is_number, remark)
                fits = [replace(fit, score=0.95 * fit.score) for fit in fits]
        if function and terms and (self._finder.context(self._root, terms[-1])[0] >= 0.7):
            fits += [
                replace(fit, score=0.8 * fit.score, is_exact=False)
                for fit in self._finder.fits(self._reader.read("amount"), nodes, is_number)
            ]
        fits = sorted(
            (self._by_additivity(fit, terms, function, ask.window) for fit in fits),
            key=lambda fit: -fit.score,
        )
        refusals = {
            fit.place: window_refusal(self._root.words, fit.place.label.column, ask.window, self._period)
            for fit in fits
        }
        if fits and refusals[fits[0].place] and fits[0].score >= LEAST_FIT:
            yield Binding(0.3, refusals[fits[0].place], (fits[0].place,), None)
        elif not any(fit.score > 0.7 for fit in fits) and basis_of(remark):
            contradicted = [
                fit
                for fit in self._finder.fits(terms, nodes, is_number)
                if fit.is_exact and fit.place not in refusals
            ]
            yield from (Binding(_OTHER_BASIS, "other_basis", (fit.place,), None) for fit in contradicted[:1])
        fits = [fit for fit in fits if not refusals[fit.place]]
        for at in range(min(len(fits), 3)):
            yield self._limited(self._aggregate(ask, fits[at:], function), limits)

    def _as_an_amount(self, terms: Terms, best: Fit | None) -> Terms:
        """ "sales" and "net invoiced" leave the word "amount" unsaid, and "freight charge" has another for it."""
        amount, is_poor = self._reader.read("amount"), not best or best.score < 0.7
        if not terms or (best and best.is_exact):
            return ()
        if terms[-1].text in ("sales", "销售") or (is_poor and terms[-1].is_participle):
            return (*terms, *amount)
        is_qualified = any(term.is_specific and not term.text.endswith("ing") for term in terms[:-1])
        is_lacking = not best or best.score < LEAST_FIT
        return (
            (*terms[:-1], *amount)
            if is_lacking and is_qualified and terms[-1].text.rstrip("s") in ("charge", "fee")
            else ()
        )

    def _aggregate(self, ask: Ask, fits: list[Fit], function: Function | None) -> Binding:
        binding, place = chosen(ask.words, fits), fits[0].place
        column = place.label.column
        adds_up = column.additivity != "none" and column.role == "measure"
        is_total = adds_up or ask.aggregation == "sum" or is_stored(self._root.words)
        value: sql.Value = place.column if column.type != "text" else sql.Call("number", (place.column,))
        if divisor := _divisor(column.unit, f"{ask.words} {ask.remark}"):
            value = sql.Arithmetic("/", value, sql.Constant(divisor))
            changed = doubt(ask.words, "unit_changed", label=place.label.shown, unit=column.unit)
            binding = replace(binding, why="formula", doubts=(*binding.doubts, changed))
        return replace(
            binding,
            value=value,
            function=function or ("sum" if is_total else None),
            must_total=bool(function),
        )

    def _by_additivity(self, fit: Fit, terms: Terms, function: Function | None, window: Window | None) -> Fit:
        """Asked for an amount or a number of things, a unit price or a rate is unlikely to be meant."""
        is_total = not function and any(
            term.kind in ("amount", *COUNTS) or term.key == self._reader.key("销售") for term in terms
        )
        is_price = any(term.key == self._reader.key("价格") for term in terms)
        if is_a_thing(self._root.words) and window and window.start:
            # A product's 销量 is its total so far, whenever the product was made.
            fit = replace(fit, score=0.6 * fit.score, is_exact=False)
        if (
            is_total
            and not is_price
            and fit.place.label.column.additivity == "none"
            and not is_stored(self._root.words)
        ):
            return replace(fit, score=0.55 * fit.score, is_exact=False)
        return fit

    def _qualified(self, ask: Ask, words: str, terms: Terms) -> tuple[tuple[Limit, ...], Terms]:
        """Words of a measure that say which rows it is over, and those that find no place."""
        elsewhere = f"{ask.defined} {self._valued}".lower()
        terms = tuple(
            term
            for term in terms
            if not re.search(rf"(?<![a-z]){re.escape(term.written.lower())}(?![a-z])", elsewhere)
        )
        limits = self._conditions.describer.limits(words, terms, in_name=True)
        states, left = self._conditions.states_in(limits.left, Condition(words, words))
        return (*limits.found, *states), left

    def _limited(self, binding: Binding, limits: tuple[Limit, ...]) -> Binding:
        events = [limit.places[0] for limit in limits if limit.is_event]
        doubts = (*binding.doubts, *(one for limit in limits for one in limit.doubts))
        return replace(
            binding,
            limits=(*binding.limits, *limits),
            time=binding.time or next(iter(events), None),
            doubts=doubts,
        )

    def _with_remark(self, binding: Binding, ask: Ask) -> Binding:
        """A definition in words may say which rows count, and whether refunds are taken off."""
        if not ask.remark or not binding.function:
            return binding
        if ask.defined and is_stored(self._root.words) and not basis_of(ask.remark):
            binding = replace(binding, score=0.7 * binding.score)
        if ask.defined and not basis_of(ask.remark):
            for condition in self._conditions_in(ask.remark):
                limits = (
                    self._conditions.bind(condition)
                    if condition.operator
                    else self._conditions.describer.limits(
                        condition.subject,
                        negated=condition.negated,
                        in_name=True,
                        implied=not wording("negation").search(condition.subject)
                        and not condition.text.isascii(),
                    )
                    if not condition.text.isascii()
                    else self._conditions.bind(condition)
                )
                binding = self._limited(
                    binding,
                    tuple(one for one in (limits.found if limits else ()) if one not in binding.limits),
                )
        if basis_of(ask.remark).get("refunds") == "net" and binding.value:
            column = binding.places[0].label.column
            if basis_of(f"{column.title}; {column.description}").get("refunds") != "net":
                fits = self._finder.fits(self._reader.read("refund amount"), [self._root], is_number)
                if not fits or fits[0].lost or fits[0].place in binding.places:
                    return replace(binding, score=0.3 * binding.score)
                refunded = sql.Call("coalesce", (fits[0].place.column, sql.Constant(0)))
                value = sql.Arithmetic("-", binding.value, refunded)
                binding = replace(
                    binding, value=value, places=(*binding.places, fits[0].place), why="formula"
                )
        guess = doubt(ask.words, "by_remark", remark=ask.remark)
        column = binding.places[0].label.column
        held = held_by(column)
        asked = basis_of(ask.remark)
        is_confirmed = asked and asked.items() <= held.items() and not ask.defined
        return (
            binding
            if is_confirmed or guess in binding.doubts
            else replace(binding, doubts=(*binding.doubts, guess))
        )

    def _conditions_in(self, remark: str) -> list[Condition]:
        return [one for clause in remark.split("; ") for one in read_conditions(clause)]

    def _price_times_quantity(self, ask: Ask, words: str, function: Function | None) -> Iterator[Binding]:
        terms = self._reader.read(words)
        sales = self._reader.key("销售")
        if not (any(term.kind == "amount" for term in terms) or (terms and terms[-1].key == sales)) or any(
            term.kind in COUNTS for term in terms
        ):
            return
        prices = self._finder.fits(
            self._reader.read("销售 价格"),
            [self._root],
            lambda column: is_number(column) and column.additivity == "none",
        )
        prices += self._finder.fits(
            self._reader.read("价格"),
            [self._root],
            lambda column: is_number(column) and column.additivity == "none",
        )
        quantities = self._finder.fits(self._reader.read("件数"), [self._root], is_number)
        if (
            not (prices and quantities)
            or min(max(fit.score for fit in prices), quantities[0].score) < LEAST_FIT
        ):
            return
        price, quantity = max(prices, key=lambda fit: fit.score).place, quantities[0].place
        others = tuple(
            t for t in terms if t.is_specific and self._reader.likeness(t, self._reader.read("销售")[0]) < 0.7
        )
        limits, left = self._qualified(ask, words, others)
        formula = f"{price.label.shown} × {quantity.label.shown}"
        binding = Binding(
            (0.5 if "in" in basis_of(f"{ask.words} {ask.remark}").values() else 0.74) * 0.4 ** len(left),
            "formula",
            (price, quantity),
            sql.Arithmetic("*", price.column, quantity.column),
            function or "sum",
            must_total=bool(function),
            doubts=(doubt(ask.words, "formula_assumed", formula=formula),),
        )
        yield self._limited(binding, limits)

    def _extreme_time(self, words: str, function: Function) -> Iterator[Binding]:
        fits = self._finder.fits(
            self._reader.read(words), self._scope.headers, lambda column: column.role == "time"
        )
        if fits and (time := self._scope.time(fits[0].place)):
            yield replace(
                chosen(words, fits),
                value=time.column,
                function=function,
                must_total=True,
                score=0.95 * fits[0].score,
            )

    def _count(self, ask: Ask, words: str) -> Iterator[Binding]:
        terms = self._reader.read(words)
        heads = [term for term in terms if term.kind]
        is_plural = (
            words.isascii()
            and not heads
            and any(t.written.lower().endswith("s") and t.text != "sales" for t in terms)
        )
        if not (
            is_plural
            or (heads and heads[-1].kind in COUNTS)
            or (not heads and ask.aggregation in ("count", "distinct"))
        ):
            return
        head = heads[-1] if heads else None
        rest = tuple(term for term in terms if not term.kind and not term.is_empty)
        sure = 1.0 if head or ask.role == "measure" else 0.85
        if head and head.kind == "pieces":
            sure = 0.6
        if (
            is_plural
            and any(term.text in ("sold", "bought", "ordered", "shipped", "returned") for term in terms)
            and not pattern(_LINES + "|orders|tickets").search(words)
            and ask.aggregation != "distinct"
            and "different" not in ask.remark
        ):
            verb = next(term.text for term in terms if term.is_participle)
            yield from (
                replace(
                    one,
                    score=0.98 * one.score,
                    doubts=(
                        *one.doubts,
                        doubt(
                            ask.words,
                            "column_guessed",
                            label=one.places[0].label.shown,
                            table=self._root.words.table.label,
                        ),
                    ),
                )
                for one in self._column(ask, f"units {verb}", None)
            )
            sure = 0.7
        for binding, counted in (*self._distinct(rest, head), *self._rows(rest, head)):
            others = tuple(term for term in rest if term not in counted)
            near = [
                max(self._finder.context(node, term)[0] for node in self._scope.headers) for term in others
            ]
            limits, left = self._qualified(
                ask, words, tuple(t for t, value in zip(others, near, strict=True) if value < 0.9)
            )
            placed = {term for term in others if any(term.written in limit.words for limit in limits)}
            fitting = [
                1 if term in placed or term.is_soft else max(value, 0.7)
                for term, value in zip(others, near, strict=True)
                if term not in left
            ]
            is_all_placed = not left
            left = tuple(
                term
                for term in left
                if (len(term.text) > 1 or term.text.isdigit())
                and not (
                    term.is_participle
                    and self._root.structure.kind in FACTS
                    and (counted or (head and head.kind == "times"))
                )
            )
            score = sure * binding.score * min(fitting, default=1)
            is_near = all(self._root.words.alike(term) for term in left) and not any(
                term.text.isascii() for term in left
            )
            score *= 1 if not left else 0.45 if is_near else 0.38
            score *= 0.72 if self._is_of_another_event(binding, others) else 1
            is_of_parent = limits and all(limit.places[0].node.parent for limit in limits)
            score *= 0.8 if is_of_parent and not (binding.value or counted) else 1
            is_sure = is_all_placed and not binding.doubts and min(fitting, default=1) > 0.9 and sure == 1
            table = self._root.words.table.label
            guess = doubt(
                ask.words,
                "count_guessed" if binding.value else "rows_guessed",
                label=binding.places[0].label.shown,
                table=table,
            )
            yield self._limited(
                replace(binding, score=score, must_total=True, doubts=() if is_sure else (guess,)), limits
            )

    def _is_of_another_event(self, binding: Binding, others: Terms) -> bool:
        """The orders in a table of payments are only those that were paid, which a bare 订单数 does not say."""
        place, root = binding.places[0], self._root.words
        order = self._reader.key("订单")
        is_of_orders = binding.value and any(
            term.key == order for one in place.label.spellings for term in one
        )
        events = [term for term in root.about if term.is_specific and self._reader.follows_an_order(term)]
        said = (*others, *self._reader.read(self._subject))
        return bool(is_of_orders and events) and not any(
            likeness_to(root, term, events) >= 0.75 for term in said
        )

    def _distinct(self, rest: Terms, head: Term | None) -> Iterator[tuple[Binding, Terms]]:
        """下单人数 from a user's id, and 订单数 from the order's, in a table of order lines."""
        is_people = bool(head and head.kind == "people")
        is_orders = bool(head and head.text in ("单数", "单量", "笔数"))
        nouns = _counted(rest)
        for node in self._scope.headers:
            for label in node.words.labels:
                column = label.column
                if (
                    column.role not in ("key", "attribute", "code")
                    or label.parts
                    or (
                        node is self._root
                        and (node.structure.key == (column.name,) or self._is_own_number(label))
                    )
                    or (node is not self._root and node.structure.key == (column.name,))
                ):
                    continue
                place = Place(node, label)
                target = next(
                    (
                        one
                        for one in self._scope.nodes
                        if one.parent is node and one.link and one.link.columns == (column.name,)
                    ),
                    None,
                )
                own = [term for one in label.spellings for term in one if not term.kind]
                last = [t for one in label.spellings for t in [t for t in one if not t.kind][-1:]]

                def naming(
                    term: Term, among: list[Term], node: Node = node, target: Node | None = target
                ) -> float:
                    by_target = (
                        likeness_to(target.words, term, [one[-1] for one in target.words.subjects])
                        if target
                        else 0
                    )
                    return max(likeness_to(node.words, term, among), 0.98 * by_target)

                is_key = column.role == "key" or label.kind in IDENTIFIERS
                counted = tuple(term for term in rest if naming(term, own) >= 0.7)
                if is_people and is_key:
                    about = [*last, *(one[-1] for one in (target.words.subjects if target else ()))]
                    people = [term for term in about if self._reader.is_person(term)]
                    is_named = any(self._reader.is_person(term) for term in counted)
                    score = (
                        0.97
                        if is_named
                        else 0.93
                        if any(term.key == self._reader.customer for term in people)
                        else 0.85
                    ) * bool(people)
                elif is_orders and is_key and self._is_lines:
                    is_header = target is None or target.structure.kind in ("events", "milestones")
                    score = (
                        0.9
                        * is_header
                        * any(
                            term.key == self._reader.key("订单") or term.text.endswith("单") for term in last
                        )
                    )
                    counted = ()
                else:
                    score = max((naming(noun, last) for noun in nouns), default=0) * (
                        0.75 if not is_key or (label.kind == "code" and not target) else 0.97
                    )
                    score *= 0.6 if head and head.kind == "times" else 1
                    is_own = (
                        node is self._root
                        and not target
                        and label.kind == "number"
                        and not self._is_lines
                        and any(likeness_to(node.words, noun, node.words.about) >= SAME for noun in nouns)
                    )
                    score *= 0 if not is_key and score < 0.72 else 0.8 if is_own else 1
                if score >= COVERED:
                    mentioned = self._finder.mentioned(node.words)
                    unsaid = [
                        term
                        for term in label.spellings[0]
                        if term.is_specific and term not in last and mentioned.get(term.text, 0) < COVERED
                    ]
                    score *= node.nearness * (0.92 if unsaid else 1) * (1 if target or not is_key else 0.99)
                    doubts = () if score > 0.87 and not unsaid else (doubt("", ""),)
                    yield (
                        Binding(score, "distinct", (place,), place.column, "count_distinct", doubts=doubts),
                        counted,
                    )

    def _is_own_number(self, label: Label) -> bool:
        """订单编号 in a table of orders, which are better counted as rows."""
        heads = {one[-1].key for one in self._root.words.subjects if one}
        return (
            bool(self._root.structure.key)
            and not self._is_lines
            and all(term.kind or term.key in heads for term in label.spellings[0])
            and not any(label.column.name in link.columns for link in self._root.structure.links)
        )

    def _rows(self, rest: Terms, head: Term | None) -> Iterator[tuple[Binding, Terms]]:
        """支付次数 from a table with a row for each payment."""
        words, structure = self._root.words, self._root.structure
        if is_stored(words) or not words.labels:
            return
        nouns = _counted(rest)
        heads = [one[-1] for one in words.subjects]
        if head and head.kind == "people":
            is_one_each = structure.kind not in FACTS and any(map(self._reader.is_person, heads))
            score, counted = (
                0.95 * is_one_each,
                tuple(t for t in nouns if likeness_to(words, t, heads) >= 0.7),
            )
        else:
            by_head = max((likeness_to(words, noun, heads) for noun in nouns), default=0)
            by_name = max((likeness_to(words, noun, words.about) for noun in nouns), default=0)
            is_record = any(map(self._reader.is_record, nouns))
            score, counted = (
                max(
                    0.96 * by_head,
                    (0.82 if structure.kind in FACTS else 0.68) * by_name,
                    (0.8 if structure.kind in FACTS else 0.55) * is_record,
                ),
                tuple(nouns),
            )
            if score < 0.6 or (head and head.kind == "times"):
                is_event = structure.kind in ("events", "milestones", "bridge") or not nouns
                score, counted = (
                    (0.9 if head and head.kind == "times" else 0.72) * (1 if is_event else 0.8),
                    (),
                )
            if self._is_lines and not any(pattern(_LINES).search(noun.text) for noun in nouns):
                score *= 0.88
        key = words.by_name.get(structure.key[0]) if structure.key else None
        label = key or next((one for one in words.labels if one.column.role == "key"), words.labels[0])
        if score >= COVERED:
            yield (
                Binding(
                    score,
                    "rows",
                    (Place(self._root, label),),
                    None,
                    "count",
                    doubts=() if score >= 0.9 * SAME else (doubt("", ""),),
                ),
                counted,
            )
