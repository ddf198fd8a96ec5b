"""A workspace: one folder with a config, what a team shares, and derived state under `.assetmatch/`."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from assetmatch.workspace.config import Config, load_config
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.store import Kind, Shelf, digest, file_digest

CONFIG_FILE = "assetmatch.yaml"
STRUCTURE_FILE = "structure.yaml"
ANSWERING_CODE = "api", "catalogs", "intake", "matcher", "search", "semantic/compiler", "vocab"
"""The packages that decide an answer, for `code_version`."""

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is finished, and the total (0 if unknown)."""

CATALOG = Kind("catalog", 1, "ingest FILE")
HISTORY = Kind("history", 1, "ingest --history FILE")
INDEX = Kind("index", 1, "index")
DRAFT = Kind("draft", 1, "parse FILE", personal=True)
CANDIDATES = Kind("candidates", 1, "match FILE", personal=True)
RUN = Kind("run", 1, "run FILE", personal=True)
CALIBRATION = Kind("calibration", 1, "calibrate GOLD", shared=True)
RELEASE = Kind("release", 1, "publish", shared=True)
KINDS = (CATALOG, HISTORY, INDEX, DRAFT, CANDIDATES, RUN, CALIBRATION, RELEASE)

_SHARED = {CALIBRATION: "calibrations", RELEASE: "releases/runs"}


def no_progress(task: str, done: int, total: int) -> None:
    """For callers who show none."""


@dataclass(frozen=True)
class Workspace:
    root: Path
    config: Config
    progress: Progress = no_progress
    served: bool = False
    """A server's view: its users' drafts and runs never become the command line's current ones."""

    @classmethod
    def open(cls, root: Path | None = None, progress: Progress = no_progress) -> "Workspace":
        """`root`, else ASSETMATCH_WORKSPACE, else the current folder. Nothing is created yet."""
        root = root or Path(os.environ.get("ASSETMATCH_WORKSPACE") or ".")
        if root.exists() and not root.is_dir():
            raise BadInput("bad_workspace", f"{root} is a file. Give a folder as the workspace.")
        path = root / CONFIG_FILE
        return cls(root, load_config(path) if path.exists() else Config(), progress)

    @property
    def state(self) -> Path:
        return self.root / ".assetmatch"

    def shelf(self, kind: Kind) -> Shelf:
        folder = self.root / _SHARED[kind] if kind.shared else self.state / kind.name
        return Shelf(kind, folder, self.state, served=self.served and kind.personal)


def cache_folder() -> Path:
    """Where exported models and compiled dictionaries are kept, for all of a user's workspaces."""
    return Path(os.environ.get("ASSETMATCH_CACHE") or user_cache_path("assetmatch"))


@cache
def code_version(*folders: str) -> str:
    """Changes with any file of the named packages, so that older code's output is not reused."""
    package = Path(__file__).parent.parent
    paths = (path for folder in ("workspace", *folders) for path in sorted((package / folder).rglob("*.*")))
    return digest(version("assetmatch"), [file_digest(path) for path in paths if path.suffix != ".pyc"])
