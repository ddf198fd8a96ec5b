"""A cell or a line that is a whole request. It is read as the same words are when they are typed."""

from collections.abc import Sequence
from dataclasses import replace

from assetmatch.intake.document import Line, single_lines
from assetmatch.intake.evidence import Evidence
from assetmatch.intake.grammar import ANOTHER, ASKS, SENTENCE
from assetmatch.intake.labels import announces_fields, kind_of, labelled_parts
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.names import LONGEST_NAME, distinct, length, masked, read_name, split_label, unmarked
from assetmatch.intake.sentence import read_sentence
from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.nouns import names_a_report
from assetmatch.intake.spec.phrases import phrase_of
from assetmatch.intake.spec.reader import columns_in, fields_in, said_in
from assetmatch.intake.spec.wordings import wording
from assetmatch.intake.worded import asks_for_figures, title_in

_SAMPLE = 20


def typed_fields(text: str, source: str) -> list[Wanted]:
    return [replace(one, source=source) for one in read_sentence("", text).wanted or fields_in(text)]


def read_request(line: Line) -> Requirement:
    """A question has no list, so that its words are shown in place of one."""
    typed = read_sentence("", line.text)
    if not typed.wanted and wording("question").search(line.text):
        return typed
    wanted = distinct(typed_fields(line.text, line.source))
    return replace(typed, title=typed.title or title_in(line.text), wanted=wanted)


def is_a_request(text: str, evidence: Evidence) -> bool:
    """It says what it is about and what it wants, and does not go on from another."""
    if length(text) < LONGEST_NAME / 2 or "\n" in text or wording("afterthought").match(text):
        return False
    if (typed := read_sentence("", text)).wanted:
        is_announced = any(announces_fields(part.label) for part in labelled_parts(text))
        kinds = evidence(typed.title)
        is_a_title = kinds.title > 0.5 or (names_a_report(phrase_of(typed.title)) and kinds.group < 0.3)
        return bool(typed.title) and (is_announced or is_a_title)
    # Of several sentences some are background, which the classifier tells better than the grammar does.
    if ANOTHER.match(text) or sum(length(one) > LONGEST_NAME for one in SENTENCE.split(text)) > 1:
        return False
    is_a_question = wording("question").search(text)
    is_defined = read_name(masked(text)).definition and evidence(text).field > 0.6
    if is_defined or not (is_a_question or ASKS.search(text)):
        return False
    said, items = said_in(text), columns_in(text)
    if any(map(is_measure, items)) and (is_a_question or asks_for_figures(text)):
        return True
    has_columns = len(items) > 1 and any(evidence(item.name).field > 0.6 for item in items)
    return has_columns and bool(said.subject)


def are_requests(texts: Sequence[str], evidence: Evidence) -> bool:
    """Most are. The others, which a grammar has missed, are then taken to be requests too."""
    sample = texts[:_SAMPLE]
    most_missed = len(sample) // 3
    missed = 0
    for text in sample:
        missed += not is_a_request(text, evidence)
        if missed > most_missed:
            return False
    return bool(sample)


def requests_among(lines: Sequence[Line], evidence: Evidence) -> list[Line]:
    """The requests, if the lines are a list of them. Headings and short asides are not among them."""
    single = single_lines(lines)
    long = [one for one in single if not one.heading and length(one.text) >= LONGEST_NAME / 2]
    first = single[0].text if long and long[0] is single[0] else ""
    if first and evidence(first).title > 0.5 and not is_a_request(first, evidence):
        del long[0]
    texts = [unmarked(one.text) for one in long]
    if len(long) <= max(1, len(single) / 2) or not are_requests(texts, evidence):
        return []
    requests = [one for one, text in zip(long, texts, strict=True) if _asks_for_columns(text, evidence)]
    return requests if len(requests) > max(1, len(single) / 2) else []


def _asks_for_columns(text: str, evidence: Evidence) -> bool:
    """As against a deadline or a remark among the requests."""
    if is_a_request(text, evidence):
        return True
    fields = typed_fields(text, "") if kind_of(split_label(text)[0]) in ("", "fields") else []
    return any(ASKS.search(text) or evidence(one.name).field > 0.6 for one in fields)
