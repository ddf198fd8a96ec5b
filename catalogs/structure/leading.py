"""Whether a table's first column identifies its own rows, though it is not named as the table is."""

import re

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.names import Names, Words
from assetmatch.vocab.structure import Label, listed, pieces

_ONE_ROW_PER = re.compile(
    r"\b(?:one|a) (?:row|record) (?:per|for each) ([a-z ]+?)"
    r"(?=\.|$| \(| with | that | who |, (?:in|with|as) )",
    re.IGNORECASE,
)


def leads_with_own_key(table: Table, names: Names) -> bool:
    """`wb_no` of `waybill`, or 处方编号 of 电子处方. It reads no other table, so the directory can ask it."""
    if not table.fields:
        return False
    name, title = map(names.key_name, names.of_field(table.fields[0]))
    subject = names.stems(names.named_subject(table))
    if not (name or title) or not subject or _is_of_lines(table, subject, names):
        return False
    if name and len(name.words) == 1 and _abbreviates(name.words[0], subject[-1]):
        return True
    titled = "".join(names.titled_subject(table)).removesuffix("明细")
    own = "".join(title.words) if title else ""
    if len(own) > 1 and (titled.endswith(own) or titled.removesuffix("单").endswith(own)):
        return True
    return bool(name and name.mark == "serial") and pieces(table.name)[-1:] == ["acc"]


def stated_grain(table: Table, names: Names) -> Words:
    """The "ticket" of "One row per ticket"."""
    found = _ONE_ROW_PER.search(table.description or table.title)
    return names.stems(names.label(found[1]).words) if found else ()


def _is_of_lines(table: Table, subject: Words, names: Names) -> bool:
    if any(listed(word_list).ends(Label.of(subject)) for word_list in ("many_to_a_thing", "line_of")):
        return True
    labels = [names.of_field(field) for field in table.fields[1:]]
    if any(listed("line_number").is_all_of(*label) for label in labels):
        return True
    keys = filter(None, (names.key_name(name) for name, _ in labels))
    return "明细" in table.title and any(listed("line_of").ends(Label.of(key.words)) for key in keys)


def _abbreviates(short: str, word: str) -> bool:
    letters = iter(word)
    return 1 < len(short) < min(len(word), 5) and short[0] == word[0] and all(one in letters for one in short)
