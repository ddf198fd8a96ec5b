"""Control characters, which a terminal obeys. No output passes them on, as any file may be printed to one."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def without_controls(text: str) -> str:
    """Tabs and line feeds stay."""
    return _CONTROL.sub("", text)
