"""Parsing SQL that a person wrote, and the checks that a modeller's SQL and raw SQL both pass."""

import logging
import re
from collections.abc import Collection

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel, ParseError, SqlglotError

from assetmatch.semantic.sql.carrying import carried
from assetmatch.semantic.sql.carrying.site import NotCarried
from assetmatch.semantic.sql.kinds import REAL, SOURCE

MOST_CHARACTERS = 50_000
_MOST_SHOWN = 80
_AVERAGES = (exp.Avg, exp.Stddev, exp.StddevPop, exp.StddevSamp, exp.Variance, exp.VariancePop)
_SLOT = re.compile(r"__slot_([0-9a-f]+)__")
_NEVER = (
    *(
        exp.DML,
        exp.DDL,
        exp.Drop,
        exp.Alter,
        exp.Command,
        exp.Set,
        exp.Use,
        exp.Pragma,
        exp.Describe,
        exp.Show,
    ),
    *(exp.Summarize, exp.Transaction, exp.Commit, exp.Rollback, exp.Into, exp.Lock, exp.Hint, exp.Operator),
    *(exp.Parameter, exp.SessionParameter, exp.PropertyEQ, exp.QueryTransform, exp.ObjectIdentifier),
    *(exp.ReadCSV, exp.ReadParquet, exp.NextValueFor, exp.AnonymousAggFunc),
    *(exp.CurrentUser, exp.SessionUser, exp.CurrentRole),
)

# The parser logs a warning for what it takes as an opaque command, which is refused here anyway.
logging.getLogger("sqlglot").setLevel(logging.ERROR)


class SqlFault(Exception):
    """`rule` is as in the errors that users read."""

    def __init__(self, message: str, rule: str = "bad_sql") -> None:
        super().__init__(message)
        self.rule = rule


def parse(text: str, dialect: str, functions: Collection[str] = ()) -> exp.Expr:
    """One expression or query that only reads. A function must be known to the parser, or in `functions`."""
    if len(text) > MOST_CHARACTERS or "__slot_" in text.lower() or "\0" in text:
        raise SqlFault(f"SQL must be text of up to {MOST_CHARACTERS:,} characters, without __slot_.")
    try:
        trees = [
            tree for tree in sqlglot.parse(text, dialect) if tree and not isinstance(tree, exp.Semicolon)
        ]
    except ParseError as error:
        near = error.errors[0].get("highlight") if error.errors else ""
        raise SqlFault(f"This is not {dialect} SQL{f', near {near!r}' if near else ''}.") from None
    except (SqlglotError, RecursionError):
        raise SqlFault(f"This is not {dialect} SQL. Check the quotes and brackets.") from None
    if len(trees) != 1:
        raise SqlFault("Give exactly one statement.", "unsafe_sql")
    allowed = {name.lower() for name in functions}
    for node in trees[0].walk():
        node.meta[SOURCE] = dialect
        if isinstance(node, _NEVER):
            raise SqlFault(f"{node.key.upper()} is not allowed: SQL here only reads tables.", "unsafe_sql")
        # A schema's own function could be called anything, SUM included.
        in_schema = isinstance(node, exp.Func) and isinstance(node.parent, exp.Dot) and node.arg_key != "this"
        if in_schema or (isinstance(node, exp.Anonymous) and node.name.lower() not in allowed):
            name = node.name if isinstance(node, exp.Anonymous) else node.key
            message = f"{name}() is not a known function. If it only computes, list it in semantic.functions."
            raise SqlFault(message, "unsafe_sql")
    return trees[0]


def slot(name: str) -> exp.Identifier:
    """Becomes `{name}` in a template."""
    return exp.Identifier(this=f"__slot_{name.encode().hex()}__", quoted=False)


def render(tree: exp.Expr, engine: str) -> str:
    """With the meaning that it was written with. Without comments, since MySQL runs what some of them hold.

    The engine `""` is standard SQL, which is left to the parser.
    """
    try:
        tree = carried(tree, engine) if engine else tree
        return tree.sql(engine, comments=False, unsupported_level=ErrorLevel.RAISE)
    except NotCarried as fault:
        source, why = fault.site.source or "standard SQL", f": {fault}" if str(fault) else ""
        message = (
            f"{_shown(fault.site.node, fault.site.source)} is not known to mean on {engine} what it does in "
            f"{source}{why}. Write it another way, or write the model in the dialect {engine}."
        )
        raise SqlFault(message, "wrong_dialect") from None
    except (SqlglotError, RecursionError) as error:
        raise SqlFault(f"This SQL does not fit {engine}: {error}.", "wrong_dialect") from None


def _shown(node: exp.Expr, dialect: str) -> str:
    plain = node.transform(lambda one: exp.column(one.name) if isinstance(one, exp.Column) else one)
    sql = _SLOT.sub(lambda match: bytes.fromhex(match[1]).decode(), plain.sql(dialect, comments=False))
    return sql if len(sql) <= _MOST_SHOWN else f"{sql[:_MOST_SHOWN]}..."


def template(tree: exp.Expr, engine: str) -> str:
    """For `str.format`."""
    text = render(tree, engine).replace("{", "{{").replace("}", "}}")
    return _SLOT.sub(lambda match: f"{{{bytes.fromhex(match[1]).decode()}}}", text)


def exact(tree: exp.Expr) -> exp.Expr:
    """Real division, NULL for a zero divisor, and averages that no engine rounds to four places."""
    holder = exp.Paren(this=tree)
    for node in reversed(list(tree.find_all(exp.Div, *_AVERAGES, bfs=False))):
        if node.this.meta.get(REAL):
            continue
        if isinstance(node, exp.Div):
            divisor = exp.Nullif(this=node.expression, expression=exp.Literal.number(0))
            node.replace(exp.Div(this=_real(node.this), expression=divisor))
        elif isinstance(node.this, exp.Distinct):
            node.this.set("expressions", [_real(one) for one in node.this.expressions])
        else:
            node.set("this", _real(node.this))
    result: exp.Expr = holder.this.pop()
    return result


def _real(value: exp.Expr) -> exp.Expr:
    cast = exp.Cast(this=value.copy(), to=exp.DataType.build("double"))
    cast.meta[REAL] = True
    return cast
