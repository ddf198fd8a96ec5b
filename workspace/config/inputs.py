"""Settings for reading users' files."""

from pydantic import Field

from assetmatch.workspace.config.section import Section


class InputSettings(Section):
    encodings: tuple[str, ...] = Field(
        ("utf_8", "gb18030", "utf_16", "cp1252"), description="The encodings that a text file may be in."
    )


class RequirementSettings(Section):
    parser: str = Field("auto", description="The requirement parser plug-in.")
