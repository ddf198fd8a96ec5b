"""How a request was read, in a sentence that the requester can check."""

from assetmatch.intake.spec.calendar import describe_window
from assetmatch.intake.spec.model import Item
from assetmatch.intake.spec.phrases import phrase_of
from assetmatch.matcher.binding.bound import Limit
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.queries import Built
from assetmatch.matcher.wording import listing, say
from assetmatch.semantic.compiler import query as sql
from assetmatch.vocab.normalise import Language

_SIGNS = {"<>": "≠", "<=": "≤", ">=": "≥"}


def reading_of(choice: Choice, built: Built, language: Language) -> str:
    """The columns, the days, the conditions, the rows left out and the ranking, as the query has them."""
    parts = [
        _columns(choice, language),
        _days(choice, built, language),
        _conditions(choice, built, language),
        *(say(language, f"read_without_{reason}") for reason in dict.fromkeys(built.trace.excluded)),
        _ranking(choice, built.query, language),
    ]
    return say(language, "semicolon").join(filter(None, parts)) + say(language, "full_stop")


def _columns(choice: Choice, language: Language) -> str:
    groups: list[str] = []
    measures: list[str] = []
    for want in choice.served_columns:
        is_measure = choice.is_totals and any(binding.function for _, binding in choice.bindings_of(want))
        (measures if is_measure else groups).append(_as_read(want.item))
    if not measures:
        columns = listing(language, groups) or say(language, "every_column")
        key = "read_groups" if choice.is_totals else "read_rows"
        return say(language, key, table=choice.table.label, columns=columns)
    key = "read_totals_by" if groups else "read_totals"
    return say(language, key, measures=listing(language, measures), groups=listing(language, groups))


def _days(choice: Choice, built: Built, language: Language) -> str:
    """The windows and what they are put on, else the latest snapshot, else all time."""
    trace = built.trace
    windows = dict.fromkeys(ask.window for ask in trace.values if ask.window) or [choice.wants.spec.window]
    spans = [describe_window(one, language) for one in windows if one and (one.start or one.until)]
    if spans and trace.times:
        times = listing(language, list(dict.fromkeys(place.label.shown for place in trace.times)))
        return say(language, "read_window", window=listing(language, spans), time=times)
    if any(isinstance(test, sql.Latest) for fact in built.query.facts for test in fact.where):
        return say(language, "read_latest")
    return say(language, "read_all_time") if choice.root.time and choice.is_totals else ""


def _conditions(choice: Choice, built: Built, language: Language) -> str:
    """Those on rows, then those on totals."""
    texts = [_limit(limit, language) for limit in built.trace.limits]
    texts += [condition.text for condition, _ in choice.tested]
    if not texts:
        return ""
    return say(language, "read_limits", limits=listing(language, list(dict.fromkeys(texts))))


def _ranking(choice: Choice, query: sql.Query, language: Language) -> str:
    ranking = choice.wants.spec.ranking
    if not (ranking and query.limit):
        return ""
    cut = say(language, "read_top" if ranking.descending else "read_bottom", count=query.limit)
    within = say(language, "read_within", group=ranking.within) if query.limit_within else ""
    return cut + within


def _limit(limit: Limit, language: Language) -> str:
    """A plain test as its column and values, "status = paid". Any other in the request's words."""
    if not limit.places or (limit.below and limit.negated):
        return limit.words
    test = limit.test.test if isinstance(limit.test, sql.Not) else limit.test
    is_negated, label = test is not limit.test, limit.places[0].label
    match test:
        case sql.IsNull():
            return say(language, "read_has" if is_negated else "read_has_no", label=label.shown)
        case sql.Among(constants=constants):
            return _comparison(label, "<>" if is_negated else "=", constants)
        case sql.Compare(operator="=", right=sql.Constant() as value):
            return _comparison(label, "<>" if is_negated else "=", (value,))
        case sql.Compare(operator=operator, right=sql.Constant() as value) if not is_negated:
            return _comparison(label, operator, (value,))
    return say(language, "read_not", words=limit.words) if is_negated else limit.words


def _comparison(label: Label, operator: str, constants: tuple[sql.Constant, ...]) -> str:
    """With each code as what it means."""
    meanings = {code.stored: code.meaning for code in label.column.codes}
    values = " / ".join(meanings.get(str(one.value), str(one.value)) for one in constants)
    return f"{label.shown} {_SIGNS.get(operator, operator)} {values}"


def _as_read(item: Item) -> str:
    """Its name, but for a grouping that has a word of its own for "by", as 按支付方式分 has."""
    return item.words if item.role == "group" and phrase_of(item.name).opening("by", "one_row") else item.name
