"""Keeping a workspace's local state out of git."""

from contextlib import suppress
from pathlib import Path

from assetmatch.workspace.files import make_folder, replacing


def make_untracked(folder: Path) -> None:
    """Makes `folder` if need be, with a .gitignore of its own, which holds in any repository."""
    make_folder(folder)
    rule = folder / ".gitignore"
    # A folder that cannot be written gains nothing to hide.
    with suppress(OSError):
        if not rule.exists():
            with replacing(rule) as aside:
                aside.write_bytes(b"# Local state, with users' requests and tokens. Never commit it.\n*\n")
