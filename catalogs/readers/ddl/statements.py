"""What each kind of statement does to the schema."""

import re
from dataclasses import dataclass

from assetmatch.catalogs.readers.ddl.alter import VERBS, alter
from assetmatch.catalogs.readers.ddl.columns import strings_in
from assetmatch.catalogs.readers.ddl.create import read_body
from assetmatch.catalogs.readers.ddl.draft import Draft, NotYet, Unreadable
from assetmatch.catalogs.readers.ddl.lexer import Statement
from assetmatch.catalogs.readers.ddl.remarks import remark_above
from assetmatch.catalogs.readers.ddl.schema import Schema
from assetmatch.catalogs.readers.ddl.tokens import Cursor, Name, items

_OTHER_OBJECT = re.compile(
    r"INDEX|SEQUENCE|FUNCTION|PROC(?:EDURE)?|TRIGGER|SCHEMA|DATABASE|ROLE|USER|EXTENSION|DOMAIN|RULE|POLICY"
    r"|PUBLICATION|SYNONYM|EVENT|STREAM|TASK|STATISTICS|AGGREGATE|MACRO|ON|AS|FOR|\("
)
_EMBEDDED = re.compile(
    r"\bCREATE\s+(?:EXTERNAL\s+)?TABLE\s+(?:IF\s+NOT\s+EXISTS\s+)?([\w.`\"\[\]]+)", re.IGNORECASE
)


@dataclass(frozen=True)
class Context:
    """Where a statement stands."""

    file: str
    text: str
    database: Name
    migration: bool
    """The file is one of a numbered series, so it may drop or replace what an earlier one made."""


class UnknownTable(NotYet):
    """A statement amends a table that is not declared."""


class Runner:
    def __init__(self, statement: Statement, context: Context, schema: Schema) -> None:
        self._statement, self._context, self._schema = statement, context, schema
        self.where = f"{context.file}, line {statement.line}"
        self.subject = ""
        """The table that the statement is about, once that is known."""

    def run(self) -> None:
        cursor = Cursor(self._statement.tokens)
        verb = cursor.next().key
        if verb == "CREATE":
            self._create(cursor)
        elif verb == "ALTER":
            self._alter(cursor)
        elif verb == "DROP":
            self._drop(cursor)
        elif verb == "COMMENT" and cursor.take("ON"):
            self._comment(cursor)
        elif verb == "RENAME" and cursor.take("TABLE"):
            for pair in map(Cursor, items(cursor.rest())):
                if (draft := self._find(pair.name())) and pair.take("TO"):
                    self._schema.rename(draft, pair.name())
        elif verb in ("EXEC", "EXECUTE") and "".join(cursor.name()[-1:]).lower() == "sp_addextendedproperty":
            self._extended_property(cursor)
        else:
            self._refuse_embedded_tables()

    def _find(self, name: Name) -> Draft | None:
        return self._schema.find(name, self._context.database)

    def _amended(self, name: Name) -> Draft:
        """For a temporary table, a draft that is in no schema."""
        self.subject = ".".join(name)
        if self._temporary(name) in self._schema.temporary:
            return Draft(name, self.where, self._context.file)
        if not (draft := self._find(name)):
            raise UnknownTable
        return draft

    def _qualified(self, name: Name) -> Name:
        return name if len(name) > 1 else (*self._context.database, *name)

    def _temporary(self, name: Name) -> tuple[str, str]:
        return self._context.file, ".".join(self._qualified(name)).lower()

    def _create(self, cursor: Cursor) -> None:
        modifiers = set()
        while cursor and (key := cursor.peek().key) not in ("TABLE", "VIEW", "TYPE"):
            if _OTHER_OBJECT.fullmatch(key) and "DEFINER" not in modifiers:
                return None
            modifiers.add(cursor.next().key)
        kind = cursor.next().key
        if kind == "TYPE":
            name = cursor.name()
            if name and cursor.take("AS", "ENUM"):
                self._schema.enums[name[-1].lower()] = strings_in(cursor.next())
        if kind not in ("TABLE", "VIEW") or modifiers & {"TRIGGER", "FUNCTION"} or cursor.peek().key == ":":
            return None
        if_absent = cursor.take("IF", "NOT", "EXISTS")
        name = cursor.name()
        if not name or not name[-1]:
            raise Unreadable("it has no name")
        name = self._qualified(name)
        self.subject = ".".join(name)
        if modifiers & {"TEMP", "TEMPORARY", "VOLATILE"} or name[-1].startswith("#"):
            self._schema.temporary.add(self._temporary(name))
            raise Unreadable("it is temporary")
        if cursor.take("PARTITION", "OF"):
            raise Unreadable(f"it is a partition of '{'.'.join(cursor.name())}'")
        if self._statement.unclosed_bracket:
            raise Unreadable("a bracket or a quote in it is not closed")
        draft = Draft(name, self.where, self._context.file, view=kind == "VIEW")
        read_body(cursor.rest(), draft, self._context.text, self._find)
        draft.comment = draft.comment or remark_above(self._context.text, self._statement.tokens[0].start)
        return self._schema.declare(draft, if_absent=if_absent, migration=self._context.migration)

    def _alter(self, cursor: Cursor) -> None:
        _ = cursor.take("FOREIGN") or cursor.take("MATERIALIZED")
        if not (cursor.take("TABLE") or cursor.take("VIEW")):
            return
        cursor.take("IF", "EXISTS")
        cursor.take("ONLY")
        name = cursor.name()
        if cursor.take("ATTACH", "PARTITION"):
            if partition := self._find(cursor.name()):
                self._schema.remove(partition)
                self.subject, self.where = partition.id, partition.where
                raise Unreadable(f"it is a partition of '{'.'.join(name)}'")
        elif cursor.peek().key == "RENAME" and (
            cursor.peek(1).key in ("TO", "AS") or not cursor.peek(2).text
        ):
            cursor.next()
            _ = cursor.take("TO") or cursor.take("AS")
            self._schema.rename(self._amended(name), cursor.name())
        elif cursor.peek().key in VERBS:
            alter(cursor.rest(), self._amended(name), self._context.text)

    def _drop(self, cursor: Cursor) -> None:
        cursor.take("MATERIALIZED")
        if cursor.take("TABLE") or cursor.take("VIEW"):
            cursor.take("IF", "EXISTS")
            for item in items(cursor.rest()):
                name = self._qualified(Cursor(item).name())
                draft = self._schema.drafts.get(".".join(name).lower())
                if self._temporary(name) in self._schema.temporary:
                    self._schema.temporary.remove(self._temporary(name))
                elif draft and (draft.file == self._context.file or self._context.migration):
                    self._schema.drop(draft, self.where)

    def _comment(self, cursor: Cursor) -> None:
        _ = cursor.take("FOREIGN") or cursor.take("MATERIALIZED")
        kind, name = cursor.next().key, cursor.name()
        if not cursor.take("IS"):
            return
        if kind in ("TABLE", "VIEW"):
            self._amended(name).comment = cursor.text() or ""
        elif kind == "COLUMN" and len(name) > 1:
            self._amended(name[:-1]).describe(name[-1], cursor.text() or "")

    def _extended_property(self, cursor: Cursor) -> None:
        """SQL Server's comment: a property, its value, then pairs such as 'TABLE', 'orders'."""
        values = [item[-1].value for item in items(cursor.rest())]
        if len(values) < 6 or values[0].lower() != "ms_description":
            return
        levels = dict(zip(map(str.upper, values[2::2]), values[3::2], strict=False))
        if table := levels.get("TABLE") or levels.get("VIEW"):
            draft = self._find((values[3], table)) or self._amended((table,))
            if "COLUMN" in levels:
                draft.describe(levels["COLUMN"], values[1])
            elif not levels.keys() & {"INDEX", "CONSTRAINT", "TRIGGER"}:
                draft.comment = values[1]

    def _refuse_embedded_tables(self) -> None:
        tokens = [inner for token in self._statement.tokens for inner in (token, *token.inside)]
        if names := [
            name for token in tokens if token.kind == "string" for name in _EMBEDDED.findall(token.text)
        ]:
            self.subject = ", ".join(names)
            raise Unreadable("it is declared inside a routine or a string")
