"""Names that say how a number is worked out, which a plain total of the same thing does not answer."""

from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.implied_formulas import per_in
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.terms import SAME, TermReader
from assetmatch.matcher.binding.wants import Ask

_NOT_WORKED_OUT = (
    r"中位|median",
    r"分位|percentile|quartile",
    r"标准差|方差|standard.deviation|std.?dev",
    r"移动平均|running.total|running.sum|moving.av|rolling.av",
)
"""Only a column that holds such a figure already can give it."""
_IS_PER = r"均|每|(?<![a-z])(?:per|avg|average|mean|daily|monthly)(?![a-z])"


def is_as_marked(ask: Ask, binding: Binding, reader: TermReader) -> bool:
    """The binding is worked out as the ask's name says, if that says anything."""
    place = binding.places[0]
    column = place.label.column
    called = f"{column.title} {' '.join(term.text for term in place.label.terms)} {column.name}".lower()
    if any(pattern(one).search(ask.words) and not pattern(one).search(called) for one in _NOT_WORKED_OUT):
        return False
    if not ask.is_per or pattern(_IS_PER).search(called):
        return True
    if binding.value == place.column and column.additivity == "none" and binding.function != "count_distinct":
        return True
    per, words = per_in(ask.words), place.node.words
    nouns = reader.read(per.each) if per else ()
    return binding.function == "avg" and any(likeness_to(words, one, words.heads) >= SAME for one in nouns)
