"""The built-in requirement parser."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from assetmatch.intake.document import Document, Line, Sheet
from assetmatch.intake.draftfile import DRAFT_SUFFIXES, read_draft_file
from assetmatch.intake.formats import FORMATS, read_document
from assetmatch.intake.jsonlines import read_batch
from assetmatch.intake.labels import is_sheet, kind_of, with_colons
from assetmatch.intake.limits import Limits
from assetmatch.intake.model import Reading, Skipped
from assetmatch.intake.names import distinct, split_label, unmarked
from assetmatch.intake.sentence import read_sentence
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.degraded import LAYOUT_ON_WORDS, UNREAD_PICTURE, WITHOUT_LLM
from assetmatch.workspace.errors import BadInput, Unavailable
from assetmatch.workspace.folder import CATALOG, Workspace

if TYPE_CHECKING:
    from assetmatch.intake.evidence import Evidence


class AutoParser:
    suffixes = (".jsonl", *DRAFT_SUFFIXES, *FORMATS)

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._config = workspace.config

    def parse(self, path: Path) -> Reading:
        suffix = path.suffix.lower() or ".txt"
        if suffix == ".jsonl":
            return read_batch(path, self._config)
        if suffix in DRAFT_SUFFIXES:
            return read_draft_file(path, self._config.inputs)
        if suffix not in FORMATS:
            raise BadInput(
                "unknown_format",
                f"{path}: {suffix} files are not read. Save it as .xlsx, .docx, .pdf or .txt.",
                self.suffixes,
            )
        document = read_document(path, suffix, self._config)
        limits = Limits(path, self._config.requirements)
        reading = self._decide(document.sheets, document.degraded, limits)
        if document.pictures and not _is_clear(reading):
            pictured = self._decide(list(self._pictures(path, document)), document.degraded, limits)
            if any(one.wanted for one in pictured.requirements):
                reading, document.pictures = pictured, []
        pictures = (Skipped(place, "the fields were taken from the text") for place, _ in document.pictures)
        degraded = tuple(dict.fromkeys(document.degraded))
        return Reading(
            tuple(replace(one, degraded=one.degraded + degraded) for one in reading.requirements),
            (*document.skipped, *reading.skipped, *pictures),
        )

    def _decide(self, sheets: list[Sheet], degraded: list[str], limits: Limits) -> Reading:
        from assetmatch.intake.layout import read_layout
        from assetmatch.intake.requests import is_a_request, read_request
        from assetmatch.intake.unused import with_unused

        if questions := _questions(sheets):
            return Reading(tuple(read_sentence("", line.text) for line in questions))
        if sheet := _labelled_sheet(sheets):
            return sheet
        if sheets and self._config.llm.base_url and self._config.requirements.use_llm:
            from assetmatch.intake.llm import read_with_llm

            try:
                return with_unused(read_with_llm(sheets, self._workspace), sheets)
            except Unavailable as error:
                degraded.append(WITHOUT_LLM(cause=error.message))
        evidence, problem = self._evidence()
        degraded += problem
        if (line := _only_line(sheets)) and not line.wrapped and is_a_request(line.text, evidence):
            return Reading((read_request(line),))
        reading = read_layout(sheets, evidence, limits)
        return reading if _is_clear(reading) else _one_list(sheets) or reading

    def _pictures(self, path: Path, document: Document) -> Iterator[Sheet]:
        from assetmatch.intake.formats.picture import read_picture

        for number, (place, data) in enumerate(document.pictures[: self._config.requirements.max_pages], 1):
            try:
                yield Sheet("", read_picture(path, data, self._config, f"{place}, "))
            except BadInput as error:
                document.degraded.append(UNREAD_PICTURE(number=number, cause=error.message))

    def _evidence(self) -> tuple["Evidence", list[str]]:
        """New for each document, so that a document is read the same alone and in a batch."""
        from assetmatch.intake.classifier import load_classifier
        from assetmatch.intake.evidence import Evidence
        from assetmatch.search.models import load_encoder, recipe

        by_meaning, problem = None, []
        try:
            # An encoder that the user turned off is no fault.
            if self._config.models.encoder:
                by_meaning = load_classifier(load_encoder(self._config), recipe(self._config, "encoder"))
        except Unavailable as error:
            problem = [LAYOUT_ON_WORDS(cause=error.message)]
        return Evidence(load_classifier(None), by_meaning, self._labels), problem

    @cached_property
    def _labels(self) -> frozenset[str]:
        from assetmatch.catalogs.stored import field_labels

        shelf = self._workspace.shelf(CATALOG)
        return field_labels(shelf.peek()) if shelf.ids() else frozenset()


def _is_clear(reading: Reading) -> bool:
    return any(one.wanted and not one.doubts for one in reading.requirements)


def _questions(sheets: list[Sheet]) -> list[Line]:
    """The lines of a file that holds nothing but questions, each of which is a requirement."""
    parts = [part for sheet in sheets for part in sheet.parts]
    lines = [part for part in parts if isinstance(part, Line) and part.text.endswith(("?", "？"))]
    return lines if len(lines) == len(parts) > 1 else []


def _labelled_sheet(sheets: list[Sheet]) -> Reading | None:
    """A file of labelled lines reads as the same text does in a .jsonl file."""
    parts = [part for sheet in sheets for part in sheet.parts]
    lines = [part for part in parts if isinstance(part, Line) and not part.struck]
    texts = with_colons("\n".join(line.text for line in lines)).splitlines()
    if len(lines) < len(parts) or not is_sheet(texts):
        return None
    found = read_sentence("", "\n".join(unmarked(line.text) for line in lines))
    lists = sorted(lines, key=lambda line: kind_of(split_label(with_colons(line.text))[0]) != "fields")

    def source(name: str) -> str:
        return next((line for line in lists if normalise(name) in normalise(line.text)), lists[0]).source

    wanted = distinct(replace(one, source=source(one.name)) for one in found.wanted)
    return Reading((replace(found, wanted=wanted),)) if wanted else None


def _only_line(sheets: list[Sheet]) -> Line | None:
    match [part for sheet in sheets for part in sheet.parts]:
        case [Line(struck=False) as line]:
            return line
    return None


def _one_list(sheets: list[Sheet]) -> Reading | None:
    """A file of one line lists whatever that line would as `--text`, however unlike fields its names look."""
    if (line := _only_line(sheets)) and (found := read_sentence("", line.text)).wanted:
        wanted = distinct(replace(one, source=line.source) for one in found.wanted)
        return Reading((replace(found, wanted=wanted),))
    return None
