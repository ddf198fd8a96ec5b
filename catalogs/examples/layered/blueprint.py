"""What a business is made of: entities, processes and business lines, read from YAML.

Every string in a blueprint is a term (see `terms.py`). A ratio's values are its two operands: each a measure,
`count` or an entity, after `process.` if it belongs to another process. `raw` columns stay in the source
layers. `absent` names what people might ask of a process, but no table holds.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import yaml

from assetmatch.catalogs.examples.layered.terms import Term, combined, parse_term, parse_terms


@dataclass(frozen=True)
class Style:
    size: int
    database: str
    """`domain` or `layer` for a database each, else the name of the only one."""
    layers: tuple[str, ...]
    terse: bool
    """Few descriptions, and comments that are uneven or missing."""


@dataclass(frozen=True, eq=False)
class Entity:
    term: Term
    domain: Term
    key: Term
    name: Term
    counted: tuple[str, ...]
    attributes: tuple[Term, ...]
    raw: tuple[Term, ...]
    parents: tuple[str, ...]


@dataclass(frozen=True)
class Metric:
    term: Term
    process: str
    source: str = ""
    """The meaning of the detail column that it is computed from. A ratio has operands instead."""
    distinct: bool = False
    operands: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Process:
    term: Term
    domain: Term
    category: str
    lines: tuple[str, ...]
    """Empty for a process that every line has."""
    record: Term
    time: Term
    keys: tuple[Entity, ...]
    enums: tuple[Term, ...]
    details: tuple[Term, ...]
    raw: tuple[Term, ...]
    count: Metric
    sums: tuple[Metric, ...]
    distincts: tuple[Metric, ...]
    ratios: tuple[Metric, ...]
    absent: tuple[str, ...]

    def runs_in(self, line: Term) -> bool:
        return not self.lines or line.code in self.lines


@dataclass(frozen=True)
class Blueprint:
    style: Style
    lines: tuple[Term, ...]
    """A line's sample is its system. The first line is the default, and goes unnamed."""
    entities: dict[str, Entity]
    processes: dict[str, Process]
    metrics: dict[str, Metric]
    foreign: tuple[Term, ...]
    """Subjects that the warehouse lacks; their values are the fields that people would ask for."""


def load_blueprint(paths: Iterable[Path]) -> Blueprint:
    """One YAML document holds `style`, `lines` and `foreign`; each of the others holds a domain."""
    documents = [each for path in paths for each in yaml.load_all(path.read_bytes(), yaml.CSafeLoader)]
    head = next(document for document in documents if "style" in document)
    domains = [(parse_term(document["domain"]), document) for document in documents if document is not head]
    entities = [_entity(raw, domain) for domain, document in domains for raw in document.get("entities", [])]
    by_code = {entity.term.code: entity for entity in entities}
    processes = [
        _process(raw, domain, by_code) for domain, doc in domains for raw in doc.get("processes", [])
    ]
    return Blueprint(
        msgspec.convert(head["style"], Style),
        parse_terms(head["lines"]),
        by_code,
        {process.term.code: process for process in processes},
        {m.term.meaning: m for p in processes for m in (p.count, *p.sums, *p.distincts, *p.ratios)},
        parse_terms(head["foreign"]),
    )


def _entity(raw: dict[str, Any], domain: Term) -> Entity:
    term = parse_term(raw["entity"])
    code = term.code
    return Entity(
        term,
        domain,
        key=Term(f"{code}.id", f"{code}_id", combined(term.names, "ID", "编号", "编码")),
        name=parse_term(f"{code}_{raw['name']}", code),
        counted=tuple(raw["counted"].split("/")) if "counted" in raw else combined(term.names[:2], "数"),
        attributes=parse_terms(raw["attributes"], code),
        raw=parse_terms(raw.get("raw", []), code),
        parents=tuple(raw.get("parents", [])),
    )


def _process(raw: dict[str, Any], domain: Term, entities: dict[str, Entity]) -> Process:
    term = parse_term(raw["process"])
    code = term.code
    record = parse_term(raw["record"], code)
    keys = tuple(entities[key] for key in raw["keys"])
    counted = tuple(raw["counted"].split("/")) if "counted" in raw else combined(term.names, "次数")
    return Process(
        term,
        domain,
        raw.get("category", ""),
        tuple(raw.get("lines", [])),
        record,
        Term(f"{code}.time", f"{code}_time", combined(term.names, "时间")),
        keys,
        parse_terms(raw["enums"], code),
        parse_terms(raw["details"], code),
        parse_terms(raw.get("raw", []), code),
        count=Metric(Term(f"{code}.count", f"{code}_count", counted), code, record.meaning),
        sums=tuple(Metric(measure, code, measure.meaning) for measure in parse_terms(raw["measures"], code)),
        distincts=tuple(_distinct(term, entity) for entity in keys[:2]),
        ratios=tuple(_ratio(ratio, code) for ratio in parse_terms(raw.get("ratios", []), code)),
        absent=tuple(raw["absent"]),
    )


def _distinct(process: Term, entity: Entity) -> Metric:
    names = combined(process.names, *entity.counted)
    term = Term(f"{process.code}.{entity.term.code}", f"{process.code}_{entity.term.code}_count", names)
    return Metric(term, process.code, entity.key.meaning, distinct=True)


def _ratio(term: Term, process: str) -> Metric:
    operands = tuple(operand if "." in operand else f"{process}.{operand}" for operand in term.values)
    return Metric(Term(term.meaning, term.code, term.names), process, operands=operands)
