"""Which fields join tables. Two tables can be joined where they hold the same key."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from assetmatch.catalogs.model import Table
from assetmatch.matcher.index.labels import field_names, table_names
from assetmatch.vocab.facets import LAYERS
from assetmatch.vocab.segment import Segmenter

_ID_WORDS = ("id", "key", "no", "number", "nbr", "sn", "号", "uuid")
_PACKAGING = (
    *LAYERS,
    *[
        "t",
        "tb",
        "tbl",
        "ref",
        "fact",
        "table",
        "info",
        "information",
        "master",
        "base",
        "full",
        "inc",
        "zip",
        "di",
        "df",
        "list",
    ],
    *[
        "表",
        "事实",
        "事实表",
        "事务",
        "明细",
        "明细表",
        "记录",
        "流水",
        "信息",
        "信息表",
        "维度",
        "维度表",
        "维表",
        "基本",
        "基础",
        "全量",
        "增量",
        "拉链",
        "档案",
        "主表",
    ],
)
_NEVER_A_KEY = [
    "name",
    "date",
    "time",
    "year",
    "month",
    "day",
    "type",
    "status",
    "title",
    "description",
    "value",
    "amount",
    "count",
]
_ID = "#"

Signature = tuple[str, ...]


class Link(NamedTuple):
    field: int
    key: str
    owner: bool
    """The key names one row of this table."""
    declared: bool


class KeyReader:
    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self.key = segmenter.key
        self._ids = {segmenter.key(word) for word in _ID_WORDS}
        self._packaging = {
            word.key for text in _PACKAGING if text.isascii() for word in segmenter.words(text)
        }
        self._packaging |= {segmenter.key(word) for word in _PACKAGING}
        self._never = {(segmenter.key(word),) for word in _NEVER_A_KEY}

    def signature(self, name: str) -> Signature:
        """The words of a name, with any spelling of "id" as a closing mark."""
        words = self._segmenter.words(name)
        keys = [word.key for word in words]
        if keys and keys[-1] in self._ids:
            return (*keys[:-1], _ID)
        if len(keys) > 1 and words[0].text == "id":
            return (*keys[1:], _ID)
        if keys and len(last := words[-1].text) > 2 and last.endswith(("id", "号")):
            rest = last.removesuffix("id").removesuffix("号")
            if self._segmenter.knows(rest) or (len(rest) > 3 and not self._segmenter.knows(last)):
                return (*keys[:-1], self._segmenter.key(rest), _ID)
        return tuple(keys)

    def subjects(self, table: Table) -> list[Signature]:
        """What a row is: `dim_user_info` and 用户维度表 are both about users."""
        found = []
        for name in table_names(table):
            words = self._segmenter.words(name.removesuffix("表"))
            found.append(tuple(w.key for w in words if w.key not in self._packaging and not w.text.isdigit()))
        return [subject for subject in dict.fromkeys(found) if subject]

    def links(self, tables: Sequence[Table], joined: Iterable[tuple[str, str]] = ()) -> list[list[Link]]:
        """Each table's links. `joined` are pairs of field ids that past SQL has joined."""
        declared = _declared(tables, joined)
        # A database that declares keys stands alone. The others are taken as one warehouse.
        keyed = {table.database for table in tables if any(field.references for field in table.fields)}
        scopes = [table.database if table.database in keyed else "" for table in tables]
        signatures = [
            [[*map(self.signature, field_names(field))] for field in table.fields] for table in tables
        ]
        owned = [dict(self._owned(table, names)) for table, names in zip(tables, signatures, strict=True)]
        known = {(scope, key) for scope, keys in zip(scopes, owned, strict=True) for key in keys}
        for table, scope, names in zip(tables, scopes, signatures, strict=True):
            leading = [n for i, n in enumerate(names) if i == 0 or table.fields[i].primary_key]
            known |= {(scope, key) for keys in leading for key in keys if key not in self._never}
        result = []
        for row, (scope, names) in enumerate(zip(scopes, signatures, strict=True)):
            found = {key: (position, True) for key, position in owned[row].items()}
            for position, spellings in enumerate(names):
                for key in (key for name in spellings for key in _held(name, scope, known)):
                    found.setdefault(key, (position, False))
            inferred = [Link(at, f"{scope}/{' '.join(key)}", own, False) for key, (at, own) in found.items()]
            result.append([*declared.get(row, {}), *inferred])
        return result

    def _owned(self, table: Table, names: list[list[Signature]]) -> Iterator[tuple[Signature, int]]:
        own = [(*subject, _ID) for subject in self.subjects(table)]
        primary = [position for position, field in enumerate(table.fields) if field.primary_key]
        by_name = (
            position
            for position, spellings in enumerate(names)
            if any(name == (_ID,) or name in own for name in spellings)
        )
        identity = primary[0] if len(primary) == 1 else None if primary else next(by_name, None)
        if identity is not None:
            spellings = [
                name for name in names[identity] if name and name != (_ID,) and name not in self._never
            ]
            yield from ((key, identity) for key in (*own, *spellings))


def _held(name: Signature, scope: str, known: set[tuple[str, Signature]]) -> Iterator[Signature]:
    if name[-1:] == (_ID,):
        if len(name) > 1:
            yield name
        # home_team_id points to teams.
        yield from [name[i:] for i in range(1, len(name) - 1) if (scope, name[i:]) in known][:1]
    elif name:
        yield from (key for key in (name, (*name, _ID)) if (scope, key) in known)


def _declared(tables: Sequence[Table], joined: Iterable[tuple[str, str]]) -> dict[int, dict[Link, None]]:
    pointers = [(t.field_id(f), f.references) for t in tables for f in t.fields if f.references]
    pairs = [*pointers, *joined]
    needed = {id for pair in pairs for id in pair}
    places = {
        id: (row, position, field.primary_key)
        for row, table in enumerate(tables if pairs else ())
        for position, field in enumerate(table.fields)
        if (id := table.field_id(field)) in needed
    }
    found: dict[int, dict[Link, None]] = {}
    for number, (source, target) in enumerate(pairs):
        if source in places and target in places:
            stated = number < len(pointers)
            key = target if stated else "=".join(sorted((source, target)))
            for id in (source, target):
                row, position, primary = places[id]
                link = Link(position, f"={key}", id == target if stated else primary, stated)
                found.setdefault(row, {})[link] = None
    return found
