"""Whether a column holds the kind of value that is asked for: a time, a name, an id, money or a count."""

from assetmatch.catalogs.structure.model import Column
from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.fit_overlap import Overlap, Phrase
from assetmatch.matcher.binding.terms import ALIKE, COUNTS, IDENTIFIERS, SAME, TIMES, Term, TermReader
from assetmatch.matcher.binding.units import SECONDS, duration_asked, is_physical

_LIKELY, _UNLIKELY = 0.9, 0.3
_ONLY_CALLED_A_TIME = _TOTAL_FOR_A_UNIT_PRICE = 0.8
_ATTRIBUTE_FOR_A_NUMBER, _ANOTHER_ATTRIBUTE = 0.7, 0.5
_ID_FOR_A_NAME, _ID_FOR_A_THING, _CODED_ID_FOR_A_THING = 0.45, 0.72, 0.97
_UNNAMED_FLAG, _UNASKED_RATE = 0.35, 0.7
_HOW_MANY = ("数", "个数", "数目", "count")


def is_number(column: Column) -> bool:
    """It can be aggregated: it is a measure, or an attribute that may be numeric."""
    return column.role == "measure" or (column.role == "attribute" and column.type in ("number", "unknown"))


def goes_without_saying(head: Term, label: Label) -> bool:
    """省份 holds 省份名称, `phone` a phone number, and `tax` a tax amount."""
    column = label.column
    if head.kind == "name":
        return column.role in ("attribute", "code") and label.kind not in IDENTIFIERS
    if head.kind in ("number", "code"):
        return column.role == "attribute" and not label.kind
    if head.kind in TIMES:
        return column.role == "time" or column.unit in SECONDS
    return head.kind in ("amount", "count", "pieces") and column.role == "measure" and not label.kind


def kind_fit(phrase: Phrase, overlap: Overlap, reader: TermReader) -> float:
    """1 if the column holds the kind of value that the phrase's head asks for, and 0 if it cannot."""
    by_role = _role_fit(phrase.head, overlap)
    return by_role * _unit_fit(phrase, overlap, reader) if by_role else 0


def _role_fit(head: Term, overlap: Overlap) -> float:
    if head.kind in TIMES:
        return _as_a_time(head, overlap)
    if head.kind == "name":
        return _as_a_name(overlap)
    if head.kind in IDENTIFIERS:
        return _as_an_identifier(overlap)
    if head.kind:
        return _as_a_number(head, overlap)
    return _as_a_thing(overlap)


def _is_identifier(overlap: Overlap) -> bool:
    return overlap.kind in IDENTIFIERS or overlap.label.column.role == "key"


def _as_a_time(head: Term, overlap: Overlap) -> float:
    """For "order date", or "handling time", which may be a duration."""
    column = overlap.label.column
    if column.role == "time":
        return 1
    if head.kind == "time" and column.role == "measure" and column.unit in SECONDS:
        return _LIKELY
    return _ONLY_CALLED_A_TIME if overlap.kind in TIMES else 0


def _as_a_name(overlap: Overlap) -> float:
    """For "store name"."""
    if overlap.label.column.role in ("time", "measure", "flag"):
        return 0
    return _ID_FOR_A_NAME if _is_identifier(overlap) else 1


def _as_an_identifier(overlap: Overlap) -> float:
    """For "invoice number"."""
    if _is_identifier(overlap) or overlap.label.kind in IDENTIFIERS:
        return 1
    kinds = [overlap.kind, *(spelling[-1].kind for spelling in overlap.label.spellings)]
    if overlap.label.column.role not in ("attribute", "code") or overlap.kind or "name" in kinds:
        return 0
    if not overlap.unsaid:
        return _LIKELY
    return _ANOTHER_ATTRIBUTE if max(overlap.own) >= SAME else 0


def _as_a_number(head: Term, overlap: Overlap) -> float:
    """For an amount, a count or a rate."""
    column = overlap.label.column
    if head.kind == "rate" and overlap.kind != "rate" and column.unit != "percent":
        return _LIKELY if column.additivity == "none" and not (overlap.kind or column.unit) else 0
    if column.role == "measure" or overlap.kind == head.kind:
        return 1
    return _ATTRIBUTE_FOR_A_NUMBER if is_number(column) else 0


def _as_a_thing(overlap: Overlap) -> float:
    """For words that name no kind, such as "store": its name serves better than its id."""
    column, kind = overlap.label.column, overlap.kind
    if column.role == "time":
        is_named = max(overlap.own) >= SAME and overlap.is_whole and not kind
        is_spelled_out = len(overlap.own) > 1 and min(overlap.own) >= SAME and not overlap.unsaid
        return _LIKELY if is_named or is_spelled_out else _UNLIKELY
    if column.role == "flag":
        return 1 if max(overlap.own) >= SAME else _UNNAMED_FLAG
    is_bare_key = column.role == "key" and not kind and (overlap.is_link or column.type == "number")
    if kind == "number" and column.role == "attribute" and min(overlap.own) >= SAME:
        return _LIKELY
    if kind in IDENTIFIERS or is_bare_key:
        return _CODED_ID_FOR_A_THING if column.codes else _ID_FOR_A_THING
    if kind == "rate":
        return _UNASKED_RATE
    return 1 if kind in ("", "name", "amount") else _LIKELY


def _unit_fit(phrase: Phrase, overlap: Overlap, reader: TermReader) -> float:
    """Money is neither text nor a number of things."""
    head, label = phrase.head, overlap.label
    if label.column.role != "measure":
        is_text_for_money = reader.is_money(head) and label.column.type == "text"
        return 0 if is_text_for_money and max(overlap.own) < SAME else 1
    if head.kind == "amount":
        return _UNLIKELY if label.kind in COUNTS else 1
    if _asks_for_things_sold(phrase, reader) and _holds_money(label, reader):
        return _UNLIKELY
    if head.kind not in COUNTS:
        return _TOTAL_FOR_A_UNIT_PRICE if head.written == "单价" and label.column.additivity == "all" else 1
    if label.kind not in COUNTS and _holds_money(label, reader):
        return 0
    if head.kind in ("times", "people") and is_physical(label.column.unit):
        return 0
    return _count_fit(phrase, overlap, reader)


def _holds_money(label: Label, reader: TermReader) -> bool:
    """`charge_kwh` does not."""
    return any(map(reader.is_money, label.terms)) and not is_physical(label.column.unit)


def _asks_for_things_sold(phrase: Phrase, reader: TermReader) -> bool:
    """As "tickets sold" does, which the revenue from tickets does not answer."""
    head = phrase.head
    is_things = head.is_plural and not (head.kind or reader.is_money(head))
    return is_things and any(term.text == "sold" for term in phrase.terms)


def _count_fit(phrase: Phrase, overlap: Overlap, reader: TermReader) -> float:
    """Whether a measure counts what is asked for. 订单数 counts orders, so no column of pieces holds it."""
    asked, spellings = phrase.head.kind, overlap.label.spellings
    held = {spelling[-1].kind for spelling in spellings}
    if duration_asked(phrase.head.written) and held & set(COUNTS) and not _holds_a_duration(overlap.label):
        return _UNLIKELY
    if asked == "pieces":
        return _UNLIKELY if held & {"times", "people"} else 1
    nouns = [at for at in phrase.specific if not phrase.terms[at].is_participle]
    noun_likeness = overlap.own[nouns[-1]] if nouns else 0
    counts_the_noun = noun_likeness >= ALIKE and "pieces" not in held
    if asked in ("times", "people"):
        if asked in held:
            return 1
        return _LIKELY if counts_the_noun and "times" not in held else 0
    if not nouns or not _asks_how_many(phrase.head, phrase.terms[nouns[-1]], reader):
        return 1
    if _is_a_quantity_of(phrase.terms[nouns[-1]], overlap.label, reader):
        return 1
    may_be_pieces = spellings[0][-1].text == "数量" and noun_likeness < SAME
    return 1 if counts_the_noun and not may_be_pieces else _UNLIKELY


def _holds_a_duration(label: Label) -> bool:
    return label.column.unit in SECONDS or any(term.text in ("天", "day", "days") for term in label.terms)


def _is_a_quantity_of(word: Term, label: Label, reader: TermReader) -> bool:
    """报废数 is 报废数量, since 报废 is no thing to count, as an order or a customer is."""
    *named, last = label.spellings[0]
    is_a_thing = reader.is_person(word) or reader.is_record(word) or word.text.endswith("单")
    is_named = any(reader.likeness(word, own) >= ALIKE for own in named)
    return last.text in ("数量", "数") and is_named and not is_a_thing


def _asks_how_many(head: Term, noun: Term, reader: TermReader) -> bool:
    """门店数 and 订单量 ask how many there are, while 商品数 may ask for pieces."""
    if noun.key == reader.key("商品"):
        return False
    return head.text in _HOW_MANY or noun.key == reader.key("订单")
