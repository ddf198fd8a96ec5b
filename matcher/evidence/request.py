"""A requirement as the words and phrases that are searched for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from assetmatch.catalogs.structure.names import split_remark
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.vocab.function_words import GRAMMAR, OPERATORS
from assetmatch.vocab.normalise import normalise, plain
from assetmatch.vocab.segment import Segmenter, Word, joined

MOST_WORDS = 400
_CONDITION = re.compile(
    r"(?:只[看要取统计]*|仅[看限取]?|only |where )?\s*([^\W\d][\w ]{1,23}?)\s*"
    r"(?:!?=|[<>≥≤≠:]|(?<![行作])为|是(?!否)|大于|小于|等于|\b(?:is|equals)\b)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""["“「《][^"”」》]*["”」》]|(?<![A-Za-z])['‘][^'’]+['’](?![A-Za-z])""")


@dataclass(frozen=True, slots=True)
class Term:
    word: Word
    written: str
    part: int
    """Terms of one part belong together: a wanted name, the title, or a whole sentence."""
    before: str
    after: str
    """The words on each side, function words included."""
    quoted: bool
    capitalised: bool
    in_title: bool

    @property
    def is_number(self) -> bool:
        return self.word.text[0].isdigit()

    @property
    def is_plain(self) -> bool:
        """It may name data, as a number or an instruction does not."""
        return not self.is_number and self.word.text not in OPERATORS


@dataclass(frozen=True, slots=True)
class Request:
    requirement: Requirement
    parts: tuple[str, ...]
    terms: tuple[Term, ...]
    phrases: tuple[tuple[str, int, int], ...]
    """Each with the range of its terms."""
    all_words: frozenset[str]
    truncated: bool

    @property
    def listed(self) -> bool:
        """Then the title is part 0, and each wanted name a part after it."""
        return bool(self.requirement.wanted)

    @property
    def texts(self) -> list[str]:
        """All that is encoded for it: the whole, each term, and each phrase."""
        whole = " ".join(self.parts)
        return [whole, *(term.word.text for term in self.terms), *(text for text, _, _ in self.phrases)]

    @property
    def searched(self) -> tuple[str, ...]:
        """For people to read: a list's names, or a sentence's words."""
        texts = self.parts if self.listed else [term.written for term in self.terms if term.is_plain]
        return tuple(dict.fromkeys(filter(None, texts)))

    def written(self, first: int, last: int) -> str:
        """The user's own text, from one term to another."""
        start, end = self.terms[first], self.terms[last]
        return self.parts[start.part][start.word.start : end.word.end]


def with_conditions(requirement: Requirement) -> Requirement:
    """To keep only the rows where 城市=上海, a plan needs 城市 too, so it is wanted as an optional field."""
    known = {normalise(wanted.name) for wanted in requirement.wanted}
    matches = (_CONDITION.match(plain(condition)) for condition in requirement.conditions)
    names = dict.fromkeys(match[1] for match in matches if match and normalise(match[1]) not in known)
    if not (known and names):
        return requirement
    return replace(
        requirement, wanted=(*requirement.wanted, *(Wanted(name, required=False) for name in names))
    )


def read_request(requirement: Requirement, segmenter: Segmenter, extra: Sequence[str] = ()) -> Request:
    listed = bool(requirement.wanted)
    names = [split_remark(wanted.name)[0] for wanted in requirement.wanted]
    parts = [plain(part) for part in ([requirement.title, *names] if listed else [requirement.text])]
    parts += map(plain, extra)
    terms: list[Term] = []
    phrases = []
    for number, part in enumerate(parts):
        first = len(terms)
        terms += _terms(part, segmenter.words(part), number, listed and number == 0)
        if (listed and number) or number >= len(parts) - len(extra):
            if len(terms) - first > 1:
                phrases.append((joined(segmenter.words(part)), first, len(terms)))
            continue
        for at, (one, next_one) in enumerate(pairwise(terms[first:]), start=first):
            if _is_phrase(one, next_one):
                phrases.append((joined([one.word, next_one.word]), at, at + 2))
    return Request(
        requirement=requirement,
        parts=tuple(parts),
        terms=tuple(terms[:MOST_WORDS]),
        phrases=tuple(phrase for phrase in phrases if phrase[2] <= MOST_WORDS),
        all_words=frozenset(word.text for part in parts for word in segmenter.words(part)),
        truncated=len(terms) > MOST_WORDS,
    )


def _is_phrase(one: Term, other: Term) -> bool:
    has_value = any(term.is_number or term.quoted for term in (one, other))
    return (one.is_plain or other.is_plain) and not has_value and one.after in (other.word.text, "of", "的")


def _terms(text: str, words: Sequence[Word], part: int, in_title: bool) -> list[Term]:
    quotes = [match.span() for match in _QUOTED.finditer(text)]
    around = ["", *(word.text for word in words), ""]
    return [
        Term(
            word=word,
            written=text[word.start : word.end],
            part=part,
            before=around[at],
            after=around[at + 2],
            quoted=any(start <= word.start < end for start, end in quotes),
            capitalised=at > 0 and text[word.start].isupper() and text[word.start - 2] not in ".?",
            in_title=in_title,
        )
        for at, word in enumerate(words)
        if word.text not in GRAMMAR
    ]
