"""Settings for reading catalogs."""

from pydantic import Field

from assetmatch.workspace.config.section import Section


class CatalogSettings(Section):
    reader: str = Field("auto", description="The catalog reader plug-in.")
