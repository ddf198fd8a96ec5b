"""Words of a request, as a value that each row has: a column, a period or a part of a date."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.basis import without_basis
from assetmatch.matcher.binding.bound import Binding, Limit, doubt
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.descriptions import Describer
from assetmatch.matcher.binding.fit_choice import chosen
from assetmatch.matcher.binding.fit_score import LEAST_FIT, Fit
from assetmatch.matcher.binding.implied_formulas import elapsed_in
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.measures import says_aggregation
from assetmatch.matcher.binding.predicates import decoded, whole_name
from assetmatch.matcher.binding.scope import Node, Place
from assetmatch.matcher.binding.terms import COUNTS, RELATED, TIMES, Terms
from assetmatch.matcher.binding.times import default_time, events_in
from assetmatch.matcher.binding.wants import Ask
from assetmatch.semantic.compiler import query as sql

_DatePart = Literal["hour", "weekday"]
_DATE_PARTS: dict[_DatePart, str] = {
    "hour": r"小时|时段|钟点|hour(?: of(?: the)? day)?",
    "weekday": r"星期几?|周几|(?:day of(?: the)? week|weekday)",
}
_ASKS_FOR_A_NAME = r"(?:显示)?(?:名称|姓名)|(?:\w+ )?name"
_AN_AMOUNT_DONE = (
    r"\bsales$"
    r"|(?:\w+[^su]s|net|gross|total) (?:\w+ed|sold|paid|bought|flown|won|lost)$"
)
"""Such as "tickets sold", which is a number, however like a ticket's own columns it sounds."""

_BY_KEY, _BY_REMARK, _NOT_AN_AMOUNT = 0.93, 0.8, 0.5
"""What is kept of a score that is got through a key, by the remark alone, or by a column of no amounts."""
_BY_TABLE_NAME, _BY_CODE = 0.92, 0.7
_DEFAULT_TIME_SCORE, _DATE_PART_SCORE = 0.95, 0.8
_LEAST_BY_REMARK = 0.6
_STORED_DATE_PART = 0.7
"""Over this fit, a column holds the hour or the weekday, so that it need not be worked out."""
_NAMES_THE_ROOT = 0.7
_MOST_KEYS, _MOST_SPARES = 4, 3


class AttributeBinder:
    def __init__(self, fact: Fact, finder: ColumnFinder, describer: Describer) -> None:
        self._fact, self._scope, self._finder, self._describer = fact, fact.scope, finder, describer
        self._read = finder.reader.read
        bridged = [
            node for node in fact.scope.below if node.branch and node.branch.structure.kind == "bridge"
        ]
        self._nodes = (*fact.scope.nodes, *bridged)

    def bind(self, ask: Ask) -> Binding | None:
        """The ask's best attribute, however poor. The next best columns are noted in the fact's `spares`."""
        words = _words_of(ask)
        terms = self._read(words.split(" or ")[-1])
        fits = self._candidates(ask, words, terms)
        if ask.period:
            return self._stored_period(ask, fits) or self._period(ask)
        limits: tuple[Limit, ...] = ()
        if fits and ask.role == "group" and (limits := self._limits_in_name(words, terms, fits[0].lost)):
            fits = self._finder.fits(tuple(term for term in terms if term not in fits[0].lost), self._nodes)
        if part := _date_part_named(words):
            if part == "hour":
                fits = self._finder.fits(self._read("hour"), self._nodes)
            if not fits or fits[0].score <= _STORED_DATE_PART:
                return self._date_part(ask, part)
        if (not fits or fits[0].score < LEAST_FIT) and (fallback := self._fallback(ask, words, terms)):
            return fallback
        if not fits:
            return None
        spares = fits[1 : 1 + _MOST_SPARES]
        self._fact.spares[ask] = [self._binding(ask, [fit], terms, limits) for fit in spares]
        return self._binding(ask, fits, terms, limits)

    def _candidates(self, ask: Ask, words: str, terms: Terms) -> list[Fit]:
        """The columns that fit the words and can play the ask's role."""
        remark = f"{ask.words if words != ask.words else ''}; {ask.remark}"
        fits = [
            *self._finder.fits(terms, self._nodes, remark=remark),
            *self._through_keys(terms),
            *self._names_of_things(terms),
        ]
        fits.sort(key=lambda fit: -fit.score)
        if ask.role != "group":
            if pattern(_AN_AMOUNT_DONE).search(words):
                fits = [
                    fit if _is_measure(fit) else replace(fit, score=_NOT_AN_AMOUNT * fit.score)
                    for fit in fits
                ]
            # The root's own numbers are bound as measures.
            fits = [fit for fit in fits if fit.place.node.parent or not _is_measure(fit)]
            fits.sort(key=lambda fit: -fit.score)
        else:
            fits = [fit for fit in fits if not _is_measure(fit) or self._may_group(fit, terms)]
        if elapsed_in(words):
            fits = [fit for fit in fits if fit.place.label.column.role != "time"]
        if ask.aggregation:
            fits = [fit for fit in fits if fit.is_exact or self._is_aggregated_time(fit, words, ask)]
        return fits

    def _may_group(self, number: Fit, terms: Terms) -> bool:
        """People group by 评分, but never by a total, and not by 合格数量 when they say 产品."""
        is_named = number.is_exact or any(term.kind in ("amount", "rate", *COUNTS) for term in terms)
        label = number.place.label
        is_a_score = label.column.additivity == "none" and not any(
            map(self._finder.reader.is_money, label.terms)
        )
        return is_named or is_a_score

    def _is_aggregated_time(self, fit: Fit, words: str, ask: Ask) -> bool:
        """The column's own name says the aggregation, as that of 最近一次下单日期 does."""
        return (
            not fit.lost
            and fit.place.label.column.role == "time"
            and says_aggregation(fit.place, words, ask.of, self._finder)
        )

    def _through_keys(self, terms: Terms) -> Iterator[Fit]:
        """Finds "account manager", or their name, in the row that `account_manager_id` points to."""
        if not terms or terms[-1].kind not in ("", "name", "code", "number"):
            return
        kind = terms[-1].kind
        role = terms[:-1] if kind else terms
        if not any(term.is_specific for term in role):
            return
        keys = self._finder.fits((*role, *self._read("id")), self._nodes, lambda column: column.role == "key")
        for key in keys[:_MOST_KEYS]:
            target = self._pointed_to(key.place)
            if key.lost or not target or target.is_child:
                continue
            if label := target.words.identifying(kind):
                is_exact = key.is_exact and bool(kind) and target.words.has_one(label.kind)
                yield replace(key, place=Place(target, label), score=_BY_KEY * key.score, is_exact=is_exact)

    def _names_of_things(self, terms: Terms) -> Iterator[Fit]:
        """A noun that names a joined table asks for its name, whatever that column is called."""
        specific = [term for term in terms if term.is_specific]
        if len(specific) != 1 or terms[-1].kind not in ("", "name"):
            return
        for node in self._nodes[1:]:
            likeness, label = (
                likeness_to(node.words, specific[0], node.words.heads),
                node.words.identifying(""),
            )
            if label and likeness >= RELATED:
                yield Fit(
                    Place(node, label),
                    _BY_TABLE_NAME * likeness * node.nearness * self._finder.path_fit(node),
                    (),
                    is_exact=False,
                )

    def _by_code(self, ask: Ask, words: str, terms: Terms) -> Binding | None:
        """各转运中心 are the names of those 机构 whose level is 转运中心."""
        limits = self._describer.limits(words, in_name=True)
        place = limits.found[0].places[0] if len(limits.found) == 1 and not limits.left else None
        if not (place and place.label.column.codes and place.node.words.name):
            return None
        fit = Fit(Place(place.node, place.node.words.name), _BY_CODE, (), is_exact=False)
        return self._binding(ask, [fit], terms, limits.found)

    def _pointed_to(self, key: Place) -> Node | None:
        for node in self._nodes:
            if node.parent is key.node and node.link and node.link.columns == (key.label.column.name,):
                return node
        return None

    def _limits_in_name(self, words: str, terms: Terms, lost: Terms) -> tuple[Limit, ...]:
        """The limits that account for the words which a column lacks, as "active" in "active customer"."""
        if not lost:
            return ()
        limits = self._describer.limits(words, lost, in_name=True)
        still_names_a_thing = any(term.is_specific and term not in lost for term in terms)
        return limits.found if still_names_a_thing and not limits.left else ()

    def _fallback(self, ask: Ask, words: str, terms: Terms) -> Binding | None:
        """Where no column serves: a time is looked for by its event, and anything else by its remark."""
        if not terms or elapsed_in(words):
            return None
        if terms[-1].kind in TIMES:
            return self._period(replace(ask, time=words)) if self._is_own_event(terms) else None
        if not ask.remark or ask.time:
            return self._by_code(ask, words, terms) if ask.role == "group" else None
        binding = self.bind(replace(ask, words=ask.remark, remark=""))
        if not binding or binding.score <= _LEAST_BY_REMARK:
            return None
        guess = doubt(ask.words, "by_remark", remark=ask.remark)
        return replace(binding, score=_BY_REMARK * binding.score, doubts=(guess,))

    def _is_own_event(self, terms: Terms) -> bool:
        """The words name the root's own event, as 下单时间 does in a table of orders."""
        root = self._scope.root
        return all(
            self._finder.context(root, term).own > _NAMES_THE_ROOT for term in terms if term.is_specific
        )

    def _binding(self, ask: Ask, fits: list[Fit], terms: Terms, limits: tuple[Limit, ...]) -> Binding:
        """The best of the fits, with a name's parts joined, a code spelled out, or a date key as its date."""
        binding = replace(chosen(ask.words, fits), limits=limits)
        place = binding.places[0]
        column = place.label.column
        if place.label.parts:
            return replace(binding, value=whole_name(place))
        is_coded = column.role == "code" and any(code.stored != code.meaning for code in column.codes)
        if is_coded and terms[-1].kind not in ("code", "id"):
            return replace(binding, value=decoded(place))
        if time := self._scope.time(place):
            return replace(binding, value=time.column, time=place)
        return binding

    def _stored_period(self, ask: Ask, fits: list[Fit]) -> Binding | None:
        """A column that holds the period itself, as `month` does. A day is always taken from a time."""
        fits = [
            fit
            for fit in fits
            if fit.is_exact
            and fit.place.label.column.role != "time"
            and (ask.time or fit.place.node is self._scope.root)
        ]
        return chosen(ask.words, fits) if fits and ask.period != "day" else None

    def _period(self, ask: Ask) -> Binding | None:
        """The time of the ask's event or, if it names none, whatever dates the rows."""
        if not ask.time:
            place = default_time(self._scope)
            return Binding(_DEFAULT_TIME_SCORE, "table_date", (place,), None) if place else None
        events = events_in(self._read(ask.time), self._scope, self._finder)
        if not events:
            return None
        event, rivals = events[0], tuple(other.place.id for other in events[1:3])
        guess = doubt(ask.words, "time_guessed", rivals, label=event.place.label.shown)
        time = self._scope.time(event.place)
        return Binding(
            min(0.35 + 0.6 * event.score, 0.9),
            "from_time",
            (event.place,),
            time.column if time else None,
            time=event.place,
            doubts=() if event.is_exact else (guess,),
        )

    def _date_part(self, ask: Ask, part: _DatePart) -> Binding | None:
        """The hour or the weekday of whatever dates the rows: from its calendar table, or worked out."""
        place = default_time(self._scope)
        time = self._scope.time(place) if place else None
        if not (place and time):
            return None
        if calendar := self._scope.calendars.get((place.node, place.label.column.name)):
            fits = self._finder.fits(self._read("day name" if part == "weekday" else part), [calendar])
            if fits:
                return replace(chosen(ask.words, fits), score=_DATE_PART_SCORE)
        guess = doubt(ask.words, "time_guessed", label=place.label.shown)
        return Binding(_DATE_PART_SCORE, "from_time", (place,), sql.DatePart(time, part), doubts=(guess,))


def _words_of(ask: Ask) -> str:
    """Its words, less those such as "before tax", and with a remark such as 显示名称 made a part of them."""
    words = without_basis(ask.words)
    if pattern(_ASKS_FOR_A_NAME).fullmatch(ask.remark):
        return f"{words} {ask.remark.removeprefix('显示')}"
    return words


def _date_part_named(words: str) -> _DatePart | None:
    return next((part for part, said in _DATE_PARTS.items() if pattern(said).fullmatch(words)), None)


def _is_measure(fit: Fit) -> bool:
    return fit.place.label.column.role == "measure"
