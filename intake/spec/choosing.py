"""Which of the things that a request names are its columns."""

from msgspec.structs import replace

from assetmatch.intake.spec.draft import Draft
from assetmatch.intake.spec.items import as_a_share, is_measure, read_items
from assetmatch.intake.spec.lexicon import classes_of
from assetmatch.intake.spec.merging import merged, pieces, referred_to
from assetmatch.intake.spec.model import Item
from assetmatch.intake.spec.phrases import phrase_of
from assetmatch.intake.spec.wordings import wording


def columns(draft: Draft) -> list[Item]:
    if draft.listed and draft.has_prose:
        said = _chosen(draft, draft.items)
        return merged([_as_said(item, said) for item in draft.listed])
    return _chosen(draft, draft.listed or draft.items)


def _chosen(draft: Draft, named: list[Item]) -> list[Item]:
    named = [_as_ranked(item, draft) for item in named]
    items = [*draft.grouped, *map(_as_its_words_say, named), *_ranked_measure(draft, named)]
    if all(item.role == "group" or item.derived for item in items) and not draft.thing:
        items += list(map(_as_counted, draft.headed)) if items else draft.headed
    else:
        items += _thing(draft, items)
    if any(item.role == "group" for item in items):
        items = [as_a_share(item) if item.implied else item for item in items]
    if (
        draft.mentioned
        and all(is_measure(_as_counted(item)) for item in items)
        and any(map(is_measure, items))
    ):
        items = [item if is_measure(item) else _as_counted(item) for item in items]
    if all(is_measure(item) or _is_a_bare_name(item) for item in items):
        items = [*draft.mentioned, *items]
    return [_counting(item, draft) for item in merged(items)]


def _as_ranked(item: Item, draft: Draft) -> Item:
    """After 投诉最多, 各多少件 asks for the complaints that it ranks by."""
    by = draft.ranking.by if draft.ranking else ""
    is_bare = item.implied and "bare_count" in classes_of(item.words)
    return replace(item, words=by) if is_bare and by.endswith("数") and not by.endswith("单数") else item


def _as_said(listed: Item, said: list[Item]) -> Item:
    """A field of a prose request has the fuller words, the role and the formula that the prose gives it."""
    twin = next((one for one in said if _bare(one.name) == _bare(listed.name)), None)
    if not twin or listed.window != twin.window:
        return listed
    own = replace(
        twin, name=listed.name, required=listed.required, implied=False, role=listed.role or twin.role
    )
    return replace(own, remark=listed.remark or twin.remark, formula=listed.formula or twin.formula)


def _bare(name: str) -> str:
    return phrase_of(name).trimmed().words.lower()


def _as_its_words_say(item: Item) -> Item:
    """Many a list of "metrics" has a name or a date in it."""
    plain = replace(item, role="")
    if item.role != "measure" or item.implied or is_measure(plain):
        return item
    return plain if item.period or wording("attribute").search(item.words) else item


def _as_counted(item: Item) -> Item:
    """Beside a grouping, as in "orders by channel", a plural is a measure."""
    is_a_name = wording("identifier").search(item.words)
    return replace(item, role="measure") if item.words.endswith(("s", "ing")) and not is_a_name else item


def _thing(draft: Draft, items: list[Item]) -> list[Item]:
    """What the rows are, unless the list tells them apart in its own way."""
    is_for_each = draft.is_for_each and not any(item.role == "group" and not item.period for item in items)
    others = [item for item in items if not is_measure(item)]
    is_by_name = len(items) > len(others) == 1 and _is_a_bare_name(others[0])
    is_headed = draft.headed and (is_for_each or draft.shows_its_rows or is_by_name)
    words = draft.thing or (draft.headed[0].words if is_headed else _each_of_what(draft))
    words = words or ("" if others else draft.who)
    if not words or (draft.is_a_list and others):
        return []
    groups = [pieces(words), *(pieces(item.words) for item in others if item.implied)]
    own = [one for one in others if not _names_one_of(one, groups)]
    if own and (not draft.shows_its_rows or any(wording("identifier").search(one.words) for one in others)):
        return []
    is_grouped = draft.ranking or any(map(is_measure, items))
    thing = read_items(words, role="group")[-1]
    return [replace(thing, role="group" if is_grouped else "", implied=True)]


def _each_of_what(draft: Draft) -> str:
    """In a sheet, 每家 and 前10名 are of the things that its conditions or its title speak of."""
    if not (draft.is_a_list and (draft.is_for_each or (draft.ranking and draft.ranking.limit))):
        return ""
    texts = (*(one.subject for one in draft.conditions if not one.implied), *draft.subject)
    return next(
        (token.text for text in texts for token in phrase_of(text).tokens[::-1] if token.is_("thing")), ""
    )


def _names_one_of(item: Item, groups: list[frozenset[str]]) -> bool:
    own = pieces(item.words)
    return _is_a_bare_name(item) or any(own <= one or one <= own for one in groups)


def _is_a_bare_name(item: Item) -> bool:
    return "bare_name" in classes_of(item.words.lower())


def _ranked_measure(draft: Draft, named: list[Item]) -> list[Item]:
    """A ranking shows what it is by."""
    if not draft.ranking:
        return []
    has_measure = any(map(is_measure, named))
    by = draft.ranking.by or ("" if has_measure else draft.fallback_measure)
    if not by:
        return []
    item = replace(read_items(by)[-1], implied=True)
    if referred_to(item, named):
        return []
    is_all_there_is = draft.thing and not draft.is_a_list and all(one.role == "group" for one in named)
    return [item] if is_measure(item) or is_all_there_is else []


def _counting(item: Item, draft: Draft) -> Item:
    """After "more than 2 cancelled flights", "the count" is theirs."""
    counted = (
        one.subject
        for one in draft.conditions
        if one.values and not isinstance(one.values[0], str) and not one.unit and one.subject.endswith("s")
    )
    if item.words == "number of times" and (event := next((one.event for one in draft.windows), "")):
        return replace(item, words=f"number of times {event}")
    noun = next(counted, "") if item.words.lower() in ("count", "number") else ""
    return replace(item, words=f"number of {noun}", role="measure") if noun else item
