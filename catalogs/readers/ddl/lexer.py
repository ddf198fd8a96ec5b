"""Splitting a script of any dialect into statements, so that a broken one costs no other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from assetmatch.catalogs.readers.ddl.tokens import Kind, Token

_FLAGS = re.IGNORECASE | re.MULTILINE
_BEGINS = (
    r"(?:CREATE\s|ALTER\s+TABLE\b|DROP\s+(?:TABLE|VIEW)\b|COMMENT\s+ON\s|INSERT\s+(?:INTO|OVERWRITE)\b"
    r"|USE\s+\S+[ \t]*;?$)"
)
_AT_LINE_START = re.compile(rf"^[ \t]*{_BEGINS}", _FLAGS)
_BEGINNING = re.compile(rf"{_BEGINS}|EXEC(?:UTE)?\s|GO[ \t]*;?$", _FLAGS)
_BEGINNING_WORDS = frozenset(("CREATE", "ALTER", "DROP", "COMMENT", "INSERT", "USE", "EXEC", "EXECUTE", "GO"))
_DECLARES = re.compile(r"CREATE\s+(?:\w+\s+){0,3}?(?:TABLE|VIEW)\b", re.IGNORECASE)
_OPENINGS = frozenset(("ARRAY<", "MAP<", "STRUCT<", "UNIONTYPE<", "ROW<", "MULTISET<", "LIST<", "ARRAY["))
_TYPED_SYMBOLS = {"（": "(", "）": ")", "，": ",", "；": ";"}
_ROUTINE = re.compile(
    r"CREATE\s+(?:OR\s+(?:REPLACE|ALTER)\s+)?(?:DEFINER\s*=\s*\S+\s+|EDITIONABLE\s+)?"
    r"(?:PROC|PROCEDURE|FUNCTION|TRIGGER|PACKAGE|EVENT)\b",
    re.IGNORECASE,
)
_BATCH_END = re.compile(r"^[ \t]*(?:GO|/)[ \t]*$", _FLAGS)
_CLOSING = re.compile(r"\*/|\$\w*\$")
_COPY_END = re.compile(r"^\\\.$", _FLAGS)
_DELIMITER = re.compile(r"DELIMITER[ \t]+(\S+)", _FLAGS)
_DELIMITER_END = re.compile(r"^[ \t]*DELIMITER[ \t]+;", _FLAGS)
_USES_BACKSLASHES = re.compile(r"`|\bENGINE\s*=|\bCOMMENT\s*=?\s*'", re.IGNORECASE)


def _patterns(backslashes: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    # Dialects disagree on whether \' ends a string. What follows it settles the matter.
    ends_here = r"[ \t]*[;,)]+[ \t]*$" if backslashes else r"\s*[;,)]|::|[ \t]*$"
    apostrophe = r"(?<=[a-z])'(?=(?:s|t|re|ve|ll)\s)"
    string = rf"'(?:[^'\\]++|''|\\(?='(?:{ends_here}))|\\[\s\S]|{apostrophe})*+'"
    token = re.compile(
        rf"""\s*+(?:
          (?P<string>(?:[NE]|_utf8\w*)?(?P<body>{string}|[‘’][^‘’\n]*[’‘]|“[^“”\n]*”))
        | (?P<dollar>\$(?:[A-Z_]\w*)?\$)
        | (?P<word>(?:
            [\w@]++ | (?<=\w)[\#$](?!\{{)
          | \$\{{[^}}\n]{{0,80}}\}} | \{{\{{[^}}\n]{{0,80}}\}}\}} | \$(?=\w++\.)  # script variables
          | (?<=[ (])\#\#?(?=[a-z]\w*+\s?[(;])  # a temporary table in SQL Server, and no comment
          )++)
        | (?P<quoted>
            `(?:[^`\n]|``)*+` | (?<!\\)"(?:[^"\\\n]|""|\\.)*+" | (?<![\w\])])\[(?!\d\])[^\[\]\n]{{1,128}}\]
          | (?<=COMMENT\ )"(?:[^"\\]|\\.){{1,4000}}+"(?!\w)
          )
        | (?P<remark>(?:--|\#(?!>)|//)[^\n]*)
        | (?P<blank>/\*M?!\d+|\*/|^\\[^\n]*)
        | (?P<block>/\*)
        | (?P<symbol>\S)
        )""",
        _FLAGS | re.VERBOSE,
    )
    rows = re.compile(
        rf"""(?:[^'";\n\-]++|{string}|"(?:[^"\\\n]|\\.)*+"|--[^\n]*|-|\n(?!{_BEGINS}))*+""", _FLAGS
    )
    return token, rows


@dataclass
class Statement:
    line: int
    tokens: list[Token] = field(default_factory=list)
    chained: bool = False
    """No `;` stands between it and the one before."""
    unclosed_bracket: bool = False
    unclosed_quote: bool = False


class Lexer:
    def __init__(self, text: str) -> None:
        self.text = text
        self._token, self._rows = _patterns(bool(_USES_BACKSLASHES.search(text)))
        self._at = 0
        self._line = 1
        self._counted = 0
        # With these two, the rest of the text is never searched again for what it does not hold.
        self._last = {found[0]: found.start() for found in _CLOSING.finditer(text)}
        self._absent: set[re.Pattern[str]] = set()

    def statements(self) -> Iterator[Statement]:
        """A statement ends at a `;`, or where another plainly begins. Rows of data are passed over."""
        chained = False
        while self._at < len(self.text):
            statement = Statement(0, chained=chained)
            chained = self._read(statement)
            if statement.tokens:
                start = statement.tokens[0].start
                self._line += self.text.count("\n", self._counted, start)
                self._counted, statement.line = start, self._line
                yield statement

    def _read(self, statement: Statement) -> bool:
        """True if it ended for want of a `;`."""
        text, match = self.text, self._token.match
        tokens = statement.tokens
        groups: list[tuple[Token, list[Token]]] = []
        last: Token | None = None
        cut = False
        while found := match(text, self._at):
            group = found.lastgroup or ""
            start, self._at = found.span(group)
            piece, key = found[group], ""
            kind: Kind
            if group == "word":
                kind, key = "word", piece.upper()
                if last is None:
                    if self._passes_over(key, start, statement):
                        return False
                elif key in _BEGINNING_WORDS and self._begins_another(start, last, statement, bool(groups)):
                    self._at, cut = start, True
                    break
            elif group == "symbol":
                kind, key = "symbol", _TYPED_SYMBOLS.get(piece, piece)
                if key == ";":
                    break
                if key == ")" or (groups and groups[-1][0].key + key in ("<>", "[]")):
                    while groups:
                        last, tokens = groups.pop()
                        last.end = self._at
                        if last.key == "(" or key != ")":
                            break
                    continue
                if key == "(" or (groups and last and last.key + key in _OPENINGS):
                    inside: list[Token] = []
                    last = Token("group", piece, key, start, self._at, inside)
                    tokens.append(last)
                    groups.append((last, tokens))
                    tokens = inside
                    continue
                if key == "'":
                    kind, key, piece = "string", "", self._to_line_end(start, statement)
            elif group == "string":
                kind, piece = "string", found["body"]
                if "\n" in piece and (
                    text[self._at : self._at + 1].isalnum() or _AT_LINE_START.search(piece)
                ):
                    piece = self._to_line_end(found.start("body"), statement)
            elif group == "quoted":
                kind = "quoted"
            elif group == "dollar":
                if (end := self._find(piece)) < 0:
                    continue
                self._at = end + len(piece)
                kind, piece = "string", text[start : self._at]
            else:
                if group == "block" and (end := self._find("*/")) >= 0:
                    piece, self._at = text[self._at : end], end + 2
                if last and group != "blank" and text.find("\n", last.end, start) < 0:
                    last.remark = piece.strip("-#/* \t")
                continue
            last = Token(kind, piece, key, start, self._at)
            tokens.append(last)
        else:
            self._at = len(text)
        statement.unclosed_bracket = bool(groups)
        if (
            last
            and last.key == "STDIN"
            and statement.tokens[0].key == "COPY"
            and (rows := self._search(_COPY_END))
        ):
            self._at = rows.end()
        return cut

    def _begins_another(self, start: int, last: Token, statement: Statement, nested: bool) -> bool:
        if statement.tokens[0].key in ("GRANT", "REVOKE", "SHOW") and "\n" not in self.text[last.end : start]:
            return False
        if _DECLARES.match(self.text, start):
            return True
        if nested or not _BEGINNING.match(self.text, start):
            return False
        return "\n" in self.text[last.end : start]

    def _passes_over(self, key: str, start: int, statement: Statement) -> bool:
        """Rows of data are dropped, and a routine with statements inside it becomes one string."""
        if key == "GO":
            return True
        if key in ("INSERT", "REPLACE"):
            rows = self._rows.match(self.text, self._at)
            end = rows.end() if rows else self._at
            # A stray quote turns the rest inside out, and then the statement does not end at its `;`.
            whole = self.text[end : end + 2] in (";\n", ";", "; ")
            inner = _AT_LINE_START.search(self.text, self._at, end)
            self._at = inner.start() if inner and not (whole and self.text[end - 1] == ")") else end
            return True
        ending = None
        if key == "DELIMITER" and (delimiter := _DELIMITER.match(self.text, start)):
            self._at = delimiter.end()
            if delimiter[1] == ";" or not (ending := self._search(_DELIMITER_END)):
                return True
        elif key == "CREATE" and _ROUTINE.match(self.text, start):
            ending = self._search(_BATCH_END)
        if ending:
            self._at = ending.end()
            body = self.text[start : ending.start()]
            statement.tokens.append(Token("string", f"'{body}'", "", start, self._at))
        return bool(ending)

    def _to_line_end(self, start: int, statement: Statement) -> str:
        """A string whose closing quote was forgotten."""
        statement.unclosed_quote = True
        end = self.text.find("\n", start)
        piece = self.text[start : end if end >= 0 else None].rstrip().rstrip(",;")
        self._at = start + len(piece)
        return piece + "'"

    def _find(self, closing: str) -> int:
        return self.text.find(closing, self._at) if self._last.get(closing, -1) >= self._at else -1

    def _search(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = None if pattern in self._absent else pattern.search(self.text, self._at)
        if not found:
            self._absent.add(pattern)
        return found
