"""The index artifact: built when its inputs have changed, and never served stale."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from assetmatch.catalogs.stored import read_tables
from assetmatch.matcher.index import layout as files
from assetmatch.matcher.index.build import build_index
from assetmatch.matcher.index.inputs import index_inputs
from assetmatch.matcher.index.layout import Layout
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.meaning import Meaning
from assetmatch.matcher.index.past import PAST_REQUESTS, PastRequest
from assetmatch.search.models import Kind, load_encoder, load_reranker, needs_export
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import BadInput, Unavailable
from assetmatch.workspace.folder import CATALOG, HISTORY, INDEX, Workspace
from assetmatch.workspace.plugins import load_plugin
from assetmatch.workspace.store import Artifact


@dataclass(frozen=True)
class Opened:
    index: Index
    artifact: Artifact
    catalog: Artifact
    config: Config
    """The workspace's, without the models that could not be had."""
    degraded: tuple[str, ...]
    built: bool


def open_index(workspace: Workspace, catalog_id: str | None = None) -> Opened:
    catalog = workspace.shelf(CATALOG).peek(catalog_id)
    segmenter = Segmenter(load_vocabulary(workspace.root / "vocab", workspace.config.inputs))
    config, degraded = _with_available_models(workspace)
    meaning = Meaning(load_encoder(config)) if config.models.encoder else None
    shelf, inputs = workspace.shelf(INDEX), index_inputs(workspace, catalog, config)

    def write(folder: Path) -> None:
        history = workspace.shelf(HISTORY)
        past = history.open().read_lines(PAST_REQUESTS, PastRequest) if history.ids() else []
        tables = read_tables(workspace.shelf(CATALOG).open(catalog.id))
        if meaning:
            _reuse_vectors(workspace, inputs, meaning)
        build_index(folder, tables, past, segmenter, meaning, config, workspace.progress)

    reused = shelf.reuse(inputs)
    summary = {"catalog": catalog.id, "tables": catalog.manifest.summary["tables"], "degraded": degraded}
    artifact = reused or shelf.add(write, inputs, summary=summary)
    return Opened(
        Index(artifact.path, config, segmenter, meaning), artifact, catalog, config, degraded, not reused
    )


def _with_available_models(workspace: Workspace) -> tuple[Config, tuple[str, ...]]:
    config = workspace.config

    def without(*kinds: Kind) -> Config:
        return config.model_copy(update={"models": config.models.model_copy(update=dict.fromkeys(kinds, ""))})

    if not config.models.encoder:
        return without("reranker"), ()
    if needs_export(config, "encoder") or needs_export(config, "reranker"):
        workspace.progress("Fetching and preparing the models, which is done once", 0, 0)
    try:
        load_encoder(config)
    except Unavailable as error:
        return without("encoder", "reranker"), (f"{error.message} Matching runs on words alone.",)
    try:
        # Once exported, it is loaded only when a close call needs it.
        if needs_export(config, "reranker"):
            load_reranker(config)
    except Unavailable as error:
        return without("reranker"), (f"{error.message} Close calls are not reranked.",)
    return config, ()


def _reuse_vectors(workspace: Workspace, inputs: dict[str, str], meaning: Meaning) -> None:
    """From the last index made with this encoder, so that only new labels are encoded."""
    shelf = workspace.shelf(INDEX)
    last = next(
        (found for found in shelf.newest_first() if found.manifest.inputs["encoder"] == inputs["encoder"]),
        None,
    )
    with suppress(BadInput, OSError, KeyError):
        if last and last.manifest.inputs["code"] == inputs["code"]:
            folder = shelf.open(last.id).path
            encoded = msgspec.json.decode((folder / files.ENCODED).read_bytes())
            meaning.remember(encoded, np.load(folder / files.LABEL_VECTORS)[list(encoded.values())])
            words = Layout.load(folder).words
            stored = load_plugin("vector_index", last.manifest.inputs["vector_index"]).load(
                folder / files.WORD_VECTORS
            )
            meaning.remember(words, stored.vectors(np.arange(len(words))))
