"""A brief's line about a chart, such as "By Region (Bar Chart) – to compare", as the fields that it needs."""

from dataclasses import replace

from assetmatch.intake.model import Wanted
from assetmatch.intake.names import LONGEST_NAME, length, read_name, split_label, split_list, unmarked
from assetmatch.intake.scope import find_time_range
from assetmatch.intake.spec.wordings import wording

_LONGEST_LINE = 600


def is_over_charts(heading: str) -> bool:
    return bool(wording("charts_heading").fullmatch(read_name(heading).name))


def read_chart(text: str, source: str = "", *, announced: bool = False) -> tuple[Wanted, ...]:
    """Empty unless it names a kind of chart, or a heading has `announced` charts and it says by what."""
    if len(text) > _LONGEST_LINE or not (announced or wording("chart_kind").search(text)):
        return ()
    label, body = split_label(unmarked(text))
    is_labelled = bool(body) and _is_a_kind(label)
    line = read_name(body if is_labelled else text, source)
    remarks = [one.partition(",") for one in line.definition.split("; ")]
    is_drawn = is_labelled or any(_is_a_kind(first) for first, _, _ in remarks)
    if not line.name or length(line.name) > LONGEST_NAME or _is_a_kind(line.name):
        return ()
    purposes = (remark[2].strip() if _is_a_kind(remark[0]) else "".join(remark) for remark in remarks)
    line = Wanted(line.name, line.required, source, "; ".join(filter(None, purposes)))
    if by := wording("chart_by").fullmatch(line.name):
        names = split_list(next(filter(None, by.groups())))
        is_a_deadline = not is_drawn and find_time_range(line.name)
        is_a_grouping = (is_drawn or announced) and not is_a_deadline
        return tuple(replace(line, name=name, role="group") for name in names if is_a_grouping)
    return (line,) if is_drawn else ()


def _is_a_kind(text: str) -> bool:
    """As "Donut Chart" and "Frequency Chart/Histogram" are."""
    return length(text) <= 5 and bool(wording("chart_kind", after="$").search(text.strip(" .。")))
