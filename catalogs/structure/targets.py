"""The table that an identifier points to, by its name and its comment."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from assetmatch.catalogs.likeness import alike
from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.directory import ACCOUNTS, AREAS, CALENDAR, STAFF, initialled
from assetmatch.catalogs.structure.headings import Headings
from assetmatch.catalogs.structure.model import Evidence
from assetmatch.catalogs.structure.names import KeyName, Words
from assetmatch.catalogs.structure.outline import Outline
from assetmatch.catalogs.structure.types import DeclaredType, read_type
from assetmatch.vocab.structure import Label, listed


class Fit(IntEnum):
    """How well some words name a table."""

    NONE = 0
    PART = 1
    """`sku` for `sku_stock`, which has `sku_code`."""
    SYNONYM = 2
    ENDING = 3
    """`tag` for `member_tag`."""
    KEY = 4
    """Its key is called so."""
    SUBJECT = 5


class Target(NamedTuple):
    outline: Outline
    identity: Named
    evidence: Evidence
    role: Words = ()
    """The words of the column's name that are left over, such as "bill"."""
    fit: Fit = Fit.SUBJECT


class Targets:
    def __init__(self, headings: Headings, outline: Callable[[int], Outline]) -> None:
        self._headings, self._outline, self._names = headings, outline, headings.names

    def of(self, source: Outline, one: Named) -> Target | None:
        if one.column.role == "time":
            is_dated_by_key = any(other.key_name for other in source.columns if other.column.role == "time")
            is_only_date = one.field.name == source.structure.time and not is_dated_by_key
            is_fact = source.structure.kind in ("events", "milestones", "summary")
            return self._calendar(source, one) if one.key_name or (is_only_date and is_fact) else None
        if one.column.role in ("flag", "technical") or one.column.type in ("nested", "time"):
            return None
        if one.column.role == "measure":
            is_amount = one.says("measure") or one.column.unit
            return None if is_amount else self._unmarked(source, one) or self._person(source, one)
        if not one.keys:
            return self._same_name(source, one) or self._unmarked(source, one) or self._person(source, one)
        if listed("foreign_system").begins(one.name, one.title):
            return None
        if listed("parent").begins(one.name) and len(one.name.words) == 2:
            return self._parent(source, one)
        found = [target for key in one.keys if (target := self._named(source, one, key))]
        best = min(found, key=lambda target: not target.evidence.is_sure, default=None)
        if best and best.evidence.is_sure:
            return best
        plain = self._parent(source, one) or self._header(source, one)
        return plain or self._area(source, one) or best or self._person(source, one)

    def _filed(self, source: Outline, phrase: Words) -> Iterator[Outline]:
        others = map(self._outline, self._headings.filed(source.heading, phrase))
        # The ids of `stg_stripe__charge` mean nothing in `stg_zendesk__user`.
        own = _system(source)
        return (other for other in others if not own or _system(other) in ("", own))

    def _named(self, source: Outline, one: Named, key: KeyName) -> Target | None:
        """The longest ending of the name that fits a table decides."""
        for start in range(len(key.words)):
            role, words = key.words[:start], key.words[start:]
            found = [
                target
                for other in self._filed(source, self._names.meanings(words))
                if (target := self._candidate(source, one, KeyName(words, key.mark), role, other))
            ]
            if found and not words[0].isdigit():
                return self._best(source, found)
        return None

    def _candidate(
        self, source: Outline, one: Named, key: KeyName, role: Words, other: Outline
    ) -> Target | None:
        identity = _identity_for(one, key, other)
        if not identity or not (fit := self._fit(key.words, other, identity)):
            return None
        is_own_row = one in source.identities
        if other.heading.row == source.heading.row and (
            is_own_row or not role or fit < Fit.KEY or key != _ending(one, key)
        ):
            return None
        # A table's own key points to another table only if that is what it extends.
        if is_own_row and (role or fit < Fit.SUBJECT or self._fit(key.words, source, one) == Fit.SUBJECT):
            return None
        if (
            (is_own_row or listed("history_table").ends(source.heading.name))
            and not role
            and alike(source.heading.table, other.heading.table)
        ):
            return None
        # A table that has `product_id` beside its own key is not the table of products.
        rivals = [o.key_name for o in other.columns if o.key_name and o not in other.identities]
        is_self = other.heading.row == source.heading.row
        if (key in rivals and identity.key_name != key) or (one.key_name in rivals and not is_self):
            return None
        # `department2_id` is another level than `department3_id`.
        if _levels(one) and _levels(identity) and _levels(one) != _levels(identity):
            return None
        # Where the key is `customer_id`, a `user_id` is someone else.
        are_spelled = all(named.key_name and named.key_name.words for named in (one, identity))
        if fit == Fit.SYNONYM and are_spelled and key.words[0].isascii():
            return None
        if role and fit < Fit.ENDING and not key.words[0].isascii():
            return None
        is_known = other.structure.evidence["key"].is_sure
        context = {*source.heading.subject, *source.heading.titled, *role}
        is_in_context = fit == Fit.ENDING and bool(context & {*other.heading.subject[: -len(key.words)]})
        # `project_category_id` is no `status_category`.
        if (
            fit == Fit.ENDING
            and role
            and not is_in_context
            and any(self._headings.about(source.heading, role))
        ):
            return None
        is_sure = is_known and (fit >= Fit.KEY or is_in_context)
        why = f"{one.field.name} is named after {other.heading.table.name}"
        return Target(other, identity, Evidence("named" if is_sure else "guessed", why), role, fit)

    def _fit(self, words: Words, other: Outline, identity: Named) -> Fit:
        heading, meanings = other.heading, self._names.meanings
        if "".join(words) in ("".join(heading.subject), "".join(heading.titled)):
            return Fit.SUBJECT
        own = [key.words for key in identity.keys if key.words]
        if words in own or (
            own and len(heading.subject) > 1 and words == initialled(heading.subject, own[0])
        ):
            return Fit.KEY
        if words in (heading.subject[-len(words) :], heading.titled[-len(words) :]):
            return Fit.ENDING
        if meanings(words) in map(meanings, (heading.subject, heading.titled, *own)):
            return Fit.SYNONYM
        has_code = any(o.key_name == KeyName(words, "code") and not o.field.references for o in other.columns)
        return Fit.PART if has_code and heading.subject[: len(words)] == words else Fit.NONE

    def _best(self, source: Outline, found: list[Target]) -> Target | None:
        own = source.heading

        def rank(target: Target) -> tuple[int, ...]:
            heading = target.outline.heading
            is_dimension = heading.says("dimension_table") and not own.says("raw_table")
            return (
                not heading.table.copy_of,
                target.fit >= Fit.KEY,
                heading.says("raw_table") == own.says("raw_table"),
                is_dimension,
                target.fit,
                target.evidence.is_sure,
                not heading.says("history_table"),
                heading.table.database == own.table.database,
                _shared_start(heading.name.words, own.name.words),
                -len(heading.subject),
                target.outline.structure.kind != "versions",
                -len(heading.name.words),
            )

        best, *others = sorted(found, key=rank, reverse=True)
        if others and rank(others[0]) == rank(best):
            if best.fit < Fit.KEY:
                return None
            why = f"{best.evidence.why}, or after {others[0].outline.heading.table.name}"
            return best._replace(evidence=Evidence("guessed", why))
        return best

    def _same_name(self, source: Outline, one: Named) -> Target | None:
        """Such as `sku` or `isbn`, which another table has as its primary key."""
        words = self._names.stems(one.name.words)
        if not words or listed("generic_key").is_all_of(one.name) or one in source.identities:
            return None
        found = [
            Target(
                other, key, Evidence("named", f"{one.field.name} is the key of {other.heading.table.name}")
            )
            for other in self._filed(source, self._names.meanings(words))
            for key in other.identities[:1]
            if key.name == one.name and other.heading.row != source.heading.row
        ]
        return self._best(source, found) if found else None

    def _unmarked(self, source: Outline, one: Named) -> Target | None:
        """Such as `patient`, which is named as a table of things is, and typed as its key is."""
        words, declared = self._names.stems(one.name.words), read_type(one.field.type)
        is_countable = declared.value == "number" and (
            not declared.is_whole_number or words != one.name.words
        )
        if not words or is_countable or one.column.codes or one in source.identities or one.says("level"):
            return None
        why = Evidence("guessed", f"{one.field.name} is the name of a table")
        found = [
            Target(other, key, why)
            for other in map(
                self._outline, (found.row for found in self._headings.about(source.heading, words))
            )
            for key in other.identities[:1]
            if _is_same_type(declared, read_type(key.field.type)) and _can_stand_for(one, source, key, other)
        ]
        return self._best(source, found) if found else None

    def _calendar(self, source: Outline, one: Named) -> Target | None:
        why = Evidence("named", f"{one.field.name} is a day of the calendar")
        found = [
            Target(other, day, why)
            for other in self._filed(source, (CALENDAR,))
            if other.is_calendar and not source.is_calendar
            for day in _days_for(one, other)[:1]
        ]
        return self._best(source, found) if found else None

    def _area(self, source: Outline, one: Named) -> Target | None:
        """Provinces, cities and districts are often rows of one table, each with its parent."""
        if (
            not listed("area_level").ends(*(Label.of(key.words) for key in one.keys))
            or one in source.identities
        ):
            return None
        why = Evidence("guessed", f"{one.field.name} is a level in a tree of areas")
        found = [
            Target(other, identity, why, one.keys[0].words)
            for other in self._filed(source, (AREAS,))
            if any(column.keys and column.says("parent") for column in other.columns)
            and (identity := _identity_for(one, one.keys[0], other))
        ]
        return self._best(source, found) if found else None

    def _header(self, source: Outline, one: Named) -> Target | None:
        """`header_id` of `bill_item` points to `bill_head`."""
        if not listed("header").is_all_of(*(Label.of(key.words) for key in one.keys)):
            return None
        why = Evidence("named", f"{one.field.name} names the header of these lines")
        found = [
            Target(other, other.identities[0], why)
            for heading in self._headings.about(source.heading, source.heading.subject[:-1])
            if (other := self._outline(heading.row)).identities
        ]
        headed = [target for target in found if target.outline.heading.says("header")]
        return self._best(source, headed or found) if found else None

    def _parent(self, source: Outline, one: Named) -> Target | None:
        is_parent = one.says("parent") and len(one.keys[0].words) <= 2
        if not is_parent or one in source.identities or source.structure.kind == "bridge":
            return None
        rest = [word for word in one.keys[0].words if word.isascii() and word not in ("parent", "p")]
        own = self._names.meanings((*source.heading.subject, *source.heading.titled))
        identity = _identity_for(one, one.keys[0], source)
        if not identity or not {*self._names.meanings(tuple(rest))} <= {*own}:
            return None
        return Target(source, identity, Evidence("named", f"{one.field.name} names its parent"), ("parent",))

    def _person(self, source: Outline, one: Named) -> Target | None:
        """Such as `salesman_id`, or a role that the staff table's own code list has."""
        is_bare = listed("staff_role").ends(one.name) or listed("user_role").ends(one.name)
        is_id = one.keys or (is_bare and one.column.type == "number")
        if not is_id or one in source.identities or listed("accounts").within(one.name):
            return None
        key = one.keys[0] if one.keys else KeyName((), "id")
        title = "".join(one.key_title.words) if one.key_title else ""
        staff = [other for other in self._filed(source, (STAFF,)) if other.identities]
        is_listed = len(title) > 1 and any(
            title in code.meaning for other in staff for o in other.columns for code in o.column.codes
        )
        roles = [Label.of(key.words) for key in one.keys] or [one.name]
        if is_listed or listed("staff_role").ends(*roles):
            others = staff or self._accounts(source, one)
        else:
            others = self._accounts(source, one) if listed("user_role").ends(*roles) else []
        why = Evidence("guessed", f"{one.field.name} is a person's role")
        found = [
            Target(other, identity, why, key.words)
            for other in others
            if (identity := _identity_for(one, key, other))
        ]
        return self._best(source, found) if found else None

    def _accounts(self, source: Outline, one: Named) -> list[Outline]:
        """The staff of an application are among its users, but a shop's are not among its customers."""
        found = [other for other in self._filed(source, (ACCOUNTS,)) if len(other.heading.subject) == 1]
        return [
            other for other in found if one.says("user_role") or not other.heading.says("dimension_table")
        ]


def _identity_for(one: Named, key: KeyName, other: Outline) -> Named | None:
    """An `order_no` is compared with the order's number, and an `order_id` with its id."""
    mark = one.key_name.mark if one.key_name else key.mark
    is_natural = mark in ("serial", "code")

    def rank(identity: Named) -> tuple[bool, ...]:
        own = identity.keys[0] if identity.keys else KeyName((), mark)
        is_alike = is_natural == (own.mark in ("serial", "code"))
        # 编号 is said of ids and of natural numbers alike.
        is_vague = not is_natural or not one.key_name or bool(one.name.chinese)
        is_key = is_vague and identity is other.identities[0]
        return own == KeyName(key.words, mark), own.mark == mark, is_alike, is_key

    best = max(
        (identity for identity in other.identities if _can_equal(one, identity)), key=rank, default=None
    )
    return best if best and any(rank(best)) else None


def _ending(one: Named, key: KeyName) -> KeyName | None:
    """As much of the column's own name as `key` has, which may come from its title."""
    return one.key_name and one.key_name._replace(words=one.key_name.words[-len(key.words) :])


def _levels(one: Named) -> list[str]:
    return [word for word in one.name.words if word.isdigit()]


def _system(outline: Outline) -> str:
    head, parted, _ = outline.heading.table.name.partition("__")
    return head.partition("_")[2] if parted and head.startswith("stg_") else ""


def _days_for(one: Named, calendar: Outline) -> list[Named]:
    """The calendar's columns that a date or its key can be compared with as it is."""
    if one.key_name:
        return [
            key
            for key in calendar.identities
            if (key.column.type == "number") == (one.column.type == "number")
        ]
    days = (day for day in calendar.columns if day.field.name == calendar.structure.time)
    is_day = one.column.format in ("date", "text", "yyyymmdd", "yyyymmdd_number")
    return [day for day in days if is_day and day.column.format == one.column.format]


def _is_same_type(declared: DeclaredType, other: DeclaredType) -> bool:
    return declared.value == other.value and (declared.value == "number" or declared.size == other.size)


def _can_stand_for(one: Named, source: Outline, key: Named, other: Outline) -> bool:
    """Text called `city` is a city's name, unless cities have no other name than their key."""
    if one.column.type == "number":
        return not (one.column.role == "measure" and other.heading.is_about("event_table"))
    is_labelled = any(listed("label").ends(o.name, o.title) for o in other.columns if o is not key)
    says_id = any(o.key_name and o.key_name.words for o in (*source.columns, *other.columns))
    is_unspoken = (
        not says_id and one.field.type == key.field.type and bool(source.identities or source.structure.time)
    )
    return not is_labelled or key.name == one.name or is_unspoken


def _can_equal(one: Named, identity: Named) -> bool:
    """Hive and MySQL compare an id kept as text with one kept as a number."""
    types = {one.column.type, identity.column.type} - {"unknown"}
    return len(types) < 2 or (one.key_name is not None and one.key_name.mark == "id")


def _shared_start(words: Words, others: Words) -> int:
    pairs = enumerate(zip(words, others, strict=False))
    return next((at for at, (word, other) in pairs if word != other), min(len(words), len(others)))
