"""`assetmatch.yaml`: its sections, and loading it."""

from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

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


class Config(Section):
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


def load_config(path: Path) -> Config:
    file = YamlFile(path, InputSettings())
    data = {} if file.data is None else file.data
    if isinstance(data, dict):
        # A section whose keys are all commented out reads as null.
        data = {key: {} if value is None else value for key, value in data.items()}
    try:
        return Config.model_validate(data)
    except ValidationError as error:
        problems = error.errors()
        unknown = next((problem for problem in problems if problem["type"] == "extra_forbidden"), None)
        message = "\n".join(f"{file.place(problem['loc'])}: {_explain(problem)}" for problem in problems)
        raise BadInput("bad_config", message, _keys_beside(unknown) if unknown else ()) from None


def _explain(problem: ErrorDetails) -> str:
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        hint = did_you_mean(str(problem["loc"][-1]), _keys_beside(problem))
        return f"'{key}' is not a setting.{hint or ' Remove it, or see docs/reference.md.'}"
    if problem["type"] == "model_type":
        return f"'{key or 'the file'}' must hold 'key: value' lines."
    return f"'{key}' cannot be {problem['input']!r}. {problem['msg']}."


def _keys_beside(problem: ErrorDetails) -> list[str]:
    section: type[BaseModel] = Config
    for key in problem["loc"][:-1]:
        inner = section.model_fields[str(key)].annotation
        if not (isinstance(inner, type) and issubclass(inner, BaseModel)):
            return []
        section = inner
    return list(section.model_fields)
