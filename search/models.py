"""The configured encoder and reranker, each loaded once in a process."""

import re
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, cast

from assetmatch.search.protocols import Encoder, Reader, Reranker
from assetmatch.search.tuning import tuning_of
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import cache_folder
from assetmatch.workspace.plugins import load_plugin
from assetmatch.workspace.store import digest

EXPORT_RECIPE = "int8-per-token-1"
"""Change it with anything in the export that changes a model's outputs."""
_EXPORT_LAYOUT = 2
"""Change it with the files that an export holds."""

Kind = Literal["encoder", "reranker"]
_LOADING = {"encoder": threading.Lock(), "reranker": threading.Lock()}


def recipe(config: Config, kind: Kind) -> str:
    """Names a model and how it is run. It is the same on every machine, as the exported bytes are not."""
    name = getattr(config.models, kind)
    return f"{name} {getattr(config.stages, kind)} {EXPORT_RECIPE}{tuning_of(name)}" if name else ""


def export_folder(kind: str, name: str) -> Path:
    source = str(Path(name).resolve()) if Path(name).is_dir() else name
    stem = re.sub(r"[^\w.-]", "-", Path(name).name)
    made = digest(EXPORT_RECIPE + tuning_of(name), _EXPORT_LAYOUT, kind, source)
    return cache_folder() / "models" / f"{stem}-{made[:12]}"


def needs_export(config: Config, kind: Kind) -> bool:
    """Then loading it means a download, which takes a while and may fail."""
    name = getattr(config.models, kind)
    return bool(name) and getattr(config.stages, kind) == "onnx" and not export_folder(kind, name).exists()


def load_encoder(config: Config) -> Encoder:
    return cast(Encoder, _load(config, "encoder"))


def load_reranker(config: Config) -> Reranker | Reader:
    return cast(Reranker | Reader, _load(config, "reranker"))


def preload(config: Config, *kinds: Kind) -> None:
    """Starts loading exported models on another core. Whoever then asks for one waits for it."""

    def load(ready: list[Kind]) -> None:
        for kind in ready:
            # It is raised again to whoever asks. If the command has ended, even an import can fail.
            with suppress(Exception):
                _load(config, kind)

    tuned = [kind for kind in kinds if getattr(config.stages, kind) == "onnx"]
    threading.Thread(target=load, args=([kind for kind in tuned if not needs_export(config, kind)],)).start()


def _load(config: Config, kind: Kind) -> Any:
    with _LOADING[kind]:
        model = _attempt(kind, getattr(config.stages, kind), getattr(config.models, kind))
    if isinstance(model, Unavailable):
        raise model
    return model


@cache
def _attempt(kind: Kind, plugin: str, name: str) -> Any:
    """A failure is remembered too, since finding it out can take a network timeout."""
    if not name:
        return Unavailable("model_off", f"models.{kind} is empty.")
    try:
        return load_plugin(kind, plugin)(name)
    except Unavailable as error:
        return error
