"""A YAML file that people edit, which can say on what line a key stands."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import read_text

if TYPE_CHECKING:
    from assetmatch.workspace.config.inputs import InputSettings


class YamlFile:
    """With `as_text`, every value stays a string, so that a word such as `no` is not read as false."""

    def __init__(self, path: Path, settings: "InputSettings", *, as_text: bool = False) -> None:
        self.path = path
        text = read_text(path, settings)
        try:
            self._root = yaml.compose(text, yaml.CSafeLoader)
            self.data: Any = yaml.load(text, yaml.CBaseLoader if as_text else yaml.CSafeLoader)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            place = f"{path}, line {mark.line + 1}" if mark else str(path)
            problem = getattr(error, "problem", error)
            raise BadInput(
                "bad_yaml", f"{place}: this is not YAML ({problem}). Check the indents, colons and quotes."
            ) from None
        self._refuse_repeated_keys(self._root, set())

    def place(self, keys: Iterable[str | int]) -> str:
        """The file and the line of the deepest of `keys` that it holds."""
        node, line = self._root, 0
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                pair = next((pair for pair in node.value if pair[0].value == str(key)), None)
                if pair is None:
                    break
                line, node = pair[0].start_mark.line, pair[1]
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
                node = node.value[key]
                line = node.start_mark.line
        return f"{self.path}, line {line + 1}"

    def _refuse_repeated_keys(self, node: yaml.Node | None, visited: set[int]) -> None:
        """YAML keeps the last of two equal keys, which would drop the first in silence."""
        if id(node) in visited:
            return
        visited.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self._refuse_repeated_keys(item, visited)
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:
                    place = f"{self.path}, line {key.start_mark.line + 1}"
                    raise BadInput("bad_yaml", f"{place}: '{key.value}' is given twice. Merge the two.")
                seen.add(str(key.value))
                self._refuse_repeated_keys(value, visited)
