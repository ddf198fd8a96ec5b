"""A formula that is worked out for each row: price × quantity, or the days between two dates."""

from dataclasses import replace
from typing import Literal

from assetmatch.intake.spec.model import Formula, Number, Operand, Operation
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.basis import without_basis
from assetmatch.matcher.binding.bound import Binding, Function
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.fit_choice import chosen
from assetmatch.matcher.binding.fit_kinds import is_number
from assetmatch.matcher.binding.fit_score import Fit
from assetmatch.matcher.binding.scope import Scope
from assetmatch.matcher.binding.terms import TIMES
from assetmatch.matcher.binding.times import events_in
from assetmatch.matcher.binding.units import duration_asked
from assetmatch.matcher.binding.wants import Ask
from assetmatch.semantic.compiler import query as sql

_Unit = Literal["day", "hour", "minute", "second"]
_UNITS: dict[str, _Unit] = {"hours": "hour", "minutes": "minute", "seconds": "second"}
_NOW = r"today(?:'s date)?|now|current date|今天|当前(?:日期|时间)"
_AFTER_A_TIME = r",.*| in (?:hours|days|minutes)$"
_LEAST_TIME_FIT = 0.45


def row_formula(ask: Ask, scope: Scope, finder: ColumnFinder) -> Binding | None:
    """The aggregate of the ask's formula. None unless every operand is found, and one is in the root."""
    binding = _FormulaBinder(ask, scope, finder).bind(ask.formula) if ask.formula else None
    if not binding or not any(place.node is scope.root for place in binding.places):
        return None
    function: Function = ask.aggregation if ask.aggregation in ("avg", "min", "max") else "sum"
    return replace(binding, why="formula", function=function, must_total=function != "sum", alternatives=())


class _FormulaBinder:
    def __init__(self, ask: Ask, scope: Scope, finder: ColumnFinder) -> None:
        self._scope, self._finder = scope, finder
        self._asked_unit = duration_asked(f"{ask.words} {ask.remark}")

    def bind(self, formula: Formula) -> Binding | None:
        """The value of the formula in one row."""
        if isinstance(formula, Number):
            return Binding(1, "formula", (), sql.Constant(formula.value))
        if isinstance(formula, Operand):
            return self._number(formula.words)
        return self._elapsed(formula) or self._arithmetic(formula)

    def _arithmetic(self, operation: Operation) -> Binding | None:
        left, right = self.bind(operation.left), self.bind(operation.right)
        if not (left and right and left.value and right.value):
            return None
        return _combined(left, right, sql.Arithmetic(operation.operator, left.value, right.value))

    def _elapsed(self, operation: Operation) -> Binding | None:
        """The time between two columns, or from one until now: 签收时间 - 发货时间, "today - due date"."""
        left, right = operation.left, operation.right
        if operation.operator != "-" or not (isinstance(left, Operand) and isinstance(right, Operand)):
            return None
        start = self._time(right.words) if self._asked_unit != "milliseconds" else None
        since = self._scope.time(start.places[0]) if start else None
        if not (start and since):
            return None
        if pattern(_NOW).fullmatch(left.words):
            return _combined(start, start, sql.Elapsed(since, None, self._unit()))
        end = self._time(left.words)
        until = self._scope.time(end.places[0]) if end else None
        if not (end and until) or since == until:
            return None
        return _combined(end, start, sql.Elapsed(since, until, self._unit()))

    def _unit(self) -> _Unit:
        """The unit that an elapsed time is asked in. It is days unless the words name another."""
        return _UNITS.get(self._asked_unit, "day")

    def _number(self, words: str) -> Binding | None:
        terms = self._finder.reader.read(without_basis(words))
        fits = self._finder.fits(terms, self._scope.nodes, is_number, remark=words)
        return chosen(words, fits) if fits else None

    def _time(self, words: str) -> Binding | None:
        """The time column that the words name. "Shipped" is read as "shipped time"."""
        reader = self._finder.reader
        terms = reader.read(pattern(_AFTER_A_TIME).sub("", words))
        if not any(term.kind in TIMES for term in terms):
            terms = (*terms, *reader.read("time"))
        fits = self._finder.fits(terms, self._scope.nodes, lambda column: column.role == "time")
        if fits and fits[0].score > _LEAST_TIME_FIT:
            return chosen(words, fits)
        events = [one for one in events_in(terms, self._scope, self._finder) if one.score > _LEAST_TIME_FIT]
        return (
            chosen(words, [Fit(one.place, one.score, (), is_exact=False) for one in events])
            if events
            else None
        )


def _combined(left: Binding, right: Binding, value: sql.Value) -> Binding:
    """A value that is made of two others. In its score the weaker of them counts twice."""
    weaker, stronger = sorted((left.score, right.score))
    places, doubts = (*left.places, *right.places), (*left.doubts, *right.doubts)
    return Binding((weaker * 2 + stronger) / 3, "formula", places, value, doubts=doubts)
