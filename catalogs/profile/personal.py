"""Whether a column looks personal. It errs on the side of yes, which only costs a list of values."""

import re
from collections.abc import Collection

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.structure.names import Names
from assetmatch.vocab.structure import Label, listed

_PERSONAL_VALUE = re.compile(r"@|://|(?:\d[\s\-().]{0,2}){7}|\d+\.\d+\.\d+\.\d+|[0-9a-fA-F:\-]{17}|\*\*")
_LATIN_NAME = re.compile(r"[A-Z][a-zà-ÿ'\-]*\.?(?:,? [A-Z][A-Za-zà-ÿ'\-]*\.?){1,2}")
_CHINESE_NAME = re.compile(r"[\u3400-\u9fff]{2,3}")


def is_named_personal(field: Field, names: Names, prefix: str = "") -> bool:
    name, title = names.of_field(field, prefix)
    if listed("personal").within(name, names.label(f"{field.title} {field.description}"[:500])):
        return True
    # `salesman_name` and 处理人 hold a person, and `customer_type` does not.
    is_label = listed("label").ends(name, title)
    about = [
        Label.of(label.words[:-1]) if is_label and not label.chinese else label for label in (name, title)
    ]
    for word_list in map(listed, ("person", "staff_role", "user_role")):
        if word_list.within(*about) if is_label else word_list.ends(*about):
            return True
    return name.words in (("name",), ("first",), ("last",)) or name.words[-1:] == ("by",)


def look_personal(values: Collection[str]) -> bool:
    if any(map(_PERSONAL_VALUE.search, values)):
        return True
    surnames = listed("surnames").entries[0]
    named = [
        value
        for value in values
        if _LATIN_NAME.fullmatch(value) or (_CHINESE_NAME.fullmatch(value) and value[0] in surnames)
    ]
    return 2 * len(named) > len(values)
