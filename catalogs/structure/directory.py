"""Where to look for the table that an identifier points to, without reading every table."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.names import Names, Words, column_prefix
from assetmatch.vocab.facets import LAYERS
from assetmatch.vocab.structure import listed, pieces

STAFF, ACCOUNTS, CALENDAR, FIRST_WORD, WHOLE_KEY = "<staff>", "<accounts>", "<calendar>", "<first>", "<key>"
_LONGEST_PHRASE = 4


def places_of(table: Table) -> list[str]:
    """Its database, and then the warehouse of which that is a layer: `shop` for `shop_dwd`."""
    words = pieces(table.database)
    layers = {word for word in words if word in LAYERS or word in listed("database_layer")}
    # `google_ads` is no layer of a warehouse called `google`, unless its tables say so.
    layered = bool(table.layer or layers - {"ads"})
    rest = [word for word in words if word not in layers and word not in listed("database_of_layers")]
    is_layer = (layered and len(rest) < len(words)) or not words
    return [f"database {table.database}", *([f"warehouse {' '.join(rest)}"] if is_layer else [])]


def entries_of(table: Table, names: Names) -> set[int]:
    """All that the table is filed under. It errs on the side of too much: a link is checked afterwards."""
    phrases = {*_phrases(table, names)}
    return {_entry(place, phrase) for place in places_of(table) for phrase in phrases}


def _phrases(table: Table, names: Names) -> Iterator[Words]:
    subject, titled = names.named_subject(table), names.titled_subject(table)
    stems = names.stems(subject)
    for words in (stems, names.stems(titled)):
        yield from (names.meanings(words[-size:]) for size in range(1, min(len(words), _LONGEST_PHRASE) + 1))
    yield from (names.meanings((word,)) for word in stems[:2])
    yield (FIRST_WORD, *subject[:1])
    labels = names.label(" ".join(subject)), names.label(" ".join(titled))
    for kind, word_list in ((STAFF, "staff"), (ACCOUNTS, "accounts"), (CALENDAR, "calendar")):
        if listed(word_list).ends(*labels):
            yield (kind,)
    prefix = column_prefix(table)
    primary = [field for field in table.fields if field.primary_key]
    if len(primary) > 1:
        yield whole_key(names.of_field(field, prefix)[0].words for field in primary)
    for field in primary if len(primary) == 1 else table.fields[:1]:
        for label in names.of_field(field, prefix):
            key = names.key_name(label)
            if words := key.words if key else names.stems(label.words):
                yield names.meanings(words)
                yield names.meanings(initialled(stems, words))


def initialled(subject: Words, key: Words) -> Words:
    """Other tables call `demo_sk` of `customer_demographics` `cdemo_sk`."""
    return ("".join(word[0] for word in subject[:-1]) + key[0],) if len(key) == 1 else key


def whole_key(columns: Iterable[Words]) -> Words:
    return (WHOLE_KEY, *sorted(map("_".join, columns)))


def _entry(place: str, phrase: Words) -> int:
    # `industry3_id` is looked for among industries.
    text = " ".join((place, "/", *(word for word in phrase if not word.isdigit())))
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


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
        entry = _entry(place, phrase)
        start, end = int(self._entries.searchsorted(entry)), int(self._entries.searchsorted(entry, "right"))
        return self._rows[start:end]
