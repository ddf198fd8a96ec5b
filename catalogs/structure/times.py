"""Which columns date a table's rows, partition them, or bound their versions."""

from collections.abc import Sequence
from enum import IntEnum

from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.headings import Heading
from assetmatch.catalogs.structure.model import Evidence, Validity
from assetmatch.catalogs.structure.names import Names
from assetmatch.vocab.structure import listed

Dated = tuple[str, Evidence]
"""The column that dates a row, and why."""


class _Rank(IntEnum):
    """A time's claim to date its row, best first."""

    OWN = 0
    """`order_date`, in a table of orders."""
    CREATION = 1
    OF_SUBJECT = 2
    OTHER = 3
    LATER = 4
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
            if listed(word_list).is_all_of(one.name, one.title):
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
    rank, *_, name = min(ranked)
    if rank < _Rank.OTHER:
        return name, Evidence("named", "it is the time of the row's own event or creation")
    if rank == _Rank.OTHER and sum(not is_day_id for _, is_day_id, _, _ in ranked) <= 1:
        return name, Evidence("named", "no other time could date a row")
    return name, Evidence("guessed", "it is the first of its times")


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
    is_creation, is_of_subject = one.says("creation"), bool({*meanings[:1]} & {*subject})
    if one.says("not_the_event") and not listed("creation").begins(one.name) and not is_of_subject:
        return None
    if one.column.format == "date_key" and one.field.partition:
        return _Rank.OWN
    if is_creation and len(about) <= 1:
        return _Rank.CREATION
    title = one.title.chinese.removesuffix("时间").removesuffix("日期")
    if is_creation or is_of_subject or (title and title in heading.title.chinese):
        return _Rank.OF_SUBJECT
    if listed("event_table").begins(one.name) and not one.says("later_step"):
        return _Rank.OTHER if len(about) > 2 else _Rank.OF_SUBJECT
    is_start_of_another = one.says("start") and len(about) > 1
    return _Rank.LATER if one.says("later_step") or is_start_of_another else _Rank.OTHER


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
