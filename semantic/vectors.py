"""A release's search index, in a file or in the replica. It is rebuilt whenever it is not that release's.

The index is of the whole release, and serves every user, whatever part of the release they may see.
"""

from pathlib import Path

from assetmatch.semantic import replica
from assetmatch.semantic.release import Release, open_release
from assetmatch.semantic.search import Entry, entries_of
from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.store import digest


def is_stale(workspace: Workspace, release: Release) -> bool:
    """Raises `Unavailable` if the replica is. A file is first built by a search, so that publishing downloads
    no model.
    """
    release = _whole(workspace, release)
    if workspace.config.scale.replica_url_env:
        return not replica.is_copied(workspace, release)
    folder = _folder(workspace, release)
    in_use = bool(workspace.config.models.encoder) and any(folder.glob("*.npy"))
    return in_use and not _path(workspace, release).exists()


def scored_entries(workspace: Workspace, release: Release, text: str | None) -> list[tuple[Entry, float]]:
    """Each with the cosine of `text` to its nearest name or description. With none, no encoder is needed."""
    scored = _scored(workspace, _whole(workspace, release), text)
    cosines = {(entry.kind, entry.code): cosine for entry, cosine in scored}
    return [(entry, cosines[entry.kind, entry.code]) for entry in entries_of(release)]


def sync(workspace: Workspace, release: Release) -> None:
    """Raises `Unavailable` if the encoder or the replica is."""
    if workspace.config.scale.replica_url_env:
        replica.copy_release(workspace, release)
    else:
        _write(workspace, release)


def _whole(workspace: Workspace, release: Release) -> Release:
    return open_release(workspace, release.model.code, release.model.version).release


def _scored(workspace: Workspace, release: Release, text: str | None) -> list[tuple[Entry, float]]:
    if workspace.config.scale.replica_url_env:
        return replica.scored_entries(workspace, release, text)
    entries = entries_of(release)
    if not text:
        return [(entry, 0) for entry in entries]
    import numpy as np

    from assetmatch.search.models import load_encoder

    query = load_encoder(workspace.config).encode([text])[0]
    try:
        vectors = np.load(_path(workspace, release))
    except (OSError, ValueError, EOFError):
        vectors = np.load(_write(workspace, release))
    scores = iter((vectors @ query).tolist())
    return [(entry, max(next(scores) for _ in entry.meanings)) for entry in entries]


def _write(workspace: Workspace, release: Release) -> Path:
    import numpy as np

    from assetmatch.search.models import load_encoder

    path = _path(workspace, release)
    vectors = load_encoder(workspace.config).encode(_texts(release))
    with replacing(path) as aside:
        np.save(aside, vectors)
    for old in path.parent.glob("[!.]*.npy"):
        if old != path:
            old.unlink(missing_ok=True)
    return path


def _texts(release: Release) -> list[str]:
    return [text for entry in entries_of(release) for text in entry.meanings]


def _folder(workspace: Workspace, release: Release) -> Path:
    return workspace.state / "models" / release.model.code / "vectors"


def _path(workspace: Workspace, release: Release) -> Path:
    from assetmatch.search.models import recipe

    return (
        _folder(workspace, release)
        / f"{digest(_texts(release), recipe(workspace.config, 'encoder'))[:16]}.npy"
    )
