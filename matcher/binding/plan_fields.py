"""The catalog's fields that a plan uses, each with the reason for it and how sure that is."""

from collections.abc import Iterator
from dataclasses import replace

from assetmatch.matcher.binding.assumptions import column_doubts
from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.query_context import Trace
from assetmatch.matcher.binding.scope import Place
from assetmatch.matcher.binding.wants import Ask, Want
from assetmatch.matcher.results import PlanField
from assetmatch.matcher.wording import say
from assetmatch.semantic.compiler.sql import compile_value
from assetmatch.vocab.normalise import Language

_BY_NAME = ("same", "resembles")
"""The reasons of a binding to a column that is called what was asked for."""


def fields_of(choice: Choice, trace: Trace, language: Language) -> tuple[PlanField, ...]:
    """Those that the report's columns are made of, then those that its conditions test."""
    shown = [one for want in choice.served_columns for one in _column_fields(choice, want, trace, language)]
    return tuple(dict.fromkeys([*shown, *_limit_fields(choice, trace, language)]))


def _column_fields(choice: Choice, want: Want, trace: Trace, language: Language) -> Iterator[PlanField]:
    name, is_sure = want.item.name, not column_doubts(choice, want)
    is_formula = not isinstance(choice.resolved(want.expression), Ask)
    for ask, binding in choice.bindings_of(want):
        is_derived = is_formula or not _is_direct(binding)
        expression = compile_value(trace.values[ask], "duckdb") if is_derived else ""
        places = _places_read(binding, trace)
        why = "formula" if is_formula else _why(binding)
        reason = say(language, why, label=places[0].label.shown, table=places[0].node.table.label, words=name)
        for place in places:
            field = _field(name, place, reason, expression, is_sure=is_sure)
            alternatives = dict.fromkeys(other.id for other in binding.alternatives if other.id != place.id)
            yield field if is_sure else replace(field, alternatives=tuple(alternatives))


def _is_direct(binding: Binding) -> bool:
    """The column serves as it is stored."""
    return binding.why in (*_BY_NAME, "table_date") and not binding.must_total and not binding.limits


def _why(binding: Binding) -> str:
    """A key of the wording."""
    return "aggregated" if binding.must_total and binding.why in _BY_NAME else binding.why


def _places_read(binding: Binding, trace: Trace) -> list[Place]:
    """Its columns and those of its limits. A bare "date" is the time that the window was put on."""
    if binding.why == "table_date" and trace.times:
        return trace.times[:1]
    return [*binding.places, *(place for limit in binding.limits for place in limit.places)]


def _limit_fields(choice: Choice, trace: Trace, language: Language) -> Iterator[PlanField]:
    applied = [limit for limit in choice.root.limits if limit in trace.limits]
    for limit in applied:
        for place in limit.places:
            reason = say(language, "limits_rows", label=place.label.shown)
            yield _field(limit.words, place, reason, is_sure=not limit.doubts)


def _field(wanted: str, place: Place, reason: str, expression: str = "", *, is_sure: bool) -> PlanField:
    column = place.label.column
    return PlanField(
        wanted=wanted,
        field=place.id,
        table=place.node.table.id,
        name=column.name,
        title=column.title,
        how="derived" if expression else "direct",
        reason=reason,
        expression=expression,
        certainty="proved" if is_sure else "likely",
    )
