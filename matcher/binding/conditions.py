"""A condition of the spec, as tests on a scope's rows."""

from collections.abc import Container
from dataclasses import replace
from typing import Literal, cast

from assetmatch.catalogs.structure.model import Column
from assetmatch.intake.spec.calendar import Window
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.wordings import pattern, wording
from assetmatch.matcher.binding.bound import Doubt, Limit, Limits, doubt
from assetmatch.matcher.binding.columns import LEAST_FIT, ColumnFinder, Fit
from assetmatch.matcher.binding.descriptions import Describer, among, negation, on_children
from assetmatch.matcher.binding.labels import Labels, Terms
from assetmatch.matcher.binding.scope import FACTS, Node, Place, Scope
from assetmatch.matcher.binding.terms import RELATED
from assetmatch.matcher.binding.times import events_in
from assetmatch.semantic.compiler import query as sql

MONEY = r"[$¥€£]|元|块|万|亿|usd|dollars?"
_VALUE_CUES = (
    (r"\b(?:is|are|was|were|still|marked|as) \|", "status"),
    (r"\bby \|", "artist author brand supplier vendor manufacturer publisher employee"),
    (r"\| *\w+s\b", "category genre type class kind segment"),
)
"""What stands around a value, which `|` stands for, and what kind of thing it then names."""
Comparison = Literal["=", "<>", "<", "<=", ">", ">="]


def compared(value: sql.Value, condition: Condition) -> sql.Test:
    numbers = [sql.Constant(one) for one in condition.values]
    if condition.operator == "between":
        test: sql.Test = sql.AllOf(
            (sql.Compare(">=", value, numbers[0]), sql.Compare("<=", value, numbers[1]))
        )
    else:
        test = sql.Compare(cast(Comparison, condition.operator), value, numbers[0])
    return negation(test) if condition.negated else test


def is_numeric(condition: Condition) -> bool:
    return bool(condition.values) and not isinstance(condition.values[0], str)


def _holds_values(column: Column) -> bool:
    return column.role in ("attribute", "code", "key", "flag")


class ConditionBinder:
    def __init__(self, scope: Scope, finder: ColumnFinder, labels: Labels) -> None:
        self._scope, self._finder, self._labels, self._read = scope, finder, labels, finder.reader.read
        self.describer = Describer(scope, finder)

    def bind(self, condition: Condition, dating: Container[str] = ()) -> Limits | None:
        """None if it has no column here. `dating` are words that chose the time."""
        if condition.operator and condition.window:
            return self._days(condition, condition.window)
        if condition.other:
            return self._two_columns(condition)
        if is_numeric(condition):
            return self._number(condition)
        if condition.operator:
            return self._values(condition)
        return self._described(condition, dating)

    def _days(self, condition: Condition, window: Window) -> Limits | None:
        """到期日早于今天"""
        events = events_in(self._read(condition.subject), self._scope, self._finder)
        time = self._scope.time(events[0].place) if events else None
        if not time:
            return None
        place, test = events[0].place, sql.Within(time, window)
        doubts = (
            () if events[0].is_exact else (doubt(condition.text, "limit_guessed", label=place.label.shown),)
        )
        return Limits(
            (Limit(condition.text, negation(test) if condition.negated else test, (place,), doubts),)
        )

    def _number(self, condition: Condition) -> Limits | None:
        """On each row."""
        words = (
            f"{condition.subject} {'amount' if pattern(MONEY).fullmatch(condition.unit) else condition.unit}"
        )
        fits = self._finder.fits(
            self._read(words),
            self._scope.nodes,
            lambda column: column.type == "number" and column.role != "key",
        )
        if not fits or fits[0].score < LEAST_FIT:
            return None
        place = fits[0].place
        doubts = (
            () if fits[0].is_exact else (doubt(condition.text, "limit_guessed", label=place.label.shown),)
        )
        return Limits((Limit(condition.text, compared(place.column, condition), (place,), doubts),))

    def _described(self, condition: Condition, dating: Container[str]) -> Limits:
        text = condition.subject
        if (absent := self._never(condition)) and (condition.window or not self._has_own(condition)):
            return absent
        stated, terms = (
            self._column_then_value(text, negated=condition.negated)
            if not condition.implied
            else ([], self._finder.reader.in_order(text))
        )
        if not condition.negated and not wording("negation").search(text):
            terms = tuple(term for term in terms if term.text not in dating)
        limits = self.describer.limits(text, terms, negated=condition.negated, implied=condition.implied)
        named, left = self._places_in(limits.left, condition)
        states, left = self.states_in(left, condition) if not stated else ([], left)
        return Limits((*stated, *limits.found, *named, *states), left)

    def states_in(self, terms: Terms, condition: Condition) -> tuple[list[Limit], Terms]:
        """ "failed" is taken for a value of the status column, where the catalog does not list its values."""
        states = [term for term in terms if self._finder.reader.is_a_state(term)]
        if not states or wording("negation").search(condition.subject):
            return [], terms
        fits = self._finder.fits(
            self._read("status"),
            self._scope.headers,
            lambda column: column.type == "text" and not column.codes,
        )
        if not fits or not fits[0].is_exact:
            return [], terms
        stated = Condition(
            condition.text, "", "=", tuple(term.text for term in states), negated=condition.negated
        )
        return [self._limit(stated, fits[0].place, is_sure=False)], tuple(
            term for term in terms if term not in states
        )

    def _has_own(self, condition: Condition) -> bool:
        return any(
            isinstance(one.test, sql.IsNull | sql.Not)
            for one in self.describer.limits(condition.subject).found
        )

    def _places_in(self, terms: Terms, condition: Condition) -> tuple[list[Limit], Terms]:
        """上海 or 华东 needs no word to say that it is a city or a region."""
        values = [t for t in terms if not t.text.isascii() and self._finder.reader.place_kind(t.written)]
        stated = Condition(
            condition.text, "|", "=", tuple(t.written for t in values), negated=condition.negated
        )
        if values and (limits := self._values(stated)):
            return list(limits.found), tuple(term for term in terms if term not in values)
        return [], terms

    def _never(self, condition: Condition) -> Limits | None:
        """Rows that have no child row, such as customers who never ordered, or none in some days."""
        denial = wording("negation").search(condition.subject)
        if not denial or condition.negated:
            return None
        terms = self._finder.reader.in_order(condition.subject)
        after = tuple(term for term in terms if term.at >= denial.end() - 1 and not term.kind)
        before = self.describer.limits(condition.subject[: denial.start()], implied=True)
        window = condition.window if condition.window and condition.window.start else None
        for event in events_in(after, self._scope, self._finder) if window and window.start else ():
            is_last = event.place.label.column.name != event.place.node.structure.snapshot and any(
                term.key in map(self._finder.reader.key, ("末次", "最后", "最近", "last"))
                for one in event.place.label.spellings
                for term in one
            )
            if is_last and window and (time := self._scope.time(event.place)):
                test = sql.Not(sql.Within(time, Window(window.start)))
                return Limits((*before.found, Limit(condition.text, test, (event.place,))), before.left)
        children = [
            (max((self._finder.context(node, term)[0] for term in after), default=0) * node.nearness, node)
            for node in self._scope.below
            if node.is_child and node.structure.kind in (*FACTS, "bridge")
        ]
        likeness, child = max(children, key=lambda one: one[0], default=(0, None))
        if not child or likeness < 0.55:
            return None
        dated = [
            one
            for one in self._scope.below
            if one.branch is child and one.structure.kind in FACTS and one.structure.time
        ]
        place = Place(dated[0], dated[0].words.by_name[dated[0].structure.time]) if dated else None
        time = self._scope.time(place) if place else None
        if window and not time:
            return None
        tests = (sql.Within(time, window),) if window and time else ()
        guess = doubt(condition.text, "never", table=child.words.table.label)
        key = Place(child, child.words.by_name[child.link.columns[0]]) if child.link else None
        limit = Limit(
            condition.text, sql.AllOf(tests), (key,) if key else (), (guess,), below=child, negated=True
        )
        return Limits((*before.found, limit), before.left)

    def _column_then_value(self, text: str, *, negated: bool) -> tuple[list[Limit], Terms]:
        """ "kind sale" and "source pos" name a column and its value, with no word between."""
        terms, limits = list(self._finder.reader.in_order(text)), []
        at = 0
        while text.isascii() and at < len(terms) - 1:
            found = None
            for size in (3, 2, 1):
                named, rest = tuple(terms[at : at + size]), terms[at + size :]
                is_adjacent = rest and not text[named[-1].at + len(named[-1].written) : rest[0].at].strip(
                    " :"
                )
                fits = self._finder.fits(named, self._scope.nodes, _holds_values) if is_adjacent else []
                if fits and fits[0].score > 0.72 and self._is_a_category(fits[0], named):
                    found = fits[0], size
                    break
            if not found:
                at += 1
                continue
            first = terms[at + found[1]]
            listed = wording("value_list").match(text, first.at)
            values = (
                [one for one in listed[0].replace(",", " ").split() if one not in ("and", "or")]
                if listed
                else []
            )
            if not values or (
                self._finder.fits((*terms[at : at + found[1]], first), self._scope.nodes)[:1]
                and self._finder.fits((*terms[at : at + found[1]], first), self._scope.nodes)[0].is_exact
            ):
                at += 1
                continue
            condition = Condition(text, "", "=", tuple(values), negated=negated)
            limits.append(self._limit(condition, found[0].place, is_sure=False))
            terms[at:] = [term for term in terms[at:] if listed and term.at >= listed.end()]
        return limits, tuple(terms)

    def _is_a_category(self, fit: Fit, named: Terms) -> bool:
        keys = set(
            map(
                self._finder.reader.key,
                (
                    "状态",
                    "类型",
                    "来源",
                    "渠道",
                    "分类",
                    "等级",
                    "方式",
                    "原因",
                    "state",
                    "priority",
                    "stage",
                    "tier",
                    "plan",
                    "segment",
                ),
            )
        )
        return named[-1].key in keys and fit.place.label.column.role != "key"

    def _two_columns(self, condition: Condition) -> Limits | None:
        def sides(accepts: str) -> list[list[Fit]]:
            return [
                [
                    fit
                    for fit in self._finder.fits(self._read(words), self._scope.nodes)
                    if fit.score >= LEAST_FIT and fit.place.label.column.role == accepts
                ][:2]
                for words in (condition.subject, condition.other)
            ]

        pairs = [
            (a, b)
            for role in ("measure", "time", "key")
            for left, right in [sides(role)]
            for a in left
            for b in right
            if a.place != b.place
        ]
        if not pairs:
            return None
        left, right = max(
            pairs,
            key=lambda pair: pair[0].score + pair[1].score + 0.1 * (pair[0].place.node is pair[1].place.node),
        )
        test = sql.Compare(cast(Comparison, condition.operator), left.place.column, right.place.column)
        labels = f"{left.place.label.shown} {condition.operator} {right.place.label.shown}"
        doubts = (
            ()
            if left.is_exact and right.is_exact
            else (doubt(condition.text, "limit_guessed", label=labels),)
        )
        return Limits(
            (
                Limit(
                    condition.text,
                    negation(test) if condition.negated else test,
                    (left.place, right.place),
                    doubts,
                ),
            )
        )

    def _values(self, condition: Condition) -> Limits | None:
        nodes = (*self._scope.nodes, *self._scope.below)
        values = [str(value) for value in condition.values]
        before, is_beside, after = condition.subject.partition("|")
        named = self._subjects(before, after, values[0], nodes) if is_beside else self._named(before, nodes)
        coded = [
            Place(node, label)
            for node in nodes
            for label in node.words.labels
            if all(self._stored(label.column, one) for one in values)
        ]
        if coded:
            scores = {fit.place: fit.score for fit in reversed(named)}
            place = max(coded, key=lambda one: scores.get(one, 0) + one.node.nearness)
            is_other = (
                named
                and named[0].score >= (0.55 if place.node.branch else 0.8)
                and not named[0].place.label.column.codes
            )
            if (place in scores and scores[place] > named[0].score - 0.15) or not is_other:
                return Limits((self._limit(condition, place, is_sure=len(coded) == 1 or place in scores),))
        if not is_beside:
            flags = self.describer.limits(f"{' '.join(values)} {before}", negated=condition.negated)
            is_flag = (
                any(
                    one.places[0].label.column.role in ("flag", "time") and values[0] in one.words
                    for one in flags.found
                )
                and not flags.left
            )
            if (
                pattern("是|否|yes|no|true|false|[yn]").fullmatch(values[0])
                and (
                    flags := self.describer.limits(
                        before,
                        negated=condition.negated != bool(pattern("否|no?|false").fullmatch(values[0])),
                    )
                ).found
            ):
                return flags
            if is_flag and not (named and named[0].is_exact and named[0].place.label.column.role == "code"):
                return flags
        named = [fit for fit in named if self._may_hold(fit.place.label.column, values)]
        if named:
            is_sure = named[0].is_exact and (len(named) == 1 or named[1].score < named[0].score - 0.03)
            return Limits((self._limit(condition, named[0].place, is_sure=is_sure, rivals=named[1:3]),))
        if is_beside and (guessed := self._guessed(values[0], before, after)):
            return Limits((self._limit(condition, guessed, is_sure=False),))
        return None

    def _may_hold(self, column: Column, values: list[str]) -> bool:
        """A list of codes in a comment may be out of date, but words are never kept in a column of numbers."""
        is_coded = any(code.stored != code.meaning for code in column.codes)
        is_a_key = column.role == "key" and not all(one.isascii() and " " not in one for one in values)
        return not is_a_key and all(
            self._stored(column, one)
            or one.isdigit()
            or not (is_coded or column.type in ("number", "boolean"))
            for one in values
        )

    def _named(self, subject: str, nodes: tuple[Node, ...]) -> list[Fit]:
        """The column is named by the last few words."""
        terms = self._read(subject)
        for start in range(max(len(terms) - 4, 0), len(terms)):
            fits = [fit for fit in self._finder.fits(terms[start:], nodes, _holds_values) if fit.score >= 0.5]
            if fits:
                return fits
        return []

    def _subjects(self, before: str, after: str, value: str, nodes: tuple[Node, ...]) -> list[Fit]:
        """For a value that only has words beside it: a noun that follows, or its own kind, as Brazil's is country."""
        reader = self._finder.reader
        around = tuple(term for term in self._read(f"{before} {after}") if term.is_specific)
        if kind := reader.place_kind(value):
            kinds = [kind, *(["省份"] if kind == "城市" else ["state"] if kind == "省份" else [])]
            fits = [
                fit
                for one in kinds
                for fit in self._finder.fits(self._read(one), nodes, _holds_values)
                if fit.score >= 0.45
            ]
            fits = [
                replace(fit, score=fit.score + 0.15 * self._is_near(fit.place, around), is_exact=False)
                for fit in fits
            ]
            return sorted(fits, key=lambda fit: -fit.score)
        is_joined = (
            before.rstrip()
            .lower()
            .endswith((" by", " at", " in", " to", " from", " for", " on", "the", "our"))
        )
        last = value.split()[-1] if " " in value else ""
        preceding = [" ".join(before.split()[-size:]) for size in (2, 1) if not is_joined]
        for words in (after.split()[0] if after.strip() else "", *preceding, last):
            fits = [
                fit for fit in self._finder.fits(self._read(words), nodes, _holds_values) if fit.score >= 0.55
            ]
            is_own_rows = (
                fits
                and fits[0].place.node is self._scope.root
                and fits[0].place.label.kind
                and self._finder.context(self._scope.root, self._read(words)[-1])[0] > RELATED
            )
            if fits and not (is_own_rows and words != last):
                return fits
        return []

    def _is_near(self, place: Place, terms: Terms) -> float:
        own = [term for one in place.label.spellings for term in one]
        return max(
            (
                max(
                    self._finder.context(place.node, term)[0],
                    *(place.node.words.alike(term).get(t.text, 0) for t in own),
                )
                for term in terms
            ),
            default=0,
        )

    def _guessed(self, value: str, before: str, after: str) -> Place | None:
        """The name or the category whose label is nearest to the value in meaning."""
        places = [
            Place(node, label)
            for node in self._scope.nodes
            for label in node.words.labels
            if label.column.type == "text"
            and label.column.role in ("attribute", "code")
            and label.kind in ("name", "")
            and not label.parts
            and (label.kind == "name" or label.column.role == "code")
        ]
        vectors = self._labels.index.vectors
        if not places or not vectors:
            return None
        texts = [
            " ".join(t.text for t in (*p.node.words.subjects[-1][-1:], *p.label.spellings[0]) if not t.kind)
            for p in places
        ]
        cosines = vectors.of(texts) @ vectors.of([value])[0]
        hint = next((words for cue, words in _VALUE_CUES if pattern(cue).search(f"{before}|{after}")), "")
        hinted = {term.key for term in self._read(hint)}

        def likelihood(place: Place, cosine: float) -> float:
            is_own = place.node is self._scope.root and place.label.kind == "name"
            said = {term.key for one in (*place.label.spellings, place.node.words.about) for term in one}
            return cosine + place.node.nearness - 0.1 * is_own + 0.25 * bool(said & hinted)

        return max(zip(places, cosines.tolist(), strict=True), key=lambda one: likelihood(*one))[0]

    def _stored(self, column: Column, value: str) -> str | None:
        wanted = value.lower().replace("_", " ").removeprefix("已")
        for code in column.codes:
            if wanted in (
                code.meaning.lower().replace("_", " ").removeprefix("已"),
                code.stored.lower() * (not value.isdigit()),
            ):
                return code.stored
        if not column.codes:
            return None
        keys = [term.key for term in self._read(value)]
        same = [code for code in column.codes if [term.key for term in self._read(code.meaning)] == keys]
        return same[0].stored if len(same) == 1 and keys else None

    def _limit(
        self, condition: Condition, place: Place, *, is_sure: bool, rivals: list[Fit] | None = None
    ) -> Limit:
        column, values = place.label.column, [str(value) for value in condition.values]
        stored = [self._stored(column, value) for value in values]
        doubts: list[Doubt] = []
        if not is_sure:
            doubts.append(
                doubt(
                    condition.text,
                    "limit_guessed",
                    tuple(fit.place.id for fit in rivals or ()),
                    label=place.label.shown,
                )
            )
        if not all(stored):
            doubts.append(
                doubt(
                    condition.text,
                    "value_unseen",
                    tuple(code.meaning for code in column.codes),
                    label=place.label.shown,
                    value=", ".join(values),
                )
            )
        if condition.operator == "contains":
            test: sql.Test = sql.AnyOf(tuple(sql.Contains(place.column, value) for value in values))
        elif place.label.parts:
            whole = sql.Call(
                "words", tuple(sql.Column(place.node.alias, part.name) for part in place.label.parts)
            )
            test = sql.Among(whole, tuple(map(sql.Constant, values)))
        else:
            test = among(place, [known or value for known, value in zip(stored, values, strict=True)])
        limit = on_children(Limit(condition.text, test, (place,), tuple(doubts)), place.node)
        if condition.negated:
            return replace(limit, negated=True) if limit.below else replace(limit, test=negation(test))
        return limit
