"""A run of tokens, and the ways to find, cut and trim it by the classes of its words."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from assetmatch.intake.spec.tokens import Token, tokenize
from assetmatch.vocab.normalise import plain


class Span(NamedTuple):
    at: int
    until: int


class Phrase:
    """Where tokens were taken out of it there is a gap, which no phrase of the lexicon crosses."""

    __slots__ = ("tokens",)

    def __init__(self, tokens: Iterable[Token] = ()) -> None:
        self.tokens = tuple(tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.tokens[part])

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.tokens + other.tokens)

    def __repr__(self) -> str:
        return f"Phrase({self.text!r})"

    @property
    def text(self) -> str:
        """As it was written, with a space at each gap."""
        spaced = (" " * (one.is_spaced or self.has_gap(at)) + one.text for at, one in enumerate(self.tokens))
        return "".join(spaced).strip()

    @property
    def words(self) -> str:
        """Without remarks in brackets, and with no space inside Chinese."""
        kept = self.dropping("aside")
        if not self.is_chinese:
            return kept.text
        spaced = (" " * (one.is_spaced and one.text.isascii()) + one.text for one in kept)
        return "".join(spaced).strip()

    @property
    def is_chinese(self) -> bool:
        return any("\u3400" <= token.text[-1] <= "\u9fff" for token in self.tokens)

    @property
    def has_content(self) -> bool:
        return any(token.is_content for token in self.tokens)

    def has_gap(self, at: int) -> bool:
        """Before that token."""
        return 0 < at < len(self.tokens) and self.tokens[at].place != self.tokens[at - 1].place + 1

    def is_at(self, at: int, *classes: str) -> bool:
        """Whether there is such a token, and it is by itself of one of the classes."""
        return 0 <= at < len(self.tokens) and not self.tokens[at].classes.isdisjoint(classes)

    def key_at(self, at: int) -> str:
        """That token in lower case, or nothing."""
        return self.tokens[at].key if 0 <= at < len(self.tokens) else ""

    def length_at(self, at: int, *classes: str) -> int:
        """Of the longest phrase of these classes that starts there, in tokens. 0 if there is none."""
        return next(self._lengths(at, classes), 0) if 0 <= at < len(self.tokens) else 0

    def _lengths(self, at: int, classes: tuple[str, ...]) -> Iterator[int]:
        tokens = self.tokens
        for length, own in tokens[at].phrases:
            last = at + length - 1
            if (
                not own.isdisjoint(classes)
                and last < len(tokens)
                and tokens[last].place == tokens[at].place + length - 1
            ):
                yield length

    def opening(self, *classes: str) -> int:
        return self.length_at(0, *classes)

    def closing(self, *classes: str) -> int:
        size = len(self.tokens)
        return next((n for n in range(min(size, 5), 0, -1) if n in self._lengths(size - n, classes)), 0)

    def is_only(self, *classes: str) -> bool:
        return 0 < len(self.tokens) == self.opening(*classes)

    def find_all(self, *classes: str, start: int = 0) -> Iterator[Span]:
        reached = start
        for at in range(start, len(self.tokens)):
            for _, own in self.tokens[at].phrases:
                if at >= reached and not own.isdisjoint(classes) and (length := self.length_at(at, *classes)):
                    reached = at + length
                    yield Span(at, reached)

    def find(self, *classes: str, start: int = 0) -> Span | None:
        return next(self.find_all(*classes, start=start), None)

    def has(self, *classes: str) -> bool:
        return self.find(*classes) is not None

    def next_of(self, *classes: str, start: int = 0) -> int:
        """Where the first of these classes stands, or else the end."""
        found = self.find(*classes, start=start)
        return found.at if found else len(self.tokens)

    def after_last(self, *classes: str) -> int:
        """Where the last of these classes ends, or else the start."""
        return max((found.until for found in self.find_all(*classes)), default=0)

    def after_last_gap(self) -> int:
        return next((at for at in range(len(self.tokens) - 1, 0, -1) if self.has_gap(at)), 0)

    def skip(self, at: int, *classes: str) -> int:
        """The first place from there on that has none of these classes."""
        while length := self.length_at(at, *classes):
            at += length
        return at

    def strip_start(self, *classes: str) -> "Phrase":
        return self[self.skip(0, *classes) :]

    def strip_end(self, *classes: str) -> "Phrase":
        phrase = self
        while length := phrase.closing(*classes):
            phrase = phrase[:-length]
        return phrase

    def trimmed(self) -> "Phrase":
        """From its first content word to its last."""
        places = [at for at, token in enumerate(self.tokens) if token.is_content]
        return self[places[0] : places[-1] + 1] if places else Phrase()

    def without(self, *spans: tuple[int, int]) -> "Phrase":
        gone = {at for start, until in spans for at in range(start, until)}
        return Phrase(token for at, token in enumerate(self.tokens) if at not in gone)

    def dropping(self, *classes: str) -> "Phrase":
        spans = list(self.find_all(*classes))
        return self.without(*spans) if spans else self

    def split_at(self, spans: Iterable[Span]) -> list["Phrase"]:
        """The parts between them that are not empty."""
        parts, start = [], 0
        for span in spans:
            parts.append(self[start : span.at])
            start = span.until
        return [part for part in (*parts, self[start:]) if part]

    def split(self, *classes: str) -> list["Phrase"]:
        return self.split_at(self.find_all(*classes))


def phrase_of(text: str) -> Phrase:
    return _phrase_of(text, date.today())


@lru_cache(maxsize=2048)
def _phrase_of(text: str, today: date) -> Phrase:
    """`today` is part of the key, since it settles a date that has no year."""
    lines = (plain(line).replace("’", "'") for line in text.splitlines())
    return Phrase(tokenize("\n".join(lines)))
