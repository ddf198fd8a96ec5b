"""What is read from each table and each text, by itself.

It depends on no other table, so it is kept between builds, and only new tables and texts are read.
"""

import time
from array import array
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.stored import TableLines
from assetmatch.catalogs.structure.directory import entries_of
from assetmatch.catalogs.structure.names import Names
from assetmatch.matcher.index.labels import labels_of, names_of
from assetmatch.matcher.index.ledger import UNREADABLE, Numbering, Rows, as_array, fingerprint, save_arrays
from assetmatch.matcher.index.links import KeyReader
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.index.traits import table_style, table_traits
from assetmatch.vocab.facets import Facet, facet_key
from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.normalise import normalise
from assetmatch.vocab.segment import Segmenter, Word, grams, joined
from assetmatch.workspace.folder import Progress

FACETS: tuple[Facet, ...] = ("period", "layer", "domain", "asset_type")
_SECONDS_BETWEEN_SAVES = 20


def lexical_tokens(words: Iterable[Word]) -> list[str]:
    """What BM25 sees of a label or a request: its words' meanings, and its pairs of Chinese characters."""
    words = list(words)
    pairs = [gram for gram in grams(joined(words)) if len(gram) == 2 and not gram.isascii()]
    return [*(word.key for word in words), *pairs]


class Facts(msgspec.Struct, array_like=True, gc=False):
    fingerprint: int
    id: str
    names: list[str]
    database: str
    category: str
    facets: list[str]
    copy: bool
    listed: bool
    traits: list[float]
    style: list[float]


class Readings:
    """`path` is where they are kept, and is named after all that they depend on."""

    def __init__(self, segmenter: Segmenter, path: Path | None = None) -> None:
        self._segmenter, self._keys, self._path = segmenter, KeyReader(segmenter), path
        self._names = Names(segmenter)
        self._clear()
        with suppress(*UNREADABLE):
            if path:
                self._load(path)
                return
        self._clear()

    def _clear(self) -> None:
        self.texts, self.labels, self.words, self.terms = (Numbering() for _ in range(4))
        """Terms are grams, stems and synonyms' keys."""
        self.word_terms = Rows(2)
        """Its stem and its key."""
        self.word_grams = Rows()
        self.text_label = Rows(2)
        """Its label and the count of its words."""
        self.text_words, self.text_grams, self.text_tokens = Rows(), Rows(), Rows()
        self.text_keys = Rows(2, "q")
        """As a field's name: each key that it may hold, and on what `Condition`."""
        self.facts: list[Facts] = []
        self.table_slots = Rows(4)
        """A text, its role, its field's position, and whether it is a main name."""
        self.table_fields = Rows(2, "q")
        """A field's id, and whether it is in the primary key."""
        self.table_pointers = Rows(2, "q")
        """The ids of a field and of the one that it references."""
        self.table_owned = Rows(2, "q")
        """A key that names one row, and its field's position."""
        self.table_leading = Rows(1, "q")
        self.table_entries = Rows(1, "q")
        """What it is filed under in the directory of link targets."""

    def rows_of(self, tables: TableLines, progress: Progress) -> Array:
        """Each table's place among those read. The ones that are new are read now."""
        prints = list(map(fingerprint, tables.lines()))
        known = {facts.fingerprint: row for row, facts in enumerate(self.facts)}
        if len(known.keys() - prints) > len(prints):
            # Most of it is of tables that are gone.
            self._clear()
            known = {}
        new = [at for at, mark in enumerate(prints) if mark not in known]
        saved = time.monotonic()
        for done, at in enumerate(new):
            if done % 500 == 0:
                if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                    self._save()
                    saved = time.monotonic()
                progress("Reading labels", done, len(new))
            known[prints[at]] = len(self.facts)
            self._read_table(tables[at], prints[at])
        if new:
            self._save()
        return np.array([known[mark] for mark in prints], np.int64)

    def _read_table(self, table: Table, mark: int) -> None:
        self.table_slots.add(
            [part for text, *about in labels_of(table, set()) for part in (self._text(text), *about)]
        )
        ids = [(fingerprint(table.field_id(field)), field) for field in table.fields]
        self.table_fields.add(part for id, field in ids for part in (id, field.primary_key))
        self.table_pointers.add(
            part for id, field in ids if field.references for part in (id, fingerprint(field.references))
        )
        self.table_owned.add(part for key, at in self._keys.owned(table) for part in (fingerprint(key), at))
        self.table_leading.add(map(fingerprint, self._keys.leading(table)))
        self.table_entries.add(sorted(entries_of(table, self._names)))
        self.facts.append(
            Facts(
                fingerprint=mark,
                id=table.id,
                names=names_of(table),
                database=table.database,
                category=normalise(table.subcategory or table.category),
                facets=[facet_key(facet, getattr(table, facet)) for facet in FACETS],
                copy=bool(table.copy_of),
                listed=table.listed,
                traits=table_traits(table),
                style=table_style(table),
            )
        )

    def _text(self, text: str) -> int:
        number = self.texts[text]
        if number == len(self.text_label):
            every = self._segmenter.words(text)
            words, label = [word for word in every if word.text not in GRAMMAR] or every, joined(every)
            self.text_label.add((self.labels[label], len(words)))
            self.text_words.add(dict.fromkeys(map(self._word, words)))
            self.text_grams.add(self._grams(label))
            self.text_tokens.add(self.terms.of(lexical_tokens(words)))
            self.text_keys.add(part for key, on in self._keys.held(text) for part in (fingerprint(key), on))
        return number

    def _word(self, word: Word) -> int:
        number = self.words[word.text]
        if number == len(self.word_terms):
            self.word_terms.add(self.terms.of((word.stem, word.key)))
            self.word_grams.add(self._grams(word.text))
        return number

    def _grams(self, text: str) -> list[int]:
        return self.terms.of(dict.fromkeys(grams(text)))

    def _save(self) -> None:
        arrays = {"facts": as_array(self.facts)}
        for name, value in vars(self).items():
            if isinstance(value, Numbering):
                arrays[name] = as_array(list(value))
            elif isinstance(value, Rows):
                arrays |= {f"{name}.ends": np.asarray(value.ends), f"{name}.values": np.asarray(value.values)}
        if self._path:
            save_arrays(self._path, arrays)

    def _load(self, path: Path) -> None:
        with np.load(path) as arrays:
            self.facts = msgspec.msgpack.decode(arrays["facts"].data, type=list[Facts])
            for name, value in vars(self).items():
                if isinstance(value, Numbering):
                    texts = msgspec.msgpack.decode(arrays[name].data)
                    value.update(zip(texts, range(len(texts)), strict=True))
                elif isinstance(value, Rows):
                    value.ends = array("q", arrays[f"{name}.ends"].tobytes())
                    value.values.frombytes(arrays[f"{name}.values"].data.cast("B"))
