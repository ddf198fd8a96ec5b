"""Chooses which tables a warehouse has. As in a real one, only some of the possible summaries exist."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from assetmatch.catalogs.examples.layered import serving, sources, summaries
from assetmatch.catalogs.examples.layered.assets import Asset, Team
from assetmatch.catalogs.examples.layered.blueprint import Blueprint, Process
from assetmatch.catalogs.examples.layered.windows import DAY, DAYS_7, DAYS_30, MONTH, TO_DATE, WEEK

Option = tuple[float, Callable[[], Asset]]
"""How likely a table is to exist, relative to the others, and how to build it."""

_SUMMARY_WINDOWS = {(DAY,): 3.0, (DAYS_7, DAYS_30): 1.5, (TO_DATE,): 0.6, (MONTH,): 0.4}
_ORDERED_SHARE = 0.04


def build(blueprint: Blueprint, seed: int) -> list[Asset]:
    """Exactly `blueprint.style.size` assets, in the order of their ids."""
    rng = Random(seed)
    teams = [Team(blueprint, line, rng, formal=rng.random() < 0.5) for line in blueprint.lines]
    assets = [
        make(teams[0], entity)
        for entity in blueprint.entities.values()
        for make in (sources.dimension, sources.entity_copy)
    ]
    options: list[Option] = []
    for team in teams:
        for process in blueprint.processes.values():
            if not process.runs_in(team.line):
                continue
            assets.append(sources.process_copy(team, process, "ODS"))
            # A side line's process is sometimes copied and never modelled.
            if not team.prefix or rng.random() < 0.93:
                assets.append(sources.fact(team, process))
                investment = 1.0 if team.prefix else 2.5
                options += [(weight * investment, make) for weight, make in _options(team, process)]
    room = blueprint.style.size - len(assets)
    if not 0 <= room <= len(options):
        raise ValueError(f"This blueprint gives {len(assets)} to {len(assets) + len(options)} tables.")
    # Weighted sampling without replacement: the earliest of independent exponential clocks.
    options.sort(key=lambda option: rng.expovariate(option[0]))
    assets += [make() for _, make in options[:room]]
    return sorted((_maybe_ordered(asset, rng) for asset in assets), key=lambda asset: asset.table.id)


def _options(team: Team, process: Process) -> Iterator[Option]:
    layers = team.blueprint.style.layers
    for grain in summaries.grains(process):
        # Shared by a grain's windows, so that they tend to come as a family.
        demand = team.rng.choice([0.1, 0.4, 1.5])
        for windows, weight in _SUMMARY_WINDOWS.items():
            yield demand * weight, partial(summaries.summary, team, process, grain, windows)
        if "ADS" in layers and len(grain) == 1:
            for window in (DAY, WEEK, MONTH):
                yield demand * 0.45, partial(summaries.report, team, process, grain, window)
    if "STG" in layers:
        yield 3.0, partial(sources.process_copy, team, process, "STG")
    if "ADS" in layers:
        yield 1.2, partial(sources.retired_fact, team, process)
        yield 1.5, partial(serving.tags, team, process)
        yield 1.2, partial(serving.endpoint, team, process)
        for metric in (process.sums[0], *summaries.own_ratios(process)):
            yield 1.2, partial(serving.indicator, team, process, metric)


def _maybe_ordered(asset: Asset, rng: Random) -> Asset:
    if (
        asset.table.asset_type
        and asset.table.layer in ("DIM", "DWS", "ADS")
        and rng.random() < _ORDERED_SHARE
    ):
        return replace(asset, table=replace(asset.table, ordered=True))
    return asset
