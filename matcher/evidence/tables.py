"""The grid of a request's terms by the recalled tables."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from assetmatch.matcher.evidence.grid import Grid, term_signals, whole_signals
from assetmatch.matcher.evidence.history import History, Precedent
from assetmatch.matcher.evidence.labels import CLOSENESS, CONTAINED, FIT, LabelMatches, match_labels
from assetmatch.matcher.evidence.pairs import joins, kinship, rivalry
from assetmatch.matcher.evidence.recall import Channels, recall, recall_pool
from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.evidence.words import Landing, WordFinder
from assetmatch.matcher.fields.prover import Prover
from assetmatch.matcher.index.labels import Role
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.neighbours import Neighbours
from assetmatch.matcher.index.ragged import Array, reduce_by
from assetmatch.workspace.turns import give_way


@dataclass(frozen=True, slots=True)
class Evidence:
    request: Request
    rows: Array
    """The recalled tables."""
    labels: LabelMatches
    grid: Grid
    bm25: Array
    """Each one's share of the best score."""
    precedent: float
    """The likeness of the nearest past request."""
    pool: Array
    """The tables from which they were recalled, best first."""


class Gatherer:
    def __init__(self, index: Index, strict_history: bool = False) -> None:
        self.index = index
        self.finder, self.prover = WordFinder(index), Prover(index)
        self.history = History(index, strict_history) if index.past else None

    def without_history(self) -> "Gatherer":
        """It shares this one's caches."""
        other = copy(self)
        other.history = None
        return other

    def pool(
        self, request: Request, allowed: Array, channels: Channels, also: Sequence[int] = ()
    ) -> tuple[Array, Array]:
        landings = [self.finder.find(*term.word[:3]) for term in request.terms]
        past = self.history.recall(request) if self.history else np.zeros(self.index.size)
        whole = whole_signals(self.index, request, self.finder.chinese_share)[:5]
        return recall_pool(self.index, request, landings, past, allowed, channels, whole, also)

    def gather(
        self, request: Request, allowed: Array, channels: Channels, depth: int, also: Sequence[int] = ()
    ) -> Evidence:
        """The request has at least one term, and at least one table is allowed."""
        index, history = self.index, self.history
        landings = [self.finder.find(*term.word[:3]) for term in request.terms]
        whole = whole_signals(index, request, self.finder.chinese_share)
        pool, signals = self.pool(request, allowed, channels, also)
        rows, recalled, pool = recall(pool, signals, depth, also)
        labels = match_labels(index, request, landings, rows)
        past = history.precedent(request, rows) if history else Precedent.none(len(landings), len(rows))
        by_term, by_table = self._proofs(request, rows)
        cells, terms = _cells(index, labels, landings, rows), term_signals(index, request, landings)
        fit = cells[..., FIT : Role.CONTEXT * labels.cells.shape[-1] : labels.cells.shape[-1]].max(axis=-1)
        weights = np.array(
            [
                [each.rarity * (0.3 + 0.7 * term.is_plain)]
                for term, each in zip(request.terms, landings, strict=True)
            ]
        )
        rivals, standing = rivalry(index, labels, np.maximum(fit, by_term[..., 0]) * weights)
        lead = recalled - recalled.max(axis=0)
        items = [by_table, standing, recalled, lead, _item_signals(index, labels, rows), past.tables]
        pairs = [np.eye(len(rows)), *joins(index, rows), *kinship(index, labels, rows), *rivals, past.pairs]
        grid = Grid(
            cells=np.concatenate([cells, by_term, past.cells], axis=-1, dtype=np.float32),
            terms=terms,
            items=np.hstack(items, dtype=np.float32),
            pairs=np.dstack(pairs).astype(np.float32),
            whole=np.array([*whole, bool(history), past.likeness], np.float32),
        )
        bm25 = recalled[:, Channels._fields.index("bm25")]
        return Evidence(request, rows, labels, grid, bm25, past.likeness, pool)

    def _proofs(self, request: Request, rows: Array) -> tuple[Array, Array]:
        """For a list: how surely each table serves the name that a term is in, and whether directly."""
        wanted, context = request.requirement.wanted, self.prover.context(request.requirement)
        found = np.zeros((len(request.parts), len(rows), 2), np.float32)
        for part, each in enumerate(wanted, start=1):
            give_way()
            proofs = (self.prover.prove(each, row, context) for row in rows.tolist())
            found[part] = [(proof.strength, not proof.expression) if proof else (0, 0) for proof in proofs]
        return found[[term.part for term in request.terms]], found.sum(axis=0) / max(len(wanted), 1)


def _by_role(labels: LabelMatches, values: Array, count: int) -> Array:
    """The best of each table's labels in each role."""
    owners = labels.slot_table * len(Role) + labels.slot_role
    best = reduce_by(np.maximum, values[labels.slot_label], owners, count * len(Role))
    return best.reshape(count, len(Role), *values.shape[1:])


def _cells(index: Index, labels: LabelMatches, landings: Sequence[Landing], rows: Array) -> Array:
    best = _by_role(labels, labels.cells, len(rows)).transpose(1, 2, 0, 3)
    context = best[Role.CONTEXT][..., [CLOSENESS, CONTAINED]]
    among, groups = Neighbours(index.layout, rows), index.layout.table_group[rows]
    wider = np.array([(landing.by_group[groups], landing.nearby(among)) for landing in landings])
    return np.concatenate([*best[: Role.CONTEXT], context, wider.transpose(0, 2, 1)], axis=-1)


def _item_signals(index: Index, labels: LabelMatches, rows: Array) -> Array:
    layout, count = index.layout, len(rows)
    wholes = _by_role(labels, labels.wholes, count).reshape(count, -1)
    kinds = _by_role(labels, layout.label_kinds[labels.labels].astype(np.float32), count)[:, Role.FIELD]
    said = (labels.wholes[labels.slot_label, 0] > 0.8) & (labels.slot_role == Role.FIELD)
    group_sizes = index.group_sizes[layout.table_group[rows]]
    counts = np.log1p([np.bincount(labels.slot_table, said, count), group_sizes]).T / (2, 6)
    return np.hstack([wholes, kinds, counts, layout.table_traits[rows]])
