"""The columns that tell a table's rows apart."""

from collections.abc import Sequence
from typing import NamedTuple

from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.headings import Heading, Headings
from assetmatch.catalogs.structure.model import Evidence, Source
from assetmatch.catalogs.structure.names import KeyName, Words
from assetmatch.vocab.structure import Label, listed

_BEST_MARK_FIRST = ("surrogate", "id", "serial", "code")


class Key(NamedTuple):
    columns: tuple[str, ...]
    evidence: Evidence


def declared_key(columns: Sequence[Named]) -> Key | None:
    declared = tuple(one.field.name for one in columns if one.field.primary_key)
    return Key(declared, Evidence("declared", "primary key")) if declared else None


def own_key(heading: Heading, columns: Sequence[Named], headings: Headings) -> Key | None:
    """The identifier that is named after the table, or after nothing."""
    keys = [one for one in columns if one.keys and not one.field.references]
    for one in keys:
        if one.key_name in (KeyName((), "id"), KeyName((), "surrogate")) or "主键" in one.field.title:
            return Key((one.field.name,), Evidence("named", f"{one.field.name} is the row's own identifier"))
    if own := natural_keys(heading, columns, headings):
        name = own[0].field.name
        return Key((name,), Evidence("named", f"{name} is named after the table"))
    if first := _leading_key(heading, columns, headings):
        is_plain = heading.says("dimension_table") or first.keys[0].mark == "surrogate"
        source: Source = "named" if is_plain else "guessed"
        return Key((first.field.name,), Evidence(source, f"{first.field.name} leads a table of things"))
    return None


def natural_keys(heading: Heading, columns: Sequence[Named], headings: Headings) -> list[Named]:
    """Identifiers of the very thing that a row is, best first, such as `order_id` and `order_no`."""
    keys = [one for one in columns if one.keys]
    own = [one for one in keys if _is_own(heading, one, keys, headings)]
    # `activity_id` is no key where `activity_rule_id` leads.
    if own and keys[0] not in own and _narrows(keys[0], own[0]) and not keys[0].field.references:
        return []
    return sorted(own, key=lambda one: (_BEST_MARK_FIRST.index(one.keys[0].mark), not one.keys[0].words))


def _narrows(first: Named, other: Named) -> bool:
    words, wider = first.keys[0].words, other.keys[0].words
    return bool(wider) and len(words) > len(wider) and words[: len(wider)] == wider


def _is_own(heading: Heading, one: Named, keys: list[Named], headings: Headings) -> bool:
    meanings = headings.names.meanings
    if one.field.references:
        return False
    if one.key_name and not one.key_name.words:
        leads = one is keys[0] or keys[0].keys[0].words in ((), heading.subject)
        return leads and not (heading.is_about("event_table") and one.key_name.mark == "code")
    # A title is asked only where the name is silent, as comments are often copied from another column.
    words = one.keys[0].words
    if words and "".join(words) in ("".join(heading.subject), "".join(heading.titled)):
        return not (_is_of_lines(heading) and len(heading.subject) == 1 and words == heading.titled)
    is_first = one is keys[0]
    for key in one.keys if is_first else ():
        if key.words and meanings(key.words) in (meanings(heading.subject), meanings(heading.titled)):
            return not any(headings.about(heading, words))
    # `variant_id` is the key of `product_variant`, but `role_id` is not that of `user_role`.
    if not words or not _ends_with(heading.subject, words) or any(headings.about(heading, words)):
        return False
    before = heading.subject[: -len(words)]
    is_part = heading.says("fact_table") or any(_ends_with(before, other.keys[0].words) for other in keys)
    return is_first or not is_part


def _is_of_lines(heading: Heading) -> bool:
    return "明细" in heading.title.chinese


def _ends_with(words: Words, ending: Words) -> bool:
    return bool(ending) and words[-len(ending) :] == ending


def _leading_key(heading: Heading, columns: Sequence[Named], headings: Headings) -> Named | None:
    if not columns or not columns[0].keys or columns[0].field.references or heading.says("bridge_table"):
        return None
    first, words = columns[0], columns[0].keys[0].words
    if heading.says("dimension_table"):
        # A flattened hierarchy has a row for each member of its lowest level.
        levels = [one for one in columns if one.keys and _unnumbered(one.keys[0].words) == _unnumbered(words)]
        others = [one.keys[0].words for one in columns[1:] if one.keys and one not in levels]
        is_pair = words and any((*words, *other) == heading.subject for other in others)
        return None if is_pair else max(levels, key=lambda one: one.keys[0].words)
    if heading.subject[: len(words)] == words and listed("extension").ends(Label.of(heading.words)):
        return first
    if not words or any(headings.about(heading, words)) or heading.says("fact_table"):
        return None
    if any(word.startswith(words[-1]) for word in heading.subject[-1:]):
        return first
    stems = headings.names.stems
    is_labelled = any(
        listed("label").ends(one.name) and stems(one.name.words[:-1]) == words for one in columns
    )
    has_facts = any(one.column.role in ("measure", "time") for one in columns)
    return first if is_labelled and not has_facts else None


def _unnumbered(words: Words) -> Words:
    return tuple(word for word in words if not word.isdigit())


def grain_key(columns: Sequence[Named], without: str) -> Key | None:
    """What a table of totals or levels is grouped by, less the names that follow from an id."""
    grouped = [one for one in columns if one.column.role in ("key", "code", "attribute", "flag")]
    ids = [one for one in grouped if one.column.role == "key"]
    kept, described = [], False
    for one in grouped:
        is_label = listed("label").ends(one.name, one.title)
        follows = described and not listed("window_column").is_all_of(one.name, one.title)
        if not follows and not (is_label and ids) and one.column.type != "nested":
            kept.append(one.field.name)
        # After `sku_id, sku_name` come the sku's own attributes, unless the table is named for them too.
        described = described or (is_label and bool(kept) and bool(ids))
    names = tuple(name for name in kept if name != without)
    return Key(names, Evidence("guessed", "what its numbers are grouped by")) if names else None
