"""A generated table as a DuckDB view of its subject's rows in the schema `seed`: see `rows.py`."""

from collections.abc import Iterable, Mapping

from assetmatch.catalogs.examples.layered.assets import Asset
from assetmatch.catalogs.examples.layered.blueprint import Blueprint, Metric
from assetmatch.catalogs.examples.layered.serving import tag_terms
from assetmatch.catalogs.examples.layered.terms import DATE
from assetmatch.catalogs.examples.layered.windows import (
    DAY,
    DAYS_7,
    DAYS_30,
    MONTH,
    PROFILE,
    REALTIME,
    TO_DATE,
    WEEK,
)
from assetmatch.catalogs.model import Field

_PARTITIONS = {DAY: "e.day", WEEK: "date_trunc('week', e.day)", MONTH: "date_trunc('month', e.day)"}
"""A period's rows are stored under its first day."""
_ROLLING = {
    DAYS_7.code: "e.day BETWEEN days.day - 6 AND days.day",
    DAYS_30.code: "e.day BETWEEN days.day - 29 AND days.day",
    TO_DATE.code: "e.day <= days.day",
}
_DAYS_TAGGED = 180


def seed_table(asset: Asset) -> str:
    return f'seed."{asset.subject}_{asset.line or "rows"}"'


def listed(texts: Iterable[str]) -> str:
    return "[" + ", ".join(f"'{text}'" for text in texts) + "]"


def view(blueprint: Blueprint, asset: Asset) -> str | None:
    """None for a ratio of two processes, which one table of seeds cannot give."""
    rows = f"FROM {seed_table(asset)} AS e"
    if not asset.line:
        return _create(asset, {DATE.meaning: "days.day"}, f"{rows} CROSS JOIN seed.days")
    if asset.windows in ((), (REALTIME,)):
        return _create(asset, {DATE.meaning: "e.day"}, rows)
    if asset.windows == (PROFILE,):
        return _tags(blueprint, asset, rows)
    longest = asset.windows[-1]
    if longest in _PARTITIONS:
        values = {DATE.meaning: _PARTITIONS[longest]}
    else:
        values, rows = {DATE.meaning: "days.day"}, f"{rows} JOIN seed.days ON {_ROLLING[longest.code]}"
    for meaning, _, window in (meaning.partition("@") for meaning in asset.columns if "@" in meaning):
        metric = blueprint.metrics[meaning]
        if any(blueprint.metrics[operand].process != asset.subject for operand in metric.operands):
            return None
        where = f" FILTER ({_ROLLING[window]})" if window != longest.code else ""
        values[f"{meaning}@{window}"] = _aggregate(blueprint, metric, where)
    return _create(asset, values, f"{rows} GROUP BY ALL")


def _aggregate(blueprint: Blueprint, metric: Metric, where: str) -> str:
    if metric.operands:
        above, below = (_aggregate(blueprint, blueprint.metrics[one], where) for one in metric.operands)
        return f"{above} / nullif({below}, 0)"
    if metric.distinct:
        return f'count(DISTINCT e."{metric.source}"){where}'
    if metric == blueprint.processes[metric.process].count:
        return f"count(*){where}"
    return f'coalesce(sum(e."{metric.source}"){where}, 0)'


def _tags(blueprint: Blueprint, asset: Asset, rows: str) -> str:
    process = blueprint.processes[asset.subject]
    tier, hour, usual = tag_terms(process)
    key, last = f'e."{process.keys[0].key.meaning}"', "(SELECT max(day) FROM seed.days)"
    third = f"ntile({len(tier.values)}) OVER (ORDER BY count(*) DESC, {key})"
    values = {
        tier.meaning: f"{listed(tier.values)}[{third}]",
        hour.meaning: f'mode(hour(e."{process.time.meaning}") ORDER BY e."{process.time.meaning}")',
        usual.meaning: f'mode(e."{process.enums[0].meaning}" ORDER BY e."{process.time.meaning}")',
        DATE.meaning: f"date_trunc('week', {last})",
    }
    return _create(asset, values, f"{rows} WHERE e.day > {last} - {_DAYS_TAGGED} GROUP BY {key}")


def _create(asset: Asset, values: Mapping[str, str], rows: str) -> str:
    """A column that is not among `values` is the seed's own."""
    values = {meaning: f'e."{meaning}"' for meaning in asset.columns} | dict(values)
    columns = (
        f'{_stored(meaning, field, values[meaning])} AS "{field.name}"'
        for meaning, field in asset.columns.items()
    )
    return f'CREATE VIEW "{asset.table.database}"."{asset.table.name}" AS SELECT {", ".join(columns)} {rows}'


def _stored(meaning: str, field: Field, value: str) -> str:
    """A column whose comment lists codes holds them, and any other the words."""
    if meaning == DATE.meaning:
        value = f"CAST({value} AS DATE)"
    elif field.values:
        value = f"list_position({listed(field.values)}, {value})"
    return f"CAST({value} AS {field.type})"
