"""Whether a release's data passes the gate's checks now, at a cost that can be polled."""

import time
from collections.abc import Collection, Hashable
from threading import Lock
from typing import NamedTuple

from assetmatch.semantic.audits.data import Data, Fault
from assetmatch.semantic.audits.releases import explain_entity, faults_of
from assetmatch.semantic.ontology.nodes import Entity, Join, Metric
from assetmatch.workspace.errors import Unavailable

_QUICK_SECONDS = 0.25
_REST = 50
"""A slower audit stands for this many times as long as it took, so that polling keeps no warehouse busy."""


class _Audit(NamedTuple):
    stamp: Hashable
    until: float
    faults: list[Fault]


_audits: dict[Hashable, _Audit] = {}
_locks: dict[Hashable, Lock] = {}


def missing_tables(data: Data) -> list[Fault]:
    """Entities whose table, or a column of it, the warehouse does not have. It reads no row."""
    faults = []
    for entity in data.release.entities:
        try:
            explain_entity(data, entity)
        except Unavailable as error:
            if error.rule != "query_failed":
                raise
            faults.append(
                Fault("table_missing", f"{entity.table} cannot be read. {error.message}", entity, "")
            )
    return faults


def is_empty(data: Data) -> bool:
    return not any(data.has_rows(f"SELECT 1 FROM {data.table(one.code)}") for one in data.release.entities)


def blocking_faults(data: Data, place: Hashable, stamp: Hashable) -> list[Fault]:
    """`place` names the model, and `stamp` all that is known to change with its release or its data.

    This is for status alone. No query relies on it, so a remembered result never lets a number through.
    """
    with _locks.setdefault(place, Lock()):
        started, last = time.monotonic(), _audits.get(place)
        if last and last.stamp == stamp and started < last.until:
            return last.faults
        release = data.release
        nodes: Collection[Entity | Join | Metric] = (*release.entities, *release.joins, *release.indicators)
        faults = [fault for node in nodes for fault in _faults(data, node) if fault.blocks]
        seconds = time.monotonic() - started
        _audits[place] = _Audit(stamp, started + seconds * _REST if seconds > _QUICK_SECONDS else 0, faults)
        return faults


def forget_passes() -> None:
    """For a query that has met a fault, so that status does not go on saying ready."""
    for place, audit in list(_audits.items()):
        if not audit.faults:
            _audits.pop(place, None)


def _faults(data: Data, node: Entity | Join | Metric) -> list[Fault]:
    try:
        return list(faults_of(data, node))
    except Unavailable as error:
        if error.rule == "unavailable":
            raise
        return [Fault("data_unchecked", f"its data could not be checked. {error.message}", node, "")]
