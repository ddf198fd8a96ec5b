"""A chat names a thing twice, as in 每个二级部门…给部门名称. Here the two become one item."""

import re
from functools import lru_cache

from msgspec.structs import replace

from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.lexicon import classes_of
from assetmatch.intake.spec.model import Item
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.segment import stem

_EMPTY = {"the", "of", "的", "s"}
_COUNTS = re.compile(r"[数量]$|^number of|\bcounts?$", re.IGNORECASE)


@lru_cache(maxsize=4096)
def pieces(words: str) -> frozenset[str]:
    """Stems and characters, by which one name is seen to repeat another."""
    words = wording("bare_name", after="$").sub("", words) or words
    return frozenset(map(stem, re.findall(r"[a-z0-9]+|\w", words.lower()))) - _EMPTY


def has_term(words: str, term: str) -> bool:
    if not term.isascii():
        return term in words
    own = pieces(term)
    return bool(own) and own <= pieces(words)


def merged(items: list[Item]) -> list[Item]:
    """Groupings come first. A measure that was only mentioned goes if a list has put it in other words."""
    mentioned = _once_each([item for item in items if item.implied])
    listed: list[Item] = []
    twins: dict[Item, Item] = {}
    for item in (item for item in items if not item.implied):
        free = [one for one in mentioned if one not in twins]
        # One measure that was mentioned may be listed for each of several windows.
        repeated = (one for one in mentioned if (one in free or is_measure(one)) and _repeats(item, one))
        twin = next(repeated, None) or referred_to(item, free)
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
        at = next((at for at, one in enumerate(kept) if _is_said_twice(item, one)), None)
        if at is None:
            kept.append(item)
        else:
            kept[at] = _one_of(kept[at], item)
    return kept


def _is_said_twice(item: Item, other: Item) -> bool:
    """Two measures that are asked for in the same way are two, even if one name holds the other."""
    if item.window != other.window or not _repeats(item, other):
        return False
    return not is_measure(item) or item.role != other.role or pieces(item.words) == pieces(other.words)


def _repeats(item: Item, other: Item) -> bool:
    if item.derived != other.derived:
        return False
    if item.period or other.period:
        return item.period == other.period
    ours, theirs = pieces(item.words), pieces(other.words)
    if ours == theirs:
        return True
    if is_measure(item) != is_measure(other) or item.aggregation not in (None, "sum", other.aggregation):
        return False
    return ours < theirs or (theirs < ours and (is_measure(item) or _has_the_head(item, other)))


def _has_the_head(item: Item, other: Item) -> bool:
    """The issuing depot is the depot, and the customer's email is not the customer."""
    words = wording("bare_name", after="$").sub("", item.words)
    # 省份名称 is the name of a 省.
    size = 1 if words == item.words else 2
    head = words.split()[-1] if words.isascii() and words.strip() else words[-size:]
    return bool(pieces(head) & pieces(other.words))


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
    ours, theirs = pieces(listed.words), pieces(said.words)
    is_fuller = theirs > ours or (is_bare and not theirs <= ours)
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
