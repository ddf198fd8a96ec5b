"""Listing the nodes of `models/` as they are written, and saving one."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import msgspec
from filelock import BaseFileLock, FileLock
from msgspec.structs import fields

from assetmatch.api.console.rewriting import rewritten
from assetmatch.api.console.sight import Sight, needs
from assetmatch.api.models import note_edits
from assetmatch.semantic.access import Principal
from assetmatch.semantic.gate.review import Review
from assetmatch.semantic.ontology.loading import MODELS, Ontology, Problem, load_ontology, model_files
from assetmatch.semantic.ontology.nodes import KINDS, Document, Model, Named, reference
from assetmatch.semantic.statement import summarise
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.files import read_text, replacing
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.store import digest

_SHAPES = {kind: shape for shape, kind in KINDS.items()}
_SECTIONS = {get_args(one.type)[0]: one.name for one in fields(Document)}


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
    sight = Sight(workspace, principal)
    nodes = [_written(sight, node) for key, node in sight.ontology.nodes.items() if key not in sight.hidden]
    return Nodes(nodes, [*map(sight.screened_problem, sight.ontology.problems)])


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
    if isinstance(node, Model) and not version and not node.owner:
        node = msgspec.structs.replace(node, owner=principal.name)
    return _change(workspace, principal, reference(node), node, version, model)


def delete_node(workspace: Workspace, principal: Principal, kind: str, code: str, version: str) -> Nodes:
    _shape(kind)
    return _change(workspace, principal, f"{kind}:{code}", None, version, "")


def _change(
    workspace: Workspace, principal: Principal, key: str, node: Named | None, version: str, model: str
) -> Nodes:
    with editing_lock(workspace):
        before = Sight(workspace, principal)
        old = None if key in before.hidden else before.ontology.nodes.get(key)
        _check_turn(before, key, old, node, version)
        _check_rights(principal, old, node)
        if old and node:
            kept = {
                at: (*(getattr(node, at) or ()), *items) for at, items in before.unseen_items(old).items()
            }
            node = msgspec.structs.replace(node, **kept)
        subject = old or node
        assert subject
        path, at = _place(workspace, before, subject, old is None, model)
        _check_file(before, path, None if node else old)
        text = read_text(path, workspace.config.inputs).removeprefix("\ufeff") if path.exists() else ""
        text = rewritten(
            text, _SECTIONS[type(subject)], at, _plain(old) if old else {}, _plain(node) if node else None
        )
        tried = _tried(workspace, path, text)
        _check_effect(before, after := Sight(workspace, principal, tried), key, node)
        problems = _own_problems(workspace, after, key)
        if node and node.state == "published" and problems and not isinstance(node, Model):
            raise BadInput("bad_node", "\n".join(one.message for one in problems))
        if tried.nodes.get(key) != old:
            note_edits(workspace, principal, [key])
            with replacing(path) as aside:
                aside.write_bytes(text.encode())
        return Nodes([_written(after, tried.nodes[key])] if node else [], problems)


def _check_turn(sight: Sight, key: str, old: Named | None, node: Named | None, version: str) -> None:
    if node and not version:
        if key.lower() in map(str.lower, sight.ontology.nodes):
            raise Refused("code_taken", f"'{node.code}' cannot be used as a code here. Choose another.")
    elif not old:
        raise BadInput("unknown_node", f"There is no {key}. It may have been deleted.")
    elif version != digest(old):
        raise Refused(
            "stale_edit", f"{key} was changed after you opened it. Open it again, and redo your edit."
        )
    visible = (one for at, one in sight.ontology.nodes.items() if at not in sight.hidden)
    if not node and (users := [reference(one) for one in visible if key in needs(one)]):
        raise Refused("in_use", f"{key} is used by {', '.join(users[:10])}. Change those first.", users)


def _check_rights(principal: Principal, old: Named | None, new: Named | None) -> None:
    if isinstance(new, Model) and new.warehouse != (old.warehouse if isinstance(old, Model) else "default"):
        raise Refused("no_connection", "A model's warehouse is chosen in its file, never through the server.")
    if isinstance(old, Model) and not (principal.admin or principal.name == old.owner):
        access = old.owner, old.visibility, old.grants
        if not isinstance(new, Model) or access != (new.owner, new.visibility, new.grants):
            raise Refused(
                "not_owner", f"Only its owner or an admin decides who sees {old.code}, or deletes it."
            )


def _check_file(sight: Sight, path: Path, deleted: Named | None) -> None:
    if any(one.where.startswith(str(path)) for one in sight.ontology.problems):
        raise Refused(
            "bad_model", "The file that this goes into has a fault. Correct that in the file first."
        )
    beside = sum(file.path == path for file, _ in sight.ontology.sources.values()) - 1
    if isinstance(deleted, Model) and deleted.visibility == "restricted" and beside:
        raise Refused(
            "in_use", f"The other nodes in the file of {deleted.code} would be open to all. Deprecate it."
        )


def _check_effect(before: Sight, after: Sight, key: str, node: Named | None) -> None:
    was, now = before.ontology, after.ontology
    if len(now.problems) > len(was.problems) or (node and key not in now.nodes):
        old = [one.message for one in was.problems]
        raise BadInput("bad_node", "\n".join(one.message for one in now.problems if one.message not in old))
    if {**was.nodes, key: None} != {**now.nodes, key: None}:
        raise Refused("shared_yaml", f"Other nodes are built from the YAML of {key}. Edit it in its file.")
    # Listing a restricted model's entity in one's own model would open all its metrics.
    reached = set(needs(node) if node else ()) - set(needs(was.nodes[key]) if key in was.nodes else ())
    if unknown := sorted(
        one for one in reached if one[-1] != ":" and (one in before.hidden or one not in now.nodes)
    ):
        raise BadInput("bad_node", f"There is no {unknown[0]} that you may see.")
    if before.hidden - after.hidden:
        raise Refused("not_owner", "This would change who sees other nodes. Ask an admin.")


def _own_problems(workspace: Workspace, sight: Sight, key: str) -> list[Problem]:
    models = [sight.ontology.all(Model)[code] for code, keys in sight.models.items() if key in keys]
    reviews = (Review(workspace, sight.ontology, model, drafts=True) for model in models)
    reds = (one for review in reviews for one in review.scope.problems if one.light == "red")
    found = (replace(one, where="") for one in reds if one.message.startswith(f"{key}: "))
    return list(dict.fromkeys(map(sight.screened_problem, found)))


def _place(
    workspace: Workspace, sight: Sight, node: Named, is_new: bool, model: str
) -> tuple[Path, int | None]:
    if not is_new:
        file, keys = sight.ontology.sources[reference(node)]
        return file.path, int(keys[1])
    if model in sight.models and not isinstance(node, Model):
        return sight.ontology.sources[f"model:{model}"][0].path, None
    path = workspace.root / MODELS / f"{node.code if isinstance(node, Model) else 'shared'}.yaml"
    if path.exists() and isinstance(node, Model):
        raise Refused("code_taken", f"'{node.code}' cannot be used as a code here. Choose another.")
    return path, None


def _tried(workspace: Workspace, path: Path, text: str) -> Ontology:
    """As the gate would read `models/` with `text` in place."""
    with TemporaryDirectory() as scratch:
        for each in {*model_files(workspace.root), path}:
            copy = Path(scratch) / each.relative_to(workspace.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(text.encode()) if each == path else shutil.copyfile(each, copy)
        return load_ontology(replace(workspace, root=Path(scratch)))


def _shape(kind: str) -> Any:
    if kind not in _SHAPES:
        raise BadInput("unknown_kind", f"A node is one of: {', '.join(_SHAPES)}.", _SHAPES)
    return _SHAPES[kind]


def _plain(node: Named) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(node))
    return {"code": node.code} | plain


def _written(sight: Sight, node: Named) -> Written:
    models = [code for code, keys in sight.models.items() if reference(node) in keys]
    plain = _plain(node)
    for key, unseen in sight.unseen_items(node).items():
        plain[key] = [item for item in plain[key] if item not in unseen]
    return Written(KINDS[type(node)], node.code, plain, summarise(node), digest(node), models)
