"""Text as tokens. A window, a comparison, a quotation or a remark in brackets is one token."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from assetmatch.intake.spec.chinese import cut
from assetmatch.intake.spec.comparisons import FoundComparison, find_comparisons, find_operators
from assetmatch.intake.spec.lexicon import classes_by_ending, classes_of, words_in
from assetmatch.intake.spec.periods import FoundPeriod, find_periods
from assetmatch.intake.spec.rankings import FoundRanking, find_rankings
from assetmatch.intake.spec.windows import FoundWindow, find_windows
from assetmatch.intake.spec.wordings import wording

_LETTER = r"[^\W\u3400-\u9fff]"
_PIECE = re.compile(
    r"(?P<han>[\u3400-\u9fff]+)"
    r"|(?P<number>[$£€¥]?\d+(?:,\d{3})*(?:\.\d+)?%?(?![A-Za-z\d_]|-[A-Za-z]))"
    r"|(?P<word>(?i:e\.g\.|i\.e\.|(?:excl|incl|vs|approx|st)\.|(?<=\w)'s\b)"
    rf"|{_LETTER}+(?:(?:[-&.]|'(?![sS]\b)){_LETTER}+)*(?:(?<=s)'(?= ))?)"
    r"|(?P<mark>[!<>=]=|<>|->|\n|\S)"
)
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)|[【\[][^【】\[\],、]*[,、][^【】\[\]]*[】\]]")
_QUOTED = re.compile(
    r"""["“「『《][^"“”」』》\n]{1,80}["”」』》]|(?<![A-Za-z])['‘][^'\n]{1,80}'(?![A-Za-z])"""
)
_MARKS = {
    ",": "comma",
    "、": "enumerator",
    "|": "enumerator",
    **dict.fromkeys((":", "->", "→"), "colon"),
    **dict.fromkeys(".。;!?\n", "stop"),
}
_WINDOW_KINDS = {"now": "now", "all_time": "all_time"}
_EQUALS = re.compile("(?<![<>!=])=(?![=>])")
_NO_COMPARISON = re.compile(r"</?(?![\d_])\w[^<>\n,、;]{0,80}(?<![ -])>(?! ?[=\d$¥€£])|<{2,}|>{2,}|<-+(?!\d)")
"""A tag, words in angle brackets, or an arrow."""
_LONGEST_PHRASE = 5
_FUNCTION_WORDS = frozenset(
    {"determiner", "preposition", "of", "auxiliary", "pronoun", "relative", "wh", "conjunction", "adverb"}
    | {"particle", "mark"}
)


@dataclass(slots=True, eq=False)
class Token:
    text: str
    at: int
    classes: frozenset[str]
    """The lexicon's, and its kind: `window`, `comparison`, `aside`, `comma`, `name`, `plural` and so on."""
    place: int = 0
    """How many tokens stand before it in its passage."""
    is_spaced: bool = False
    phrases: list[tuple[int, frozenset[str]]] = field(default_factory=list)
    """The lengths and classes of the lexicon's phrases that start here, longest first."""
    windows: tuple[FoundWindow, ...] = ()
    comparison: FoundComparison | None = None
    ranking: FoundRanking | None = None
    period: FoundPeriod | None = None

    @property
    def key(self) -> str:
        return self.text.lower()

    @property
    def until(self) -> int:
        return self.at + len(self.text)

    @property
    def inner(self) -> str:
        """Without its brackets or quotation marks."""
        return self.text[1:-1].strip()

    @property
    def is_content(self) -> bool:
        return "name" in self.classes or self.classes.isdisjoint(_FUNCTION_WORDS)

    def is_(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)


def tokenize(text: str) -> tuple[Token, ...]:
    """For text in its plain form."""
    tokens: list[Token] = []
    reached = 0
    for whole in sorted(_wholes(text), key=lambda token: token.at):
        if whole.at >= reached:
            tokens += [*_words(text, reached, whole.at), whole]
            reached = whole.until
    tokens += _words(text, reached, len(text))
    for place, token in enumerate(tokens):
        token.place, token.is_spaced = place, text[token.at - 1 : token.at] == " "
    for place, token in enumerate(tokens):
        token.phrases = _phrases(tokens[place : place + _LONGEST_PHRASE])
    _mark_names(tokens)
    _mark_by_neighbours(tokens)
    return tuple(tokens)


def _wholes(text: str) -> Iterator[Token]:
    """Of two that start at one place, the first wins."""

    def token(at: int, until: int, *kinds: str) -> Token:
        return Token(text[at:until], at, classes_of(text[at:until].lower()) - _FUNCTION_WORDS | set(kinds))

    yield from (token(*found.span(), "aside") for found in _ASIDE.finditer(text))
    yield from (token(*found.span(), "quoted") for found in _QUOTED.finditer(text))
    places: dict[tuple[int, int], list[FoundWindow]] = {}
    for window in find_windows(text):
        places.setdefault((window.at, window.until), []).append(window)
    for (at, until), windows in places.items():
        made = token(at, until, "window", _WINDOW_KINDS.get(windows[0].kind, "dates"))
        made.windows = tuple(windows)
        yield made
    # An equals sign may as well open a definition.
    unequal = _EQUALS.sub(":", without_angle_brackets(text)).replace("->", "::")
    for comparison in (*find_comparisons(unequal), *find_operators(unequal)):
        made = token(comparison.at, comparison.until, "comparison" if comparison.values else "operator")
        made.comparison = comparison
        yield made
    for ranking in find_rankings(text):
        made = token(ranking.at, ranking.until, "ranking")
        made.classes |= {"judging" for words in words_in("judging") if words in made.key}
        made.ranking = ranking
        yield made
    for period in find_periods(text):
        made = token(period.at, period.until, "period")
        made.period = period
        yield made


def without_angle_brackets(text: str) -> str:
    """With a blank for each, so that places hold."""
    return _NO_COMPARISON.sub(_blanked, text)


def _blanked(found: re.Match[str]) -> str:
    """Unless it runs from one comparison to the next, as in 实付<应付且成本>售价."""
    return found[0] if wording("joins_conditions").search(found[0]) else re.sub("[<>]", " ", found[0])


def _words(text: str, start: int, end: int) -> Iterator[Token]:
    for piece in _PIECE.finditer(text, start, end):
        at, key = piece.start(), piece[0].lower()
        if piece["han"]:
            for word in cut(piece[0]):
                yield Token(word, at, classes_of(word) | classes_by_ending(word) | {"word", "han"})
                at += len(word)
        elif piece["word"]:
            is_an_acronym = len(key) == 2 and piece[0].isupper() and not text.isupper() and key != "ok"
            yield Token(piece[0], at, _english_classes(key) - (_FUNCTION_WORDS if is_an_acronym else set()))
        elif piece["number"]:
            yield Token(piece[0], at, frozenset({"number"}))
        else:
            yield Token(piece[0], at, classes_of(key) | {"mark", _MARKS.get(key, "sign")})


def _english_classes(word: str) -> frozenset[str]:
    classes = classes_of(word) | {"word"}
    if word.endswith("ed") and "no_past" not in classes:
        return classes | {"past"}
    is_plural = (word.endswith("s") and not word.endswith(("ss", "us", "is", "'s"))) or word in (
        "people",
        "staff",
    )
    return classes | {"plural"} if is_plural and classes.isdisjoint(_FUNCTION_WORDS) else classes


def _phrases(tokens: list[Token]) -> list[tuple[int, frozenset[str]]]:
    found, key = [(1, tokens[0].classes)], tokens[0].key
    for length, token in enumerate(tokens[1:], 2):
        key += f" {token.key}" if token.is_spaced and token.text.isascii() and key.isascii() else token.key
        if classes := classes_of(key):
            found.insert(0, (length, classes))
    return found


def _mark_names(tokens: list[Token]) -> None:
    """A capital marks a name, unless it opens a sentence or every word has one."""
    long = [token for token in tokens if token.is_("word") and len(token.text) > 3]
    is_title_case = len(long) > 1 and all(token.text[0].isupper() for token in long)
    if any(token.is_("han") for token in tokens) or (is_title_case and not _has_small_lead(tokens)):
        return
    for before, token in pairwise(tokens):
        has_capital = token.is_("word") and token.text != token.key
        if has_capital and not before.is_("stop", "colon") and not token.is_("no_value"):
            token.classes |= {"name"}
            token.phrases[-1] = 1, token.classes


def _mark_by_neighbours(tokens: list[Token]) -> None:
    """Several slashes or plus signs part a list. In "compare export volume", "export" is a noun."""
    signs = Counter(token.text for token in tokens if token.is_("sign"))
    is_spaced = all(token.is_spaced for token in tokens if token.text == "/")
    fewest = {} if signs["="] else {"+": 2, "/": 2 if is_spaced else 3}
    for before, token in pairwise(tokens):
        if token.text in fewest and signs[token.text] >= fewest[token.text]:
            token.classes |= {"enumerator"}
        elif token.is_("also_a_noun") and before.is_("takes_an_object"):
            token.classes -= {"asking"}
        token.phrases[-1] = 1, token.classes


def _has_small_lead(tokens: list[Token]) -> bool:
    """As "Customers in Brazil" has, and "Sales by Region" has not."""
    return (
        any(token.text in ("in", "from", "at", "to", "is", "are") for token in tokens)
        or tokens[0].text.islower()
    )
