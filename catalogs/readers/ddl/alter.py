"""The actions of ALTER TABLE that change columns, keys or comments."""

from collections.abc import Sequence
from dataclasses import replace

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.readers.ddl.columns import (
    is_constraint,
    property_comment,
    read_column,
    read_constraint,
    read_definitions,
)
from assetmatch.catalogs.readers.ddl.draft import Draft
from assetmatch.catalogs.readers.ddl.tokens import Cursor, Token, items, names_in

VERBS = frozenset(("ADD", "DROP", "MODIFY", "CHANGE", "ALTER", "RENAME", "COMMENT", "SET", "REPLACE", "WITH"))
_NOT_COLUMNS = frozenset(("PARTITION", "PARTITIONS", "ROLLUP", "TEMPORARY", "DEFAULT", "SYSTEM", "LIFECYCLE"))


def alter(tokens: Sequence[Token], draft: Draft, text: str) -> None:
    verb = ""
    for action in items(tokens):
        cursor = Cursor(action)
        _ = cursor.take("WITH", "CHECK") or cursor.take("WITH", "NOCHECK")
        if cursor.peek().key in VERBS:
            verb = cursor.next().key
        # SQL Server adds several columns after one ADD; MySQL may go on with ALGORITHM=INPLACE.
        elif verb != "ADD" or any(token.key == "=" for token in action):
            continue
        explicit = cursor.take("COLUMN") or cursor.take("COLUMNS")
        _ = cursor.take("IF", "NOT", "EXISTS") or cursor.take("IF", "EXISTS")
        if cursor and (explicit or cursor.peek().key not in _NOT_COLUMNS):
            _act(verb, cursor, draft, text, explicit)


def _act(verb: str, cursor: Cursor, draft: Draft, text: str, explicit: bool) -> None:
    first = cursor.peek()
    if verb == "COMMENT" or (not explicit and cursor.take("COMMENT")):
        if (comment := cursor.text()) is not None:
            draft.comment = comment
            return
        cursor = Cursor([first, *cursor.rest()])
    if verb == "SET":
        draft.comment = property_comment(cursor.peek(1)) or draft.comment
    elif verb in ("ADD", "REPLACE"):
        if verb == "REPLACE" and explicit:
            draft.fields = {key: kept for key, kept in draft.fields.items() if kept.partition}
        if first.key == "(":
            read_definitions(first.inside, draft, text)
        elif not explicit and is_constraint(cursor.rest()):
            read_constraint(cursor.rest(), draft)
        elif verb == "ADD" and (column := read_column(cursor.rest(), text)):
            draft.put(column)
    elif verb == "DROP":
        if cursor.take("PRIMARY", "KEY"):
            draft.change(list(draft.fields), primary_key=False)
        elif explicit or not is_constraint(cursor.rest()):
            for name in names_in(first) if first.key == "(" else [first.value]:
                draft.fields.pop(name.lower(), None)
    elif verb == "MODIFY" and first.key == "(":
        for item in items(first.inside):
            _redefine(item[0].value, read_column(item, text), draft)
    elif old := draft.fields.get(first.value.lower()):
        _change_column(verb, old, cursor, draft, text)


def _change_column(verb: str, old: Field, cursor: Cursor, draft: Draft, text: str) -> None:
    name = cursor.next()
    if cursor.take("TO") or cursor.take("RENAME", "TO") or (verb == "RENAME" and cursor):
        if new := cursor.next().value:
            draft.substitute(old.name, replace(old, name=new))
    elif verb == "CHANGE" and cursor and cursor.peek().key != "COMMENT":
        _redefine(old.name, read_column(cursor.rest(), text), draft)
    elif (
        cursor.take("TYPE")
        or cursor.take("SET", "DATA", "TYPE")
        or cursor.peek().key not in VERBS - {"COMMENT"}
    ):
        _redefine(old.name, read_column([name, *cursor.rest()], text), draft)


def _redefine(name: str, column: Field | None, draft: Draft) -> None:
    if column and (old := draft.fields.get(name.lower())):
        said = column if column.title or column.description else old
        column = replace(
            old,
            name=column.name,
            type=column.type or old.type,
            title=said.title,
            description=said.description,
            primary_key=old.primary_key or column.primary_key,
            values=column.values or old.values,
        )
        draft.substitute(name, column)
