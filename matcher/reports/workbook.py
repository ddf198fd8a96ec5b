"""The workbook: a sheet for each question that a reader asks, each a plain table that can be filtered."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from assetmatch.matcher.reports import phrases
from assetmatch.matcher.reports.answers import Answer, answers, cells, titled, unplaced
from assetmatch.matcher.reports.labels import labels, labels_of
from assetmatch.matcher.reports.phrases import MOODS
from assetmatch.matcher.results import Result, Run
from assetmatch.workspace.outputs import is_our_workbook
from assetmatch.workspace.sheets import Book, Column, Styled, Value, writing_book

Rows = Iterator[Sequence[Value]]

_CANDIDATES_IN_A_BATCH = 5
_NOTICES_ON_THE_OVERVIEW = 8
_LONGEST_IN_A_BATCH = 200


class WorkbookWriter:
    suffix = ".xlsx"

    def wrote(self, path: Path) -> bool:
        return is_our_workbook(path, [labels("en").overview, labels("zh").overview])

    def write(self, run: Run, path: Path) -> None:
        with writing_book(path) as book:
            _Sheets(run, book).write()


class _Sheets:
    def __init__(self, run: Run, book: Book) -> None:
        self.run, self.book = run, book
        self.say = labels_of(run)
        self.batch = len(run.results) != 1
        self.answered = [(result, answers(result, self.say)) for result in run.results]
        self.id_width = min(32, 6 + max((len(result.id) for result in run.results), default=2))
        self.notices = phrases.notices(run, self.say)
        # Sheets get copied out one by one, so each says how far it can be trusted.
        words = " · ".join(dict.fromkeys(notice.word for notice in self.notices))
        self.banner = [Styled(f"{words}{self.say.colon}{self.say.see_overview}", "warn")] if words else []

    def write(self) -> None:
        self._overview()
        if len(self.notices) > _NOTICES_ON_THE_OVERVIEW:
            self._notices()
        if self.batch and self.run.demand:
            self._demand()
        if any(phrases.assumptions(result) or unplaced(result) for result in self.run.results):
            self._to_confirm()
        self._fields()
        self._plans()
        self._gaps()
        self._candidates()
        self._audit()

    def _overview(self) -> None:
        run, say = self.run, self.say
        above = [Styled(phrases.heading(run, say), "title"), Styled(phrases.about(run, say), "muted")]
        above += [
            Styled(f"{notice.word}{say.colon}{notice.text}", notice.mood)
            for notice in self.notices[:_NOTICES_ON_THE_OVERVIEW]
        ]
        if (more := len(self.notices) - _NOTICES_ON_THE_OVERVIEW) > 0:
            above.append(Styled(say.more_notices.format(more), "bad"))
        columns = [
            Column(say.id, self.id_width),
            Column(say.requirement, 36),
            Column(say.reading, 52),
            Column(say.status, 16),
            Column(say.found, 17),
            Column(say.best, 52),
            Column(say.missing, 24),
            Column(say.unplaced, 24),
            Column(say.to_confirm, 24),
            Column(say.filters, 30),
            Column(say.source, 20, "muted"),
        ]
        rows = [self._overview_row(*pair) for pair in self.answered]
        if self.batch:
            counts = [f"{say.statuses[status]} {count}" for status, count in phrases.totals(run, say)]
            judges = dict.fromkeys(filter(None, (phrases.judge(result, say) for result in run.results)))
            facts = [
                say.total.format(len(rows)),
                *counts,
                *(f"{say.judge}{say.colon}{one}" for one in judges),
            ]
            self.book.sheet(say.overview, columns, rows, [*above, Styled("  ·  ".join(facts), "plain")])
            return
        # One requirement reads better down the page than across it.
        result = run.results[0]
        meaning = f"{say.statuses[result.status]}{say.colon}{say.meanings[result.status]}"
        items = {column.header: value for column, value in zip(columns[2:], rows[0][2:], strict=True)}
        items |= {
            say.status: Styled(meaning, MOODS[result.status]),
            say.to_confirm: "\n".join(phrases.assumed(one, say) for one in phrases.assumptions(result)),
            say.judge: phrases.judge(result, say),
            say.text: result.text,
        }
        pair = Column(say.item, 16, "muted"), Column(say.detail, 110)
        self.book.sheet(say.overview, pair, [item for item in items.items() if item[1]], above, filters=False)

    def _overview_row(self, result: Result, answered: list[Answer]) -> list[Value]:
        say = self.say
        return [
            result.id,
            phrases.clipped(result.title or result.text, _LONGEST_IN_A_BATCH),
            result.reading or phrases.unread(result, say),
            Styled(say.statuses[result.status], MOODS[result.status]),
            phrases.found(answered),
            "\n".join(phrases.tables(result.plans[0], say)) if result.plans else say.no_plan,
            phrases.missing(answered, say),
            say.comma.join(unplaced(result)),
            phrases.to_confirm(result, say),
            phrases.filters(result, say),
            result.source,
        ]

    def _notices(self) -> None:
        rows = ((Styled(notice.word, notice.mood), notice.text) for notice in self.notices)
        self.book.sheet(self.say.notices, (Column(self.say.item, 26), Column(self.say.detail, 110)), rows)

    def _demand(self) -> None:
        say = self.say
        columns = [
            Column(say.missing_field, 28),
            Column(say.wanted_by, 18),
            Column(say.spellings, 36),
            Column(say.waiting, 70),
        ]
        rows = (
            (one.name, len(one.requirements), phrases.spellings(one, say), say.comma.join(one.requirements))
            for one in self.run.demand
        )
        self.book.sheet(say.demand, columns, rows, [*self.banner, Styled(say.demand_about, "muted")])

    def _to_confirm(self) -> None:
        say = self.say

        def rows(result: Result, answered: list[Answer]) -> Rows:
            assumed = {one.about for one in phrases.assumptions(result)}
            for words in (words for words in unplaced(result) if words not in assumed):
                yield words, Styled(say.unplaced_why, "caution"), ""
            for one in phrases.assumptions(result):
                yield one.about, one.text, "\n".join(one.options)

        columns = [Column(say.words, 24), Column(say.assumed, 70), Column(say.options, 60)]
        self._sheet(say.to_confirm, columns, rows)

    def _fields(self) -> None:
        say = self.say

        def rows(result: Result, answered: list[Answer]) -> Rows:
            for answer in answered:
                table, field, _, why = cells(answer, say)
                need = say.required if answer.wanted.required else say.optional
                how = Styled(say.hows[answer.how], MOODS[answer.how])
                sure = answer.certainty and Styled(say.certainties[answer.certainty], MOODS[answer.certainty])
                yield answer.wanted.name, need, table, field, how, sure or "", why

        columns = [
            Column(say.wanted, 22),
            Column(say.need, 12, "muted"),
            Column(say.table, 36),
            Column(say.field, 32),
            Column(say.how, 13),
            Column(say.certainty, 14),
            Column(say.why, 64),
        ]
        self._sheet(say.fields, columns, rows)

    def _plans(self) -> None:
        say = self.say

        def rows(result: Result, answered: list[Answer]) -> Rows:
            for number, plan in enumerate(result.plans, start=1):
                notes = [f"{phrases.join_keys(join)}\n{phrases.join_notes(join, say)}" for join in plan.joins]
                notes += plan.warnings
                risky = plan.warnings or any(join.inferred or join.multiplies for join in plan.joins)
                yield (
                    Styled(say.best, "good") if number == 1 else say.plan.format(number),
                    "\n".join(phrases.tables(plan, say)),
                    round(plan.score, 4),
                    round(plan.coverage, 4),
                    say.comma.join(plan.missing),
                    Styled("\n".join(notes), "caution" if risky else "plain"),
                    "\n".join(phrases.assumed(one, say) for one in plan.assumptions),
                    plan.sql,
                )

        columns = [
            Column(say.plan_column, 13),
            Column(say.tables, 40),
            Column(say.score, 11, "score"),
            Column(say.coverage, 14, "percent"),
            Column(say.missing, 22),
            Column(say.joins_and_warnings, 48),
            Column(say.to_confirm, 40),
            Column(say.sql, 68, "code"),
        ]
        self._sheet(
            say.plans, columns, rows, "" if any(one.plans for one in self.run.results) else say.no_plan
        )

    def _gaps(self) -> None:
        say = self.say

        def rows(result: Result, answered: list[Answer]) -> Rows:
            searched = say.comma.join(result.searched)
            for gap in result.gaps:
                nearest = titled(gap.nearest, gap.nearest_title, say) if gap.nearest else ""
                yield gap.wanted, say.required if gap.required else say.optional, nearest, gap.why, searched
            if result.status == "unsupported" and not result.gaps:
                yield phrases.name(result), "", "", say.meanings["unsupported"], searched

        columns = [
            Column(say.wanted, 22),
            Column(say.need, 12, "muted"),
            Column(say.nearest, 48),
            Column(say.why_not, 52),
            Column(say.searched, 44, "muted"),
        ]
        any_gap = any(result.gaps or result.status == "unsupported" for result in self.run.results)
        self._sheet(say.gaps, columns, rows, "" if any_gap else say.no_gaps)

    def _candidates(self) -> None:
        say = self.say

        def rows(result: Result, answered: list[Answer]) -> Rows:
            for rank, one in enumerate(result.candidates, start=1):
                if not self.batch or rank <= _CANDIDATES_IN_A_BATCH or one.verdict in ("relevant", "partial"):
                    verdict = Styled(say.verdicts[one.verdict], MOODS[one.verdict]) if one.verdict else ""
                    table = titled(one.table, one.title, say)
                    yield rank, table, one.layer, round(one.score, 4), verdict, phrases.reason(one, say)

        columns = [
            Column(say.rank, 9),
            Column(say.table, 58),
            Column(say.layer, 11),
            Column(say.score, 11, "score"),
            Column(say.verdict, 14),
            Column(say.why, 70),
        ]
        note = say.candidates_about.format(_CANDIDATES_IN_A_BATCH) if self.batch else ""
        self._sheet(say.candidates, columns, rows, note)

    def _audit(self) -> None:
        say = self.say

        def rows(result: Result, answered: list[Answer]) -> Rows:
            for number, step in enumerate(result.audit, start=1):
                action = say.actions.get(step.action, step.action)
                yield number, action, step.reason, step.verdict, step.effect.before, step.effect.after

        columns = [
            Column(say.rank, 9),
            Column(say.action, 26),
            Column(say.why, 52),
            Column(say.said, 64),
            Column(say.before, 12, "score"),
            Column(say.after, 12, "score"),
        ]
        self._sheet(say.audit, columns, rows)

    def _sheet(
        self, name: str, columns: list[Column], rows: Callable[[Result, list[Answer]], Rows], note: str = ""
    ) -> None:
        """The rows of every requirement, which in a batch start with its id."""
        first = [Column(self.say.id, self.id_width, "muted")] if self.batch else []
        every = (
            (result.id, *row) if self.batch else row
            for result, answered in self.answered
            for row in rows(result, answered)
        )
        self.book.sheet(name, first + columns, every, self.banner + ([Styled(note, "muted")] if note else []))
