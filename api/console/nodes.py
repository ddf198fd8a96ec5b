"""Listing the nodes of `models/` as they are written, and saving one."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import msgspec
from filelock import BaseFileLock, FileLock
from msgspec import structs

from assetmatch.api.console import guards
from assetmatch.api.console.grants import with_checked_grants
from assetmatch.api.console.guards import Edit
from assetmatch.api.console.rewriting import rewritten
from assetmatch.api.problems import relative
from assetmatch.semantic.access import Principal, forbidden, visibility_of
from assetmatch.semantic.ontology.edits import record_edits
from assetmatch.semantic.ontology.loading import MODELS, Problem, file_name, load_ontology, model_files
from assetmatch.semantic.ontology.nodes import KINDS, SHAPES, Document, Model, Named, Placed, reference
from assetmatch.semantic.ontology.parts import plain
from assetmatch.semantic.ontology.working import Working, read_working
from assetmatch.semantic.statement import summarise
from assetmatch.semantic.visibility import Visibility
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import read_text, replacing
from assetmatch.workspace.folder import Workspace

_SECTIONS = {get_args(one.type)[0]: one.name for one in structs.fields(Document)}


@dataclass(frozen=True)
class Written:
    kind: str
    code: str
    node: dict[str, Any]
    """With the keys that it has in YAML."""
    summary: str
    version: str
    """An edit must give this back."""
    models: list[str]


@dataclass(frozen=True)
class Nodes:
    nodes: list[Written]
    problems: list[Problem]


def editing_lock(workspace: Workspace) -> BaseFileLock:
    return FileLock(workspace.state / "models.lock")


def list_nodes(workspace: Workspace, principal: Principal) -> Nodes:
    visibility = visibility_of(workspace, principal)
    nodes = [_written(visibility, node) for node in visibility.nodes.values()]
    return Nodes(nodes, with_relative_paths(workspace, visibility.faults()))


def with_relative_paths(workspace: Workspace, problems: list[Problem]) -> list[Problem]:
    return [
        replace(one, where=relative(workspace, one.where), message=relative(workspace, one.message))
        for one in problems
    ]


def save_node(
    workspace: Workspace,
    principal: Principal,
    kind: str,
    data: Mapping[str, Any],
    version: str,
    model: str = "",
) -> Nodes:
    """`version` is empty for a new node, which goes into the file of `model`. A draft's faults come back."""
    try:
        node: Named = msgspec.convert(data, _shape(kind))
    except msgspec.ValidationError as error:
        raise BadInput("bad_node", f"This {kind} cannot be saved: {error}.") from None
    return _change(workspace, principal, reference(node), node, version, model)


def delete_node(workspace: Workspace, principal: Principal, kind: str, code: str, version: str) -> Nodes:
    _shape(kind)
    return _change(workspace, principal, f"{kind}:{code}", None, version, "")


def _change(
    workspace: Workspace, principal: Principal, key: str, node: Named | None, version: str, model: str
) -> Nodes:
    with editing_lock(workspace):
        before = visibility_of(workspace, principal)
        edit = Edit(key, before.nodes.get(key), node)
        guards.check_turn(before, edit, version)
        if not edit.old:
            guards.check_heir(workspace, before, key)
        guards.check_rights(principal, edit)
        guards.check_references(before, edit)
        edit = replace(edit, new=node and _completed(workspace, before, edit.old, node, model))
        path, at = _place(workspace, before, edit, model)
        guards.check_file(before, file_name(workspace.root, path), edit)
        text = _edited_text(workspace, path, at, edit)
        after = Visibility(_tried(workspace, before.working, path, text), principal)
        guards.check_text(before, after, edit)
        guards.check_sharing(before, after)
        guards.check_taking(workspace, before, after, edit)
        problems = guards.check_lights(workspace, before, after, edit)
        saved = after.working.ontology.nodes.get(key)
        if saved != edit.old:
            record_edits(workspace, principal.name, filter(None, [edit.old]), filter(None, [saved]))
            with replacing(path) as aside:
                aside.write_bytes(text.encode())
            read_working(workspace)  # So that this is the state which a later typing error leaves in force.
        return Nodes([_written(after, saved)] if saved else [], problems)


def _completed(workspace: Workspace, before: Visibility, old: Named | None, new: Named, model: str) -> Named:
    """With what the form could not know: items that its user may not see, and who is to keep it."""
    if isinstance(new, Model):
        return with_checked_grants(workspace, before.principal, old if isinstance(old, Model) else None, new)
    if old:
        unseen = before.unseen_items(old).items()
        lists = {key: (*listed, *items) for key, items in unseen if (listed := getattr(new, key)) is not None}
        return structs.replace(new, **lists)
    membership = before.working.membership
    is_restricted = model in before.models and model not in membership.public
    if isinstance(new, Placed) and not new.models and is_restricted and membership.shares_its_file(model):
        return structs.replace(new, models=(model,))
    return new


def _place(workspace: Workspace, before: Visibility, edit: Edit, model: str) -> tuple[Path, int | None]:
    """The file, and the node's number in its section."""
    folder = workspace.root / MODELS
    if edit.old:
        file, keys = before.working.ontology.sources[edit.key]
        return file.path, int(keys[1])
    if isinstance(edit.new, Model):
        if (path := folder / f"{edit.new.code}.yaml").exists():
            raise guards.code_taken(edit.new.code)
        return path, None
    if model and model not in before.models:
        raise forbidden(model, before.models)
    return folder / (before.working.membership.files[f"model:{model}"] if model else "shared.yaml"), None


def _edited_text(workspace: Workspace, path: Path, at: int | None, edit: Edit) -> str:
    text = read_text(path, workspace.config.inputs).removeprefix("\ufeff") if path.exists() else ""
    section = _SECTIONS[SHAPES[edit.key.partition(":")[0]]]
    before, after = _plain(edit.old) if edit.old else {}, _plain(edit.new) if edit.new else None
    return rewritten(text, section, at, before, after)


def _tried(workspace: Workspace, before: Working, path: Path, text: str) -> Working:
    """As the gate would read `models/` with `text` in place."""
    with TemporaryDirectory() as scratch:
        for each in {*model_files(workspace.root), path}:
            copy = Path(scratch) / each.relative_to(workspace.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(text.encode()) if each == path else shutil.copyfile(each, copy)
        return Working(load_ontology(replace(workspace, root=Path(scratch))), before.last_read)


def _shape(kind: str) -> Any:
    if kind not in SHAPES:
        raise BadInput("unknown_kind", f"A node is one of: {', '.join(SHAPES)}.", SHAPES)
    return SHAPES[kind]


def _plain(node: Named) -> dict[str, Any]:
    return {"code": node.code} | plain(node)


def _written(visibility: Visibility, node: Named) -> Written:
    version, models = guards.version_of(visibility, node), visibility.models_of(reference(node))
    return Written(
        KINDS[type(node)], node.code, _plain(visibility.shown(node)), summarise(node), version, models
    )
