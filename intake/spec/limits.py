"""Clauses that a word such as "only", 不含 or 也算 marks as a limit on rows, or as the lack of one."""

from assetmatch.intake.spec.draft import Draft, Kind
from assetmatch.intake.spec.listing import split_list
from assetmatch.intake.spec.nouns import conjuncts, names_a_measure, without_asking
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.statements import add_limit
from assetmatch.intake.spec.wordings import wording


def take_kept(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """Words that lift a limit, or say that there is none."""
    said = clause.strip_start("conjunction", "adverb").strip_end("particle")
    if wording("basis").match(said.text):
        return clause
    includes = said.opening("include_before") or said.closing("no_bearing") or said[-4:].has("include_after")
    if (
        includes
        and not said.has("exclude_before", "only")
        and not said.closing("exclude_after")
        and not _lists_names(said, kind)
    ):
        span = Span(0, len(clause))
    elif found := clause.find("regardless"):
        is_aside = kind != "chat" or not _asks(clause[: found.at])
        span = Span(
            0 if is_aside else found.at,
            clause.after_last("de") if _asks(clause[found.until :]) and clause.has("de") else len(clause),
        )
    elif found := clause.find("any_status"):
        span = found
    else:
        return clause
    draft.kept.append(clause[span.at : span.until].text)
    return clause.without(span)


def _lists_names(clause: Phrase, kind: Kind) -> bool:
    """As "including name and email" and 单号、金额都要 do."""
    if kind != "chat" or clause.has("state", "past", "relative"):
        return False
    return (len(conjuncts(clause)) > 1 and not clause.has("counts_as")) or _asks(clause)


def _asks(phrase: Phrase) -> bool:
    return names_a_measure(phrase) or phrase.has("how_many_zh", "each", "period")


def take_exclusion(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    found = _left_out(clause) or _excluded_after(clause) or _excluded_before(clause, kind)
    if not found:
        return clause
    span, excluded = found
    add_limit(excluded, draft, negated=True)
    return clause.without(span).strip_end("conjunction", "comma")


def _left_out(clause: Phrase) -> tuple[Span, Phrase] | None:
    """ "Leave voided invoices out"."""
    said = clause.strip_end("trailing")
    verb = said.find("leave")
    if verb and said[-1:].text == "out" and verb.until < len(said) - 1:
        return Span(verb.at, len(clause)), said[verb.until : -1]
    return None


def _excluded_after(clause: Phrase) -> tuple[Span, Phrase] | None:
    for cue in clause.find_all("exclude_after", "dropped", "not_listed", start=1):
        after, before = clause[cue.until :], clause[: cue.at].strip_end("auxiliary", "adverb")
        is_last = not after.strip_start("trailing", "inside").has_content or after.opening("preposition")
        if is_last and before.has_content and not before.closing("pronoun", "asking"):
            return Span(0, len(clause)), before.strip_start("conjunction", "asking")
    return None


def _excluded_before(clause: Phrase, kind: Kind) -> tuple[Span, Phrase] | None:
    said = clause.strip_start("conjunction", "adverb", "pronoun")
    first = said[:1].text.lower()
    is_denied = first == "no" or (
        first == "not" and said.closing("plural") and not said.opening("exclude_before")
    )
    lead = said.opening("drops") or int(bool(is_denied) and not said.has("dates"))
    if 0 < lead < len(said) and (kind != "title" or is_denied):
        return Span(0, len(clause)), said[lead:]
    for cue in clause.find_all("exclude_before"):
        after = clause[cue.until :]
        if not after or wording("basis").match(clause[cue.at : cue.at + 6].text):
            continue
        # "Customers without orders" are those that have none.
        if clause.tokens[cue.at].key == "without" and cue.at > 0 and not after[:4].has("past", "state"):
            continue
        end = after.next_of("by", "each", "period") if kind in ("chat", "title") else len(after)
        if kind == "chat" and after.has("de") and _asks(after[after.after_last("de") :]):
            end = after.after_last("de")
        return Span(cue.at, cue.until + end), after[:end].strip_end("trailing")
    return None


def take_only(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    said = clause.strip_start("conjunction", "pronoun").strip_end("trailing")
    if not said.is_chinese:
        said = said.strip_start("asking") if not said.opening("only") else said
    start, end = said.opening("only"), 0 if said.is_chinese else said.closing("only")
    if not (start or end):
        return clause
    limit = said[start : len(said) - end].strip_start("describes", "include_before", "asking")
    limit = limit[:-1] if limit[-1:].text == "count" and kind != "chat" else limit
    if kind == "chat" and start and _are_names(said, limit, draft):
        return clause
    if (
        ranks(limit)
        or (kind == "title" and end)
        or (kind == "chat" and not draft.has_topic and (_asks(limit) or limit.has("rows_shape")))
        or limit.has("how_many", "how_many_zh")
    ):
        return limit
    add_limit(limit, draft)
    draft.has_only = True
    return Phrase()


def _are_names(clause: Phrase, limit: Phrase, draft: Draft) -> bool:
    """ "Just the names" and 只要单号和金额 list columns, and 只要华东 does not."""
    names = split_list(clause, draft)[1]
    if clause.tokens[0].key == "just" or (
        clause.is_chinese and len(names) > 1 and not limit.has("de", "state")
    ):
        return bool(names) and (clause.tokens[0].key == "just" or any(map(_is_a_column, names)))
    return bool(names) and all(map(_is_a_column, names))


def _is_a_column(name: Phrase) -> bool:
    name = without_asking(name)
    return bool(name.closing("bare_name", "bare_count", "bare_amount", "time_noun")) or (
        name.is_chinese and names_a_measure(name)
    )
