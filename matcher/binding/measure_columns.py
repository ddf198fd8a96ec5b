"""A measure that is an aggregate of columns: of one number, of price × quantity, or of a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from assetmatch.catalogs.structure.model import Column
from assetmatch.matcher.binding.basis import basis_of
from assetmatch.matcher.binding.bound import Binding, Function, Limit, doubt
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.fit_choice import chosen
from assetmatch.matcher.binding.fit_kinds import is_number
from assetmatch.matcher.binding.fit_score import GOOD_FIT, LEAST_FIT, Fit
from assetmatch.matcher.binding.measure_limits import MeasureLimiter, limited
from assetmatch.matcher.binding.scope import Node, Place, Scope
from assetmatch.matcher.binding.stored import is_a_thing, is_stored, window_refusal
from assetmatch.matcher.binding.terms import ALIKE, COUNTS, Terms
from assetmatch.matcher.binding.units import divisor
from assetmatch.matcher.binding.wants import Ask, Wants
from assetmatch.semantic.compiler import query as sql

_MOST_COLUMNS = 3

# The scores of refusals are under `LEAST_FIT`, so they only explain a gap.
_OTHER_WINDOW, _OTHER_BASIS = 0.3, 0.39
_PRICE_TIMES_QUANTITY, _PRICE_TIMES_QUANTITY_WITHOUT_EXTRAS = 0.74, 0.5

# What is left of a score after each doubt.
_WORDS_AS_LIMITS = _EXTREME_TIME = 0.95
_AMOUNT_OF_THE_ROWS = 0.8
_LIFETIME_TOTAL_IN_A_WINDOW = 0.6
_DOES_NOT_ADD_UP = 0.55
_UNPLACED_WORD = 0.4


class ColumnMeasures:
    """Binds measures to the columns of one scope. A `function` of None leaves the aggregate to the column."""

    def __init__(self, scope: Scope, finder: ColumnFinder, limiter: MeasureLimiter, wants: Wants) -> None:
        self._scope, self._finder, self._limiter = scope, finder, limiter
        self._reader, self._root = finder.reader, scope.root
        self._period, self._remarks = wants.period, "; ".join(wants.spec.remarks)

    def of_one_column(self, ask: Ask, words: str, function: Function | None) -> Iterator[Binding]:
        """Aggregates of the numbers that fit the words best, after any refusal of the one that is meant."""
        remark = "; ".join(filter(None, (ask.words if words != ask.words else "", ask.remark, self._remarks)))
        nodes = self._scope.nodes if function in ("min", "max") else [self._root]
        terms, fits = self._numbers(self._reader.read(words), nodes, remark)
        limits: tuple[Limit, ...] = ()
        if fits and fits[0].lost:
            lost = fits[0].lost
            named = self._limiter.in_name(ask, words, lost)
            limits = named.found
            if len(named.left) < len(lost):
                kept = tuple(term for term in terms if term not in lost or term in named.left)
                fits = self._finder.fits(kept, nodes, is_number, remark)
                fits = [replace(fit, score=_WORDS_AS_LIMITS * fit.score) for fit in fits]
        if function:
            fits += self._amounts_of_the_rows(terms, nodes)
        fits = [self._by_additivity(fit, ask, terms, function) for fit in fits]
        fits.sort(key=lambda fit: -fit.score)

        if refusal := self._of_other_window(ask, fits) or self._of_other_basis(terms, nodes, remark, fits):
            yield refusal
        fits = [fit for fit in fits if not self._window_refusal(ask, fit.place)]
        for at in range(min(len(fits), _MOST_COLUMNS)):
            yield limited(self._aggregate(ask, fits[at:], function), limits)

    def price_times_quantity(self, ask: Ask, words: str, function: Function | None) -> Iterator[Binding]:
        """An amount, such as 销售额, from a table that has a unit price and a quantity."""
        terms = self._reader.read(words)
        if not self._asks_for_an_amount(terms):
            return
        price = self._best_in_root(("销售 价格", "价格"), _may_be_a_price)
        quantity = self._best_in_root(("件数",), is_number)
        if not (price and quantity):
            return
        sales = self._reader.read("销售")[0]
        others = tuple(
            term for term in terms if term.is_specific and self._reader.likeness(term, sales) < ALIKE
        )
        limits = self._limiter.in_name(ask, words, others)
        wants_extras = "in" in basis_of(f"{ask.words} {ask.remark}").values()
        score = _PRICE_TIMES_QUANTITY_WITHOUT_EXTRAS if wants_extras else _PRICE_TIMES_QUANTITY
        formula = f"{price.label.shown} × {quantity.label.shown}"
        binding = Binding(
            score * _UNPLACED_WORD ** len(limits.left),
            "formula",
            (price, quantity),
            sql.Arithmetic("*", price.column, quantity.column),
            function or "sum",
            must_total=bool(function),
            doubts=(doubt(ask.words, "formula_assumed", formula=formula),),
        )
        yield limited(binding, limits.found)

    def extreme_time(self, words: str, function: Function) -> Iterator[Binding]:
        """The earliest or the latest of a time, as in "last order date"."""
        terms = self._reader.read(words)
        fits = self._finder.fits(terms, self._scope.headers, lambda column: column.role == "time")
        if fits and (time := self._scope.time(fits[0].place)):
            score = _EXTREME_TIME * fits[0].score
            yield replace(
                chosen(words, fits), score=score, value=time.column, function=function, must_total=True
            )

    def _numbers(self, terms: Terms, nodes: list[Node], remark: str) -> tuple[Terms, list[Fit]]:
        """The numbers that fit the terms, and the terms as they were read to find them."""
        fits = self._finder.fits(terms, nodes, is_number, remark)
        amount = self._as_an_amount(terms, fits[0] if fits else None)
        if not amount:
            return terms, fits
        return amount, [
            replace(fit, is_exact=False) for fit in self._finder.fits(amount, nodes, is_number, remark)
        ]

    def _as_an_amount(self, terms: Terms, best: Fit | None) -> Terms:
        """The terms with "amount" as their head, or none if they are better left as they are.

        "Sales" and "net invoiced" leave that word unsaid, and "freight charge" has another for it.
        """
        if not terms or (best and best.is_exact):
            return ()
        *qualifiers, head = terms
        amount, score = self._reader.read("amount"), best.score if best else 0
        if head.text in ("sales", "销售") or (head.is_participle and score < GOOD_FIT):
            return (*terms, *amount)
        is_qualified = any(term.is_specific and not term.text.endswith("ing") for term in qualifiers)
        if score < LEAST_FIT and is_qualified and head.text.rstrip("s") in ("charge", "fee"):
            return (*qualifiers, *amount)
        return ()

    def _amounts_of_the_rows(self, terms: Terms, nodes: list[Node]) -> list[Fit]:
        """The "average order" or the "largest invoice" is measured by its amount."""
        if not terms or self._finder.context(self._root, terms[-1]).own < ALIKE:
            return []
        amounts = self._finder.fits(self._reader.read("amount"), nodes, is_number)
        return [_doubted(fit, _AMOUNT_OF_THE_ROWS) for fit in amounts]

    def _by_additivity(self, fit: Fit, ask: Ask, terms: Terms, function: Function | None) -> Fit:
        """Lowers the fit of a column whose sum would not be the total that is asked for."""
        root = self._root.words
        if ask.window and ask.window.start and is_a_thing(root):
            # A product's 销量 is its total so far, whenever the product was made.
            fit = _doubted(fit, _LIFETIME_TOTAL_IN_A_WINDOW)
        is_rate_or_price = fit.place.label.column.additivity == "none" and not is_stored(root)
        if is_rate_or_price and not function and self._asks_for_a_total(terms):
            fit = _doubted(fit, _DOES_NOT_ADD_UP)
        return fit

    def _asks_for_a_total(self, terms: Terms) -> bool:
        """They name an amount or a number of things, and no price."""
        keys = {term.key for term in terms}
        if self._reader.key("价格") in keys:
            return False
        return self._reader.key("销售") in keys or any(term.kind in ("amount", *COUNTS) for term in terms)

    def _asks_for_an_amount(self, terms: Terms) -> bool:
        """They name money, and no number of things."""
        if not terms or any(term.kind in COUNTS for term in terms):
            return False
        return terms[-1].key == self._reader.key("销售") or any(term.kind == "amount" for term in terms)

    def _best_in_root(self, names: tuple[str, ...], accepts: Callable[[Column], bool]) -> Place | None:
        """The root's number that fits any of the names best, if one serves."""
        fits = [
            fit for name in names for fit in self._finder.fits(self._reader.read(name), [self._root], accepts)
        ]
        best = max(fits, key=lambda fit: fit.score, default=None)
        return best.place if best and best.score >= LEAST_FIT else None

    def _window_refusal(self, ask: Ask, place: Place) -> str:
        return window_refusal(self._root.words, place.label.column, ask.window, self._period)

    def _of_other_window(self, ask: Ask, fits: list[Fit]) -> Binding | None:
        """A refusal, if the best column is a total that is stored for another span."""
        if not fits or fits[0].score < LEAST_FIT:
            return None
        why = self._window_refusal(ask, fits[0].place)
        return Binding(_OTHER_WINDOW, why, (fits[0].place,), None) if why else None

    def _of_other_basis(
        self, terms: Terms, nodes: list[Node], remark: str, fits: list[Fit]
    ) -> Binding | None:
        """A refusal, if nothing fits well because the remark contradicts the column of that very name."""
        if any(fit.score > GOOD_FIT for fit in fits) or not basis_of(remark):
            return None
        allowed = {fit.place for fit in fits}
        for fit in self._finder.fits(terms, nodes, is_number):
            if fit.is_exact and fit.place not in allowed:
                return Binding(_OTHER_BASIS, "other_basis", (fit.place,), None)
        return None

    def _aggregate(self, ask: Ask, fits: list[Fit], function: Function | None) -> Binding:
        """The first of the fits, in the unit that is asked for, and summed by default if it adds up."""
        binding, place = chosen(ask.words, fits), fits[0].place
        column = place.label.column
        value: sql.Value = sql.Call("number", (place.column,)) if column.type == "text" else place.column
        if size := divisor(column, f"{ask.words} {ask.remark}"):
            value = sql.Arithmetic("/", value, sql.Constant(int(size) if size == int(size) else size))
            changed = doubt(ask.words, "unit_changed", label=place.label.shown, unit=column.unit)
            if not column.unit:
                changed = doubt(ask.words, "formula_assumed", formula=f"{place.label.shown} / {size:.0f}")
            binding = replace(binding, why="formula", doubts=(*binding.doubts, changed))
        if function:
            return replace(binding, value=value, function=function, must_total=True)
        adds_up = column.additivity != "none" and column.role == "measure"
        is_total = adds_up or ask.aggregation == "sum" or is_stored(self._root.words)
        return replace(binding, value=value, function="sum" if is_total else None)


def _doubted(fit: Fit, factor: float) -> Fit:
    return replace(fit, score=factor * fit.score, is_exact=False)


def _may_be_a_price(column: Column) -> bool:
    return is_number(column) and column.additivity == "none"
