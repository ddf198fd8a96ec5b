"""Whether days stored as text or numbers look as declared. Others would compare, and give the wrong days."""

import re
from datetime import date

from assetmatch.semantic.audits.data import Data, Fault
from assetmatch.semantic.ontology.nodes import Entity, Field

_FORMATS = {"yyyymmdd": r"\d{8}", "yyyy-mm-dd": r"\d{4}-\d\d-\d\d", "text": r"\d{8}|\d{4}-\d\d-\d\d"}
_SAMPLE, _MOST_DAYS = 20, 100_000


def format_fault(
    data: Data, entity: Entity, field: Field, days: tuple[date | None, date] | None = None
) -> Fault | None:
    """A mark for "no day", such as `-1` or `N/A`, is no fault among real days.

    With a query's `days`, it reads a sample and those years, so that other years' partitions are skipped.
    """
    if not field.format:
        return None
    value = data.field(entity.code, field.code)
    start = f"SUBSTR({data.dialect.text(value)}, 1, 10)"
    rows = f"FROM {data.table(entity.code)} WHERE {value} IS NOT NULL"
    selects = [f"SELECT {start} {rows} LIMIT {_SAMPLE}"] if days else []
    if not days or field.type == "text":
        selects.append(
            f"SELECT DISTINCT {start} {rows}{_years(value, *days) if days else ''} LIMIT {_MOST_DAYS}"
        )
    found = {str(text) for sql in selects for (text,) in data.warehouse.select(sql).rows}
    others = sorted(text for text in found if not re.fullmatch(_FORMATS[field.format], text))
    dated = [text for text in others if len(re.findall(r"\d", text)) >= 4]
    if not (wrong := dated or (others if not days and len(others) == len(found) else [])):
        return None
    fitting = [name for name, pattern in _FORMATS.items() if re.fullmatch(pattern, wrong[0])]
    hint = f" Give it `format: {fitting[0]}`." if fitting and len(others) == len(found) else ""
    wanted = "yyyymmdd or yyyy-mm-dd" if field.format == "text" else field.format
    message = f"{field.code} holds '{wrong[0]}', which is not {wanted}.{hint}"
    return Fault("bad_time_field", message, entity, "fields")


def _years(value: str, first: date | None, last: date) -> str:
    since = f" AND {value} >= '{first.year}'" if first else ""
    return f"{since} AND {value} < '{last.year + 1}'"
