"""Settings for reading users' files."""

from pydantic import Field

from assetmatch.workspace.config.section import Section


class InputSettings(Section):
    encodings: tuple[str, ...] = Field(
        ("utf_8", "gb18030", "utf_16", "cp1252"), description="The encodings that a text file may be in."
    )
    max_bytes: int = Field(500_000_000, gt=0, description="The largest file that is read.")
    max_unpacked_bytes: int = Field(
        600_000_000, gt=0, description="The most that a workbook or a Word file may unpack to."
    )
    max_cells: int = Field(10_000_000, gt=0, description="The most cells in a workbook or a CSV file.")
    max_pixels: int = Field(80_000_000, gt=0, description="The most pixels in a picture.")


class RequirementSettings(Section):
    parser: str = Field("auto", description="The requirement parser plug-in.")
    use_llm: bool = Field(True, description="Whether a configured LLM decides what a document's parts mean.")
    examples: str = Field(
        "", description="A YAML file of examples for the LLM, in place of the shipped ones."
    )
    max_cells: int = Field(200_000, gt=0, description="The most cells, lines or fields in one input.")
    max_fields: int = Field(1_000, gt=0, description="The most fields in one requirement.")
    max_pages: int = Field(200, gt=0, description="The most pages in a PDF.")
