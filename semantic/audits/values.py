"""Whether filter values and enums are the data's. A misspelt one would give zero, or leave nothing out.

The engine compares, so a value that its collation matches is a real one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from assetmatch.semantic.audits.data import Data, Fault
from assetmatch.semantic.audits.nearness import SUGGESTED, meant, nearest, respelling
from assetmatch.semantic.ontology.nodes import Entity, Field
from assetmatch.semantic.rules import Restriction, Typed, typed
from assetmatch.workspace.errors import Refused

CHECKED_TYPES = ("text", "number")
"""A day or a truth value is real whether or not a row has it."""
_MOST_READ, _MOST_LISTED, _MOST_NAMED = 10_000, 20, 5
_MOST_PROBES = 8


class Stored:
    """The values that `sql` takes in `table`, over all time."""

    def __init__(self, data: Data, table: str, sql: str, field: Field) -> None:
        self._data, self._table, self._sql, self.field = data, table, sql, field
        self.declared = {typed(value, field): value for value in field.enum}

    @classmethod
    def of(cls, data: Data, entity: str, field: Field) -> "Stored":
        return cls(data, data.table(entity), data.field(entity, field.code), field)

    def through(self, function: str) -> "Stored":
        return Stored(self._data, self._table, f"{function}({self._sql})", replace(self.field, values=()))

    def absent(self, values: Sequence[Typed]) -> Iterator[Typed]:
        """A probe stops at the first row that has its value. Many values share one pass."""
        seen = set()
        if len(values) > _MOST_PROBES:
            for text in self._distinct(f"IN ({self._listed(values)})"):
                with suppress(ValueError):
                    seen.add(typed(text, self.field))
        return (one for one in values if one not in seen and not self.has(self._data.dialect.literal(one)))

    def has(self, literal: str) -> bool:
        return self._data.has_rows(f"SELECT 1 FROM {self._table} WHERE {self._sql} = {literal}")

    def orphans_have(self, value: Typed) -> bool:
        """An expression such as COALESCE gives a value to the rows that a join finds no partner for."""
        return bool(self.field.sql) and self._data.has_rows(
            f"SELECT 1 FROM (SELECT 1 AS one) AS orphan LEFT JOIN {self._table} ON 1 = 0 "
            f"WHERE {self._sql} = {self._data.dialect.literal(value)}"
        )

    @cached_property
    def values(self) -> list[str]:
        return self._distinct("IS NOT NULL")

    @cached_property
    def undeclared(self) -> list[str]:
        """Blank text stands for no value, and needs no place in an enum."""
        return [one for one in self._distinct(f"NOT IN ({self._listed([*self.declared])})") if one.strip()]

    def around(self, value: Typed) -> list[str]:
        """Values to suggest from. Of very many, those that begin like it are read too."""
        if len(self.values) < _MOST_READ or not isinstance(value, str):
            return self.values
        dialect = self._data.dialect
        start = dialect.literal(value.strip().lower()[: max(len(value) * 2 // 3, 1)])
        test = dialect.position.format(part=start, text=f"LOWER({dialect.text(self._sql)})")
        return list({*self.values, *self._distinct(f"IS NOT NULL AND {test} > 0")})

    def slip_for(self, declared: str) -> str | None:
        """The stored value that a declared one, which no row has, was probably meant to be."""
        return meant(declared, self.undeclared, SUGGESTED) or respelling(declared, self.values)

    def _listed(self, values: Sequence[Typed]) -> str:
        return ", ".join(map(self._data.dialect.literal, values))

    def _distinct(self, test: str) -> list[str]:
        sql = f"SELECT DISTINCT {self._sql} FROM {self._table} WHERE {self._sql} {test} LIMIT {_MOST_READ}"
        return sorted(str(value) for (value,) in self._data.warehouse.select(sql).rows)


def check_filter(data: Data, restriction: Restriction) -> Iterator[str]:
    """Raises `Refused` for an unknown value, and yields a warning for a declared one that is yet to come."""
    dimension = restriction.dimension
    field = data.release.field(dimension.entity, dimension.field)
    if field.type not in CHECKED_TYPES:
        return
    stored = Stored.of(data, dimension.entity, field)
    for value in stored.absent([one for one in dict.fromkeys(restriction.values) if one is not None]):
        if stored.orphans_have(value):
            continue
        # An enum that lacks some of the data's values may have this one under another name.
        if field.enum and not (stored.undeclared or stored.slip_for(str(value))):
            yield f"No row has {dimension.code} '{value}' yet."
            continue
        near = nearest(str(value), stored.around(value), SUGGESTED)
        message = f"No row has {dimension.code} '{value}'." + (f" Did you mean '{near[0]}'?" if near else "")
        if field.enum:
            message += " The model's list of its values differs from the data. Its owner must correct it."
        few = stored.values if len(stored.values) <= _MOST_LISTED else []
        raise Refused("unknown_value", message, dict.fromkeys([*near, *few]))


def enum_faults(data: Data, entity: Entity, field: Field) -> Iterator[Fault]:
    if not field.enum or field.type not in CHECKED_TYPES:
        return
    stored, unseen = Stored.of(data, entity.code, field), []
    for value in stored.absent([*stored.declared]):
        declared = stored.declared[value]
        if field.type == "text" and (real := stored.slip_for(declared)):
            message = f"no row has {field.code} '{declared}', and some have '{real}'. Correct its `values`"
            both = ", or list both if they differ" if real in stored.undeclared else ""
            message = f"{message}{both}. Until then, a filter on '{declared}' is refused."
            yield Fault("value_not_in_data", message, entity, "fields", blocks=False)
        elif not stored.orphans_have(value):
            unseen.append(declared)
    if stored.undeclared:
        message = f"the `values` of {field.code} lack {_named(stored.undeclared)}, which the data has."
        refused = f" Until they are listed, a filter on {_named(unseen)} is refused." if unseen else ""
        yield Fault("enum_incomplete", message + refused, entity, "fields", blocks=False)
    if unseen:
        message = f"no row has {field.code} {_named(unseen)} yet."
        yield Fault("value_not_seen", message, entity, "fields", blocks=False)


def _named(values: Sequence[str]) -> str:
    return ", ".join(f"'{one}'" for one in values[:_MOST_NAMED]) + (
        " and more" if values[_MOST_NAMED:] else ""
    )
