"""Where a noun phrase ends, and where one name of a list ends and the next begins."""

from assetmatch.intake.spec.phrases import Phrase, Span, phrase_of
from assetmatch.intake.spec.wordings import wording

_ENDS_A_NOUN = (
    "dates",
    "comparison",
    "operator",
    "period",
    "negator",
    "each",
    "include_before",
    "exclude_before",
)
_ENDS_A_CHINESE_NOUN = (
    *_ENDS_A_NOUN,
    "now",
    "ranking",
    "how_many_zh",
    "which",
    "who",
    "by",
    "comparing",
    "takes_share",
    "on_average",
    "joins_names",
)


def names_a_measure(phrase: Phrase) -> bool:
    return bool(wording("measure_word").search(phrase.words))


def names_a_column(phrase: Phrase) -> bool:
    """As against a value, or the rows."""
    is_known = wording("identifier", after="$").search(phrase.words) or wording("detail").search(phrase.words)
    words = phrase.dropping("aside")
    return names_a_measure(phrase) or bool(is_known or words.closing("time_noun", "aspect", "facet"))


def names_a_report(phrase: Phrase) -> bool:
    return bool(phrase.closing("report_noun") or wording("english_report", after="$").search(phrase.words))


def is_a_clause(phrase: Phrase) -> bool:
    """Among names, it is something that is said of the report: 作废的不算, "paid ones only", "thanks"."""
    words = phrase.dropping("aside").strip_end("stop")
    if words.is_only("sign_off", "please") or words.opening("whether"):
        return not words.opening("whether")
    if words.opening("only", "exclude_before", "regardless", "leave"):
        is_a_name = (
            words.opening("leave") and words.key_at(len(words) - 1) != "out" and words.key_at(1) != "out"
        )
        return len(words) > 1 and not is_a_name and not names_a_measure(words[-1:])
    if words.is_chinese:
        is_kept = words.closing("include_after", "no_bearing") and words.has("de", "state")
        is_shaped = words.opening("by", "each", "period") and words.closing("group_verb", "one_row", "period")
        return len(words) > 1 and bool(words.closing("exclude_after", "dropped") or is_kept or is_shaped)
    is_cued = words.closing("only", "exclude_after", "include_after") and not wording("basis_part").match(
        words.text
    )
    return len(words) > 1 and bool(is_cued or words.opening("one_row"))


def ends_with_a_scope(phrase: Phrase) -> bool:
    """Its last brackets give a window or a limit on rows, which after a list holds for all of it."""
    if not phrase.is_at(len(phrase) - 1, "aside"):
        return False
    remark = phrase_of(phrase.tokens[-1].inner)
    if wording("basis").search(remark.text) or wording("arithmetic").search(remark.text):
        return False
    return remark.has("dates", "one_row") or any(map(is_a_clause, remark.split("comma")))


def without_asking(phrase: Phrase) -> Phrase:
    """Without the words at either end that only ask, and whoever is said to be asking."""
    phrase = phrase.strip_start("greeting", "mark")
    wants = phrase[:6].find("wants", start=1)
    if wants and phrase[: wants.at].strip_start("determiner").strip_end("adverb").closing("requester"):
        phrase = phrase[wants.until :]
    while length := phrase.opening("asking", "greeting", "mark") or _casual_verb(phrase):
        if _opens_a_name(phrase, length):
            break
        phrase = phrase[length:]
        # What is left of 看下 and 拉个.
        if phrase.key_at(0) in ("下", "个") and not phrase.is_at(1, "de", "aspect_mark"):
            phrase = phrase[1:]
    return phrase.strip_end("trailing", "stop", "comma", "colon", "enumerator")


def _casual_verb(phrase: Phrase) -> int:
    """Its length. Any verb of one character asks when 一下 or 一份 follows it: 瞅一眼, 整一份."""
    sizes = (1, 2, 3) if phrase.is_at(0, "han") else ()
    return next((size for size in sizes if wording("casual_verb").fullmatch(phrase[:size].text)), 0)


def _opens_a_name(phrase: Phrase, length: int) -> bool:
    """As the verb does in "list price", "export date" and 统计日期."""
    is_verb = length == 1 and phrase.tokens[0].is_content
    is_whole = len(phrase) == 2 and phrase.is_at(1, "time_noun", "aspect", "bare_count")
    return bool(phrase.opening("no_shape")) or (is_verb and is_whole and not phrase.is_at(0, "opens_list"))


def english_noun_end(phrase: Phrase, start: int, *, with_of: bool = False) -> int:
    """`with_of` goes on through "day of the week"."""
    at = start
    while at < len(phrase) and not (at > start and phrase.has_gap(at)):
        token = phrase.tokens[at]
        if at > start and (token.key == "'s" or (with_of and token.is_("of"))):
            following = at + 1 + phrase.is_at(at + 1, "determiner")
            end = english_noun_end(phrase[: following + 6], following)
            return end if end > following else at
        if at > start and token.key in ("last", "next") and not phrase.is_at(at + 1, "bare_name"):
            break
        if not token.is_content or token.is_(*_ENDS_A_NOUN) or (at > start and _is_a_verb(phrase, at)):
            break
        at += 1
    return at


def _is_a_verb(phrase: Phrase, at: int) -> bool:
    """As against a participle before its noun, as in "net invoiced value"."""
    if not phrase.is_at(at, "past", "verb") or phrase.is_at(at, "name"):
        return False
    before_a_noun = at + 1 < len(phrase) and phrase.tokens[at + 1].is_content and not phrase.has_gap(at + 1)
    return phrase.is_at(at - 1, "plural") or not before_a_noun or phrase.is_at(at + 1, *_ENDS_A_NOUN)


def chinese_noun_end(phrase: Phrase, start: int) -> int:
    """With no spaces and no endings, a noun is told from the verb or measure after it by its last word."""
    end = start
    while end < len(phrase) and not (
        end > start and (phrase.has_gap(end) or phrase.tokens[end].text == "已")
    ):
        if not phrase.tokens[end].is_content or phrase.length_at(end, *_ENDS_A_CHINESE_NOUN):
            break
        end += 1
    run = phrase[start:end]
    before_a_verb = phrase.is_at(end, "aspect_mark", "how_many_zh")
    if run.closing("thing", "aspect") and not phrase.is_at(end, "aspect_mark"):
        return end
    if first := run.find("thing", "aspect"):
        at = first.until
        while following := run[at:].strip_start("belonging").opening("aspect"):
            at = run.skip(at, "belonging") + following
        return start + at
    if before_a_verb:
        return start + max(len(run.strip_end("complement")) - 1, 0)
    return start + 1 if len(run) > 1 and names_a_measure(run) else start + len(run.strip_end("report_noun"))


def conjuncts(phrase: Phrase) -> list[Phrase]:
    """The names that it lists. "First and last name" is two, and "sales before tax and shipping" is one."""
    parts: list[Phrase] = []
    start = 0
    for joint in _joints(phrase):
        left, right = phrase[start : joint.at], phrase[joint.until : joint.until + 12]
        is_in_a_name = _is_inside_a_name(phrase, joint, left)
        if left and right and (phrase.is_chinese or (_parts_names(left, right) and not is_in_a_name)):
            parts.append(left)
            start = joint.until
    parts = [
        part
        for one in (*parts, phrase[start:])
        if (part := one.strip_start("joins_names").strip_end("comma", "joins_names"))
    ]
    return [_with_shared_head(part, parts[at + 1 : at + 3]) for at, part in enumerate(parts)]


def _joints(phrase: Phrase) -> list[Span]:
    joints: list[Span] = []
    for joint in phrase.find_all("comma", "enumerator", "joins_names"):
        if joints and joints[-1].until == joint.at:
            joints[-1] = Span(joints[-1].at, joint.until)
        elif not phrase.length_at(joint.until, "how_many_zh") or phrase.tokens[joint.at].text != "还有":
            joints.append(joint)
    return joints


def _is_inside_a_name(phrase: Phrase, joint: Span, left: Phrase) -> bool:
    """As "and" is in "days between order and delivery", and in "food and drink category, units, sales"."""
    if not phrase[joint.at : joint.until].is_only("joins_names"):
        return False
    keys = [token.key for token in left]
    if "between" in keys[:-1] and "and" not in keys and left.key_at(len(left) - 1) not in ("them", "two"):
        return not left.has("dates")
    after = phrase[joint.until :]
    following = after[: after.next_of("comma")]
    is_mid_list = len(list(after.find_all("comma"))) > 1 and not after.has("joins_names")
    return is_mid_list and len(left) == 1 and len(following) == 2 and not names_a_column(left)


def _parts_names(left: Phrase, right: Phrase) -> bool:
    if right.opening("wh") and not right.opening("relative"):
        return True
    is_in_basis = wording("basis").search(left[-6:].text) and wording("basis_part").match(right.text)
    are_values = (
        left.is_at(len(left) - 1, "name", "quoted") and right.is_at(0, "name", "quoted") and len(left) > 1
    )
    are_states = left.is_at(len(left) - 1, "past", "state") and len(left.strip_start("determiner")) == 1
    goes_on = left[1:].has("relative") and not right.opening("possessive")
    is_a_clause = right.opening("relative", "auxiliary") and not right.opening("bare_amount")
    return not (is_in_basis or are_values or are_states or goes_on or is_a_clause)


def _with_shared_head(part: Phrase, following: list[Phrase]) -> Phrase:
    if not part.strip_start("determiner").is_only("shares_a_head"):
        return part
    for other in (one.strip_start("determiner") for one in following):
        if other.opening("shares_a_head") and len(other) > 1:
            return part + other[1:]
    return part


def states_a_limit(phrase: Phrase) -> bool:
    """It says which rows are meant, and so is no name of a column."""
    is_a_state = phrase.is_at(0, "state", "past") and phrase.is_at(len(phrase) - 1, "plural", "record")
    return phrase.has("comparison", "operator", "name", "quoted") or bool(phrase.closing("de")) or is_a_state
