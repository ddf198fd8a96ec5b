"""The properties that tables are filtered on, and the ways their values are spelled."""

from typing import Literal

from assetmatch.vocab.normalise import normalise

Facet = Literal["period", "layer", "domain", "asset_type", "table"]

PERIODS = {
    "realtime": ("实时", "准实时", "real-time", "real time", "streaming"),
    "hour": ("小时", "时", "每小时", "按小时", "hourly", "h"),
    "day": ("日", "天", "每日", "每天", "按日", "按天", "日度", "t+1", "daily", "d"),
    "week": ("周", "每周", "按周", "周度", "weekly", "w"),
    "month": ("月", "每月", "按月", "月度", "monthly", "m"),
    "quarter": ("季", "季度", "每季", "每季度", "按季", "按季度", "quarterly", "q"),
    "year": ("年", "每年", "按年", "年度", "yearly", "annual", "y"),
}
LAYERS = ("stg", "ods", "dwi", "dwd", "dwv", "dws", "dwa", "dim", "ads")
_PERIOD_OF = {spelling: period for period, spellings in PERIODS.items() for spelling in spellings}


def facet_key(facet: Facet, value: str) -> str:
    """What two spellings of one value share: 每日 and daily, ODS层 and ods, 交易域 and 交易."""
    if facet == "table":
        return value
    key = normalise(value)
    if facet == "period":
        return _PERIOD_OF.get(key, key)
    if facet == "layer":
        return key.removesuffix("层").removesuffix(" layer").strip()
    if facet == "domain":
        return key.removesuffix("域").removesuffix(" domain").strip()
    return key
