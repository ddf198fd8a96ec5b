"""`models/` as it stands now: its nodes, the models that they belong to, and the faults that concern each."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assetmatch.semantic.ontology.last_read import LastRead, recall, remember
from assetmatch.semantic.ontology.loading import Fault, Ontology, load_ontology, model_files
from assetmatch.semantic.ontology.members import Membership
from assetmatch.semantic.ontology.nodes import Named
from assetmatch.workspace.store import file_digest

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

_MOST_KEPT = 8
_kept: dict[Path, tuple[object, "Working"]] = {}


class Working:
    """For who may see what, a node that a fault spoils counts as it was last read."""

    def __init__(self, ontology: Ontology, last_read: Mapping[str, LastRead]) -> None:
        self.ontology = ontology
        faulty = {name for fault in ontology.faults for name in fault.files}
        known = {one.file for one in last_read.values() if not one.deleted}
        # A file that is gone may be one of the new faulty ones, renamed.
        renamed = known - {*ontology.files.values()} if faulty - known else set()
        spoilt = {
            key: one
            for key, one in last_read.items()
            if not one.deleted
            and (key in ontology.doubtful or (key not in ontology.nodes and one.file in faulty | renamed))
        }
        self.membership = Membership(
            ontology.nodes | {key: one.node for key, one in spoilt.items()},
            ontology.files | {key: one.file for key, one in spoilt.items()},
            former_homes={key: one.home for key, one in last_read.items() if not one.deleted},
            once_open={key for key, one in last_read.items() if one.kept_to is None and not one.deleted},
        )
        self.deleted = {
            key: replace(one, deleted=True)
            for key, one in last_read.items()
            if key not in self.membership.nodes
        }
        known |= {self.membership.files[f"model:{code}"] for code in self.membership.models}
        self.unknown_files = {fault.files[0] for fault in ontology.faults if len(fault.files) == 1} - known
        """Faulty in themselves, and never read before. Nothing says whose they are."""
        self.last_read = self.deleted | {
            key: self._as_read(key)
            for key, name in self.membership.files.items()
            if name not in self.unknown_files
        }

    def members(self, code: str) -> list[Named]:
        """A model's nodes that can be read, whatever their state. The model is the first."""
        return [self.ontology.nodes[key] for key in self.membership.held[code] if key in self.ontology.nodes]

    def faults_of(self, code: str) -> list[Fault]:
        """All but those in other, restricted models' files from which it takes nothing."""
        membership = self.membership
        own = {membership.files[key] for key in membership.held.get(code, ())}
        return [
            fault
            for fault in self.ontology.faults
            if own.intersection(fault.files) or not any(map(membership.kept_by, fault.files))
        ]

    def _as_read(self, key: str) -> LastRead:
        membership = self.membership
        models = {*membership.holders(key), *membership.home(key)}
        kept_to = tuple(sorted(models)) if key in membership.restricted else None
        file = membership.files[key]
        home = membership.moved_out.get(key) or membership.kept_by(file)
        return LastRead(membership.nodes[key], file, kept_to, tuple(sorted(home)))


def read_working(workspace: "Workspace") -> Working:
    """The files are parsed again only when their contents have changed."""
    root, contents = workspace.root.absolute(), _contents(workspace)
    if (kept := _kept.get(root)) and kept[0] == contents:
        return kept[1]
    before = recall(workspace)
    working = Working(load_ontology(workspace), before)
    if working.last_read != before:
        remember(workspace, working.last_read)
    if _contents(workspace) == contents:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[root] = contents, working
    return working


def _contents(workspace: "Workspace") -> object:
    digests: dict[Path, str | None] = dict.fromkeys(model_files(workspace.root))
    for path in digests:
        with suppress(OSError):  # Loading names the fault.
            digests[path] = file_digest(path)
    return workspace.config.inputs, digests
