"""The config and the index, kept loaded, and loaded again when what they were made from changes."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from assetmatch.api import ready
from assetmatch.api.problems import problem_of
from assetmatch.api.ready import Ready
from assetmatch.intake.sentence import read_sentence
from assetmatch.matcher.index.inputs import index_inputs
from assetmatch.search.models import load_reranker
from assetmatch.workspace.errors import AssetMatchError, Unavailable
from assetmatch.workspace.folder import CALIBRATION, CATALOG, CONFIG_FILE, Workspace
from assetmatch.workspace.turns import sharing_with


class Warm:
    def __init__(self, root: Path | None) -> None:
        opened = Workspace.open(root)
        self._workspace = replace(opened, root=opened.root.resolve(), served=True)
        self._config_file = self._workspace.root / CONFIG_FILE
        self._config_stamp = self._stamp()
        self._made_from: object = None
        self.loaded: Ready | None = None
        self.loading = False
        self.problems: dict[str, str] = {}
        """Why the config or the index could not be loaded."""

    def workspace(self) -> Workspace:
        """For any thread. While the config is faulty, the last sound one stays in use."""
        if (stamp := self._stamp()) != self._config_stamp:
            try:
                self._workspace = replace(self._workspace, config=Workspace.open(self._workspace.root).config)
                self.problems.pop("config", None)
            except AssetMatchError as error:
                self.problems["config"] = f"{error.message} The settings from before are still in use."
            self._config_stamp = stamp
        return self._workspace

    def is_fresh(self) -> bool:
        with suppress(AssetMatchError):
            return self._made_from == self._inputs()
        return False

    def ready(self) -> Ready:
        """For the matching thread alone, so that an index is loaded once."""
        try:
            inputs = self._inputs()
            if not self.loaded or inputs != self._made_from:
                self.loading = True
                with sharing_with(None):  # Whoever came in between would load it again.
                    self.loaded = _warmed(ready.index(self.workspace()))
                self._made_from = inputs
        except Exception as error:
            self.problems["index"] = problem_of(self._workspace, error).message
            raise
        finally:
            self.loading = False
        self.problems.pop("index", None)
        return self.loaded

    def _inputs(self) -> object:
        workspace = self.workspace()
        index = index_inputs(workspace, workspace.shelf(CATALOG).peek(), workspace.config)
        return index, workspace.config, workspace.shelf(CALIBRATION).ids()

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            found = self._config_file.stat()
            return found.st_mtime_ns, found.st_size
        return None


def _warmed(loaded: Ready) -> Ready:
    """Dictionaries and models load on first use, which should not be a user's."""
    if loaded.opened.config.models.reranker:
        with suppress(Unavailable):  # The run that needs it names the failure.
            load_reranker(loaded.opened.config)
    # The matrices are small, and BLAS's idle threads spin on the cores that requests need.
    threadpool_limits(1, "blas")
    loaded.engine(judging=False).answer(read_sentence("warm", "订单金额 by day"))
    return loaded
