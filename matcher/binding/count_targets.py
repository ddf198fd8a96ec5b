"""What can be counted in a scope: the root's rows, or the distinct values of a column."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from assetmatch.intake.spec.calendar import Unit
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.labels import TableWords, likeness_to
from assetmatch.matcher.binding.scope import FACTS, Node, Place, Scope
from assetmatch.matcher.binding.stored import is_stored
from assetmatch.matcher.binding.terms import ALIKE, COVERED, IDENTIFIERS, RELATED, SAME, Term, Terms
from assetmatch.semantic.compiler import query as sql

LINES = r"明细|详情|分录|(?<![a-z])(?:lines?|items?|details?|dtl)(?![a-z])"
"""Words for the lines of a document."""
_NUMBER_OF_ORDERS = ("单数", "单量", "笔数")

# The score of a distinct count, by what its column is.
_NAMED_PEOPLE, _CUSTOMERS, _OTHER_PEOPLE = 0.97, 0.93, 0.85
_ORDERS_OF_LINES = 0.9
_NAMED_KEY, _NAMED_ATTRIBUTE, _LEAST_FOR_AN_ATTRIBUTE = 0.97, 0.75, 0.72
# What is left of it after each doubt.
_NAMED_BY_ITS_TARGET = 0.98
_OTHER_KIND_OF_PERSON = 0.75
_DISTINCT_FOR_TIMES = 0.6
_NUMBER_OF_THE_ROOT = 0.8
_UNSAID_WORD = 0.92
_UNLINKED_KEY = 0.99
_SURE_DISTINCT = 0.87
_PERIODS_OF_EVENTS = 0.72

# The score of a count of rows, by what says that they are meant.
_ROWS_OF_PEOPLE, _ROWS_BY_HEAD = 0.95, 0.96
_FACTS_BY_NAME, _THINGS_BY_NAME = 0.82, 0.68
_FACTS_AS_RECORDS, _THINGS_AS_RECORDS = 0.8, 0.55
_LEAST_FOR_NAMED_ROWS = 0.6
_ROWS_AS_TIMES, _UNNAMED_ROWS = 0.9, 0.72
# What is left of it after each doubt.
_NOT_EVENTS = 0.8
_BESIDE_A_QUANTITY = 0.85
_LINES_FOR_THEIR_WHOLE = 0.88
_SURE_ROWS = 0.9 * SAME


class CountWords(NamedTuple):
    """The words of a count: 支付 and 人数."""

    terms: Terms
    """All but those of kind."""
    head: Term | None
    """The last word of kind, if there is one."""

    @property
    def kind(self) -> str:
        return self.head.kind if self.head else ""

    @property
    def noun(self) -> Term | None:
        """The word for what is counted: "customers", in "customers ordering"."""
        nouns = [term for term in self.terms if term.is_specific and not term.is_participle]
        if len(nouns) > 1 and nouns[-1].text.endswith("ing") and nouns[-2].written.endswith("s"):
            return nouns[-2]
        if nouns:
            return nouns[-1]
        return self.terms[-1] if self.terms else None


class Count(NamedTuple):
    """One thing that the words may count, before the rest of them are placed."""

    binding: Binding
    counted: Terms
    """The words that name the thing."""
    is_sure: bool


class _CountedColumn(NamedTuple):
    """A column whose distinct values may be counted."""

    node: Node
    label: Label
    target: Node | None
    """The table that it points to."""
    nouns: list[Term]
    """The last word of each spelling, but for words of kind: "user", for `buying_user_id`."""

    @property
    def is_key(self) -> bool:
        return self.label.column.role == "key" or self.label.kind in IDENTIFIERS

    def likeness(self, term: Term, among: list[Term]) -> float:
        """A word's likeness to some words of the label, or to what the column points to."""
        own = likeness_to(self.node.words, term, among)
        if not self.target:
            return own
        words = self.target.words
        if words.is_of_people and not likeness_to(words, term, words.heads):
            own *= _OTHER_KIND_OF_PERSON
        return max(own, _NAMED_BY_ITS_TARGET * likeness_to(words, term, words.heads))

    def naming(self, terms: Terms) -> Terms:
        """Those of the terms that name it."""
        own = [term for term in self.label.terms if not term.kind]
        return tuple(term for term in terms if self.likeness(term, own) >= ALIKE)


class CountTargets:
    """Scores each thing in one scope that some words may count."""

    def __init__(self, scope: Scope, finder: ColumnFinder) -> None:
        self._scope, self._finder = scope, finder
        self._reader, self._root = finder.reader, scope.root
        named = " ".join((*scope.root.structure.subject, scope.root.words.table.title))
        self._is_lines = bool(pattern(LINES).search(named))

    def distinct(self, asked: CountWords) -> Iterator[Count]:
        """下单人数 from a user's id, and 订单数 from the order's, in a table of order lines."""
        noun, is_of_orders = asked.noun, asked.head and asked.head.text in _NUMBER_OF_ORDERS
        for column in self._countable_columns():
            counted = column.naming(asked.terms)
            if column.is_key and asked.kind == "people":
                score = self._as_people(column, counted)
            elif column.is_key and is_of_orders and self._is_lines:
                score, counted = self._as_orders(column), ()
            else:
                score = self._as_named(column, noun, asked.kind) if noun else 0
            if score >= COVERED:
                yield self._distinct_count(column, score, counted)

    def rows(self, asked: CountWords) -> Iterator[Count]:
        """支付次数 from a table with a row for each payment."""
        words = self._root.words
        if is_stored(words) or not words.labels:
            return
        if asked.kind == "people":
            score, counted = self._rows_as_people(asked.noun, words.heads)
        else:
            score, counted = self._rows_as_things(self._noun_for_rows(asked), words.heads, asked.kind)
        is_of_an_event = words.structure.kind in FACTS and not (asked.noun and asked.noun.text.endswith("单"))
        is_doubtful = score < _SURE_ROWS or is_of_an_event
        if asked.head and asked.head.text == "数量" and is_doubtful and self._has_quantities():
            score *= _BESIDE_A_QUANTITY
        if score >= COVERED:
            binding = Binding(score, "rows", (Place(self._root, _row_label(words)),), None, "count")
            yield Count(binding, counted, is_sure=score >= _SURE_ROWS)

    def periods(self, unit: Unit) -> Iterator[Count]:
        """The different days or months that the root's rows are of: 登录天数, in a table of logins."""
        root = self._root
        label = root.words.by_name.get(root.structure.time)
        time = self._scope.time(Place(root, label)) if label else None
        if label and time and root.structure.kind in (*FACTS, "summary"):
            period = sql.Period(time, unit)
            binding = Binding(_PERIODS_OF_EVENTS, "distinct", (Place(root, label),), period, "count_distinct")
            yield Count(replace(binding, must_total=True), (), is_sure=False)

    def _noun_for_rows(self, asked: CountWords) -> Term | None:
        """In a question the noun may come first, as 店 does in 多少家店在营业."""
        words = self._root.words
        naming = (term for term in reversed(asked.terms) if likeness_to(words, term, words.heads) >= RELATED)
        is_named = asked.noun and likeness_to(words, asked.noun, words.about) >= COVERED
        return (
            asked.noun
            if is_named or not asked.noun or asked.noun.text.isascii()
            else next(naming, asked.noun)
        )

    def _has_quantities(self) -> bool:
        labels = self._root.words.labels
        return any(one.column.role == "measure" and one.kind in ("count", "pieces") for one in labels)

    def _countable_columns(self) -> Iterator[_CountedColumn]:
        for node in self._scope.headers:
            targets = [one for one in self._scope.nodes if one.parent is node]
            for label in node.words.labels:
                if self._is_countable(node, label):
                    key = (label.column.name,)
                    target = next((one for one in targets if one.link and one.link.columns == key), None)
                    yield _CountedColumn(node, label, target, _nouns_of(label))

    def _is_countable(self, node: Node, label: Label) -> bool:
        """A table's own key or number is not, since its rows are better counted as rows."""
        if label.column.role not in ("key", "attribute", "code") or label.parts:
            return False
        if node.structure.key == (label.column.name,):
            return False
        return not (node is self._root and self._is_own_number(label))

    def _is_own_number(self, label: Label) -> bool:
        """As 订单编号 is in a table of orders."""
        words = self._root.words
        if not words.structure.key or self._is_lines:
            return False
        heads = {term.key for term in words.heads}
        says_only_the_head = all(term.kind or term.key in heads for term in label.spellings[0])
        return says_only_the_head and label.column.name not in words.linked

    def _as_people(self, column: _CountedColumn, counted: Terms) -> float:
        """For 人数: the key of the people who are named, or else that of customers."""
        nouns = [*column.nouns, *(column.target.words.heads if column.target else ())]
        people = [term for term in nouns if self._reader.is_person(term)]
        if not people:
            return 0
        if any(map(self._reader.is_person, counted)):
            return _NAMED_PEOPLE
        return _CUSTOMERS if any(term.key == self._reader.customer for term in people) else _OTHER_PEOPLE

    def _as_orders(self, column: _CountedColumn) -> float:
        """For 单数 in a table of lines: the key of the document that they are lines of."""
        if column.target and column.target.structure.kind not in FACTS:
            return 0
        order = self._reader.key("订单")
        is_document = any(term.key == order or term.text.endswith("单") for term in column.nouns)
        return _ORDERS_OF_LINES if is_document else 0

    def _as_named(self, column: _CountedColumn, noun: Term, kind: str) -> float:
        """For "number of stores": a column that the noun names."""
        is_attribute = not column.is_key or (column.label.kind == "code" and not column.target)
        score = column.likeness(noun, column.nouns) * (_NAMED_ATTRIBUTE if is_attribute else _NAMED_KEY)
        if kind == "times":
            score *= _DISTINCT_FOR_TIMES
        if not column.is_key and score < _LEAST_FOR_AN_ATTRIBUTE:
            return 0
        return score * _NUMBER_OF_THE_ROOT if self._numbers_the_root(column, noun) else score

    def _numbers_the_root(self, column: _CountedColumn, noun: Term) -> bool:
        """The column is some number of the root's own, and the noun names the root's rows."""
        if column.node is not self._root or column.target or column.label.kind != "number" or self._is_lines:
            return False
        return likeness_to(self._root.words, noun, self._root.words.about) >= SAME

    def _distinct_count(self, column: _CountedColumn, score: float, counted: Terms) -> Count:
        """The count, scored lower for each join, and for a word of the label that the request lacks."""
        mentioned = self._finder.mentioned(column.node.words)
        qualifiers = [
            term for term in column.label.spellings[0] if term.is_specific and term not in column.nouns
        ]
        is_all_said = all(mentioned.get(term.text, 0) >= COVERED for term in qualifiers)
        factor = column.node.nearness
        if not is_all_said:
            factor *= _UNSAID_WORD
        if column.is_key and not column.target:
            factor *= _UNLINKED_KEY
        score *= factor
        place = Place(column.node, column.label)
        binding = Binding(score, "distinct", (place,), place.column, "count_distinct")
        return Count(binding, counted, is_sure=is_all_said and score > _SURE_DISTINCT)

    def _rows_as_people(self, noun: Term | None, heads: list[Term]) -> tuple[float, Terms]:
        """The score of 员工人数 in a table with a row for each person, and the word that names them."""
        if self._root.structure.kind in FACTS or not self._root.words.is_of_people:
            return 0, ()
        if noun and likeness_to(self._root.words, noun, heads) >= ALIKE:
            return _ROWS_OF_PEOPLE, (noun,)
        return _ROWS_OF_PEOPLE, ()

    def _rows_as_things(self, noun: Term | None, heads: list[Term], kind: str) -> tuple[float, Terms]:
        """The score of "number of orders" or 登录次数 as the root's rows, and the word that names them."""
        score = self._names_the_rows(noun, heads) if noun else 0
        counted: Terms = (noun,) if noun else ()
        if score < _LEAST_FOR_NAMED_ROWS or kind == "times":
            score, counted = _ROWS_AS_TIMES if kind == "times" else _UNNAMED_ROWS, ()
            if (noun or kind == "times") and self._root.structure.kind not in (*FACTS, "bridge"):
                score *= _NOT_EVENTS
        if self._is_lines and not (noun and pattern(LINES).search(noun.text)):
            score *= _LINES_FOR_THEIR_WHOLE
        return score, counted

    def _names_the_rows(self, noun: Term, heads: list[Term]) -> float:
        """By the head of the table's name, by another word of it, or as "records" names any rows."""
        words = self._root.words
        is_facts = words.structure.kind in FACTS
        return max(
            _ROWS_BY_HEAD * likeness_to(words, noun, heads),
            (_FACTS_BY_NAME if is_facts else _THINGS_BY_NAME) * likeness_to(words, noun, words.about),
            (_FACTS_AS_RECORDS if is_facts else _THINGS_AS_RECORDS) * self._reader.is_record(noun),
        )


def _nouns_of(label: Label) -> list[Term]:
    without_kinds = ([term for term in spelling if not term.kind] for spelling in label.spellings)
    return [terms[-1] for terms in without_kinds if terms]


def _row_label(words: TableWords) -> Label:
    """The column that stands for the rows in an answer: their key if they have one."""
    key = words.structure.key
    if key and key[0] in words.by_name:
        return words.by_name[key[0]]
    return next((label for label in words.labels if label.column.role == "key"), words.labels[0])
