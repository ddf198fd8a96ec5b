"""Where to look for the table that an identifier points to, without reading every table."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.leading import leads_with_own_key
from assetmatch.catalogs.structure.names import Names, Words, column_prefix, whole_name
from assetmatch.vocab.facets import LAYERS
from assetmatch.vocab.structure import Label, listed, pieces

STAFF, ACCOUNTS, CALENDAR, AREAS = "<staff>", "<accounts>", "<calendar>", "<areas>"
FIRST_WORD, WHOLE_KEY = "<first>", "<key>"
_LONGEST_PHRASE = 4


def places_of(table: Table) -> list[str]:
    """Its database, and then the warehouse of which that is a layer: `shop` for `shop_dwd`."""
    words = pieces(table.database)
    layers = {word for word in words if word in LAYERS or word in listed("database_layer")}
    # `google_ads` is no layer of a warehouse called `google`, unless its tables say so.
    layered = bool(table.layer or layers - {"ads"})
    rest = [word for word in words if word not in layers and word not in listed("database_of_layers")]
    is_layer = (layered and len(rest) < len(words)) or not words
    # Where each business domain has a database, the layers are in the tables' names.
    if table.layer and not is_layer and (table.domain or "_".join(words) in listed("domain")):
        is_layer, rest = True, []
    return [f"database {table.database}", *([f"warehouse {' '.join(rest)}"] if is_layer else [])]


class _Claim(IntEnum):
    """How likely a table is to be the one that a phrase means, best first. It is an entry's last two bits."""

    DIMENSION = 0
    SUBJECT = 1
    ENDING = 2
    OTHER = 3


def entries_of(table: Table, names: Names) -> set[int]:
    """All that the table is filed under. It errs on the side of too much: a link is checked afterwards."""
    claims: dict[Words, _Claim] = {}
    for phrase, claim in _phrases(table, names):
        claims[phrase] = min(claims.get(phrase, claim), claim)
    return {_entry(place, phrase) + claim for place in places_of(table) for phrase, claim in claims.items()}


def _phrases(table: Table, names: Names) -> Iterator[tuple[Words, _Claim]]:
    subject, titled = names.named_subject(table), names.titled_subject(table)
    stems, name = names.stems(subject), whole_name(table)
    is_dimension = listed("dimension_table").within(name)
    is_aside = bool(table.copy_of) or (listed("summary_table").within(name) and not is_dimension)
    whole = _Claim.OTHER if is_aside else _Claim.DIMENSION if is_dimension else _Claim.SUBJECT
    for words in (stems, names.stems(titled)):
        yield names.meanings(words), whole
        for size in range(1, min(len(words), _LONGEST_PHRASE + 1)):
            # The first word may be a module's prefix.
            claim = _Claim.SUBJECT if size == len(words) - 1 else _Claim.ENDING
            yield names.meanings(words[-size:]), max(claim, whole)
    yield (FIRST_WORD, *subject[:1]), _Claim.OTHER
    for kind, word_list in (
        (STAFF, "staff"),
        (ACCOUNTS, "accounts"),
        (CALENDAR, "calendar"),
        (AREAS, "area"),
    ):
        if listed(word_list).ends(Label.of(subject), Label.of(titled)):
            yield (kind,), whole
    if not is_aside:
        yield from ((names.meanings((word,)), _Claim.OTHER) for word in stems[:2])
    is_of_facts = listed("fact_table").within(name)
    claim = _Claim.ENDING if is_dimension else _Claim.OTHER
    is_keyed = is_dimension or not is_of_facts or any(field.primary_key for field in table.fields)
    if not is_aside and (is_keyed or leads_with_own_key(table, names)):
        yield from ((phrase, claim) for phrase in _key_phrases(table, stems, names))


def _key_phrases(table: Table, subject: Words, names: Names) -> Iterator[Words]:
    """What its primary key, or else its first column, is called."""
    prefix = column_prefix(table)
    primary = [field for field in table.fields if field.primary_key]
    if len(primary) > 1:
        yield whole_key(names.of_field(field, prefix)[0].words for field in primary)
    for field in primary if len(primary) == 1 else table.fields[:1]:
        for label in names.of_field(field, prefix):
            key = names.key_name(label)
            if words := key.words if key else names.stems(label.words):
                yield names.meanings(words)
                yield names.meanings(initialled(subject, words))


def initialled(subject: Words, key: Words) -> Words:
    """Other tables call `demo_sk` of `customer_demographics` `cdemo_sk`."""
    return ("".join(word[0] for word in subject[:-1]) + key[0],) if len(key) == 1 else key


def whole_key(columns: Iterable[Words]) -> Words:
    return (WHOLE_KEY, *sorted(map("_".join, columns)))


def _entry(place: str, phrase: Words) -> int:
    # `industry3_id` is looked for among industries.
    text = " ".join((place, "/", *(word for word in phrase if not word.isdigit())))
    return (
        int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)
        & ~_Claim.OTHER.value
    )


class Directory:
    """Two rows: the entries in order, and the position of the table that each is of."""

    def __init__(self, filed: NDArray[np.int64]) -> None:
        self._filed, self._entries, self._rows = filed, filed[0, :], filed[1, :]

    @classmethod
    def of(cls, entries: NDArray[np.int64], rows: NDArray[np.int64]) -> "Directory":
        order = np.argsort(entries, kind="stable")
        return cls(np.stack([entries[order], rows[order]]))

    @classmethod
    def of_tables(cls, tables: Sequence[Table], names: Names) -> "Directory":
        pairs = [(entry, row) for row, table in enumerate(tables) for entry in entries_of(table, names)]
        return cls.of(*np.array(pairs, np.int64).reshape(-1, 2).T)

    @classmethod
    def load(cls, path: Path) -> "Directory":
        return cls(np.asarray(np.load(path, mmap_mode="r")))

    def save(self, path: Path) -> None:
        np.save(path, self._filed)

    def find(self, place: str, phrase: Words) -> NDArray[np.int64]:
        """The likeliest first."""
        entry = _entry(place, phrase)
        start, end = (
            int(self._entries.searchsorted(entry)),
            int(self._entries.searchsorted(entry + _Claim.OTHER, "right")),
        )
        return self._rows[start:end]
