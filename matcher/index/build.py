"""Building an index. Each distinct label is segmented and encoded once, however many tables use it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.stored import TableLines
from assetmatch.catalogs.structure.amendments import Amendment
from assetmatch.catalogs.structure.directory import Directory
from assetmatch.matcher.index import layout as files
from assetmatch.matcher.index.encoded import kept_vectors
from assetmatch.matcher.index.keys import Links, find_links, link_arrays
from assetmatch.matcher.index.layout import Layout
from assetmatch.matcher.index.meaning import KINDS_OF_FIELD, Meaning
from assetmatch.matcher.index.past import PastRequest
from assetmatch.matcher.index.postings import documents, encoded_texts, find_slots, word_arrays
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.index.readings import FACETS, Facts, Readings, lexical_tokens
from assetmatch.matcher.index.sums import write_vectors
from assetmatch.matcher.index.traits import with_link_traits
from assetmatch.search.half import halved, widened
from assetmatch.vocab.segment import Segmenter
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import Progress, no_progress
from assetmatch.workspace.plugins import load_plugin
from assetmatch.workspace.store import write_lines

__all__ = ["Kept", "build_index", "lexical_tokens"]


class Kept(NamedTuple):
    """Where a build finds the work of earlier ones, finished or not. The index is the same without it."""

    readings: Path
    vectors: Path


def build_index(
    folder: Path,
    tables: Sequence[Table],
    past: Sequence[PastRequest],
    segmenter: Segmenter,
    meaning: Meaning | None,
    config: Config,
    progress: Progress = no_progress,
    kept: Kept | None = None,
    amendments: Sequence[Amendment] = (),
) -> None:
    lines = TableLines.of(tables)
    read = Readings(segmenter, kept.readings if kept else None)
    rows = read.rows_of(lines, progress)
    facts = [read.facts[row] for row in rows.tolist()]
    groups = np.unique([each.database for each in facts], return_inverse=True)[1]
    links = find_links(read, rows, groups, [pair for entry in past for pair in entry.joins])
    slots = find_slots(read, rows, links)

    def on_words() -> Layout:
        (folder / files.TABLES).write_bytes(lines.data)
        write_lines(folder / files.PAST, past)
        write_lines(folder / files.AMENDMENTS, amendments)
        Directory.of(*read.table_entries.ragged.take(rows)).save(folder / files.DIRECTORY)
        (folder / files.LEXICAL).mkdir()
        lexical = load_plugin("lexical_index", config.stages.lexical_index)
        lexical.build(documents(read, slots), folder / files.LEXICAL)
        return Layout(
            **_table_arrays(facts, links, read.table_fields.ragged.sizes[rows]),
            **word_arrays(read, slots),
            **link_arrays(links, len(rows)),
            table_group=groups,
            table_lines=np.array(lines.offsets),
            label_kinds=np.zeros((len(slots.label_text), len(KINDS_OF_FIELD)), np.float16),
        )

    if not (meaning and len(slots.label)):
        on_words().save(folder)
        return
    with ThreadPoolExecutor(1) as beside:
        laid_out = beside.submit(on_words)
        words, names = encoded_texts(read, slots)
        if kept:
            vectors = kept_vectors([*words, *names], kept.vectors, meaning, config, progress)
        else:
            vectors = halved(meaning([*words, *names]))
    layout, kinds = laid_out.result(), meaning.anchors[: len(KINDS_OF_FIELD)]
    of_words, of_names = widened(vectors[: len(words)]), vectors[len(words) :]
    write_vectors(folder, layout, slots.encoded, of_words, of_names, kinds, config)
    layout.save(folder)


def _table_arrays(facts: Sequence[Facts], links: Links, field_counts: Array) -> dict[str, Any]:
    own = np.array([each.traits for each in facts])
    return {
        "table_ids": [each.id for each in facts],
        "table_names": [each.names for each in facts],
        "table_categories": [each.category for each in facts],
        "table_copy": np.array([each.copy for each in facts]),
        "table_facets": {facet: [each.facets[at] for each in facts] for at, facet in enumerate(FACETS)},
        "table_listed": np.array([each.listed for each in facts]),
        "table_traits": with_link_traits(
            own, field_counts, links.table, links.field, links.owner, links.declared
        ),
        "table_style": np.array([each.style for each in facts], np.float32),
    }
