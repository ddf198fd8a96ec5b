"""Which keys each table holds, settled over the whole catalog from what was read of each table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from assetmatch.matcher.index.labels import Role
from assetmatch.matcher.index.ledger import fingerprint
from assetmatch.matcher.index.links import Condition
from assetmatch.matcher.index.ragged import Array, first_seen, firsts, offsets_of, rarity
from assetmatch.matcher.index.readings import Readings

_SPREAD = 0x2545F4914F6CDD1D
"""Multiplying by it sends small numbers far apart."""


class Links(NamedTuple):
    """Columns, with an entry for each time that a table holds a key."""

    table: Array
    field: Array
    key: Array
    owner: Array
    """The key names one row of this table."""
    declared: Array
    joined: Array
    """It is declared, or past SQL has joined on it."""

    def where(self, chosen: Array) -> "Links":
        return Links(*(column[chosen] for column in self))


def find_links(read: Readings, rows: Array, groups: Array, joined: Sequence[tuple[str, str]]) -> Links:
    """In order of table. `groups` are the databases, and `joined` the fields that past SQL has joined."""
    parts = _declared(read, rows, joined), _inferred(read, rows, groups)
    links = Links(*map(np.concatenate, zip(*parts, strict=True)))
    links = links.where(np.argsort(links.table, kind="stable"))
    # A key that only one table holds joins nothing.
    _, keys = np.unique(links.key, return_inverse=True)
    holders = np.bincount(keys[firsts(links.table << 32 | keys)])
    shared = holders[keys] > 1
    return links.where(shared)._replace(key=first_seen(keys[shared])[1])


def link_arrays(links: Links, tables: int) -> dict[str, Any]:
    holders = np.bincount(links.key)
    joined = np.bincount(links.key, links.joined) > 0
    return {
        "link_offsets": offsets_of(np.bincount(links.table, minlength=tables)),
        "link_field": links.field.astype(np.int32),
        "link_key": links.key,
        "link_owner": links.owner,
        "link_declared": links.declared,
        "key_joined": joined,
        "key_strength": np.where(joined, np.float32(1), rarity(holders - 1, tables)),
    }


def _declared(read: Readings, rows: Array, joined: Sequence[tuple[str, str]]) -> Links:
    pointers, _ = read.table_pointers.ragged.take(rows)
    past = np.array([[*map(fingerprint, pair)] for pair in joined], np.int64).reshape(-1, 2)
    pairs = np.concatenate([pointers, past])
    fields, tables = read.table_fields.ragged.take(rows)
    needed = np.flatnonzero(_among(fields[:, 0], pairs))
    places = dict(zip(fields[needed, 0].tolist(), needed.tolist(), strict=True))
    starts = np.searchsorted(tables, np.arange(len(rows)))
    found: dict[tuple[int, int, bool, bool], None] = {}
    for number, (source, target) in enumerate(pairs.tolist()):
        if source in places and target in places:
            stated = number < len(pointers)
            key = fingerprint(f"={target if stated else sorted((source, target))}")
            for id in (source, target):
                found[places[id], key, id == target if stated else bool(fields[places[id], 1]), stated] = None
    at, keys, owner, declared = np.array(list(found), np.int64).reshape(-1, 4).T
    return Links(tables[at], at - starts[tables[at]], keys, owner > 0, declared > 0, np.ones(len(at), bool))


def _inferred(read: Readings, rows: Array, groups: Array) -> Links:
    # A database that declares keys stands alone. The others are taken as one warehouse.
    keyed = np.isin(groups, groups[read.table_pointers.ragged.sizes[rows] > 0])
    scopes = (groups + 1) * keyed * _SPREAD
    owned, owners = read.table_owned.ragged.take(rows)
    leading, leaders = read.table_leading.ragged.take(rows)
    known, knowers = np.concatenate([owned[:, 0], leading]), np.concatenate([owners, leaders])

    slots, tables = read.table_slots.ragged.take(rows)
    names = np.flatnonzero(slots[:, 1] == Role.FIELD)
    offers = read.text_keys.ragged
    offers = offers.where((offers.values[:, 1] == Condition.ALWAYS) | _among(offers.values[:, 0], known))
    offered, name = offers.take(slots[names, 0])
    holder, condition = tables[names[name]], offered[:, 1]
    keys = offered[:, 0] ^ scopes[holder]
    held = (condition == Condition.ALWAYS) | _among(keys, known ^ scopes[knowers])
    rivals = np.flatnonzero(held & (condition == Condition.FIRST_KNOWN))
    held[rivals[1:][np.diff(name[rivals]) == 0]] = False

    table = np.concatenate([owners, holder[held]])
    field = np.concatenate([owned[:, 1], slots[names[name[held]], 2]])
    key = np.concatenate([owned[:, 0] ^ scopes[owners], keys[held]])
    no = np.zeros(len(key), bool)
    links = Links(table, field, key, np.arange(len(key)) < len(owned), no, no)
    return links.where(firsts(key + table * _SPREAD))


def _among(values: Array, known: Array) -> Array:
    """As `np.isin`, but quick for millions of fingerprints of which few are known."""
    mask = (1 << 22) - 1
    seen = np.zeros(mask + 1, bool)
    seen[known & mask] = True
    found: Array = seen[values & mask]
    found[found] = np.isin(values[found], known)
    return found
