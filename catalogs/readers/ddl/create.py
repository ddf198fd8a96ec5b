"""CREATE TABLE and CREATE VIEW, after the name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.readers.ddl.columns import is_like, property_comment, read_column, read_definitions
from assetmatch.catalogs.readers.ddl.draft import Draft, Lookup, NotYet, Unreadable
from assetmatch.catalogs.readers.ddl.tokens import Cursor, Name, Token, items, names_in

_PLACEHOLDER = re.compile(r"\$\{[^}]*\}|\{\{.*?\}\}")
_TRAILER = re.compile(
    r"\bWITH\s+(?:(?:NO\s+)?DATA|(?:CASCADED\s+|LOCAL\s+)?CHECK\s+OPTION|READ\s+ONLY|NO\s+SCHEMA\s+BINDING)\s*$",
    re.IGNORECASE,
)


def read_body(tokens: Sequence[Token], draft: Draft, text: str, lookup: Lookup) -> None:
    cursor = Cursor(tokens)
    _read_leading_options(cursor, draft)
    if cursor.peek().key == "(" and not _is_query(cursor.peek()):
        group = cursor.next()
        draft.comment = draft.comment or group.remark
        own = []
        for item in items(group.inside):
            if is_like(item):
                _copy(Cursor(item[1:]).name(), draft, lookup)
            else:
                own += [*item, Token("symbol", ",", ",", item[-1].end, item[-1].end)]
        read_definitions(own if draft.fields else group.inside, draft, text)
    clauses = []
    while cursor and not _is_query(cursor.peek(), cursor.peek(1)):
        clauses.append(cursor.next())
    if cursor:
        _read_query(cursor.rest(), draft, text, lookup)
    _read_clauses(Cursor(clauses), draft, text, lookup)
    if not draft.fields:
        raise Unreadable("it lists no columns")


def _read_leading_options(cursor: Cursor, draft: Draft) -> None:
    """What Snowflake, ClickHouse, Oracle and Teradata put between the name and the columns."""
    while cursor:
        if cursor.take("CLUSTER", "BY"):
            cursor.take("LINEAR")
            cursor.next()
        elif cursor.take("ON", "CLUSTER") or cursor.take("UUID") or cursor.take("SHARING", "="):
            cursor.next()
            cursor.take("DATA")
        elif cursor.take("TO"):
            cursor.name()
        elif cursor.take("COMMENT"):
            draft.comment = cursor.text() or draft.comment
        elif cursor.take(","):
            while cursor and cursor.peek().key not in (",", "(", "AS"):
                cursor.next()
        elif not cursor.take("COPY", "GRANTS"):
            return


def _is_query(token: Token, following: Token | None = None) -> bool:
    while token.key == "(" and token.inside:
        token, following = token.inside[0], token.inside[1] if len(token.inside) > 1 else None
    if token.key == "WITH":
        settings = (
            "(",
            "SERDEPROPERTIES",
            "SCHEMABINDING",
            "SYSTEM",
            "OIDS",
            "ENCRYPTION",
            "VIEW_METADATA",
            "TAG",
            "ROW",
            "AGGREGATION",
        )
        return following is not None and following.key not in settings
    return token.key == "SELECT"


def _read_clauses(cursor: Cursor, draft: Draft, text: str, lookup: Lookup) -> None:
    previous = ""
    while cursor:
        word = cursor.next().key
        if word == "COMMENT":
            draft.comment = cursor.text() or draft.comment
        elif word in ("TBLPROPERTIES", "OPTIONS", "PROPERTIES", "WITH"):
            draft.comment = draft.comment or property_comment(cursor.peek()) or ""
        elif word == "KEY" and previous in ("PRIMARY", "UNIQUE", "AGGREGATE"):
            draft.change(names_in(cursor.peek()), primary_key=True)
        elif word in ("PARTITIONED", "PARTITION") and cursor.take("BY"):
            _read_partitions(cursor, draft, text, declares=word == "PARTITIONED")
        elif word in ("LIKE", "CLONE") or (
            word == "AS" and not draft.fields and cursor.peek().key != "VALUES"
        ):
            cursor.take("TABLE")
            _copy(cursor.name(), draft, lookup)
        elif word == "INHERITS":
            own, comment, draft.fields = draft.fields, draft.comment, {}
            for parent in items(cursor.next().inside):
                _copy(Cursor(parent).name(), draft, lookup)
            draft.fields, draft.comment = draft.fields | own, comment
        previous = word
    # What Doris and StarRocks print for a table with no comment.
    if draft.comment == "OLAP":
        draft.comment = ""


def _read_partitions(cursor: Cursor, draft: Draft, text: str, *, declares: bool) -> None:
    if cursor.peek().value.lower() in draft.fields and cursor.peek(1).key != "(":
        draft.change([cursor.next().value], partition=True)
        return
    while cursor.peek().kind == "word" and cursor.peek().key != "COMMENT":
        cursor.next()
    if cursor.peek().key != "(":
        return
    for item in items(cursor.next().inside):
        # Hive declares a column here; others name one, perhaps inside a function such as days(ts).
        if declares and len(item) > 1 and item[1].key != "(" and (column := read_column(item, text)):
            draft.put(replace(column, partition=True))
        else:
            inner = item[1].inside if len(item) > 1 and item[1].key == "(" else item
            draft.change([token.value for token in inner if token.kind != "string"], partition=True)


def _copy(name: Name, draft: Draft, lookup: Lookup) -> None:
    if not (source := lookup(name)):
        raise NotYet(f"it copies '{'.'.join(name)}', which no source declares")
    draft.fields |= source.fields
    draft.comment = draft.comment or source.comment


def _read_query(tokens: Sequence[Token], draft: Draft, text: str, lookup: Lookup) -> None:
    from assetmatch.catalogs.readers.ddl.queries import query_columns

    sql = _TRAILER.sub("", text[tokens[0].start : tokens[-1].end])
    sql = _PLACEHOLDER.sub("variable", re.sub(r"(?<=\w)\$\{[^}]*\}|\$\{[^}]*\}\.", "", sql))
    try:
        columns = query_columns(sql, lookup)
    except Unreadable as problem:
        if draft.fields:
            return
        if isinstance(problem, NotYet) or not (columns := _selected(tokens)):
            raise
    if not draft.fields:
        draft.fields = {column.name.lower(): column for column in columns}
    elif len(columns) == len(draft.fields):
        for (key, own), origin in zip(list(draft.fields.items()), columns, strict=True):
            said = own if own.title or own.description else origin
            draft.fields[key] = replace(said, name=own.name, type=own.type or origin.type)


def _selected(tokens: Sequence[Token]) -> list[Field]:
    """The names in a select list, for a query that no dialect parses. None, unless all are plain."""
    keys = [token.key for token in tokens]
    if "SELECT" not in keys or "FROM" not in keys:
        return []
    names = [item[-1] for item in items(tokens[keys.index("SELECT") + 1 : keys.index("FROM")])]
    plain = all(name.kind in ("word", "quoted") and name.key != "END" for name in names)
    return [Field(name.value) for name in names] if plain else []
