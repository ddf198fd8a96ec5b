"""Gives each definition, and each time basis, to the items that use its term."""

import re

from msgspec.structs import replace

from assetmatch.intake.spec.draft import Draft
from assetmatch.intake.spec.formulas import operands, read_formula
from assetmatch.intake.spec.items import define, is_measure
from assetmatch.intake.spec.merging import has_term, pieces
from assetmatch.intake.spec.model import Formula, Item, Number, Operand, Operation
from assetmatch.intake.spec.wordings import tidy

_MOST_OPERANDS = 60


def with_definitions(items: list[Item], draft: Draft) -> list[Item]:
    items = list(items)
    formulas = {term.lower(): formula for term, body in draft.definitions if (formula := read_formula(body))}
    used = {one.words.lower() for formula in formulas.values() for one in operands(formula)}
    used |= {one.words.lower() for item in items if item.formula for one in operands(item.formula)}
    terms = {term.lower() for term, _ in draft.definitions}
    for term, body in draft.definitions:
        is_whole = term.lower() in formulas or any(_is_own(item, term) for item in items)
        users = [at for at, item in enumerate(items) if _uses(item, term, terms, is_whole=is_whole)]
        for at in users:
            items[at] = _defined(items[at], term, body)
        if not users and not (term.lower() in used and term.lower() in formulas):
            draft.unplaced.append(f"{term} = {body}")
    named = {item.words.lower() for item in items}
    return [_dated(_expanded(item, formulas, named), draft) for item in items]


def _is_own(item: Item, term: str) -> bool:
    return pieces(term) in (pieces(item.words), pieces(item.of))


def _uses(item: Item, term: str, terms: set[str], *, is_whole: bool) -> bool:
    """A term that `is_whole` is a measure, and must end the name: 毛利率 does not use 毛利."""
    if _is_own(item, term):
        return True
    if item.derived or item.formula or item.words.lower() in terms:
        return False
    if not is_whole:
        return has_term(item.words, term)
    ending = rf"{re.escape(term)}(?:时长|天数|金额|数量| amount)?$"
    return bool(re.search(ending, item.words, re.IGNORECASE))


def _defined(item: Item, term: str, body: str) -> Item:
    defined = define(item, body, term)
    if _is_own(item, term) or not defined.formula or defined.formula == item.formula:
        return defined
    words = item.of or item.words
    return replace(defined, formula=_qualified(defined.formula, words[: words.lower().find(term.lower())]))


def _qualified(formula: Formula, qualifier: str) -> Formula:
    """Billable hours are worked out from billable seconds."""
    if isinstance(formula, Operation):
        right = formula.right if formula.operator in "*/" else _qualified(formula.right, qualifier)
        return Operation(formula.operator, _qualified(formula.left, qualifier), right)
    return (
        replace(formula, words=tidy(qualifier + formula.words)) if isinstance(formula, Operand) else formula
    )


def _expanded(item: Item, formulas: dict[str, Formula], named: set[str]) -> Item:
    """With the formula of each term that it refers to. A term that is itself a column stays a reference."""
    formula = item.formula
    if not formula:
        return item
    # A product is worked out for each row, and so cannot refer to a column of totals.
    is_by_row = (
        isinstance(formula, Operation) and formula.operator == "*" and not isinstance(formula.right, Number)
    )
    inner = {term: one for term, one in formulas.items() if is_by_row or term not in named}
    inner.pop(item.words.lower(), None)
    while len(operands(formula)) < _MOST_OPERANDS and (
        terms := {one.words.lower() for one in operands(formula)} & inner.keys()
    ):
        formula = _substituted(formula, {term: inner.pop(term) for term in terms})
    return replace(item, formula=formula)


def _substituted(formula: Formula, inner: dict[str, Formula]) -> Formula:
    if isinstance(formula, Operation):
        return Operation(
            formula.operator, _substituted(formula.left, inner), _substituted(formula.right, inner)
        )
    return inner.get(formula.words.lower(), formula) if isinstance(formula, Operand) else formula


def _dated(item: Item, draft: Draft) -> Item:
    events = (event for term, event in draft.times if is_measure(item) and has_term(item.words, term))
    return replace(item, time=next(events, item.time))


def time_of_the_rest(items: list[Item], draft: Draft) -> str:
    """A time basis whose term names no item is the report's."""
    unused = (event for term, event in draft.times if not any(has_term(item.words, term) for item in items))
    return draft.time or next(unused, "")
