"""The tokens of a statement. What stands in brackets is one token, with the rest inside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal["word", "quoted", "string", "group", "symbol", "end"]
Name = tuple[str, ...]

_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\[nrt'\"\\;]")
_ESCAPED = {"n": "\n", "r": "", "t": " "}
_VARIABLE = re.compile(r"\$\{[^}]*\}|\{\{.*?\}\}|^[@&$]\w+$")


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str
    key: str
    """A word in upper case, a symbol, or a group's opening bracket. Empty for anything in quotes."""
    start: int
    end: int
    inside: Sequence["Token"] = ()
    remark: str = ""
    """The `--` comment that follows on the same line."""

    @property
    def value(self) -> str:
        """Without its quotes and escapes."""
        if self.kind not in ("quoted", "string"):
            return self.text
        if self.text[0] == "$":
            size = self.text.index("$", 1) + 1
            return self.text[size:-size]
        quote, text = self.text[-1], self.text[1:-1]
        text = text.replace(quote * 2, quote)
        return _ESCAPE.sub(_unescape, text) if "\\" in text else text


def _unescape(found: re.Match[str]) -> str:
    code = found[0][1:]
    if code[0] == "u":
        number = int(code[1:], 16)
        return "" if 0xD800 <= number <= 0xDFFF else chr(number)
    return _ESCAPED.get(code, code)


END = Token("end", "", "", 0, 0)


class Cursor:
    """Reads tokens in turn. Past the last it gives `END`, so a statement cut short raises nothing."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._at = 0

    def __bool__(self) -> bool:
        return self._at < len(self._tokens)

    def peek(self, ahead: int = 0) -> Token:
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else END

    def next(self) -> Token:
        token = self.peek()
        self._at += 1
        return token

    def take(self, *keys: str) -> bool:
        """Moves past these words, if they come next."""
        for ahead, key in enumerate(keys):
            if self.peek(ahead).key != key:
                return False
        self._at += len(keys)
        return True

    def rest(self) -> Sequence[Token]:
        return self._tokens[self._at :]

    def name(self) -> Name:
        """A dotted name. Script variables, as in `ods${env}`, are left out of it."""
        if self.peek().kind not in ("word", "quoted", "string"):
            return ()
        parts = [self._part()]
        while self.take("."):
            self.take(".")
            parts.append(self._part())
        if len(parts) == 1:
            parts = parts[0].split(".")
        *qualifiers, last = parts
        return (*filter(None, map(_without_variables, qualifiers)), _without_variables(last) or last)

    def _part(self) -> str:
        token = self.next()
        part = token.value
        while self.peek().key == "-" and self.peek().start == token.end:
            self.next()
            token = self.next()
            part += f"-{token.value}"
        return part

    def text(self) -> str | None:
        """A string, after an optional `=`. Adjacent strings are one."""
        self.take("=")
        parts = []
        while self.peek().kind == "string" or self.peek().text.startswith('"'):
            parts.append(self.next().value)
            self.take("|", "|")
        return "".join(parts) if parts else None


def _without_variables(part: str) -> str:
    bare = _VARIABLE.sub("", part)
    return part if bare == part else bare.strip("_")


def items(tokens: Sequence[Token]) -> list[list[Token]]:
    """Split at the commas. A remark after a comma belongs to the item before it."""
    found: list[list[Token]] = [[]]
    for token in tokens:
        if token.key != ",":
            found[-1].append(token)
        elif found[-1]:
            found[-1][-1].remark = token.remark or found[-1][-1].remark
            found.append([])
    return [item for item in found if item]


def names_in(group: Token) -> list[str]:
    return [item[0].value for item in items(group.inside)]
