"""A cell or a line that is a whole request. It is read as the same words are when they are typed."""

from collections.abc import Sequence
from dataclasses import replace

from assetmatch.intake.document import Line, single_lines
from assetmatch.intake.evidence import Evidence
from assetmatch.intake.grammar import ASKS
from assetmatch.intake.labels import announces_fields, labelled_parts
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import LONGEST_NAME, length, masked, read_name, unmarked
from assetmatch.intake.sentence import read_sentence
from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.reader import columns_in, fields_in, said_in
from assetmatch.intake.spec.wordings import wording
from assetmatch.intake.worded import asks_for_figures

_SAMPLE = 20
_MOST_OF_THEM = 0.7


def typed_fields(text: str, source: str) -> list[Wanted]:
    return [replace(one, source=source) for one in read_sentence("", text).wanted or fields_in(text)]


def is_a_request(text: str, evidence: Evidence) -> bool:
    """It says what it is about and what it wants, and does not go on from another."""
    if length(text) < LONGEST_NAME / 2 or "\n" in text or wording("afterthought").match(text):
        return False
    if (typed := read_sentence("", text)).wanted:
        is_announced = any(announces_fields(part.label) for part in labelled_parts(text))
        return bool(typed.title) and (is_announced or evidence(typed.title).title > 0.5)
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
    most_missed = min((1 - _MOST_OF_THEM) * len(sample), len(sample) - 2)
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
    is_most = len(long) > len(single) / 2
    return long if is_most and are_requests([unmarked(one.text) for one in long], evidence) else []
