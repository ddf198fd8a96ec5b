"""Whether a column looks personal. It errs on the side of yes, which only costs a list of values."""

import re
from collections.abc import Collection

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.structure.names import Names
from assetmatch.vocab.structure import listed

_PERSONAL_VALUE = re.compile(r"@|://|(?:\d[\s\-().]{0,2}){7}|\d+\.\d+\.\d+\.\d+|[0-9a-fA-F:\-]{17}|\*\*")
_LATIN_NAME = re.compile(r"[A-Z][a-zà-ÿ'\-]*\.?(?:,? [A-Z][A-Za-zà-ÿ'\-]*\.?){1,2}")
_CHINESE_NAME = re.compile(r"[\u3400-\u9fff]{2,3}")


def is_named_personal(field: Field, names: Names, prefix: str = "") -> bool:
    name, title = names.of_field(field, prefix)
    if listed("personal").within(name, names.label(f"{field.title} {field.description}"[:500])):
        return True
    people = [listed(word_list) for word_list in ("person", "staff_role", "user_role")]
    if listed("label").ends(name, title):
        # People have too many roles to list, so a name is a person's unless it is known to be a thing's.
        is_of_a_thing = listed("impersonal").within(name, title) or listed("category").within(name, title)
        return not is_of_a_thing or any(words.within(name, title) for words in people)
    is_bare = name.words in (("first",), ("last",)) or name.words[-1:] == ("by",)
    return is_bare or any(words.ends(name, title) for words in people)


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
