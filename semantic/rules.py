"""The rules that an intent must pass. Each refusal lists what would have been accepted."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from assetmatch.semantic.intent import GRAINS, OPERATORS, PERIOD, Filter, Intent, OrderBy, Value
from assetmatch.semantic.ontology.nodes import Dimension, Field, Metric, spellings
from assetmatch.semantic.release import Release
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.errors import Refused, did_you_mean

Typed = str | Decimal | bool | date | datetime | None
N = TypeVar("N", Metric, Dimension)
_YEARS = range(1000, 9999)
_ALL_DAYS = date(_YEARS[0], 1, 1), date(_YEARS[-1], 12, 31)
_MOST_VALUES = 1000
_TRUTHS = {"true": True, "false": False, "1": True, "0": False}


class Restriction(Struct, frozen=True):
    """A filter whose values have the type of the dimension's field."""

    dimension: Dimension
    negated: bool
    values: tuple[Typed, ...]


class Request(Struct, frozen=True):
    """An intent whose names are resolved and whose values are typed."""

    intent: Intent
    """With codes in place of names."""
    metrics: tuple[Metric, ...]
    dimensions: tuple[Dimension, ...]
    restrictions: tuple[Restriction, ...]
    start: date
    end: date

    @property
    def groups(self) -> tuple[str, ...]:
        return (*([PERIOD] if self.intent.grain else []), *self.intent.dimensions)

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.groups, *self.intent.metrics)


def check_intent(
    release: Release, intent: Intent, most_rows: int, is_undated: Callable[[Metric], bool] = lambda _: False
) -> Request:
    """Rules that depend on what a metric is made of, or on joins, are applied while planning."""
    if not intent.metrics:
        raise Refused("no_metric", "Name at least one metric.", [one.code for one in release.indicators])
    metrics = _resolve_all(intent.metrics, release.indicators, "metric")
    dimensions = _resolve_all(intent.dimensions, release.dimensions, "dimension")
    restrictions = tuple(_restriction(release, one) for one in intent.filters)
    is_dated = _is_dated(intent, metrics, is_undated)
    start, end = _window(intent) if is_dated else _ALL_DAYS
    if intent.grain is not None and intent.grain not in GRAINS:
        raise Refused("bad_grain", f"'{intent.grain}' is not a grain.", GRAINS)
    intent = replace(
        intent,
        start=start.isoformat() if is_dated else None,
        end=end.isoformat() if is_dated else None,
        metrics=tuple(one.code for one in metrics),
        dimensions=tuple(one.code for one in dimensions),
        filters=tuple(
            replace(given, dimension=one.dimension.code)
            for given, one in zip(intent.filters, restrictions, strict=True)
        ),
        order_by=_order(intent, (*metrics, *dimensions)),
    )
    _check_top_n(intent, most_rows)
    return Request(intent, metrics, dimensions, restrictions, start, end)


def _resolve_all(names: Sequence[str], nodes: Sequence[N], kind: str) -> tuple[N, ...]:
    found = tuple(_resolve(name, nodes, kind) for name in names)
    codes = [one.code for one in found]
    if twice := next((code for code in codes if codes.count(code) > 1), None):
        raise Refused(f"repeated_{kind}", f"The {kind} {twice} is asked for twice.", dict.fromkeys(codes))
    return found


def _resolve(name: str, nodes: Sequence[N], kind: str) -> N:
    """By code, else by an exact name or alias. A near one is never taken."""
    found = [one for one in nodes if one.code == name] or [one for one in nodes if _answers_to(one, name)]
    if len(found) > 1:
        raise Refused(
            "ambiguous", f"'{name}' names several {kind}s. Choose by code.", [n.code for n in found]
        )
    if not found:
        message = f"This release has no approved {kind} '{name}'."
        raise Refused(f"unknown_{kind}", message, [one.code for one in nodes])
    return found[0]


def _answers_to(node: Metric | Dimension, name: str) -> bool:
    return normalise(name) in map(normalise, spellings(node))


def _restriction(release: Release, given: Filter) -> Restriction:
    dimension = _resolve(given.dimension, release.dimensions, "dimension")
    if given.op not in OPERATORS:
        raise Refused("bad_operator", f"'{given.op}' is not a filter's op.", OPERATORS)
    if not 0 < len(given.values) <= _MOST_VALUES:
        raise Refused("bad_filter", f"The filter on {dimension.code} needs 1 to {_MOST_VALUES:,} values.")
    if given.op in ("=", "!=") and len(given.values) > 1:
        raise Refused("bad_filter", f"'{given.op}' takes one value.", ["in", "not_in"])
    field = release.field(dimension.entity, dimension.field)
    enum = {typed(value, field) for value in field.enum}
    values = []
    for value in given.values:
        try:
            values.append(typed(value, field))
            known = value is None or not enum or values[-1] in enum
        except ValueError:
            if not enum:
                message = f"{dimension.code} holds {field.type} values, and {value!r} is not one."
                raise Refused("bad_value", message) from None
            known = False
        if not known:
            message = f"{value!r} is not a value of {dimension.code}.{did_you_mean(str(value), field.enum)}"
            raise Refused("value_not_in_enum", message, field.enum)
    return Restriction(dimension, given.negated, tuple(values))


def typed(value: Value, field: Field) -> Typed:
    """Raises `ValueError`. Left to itself, MySQL would read any word as the number 0."""
    if value is None:
        return None
    text = str(value)
    match field.type:
        case "number":
            try:
                number = Decimal(text)
            except InvalidOperation:
                raise ValueError(text) from None
            if not math.isfinite(number) or abs(number.adjusted()) > 38:
                raise ValueError(text)
            return number
        case "boolean":
            if text.lower() not in _TRUTHS:
                raise ValueError(text)
            return _TRUTHS[text.lower()]
        case "date":
            return date.fromisoformat(text)
        case "timestamp" | "instant":
            # A bare day would match its midnight alone.
            if len(text) <= len("2025-01-31") or datetime.fromisoformat(text).tzinfo:
                raise ValueError(text)
            return datetime.fromisoformat(text)
    if isinstance(value, bool | float) or re.search(r"[\x00\ud800-\udfff]", text):
        raise ValueError(text)
    return text


def _is_dated(intent: Intent, metrics: Sequence[Metric], is_undated: Callable[[Metric], bool]) -> bool:
    """The total of all time must not pass for that of a window."""
    codes = [one.code for one in metrics if is_undated(one)]
    if codes and (intent.start or intent.end or intent.grain or len(codes) < len(metrics)):
        alone = ", apart from the metrics that have one" if len(codes) < len(metrics) else ""
        message = f"{codes[0]} has no date. Ask for it with no window and no grain{alone}."
        raise Refused("no_time_field", message)
    return not codes


def _window(intent: Intent) -> tuple[date, date]:
    if not (intent.start and intent.end):
        message = "Give the first and the last day. No time window is assumed."
        raise Refused("no_time_window", message, ["start", "end"])
    start, end = _day(intent.start), _day(intent.end)
    if start > end:
        raise Refused("start_after_end", f"The window starts on {start}, after its end on {end}.")
    return start, end


def _day(text: str) -> date:
    """Year first, the one order that means the same to everyone."""
    if match := re.fullmatch(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)", text.strip()):
        with suppress(ValueError):
            if (day := date(int(match[1]), int(match[3]), int(match[4]))).year in _YEARS:
                return day
    raise Refused("bad_date", f"'{text}' is not a day from 1000 to 9998. Write it as 2025-01-31.")


def _order(intent: Intent, asked: Sequence[Metric | Dimension]) -> OrderBy | None:
    order = intent.order_by
    if order is None:
        return None
    if order.direction not in ("asc", "desc"):
        raise Refused("bad_order_by", f"'{order.direction}' is not a direction.", ["asc", "desc"])
    columns = [*([PERIOD] if intent.grain else []), *(one.code for one in asked)]
    if order.field in columns:
        return order
    named = [one.code for one in asked if _answers_to(one, order.field)]
    if len(named) != 1:
        raise Refused("bad_order_by", f"'{order.field}' is not one of the columns asked for.", columns)
    return replace(order, field=named[0])


def _check_top_n(intent: Intent, most_rows: int) -> None:
    if intent.top_n is None:
        return
    if intent.order_by is None:
        raise Refused("bad_top_n", "top_n needs order_by, to say what is ranked.", intent.metrics)
    if not 1 <= intent.top_n <= most_rows:
        raise Refused("bad_top_n", f"top_n must be from 1 to {most_rows:,}.")
