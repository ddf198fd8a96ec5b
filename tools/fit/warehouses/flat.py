"""A warehouse of wide, flat tables: clipped English names, Chinese titles, and no layers or keys."""

import re
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import yaml

from assetmatch.catalogs.examples.layered.terms import Term, parse_term, parse_terms
from assetmatch.catalogs.model import Field, Table

END_DATE = parse_term("end_date 截止日期")
_HOUSEKEEPING = parse_terms(
    [
        "record_id 记录编号",
        "chinese_name 中文全称",
        "publish_date 信息发布日期",
        "information_source 信息来源",
        "currency_unit 货币单位",
        "adjusted_flag 是否调整",
        "valid_flag 是否有效",
        "remark 备注",
        "insert_time 入库时间",
        "update_time 更新时间",
    ]
)


@dataclass(frozen=True)
class Wide:
    table: Table
    fields: dict[Term, Field]
    numbers: tuple[Term, ...]
    texts: tuple[Term, ...]

    def field_id(self, term: Term) -> str:
        return self.table.field_id(self.fields[term])


@dataclass(frozen=True)
class Family:
    """The tables about one kind of entity. The first is its profile, and always has its name."""

    entity: Term
    key: Term
    code: Term
    name: Term
    made_up_names: tuple[str, ...]
    absent: tuple[str, ...]
    sheets: tuple[Wide, ...]


@dataclass(frozen=True)
class Market:
    families: tuple[Family, ...]
    foreign: tuple[Term, ...]


def load_market(path: Path, seed: int) -> Market:
    raw = yaml.safe_load(path.read_bytes())
    return Market(
        tuple(_family(each, raw["stems"], seed) for each in raw["families"]), parse_terms(raw["foreign"])
    )


def _family(raw: dict[str, Any], stems: list[str], seed: int) -> Family:
    key, code, name = parse_terms(raw["keys"])
    rng = Random(f"{seed} {raw['prefix']}")
    sheets: list[Wide] = []
    for table in raw["tables"]:
        repeated = [key, code, name] if not sheets or rng.random() < 0.8 else [key]
        sheets.append(_wide(table, raw["prefix"], repeated, seed))
    names = tuple(stem + suffix for stem in stems for suffix in raw["suffixes"])
    return Family(parse_term(raw["entity"]), key, code, name, names, tuple(raw["absent"]), tuple(sheets))


def _wide(raw: dict[str, Any], prefix: str, repeated: list[Term], seed: int) -> Wide:
    topic = parse_term(raw["table"])
    numbers, texts = parse_terms(raw["numbers"], topic.code), parse_terms(raw.get("texts", []), topic.code)
    numbers += tuple(
        _spanned(term, span) for span in parse_terms(raw.get("spans", [])) for term in numbers[:3]
    )
    dated = [] if raw.get("static") else [END_DATE]
    terms = [_HOUSEKEEPING[0], *repeated, *dated, *texts, *numbers, *_HOUSEKEEPING[1:]]
    fields: dict[Term, Field] = {}
    for term in terms:
        name = _clipped(term.code, seed)
        if any(field.name == name for field in fields.values()):
            name = term.code.title().replace("_", "")
        fields[term] = Field(name, term.name, type="number" if term in numbers else "text")
    name = f"{prefix}_{_clipped(topic.code, seed).lower()}"
    table = Table(f"markets.{name}", name, topic.name, fields=tuple(fields.values()), database="markets")
    return Wide(table, fields, numbers, texts)


def _spanned(term: Term, span: Term) -> Term:
    names = tuple(span.name + name for name in term.names)
    return Term(f"{term.meaning}_{span.code}", f"{term.code}_{span.code}", names)


def _clipped(code: str, seed: int) -> str:
    """CamelCase, with each long word cut the same way wherever it stands."""

    def clip(word: str) -> str:
        consonants = word[0] + re.sub("[aeiou]", "", word[1:])
        return word if len(word) < 6 else Random(f"{seed} {word}").choice([word, word[:4], consonants[:4]])

    return "".join(clip(word).title() for word in code.split("_"))
