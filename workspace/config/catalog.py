"""Settings for reading catalogs."""

from typing import Literal

from pydantic import Field

from assetmatch.workspace.config.section import Section

Role = Literal[
    "id",
    "name",
    "title",
    "description",
    "database",
    "system",
    "category",
    "subcategory",
    "notes",
    "asset_type",
    "period",
    "layer",
    "domain",
    "listed",
    "ordered",
    "field_name",
    "field_title",
    "field_description",
    "field_type",
    "field_values",
    "primary_key",
    "partition",
    "references",
    "references_field",
    "ignore",
]
"""What a column of a catalog sheet holds."""


class CatalogSettings(Section):
    reader: str = Field("auto", description="The catalog reader plug-in.")
    headers: dict[str, Role] = Field(
        {}, description="Your own column headers, each with what it holds, such as `物理对象: name`."
    )
    schemas: tuple[str, ...] = Field(
        (), description="The schemas to read from a live database. Empty: all but the system's own."
    )
    timeout: float = Field(300, gt=0, le=86_400, description="Seconds that a live database may be silent.")
    profile_timeout: float = Field(
        30, gt=0, le=86_400, description="Seconds that one query of `ingest --profile` may take."
    )
    fold_shards: bool = Field(
        True, description="Whether tables that differ only by a date or a running number become one entry."
    )
