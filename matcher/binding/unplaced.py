"""The words of a request that its query does not use."""

from collections.abc import Iterator

from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.labels import Labels, likeness_to
from assetmatch.matcher.binding.query_context import Trace
from assetmatch.matcher.binding.scope import Node, Place
from assetmatch.matcher.binding.terms import COVERED, Term

_PLACED = COVERED + 0.25
"""From this likeness, the name of a column or a table accounts for a word that was said in passing."""


def unplaced_words(choice: Choice, trace: Trace, labels: Labels) -> tuple[str, ...]:
    """Those that the reader had no place for, then those that conditions left over."""
    return tuple(dict.fromkeys([*choice.wants.spec.unplaced, *_left_over(choice, trace, labels)]))


def _left_over(choice: Choice, trace: Trace, labels: Labels) -> Iterator[str]:
    """A stated condition is given whole. A word of an implied one is placed if the report has it anyway."""
    texts = [f"{want.item.words} {want.item.remark}" for want in choice.wants.columns]
    texts += [limit.words for limit in trace.limits]
    used = {term.text for text in texts for term in labels.reader.read(text)}
    bindings = [binding for want in choice.served_columns for _, binding in choice.bindings_of(want)]
    places = [place for binding in bindings for place in binding.places]
    for condition, terms in choice.root.left:
        if condition.implied:
            unused = (term for term in terms if term.text not in used and not _names_column(term, places))
            yield from _runs(condition.subject, [one for one in unused if not _names_table(one, trace.nodes)])
        elif terms:
            yield condition.text


def _runs(text: str, terms: list[Term]) -> list[str]:
    """The terms as they are written, with those that stand side by side in the text as one phrase."""
    runs: list[str] = []
    for written in dict.fromkeys(term.written for term in terms):
        joined = (f"{runs[-1]}{space}{written}" for space in ("", " ")) if runs else ()
        if longer := next((one for one in joined if one in text), None):
            runs[-1] = longer
        else:
            runs.append(written)
    return runs


def _names_column(term: Term, places: list[Place]) -> bool:
    return any(likeness_to(place.node.words, term, place.label.terms) >= _PLACED for place in places)


def _names_table(term: Term, nodes: list[Node]) -> bool:
    return any(likeness_to(node.words, term, node.words.about) >= _PLACED for node in nodes)
