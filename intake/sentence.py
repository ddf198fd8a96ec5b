"""One line of text as a requirement. No model is used: a question's fields are found while matching."""

import re

from assetmatch.intake.filters import read_filters
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.names import LONGEST_NAME, OPTIONAL, distinct, length, masked, read_name, split_list
from assetmatch.intake.scope import (
    COMPARISON,
    CONDITION_LABEL,
    RESTRICTION,
    TIME_LABEL,
    TIME_RANGE,
    find_time_range,
)

_LABEL = re.compile(
    r"(?:^|(?<=[，,。；;!！?？\n])|(?<=\. ))([^，,。；;:：、!！?？\n()（）]{0,80}?)"
    r"(?:：|(?<!\d):(?!//)|:(?![\d/]))"
)
_ANNOUNCES_FIELDS = re.compile(
    r"(?:(?:我们?|另外|还|也)?(?:需要|所需|想要|输出|展示|包含|包括|可选|必需|必填|统计|分析)?的?"
    r"(?:以下|如下)?"
    r"(?:字段|欄位|指标|指標|维度|維度|数据项)|(?:我们?|还)?(?:需要|想要|输出|包含|包括|可选)"
    r"|\b(?:(?:(?:we |i )?need |required |optional |wanted |with )?(?:the following |these |the )?"
    r"(?:fields|columns|metrics|measures|dimensions)(?: needed| wanted| required)?|(?:we |i )?needs?"
    r"|optional))(?:如下|有)?$",
    re.IGNORECASE,
)
_NOT_A_LIST = re.compile(r"[?？\"“《]|哪|什么|多少|^(?:what|which|who|how|when|where|among)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[。!！]|\.(?:\s+|$)")


def read_sentence(id: str, text: str, source: str = "") -> Requirement:
    filters, rest = read_filters(text)
    title, wanted, time_range, conditions = "", list[Wanted](), "", list[str]()
    for lead, label, body in _labelled_parts(rest):
        announced = _ANNOUNCES_FIELDS.search(label)
        if not announced and TIME_LABEL.search(label):
            time_range = _SENTENCE_END.split(body)[0].strip(" ，,；;")
        elif not announced and CONDITION_LABEL.search(label):
            conditions += [
                part.strip(" ，,.") for part in re.split(r"[；;。，]|, ", body) if part.strip(" ，,.")
            ]
        else:
            fields, limits = _read_list(body, optional=bool(OPTIONAL.search(label)))
            if announced or (len(fields) > 1 and not _NOT_A_LIST.search(rest) and _is_bare(label, body)):
                if not wanted:
                    title = (lead + label[: announced.start() if announced else None]).strip(" ，,。.；;")
                wanted += fields
                conditions += limits
    if not wanted:
        title, conditions = "", []
    time_range = time_range or find_time_range(rest)
    return Requirement(
        id, text, title, source, distinct(wanted), tuple(filters), time_range, tuple(conditions)
    )


def _labelled_parts(text: str) -> list[tuple[str, str, str]]:
    """For each `label: body`, also the text that stands before the first of them."""
    if ":" not in text and "：" not in text:
        return []
    labels = list(_LABEL.finditer(text))
    parts = []
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        *before, words = label[1].rsplit(". ", 1)
        body = text[label.end() : following.start() + following[1].rfind(". ") + 1 if following else None]
        lead = text[: label.start()] + "".join(before) + " " if label is labels[0] else ""
        parts.append((lead, words.strip(), body.strip()))
    return parts


def _is_bare(label: str, body: str) -> bool:
    """A short title and then a list, as against a sentence with a colon in a name that it quotes."""
    return length(label) <= LONGEST_NAME and ("、" in body or (length(label) <= 4 and "," in body))


def _read_list(body: str, *, optional: bool) -> tuple[list[Wanted], list[str]]:
    listed, *after = _SENTENCE_END.split(body)
    fields, conditions = [], []
    for item in split_list(listed):
        field = read_name(item)
        if RESTRICTION.match(item) or COMPARISON.search(masked(item)):
            conditions.append(item)
        elif field.name and not TIME_RANGE.fullmatch(field.name):
            fields.append(Wanted(field.name, field.required and not optional, definition=field.definition))
    # Clauses of prose are mostly long. In a list only the odd name is, and it is still wanted.
    if 3 * sum(length(field.name) > LONGEST_NAME for field in fields) >= len(fields) > 0:
        return [], []
    clauses = (clause.strip() for sentence in after for clause in re.split("[，,；;]", sentence))
    return fields, conditions + [one for one in clauses if RESTRICTION.match(one) or COMPARISON.search(one)]
