"""How a request was read, in a sentence that the requester can check."""

from assetmatch.intake.spec.calendar import describe_window
from assetmatch.matcher.binding.bound import Limit
from assetmatch.matcher.binding.planner import Choice
from assetmatch.matcher.binding.queries import Built
from assetmatch.matcher.binding.wants import asks_in
from assetmatch.matcher.wording import listing, say
from assetmatch.semantic.compiler import query as sql
from assetmatch.vocab.normalise import Language

_SIGNS = {"<>": "≠", "<=": "≤", ">=": "≥"}


def reading_of(choice: Choice, built: Built, language: Language) -> str:
    spec = choice.wants.spec
    parts = [_columns(choice, language), _days(choice, built, language)]
    limits = [_limit(one, language) for one in built.limits]
    limits += [one.text for one, _ in choice.root.on_totals]
    if limits:
        parts.append(say(language, "read_limits", limits=listing(language, list(dict.fromkeys(limits)))))
    parts += [say(language, f"read_without_{reason}") for reason in dict.fromkeys(built.excluded)]
    if spec.ranking and built.query.limit:
        cut = say(language, "read_top" if spec.ranking.descending else "read_bottom", count=built.query.limit)
        within = say(language, "read_within", group=spec.ranking.within) if built.query.limit_within else ""
        parts.append(cut + within)
    return say(language, "semicolon").join(filter(None, parts)) + say(language, "full_stop")


def _columns(choice: Choice, language: Language) -> str:
    groups, measures = list[str](), list[str]()
    for want in choice.wants.columns:
        if choice.worth(want.expression):
            asks = asks_in(choice.resolved(want.expression))
            is_measure = choice.is_totals and any(choice.served[ask][1].function for ask in asks)
            (measures if is_measure else groups).append(want.item.name)
    if not measures:
        columns = listing(language, groups) or say(language, "every_column")
        key = "read_groups" if choice.is_totals else "read_rows"
        return say(language, key, table=choice.root.scope.root.words.table.label, columns=columns)
    key = "read_totals_by" if groups else "read_totals"
    return say(language, key, measures=listing(language, measures), groups=listing(language, groups))


def _days(choice: Choice, built: Built, language: Language) -> str:
    windows = dict.fromkeys(ask.window for ask in built.values if ask.window) or [choice.wants.spec.window]
    spans = [describe_window(one, language) for one in windows if one and (one.start or one.until)]
    if spans and built.times:
        times = listing(language, list(dict.fromkeys(place.label.shown for place in built.times)))
        return say(language, "read_window", window=listing(language, spans), time=times)
    if any(isinstance(test, sql.Latest) for fact in built.query.facts for test in fact.where):
        return say(language, "read_latest")
    return say(language, "read_all_time") if choice.root.time and choice.is_totals else ""


def _limit(limit: Limit, language: Language) -> str:
    if not limit.places or (limit.below and limit.negated):
        return limit.words
    test = limit.test.test if isinstance(limit.test, sql.Not) else limit.test
    is_negated, label = test is not limit.test, limit.places[0].label
    if isinstance(test, sql.IsNull):
        return say(language, "read_has" if is_negated else "read_has_no", label=label.shown)
    if isinstance(test, sql.Compare) and isinstance(test.right, sql.Constant):
        operator, constants = test.operator, (test.right,)
    elif isinstance(test, sql.Among):
        operator, constants = "=", test.constants
    else:
        return say(language, "read_not", words=limit.words) if is_negated else limit.words
    meanings = {code.stored: code.meaning for code in label.column.codes}
    values = " / ".join(meanings.get(str(one.value), str(one.value)) for one in constants)
    if is_negated and operator != "=":
        return say(language, "read_not", words=limit.words)
    return f"{label.shown} {'≠' if is_negated else _SIGNS.get(operator, operator)} {values}"
