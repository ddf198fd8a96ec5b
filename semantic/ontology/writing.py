"""Writing a new file under `models/`, and the JSON Schema that editors check it with."""

import re
from pathlib import Path
from typing import Any

import msgspec
import yaml
from filelock import FileLock

from assetmatch.semantic.ontology.loading import MODELS
from assetmatch.semantic.ontology.nodes import Document, Node
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.untracked import make_untracked

SCHEMA_FILE = "schema.json"


def json_schema() -> bytes:
    return msgspec.json.format(msgspec.json.encode(msgspec.json.schema(Document)), indent=2) + b"\n"


def as_code(name: str) -> str:
    code = re.sub(r"\W+", "_", name).strip("_")
    return (code if code[:1].isalpha() else f"x_{code}")[:60]


def check_code(code: str) -> None:
    try:
        msgspec.convert({"code": code}, Node)
    except msgspec.ValidationError:
        message = f"'{code}' cannot be a code. Use up to 60 letters, digits and _, starting with a letter."
        raise BadInput("bad_code", message) from None


def to_yaml(value: object) -> str:
    plain = msgspec.json.decode(msgspec.json.encode(value))
    return yaml.dump(_spelt_out(plain), Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=110)


def write_document(workspace: Workspace, code: str, document: Document) -> Path:
    """Never over an existing file, which may hold a person's work."""
    check_code(code)
    path = workspace.root / MODELS / f"{code}.yaml"
    text = f"# yaml-language-server: $schema={SCHEMA_FILE}\n{to_yaml(document)}"
    make_untracked(workspace.state)
    with FileLock(workspace.state / "new-model.lock"):
        if path.exists():
            raise BadInput("model_exists", f"{path} exists. Choose another code, or remove it.")
        for target, data in ((path.with_name(SCHEMA_FILE), json_schema()), (path, text.encode())):
            with replacing(target) as aside:
                aside.write_bytes(data)
    return path


def _spelt_out(value: Any, section: str = "") -> Any:
    """With the code first, and with the state, which is the line that a modeller changes next."""
    if isinstance(value, list):
        return [_spelt_out(item, section) for item in value]
    if not isinstance(value, dict) or section == "values":
        return value
    first = {key: value[key] for key in ("code", "name") if key in value}
    if section in Document.__struct_fields__:
        first["state"] = value.get("state", "draft")
    return {key: _spelt_out(item, key) for key, item in (first | value).items()}


class _Dumper(yaml.SafeDumper):
    """Lists of words stay on one line."""


_Dumper.add_representer(
    list,
    lambda dumper, items: dumper.represent_sequence(
        "tag:yaml.org,2002:seq", items, flow_style=all(isinstance(item, str) for item in items)
    ),
)
