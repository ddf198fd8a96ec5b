"""A clause that no other rule takes. It says which rows are meant and, in a chat, what to show of them."""

from msgspec.structs import replace

from assetmatch.intake.spec.conditions import conditions_in, description
from assetmatch.intake.spec.dating import take_windows
from assetmatch.intake.spec.draft import Aside, Draft, Kind
from assetmatch.intake.spec.groups import split_groups
from assetmatch.intake.spec.heads import asked_thing, take_heads, without_which_kind
from assetmatch.intake.spec.items import baseline_in, group_item
from assetmatch.intake.spec.listing import add_names, split_list
from assetmatch.intake.spec.nouns import without_asking
from assetmatch.intake.spec.ordering import ranks, take_ranking
from assetmatch.intake.spec.phrases import Phrase

_QUESTIONS = ("how_many", "how_much", "how_many_zh")


def read_statement(clause: Phrase, kind: Kind, draft: Draft) -> None:
    _note_shape(clause, kind, draft)
    if kind == "chat":
        rows, names = split_list(clause, draft)
        _read_request(rows, draft)
        add_names(names, draft)
    elif kind != "title" and _only_groups(clause):
        groups = split_groups(clause.strip_end("trailing"))[0]
        draft.grouped += [replace(group_item(group), implied=True) for group in groups]
        draft.is_for_each |= not groups
        draft.row_for_each += [clause.text] if not groups and clause.has("one_row") else []
    elif kind in ("condition", "note") and not _shapes_the_report(clause):
        add_limit(clause, draft)
    else:
        clause = take_asides(clause, draft) if kind == "title" else clause
        rows = _take_shape(clause, draft, asks=False)
        is_asked = _is_a_request(rows) or rows.closing("trailing") > (not rows.is_chinese)
        _describe(without_asking(rows) if is_asked else rows, draft)


def add_limit(phrase: Phrase, draft: Draft, *, negated: bool = False) -> None:
    """Words that are said to be a condition."""
    phrase = take_asides(take_windows(phrase, draft), draft)
    draft.conditions += conditions_in(phrase, negated=negated)


def take_asides(phrase: Phrase, draft: Draft) -> Phrase:
    """Remarks in brackets are read after their passage."""
    spans = []
    for found in phrase.find_all("aside"):
        before = phrase[max(found.at - 3, 0) : found.at]
        before = before[before.after_last("mark", "particle", "window", "aside") :]
        draft.asides.append(Aside(before.words, phrase.tokens[found.at].inner))
        # The column of "status in (paid, sent)" goes with its values.
        spans.append((found.at - len(before) if before[-1:].text == "in" else found.at, found.until))
    return phrase.without(*spans)


def _read_request(clause: Phrase, draft: Draft) -> None:
    is_ranked, thing = ranks(clause), asked_thing(clause)
    is_of_those = bool(clause.strip_start("conjunction").opening("of_those")) and bool(draft.items)
    draft.thing = draft.thing or thing
    rows = without_asking(_take_shape(without_which_kind(clause, draft), draft, asks=True))
    if rows.key_at(len(rows) - 1) == "down" and "break" in clause.text.lower():
        rows = rows[:-1]
    if rows.has(*_QUESTIONS) or not (thing or (is_ranked and draft.thing)):
        rows = take_heads(rows, draft, is_of_those=is_of_those)
    if clause.opening("distributes") or clause.closing("each"):
        draft.is_for_each = True
    _describe(rows, draft)


def _take_shape(clause: Phrase, draft: Draft, *, asks: bool) -> Phrase:
    """Takes the windows, comparison, groupings and ranking."""
    is_ranked = ranks(clause)
    clause = _without_comparing(take_windows(clause, draft), draft)
    if is_ranked:
        # Here "by" says what it is ranked by.
        clause = take_ranking(_take_groups(clause, draft, asks=asks, only_each=True), draft)
    return _take_groups(clause, draft, asks=asks)


def _only_groups(clause: Phrase) -> bool:
    """As "split by broker" and 每位教练 do."""
    if not clause.opening("each", "by", "period", "one_row") or ranks(clause) or clause.has("window"):
        return False
    return not split_groups(clause.strip_end("trailing"))[1].dropping("one_row").has_content


def _shapes_the_report(clause: Phrase) -> bool:
    return ranks(clause) or clause.has("comparing", "one_row") or clause.is_only("period")


def _is_a_request(title: Phrase) -> bool:
    """As "Pull the songs" is, and "Export orders" need not be."""
    length = title.opening("asking", "greeting")
    return length > 1 or (length == 1 and (title.is_at(1, "determiner", "pronoun") or title.is_chinese))


def _describe(rows: Phrase, draft: Draft) -> None:
    rows = take_asides(rows, draft)
    if rows.has_content:
        draft.subject.append(description(rows))
        draft.conditions += conditions_in(rows, implied=True)


def _note_shape(clause: Phrase, kind: Kind, draft: Draft) -> None:
    if clause.has("totals_shape"):
        draft.shape = "totals"
    elif (
        kind in ("chat", "title")
        and clause.dropping("no_shape").has("rows_shape")
        and not clause.has("how_many")
    ):
        draft.shape = draft.shape or "rows"
    draft.baseline = draft.baseline or baseline_in(clause.words)


def _without_comparing(clause: Phrase, draft: Draft) -> Phrase:
    """Without 跟…比涨了还是跌了 or "compare with", once the windows that they join are gone."""
    if not clause.has("comparing") or not (len(draft.windows) > 1 or draft.baseline):
        return clause
    draft.compares = True
    at = clause.next_of("comparing", start=1)
    if at == len(clause):
        return clause.strip_start("comparing", "comparing_filler")
    rest = clause[:at].strip_end("comparing_filler") + clause[at:].strip_start(
        "comparing", "comparing_filler"
    )
    return rest.strip_start("comparing")


def _take_groups(clause: Phrase, draft: Draft, *, asks: bool, only_each: bool = False) -> Phrase:
    groups, rest = split_groups(clause, only_each=only_each)
    items = [replace(group_item(group), implied=True) for group in groups]
    (draft.items if asks else draft.mentioned).extend(items)
    draft.each += [item.words for item, group in zip(items, groups, strict=True) if group.is_each]
    if not groups:
        draft.row_for_each += [clause[one.at : one.until].text for one in clause.find_all("one_row")]
    return rest.dropping("one_row")
