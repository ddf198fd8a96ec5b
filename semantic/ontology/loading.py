"""Reading `models/`. Every fault is collected with its file and line, and none stops the reading."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec.structs import FieldInfo, fields

from assetmatch.semantic.ontology.nodes import Document, Named, Shape, reference
from assetmatch.workspace.errors import BadInput, did_you_mean
from assetmatch.workspace.yamlfile import YamlFile

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

MODELS = "models"
N = TypeVar("N", bound=Named)
Keys = tuple[str | int, ...]
Light = Literal["red", "yellow"]
_EMPTY = ("", "~", "null")
_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_HINTS = {
    "code": "Use up to 60 letters, digits and _, starting with a letter",
    "window": "Write a length such as '7 days'",
    "offset": "Write a length such as '1 year'",
    "date": "Write a day as 2025-01-31",
}


@dataclass(frozen=True)
class Problem:
    light: Light
    rule: str
    where: str
    message: str
    node: str = ""
    """The reference of the node that is to blame. Empty for a fault in reading a file."""

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


@dataclass(frozen=True)
class Fault:
    """A part of a file that could not be read."""

    problem: Problem
    files: tuple[str, ...]
    """Those that it speaks of, by their names under `models/`."""


@dataclass
class Ontology:
    nodes: dict[str, Named] = field(default_factory=dict)
    """By reference, such as `metric:revenue`."""
    faults: list[Fault] = field(default_factory=list)
    broken: set[str] = field(default_factory=set)
    """Codes of nodes that could not be read, so that what points to them is not blamed as well."""
    doubtful: set[str] = field(default_factory=set)
    """References of nodes that were read in spite of a fault, and so may not say what was meant."""
    sources: dict[str, tuple[YamlFile, Keys]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    """By reference, the name of each node's file under `models/`."""
    reserved: frozenset[str] = frozenset()
    """References of nodes that are not among `nodes`, but whose codes are taken."""

    @property
    def problems(self) -> list[Problem]:
        return [one.problem for one in self.faults]

    def all(self, kind: type[N]) -> dict[str, N]:
        return {node.code: node for node in self.nodes.values() if isinstance(node, kind)}

    def place(self, node: Named, *keys: str | int) -> str:
        file, start = self.sources[reference(node)]
        return file.place((*start, *keys))


def model_files(root: Path) -> list[Path]:
    found = (path for path in (root / MODELS).rglob("*") if path.suffix.lower() in (".yaml", ".yml"))
    # Editors and unfinished writes leave files that start with a dot.
    return sorted(path for path in found if not path.name.startswith("."))


def load_ontology(workspace: "Workspace") -> Ontology:
    ontology = Ontology()
    for path in model_files(workspace.root):
        name = file_name(workspace.root, path)
        try:
            file = YamlFile(path, workspace.config.inputs, as_text=True)
        except BadInput as error:
            where, _, message = error.message.partition(": ")
            ontology.faults.append(Fault(Problem("red", error.rule, where, message), (name,)))
            continue
        reader = _Reader(file, ontology.broken)
        nodes = list(reader.nodes())
        ontology.faults += [Fault(problem, (name,)) for _, problem in reader.faults]
        for keys, node in nodes:
            key = reference(node)
            if first := ontology.nodes.get(key):
                message = f"{key} is also at {ontology.place(first)}. Give one another code."
                problem = Problem("red", "repeated_code", file.place(keys), message)
                ontology.faults.append(Fault(problem, (name, ontology.files[key])))
            else:
                ontology.nodes[key], ontology.sources[key], ontology.files[key] = node, (file, keys), name
            if first or any(at[: len(keys)] == keys for at, _ in reader.faults):
                ontology.doubtful.add(key)
    return ontology


def file_name(root: Path, path: Path) -> str:
    return path.relative_to(root / MODELS).as_posix()


@cache
def _keys_of(shape: type[Shape]) -> dict[str, FieldInfo]:
    return {one.encode_name: one for one in fields(shape)}


class _Reader:
    """Converts a key at a time, since msgspec alone would stop at a file's first fault."""

    def __init__(self, file: YamlFile, broken: set[str]) -> None:
        self._file, self._broken = file, broken
        self.faults: list[tuple[Keys, Problem]] = []

    def nodes(self) -> Iterator[tuple[Keys, Named]]:
        for section, items in self._values(self._file.data or {}, Document, ()).items():
            yield from (((section, number), node) for number, node in enumerate(items) if node)

    def _shape(self, data: Any, shape: type[Shape], keys: Keys) -> Shape | None:
        values = self._values(data, shape, keys)
        if not isinstance(data, dict):
            return None
        missing = [one for one in _keys_of(shape).values() if one.required and one.name not in values]
        for one in missing:
            if data.get(one.encode_name, "") in _EMPTY:
                self._fault(keys, f"this {shape.__name__.lower()} needs '{one.encode_name}'.")
        lost_part = any(isinstance(value, tuple) and None in value for value in values.values())
        if missing or lost_part or self._lost_key(data, shape, values):
            self._broken.add(str(data.get("code")))
            return None
        return shape(**values)

    @staticmethod
    def _lost_key(data: dict[str, Any], shape: type[Shape], values: dict[str, Any]) -> bool:
        known = _keys_of(shape)
        return any(key in known and known[key].name not in values and data[key] not in _EMPTY for key in data)

    def _values(self, data: Any, shape: type[Shape], keys: Keys) -> dict[str, Any]:
        if not isinstance(data, dict):
            self._fault(keys, f"a {shape.__name__.lower()} is written as 'key: value' lines.")
            return {}
        known, values = _keys_of(shape), {}
        for key, given in data.items():
            if key not in known:
                hint = did_you_mean(key, known) or f" The keys are {', '.join(known)}."
                self._fault((*keys, key), f"'{key}' is not a key here.{hint}")
            elif given not in _EMPTY:
                try:
                    values[known[key].name] = self._value(given, known[key].type, (*keys, key))
                except msgspec.ValidationError as error:
                    hint = _HINTS.get(key) or _choices(known[key].type) or str(error)
                    self._fault((*keys, key), f"'{key}' cannot be {str(given)[:60]!r}. {hint}.")
        return values

    def _value(self, given: Any, wanted: Any, keys: Keys) -> Any:
        inner = get_args(wanted)[0] if get_origin(wanted) is tuple else None
        if isinstance(inner, type) and issubclass(inner, Shape):
            if not isinstance(given, list):
                raise msgspec.ValidationError("Write a list, with a dash before each item")
            return tuple(self._shape(item, inner, (*keys, number)) for number, item in enumerate(given))
        if isinstance(given, dict):
            given = {key: _listed(words) for key, words in given.items()}
        elif any(get_origin(one) is tuple for one in (wanted, *get_args(wanted))):
            given = _listed(given)
        elif isinstance(given, str):
            given = _TRUTHS.get(given.lower(), given) if wanted is bool else given.strip()
        return msgspec.convert(given, wanted, strict=False)

    def _fault(self, keys: Keys, message: str) -> None:
        self.faults.append((keys, Problem("red", "bad_node", self._file.place(keys), message)))


def _listed(given: Any) -> Any:
    """One item needs no brackets."""
    return ([given] if given else []) if isinstance(given, str) else given


def _choices(wanted: Any) -> str:
    literal = next((one for one in (wanted, *get_args(wanted)) if get_origin(one) is Literal), None)
    return f"Choose from {', '.join(get_args(literal))}" if literal else ""
