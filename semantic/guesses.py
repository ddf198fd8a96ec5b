"""What a table or a column probably is, by its name, title and type. Only drafts rest on these."""

import re

from msgspec.structs import replace

from assetmatch.catalogs import model as catalog
from assetmatch.catalogs.infer.values import find_values
from assetmatch.semantic.ontology.nodes import Field, FieldType
from assetmatch.semantic.questions.words import WORDS
from assetmatch.semantic.sql.columns import type_of

# These read `_words`, in which `is_paid` is "is paid".
_KEY = re.compile(r"\b(id|no)$|[\u4e00-\u9fff]id$|key$|number$|编号|编码", re.MULTILINE)
_CODED = re.compile(r"\b(status|type|flag|code|level|year|month|is|has)\b|priority|状态|类型|是否|等级|年份")
_NOT_A_SUM = re.compile(
    r"pct|percent|avg|average|(unit|retail)price|(rate|bal|balance|discount|tax)$"
    r"|\b(rate|ratio|price|balance|stock|inventory|uv|age|max|min(?!$)|score|rank|lat|latitude|lng|longitude)\b"
    r"|率|均|单价|价格|余额|库存|人数|用户数|年龄|最[高低大小]|评分|排名|[经纬]度"
    r"|\b(td|([2-9]|\d\d+)d)\b|累[计积]|近([2-9]|\d\d+)[日天]",  # Totals over several days overlap.
    re.MULTILINE,
)
_FREE_TEXT = re.compile(r"comment|remark|desc|address|url|备注|描述|地址")
_PERSONAL = re.compile(
    r"phone|mobile|e ?mail|id ?card|passport|passw|\b(pwd|ssn|tel|iban|card (no|number))\b"
    r"|手机|电话|邮箱|身份证|证件号|护照|卡号|密码"
)
_DAY_PARTITION = re.compile(r"(dt|ds|pt|\w*date|\w*day)\b")
_SNAPSHOT = re.compile(r"\b(df|da|full|td|nd|snapshot)$|快照", re.MULTILINE)
_VERSIONED = re.compile(r"\b(zip|scd2?)$|拉链", re.MULTILINE)


def field_of(column: catalog.Field, *, is_key: bool) -> Field:
    """`is_key` says that the table's key or a join needs the column, so that it cannot be hidden."""
    words, kind = _words(column.name, column.title), type_of(column.type)
    field = Field(code=column.name, name=column.title, description=column.description)
    if kind in ("date", "timestamp", "instant"):
        return replace(field, role="time")
    if column.partition and _DAY_PARTITION.match(column.name.lower()):
        compact = kind == "number" or "yyyymmdd" in f"{column.title} {column.description}".lower()
        return replace(field, role="time", format="yyyymmdd" if compact else "yyyy-mm-dd")
    field = replace(field, type=None if kind else "text")
    if is_key or column.references:
        return replace(field, role="key")
    if _PERSONAL.search(words):
        return replace(field, hidden=True)
    if _KEY.search(words):
        return replace(field, role="key")
    if kind == "number" and not column.values and not _CODED.search(words):
        return replace(field, role="measure")
    if _FREE_TEXT.search(words):
        return field
    return replace(field, role="dimension", values=_enum(column, kind) or ())


def adds_up(field: Field) -> bool:
    """A rate, a balance or a 7-day total does not: only a person knows what is right for it."""
    return field.role == "measure" and not _NOT_A_SUM.search(_words(field.code, field.name))


def is_snapshot(table: catalog.Table) -> bool:
    return bool(_SNAPSHOT.search(_words(table.name, table.title)))


def is_versioned(table: catalog.Table) -> bool:
    """It has a row for each version of a thing, so any sum over it counts some things twice."""
    return bool(_VERSIONED.search(_words(table.name, table.title)))


def _enum(column: catalog.Field, kind: FieldType | None) -> dict[str, tuple[str, ...]]:
    """From a comment such as 状态(0:正常,1:停用). A meaning such as 是 is no name to ask for."""
    found = find_values(column.description)
    coded = dict(found.coded) if found else {}
    fits = kind in ("text", None) or (kind == "number" and all(code.lstrip("-").isdigit() for code in coded))
    if not (found and fits and len(coded) == len(found.coded)):
        return {}
    return {code: () if len(word) < 2 or word.lower() in WORDS else (word,) for code, word in coded.items()}


def _words(name: str, title: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", f"{name}\n{title}").lower()
