"""A wanted name taken apart: its window, grouping, aggregation, share or comparison, and its definition."""

from msgspec.structs import replace

from assetmatch.intake.spec.calendar import Unit, describe_window
from assetmatch.intake.spec.formulas import read_formula
from assetmatch.intake.spec.groups import split_groups
from assetmatch.intake.spec.model import Aggregation, Baseline, Item, Role
from assetmatch.intake.spec.windows import find_windows
from assetmatch.intake.spec.wordings import cut, pattern, tidy, wording
from assetmatch.vocab.normalise import language_of, plain

BRACKETS = r"\s*\(((?:[^()]|\([^()]*\))*)\)"
_AGGREGATIONS: dict[str, Aggregation] = {
    "average": "avg",
    "maximum": "max",
    "minimum": "min",
    "distinct": "distinct",
    "sum": "sum",
}
_PERIODS: dict[Unit, str] = {
    "month": r"(.*?)(?:年月|月份|月度)|月|(?:(.*) )?month|month of (?!the year)(.*)",
    "quarter": r"(.*?)季度|(?:(.*) )?quarter|quarter of (.*)",
    "year": r"(.*?)(?:年份|年度)|年|(?:(.*) )?year|year of (.*)",
    "week": r"(?:自然)?周|(?:(?!day )(.*) )?week(?: starting| commencing| start(?: date)?)?|week of (.*)",
    "day": r"(?:统计|数据|业务)?日期|天|日|(?:report(?:ing)? |calendar )?(?:date|day)",
}
_NO_EVENT = r"统计|数据|业务|自然|所属|\b(?:the|calendar|report(?:ing)?)\b"
_LEADING = r"^(?:(?:the|their|its|our|an?|each|his|her) |[这那][些个]?|其|对应的?|的|有(?![效无限]))+"


def read_items(name: str, definition: str = "", role: Role = "", required: bool = True) -> list[Item]:
    """Usually one. 最近1/7/30日各城市支付金额 is a grouping and three measures."""
    text = plain(name)
    remark = "; ".join(dict.fromkeys(filter(None, [*pattern(BRACKETS).findall(text), plain(definition)])))
    words = tidy(pattern(BRACKETS).sub(" ", text)) or tidy(text)
    item = Item(name, words, role, required=required)
    windows = [one for one in find_windows(words) if one.kind != "now" and one.until - one.at < len(words)]
    windows = [one for one in windows if one.at == windows[0].at and not one.doubt]
    if windows:
        words = pattern(r" (?:for|in|over)(?: the)?$|^(?:the |'s )").sub("", cut(words, windows[0].at, windows[0].until))
    groups: list[Item] = []
    if role != "group" and not wording("share").search(words):
        groups, rest = split_groups(words, leading_only=True)
        groups, words = (groups, rest) if rest else ([], words)
    elif role == "group":
        words = pattern(r"^(?:按照?|各|by )").sub("", words)
    item = define(_taken_apart(replace(item, words=pattern(_LEADING).sub("", words) or words)), remark)
    items = []
    for found in windows:
        if found.kind in ("year_before", "period_before"):
            items.append(replace(item, baseline=found.kind))
        elif len(windows) > 1:
            own = f"{item.words} ({describe_window(found.window, language_of(name))})"
            items.append(replace(item, name=own, window=found.window))
        else:
            items.append(replace(item, window=found.window))
    return [*map(as_group, groups), *(items or [item])]


def as_group(item: Item) -> Item:
    return item if item.period else _taken_apart(replace(item, role="group"))


def define(item: Item, definition: str, defined: str = "") -> Item:
    """With a formula, if a clause of the definition is one, and the rest as its remark."""
    remarks = [item.remark]
    for clause in filter(None, map(tidy, definition.split(";"))):
        body = clause.partition("=")[2] or clause
        if item.role != "group" and not item.derived and (formula := read_formula(body)):
            item = replace(item, formula=formula)
        elif item.derived and (formula := read_formula(body)) and not pattern(r"calculate|all\(").search(body):
            item = replace(item, formula=formula) if item.derived == "share" else item
        elif wording("distinct").fullmatch(clause):
            item = replace(item, aggregation="distinct", of=item.of or item.words)
        else:
            remarks.append(clause)
    return replace(item, remark="; ".join(filter(None, remarks)), defined=defined or item.defined)


def baseline_in(text: str) -> Baseline | None:
    if wording("year_on_year").search(text):
        return "year_before"
    return "period_before" if wording("period_on_period").search(text) else None


def is_measure(item: Item) -> bool:
    """As far as its words say."""
    said = item.role == "measure" or item.aggregation or item.formula or item.derived
    return bool(item.role != "group" and not item.period and (said or wording("measure_word").search(item.words)))


def aggregation_in(words: str) -> tuple[Aggregation | None, str]:
    """How the words aggregate, and what."""
    for name, aggregation in _AGGREGATIONS.items():
        if (found := wording(name).search(words)) and (rest := cut(words, *found.span())):
            rest = pattern(_LEADING).sub("", rest) or rest
            return aggregation, f"amount {rest}" if pattern(r"(?:we )?(?:\w+ed|paid|spent|sold)|what .*").fullmatch(rest) else rest
    return None, ""


def _taken_apart(item: Item) -> Item:
    words = item.words
    for unit, spelled in _PERIODS.items():
        if found := pattern(spelled).fullmatch(words):
            event = tidy(pattern(_NO_EVENT).sub("", next(filter(None, found.groups()), "")))
            if not pattern(r"\b(?:per|by|each|this|last|of|for|in|both)$").search(event):
                return replace(item, period=unit, time=event)
    if item.role == "group":
        return item
    if found := wording("share").search(words):
        of = cut(words, *found.span())
        return replace(item, derived="share", of=pattern(r"^以及|的$|'s$|是?多[大少]$").sub("", of))
    if found := wording("growth").search(words):
        is_amount = pattern("[额量]$").search(words[found.start() :])
        of = cut(words, found.start(), len(words) if is_amount else found.end())
        return replace(item, derived="difference" if is_amount else "growth", of=of, baseline=baseline_in(words))
    if found := wording("difference").search(words):
        return replace(item, derived="difference", of=cut(words, *found.span()), baseline=baseline_in(words))
    aggregation, of = aggregation_in(words)
    return replace(item, aggregation=aggregation, of=of)
