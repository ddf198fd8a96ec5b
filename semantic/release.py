"""A release: all that a query may know. It is written once, and checked each time that it is read."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from assetmatch.semantic.ontology.nodes import Dimension, Entity, Field, Grain, Join, Metric, Named, Note
from assetmatch.semantic.withdrawals import withdrawn_versions
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.store import Artifact, Kind, Shelf, digest
from assetmatch.workspace.untracked import make_untracked

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

RELEASE_FILE = "release.json"
_FOLDER = "releases/models"


class Approval(Struct, frozen=True):
    definition: str
    """A metric's code, with `@layer` for a secondary definition."""
    digest: str
    by: str
    at: str


class ReleasedModel(Struct, frozen=True):
    code: str
    name: str
    version: str
    domain: str
    default_grain: Grain
    description: str
    owner: str
    time_zone: str
    warehouse: str
    dialect: str
    primary: tuple[str, ...]


class Release(Struct, frozen=True):
    model: ReleasedModel
    entities: tuple[Entity, ...]
    """Each field has its type and, unless it is an expression, its column as the catalog spells it."""
    dimensions: tuple[Dimension, ...]
    indicators: tuple[Metric, ...]
    joins: tuple[Join, ...]
    model_knowledge: tuple[Note, ...]
    knowledge_pool: tuple[Note, ...]
    approvals: dict[str, Approval]
    reads: dict[str, tuple[str, ...]]
    """For each metric, the ids of the catalog fields that its number is made from."""
    checksum: str = ""

    @property
    def nodes(self) -> tuple[Named, ...]:
        notes = (*self.model_knowledge, *self.knowledge_pool)
        return (*self.indicators, *self.dimensions, *self.entities, *self.joins, *notes)

    def metric(self, code: str) -> Metric:
        return next(one for one in self.indicators if one.code == code)

    def field(self, entity: str, code: str) -> Field:
        found = next(one for one in self.entities if one.code == entity).field(code)
        assert found
        return found


class Measure(Struct, frozen=True, tag=True):
    """An aggregate over one entity's rows. In SQL here, `{entity}` stands for that entity's alias."""

    entity: str
    time: tuple[str, str]
    sql: str
    filter: str
    """Already inside `sql`."""
    entities: tuple[str, ...]
    """The others that it reads, through many-to-one joins."""
    roles: tuple[str, ...]
    counts_repeats: bool
    """False for a distinct count, a minimum and a maximum."""
    at: str = ""
    per: tuple[str, ...] = ()
    where: str = ""
    """Rows that fail it are not read at all."""


class Formula(Struct, frozen=True, tag=True):
    """Arithmetic over other metrics, each written `{code}`."""

    sql: str
    inputs: tuple[str, ...]


class Handwritten(Struct, frozen=True, tag=True):
    """A whole SELECT, with `{start}` and `{until}`. Its columns are `dimensions`, then `value`."""

    sql: str
    dimensions: tuple[str, ...]
    value: str
    time: tuple[str, str]


class Condition(Struct, frozen=True):
    sql: str
    pairs: tuple[tuple[str, str], ...]
    """The `from` and `to` sides of each equality. Empty if the condition is more than equalities."""


class Fragments(Struct, frozen=True):
    """The modellers' SQL, checked and rendered for one engine when the release was made."""

    tables: dict[str, str]
    fields: dict[str, str]
    joins: dict[str, Condition]
    definitions: dict[str, Measure | Formula | Handwritten]
    keeps_meaning: bool = False
    """False in a release from before SQL of another dialect was carried over by tested rules alone."""


class Released(Struct, frozen=True):
    """A release as it lies on disk."""

    release: Release
    artifact: Artifact

    def fragments(self, engine: str) -> Fragments:
        if f"{engine}.json" not in self.artifact.manifest.files:
            model = self.release.model
            raise Refused(
                "dialect_not_released",
                f"Release {model.version} of {model.code} has SQL that {engine} cannot run. "
                f"Run `assetmatch model check {model.code}` with that engine configured.",
            )
        return self.artifact.read(f"{engine}.json", Fragments)


def shelf_of(workspace: "Workspace", code: str) -> Shelf:
    kind = Kind("release", 1, f"publish --model {code}", shared=True)
    return Shelf(kind, workspace.root / _FOLDER / code, workspace.state)


def released_codes(workspace: "Workspace") -> list[str]:
    """Of the models with a release that is not withdrawn."""
    folders = sorted((workspace.root / _FOLDER).glob("*"))
    return [folder.name for folder in folders if served_versions(workspace, folder.name)]


def served_versions(workspace: "Workspace", code: str) -> list[str]:
    """Oldest first."""
    shelf = shelf_of(workspace, code)
    withdrawn = withdrawn_versions(shelf)
    return [version for version in shelf.ids() if version not in withdrawn]


def open_release(workspace: "Workspace", code: str, version: str | None = None) -> Released:
    """The release `version`, or the latest that is not withdrawn."""
    shelf = shelf_of(workspace, code)
    served = served_versions(workspace, code)
    version = version or max(served or shelf.ids(), key=int, default=None)
    if version in withdrawn_versions(shelf):
        raise Refused("release_withdrawn", f"Release {version} of {code} is withdrawn.", served)
    artifact = shelf.open(version)
    release = artifact.read(RELEASE_FILE, Release)
    if (release.model.code, release.model.version) != (code, artifact.id):
        raise BadInput(
            "damaged_artifact",
            f"{artifact.path} holds release {release.model.version} of {release.model.code}. Move it back.",
        )
    return Released(release, artifact)


def add_release(
    workspace: "Workspace", release: Release, fragments: Mapping[str, Fragments], catalog: str
) -> Released:
    """`catalog` is the checksum of the catalog that the gate checked it against."""
    from filelock import FileLock

    shelf = shelf_of(workspace, release.model.code)
    make_untracked(workspace.state)
    # The version is inside the file, so it is chosen before the shelf takes its own lock.
    with FileLock(workspace.state / "publish-model.lock"):
        version = str(max(map(int, shelf.ids()), default=0) + 1)
        if version in withdrawn_versions(shelf):
            message = f"{shelf.folder / version} is gone. Restore it, or delete its note in withdrawn/."
            raise BadInput("damaged_artifact", message)
        release = msgspec.structs.replace(
            release, model=msgspec.structs.replace(release.model, version=version)
        )
        release = msgspec.structs.replace(release, checksum=digest(release))
        files = {RELEASE_FILE: release, **{f"{engine}.json": sql for engine, sql in fragments.items()}}

        def write(folder: Path) -> None:
            for name, value in files.items():
                canonical = msgspec.json.encode(value, order="sorted")
                (folder / name).write_bytes(msgspec.json.format(canonical, indent=1))

        summary = {"metrics": len(release.indicators), "dimensions": len(release.dimensions)}
        return Released(
            release, shelf.add(write, {"content": release.checksum, "catalog": catalog}, summary=summary)
        )
