"""Which columns date a table's rows, partition them, or bound their versions."""

import re
from collections.abc import Sequence
from enum import IntEnum

from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.headings import Heading
from assetmatch.catalogs.structure.model import Evidence, Validity
from assetmatch.catalogs.structure.names import Names
from assetmatch.vocab.structure import Label, listed

FEWEST_MILESTONES = 4
_HALF_OPEN = re.compile(r"左闭右开|前闭后开|half.open|end(?: date| day)? is exclusive", re.IGNORECASE)
_EXCLUSIVE = re.compile(
    r"不包?[含括]|开区间|[右后]开|exclusive|excluded|not includ|half.open|(?:start|begin)\w* of the next"
    r"|(?:next|following) (?:version|row)(?:'s)? (?:start|begin|bega|took)"
    r"|下一?[条个].{0,4}(?:生效|开始)日期(?![-减的前])",
    re.IGNORECASE,
)

Dated = tuple[str, Evidence]
"""The column that dates a row, and why."""


class _Rank(IntEnum):
    """A time's claim to date its row, best first."""

    OWN = 0
    """`order_date`, in a table of orders."""
    BUSINESS = 1
    """The date that a document is booked on, which may be before it was typed in."""
    CREATION = 2
    OF_SUBJECT = 3
    OTHER = 4
    LATER = 5
    """Such as shipping, which not every row has reached."""


def times_of(columns: Sequence[Named]) -> list[Named]:
    return [one for one in columns if one.column.role == "time"]


def partition_of(heading: Heading, columns: Sequence[Named]) -> str:
    """Where a catalog does not mark partitions, the `dt` of a layered table is taken for one."""
    times = times_of(columns)
    marked = [one for one in times if one.field.partition]
    usual = [one for one in times if listed("partition").is_all_of(one.name)]
    usual = [one for one in usual if one is not columns[0] and (heading.table.layer or one is columns[-1])]
    return next((one.field.name for one in (*marked, *usual)), "")


def period_of(columns: Sequence[Named]) -> str:
    """The column that says which day or month a figure is for, by its name alone."""
    for word_list in ("period", "partition"):
        for one in times_of(columns):
            unmarked = Label.of(one.key_name.words) if one.key_name and word_list == "period" else one.name
            if listed(word_list).is_all_of(one.name, one.title, unmarked):
                return one.field.name
    return ""


def event_time(
    heading: Heading, columns: Sequence[Named], names: Names, *, without: Sequence[str]
) -> Dated | None:
    ranked = [
        (rank, bool(one.key_name) and one.column.format != "date_key", at, one.field.name)
        for at, one in enumerate(times_of(columns))
        if one.field.name not in without and (rank := _rank(heading, one, names)) is not None
    ]
    if not ranked:
        return None
    if name := _time_of_partition(columns, [name for *_, name in ranked]):
        return name, Evidence("named", "the table is partitioned by its day")
    rank, *_, name = min(ranked)
    if rank == _Rank.CREATION and (day := _business_day(heading, columns, [one[-1] for one in ranked], name)):
        return day, Evidence("named", "it is the only date before the time that the row was entered")
    if rank == _Rank.OF_SUBJECT and len(ranked) >= FEWEST_MILESTONES and ranked[0][0] == _Rank.OTHER:
        return ranked[0][-1], Evidence("guessed", "it is the first of its steps")
    if rank < _Rank.OTHER:
        return name, Evidence("named", "it is the time of the row's own event or creation")
    if rank == _Rank.OTHER and sum(not is_day_id for _, is_day_id, _, _ in ranked) <= 1:
        return name, Evidence("named", "no other time could date a row")
    return name, Evidence("guessed", "it is the first of its times")


def _time_of_partition(columns: Sequence[Named], candidates: Sequence[str]) -> str:
    """开方时间, where the partition is commented 开方日期."""
    events = tuple(filter(None, (_event_titled(one) for one in times_of(columns) if one.field.partition)))
    found = (one for one in columns if one.field.name in candidates and not one.field.partition)
    return next((one.field.name for one in found if _event_titled(one).endswith(events)), "")


def _business_day(heading: Heading, columns: Sequence[Named], candidates: Sequence[str], created: str) -> str:
    """`work_date`, before `created_at`. An order or an account comes to be when it is entered."""
    if heading.is_about("made_on_entry") or heading.is_about("person") or heading.says("dimension_table"):
        return ""
    times = [one for one in columns if one.field.name in candidates]
    first, entry = times[0], times[candidates.index(created)]
    days = [one for one in times if one.name.words[-1:] == ("date",) and one is not entry]
    is_audit = listed("creation").within(entry.title) or not entry.title.chinese
    is_day = days == [first] and not (first.says("later_step") or first.says("start"))
    return first.field.name if is_audit and is_day else ""


def _event_titled(one: Named) -> str:
    return one.title.chinese.removesuffix("时间").removesuffix("日期")


def _rank(heading: Heading, one: Named, names: Names) -> _Rank | None:
    about = [word for word in one.name.words if word not in listed("date") and word not in listed("instant")]
    meanings, subject = names.meanings(names.stems(tuple(about))), names.meanings(heading.subject)
    # The time of `order_cancel` is its `cancel_time`.
    if meanings and meanings in (subject[-len(meanings) :], subject[: len(meanings)]):
        return _Rank.OWN if meanings[-1] == subject[-1] else _Rank.OF_SUBJECT
    if about == ["id"] and one.column.format != "date_key":
        return _Rank.OTHER
    if about in (["id"], ["key"], ["sk"]) or one.name.words == ("date",):
        return _Rank.OWN
    # An English comment may be a remark, such as "null while open".
    is_creation = one.says("creation") if one.title.chinese else listed("creation").within(one.name)
    is_creation = is_creation or listed("creation").begins(one.title)
    is_of_subject = bool({*meanings[:1]} & {*subject})
    if one.says("not_the_event") and not listed("creation").begins(one.name) and not is_of_subject:
        return None
    if one.column.format == "date_key" and one.field.partition:
        return _Rank.OWN
    if is_creation and len(about) <= 1:
        return _Rank.CREATION
    title = _event_titled(one)
    is_titled_so = len(title) > 1 and "".join(heading.titled).removesuffix("单").endswith(title)
    is_agreed = heading.is_about("has_own_term") and one.says("agreed")
    if is_titled_so or is_agreed or one.says("business_date") or is_named_after(heading, one):
        return _Rank.BUSINESS
    if is_creation or is_of_subject or (title and title in heading.title.chinese):
        return _Rank.OF_SUBJECT
    if listed("event_table").begins(one.name) and not one.says("later_step"):
        return _Rank.OTHER if len(about) > 2 else _Rank.OF_SUBJECT
    is_start_of_another = one.says("start") and len(about) > 1
    return _Rank.LATER if one.says("later_step") or is_start_of_another else _Rank.OTHER


def is_named_after(heading: Heading, time: Named) -> bool:
    """`escalated_at`, in a table of escalations."""
    verb = time.name.words[0].removesuffix("ed") if len(time.name.words) == 2 else ""
    return len(verb) > 3 and any(word.startswith(verb) for word in heading.subject[-1:])


def end_is_exclusive(heading: Heading, columns: Sequence[Named], end: str) -> bool:
    comments = (one.field.description or one.field.title for one in columns if one.field.name == end)
    return bool(any(map(_EXCLUSIVE.search, comments)) or _HALF_OPEN.search(heading.table.description))


def validity_of(heading: Heading, columns: Sequence[Named], key: Sequence[Named]) -> Validity | None:
    """A promotion's start and end are facts about it, and no versions of it."""
    times = times_of(columns)
    is_stated = heading.says("versions_table") and heading.subject[:1] != ("zip",)
    is_stated = is_stated or any("拉链" in one.field.title + one.field.description for one in times)
    current = next((one.field.name for one in columns if one.says("current") and _is_yes_no(one)), "")
    has_version_key = len(key) == 1 and _is_version_key(key[0], columns)
    is_unique = len(key) == 1 and key[0].field.primary_key and not has_version_key
    if not (is_stated or current) and (is_unique or heading.is_about("has_own_term")):
        return None
    start, end = _first(times, "valid_from"), _first(times, "valid_to")
    if start and end:
        return Validity(start, end, current, has_version_key)
    start, end = _bound(times, "start"), _bound(times, "end")
    if start and end:
        is_effective = has_version_key and any("effective" in one.name.words for one in times)
        is_range = is_stated or current or is_effective or _bound_versions(heading, columns, key, start, end)
        return Validity(start, end, current, has_version_key) if is_range else None
    may_be_versions = is_stated or heading.says("dimension_table") or heading.says("history_table")
    return Validity(current=current, has_version_key=has_version_key) if current and may_be_versions else None


def _bound_versions(
    heading: Heading, columns: Sequence[Named], key: Sequence[Named], start: str, end: str
) -> bool:
    """Whether a plain start and end do: they are part of the key, or they close a dimension."""
    if len(key) != 1 and (start in (one.field.name for one in key) or start.lower() == "from_date"):
        return True
    own = [
        one
        for one in columns
        if one.column.role != "technical" and not listed("partition").is_all_of(one.name)
    ]
    are_last = {start, end} == {one.field.name for one in own[-2:] if len(one.name.words) == 2}
    return heading.says("dimension_table") and (are_last or heading.says("history_table"))


def _is_yes_no(one: Named) -> bool:
    return one.column.role == "flag" and not one.says("date_part")


def _first(times: Sequence[Named], word_list: str) -> str:
    return next((one.field.name for one in times if one.says(word_list)), "")


def _bound(times: Sequence[Named], word_list: str) -> str:
    """The last with the shortest name, since a zipper's own dates follow those of the thing."""
    found = [one for one in reversed(times) if one.says(word_list)]
    return min(found, key=lambda one: len(one.name.words)).field.name if found else ""


def _is_version_key(key: Named, columns: Sequence[Named]) -> bool:
    if not key.key_name:
        return False
    others = [one.key_name for one in columns if one.key_name and one is not key]
    is_surrogate = key.key_name.mark == "surrogate" or key.field.primary_key
    return is_surrogate and (
        key.key_name.mark == "surrogate" or any(other.words == key.key_name.words for other in others)
    )
