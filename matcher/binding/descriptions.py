"""Words that describe rows, such as 已发货 or "cancelled", as tests on codes, flags and milestones."""

from collections.abc import Iterator

from assetmatch.intake.spec.wordings import pattern, wording
from assetmatch.matcher.binding.bound import Doubt, Limit, Limits, doubt
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.description_matches import IS_TABLE_NAME, Match, MatchFinder
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.predicates import among, negated_if
from assetmatch.matcher.binding.scope import Place, Scope
from assetmatch.matcher.binding.terms import Term, Terms
from assetmatch.matcher.binding.times import is_always_there
from assetmatch.semantic.compiler import query as sql

_NAMES_THE_ROOT = 0.7
_ACCOUNTED_FOR = 0.65
"""From this likeness to the name of a table or of a tested column, a word is not left over."""
_SURE = 0.75
_CLOSE = 0.04
"""A match on another column that comes this near in score is a rival."""
_END_OF_CLAUSE = r"[;,、且但的]|\b(?:and|but)\b"


class Describer:
    """Turns descriptions into limits on one scope's rows."""

    def __init__(self, scope: Scope, finder: ColumnFinder) -> None:
        self._scope, self._finder, self._reader = scope, finder, finder.reader

    def limits(
        self,
        text: str,
        terms: Terms | None = None,
        *,
        negated: bool = False,
        implied: bool = False,
        in_name: bool = False,
    ) -> Limits:
        """The limits that the text, or only its `terms`, describe, and the words that are left over."""
        terms = self._reader.in_order(text) if terms is None else terms
        terms = tuple(term for term in terms if not term.kind)
        telling = {term for term in terms if self._may_limit(term, implied=implied)}
        search = MatchFinder(self._scope, self._finder, text, terms, implied=implied, in_name=in_name)
        matches = search.matches()
        taken: list[Match] = []
        for match in matches:
            if not telling.isdisjoint(match.terms) and self._goes_with(match, taken):
                taken.append(match)
        used = {term for match in taken for term in match.terms}
        left = tuple(
            term
            for term in terms
            if term not in used and term.is_specific and not self._is_accounted_for(term, taken)
        )
        return Limits(tuple(_limits_of(text, taken, matches, negated=negated)), left)

    def _may_limit(self, term: Term, *, implied: bool) -> bool:
        """Of words that are only `implied` to be a limit, none is taken that the root's name accounts for."""
        if implied and self._finder.context(self._scope.root, term).own >= _NAMES_THE_ROOT:
            return False
        return not term.is_empty

    def _goes_with(self, match: Match, taken: list[Match]) -> bool:
        """Whether it can stand beside the better matches. Only two values of one column may share a word."""
        if self._only_names_the_table(match, taken):
            return False
        terms = set(match.terms)
        return all(
            other.place == match.place and other.terms != match.terms and not terms < set(other.terms)
            for other in taken
            if not terms.isdisjoint(other.terms)
        )

    def _only_names_the_table(self, match: Match, taken: list[Match]) -> bool:
        """盘点中 is no second value beside 已过账 in 已过账的盘点, where 盘点 only names the table."""
        return any(other.place == match.place for other in taken) and all(
            self._finder.context(match.place.node, term).own > IS_TABLE_NAME for term in match.terms
        )

    def _is_accounted_for(self, term: Term, taken: list[Match]) -> bool:
        """It is a word of negation, or names a table here or the column of a test."""
        if wording("negation").fullmatch(term.text) or self._reader.is_record(term):
            return True
        if any(self._finder.context(node, term).own >= _ACCOUNTED_FOR for node in self._scope.nodes):
            return True
        return any(
            likeness_to(match.place.node.words, term, match.place.label.terms) >= _ACCOUNTED_FOR
            for match in taken
        )


def _limits_of(text: str, taken: list[Match], candidates: list[Match], *, negated: bool) -> Iterator[Limit]:
    """For each column, one limit for the values that are wanted and one for those that are not."""
    groups: dict[tuple[Place, bool], list[Match]] = {}
    for match in sorted(taken, key=lambda match: match.terms[0].at):
        is_denied = _is_denied(text, match.terms[0]) and not match.includes_negation
        groups.setdefault((match.place, is_denied), []).append(match)
    for (place, is_denied), matches in groups.items():
        if is_always_there(place):
            continue
        is_negated = is_denied != negated
        words = _written(text, [term for match in matches for term in match.terms])
        test = negated_if(is_negated, _test_of(place, matches))
        doubts = _doubts(words, matches, candidates, is_denied=is_denied and not negated)
        is_event = place.label.column.role == "time" and not is_negated
        yield Limit(words, test, (place,), doubts, is_event)


def _test_of(place: Place, matches: list[Match]) -> sql.Test:
    """The column has one of the codes, or its flag is set, or its time is filled in."""
    column = place.label.column
    if codes := [match.code.stored for match in matches if match.code]:
        return among(place, codes)
    if column.role == "flag":
        return among(place, [column.true or "1"])
    return sql.Not(sql.IsNull(place.column))


def _doubts(
    words: str, matches: list[Match], candidates: list[Match], *, is_denied: bool
) -> tuple[Doubt, ...]:
    """A limit is a guess if it matches weakly, has a close rival, or reads "not paid" as any other code."""
    first, place = matches[0], matches[0].place
    rivals = tuple(
        other.place.id
        for other in candidates
        if other.terms == first.terms and other.place != place and other.score > first.score - _CLOSE
    )
    is_weak = min(match.score for match in matches) / place.node.nearness < _SURE
    if is_weak or rivals or (is_denied and any(match.code for match in matches)):
        return (doubt(words, "limit_guessed", rivals, label=place.label.shown),)
    return ()


def _is_denied(text: str, term: Term) -> bool:
    """Whether a word of negation stands before it, in the same clause."""
    # A Chinese word may itself begin with the negation, as 未付 does.
    end = term.at if term.text.isascii() else term.at + 1
    clause = pattern(_END_OF_CLAUSE).split(text[:end])[-1]
    return bool(wording("negation").search(clause) or pattern(r"待.?$").search(clause))


def _written(text: str, terms: list[Term]) -> str:
    """The stretch of the text from the first of the terms to the last."""
    start, end = min(term.at for term in terms), max(term.at + len(term.written) for term in terms)
    return text[start:end] or terms[0].written
