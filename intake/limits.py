"""The limits on the size of a request, whichever way it comes in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from assetmatch.intake.model import Requirement
from assetmatch.intake.names import split_list
from assetmatch.workspace.config.inputs import RequirementSettings
from assetmatch.workspace.errors import BadInput


@dataclass(frozen=True)
class Limits:
    name: Path | str
    """What a message calls the input."""
    settings: RequirementSettings

    def check_cells(self, count: int) -> None:
        if count > (most := self.settings.max_cells):
            raise self._refusal(f"it has more than {most:,} cells, lines or fields", "max_cells")

    def check_fields(self, count: int) -> None:
        """Of one requirement."""
        if count > (most := self.settings.max_fields):
            raise self._refusal(f"a requirement has more than {most:,} fields", "max_fields")

    def check_texts(self, texts: Iterable[str]) -> None:
        """Cells or lines, before they are read, which takes far longer than counting what they list."""
        count = 0
        for text in texts:
            count += len(text.splitlines())
            self.check_cells(count)
            if len(text) > self.settings.max_fields:
                # Some of the items may be its title, its conditions or repeats.
                self.check_fields(len(split_list(text)) // 2)

    def check_requirements(self, requirements: Sequence[Requirement]) -> None:
        for requirement in requirements:
            self.check_fields(len(requirement.wanted))
        self.check_cells(sum(len(one.wanted) or 1 for one in requirements))

    def _refusal(self, cause: str, setting: str) -> BadInput:
        remedy = f"Split it, or raise requirements.{setting} in assetmatch.yaml."
        return BadInput("too_large", f"{self.name}: {cause}. {remedy}")
