"""How well each column in a scope fits some words of a request."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from assetmatch.catalogs.structure.model import Column
from assetmatch.matcher.binding.basis import Basis, basis_of
from assetmatch.matcher.binding.labels import Label, TableWords, Terms
from assetmatch.matcher.binding.scope import FACTS, Node, Place
from assetmatch.matcher.binding.terms import COUNTS, IDENTIFIERS, SAME, TIMES, Term, TermReader

COVERED = 0.45
"""From this likeness a word has found its place."""
LEAST_FIT = 0.4
"""Under this, nothing serves the words."""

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


def weight(term: Term) -> float:
    return 1 if term.is_specific else 0.6 if term.kind else 0.25


def likeness_to(words: TableWords, term: Term, among: Iterable[Term]) -> float:
    """To the nearest of some of the table's words."""
    alike = words.alike(term)
    return max((alike.get(other.text, 0) for other in among), default=0) if alike else 0


class ColumnFinder:
    """`said` are all the request's words, which may say what a name leaves out."""

    def __init__(self, reader: TermReader, said: Terms) -> None:
        self.reader, self._said = reader, said
        self._overlaps: dict[tuple[Terms, Terms, TableWords], list[_Overlap]] = {}
        self._mentioned: dict[TableWords, dict[str, float]] = {}
        self._context: dict[tuple[Node, str], tuple[float, float]] = {}

    def fits(
        self,
        terms: Terms,
        nodes: Iterable[Node],
        accepts: Callable[[Column], bool] = lambda column: True,
        remark: str = "",
    ) -> list[Fit]:
        """Best first. A column that the remark contradicts is left out."""
        hints, basis = self.reader.read(remark), basis_of(remark)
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
            labels = {label: None for term in terms for text in words.alike(term) for label in words.holders.get(text, ())}
            if not terms[-1].kind:
                labels |= dict.fromkeys(label for label in words.labels if label.kind in ("name", *IDENTIFIERS) or label.is_title)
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
                free = 0.93 if term.key in subject else 0.85 if term.is_soft or term.is_empty else 0.8 if term.kind else 0
                value_or_free = max(value, free, 0.95 * hinted.get(term.text, 0), 0.6 * mentioned.get(term.text, 0))
                total, said = total + weight(term), said + weight(term) * value_or_free
                unsaid += value_or_free < COVERED
                is_whole &= value >= SAME or term.key in subject or term.kind == "name"
            is_foreign = rank and terms[-1].text.isascii() != spelling[0].text.isascii()
            spellings.append((said / total * (0.9 if is_foreign else 1), -unsaid, is_whole, spelling[-1].kind))
        precision, unsaid, is_whole, _ = max(spellings)
        described = tuple(max((one.get(term.text, 0) for term in label.description), default=0) for one in alike)
        if hinted and label.description:
            precision += 0.1 * sum(hinted.get(term.text, 0) for term in label.description) / len(label.description)
        return _Overlap(label, own, described, precision, -unsaid, is_whole, "name" if label.is_title else label.kind)

    def _fit(self, terms: Terms, node: Node, overlap: _Overlap, basis: Basis) -> Fit | None:
        label, head = overlap.label, _head(terms)
        of_kind = _of_kind(head, overlap) * self._of_unit(head, terms, overlap)
        if not of_kind:
            return None
        covers, named = [], []
        for term, own, described in zip(terms, overlap.own, overlap.described, strict=True):
            by_node, by_path = self.context(node, term) if own < SAME and not term.kind else (0, 0)
            implied = 0.97 if term is head and _goes_without_saying(term, label) else 0
            # Whatever a table of events calls them, its amounts and quantities are what was sold.
            if label.column.role == "measure" and node.structure.kind in FACTS and self.reader.is_selling(term) and not overlap.unsaid:
                implied = 0.6
            covers.append(max(own, by_node, by_path, _BY_DESCRIPTION * described, implied))
            named.append(max(own, by_node, _BY_DESCRIPTION * described))
        specific = [at for at, term in enumerate(terms) if term.is_specific]
        is_bare = not overlap.unsaid and bool(overlap.kind)
        if any(overlap.own[at] >= COVERED for at in specific):
            anchor = 1.0
        elif head.kind and overlap.own[terms.index(head)] >= COVERED:
            anchor = 0.55 if overlap.unsaid else 1
        elif not head.kind and is_bare and overlap.kind in ("name", *IDENTIFIERS):
            anchor = 1 if self.context(node, head)[0] >= 0.6 else 0
        elif not specific:
            anchor = max(overlap.own) >= COVERED
        else:
            anchor = 0.85 if overlap.described[specific[-1]] >= SAME else 0
        if not head.kind and head.is_specific and max(overlap.own[terms.index(head)], named[terms.index(head)] * (is_bare or anchor < 1)) < COVERED:
            anchor *= 0.4
        is_loose = max(overlap.own) < SAME and len(specific) > 1
        if is_loose and node.parent and not any(self.context(node, terms[at])[0] >= COVERED for at in specific):
            anchor *= 0.55
        if label.column.role == "measure":
            anchor *= 0.85**overlap.unsaid
        lost = tuple(terms[at] for at in specific if covers[at] < COVERED)
        weights = [weight(term) for term in terms]
        recall = sum(w * max(cover, 0.6 * (w < 0.5)) for w, cover in zip(weights, covers, strict=True)) / sum(weights)
        score = anchor * of_kind * recall * (0.45 + 0.55 * overlap.precision) * node.nearness
        if lost:
            score *= 0.5 if overlap.unsaid or terms[specific[-1]] in lost else 0.85
        score *= _agreement(basis, label) * self._role_said(node)
        is_exact = overlap.is_whole and min(covers) >= _BY_TABLE * SAME and of_kind > 0.9
        return Fit(Place(node, label), score, lost, is_exact) if score > 0.08 else None

    def _of_unit(self, head: Term, terms: Terms, overlap: _Overlap) -> float:
        """Money is no number of things. And 订单数 counts orders, so no column of pieces holds it."""
        label = overlap.label
        if label.column.role != "measure" or not head.kind:
            return 1
        if head.kind == "amount":
            return 0.3 if label.kind in COUNTS else 1
        if head.kind not in COUNTS:
            return 1
        if label.kind not in COUNTS and any(self.reader.is_money(one[-1]) for one in label.spellings):
            return 0
        nouns = [at for at, term in enumerate(terms) if term.is_specific and not _is_participle(term)]
        is_named = bool(nouns) and overlap.own[nouns[-1]] >= 0.7
        kinds = {one[-1].kind for one in label.spellings}
        if head.kind in ("times", "people"):
            return 1 if head.kind in kinds else 0.9 if is_named and "pieces" not in kinds and not (head.kind == "people" and "times" in kinds) else 0
        is_how_many = head.text in ("数", "个数", "数目", "count") or any(terms[at].key == self.reader.key("订单") for at in nouns[-1:])
        if head.kind == "count" and is_how_many and nouns and terms[nouns[-1]].key != self.reader.key("商品"):
            return 1 if is_named and "pieces" not in kinds and label.spellings[0][-1].text != "数量" or (is_named and overlap.own[nouns[-1]] >= SAME and "pieces" not in kinds) else 0.3
        return 0.3 if head.kind == "pieces" and kinds & {"times", "people"} else 1

    def _role_said(self, node: Node) -> float:
        """Of two ways to one table, that whose role the request speaks of is the likelier."""
        if not node.parent:
            return 1
        own = {term.key for term in node.words.about}
        mentioned = self.mentioned(node.parent.words)
        unsaid = [1 - mentioned.get(term.text, 0) for term in node.role if term.key not in own and term.is_specific]
        return (1 - 0.03 * min(unsaid, default=0)) * self._role_said(node.parent)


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


def _head(terms: Terms) -> Term:
    """In English a participle may follow it, as in "amount billed"."""
    if not terms[-1].kind and terms[-1].text.isascii():
        if terms[0].kind == "pieces" or any(term.kind == "amount" and after.is_soft for term, after in pairwise(terms)):
            return next(term for term in terms if term.kind in ("pieces", "amount"))
        ending = [term for term in terms if term.kind in (*TIMES, "amount", "pieces") and (term is terms[0] or _is_participle(terms[-1]) or terms[-1].is_soft)]
        if ending and (len(terms) == 2 or not terms[-1].is_specific or _is_participle(terms[1]) or _is_participle(terms[-1])):
            return ending[-1]
    return next((term for term in reversed(terms) if term.kind or term.is_specific), terms[-1])


def _is_participle(term: Term) -> bool:
    return term.text.endswith("ed") or term.text in ("sold", "paid", "bought", "spent", "sent", "taken")


def _goes_without_saying(head: Term, label: Label) -> bool:
    """省份 holds 省份名称, `phone` a phone number, and `tax` a tax amount."""
    column = label.column
    if head.kind == "name":
        return column.role in ("attribute", "code") and label.kind not in IDENTIFIERS
    if head.kind in ("number", "code"):
        return column.role == "attribute" and not label.kind
    if head.kind in TIMES:
        return column.role == "time"
    return head.kind in ("amount", "count", "pieces") and column.role == "measure" and not label.kind


def _of_kind(head: Term, overlap: _Overlap) -> float:
    """Whether the column holds the kind of value that is asked for."""
    role, kind = overlap.label.column.role, overlap.kind
    is_named = max(overlap.own, default=0) >= SAME and overlap.is_whole
    if head.kind in TIMES:
        return 1 if role == "time" else 0.8 if kind in TIMES else 0
    if head.kind == "name":
        return 0 if role in ("time", "measure", "flag") else 0.45 if kind in IDENTIFIERS or role == "key" else 1
    if head.kind in IDENTIFIERS:
        return 1 if kind in IDENTIFIERS or role == "key" else 0.9 if role in ("attribute", "code") and not kind else 0
    if head.kind:
        return 1 if role == "measure" or (kind == head.kind) else 0.7 if role == "attribute" and overlap.label.column.type != "text" else 0
    if role == "time":
        return 0.9 if is_named and not kind else 0.3
    if role == "flag":
        return 1 if is_named else 0.7
    if kind in IDENTIFIERS:
        return 0.97 if overlap.label.column.codes else 0.78
    return 0.9 if kind and kind not in ("name", "amount") else 1


def _agreement(asked: Basis, label: Label) -> float:
    if not asked or label.column.role != "measure":
        return 1
    column = label.column
    held = basis_of(f"{column.name}; {column.title}; {column.description}; {column.unit}")
    shared = asked.keys() & held.keys()
    return 0 if any(asked[part] != held[part] for part in shared) else 1 + 0.12 * len(shared)
