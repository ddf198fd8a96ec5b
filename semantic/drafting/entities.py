"""An entity for a catalog table, as its structure has it."""

from typing import Literal

from msgspec.structs import replace

from assetmatch.catalogs import model as catalog
from assetmatch.catalogs.structure.model import Column, Structure, TimeFormat
from assetmatch.semantic.ontology.nodes import Entity, Field
from assetmatch.semantic.questions.words import WORDS
from assetmatch.semantic.sql.columns import type_of
from assetmatch.vocab.structure import Label, WordList, listed, pieces

_FREE_TEXT = WordList("comment comments remark remarks desc description url 备注 描述")
FORMATS: dict[TimeFormat, Literal["yyyymmdd", "yyyy-mm-dd", "text"] | None] = {
    "date": None,
    "timestamp": None,
    "yyyy-mm-dd": "yyyy-mm-dd",
    "yyyymmdd": "yyyymmdd",
    "yyyymmdd_number": "yyyymmdd",
    "text": "text",
}
"""Those that a time field can have as it is stored."""


def entity_of(code: str, owner: str, table: catalog.Table, structure: Structure) -> Entity:
    """With all the table's rows, and a field for each column. Nothing dates it yet."""
    fields = tuple(_field(one, structure.column(one.name)) for one in table.fields)
    is_copied_daily = structure.kind in ("snapshots", "windows")
    key = (*structure.key, structure.snapshot) if structure.key and structure.snapshot else structure.key
    return Entity(
        code=code,
        name=table.title,
        description=table.description,
        owner=owner,
        table=table.id,
        kind="snapshot" if is_copied_daily else "dimension",
        # The gate refuses a key that the rows repeat, so a guess is left to the modeller.
        key=tuple(dict.fromkeys(key)) if "key" in structure.evidence and _is_sure(structure) else (),
        fields=fields,
    )


def with_time(entity: Entity, code: str, format: TimeFormat) -> Entity:
    """Only a field that dates metrics is given its format, which the gate checks on every row."""
    fields = (
        replace(one, role="time", format=FORMATS[format], hidden=False) if one.code == code else one
        for one in entity.fields
    )
    return replace(entity, fields=tuple(fields))


def revealed(entity: Entity, codes: set[str]) -> Entity:
    """A definition cannot read a hidden field."""
    fields = (replace(one, hidden=False) if one.code in codes else one for one in entity.fields)
    return replace(entity, fields=tuple(fields))


def _is_sure(structure: Structure) -> bool:
    return structure.evidence["key"].source in ("corrected", "profiled", "declared")


def _field(stored: catalog.Field, column: Column) -> Field:
    kind = type_of(stored.type)
    field = Field(code=stored.name, name=stored.title, description=stored.description)
    labels = Label.of(pieces(stored.name)), Label.of(pieces(column.title))
    if listed("personal").within(*labels):
        field = replace(field, hidden=True)
    if column.format in FORMATS:
        return replace(field, role="time")
    field = replace(field, type=None if kind else "text")
    if column.role in ("key", "measure"):
        return replace(field, role="key" if column.role == "key" else "measure")
    is_free_text = _FREE_TEXT.within(*labels)
    if column.role in ("technical", "time") or column.type == "nested" or kind == "instant" or is_free_text:
        return field
    return replace(field, role="dimension", values=_enum(column) or ())


def _enum(column: Column) -> dict[str, tuple[str, ...]]:
    """From a comment such as 状态(0:正常,1:停用). A meaning such as 是 is no name to ask for."""
    meanings = {code.stored: code.meaning for code in column.codes if code.meaning != code.stored}
    is_whole_numbers = all(stored.lstrip("-").isdigit() for stored in meanings)
    fits = column.type in ("text", "unknown") or (column.type == "number" and is_whole_numbers)
    if not fits or len(meanings) < len(column.codes):
        return {}
    return {
        code: () if len(word) < 2 or word.lower() in WORDS else (word,) for code, word in meanings.items()
    }
