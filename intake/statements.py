"""Reads what stands by itself: a heading, a `label: value` pair, or a passage of running text."""

import re
from collections.abc import Iterable

from assetmatch.intake.document import Line
from assetmatch.intake.evidence import Evidence, is_data
from assetmatch.intake.grammar import ANOTHER, ASKS, QUESTION, REFUSES
from assetmatch.intake.headings import role_of
from assetmatch.intake.labels import as_note, kind_of
from assetmatch.intake.labels import role_of as role_of_label
from assetmatch.intake.lists import Listed, doubted, read_list
from assetmatch.intake.names import length, split_label
from assetmatch.intake.outline import GUESSED_LABEL, GUESSED_TITLE, Outline, Strength
from assetmatch.intake.prose import read_prose
from assetmatch.intake.scope import find_time_range, is_time_range
from assetmatch.intake.spec.nouns import states_a_limit
from assetmatch.intake.spec.phrases import phrase_of
from assetmatch.intake.spec.wordings import as_exclusion, wording
from assetmatch.intake.worded import asks_for_figures, shapes_the_report

_ASIDES = ("time", "condition", "other", "definition", "need")


class StatementReader:
    def __init__(self, outline: Outline, evidence: Evidence) -> None:
        self._outline = outline
        self._evidence = evidence

    def heading(self, text: str, level: int = 0, *, firm: bool = False) -> None:
        """Without a `level`, the format did not mark it as a heading."""
        role = role_of(text, self._evidence, firm=firm or bool(level))
        if role != "title":
            self._outline.note(text, asks=role == "names")
        self._outline.open(text, role, level or (GUESSED_TITLE if role == "title" else GUESSED_LABEL))

    def pair(self, label: str, body: Line, *, in_form: bool = True) -> None:
        outline, kinds = self._outline, self._evidence(label)
        listed = read_list(body.text, body.source, self._evidence)
        stated = f"{label}：{body.text}"
        if not outline.filters(stated):
            return
        if not body.struck and _is_a_remark(label, body.text):
            outline.remark(as_note(label, body.text))
        elif not body.struck and kind_of(label) == "exclude" and states_a_limit(phrase_of(body.text)):
            outline.condition(as_exclusion(body.text))
        elif role_of_label(label) and listed.fields and not body.struck:
            self._announced(label, body, listed)
        elif body.struck or kinds.excluded > 0.4 or (REFUSES.search(label) and kinds.party < 0.5):
            outline.drop(one.name for one in listed.fields)
            outline.skip(body.source, f"not wanted: {body.text[:60]}")
        elif in_form and is_time_range(body.text) and kinds.other < 0.4 and kind_of(label) != "chatter":
            outline.period(body.text)
        elif kinds.likeliest in _ASIDES and not (listed.several and kinds.names > 0.2):
            self._aside(label, body, listed)
        elif kinds.request > 0.4 and not listed.several:
            outline.open(body.text, "title", GUESSED_TITLE)
        elif kinds.names > 0.4 or (listed.several and (kinds.title > 0.5 or not listed.in_words)):
            if kinds.title > 0.5 or ANOTHER.match(stated):
                outline.open(label, "title", GUESSED_TITLE)
            self._announced(label, body, listed)
        else:
            self.text(body, "other" if in_form and not listed.several else outline.role)

    def limits(self, texts: Iterable[str], source: str) -> None:
        """What a list holds beside its fields."""
        for text in texts:
            label, body = split_label(text)
            if body and find_time_range(body) == body:
                self._outline.period(body)
            elif body:
                self.pair(label, Line(body, source))
            elif find_time_range(text) == text:
                self._outline.period(text)
            elif not label:
                self._outline.condition(text)

    def text(self, line: Line, role: str) -> None:
        """`role` is what the label or the heading over it announces."""
        listed = read_list(line.text, line.source, self._evidence)
        likeness, fewest = {"names": (0.3, 2), "other": (0.75, 3)}.get(role, (0.6, 3))
        bare = not listed.in_words and len(listed.fields) >= fewest and listed.likeness > likeness
        if bare and not ASKS.search(listed.fields[0].name[:-2]):
            self._list(listed, line)
        elif role != "other" and _is_doubtful_list(line.text, listed):
            self._outline.add(listed.fields, Strength.WEAK)
        else:
            for passage in _passages(line.text):
                self._passage(passage, line, role)

    def _aside(self, label: str, body: Line, listed: Listed) -> None:
        kinds = self._evidence(label)
        if kinds.time > (0.3 if find_time_range(body.text) else 0.5):
            self._outline.period(body.text)
        elif kinds.condition > 0.4:
            for part in re.split(r"[；;\n]", body.text):
                self._outline.condition(part)
        else:
            # A description may hold the request itself, as a background does not.
            describes = kinds.likeliest == "definition" and len(listed.fields) > 2
            self.text(body, "definition" if describes else "other")

    def _announced(self, label: str, body: Line, listed: Listed) -> None:
        level = self._outline.current.level + 1
        self._outline.note(label, asks=True)
        self._outline.open(label, "names", level)
        if listed.in_words or not listed.fields:
            self.text(body, "names")
        else:
            self._list(listed, body)
        self._outline.close(level)

    def _list(self, listed: Listed, line: Line) -> None:
        fields = [doubted(one, self._evidence) for one in listed.fields]
        self._outline.add(fields, Strength.LIST if listed.likeness > 0.25 else Strength.WEAK)
        self.limits(listed.limits, line.source)

    def _passage(self, passage: str, line: Line, role: str) -> None:
        outline = self._outline
        asked = read_prose(passage, line.source, self._evidence, announced=role == "names")
        own_item = line.item and role != "names"
        another = asked.fields and (ANOTHER.match(passage) or (own_item and len(asked.fields) > 1))
        if another:
            outline.open("", "title", GUESSED_TITLE)
        rest = outline.note(passage, asks=bool(asked.fields))
        outline.drop(asked.dropped)
        for condition in asked.conditions if role != "other" else ():
            outline.condition(condition)
        likeness = max((self._evidence(one.name).field for one in asked.fields), default=0)
        if likeness > 0.5:
            clear = role != "other" and (len(asked.fields) > 1 or likeness > 0.9)
            strength = Strength.LIST if role == "names" else Strength.PROSE if clear else Strength.WEAK
            outline.add(asked.fields, strength, passage, adds=asked.adds and not (own_item or another))
        elif role != "other" and ASKS.search(passage) and asks_for_figures(passage):
            outline.ask(passage, Strength.PROSE)
        elif length(rest) > 2 and role == "other":
            outline.background(passage)
        elif length(rest) > 2:
            outline.add((), Strength.QUESTION, passage)


def _is_a_remark(label: str, body: str) -> bool:
    """A line labelled 说明 or "Notes" may as well hold the request itself, or nothing that matters."""
    kind = kind_of(label)
    if kind == "note":
        return bool(wording("definition_label").search(label)) or shapes_the_report(body)
    return kind in ("order", "time_basis", "comparison") or (kind == "source" and "_" in body)


def _is_doubtful_list(text: str, listed: Listed) -> bool:
    """Only two names, or names with numbers in them, which the classifier takes for sample values."""
    names = [one.name for one in listed.fields]
    if listed.in_words or len(names) < 2 or listed.limits or any(map(is_data, names)):
        return False
    if ASKS.search(text) or QUESTION.match(text) or text.endswith(("。", "？", "?", ".")):
        return False
    return listed.likeness > 0.6 or all(re.search(r"\d", name) for name in names)


def _passages(text: str) -> list[str]:
    """Cut where a sentence opens another request."""
    ends = (end.end() for end in re.finditer(r"[。；;：:]|[.?!] ", text))
    starts = [0, *(end for end in ends if ANOTHER.match(text, end))]
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
