"""The SQL tests that conditions become, and the values that they compare."""

import re
from typing import Literal, cast

from assetmatch.catalogs.structure.model import Column
from assetmatch.intake.spec.model import Condition
from assetmatch.matcher.binding.scope import Place
from assetmatch.semantic.compiler import query as sql

_Comparison = Literal["=", "<>", "<", "<=", ">", ">="]


def constant(column: Column, stored: str) -> sql.Constant:
    """A stored value, in the column's own type."""
    if column.type == "boolean":
        return sql.Constant(stored.lower() in ("true", "1", "y", "yes"))
    if column.type != "text" and re.fullmatch(r"-?\d+", stored):
        return sql.Constant(int(stored))
    return sql.Constant(stored)


def whole_name(place: Place) -> sql.Call:
    """A person's name that is kept in two columns, joined."""
    return sql.Call("words", tuple(sql.Column(place.node.alias, part.name) for part in place.label.parts))


def decoded(place: Place) -> sql.Value:
    """What the column's codes mean, or the column itself if it lists none."""
    column = place.label.column
    meanings = tuple((constant(column, code.stored), code.meaning) for code in column.codes)
    return sql.Decoded(place.column, meanings) if meanings else place.column


def among(place: Place, stored: list[str]) -> sql.Test:
    """The column holds one of the stored values."""
    return one_of(place.column, tuple(constant(place.label.column, one) for one in dict.fromkeys(stored)))


def one_of(value: sql.Value, constants: tuple[sql.Constant, ...]) -> sql.Test:
    return sql.Among(value, constants) if len(constants) > 1 else sql.Compare("=", value, constants[0])


def negation(test: sql.Test) -> sql.Test:
    """The opposite test, with no double NOT."""
    return test.test if isinstance(test, sql.Not) else sql.Not(test)


def negated_if(negated: bool, test: sql.Test) -> sql.Test:
    return negation(test) if negated else test


def compared(value: sql.Value, condition: Condition) -> sql.Test:
    """A value against the condition's number, or against the two ends of its range."""
    numbers = [sql.Constant(one) for one in condition.values]
    if condition.operator != "between":
        return compared_with(value, numbers[0], condition)
    in_range = sql.AllOf((sql.Compare(">=", value, numbers[0]), sql.Compare("<=", value, numbers[1])))
    return negated_if(condition.negated, in_range)


def compared_with(left: sql.Value, right: sql.Value, condition: Condition) -> sql.Test:
    """Two values against each other, by the condition's operator."""
    return negated_if(condition.negated, sql.Compare(cast(_Comparison, condition.operator), left, right))
