"""Settings for reading catalogs."""

from typing import Annotated, Literal

from msgspec import Meta, field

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


class CatalogSettings(Section, frozen=True):
    reader: Annotated[str, Meta(description="The catalog reader plug-in.")] = "auto"
    headers: Annotated[
        dict[str, Role],
        Meta(description="Your own column headers, each with what it holds, such as `物理对象: name`."),
    ] = field(default_factory=dict)
    schemas: Annotated[
        tuple[str, ...],
        Meta(description="The schemas to read from a live database. Empty: all but the system's own."),
    ] = ()
    timeout: Annotated[
        float, Meta(gt=0, le=86_400, description="Seconds that a live database may be silent.")
    ] = 300
    profile_timeout: Annotated[
        float, Meta(gt=0, le=86_400, description="Seconds that one query of `ingest --profile` may take.")
    ] = 30
    fold_shards: Annotated[
        bool,
        Meta(description="Whether tables that differ only by a date or a running number become one entry."),
    ] = True
