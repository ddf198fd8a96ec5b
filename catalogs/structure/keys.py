"""The columns that tell a table's rows apart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.headings import Heading, Headings
from assetmatch.catalogs.structure.leading import leads_with_own_key, stated_grain
from assetmatch.catalogs.structure.model import Evidence, Source
from assetmatch.catalogs.structure.names import Words
from assetmatch.vocab.structure import Label, listed

_RANK_OF_MARK = {"surrogate": 0, "id": 0, "serial": 1, "code": 2}
_SAID_TO_BE_OWN = re.compile(r"unique\b.{0,12}\bid|primary key|\bID (?:for|of) the|唯一", re.IGNORECASE)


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
        if _is_bare_id(heading, one, headings):
            return Key((one.field.name,), Evidence("named", f"{one.field.name} is the row's own identifier"))
    if own := natural_keys(heading, columns, headings):
        best, name = own[0], own[0].field.name
        is_partly = len(best.keys[0].words) < len(heading.subject) and best is not keys[0]
        # `order_item_id`, after `order_id`, may only count the lines of one order.
        is_partly = is_partly or (best is not keys[0] and keys[0].keys[0].words == heading.subject[:-1])
        is_plain = not is_partly or bool(_SAID_TO_BE_OWN.search(best.field.description))
        return Key((name,), Evidence("named" if is_plain else "guessed", f"{name} is named after the table"))
    grain = stated_grain(heading.table, headings.names)
    for one in keys:
        if grain and one.keys[0].words == grain:
            return Key((one.field.name,), Evidence("named", "its comment says what each row is"))
    if first := _leading_key(heading, columns, headings):
        is_plain = heading.says("dimension_table") or first.keys[0].mark == "surrogate"
        is_plain = is_plain or bool(_SAID_TO_BE_OWN.search(first.field.description or first.field.title))
        source: Source = "named" if is_plain else "guessed"
        return Key((first.field.name,), Evidence(source, f"{first.field.name} leads a table of things"))
    for one in columns[:1]:
        is_elsewhere = one not in keys or any(headings.about(heading, one.keys[0].words))
        if not is_elsewhere and leads_with_own_key(heading.table, headings.names):
            return Key((one.field.name,), Evidence("named", f"{one.field.name} numbers what a row is"))
        is_namesake = "".join(headings.names.stems(one.name.words)) == "".join(heading.subject)
        if is_namesake and one.column.type == "text" and not heading.is_about("event_table"):
            return Key((one.field.name,), Evidence("guessed", f"{one.field.name} is the table's own name"))
    return None


def _is_bare_id(heading: Heading, one: Named, headings: Headings) -> bool:
    if "主键" in one.field.title and "表" not in one.field.title:
        return True
    if one.name.words not in (("id",), ("pk",), ("sk",)):
        return False
    # In a log of readings, `id` may be commented as the id of the vehicle.
    titled = one.key_title.words if one.key_title else ()
    is_of_facts = heading.says("fact_table") or heading.says("summary_table")
    if not (titled and is_of_facts) or {*titled} & {*heading.titled, *heading.subject}:
        return True
    return not any(other.says("dimension_table") for other in headings.about(heading, titled))


def natural_keys(heading: Heading, columns: Sequence[Named], headings: Headings) -> list[Named]:
    """Identifiers of the very thing that a row is, best first, such as `order_id` and `order_no`."""
    keys = [one for one in columns if one.keys]
    own = [one for one in keys if _is_own(heading, one, keys, headings)]
    # Beside `id`, `class_id` of `goods_class` is some other class.
    if any(one.name.words == ("id",) for one in keys):
        own = [one for one in own if one.keys[0].mark != "id" or one.keys[0].words in ((), heading.subject)]
    if len(own) == 1 and own[0].name.words == ("code",) and own[0] not in columns[:3]:
        return []
    # `activity_id` is no key where `activity_rule_id` leads.
    if own and keys[0] not in own and _narrows(keys[0], own[0]) and not keys[0].field.references:
        return []
    return sorted(own, key=lambda one: (_RANK_OF_MARK[one.keys[0].mark], not one.keys[0].words))


def _narrows(first: Named, other: Named) -> bool:
    words, wider = first.keys[0].words, other.keys[0].words
    return bool(wider) and len(words) > len(wider) and words[: len(wider)] == wider


def _is_own(heading: Heading, one: Named, keys: list[Named], headings: Headings) -> bool:
    meanings = headings.names.meanings
    if one.field.references:
        return False
    if one.key_name and not one.key_name.words:
        if one.key_name.mark == "id" and (heading.says("fact_table") or heading.says("summary_table")):
            return False
        leads = one is keys[0] or keys[0].keys[0].words in ((), heading.subject)
        return leads and not (heading.is_about("event_table") and one.key_name.mark == "code")
    # A title is asked only where the name is silent, as comments are often copied from another column.
    words, is_first = one.keys[0].words, one is keys[0]
    # The `account_id` of `account_head` is that of an account.
    if is_header(heading) and not is_first and not all(map(is_header, headings.about(heading, words))):
        return False
    if words and "".join(words) in ("".join(heading.subject), "".join(heading.titled)):
        return not ("明细" in heading.title.chinese and len(heading.subject) == 1 and words == heading.titled)
    if is_document_number(one) and not is_of_lines(heading) and not any(headings.about(heading, words)):
        # Each kind of document has a `bill_no` of its own, and a log of them has those of others.
        is_prominent = one in keys[:2] or is_header(heading)
        return is_prominent and not heading.says("ledger") and (is_first or not keys[0].keys[0].words)
    for key in one.keys if is_first else ():
        if key.words and meanings(key.words) in (meanings(heading.subject), meanings(heading.titled)):
            return not any(headings.about(heading, words))
    # `variant_id` is the key of `product_variant`, but `role_id` is not that of `user_role`.
    if not words or not _ends_with(heading.subject, words) or any(headings.about(heading, words)):
        return False
    before = heading.subject[: -len(words)]
    is_part = heading.says("fact_table") or any(_ends_with(before, other.keys[0].words) for other in keys)
    return is_first or not is_part


def is_document_number(one: Named) -> bool:
    return any(key.mark != "id" and "".join(key.words) in listed("own_number") for key in one.keys[:1])


def is_header(heading: Heading) -> bool:
    return len(heading.name.words) > 1 and listed("header_ending").ends(heading.name)


def is_of_lines(heading: Heading) -> bool:
    is_named = len(heading.words) > 1 and (heading.is_about("line_of") or heading.is_about("detail_table"))
    return is_named or "明细" in heading.title.chinese or heading.subject[1:][-1:] in (("line",), ("entry",))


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
    if _resembles(words, heading.subject) and not _is_paired(heading, columns):
        return first
    stems = headings.names.stems
    is_labelled = any(
        listed("label").ends(one.name) and stems(one.name.words[:-1]) == words for one in columns
    )
    has_facts = any(one.column.role in ("measure", "time") for one in columns)
    return first if is_labelled and not has_facts else None


def _resembles(words: Words, subject: Words) -> bool:
    """`pub_id` of `publishers`, or `log_entry_id` of `log`."""
    is_short_form = any(word.startswith(words[-1]) for word in subject[-1:])
    return is_short_form or words[: len(subject)] == subject or subject[: len(words)] == words


def _is_paired(heading: Heading, columns: Sequence[Named]) -> bool:
    """Its name also has the words of a second key, or says that there are many rows to a thing."""
    others = (one.keys[0].words for one in columns[1:] if one.keys and one.keys[0].words)
    is_many = len(heading.subject) > 1 and (heading.is_about("event_table") or heading.says("summary_table"))
    is_dated = heading.is_about("stock_table") or heading.says("history_table")
    return is_many or is_dated or any(_ends_with(heading.subject, words) for words in others)


def _unnumbered(words: Words) -> Words:
    return tuple(word for word in words if not word.isdigit())


def versioned_key(heading: Heading, columns: Sequence[Named]) -> Key | None:
    """`campaign_id`, in the history of campaigns."""
    for one in columns:
        if one.keys and one.keys[0].words == heading.subject[:-1] and heading.is_about("history_table"):
            return Key((one.field.name,), Evidence("named", "it names the thing whose versions these are"))
    return None


def grain_key(heading: Heading, columns: Sequence[Named], without: str) -> Key | None:
    """What a table of totals or levels is grouped by, less the names that follow from an id."""
    grouped = [one for one in columns if one.column.role in ("key", "code", "attribute", "flag")]
    grouped = [one for one in grouped if one.column.type != "nested" and one.field.name != without]
    ids = [one for one in grouped if one.column.role == "key"]
    named = [one for one in ids if any(key.words and {*key.words} <= {*heading.subject} for key in one.keys)]
    kept, is_described = [], False
    for one in grouped:
        is_label = bool(ids) and listed("label").ends(one.name, one.title)
        is_window = listed("window_column").is_all_of(one.name, one.title)
        # After `sku_id, sku_name` come the sku's own attributes, unless the table is named for them too.
        is_named = one.column.role == "code" and {*one.name.words} <= {*heading.words}
        if is_window or is_named or one in (named or ids) or not (is_label or is_described):
            kept.append(one.field.name)
        is_described = is_described or (is_label and bool(kept))
    return Key(tuple(kept), Evidence("guessed", "what its numbers are grouped by")) if kept else None
