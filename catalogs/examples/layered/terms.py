"""A term: one thing that a column can hold, with the ways that people say it."""

import re
from dataclasses import dataclass

_SYNTAX = re.compile(r"(?P<code>\w+) (?P<names>[^=~]+)(?:=(?P<values>.+)|~(?P<samples>.+))?")


@dataclass(frozen=True, slots=True)
class Term:
    meaning: str
    """Equal for two columns exactly when they hold the same thing."""
    code: str
    """English words in snake_case."""
    names: tuple[str, ...]
    """The standard Chinese name comes first."""
    values: tuple[str, ...] = ()
    samples: tuple[str, ...] = ()
    """Values that a person might mention, but that no comment lists."""

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def english(self) -> str:
        return self.code.replace("_", " ")


DATE = Term("date", "dt", ("统计日期", "日期", "业务日期", "数据日期"))


def parse_term(text: str, owner: str = "") -> Term:
    """Reads `code name/alias`, with `=value|value` after it for an enum or `~sample|sample`."""
    match = _SYNTAX.fullmatch(text)
    if match is None:
        raise ValueError(f"'{text}' is not a term. Write 'code name/alias'.")
    values, samples = (tuple(part.split("|")) if part else () for part in match.group("values", "samples"))
    return Term(f"{owner}.{match['code']}", match["code"], tuple(match["names"].split("/")), values, samples)


def parse_terms(texts: list[str], owner: str = "") -> tuple[Term, ...]:
    return tuple(parse_term(text, owner) for text in texts)


def combined(heads: tuple[str, ...], *tails: str) -> tuple[str, ...]:
    """Each head with each tail: 下单 and 订单 with 时间 and 日期 give four names."""
    return tuple(dict.fromkeys(head + tail.removeprefix(head) for head in heads for tail in tails))
