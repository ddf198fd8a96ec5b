"""A formula that is worked out for each row: price × quantity, or the days between two dates."""

from typing import Literal

from assetmatch.intake.spec.model import Formula, Number, Operand, Operation
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.basis import without_basis
from assetmatch.matcher.binding.bound import Binding, Function
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.measures import chosen, is_number
from assetmatch.matcher.binding.scope import Scope
from assetmatch.matcher.binding.wants import Ask
from assetmatch.semantic.compiler import query as sql

_UNITS: dict[Literal["hour", "minute", "second"], str] = {
    "hour": r"小时|\bhours?\b",
    "minute": r"分钟|\bminutes?\b",
    "second": r"(?<!分)秒|\bseconds?\b",
}


def row_formula(ask: Ask, scope: Scope, finder: ColumnFinder) -> Binding | None:
    binding = _bound(ask.formula, ask, scope, finder) if ask.formula else None
    if not binding or not any(place.node is scope.root for place in binding.places):
        return None
    function: Function = ask.aggregation if ask.aggregation in ("avg", "min", "max") else "sum"
    return Binding(
        binding.score,
        "formula",
        binding.places,
        binding.value,
        function,
        must_total=function != "sum",
        doubts=binding.doubts,
    )


def _bound(formula: Formula, ask: Ask, scope: Scope, finder: ColumnFinder) -> Binding | None:
    if isinstance(formula, Number):
        return Binding(1, "", (), sql.Constant(formula.value))
    if isinstance(formula, Operand):
        fits = finder.fits(
            finder.reader.read(without_basis(formula.words)), scope.nodes, is_number, formula.words
        )
        return chosen(formula.words, fits) if fits else None
    if elapsed := _elapsed(formula, ask, scope, finder):
        return elapsed
    left, right = (_bound(side, ask, scope, finder) for side in (formula.left, formula.right))
    if not (left and right and left.value and right.value):
        return None
    return _both(left, right, sql.Arithmetic(formula.operator, left.value, right.value))


def _both(left: Binding, right: Binding, value: sql.Value) -> Binding:
    score = (min(left.score, right.score) * 2 + max(left.score, right.score)) / 3
    return Binding(score, "", (*left.places, *right.places), value, doubts=(*left.doubts, *right.doubts))


def _elapsed(formula: Operation, ask: Ask, scope: Scope, finder: ColumnFinder) -> Binding | None:
    if formula.operator != "-" or not (
        isinstance(formula.left, Operand) and isinstance(formula.right, Operand)
    ):
        return None
    end, start = (_time(side.words, scope, finder) for side in (formula.left, formula.right))
    is_until_now = pattern(r"today(?:'s date)?|now|current date|今天|当前(?:日期|时间)").fullmatch(
        formula.left.words
    )
    since = start and scope.time(start.places[0])
    until = None if is_until_now or not end else scope.time(end.places[0])
    if not (start and since and (until or is_until_now)) or since == until:
        return None
    unit = next(
        (unit for unit, words in _UNITS.items() if pattern(words).search(f"{ask.words} {ask.remark}")), None
    )
    return _both(end if end and until else start, start, sql.Elapsed(since, until, unit or "day"))


def _time(words: str, scope: Scope, finder: ColumnFinder) -> Binding | None:
    terms = finder.reader.read(pattern(r",.*| in (?:hours|days|minutes)$").sub("", words))
    terms = (
        terms
        if any(term.kind in ("time", "date") for term in terms)
        else (*terms, *finder.reader.read("time"))
    )
    fits = finder.fits(terms, scope.nodes, lambda column: column.role == "time")
    return chosen(words, fits) if fits and fits[0].score > 0.45 else None
