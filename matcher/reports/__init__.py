"""What the analyst takes away. A report shows a run as it is, and decides nothing."""

from pathlib import Path
from typing import Protocol

from assetmatch.matcher.reports.answers import answer_cells, answer_headers
from assetmatch.matcher.results import Run

__all__ = ["ReportWriter", "answer_cells", "answer_headers"]


class ReportWriter(Protocol):
    """Built with no arguments.

    It may also have `wrote(path) -> bool`. Then only a file that it knows for its own is replaced.
    """

    suffix: str
    """With its dot, such as `.xlsx`."""

    def write(self, run: Run, path: Path) -> None:
        """Writes `path` whole or not at all."""
