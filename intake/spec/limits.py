"""Clauses that a word such as "only", 不含 or 也算 marks as a limit on rows, or as the lack of one."""

from assetmatch.intake.spec.draft import Draft, Kind
from assetmatch.intake.spec.listing import split_list
from assetmatch.intake.spec.nouns import conjuncts, names_a_measure, without_asking
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.statements import add_limit
from assetmatch.intake.spec.wordings import wording

Excluded = tuple[Span, Phrase]
"""The place of an exclusion, and the words for what it leaves out."""


def take_kept(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """Words that lift a limit, or say that there is none."""
    span = (
        _included(clause, kind)
        or _also(clause)
        or _either_way(clause)
        or _regardless(clause, kind)
        or clause.find("any_status")
    )
    if not span:
        return clause
    draft.kept.append(clause[span.at : span.until].text)
    return clause.without(span)


def _included(clause: Phrase, kind: Kind) -> Span | None:
    said = clause.strip_start("conjunction", "adverb").strip_end("particle")
    if not (said.opening("include_before") or said.closing("no_bearing") or said[-4:].has("include_after")):
        return None
    if (
        said.has("exclude_before", "only")
        or said.closing("exclude_after")
        or wording("basis").match(said.text)
    ):
        return None
    return None if kind == "chat" and _lists_names(said) else Span(0, len(clause))


def _also(clause: Phrase) -> Span | None:
    """As in "revenue including cancelled orders"."""
    cue = clause.find("include_before", start=1)
    if (
        not cue
        or clause.is_chinese
        or not clause.is_at(clause.skip(cue.until, "determiner"), "state", "past")
    ):
        return None
    end = clause.next_of("by", "each", "period", "window", start=cue.until)
    is_rows = clause[:end].strip_end("preposition", "determiner").closing("plural", "pronoun")
    return Span(cue.at, end) if is_rows and not clause[cue.until : end].has("comma") else None


def _either_way(clause: Phrase) -> Span | None:
    """As in "paying or not"."""
    if not (length := clause.closing("or_not")) or len(clause) == length:
        return None
    whether = next((at for at, token in enumerate(clause) if token.key == "whether"), None)
    if whether is not None and clause[:whether].closing("by", "joins_names", "asking"):
        return None
    return Span(0 if len(clause) <= length + 3 else whether or len(clause) - length - 1, len(clause))


def _regardless(clause: Phrase, kind: Kind) -> Span | None:
    """It may stand within a request, as in "revenue regardless of status" and 不分渠道的销售额."""
    if not (found := clause.find("regardless")):
        return None
    at = found.at if kind == "chat" and _asks(clause[: found.at]) else 0
    after = clause[found.until :]
    return Span(at, clause.after_last("de") if after.has("de") and _asks(after) else len(clause))


def _lists_names(clause: Phrase) -> bool:
    """As "including name and email" and 单号、金额都要 do."""
    if clause.has("state", "past", "relative"):
        return False
    return (len(conjuncts(clause)) > 1 and not clause.has("counts_as")) or _asks(clause)


def _asks(phrase: Phrase) -> bool:
    return names_a_measure(phrase) or phrase.has("how_many_zh", "each", "period")


def take_exclusion(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    found = (
        _left_out(clause)
        or _apart_from(clause)
        or _cued_after(clause)
        or _denied(clause, kind)
        or _cued_before(clause, kind)
    )
    if not found:
        return clause
    span, excluded = found
    add_limit(excluded, draft, negated=True)
    return clause.without(span).strip_end("conjunction", "comma")


def _left_out(clause: Phrase) -> Excluded | None:
    """As in "leave voided invoices out"."""
    verb = clause.find("leave")
    said = clause[verb.until :].strip_end("trailing") if verb else Phrase()
    is_left_out = len(said) > 1 and said.key_at(len(said) - 1) == "out"
    return (Span(verb.at, len(clause)), said[:-1]) if verb and is_left_out else None


def _apart_from(clause: Phrase) -> Excluded | None:
    """除了北京以外, anywhere in a clause."""
    lead = clause.find("apart_from")
    end = clause.find("apart_from_end", start=lead.until + 1) if lead else None
    if not (lead and end) or clause[end.until :].has("besides"):
        return None
    return Span(lead.at, clause.skip(end.until, "de")), clause[lead.until : end.at]


def _cued_after(clause: Phrase) -> Excluded | None:
    for cue in clause.find_all("exclude_after", "dropped", "not_listed", start=1):
        before, after = clause[: cue.at].strip_end("auxiliary", "adverb"), clause[cue.until :]
        is_last = not after.strip_start("trailing", "inside").has_content or after.opening("preposition")
        if is_last and before.has_content and not before.closing("pronoun", "asking"):
            return Span(0, len(clause)), before.strip_start("conjunction", "asking")
    return None


def _denied(clause: Phrase, kind: Kind) -> Excluded | None:
    """As in "no test orders" and "drop the voids", which exclude only as a whole clause."""
    said = clause.strip_start("conjunction", "adverb", "pronoun")
    is_not = said.key_at(0) == "not" and said.closing("plural") and not said.opening("exclude_before")
    if (said.key_at(0) == "no" or is_not) and not said.has("dates"):
        lead = 1
    else:
        lead = said.opening("drops") if kind != "title" else 0
    return (Span(0, len(clause)), said[lead:]) if 0 < lead < len(said) else None


def _cued_before(clause: Phrase, kind: Kind) -> Excluded | None:
    for cue in clause.find_all("exclude_before"):
        after = clause[cue.until :]
        # "Customers without orders" are those that have none.
        is_a_lack = clause.key_at(cue.at) == "without" and cue.at > 0 and not after[:4].has("past", "state")
        if not after or is_a_lack or wording("basis").match(clause[cue.at : cue.at + 6].text):
            continue
        end = after.next_of("by", "each", "period") if kind in ("chat", "title") else len(after)
        if kind == "chat" and after.has("de") and _asks(after[after.after_last("de") :]):
            end = after.after_last("de")
        return Span(cue.at, cue.until + end), after[:end].strip_end("trailing")
    return None


def take_only(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    said = clause.strip_start("conjunction", "pronoun").strip_end("trailing")
    if not said.is_chinese and not said.opening("only"):
        said = said.strip_start("asking")
    start, end = said.opening("only"), 0 if said.is_chinese else said.closing("only")
    if not (start or end):
        return clause
    limit = said[start : len(said) - end].strip_start("describes", "include_before", "asking")
    if kind == "chat" and start and _are_names(said, draft):
        return clause
    if _is_the_request(limit, kind, draft) or (kind == "title" and end):
        return limit
    add_limit(limit[:-1] if limit.key_at(len(limit) - 1) == "count" else limit, draft)
    draft.has_only = True
    return Phrase()


def _is_the_request(limit: Phrase, kind: Kind, draft: Draft) -> bool:
    """As in 只看华东的销售额 and "only the top 10"."""
    is_first = kind == "chat" and not draft.has_topic and (_asks(limit) or limit.has("rows_shape"))
    return is_first or ranks(limit) or limit.has("how_many", "how_many_zh")


def _are_names(clause: Phrase, draft: Draft) -> bool:
    """The words "just the names" and 只要单号和金额 list columns, and 只要华东 does not."""
    names = split_list(clause, draft)[1]
    if not names or clause.key_at(0) == "just":
        return bool(names)
    is_plain = clause.is_chinese and not clause.has("de", "state")
    return (any if is_plain else all)(map(_is_a_column, names))


def _is_a_column(name: Phrase) -> bool:
    name = without_asking(name)
    is_a_measure = name.is_chinese and names_a_measure(name)
    return is_a_measure or bool(name.closing("bare_name", "bare_count", "bare_amount", "time_noun"))
