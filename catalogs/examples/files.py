"""The retail example as the files that an analyst would be handed."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from assetmatch.catalogs.examples import retail
from assetmatch.catalogs.examples.workbook import Form, requirement_workbook
from assetmatch.catalogs.model import Field, Table

CATALOG_FILE = "catalog/tables.csv"
ORDERED_FILE = "catalog/ordered.csv"

_GOLD_README = """\
# Gold

`retail.jsonl` is **synthetic**. The program that generated the example catalog also generated these
questions, and worked out their answers from how it built the tables. No person wrote or checked them.
They show how calibration works; figures measured on them say nothing about your own catalog.

| Key | Holds |
|---|---|
| `id`, `text` | The requirement |
| `tables` | The tables that serve it |
| `fields` | The fields that it reads, join keys aside |
| `join_fields` | The keys that join its tables |
| `gap` | Only if it cannot be served: `field` (one is missing) or `domain` (the whole subject is) |
"""


class _Requirements(msgspec.Struct):
    workbooks: list[Form]
    texts: dict[str, str]
    batch: list[str]


def retail_files(tables: Sequence[Table]) -> dict[str, bytes]:
    """Each file's content, by its path in the workspace. `tables` are `retail.tables()`."""
    source = Path(__file__).parent / "data" / "retail-requirements.yaml"
    requirements = msgspec.yaml.decode(source.read_bytes(), type=_Requirements)
    batch = ({"id": f"q{number}", "text": text} for number, text in enumerate(requirements.batch, start=1))
    gold = (msgspec.to_builtins(question) for question in retail.questions())
    return {
        "vocab/synonyms.yaml": (retail.VOCABULARY / "synonyms.yaml").read_bytes(),
        CATALOG_FILE: _csv([_row(table) for table in tables]),
        ORDERED_FILE: _csv([{"库名": t.database, "表英文名": t.name} for t in tables if t.ordered]),
        **{f"requirements/{form.file}": requirement_workbook(form) for form in requirements.workbooks},
        **{f"requirements/{name}": f"{text}\n".encode() for name, text in requirements.texts.items()},
        "requirements/questions.jsonl": _json_lines(batch),
        "gold/retail.jsonl": _json_lines({k: v for k, v in each.items() if v is not None} for each in gold),
        "gold/README.md": _GOLD_README.encode(),
    }


def _row(table: Table) -> dict[str, str]:
    return {
        "库名": table.database,
        "表英文名": table.name,
        "表名": table.title,
        "系统名称": table.system,
        "业务分类名称": f"{table.category}/{table.subcategory}",
        "模型概述": table.description,
        "技术口径": table.notes,
        "周期": table.period,
        "层级": table.layer,
        "数据域": table.domain,
        "资产类型": table.asset_type,
        "是否上架": "是" if table.listed else "否",
        "主键": "|".join(field.name for field in table.fields if field.primary_key),
        "字段英文名": "|".join(field.name for field in table.fields),
        "字段中文名": "|".join(map(_comment, table.fields)),
        "字段类型": "|".join(field.type for field in table.fields),
    }


def _comment(field: Field) -> str:
    # 1-30天内 would read as a range.
    mark = "：" if any(value[0].isdigit() for value in field.values) else "-"
    values = "，".join(f"{code}{mark}{value}" for code, value in enumerate(field.values, start=1))
    return f"{field.title}（{values}）" if values else field.title


def _csv(rows: list[dict[str, str]]) -> bytes:
    """With a BOM, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _json_lines(records: Iterable[object]) -> bytes:
    return msgspec.json.Encoder().encode_lines(records)
