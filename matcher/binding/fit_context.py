"""What the rest of a request, and the joins that lead to a table, say for that table's columns."""

from typing import NamedTuple

from assetmatch.matcher.binding.labels import Labels, TableWords, likeness_to
from assetmatch.matcher.binding.scope import Node
from assetmatch.matcher.binding.terms import ALIKE, Term, Terms

# What a word is worth that is not in the column's name, by where it is found instead.
BY_TABLE, _BY_ROLE, _BY_EARLIER_TABLE, BY_DESCRIPTION = 0.95, 0.97, 0.85, 0.72
_BY_TABLE_DESCRIPTION = BY_DESCRIPTION * 0.8
_A_JOIN_EARLIER = 0.97

_UNSAID_ROLE_COST = 0.05
_ANOTHER_PERSON, _THROUGH_STAFF = 0.4, 0.92


class Naming(NamedTuple):
    """How well a word names a joined table."""

    own: float
    """The table itself, or the role in which it is joined."""
    earlier: float
    """Anything on the way to it, or something in its description."""


class FitContext:
    """`said` are all the request's words, which may say what a name leaves out."""

    def __init__(self, labels: Labels, said: Terms) -> None:
        self.labels, self.reader, self._said = labels, labels.reader, said
        self._mentioned: dict[TableWords, dict[str, float]] = {}
        self._namings: dict[tuple[Node, str], Naming] = {}
        self._path_fits: dict[Node, float] = {}

    def mentioned(self, words: TableWords) -> dict[str, float]:
        """For each of the table's words, how nearly the request says it anywhere."""
        if words not in self._mentioned:
            self._mentioned[words] = nearest(words, self._said)
        return self._mentioned[words]

    def naming(self, node: Node, term: Term) -> Naming:
        """How well a word names the node, and how well it names anything on the way to it."""
        if (found := self._namings.get((node, term.text))) is None:
            own = BY_TABLE * likeness_to(node.words, term, node.words.about)
            earlier = _BY_TABLE_DESCRIPTION * likeness_to(node.words, term, node.words.description)
            if node.parent:
                own = max(own, _BY_ROLE * likeness_to(node.parent.words, term, node.role))
                by_parent = _A_JOIN_EARLIER * max(self.naming(node.parent, term))
                earlier = max(earlier, min(_BY_EARLIER_TABLE, by_parent))
            found = self._namings[node, term.text] = Naming(own, earlier)
        return found

    def path_fit(self, node: Node) -> float:
        """How likely the request is to mean this way to the table: 1 if it speaks of each join's role."""
        if not node.parent:
            return 1
        if (found := self._path_fits.get(node)) is None:
            found = self._path_fits[node] = self._join_fit(node.parent, node) * self.path_fit(node.parent)
        return found

    def _join_fit(self, parent: Node, node: Node) -> float:
        """Of two joins to one table, that whose role the request speaks of is the likelier."""
        mentioned = self.mentioned(parent.words)
        role = [term for term in node.role if not term.is_empty and term.key not in node.words.about_keys]
        role_said = [mentioned.get(term.text, 0) for term in role]
        fit = 1 - _UNSAID_ROLE_COST * (1 - max(role_said, default=1))
        if max(role_said, default=0) < ALIKE and self._is_to_an_unnamed_person(parent, node):
            return fit * _ANOTHER_PERSON
        return fit * _THROUGH_STAFF if self._is_unnamed_staff(parent) else fit

    def _is_unnamed_staff(self, node: Node) -> bool:
        """The workshop of a repair is that of the machine, rather than that of whoever reported it."""
        words = node.words
        if not node.parent or not words.is_of_people or words.heads[-1].key == self.reader.customer:
            return False
        return all(self.mentioned(words).get(term.text, 0) < ALIKE for term in words.heads)

    def _is_to_an_unnamed_person(self, parent: Node, node: Node) -> bool:
        """A customer's date of birth is not that of the employee who looks after them."""
        if not (node.words.is_of_people and parent.words.is_of_people):
            return False
        if node.words is parent.words:
            return True
        mentioned = self.mentioned(node.words)
        return all(mentioned.get(term.text, 0) < ALIKE for term in node.words.about)


def nearest(words: TableWords, terms: Terms) -> dict[str, float]:
    """For each of the table's words, its likeness to the nearest of the terms."""
    found: dict[str, float] = {}
    for term in terms:
        for text, value in words.alike(term).items():
            if value > found.get(text, 0):
                found[text] = value
    return found
