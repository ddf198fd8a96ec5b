"""The index artifact: built when its inputs have changed, and never served stale."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from assetmatch.catalogs.stored import TABLES, TableLines, read_profile
from assetmatch.catalogs.structure.amendments import Amendment
from assetmatch.catalogs.structure.corrections import read_corrections
from assetmatch.matcher.index.build import Kept, build_index
from assetmatch.matcher.index.inputs import data_inputs, index_inputs
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.meaning import Meaning
from assetmatch.matcher.index.past import PAST_REQUESTS, PastRequest
from assetmatch.search.models import Kind, load_encoder, load_reranker, needs_export, preload
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.config import Config
from assetmatch.workspace.degraded import MATCHING_ON_WORDS, NO_RERANKER
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import CATALOG, HISTORY, INDEX, STRUCTURE_FILE, Workspace, code_version
from assetmatch.workspace.plugins import load_plugin
from assetmatch.workspace.store import Artifact, digest

KEPT = "labels"
"""The folder, in the workspace's state, of the work that one build leaves for the next."""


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
    preload(workspace.config, "encoder")
    data, segmenter, history = _team_data(workspace, catalog)
    # These imports take about as long as the encoder does on the other core.
    load_plugin("lexical_index", workspace.config.stages.lexical_index)
    if workspace.config.models.encoder:
        load_plugin("vector_index", workspace.config.stages.vector_index)
    config, degraded = _with_available_models(workspace)
    meaning = Meaning(load_encoder(config)) if config.models.encoder else None
    shelf, inputs = workspace.shelf(INDEX), index_inputs(workspace, catalog, config) | data

    def write(folder: Path) -> None:
        past = history.read_lines(PAST_REQUESTS, PastRequest) if history else []
        tables = TableLines.open(workspace.shelf(CATALOG).open(catalog.id).path / TABLES)
        amendments = [*read_profile(catalog), *_corrections(workspace, tables)]
        kept = _kept(workspace, segmenter, meaning)
        build_index(folder, tables, past, segmenter, meaning, config, workspace.progress, kept, amendments)

    reused = shelf.reuse(inputs)
    summary = {"catalog": catalog.id, "tables": catalog.manifest.summary["tables"], "degraded": degraded}
    artifact = reused or shelf.add(write, inputs, summary=summary)
    return Opened(
        Index(artifact.path, config, segmenter, meaning), artifact, catalog, config, degraded, not reused
    )


def _team_data(workspace: Workspace, catalog: Artifact) -> tuple[dict[str, str], Segmenter, Artifact | None]:
    """The vocabulary and the history with their digests, which are of what was read even if it is edited."""
    shelf = workspace.shelf(HISTORY)
    while True:
        data = data_inputs(workspace, catalog)
        segmenter = Segmenter(load_vocabulary(workspace.root / "vocab", workspace.config.inputs))
        history = shelf.peek() if shelf.ids() else None
        if data == data_inputs(workspace, catalog):
            return data, segmenter, history


def _corrections(workspace: Workspace, tables: TableLines) -> list[Amendment]:
    path = workspace.root / STRUCTURE_FILE
    return (
        read_corrections(path, workspace.config.inputs, tables.ids(), tables.__getitem__)
        if path.is_file()
        else []
    )


def _with_available_models(workspace: Workspace) -> tuple[Config, tuple[str, ...]]:
    config = workspace.config

    def without(*kinds: Kind) -> Config:
        return structs.replace(config, models=structs.replace(config.models, **dict.fromkeys(kinds, "")))

    if not config.models.encoder:
        return without("reranker"), ()
    if needs_export(config, "encoder") or needs_export(config, "reranker"):
        workspace.progress("Fetching and preparing the models, which is done once", 0, 0)
    try:
        load_encoder(config)
    except Unavailable as error:
        return without("encoder", "reranker"), (MATCHING_ON_WORDS(cause=error.message),)
    try:
        # Once exported, it is loaded only when a close call needs it.
        if needs_export(config, "reranker"):
            load_reranker(config)
    except Unavailable as error:
        return without("reranker"), (NO_RERANKER(cause=error.message),)
    return config, ()


def _kept(workspace: Workspace, segmenter: Segmenter, meaning: Meaning | None) -> Kept:
    """What was kept for another vocabulary, encoder or version is deleted."""
    folder = workspace.state / KEPT
    reader = digest(segmenter.vocabulary.digest, code_version("matcher/index", "catalogs/structure", "vocab"))
    # An encoder is known by what it gives, since another model can take its name.
    encoder = digest(meaning.anchors.tobytes() if meaning else None)
    kept = Kept(folder / f"readings-{reader[:12]}.npz", folder / f"vectors-{encoder[:12]}")
    for path in set(folder.glob("readings-*")) - {kept.readings}:
        path.unlink(missing_ok=True)
    # A build on words alone may only mean that the model is out of reach for now.
    for path in set(folder.glob("vectors-*")) - {kept.vectors} if meaning else ():
        shutil.rmtree(path, ignore_errors=True)
    return kept
