"""Words that describe rows, such as 已发货 or "cancelled", as tests on codes, flags and milestones."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from assetmatch.catalogs.structure.model import Code, Column
from assetmatch.intake.spec.wordings import pattern, wording
from assetmatch.matcher.binding.bound import Limit, Limits, doubt
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.labels import Terms
from assetmatch.matcher.binding.scope import Node, Place, Scope
from assetmatch.matcher.binding.terms import RELATED, SAME, Term
from assetmatch.matcher.binding.times import events_in, is_always_there
from assetmatch.semantic.compiler import query as sql

_YES_OR_NO = re.compile(
    r"是|否|不是|有|无|yes|no|true|false|[yn]|\d+|其他|其它|other|未知|unknown|全部|all", re.IGNORECASE
)
_STATE = r"^(?:已经?|未|待|没有?|不是?|非|not |un|non-?)"
_HAPPENED = r"已|被|[了过]|\w+ed\b|\b(?:paid|sold|sent|won|lost)\b"


class _Match(NamedTuple):
    place: Place
    terms: Terms
    score: float
    code: Code | None = None
    flips: bool = False


def constant(column: Column, stored: str) -> sql.Constant:
    """In the column's own type."""
    if column.type == "boolean":
        return sql.Constant(stored.lower() in ("true", "1", "y", "yes"))
    if column.type != "text" and re.fullmatch(r"-?\d+", stored):
        return sql.Constant(int(stored))
    return sql.Constant(stored)


def among(place: Place, stored: list[str]) -> sql.Test:
    constants = tuple(constant(place.label.column, one) for one in dict.fromkeys(stored))
    return (
        sql.Among(place.column, constants)
        if len(constants) > 1
        else sql.Compare("=", place.column, constants[0])
    )


def negation(test: sql.Test) -> sql.Test:
    return test.test if isinstance(test, sql.Not) else sql.Not(test)


class Describer:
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
        """Of words that are only `implied` to be a limit, nothing is taken that the root's name accounts for."""
        terms = self._reader.in_order(text) if terms is None else terms
        free = [term for term in terms if not term.kind]
        root = self._scope.root
        tried = [t for t in free if not (implied and self._finder.context(root, t)[0] >= 0.7)]
        matches = sorted(self._matches(text, tuple(free), implied, in_name), key=lambda match: -match.score)
        taken: list[_Match] = []
        used: set[Term] = set()
        for match in matches:
            rivals = [one for one in taken if set(one.terms) & set(match.terms)]
            # 盘点中 is no second value beside 已过账 in 已过账的盘点, where 盘点 only names the table.
            is_a_name = taken and all(
                self._finder.context(match.place.node, term)[0] > 0.9 for term in match.terms
            )
            if is_a_name and any(one.place == match.place for one in taken):
                continue
            is_sibling = all(
                one.place == match.place
                and one.terms != match.terms
                and not set(match.terms) < set(one.terms)
                for one in rivals
            )
            if is_sibling and any(term in tried and not term.is_empty for term in match.terms):
                taken.append(match)
                used |= set(match.terms)
        limits = self._tests(text, taken, matches, negated)
        left = tuple(
            term for term in free if term not in used and term.is_specific and not self._names(term, taken)
        )
        return Limits(tuple(limits), left)

    def _names(self, term: Term, taken: list[_Match]) -> bool:
        """It names a table here, or the column of a test, or is a word of negation."""
        nodes = (*self._scope.nodes, *(match.place.node for match in taken))
        labels = [(m.place.node.words, t) for m in taken for one in m.place.label.spellings for t in one]
        return (
            bool(wording("negation").fullmatch(term.text))
            or self._reader.is_record(term)
            or any(self._finder.context(node, term)[0] >= 0.65 for node in nodes)
            or any(words.alike(term).get(own.text, 0) >= 0.65 for words, own in labels)
        )

    def _matches(self, text: str, terms: Terms, implied: bool, in_name: bool) -> Iterator[_Match]:
        least = SAME if implied or in_name else RELATED
        # "companies" names a table, and is not the code `enterprise` of a distant one.
        no_names = tuple(
            t for t in terms if all(self._finder.context(node, t)[0] < 0.9 for node in self._scope.nodes)
        )
        for node in self._scope.nodes:
            named = 0.1 * max((self._finder.context(node, term)[0] for term in terms), default=0)
            is_far = node not in self._scope.headers
            for label in node.words.labels:
                place = Place(node, label)
                if label.column.codes:
                    for match in self._codes(
                        place,
                        text,
                        no_names if is_far else terms,
                        1 if is_far and implied and text.isascii() else least,
                    ):
                        yield match._replace(score=(match.score + named) * node.nearness)
                if label.column.role == "flag" and (match := self._flag(place, terms, least)):
                    if (
                        not is_far
                        or named > 0.06
                        or (
                            len(node.path) == 2
                            and not (implied or in_name)
                            and match.score > 0.9
                            and not self._is_about_root(terms)
                        )
                    ):
                        yield match._replace(score=(match.score + named) * node.nearness)
        is_said_to_happen = not implied or pattern(_HAPPENED).search(text) or wording("negation").search(text)
        for event in events_in(terms, self._scope, self._finder) if is_said_to_happen else ():
            is_near = event.place.node in self._scope.headers or event.score > 0.6
            is_a_noun = implied and text.isascii() and not any(term.is_participle for term in event.terms)
            if is_near and not is_a_noun and event.score >= (0.6 if implied else 0.42):
                yield _Match(event.place, event.terms, 0.85 * event.score)

    def _is_about_root(self, terms: Terms) -> bool:
        return any(self._finder.context(self._scope.root, term)[0] > 0.9 for term in terms)

    def _codes(self, place: Place, text: str, terms: Terms, least: float) -> Iterator[_Match]:
        subject = {term.key for term in place.node.words.about}
        labelled = {t.key for one in place.label.spellings for t in one}
        says_column = 0.08 * any(term.key in labelled - subject for term in terms)
        for code in place.label.column.codes:
            meaning = code.meaning.replace("_", " ")
            if _YES_OR_NO.fullmatch(meaning):
                continue
            at = text.find(meaning) if len(meaning) > 1 and not meaning.isascii() else -1
            inside = tuple(
                term
                for term in terms
                if at <= term.at + len(term.written) - 1 and term.at < at + len(meaning)
            )
            if at >= 0 and inside:
                yield _Match(
                    place,
                    inside,
                    1 + 0.02 * len(meaning) + says_column,
                    code,
                    flips=bool(wording("negation").match(meaning) or meaning.startswith("待")),
                )
                continue
            is_state = pattern(_STATE).match(meaning)
            if is_state and not meaning.startswith("已"):
                continue
            own = [t for t in self._reader.read(meaning) if not t.kind]
            own = [t for t in own if t.key not in subject] or own
            pairs = [
                max(((self._reader.likeness(term, t), term) for term in terms), default=(0, t)) for t in own
            ]
            is_waiting = any(
                text[term.at - 1 : term.at] == "待" or term.text.startswith("待") for _, term in pairs
            )
            if pairs and min(value for value, _ in pairs) >= least and not is_waiting:
                score = 0.95 * min(value for value, _ in pairs) + 0.02 * len(own) + says_column
                yield _Match(place, tuple(term for _, term in pairs), score, code)

    def _flag(self, place: Place, terms: Terms, least: float) -> _Match | None:
        words = place.node.words
        subject = {term.key for term in words.about}
        terms = tuple(
            term for term in terms if term.text == term.written.lower() or not self._reader.is_selling(term)
        )
        for spelling in place.label.spellings[: 1 if place.label.text else 2]:
            own = [
                t
                for t in spelling
                if not t.kind
                and t.key not in subject
                and t.text not in ("flag", "标志", "标记", "状态", "status", "indicator", "ind", "yn")
            ]
            pairs = [
                max(((words.alike(term).get(t.text, 0), term) for term in terms), default=(0, t)) for t in own
            ]
            said = [(value, term) for value, term in pairs if value >= least]
            if (
                said
                and 2 * len(said) >= len(own)
                and (
                    len(said) == len(own)
                    or (max(said)[0] >= SAME and (least < SAME or said[-1] == pairs[-1]))
                )
            ):
                return _Match(
                    place,
                    tuple(term for _, term in said),
                    0.95 * sum(v for v, _ in said) / (len(own) + len(said)) * 2,
                )
        return None

    def _tests(self, text: str, taken: list[_Match], rivals: list[_Match], negated: bool) -> Iterator[Limit]:
        groups: dict[tuple[Place, bool], list[_Match]] = {}
        for match in sorted(taken, key=lambda match: match.terms[0].at):
            is_denied = _is_denied(text, match.terms[0]) and not match.flips
            groups.setdefault((match.place, is_denied != negated), []).append(match)
        for (place, is_negated), matches in groups.items():
            column = place.label.column
            if is_always_there(place):
                continue
            if codes := [match.code.stored for match in matches if match.code]:
                test = among(place, codes)
            elif column.role == "flag":
                test = among(place, [column.true or "1"])
            else:
                test = sql.Not(sql.IsNull(place.column))
            words = _written(text, [term for match in matches for term in match.terms])
            close = [
                one
                for one in rivals
                if one.terms == matches[0].terms
                and one.place != place
                and one.score > matches[0].score - 0.04
            ]
            is_sure = (
                min(match.score for match in matches) / place.node.nearness >= 0.75
                and not close
                and not (is_negated and not negated and codes)
            )
            doubts = (
                ()
                if is_sure
                else (
                    doubt(
                        words, "limit_guessed", tuple(one.place.id for one in close), label=place.label.shown
                    ),
                )
            )
            is_event = column.role == "time" and not is_negated
            yield Limit(words, negation(test) if is_negated else test, (place,), doubts, is_event)


def _is_denied(text: str, term: Term) -> bool:
    """A word of negation holds up to the end of its clause."""
    clause = pattern(r"[;,、且但]|\b(?:and|but)\b").split(text[: term.at + (not term.text.isascii())])[-1]
    return bool(wording("negation").search(clause) or pattern(r"待.?$").search(clause))


def _written(text: str, terms: list[Term]) -> str:
    start, end = min(term.at for term in terms), max(term.at + len(term.written) for term in terms)
    return text[start:end] or terms[0].written


def on_children(limit: Limit, node: Node) -> Limit:
    return replace(limit, below=node.branch) if node.branch else limit
