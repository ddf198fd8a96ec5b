"""How the recalled tables stand to one another. Each signal is a matrix of table by table."""

import numpy as np

from assetmatch.matcher.evidence.labels import LabelMatches
from assetmatch.matcher.index.labels import Role
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array, spans


def _incidence(owners: Array, things: Array, count: int, *weights: Array) -> list[Array]:
    """For each array of weights, a matrix of tables by the distinct things."""
    distinct, columns = np.unique(things, return_inverse=True)
    matrices = np.zeros((len(weights), count, len(distinct)), np.float32)
    for matrix, weight in zip(matrices, weights, strict=True):
        chosen = weight > 0
        matrix[owners[chosen], columns[chosen]] = weight[chosen]
    return list(matrices)


def joins(index: Index, rows: Array) -> list[Array]:
    """Declared keys, each way and to a common table; then inferred ones, each way, shared and both owned."""
    layout = index.layout
    links, owners = spans(layout.link_offsets, rows)
    keys, owns, stated = layout.link_key[links], layout.link_owner[links], layout.link_declared[links]
    guessed = layout.key_strength[keys] * ~stated
    points, target, holds, owner = _incidence(
        owners, keys, len(rows), stated & ~owns, stated & owns, guessed * ~owns, guessed * owns
    )
    declared, inferred = points @ target.T, np.sqrt(holds @ owner.T)
    shared = np.sqrt(holds @ holds.T) / 2, np.sqrt(owner @ owner.T)
    apart = 1 - np.eye(len(rows))
    return [
        np.minimum(m, 1) * apart
        for m in (declared, declared.T, points @ points.T, inferred, inferred.T, *shared)
    ]


def kinship(index: Index, labels: LabelMatches, rows: Array) -> list[Array]:
    """Signs, other than keys, that two tables belong together or are versions of one another."""
    layout, count = index.layout, len(rows)
    weights = layout.label_weight[labels.labels[labels.slot_label]] * (labels.slot_role != Role.CONTEXT)
    (has,) = _incidence(labels.slot_table, labels.slot_label, count, weights)
    called, _ = _name_words(index, labels, count)
    vectors = index.vectors.tables.vectors(rows) if index.vectors else np.zeros((count, 1))
    style, groups = layout.table_style[rows], layout.table_group[rows]
    shared = has @ has.T
    one_group = groups[:, None] == groups
    return [
        one_group,
        one_group / np.log2(1 + index.group_sizes[groups]),
        np.log1p(shared) / 2,
        shared / (shared.diagonal()[:, None] + 1e-6),
        called @ called.T / ((called * called).sum(axis=1, keepdims=True) + 1e-6),
        vectors @ vectors.T,
        np.exp(-np.abs(style[:, None] - style).sum(axis=-1)),
    ]


def rivalry(index: Index, labels: LabelMatches, matches: Array) -> tuple[list[Array], Array]:
    """What each table matches that another does not, and what its name says that nobody asked for.

    Look-alikes differ in little else: a request that names no business line means the table that names
    none. `matches` is by term and table, already weighted. Also gives each table's standing among all.
    """
    count = matches.shape[1]
    adds = np.maximum(matches[:, :, None] - matches[:, None], 0).sum(axis=0)
    called, unsaid = _name_words(index, labels, count)
    unasked = np.log1p(unsaid @ (called == 0).T)
    apart = 9 * np.eye(count)
    standing = [
        np.minimum((adds + apart).min(axis=1), 2),
        np.tanh(adds.max(axis=0)),
        ((unasked - unasked.T) * np.exp(-4 * adds)).max(axis=1),
        np.log1p(unsaid.sum(axis=1)),
        unsaid.max(axis=1, initial=0),
    ]
    return [np.tanh(adds), np.tanh(adds.T), unasked - unasked.T], np.column_stack(standing)


def _name_words(index: Index, labels: LabelMatches, count: int) -> list[Array]:
    """The weights of the words in each table's names, and the same for what the request leaves unsaid."""
    named = labels.slot_role == Role.NAME
    words, slots = index.layout.label_words.take(labels.labels[labels.slot_label[named]])
    weights = index.layout.word_weight[words]
    unsaid = weights * (1 - np.minimum(labels.said[np.searchsorted(labels.words, words)] / 0.8, 1) ** 2)
    return _incidence(labels.slot_table[named][slots], words, count, weights, unsaid)
