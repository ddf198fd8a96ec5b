"""Opening the workspace for a command, with progress shown on standard error."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from assetmatch.cli.console import err, note

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

_SECONDS_BETWEEN_LOG_LINES = 5


class _Display:
    """A bar on a terminal; in a log, a line now and then."""

    def __init__(self) -> None:
        columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
        self.bar = Progress(
            *columns, TimeElapsedColumn(), console=err(), transient=True, redirect_stdout=False
        )
        self._task = self.bar.add_task("")
        self._logged = time.monotonic()

    def __call__(self, task: str, done: int, total: int) -> None:
        if err().is_terminal:
            self.bar.update(self._task, description=task, completed=done, total=total or 1)
            self.bar.start()
        elif not total or time.monotonic() - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self._logged = time.monotonic()
            note(f"{task}: {done} of {total}" if total else task)


@contextmanager
def opened(root: Path | None) -> Iterator["Workspace"]:
    """Print after the block, when the progress bar has gone."""
    from assetmatch.workspace.folder import Workspace

    display = _Display()
    try:
        yield Workspace.open(root, display)
    finally:
        if display.bar.live.is_started:
            display.bar.stop()
