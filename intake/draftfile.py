"""A draft as a YAML file that a person can correct and pass back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from assetmatch.intake.model import Filter, Reading, Requirement, Wanted
from assetmatch.intake.names import distinct, list_text
from assetmatch.intake.sentence import is_prose
from assetmatch.intake.spec.model import Role
from assetmatch.vocab.facets import Facet
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import replacing
from assetmatch.workspace.yamlfile import YamlFile

DRAFT_SUFFIXES = (".yaml", ".yml")
_HEADER = """\
# Correct this draft, then give it to `assetmatch run` or `assetmatch match`.
# A wanted field is a name alone, or has: name, required (true or false), definition,
# role (group or measure).
# `time_range`, `conditions` and `notes` are in your own words.
# A filter limits the tables: {facet: layer, values: [ODS], exclude: true}.
"""


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _Field(_Part):
    name: str
    required: bool = True
    source: str = ""
    definition: str = ""
    doubt: str = ""
    role: Role = ""


class _Filter(_Part):
    facet: Facet
    values: list[str]
    exclude: bool = False
    inferred: bool = False

    @field_validator("values", mode="before")
    @classmethod
    def _one_or_more(cls, values: object) -> object:
        return [values] if isinstance(values, str) else values


class _Entry(_Part):
    id: str = ""
    title: str = ""
    text: str = ""
    source: str = ""
    wanted: tuple[_Field, ...] = ()
    filters: tuple[_Filter, ...] = ()
    time_range: str = ""
    conditions: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()

    @field_validator("wanted", "filters", "conditions", "notes", "doubts", mode="before")
    @classmethod
    def _emptied(cls, items: object) -> object:
        return items or []

    @field_validator("wanted", mode="before")
    @classmethod
    def _names_alone(cls, items: object) -> object:
        return (
            [{"name": one} if isinstance(one, str) else one for one in items]
            if isinstance(items, list)
            else items
        )


class _Draft(_Part):
    requirements: list[_Entry]


def write_draft_file(path: Path, requirements: Sequence[Requirement]) -> None:
    entries = [_entry(requirement) for requirement in requirements]
    body = yaml.dump(
        {"requirements": entries},
        Dumper=yaml.CSafeDumper,
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
        width=1000,
    )
    with replacing(path) as aside:
        aside.write_text(_HEADER + body, encoding="utf-8")


def is_draft_file(path: Path, settings: InputSettings) -> bool:
    """Even one with a mistake in it. The config has `requirements` too, but as a section of settings."""
    with path.open("rb") as file:
        if file.readline().rstrip() == _HEADER.encode().splitlines()[0]:
            return True
    data = YamlFile(path, settings, as_text=True).data
    return (
        isinstance(data, dict) and list(data) == ["requirements"] and isinstance(data["requirements"], list)
    )


def read_draft_file(path: Path, settings: InputSettings) -> Reading:
    file = YamlFile(path, settings, as_text=True)
    try:
        draft = _Draft.model_validate(file.data)
    except ValidationError as error:
        problem = error.errors()[0]
        key = next((key for key in reversed(problem["loc"]) if isinstance(key, str)), "requirements")
        raise BadInput(
            "bad_draft",
            f"{file.place(problem['loc'])}: '{key}' does not fit a draft ({problem['msg']}). "
            "Compare it with one that `assetmatch parse --out draft.yaml` writes.",
        ) from None
    requirements = [_requirement(entry) for entry in draft.requirements]
    for index, requirement in enumerate(requirements):
        if not requirement.text.strip():
            place = file.place(["requirements", index])
            raise BadInput("bad_draft", f"{place}: this requirement is empty. Give it `wanted` or `text`.")
    return Reading(tuple(requirements))


def _entry(requirement: Requirement) -> dict[str, Any]:
    entry = _Entry.model_validate(requirement, from_attributes=True).model_dump(
        mode="json", exclude_defaults=True
    )
    # A list's text is made anew from its fields, or it would go on naming one that the person has deleted.
    if not is_prose(requirement):
        entry.pop("text", None)
    return entry


def _requirement(entry: _Entry) -> Requirement:
    wanted = distinct(Wanted(**field.model_dump()) for field in entry.wanted)
    filters = (Filter(one.facet, tuple(one.values), one.exclude, one.inferred) for one in entry.filters)
    return Requirement(
        entry.id,
        entry.text or list_text(entry.title, wanted),
        entry.title,
        entry.source,
        wanted,
        tuple(filters),
        entry.time_range,
        entry.conditions,
        doubts=entry.doubts,
        notes=entry.notes,
    )
