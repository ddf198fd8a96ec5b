"""New values as YAML, in the style of the example models."""

from typing import Any

import yaml

_NEVER_WRAPPED = 10**9


def inline(value: Any, *, in_flow: bool = True, style: str = "") -> str:
    """On one line. `style` is the quote that a text had before, which it keeps."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(key)}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    quote = None
    if isinstance(value, str):
        quote = '"' if not value.isprintable() else style if style in ("'", '"') else None
    written = yaml.safe_dump(
        [value], default_flow_style=in_flow, default_style=quote, allow_unicode=True, width=_NEVER_WRAPPED
    )
    return written[1:-2] if in_flow else written[2:-1]


def block_value(value: Any, *, style: str = "", nodes: bool = False) -> list[str]:
    """What follows a key's colon, and then any lines below, indented from the key.

    Each of a list of `nodes` takes a line for each key, and any other mapping takes one line.
    """
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return ["", *(f"  {line}" for item in value for line in block_item(item, spread=nodes))]
    if _is_paragraph(value):
        header = " |" if value.endswith("\n") else " |-"
        return [header, *(line and f"  {line}" for line in value.removesuffix("\n").split("\n"))]
    return [f" {inline(value, in_flow=False, style=style)}"]


def block_pair(key: str, value: Any, *, nodes: bool = False) -> list[str]:
    first, *rest = block_value(value, nodes=nodes)
    return [f"{inline(key, in_flow=False)}:{first}", *rest]


def block_item(value: Any, *, spread: bool) -> list[str]:
    """With `spread`, a mapping takes a line for each key."""
    if not (spread and isinstance(value, dict) and value):
        return [f"- {inline(value, in_flow=False)}"]
    first, *rest = (line for key, item in value.items() for line in block_pair(key, item))
    return [f"- {first}", *(line and f"  {line}" for line in rest)]


def _is_paragraph(value: Any) -> bool:
    """Text of several lines that a literal block gives back as it is, whatever stands around the block."""
    if not isinstance(value, str) or "\n" not in value or not value.replace("\n", "").isprintable():
        return False
    return not value[0].isspace() and not value.removesuffix("\n")[-1].isspace()
