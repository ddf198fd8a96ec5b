"""What the clauses said, made into one spec: repeats merged, definitions attached, conflicts noted."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from msgspec.structs import replace

from assetmatch.intake.spec.calendar import Window, describe_window, resolve
from assetmatch.intake.spec.formulas import operands, read_formula
from assetmatch.intake.spec.items import define, is_measure, read_items
from assetmatch.intake.spec.model import (
    Baseline,
    Condition,
    Doubt,
    Formula,
    Item,
    Operand,
    Operation,
    Ranking,
    Spec,
)
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.normalise import language_of
from assetmatch.vocab.segment import stem


@dataclass
class Draft:
    items: list[Item] = field(default_factory=list)
    headed: list[Item] = field(default_factory=list)
    """What a sentence asks for at its head. It counts only if no list or measure is given."""
    mentioned: list[Item] = field(default_factory=list)
    """Groupings in a title, which count only if the list has none."""
    has_list: bool = False
    subject: list[str] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    definitions: list[tuple[str, str]] = field(default_factory=list)
    times: list[tuple[str, str]] = field(default_factory=list)
    """Words of an item's name, and the event that dates it."""
    windows: list[tuple[str, Window]] = field(default_factory=list)
    time: str = ""
    event: str = ""
    is_current: bool = False
    compares: bool = False
    baseline: Baseline | None = None
    ranking: Ranking | None = None
    ranked: str = ""
    """The things that it ranks."""
    shape: Literal["rows", "totals"] | None = None
    remarks: list[str] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    chatter: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)


def settled(draft: Draft) -> Spec:
    items = _defined(_merged(_all_items(draft)), draft)
    window, baseline, items = _windows(draft, items)
    ranking = draft.ranking
    groups = [item for item in items if item.role == "group" and item.implied]
    if ranking and ranking.limit and groups and sum(not is_measure(item) for item in items) > len(groups):
        ranking = replace(ranking, within=groups[0].words)
    return Spec(
        items=tuple(items),
        subject=tuple(filter(None, draft.subject)),
        conditions=tuple(dict.fromkeys(draft.conditions)),
        kept=tuple(draft.kept),
        window=window,
        time=draft.time,
        event=draft.event,
        baseline=baseline,
        ranking=ranking,
        shape=draft.shape,
        remarks=tuple(draft.remarks),
        tables=tuple(dict.fromkeys(draft.tables)),
        chatter=tuple(draft.chatter),
        doubts=tuple(dict.fromkeys(draft.doubts)),
        unplaced=tuple(draft.unplaced),
    )


def _all_items(draft: Draft) -> list[Item]:
    is_all = not draft.has_list and not any(map(is_measure, draft.items))
    items = [*draft.items, *(draft.headed if is_all else ())]
    ranked = read_items(draft.ranking.by)[-1] if draft.ranking and draft.ranking.by else None
    if ranked and is_measure(ranked):
        items.append(replace(ranked, implied=True))
    things = [Item(draft.ranked, draft.ranked, implied=True)] if draft.ranked and draft.ranking and draft.ranking.limit else []
    if all(is_measure(item) or (item.implied and item.role == "group") or wording("bare_name").fullmatch(item.words) for item in items):
        items = [*(one for one in things if not is_measure(one)), *items]
    if all(map(is_measure, items)):
        items = [*(one for one in draft.mentioned if one not in items), *items]
    return sorted(items, key=lambda item: not (item.implied and item.role == "group"))


def pieces(words: str) -> set[str]:
    """Stems and characters, by which one name is seen to repeat another."""
    words = wording("bare_name", after="$").sub("", words) or words
    return {stem(piece) for piece in re.findall(r"[a-z0-9]+|\w", words.lower())} - {"the", "of", "的", "s"}


def _merged(items: list[Item]) -> list[Item]:
    """A chat names a thing twice: 每个二级部门…给部门名称. The fuller words serve for both."""
    kept: list[Item] = []
    for item in items:
        if wording("bare_name").fullmatch(item.words) and any(one.implied and not one.period and not is_measure(one) for one in kept):
            continue
        twins = [at for at, other in enumerate(kept) if _repeats(item, other)]
        if not twins:
            kept.append(item)
            continue
        for at in twins if item.implied and is_measure(item) else twins[:1]:
            listed, said = (kept[at], item) if item.implied else (item, kept[at])
            fuller = said if pieces(said.words) > pieces(listed.words) else listed
            kept[at] = replace(
                listed,
                words=fuller.words,
                aggregation=fuller.aggregation,
                of=fuller.of,
                role=listed.role or said.role,
                remark=listed.remark or said.remark,
                formula=listed.formula or said.formula,
                implied=said.role == "group" or listed.implied,
            )
    return kept


def _repeats(item: Item, other: Item) -> bool:
    if not (item.implied or other.implied) or item.derived or other.derived:
        return False
    if item.period or other.period:
        return item.period == other.period
    ours, theirs = pieces(item.words), pieces(other.words)
    return is_measure(item) == is_measure(other) and (ours <= theirs or theirs <= ours)


def _defined(items: list[Item], draft: Draft) -> list[Item]:
    formulas = {term.lower(): formula for term, body in draft.definitions if (formula := read_formula(body))}
    for term, body in draft.definitions:
        own = [at for at, item in enumerate(items) if term.lower() in (item.words.lower(), item.of.lower())]
        partly = [at for at, item in enumerate(items) if term.lower() in item.words.lower() and is_measure(item)]
        is_operand = any(term.lower() == one.words.lower() for f in formulas.values() for one in operands(f))
        for at in own or ([] if term.lower() in formulas and len(partly) > 1 else partly):
            items[at] = define(items[at], body, term)
        if not (own or partly or is_operand):
            draft.unplaced.append(f"{term} = {body}")
    named = {item.words.lower() for item in items}
    inner = {term: formula for term, formula in formulas.items() if term not in named}
    for at, item in enumerate(items):
        time = next((event for term, event in draft.times if pieces(term) <= pieces(item.words)), item.time)
        items[at] = replace(item, time=time, formula=item.formula and _substituted(item.formula, inner))
    return items


def _substituted(formula: Formula, inner: dict[str, Formula]) -> Formula:
    if isinstance(formula, Operation):
        return Operation(formula.operator, _substituted(formula.left, inner), _substituted(formula.right, inner))
    return inner.get(formula.words.lower(), formula) if isinstance(formula, Operand) else formula


def _windows(draft: Draft, items: list[Item]) -> tuple[Window | None, Baseline | Window | None, list[Item]]:
    """The window, what it is compared with, and the items, each with its own where several are asked for."""
    spans = {window: words for words, window in reversed(draft.windows) if window.start}
    open_ended = [window for _, window in draft.windows if not window.start and window.until]
    windows = [window for _, window in draft.windows if window in spans] or open_ended
    windows = list(dict.fromkeys(windows))
    own = list(dict.fromkeys(item.window for item in items if item.window and item.window.start))
    baseline: Baseline | Window | None = draft.baseline or next((one.baseline for one in items if one.baseline), None)
    if not windows and (len(own) == 1 or any(item.derived == "growth" for item in items)):
        is_shared = all(item.window or item.derived or item.baseline for item in items if is_measure(item))
        windows = own if is_shared else []
    if len(windows) == 2 and (draft.compares or baseline or any(item.derived for item in items)):
        earlier, later = sorted(windows, key=lambda one: resolve(one.start, date.today()) if one.start else date.min)
        return later, earlier, items
    if len(windows) > 1:
        if len({window.until for window in windows}) > 1:
            draft.doubts.append(Doubt(" / ".join(spans.get(one, "") for one in windows), "two_windows"))
            return windows[0], baseline, items
        return None, baseline, [one for item in items for one in _for_each(item, windows)]
    return next(iter(windows), None), baseline, items


def _for_each(item: Item, windows: list[Window]) -> list[Item]:
    if item.window or not is_measure(item):
        return [item]
    language = language_of(item.name)
    return [replace(item, name=f"{item.name} ({describe_window(one, language)})", window=one) for one in windows]
