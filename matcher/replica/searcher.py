"""What a search of the replica needs on this side: the current copy, and a way to read the query."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from assetmatch.matcher.index.inputs import index_inputs
from assetmatch.matcher.index.meaning import Meaning
from assetmatch.matcher.index.stored import open_index
from assetmatch.matcher.replica.copies import Copy, copy_catalog, copy_name, find_copy
from assetmatch.search.models import load_encoder
from assetmatch.search.protocols import Floats
from assetmatch.vocab.segment import Segmenter, joined
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.config import Config
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.config.matching import ModelSettings, StageSettings
from assetmatch.workspace.degraded import MATCHING_ON_WORDS
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import CATALOG, Workspace


@dataclass(frozen=True)
class Searcher:
    copy: Copy
    segmenter: Segmenter
    meaning: Meaning | None
    degraded: tuple[str, ...] = ()

    def vector(self, query: str) -> Floats | None:
        if not (self.meaning and (words := joined(self.segmenter.words(query)))):
            return None
        self.meaning.forget_if_full()
        vector: Floats = self.meaning([words])[0]
        return vector


def searcher_for(workspace: Workspace) -> Searcher:
    """A stale copy is never searched: if the replica lacks the current one, it is made first."""
    config = workspace.config
    inputs = index_inputs(workspace, workspace.shelf(CATALOG).peek(), config)
    copy = find_copy(workspace, copy_name(inputs)) or copy_catalog(workspace, open_index(workspace))
    segmenter = _segmenter(workspace.root / "vocab", config.inputs, inputs["vocabulary"])
    try:
        meaning = _meaning(config.models, config.stages) if config.models.encoder else None
    except Unavailable as error:
        return Searcher(copy, segmenter, None, (MATCHING_ON_WORDS(cause=error.message),))
    return Searcher(copy, segmenter, meaning if copy.dimensions else None)


@lru_cache(maxsize=1)
def _segmenter(folder: Path, settings: InputSettings, version: str) -> Segmenter:
    return Segmenter(load_vocabulary(folder, settings))


@lru_cache(maxsize=1)
def _meaning(models: ModelSettings, stages: StageSettings) -> Meaning:
    return Meaning(load_encoder(Config(models=models, stages=stages)))
