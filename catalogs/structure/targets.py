"""The table that a column points to: its namesake or, failing that, what a usual convention suggests."""

from assetmatch.catalogs.structure.candidates import (
    Fit,
    Neighbourhood,
    Target,
    are_other_levels,
    guess,
    identity_for,
)
from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.directory import AREAS, CALENDAR
from assetmatch.catalogs.structure.keys import is_document_number, is_of_lines
from assetmatch.catalogs.structure.mentions import described, stated, titled
from assetmatch.catalogs.structure.model import Evidence
from assetmatch.catalogs.structure.namesakes import namesake
from assetmatch.catalogs.structure.outline import Outline
from assetmatch.catalogs.structure.people import outside_user, person
from assetmatch.catalogs.structure.types import read_type
from assetmatch.vocab.structure import listed


def target_of(near: Neighbourhood, one: Named) -> Target | None:
    role, is_own = one.column.role, one in near.source.identities
    if role == "time":
        return _calendar(near, one)
    if role in ("flag", "technical") or one.column.type in ("nested", "time"):
        return None
    if role in ("key", "code", "attribute") and (target := stated(near, one)):
        return target
    if not one.keys:
        if is_own or (role == "measure" and (one.says("measure") or one.column.unit)):
            return None
        return _same_name(near, one) or _unmarked(near, one) or _shipper(near, one) or person(near, one)
    foreign = listed("foreign_system")
    if foreign.begins(one.name, one.title) or "_".join(one.name.words[:2]) in foreign:
        return None
    if listed("parent").begins(one.name) and len(one.name.words) == 2 and not is_own:
        return _parent(near, one)
    named = namesake(near, one)
    if is_own:
        return named
    if named and named.evidence.is_sure:
        return outside_user(near, one, named) or named
    if usual := _parent(near, one) or _header(near, one) or described(near, one) or _area(near, one):
        return usual
    # A `buyer_id` is a synonym for a customer, unless it is commented as one of the staff.
    if named and named.fit == Fit.SYNONYM and listed("staff_role").ends(one.title, *one.identified):
        return person(near, one)
    return named or person(near, one) or titled(near, one)


def _calendar(near: Neighbourhood, one: Named) -> Target | None:
    """From a date's key or, in facts that have none, from their day."""
    source = near.source
    has_key = any(other.key_name for other in source.columns if other.column.role == "time")
    is_fact = source.structure.kind in ("events", "milestones", "summary")
    is_its_day = is_fact and not has_key and one.field.name == source.structure.time
    if source.is_calendar or not (one.key_name or is_its_day):
        return None
    why = Evidence("named", f"{one.field.name} is a day of the calendar")
    calendars = (other for other in near.filed((CALENDAR,)) if other.is_calendar)
    return near.best(Target(other, day, why) for other in calendars if (day := _day_for(one, other)))


def _day_for(one: Named, calendar: Outline) -> Named | None:
    """The calendar's column that a date or its key can be compared with as it is."""
    if one.key_name:
        is_number = one.column.type == "number"
        return next((key for key in calendar.identities if (key.column.type == "number") == is_number), None)
    day = next((day for day in calendar.columns if day.field.name == calendar.structure.time), None)
    is_day = one.column.format in ("date", "text", "yyyymmdd", "yyyymmdd_number")
    return day if day and is_day and day.column.format == one.column.format else None


def _same_name(near: Neighbourhood, one: Named) -> Target | None:
    """Such as `sku` or `isbn`, which another table has as its key."""
    words = near.names.stems(one.name.words)
    if not words or one.column.role == "measure" or listed("generic_key").is_all_of(one.name):
        return None
    return near.best(
        Target(other, key, Evidence("named", f"{one.field.name} is the key of {other.heading.table.name}"))
        for other in near.filed(near.names.meanings(words))
        for key in other.identities[:1]
        if key.name == one.name and other.heading.row != near.source.heading.row
    )


def _unmarked(near: Neighbourhood, one: Named) -> Target | None:
    """Such as `patient`, which is named as a table of things is, and typed as its key is."""
    words, declared = near.names.stems(one.name.words), read_type(one.field.type)
    # `comments` counts them.
    is_amount = declared.value == "number" and (not declared.is_whole_number or words != one.name.words)
    if not words or is_amount or one.column.codes or one.says("level"):
        return None
    why = Evidence("guessed", f"{one.field.name} is the name of a table")
    return near.best(
        Target(other, key, why)
        for other in near.about(words)
        for key in other.identities[:1]
        if _can_stand_for(one, near.source, key, other)
    )


def _can_stand_for(one: Named, source: Outline, key: Named, other: Outline) -> bool:
    """Text called `city` is a city's name, unless cities have no name, or neither table says `_id`."""
    own, its = read_type(one.field.type), read_type(key.field.type)
    if own.value != its.value:
        return False
    if own.value == "number":
        return not (one.column.role == "measure" and other.heading.is_about("event_table"))
    labels = [label for label in other.columns if listed("label").ends(label.name, label.title)]
    says_id = any(named.key_name and named.key_name.words for named in (*source.columns, *other.columns))
    is_custom = not says_id and bool(source.identities or source.structure.time)
    return own.size == its.size and (labels in ([], [key]) or key.name == one.name or is_custom)


def _parent(near: Neighbourhood, one: Named) -> Target | None:
    source, key, meanings = near.source, one.keys[0], near.names.meanings
    if not one.says("parent") or len(key.words) > 2 or source.structure.kind == "bridge":
        return None
    rest = tuple(word for word in key.words if word.isascii() and word not in ("parent", "p"))
    is_of_its_kind = {*meanings(rest)} <= {*meanings((*source.heading.subject, *source.heading.titled))}
    if not is_of_its_kind or not (identity := identity_for(one, key, source)):
        return None
    if are_other_levels(one, identity):
        return None
    return Target(source, identity, Evidence("named", f"{one.field.name} names its parent"), ("parent",))


def _header(near: Neighbourhood, one: Named) -> Target | None:
    """`header_id` of `bill_item` points to `bill_head`."""
    is_by_number = is_document_number(one) and is_of_lines(near.source.heading)
    if not (is_by_number or listed("header").is_all_of(*one.identified)):
        return None
    others = [other for other in near.about(near.source.heading.subject[:-1]) if other.identities]
    headers = [other for other in others if other.heading.says("header")] or others
    why = Evidence("named", f"{one.field.name} names the header of these lines")
    keys = (
        (other, identity_for(one, one.keys[0], other) if is_by_number else other.identities[0])
        for other in headers
    )
    return near.best(Target(other, key, why) for other, key in keys if key)


def _area(near: Neighbourhood, one: Named) -> Target | None:
    """Provinces, cities and districts are often rows of one table, each with its parent."""
    if not listed("area_level").ends(*one.identified):
        return None
    trees = [other for other in near.filed((AREAS,)) if any(own.says("parent") for own in other.columns)]
    return guess(near, one, trees, "a level in a tree of areas")


def _shipper(near: Neighbourhood, one: Named) -> Target | None:
    if one.name.words != ("ship", "via") or one.column.role != "key":
        return None
    others = (other for word in listed("shipper").entries for other in near.about((word,)))
    return guess(near, one, others, "the firm that ships")
