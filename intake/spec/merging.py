"""A chat names a thing twice, as in 每个二级部门…给部门名称. Here the two become one item."""

import re

from msgspec.structs import replace

from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.lexicon import classes_of
from assetmatch.intake.spec.model import Item
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.segment import stem

_EMPTY = {"the", "of", "的", "s"}
_COUNTS = re.compile(r"[数量]$|^number of|\bcount$", re.IGNORECASE)


def pieces(words: str) -> set[str]:
    """Stems and characters, by which one name is seen to repeat another."""
    words = wording("bare_name", after="$").sub("", words) or words
    return {stem(piece) for piece in re.findall(r"[a-z0-9]+|\w", words.lower())} - _EMPTY


def merged(items: list[Item]) -> list[Item]:
    """Groupings come first. A measure that was only mentioned goes if a list has put it in other words."""
    mentioned = _once_each([item for item in items if item.implied])
    listed: list[Item] = []
    twins: dict[Item, Item] = {}
    for item in (item for item in items if not item.implied):
        free = [one for one in mentioned if is_measure(one) or one not in twins]
        twin = next((one for one in free if _repeats(item, one)), None) or referred_to(item, [one for one in free if one not in twins])
        if twin:
            twins[twin] = _one_of(item, twin)
        if not twin or twin.role != "group":
            listed.append(twins[twin] if twin else item)
    groups = [twins.get(one, one) for one in mentioned if one.role == "group"]
    others = [one for one in mentioned if one.role != "group" and one not in twins]
    # A list that names the grouping again is the whole report.
    is_whole = any(one.role == "group" for one in twins)
    asked = [one for one in others if is_measure(one) and not one.derived]
    fresh = [one for one in listed if is_measure(one) and not one.derived and one not in twins.values()]
    reworded = asked if is_whole and len(fresh) >= len(asked) else []
    listed = [replace(one, role="measure") if reworded and one in fresh else one for one in listed]
    return [*groups, *(one for one in others if one not in reworded), *listed]


def _once_each(mentioned: list[Item]) -> list[Item]:
    kept: list[Item] = []
    for item in mentioned:
        twin = next((one for one in kept if _repeats(item, one) and one.window == item.window), None)
        is_apart = (
            twin and is_measure(item) and item.role == twin.role and pieces(item.words) != pieces(twin.words)
        )
        if twin and not is_apart:
            kept[kept.index(twin)] = _one_of(twin, item)
        else:
            kept.append(item)
    return kept


def _repeats(item: Item, other: Item) -> bool:
    if item.derived != other.derived:
        return False
    if item.period or other.period:
        return item.period == other.period
    ours, theirs = pieces(item.words), pieces(other.words)
    is_alike = is_measure(item) == is_measure(other) and item.aggregation in (None, "sum", other.aggregation)
    return ours == theirs or (
        is_alike and (ours < theirs or (theirs < ours and not _adds_an_attribute(item, other)))
    )


def _adds_an_attribute(item: Item, other: Item) -> bool:
    """ "Customer email" is not the customer, and "issuing depot" is the depot."""
    return (
        not is_measure(item)
        and not pieces(item.words[-len(other.words) - 6 :].split()[-1]) & pieces(other.words)
        and not wording("bare_name", after="$").search(item.words)
    )


def referred_to(item: Item, mentioned: list[Item]) -> Item | None:
    """What a bare 姓名, "the count" or 金额 stands for."""
    classes = classes_of(item.words.lower())
    free = [one for one in mentioned if not one.period and not one.derived]
    if "bare_name" in classes:
        return next((one for one in reversed(free) if not is_measure(one)), None)
    measures = [one for one in free if is_measure(one)]
    counts = [one for one in measures if _COUNTS.search(one.words)]
    if "bare_count" in classes:
        return next(iter(counts), None)
    return next((one for one in measures if one not in counts), None) if "bare_amount" in classes else None


def _one_of(listed: Item, said: Item) -> Item:
    """It has the name that was listed, and the fuller words."""
    is_bare = classes_of(listed.words.lower()) & {"bare_name", "bare_count", "bare_amount"}
    is_fuller = pieces(said.words) > pieces(listed.words) or (
        is_bare and not pieces(said.words) <= pieces(listed.words)
    )
    fuller = said if is_fuller else listed
    words = fuller.words
    ending = wording("bare_name", after="$")
    if (name := ending.search(listed.words) or ending.search(said.words)) and not ending.search(words):
        words += f" {name[0]}" if words.isascii() else name[0]
    return replace(
        listed,
        words=words,
        aggregation=fuller.aggregation,
        of=fuller.of,
        role=listed.role or said.role,
        remark=listed.remark or said.remark,
        formula=listed.formula or said.formula,
            )
