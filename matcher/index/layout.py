"""The arrays of an index, and their files."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from assetmatch.matcher.index.ragged import Array, Ragged

TABLES, LEXICAL, WORD_VECTORS, TABLE_VECTORS = "tables.jsonl", "lexical", "words", "tables"
LABEL_VECTORS, PAST, DIRECTORY = "labels.npy", "history.jsonl", "directory.npy"
AMENDMENTS = "amendments.jsonl"


@dataclass(frozen=True)
class Layout:
    """Tables, labels, words, grams and keys are each known by their position."""

    table_ids: list[str]
    table_names: list[list[str]]
    """What it can be typed as, normalised: its id, `database.name`, its name and its title."""
    table_lines: Array
    """Where each starts in the file of tables."""
    table_copy: Array
    table_categories: list[str]
    """The narrowest that it is filed under."""
    table_facets: dict[str, list[str]]
    """For each facet, every table's value."""
    table_listed: Array
    table_group: Array
    """Its database."""
    table_traits: Array
    table_style: Array
    """How its fields are spelled, which tables from one source system share."""

    slot_offsets: Array
    """A slot is one use of a label by a table. Slots are in order of table, then role."""
    slot_label: Array
    slot_role: Array
    slot_field: Array

    label_words: Ragged
    label_grams: Ragged
    label_weight: Array
    label_kinds: Array

    words: list[str]
    word_stems: list[str]
    word_keys: list[str]
    word_weight: Array
    word_named: Ragged
    """The tables with the word in their name; then in a field's name; then anywhere else."""
    word_fields: Ragged
    word_context: Ragged
    word_gram_weight: Array

    grams: list[str]
    gram_weight: Array
    gram_words: Ragged

    link_offsets: Array
    link_field: Array
    link_key: Array
    link_owner: Array
    link_declared: Array
    key_joined: Array
    """It is declared, or past SQL has joined on it."""
    key_strength: Array
    """Near 1 for a key that few tables hold."""

    def save(self, folder: Path) -> None:
        arrays: dict[str, Any] = {}
        texts = {}
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, Ragged):
                arrays |= {f"{field.name}.offsets": value.offsets, f"{field.name}.values": value.values}
            elif isinstance(value, np.ndarray):
                arrays[field.name] = value
            else:
                texts[field.name] = value
        np.savez(folder / "arrays.npz", **arrays)
        (folder / "texts.json").write_bytes(msgspec.json.encode(texts))

    @classmethod
    def load(cls, folder: Path) -> "Layout":
        values = msgspec.json.decode((folder / "texts.json").read_bytes())
        with np.load(folder / "arrays.npz", allow_pickle=False) as arrays:
            for field in fields(cls):
                if field.type is Ragged:
                    values[field.name] = Ragged(
                        arrays[f"{field.name}.offsets"], arrays[f"{field.name}.values"]
                    )
                elif field.name not in values:
                    values[field.name] = arrays[field.name]
        return cls(**values)
