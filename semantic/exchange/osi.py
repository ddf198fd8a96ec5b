"""The shapes of Open Semantic Interchange (Apache Ossie), as far as they are read and written here."""

from typing import Any

import msgspec
from msgspec import Struct, field

from assetmatch.semantic.ontology.nodes import FieldType

VERSION = "0.1.1"
"""The one that is written."""
READ_VERSIONS = ("0.1", "0.2")
TYPES: dict[str, FieldType] = {
    "String": "text",
    **dict.fromkeys(("Integer", "Decimal", "Float"), "number"),
    "Boolean": "boolean",
    "Date": "date",
    "DateTime": "timestamp",
    "DateTimeTz": "instant",
}
_OURS = "assetmatch"


class Part(Struct, kw_only=True, omit_defaults=True):
    """Optional keys are left out when they are empty."""


class Extension(Part, kw_only=True):
    vendor_name: str
    data: str


class Variant(Part, kw_only=True):
    dialect: str
    expression: str


class Expression(Part, kw_only=True):
    dialects: list[Variant]


class Named(Part, kw_only=True):
    name: str
    ai_context: str | dict[str, Any] = ""
    custom_extensions: list[Extension] = []

    @property
    def synonyms(self) -> tuple[str, ...]:
        return (
            tuple(map(str, self.ai_context.get("synonyms", ()))) if isinstance(self.ai_context, dict) else ()
        )

    @property
    def ours(self) -> dict[str, Any]:
        """What OSI has no key for, as this tool's export keeps it."""
        for one in self.custom_extensions:
            if one.data.startswith(f'{{"{_OURS}":'):
                return msgspec.json.decode(one.data, type=dict[str, dict[str, Any]])[_OURS]
        return {}


class Field(Named, kw_only=True):
    expression: Expression
    dimension: dict[str, Any] | None = None
    datatype: str = ""
    label: str = ""
    description: str = ""


class Metric(Named, kw_only=True):
    expression: Expression
    description: str = ""
    datatype: str = ""


class Dataset(Named, kw_only=True):
    source: str | dict[str, Any]
    primary_key: list[str] = []
    unique_keys: list[list[str]] = []
    description: str = ""
    fields: list[Field] = []
    metrics: list[Metric] = []


class Relationship(Named, kw_only=True):
    source: str = field(name="from")
    target: str = field(name="to")
    from_columns: list[str]
    to_columns: list[str]


class SemanticModel(Named, kw_only=True):
    description: str = ""
    datasets: list[Dataset]
    relationships: list[Relationship] = []
    metrics: list[Metric] = []


class File(Part, kw_only=True):
    version: str
    semantic_model: list[SemanticModel]


def extension(data: dict[str, Any]) -> list[Extension]:
    return [Extension(vendor_name="COMMON", data=msgspec.json.encode({_OURS: data}).decode())] if data else []
