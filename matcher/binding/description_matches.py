"""The codes, flags and milestones that words such as 已发货 or "cancelled" may stand for."""

from collections.abc import Iterator
from typing import NamedTuple

from assetmatch.catalogs.structure.model import Code
from assetmatch.intake.spec.wordings import pattern, wording
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.condition_words import word_list
from assetmatch.matcher.binding.scope import Node, Place, Scope
from assetmatch.matcher.binding.terms import RELATED, SAME, Term, Terms
from assetmatch.matcher.binding.times import events_in

IS_TABLE_NAME = 0.9
"""From this likeness a word is a table's own name."""

_NEGATIVE_STATE = r"未|待|没|不|非|not |un|non"
_HAPPENED = r"已|被|[了过]|\w+ed\b|\b(?:paid|sold|sent|won|lost)\b"
_A_DEED = r"(\w{4,}?)(?:al|ation|ion|ure|ement|ment)s?"

_BY_WORDS, _BY_EVENT = 0.95, 0.85
"""What a match is worth, where a code's meaning that is quoted whole is worth 1."""
_LENGTH_BONUS, _COLUMN_NAMED_BONUS, _TABLE_NAMED_BONUS = 0.02, 0.08, 0.1
_LEAST_TABLE_BONUS = 0.06
"""Over this, the words name a distant table well enough for its flags to count."""
_CLEAR_FLAG = 0.9
_CLEAR_EVENT, _LEAST_EVENT = 0.6, 0.42


class Match(NamedTuple):
    """Words that may stand for a code, for a flag that is set, or for a time that is filled in."""

    place: Place
    terms: Terms
    score: float
    code: Code | None = None
    includes_negation: bool = False
    """The code's meaning has the word of negation in it, as 未支付 has."""


class MatchFinder:
    """Finds every match for one phrase.

    Words that are only `implied` to be a limit, or stand `in_name` of a column, have to match more closely.
    """

    def __init__(
        self, scope: Scope, finder: ColumnFinder, text: str, terms: Terms, *, implied: bool, in_name: bool
    ) -> None:
        self._scope, self._finder, self._reader = scope, finder, finder.reader
        self._text, self._terms, self._implied = text, terms, implied
        self._is_stated = not (implied or in_name)
        self._least_for_a_code = RELATED if self._is_stated else SAME
        self._least_for_a_flag = SAME if implied else RELATED
        self._headers = scope.headers
        self._not_table_names = tuple(term for term in terms if not self._is_a_table_name(term))

    def matches(self) -> list[Match]:
        """Best first. They may overlap."""
        found = [match for node in self._scope.nodes for match in self._codes_and_flags(node)]
        found += self._milestones()
        return sorted(found, key=lambda match: -match.score)

    def _is_a_table_name(self, term: Term) -> bool:
        return any(self._names(node, term) for node in self._scope.nodes)

    def _names(self, node: Node, term: Term) -> bool:
        return self._finder.context(node, term).own >= IS_TABLE_NAME

    def _is_a_bystander(self, node: Node) -> bool:
        """It is a person whom another table points to, as an account does to its owner."""
        return node.words.is_of_people and bool(node.parent) and node.parent not in self._headers

    def _codes_and_flags(self, node: Node) -> Iterator[Match]:
        """One table's matches, which are worth more if it is near and if the words name it."""
        naming = max((self._finder.context(node, term).own for term in self._terms), default=0)
        if self._is_a_bystander(node) and naming < RELATED:
            return
        bonus = _TABLE_NAMED_BONUS * naming
        for label in node.words.labels:
            if label.column.codes:
                for match in self._codes(Place(node, label)):
                    yield match._replace(score=(match.score + bonus) * node.nearness)
            flag = self._flag(Place(node, label)) if label.column.role == "flag" else None
            if flag and (node in self._headers or bonus > _LEAST_TABLE_BONUS or self._is_clear_flag(flag)):
                yield flag._replace(score=(flag.score + bonus) * node.nearness)

    def _is_clear_flag(self, flag: Match) -> bool:
        """It is one join away, and a stated condition that is not about the root says it clearly."""
        root = self._scope.root
        return (
            flag.place.node.parent is root
            and self._is_stated
            and flag.score > _CLEAR_FLAG
            and not any(self._finder.context(root, term).own > IS_TABLE_NAME for term in self._terms)
        )

    def _codes(self, place: Place) -> Iterator[Match]:
        """The column's codes whose meaning is quoted, or is said in other words."""
        terms, least = self._terms, self._least_for_a_code
        if place.node.parent:
            terms = tuple(term for term in terms if not self._names(self._scope.root, term))
        if place.node not in self._headers:
            # "companies" names a table, and is not the code `enterprise` of a distant one.
            terms = self._not_table_names
            least = 1 if self._implied and self._text.isascii() else least
        subject = place.node.words.about_keys
        column_words = {term.key for term in place.label.terms} - subject
        bonus = _COLUMN_NAMED_BONUS * any(term.key in column_words for term in terms)
        for code in place.label.column.codes:
            meaning = code.meaning.replace("_", " ")
            if meaning.isdecimal() or meaning.lower() in word_list("vague_codes"):
                continue
            match = self._quoted(place, meaning, terms) or self._reworded(
                place, meaning, terms, subject, least
            )
            if match:
                yield match._replace(score=match.score + bonus, code=code)

    def _quoted(self, place: Place, meaning: str, terms: Terms) -> Match | None:
        """A Chinese meaning that stands in the text letter for letter, however the text was cut."""
        if meaning.endswith("中") and f"正在{meaning[:-1]}" in self._text:
            meaning = f"正在{meaning[:-1]}"
        start = self._text.find(meaning) if len(meaning) > 1 and not meaning.isascii() else -1
        if start < 0:
            return None
        end = start + len(meaning)
        inside = tuple(term for term in terms if start < term.at + len(term.written) and term.at < end)
        if not inside:
            return None
        is_negative = bool(wording("negation").match(meaning)) or meaning.startswith("待")
        return Match(place, inside, 1 + _LENGTH_BONUS * len(meaning), includes_negation=is_negative)

    def _reworded(
        self, place: Place, meaning: str, terms: Terms, subject: set[str], least: float
    ) -> Match | None:
        """A meaning of which every word has its like in the text. Words of the table's name may go unsaid."""
        is_negative = bool(pattern(_NEGATIVE_STATE).match(meaning))
        if is_negative and not (meaning.isascii() and meaning.lower() in self._text.lower()):
            return None
        wanted = [term for term in self._reader.read(meaning) if not term.kind]
        wanted = [term for term in wanted if term.key not in subject] or wanted
        if not wanted or not terms:
            return None
        nearest = [max((self._likeness_to_code(term, own), term) for term in terms) for own in wanted]
        weakest = min(likeness for likeness, _ in nearest)
        said = tuple(term for _, term in nearest)
        if weakest < least or any(map(self._is_awaited, said)):
            return None
        return Match(
            place, said, _BY_WORDS * weakest + _LENGTH_BONUS * len(wanted), includes_negation=is_negative
        )

    def _likeness_to_code(self, term: Term, own: Term) -> float:
        """ "Denials" are the rows that are `denied`, and "failures" those that are `failed`."""
        deed = pattern(_A_DEED).fullmatch(term.text)
        return SAME if deed and own.text == f"{deed[1]}ed" else self._reader.likeness(term, own)

    def _is_awaited(self, term: Term) -> bool:
        """It has yet to happen, as 发货 has in 待发货."""
        return self._text[term.at - 1 : term.at] == "待" or term.text.startswith("待")

    def _flag(self, place: Place) -> Match | None:
        """The flag, if the words say enough of its title or, where it has none, of its name."""
        words = place.node.words
        subject, markers = words.about_keys, word_list("flag_markers")
        terms = [
            term
            for term in self._terms
            if term.text == term.written.lower() or not self._reader.is_selling(term)
        ]
        if not terms:
            return None
        for spelling in place.label.spellings[: 1 if place.label.text else 2]:
            wanted = [own for own in spelling if not (own.kind or own.key in subject or own.text in markers)]
            nearest = [max((words.alike(term).get(own.text, 0), term) for term in terms) for own in wanted]
            said = [(likeness, term) for likeness, term in nearest if likeness >= self._least_for_a_flag]
            if self._says_enough(said, nearest):
                score = _BY_WORDS * sum(likeness for likeness, _ in said) / (len(wanted) + len(said)) * 2
                return Match(place, tuple(term for _, term in said), score)
        return None

    def _says_enough(self, said: list[tuple[float, Term]], nearest: list[tuple[float, Term]]) -> bool:
        """All of a flag's words, or half with one the very same. Said in passing, the last must be one."""
        if not said or 2 * len(said) < len(nearest):
            return False
        if len(said) == len(nearest):
            return True
        return max(likeness for likeness, _ in said) >= SAME and (self._is_stated or said[-1] == nearest[-1])

    def _milestones(self) -> Iterator[Match]:
        """Times that say by being filled in that a step was reached, as 发货时间 does for 已发货."""
        text, implied = self._text, self._implied
        if implied and not (pattern(_HAPPENED).search(text) or wording("negation").search(text)):
            return
        least = _CLEAR_EVENT if implied else _LEAST_EVENT
        for event in events_in(self._terms, self._scope, self._finder):
            is_near = event.place.node in self._headers or event.score > _CLEAR_EVENT
            is_a_noun = implied and text.isascii() and not any(term.is_participle for term in event.terms)
            if is_near and not is_a_noun and event.score >= least:
                yield Match(event.place, event.terms, _BY_EVENT * event.score)
