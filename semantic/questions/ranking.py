"""The order of a question's rows, and how many of them it wants."""

import re
from dataclasses import dataclass, field

from assetmatch.intake.spec.rankings import IN_TIME
from assetmatch.semantic.intent import PERIOD, OrderBy
from assetmatch.semantic.questions.tokens import Sentence, Token, unclear

_GROUPS = ("dimension", "unit")


@dataclass
class Ranking:
    order: OrderBy | None = None
    top_n: int | None = None
    key: list[Token] = field(default_factory=list)
    """Where a metric is named in order to rank by it."""
    targets: list[Token] = field(default_factory=list)
    """The dimensions or the period that are ranked."""


def read_ranking(sentence: Sentence, groups: list[Token]) -> Ranking:
    """`groups` are those already read from "by ..."."""
    ranks, sorts = sentence.all("top", "most"), sentence.all("sort", "direction")
    if not ranks and not sorts:
        return Ranking()
    if in_time := [one for one in sentence.all("direction") if _is_in_time(sentence, one)]:
        if (
            ranks
            or _keys(sentence)
            or len(sentence.all("direction")) > 1
            or {one.kind for one in groups} <= {"dimension"}
        ):
            raise unclear(f"'{in_time[0].text}' orders periods. Ask for a grain, and for no other order.")
        for token in sorts:
            token.placed = True
        return Ranking(OrderBy(PERIOD, in_time[0].meaning))
    ranking = Ranking(key=_keys(sentence))
    fields = {one.meaning if one.kind != "unit" else PERIOD for one in ranking.key or sentence.all("metric")}
    if len(fields) != 1:
        raise unclear("Say which one metric the rows are ranked by.", sorted(fields))
    # In 最低的前3个, 前 only counts; the superlative gives the direction.
    ways = {one.meaning for one in sentence.all("most", "direction")}
    ways |= {one.meaning for one in sentence.all("top") if one.meaning == "asc" or not sentence.all("most")}
    if len(ways) > 1:
        raise unclear("The rows are asked for in two orders. Give one.")
    by_group = any(one.kind in _GROUPS for one in ranking.key)
    ranking.order = OrderBy(fields.pop(), ways.pop() if ways else "asc" if by_group else "desc")
    for token in (*ranks, *sorts, *ranking.key):
        token.placed = True
    if ranks:
        _read_cut(sentence, ranking, groups)
    return ranking


def _is_in_time(sentence: Sentence, direction: Token) -> bool:
    """Such as "newest first", and 按月份降序 after 每月."""
    unit = sentence.beside(direction, -1, ("sort",))
    by_unit = unit.kind == "unit" and sentence.beside(unit, -1).text in ("按", "按照")
    is_said_twice = len(sentence.all("unit", "grain")) > 1
    return (by_unit and is_said_twice) or bool(re.search(IN_TIME, direction.text.lower()))


def _keys(sentence: Sentence) -> list[Token]:
    keys = []
    for token in sentence.all("metric", *_GROUPS):
        before, after = sentence.beside(token, -1, ("total",)), sentence.beside(token, 1)
        sorted_by = before.kind == "sort" and before.text.isascii()
        if token.kind != "metric":
            keys += [token] if sorted_by else []
        elif before.kind == "by" and before.text.lower() in ("by", "按", "按照"):
            before.placed = True
            keys.append(token)
        elif sorted_by or (before.kind == "most" and before.text.isascii()):
            keys.append(token)
        elif after.kind in ("most", "top", "sort") and not after.text.isascii():
            # Which of "收入和销量最高" ranks is not said.
            listed = before.kind in ("and", "comma") and sentence.beside(before, -1).kind == "metric"
            keys += [token, sentence.beside(before, -1)] if listed else [token]
    return keys


def _read_cut(sentence: Sentence, ranking: Ranking, groups: list[Token]) -> None:
    skipped, pairs = ("link", "having", "is", "from"), sentence.all("pairs")
    for token in sentence.all(*_GROUPS):
        before, after = sentence.beside(token, -1, ("link", "pairs")), sentence.beside(token, 1, skipped)
        joiners = ("link", "and", "comma")
        paired = bool(pairs) and sentence.beside(token, -1, joiners) in ranking.targets
        ranked = before.kind in ("number", "top", "most", "which") or (
            after.kind == "most" and after.text.isascii()
        )
        if (ranked or paired) and not token.placed:
            token.placed = True
            ranking.targets.append(token)
    for count in sentence.all("number")[:1]:
        before, after = sentence.beside(count, -1, ("link",)), sentence.beside(count, 1, ("link",))
        if before.kind in ("top", "most") or after in ranking.targets:
            count.placed, ranking.top_n = True, int(count.meaning)
    for word in pairs:
        word.placed = len(ranking.targets) > 1
    if len(ranking.targets) + len(groups) != 1 and (groups or not pairs or not ranking.targets):
        raise unclear(
            "Rank one dimension or period at a time: a cut is over all rows, and not within groups."
        )
    target = (*ranking.targets, *groups)[0]
    if (
        target.kind == "unit"
        and not ranking.key
        and any(not one.text.isascii() for one in sentence.all("top"))
    ):
        raise unclear("That may mean the first periods or the best ones. Give their dates, or say 最高的.")
    if ranking.top_n is None:
        several = (
            target.plural
            or any(one.plural for one in pairs)
            or any(one.text == "哪些" for one in sentence.all("which"))
        )
        if several or not ranking.targets or not sentence.all("most"):
            raise unclear("Say how many rows you want, as in 'top 5'.")
        ranking.top_n = 1
