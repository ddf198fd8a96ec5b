"""The vector tier's index: derived from a release, and rebuilt whenever it is not that release's."""

from pathlib import Path

from assetmatch.semantic.release import Release
from assetmatch.semantic.search import searchable
from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.store import digest


def is_stale(workspace: Workspace, release: Release) -> bool:
    """The first search builds the index. Until then there is none, so publishing downloads no model."""
    folder = _folder(workspace, release)
    in_use = bool(workspace.config.models.encoder) and any(folder.glob("*.npy"))
    return in_use and not _path(workspace, release).exists()


def cosines(workspace: Workspace, release: Release, text: str) -> list[float]:
    """For each searchable node, that of its nearest name or description."""
    import numpy as np

    from assetmatch.search.models import load_encoder

    query, texts = load_encoder(workspace.config).encode([text])[0], _texts(release)
    try:
        vectors = np.load(_path(workspace, release))
    except (OSError, ValueError, EOFError):
        vectors = np.load(sync(workspace, release))
    scores = iter((vectors @ query).tolist())
    return [max(next(scores) for _ in own) for own in texts]


def sync(workspace: Workspace, release: Release) -> Path:
    """Raises `Unavailable` if the encoder cannot be had."""
    import numpy as np

    from assetmatch.search.models import load_encoder

    path = _path(workspace, release)
    vectors = load_encoder(workspace.config).encode([text for own in _texts(release) for text in own])
    with replacing(path) as aside:
        np.save(aside, vectors)
    for old in path.parent.glob("[!.]*.npy"):
        if old != path:
            old.unlink(missing_ok=True)
    return path


def _texts(release: Release) -> list[list[str]]:
    return [
        [node.name or node.code.replace("_", " "), *node.aliases, *filter(None, [node.description])]
        for node in searchable(release)
    ]


def _folder(workspace: Workspace, release: Release) -> Path:
    return workspace.state / "models" / release.model.code / "vectors"


def _path(workspace: Workspace, release: Release) -> Path:
    from assetmatch.search.models import recipe

    return (
        _folder(workspace, release)
        / f"{digest(_texts(release), recipe(workspace.config, 'encoder'))[:16]}.npy"
    )
