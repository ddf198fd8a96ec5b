"""The kind of a table. The first rule that speaks decides."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.headings import Heading
from assetmatch.catalogs.structure.keys import is_document_number, is_header, is_of_lines
from assetmatch.catalogs.structure.model import Evidence, TableKind, Validity
from assetmatch.catalogs.structure.times import FEWEST_MILESTONES, is_named_after, times_of
from assetmatch.vocab.structure import Label, listed, pieces

_STORED_SPAN = re.compile(r"_(?:nd|td|(?:[2-9]|\d\d+)d)$", re.IGNORECASE)
_ONE_PERIOD = re.compile(r"_(?:1[dwmh][if]?|day|week|mon|month)$", re.IGNORECASE)


class Signs(NamedTuple):
    heading: Heading
    columns: Sequence[Named]
    has_own_key: bool
    partition: str
    period: str
    time: str
    window_column: str
    validity: Validity | None

    @property
    def measures(self) -> list[Named]:
        return [one for one in self.columns if one.column.role == "measure"]

    @property
    def pointers(self) -> list[Named]:
        """Its identifiers of other things."""
        keys = [one for one in self.columns if one.column.role == "key"]
        ids = [one for one in keys if not one.keys or one.keys[0].mark != "code" or one.field.references]
        return ids[self.has_own_key :]

    @property
    def is_of_totals(self) -> bool:
        is_named = self.heading.says("summary_table") or bool(_ONE_PERIOD.search(self.heading.table.name))
        is_listing = self.heading.says("detail_table") or not self.period
        is_detail = self.heading.says("dimension_table") or (self.has_own_key and is_listing)
        return is_named and bool(self.measures) and not is_detail

    def ends(self, word_list: str) -> bool:
        return len(self.heading.name.words) > 1 and listed(word_list).ends(self.heading.name)


Verdict = tuple[TableKind, Evidence] | None


def kind_of(signs: Signs, *, is_calendar: bool) -> tuple[TableKind, Evidence]:
    if is_calendar:
        return "entities", Evidence("named", "it is a calendar")
    verdicts = filter(None, (rule(signs) for rule in _RULES))
    return next(verdicts, ("entities", Evidence("guessed", "nothing says that its rows are events")))


def _versions(signs: Signs) -> Verdict:
    if not (validity := signs.validity):
        return None
    columns = " and ".join(filter(None, (validity.start, validity.end))) or validity.current
    return "versions", Evidence("named", f"{columns} tell its versions apart")


def _windows(signs: Signs) -> Verdict:
    if signs.window_column:
        return "windows", Evidence("named", f"{signs.window_column} says how many days a row covers")
    if not (signs.partition or signs.period):
        return None
    spans = [one for one in signs.measures if one.column.stored_days not in (None, 0, 1)]
    if _STORED_SPAN.search(signs.heading.table.name) or (spans and signs.is_of_totals):
        return "windows", Evidence("named", "its totals cover several days, and are stated again each day")
    return None


def _accumulating(signs: Signs) -> Verdict:
    is_named = signs.heading.name.words[-1:] == ("acc",) or signs.heading.says("milestones_table")
    if is_named and len(times_of(signs.columns)) > 2:
        return "milestones", Evidence("named", "it is named as an accumulating snapshot")
    return None


def _full_copies(signs: Signs) -> Verdict:
    heading = signs.heading
    is_named = signs.ends("snapshot_ending") or heading.says("snapshot_title")
    if is_named and (signs.partition or signs.period):
        return "snapshots", Evidence("named", "it is named as a full copy for each day")
    if not signs.partition or signs.ends("incremental_ending"):
        return None
    if heading.says("dimension_table"):
        return "snapshots", Evidence("named", "it is a dimension with a partition for each day")
    field = next((one.field for one in signs.columns if one.field.name == signs.partition), None)
    comment = Label.of(pieces(field.description or field.title) if field else ())
    if listed("full_partition").within(comment) and not _ONE_PERIOD.search(heading.table.name):
        return "snapshots", Evidence("named", "its partition is commented as a full copy")
    return None


def _levels(signs: Signs) -> Verdict:
    """Stock or balances, stated for each day."""
    heading, measures = signs.heading, signs.measures
    dates = [one for one in times_of(signs.columns) if one.field.name in (signs.period, signs.time)]
    dates = [one for one in dates if not one.says("creation") and one.column.format != "timestamp"]
    dates = [one for one in dates if not one.says("of_a_batch")]
    if measures and any(one.says("snapshot_date") for one in dates):
        return "snapshots", Evidence("named", "its rows are stated again for each snapshot date")
    is_stock = heading.says("stock_table") or heading.says("snapshot_title")
    if not (measures and (dates or signs.period)) or heading.says("movement"):
        return None
    levels = [one for one in measures if one.column.additivity != "all"]
    if is_stock and (levels or heading.is_about("stock_table") or heading.says("snapshot_title")):
        return "snapshots", Evidence("named", "it states stock or balances for each date")
    if not signs.is_of_totals or heading.says("daily_table") or _ONE_PERIOD.search(heading.table.name):
        return None
    states = [
        one for one in measures if one.column.additivity == "not_over_time" or "状态" in one.title.chinese
    ]
    if heading.says("state_table") or 2 * len(states) > len(measures):
        return "snapshots", Evidence("guessed", "its figures read as a state, which is stated again each day")
    return None


def _summary(signs: Signs) -> Verdict:
    if signs.is_of_totals and (signs.period or signs.time):
        name = signs.heading.table.name
        is_plain = (
            signs.heading.says("daily_table") or _ONE_PERIOD.search(name) or signs.ends("incremental_ending")
        )
        return "summary", Evidence("named" if is_plain else "guessed", "it holds totals for each period")
    return None


def _bridge(signs: Signs) -> Verdict:
    heading, pointers = signs.heading, signs.pointers
    if len(pointers) < 2 or signs.measures:
        return None
    if heading.is_about("bridge_table"):
        return "bridge", Evidence("named", "it is named as a relation between tables")
    is_bare = not any(one.column.role in ("attribute", "code") for one in signs.columns)
    is_event = _is_named_for_events(signs) or (signs.time and signs.has_own_key)
    # What has a key of its own name, as `inventory_id`, is a thing that others point to.
    is_thing = signs.has_own_key and not any(one.name.words == ("id",) for one in signs.columns)
    if is_bare and len(pointers) == 2 and not is_event and not is_thing:
        return "bridge", Evidence("named", "it has nothing but two keys")
    return None


def _things(signs: Signs) -> Verdict:
    heading = signs.heading
    if heading.says("dimension_table"):
        return "entities", Evidence("named", "it is named as a dimension")
    own = ((), heading.words, heading.words[-1:], heading.subject, heading.subject[-1:])
    labels = [one for one in signs.columns if listed("label").ends(one.name) and one.name.words[:-1] in own]
    if not any(one.name.words[-1] != "description" for one in labels) or heading.says("fact_table"):
        return None
    if _is_named_for_events(signs) and (signs.pointers or signs.measures):
        return None
    if signs.partition and signs.has_own_key and not signs.ends("incremental_ending"):
        return "snapshots", Evidence("guessed", "it lists things, with a partition for each day")
    return "entities", Evidence("named", "each row is a thing with a name")


def _events(signs: Signs) -> Verdict:
    if _is_named_for_events(signs):
        steps = [one for one in times_of(signs.columns) if not one.says("not_the_event") and not one.key_name]
        if len([one for one in steps if one.field.name != signs.partition]) >= FEWEST_MILESTONES:
            return "milestones", Evidence("named", "it has a time for each step")
        return "events", Evidence("named", "it is named for something that happens")
    is_dated = (signs.time or signs.partition) and signs.pointers
    heading = signs.heading
    is_thing = heading.says("stock_table") or heading.is_about("person") or heading.is_about("thing_table")
    is_only_made = all(one.says("creation") or one.says("not_the_event") for one in times_of(signs.columns))
    is_thing = is_thing or (heading.is_about("extension") and is_only_made)
    is_a_deed = any(is_named_after(heading, one) for one in times_of(signs.columns))
    if is_dated and (signs.measures or is_a_deed or not signs.has_own_key) and not is_thing:
        return "events", Evidence("guessed", "its rows are dated, and point to other things")
    return None


def _keyed(signs: Signs) -> Verdict:
    if signs.partition and signs.pointers and signs.time:
        return "events", Evidence("guessed", "its rows are dated, and point to other things")
    if signs.partition and signs.has_own_key:
        return "snapshots", Evidence("guessed", "it lists things, with a partition for each day")
    found = signs.has_own_key
    return ("entities", Evidence("named", "each row has its own key, and is no event")) if found else None


def _is_named_for_events(signs: Signs) -> bool:
    heading = signs.heading
    is_line = heading.is_about("line_of") and listed("event_table").within(
        Label.of(heading.words[:-1]), heading.title
    )
    is_line = is_line and len(heading.words) > 1
    is_titled = listed("event_table").ends(Label.of([heading.title.chinese.removesuffix("表")]))
    is_named = heading.says("fact_table") or heading.is_about("event_table")
    is_document = heading.titled[-1:] != () and heading.titled[-1].endswith("单")
    is_document = is_document and not heading.is_about("no_document")
    is_document = is_document or (is_header(heading) and bool(signs.time))
    is_line = is_line or (is_of_lines(heading) and any(map(_points_to_header, signs.pointers)))
    return is_line or is_titled or is_document or is_named or signs.ends("incremental_ending")


def _points_to_header(one: Named) -> bool:
    return listed("header").is_all_of(*one.identified) or is_document_number(one)


_RULES: tuple[Callable[[Signs], Verdict], ...] = (
    _versions,
    _windows,
    _accumulating,
    _full_copies,
    _levels,
    _summary,
    _bridge,
    _things,
    _events,
    _keyed,
)
