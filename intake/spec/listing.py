"""A list of columns in running words: 要单号、客户和金额, "with their name and email"."""

from msgspec.structs import replace

from assetmatch.intake.spec.clauses import are_columns
from assetmatch.intake.spec.draft import Draft
from assetmatch.intake.spec.groups import split_groups
from assetmatch.intake.spec.items import items_named
from assetmatch.intake.spec.nouns import (
    conjuncts,
    english_noun_end,
    names_a_measure,
    states_a_limit,
    without_asking,
)
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, phrase_of
from assetmatch.intake.spec.questions import read_question

Listed = tuple[Phrase, list[Phrase]]
"""The words before a list, and its names."""

_LONGEST_NAME = 10
_MOST_OPENINGS = 4
_NOT_IN_A_CHINESE_NAME = ("how_many_zh", "each", "by", "period", "comparison")


def split_list(clause: Phrase, draft: Draft) -> Listed:
    finders = _CHINESE if clause.is_chinese else _ENGLISH
    return next(filter(None, (find(clause, draft) for find in finders)), (clause, []))


def add_names(names: list[Phrase], draft: Draft) -> None:
    for name in names:
        asides = Phrase(token for token in name if token.is_("aside"))
        name = without_asking(name.dropping("of_both", "aside")).strip_start("de") + asides
        if name.is_only("refers_back") or name.strip_start("determiner").is_only("refers_back"):
            draft.chatter.append(name.text)
        elif name.opening("each") and not name.is_chinese:
            groups = items_named(name.strip_start("each"), "group")
            draft.items += [replace(one, implied=True) for one in groups]
        elif name.has_content or read_question(name):
            draft.items += items_named(name)


def _dated_measures(clause: Phrase, draft: Draft) -> Listed | None:
    """各门店昨天的销售额和上个月的退款额: each measure has its own window."""
    if clause.has("comparing") or len(list(clause.find_all("window"))) < 2:
        return None
    rest = split_groups(clause)[1]
    names = conjuncts(without_asking(rest))
    if len(names) < 2 or not all(name.has("window") and names_a_measure(name) for name in names):
        return None
    return Phrase(token for token in clause if token not in rest.tokens), names


def _in_brackets(clause: Phrase, draft: Draft) -> Listed | None:
    """As in "open tickets (id, subject, agent)". After a grouping or a measure they hold its values."""
    said = clause.strip_end("trailing")
    if not said.is_at(len(said) - 1, "aside") or draft.items:
        return None
    title, inner = said[:-1], without_asking(phrase_of(said.tokens[-1].inner))
    names = conjuncts(inner[inner.after_last("colon") :].strip_start("opens_list"))
    are_values = title.closing("aspect", "facet") and (
        names_a_measure(title) or not all(map(names_a_measure, names))
    )
    is_of_one = are_values or names_a_measure(title[-1:]) or title.has("enumerator")
    return (title, names) if are_columns(names) and not is_of_one else None


def _before_its_rows(clause: Phrase, draft: Draft) -> Listed | None:
    """As in "title, author and price for all our books". "For each store" is a grouping instead."""
    lead = next((one for one in clause.find_all("for_all", start=5)), None)
    names = conjuncts(without_asking(clause[: lead.at])) if lead else []
    if not lead or len(names) < 3 or not are_columns(names) or all(map(names_a_measure, names)):
        return None
    rows = clause[lead.until :]
    if rows.has("comma") or ranks(rows):
        return None
    is_described = rows[: english_noun_end(rows, 0) + 1].has("state", "past", "relative")
    return (rows, names) if is_described or not clause.length_at(lead.at, "each") else None


def _after_a_colon(clause: Phrase, draft: Draft) -> Listed | None:
    colon = clause.find("colon")
    if not colon or clause[colon.until :].has("each", "by", "dates", "wh"):
        return None
    return clause[: colon.at], conjuncts(without_asking(clause[colon.until :]))


def _after_with(clause: Phrase, draft: Draft) -> Listed | None:
    for opening in list(clause.find_all("opens_list", "colon"))[:_MOST_OPENINGS]:
        before, body = clause[: opening.at], clause[opening.until :]
        if clause.length_at(opening.at, "asking") > opening.until - opening.at:
            continue
        body = body.strip_start("the_columns")
        names = conjuncts(without_asking(body))
        if not names or before.has("comparing") or _describes_rows(names, body):
            continue
        # In "orders with a coupon and a tip last week" the window is the report's.
        is_cut_off = before and not before.has("dates") and sum(name.has("dates") for name in names) == 1
        if not is_cut_off and (len(names) > 1 or not before or body.opening("possessive")):
            draft.shows_its_rows |= body[:1].text in ("their", "its")
            return before, names
    return None


def _describes_rows(names: list[Phrase], body: Phrase) -> bool:
    """As "with no orders", "with status Open" and "with over 10 visits" do."""
    first = names[0]
    if (
        first.opening("negator", "each", "pronoun", "dates")
        or body.closing("only")
        or first[1:].has("opens_list")
    ):
        return True
    if first.opening("wh") or (first.is_at(0, "name") and len(names) > 2):
        return False
    return first.has("comparison", "operator", "name", "quoted", "relative", "ranking")


def _english_clause(clause: Phrase, draft: Draft) -> Listed | None:
    asked = without_asking(clause)
    names = conjuncts(asked)
    how = asked.opening("how_many")
    if (
        len(names) == 1
        and how
        and asked.is_at(how, "auxiliary", "negator", "of")
        and asked.has("past", "negator", "state")
    ):
        # "How many were late" counts some of what was counted before.
        return None
    is_bare = draft.has_topic or len(asked) == len(clause)
    if len(names) > 2 and is_bare and are_columns(names) and not asked.has("by", "each"):
        return Phrase(), names
    is_asked = len(names) > 1 or len(asked) < len(clause)
    return (Phrase(), names) if is_asked and _follows_on(clause, names, draft) else None


def _follows_on(clause: Phrase, names: list[Phrase], draft: Draft) -> bool:
    """Bare names are a list once the rows are known."""
    if not draft.has_topic or ranks(clause) or not names:
        return False
    are_measures = all(names_a_measure(name) for name in names if name.has("dates"))
    is_the_reports = names[0].has("dates") and not draft.windows
    if is_the_reports or not (are_measures or len(names) > 2):
        return False
    is_grouped = any(split_groups(name)[0] for name in names if not name.opening("each"))
    is_a_limit = len(names) == 1 and states_a_limit(names[0])
    return not is_grouped and not is_a_limit and all(len(name) <= _LONGEST_NAME for name in names)


def _by_name(clause: Phrase, draft: Draft) -> Listed | None:
    """品牌给名字."""
    verb = clause[:5].find("opens_list", start=1)
    if verb and clause[verb.until :].is_only("bare_name") and draft.has_topic:
        return Phrase(), [clause.without(verb)]
    return None


def _chinese_clause(clause: Phrase, draft: Draft) -> Listed | None:
    said = clause.strip_start("pronoun", "adverb", "only")
    if said.opening("each_row") and (opening := said[:4].find("opens_list")):
        said = said[opening.at :]
    names = conjuncts(without_asking(said.strip_start("opens_list")))
    if any(name.has(*_NOT_IN_A_CHINESE_NAME) for name in names):
        return None
    is_opened = said.opening("opens_list") or clause.opening("only")
    is_closed = clause.strip_end("aspect_mark").closing("closes_list")
    is_enumerated = len(names) > 1 and (not clause.has("de") or clause.has("asking", "closes_list", "window"))
    if (is_opened or is_closed or is_enumerated) and _follows_on(clause, names, draft):
        draft.shows_its_rows |= bool(draft.ranking and clause.has("adds"))
        return Phrase(), names
    is_alone = (
        len(names) > 2
        and not clause.opening("each")
        and ((is_opened and not clause.has("window", "de")) or are_columns(names))
    )
    return _without_a_lone_window(names) if is_alone else None


def _without_a_lone_window(names: list[Phrase]) -> Listed:
    """With no title to give one, the window before the first measure of a list is the report's."""
    dated = [name for name in names if name.has("window")]
    first = next((name for name in names if names_a_measure(name)), None)
    if not first or dated != [first] or not (size := first.opening("window")):
        return Phrase(), names
    return first[:size], [name[size:] if name is first else name for name in names]


def _after_a_verb(clause: Phrase, draft: Draft) -> Listed | None:
    """按支付月份给订单数和实付金额 has no comma before its list."""
    for opening in list(clause.find_all("opens_list", start=2))[:_MOST_OPENINGS]:
        before, names = clause[: opening.at], conjuncts(without_asking(clause[opening.until :]))
        is_after_rows = before.opening("by") or before.closing("rows_shape", "record")
        if is_after_rows and len(names) > 1 and not any(name.has("how_many_zh", "each") for name in names):
            return before, names
    return None


_ENGLISH = (_dated_measures, _in_brackets, _after_a_colon, _after_with, _before_its_rows, _english_clause)
_CHINESE = (_dated_measures, _in_brackets, _by_name, _chinese_clause, _after_a_verb)
