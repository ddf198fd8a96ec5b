"""A run on the terminal: all the detail of a few requirements, or a line for each of many."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rich import box
from rich.cells import cell_len
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from assetmatch.cli.console import out, safe
from assetmatch.matcher.reports import phrases
from assetmatch.matcher.reports.answers import Answer, alternatives, answers, cells, reasons, titled, unplaced
from assetmatch.matcher.reports.labels import Labels, labels_of
from assetmatch.matcher.results import Result, Run

_MOST_IN_DETAIL = 3
_MOST_CANDIDATES = 5
_MOST_DEMAND = 10
_WIDEST_NAME = 30
_COLOURS = {"good": "green", "warn": "yellow", "bad": "red", "muted": "dim", "plain": "none"}


def show_run(run: Run) -> None:
    say = labels_of(run)
    if len(run.results) <= _MOST_IN_DETAIL:
        for result in run.results:
            _show_result(result, say)
    else:
        _show_lines(run.results, say)
    if len(run.results) > 1:
        _show_totals(run, say)


def show_notices(run: Run, reports: Sequence[Path] = ()) -> None:
    """They go last, where the eye is when the command ends."""
    say = labels_of(run)
    out().print()
    for notice in phrases.notices(run, say):
        _line(_text(notice.word + say.colon, f"bold {_COLOURS[notice.mood]}"), notice.text)
    _line(_text(phrases.about(run, say), "dim"))
    for path in reports:
        _line(_text(say.reports + say.colon, "bold"), str(path))


def _show_result(result: Result, say: Labels) -> None:
    answered = answers(result, say)
    out().print()
    _line(_text(f"{result.id}  ", "dim"), _text(phrases.name(result), "bold"))
    _fact(say.reading, result.reading, say)
    status = _text(f" {say.statuses[result.status]} ", f"bold reverse {_colour(result.status)}")
    provisional = _text(f" {say.provisional[0]} ·" if result.provisional else "", "yellow")
    _line(status, provisional, f" {say.meanings[result.status]}")
    if unread := phrases.unread(result, say):
        _line(_text(unread, "yellow"))
    if words := unplaced(result):
        _line(_text(f"{say.unplaced}{say.colon}{say.comma.join(words)}  ", "bold yellow"), say.unplaced_why)
    _fact(say.found, phrases.found(answered), say)
    _fact(say.filters, phrases.filters(result, say), say)
    _fact(say.judge, phrases.judge(result, say), say)
    _show_assumptions(result, say)
    if answered:
        rows = (_field_row(answer, say) for answer in answered)
        _table([say.wanted, say.how, f"{say.table} · {say.field}", say.why], rows)
    for answer in answered:
        # Under the table, where an id that someone will copy is not folded.
        if others := alternatives(answer, say):
            _line(_text(f"{answer.wanted.name}  ", "bold"), _text(others, "yellow"))
    if result.searched and (result.gaps or result.status == "unsupported"):
        out().print()
        _fact(say.searched, say.comma.join(result.searched), say)
    _show_plans(result, say)
    # Beside "unsupported", near matches would look like an offer; the reports list them.
    if result.status != "unsupported":
        _show_candidates(result, say)
    if result.audit:
        _title(say.audit)
    for number, step in enumerate(result.audit, start=1):
        action = say.actions.get(step.action, step.action)
        _line(f"  {number}. {action}{say.colon}{step.reason}  ", _text(phrases.effect(step.effect), "dim"))


def _show_assumptions(result: Result, say: Labels) -> None:
    if assumptions := phrases.assumptions(result):
        _title(say.to_confirm)
    for number, assumption in enumerate(assumptions, start=1):
        _line(_text(f"  {number}. {phrases.assumed(assumption, say)}", "yellow"))
        if options := phrases.options(assumption, say):
            _line(f"     {options}")


def _field_row(answer: Answer, say: Labels) -> list[Text]:
    table, field, *_ = cells(answer, say)
    name = (
        answer.wanted.name if answer.wanted.required else say.aside.format(answer.wanted.name, say.optional)
    )
    where = Text("\n").join([_text(table, "dim"), _text(field, "cyan")]) if table else Text()
    how = _text(say.hows[answer.how], _colour(answer.how))
    if answer.certainty:
        how += _text(f"\n{say.certainties[answer.certainty]}", _colour(answer.certainty))
    return [_text(name, "bold"), how, where, _text(reasons(answer, say))]


def _show_plans(result: Result, say: Labels) -> None:
    for number, plan in enumerate(result.plans, start=1):
        figures = _text(f"  {say.score} {plan.score:.2f} · {say.coverage} {plan.coverage:.0%}", "dim")
        if number > 1:
            _line(_text(say.plan.format(number) + say.colon, "bold"), " + ".join(plan.tables), figures)
            continue
        _title(say.best, figures)
        for table in phrases.tables(plan, say):
            _line(_text(f"  {table}", "cyan"))
        for join in plan.joins:
            style = "yellow" if join.inferred or join.multiplies else "dim"
            _line(f"  {say.joins}{say.colon}{phrases.join_keys(join)}")
            _line(_text(f"    {phrases.join_notes(join, say)}", style))
        for warning in plan.warnings:
            _line(_text(f"  {warning}", "yellow"))
        if plan.sql:
            # Neither boxed, indented nor wrapped, so that it can be copied as it is.
            _title(say.sql)
            _line(plan.sql)
        if len(result.plans) > 1:
            out().print()


def _show_candidates(result: Result, say: Labels) -> None:
    shown = result.candidates[:_MOST_CANDIDATES]
    if not shown:
        return
    judged = any(one.verdict for one in shown)
    rows = (
        [
            _text(titled(one.table, one.title, say)),
            _text(f"{one.score:.2f}"),
            *[_text(say.verdicts.get(one.verdict or "", ""), _colour(one.verdict))] * judged,
            _text(phrases.reason(one, say)),
        ]
        for one in shown
    )
    _table([say.candidates, say.score, *[say.verdict] * judged, say.why], rows)


def _show_lines(results: Sequence[Result], say: Labels) -> None:
    """Padded by hand: Rich measures every cell of a table several times, which a long batch would feel."""
    rows = [
        [_text(label, "bold") for label in (say.id, say.status, say.fields_short, say.requirement, say.best)]
    ]
    for result in results:
        answered = answers(result, say)
        remarks = [
            (say.missing, phrases.missing(answered, say), "red"),
            (say.unplaced, say.comma.join(unplaced(result)), "yellow"),
            (say.to_confirm, phrases.to_confirm(result, say), "yellow"),
        ]
        said = (_text(f"{label}{say.colon}{words}", colour) for label, words, colour in remarks if words)
        tables = _text(" + ".join(result.plans[0].tables) + "  " if result.plans else "", "cyan")
        rows.append(
            [
                _text(result.id, "dim"),
                _text(say.statuses[result.status], _colour(result.status)),
                _text(phrases.found(answered)),
                _text(phrases.name(result)),
                tables + Text("  ").join(said),
            ]
        )
    widths = [max(cell_len(row[column].plain) for row in rows) for column in range(4)]
    widths[3] = min(widths[3], _WIDEST_NAME, out().width // 4)
    for row in rows:
        for cell, width in zip(row, widths, strict=False):
            cell.truncate(width, overflow="ellipsis", pad=True)
    lines = [Text("  ").join(row) for row in rows]
    for line in lines:
        line.rstrip()
        if out().is_terminal:  # A log keeps the whole line.
            line.truncate(out().width, overflow="ellipsis")
    _line(Text("\n").join(lines))


def _show_totals(run: Run, say: Labels) -> None:
    counts = (
        _text(f"  {say.statuses[key]} {count}", _colour(key)) for key, count in phrases.totals(run, say)
    )
    _title(say.total.format(len(run.results)), *counts)
    if run.demand:
        rows = (
            [_text(one.name, "bold"), _text(str(len(one.requirements))), _text(phrases.spellings(one, say))]
            for one in run.demand[:_MOST_DEMAND]
        )
        _table([say.demand, say.wanted_by, say.spellings], rows)
        if len(run.demand) > _MOST_DEMAND:
            _line(_text(say.more.format(len(run.demand) - _MOST_DEMAND), "dim"))


def _table(headers: Sequence[str], rows: Iterable[Sequence[Text]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        table.add_column(header, overflow="fold")
    for row in rows:
        table.add_row(*row)
    out().print(Padding(table, (1, 0, 0, 0), expand=False))


def _text(text: str, style: str = "") -> Text:
    return Text(safe(text), style)


def _colour(key: str | None) -> str:
    return _COLOURS[phrases.MOODS[key]]


def _line(*parts: str | Text) -> None:
    out().print(
        Text.assemble(*(_text(part) if isinstance(part, str) else part for part in parts)), soft_wrap=True
    )


def _title(title: str, *after: Text) -> None:
    _line("\n", _text(title, "bold"), *after)


def _fact(label: str, value: str, say: Labels) -> None:
    if value:
        _line(_text(label + say.colon, "dim"), value)
