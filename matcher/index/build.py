"""Building an index. Each distinct label is segmented and encoded once, however many tables use it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.matcher.index import layout as files
from assetmatch.matcher.index.labels import Role, labels_of, names_of
from assetmatch.matcher.index.layout import Layout
from assetmatch.matcher.index.links import KeyReader, Link
from assetmatch.matcher.index.meaning import KINDS_OF_FIELD, Meaning
from assetmatch.matcher.index.past import PastRequest
from assetmatch.matcher.index.ragged import Array, Ragged, offsets_of, reduce_by
from assetmatch.matcher.index.traits import table_style, table_traits
from assetmatch.search.protocols import Floats
from assetmatch.search.unit import unit
from assetmatch.vocab.facets import Facet, facet_key
from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.normalise import normalise
from assetmatch.vocab.segment import Segmenter, Word, grams, joined
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import Progress, no_progress
from assetmatch.workspace.plugins import load_plugin
from assetmatch.workspace.store import write_lines

_FACETS: tuple[Facet, ...] = ("period", "layer", "domain", "asset_type")
_LONGEST_ENCODED = 12


def lexical_tokens(words: Iterable[Word]) -> list[str]:
    """What BM25 sees of a label or a request: its words' meanings, and its pairs of Chinese characters."""
    words = list(words)
    pairs = [gram for gram in grams(joined(words)) if len(gram) == 2 and not gram.isascii()]
    return [*(word.key for word in words), *pairs]


def build_index(
    folder: Path,
    tables: Sequence[Table],
    past: Sequence[PastRequest],
    segmenter: Segmenter,
    meaning: Meaning | None,
    config: Config,
    progress: Progress = no_progress,
) -> None:
    links = _shared(KeyReader(segmenter).links(tables, [pair for entry in past for pair in entry.joins]))
    labels: dict[str, int] = {}
    label_words: list[list[Word]] = []
    main: set[int] = set()
    slots: list[list[tuple[int, int, int]]] = []
    numbers: dict[str, int | None] = {}
    for row, table in enumerate(tables):
        if row % 500 == 0:
            progress("Reading labels", row, len(tables))
        found = set()
        for text, role, position, is_main in labels_of(table, {k.field for k in links[row] if not k.owner}):
            if text not in numbers:
                every = segmenter.words(text)
                words = [word for word in every if word.text not in GRAMMAR] or list(every)
                numbers[text] = labels.setdefault(joined(every), len(labels)) if words else None
                if len(labels) > len(label_words):
                    label_words.append(words)
            if (label := numbers[text]) is not None:
                found.add((int(role), position, label))
                if is_main and len(label_words[label]) <= _LONGEST_ENCODED:
                    main.add(label)
        slots.append(sorted(found))

    arrays = _word_arrays(list(labels), label_words, slots) | _link_arrays(links)
    arrays["label_kinds"] = np.zeros((len(labels), len(KINDS_OF_FIELD)), np.float16)
    layout = Layout(**arrays, **_table_arrays(tables, links))
    if meaning and labels:
        encoded = {text: label for text, label in labels.items() if label in main}
        layout.label_kinds[:] = _write_vectors(folder, layout, encoded, meaning, config, progress)
    layout.save(folder)
    tokens = [lexical_tokens(words) for words in label_words]
    documents = [
        [token for role, _, label in table for token in tokens[label] * (2 if role == Role.NAME else 1)]
        for table in slots
    ]
    (folder / files.LEXICAL).mkdir()
    load_plugin("lexical_index", config.stages.lexical_index).build(documents, folder / files.LEXICAL)
    write_lines(folder / files.TABLES, tables)
    write_lines(folder / files.PAST, past)


def _shared(links: list[list[Link]]) -> list[list[Link]]:
    """Without the keys that only one table holds."""
    holders = Counter(key for table in links for key in {link.key for link in table})
    return [[link for link in table if holders[link.key] > 1] for table in links]


def _rarity(holders: Array, total: int) -> Floats:
    """From near 0 for what every table has, to 1 for what one has. A small catalog says little either way."""
    rarity: Floats = (np.log((total + 20) / np.maximum(holders, 1)) / np.log(total + 20)).astype(np.float32)
    return rarity


def _numbered(rows: Iterable[Iterable[str]], numbers: dict[str, int]) -> Ragged:
    return Ragged.of(
        [[numbers.setdefault(item, len(numbers)) for item in dict.fromkeys(row)] for row in rows]
    )


def _word_arrays(
    labels: list[str], words_of: list[list[Word]], slots: list[list[tuple[int, int, int]]]
) -> dict[str, Any]:
    word_numbers: dict[str, int] = {}
    gram_numbers: dict[str, int] = {}
    label_words = _numbered(([word.text for word in words] for words in words_of), word_numbers)
    label_grams = _numbered(map(grams, labels), gram_numbers)
    word_grams = _numbered(map(grams, word_numbers), gram_numbers)
    words = {word.text: word for label in words_of for word in label}
    sizes = [len(table) for table in slots]
    role, field, label = np.array([slot for table in slots for slot in table], np.int32).reshape(-1, 3).T
    table = np.repeat(np.arange(len(slots)), sizes)

    def tables_with(parts: Ragged, count: int, *roles: Role) -> Ragged:
        chosen = np.isin(role, roles)
        values, owners = parts.take(label[chosen])
        return Ragged.from_pairs(values, table[chosen][owners], count)

    names = Role.NAME, Role.FIELD, Role.KEY
    gram_weight = _rarity(tables_with(label_grams, len(gram_numbers), *names).sizes, len(slots))
    values, owners = word_grams.take(np.arange(len(words)))
    return {
        "slot_offsets": offsets_of(sizes),
        "slot_label": label,
        "slot_role": role.astype(np.int8),
        "slot_field": field,
        "label_words": label_words,
        "label_grams": label_grams,
        "label_weight": _rarity(Ragged.from_pairs(label, table, len(labels)).sizes, len(slots)),
        "words": list(word_numbers),
        "word_stems": [words[text].stem for text in word_numbers],
        "word_keys": [words[text].key for text in word_numbers],
        "word_weight": _rarity(tables_with(label_words, len(words), *names).sizes, len(slots)),
        "word_named": tables_with(label_words, len(words), Role.NAME),
        "word_fields": tables_with(label_words, len(words), Role.FIELD, Role.KEY),
        "word_context": tables_with(label_words, len(words), Role.CONTEXT),
        "word_gram_weight": reduce_by(np.add, gram_weight[values], owners, len(words)),
        "grams": list(gram_numbers),
        "gram_weight": gram_weight,
        "gram_words": word_grams.inverted(len(gram_numbers)),
    }


def _link_arrays(links: list[list[Link]]) -> dict[str, Any]:
    flat = [link for table in links for link in table]
    numbers: dict[str, int] = {}
    keys = np.array([numbers.setdefault(link.key, len(numbers)) for link in flat], np.int32)
    stated = np.array([key.startswith("=") for key in numbers], bool)
    strength = _rarity(np.bincount(keys, minlength=len(numbers)) - 1, len(links))
    return {
        "link_offsets": offsets_of([len(table) for table in links]),
        "link_field": np.array([link.field for link in flat], np.int32),
        "link_key": keys,
        "link_owner": np.array([link.owner for link in flat], bool),
        "link_declared": np.array([link.declared for link in flat], bool),
        "key_joined": stated,
        "key_strength": np.where(stated, np.float32(1), strength),
    }


def _table_arrays(tables: Sequence[Table], links: list[list[Link]]) -> dict[str, Any]:
    return {
        "table_ids": [table.id for table in tables],
        "table_names": [names_of(table) for table in tables],
        "table_categories": [normalise(table.subcategory or table.category) for table in tables],
        "table_copy": np.array([bool(table.copy_of) for table in tables]),
        "table_facets": {facet: [facet_key(facet, getattr(t, facet)) for t in tables] for facet in _FACETS},
        "table_listed": np.array([table.listed for table in tables]),
        "table_group": np.unique([table.database for table in tables], return_inverse=True)[1],
        "table_traits": np.array(list(map(table_traits, tables, links)), np.float32),
        "table_style": np.array(list(map(table_style, tables)), np.float32),
    }


def _write_vectors(
    folder: Path,
    layout: Layout,
    encoded: dict[str, int],
    meaning: Meaning,
    config: Config,
    progress: Progress,
) -> Floats:
    """Words and main names are encoded; other labels and whole tables are sums of those.

    Returns each label's likeness to the kinds of field.
    """
    texts = [*layout.words, *encoded]
    vectors = meaning(texts, lambda done, total: progress("Encoding labels", done, total))
    words = vectors[: len(layout.words)]
    labels = _sums(layout.label_words, words, layout.word_weight[layout.label_words.values])
    labels[list(encoded.values())] = vectors[len(words) :]
    by_role = np.array([3, 1, 0.5, 0.5], np.float32)[layout.slot_role]
    slots = Ragged(layout.slot_offsets, layout.slot_label)
    tables = _sums(slots, labels, by_role * layout.label_weight[layout.slot_label])
    np.save(folder / files.LABEL_VECTORS, labels.astype(np.float16))
    (folder / files.ENCODED).write_bytes(msgspec.json.encode(encoded))
    for name, rows in ((files.WORD_VECTORS, words), (files.TABLE_VECTORS, tables)):
        (folder / name).mkdir()
        load_plugin("vector_index", config.stages.vector_index).build(rows, folder / name)
    return labels @ meaning.anchors[: len(KINDS_OF_FIELD)].T


def _sums(parts: Ragged, vectors: Floats, weights: Array) -> Floats:
    from scipy.sparse import csr_array

    return unit(csr_array((weights, parts.values, parts.offsets), (len(parts), len(vectors))) @ vectors)
