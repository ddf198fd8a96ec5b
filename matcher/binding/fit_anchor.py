"""Whether a column is itself the thing that is named, and not only of the right table or kind."""

from dataclasses import dataclass

from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.fit_context import FitContext
from assetmatch.matcher.binding.fit_kinds import goes_without_saying
from assetmatch.matcher.binding.fit_overlap import Overlap, Phrase
from assetmatch.matcher.binding.labels import TableWords, likeness_to
from assetmatch.matcher.binding.scope import Node
from assetmatch.matcher.binding.terms import (
    ALIKE,
    COVERED,
    IDENTIFIERS,
    LOOSELY_ALIKE,
    SAME,
    SOMEONE,
    TIMES,
    Term,
)

_DOUBTFUL, _UNLIKELY = 0.5, 0.3
_ONLY_DESCRIBED = 0.8
_MAY_BE_THE_MAIN = 0.75
_ONLY_NUMBER_OF_ITS_TABLE = 0.9
_SURROGATE_FOR_A_NUMBER = 0.8
_ID_OF_SOMETHING_ALIKE, _ID_OF_SOMETHING_NARROWER = 0.7, 0.6
_UNASKED_ID = 0.7


@dataclass(slots=True)
class Candidate:
    """A column of a joined table, beside the phrase that it may serve."""

    phrase: Phrase
    node: Node
    overlap: Overlap
    context: FitContext

    def names_table(self, term: Term) -> float:
        """How well a word names the column's table, or its role."""
        return self.context.naming(self.node, term).own


def anchor(candidate: Candidate) -> float:
    """1 if the column's own name is what the phrase is about, and 0 if nothing ties it to the phrase."""
    head, overlap = candidate.phrase.head, candidate.overlap
    if head.text == "姓名" and max(overlap.own) < 1 and not candidate.node.words.is_of_people:
        return _UNLIKELY
    if _names_only_a_kind(candidate):
        is_of_that_kind = max(overlap.own) >= COVERED or goes_without_saying(head, overlap.label)
        return as_the_main(candidate) if is_of_that_kind else 0
    if overlap.kind in ("name", *IDENTIFIERS) and head.kind in ("", "name", *IDENTIFIERS):
        return _identifier_anchor(candidate)
    if head.kind:
        return _kind_anchor(candidate)
    return _noun_anchor(candidate)


def as_the_main(candidate: Candidate) -> float:
    """Asked only for "revenue" or 金额, a fare may be meant, but hardly a tax."""
    label = candidate.overlap.label
    if not candidate.overlap.unsaid:
        return 1
    is_extra = any(map(candidate.context.reader.is_extra, label.spellings[0]))
    return _MAY_BE_THE_MAIN if label.column.role == "measure" and not is_extra else _DOUBTFUL


def _names_only_a_kind(candidate: Candidate) -> bool:
    """As "amount" does, and "amount billed" where the column says nothing of billing."""
    phrase, own = candidate.phrase, candidate.overlap.own
    if not phrase.specific:
        return True
    return phrase.head.kind in ("amount", "pieces") and all(
        phrase.terms[at].is_participle and own[at] < COVERED for at in phrase.specific
    )


def _kind_anchor(candidate: Candidate) -> float:
    """For a phrase that ends in a word of kind, such as "payment date"."""
    phrase, overlap = candidate.phrase, candidate.overlap
    terms, head, core = phrase.terms, phrase.head, phrase.specific[-1]
    if any(overlap.own[at] >= COVERED for at in phrase.specific):
        return 1
    if overlap.own[terms.index(head)] < COVERED and not goes_without_saying(head, overlap.label):
        return _ONLY_DESCRIBED if overlap.described[core] >= SAME else 0
    # The column shares only the kind, so the other words have to be about its table.
    if head.kind in TIMES and candidate.node.parent and candidate.names_table(terms[core]) < COVERED:
        return _DOUBTFUL
    is_selling = candidate.context.reader.is_selling
    if all(is_selling(terms[at]) or candidate.names_table(terms[at]) > ALIKE for at in phrase.specific):
        return as_the_main(candidate)
    return _DOUBTFUL if overlap.unsaid else 1


def _noun_anchor(candidate: Candidate) -> float:
    """For a phrase that ends in a plain noun, such as "billing city"."""
    terms, own = candidate.phrase.terms, candidate.overlap.own
    *qualifiers, core = candidate.phrase.specific
    if own[core] >= SAME:
        return 1
    if own[core] >= COVERED:
        # A loose likeness is too little by itself, where the other words are about something else.
        is_stray = any(own[at] < ALIKE and candidate.names_table(terms[at]) < ALIKE for at in qualifiers)
        return _DOUBTFUL if is_stray else 1
    if candidate.overlap.described[core] >= SAME:
        return _ONLY_DESCRIBED
    return _UNLIKELY if any(own[at] >= COVERED for at in qualifiers) else 0


def _identifier_anchor(candidate: Candidate) -> float:
    """For a column that holds a name or an id, asked for as "customer" or "invoice number"."""
    phrase, overlap = candidate.phrase, candidate.overlap
    core, likeness = phrase.terms[phrase.specific[-1]], overlap.own[phrase.specific[-1]]
    score = _identifies(candidate, core, likeness)
    if _is_a_surrogate(candidate):
        score *= _SURROGATE_FOR_A_NUMBER
    if not phrase.head.kind and overlap.kind != "name" and likeness < SAME:
        score *= _UNASKED_ID
    return score


def _is_a_surrogate(candidate: Candidate) -> bool:
    """`bill_id` is not the "bill number", where a bill has a number of its own."""
    asked, overlap = candidate.phrase.head.kind, candidate.overlap
    if asked not in ("number", "code") or overlap.kind not in ("id", "key"):
        return False
    row = _keyed_table(candidate, overlap.label)
    return row is not None and any(label.kind == asked for label in row.own_numbers())


def _identifies(candidate: Candidate, core: Term, likeness: float) -> float:
    """A name or a number is of one thing: `order_line_id` is a line's, and a bare `name` its table's.

    This is how surely that thing is `core`, whose likeness to the whole label is `likeness`.
    """
    overlap, words = candidate.overlap, candidate.node.words
    things = _things_identified(overlap.label)
    if likeness_to(words, core, things) >= ALIKE or (likeness >= SAME and not core.text.isascii()):
        return 1
    if _is_the_only_number(candidate) and likeness_to(words, core, words.heads) >= ALIKE:
        return _ONLY_NUMBER_OF_ITS_TABLE
    if overlap.unsaid:
        return _ID_OF_SOMETHING_NARROWER if likeness >= ALIKE or max(overlap.described) >= SAME else 0
    is_bare = len(things) < len(overlap.label.spellings)
    is_of_its_rows = overlap.label is words.name or is_bare or any(t.key in words.about_keys for t in things)
    if is_of_its_rows and _names_the_rows(candidate, core):
        return 1
    if likeness >= ALIKE or (is_of_its_rows and candidate.names_table(core) >= LOOSELY_ALIKE):
        return _ID_OF_SOMETHING_ALIKE
    return _UNLIKELY


def _things_identified(label: Label) -> list[Term]:
    """The last specific word of each spelling that has one: "line", for `order_line_id`."""
    specific = ([term for term in spelling if term.is_specific] for spelling in label.spellings)
    return [terms[-1] for terms in specific if terms]


def _names_the_rows(candidate: Candidate, term: Term) -> bool:
    """The word says what a row of the column's table is, or in which role it is joined."""
    node, words = candidate.node, candidate.node.words
    if likeness_to(words, term, words.heads) >= LOOSELY_ALIKE:
        return True
    if not node.parent:
        return False
    if likeness_to(node.parent.words, term, node.role) >= LOOSELY_ALIKE:
        return True
    return term.text in SOMEONE and words.is_of_people


def _is_the_only_number(candidate: Candidate) -> bool:
    """The column is a number or a code of its table's own rows, and they have no other."""
    node, overlap = candidate.node, candidate.overlap
    if overlap.kind not in ("number", "code") or overlap.is_link:
        return False
    key = node.words.by_name.get(next(iter(node.structure.key), ""), overlap.label)
    row = _keyed_table(candidate, key)
    return not row or all(
        label.kind != overlap.kind for label in row.unlinked() if label is not overlap.label
    )


def _keyed_table(candidate: Candidate, key: Label) -> TableWords | None:
    """The table whose rows a key names."""
    node, name = candidate.node, key.column.name
    for link in node.structure.links:
        if name in link.columns:
            return candidate.context.labels.of(link.target)
    return node.words if name in node.structure.key else None
