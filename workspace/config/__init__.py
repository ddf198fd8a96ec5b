"""`assetmatch.yaml`: its sections, and loading it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

import msgspec
from msgspec.structs import fields

from assetmatch.workspace.config.catalog import CatalogSettings
from assetmatch.workspace.config.inputs import InputSettings, RequirementSettings
from assetmatch.workspace.config.llm import LlmSettings
from assetmatch.workspace.config.matching import (
    ModelSettings,
    RankingSettings,
    RetrievalSettings,
    ReviewSettings,
    SqlSettings,
    StageSettings,
)
from assetmatch.workspace.config.scale import ScaleSettings
from assetmatch.workspace.config.section import Section
from assetmatch.workspace.config.semantic import SemanticSettings
from assetmatch.workspace.config.server import ServerSettings
from assetmatch.workspace.errors import BadInput, did_you_mean
from assetmatch.workspace.yamlfile import YamlFile


class Config(Section, frozen=True):
    inputs: InputSettings = InputSettings()
    catalog: CatalogSettings = CatalogSettings()
    requirements: RequirementSettings = RequirementSettings()
    models: ModelSettings = ModelSettings()
    stages: StageSettings = StageSettings()
    retrieval: RetrievalSettings = RetrievalSettings()
    sql: SqlSettings = SqlSettings()
    review: ReviewSettings = ReviewSettings()
    ranking: RankingSettings = RankingSettings()
    llm: LlmSettings = LlmSettings()
    semantic: SemanticSettings = SemanticSettings()
    server: ServerSettings = ServerSettings()
    scale: ScaleSettings = ScaleSettings()


class _Fault(NamedTuple):
    keys: tuple[str, ...]
    message: str
    allowed: tuple[str, ...] = ()


def config_with(**sections: object) -> Config:
    """Each section is given as in the file. Raises `msgspec.ValidationError`."""
    return msgspec.convert(sections, Config, strict=False)


def load_config(path: Path) -> Config:
    file = YamlFile(path, InputSettings())
    data = {} if file.data is None else file.data
    if isinstance(data, dict):
        # A section whose keys are all commented out reads as null.
        data = {key: {} if value is None else value for key, value in data.items()}
    try:
        return msgspec.convert(data, Config, strict=False)
    except msgspec.ValidationError as error:
        faults = list(_faults(data, Config, ())) or [_Fault((), f"{error}.")]
        message = "\n".join(f"{file.place(one.keys)}: {one.message}" for one in faults)
        raise BadInput(
            "bad_config", message, next((one.allowed for one in faults if one.allowed), ())
        ) from None


def _faults(data: object, section: type[Section], place: tuple[str, ...]) -> Iterator[_Fault]:
    """Key by key, since msgspec alone stops at the first."""
    if not isinstance(data, dict):
        yield _Fault(place, f"'{'.'.join(place) or 'the file'}' must hold 'key: value' lines.")
        return
    types = {one.name: one.type for one in fields(section)}
    for key, value in data.items():
        keys = (*place, str(key))
        if key not in types:
            hint = did_you_mean(str(key), types) or " Remove it, or see docs/reference.md."
            yield _Fault(keys, f"'{'.'.join(keys)}' is not a setting.{hint}", tuple(types))
            continue
        wanted = get_args(types[key])[0] if get_origin(types[key]) is Annotated else types[key]
        item = get_args(wanted)[1] if get_origin(wanted) is dict else None
        if _is_section(wanted):
            yield from _faults(value, wanted, keys)
        elif item and _is_section(item) and isinstance(value, dict):
            yield from (fault for name in value for fault in _faults(value[name], item, (*keys, str(name))))
        else:
            try:
                msgspec.convert({key: value}, section, strict=False)
            except msgspec.ValidationError as error:
                why = _choices(item or wanted) or str(error).partition(" - at `")[0].rstrip(".")
                yield _Fault(keys, f"'{'.'.join(keys)}' cannot be {value!r}. {why}.")


def _is_section(wanted: Any) -> bool:
    return isinstance(wanted, type) and issubclass(wanted, Section)


def _choices(wanted: Any) -> str:
    return f"Choose from {', '.join(get_args(wanted))}" if get_origin(wanted) is Literal else ""
