"""What the clauses said, made into one spec: repeats merged, definitions attached, conflicts noted."""

from datetime import date

from msgspec.structs import replace

from assetmatch.intake.spec.calendar import Window, describe_window, resolve
from assetmatch.intake.spec.choosing import columns
from assetmatch.intake.spec.defining import time_of_the_rest, with_definitions
from assetmatch.intake.spec.draft import Draft, Said
from assetmatch.intake.spec.items import is_measure, read_items
from assetmatch.intake.spec.merging import has_term, pieces, referred_to
from assetmatch.intake.spec.model import Baseline, Condition, Doubt, Item, Ranking, Spec
from assetmatch.intake.spec.phrases import phrase_of
from assetmatch.intake.spec.unsaid_formulas import with_full_operands, with_unsaid_formulas
from assetmatch.vocab.normalise import language_of


def settled(draft: Draft) -> Spec:
    items = with_definitions(with_unsaid_formulas(columns(draft), draft), draft)
    items = [with_full_operands(item, items) for item in items]
    window, baseline, items = _windows(draft, items)
    items = items if baseline else [_uncompared(item, items) for item in items]
    said = {piece for item in items for piece in pieces(item.words)}
    unused = [
        one.words
        for one in (*draft.items, *draft.mentioned)
        if not pieces(one.words) <= said and not one.period
    ]
    return Spec(
        items=tuple(items),
        subject=tuple(dict.fromkeys(filter(None, [*draft.subject, *unused]))),
        conditions=tuple(dict.fromkeys(draft.conditions)),
        kept=tuple(draft.kept),
        window=window,
        time=time_of_the_rest(items, draft),
        event=next((one.event for one in draft.windows if one.event), draft.event) if window else "",
        baseline=baseline,
        ranking=_ranking(draft, items),
        shape=draft.shape,
        remarks=tuple(draft.remarks),
        tables=tuple(dict.fromkeys(draft.tables)),
        chatter=tuple(draft.chatter),
        doubts=tuple(dict.fromkeys(draft.doubts)),
        unplaced=tuple(draft.unplaced),
    )


def _ranking(draft: Draft, items: list[Item]) -> Ranking | None:
    if not draft.ranking:
        return None
    limit = draft.ranking.limit or (1 if draft.asks_for_one else None)
    by = read_items(draft.ranking.by)[-1] if draft.ranking.by else None
    if by and not any(item.words == by.words for item in items):
        # "Most borrowed" names no column, and so ranks by the count that is asked for.
        is_a_verb = phrase_of(by.words).is_only("past") and not any(
            has_term(one.words, by.words) for one in items
        )
        counts = referred_to(Item("", "count"), items) if is_a_verb else None
        by = referred_to(by, items) or counts or by
    shown = [item for item in items if not is_measure(item)]
    each = (item for words in draft.each for item in shown if _is_called(item, words))
    within = next(each, None) if limit and len(shown) > 1 else None
    return Ranking(by.words if by else "", draft.ranking.descending, limit, within.words if within else "")


def _is_called(item: Item, words: str) -> bool:
    return pieces(words) <= pieces(item.words) or bool(
        item.period and item.period == read_items(words)[-1].period
    )


def _uncompared(item: Item, items: list[Item]) -> Item:
    """With nothing to compare, "change in MRR" is a column's name."""
    has_basis = any(one.period for one in items) and any(is_measure(one) and not one.derived for one in items)
    return replace(item, derived=None, of="") if item.derived == "difference" and not has_basis else item


def _windows(draft: Draft, items: list[Item]) -> tuple[Window | None, Baseline | Window | None, list[Item]]:
    """The window, what it is compared with, and the items, each with its own where several are asked for."""
    firsts: dict[Window, Said] = {}
    for one in draft.windows:
        firsts.setdefault(one.window, one)
    said = list(firsts.values())
    said = [one for one in said if one.window.start] or [one for one in said if one.window.until]
    baseline: Baseline | None = draft.baseline or next((one.baseline for one in items if one.baseline), None)
    is_compared = (
        draft.compares or baseline or any(item.derived in ("growth", "difference") for item in items)
    )
    windows = [one.window for one in said] or _shared_windows(items)
    if len(windows) == 2 and is_compared:
        earlier, later = sorted(windows, key=_first_day)
        return later, earlier, items
    if len(windows) < 2:
        return next(iter(windows), None), baseline, items
    if _are_listed(said):
        draft.unplaced += draft.row_for_each
        return None, baseline, [one for item in items for one in _for_each(item, windows)]
    for other in said[1:]:
        _add_other_window(said[0], other, draft)
    return windows[0], baseline, items


def _first_day(window: Window) -> date:
    return resolve(window.start, date.today()) if window.start else date.min


def _are_listed(said: list[Said]) -> bool:
    """As 最近1天、7天、30天 are, and a title's window and another on a later line are not."""
    ends, sentences = {one.window.until for one in said}, {one.sentence for one in said}
    return len(ends) == len(sentences) == 1 and len({one.event for one in said} - {""}) < 2


def _add_other_window(first: Said, other: Said, draft: Draft) -> None:
    """上个月注册、近7天下单的用户 dates two events. Two windows for one event contradict each other."""
    if first.event and other.event and first.event != other.event:
        text = f"{other.event} {other.words}"
        draft.conditions.append(
            Condition(text, other.event, "between", other=other.words, window=other.window)
        )
    else:
        draft.doubts.append(Doubt(f"{first.words} / {other.words}", "two_windows"))


def _shared_windows(items: list[Item]) -> list[Window]:
    """The report's, if every measure says the same one, or the two that a growth compares."""
    own = list(dict.fromkeys(item.window for item in items if item.window and item.window.start))
    is_said_by_all = all(item.window or item.derived or item.baseline for item in items if is_measure(item))
    is_growth = len(own) == 2 and any(item.derived in ("growth", "difference") for item in items)
    return own if is_said_by_all and (len(own) == 1 or is_growth) else []


def _for_each(item: Item, windows: list[Window]) -> list[Item]:
    if item.window or not is_measure(item):
        return [item]
    language = language_of(item.name)
    return [
        replace(item, name=f"{item.name} ({describe_window(one, language)})", window=one) for one in windows
    ]
