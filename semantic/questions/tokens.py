"""A question cut into the model's names and values, time windows, and shaping words. The longest wins."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date

from assetmatch.intake.spec.numerals import COUNT, COUNT_ZH, number
from assetmatch.intake.spec.windows import FoundWindow, find_windows
from assetmatch.semantic.ontology.nodes import Named, spellings
from assetmatch.semantic.questions.windows import Days, served_days, window_refusal
from assetmatch.semantic.questions.words import WORDS, has_sense
from assetmatch.semantic.release import Release
from assetmatch.vocab.normalise import normalise, plain
from assetmatch.workspace.errors import Refused

_LATIN = re.compile(r"[A-Za-z0-9_#]")
_UNKNOWN = re.compile(r"[A-Za-z0-9_#]+(?:[-'.][A-Za-z0-9_#]+)*|.")
_POSSESSIVE = re.compile(r"(?<=[a-z])['’]s(?= )")
_NUMBER = re.compile(rf"(?:(?i:{COUNT})|{COUNT_ZH})(?![A-Za-z0-9_#]|[.,]\d)")
_YEARS = re.compile(r"from ((?:19|20)\d\d) to ((?:19|20)\d\d)(?![\w%]|[.,]\d)", re.IGNORECASE)
_QUOTED = re.compile(r"\"([^\"]+)\"|'([^']+)'|“([^”]+)”|‘([^’]+)’|「([^」]+)」")


@dataclass(eq=False)
class Token:
    kind: str
    """`metric`, `dimension`, `entity`, `value`, `time`, `number`, `unknown`, or a kind of `WORDS`."""
    text: str
    meaning: str = ""
    """A code, a grain, a direction or digits."""
    values: dict[str, str] = field(default_factory=dict)
    """For a value, what it would be in each dimension that could hold it."""
    window: Days | None = None
    at: int = 0
    """Its place in the question's `spelling`."""
    placed: bool = False
    plural: bool = False
    aggregate: str = ""
    """For a metric, the words such as "number of" that stood beside it."""

    def says(self, sense: str) -> bool:
        """The senses are listed in `vocab/data/questions.yaml`."""
        return has_sense(self.text, sense)


class Lexicon:
    def __init__(self, release: Release) -> None:
        self._names: dict[str, set[tuple[str, str, bool]]] = defaultdict(set)
        # An entity gives way to a dimension or a metric of the same name.
        for kind, nodes in (
            ("metric", release.indicators),
            ("dimension", release.dimensions),
            ("entity", release.entities),
        ):
            taken = set(self._names) if kind == "entity" else set()
            for node in nodes:
                for phrase, plural in _phrases(node, plurals=kind != "metric"):
                    if phrase not in taken:
                        self._names[phrase].add((kind, node.code, plural))
        self._exact: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._loose: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._open = []
        in_names = {word for phrase in self._names for word in phrase.split()}
        for dimension in release.dimensions:
            enum = release.field(dimension.entity, dimension.field).enum
            self._open += [] if enum else [dimension.code]
            for value, aliases in enum.items():
                self._exact[plain(value)][dimension.code].add(value)
                # In lower case, AIR or SHIP may be the ordinary word.
                ordinary = value.lower() in in_names or value.lower() in WORDS or len(value) < 3
                for phrase in (*aliases, *([] if ordinary else [value])):
                    self._loose[normalise(phrase)][dimension.code].add(value)
        self._longest = max(map(len, (*self._names, *self._exact, *self._loose, *WORDS)))

    def tokens(self, question: str, today: date) -> list[Token]:
        text = spelling(question)
        windows: dict[int, list[FoundWindow]] = defaultdict(list)
        for window in find_windows(text, today):
            # The ranking's reader tells the best three months from the first three.
            if window.doubt != "first_or_last":
                windows[window.at].append(window)
        # Inside quotes, a value keeps its own script, width and spacing.
        quoted = {" ".join(plain(m[0]).split()): m[m.lastindex or 0] for m in _QUOTED.finditer(question)}
        tokens: list[Token] = []
        at = 0
        while at < len(text):
            if text[at] == " ":
                at += 1
                continue
            token = max(
                self._candidates(text, at, tokens, quoted), key=lambda one: len(one.text), default=None
            )
            if at in windows:
                token = _time_or(token, windows[at], text, today)
            elif not windows and (years := _YEARS.match(text, at)) and years[1] <= years[2]:
                # They are too far off to be sure of in a requirement, but a question needs a window.
                days = Days(date(int(years[1]), 1, 1), date(int(years[2]), 12, 31))
                token = Token("time", years[0], window=days)
            token = token or Token("unknown", _UNKNOWN.findall(text[at:])[0])
            if token.kind == "counter":  # 5大品牌 are five brands, but 大客户 are large customers.
                token.kind = "link" if tokens and tokens[-1].kind == "number" else "unknown"
            if token.text == "!" and text[at:].strip("!?. "):  # It may negate what follows.
                token.kind = "unknown"
            token.at = at
            tokens.append(token)
            at += len(token.text)
        return tokens

    def _candidates(self, text: str, at: int, before: list[Token], quoted: dict[str, str]) -> Iterator[Token]:
        """Of those that are equally long, the first is taken."""
        kinds = [one.kind for one in before if one.kind != "link"]
        digits = _NUMBER.match(text, at)
        count = [Token("number", digits[0], str(number(digits[0])))] if digits else []
        if kinds and kinds[-1] in ("top", "most"):
            yield from count
        # In "revenue for returned lines", the last words pick rows, though a metric has that name too.
        picks_rows = "metric" in kinds and kinds[-1] in ("for", "having", "from", "not", "only")
        for end in range(min(len(text), at + self._longest), at, -1):
            if not (_LATIN.match(text, end - 1) and _LATIN.match(text, end)):
                yield from self._read(text[at:end], picks_rows)
        yield from count
        if (match := _QUOTED.match(text, at)) and match[0] in quoted:
            value = quoted[match[0]]
            known = next((one.values for one in self._read(plain(value), True) if one.values), {})
            yield Token("value", match[0], values=dict.fromkeys(self._open, value) | known)

    def _read(self, phrase: str, picks_rows: bool) -> Iterator[Token]:
        lower = phrase.lower()
        named = {one for one in self._names.get(lower, ()) if not (picks_rows and one[0] == "metric")}
        values = self._exact.get(phrase) or self._loose.get(lower) or {}
        meanings = {code for _, code, _ in named} | {
            f"{code} = {v}" for code, some in values.items() for v in some
        }
        if len(named) > 1 or (named and values) or any(len(some) > 1 for some in values.values()):
            raise Refused("ambiguous", f"'{phrase}' has several meanings. Choose by code.", sorted(meanings))
        for kind, code, plural in named:
            head = phrase.split()[0]
            if kind == "metric" and head in self._exact and head.isupper() and not phrase.isupper():
                message = f"'{phrase}' may be a metric or a filter. Write {code}, or 'for {head}'."
                raise Refused("ambiguous", message, [code, *self._exact[head]])
            yield Token(kind, phrase, code, plural=plural)
        if values:
            yield Token("value", phrase, values={code: min(some) for code, some in values.items()})
        if lower in WORDS:
            yield Token(WORDS[lower][0], phrase, WORDS[lower][1], plural=lower.endswith("s"))


def spelling(question: str) -> str:
    return _POSSESSIVE.sub("", " ".join(plain(question).split()))


def _time_or(other: Token | None, windows: list[FoundWindow], text: str, today: date) -> Token:
    """A model's word that is as long wins over a window that would be refused."""
    first = windows[0]
    words, days = text[first.at : first.until], served_days(first, today)
    if other and len(other.text) >= len(words) + bool(days):
        return other
    if len(windows) > 1:
        raise unclear(f"'{words}' is several windows. Ask for one at a time.")
    if not days:
        raise window_refusal(first, words)
    return Token("time", words, window=days)


def _phrases(node: Named, *, plurals: bool) -> Iterator[tuple[str, bool]]:
    own = {normalise(one) for name in spellings(node) for one in (name, name.replace("_", " "))}
    yield from ((phrase, False) for phrase in own)
    for phrase in own if plurals else ():
        if re.search(r"[a-z]$", phrase):
            plural = re.sub(r"(?<=[^aeiou])y$", "ie", phrase) + (
                "es" if phrase.endswith(("s", "x", "ch")) else "s"
            )
            yield from [] if plural in own else [(plural, True)]


class Sentence:
    """Tokens, and moving among them."""

    def __init__(self, tokens: list[Token]) -> None:
        self.said = tokens
        self.tokens = [one for one in tokens if one.kind != "filler"]

    def said_beside(self, token: Token, step: int) -> Token:
        """The very next token, even if it is a filler."""
        at = self.said.index(token) + step
        return self.said[at] if 0 <= at < len(self.said) else Token("end", "")

    def all(self, *kinds: str) -> list[Token]:
        return [one for one in self.tokens if one.kind in kinds]

    def walk(self, token: Token, step: int) -> list[Token]:
        """The tokens after it or, with a step of -1, before it, nearest first."""
        at = self.tokens.index(token)
        return self.tokens[at + 1 :] if step > 0 else self.tokens[:at][::-1]

    def beside(self, token: Token, step: int, skipping: tuple[str, ...] = ()) -> Token:
        """The nearest token of another kind, or one of kind `end`."""
        return next((one for one in self.walk(token, step) if one.kind not in skipping), Token("end", ""))

    def between(self, first: Token, last: Token) -> list[Token]:
        return self.tokens[self.tokens.index(first) + 1 : self.tokens.index(last)]


def unclear(message: str, allowed: Iterable[str] = ()) -> Refused:
    return Refused("ambiguous", message, allowed)
