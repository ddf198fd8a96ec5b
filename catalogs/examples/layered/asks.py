"""What people ask of a warehouse, drawn at random and not yet put into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from assetmatch.catalogs.examples.layered import windows
from assetmatch.catalogs.examples.layered.blueprint import Blueprint, Entity, Metric, Process
from assetmatch.catalogs.examples.layered.serving import tag_terms
from assetmatch.catalogs.examples.layered.terms import Term
from assetmatch.catalogs.examples.layered.windows import Window

T = TypeVar("T")

_WINDOWS = {
    windows.DAY: 40,
    windows.DAYS_7: 13,
    windows.DAYS_30: 13,
    windows.TO_DATE: 10,
    windows.WEEK: 8,
    windows.MONTH: 16,
}


@dataclass(frozen=True)
class Dimension:
    """One thing to group by."""

    term: Term
    """What it is called: an entity, an entity's attribute or an enum."""
    grain: str
    columns: tuple[Term, ...]


@dataclass(frozen=True)
class Ask:
    subjects: tuple[Entity | Process, ...]
    line: Term
    windows: tuple[Window, ...] = (windows.DETAIL,)
    dimensions: tuple[Dimension, ...] = ()
    metrics: tuple[Metric, ...] = ()
    details: tuple[Term, ...] = ()
    condition: Dimension | None = None
    """Its one column is held to a value."""
    dated: bool = False


def draw_ask(blueprint: Blueprint, rng: Random) -> Ask:
    line = blueprint.lines[0] if rng.random() < 0.35 else rng.choice(blueprint.lines)
    process = rng.choice([process for process in blueprint.processes.values() if process.runs_in(line)])
    kinds: dict[Callable[[_Asker], Ask], int] = {
        _Asker.metrics: 54,
        _Asker.two_processes: 22,
        _Asker.two_windows: 8,
        _Asker.records: 11,
        _Asker.entities: 4,
        _Asker.tags: 2,
        _Asker.lookup: 1,
    }
    return _weighted(rng, kinds)(_Asker(blueprint, rng, line, process))


@dataclass(frozen=True)
class _Asker:
    blueprint: Blueprint
    rng: Random
    line: Term
    process: Process

    def metrics(self) -> Ask:
        process, rng = self.process, self.rng
        choices = [self._by(entity) for entity in process.keys] + [_by_term(rng.choice(process.enums))]
        dimensions = rng.sample(choices, _weighted(rng, {0: 1, 1: 8, 2: 2}))
        valued = [column for choice in choices if choice not in dimensions for column in self._valued(choice)]
        return Ask(
            (process,),
            self.line,
            (_weighted(rng, _WINDOWS),),
            tuple(dimensions),
            self._metrics(process, dimensions, most=4),
            condition=rng.choice(valued) if valued and rng.random() < (0.12 if dimensions else 0.7) else None,
            dated=rng.random() < 0.55,
        )

    def two_processes(self) -> Ask:
        entity = self.rng.choice(self.process.keys)
        others = [p for p in self.blueprint.processes.values() if p is not self.process and entity in p.keys]
        near = [other for other in others if other.domain == self.process.domain]
        if not others:
            return self.metrics()
        other = self.rng.choice(near if near and self.rng.random() < 0.7 else others)
        dimensions = [self._by(entity)]
        metrics = self._metrics(self.process, dimensions, most=2) + self._metrics(other, dimensions, most=2)
        window = _weighted(self.rng, _WINDOWS)
        return Ask((self.process, other), self.line, (window,), tuple(dimensions), metrics, dated=True)

    def two_windows(self) -> Ask:
        ask = self.metrics()
        second = self.rng.choice([windows.DAYS_7, windows.DAYS_30, windows.TO_DATE])
        return replace(ask, windows=(windows.DAY, second), metrics=ask.metrics[:2], condition=None)

    def records(self) -> Ask:
        process, rng = self.process, self.rng
        own = [process.time, *process.enums, *process.details, *(metric.term for metric in process.sums)]
        details = [process.record, *self._some(own, 2, 4)]
        if process.raw and rng.random() < 0.3:
            details.append(rng.choice(process.raw))
        for entity in self._some(process.keys, 0, 2):
            details.append(rng.choice([entity.key, entity.name, entity.name, rng.choice(entity.attributes)]))
        valued = [_by_term(term) for term in (*process.enums, *(key.name for key in process.keys))]
        valued = [each for each in valued if each.term not in details and _has_values(each.term)]
        condition = rng.choice(valued) if valued and rng.random() < 0.5 else None
        return Ask((process,), self.line, details=tuple(details), condition=condition)

    def entities(self) -> Ask:
        entity, rng = self.rng.choice(list(self.blueprint.entities.values())), self.rng
        details = [entity.name, *self._some(entity.attributes, 1, 3)]
        for parent in (self.blueprint.entities[code] for code in entity.parents):
            details += self._some([parent.name, *parent.attributes], 0, 1)
        if entity.raw and rng.random() < 0.25:
            details.append(rng.choice(entity.raw))
        valued = [term for term in details if _has_values(term)]
        condition = _by_term(rng.choice(valued)) if valued and rng.random() < 0.5 else None
        if condition:
            details.remove(condition.term)
        return Ask((entity,), self.blueprint.lines[0], details=tuple(details), condition=condition)

    def tags(self) -> Ask:
        entity = self.process.keys[0]
        details = (self.rng.choice([entity.key, entity.name]), *self._some(tag_terms(self.process), 1, 3))
        return Ask((self.process,), self.line, (windows.PROFILE,), details=details)

    def lookup(self) -> Ask:
        details = (self.process.record, self.rng.choice(self.process.enums), self.process.time)
        return Ask((self.process,), self.line, (windows.REALTIME,), details=details)

    def _by(self, entity: Entity) -> Dimension:
        """By the entity itself, by its parent, or by one of its enums."""
        if entity.parents and self.rng.random() < 0.25:
            entity = self.blueprint.entities[self.rng.choice(entity.parents)]
        enums = [attribute for attribute in entity.attributes if attribute.values]
        if enums and self.rng.random() < 0.15:
            return _by_term(self.rng.choice(enums))
        shapes = {
            (entity.name,): 5,
            (entity.key, entity.name): 3,
            (entity.key,): 2,
            (entity.name, self.rng.choice(entity.attributes)): 2,
        }
        return Dimension(entity.term, entity.key.meaning, _weighted(self.rng, shapes))

    @staticmethod
    def _valued(dimension: Dimension) -> list[Dimension]:
        first = dimension.columns[0]
        return [Dimension(first, dimension.grain, (first,))] if _has_values(first) else []

    def _metrics(self, process: Process, dimensions: list[Dimension], most: int) -> tuple[Metric, ...]:
        grain = {dimension.grain for dimension in dimensions}
        distincts = [m for m in process.distincts if "人数" in m.term.name or self.rng.random() < 0.25]
        sensible = [
            metric
            for metric in (process.count, *process.sums, *distincts, *self._some(process.ratios, 0, 1))
            if not any(
                self.blueprint.metrics[m].source in grain for m in metric.operands or [metric.term.meaning]
            )
        ]
        return tuple(self._some(sensible, 1, most))

    def _some(self, items: Sequence[T], least: int, most: int) -> list[T]:
        return self.rng.sample(items, min(len(items), self.rng.randint(least, most)))


def _by_term(term: Term) -> Dimension:
    return Dimension(term, term.meaning, (term,))


def _has_values(term: Term) -> bool:
    return bool(term.values or term.samples)


def _weighted(rng: Random, weights: dict[T, int]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]
