"""Reading evidence back for people: which words matched which label."""

import numpy as np

from assetmatch.matcher.evidence.labels import CLOSENESS, CONTAINED, FIT
from assetmatch.matcher.evidence.tables import Evidence
from assetmatch.matcher.index.labels import Role
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.results import Hit

_MOST_HITS = 3
_LEAST_FIT = 0.22


def hits(index: Index, evidence: Evidence, members: list[int]) -> list[tuple[Hit, ...]]:
    labels, request = evidence.labels.of_tables(members), evidence.request
    weights = np.array([0.3 + 0.7 * term.is_plain for term in request.terms]) * (
        0.5 + evidence.grid.terms[:, 0]
    )
    fit = (labels.cells[..., FIT] + labels.cells[..., CONTAINED] / 4) * weights
    term, strength = fit.argmax(axis=1).tolist(), fit.max(axis=1)[labels.slot_label]
    strength = strength * (labels.slot_role != Role.CONTEXT)
    close = (labels.cells[..., CLOSENESS] > 0.7).tolist()
    bounds = np.searchsorted(labels.slot_table, np.arange(len(evidence.rows) + 1))
    result = []
    for member in members:
        table = index.table(int(evidence.rows[member]))
        slots = bounds[member] + np.argsort(-strength[bounds[member] : bounds[member + 1]], kind="stable")
        found: dict[str, Hit] = {}
        for slot in slots[: 3 * _MOST_HITS].tolist():
            if strength[slot] < _LEAST_FIT or len(found) == _MOST_HITS:
                break
            label, position = labels.slot_label[slot], labels.slot_field[slot]
            first = last = term[label]
            part = request.terms[first].part
            while first and close[label][first - 1] and request.terms[first - 1].part == part:
                first -= 1
            while (
                last + 1 < len(request.terms)
                and close[label][last + 1]
                and request.terms[last + 1].part == part
            ):
                last += 1
            field = table.fields[position] if position >= 0 else None
            words = request.written(first, last)
            found.setdefault(
                words, Hit(words, (field or table).label, table.field_id(field) if field else None)
            )
        result.append(tuple(found.values()))
    return result
