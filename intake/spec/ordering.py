"""What a clause ranks, by what, and how many it keeps."""

from msgspec.structs import replace

from assetmatch.intake.spec.draft import Draft
from assetmatch.intake.spec.merging import has_term
from assetmatch.intake.spec.model import Doubt, Ranking
from assetmatch.intake.spec.nouns import chinese_noun_end, english_noun_end, names_a_measure
from assetmatch.intake.spec.numerals import COUNT, number
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.rankings import IN_TIME, directions
from assetmatch.intake.spec.wordings import pattern, wording

Basis = tuple[str, Span]
"""What it is ranked by, and the place of the words that say so."""

_NOTHING = Span(0, 0)
_DIRECTIONS = frozenset(directions(True) + directions(False))
_MEASURED_BY = {"expensive": "price", "cheapest": "price", "最贵": "价格", "最便宜": "价格"}
_MEASURED_BY |= {"grossing": "revenue", "earning": "revenue"}


def ranks(clause: Phrase) -> bool:
    """A superlative alone, as in "highest price", is an aggregation and no ranking."""
    cues = list(clause.find_all("ranking"))
    if clause.has("sort_verb") and (cues or clause.has("by")):
        return True
    return any(_is_explicit(clause, cue.at) or _selects(clause, cue.at) for cue in cues[:4])


def _is_explicit(clause: Phrase, cue: int) -> bool:
    token = clause.tokens[cue]
    has_limit = token.ranking and token.ranking.limit
    return bool(has_limit) or token.key == "top" or token.key in _DIRECTIONS or token.is_("judging")


def _selects(clause: Phrase, cue: int) -> bool:
    """As in "the store with the most sales" and 销量最高的门店, or after "which"."""
    before = clause[:cue]
    if clause.is_chinese:
        is_of_a_thing = clause[cue + 1 :].opening("de") and not names_a_measure(clause[cue + 1 :])
        return clause.has("which", "who") or bool(is_of_a_thing and before.has_content)
    if before.strip_end("determiner")[-1:].text in ("with", "has", "have", "had"):
        return True
    is_by_a_measure = clause.has("by") and names_a_measure(clause[clause.next_of("by") :])
    return any(token.key in ("which", "who") for token in before) or is_by_a_measure


def take_ranking(clause: Phrase, draft: Draft) -> Phrase:
    """The clause without the words of its ranking. What it ranks stays, since it describes the rows."""
    cues = list(clause.find_all("ranking"))
    ranking = _with_cues(draft.ranking or Ranking(), clause, draft)
    thing = _chinese_thing(clause, cues) if clause.is_chinese else _english_thing(clause, cues)
    by, spent = _stated_basis(clause) or _basis_beside(clause, cues, thing)
    draft.fallback_measure = draft.fallback_measure or _hinted_measure(clause, cues)
    noun = clause[thing.at : thing.until]
    if len(noun) > 1 and pattern(COUNT).fullmatch(noun[:1].text):
        ranking = replace(ranking, limit=int(number(noun[:1].text)))
        noun, cues = noun[1:], [*cues, Span(thing.at, thing.at + 1)]
    if clause.has("who") and (clause.is_chinese or clause.strip_start("asking", "greeting").opening("who")):
        draft.who = "姓名" if clause.is_chinese else "name"
    draft.asks_for_one |= _asks_for_one(clause, noun)
    by = _MEASURED_BY.get(by, by)
    if not (by or ranking.by) and any(
        one.key in _DIRECTIONS and pattern(IN_TIME).search(one.key) for one in clause
    ):
        by = "时间" if clause.is_chinese else "date"
    if by and ranking.by and not (has_term(by, ranking.by) or has_term(ranking.by, by)):
        draft.doubts.append(Doubt(f"{ranking.by} / {by}", "two_rankings"))
        by = ""
    draft.ranking = replace(ranking, by=by or ranking.by)
    draft.thing = draft.thing or noun.strip_start("ranking_filler", "how_many_zh").words
    rest = clause.without(*cues, spent).strip_end("trailing")
    rest = rest.dropping("the_report") if rest.has("sort_verb") else rest
    return rest.dropping("sort_verb", "which", "who", "ranking_filler")


def _with_cues(ranking: Ranking, clause: Phrase, draft: Draft) -> Ranking:
    for token in clause:
        if not (cue := token.ranking):
            continue
        is_other_end = cue.descending not in (None, ranking.descending)
        if cue.limit and ranking.limit and (is_other_end or cue.limit != ranking.limit):
            draft.doubts.append(Doubt(f"{draft.ranking_cue} / {token.text}", "two_rankings"))
            continue
        # In "lowest first, top 10" the later cue only counts.
        only_counts = cue.descending is None or (cue.descending and token.key.startswith(("top", "前", "取")))
        descending = ranking.descending if only_counts else bool(cue.descending)
        ranking = replace(ranking, descending=descending, limit=cue.limit or ranking.limit)
        draft.ranking_cue = token.text
    return ranking


def _hinted_measure(clause: Phrase, cues: list[Span]) -> str:
    """What "best-selling" and "spent the most" rank by."""
    if clause.has("judging"):
        return "销量" if clause.is_chinese else "units sold"
    if not cues or clause.tokens[cues[-1].at].key not in ("most", "least"):
        return next((by for word, by in _MEASURED_BY.items() if word in clause.text), "")
    verbs = [token.text for token in clause[: cues[-1].at] if token.is_("past", "verb")]
    if not verbs:
        return ""
    is_of_money = wording("money_verb").fullmatch(verbs[-1])
    return f"{verbs[-1]} amount" if is_of_money else f"number of times {verbs[-1]}"


def _asks_for_one(clause: Phrase, noun: Phrase) -> bool:
    if not clause.is_chinese:
        return not noun.closing("plural") if noun else clause.has("who") and not clause.has("plural")
    return clause.has("which", "who") or (bool(noun) and not clause.has("which_ones", "report_noun"))


def _stated_basis(clause: Phrase) -> Basis | None:
    """按销售额, "by revenue"."""
    for lead in clause.find_all("by", "sort_verb"):
        start, end = _chinese_by(clause, lead) if clause.is_chinese else _english_by(clause, lead)
        end += end > start and clause.is_at(end, "aside")
        by = clause[start:end].strip_end("de")
        if by.has_content and not by.has("ranking") and not (by.has("name") and not by.text.isupper()):
            return by.text, Span(lead.at, end)
    return None


def _chinese_by(clause: Phrase, lead: Span) -> Span:
    end = clause.next_of("sort_verb", "ranking", "group_verb", start=lead.until + 1)
    is_a_grouping = clause.length_at(end, "group_verb") and not clause.length_at(end, "sort_verb")
    return Span(lead.until, end) if clause.length_at(lead.at, "by") and not is_a_grouping else _NOTHING


def _english_by(clause: Phrase, lead: Span) -> Span:
    start = clause.skip(lead.until, "determiner", "by")
    end = english_noun_end(clause[: clause.next_of("ranking", start=start + 1)], start, with_of=True)
    end += clause.is_at(end, "past") and not clause.has_gap(end)
    is_sorted = clause.length_at(lead.at, "sort_verb")
    if is_sorted and "by" not in clause[lead.at : start].text and clause.has("by"):
        return _NOTHING
    # In "sales by region, highest first" the region is a grouping.
    is_a_grouping = names_a_measure(clause[: lead.at]) and not names_a_measure(clause[start:end])
    return _NOTHING if is_a_grouping and not is_sorted else Span(start, end)


def _basis_beside(clause: Phrase, cues: list[Span], thing: Span) -> Basis:
    if not cues or clause.has("judging"):
        return "", _NOTHING
    if clause.is_chinese:
        return _basis_before(clause, cues[0] if thing.at >= cues[0].until else cues[-1], thing)
    cue = cues[-1]
    if thing.at >= cue.until:
        # "Most viewed articles".
        return clause[cue.until : thing.at].words, Span(cue.until, thing.at)
    noun = clause[cue.until : english_noun_end(clause, cue.until, with_of=True)]
    is_counted = clause.tokens[cue.at].key in ("most", "fewest") and noun.closing("plural")
    words = f"number of {noun.words}" if is_counted and not names_a_measure(noun) else noun.words
    return words, Span(cue.until, cue.until + len(noun))


def _basis_before(clause: Phrase, cue: Span, thing: Span) -> Basis:
    before = clause[: cue.at].strip_end("sort_verb", "particle", "adverb", "complement")
    start = max(before.after_last("particle", "mark", "ranking", "adverb"), before.after_last_gap())
    start = max(start, thing.until if thing.until <= cue.at else 0)
    by, superlative = before[start:].strip_start("asking"), clause.tokens[cue.at].text[:2]
    if not by or not (names_a_measure(by) or superlative.startswith("最")):
        return "", _NOTHING
    if clause.key_at(cue.at - 1) == "得" and len(by) > 1 and names_a_measure(by.strip_end("complement")[:-1]):
        # In 服务费收得最多 the verb adds nothing to the measure.
        return by.strip_end("complement")[:-1].words, Span(start, cue.at)
    is_counted = superlative in ("最多", "最少") and not names_a_measure(by)
    words = by.words.removesuffix("得")
    if is_counted and wording("money_verb", after="$").search(words):
        return f"{words.removesuffix('钱')}金额", Span(start, cue.at)
    return f"{words}数" if is_counted else words, Span(
        start, cue.at if clause.key_at(cue.at - 1) == "得" else len(before)
    )


def _english_thing(clause: Phrase, cues: list[Span]) -> Span:
    """As in "top 10 products", "which customers" and "the ten customers we billed the most"."""
    verb = clause.find("sort_verb")
    if verb and clause.key_at(verb.at) == "rank" and not cues:
        start = clause.skip(verb.until, "determiner")
        return Span(start, english_noun_end(clause, start))
    if not cues:
        return _NOTHING
    cue, before = clause.tokens[cues[0].at], clause[: cues[0].at]
    which = before.find("which")
    has_limit = cue.ranking and cue.ranking.limit
    if which and not clause.is_at(which.until, "auxiliary"):
        start = which.until
    elif before.closing("determiner") and before.strip_start("asking").has_content and not has_limit:
        start = before.skip(0, "asking")
    elif cue.key in _DIRECTIONS:
        return _NOTHING
    else:
        # The word after "most" says by what.
        start = cues[0].until + cue.key.endswith(("most", "least"))
    start = clause.skip(start, "of", "determiner", "ranking", "conjunction")
    is_a_name = clause.is_at(start, "bare_name")
    end = english_noun_end(clause[: clause.next_of("ranking", start=start + 1)], start, with_of=is_a_name)
    return Span(start, end) if end > start else _NOTHING


def _chinese_thing(clause: Phrase, cues: list[Span]) -> Span:
    """As in 最高的5位医生, 哪个门店 and 商品销量TOP10."""
    for lead in clause.find_all("which", "ranking"):
        start = clause.skip(lead.until, "de", "determiner")
        end = chinese_noun_end(clause, start)
        if end > start and not names_a_measure(clause[start:end]) and not clause.is_at(start, "sort_verb"):
            return Span(start, end)
    before = clause[: cues[0].at] if cues else Phrase()
    first = before.find("thing", "aspect")
    if first and not before.has("by", "de") and clause.tokens[cues[0].at].key not in _DIRECTIONS:
        return Span(before.skip(0, "asking"), first.until)
    return _NOTHING
