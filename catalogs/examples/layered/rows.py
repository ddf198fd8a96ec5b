"""Rows for a generated warehouse, as DuckDB statements.

The schema `seed` holds a table for each entity and for each process of a line, with a column for each
meaning. The catalog's tables are views of these, so keys join, and every summary agrees with its details.
Values are hashes of a row's number, and so are the same each time.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from msgspec import Struct

from assetmatch.catalogs.examples.layered.assets import Asset
from assetmatch.catalogs.examples.layered.blueprint import Blueprint, Entity, Process
from assetmatch.catalogs.examples.layered.terms import DATE, Term
from assetmatch.catalogs.examples.layered.views import listed, seed_table, view
from assetmatch.catalogs.model import Field

_ROWS_OF_AN_ENTITY = 6
_SECONDS_A_DAY = 86_400


class RowsPlan(Struct, frozen=True):
    days: int
    events: dict[str, int]
    processes: dict[str, tuple[int, int]]
    sizes: dict[str, int]
    values: dict[str, tuple[str, ...]]


def statements(blueprint: Blueprint, assets: Sequence[Asset], plan: RowsPlan, today: date) -> Iterator[str]:
    """For every entity's tables, and those of the plan's processes. The last day is yesterday."""
    subjects: dict[tuple[str, str], list[Asset]] = {}
    for asset in assets:
        if not asset.line or asset.subject in plan.processes:
            subjects.setdefault((asset.subject, asset.line), []).append(asset)
    databases = {asset.table.database for some in subjects.values() for asset in some}
    yield from (f'CREATE SCHEMA "{name}"' for name in ("seed", *sorted(databases)))
    yield f"CREATE TABLE seed.days AS SELECT DATE '{today}' - 1 - n::INT AS day FROM range({plan.days}) t(n)"
    seeds = _Seeds(blueprint, plan, today)
    for (subject, line), some in subjects.items():
        fields = {meaning: field for asset in some for meaning, field in asset.columns.items()}
        rows = (
            seeds.events(blueprint.processes[subject], line, fields)
            if line
            else seeds.entities(blueprint.entities[subject], fields)
        )
        yield f"CREATE TABLE {seed_table(some[0])} AS {rows}"
        yield from filter(None, (view(blueprint, asset) for asset in some))


@dataclass(frozen=True)
class _Seeds:
    blueprint: Blueprint
    plan: RowsPlan
    today: date

    def entities(self, entity: Entity, fields: Mapping[str, Field]) -> str:
        known = self._names(entity, "n")
        for term in (*entity.attributes, *entity.raw):
            if values := self.plan.values.get(term.meaning):
                known[term.meaning] = _nth(values, "n")
            elif term.values:
                known[term.meaning] = _nth(term.values, _draw("n", term.code, len(term.values)))
        time = f"TIMESTAMP '{self.today}' - to_days({self.plan.days} + {_draw('n', entity.term.code, 900)})"
        return f"SELECT {_columns(known, fields, 'n', time)} FROM range({self._size(entity)}) t(n)"

    def events(self, process: Process, line: str, fields: Mapping[str, Field]) -> str:
        row = f"n + {list(self.plan.events).index(line) * max(self.plan.events.values())}"
        known = self._keys(process, row)
        for term in (process.record, *process.details):
            if term.code.endswith("_id"):
                known[term.meaning] = _id(term, row, 6)
        for term in (*process.enums, *process.details, *process.raw):
            if term.values:
                known[term.meaning] = _nth(term.values, _draw(row, term.code, len(term.values)))
        # Later processes follow within the day, a quarter of an hour apart.
        delay = 900 * list(self.plan.processes).index(process.term.code)
        day = f"TIMESTAMP '{self.today}' - to_days(1 + (n % {self.plan.days})::INT)"
        time = (
            f"{day} + to_seconds({_SECONDS_A_DAY // 3 + delay} + {_draw(row, 'time', _SECONDS_A_DAY // 2)})"
        )
        known |= {process.time.meaning: time, "day": f"({day})::DATE"}
        low, high = self.plan.processes[process.term.code]
        return (
            f"SELECT {_columns(known, fields, row, time)} FROM range({self.plan.events[line]}) t(n) "
            f"WHERE {_draw(row, 'share', 100)} BETWEEN {low} AND {high - 1}"
        )

    def _keys(self, process: Process, row: str) -> dict[str, str]:
        """An event in a store is in that store's city."""
        numbers = {key.term.code: _draw(row, key.term.code, self._size(key)) for key in process.keys}
        for key in process.keys:
            for parent in set(key.parents) & set(numbers):
                numbers[parent] = f"{numbers[key.term.code]} % {self._size(self.blueprint.entities[parent])}"
        return {m: sql for key in process.keys for m, sql in self._names(key, numbers[key.term.code]).items()}

    def _names(self, entity: Entity, number: str) -> dict[str, str]:
        """The key and the name of an entity's row, and those of its parents."""
        known = {}
        for one in (entity, *(self.blueprint.entities[parent] for parent in entity.parents)):
            own = f"({number}) % {self._size(one)}"
            names = self._samples(one)
            known[one.key.meaning] = _id(one.key, own, 3)
            known[one.name.meaning] = _nth(names, own) if names else f"'{one.term.name}' || ({own} + 1)"
        return known

    def _samples(self, entity: Entity) -> Sequence[str]:
        return self.plan.values.get(entity.name.meaning, entity.name.samples)

    def _size(self, entity: Entity) -> int:
        return self.plan.sizes.get(entity.term.code) or len(self._samples(entity)) or _ROWS_OF_AN_ENTITY


def _columns(known: Mapping[str, str], fields: Mapping[str, Field], row: str, time: str) -> str:
    """What is known, and any plausible value for the other columns. Summaries are left to their views."""
    others = {
        meaning: _plausible(field, row, time)
        for meaning, field in fields.items()
        if meaning not in known and meaning != DATE.meaning and "@" not in meaning
    }
    return ", ".join(f'{sql} AS "{meaning}"' for meaning, sql in {**known, **others}.items())


def _plausible(field: Field, row: str, time: str) -> str:
    quantity = f"(1 + {_draw(row, 'quantity', 4)})"
    amount = f"{quantity} * (990 + 100 * {_draw(row, 'price', 150)}) / 100"
    match field.type, field.name.split("_"):
        case "timestamp", _:
            return time
        case "date", _:
            return f"({time})::DATE"
        case "tinyint", _:
            return "0"
        case "bigint", [*_, "qty"]:
            return quantity
        case "bigint", [*_, "cnt"]:
            return f"({_draw(row, field.name, 8)} = 0)::INT"
        case "bigint", [*_, "year"]:
            return f"year({time})"
        case "bigint", _:
            return f"10 + {_draw(row, field.name, 50)}"
        case "string", _:
            if field.values:
                return _nth(field.values, _draw(row, field.name, len(field.values)))
            return f"'{field.title}' || ({row} + 1)"
        case _, ["original", "amt"]:
            return f"1.2 * {amount}"
        case _, [first, "amt"] if first != "freight":
            return amount
        case _, [*_, "area" | "capital" | "rent"]:
            return f"10 * (20 + {_draw(row, field.name, 200)})"
    return f"(10 + {_draw(row, field.name, 110)}) / 10"


def _draw(row: str, what: str, choices: int) -> str:
    """A number from 0 up to `choices`. Text is hashed, since two hashes combined share their low bits."""
    return f"(hash(({row}) || '{what}') % {choices})::INT"


def _nth(values: Sequence[str], number: str) -> str:
    return f"{listed(values)}[1 + (({number}) % {len(values)})::INT]"


def _id(term: Term, number: str, digits: int) -> str:
    return f"'{term.code[:2].upper()}' || lpad((({number}) + 1)::VARCHAR, {digits}, '0')"
