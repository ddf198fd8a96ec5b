"""The grid of a request's terms by the fields of one plan's tables."""

import math
from collections.abc import Sequence

import numpy as np

from assetmatch.matcher.evidence.grid import Grid
from assetmatch.matcher.evidence.labels import CLOSENESS, FIT
from assetmatch.matcher.evidence.tables import Evidence
from assetmatch.matcher.index.labels import Role
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array, offsets_of, reduce_by
from assetmatch.matcher.index.traits import value_type

_MOST_FIELDS = 60


def field_grid(
    index: Index, evidence: Evidence, members: Sequence[int]
) -> tuple[list[tuple[int, int]], Grid]:
    """`members` are positions among the recalled tables. Each item is a member and its field's position."""
    labels, layout = evidence.labels.of_tables(members), index.layout
    tables = [index.table(int(evidence.rows[member])) for member in members]
    starts = offsets_of([len(table.fields) for table in tables])
    places = [
        (member, at) for member, table in zip(members, tables, strict=True) for at in range(len(table.fields))
    ]
    owner = np.repeat(np.arange(len(members)), np.diff(starts))
    place_of = np.full(len(evidence.rows), -1)
    place_of[list(members)] = np.arange(len(members))
    slot_member = place_of[labels.slot_table]
    slot_item = starts[slot_member] + labels.slot_field

    def best(values: Array, slots: Array, owners: Array, count: int) -> Array:
        chosen = np.flatnonzero(slots)
        chosen = chosen[np.argsort(owners[chosen], kind="stable")]
        return reduce_by(np.maximum, values[labels.slot_label[chosen]], owners[chosen], count)

    of_field, is_note = labels.slot_field >= 0, labels.slot_role == Role.CONTEXT
    names, count = of_field & ~is_note, len(places)
    cells = np.concatenate(
        [
            best(labels.cells, names, slot_item, count),
            best(labels.cells[..., [CLOSENESS]], of_field & is_note, slot_item, count),
            best(
                labels.cells[..., [CLOSENESS, FIT]], labels.slot_role == Role.NAME, slot_member, len(members)
            )[owner],
        ],
        axis=-1,
    )
    about = np.hstack(
        [labels.wholes, layout.label_weight[labels.labels, None], layout.label_kinds[labels.labels]]
    )
    points = np.isin(np.arange(count), slot_item[labels.slot_role == Role.KEY])
    facts = [
        [
            *(value_type(field) == kind for kind in ("number", "time", "text")),
            field.primary_key,
            field.partition,
            at == 0,
            at == 1,
            1 / (1 + at / 4),
            math.log(len(table.fields)) / 3,
            len(members) / 3,
        ]
        for table in tables
        for at, field in enumerate(table.fields)
    ]
    items = np.column_stack([best(about, names, slot_item, count), points, np.reshape(facts, (count, 10))])

    # A value in the request needs a name or a date that no word matches, and those lead a table.
    promise = (
        cells[..., FIT].max(axis=1, initial=0)
        + items[:, 1] / 2
        + items[:, 5:9].max(axis=1) / 2
        + items[:, -3]
    )
    kept = np.sort(np.argsort(-promise, kind="stable")[:_MOST_FIELDS])
    vectors = np.zeros((len(kept), 1), np.float32)
    if labels.vectors is not None:
        first = np.zeros(count, np.int64)
        first[slot_item[names]] = labels.slot_label[names]
        vectors = labels.vectors[first[kept]]
    pairs = np.dstack([np.eye(len(kept)), owner[kept, None] == owner[kept], vectors @ vectors.T])
    grid = Grid(
        cells=np.ascontiguousarray(cells[kept].transpose(1, 0, 2)),
        terms=evidence.grid.terms,
        items=items[kept].astype(np.float32),
        pairs=pairs.astype(np.float32),
        whole=evidence.grid.whole[:-2],
    )
    return [places[item] for item in kept], grid
