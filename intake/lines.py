"""Reads a run of lines. Those that hold a name each are weighed together, as a list."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from assetmatch.intake.charts import is_over_charts, read_chart
from assetmatch.intake.document import Line, single_lines
from assetmatch.intake.evidence import Evidence
from assetmatch.intake.filters import read_filters
from assetmatch.intake.grammar import ASKS, ASKS_AFTER, REFUSES
from assetmatch.intake.headings import Surroundings, is_heading, nested
from assetmatch.intake.lists import TICKED, UNTICKED, doubted, read_list
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import length, read_name, split_label, unmarked
from assetmatch.intake.outline import GUESSED_LABEL, Outline, Strength
from assetmatch.intake.requests import requests_among
from assetmatch.intake.scope import COMPARISON, find_time_range
from assetmatch.intake.spec.wordings import wording
from assetmatch.intake.statements import StatementReader
from assetmatch.workspace.turns import give_way

_LIKENESS_NEEDED = {"names": 0.25, "excluded": 0, "other": 0.85}
"""By what the heading over a list announces."""


class LineReader:
    def __init__(self, outline: Outline, evidence: Evidence) -> None:
        self._outline = outline
        self._evidence = evidence
        self._statements = StatementReader(outline, evidence)
        self._run: list[Line] = []
        self._is_headed = False
        """The run began straight under a heading."""

    def read(self, lines: Sequence[Line], *, before_table: bool = False) -> None:
        lines = self._standing(lines)
        if self._outline.role != "other" and (requests := requests_among(lines, self._evidence)):
            self._requests(lines, set(requests))
        else:
            self._read(nested(lines), before_table)

    def _requests(self, lines: Sequence[Line], requests: set[Line]) -> None:
        for line in single_lines(lines):
            give_way()
            if line in requests and self._outline.role != "other":
                with self._outline.record("", f"{line.source} {line.text}"):
                    self._outline.request(unmarked(line.text), line.source)
            elif line.heading or line.text.endswith((":", "：")):
                self._heading(line, firm=True)
            elif (part := split_label(unmarked(line.text)))[0]:
                self._statements.pair(part[0], replace(line, text=part[1]), in_form=False)
            else:
                self._outline.filters(line.text)

    def _read(self, lines: Sequence[Line], before_table: bool) -> None:
        under_heading = True
        for at, line in enumerate(lines):
            following = lines[at + 1 : at + 4]
            give_way()
            if len(self._run) > self._outline.limits.settings.max_fields:
                self._end_run()
            if self._ends_run(line):
                self._end_run()
                # A label that was only guessed to be one reaches no further than its own list.
                if not (under_heading or line.item):
                    self._outline.close(GUESSED_LABEL)
            self._is_headed = under_heading and bool(at) if not self._run else self._is_headed
            under_heading = False
            if charted := self._charted(line):
                self._end_run()
                self._outline.add(charted, Strength.LIST, adds=True)
            elif self._run and line.indent > self._run[-1].indent and self._run[-1].item:
                self._run[-1] = replace(self._run[-1], text=f"{self._run[-1].text}: {line.text}")
            elif line.heading or is_heading(
                Surroundings(line, following, self._run, before_table, self._evidence)
            ):
                firm = (before_table and not following) or (line.item and not line.indent) or line.bold
                self._heading(line, firm=firm)
                under_heading = True
            else:
                self._line(line)
        self._end_run()

    def _charted(self, line: Line) -> tuple[Wanted, ...]:
        announced = is_over_charts(self._outline.current.title)
        return read_chart(line.text, line.source, announced=announced)

    def _standing(self, lines: Sequence[Line]) -> list[Line]:
        """Where no box is ticked, the boxes are only bullets."""
        some_ticked = any(line.text[0] in TICKED for line in lines)
        kept = []
        for line in lines:
            if line.struck:
                self._outline.skip(line.source, f"'{line.text[:60]}' is struck out")
            elif some_ticked and line.text[0] in UNTICKED and not set(line.text) & set(TICKED):
                self._outline.skip(line.source, f"'{line.text[:60]}' is not ticked")
            else:
                kept.append(line)
        return kept

    def _heading(self, line: Line, *, firm: bool) -> None:
        self._end_run()
        # A glossary has a heading for each field. They count if nothing better is found.
        if line.heading and self._evidence(line.text).field > 0.4:
            self._outline.close(line.heading)
            self._outline.add([read_name(line.text, line.source)], Strength.WEAK)
        self._statements.heading(line.text, line.heading, firm=firm)

    def _ends_run(self, line: Line) -> bool:
        if not self._run:
            return line.after_gap
        last = self._run[-1]
        if line.indent > last.indent and not line.heading:
            return False
        spaced_list = len(self._run) == 1 or last.after_gap or line.item
        return bool(line.heading) or line.item != last.item or (line.after_gap and not spaced_list)

    def _line(self, line: Line) -> None:
        text, role = unmarked(line.text), self._outline.role
        label, body = split_label(text)
        if not read_filters(text)[1]:
            self._outline.filters(text)
        elif role in ("time", "condition") and not (label and self._evidence(label).label > 0.7):
            (self._outline.period if role == "time" else self._outline.condition)(text)
        elif label and self._is_key(label, body, line):
            self._end_run()
            self._statements.pair(label, replace(line, text=body), in_form=False)
        elif self._is_name(line):
            self._run.append(line)
        else:
            self._end_run()
            self._statements.text(replace(line, text=text), role)

    def _is_key(self, label: str, body: str, line: Line) -> bool:
        """As against a field's name, with its definition after the colon."""
        likeness, value = self._evidence(label).field, self._evidence(body)
        listed = read_list(body, "", self._evidence)
        if listed.several and (likeness < min(0.6, listed.likeness - 0.3) or ASKS.search(label)):
            return True
        if line.item or self._run or self._outline.role == "names":
            return likeness <= 0.2
        return likeness <= (0.8 if value.value + value.party > 0.5 else 0.5)

    def _is_name(self, line: Line) -> bool:
        listed = read_list(line.text, line.source, self._evidence)
        if len(listed.fields) != 1 or listed.in_words:
            return False
        if COMPARISON.search(line.text) and self._evidence(COMPARISON.split(line.text)[-1]).value > 0.8:
            return False
        name = listed.fields[0].name
        stops = not line.item and line.text.endswith(("。", "？", "?", "."))
        if not (stops or ASKS.search(name) or ASKS_AFTER.search(name) or REFUSES.search(name)):
            return True
        if line.item:
            return listed.likeness >= (0.25 if length(name) < 3 else 0.6)
        return listed.likeness >= 0.6 and length(name) <= 3.5

    def _end_run(self) -> None:
        run, self._run = self._run, []
        if not run:
            return
        role = self._outline.role
        best_first = sorted((self._evidence(line.text).field for line in run), reverse=True)
        likeness = fmean(best_first[: max(2, len(run) * 3 // 4)])
        fewest = 1 if role in ("names", "excluded") else 2 if run[0].item or likeness > 0.85 else 3
        # A section of an outline may have only one or two metrics.
        if self._is_headed and role in ("title", "group") and likeness > 0.55 and all(map(_is_a_metric, run)):
            fewest = 1
        sure = len(run) >= fewest and likeness > _LIKENESS_NEEDED.get(role, 0.5)
        least = 0.5 if not sure else 0.01 if run[0].item or role == "names" else 0.1
        fields = []
        for line in run:
            kinds = self._evidence(line.text)
            signs = kinds.other if split_label(line.text)[1] else 0
            if kinds.field > least and kinds.value + kinds.party + signs <= 0.85:
                fields.append(doubted(read_name(line.text, line.source), self._evidence))
            elif self._outline.note(line.text) != line.text:
                continue
            elif sure:
                self._outline.skip(line.source, f"'{line.text[:60]}' is not a field")
            elif length(line.text) > 2:
                self._outline.add((), Strength.QUESTION, line.text)
        self._outline.add(fields, Strength.LIST if sure else Strength.WEAK)


def _is_a_metric(line: Line) -> bool:
    name = read_name(line.text).name
    return bool(
        wording("measure_word").search(name) or wording("grouped").search(name) or find_time_range(name)
    )
