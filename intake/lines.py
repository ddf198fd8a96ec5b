"""Reads lines: headings, `label: value` pairs, lists with a name to a line, and running text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from assetmatch.intake.document import Line
from assetmatch.intake.evidence import Evidence, Kinds
from assetmatch.intake.lists import TICKED, UNTICKED, read_list
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import LONGEST_NAME, MARKER, length, read_name, split_label, unmarked
from assetmatch.intake.outline import GUESSED_LABEL, GUESSED_TITLE, Outline, Strength
from assetmatch.intake.prose import ASKS, REFUSES, read_prose
from assetmatch.intake.scope import COMPARISON, find_time_range

DECORATED = re.compile(
    r"[【\[<《=—-]{1,5}[^【\[]+[】\]>》=—-]$|[一二三四五六七八九十]{1,2}[、.．]|[(（][一二三四五六七八九十][)）]"
)
"""Set off as headings are."""
_ANOTHER = re.compile(
    r"第[一二三四五六七八九][个份张件块是，,、：:]|另一[个份张件]|还有一[个份张件](?:需求|表|事|报表)|其[一二三][，,是]|[一二三四]是"
    r"|(?:first|second|third|fourth)(?:ly)?[,:]|separately\b|(?:a|the|my) (?:second|third|other|separate) (?:\w+ )?(?:request|report|extract|one|file|pull)",
    re.IGNORECASE,
)
_FOLLOWING = re.compile(r"如下|以下|下面|下列|这些|这几|following|below|these|after|\bper\b", re.IGNORECASE)
_LABEL_ROLES = ("names", "definition", "time", "condition", "excluded", "other")


def doubted(field: Wanted, kinds: Kinds) -> Wanted:
    return replace(field, doubt="It does not look like a field's name.") if kinds.field < 0.15 else field


class LineReader:
    def __init__(self, outline: Outline, evidence: Evidence) -> None:
        self._outline = outline
        self._evidence = evidence
        self._run: list[Line] = []
        self._label_used = False

    def read(self, lines: Sequence[Line], *, before_table: bool = False) -> None:
        some_unticked = any(line.text[0] in UNTICKED for line in lines) and any(
            line.text[0] in TICKED for line in lines
        )
        lines = _nested(lines)
        for at, line in enumerate(lines):
            following = lines[at + 1 : at + 4]
            if line.struck or (
                some_unticked and line.text[0] in UNTICKED and not set(line.text) & set(TICKED)
            ):
                self._outline.skip(
                    line.source, f"'{line.text}' is {'struck out' if line.struck else 'not ticked'}"
                )
                continue
            if self._ends_run(line):
                self._end_run()
                if self._label_used and not line.item:
                    self._outline.close(GUESSED_LABEL)
            if line.heading:
                self._marked_heading(line)
            elif self._run and line.indent > self._run[-1].indent and self._run[-1].item:
                self._run[-1] = replace(self._run[-1], text=f"{self._run[-1].text}: {line.text}")
            elif self._is_heading(line, following, before_table and len(following) < 3):
                self.heading(
                    line.text, firm=(before_table and not following) or (line.item and not line.indent)
                )
            else:
                self._line(line)
        self._end_run()

    def heading(self, text: str, level: int = 0, *, firm: bool = False) -> None:
        """Without a `level`, the format did not mark it as a heading."""
        self._end_run()
        role = self.role_of(text, firm=firm or bool(level))
        if role != "title":
            self._outline.note(text, asks=role == "names")
        self._outline.open(text, role, level or (GUESSED_TITLE if role == "title" else GUESSED_LABEL))
        self._label_used = False

    def role_of(self, text: str, *, firm: bool) -> str:
        """A `firm` heading opens a requirement unless it is clearly something else."""
        kinds = self._evidence(text)
        if REFUSES.search(text) and not ASKS.search(REFUSES.sub("", text)[4:]):
            return "excluded"
        if _ANOTHER.match(text) or kinds.title + kinds.request > 0.5:
            return "title"
        role = max(_LABEL_ROLES, key=lambda one: getattr(kinds, one))
        if getattr(kinds, role) > (0.6 if firm and role == "other" else 0.45):
            return role
        if text.endswith((":", "：")) and (ASKS.search(text) or _FOLLOWING.search(text)):
            return "names"
        return "title" if kinds.group < 0.7 and (firm or kinds.title > kinds.group + 0.1) else "group"

    def _marked_heading(self, line: Line) -> None:
        self._end_run()
        if self._evidence(line.text).field > 0.4:
            self._outline.close(line.heading)
            self._outline.add([read_name(line.text, line.source)], Strength.WEAK)
        self.heading(line.text, line.heading)

    def _ends_run(self, line: Line) -> bool:
        if not self._run:
            return line.after_gap
        last = self._run[-1]
        if line.indent > last.indent:
            return False
        spaced_list = len(self._run) == 1 or last.after_gap or line.item
        return line.item != last.item or (line.after_gap and not spaced_list)

    def _is_heading(self, line: Line, following: Sequence[Line], before_table: bool) -> bool:
        label, body = split_label(line.text)
        if label and not body:
            return True
        kinds = self._evidence(line.text)
        if not (following or before_table) or length(line.text) > 3 * LONGEST_NAME:
            return False
        if label and (kinds.title < 0.5 or len(read_list(body, "", self._evidence).fields) > 1):
            return False
        below = [one for one in following if one.indent > line.indent or (one.item and not line.item)]
        if below and below[0] is following[0]:
            over_fields = fmean(read_list(one.text, "", self._evidence).likeness for one in below) > 0.5
            if over_fields and not re.search(r"[。.!！?？]$", line.text):
                return True
        if line.item and not self._run and following and not following[0].item and length(line.text) < 6:
            if not label and len(read_list(following[0].text, "", self._evidence).fields) > 1:
                return True
        defined = [read_name(one.text).definition for one in (line, *following)]
        if len(following) > 2 and not (self._run or line.item or defined[0]) and all(defined[1:]):
            return kinds.field < 0.9
        if DECORATED.match(line.text):
            return not any(DECORATED.match(one.text) for one in (*following[:1], *self._run[-1:]))
        if line.item and following and following[0].item and following[0].indent == line.indent:
            return False
        if before_table and not following and kinds.note + kinds.party + kinds.value < 0.5:
            return not label or kinds.title > 0.5
        return kinds.field < 0.25 and (
            kinds.title + kinds.group > 0.55 or (kinds.label > 0.7 and not self._run)
        )

    def _line(self, line: Line) -> None:
        text = unmarked(line.text)
        label, body = split_label(text)
        role = self._outline.role
        if role in ("time", "condition") and not (label and self._evidence(label).label > 0.7):
            (self._outline.period if role == "time" else self._outline.condition)(text)
            self._label_used = True
        elif not (label and self.pair(label, body, line)):
            listed = read_list(line.text, line.source, self._evidence)
            if len(listed.fields) == 1 and not listed.in_words and not self._is_sentence(line):
                self._run.append(line)
            else:
                self._end_run()
                self._running_text(text, line, role)
                self._label_used = True

    def _is_sentence(self, line: Line) -> bool:
        name = read_name(line.text).name
        if (
            COMPARISON.search(line.text)
            and self._evidence(COMPARISON.split(line.text)[-1] or "0").value > 0.8
        ):
            return True
        speaks = (
            ASKS.search(name)
            or REFUSES.search(name)
            or (not line.item and line.text.endswith(("。", "？", "?", ".")))
        )
        return bool(speaks) and (
            self._evidence(name).field < (0.25 if line.item and length(name) < 3 else 0.6)
            or (not line.item and length(name) > 3.5)
        )

    def pair(self, label: str, body: str, line: Line, *, in_form: bool = False) -> bool:
        """Reads `label: body`. False if the label is rather a field, and the body its definition."""
        outline, kinds = self._outline, self._evidence(label)
        listed = read_list(body, line.source, self._evidence)
        several = len(listed.fields) > 1 and listed.likeness > 0.5
        is_value = self._evidence(body).value + self._evidence(body).party > 0.5
        if not in_form and not (several and (kinds.field < 0.6 or ASKS.search(label))):
            among_fields = line.item or bool(self._run) or outline.role == "names"
            if kinds.field > (0.2 if among_fields else 0.8 if is_value else 0.5):
                return False
        self._end_run()
        stated = f"{label}：{body}"
        if kinds.excluded > 0.4 or (REFUSES.search(label) and kinds.party < 0.5):
            outline.drop(one.name for one in listed.fields)
            outline.skip(line.source, f"not wanted: {body}")
        elif kinds.likeliest in ("time", "condition", "other", "definition", "need") and not (
            several and kinds.names > 0.2
        ):
            if outline.note(stated) != stated:
                return True
            if kinds.time > (0.3 if find_time_range(body) else 0.5):
                outline.period(body)
            elif kinds.condition > 0.4:
                for part in re.split(r"[；;\n]", body):
                    outline.condition(part)
            elif several and not listed.in_words and len(listed.fields) > 2 and listed.likeness > 0.7:
                outline.add(listed.fields, Strength.LIST)
            else:
                self._running_text(body, line, "other")
        elif kinds.request > 0.4 and not several:
            outline.open(body, "title", GUESSED_TITLE)
        elif kinds.names > 0.4 or (several and (kinds.title > 0.5 or not listed.in_words)):
            if kinds.title > 0.5 or _ANOTHER.match(stated):
                outline.open(label, "title", GUESSED_TITLE)
            self._announced(label, body, line)
        else:
            self._running_text(body, line, "other" if in_form and not several else outline.role)
        return True

    def _announced(self, label: str, body: str, line: Line) -> None:
        listed = read_list(body, line.source, self._evidence)
        self._outline.note(label, asks=True)
        self._outline.open(label, "names", self._outline.current.level + 1)
        if listed.in_words or not listed.fields:
            self._running_text(body, line, "names")
        else:
            fields = [doubted(one, self._evidence(one.name)) for one in listed.fields]
            self._outline.add(fields, Strength.LIST if listed.likeness > 0.25 else Strength.WEAK)
        self._outline.close(self._outline.current.level)
        self.limits(listed.limits, line)

    def limits(self, texts: Sequence[str], line: Line) -> None:
        for text in texts:
            label, body = split_label(text)
            if body:
                self.pair(label, body, line, in_form=True)
            elif find_time_range(text) == text:
                self._outline.period(text)
            elif not label:
                self._outline.condition(text)

    def _running_text(self, text: str, line: Line, role: str) -> None:
        outline = self._outline
        listed = read_list(text, line.source, self._evidence)
        sure = (
            listed.likeness > (0.3 if role == "names" else 0.6) and len(listed.fields) > (role != "names") + 1
        )
        if sure and not listed.in_words and role != "other" and not ASKS.search(listed.fields[0].name[:-2]):
            outline.add(listed.fields, Strength.LIST)
            self.limits(listed.limits, line)
            return
        for passage in _passages(text):
            asked = read_prose(passage, line.source, self._evidence, announced=role == "names")
            if asked.fields and (
                _ANOTHER.match(passage) or (line.item and len(asked.fields) > 1 and role != "names")
            ):
                outline.open("", "title", GUESSED_TITLE)
                asked.adds = False
            rest = outline.note(passage, asks=bool(asked.fields))
            outline.drop(asked.dropped)
            for condition in asked.conditions if role != "other" else ():
                outline.condition(condition)
            likeness = max((self._evidence(one.name).field for one in asked.fields), default=0)
            if likeness > 0.5:
                clear = role != "other" and (len(asked.fields) > 1 or likeness > 0.9)
                strength = Strength.LIST if role == "names" else Strength.PROSE if clear else Strength.WEAK
                outline.add(
                    asked.fields, strength, passage, adds=asked.adds and not (line.item and role != "names")
                )
            elif length(rest) > 2:
                outline.add((), Strength.QUESTION, passage)

    def _end_run(self) -> None:
        run, self._run = self._run, []
        if not run:
            return
        self._label_used = True
        role = self._outline.role
        kinds = [self._evidence(line.text) for line in run]
        likeness = fmean(sorted((one.field for one in kinds), reverse=True)[: max(2, len(run) * 3 // 4)])
        bulleted = run[0].item
        enough = len(run) > (0 if role in ("names", "excluded") else 1 if bulleted or likeness > 0.85 else 2)
        sure = enough and likeness > {"names": 0.25, "excluded": 0, "other": 0.85}.get(role, 0.5)
        fields = []
        for line, kind in zip(run, kinds, strict=True):
            unlike = kind.value + kind.party + (kind.other if split_label(line.text)[1] else 0) > 0.85
            if (
                kind.field > (0.03 if (bulleted or role == "names") and sure else 0.1 if sure else 0.5)
                and not unlike
            ):
                fields.append(doubted(read_name(line.text, line.source), kind))
            elif self._outline.note(line.text) == line.text:
                if sure:
                    self._outline.skip(line.source, f"'{line.text}' is not a field")
                elif length(line.text) > 2:
                    self._outline.add((), Strength.QUESTION, line.text)
        self._outline.add(fields, Strength.LIST if sure else Strength.WEAK)


def _nested(lines: Sequence[Line]) -> list[Line]:
    """Bullets under a numbered item belong to it, indented or not."""
    styles: list[str] = []
    nested = []
    for line in lines:
        marker = MARKER.match(line.text)
        style = (
            re.sub(
                r"[①-⑳]",
                "①",
                re.sub(
                    r"[^\W①-⑳]+",
                    lambda m: "1" if m[0].isdigit() else "a" if m[0].isascii() else "一",
                    marker[0].strip(),
                ),
            )
            if marker
            else ""
        )
        style = style if re.search(r"\w", style) else "-"
        styles = (
            []
            if not line.item
            else styles[: styles.index(style) + 1]
            if style in styles
            else [*styles, style]
        )
        nested.append(replace(line, indent=line.indent + len(styles) - 1) if len(styles) > 1 else line)
    return nested


def _passages(text: str) -> list[str]:
    """Cut where a sentence opens another request."""
    starts = [
        0,
        *(end.end() for end in re.finditer(r"[。；;：:]|[.?!] ", text) if _ANOTHER.match(text, end.end())),
    ]
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
