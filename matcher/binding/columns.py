"""How well each column in a scope fits some words of a request."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assetmatch.catalogs.structure.model import Column
from assetmatch.matcher.binding.basis import Basis, basis_of, held_by, without_basis
from assetmatch.matcher.binding.labels import Label, Labels, TableWords, Terms
from assetmatch.matcher.binding.scope import FACTS, Node, Place
from assetmatch.matcher.binding.terms import COUNTS, IDENTIFIERS, SAME, SOMEONE, TIMES, Term

COVERED = 0.45
"""From this likeness a word has found its place."""
LEAST_FIT = 0.4
"""Under this, nothing serves the words."""

SECONDS = {"milliseconds": 0.001, "seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
_BY_TABLE, _BY_ROLE, _BY_EARLIER_TABLE, _BY_DESCRIPTION = 0.95, 0.97, 0.85, 0.72


@dataclass(frozen=True, slots=True)
class Fit:
    place: Place
    score: float
    lost: Terms
    """The words that it has no place for."""
    is_exact: bool
    """Every word of each is accounted for by the same word, or a synonym."""


class _Overlap(NamedTuple):
    label: Label
    own: tuple[float, ...]
    """For each word of the request, its likeness to the label."""
    described: tuple[float, ...]
    precision: float
    """How much of the label the request says."""
    unsaid: int
    is_whole: bool
    kind: str
    is_link: bool


def weight(term: Term) -> float:
    return 1 if term.is_specific else 0.6 if term.kind else 0.25


def likeness_to(words: TableWords, term: Term, among: Iterable[Term]) -> float:
    """To the nearest of some of the table's words."""
    alike = words.alike(term)
    return max((alike.get(other.text, 0) for other in among), default=0) if alike else 0


class ColumnFinder:
    """`said` are all the request's words, which may say what a name leaves out."""

    def __init__(self, labels: Labels, said: Terms) -> None:
        self._labels, self.reader, self._said = labels, labels.reader, said
        self._overlaps: dict[tuple[Terms, Terms, TableWords], list[_Overlap]] = {}
        self._mentioned: dict[TableWords, dict[str, float]] = {}
        self._ways: dict[Node, float] = {}
        self._context: dict[tuple[Node, str], tuple[float, float]] = {}

    def fits(
        self,
        terms: Terms,
        nodes: Iterable[Node],
        accepts: Callable[[Column], bool] = lambda column: True,
        remark: str = "",
    ) -> list[Fit]:
        """Best first. A column that the remark contradicts is left out."""
        hints, basis = self.reader.read(without_basis(f"{remark} ;")), basis_of(remark)
        found = [
            fit
            for node in (nodes if terms else ())
            for overlap in self._overlapping(terms, hints, node.words)
            if accepts(overlap.label.column) and (fit := self._fit(terms, node, overlap, basis))
        ]
        return sorted(found, key=lambda fit: -fit.score)

    def mentioned(self, words: TableWords) -> dict[str, float]:
        """For each of the table's words, how nearly the request says it anywhere."""
        if words not in self._mentioned:
            self._mentioned[words] = _nearest(words, self._said)
        return self._mentioned[words]

    def context(self, node: Node, term: Term) -> tuple[float, float]:
        """How well a word names the node, and how well it names anything on the way to it."""
        if (found := self._context.get((node, term.text))) is None:
            own = _BY_TABLE * likeness_to(node.words, term, node.words.about)
            earlier = _BY_DESCRIPTION * 0.8 * likeness_to(node.words, term, node.words.description)
            if node.parent:
                own = max(own, _BY_ROLE * likeness_to(node.parent.words, term, node.role))
                earlier = max(earlier, min(_BY_EARLIER_TABLE, 0.97 * max(self.context(node.parent, term))))
            found = self._context[node, term.text] = own, earlier
        return found

    def _overlapping(self, terms: Terms, hints: Terms, words: TableWords) -> list[_Overlap]:
        if (found := self._overlaps.get((terms, hints, words))) is None:
            labels = {
                label: None
                for term in terms
                for text in words.alike(term)
                for label in words.holders.get(text, ())
            }
            if terms[-1].kind in ("amount", "pieces"):
                labels |= dict.fromkeys(label for label in words.labels if label.column.role == "measure")
            if not terms[-1].kind:
                labels |= dict.fromkeys(
                    label
                    for label in words.labels
                    if label.kind in ("name", *IDENTIFIERS) or label.is_title or label is words.name
                )
            near, hinted = _nearest(words, terms), _nearest(words, hints)
            found = [self._overlap(terms, words, label, near, hinted) for label in labels if label.spellings]
            self._overlaps[terms, hints, words] = found
        return found

    def _overlap(
        self, terms: Terms, words: TableWords, label: Label, near: dict[str, float], hinted: dict[str, float]
    ) -> _Overlap:
        mentioned, alike = self.mentioned(words), [words.alike(term) for term in terms]
        text = "".join(term.text for term in terms)
        subject = {term.key for term in words.about}
        if any(term.kind == "pieces" for term in terms):
            subject.add(self.reader.key("商品"))
        if label.column.name == words.structure.time:
            subject.update(self.reader.neighbours(self.reader.read("创建")[0]))
        if label.column.additivity == "all":
            subject.add(self.reader.key("价格"))
        every = [term.text for one in label.spellings for term in one]
        own = tuple(
            max(max(one.get(other, 0) for other in every), 0.97 * _is_inside(term, label.text))
            for term, one in zip(terms, alike, strict=True)
        )
        spellings = []
        for rank, spelling in enumerate(label.spellings):
            total = said = 0.0
            unsaid, is_whole = 0, True
            for term in spelling:
                value = max(near.get(term.text, 0), 0.97 * _is_inside(term, text))
                free = (
                    0.93
                    if term.key in subject
                    else 0.85
                    if term.is_soft or term.is_empty
                    else 0.8
                    if term.kind
                    else 0
                )
                value_or_free = max(
                    value, free, 0.95 * hinted.get(term.text, 0), 0.6 * mentioned.get(term.text, 0)
                )
                total, said = total + weight(term), said + weight(term) * value_or_free
                unsaid += value_or_free < COVERED
                is_whole &= value >= SAME or term.key in subject or term.kind == "name"
            is_foreign = rank and terms[-1].text.isascii() != spelling[0].text.isascii()
            spellings.append(
                (said / total * (0.9 if is_foreign else 1), -unsaid, is_whole, spelling[-1].kind)
            )
        precision, unsaid, is_whole, _ = max(spellings)
        if label is words.name and unsaid:
            precision, unsaid = max(precision, 0.8), 0
        described = tuple(
            max((one.get(term.text, 0) for term in label.description), default=0) for one in alike
        )
        if hinted and label.description:
            precision += (
                0.1 * sum(hinted.get(term.text, 0) for term in label.description) / len(label.description)
            )
        return _Overlap(
            label,
            own,
            described,
            precision,
            -unsaid,
            is_whole,
            "name" if label.is_title or label is words.name else label.kind,
            any(label.column.name in link.columns for link in words.structure.links),
        )

    def _fit(self, terms: Terms, node: Node, overlap: _Overlap, basis: Basis) -> Fit | None:
        label, head = overlap.label, head_of(terms)
        of_kind = _of_kind(head, overlap) * self._of_unit(head, terms, overlap)
        anchor = of_kind and self._anchor(terms, head, node, overlap)
        if not anchor:
            return None
        covers = [self._cover(term, term is head, node, overlap, at) for at, term in enumerate(terms)]
        specific = [term for term in terms if term.is_specific]
        # Whatever was done with it, it is the same amount or thing. A time is not so.
        spare = [
            term
            for term in specific
            if term.is_participle and head.kind not in TIMES and not overlap.unsaid and term is not head
        ]
        lost = tuple(
            term for term, cover in zip(terms, covers, strict=True) if term.is_specific and cover < COVERED
        )
        is_thing = (
            label.column.role != "measure"
            and head.kind not in TIMES
            and not overlap.unsaid
            and specific
            and specific[-1] not in lost
        )
        covers = [
            max(cover, 0.6 if term in spare else 0.35 * bool(is_thing))
            for term, cover in zip(terms, covers, strict=True)
        ]
        weights = [weight(term) for term in terms]
        recall = sum(w * max(cover, 0.6 * (w < 0.5)) for w, cover in zip(weights, covers, strict=True)) / sum(
            weights
        )
        score = anchor * of_kind * recall * (0.45 + 0.55 * overlap.precision)
        # A bare "name" or 金额 is the root's own, if it has one.
        score *= node.nearness * (1 if specific or not node.parent else 0.72)
        is_near_miss = bool(set(lost) - set(spare)) and (
            overlap.unsaid or specific[-1] in lost or head.kind in TIMES
        )
        is_near_miss = is_near_miss or (bool(lost) and label.column.role == "flag")
        score *= 0.5 if is_near_miss else 0.85 if set(lost) - set(spare) else 1
        agreement = _agreement(basis, label) if label.column.role == "measure" else 1
        score *= (
            agreement * 0.85 ** (overlap.unsaid * (label.column.role == "measure")) * self._way_said(node)
        )
        # Small doubts add up, but they do not make a gap of the very thing that is named.
        if min(anchor, of_kind, agreement, self._way_said(node)) >= 0.7 and not set(lost) - set(spare):
            score = max(score, LEAST_FIT + 0.15 * score)
        if score >= LEAST_FIT and (
            self.reader.contradicts(terms, label.spellings[0]) or self._lacks_its_extra(terms, node, label)
        ):
            score = 0.9 * LEAST_FIT
        score *= 0.55 if self._is_no_sale(terms, node, label) else 1
        is_exact = overlap.is_whole and min(covers) >= _BY_TABLE * SAME and min(of_kind, anchor) > 0.9
        return Fit(Place(node, label), score, lost, is_exact) if score > 0.08 else None

    def _lacks_its_extra(self, terms: Terms, node: Node, label: Label) -> bool:
        """A fee, a tax or a rebate is never just the amount."""
        nouns = [term for term in terms if term.is_specific][-1:]
        if (
            label.column.role != "measure"
            or not nouns
            or not self.reader.is_extra(nouns[0])
            or nouns[0].text == "费用"
        ):
            return False
        named = [
            term
            for one in (*label.spellings, label.description, node.words.about)
            for term in one
            if not term.kind
        ]
        return all(likeness_to(node.words, term, named) < 0.6 for term in terms if term.is_specific)

    def _is_no_sale(self, terms: Terms, node: Node, label: Label) -> bool:
        """In a table of targets or of returns, an amount is not what was sold, whatever the column is called."""
        if (
            label.column.role != "measure"
            or not any(map(self.reader.is_selling, terms))
            or node.structure.kind == "windows"
        ):
            return False
        instead = [term for term in node.words.about if self.reader.is_instead_of_a_sale(term)]
        return bool(instead) and all(likeness_to(node.words, term, instead) < 0.7 for term in terms)

    def _cover(self, term: Term, is_head: bool, node: Node, overlap: _Overlap, at: int) -> float:
        """How well anything about the column accounts for one word."""
        own, label = overlap.own[at], overlap.label
        if own >= SAME:
            return own
        if term.kind:
            return max(own, 0.97 * (is_head and _goes_without_saying(term, label)))
        # Whatever a table of events calls them, its amounts and quantities are what was sold.
        is_sold = (
            label.column.role == "measure" and node.structure.kind in FACTS and self.reader.is_selling(term)
        )
        by_description = _BY_DESCRIPTION * overlap.described[at]
        if term.text in SOMEONE and label is node.words.name:
            return 0.9 * any(self.reader.is_person(one[-1]) for one in node.words.subjects if one)
        return max(
            own,
            *self.context(node, term),
            by_description,
            0.6 * (is_sold and self._is_the_main(overlap) > 0.7),
        )

    def _anchor(self, terms: Terms, head: Term, node: Node, overlap: _Overlap) -> float:
        """Whether the column itself is the thing that is named, and not only of the right table or kind."""
        label, own = overlap.label, overlap.own
        specific = [at for at, term in enumerate(terms) if term.is_specific]
        if not specific or (
            head.kind in ("amount", "pieces")
            and all(terms[at].is_participle and own[at] < COVERED for at in specific)
        ):
            return (
                self._is_the_main(overlap) if max(own) >= COVERED or _goes_without_saying(head, label) else 0
            )
        core = specific[-1]
        if overlap.kind in ("name", *IDENTIFIERS) and head.kind in ("", "name", *IDENTIFIERS):
            # The number of a bill is its own, and a key's is that of the row which it points to.
            is_surrogate = (
                head.kind in ("number", "code")
                and overlap.kind in ("id", "key")
                and any(one.kind == head.kind for one in self._numbered(node, label))
            )
            return (
                (0.8 if is_surrogate else 1)
                * self._names_it(terms[core], own[core], node, overlap)
                * (1 if head.kind or overlap.kind == "name" or own[core] >= SAME else 0.7)
            )
        if head.kind:
            if any(own[at] >= COVERED for at in specific):
                return 1
            if own[terms.index(head)] >= COVERED or _goes_without_saying(head, label):
                is_far = head.kind in TIMES and node.parent and self.context(node, terms[core])[0] < COVERED
                is_vague = all(
                    self.reader.is_selling(terms[at]) or self.context(node, terms[at])[0] > 0.7
                    for at in specific
                )
                return (
                    0.5
                    if is_far
                    else self._is_the_main(overlap)
                    if is_vague
                    else 0.5
                    if overlap.unsaid
                    else 1
                )
            return 0.8 * (overlap.described[core] >= SAME)
        if own[core] < COVERED:
            return (
                0.8 if overlap.described[core] >= SAME else 0.3 * any(own[at] >= COVERED for at in specific)
            )
        # A loose likeness is too little by itself, where the other words are about something else.
        others = [at for at in specific[:-1] if own[at] < 0.7 and self.context(node, terms[at])[0] < 0.7]
        return 0.5 if own[core] < SAME and others else 1

    def _numbered(self, node: Node, label: Label) -> list[Label]:
        """The labels of the table whose rows a key names, but for those that point elsewhere."""
        link = next((one for one in node.structure.links if label.column.name in one.columns), None)
        words = self._labels.of(link.target) if link else node.words
        linked = {name for one in words.structure.links for name in one.columns}
        return (
            [one for one in words.labels if one.column.name not in linked]
            if link or label.column.name in node.structure.key
            else []
        )

    def _is_the_main(self, overlap: _Overlap) -> float:
        """Asked only for "revenue" or 金额, a fare may be meant, but hardly a tax."""
        if not overlap.unsaid:
            return 1
        is_extra = any(map(self.reader.is_extra, overlap.label.spellings[0]))
        return 0.75 if overlap.label.column.role == "measure" and not is_extra else 0.5

    def _names_it(self, core: Term, own: float, node: Node, overlap: _Overlap) -> float:
        """A name or a number is of one thing: `order_line_id` is a line's, and a bare `name` its table's."""
        words = node.words
        things = [[term for term in one if term.is_specific][-1:] for one in overlap.label.spellings]
        by_label = likeness_to(words, core, [term for one in things for term in one])
        if by_label >= 0.7 or (own >= SAME and not core.text.isascii()):
            return 1
        is_the_number = (
            overlap.kind in ("number", "code")
            and not overlap.is_link
            and not any(
                one.kind == overlap.kind and one is not overlap.label
                for one in self._numbered(
                    node, words.by_name.get(next(iter(node.structure.key), ""), overlap.label)
                )
            )
        )
        if is_the_number and likeness_to(words, core, [one[-1] for one in words.subjects if one]) >= 0.7:
            return 0.9
        if overlap.unsaid:
            return 0.6 * (own >= 0.7 or max(overlap.described) >= SAME)
        by_role = likeness_to(node.parent.words, core, node.role) if node.parent else 0
        subject = {term.key for term in words.about}
        is_own = (
            overlap.label is words.name or not all(things) or any(one[0].key in subject for one in things)
        )
        if (
            is_own
            and max(by_role, likeness_to(words, core, [one[-1] for one in words.subjects if one])) >= 0.6
        ):
            return 1
        if (
            is_own
            and node.parent
            and core.text in SOMEONE
            and any(self.reader.is_person(one[-1]) for one in words.subjects if one)
        ):
            return 1
        return 0.7 if own >= 0.7 or (is_own and self.context(node, core)[0] >= 0.6) else 0.3

    def _of_unit(self, head: Term, terms: Terms, overlap: _Overlap) -> float:
        """Money is no number of things. And 订单数 counts orders, so no column of pieces holds it."""
        label = overlap.label
        if label.column.role != "measure":
            return (
                0
                if self.reader.is_money(head) and label.column.type == "text" and max(overlap.own) < SAME
                else 1
            )
        if not head.kind:
            return 1
        if head.kind == "amount":
            return 0.3 if label.kind in COUNTS else 1
        if head.kind not in COUNTS:
            return 1
        if label.kind not in COUNTS and any(
            self.reader.is_money(term) for one in label.spellings for term in one
        ):
            return 0
        nouns = [at for at, term in enumerate(terms) if term.is_specific and not term.is_participle]
        is_named = bool(nouns) and overlap.own[nouns[-1]] >= 0.7
        kinds = {one[-1].kind for one in label.spellings}
        if head.kind in ("times", "people"):
            return (
                1
                if head.kind in kinds
                else 0.9
                if is_named and "pieces" not in kinds and not (head.kind == "people" and "times" in kinds)
                else 0
            )
        is_how_many = head.text in ("数", "个数", "数目", "count") or any(
            terms[at].key == self.reader.key("订单") for at in nouns[-1:]
        )
        if head.kind == "count" and is_how_many and nouns and terms[nouns[-1]].key != self.reader.key("商品"):
            return (
                1
                if (is_named and "pieces" not in kinds and label.spellings[0][-1].text != "数量")
                or (is_named and overlap.own[nouns[-1]] >= SAME and "pieces" not in kinds)
                else 0.3
            )
        return 0.3 if head.kind == "pieces" and kinds & {"times", "people"} else 1

    def _way_said(self, node: Node) -> float:
        """Of two ways to one table, that whose role the request speaks of is the likelier.

        And a customer's date of birth is not that of the employee who looks after them.
        """
        if not node.parent:
            return 1
        if (found := self._ways.get(node)) is None:
            own, mentioned = {term.key for term in node.words.about}, self.mentioned(node.parent.words)
            said = [
                mentioned.get(term.text, 0) for term in node.role if term.key not in own and term.is_specific
            ]
            found = 1 - 0.05 * (1 - max(said, default=1))
            are_people = all(
                any(self.reader.is_person(one[-1]) for one in each.words.subjects if one)
                for each in (node, node.parent)
            )
            named = [
                self.mentioned(node.words).get(term.text, 0)
                for term in node.words.about
                if node.words is not node.parent.words
            ]
            if are_people and max([*said, *named], default=0) < 0.7:
                found *= 0.4
            found = self._ways[node] = found * self._way_said(node.parent)
        return found


def _nearest(words: TableWords, terms: Sequence[Term]) -> dict[str, float]:
    found: dict[str, float] = {}
    for term in terms:
        for text, value in words.alike(term).items():
            if value > found.get(text, 0):
                found[text] = value
    return found


def _is_inside(term: Term, text: str) -> bool:
    """Chinese can be cut in two ways, and then differs in its words but not in its characters."""
    return len(term.text) > 1 and not term.text.isascii() and term.text in text


def head_of(terms: Terms) -> Term:
    return next((term for term in reversed(terms) if term.kind or term.is_specific), terms[-1])


def _goes_without_saying(head: Term, label: Label) -> bool:
    """省份 holds 省份名称, `phone` a phone number, and `tax` a tax amount."""
    column = label.column
    if head.kind == "name":
        return column.role in ("attribute", "code") and label.kind not in IDENTIFIERS
    if head.kind in ("number", "code"):
        return column.role == "attribute" and not label.kind
    if head.kind in TIMES:
        return column.role == "time" or column.unit in SECONDS
    return head.kind in ("amount", "count", "pieces") and column.role == "measure" and not label.kind


def _of_kind(head: Term, overlap: _Overlap) -> float:
    """Whether the column holds the kind of value that is asked for."""
    role, kind = overlap.label.column.role, overlap.kind
    is_named = max(overlap.own, default=0) >= SAME and overlap.is_whole
    if head.kind in TIMES:
        is_duration = head.kind == "time" and role == "measure" and overlap.label.column.unit in SECONDS
        return 1 if role == "time" else 0.9 if is_duration else 0.8 if kind in TIMES else 0
    if head.kind == "name":
        return (
            0 if role in ("time", "measure", "flag") else 0.45 if kind in IDENTIFIERS or role == "key" else 1
        )
    if head.kind in IDENTIFIERS:
        return (
            1
            if kind in IDENTIFIERS or role == "key"
            else 0.9
            if role in ("attribute", "code") and not kind
            else 0
        )
    if head.kind:
        return (
            1
            if role == "measure" or (kind == head.kind)
            else 0.7
            if role == "attribute" and overlap.label.column.type in ("number", "unknown")
            else 0
        )
    if role == "time":
        return 0.9 if is_named and not kind else 0.3
    if role == "flag":
        return 1 if max(overlap.own) >= SAME else 0.35
    if kind in IDENTIFIERS or (
        role == "key" and not kind and (overlap.is_link or overlap.label.column.type == "number")
    ):
        return 0.97 if overlap.label.column.codes else 0.72
    return 0.9 if kind and kind not in ("name", "amount") else 1


def _agreement(asked: Basis, label: Label) -> float:
    column = label.column
    held = held_by(column)
    shared = asked.keys() & held.keys()
    unasked = sum(held.get(part) == "in" for part in ("tax", "shipping") if part not in asked) * (
        not column.description
    )
    return 0 if any(asked[part] != held[part] for part in shared) else 1 + 0.12 * len(shared) - 0.06 * unasked
