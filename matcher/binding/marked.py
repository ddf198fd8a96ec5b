"""Names that say how a number is worked out, which a plain total of the same thing does not answer."""

from collections.abc import Iterator

from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.implied_formulas import per_in
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.terms import SAME, TermReader
from assetmatch.matcher.binding.wants import Ask

_IN_TIME = r"首次|首笔|第一|最[早晚后]|最近一|末次|(?<![a-z])(?:first|last|latest|earliest)(?![a-z])"
_ONLY_IF_HELD = {
    r"中位|median": r"中位|median",
    r"分位|percentile|quartile": r"分位|percentile|quartile|p\d\d",
    r"标准差|方差|standard deviation": r"标准差|方差|deviation|std",
    r"移动平均|running (?:total|sum)|(?:moving|rolling) av": r"移动|running|moving|rolling",
    r"^(?:期初|opening )": r"期初|open|begin|start",
    r"^(?:是否|有无|has |is |whether )": r"是否|有无|^has|^is|flag",
}
"""What a name may ask for that is not worked out, and what a column that holds it already is called."""
_A_PERCENTAGE = r"%|率|比|pct|percent|rate|ratio|share"
_IS_PER = r"均|每|(?<![a-z])(?:per|avg|average|mean|daily|monthly)(?![a-z])"


def is_as_marked(ask: Ask, binding: Binding, reader: TermReader) -> bool:
    """The binding is worked out as the ask's name says, if that says anything."""
    label = binding.places[0].label
    called = f"{label.column.name} {label.column.title} {' '.join(one.text for one in label.terms)}".lower()
    return all(pattern(held).search(called) for held in _to_be_held(ask, binding, reader))


def _to_be_held(ask: Ask, binding: Binding, reader: TermReader) -> Iterator[str]:
    """What the column itself must be called, if the binding is to give what is asked for."""
    column, words = binding.places[0].label.column, ask.words.lower()
    if column.role in ("measure", "key"):
        yield from (held for asked, held in _ONLY_IF_HELD.items() if pattern(asked).search(words))
    if words.endswith("%") and binding.function == "sum" and column.additivity != "none":
        yield _A_PERCENTAGE
    # The first amount is not the smallest, though the first date is.
    if binding.function in ("min", "max") and column.role != "time" and pattern(_IN_TIME).search(words):
        yield _IN_TIME
    if ask.is_per and not _is_for_each_row(ask, binding, reader):
        yield _IS_PER


def _is_for_each_row(ask: Ask, binding: Binding, reader: TermReader) -> bool:
    """It is a price or a rate, or an average over rows that are the very things."""
    place, per = binding.places[0], per_in(ask.words)
    if binding.value == place.column and place.label.column.additivity == "none":
        return binding.function != "count_distinct"
    nouns, words = reader.read(per.each) if per else (), place.node.words
    return binding.function == "avg" and any(likeness_to(words, one, words.heads) >= SAME for one in nouns)
