"""Columns whose words say how they follow from others: 两项合计, "shortfall", "share that failed"."""

import re
from collections.abc import Sequence
from functools import reduce

from msgspec.structs import replace

from assetmatch.intake.spec.draft import Draft
from assetmatch.intake.spec.formulas import read_formula
from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.merging import has_term, pieces
from assetmatch.intake.spec.model import Formula, Item, Operand, Operation
from assetmatch.intake.spec.nouns import english_noun_end, names_a_measure
from assetmatch.intake.spec.phrases import Phrase, phrase_of
from assetmatch.intake.spec.wordings import wording


def with_unsaid_formulas(items: list[Item], draft: Draft) -> list[Item]:
    worked = list(items)
    for at, item in enumerate(items):
        is_defined = any(term == item.words and read_formula(body) for term, body in draft.definitions)
        if item.formula or is_defined or item.role == "group" or item.baseline:
            continue
        before = [one for one in items[:at] if _is_a_number(one)]
        formula = (
            _in_its_name(item)
            or _total(item, before)
            or _difference(item, before, draft)
            or _rate(item, items, draft)
        )
        if formula:
            worked[at] = replace(item, role="measure", formula=formula, aggregation=None, of="", derived=None)
    return worked


def _said(name: str, item: Item) -> re.Match[str] | None:
    return wording(name).fullmatch(item.words) or wording(name).fullmatch(item.remark)


def _is_a_number(item: Item) -> bool:
    return is_measure(item) and not item.derived and not wording("rate").search(item.words)


def _in_its_name(item: Item) -> Formula | None:
    """As in "income minus expenses"."""
    is_worded = wording("arithmetic_word").search(item.words) and not item.aggregation
    return read_formula(item.words) if is_worded else None


def _total(item: Item, before: list[Item]) -> Formula | None:
    """A bare 合计 or "combined" adds up those before it only if they are of one kind."""
    if found := _said("total_of_those", item):
        added = before[-3:] if any(word in found[0].lower() for word in ("三", "three")) else before[-2:]
    elif wording("bare_total").fullmatch(item.words) and len({_kind(one) for one in before}) == 1:
        added = before
    else:
        return None
    terms: list[Formula] = [Operand(one.words) for one in added]
    return reduce(lambda left, right: Operation("+", left, right), terms) if len(terms) > 1 else None


def _kind(item: Item) -> str:
    return item.words.split()[-1].lower() if item.words.isascii() else item.words[-1]


def _difference(item: Item, before: list[Item], draft: Draft) -> Formula | None:
    """The first less the second, unless a condition says that the first falls short of it."""
    if len(before) < 2 or not _said("difference_of_those", item):
        return None
    first, second = before[-2:]
    if first.baseline or second.baseline or pieces(first.words) == pieces(second.words):
        return None
    if any(
        one.operator in ("<", "<=") and has_term(second.words, one.other)
        for one in draft.conditions
        if one.other
    ):
        first, second = second, first
    return Operation("-", Operand(first.words), Operand(second.words))


def _rate(item: Item, items: Sequence[Item], draft: Draft) -> Formula | None:
    """The part of a group's own rows that some words describe, as against its share of all groups."""
    found = wording("part_of_rows").fullmatch(item.words)
    said = phrase_of(next(filter(None, found.groups()), "")) if found else Phrase()
    if not said or names_a_measure(said[-1:]):
        return None
    if own := [one for one in items if one is not item and has_term(one.words, said.words)]:
        wholes = [one for one in items if _is_a_number(one) and pieces(one.words) < pieces(own[0].words)]
        return Operation("/", Operand(own[0].words), Operand(wholes[0].words)) if len(wholes) == 1 else None
    noun, test = _chinese_part(said) if said.is_chinese else _english_part(said)
    if not test or said.has("takes_share") or (said.is_chinese and names_a_measure(phrase_of(test))):
        return None
    _undate(test, draft)
    test, noun = _spelled_out(test, draft), noun or _rows(draft)
    if said.is_chinese:
        return Operation("/", Operand(f"{test}的{noun or '条'}数"), Operand(f"{noun or '全部条'}数"))
    counted = f"number of {noun or 'records'}"
    return Operation("/", Operand(f"{counted} that {test}"), Operand(counted))


def _rows(draft: Draft) -> str:
    """The noun that the request has for its rows, if any."""
    texts = (*(one.subject for one in draft.conditions if not one.implied), *draft.subject)
    return next(
        (token.text for text in texts for token in phrase_of(text) if token.is_("record", "plural")), ""
    )


def _undate(test: str, draft: Draft) -> None:
    """The window is that of all the rows, and not of what happened to only some."""
    of_all = " ".join(one.text for one in draft.conditions)
    draft.windows = [
        one._replace(event="") if one.event in test and one.event not in of_all else one
        for one in draft.windows
    ]


def _chinese_part(said: Phrase) -> tuple[str, str]:
    """退货的订单: the noun, and what is said of some of them."""
    de = said.after_last("de")
    noun, test = said[de:], said[: max(de - 1, 0)]
    if not noun and len(test) > 1 and test.is_at(0, "thing", "record"):
        noun, test = test[:1], test[1:].strip_start("empty_verb")
    return noun.words, "" if test.text.endswith("之间") else test.words


def _english_part(said: Phrase) -> tuple[str, str]:
    end = 0 if said.is_at(0, "past", "relative") and not said.closing("plural") else english_noun_end(said, 0)
    end = min(end, said.next_of("plural") + 1) if not said.closing("plural") else end
    noun, test = said[:end], said[end:].strip_start("relative", "auxiliary")
    are_rows = noun.closing("plural") or said.is_at(0, "past", "relative")
    return noun.words, test.words if are_rows and not test.opening("by", "each", "of") else ""


def _spelled_out(test: str, draft: Draft) -> str:
    """A term that the request defines gives way to its definition."""
    own = next((one for one in draft.definitions if has_term(test, one.term)), None)
    if not own:
        return test
    draft.definitions.remove(own)
    return own.body


def with_full_operands(item: Item, items: Sequence[Item]) -> Item:
    """In "net (payments minus refunds)" each operand is short for one of the other columns."""
    formula = item.formula
    if not isinstance(formula, Operation) or formula.operator == "*":
        return item
    others = [one for one in items if is_measure(one) and not (one.formula or one.derived)]
    sides = [_meant(side, others) for side in (formula.left, formula.right)]
    if not (sides[0] and sides[1]) or sides[0] == sides[1]:
        return item
    return replace(item, formula=Operation(formula.operator, sides[0], sides[1]))


def _meant(operand: Formula, measures: list[Item]) -> Operand | None:
    if not isinstance(operand, Operand) or operand.aggregation:
        return None
    if wording("all_rows").fullmatch(operand.words):
        meant = [
            one for one in measures if all(pieces(one.words) <= pieces(other.words) for other in measures)
        ]
    else:
        meant = [one for one in measures if pieces(one.words) == pieces(operand.words)]
        meant = meant or [one for one in measures if has_term(one.words, operand.words)]
    return Operand(meant[0].words) if len(meant) == 1 else None
