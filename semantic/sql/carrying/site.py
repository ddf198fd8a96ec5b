"""One node of a tree, on its way to an engine."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from sqlglot import exp
from sqlglot.errors import ErrorLevel

from assetmatch.semantic.compiler.dialects import DIALECTS, Dialect
from assetmatch.semantic.ontology.nodes import ENGINES
from assetmatch.semantic.sql.kinds import Kind, kind_of

_MOST_CHARACTERS = 200_000
"""A rule may repeat its argument, so nested ones grow fast."""


@dataclass(frozen=True)
class Site:
    node: exp.Expr
    source: str
    """The dialect that it was written in."""
    engine: str
    rewritten: Callable[[exp.Expr], exp.Expr]

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.engine]

    def sql(self, part: exp.Expr, *kinds: Kind) -> str:
        """A part of the node, fit to stand beside any operator. With `kinds`, it must have one of them."""
        if kinds:
            self.expect(part, *kinds)
        done = self.rewritten(part)
        sql = done.sql(self.engine, comments=False, unsupported_level=ErrorLevel.RAISE)
        self.require(len(sql) <= _MOST_CHARACTERS, "it is nested too deeply")
        is_operator = isinstance(done, exp.Binary | exp.Predicate | exp.Not | exp.Neg)
        return f"({sql})" if is_operator else sql

    def expect(self, part: exp.Expr, *kinds: Kind) -> None:
        if (kind := kind_of(part)) not in kinds:
            why = f"it is given {_KINDS[kind]}" if kind else "it reads a field that has no `type`"
            raise NotCarried(self, why)

    def require(self, holds: object, why: str = "") -> None:
        if not holds:
            raise NotCarried(self, why)

    def written_in(self, sources: Collection[str] = ENGINES) -> None:
        """For a name that other dialects give another meaning."""
        self.require(self.source in sources)

    def only(self, *keys: str) -> None:
        """The node has no other argument."""
        self.require(all(key in keys for key, one in self.node.args.items() if isinstance(one, exp.Expr)))

    def count(self, part: exp.Expr | None) -> int:
        """A whole number that is written out."""
        text = part.sql().strip("'") if part else ""
        self.require(text.removeprefix("-").isdecimal(), "it needs a whole number that is written out")
        return int(text)

    def for_engine(self, usual: str, **own: str) -> str:
        return own.get(self.engine, usual)


Rule = Callable[[Site], str | None]
"""SQL that can stand beside any operator, or None if the parser's own will do. Raises `NotCarried`."""

_KINDS: dict[Kind, str] = {
    "whole": "a whole number",
    "number": "a number that may have a fraction",
    "text": "text",
    "boolean": "a boolean",
    "date": "a date",
    "timestamp": "a timestamp",
    "instant": "an instant",
    "interval": "an interval",
    "null": "NULL",
}


class NotCarried(Exception):
    def __init__(self, site: Site, why: str = "") -> None:
        super().__init__(why)
        self.site = site
