"""The columns and constraints between a table's brackets."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.readers.comments import split_comment
from assetmatch.catalogs.readers.ddl.draft import Draft
from assetmatch.catalogs.readers.ddl.tokens import END, Cursor, Token, items, names_in

_TYPE = re.compile(
    r"(?:TINY|SMALL|MEDIUM|BIG|LARGE|U)?(?:INT(?:EGER)?|SERIAL)\d*|N?(?:VAR)?CHAR(?:ACTER)?2?|STRING|DECIMAL\w*"
    r"|(?:TINY|MEDIUM|LONG|N)?(?:TEXT|[BC]LOB)|NUMERIC|NUMBER|FLOAT\d*|DOUBLE|REAL|BOOL(?:EAN)?|BIT|DATE\w*"
    r"|TIME(?:STAMP\w*)?|(?:VAR)?BINARY|BYTEA|JSONB?|UUID|ARRAY|MAP|STRUCT|ENUM|MONEY"
)
_TYPE_GOES_ON = frozenset(
    ("PRECISION", "VARYING", "UNSIGNED", "WITH", "WITHOUT", "LOCAL", "TIME", "ZONE", "(", "<", "[", "]", ".")
)
_OPTIONS = frozenset(
    (
        "NOT",
        "NULL",
        "DEFAULT",
        "COMMENT",
        "PRIMARY",
        "REFERENCES",
        "CONSTRAINT",
        "UNIQUE",
        "CHECK",
        "AS",
        "OPTIONS",
    )
)
_INDEXES = frozenset(
    ("KEY", "INDEX", "UNIQUE", "FULLTEXT", "SPATIAL", "CHECK", "EXCLUDE", "PROJECTION", "CONSTRAINT")
)
_PAIRS = {
    ("PRIMARY", "KEY"),
    ("FOREIGN", "KEY"),
    ("PERIOD", "FOR"),
    ("WATERMARK", "FOR"),
    ("SUPPLEMENTAL", "LOG"),
}


def read_definitions(tokens: Sequence[Token], draft: Draft, text: str) -> None:
    constraints = []
    for item in items(tokens):
        for part in _parted(item, text):
            if is_constraint(part):
                constraints.append(part)
            elif column := read_column(part, text):
                draft.put(column)
    for constraint in constraints:
        read_constraint(constraint, draft)


def _parted(item: list[Token], text: str) -> Iterator[list[Token]]:
    """Where a comma was forgotten, a new line with a name and a type still begins a column."""
    start = 0
    if text.find("\n", item[0].start, item[-1].start) >= 0:
        for at in range(2, len(item) - 1):
            begins = _begins_a_definition(*item[at : at + 3]) and item[start].key != "CONSTRAINT"
            if begins and "\n" in text[item[at - 1].end : item[at].start]:
                yield item[start:at]
                start = at
    yield item[start:]


def _begins_a_definition(first: Token, second: Token, third: Token = END) -> bool:
    if (first.key, second.key) in _PAIRS:
        return third.key == "("
    keyword = first.key in _OPTIONS or first.key in _TYPE_GOES_ON or first.key in _INDEXES
    return first.kind in ("word", "quoted") and not keyword and bool(_TYPE.fullmatch(second.key))


def is_like(item: Sequence[Token]) -> bool:
    """`LIKE other_table`, and not a column that counts likes."""
    return item[0].key == "LIKE" and len(item) > 1 and not _TYPE.fullmatch(item[1].key)


def is_constraint(item: Sequence[Token]) -> bool:
    """`key varchar(20)` is a column, and `KEY date (day)` is an index."""
    if item[0].key not in _INDEXES or len(item) == 1:
        return len(item) > 1 and (item[0].key, item[1].key) in _PAIRS
    if not _TYPE.fullmatch(item[1].key):
        return True
    size = item[2].inside if len(item) > 2 and item[2].key == "(" else ()
    return bool(size) and size[0].kind != "string" and not (size[0].text.isdigit() or size[0].key == "MAX")


def read_column(item: Sequence[Token], text: str) -> Field | None:
    first = item[0]
    if first.kind not in ("word", "quoted", "string") or not (name := first.value):
        return None
    end = 1
    if len(item) > 1 and item[1].key not in _OPTIONS:
        end = 2
        while end < len(item) and (item[end].key in _TYPE_GOES_ON or item[end - 1].key in (".", "[")):
            end += 1
    type = " ".join(text[item[1].start : item[end - 1].end].split()) if end > 1 else ""
    if end > 1 and item[1].kind == "quoted":
        type = re.sub(r'["`]|\[(?!\])|(?<!\[)\]', "", type)
    values = strings_in(item[2]) if end > 2 and item[1].key.startswith(("ENUM", "SET")) else ()
    comment, key, references = "", False, None
    cursor = Cursor(item[end:])
    while cursor:
        word = cursor.next().key
        if word == "COMMENT":
            comment = cursor.text() or comment
        elif word == "OPTIONS":
            comment = property_comment(cursor.next()) or comment
        elif word == "PRIMARY":
            key = True
        elif word == "REFERENCES":
            references = _targets(cursor, 1)[0]
        elif word == "CHECK":
            values = _allowed_values(cursor)[1] or values
    title, description = split_comment(comment or item[-1].remark)
    return Field(name, title, description, type, key, references, values=values)


def read_constraint(item: Sequence[Token], draft: Draft) -> None:
    cursor = Cursor(item)
    while cursor:
        if cursor.take("PRIMARY", "KEY"):
            draft.change(_next_names(cursor), primary_key=True)
        elif cursor.take("FOREIGN", "KEY"):
            names = _next_names(cursor)
            if cursor.take("REFERENCES"):
                for name, target in zip(names, _targets(cursor, len(names)), strict=False):
                    draft.change([name], references=target)
        elif cursor.take("CHECK"):
            name, values = _allowed_values(cursor)
            if values:
                draft.change([name], values=values)
        else:
            cursor.next()


def _allowed_values(cursor: Cursor) -> tuple[str, tuple[str, ...]]:
    """The column and the texts of a CHECK that only lists them: by IN, by ANY, or as `s = 'a' OR s = 'b'`."""
    cursor.take("NOT", "FOR", "REPLICATION")
    tokens = list(_flattened(cursor.next()))
    keys = {token.key for token in tokens}
    if not {"IN", "="} & keys or {"NOT", "AND", "<", ">", "!", "LIKE", "CASE"} & keys:
        return "", ()
    tested = {tokens[0].value, *(after.value for before, after in pairwise(tokens) if before.key == "OR")}
    values = tuple(dict.fromkeys(token.value for token in tokens if token.kind == "string" and token.value))
    return (tokens[0].value, values) if len({name.lower() for name in tested}) == 1 else ("", ())


def _flattened(group: Token) -> Iterator[Token]:
    pending = list(reversed(group.inside))
    while pending:
        token = pending.pop()
        if token.inside:
            pending += reversed(token.inside)
        else:
            yield token


def _next_names(cursor: Cursor) -> list[str]:
    while cursor and cursor.peek().key != "(":
        cursor.next()
    return names_in(cursor.next())


def _targets(cursor: Cursor, count: int) -> list[str | None]:
    table = ".".join(cursor.name())
    columns = names_in(cursor.next()) if cursor.peek().key == "(" else []
    return [
        f"{table}.{column}" if column else table or None for column, _ in zip_longest(columns, range(count))
    ]


def strings_in(group: Token) -> tuple[str, ...]:
    return tuple(token.value for token in group.inside if token.kind == "string" and token.value)


def property_comment(group: Token) -> str | None:
    """From `TBLPROPERTIES ('comment' = '…')` or `OPTIONS (description = "…")`."""
    for item in items(group.inside):
        if item[0].value.lower() in ("comment", "description"):
            return Cursor(item[1:]).text()
    return None
