"""The fields that running text asks for. Grammar proposes where a name starts and ends; evidence decides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from assetmatch.intake import grammar
from assetmatch.intake.evidence import Evidence
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import (
    LONGEST_NAME,
    OPTIONAL,
    REMARK,
    length,
    masked,
    pieces,
    read_name,
    split_conjunction,
)
from assetmatch.intake.scope import COMPARISON, RESTRICTION, leading_time_range


@dataclass
class Asked:
    fields: list[Wanted] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    adds: bool = False
    """It is worded as an addition to something asked before."""


def read_prose(text: str, source: str, evidence: Evidence, *, announced: bool = False) -> Asked:
    """With `announced`, a label has already said that fields follow."""
    asked = Asked(adds=bool(grammar.ADDS.search(text)))
    for sentence in grammar.SENTENCE.split(text):
        if sentence.strip() and not grammar.QUESTION.match(sentence):
            for clause in re.split(r"[；;]|\s(?:but|[-–—])\s|但是?", sentence):
                found = _Clause(asked, evidence, announced).read(clause)
                optional = OPTIONAL.search(masked(clause))
                asked.fields += [
                    replace(one, source=source, required=one.required and not optional) for one in found
                ]
    return asked


class _Clause:
    """Walks the pieces between commas. A list opens at a word of asking, and ends at what is no name."""

    def __init__(self, asked: Asked, evidence: Evidence, listing: bool) -> None:
        self._asked = asked
        self._evidence = evidence
        self._listing = listing
        self._named = False

    def read(self, text: str) -> list[Wanted]:
        for swap in grammar.SWAP.finditer(text):
            self._asked.dropped += [one.name for one in self._names(swap[swap.lastgroup or 0], 0)]
        text = grammar.SWAP.sub(lambda swap: "换成" if swap["zh"] else "add " if swap["en"] else "", text)
        text = "，".join(self._without_refusals(text))
        breakdowns = [
            one for by in grammar.BY.finditer(text) for one in self._breakdown(by["zh"] or by["en"])
        ]
        text = grammar.BY.sub(lambda by: "，需要" if by["zh"] else "", text)
        lists: list[tuple[bool, list[Wanted]]] = [(self._listing, [])]
        enumerated = {item for part in pieces(text, "，,：:") for item in pieces(part, "、")[1:-1]}
        for piece in pieces(text, "、，,：:"):
            names, opens = self._piece(piece, enumerated=piece in enumerated)
            self._named = bool(names)
            if opens or not names:
                lists.append((opens, []))
            lists[-1][1].extend(names)
            lists[-1] = lists[-1][0] or bool(grammar.ASKS_AFTER.search(piece)), lists[-1][1]
        kept = [names for asked, names in lists if len(names) > (0 if asked else 2)]
        # In "to check the rebates, send A and B", the first thing asked for is the purpose.
        single_first = len(kept) > 1 and len(kept[0]) == 1 < len(kept[1])
        if single_first and self._evidence(kept[0][0].name).field < 0.85:
            del kept[0]
        found = [one for names in kept for one in names]
        return breakdowns + found if found or grammar.ASKS.search(text) or grammar.SPLIT.search(text) else []

    def _without_refusals(self, text: str) -> Iterator[str]:
        refusing = False
        for piece in re.split("，", text):
            parts = pieces(piece, ",")
            for part in parts:
                refusal = grammar.REFUSES.search(masked(part))
                refusing = bool(refusal) or (
                    refusing and part is not parts[0] and not grammar.ASKS.search(part)
                )
                if not refusing:
                    yield part
                    continue
                after = part[refusal.end() :] if refusal else part
                if refusal and (turn := re.search(r" and (?=(?:add|include|send|give|show)\b)", after)):
                    yield after[turn.end() :]
                    after, refusing = after[: turn.start()], False
                subject = (
                    after
                    if length(after.strip("了啦")) >= 1 and after not in ("提供", "导出", "给了")
                    else part[: refusal.start() if refusal else 0]
                )
                names = (
                    one for item in pieces(subject.rstrip("就先也都 "), "、") for one in self._names(item, 0)
                )
                self._asked.dropped += [one.name for one in names]

    def _piece(self, piece: str, *, enumerated: bool) -> tuple[list[Wanted], bool]:
        """Its names, and whether it opens a list."""
        bare = masked(piece)
        asks = [
            ask
            for ask in grammar.ASKS.finditer(bare)
            if not bare.endswith((*"和及与", " and "), 0, ask.start())
        ]
        if RESTRICTION.match(piece) or COMPARISON.search(bare):
            self._asked.conditions.append(piece)
            self._listing = False
            return [], False
        # Within a list, a name may itself start with such a word, as 统计口径 does.
        is_name = (
            self._named
            and grammar.ASKS.match(piece)
            and length(piece) <= 2
            and self._evidence(piece).field > 0.9
        )
        if asks and not is_name:
            self._listing = True
            # "Send A and B with a note" asks twice; the last word of asking that leads to a name counts.
            for ask, following in reversed(list(zip(asks, [*asks[1:], None], strict=True))):
                if names := self._names(piece[ask.end() : following.start() if following else None], 0.2):
                    return names, True
            return [], True
        asked = self._listing or grammar.ASKS_AFTER.search(piece)
        names = self._names(piece, (0 if enumerated else 0.15) if asked else 0.35)
        self._listing = self._listing and bool(names)
        return names, False

    def _breakdown(self, text: str) -> list[Wanted]:
        return [one for item in pieces(text, "、,") for one in self._names(item, 0.2)]

    def _names(self, text: str, least: float) -> list[Wanted]:
        names = []
        brackets = REMARK.findall(text)
        text = grammar.TAIL.sub("", REMARK.sub("\0", _without_period(text)))
        for part in split_conjunction(text):
            part = re.sub(r"^.*的(?=[^\0]{2})", "", _without_filler(part))
            if (cut := grammar.PREPOSITION.search(part)) and (
                length(part) > 4 or self._evidence(part).field < 0.5
            ):
                part = part[: cut.start()]
            name = read_name(
                re.sub("\0", lambda _: brackets.pop(0) if brackets else "", _without_filler(part))
            )
            if (
                len(name.name) > 1
                and length(name.name) <= LONGEST_NAME
                and not grammar.NO_NAME.fullmatch(name.name)
            ):
                kinds = self._evidence(name.name)
                # A word such as 部门 is as often a form's key, but here it stands where a field does.
                likeness = kinds.field + 0.3 * (kinds.other + kinds.group)
                if likeness >= (max(least, 0.3) if kinds.note > 0.5 and least else least):
                    names.append(name)
        return names


def _without_filler(text: str) -> str:
    filler = grammar.FILLER.match(text)
    return text[filler.end() :] if filler else text


def _without_period(text: str) -> str:
    text = _without_filler(text)
    period = leading_time_range(text)
    if period and re.match(r"最?近\d+[天日][^的内]", text):
        return text  # A rolling window is part of a metric's name.
    return re.sub(r"^(?:内|以来)?的?|^['’]s", "", text[len(period) :]) if period else text
