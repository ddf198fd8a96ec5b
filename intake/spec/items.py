"""A wanted name taken apart: its window, grouping, aggregation, share or comparison, and its definition."""

from msgspec.structs import replace

from assetmatch.intake.spec.calendar import Unit, describe_window
from assetmatch.intake.spec.dating import with_its_grammar
from assetmatch.intake.spec.formulas import read_formula, read_ratio
from assetmatch.intake.spec.groups import Group, split_groups
from assetmatch.intake.spec.model import Aggregation, Baseline, Item, Role
from assetmatch.intake.spec.nouns import names_a_measure
from assetmatch.intake.spec.phrases import Phrase, phrase_of
from assetmatch.intake.spec.questions import read_question
from assetmatch.intake.spec.windows import FoundWindow
from assetmatch.intake.spec.wordings import cut, pattern, tidy, wording
from assetmatch.vocab.normalise import language_of, plain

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
"""A name of a period, with the event that it is the period of."""
_NO_EVENT = r"统计|数据|业务|自然|所属|\b(?:the|calendar|report(?:ing)?)\b"
_ENDS_NO_EVENT = r"\b(?:per|by|each|this|that|last|of|for|in|both)$"
_ARTICLE = r"^(?:(?:the|their|its|our|an?) |的)+"
_OF_ALL_ROWS = r"divide ?\( ?\[([^\]]+)\] ?, ?calculate ?\(.*\ball\w* ?\("
"""A share, in DAX."""


def read_items(name: str, definition: str = "", role: Role = "", required: bool = True) -> list[Item]:
    """Usually one. 最近1/7/30日各城市支付金额 is a grouping and three measures."""
    items = items_named(phrase_of(name), role, plain(definition))
    own = plain(name).strip()
    return [
        one if one.implied else replace(one, name=one.name.replace(own, name), required=required)
        for one in items
    ]


def items_named(name: Phrase, role: Role = "", definition: str = "") -> list[Item]:
    remarks = [*(token.inner for token in name if token.is_("aside")), definition]
    words, windows = _without_windows(name.dropping("aside") or name)
    if role == "group" and (grain := words.strip_start("one_row").strip_end("group_verb")).is_only("period"):
        return [replace(group_item(group), name=name.text) for group in split_groups(grain)[0]]
    dated = next((one for one in remarks if one and phrase_of(one).is_only("dates")), "")
    if dated and not windows and role != "group":
        windows, remarks = phrase_of(dated).tokens[0].windows, [one for one in remarks if one != dated]
    groups: list[Group] = []
    if question := read_question(words):
        text, role = question.words, role or ("measure" if question.is_measure else "")
    else:
        groups, words = _without_groups(words, role)
        text = tidy((words.strip_start("determiner", "de", "auxiliary") or words).words) or name.text
    role = role or ("measure" if groups and words.closing("plural") else "")
    spelled = name.strip_start("possessive").text or name.text
    item = define(_taken_apart(Item(spelled, text, role)), "; ".join(dict.fromkeys(filter(None, remarks))))
    item = as_a_share(item) if groups else item
    items = [_for_window(item, one, is_alone=len(windows) == 1) for one in windows]
    return [*(replace(group_item(group), implied=True) for group in groups), *(items or [item])]


def as_a_share(item: Item) -> Item:
    """By some group, "Ticket %" is each group's share of the tickets. "Margin %" is a rate of its own."""
    of = item.words.rstrip("% ")
    if not item.words.endswith("%") or not of or item.derived or wording("own_percentage").search(of):
        return item
    return replace(item, words=f"{of} share", derived="share", of=of)


def group_item(group: Group) -> Item:
    if group.period:
        return Item(group.name, group.name, "group", period=group.period)
    return items_named(phrase_of(group.name), "group")[-1]


def _without_windows(words: Phrase) -> tuple[Phrase, tuple[FoundWindow, ...]]:
    found = words.find("dates", "all_time")
    if not found or any(one.doubt for one in words.tokens[found.at].windows):
        return words, ()
    rest = words.without(with_its_grammar(words, found))
    return (
        (rest, words.tokens[found.at].windows) if rest.strip_start("determiner").has_content else (words, ())
    )


def _without_groups(words: Phrase, role: Role) -> tuple[list[Group], Phrase]:
    """各城市支付金额 and "orders by channel" hold one. "Price per unit" and "created by" do not."""
    if role == "group":
        named = words.strip_start("one_row", "one_each").strip_start("by", "each")
        return [], (named if len(named) == len(words) else named.strip_end("group_verb", "one_row")) or words
    if words.is_chinese:
        is_grouped = bool(words.opening("each", "period"))
    else:
        by = words.next_of("by", "period")
        is_by = words[by : by + 1].text.lower().startswith("by") and not words.is_at(by - 1, "past")
        is_grouped = is_by and (names_a_measure(words[:by]) or words.is_at(by - 1, "plural", "sign"))
    groups, rest = split_groups(words) if is_grouped else ([], words)
    return (groups, rest) if rest.has_content else ([], words)


def _for_window(item: Item, found: FoundWindow, *, is_alone: bool) -> Item:
    if found.kind in ("year_before", "period_before"):
        return replace(item, baseline=found.kind)
    if is_alone:
        return replace(item, window=found.window)
    name = f"{item.words} ({describe_window(found.window, language_of(item.name))})"
    return replace(item, name=name, window=found.window)


def define(item: Item, definition: str, defined: str = "") -> Item:
    """With a formula, if a clause of the definition is one, and the rest as its remark."""
    remarks = [item.remark]
    read = read_ratio if wording("rate").search(item.words) else read_formula
    for clause in filter(None, map(tidy, definition.split(";"))):
        body = clause.partition("=")[2] or clause
        if share := pattern(_OF_ALL_ROWS).search(body):
            item = replace(item, derived="share", of=share[1])
        elif item.role != "group" and (formula := read(body)):
            # A comparison is worked out from the windows, which its formula only spells out.
            is_compared = item.derived == "growth" or (item.derived and item.baseline)
            item = item if is_compared else replace(item, formula=formula)
        elif (basis := wording("remark_on_time").fullmatch(clause)) and not item.period:
            item = replace(item, time=next(filter(None, basis.groups())))
        elif wording("distinct").fullmatch(clause):
            item = replace(item, aggregation="distinct", of=item.of or item.words)
        else:
            remarks.append(clause)
    return replace(
        item, remark="; ".join(dict.fromkeys(filter(None, remarks))), defined=defined or item.defined
    )


def baseline_in(text: str) -> Baseline | None:
    if wording("year_on_year").search(text):
        return "year_before"
    return "period_before" if wording("period_on_period").search(text) else None


def is_measure(item: Item) -> bool:
    """As far as its words say."""
    if item.role == "group" or item.period:
        return False
    is_said = item.role == "measure" or item.aggregation or item.formula or item.derived
    return bool(is_said or wording("measure_word").search(item.words))


def aggregation_in(words: str) -> tuple[Aggregation | None, str]:
    """How the words aggregate, and what."""
    for name, aggregation in _AGGREGATIONS.items():
        if (found := wording(name).search(words)) and (rest := cut(words, *found.span())):
            rest = pattern(_ARTICLE).sub("", rest) or rest
            rest = pattern("(?<=[一-鿿]) (?=[一-鿿])").sub("", rest.replace(" 额", " 金额"))
            is_a_verb = pattern(r"(?:we )?(?:\w+ed|paid|spent|sold)").fullmatch(rest)
            return aggregation, f"amount {rest}" if is_a_verb else rest
    return None, ""


def _is_derived(words: str) -> bool:
    return bool(wording("growth").search(words) or wording("share").search(words))


def _taken_apart(item: Item) -> Item:
    words = item.words
    for unit, spelled in _PERIODS.items():
        if found := pattern(spelled).fullmatch(words):
            event = next(filter(None, found.groups()), "")
            if not pattern(_ENDS_NO_EVENT).search(event) and not _is_derived(words):
                return replace(item, period=unit, time=tidy(pattern(_NO_EVENT).sub("", event)))
    if item.role == "group":
        return item
    if found := wording("share").search(words):
        return replace(item, derived="share", of=pattern("的$|'s$").sub("", cut(words, *found.span())))
    if found := wording("growth").search(words):
        is_amount = words.endswith(("额", "量"), found.start())
        of = cut(words, found.start(), len(words) if is_amount else found.end())
        return replace(
            item, derived="difference" if is_amount else "growth", of=of, baseline=baseline_in(words)
        )
    if found := wording("difference").search(words):
        return replace(item, derived="difference", of=cut(words, *found.span()), baseline=baseline_in(words))
    aggregation, of = aggregation_in(words)
    return replace(item, aggregation=aggregation, of=of)
