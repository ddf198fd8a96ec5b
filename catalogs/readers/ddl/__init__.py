"""SQL scripts and dumps, of any dialect. All of them are read as one history of statements."""

import re
from dataclasses import replace
from pathlib import Path

from assetmatch.catalogs.readers.ddl.draft import NotYet, Unreadable
from assetmatch.catalogs.readers.ddl.lexer import Lexer, Statement
from assetmatch.catalogs.readers.ddl.schema import Schema
from assetmatch.catalogs.readers.ddl.statements import Context, Runner, UnknownTable
from assetmatch.catalogs.readers.ddl.tokens import Cursor, Name
from assetmatch.catalogs.readers.findings import Entry, Findings
from assetmatch.catalogs.review import some

_MIGRATION = re.compile(r"V?\d+[\d._]*[_\-]|up\.|migration\.", re.IGNORECASE)
_UNDOING_FILE = re.compile(r"U\d+[\d._]*__|(?:.*[._\-])?(?:down|undo|rollback)\.sql$", re.IGNORECASE)
_UNDOING_PART = re.compile(r"^--\s*(?:migrate:|\+goose |\+migrate )down\b", re.IGNORECASE | re.MULTILINE)
_CLIENT_FRAME = re.compile(r"^\+-[-+]+\+$|^\| ?|\|$", re.MULTILINE)
_ABOUT_TABLES = re.compile(r"\b(?:TABLE|VIEW|COLUMN|TYPE)\b", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_MOST_RETRIES = 20


class Scripts:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._schema = Schema(findings)
        self._unread: set[str] = set()
        self._waiting: list[tuple[Runner, NotYet]] = []

    def read(self, path: Path, text: str) -> None:
        if _UNDOING_FILE.match(path.name):
            self._findings.skip(path, "The file undoes a migration.")
            return
        text = _UNDOING_PART.split(text.replace("\r\n", "\n").replace("\r", "\n"), maxsplit=1)[0]
        text = _COLOUR.sub("", text)
        if "\n+--" in text or text.startswith("+--"):
            text = _CLIENT_FRAME.sub("", text)
        context = Context(str(path), text, (), migration=bool(_MIGRATION.match(path.name)))
        if not _ABOUT_TABLES.search(text):
            self._findings.skip(path, "The file declares no table.")
            return
        enclosing: Name = ()
        for statement in Lexer(text).statements():
            enclosing = _created_schema(statement) or (enclosing if statement.chained else ())
            if (database := _used_database(statement)) is not None:
                context = replace(context, database=database)
                continue
            runner = Runner(
                statement, replace(context, database=enclosing) if enclosing else context, self._schema
            )
            if (
                self._run(runner)
                and statement.unclosed_quote
                and statement.tokens[0].key in ("CREATE", "COMMENT")
            ):
                self._findings.warnings.append(
                    f"{runner.where}: a quote is not closed, and is taken to end with its line."
                )

    def _run(self, runner: Runner) -> bool:
        try:
            runner.run()
        except NotYet as problem:
            self._waiting.append((runner, problem))
        except Unreadable as problem:
            self._skip(runner, problem)
        else:
            return True
        return False

    def _skip(self, runner: Runner, problem: Unreadable) -> None:
        self._unread |= {runner.subject, runner.subject.rpartition(".")[2]}
        subject = f"'{runner.subject}'" if runner.subject else "A table"
        self._findings.skip(runner.where, f"{subject} is not read: {problem}.")

    def finish(self) -> list[Entry]:
        """A comment, a key or a view may have come before its table, as files are read by name."""
        for _ in range(_MOST_RETRIES):
            waiting, self._waiting = self._waiting, []
            if not [runner for runner, _ in waiting if self._run(runner)]:
                break
        unknown: dict[str, str] = {}
        for runner, problem in self._waiting:
            if isinstance(problem, UnknownTable):
                unknown.setdefault(runner.subject, runner.where)
            else:
                self._skip(runner, problem)
        if names := [name for name in unknown if name not in self._unread]:
            self._findings.warnings.append(
                f"{unknown[names[0]]}: the scripts amend {some(names)}, which they never declare."
            )
        for draft, where in self._schema.dropped.values():
            self._findings.skip(draft.where, f"'{draft.id}' is dropped at {where}.")
        enums = self._schema.enums
        for draft in self._schema.drafts.values():
            for field in list(draft.fields.values()):
                if enums and (values := enums.get(field.type.rpartition(".")[2].lower())):
                    draft.change([field.name], values=values)
                if field.references:
                    draft.change(
                        [field.name], references=self._schema.followed(field.references, draft.name[:-1])
                    )
        return [Entry(draft.table(), draft.where, "ddl") for draft in self._schema.drafts.values()]


def _created_schema(statement: Statement) -> Name:
    cursor = Cursor(statement.tokens)
    if not cursor.take("CREATE", "SCHEMA"):
        return ()
    cursor.take("IF", "NOT", "EXISTS")
    cursor.take("AUTHORIZATION")
    return cursor.name()


def _used_database(statement: Statement) -> Name | None:
    cursor = Cursor(statement.tokens)
    if cursor.take("USE"):
        if cursor.peek().key in ("ROLE", "WAREHOUSE", "CATALOG") and cursor.peek(1).text:
            return None
        if cursor.peek().key in ("DATABASE", "SCHEMA") and cursor.peek(1).text:
            cursor.next()
    elif cursor.take("SET", "SEARCH_PATH") or cursor.take("ALTER", "SESSION", "SET", "CURRENT_SCHEMA"):
        cursor.next()
    else:
        return None
    return tuple(part for part in cursor.name() if part and part[0] not in "${")
