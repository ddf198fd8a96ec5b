"""Arithmetic in a definition: 退单件数 ÷ 下单件数, "price times quantity less the discount", SUM(t[fee])."""

import re
from typing import Literal

from assetmatch.intake.spec.model import Aggregation, Formula, Number, Operand, Operation
from assetmatch.intake.spec.numerals import NUMBER, number
from assetmatch.intake.spec.wordings import pattern, tidy

Sign = Literal["+", "-", "*", "/"]

_SIGNS: dict[Sign, str] = {
    "/": r"[/÷]|除以|\bdivided by\b",
    "*": r"[*×]|乘以?(?![客车坐务机])|\b(?:times|multiplied by)\b(?= \w)| x ",
    "+": r"\+|加上|\bplus\b",
    "-": r"[−–]|(?<![a-z0-9])-|-(?![a-z0-9])|减去|(?<=[额价间期数本入])减(?![免少])"
    r"|\bminus\b|(?<=\w )less\b(?! than)",
}
_FUNCTIONS: dict[str, Aggregation] = {
    "sum": "sum",
    "avg": "avg",
    "average": "avg",
    "max": "max",
    "min": "min",
    "count": "count",
    "counta": "count",
    "countrows": "count",
    "distinctcount": "distinct",
}
_CALL = rf"\b({'|'.join(_FUNCTIONS)}) ?\( ?(distinct )?([^()*+/-]+|\*)\)"
_MOST_TOKENS = 60

Token = Formula | str


def read_formula(text: str) -> Formula | None:
    """None if the text is no arithmetic, or is not well formed."""
    text = pattern(r"\bdivide ?\(([^,]+),([^,]+?)(?:, ?0)?\)$").sub(r"(\1) / (\2)", tidy(text))
    text = pattern(r"\bsum ?(?=\([^()]*\w ?[*+-])").sub("", text)
    tokens = _tokens(text)
    if not 0 < len(tokens) <= _MOST_TOKENS:
        return None
    try:
        formula = _sum(tokens)
    except (IndexError, ValueError):
        return None
    is_arithmetic = isinstance(formula, Operation) or (isinstance(formula, Operand) and formula.aggregation)
    return formula if is_arithmetic and not tokens else None


def read_ratio(text: str) -> Formula | None:
    """Only in the definition of a rate do "over" and "out of" divide."""
    return read_formula(text) or read_formula(
        pattern(r"(?<=s) (?:over|out of) (?=all |total |\w+s$)").sub(" / ", text)
    )


def operands(formula: Formula) -> list[Operand]:
    if isinstance(formula, Operation):
        return [*operands(formula.left), *operands(formula.right)]
    return [formula] if isinstance(formula, Operand) else []


def _tokens(text: str) -> list[Token]:
    signs = "|".join(f"(?:{one})" for one in _SIGNS.values())
    # Brackets with no arithmetic in them are a remark, and part of the operand before them.
    remark = rf"(?<=[\w ])\((?:(?!{signs})[^()])*\)"
    tokens: list[Token] = []
    start = 0
    for found in pattern(rf"{_CALL}|(?P<remark>{remark})|(?P<mark>[()]|{signs})").finditer(text):
        if found["remark"] and text[start : found.start()].strip():
            continue
        tokens += _operand(text[start : found.start()])
        start = found.end()
        if found["remark"]:
            tokens += _operand(found[0][1:-1])
        elif found["mark"]:
            sign = next((sign for sign, one in _SIGNS.items() if _is_at(one, text, found)), found[0])
            tokens.append(sign)
        else:
            tokens.append(
                Operand(_unqualified(found[3]), "distinct" if found[2] else _FUNCTIONS[found[1].lower()])
            )
    return tokens + _operand(text[start:])


def _is_at(sign: str, text: str, found: re.Match[str]) -> bool:
    return bool(pattern(sign).match(text, found.start()))


def _operand(text: str) -> list[Token]:
    text = tidy(text)
    if pattern(NUMBER).fullmatch(text):
        return [Number(number(text))]
    return [Operand(_unqualified(text))] if text else []


def _unqualified(name: str) -> str:
    """`tickets[fee]` is the words "tickets fee"."""
    return tidy(re.sub(r"[\[\]`*]|(?<=\w)\.(?=[^\W\d])", " ", name))


def _sum(tokens: list[Token]) -> Formula:
    left = _product(tokens)
    while tokens and tokens[0] in ("+", "-"):
        sign: Sign = "+" if tokens.pop(0) == "+" else "-"
        left = Operation(sign, left, _product(tokens))
    return left


def _product(tokens: list[Token]) -> Formula:
    left = _single(tokens)
    while tokens and tokens[0] in ("*", "/"):
        sign: Sign = "*" if tokens.pop(0) == "*" else "/"
        right = _single(tokens)
        left = left if right == Number(1) else Operation(sign, left, right)
    return left


def _single(tokens: list[Token]) -> Formula:
    token = tokens.pop(0)
    if not isinstance(token, str):
        return token
    if token != "(":
        raise ValueError(token)
    inner = _sum(tokens)
    if tokens.pop(0) != ")":
        raise ValueError(token)
    return inner
