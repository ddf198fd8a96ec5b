"""A column's code list, and which of a flag's values means yes."""

import re

from assetmatch.catalogs.infer.sentences import find_enumerated, find_listed
from assetmatch.catalogs.infer.values import find_values
from assetmatch.catalogs.model import Field
from assetmatch.catalogs.structure.model import Code
from assetmatch.catalogs.structure.types import DeclaredType
from assetmatch.vocab.structure import Label, listed, pieces


def codes_of(field: Field, declared: DeclaredType, name: Label) -> tuple[Code, ...]:
    comment = field.description or field.title
    found = find_values(comment) if comment else None
    if declared.name.startswith("enum") and field.values:
        meanings = dict(found.coded) if found else {}
        pairs = [(value, meanings.get(value, value)) for value in field.values]
    elif found and found.coded:
        pairs = _without_remarks(list(found.coded))
    else:
        # Values that the comment did not give are from a CHECK, which knows best.
        values = (() if found else field.values) or find_listed(comment) or field.values
        if not values and listed("category").ends(name):
            values = find_enumerated(comment)
        pairs = [(value, value) for value in values]
    if declared.value == "number" and not all(re.fullmatch(r"-?\d+", stored) for stored, _ in pairs):
        return ()
    return tuple(Code(*pair) for pair in pairs) if len(dict(pairs)) == len(pairs) else ()


def _without_remarks(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """已作废（不计入应收） means 已作废, unless the brackets are what tells two codes apart."""
    bare = [(stored, re.sub(r"(?<=\w) ?[(（].*[)）]$", "", meaning)) for stored, meaning in pairs]
    return bare if len({meaning for _, meaning in bare}) == len(bare) else pairs


def true_value(declared: DeclaredType, codes: tuple[Code, ...], title: Label) -> str:
    if declared.value == "boolean":
        return "true"
    meanings = {code.stored: Label.of(pieces(code.meaning)) for code in codes}
    affirmed = [stored for stored, meaning in meanings.items() if not listed("negative").begins(meaning)]
    plainly = [stored for stored in affirmed if listed("positive").begins(meanings[stored])]
    # In 是否有效, 有效 is the yes, though it is the no of 是否删除.
    asked = title.chinese.replace("是否", "")
    echoed = [stored for stored, meaning in meanings.items() if meaning.chinese and meaning.chinese in asked]
    for found in (echoed, plainly, affirmed):
        if len(found) == 1:
            return found[0]
    if codes:
        return next((code.stored for code in codes if code.stored.lower() in ("1", "y", "true", "yes")), "")
    return "Y" if declared.value == "text" and declared.size == 1 and not title.chinese else "1"
