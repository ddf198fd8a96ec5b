"""The binding to the best of some fits, with its rivals and whether it is a guess."""

from assetmatch.matcher.binding.bound import Binding, doubt
from assetmatch.matcher.binding.fit_score import LEAST_FIT, Fit
from assetmatch.matcher.binding.scope import Place

_RIVAL_MARGIN, _TIE_MARGIN = 0.25, 0.04
_MOST_ALTERNATIVES = 3


def chosen(words: str, fits: list[Fit]) -> Binding:
    """The first of the fits, with the others that come close to it as its alternatives."""
    best, place = fits[0], fits[0].place
    least = max(LEAST_FIT, best.score - _RIVAL_MARGIN)
    rivals = [fit for fit in fits[1:] if fit.score > least and fit.place != place]
    alternatives = tuple(dict.fromkeys(fit.place for fit in rivals))[:_MOST_ALTERNATIVES]
    if best.is_exact and not any(_is_tied(best, rival) for rival in rivals):
        return Binding(best.score, "same", (place,), place.column, alternatives=alternatives)
    options = tuple(dict.fromkeys(one.id for one in alternatives))
    guess = doubt(
        words, "column_guessed", options, label=place.label.shown, table=place.node.words.table.label
    )
    return Binding(
        best.score, "resembles", (place,), place.column, doubts=(guess,), alternatives=alternatives
    )


def _is_tied(best: Fit, rival: Fit) -> bool:
    """A key and the key that it points to hold the same values, so they are no tie."""
    if rival.score <= best.score - _TIE_MARGIN or _is_own_copy_of_key(best.place, rival.place):
        return False
    return not (_points_to(best.place, rival.place) or _points_to(rival.place, best.place))


def _is_own_copy_of_key(key: Place, other: Place) -> bool:
    """A payment's own `user_id` is the one meant, though its order has one too."""
    column = key.label.column
    return not key.node.parent and column.role == "key" and column.name == other.label.column.name


def _points_to(key: Place, target: Place) -> bool:
    link = target.node.link
    if not link or target.node.parent is not key.node:
        return False
    return key.label.column.name == link.columns[0] and target.label.column.name == link.target_columns[0]
