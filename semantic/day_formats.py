"""Whether days stored as text or numbers look as declared. Others would compare, and give the wrong days."""

import re

from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.engines import Warehouse
from assetmatch.semantic.ontology.nodes import Field
from assetmatch.semantic.release import Fragments

_FORMATS = {"yyyymmdd": r"\d{8}", "yyyy-mm-dd": r"\d{4}-\d\d-\d\d", "text": r"\d{8}|\d{4}-\d\d-\d\d"}
_SAMPLE, _MOST_DAYS = 20, 100_000


def format_fault(
    warehouse: Warehouse, sql: Fragments, dialect: Dialect, entity: str, field: Field, *, every_row: bool
) -> str:
    """Empty if there is none. A mark for "no day", such as `-1` or `N/A`, is no fault among real days."""
    if not field.format:
        return ""
    value = sql.fields[f"{entity}.{field.code.lower()}"].format_map({entity: "t"})
    start = f"SUBSTR(CAST({value} AS {dialect.text_type}), 1, 10)"
    rows = warehouse.select(
        f"SELECT {'DISTINCT ' * every_row}{start} FROM {sql.tables[entity]} AS t WHERE {value} IS NOT NULL "
        f"LIMIT {_MOST_DAYS if every_row else _SAMPLE}"
    ).rows
    others = sorted(str(text) for (text,) in rows if not re.fullmatch(_FORMATS[field.format], str(text)))
    dated = [text for text in others if len(re.findall(r"\d", text)) >= 4]
    if not (wrong := dated or (others if every_row and len(others) == len(rows) else [])):
        return ""
    fitting = [name for name, pattern in _FORMATS.items() if re.fullmatch(pattern, wrong[0])]
    hint = f" Give it `format: {fitting[0]}`." if fitting and len(others) == len(rows) else ""
    wanted = "yyyymmdd or yyyy-mm-dd" if field.format == "text" else field.format
    return f"{field.code} holds '{wrong[0]}', which is not {wanted}.{hint}"
