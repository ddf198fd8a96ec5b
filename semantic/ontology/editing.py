"""Changing a node's state in its file, with the comments and the layout left as they are."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import yaml

from assetmatch.semantic.ontology.loading import Keys, Ontology
from assetmatch.semantic.ontology.nodes import Named, State, reference
from assetmatch.workspace.files import read_text
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.sheets import writing


def set_state(workspace: Workspace, ontology: Ontology, nodes: Iterable[Named], state: State) -> None:
    by_file: dict[Path, list[Keys]] = defaultdict(list)
    for node in nodes:
        file, keys = ontology.sources[reference(node)]
        by_file[file.path].append(keys)
    for path, places in by_file.items():
        text = read_text(path, workspace.config.inputs).removeprefix("\ufeff")
        root = yaml.compose(text, yaml.SafeLoader)
        sections = {key.value: items.value for key, items in root.value} if root else {}
        edits = {_edit(text, sections[section][number], state) for section, number in places}
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        with writing(path) as aside:
            aside.write_bytes(text.encode())


def _edit(text: str, node: yaml.MappingNode, state: State) -> tuple[int, int, str]:
    for key, value in node.value:
        if key.value == "state":
            start, end = value.start_mark.index, value.end_mark.index
            return start, end, state if start < end else f" {state}"
    mark = node.value[min(1, len(node.value) - 1)][0].start_mark
    newline = "\r\n" if "\r\n" in text else "\n"
    return (
        mark.index,
        mark.index,
        f"state: {state}" + (", " if node.flow_style else newline + " " * mark.column),
    )
