"""What a choice does not serve, each with its nearest miss and why that fails."""

from collections.abc import Iterable, Iterator, Sequence

from assetmatch.intake.spec.calendar import describe_window
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.labels import Labels, TableWords, likeness_to
from assetmatch.matcher.binding.scope import Place
from assetmatch.matcher.binding.stored import shards_for
from assetmatch.matcher.binding.terms import COVERED, Term
from assetmatch.matcher.binding.wants import Ask, Usual, Want, asks_in
from assetmatch.matcher.results import Gap
from assetmatch.matcher.wording import say
from assetmatch.vocab.normalise import Language

TOO_COARSE = ("stored_window", "stored_state", "stored_average", "unsummable", "unsummable_days")
"""The reasons for which a stored total is refused, and which a table of details may not have."""
_REFUSALS = (*TOO_COARSE, "other_basis", "no_days_to_compare")
"""The reasons for which a column is refused though its name fits."""
_FOUND_ELSEWHERE = 0.8


class GapFinder:
    """`others` are the choices with other roots, in which a missing column may be."""

    def __init__(self, choice: Choice, others: Sequence[Choice], labels: Labels, language: Language) -> None:
        self._choice, self._others, self._labels, self._language = choice, others, labels, language

    def gaps(self) -> tuple[Gap, ...]:
        """The columns, the conditions and the window that nothing serves, once for each name."""
        choice = self._choice
        gaps = [self._column_gap(want) for want in choice.wants.columns if not choice.worth(want.expression)]
        for condition in choice.unbound:
            gaps.append(Gap(condition.text, True, say(self._language, "no_column_for_condition")))
        gaps += self._window_gap()
        return tuple({gap.wanted: gap for gap in gaps}.values())

    def _column_gap(self, want: Want) -> Gap:
        """Names a column that was refused, else one in another root's reach, else the nearest here."""
        ask = self._unserved_ask(want)
        miss = self._choice.refused[ask].binding if ask in self._choice.refused else None
        elsewhere = self._found_elsewhere(ask)
        if miss and (miss.why in _REFUSALS or (miss.why == "taken" and not elsewhere)):
            place = miss.places[0]
            why = say(self._language, miss.why, label=place.label.shown, table=place.node.table.label)
            return _gap_near(want, place, why, in_catalog=miss.why not in ("other_basis", "taken"))
        if elsewhere:
            why = say(self._language, "elsewhere", table=elsewhere.node.table.label)
            return _gap_near(want, elsewhere, why, in_catalog=True)
        if not miss or miss.must_total:
            return Gap(want.item.name, want.item.required, say(self._language, "nothing_near"))
        return _gap_near(want, miss.places[0], self._why_not(ask, miss.places[0]))

    def _unserved_ask(self, want: Want) -> Ask:
        """The part of a column that is to blame. For a usual metric, that is its own name."""
        if isinstance(want.expression, Usual):
            return want.expression.stored
        asks = asks_in(want.expression)
        return next((ask for ask in asks if ask not in self._choice.served), asks[0])

    def _found_elsewhere(self, ask: Ask) -> Place | None:
        """The column that fits best among those that other roots reach, if it fits well."""
        bindings = [other.root.best(ask) for other in self._others]
        good = [one for one in bindings if one and one.score >= _FOUND_ELSEWHERE and not one.must_total]
        return max(good, key=lambda binding: binding.score).places[0] if good else None

    def _why_not(self, ask: Ask, place: Place) -> str:
        """Which words set the ask and its nearest miss apart, as 退款 and 支付 do two amounts."""
        words = place.node.words
        asked = [term for term in self._labels.reader.read(ask.words) if term.is_specific]
        own = [term for term in place.label.spellings[0] if term.is_specific]
        only_asked = [term for term in asked if not _is_covered(words, [term], (*own, *words.about))]
        only_own = [term for term in own if not _is_covered(words, asked, [term])]
        if only_asked and only_own:
            key = "other_qualifier"
        elif only_asked and len(only_asked) < len(asked):
            key = "too_wide"
        else:
            key = "unlike"
        ours, theirs = self._phrase(only_asked), self._phrase(only_own)
        return say(self._language, key, label=place.label.shown, ours=ours, theirs=theirs)

    def _phrase(self, terms: list[Term]) -> str:
        space = "" if self._language == "zh" else " "
        return space.join(dict.fromkeys(term.written for term in terms))

    def _window_gap(self) -> Iterator[Gap]:
        """The window, if nothing dates the root's rows."""
        choice, window = self._choice, self._choice.wants.spec.window
        if not (window and window.start) or choice.root.time:
            return
        if choice.served_columns and not shards_for(choice.root.scope.root, window):
            why = say(self._language, "no_time", table=choice.table.label)
            yield Gap(describe_window(window, self._language), True, why)


def _gap_near(want: Want, nearest: Place, why: str, *, in_catalog: bool = False) -> Gap:
    return Gap(want.item.name, want.item.required, why, nearest.id, nearest.label.column.title, in_catalog)


def _is_covered(words: TableWords, asked: Iterable[Term], own: Sequence[Term]) -> bool:
    """One of the asked terms is like one of these of the table's own."""
    return any(likeness_to(words, term, own) >= COVERED for term in asked)
