"""A workspace as a server uses it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from assetmatch.workspace.folder import CANDIDATES, DRAFT, RUN, Workspace
from assetmatch.workspace.store import Kind, Shelf


class _Appending(Shelf):
    """Adding takes the same time however full the shelf is, and leaves the command line's pointer alone."""

    _highest: int | None = None

    def ids(self) -> list[str]:
        """Only the newest, which is all that `add` needs."""
        if self._highest is None:
            self._highest = max(map(int, super().ids()), default=0)
        while (self.folder / str(self._highest + 1)).exists():
            self._highest += 1
        return [str(self._highest)] if self._highest else []

    def reuse(self, inputs: Mapping[str, str]) -> None:
        """Looking through every manifest would soon cost more than answering again."""

    def _point_to(self, id: str) -> None:
        """Else `assetmatch publish` would freeze whatever some user of the page asked last."""


@dataclass(frozen=True)
class Served(Workspace):
    appending: dict[Kind, Shelf] = field(default_factory=dict)

    def shelf(self, kind: Kind) -> Shelf:
        if kind not in (DRAFT, CANDIDATES, RUN):
            return super().shelf(kind)
        if kind not in self.appending:
            self.appending[kind] = _Appending(kind, super().shelf(kind).folder, self.state / kind.name)
        return self.appending[kind]
