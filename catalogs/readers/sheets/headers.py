"""What each column of a catalog sheet holds, by its header."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple, cast

import yaml

from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.config.catalog import Role
from assetmatch.workspace.errors import BadInput

Columns = dict[Role, list[int]]
Scope = Literal["table", "field", "either"]

NAMING: tuple[Role, ...] = ("name", "title", "id")
FIELD_NAMING: tuple[Role, ...] = ("field_name", "field_title")

_OWNERS: tuple[Scope, ...] = ("table", "field")
_ROLES: dict[tuple[Scope, str], Role] = {
    ("table", "type"): "asset_type",
    ("field", "name"): "field_name",
    ("field", "title"): "field_title",
    ("field", "description"): "field_description",
    ("field", "type"): "field_type",
}
_PREFIXED = re.compile(
    r"[a-z\u3400-\u9fff]{1,8}?((?:table|field|column)(?:name|description)|datatype|表名称?|字段名称?)"
)
_LONGEST_HEADER = 60


class Meaning(NamedTuple):
    scope: Scope
    """`either` is a header such as 备注, which is about whatever a row of the sheet is."""
    what: str
    """A role, or `label` for a header such as 表名, which is the name unless another column is."""
    exact: bool = True

    @property
    def slot(self) -> tuple[Scope, str]:
        return self.scope, self.what.replace("label", "name")


@cache
def _known() -> dict[str, Meaning]:
    words = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CBaseLoader)
    properties = [(what, word) for what, listed in words["properties"].items() for word in listed.split()]
    known = {word: Meaning("either", what) for what, word in properties}
    for scope in _OWNERS:
        for owner in words["owners"][scope].split():
            known |= {owner + word: Meaning(scope, what) for what, word in properties}
            for prefixes, what in (("英文 物理 physical", "name"), ("中文 逻辑 logical", "title")):
                for prefix, ending in product(prefixes.split(), ("名", "名称", "name")):
                    known[prefix + owner + ending] = Meaning(scope, what)
    for scope in (*_OWNERS, "either"):
        known |= {
            word: Meaning(scope, what) for what, listed in words[scope].items() for word in listed.split()
        }
    return known


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", normalise(text))


@lru_cache(maxsize=4096)
def _usual(text: str) -> Meaning | None:
    known = _known()
    if meaning := known.get(_key(text)):
        return meaning
    # "表名 (Table name)", "字段中文名(以|分隔)"
    parts = re.split(r"[(（\[/\n]|(?<=[\u3400-\u9fff])\s*(?=[A-Za-z])", text)
    if len(parts) > 1 and (meaning := known.get(_key(parts[0]))):
        return meaning
    prefixed = _PREFIXED.fullmatch(_key(text))
    return known[prefixed[1]]._replace(exact=False) if prefixed else None


class Headers:
    def __init__(self, configured: Mapping[str, Role]) -> None:
        parts = {role: Meaning(*part) for part, role in _ROLES.items()}
        self._configured = {
            _key(header): parts.get(role, Meaning("table", role)) for header, role in configured.items()
        }

    def meaning(self, text: str) -> Meaning | None:
        if not text or len(text) > _LONGEST_HEADER:
            return None
        return (self._configured.get(_key(text)) if self._configured else None) or _usual(text)

    def columns(self, row: Sequence[str], rows_are: Literal["table", "field"]) -> Columns:
        """The columns of each role, best first: configured, then explicit, then general."""
        meanings = [(at, meaning) for at, text in enumerate(row) if (meaning := self.meaning(text))]
        # In `表名 | 说明 | 字段名 | 说明`, what stands between the two names is about the table.
        table, field = (
            next((at for at, meaning in meanings if meaning.slot == (scope, "name")), None)
            for scope in _OWNERS
        )
        between = range(table, field) if table is not None and field is not None else ()
        meanings.sort(
            key=lambda pair: (_key(row[pair[0]]) not in self._configured, pair[1].scope == "either")
        )
        exact = {meaning.slot for _, meaning in meanings if meaning.exact}
        found: dict[tuple[Scope, str], list[int]] = defaultdict(list)
        for at, meaning in meanings:
            if meaning.what != "ignore" and (meaning.exact or meaning.slot not in exact):
                general: Scope = "table" if at in between else rows_are
                found[general if meaning.scope == "either" else meaning.scope, meaning.what].append(at)
        for scope in _OWNERS:
            for at in found.pop((scope, "label"), []):
                found[scope, "title" if (scope, "name") in found else "name"].append(at)
        return {_ROLES.get(part, cast(Role, part[1])): at for part, at in found.items()}


def first_of(columns: Columns, roles: Sequence[Role]) -> int | None:
    return next((columns[role][0] for role in roles if role in columns), None)


def missing_column(where: str, what: Literal["a table", "the fields"], header: Sequence[str]) -> BadInput:
    usual = "表英文名 or table_name" if what == "a table" else "字段中文名 or column_name"
    role = "name" if what == "a table" else "field_name"
    seen = ", ".join(cell[:30] for cell in header[:20] if cell)
    return BadInput(
        "missing_column",
        f"{where}: no column names {what} (found: {seen}). Head one {usual}, or map your own header "
        f"in assetmatch.yaml, as `catalog: {{headers: {{YOUR HEADER: {role}}}}}`.",
    )
