"""The replaceable stage that turns a file into requirements."""

from collections.abc import Collection
from pathlib import Path
from typing import Protocol

from assetmatch.intake.model import Reading


class RequirementParser(Protocol):
    """Built with the `Workspace`."""

    suffixes: Collection[str]
    """The files that it takes from a folder, such as `.xlsx`."""

    def parse(self, path: Path) -> Reading:
        """Raises `BadInput` if the file cannot be read, or holds no requirement."""
