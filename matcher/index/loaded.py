"""An index, opened for searching."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.stored import TableLines
from assetmatch.catalogs.structure.amendments import Amendment
from assetmatch.catalogs.structure.directory import Directory
from assetmatch.catalogs.structure.names import Names
from assetmatch.catalogs.structure.structures import Structures
from assetmatch.intake.model import Filter
from assetmatch.matcher.index import layout as files
from assetmatch.matcher.index.labels import name_key
from assetmatch.matcher.index.layout import Layout
from assetmatch.matcher.index.meaning import Meaning
from assetmatch.matcher.index.neighbours import Neighbours
from assetmatch.matcher.index.past import PastRequest
from assetmatch.matcher.index.ragged import Array, Ragged
from assetmatch.search.protocols import LexicalIndex, VectorIndex
from assetmatch.vocab.facets import facet_key
from assetmatch.vocab.segment import Segmenter
from assetmatch.workspace.config import Config
from assetmatch.workspace.plugins import load_plugin


class Vectors:
    def __init__(self, folder: Path, config: Config, meaning: Meaning) -> None:
        plugin = load_plugin("vector_index", config.stages.vector_index)
        self.of = meaning
        self.words: VectorIndex = plugin.load(folder / files.WORD_VECTORS)
        self.tables: VectorIndex = plugin.load(folder / files.TABLE_VECTORS)
        self.labels: Array = np.asarray(np.load(folder / files.LABEL_VECTORS, mmap_mode="r"))


class Index:
    """`vectors` is None when it runs on words alone."""

    def __init__(self, folder: Path, config: Config, segmenter: Segmenter, meaning: Meaning | None) -> None:
        self.folder = folder
        self.segmenter = segmenter
        self.layout = layout = Layout.load(folder)
        self.size = len(layout.table_ids)
        self.rows = {id: row for row, id in enumerate(layout.table_ids)}
        self.gram_numbers = {gram: number for number, gram in enumerate(layout.grams)}
        plugin = load_plugin("lexical_index", config.stages.lexical_index)
        self.lexical: LexicalIndex = plugin.load(folder / files.LEXICAL)
        has_vectors = meaning and (folder / files.LABEL_VECTORS).exists()
        self.vectors = Vectors(folder, config, meaning) if meaning and has_vectors else None
        self.past = msgspec.json.Decoder(PastRequest).decode_lines((folder / files.PAST).read_bytes())
        self._tables = TableLines.open(folder / files.TABLES, layout.table_lines.tolist())
        self.neighbours = Neighbours(layout, np.arange(self.size))
        self.group_sizes = np.bincount(layout.table_group)
        self.table = lru_cache(maxsize=4096)(self._table)
        directory, joins = Directory.load(folder / files.DIRECTORY), (entry.joins for entry in self.past)
        amendments = msgspec.json.Decoder(Amendment).decode_lines((folder / files.AMENDMENTS).read_bytes())
        self.structures = Structures(self.table, self.rows, directory, Names(segmenter), joins, amendments)

    def _table(self, row: int) -> Table:
        return self._tables[row]

    def table_by_id(self, id: str) -> Table:
        return self.table(self.rows[id])

    def named(self, name: str) -> list[int]:
        """The tables that go by exactly this name."""
        return [self.rows[name]] if name in self.rows else self._by_name.get(name_key(name), [])

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for row, names in enumerate(self.layout.table_names):
            for name in names:
                found.setdefault(name, []).append(row)
        return found

    @cached_property
    def words_by_stem(self) -> dict[str, list[int]]:
        return _positions(self.layout.word_stems)

    @cached_property
    def words_by_key(self) -> dict[str, list[int]]:
        return _positions(self.layout.word_keys)

    @cached_property
    def word_labels(self) -> Ragged:
        return self.layout.label_words.inverted(len(self.layout.words))

    @cached_property
    def gram_labels(self) -> Ragged:
        return self.layout.label_grams.inverted(len(self.layout.grams))

    @cached_property
    def label_slots(self) -> Ragged:
        labels = self.layout.slot_label
        return Ragged(np.arange(len(labels) + 1), labels).inverted(len(self.layout.label_words))

    @cached_property
    def slot_table(self) -> Array:
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.layout.slot_offsets))

    @cached_property
    def facets(self) -> dict[str, Array]:
        return {facet: np.array(values) for facet, values in self.layout.table_facets.items()}

    def in_categories_of(self, key: str) -> Array:
        """1 for each table that is filed under a business category which this word points to."""
        found = np.zeros(self.size, np.float32)
        for category in self.segmenter.categories.get(key, ()):
            found[self._filed.get(category, [])] = 1
        return found

    @cached_property
    def _filed(self) -> dict[str, list[int]]:
        return _positions(self.layout.table_categories)

    @cached_property
    def name_weight(self) -> Array:
        """For each table, the weight of all the words in its names."""
        named = self.layout.word_named
        weights = np.bincount(named.values, np.repeat(self.layout.word_weight, named.sizes), self.size)
        return np.maximum(weights, 0.1).astype(np.float32)

    @cached_property
    def lookups(self) -> Array:
        """For each table, how many tables point to it."""
        layout = self.layout
        pointers = np.bincount(layout.link_key, ~layout.link_owner, len(layout.key_strength))
        return self.neighbours.owners.by_table(pointers)

    def allowed(self, filters: Sequence[Filter], delisted: bool = False) -> Array:
        """Which tables pass. One that does not state a value passes a guessed filter, but not the user's."""
        passed = self.layout.table_listed | delisted
        for filter in filters:
            keys = [facet_key(filter.facet, value) for value in filter.values]
            if filter.facet == "table":
                inside = np.isin(np.arange(self.size), [self.rows.get(key, -1) for key in keys])
            else:
                unstated = [""] if filter.inferred and not filter.exclude else []
                inside = np.isin(self.facets[filter.facet], keys + unstated)
            passed = passed & (inside != filter.exclude)
        return passed


def _positions(values: list[str]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for position, value in enumerate(values):
        found[value].append(position)
    return dict(found)
