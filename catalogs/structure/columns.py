"""What each column is, from its own type, name and comment."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.structure.codes import codes_of, true_value
from assetmatch.catalogs.structure.formats import time_format
from assetmatch.catalogs.structure.measures import additivity_of, stored_days_of, unit_of, with_minutes
from assetmatch.catalogs.structure.model import Code, Column, Role, ValueType
from assetmatch.catalogs.structure.names import KeyName, Names, split_remark
from assetmatch.catalogs.structure.types import DeclaredType, members_of, read_type
from assetmatch.vocab.structure import Label, listed

_DEEPEST_MEMBER = 4
_TYPE_OF_ROLE: dict[Role, ValueType] = {"measure": "number", "time": "time"}
_OPENS_CODES = re.compile(r"(?i:(?:one|any) of|either|(?:\w+ )?values|enum)|取值|枚举值?|可选值")
_BRACKETED_ID = re.compile(r"[(（](\w{2,10}(?:ID|id|编号))[)）]")


class Named(NamedTuple):
    """A column, with what was read on the way to it."""

    column: Column
    field: Field
    name: Label
    title: Label
    key_name: KeyName | None
    """What its name says that it identifies."""
    key_title: KeyName | None

    @property
    def keys(self) -> list[KeyName]:
        return [key for key in (self.key_name, self.key_title) if key]

    @property
    def identified(self) -> list[Label]:
        return [Label.of(key.words) for key in self.keys]

    def says(self, word_list: str) -> bool:
        return listed(word_list).within(self.name, self.title)

    def changed(self, **changes: object) -> "Named":
        return self._replace(column=replace(self.column, **changes))

    def as_attribute(self) -> "Named":
        return self.changed(role="attribute", format=None, additivity=None, unit="", stored_days=None)


def read_column(field: Field, prefix: str, names: Names) -> Named:
    name, title = names.of_field(field, prefix)
    name = with_minutes(name, field.description or field.title)
    declared, comment = read_type(field.type), field.description or field.title
    head, remark = split_remark(field.title)
    column = Column(field.name, declared.value, "attribute", head, field.description or remark.strip(" ,;:"))
    named = Named(column, field, name, title, names.key_name(name), _key_title(title, comment, names))
    codes = codes_of(field, declared, name)
    if codes and _OPENS_CODES.fullmatch(head):
        column = replace(column, title="")
    may_be_time = not codes or declared.value == "time" or field.partition
    format = time_format(declared, name, title, comment) if may_be_time else None
    role = _role(named, declared, codes, is_time=bool(format))
    column = replace(
        column,
        role=role,
        type=_TYPE_OF_ROLE.get(role, "unknown") if declared.value == "unknown" else declared.value,
        format=format if role in ("time", "technical") else None,
        codes=codes if role in ("code", "flag") else (),
        true=true_value(declared, codes, title) if role == "flag" else "",
    )
    if role == "measure":
        column = replace(
            column,
            additivity=additivity_of(name, title),
            unit=unit_of(name, names.label(comment[:200]), comment[:200]),
            stored_days=stored_days_of(field.name, head, name, title),
        )
    if (
        role not in ("key", "code")
        and column.format != "date_key"
        and not (role == "time" and named.key_name)
    ):
        named = named._replace(key_name=None, key_title=None)
    return named._replace(column=column)


def _key_title(title: Label, comment: str, names: Names) -> KeyName | None:
    """What a comment says that its column identifies, as 员工ID and 报修人(员工ID) both do."""
    bracketed = _BRACKETED_ID.search(comment)
    return names.key_name(title) or (names.key_name(names.label(bracketed[1])) if bracketed else None)


def read_members(field: Field, names: Names, path: tuple[str, ...] = ()) -> Iterator[Column]:
    for name, type, comment in members_of(field.type) if len(path) < _DEEPEST_MEMBER else ():
        column = read_column(Field(name, comment, type=type), "", names).column
        yield replace(column, name=field.name, member=(*path, name))
        yield from read_members(Field(field.name, type=type), names, (*path, name))


def _role(named: Named, declared: DeclaredType, codes: tuple[Code, ...], *, is_time: bool) -> Role:
    field, name, title = named.field, named.name, named.title
    if declared.value == "nested":
        return "attribute"
    if named.says("technical") and not any(map(named.says, ("deleted", "valid_from", "valid_to"))):
        return "time" if field.partition and is_time else "technical"
    if is_time:
        return "time"
    if field.references:
        return "key"
    if _is_flag(named, declared, codes):
        return "flag"
    if listed("window_column").is_all_of(name, title):
        return "code"
    if codes and not (field.primary_key and named.key_name):
        return "code"
    if _is_identifier(named, declared):
        is_category = named.key_name and named.key_name.mark == "code" and not field.primary_key
        return "code" if is_category and listed("category").ends(Label.of(name.words[:-1])) else "key"
    if listed("category").ends(name) or (
        title.chinese and listed("category").ends(title) and not listed("label").ends(name)
    ):
        is_amount = declared.value == "number" and (named.says("measure") or named.says("level"))
        return "measure" if is_amount and not declared.is_tiny else "code"
    if field.primary_key:
        return "attribute" if named.says("date_part") or declared.value == "time" else "key"
    return "measure" if _is_measure(named, declared) else "attribute"


def _is_flag(named: Named, declared: DeclaredType, codes: tuple[Code, ...]) -> bool:
    if declared.value == "boolean" or declared.name == "bit":
        return True
    if len(codes) > 2 or declared.value == "time":
        return False
    name, title = named.name, named.title
    if (listed("flag_beginning").begins(name) and len(name.words) > 1) or "是否" in title.chinese:
        return True
    if listed("flag_ending").ends(name, title) and not listed("measure").within(name):
        return True
    if listed("flag_name").is_all_of(name) and (declared.is_whole_number or declared.size == 1):
        return True
    if named.says("deleted") and (len(name.words) == 1 or listed("category").ends(name)):
        return True
    if codes:
        return {code.meaning.lower() for code in codes} in ({"是", "否"}, {"yes", "no"}, {"y", "n"})
    is_letter = declared.value == "text" and declared.size == 1
    is_bit = declared.name == "tinyint" and declared.size == 1
    is_category = listed("category").ends(name, title) or "initial" in name.words
    return (is_letter or is_bit) and not (is_category or named.keys or named.says("ordinal"))


def _is_identifier(named: Named, declared: DeclaredType) -> bool:
    by_name, by_title = named.key_name, named.key_title
    if by_name and by_name.mark in ("id", "surrogate"):
        return True
    is_person = listed("staff_role").is_all_of(named.name, named.title) or listed("user_role").is_all_of(
        named.name
    )
    if declared.is_whole_number and (is_person or named.name.words[-1:] in (("by",), ("via",))):
        return True
    if not named.keys or named.says("not_an_id") or listed("label").ends(named.name):
        return False
    if declared.value == "number" and not declared.is_whole_number and declared.name != "decimal":
        return False
    if by_title and (named.title.chinese or not by_name):
        return True
    # `order_num` counts, unless it is text.
    counts = named.name.words[-1:] == ("num",) and declared.value != "text" and not named.field.primary_key
    is_amount = listed("measure").ends(named.title) or named.title.chinese.endswith(("数", "量"))
    return not (counts or is_amount)


def _is_measure(named: Named, declared: DeclaredType) -> bool:
    name, title = named.name, named.title
    if declared.value == "number":
        if listed("measure").ends(name, title):
            return True
        is_part = listed("date_part").ends(name, title) or name.words[-1:] == ("day",)
        is_part = (
            is_part and not named.says("duration") and "per" not in name.words
        ) or "第几" in title.chinese
        is_label = listed("ordinal").ends(name, title) or bool(named.key_name and named.says("not_an_id"))
        return not (is_part or is_label or declared.name == "year")
    if declared.value == "unknown":
        return listed("measure").ends(name, title) or listed("duration").ends(name, title)
    # Hive tables often keep numbers as text.
    words = name.words[:-2] if stored_days_of(named.field.name, "") is not None else name.words
    counted = words[-1:] in (("amount",), ("count",), ("quantity",))
    return declared.value == "text" and (counted or bool(title.chinese and listed("measure").ends(title)))
