"""Settings for reading users' files."""

from typing import Annotated

from msgspec import Meta

from assetmatch.workspace.config.section import Section


class InputSettings(Section, frozen=True):
    encodings: Annotated[tuple[str, ...], Meta(description="The encodings that a text file may be in.")] = (
        "utf_8",
        "gb18030",
        "utf_16",
        "cp1252",
    )
    max_bytes: Annotated[int, Meta(gt=0, description="The largest file that is read.")] = 500_000_000
    max_unpacked_bytes: Annotated[
        int, Meta(gt=0, description="The most that a workbook or a Word file may unpack to.")
    ] = 600_000_000
    max_cells: Annotated[int, Meta(gt=0, description="The most cells in a workbook or a CSV file.")] = (
        10_000_000
    )
    max_pixels: Annotated[int, Meta(gt=0, description="The most pixels in a picture.")] = 80_000_000


class RequirementSettings(Section, frozen=True):
    parser: Annotated[str, Meta(description="The requirement parser plug-in.")] = "auto"
    use_llm: Annotated[
        bool, Meta(description="Whether a configured LLM decides what a document's parts mean.")
    ] = True
    examples: Annotated[
        str, Meta(description="A YAML file of examples for the LLM, in place of the shipped ones.")
    ] = ""
    max_cells: Annotated[int, Meta(gt=0, description="The most cells, lines or fields in one input.")] = (
        200_000
    )
    max_fields: Annotated[int, Meta(gt=0, description="The most fields in one requirement.")] = 1_000
    max_pages: Annotated[int, Meta(gt=0, description="The most pages in a PDF.")] = 200
