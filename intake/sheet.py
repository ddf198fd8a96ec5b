"""What each line of a sheet holds. Where its label does not say, its value and the other lines do."""

from collections.abc import Sequence
from typing import NamedTuple

from assetmatch.intake.labels import Kind, Part, bare_label, kind_of, role_of
from assetmatch.intake.names import LONGEST_NAME, length, masked, read_name, split_list
from assetmatch.intake.spec.dating import absent_window
from assetmatch.intake.spec.formulas import read_formula
from assetmatch.intake.spec.merging import has_term
from assetmatch.intake.spec.model import Role
from assetmatch.intake.spec.nouns import is_a_clause, names_a_column, names_a_measure
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, phrase_of
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.normalise import plain

_LONGEST_VALUE = 400
"""In characters. The start of a longer one says what it is."""
_MOST_LINES = 40


class Entry(NamedTuple):
    lead: str
    label: str
    """Empty once it has nothing more to say."""
    body: str
    kind: Kind
    role: Role = ""

    @property
    def heading(self) -> Phrase:
        return phrase_of(bare_label(self.label))

    @property
    def value(self) -> Phrase:
        return phrase_of(self.body[:_LONGEST_VALUE])

    @property
    def names(self) -> list[Phrase]:
        return [phrase_of(read_name(one).name) for one in split_list(self.body[:_LONGEST_VALUE])]

    def holding(self, kind: Kind, role: Role = "", body: str = "") -> "Entry":
        return Entry(self.lead, "", body or self.body, kind, role)


Sheet = Sequence[Entry]


def entries_of(parts: Sequence[Part]) -> list[Entry]:
    """A line that no rule takes keeps an empty kind."""
    sheet = [Entry(*part, kind_of(part.label), role_of(part.label)) for part in parts]
    if not is_a_sheet(sheet) or len(sheet) > _MOST_LINES:
        return sheet
    sheet = [line for entry in sheet for line in _lines(entry)]
    sheet = _with_one_span([_despite_its_label(entry, sheet) for entry in sheet])
    for rule in _RULES:
        for at, entry in enumerate(sheet):
            if not entry.kind:
                sheet[at] = rule(entry, sheet) or entry
    return _with_a_list(sheet)


def is_a_sheet(sheet: Sheet) -> bool:
    return len(sheet) > 2 or (len(sheet) == 2 and any(entry.kind for entry in sheet))


def _lines(entry: Entry) -> list[Entry]:
    """A label for one value does not reach the unlabelled lines below it."""
    first, *others = entry.body.splitlines() or [""]
    if entry.kind not in ("title", "time", "chatter") or len(others) > _MOST_LINES:
        return [entry]
    is_aside = entry.kind == "chatter"
    lines = [Entry("", "", line, "") for line in others if line.strip()]
    return [entry._replace(body=first), *(one for one in lines if not is_aside or _may_matter(one))]


def _may_matter(line: Entry) -> bool:
    return bool(_column_count(line)) or line.value.has("dates", "by", "each") or is_a_clause(line.value)


def _despite_its_label(entry: Entry, sheet: Sheet) -> Entry:
    """As in "Output: Excel" and "Region: all". In a report on tickets, "Priority" is theirs."""
    value, label = plain(entry.body).strip(" .。"), bare_label(entry.label)
    if wording("priority_label").fullmatch(label):
        is_theirs = len(entry.names) > 1 or any(wording("has_priority").search(one.body) for one in sheet)
        return entry._replace(kind="") if is_theirs else entry
    if wording("unit_label").fullmatch(label) and wording("basis").match(f"{label}: {value}"):
        return entry.holding("note", body=f"{label}: {value}")
    if wording("as_of_label").fullmatch(label) and entry.value.is_only("dates"):
        is_said = entry.value.tokens[0].windows[0].kind == "as_of"
        return entry.holding("time", body=("as of " if label.isascii() else "截至") * (not is_said) + value)
    if entry.kind == "source" and entry.value.opening("one_row", "by", "each"):
        return entry.holding("note")
    if not entry.kind and entry.value.is_only("rows_shape", "totals_shape"):
        return entry.holding("title")
    if wording("file_format").fullmatch(value):
        return entry.holding("chatter")
    is_no_limit = entry.kind in ("", "condition", "exclude") and wording("nothing").fullmatch(value)
    return entry.holding("chatter") if is_no_limit else entry


def _with_one_span(sheet: list[Entry]) -> list[Entry]:
    """A line for the first day and another for the last."""
    first, last = (
        next((one for one in sheet if wording(end).fullmatch(bare_label(one.label))), None)
        for end in ("first_day_label", "last_day_label")
    )
    if not (first and last and first.value.has("dates") and last.value.has("dates")):
        return sheet
    span = first.holding("time", body=f"{first.body} ~ {last.body}")
    return [span if entry is first else entry for entry in sheet if entry is not last]


def _listed(sheet: Sheet) -> list[Phrase]:
    return [name for entry in sheet if entry.kind == "fields" for name in entry.names]


def _lacks_columns(sheet: Sheet) -> bool:
    return not any(entry.kind == "fields" and entry.role != "group" for entry in sheet)


def _formula(entry: Entry, sheet: Sheet) -> Entry | None:
    """Its label is the term that it defines, or else one more word for "formula"."""
    if "=" in entry.body and read_formula(plain(entry.body.partition("=")[2])):
        return entry.holding("note") if len(entry.names) == 1 else None
    if not (wording("arithmetic").search(masked(entry.body)) and read_formula(plain(entry.body))):
        return None
    if _is_a_term(entry, sheet) or names_a_measure(entry.heading):
        return entry.holding("note", body=f"{bare_label(entry.label)} = {entry.body}")
    return entry.holding("note")


def _is_a_term(entry: Entry, sheet: Sheet) -> bool:
    term = bare_label(entry.label)
    return bool(term) and any(has_term(name.words, term) for name in _listed(sheet))


def _definition(entry: Entry, sheet: Sheet) -> Entry | None:
    """ "Active users: logged in twice" defines a column, and "Users: staff only" does not."""
    is_a_limit = (
        entry.value.opening("only", "comparison", "contains")
        or entry.value.closing("only")
        or entry.value.is_only("dates")
    )
    measures = [one for one in sheet if one.role != "group"]
    if is_a_limit or not _is_a_term(entry, measures):
        return None
    return entry.holding("note", body=f"{bare_label(entry.label)}: {entry.body}")


def _request(entry: Entry, sheet: Sheet) -> Entry | None:
    """The request itself, in running words."""
    value = entry.value
    is_asked = value.has("how_many", "how_much", "how_many_zh") or (
        value.opening("asking") and len(value) > 4
    )
    return entry.holding("title") if is_asked and _lacks_columns(sheet) and len(entry.names) < 3 else None


def _window(entry: Entry, sheet: Sheet) -> Entry | None:
    value, heading = entry.value, entry.heading
    if not value.dropping("aside").has("window"):
        return None
    if _lacks_columns(sheet) and _column_count(entry):
        return None
    if _is_a_term(entry, sheet) and any(one.kind == "time" for one in sheet):
        return None
    if absent_window(value):
        return entry.holding("condition")
    if (
        heading.closing("time_noun")
        and heading.dropping("time_noun", "wh", "which").has_content
        and len(heading.words) > 3
    ):
        return entry._replace(kind="time")
    is_an_event = heading.has("past") or (heading.is_chinese and heading.words.endswith("于"))
    return entry.holding("time", body=f"{heading.words.removesuffix('于')} {entry.body}" * is_an_event)


def _party(entry: Entry, sheet: Sheet) -> Entry | None:
    """ "For: Finance" says who asks, and "For: new customers" which rows."""
    if not wording("party_label").fullmatch(bare_label(entry.label)):
        return None
    value = entry.value.dropping("aside")
    if value.opening("each"):
        return entry.holding("fields", "group")
    are_rows = value.closing("plural", "record", "only") and not value.closing("requester", "purpose")
    return entry.holding("condition" if are_rows and not value.text.istitle() else "chatter")


def _order(entry: Entry, sheet: Sheet) -> Entry | None:
    return entry.holding("note") if ranks(entry.value) and not _has_no_title(entry, sheet) else None


def _grouping(entry: Entry, sheet: Sheet) -> Entry | None:
    names = entry.names
    if not names or any(names_a_measure(name) for name in names):
        return None
    if entry.value.opening("by", "each", "period", "one_row"):
        return entry.holding("fields", "group")
    if not entry.label or any(one.role == "group" for one in sheet) or _lacks_columns(sheet):
        return None
    # Under 门店, 星沙店 is a value. Under any label, 门店类型 is not.
    is_of_a_column = entry.heading.closing("thing", "aspect", "facet")
    kinds = ("aspect", "facet") if is_of_a_column else ("aspect", "facet", "thing")
    are_kinds = all(name.closing(*kinds) and not name.has("state", "past", "de") for name in names)
    return entry.holding("fields", "group") if are_kinds and not _has_no_title(entry, sheet) else None


def _column_count(entry: Entry) -> int:
    """How many of its names are clearly those of columns, if it can be a list of them."""
    names = entry.names
    if any(length(name.words) > LONGEST_NAME or name.has("comparison", "equals") for name in names):
        return 0
    return sum(names_a_column(name) and not is_a_clause(name) for name in names)


def _columns(entry: Entry, sheet: Sheet) -> Entry | None:
    """The line that is most like a list, if there is none. Beside one, a line of nothing but measures."""
    if names_a_measure(entry.heading) and entry.value.opening("by", "each", "period"):
        return entry.holding("fields", body=f"{entry.label} {entry.body}")
    if _lacks_columns(sheet):
        best = max((one for one in sheet if not one.kind), key=lambda one: _likeness(one, sheet))
        is_list = best is entry and (_column_count(entry) or _is_all_that_is_left(entry, sheet))
    else:
        is_list = len(entry.names) > 1 and all(map(names_a_measure, entry.names))
    if not is_list:
        return None
    # In 门店日报：日期、销售额 the label is the title.
    is_titled = entry is sheet[0] and length(entry.label) > 1
    return entry._replace(kind="fields") if is_titled else entry.holding("fields")


def _likeness(entry: Entry, sheet: Sheet) -> tuple[bool, bool, int, int]:
    count, names = _column_count(entry), entry.names
    is_a_list = count > 0 and not (_has_no_title(entry, sheet) and len(names) == 1)
    return is_a_list, is_a_list and any(map(names_a_measure, names)), count, len(names)


def _is_all_that_is_left(entry: Entry, sheet: Sheet) -> bool:
    """ "Wanted: visits, bookings" has no word of a measure, and is no list of values either."""
    is_plain = not entry.value.has("only", "comparison", "exclude_before", "exclude_after", "or", "wh")
    is_grouped = any(one.role == "group" for one in sheet)
    is_of_a_column = entry.heading.closing("thing", "aspect", "facet")
    return is_plain and not is_of_a_column and (is_grouped or len(entry.names) > 1)


def _has_no_title(entry: Entry, sheet: Sheet) -> bool:
    """It is the first line that matters, in a sheet that has no title."""
    first = next((one for one in sheet if one.kind != "chatter"), None)
    return entry is first and not sheet[0].lead.strip() and not any(one.kind == "title" for one in sheet)


def _title(entry: Entry, sheet: Sheet) -> Entry | None:
    if not entry.body:
        return entry.holding("title", body=bare_label(entry.label)) if entry is sheet[0] else None
    is_of_a_column = entry.heading.closing("thing") or names_a_column(entry.heading)
    return entry.holding("title") if _has_no_title(entry, sheet) and not is_of_a_column else None


def _limit(entry: Entry, sheet: Sheet) -> Entry | None:
    """The label names a column or the rows, as in "Region: EMEA", or else it adds nothing."""
    label, value = bare_label(entry.label), entry.value
    said = value.strip_start("only").strip_end("only", "stop")
    if not label:
        return entry.holding("note")
    if not said or length(label) > LONGEST_NAME / 2:
        return None
    is_of_a_column = names_a_column(entry.heading) or entry.heading.closing("thing", "plural", "record")
    rest = said.strip_start("determiner")
    if (cue := rest.opening("exclude_before")) and len(rest) > cue:
        return entry.holding(
            "exclude", body=f"{rest[cue:].text} {label.lower() * bool(is_of_a_column)}".strip()
        )
    if said.opening("comparison", "contains"):
        is_a_bound = wording("bound_label").fullmatch(label)
        return entry.holding("condition", body=said.text if is_a_bound else f"{label} {said.text}")
    if is_a_clause(said) or said.has("comparison", "equals", "relative", "de") or len(said) > LONGEST_NAME:
        return entry.holding("note")
    if said.closing("plural") and entry.heading.closing("plural") and said.text.islower():
        return entry.holding("condition", body=said.text)
    if said.has("state", "past", "negator") and not names_a_column(entry.heading):
        return entry.holding(
            "condition", body=f"{said.text} {label.lower()}" if is_of_a_column else said.text
        )
    return entry.holding("condition", body=f"{label}: {said.text}")


def _with_a_list(sheet: list[Entry]) -> list[Entry]:
    """With no list under a label for one, it may be under "Include" or 需求."""
    others = [one for one in sheet if one.kind in ("title", "condition", "note") and one.label]
    best = max(others, key=_column_count, default=None)
    if not best or not _lacks_columns(sheet) or _column_count(best) < 2:
        return sheet
    return [entry.holding("fields") if entry is best else entry for entry in sheet]


_RULES = (_formula, _request, _window, _party, _order, _columns, _definition, _grouping, _title, _limit)
