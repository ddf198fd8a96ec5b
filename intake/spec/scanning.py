"""Finding phrases with patterns that are compiled on first use, and looking only a short way around them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from string import ascii_lowercase, ascii_uppercase

Place = tuple[int, int]

_REACH = 40
_LATIN = "[a-z0-9_#]"
EDGE = f"(?!(?<={_LATIN}){_LATIN})"
"""Not inside a Latin word. Unlike `\\b`, it holds between Chinese characters."""
_FOLDED = str.maketrans(ascii_uppercase + "\t’", ascii_lowercase + " '")

compiled = cache(re.compile)


class Folded:
    """A text in lower case with single spaces, which knows where its characters came from."""

    def __init__(self, original: str) -> None:
        text = original.translate(_FOLDED)
        self._origins: Sequence[int] = range(len(text))
        if "  " in text:
            self._origins = [at for at in range(len(text)) if text[at : at + 2] != "  "]
            text = "".join(text[at] for at in self._origins)
        self.text = text

    def place(self, at: int, until: int) -> Place:
        """In the original."""
        return self._origins[at], self._origins[until - 1] + 1

    def covered(self, places: Iterable[Place]) -> set[int]:
        """Which of its own positions lie in these places of the original."""
        inside = {at for start, until in places for at in range(start, until)}
        return {at for at, origin in enumerate(self._origins) if origin in inside} if inside else inside


def matches(source: str, text: str) -> Iterator[re.Match[str]]:
    """Those that do not cut a Latin word."""
    return compiled(f"{EDGE}(?:{source}){EDGE}").finditer(text)


def longest(found: Iterable[re.Match[str]]) -> Iterator[re.Match[str]]:
    """From the left, the longest at each place. Of equals, the first that was given."""
    reached = 0
    for match in sorted(found, key=lambda match: (match.start(), -match.end())):
        if match.start() >= reached:
            reached = match.end()
            yield match


def before(source: str, text: str, at: int) -> re.Match[str] | None:
    """The longest match that ends at `at`."""
    return compiled(rf"{EDGE}(?:{source})\Z").search(text, max(0, at - _REACH), at)


def after(source: str, text: str, at: int) -> re.Match[str] | None:
    return compiled(f"(?:{source}){EDGE}").match(text, at)


def for_scripts(text: str, english: Sequence[str], chinese: Sequence[str]) -> list[str]:
    """The patterns that could match. Compiling the others would be much of a cold question's time."""
    return [*(english if compiled("[a-z]").search(text) else ()), *(() if text.isascii() else chinese)]


def parts(match: re.Match[str]) -> dict[str, str]:
    return {name: value for name, value in match.groupdict().items() if value}
