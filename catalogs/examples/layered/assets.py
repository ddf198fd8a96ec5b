"""A generated table that remembers what its columns mean, and the habits by which it is named."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from assetmatch.catalogs.examples.layered.blueprint import Blueprint, Entity, Process
from assetmatch.catalogs.examples.layered.terms import DATE, Term
from assetmatch.catalogs.examples.layered.windows import DAY, DETAIL, Window
from assetmatch.catalogs.model import Field, Table

Columns = dict[str, Field]
"""By meaning. A stored metric's meaning ends in its window: see `stored`."""

_SHORT = {
    "amount": "amt", "count": "cnt", "quantity": "qty", "number": "no", "address": "addr", "payment": "pay",
    "category": "cate", "warehouse": "wh", "department": "dept", "average": "avg", "message": "msg",
    "merchant": "mch", "registration": "reg", "reconciliation": "recon", "seconds": "secs", "minutes": "mins",
    "customer": "cust", "account": "acct", "application": "appl", "organization": "org", "vehicle": "veh",
}  # fmt: skip
_TYPES = {
    "decimal(18,2)": "amount price cost fee value capital rent weight distance area interest principal",
    "decimal(10,4)": "rate margin longitude latitude score",
    "bigint": "count quantity points seconds minutes hours days periods population year rank",
    "timestamp": "time deadline",
    "date": "date birthday",
    "tinyint": "flag",
}
_TYPE_OF = {word: name for name, words in _TYPES.items() for word in words.split()}


@dataclass(frozen=True, eq=False)
class Asset:
    table: Table
    columns: Columns
    subject: str
    """Its entity's or its process's code."""
    line: str = ""
    windows: tuple[Window, ...] = ()
    """Empty for a table of details."""
    grain: frozenset[str] = frozenset()


def stored(meaning: str, window: Window) -> str:
    return f"{meaning}@{window.code}"


def identifier(*parts: str) -> str:
    return "_".join(_SHORT.get(word, word) for part in parts if part for word in part.split("_"))


@dataclass(frozen=True)
class Team:
    """The people who build one business line's tables."""

    blueprint: Blueprint
    line: Term
    rng: Random
    formal: bool
    """Whether their titles name the domain and the kind of table."""

    @property
    def terse(self) -> bool:
        return self.blueprint.style.terse

    @property
    def prefix(self) -> str:
        return "" if self.line == self.blueprint.lines[0] else self.line.name

    def name(self, layer: str, *parts: str) -> str:
        return identifier(layer.lower(), self.line.code if self.prefix else "", *parts)

    def columns(self, terms: Iterable[Term], *, loose: bool = False) -> Columns:
        """With `loose`, comments are a source system's own, not the standard names."""
        return {term.meaning: self._field(term, loose) for term in terms}

    def metric(self, term: Term, window: Window, *, numeric: str = "decimal(18,2)") -> Columns:
        field = self._field(term, loose=False)
        bare = not field.title or (self.terse and window is DAY and not self.formal)
        field = replace(
            field,
            name=identifier(field.name, window.code),
            title=field.title if bare else window.label + field.title,
            type=numeric if field.type == "string" else field.type,
        )
        return {stored(term.meaning, window): field}

    def asset(
        self,
        subject: Entity | Process,
        table: Table,
        columns: Columns,
        keys: Iterable[Term],
        windows: tuple[Window, ...] = (),
    ) -> Asset:
        """Completes `table`, which brings its name, layer and texts, with what its subject implies."""
        grain = frozenset(key.meaning for key in keys)
        columns = {
            meaning: replace(field, primary_key=meaning in grain) for meaning, field in columns.items()
        }
        if table.asset_type != "API":
            columns[DATE.meaning] = Field(DATE.code, DATE.name if windows else "分区日期", type="string")
        databases = {"domain": subject.domain.code, "layer": table.layer.lower()}
        database = databases.get(self.blueprint.style.database, self.blueprint.style.database)
        table = replace(
            table, id=f"{database}.{table.name}", database=database, fields=tuple(columns.values())
        )
        if self.terse:
            table = replace(
                table, description=table.description if self.rng.random() < 0.15 else "", notes=""
            )
        else:
            table = replace(
                table,
                system=self.line.samples[0],
                category=subject.domain.name,
                subcategory=subject.category if isinstance(subject, Process) else "主数据",
                asset_type=table.asset_type or "模型",
                period=(windows[0] if windows else DETAIL).period,
                domain=f"{subject.domain.name}域",
            )
        line = self.line.code if isinstance(subject, Process) else ""
        return Asset(table, columns, subject.term.code, line, windows, grain)

    def _field(self, term: Term, loose: bool) -> Field:
        uneven = loose or (self.terse and self.rng.random() < 0.3)
        title = self.rng.choice(term.names) if uneven else term.name
        if self.terse and self.rng.random() < 0.04:
            title = ""
        listed = bool(title) and self.rng.random() < (0.35 if self.terse else 0.7)
        kind = "string" if term.values else _TYPE_OF.get(term.code.rpartition("_")[2], "string")
        return Field(identifier(term.code), title, type=kind, values=term.values if listed else ())
