"""An intent: what a caller asks for, in a model's own codes."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from assetmatch.workspace.errors import BadInput

Value = str | int | float | bool | None
PERIOD = "period"
OPERATORS = ("=", "!=", "in", "not_in")
GRAINS = ("day", "week", "month", "quarter", "year")


class Filter(Struct, frozen=True, forbid_unknown_fields=True):
    dimension: str
    op: str
    values: tuple[Value, ...]

    @property
    def negated(self) -> bool:
        return self.op in ("!=", "not_in")

    def __str__(self) -> str:
        texts = ("null" if value is None else str(value) for value in self.values)
        values = ", ".join(f'"{text}"' if "," in text else text for text in texts)
        return f"{self.dimension} {self.op.replace('_', ' ')} {values}"


class OrderBy(Struct, frozen=True, forbid_unknown_fields=True):
    field: str
    direction: str = "desc"


class Intent(Struct, frozen=True, forbid_unknown_fields=True):
    """Values are plain text here, so that the rules can refuse a wrong one and list the right ones."""

    metrics: tuple[str, ...] = ()
    dimensions: tuple[str, ...] = ()
    filters: tuple[Filter, ...] = ()
    start: str | None = None
    end: str | None = None
    grain: str | None = None
    order_by: OrderBy | None = None
    top_n: int | None = None
    data_layer: str | None = None
    allow_overlap: bool = False

    def __str__(self) -> str:
        groups = ", ".join(filter(None, (self.grain, *self.dimensions)))
        order = self.order_by
        parts = (
            ", ".join(self.metrics),
            groups and f"by {groups}",
            self.start and f"from {self.start} to {self.end}",
            " and ".join(f"where {one}" for one in self.filters),
            order and f"ordered by {order.field} {order.direction}",
            self.top_n and f"first {self.top_n}",
        )
        return "; ".join(str(part) for part in parts if part)


def parse_intent(given: str | Mapping[str, Any], source: str = "The intent") -> Intent:
    """From JSON, as text or decoded. Null means absent. An unknown key is an error: it may be a filter."""
    try:
        data = json.loads(given, object_pairs_hook=_once) if isinstance(given, str) else given
        if isinstance(data, Mapping):
            data = {key: value for key, value in data.items() if value is not None}
        return msgspec.convert(data, Intent)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise BadInput("bad_intent", f"{source}: {error}.", Intent.__struct_fields__) from None


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers keep the last of two equal keys, which would drop a filter in silence."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return found
