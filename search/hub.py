"""Which commit of a model is taken from the hub, and loading one without the hub once it has been fetched."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from assetmatch.workspace.folder import cache_folder
from assetmatch.workspace.store import digest

T = TypeVar("T")
REVISIONS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825",
}
"""The weights that the adapter and the judge were fitted to. If one changes, change `EXPORT_RECIPE` too."""


def revision_of(name: str) -> str | None:
    """None for a folder, and for any other model, whose main branch is taken."""
    # sentence-transformers supplies the owner of a name that has none.
    pinned = (commit for repo, commit in REVISIONS.items() if name in (repo, repo.partition("/")[2]))
    return None if Path(name).is_dir() else next(pinned, None)


def load_pretrained(load: Callable[..., T], name: str, **options: object) -> T:
    """`load` is a model class of sentence-transformers, or a `from_pretrained` of transformers.

    Left to themselves they ask the hub at every load. Told not to, they may take half a download for a
    model. So they are told not to only after they have once loaded it whole.
    """
    if Path(name).is_dir():
        return load(name, local_files_only=True, **options)
    revision = revision_of(name)
    # By the loader too, since a model's tokenizer and its weights can be fetched apart.
    fetched = cache_folder() / "fetched" / digest(name, revision, load.__qualname__)[:16]
    if fetched.exists():
        with suppress(OSError):  # Its files have been deleted since.
            return load(name, revision=revision, local_files_only=True, **options)
        fetched.unlink(missing_ok=True)
    model = load(name, revision=revision, **options)
    with suppress(OSError):  # The cache may be read-only.
        fetched.parent.mkdir(parents=True, exist_ok=True)
        fetched.touch()
    return model
