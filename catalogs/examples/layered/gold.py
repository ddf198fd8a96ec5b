"""The one right answer to an ask, worked out from what the columns mean and never from their wording.

For each process and window it is the table that stores that window, else the most summarised, and of those
the coarsest; then come the fewest dimensions. An ask has no gold if two tables tie, or if a less summarised
table would save a join, since people would then disagree.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import permutations

from assetmatch.catalogs.examples.layered.asks import Ask
from assetmatch.catalogs.examples.layered.assets import Asset, stored
from assetmatch.catalogs.examples.layered.blueprint import Blueprint, Entity, Metric
from assetmatch.catalogs.examples.layered.terms import DATE
from assetmatch.catalogs.examples.layered.windows import DAY, DETAIL, PROFILE, REALTIME, Window

_LEVELS = {"ADS": 0, "DWS": 1, "DIM": 2, "DWD": 2, "ODS": 3, "STG": 4}
_MOST_TABLES = 3


@dataclass(frozen=True)
class Gold:
    tables: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    join_fields: tuple[str, ...] = ()
    summarised: bool = False


@dataclass(frozen=True)
class _Need:
    """The part of an ask that one table has to serve."""

    window: Window
    grain: frozenset[str]
    metrics: tuple[Metric, ...]
    columns: tuple[str, ...]


class Resolver:
    def __init__(self, blueprint: Blueprint, assets: list[Asset]) -> None:
        self._metrics = blueprint.metrics
        self._keys = {entity.key.meaning for entity in blueprint.entities.values()}
        self._dimensions = [asset for asset in assets if asset.table.layer == "DIM"]
        self._about: dict[tuple[str, str], list[Asset]] = defaultdict(list)
        for asset in assets:
            if asset.table.listed:
                self._about[asset.subject, asset.line].append(asset)

    def resolve(self, ask: Ask) -> Gold | None:
        dimensions = [*ask.dimensions, *([ask.condition] if ask.condition else [])]
        terms = [*ask.details, *(column for dimension in dimensions for column in dimension.columns)]
        columns = tuple(term.meaning for term in terms)
        grain = frozenset(dimension.grain for dimension in dimensions)
        line = "" if isinstance(ask.subjects[0], Entity) else ask.line.code
        facts: dict[Asset, list[str]] = defaultdict(list)
        for subject, metrics in self._metrics_by_subject(ask).items():
            for window in ask.windows:
                best = self._best(self._about[subject, line], _Need(window, grain, tuple(metrics), columns))
                if best is None:
                    return None
                facts[best[0]] += best[1]
        covers = self._covers(list(facts), columns)
        if len(covers) != 1 or len(facts) + len(covers[0]) > _MOST_TABLES:
            return None
        joined = covers[0]
        # Two facts line up only if each has the key that they are grouped by.
        keys = {f"{_owner(column)}.id" for column in grain} & self._keys
        if len(facts) > 1 and not all(keys <= fact.columns.keys() for fact in facts):
            return None
        return self._gold(facts, joined, (*columns, DATE.meaning) if ask.dated else columns)

    def _metrics_by_subject(self, ask: Ask) -> dict[str, list[Metric]]:
        """A ratio across two processes is stored nowhere, so it stands for its operands."""
        found: dict[str, list[Metric]] = {subject.term.code: [] for subject in ask.subjects}
        for metric in ask.metrics:
            operands = [self._metrics[operand] for operand in metric.operands]
            for part in operands if any(each.process != metric.process for each in operands) else [metric]:
                found.setdefault(part.process, []).append(part)
        return found

    def _best(self, assets: list[Asset], need: _Need) -> tuple[Asset, list[str]] | None:
        ranked = []
        for asset in assets:
            read = self._read(asset, need)
            if read is not None and (covers := self._covers([asset], need.columns)):
                rank = (need.window not in asset.windows, _LEVELS[asset.table.layer], len(asset.grain))
                ranked.append((rank, len(covers[0]), asset, read))
        ranked.sort(key=lambda each: each[:2])
        if not ranked:
            return None
        first, *others = ranked
        if any(other[:2] == first[:2] or other[1] < first[1] for other in others):
            return None
        return first[2:]

    def _read(self, asset: Asset, need: _Need) -> list[str] | None:
        """The columns of `asset` that give the need's metrics; None if it cannot."""
        exact = asset.grain == need.grain and need.window in asset.windows
        if need.window in (PROFILE, REALTIME):
            return [] if need.window in asset.windows else None
        if need.window is DETAIL:
            return None if asset.windows else []
        if asset.table.layer == "ADS" and not exact:
            return None
        # Any longer window can be added up from days.
        window = next((each for each in (need.window, DAY) if each in asset.windows), None)
        if asset.windows and window is None:
            return None
        read = [column for metric in need.metrics for column in self._inputs(asset, metric, window, exact)]
        return read if all(column in asset.columns for column in read) else None

    def _inputs(self, asset: Asset, metric: Metric, window: Window | None, exact: bool) -> list[str]:
        additive = not (metric.distinct or metric.operands)
        if window and (additive or (exact and stored(metric.term.meaning, window) in asset.columns)):
            return [stored(metric.term.meaning, window)]
        operands = (self._metrics[operand] for operand in metric.operands)
        inputs = [column for operand in operands for column in self._inputs(asset, operand, window, exact)]
        return inputs or [metric.source]

    def _covers(self, facts: list[Asset], columns: tuple[str, ...]) -> list[tuple[Asset, ...]]:
        """The smallest sets of dimensions that hold the columns that the facts lack."""
        held = {column for fact in facts for column in fact.columns}
        missing = set(columns) - held
        owners = set(map(_owner, missing))
        useful = [each for each in self._dimensions if any(f"{owner}.id" in each.columns for owner in owners)]
        for size in range(_MOST_TABLES):
            paths = {frozenset(p): p for p in permutations(useful, size) if missing <= _reach(held, p)}
            # An entity's own table is preferred to one that merely repeats its name.
            strangers = {path: sum(each.subject not in owners for each in path) for path in paths.values()}
            if strangers:
                return [path for path, count in strangers.items() if count == min(strangers.values())]
        return []

    def _gold(
        self, facts: dict[Asset, list[str]], joined: tuple[Asset, ...], columns: tuple[str, ...]
    ) -> Gold:
        assets = [*facts, *joined]
        shared = Counter(column for fact in facts for column in fact.columns if column in self._keys)
        keys = {key for key, count in shared.items() if count > 1} | {
            k for each in joined for k in each.grain
        }
        joins = {_field_id(asset, key) for asset in assets for key in keys if key in asset.columns}
        fields = {_field_id(fact, column) for fact, read in facts.items() for column in read}
        fields |= {_field_id(next(a for a in assets if column in a.columns), column) for column in columns}
        tables = tuple(asset.table.id for asset in assets)
        summarised = all(fact.windows for fact in facts)
        return Gold(tables, tuple(sorted(fields - joins)), tuple(sorted(joins)), summarised)


def _reach(held: set[str], path: tuple[Asset, ...]) -> set[str]:
    """The columns at hand after joining each dimension in turn, as far as their keys allow."""
    for dimension in path:
        if not dimension.grain <= held:
            break
        held = held | dimension.columns.keys()
    return held


def _owner(meaning: str) -> str:
    return meaning.partition(".")[0]


def _field_id(asset: Asset, meaning: str) -> str:
    return asset.table.field_id(asset.columns[meaning])
