"""Stored values that an English description lists: "One of open, paid or void"."""

import re

_LONGEST_COMMENT = 4000
_QUOTES = " \t\n'\"`"
_ENUMERATION = re.compile(r"(?:^|[(:] ?)([^():.;]+)\)?\.?$")
_EXAMPLES = re.compile(r"\b(?:e\.?g|such as|like|for example|etc)\b", re.IGNORECASE)
_BULLET = re.compile(
    r"(?:^|\s)[-*•]\s+[`'\"*]*([A-Za-z][\w\-]{0,39})[`'\"*]*\s?(?::|\s[-–—]\s|(?=\s[-*•]\s|$))"
)
_QUOTED = re.compile(r"(?<!\w)([`'\"])(\w[\w \-]{0,39})\1(?!\w)")
_QUOTED_LIST = re.compile(
    r"(?:[`'\"][\w \-]{1,40}[`'\"](?:,? (?:or|and) |, ?|\s?[/|]\s?)){1,60}[`'\"][\w \-]{1,40}[`'\"]"
)
_INTRODUCED = re.compile(
    r"\b(?:values?(?: include| are| is| can be)?|one of|either|can be|type of \w+|status of \w+)\W{0,3}$",
    re.IGNORECASE,
)
_SENTENCE_LIST = re.compile(
    r"\b(?:values(?: include| are| can be|(?=:))|one of(?: the following)?|either|can be):? "
    r"((?:[^.;()]|\([^()]*\))+)",
    re.IGNORECASE,
)
_GLOSS = re.compile(r"\s?\([^()]*\)")
_NEXT_ITEM = re.compile(r",? (?:or|and) |, ?|\s?[/|]\s?")
_STORED_TEXT = re.compile(r"[\w\-+]+(?: [A-Z0-9][\w\-]*){0,2}|[a-z]+ [a-z]+")
_PROSE = re.compile(
    r"(?:an?|the|this|that|be|ie|eg|its|their|by|in the|when|if|as|depending|which|used|set) ", re.IGNORECASE
)


def find_listed(comment: str) -> tuple[str, ...]:
    """Stored values that a long English description lists, as bullets, in quotes or in a sentence."""
    comment = comment[:_LONGEST_COMMENT]
    if len(bullets := _BULLET.findall(comment)) > 1:
        return tuple(dict.fromkeys(bullets))
    for run in _QUOTED_LIST.finditer(comment):
        if _INTRODUCED.search(comment[max(0, run.start() - 40) : run.start()].rstrip()):
            return tuple(dict.fromkeys(value for _, value in _QUOTED.findall(run[0])))
    for sentence in _SENTENCE_LIST.finditer(comment):
        # "It can be edited or removed" lists no values.
        fewest = 3 if sentence[0].lower().startswith("can be") else 2
        if len(values := _values(sentence[1])) >= fewest:
            return values
    return ()


def find_enumerated(comment: str) -> tuple[str, ...]:
    """`new|open|closed`, or a closing bracket of values. Only a category's comment can be read so."""
    comment = comment[:_LONGEST_COMMENT]
    found = _ENUMERATION.search(comment) if comment.isascii() and not _EXAMPLES.search(comment) else None
    values = _values(found[1]) if found else ()
    is_list = len(values) > 2 or (found and not any(" " in value for value in values))
    return values if is_list and not any(map(str.isdigit, values)) else ()


def _values(listing: str) -> tuple[str, ...]:
    """Of "One of open (unpaid), paid or void, as the bank reports it"."""
    text = _GLOSS.sub("", listing).strip()
    if last := re.search(r" (?:or|and) [^,]*", text):
        text = text[: last.end()]
    items = [item.strip(_QUOTES) for item in _NEXT_ITEM.split(text)]
    values = tuple(dict.fromkeys(item for item in items if item not in ("etc", "null", "NULL")))
    are_values = all(_STORED_TEXT.fullmatch(value) and not _PROSE.match(value) for value in values)
    return values if are_values and len(values) > 1 else ()
