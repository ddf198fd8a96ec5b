"""Conditions that name values, such as 支付方式为微信 or "customers in Brazil"."""

from collections.abc import Sequence
from dataclasses import replace

from assetmatch.catalogs.structure.model import Column
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.wordings import wording
from assetmatch.matcher.binding.bound import Doubt, Limit, Limits, doubt
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.condition_words import word_list
from assetmatch.matcher.binding.descriptions import Describer
from assetmatch.matcher.binding.fit_score import Fit
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.predicates import among, negated_if, one_of, whole_name
from assetmatch.matcher.binding.scope import Place, Scope
from assetmatch.matcher.binding.value_columns import ValueColumnFinder
from assetmatch.semantic.compiler import query as sql

_SHORT_FORMS = {"female": "f", "male": "m"}
_A_GUESS = 0.3
_CLEAR_LEAD = 0.03
"""A column that leads the next by more than this has no rival."""
_CODED_MARGIN = 0.15
"""A column that lists the values among its codes is kept if it fits within this of the best."""
_OUTRANKS_CODES, _OUTRANKS_CHILD_CODES = 0.8, 0.55
"""From this fit a named column with no list of codes goes before another that lists the values."""


class ValueBinder:
    def __init__(self, scope: Scope, finder: ColumnFinder, labels: Labels, describer: Describer) -> None:
        self._scope, self._read, self._describer = scope, finder.reader.read, describer
        self._place_kind = finder.reader.place_kind
        self._columns = ValueColumnFinder(scope, finder, labels)

    def bind(self, condition: Condition) -> Limits | None:
        """The values on a column. The subject names the column, or has `|` where the values stood in it."""
        values = [str(value) for value in condition.values]
        before, gap, after = condition.subject.partition("|")
        if not gap:
            named = self._columns.named(condition.subject)
            return (
                self._on_codes(condition, values, named)
                or self._on_flag(condition, values, named)
                or self._on_named(condition, values, named)
            )
        named = self._columns.beside(values[0], before, after)
        return (
            self._on_codes(condition, values, named)
            or self._on_named(condition, values, named)
            or self._as_a_flag(condition, values, before)
            or self._as_a_word_of_a_name(values[0])
            or self._on_guessed(condition, self._columns.guessed(values[0], before, after))
        )

    def of_known_kind(self, condition: Condition) -> Limits | None:
        """Values such as "Brazil", if the scope has a column for their kind."""
        values = [str(value) for value in condition.values]
        named = self._columns.beside(values[0], "", "")
        return self._on_codes(condition, values, named) or self._on_named(condition, values, named)

    def _as_a_flag(self, condition: Condition, values: list[str], before: str) -> Limits | None:
        """The value is no value, but a flag's name: "without MFA"."""
        is_denied = bool(wording("negation").search(before))
        limits = self._describer.limits(" ".join(values), negated=condition.negated != is_denied)
        are_flags = all(one.places[0].label.column.role == "flag" for one in limits.found)
        return limits if limits.found and are_flags and not limits.left else None

    def _as_a_word_of_a_name(self, value: str) -> Limits | None:
        """No limit, for a word such as "API" in "API users", where the root has `api_request_count`."""
        holders, terms = self._scope.root.words.holders, self._read(value)
        is_named = all(
            any(term.text == own.text for label in holders.get(term.text, ()) for own in label.terms)
            for term in terms
        )
        return Limits() if terms and value.isupper() and is_named else None

    def _on_guessed(self, condition: Condition, place: Place | None) -> Limits | None:
        """A place is kept in a column for places, or not at all."""
        if not place or self._place_kind(str(condition.values[0])) in ("地区", "省份", "城市", "country"):
            return None
        return Limits((replace(self.limit(condition, place, is_sure=False), sureness=_A_GUESS),))

    def limit(
        self, condition: Condition, place: Place, *, is_sure: bool, rivals: Sequence[Fit] = ()
    ) -> Limit:
        """The condition's values on that column, with a doubt for the column and one for unlisted values."""
        column, label = place.label.column, place.label.shown
        values = [str(value) for value in condition.values]
        codes = [self._code_for(column, value) for value in values]
        doubts: list[Doubt] = []
        if not is_sure:
            options = tuple(fit.place.id for fit in rivals)
            doubts.append(doubt(condition.text, "limit_guessed", options, label=label))
        if not all(codes):
            meanings = tuple(code.meaning for code in column.codes)
            doubts.append(
                doubt(condition.text, "value_unseen", meanings, label=label, value=", ".join(values))
            )
        test = _test_of(condition, place, values, codes)
        if child := place.node.branch:
            return Limit(
                condition.text, test, (place,), tuple(doubts), below=child, negated=condition.negated
            )
        return Limit(condition.text, negated_if(condition.negated, test), (place,), tuple(doubts))

    def _on_codes(self, condition: Condition, values: list[str], named: list[Fit]) -> Limits | None:
        """On a column that lists all the values among its codes, unless the words clearly name another."""
        coded = [
            Place(node, label)
            for node in (*self._scope.nodes, *self._scope.below)
            for label in node.words.labels
            if all(self._code_for(label.column, value) for value in values)
        ]
        if not coded:
            return None
        scores = {fit.place: fit.score for fit in reversed(named)}
        place = max(coded, key=lambda one: scores.get(one, 0) + one.node.nearness)
        is_among_best = place in scores and scores[place] > named[0].score - _CODED_MARGIN
        if named and not is_among_best and _outranks_codes(named[0], place):
            return None
        return Limits((self.limit(condition, place, is_sure=len(coded) == 1 or place in scores),))

    def _on_flag(self, condition: Condition, values: list[str], named: list[Fit]) -> Limits | None:
        """On a flag or a milestone: 是否会员为否, or 状态为已删除 where a flag says what is deleted."""
        value, subject = values[0], condition.subject
        limits = self._describer.limits(f"{' '.join(values)} {subject}", negated=condition.negated)
        names_a_flag = not limits.left and any(
            limit.places[0].label.column.role in ("flag", "time") and value in limit.words
            for limit in limits.found
        )
        is_no = value.lower() in word_list("negative")
        if is_no or value.lower() in word_list("affirmative"):
            answered = self._describer.limits(subject, negated=condition.negated != is_no)
            if answered.found:
                return answered
        names_a_code_column = named and named[0].is_exact and named[0].place.label.column.role == "code"
        return limits if names_a_flag and not names_a_code_column else None

    def _on_named(self, condition: Condition, values: list[str], named: list[Fit]) -> Limits | None:
        """On the best of the named columns that could hold the values."""
        fits = [fit for fit in named if all(self._may_hold(fit.place.label.column, one) for one in values)]
        if not fits:
            return None
        best, rivals = fits[0], fits[1:3]
        is_sure = best.is_exact and (not rivals or rivals[0].score < best.score - _CLEAR_LEAD)
        return Limits((self.limit(condition, best.place, is_sure=is_sure, rivals=rivals),))

    def _may_hold(self, column: Column, value: str) -> bool:
        """A comment's list of codes may be out of date, but words are never kept in a column of numbers."""
        if column.role == "key" and (" " in value or not value.isascii()):
            return False
        if value.isdigit() or self._code_for(column, value):
            return True
        is_coded = any(code.stored != code.meaning for code in column.codes)
        return not is_coded and column.type not in ("number", "boolean")

    def _code_for(self, column: Column, value: str) -> str | None:
        """What the column stores for a value that is a code, a code's meaning or a synonym of one meaning."""
        if not column.codes:
            return None
        wanted = _plain_state(value)
        for code in column.codes:
            if wanted == _plain_state(code.meaning) or (
                wanted == code.stored.lower() and not value.isdigit()
            ):
                return code.stored
        keys = [term.key for term in self._read(value)]
        same = [code for code in column.codes if [term.key for term in self._read(code.meaning)] == keys]
        return same[0].stored if keys and len(same) == 1 else None


def _outranks_codes(named: Fit, coded: Place) -> bool:
    """In 客户是经销商, the name of a customer does not outrank the type that has this code."""
    if named.place.node is coded.node and named.place.label is coded.node.words.name:
        return False
    least = _OUTRANKS_CHILD_CODES if coded.node.branch else _OUTRANKS_CODES
    return named.score >= least and not named.place.label.column.codes


def _plain_state(text: str) -> str:
    """So that 已发货 equals 发货, and `In_Transit` "in transit"."""
    return text.lower().replace("_", " ").removeprefix("已")


def _test_of(condition: Condition, place: Place, values: list[str], codes: list[str | None]) -> sql.Test:
    """The column contains or equals one of the values, each by its code if it has one."""
    if condition.operator == "contains":
        return sql.AnyOf(tuple(sql.Contains(place.column, value) for value in values))
    if place.label.parts:
        return sql.Among(whole_name(place), tuple(map(sql.Constant, values)))
    if not place.label.column.codes:
        values += [_SHORT_FORMS[value] for value in values if value in _SHORT_FORMS]
        codes = [None] * len(values)
    is_case_unknown = place.label.column.type == "text" and all(value.islower() for value in values)
    if is_case_unknown and not place.label.column.codes and all(map(str.isascii, values)):
        return one_of(sql.Call("lower", (place.column,)), tuple(map(sql.Constant, values)))
    return among(place, [code or value for code, value in zip(codes, values, strict=True)])
