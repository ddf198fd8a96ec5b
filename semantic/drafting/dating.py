"""What dates a run's measure, set apart from its conditions: a model's window comes with each query."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.catalogs.structure.model import Structure
from assetmatch.intake.spec.calendar import Window, shifted
from assetmatch.semantic.compiler import query as sql
from assetmatch.semantic.drafting.sources import Inexpressible
from assetmatch.semantic.drafting.timing import is_attribute_date

_MOST_MONTHS_BACK, _MOST_DAYS_BACK = 60, 400


class Dated(NamedTuple):
    time: sql.Time | None
    window: Window | None
    snapshot: sql.Latest | None
    """Set if the measure is read at the last snapshot of its time."""
    where: tuple[sql.Test, ...]
    """The fact's other conditions."""
    filter: tuple[sql.Test, ...]
    """The measure's own."""


def conjuncts(tests: Iterable[sql.Test | None]) -> Iterator[sql.Test]:
    for test in tests:
        if isinstance(test, sql.AllOf):
            yield from conjuncts(test.tests)
        elif test:
            yield test


def dated(fact: sql.Fact, measure: sql.Aggregate, asked: Window | None, structure: Structure) -> Dated:
    """`asked` is the request's window, and `structure` that of the fact's first source."""
    where, own = list(conjuncts(fact.where)), list(conjuncts([measure.where]))
    spans = [one for one in where if _is_several_windows(one)]
    windows = [one for one in (*where, *own) if isinstance(one, sql.Within)]
    snapshot = next((one for one in where if isinstance(one, sql.Latest)), None)
    if snapshot:
        time = snapshot.time or _own_time(snapshot.column, structure)
        found = Dated(time, snapshot.window, snapshot, (), ())
        said: list[sql.Test] = [snapshot]
    else:
        rivals = [
            one for one in windows if any(one in span.tests for span in spans if isinstance(span, sql.AnyOf))
        ]
        chosen = next(iter(rivals or [one for one in windows if one.window == asked] or windows), None)
        periods = [one.time for one in fact.groups if isinstance(one, sql.Period)]
        first = fact.sources[0].name
        is_dated = structure.time and not is_attribute_date(structure, structure.time)
        default = _own_time(sql.Column(first, structure.time), structure) if is_dated else None
        time = chosen.time if chosen else next(iter(periods), default)
        found = Dated(time, chosen.window if chosen else None, None, (), ())
        said = [*([chosen] if chosen else []), *(spans if rivals else [])]
    if found.time:
        said.append(sql.Not(sql.IsNull(found.time.column)))
    where, own = ([one for one in tests if one not in said] for tests in (where, own))
    # Left in its definition, the run's window would stay there whatever days were asked for.
    for one in sql.walk(*where, *own):
        if isinstance(one, sql.Within) and (one.time == found.time or one.window in (asked, found.window)):
            raise Inexpressible("it is limited to the window twice, and a metric has one time field")
    return found._replace(where=tuple(where), filter=tuple(own))


def with_pinned_snapshot(fact: sql.Fact) -> sql.Fact:
    """The latest snapshot belongs to the entity if another column dates its rows, such as `signed_up`."""
    first, where = fact.sources[0], list(conjuncts((*fact.sources[0].pins, *fact.where)))
    latest = [one for one in where if isinstance(one, sql.Latest)]
    times = {
        one.column for one in sql.walk(fact.where, fact.groups, fact.measures) if isinstance(one, sql.Time)
    }
    pinned = [
        one
        for one in latest
        if not (one.window or one.per) and times - {one.column} and one.column.source == first.name
    ]
    pins = [*(one for one in first.pins if not isinstance(one, sql.Latest)), *pinned]
    sources = (replace(first, pins=tuple(pins)), *fact.sources[1:])
    return replace(fact, sources=sources, where=tuple(one for one in where if one not in pins))


def offset_of(window: Window | None, asked: Window | None) -> str:
    """Such as `12 months`, if the window is the request's, that much earlier. Empty if it is the same."""
    if window == asked:
        return ""
    if window and asked:
        for months in range(1, _MOST_MONTHS_BACK + 1):
            if shifted(asked, months=-months) == window:
                return f"{months} months"
        for days in range(1, _MOST_DAYS_BACK + 1):
            if shifted(asked, days=-days) == window:
                return f"{days} days"
    raise Inexpressible("it has a window of its own, and a query has one for all its metrics")


def _is_several_windows(test: sql.Test) -> bool:
    return isinstance(test, sql.AnyOf) and all(isinstance(one, sql.Within) for one in test.tests)


def _own_time(column: sql.Column, structure: Structure) -> sql.Time | None:
    found = next((one for one in structure.columns if one.name == column.name and not one.member), None)
    return sql.Time(column, found.format) if found and found.format else None
