"""Tables that a column may point to: finding them, the column to compare with, and the best of several."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.headings import Heading, Headings
from assetmatch.catalogs.structure.model import Evidence
from assetmatch.catalogs.structure.names import KeyName, Words
from assetmatch.catalogs.structure.outline import Outline

_LEVEL = re.compile(r"(?<![上下])[一二三四五]级")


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


class Neighbourhood:
    """The tables that one table, `source`, can be linked to."""

    def __init__(self, source: Outline, headings: Headings, outline: Callable[[int], Outline]) -> None:
        self.source, self.names = source, headings.names
        self._headings, self._outline = headings, outline

    def filed(self, phrase: Words, naming: Words = ()) -> Iterator[Outline]:
        return self._within_reach(self._headings.filed(self.source.heading, phrase), naming)

    def about(self, subject: Words, naming: Words = ()) -> Iterator[Outline]:
        rows = (other.row for other in self._headings.about(self.source.heading, subject))
        return self._within_reach(rows, naming)

    def _within_reach(self, rows: Iterable[int], naming: Words) -> Iterator[Outline]:
        """The ids of `stg_crm__account` mean nothing in `stg_billing__charge`, unless named `crm_…`."""
        own, others = _system(self.source.heading), list(map(self._outline, rows))
        if own and (named := [other for other in others if _system(other.heading) in naming]):
            return iter(named)
        return (other for other in others if not own or _system(other.heading) in ("", own))

    def best(self, found: Iterable[Target]) -> Target | None:
        """Of two that are equally good, the first is a guess if it is named outright, and else neither is."""
        ranked = sorted(found, key=self._rank, reverse=True)
        if len(ranked) < 2 or self._rank(ranked[0]) != self._rank(ranked[1]):
            return next(iter(ranked), None)
        best, rival, *_ = ranked
        why = f"{best.evidence.why}, but {rival.outline.heading.table.name} fits as well"
        return best._replace(evidence=Evidence("guessed", why)) if best.fit >= Fit.KEY else None

    def _rank(self, target: Target) -> tuple[int, ...]:
        own, heading = self.source.heading, target.outline.heading
        return (
            not heading.table.copy_of,
            target.fit >= Fit.KEY,
            heading.says("raw_table") == own.says("raw_table"),
            heading.says("dimension_table") and not own.says("raw_table"),
            target.fit,
            target.evidence.is_sure,
            not heading.says("history_table"),
            heading.table.database == own.table.database,
            _shared_start(heading.name.words, own.name.words),
            -len(heading.subject),
            target.outline.structure.kind != "versions",
            -len(heading.name.words),
        )


def identity_for(one: Named, key: KeyName, other: Outline) -> Named | None:
    """An `order_no` is compared with the order's number, and an `order_id` with its id."""
    mark = one.key_name.mark if one.key_name else key.mark
    is_natural = mark in ("serial", "code")
    # 编号 is said of ids and of natural numbers alike.
    may_be_any = not is_natural or bool(one.name.chinese) or (mark == "serial" and not one.key_name)

    def rank(identity: Named) -> tuple[bool, ...]:
        own = identity.keys[0] if identity.keys else KeyName((), mark)
        is_alike = is_natural == (own.mark in ("serial", "code"))
        is_key = may_be_any and identity is other.identities[0]
        return own == KeyName(key.words, mark), own.mark == mark, is_alike, is_key

    comparable = [identity for identity in other.identities if _can_equal(one, identity)]
    best = max(comparable, key=rank, default=None)
    return best if best and any(rank(best)) else None


def guess(near: Neighbourhood, one: Named, others: Iterable[Outline], what: str) -> Target | None:
    key = one.keys[0] if one.keys else KeyName((), "id")
    why = Evidence("guessed", f"{one.field.name} is {what}")
    return near.best(
        Target(other, identity, why, key.words)
        for other in others
        if (identity := identity_for(one, key, other))
    )


def are_other_levels(one: Named, identity: Named) -> bool:
    """Such as `department2_id` and `department3_id`, or 一级科室 and 二级科室."""
    numbers = [[*filter(str.isdigit, named.name.words)] for named in (one, identity)]
    titled = [_LEVEL.findall(named.title.chinese) for named in (one, identity)]
    return any(own and other and own != other for own, other in (numbers, titled))


def _can_equal(one: Named, identity: Named) -> bool:
    """Hive and MySQL compare an id kept as text with one kept as a number."""
    types = {one.column.type, identity.column.type} - {"unknown"}
    return len(types) < 2 or (one.key_name is not None and one.key_name.mark == "id")


def _system(heading: Heading) -> str:
    head, parted, _ = heading.table.name.partition("__")
    return head.removeprefix("stg_") if parted and head.startswith("stg_") else ""


def _shared_start(words: Words, others: Words) -> int:
    pairs = enumerate(zip(words, others, strict=False))
    return next((at for at, (word, other) in pairs if word != other), min(len(words), len(others)))
