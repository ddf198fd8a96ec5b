"""Keeping a workspace's local state out of git."""

from contextlib import suppress
from pathlib import Path


def make_untracked(folder: Path) -> None:
    """Makes `folder` if need be, with a .gitignore of its own, which holds in any repository."""
    folder.mkdir(parents=True, exist_ok=True)
    rule = folder / ".gitignore"
    # A folder that cannot be written gains nothing to hide.
    with suppress(OSError):
        if not (rule.exists() and rule.stat().st_size):
            rule.write_bytes(b"# Local state, with users' requests and tokens. Never commit it.\n*\n")
