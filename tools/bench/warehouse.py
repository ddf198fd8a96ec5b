"""A warehouse of any size, made by putting the public sets' own labels together in new ways.

Two of the sets go in unchanged, so that their questions still have their answers among the rest.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any

import msgspec

from assetmatch.workspace.store import write_lines

Record = dict[str, Any]
Label = tuple[str, str, str]
"""A name, a title and a type."""

REAL = "chase", "bird"
_STOCK = "chase", "bird", "bull", "spider", "warehouse", "beaver"
_FIELD_LABELS, _TABLE_LABELS = 400_000, 60_000
_TABLES_A_DATABASE = 50
_LAYERS = "ods", "dwd", "dws", "dim", "ads"


def records(path: Path) -> list[Record]:
    return msgspec.json.Decoder(Record).decode_lines(path.read_bytes())


def write(path: Path, entries: Iterable[Record]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_lines(path, entries)
    return path


class Warehouse:
    def __init__(self, sets: Path) -> None:
        catalogs = {name: records(sets / name / "catalog.jsonl") for name in _STOCK}
        tables = list(chain(*catalogs.values()))
        self._real = [table for name in REAL for table in catalogs[name]]
        self._sets, self._draw = sets, random.Random(0)
        self._fields = self._stock([field for table in tables for field in table["fields"]], _FIELD_LABELS)
        self._tables = self._stock(tables, _TABLE_LABELS)
        # A few labels are in thousands of tables, and most are in a handful.
        self._odds = list(accumulate(1 / (rank + 30) ** 0.9 for rank in range(_FIELD_LABELS)))

    def _stock(self, entries: list[Record], count: int) -> list[Label]:
        """The short labels as they are, and then pairs of them, each in one language."""
        plain = dict.fromkeys((e["name"], e["title"], e.get("type", "")) for e in entries)
        short = [label for label in plain if len((label[1] or label[0]).encode()) <= 18]
        self._draw.shuffle(short)
        sides = [[label for label in short if label[1].isascii() == latin] for latin in (False, True)]
        stock = dict.fromkeys(short)
        while len(stock) < count:
            first, second = self._draw.sample(self._draw.choice(sides), 2)
            title = (" " if first[1].isascii() else "").join([first[1], second[1]])
            stock[f"{first[0]}_{second[0]}", title if first[1] and second[1] else "", second[2]] = None
        return list(stock)

    def table(self, number: int, redone: bool = False) -> Record:
        draw = random.Random(f"{number} {redone}")
        own = random.Random(number)
        (name, title, _), layer = own.choice(self._tables), own.choice(_LAYERS)
        database, name = f"mart_{number // _TABLES_A_DATABASE}", f"{layer}_{name}_{number % 50}"
        others = draw.choices(self._tables[:3000], k=2)
        keys = [("id", "", "bigint"), *((f"{other}_id", "", "bigint") for other, _, _ in others)]
        labels = draw.choices(self._fields, cum_weights=self._odds, k=draw.randint(5, 30))
        fields = {n.lower(): {"name": n, "title": t, "type": kind} for n, t, kind in (*keys, *labels)}
        about = {"database": database, "name": name, "title": title, "layer": layer}
        return {"id": f"{database}.{name}", **about, "fields": list(fields.values())}

    def tables(self, count: int, changed: float = 0) -> Iterator[Record]:
        """With `changed`, that share of the tables has all new fields."""
        made = count - len(self._real)
        redone = set(random.Random(1).sample(range(max(made, 0)), round(count * changed)))
        yield from islice(self._real, count)
        yield from (self.table(number, number in redone) for number in range(made))

    def lists(self, count: int) -> list[Record]:
        """Requirements that each name four fields of one of the first thousand made tables."""
        draw, found = random.Random(2), []
        for table in map(self.table, draw.sample(range(1000), count)):
            names = ", ".join(
                field["title"] or field["name"] for field in draw.sample(table["fields"][3:], 4)
            )
            text = f"{table['title'] or table['name']}报表，字段：{names}"
            found.append({"id": table["id"], "text": text, "tables": [table["id"]]})
        return found

    def questions(self, count: int) -> list[Record]:
        """Sentences about the sets that go in unchanged."""
        every = [question for name in REAL for question in records(self._sets / name / "fit.jsonl")]
        return random.Random(3).sample(every, count)
