"""A part of the config. It is no pydantic model, since building those would slow every start."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """An unknown key is an error, and nothing can change a value once loaded."""


class Setting(NamedTuple):
    name: str
    value: Any
    """A `Section` for a group of settings."""
    description: str


def settings_of(section: Section) -> Iterator[Setting]:
    for one in fields(section):
        description = get_args(one.type)[1].description if get_origin(one.type) is Annotated else ""
        yield Setting(one.name, getattr(section, one.name), description)
