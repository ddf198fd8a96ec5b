"""Calibrating the judge, fitting its thresholds, and evaluating a config."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import msgspec

from assetmatch.api.earlier import judge_settings, last_calibration
from assetmatch.calibrate.figures import figures, marks
from assetmatch.calibrate.gold import read_gold
from assetmatch.calibrate.measure import FEWEST_REQUIREMENTS as FEWEST_REQUIREMENTS
from assetmatch.calibrate.measure import answer, calibration_of, check_size, fitted_calibration
from assetmatch.calibrate.names import TableNames
from assetmatch.calibrate.question import Question
from assetmatch.calibrate.sheets import write_labelling
from assetmatch.catalogs.stored import read_tables
from assetmatch.intake.model import Requirement
from assetmatch.matcher.engine import Engine, retriever_for
from assetmatch.matcher.index.inputs import data_inputs
from assetmatch.matcher.index.stored import Opened, open_index
from assetmatch.matcher.judges.record import CALIBRATION_FILE, GOLD_FILE, Calibration, Standing, standing
from assetmatch.matcher.results import Label
from assetmatch.matcher.runs import DECISIONS, Decision
from assetmatch.matcher.thresholds import shipped_thresholds
from assetmatch.matcher.wording import language_for
from assetmatch.workspace.config import load_config
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import CALIBRATION, CATALOG, RUN, Workspace
from assetmatch.workspace.store import digest, write_lines

if TYPE_CHECKING:
    import pandas as pd

_TABLES_A_REQUIREMENT = 8


@dataclass(frozen=True)
class Calibrated:
    id: str | None
    """None when it was only checked."""
    calibration: Calibration


def calibrate(
    workspace: Workspace, gold: Sequence[Path], *, check: bool = False, fit: bool = False
) -> Calibrated:
    """Once thresholds have been fitted, every later calibration fits them again, so kappa is always held
    out.
    """
    questions = _read(workspace, gold)
    check_size(questions)
    opened = open_index(workspace)
    if fit and opened.config.stages.judge != "evidence":
        raise BadInput(
            "nothing_to_fit", "Only the evidence judge has thresholds. Use `assetmatch calibrate GOLD`."
        )
    name = ", ".join(path.name for path in gold)
    before = last_calibration(workspace, opened.config)
    fit = fit or bool(before and before.manifest.summary["fitted"])
    calibration = _measure(workspace, opened, questions, name, fit)
    return Calibrated(None if check else _store(workspace, opened, calibration, questions), calibration)


def standing_of(workspace: Workspace, opened: Opened) -> Standing:
    return standing(workspace, opened.config, data_inputs(workspace, opened.catalog))


def renewed_standing(workspace: Workspace, opened: Opened) -> Standing:
    """Measures kappa again on the stored gold, if the data has changed or an upgrade has changed the judge.

    Else an upgrade would also wipe out a calibration that failed.
    """
    now = standing_of(workspace, opened)
    before = now.artifact or last_calibration(workspace, opened.config)
    if not before or (now.artifact and not now.stale):
        return now
    stored, facts = before.read_lines(GOLD_FILE, Question), before.manifest.summary
    rows = opened.index.rows
    usable = [q for q in stored if q.gap or all(id in rows for id in q.tables)]
    usable = [replace(q, labels=tuple(pair for pair in q.labels if pair[0] in rows)) for q in usable]
    usable = [q for q in usable if q.tables or q.labels or q.gap]
    try:
        check_size(usable)
    except Refused:
        return now
    _store(workspace, opened, _measure(workspace, opened, usable, facts["gold"], facts["fitted"]), stored)
    return standing_of(workspace, opened)


def sample(workspace: Workspace, requirements: Sequence[Requirement], out: Path, count: int) -> int:
    """Writes a labelling workbook, and returns how many requirements it holds."""
    if out.suffix.lower() != ".xlsx":
        raise BadInput("bad_out", f"{out}: the labelling workbook's name must end in .xlsx.")
    if out.exists():
        raise BadInput(
            "bad_out", f"{out} exists, and may hold someone's labels. Give another name with --out."
        )
    distinct = list({requirement.text: requirement for requirement in requirements}.values())
    chosen = [
        distinct[at] for at in sorted(Random(0).sample(range(len(distinct)), min(count, len(distinct))))
    ]
    opened = open_index(workspace)
    engine = Engine(
        retriever_for(opened.index, opened.config, True), opened.config, shipped_thresholds(), None
    )
    found = [
        outcome.result.candidates[:_TABLES_A_REQUIREMENT]
        for outcome in engine.answers(chosen, workspace.progress)
    ]
    tables = [[opened.index.table_by_id(candidate.table) for candidate in candidates] for candidates in found]
    language = Counter(map(language_for, chosen)).most_common(1)[0][0]
    write_labelling(out, list(zip(chosen, tables, strict=True)), language)
    return len(chosen)


def evaluate(workspace: Workspace, gold: Sequence[Path], config: Path | None = None) -> dict[str, float]:
    """The figures of the workspace's config, or of another.

    The gate is not asked: this is how it is earned.
    """
    questions = _read(workspace, gold)
    workspace = replace(workspace, config=load_config(config)) if config else workspace
    opened = open_index(workspace)
    retriever, thresholds = (
        retriever_for(opened.index, opened.config, True),
        standing_of(workspace, opened).thresholds,
    )
    results = answer(retriever, opened.config, thresholds, questions, workspace.progress)
    found = figures(list(map(marks, questions, results)))
    return {"questions": len(questions)} | {name: round(value, 3) for name, value in found.items()}


def compare(workspace: Workspace, gold: Sequence[Path], configs: Sequence[Path]) -> "pd.DataFrame":
    """A row a figure, and a column a config: the workspace's, then each of the others."""
    import pandas as pd

    others = {str(path): evaluate(workspace, gold, path) for path in configs}
    return pd.DataFrame({"workspace": evaluate(workspace, gold), **others})


def suggested_synonyms(workspace: Workspace) -> list[tuple[str, str]]:
    """From the matches that users accepted, the commonest first."""
    return [
        pair
        for pair, _ in Counter(p for each in _decisions(workspace) for p in each.synonyms).most_common(20)
    ]


def _read(workspace: Workspace, paths: Sequence[Path]) -> list[Question]:
    names = TableNames(read_tables(workspace.shelf(CATALOG).open()))
    gold = read_gold(paths, names, workspace.config.inputs)
    if gold.problems:
        lines = [f"{place}: {problem}" for place, problem in gold.problems[:10]]
        raise BadInput(
            "bad_gold",
            "\n".join(lines + [f"and {len(gold.problems) - 10} more."] * (len(gold.problems) > 10)),
        )
    if not gold.questions:
        raise BadInput(
            "bad_gold", f"{paths[0]} holds no labelled requirement. Fill in the labels, and save it."
        )
    return gold.questions


def _decisions(workspace: Workspace) -> list[Decision]:
    decisions = []
    for run in workspace.shelf(RUN).newest_first():
        try:
            decisions += run.read_lines(DECISIONS, Decision) if run.manifest.summary["decisions"] else []
        except BadInput as error:
            message = f"{run.path} holds feedback, and is damaged. Restore it, or delete that folder."
            raise BadInput(error.rule, message) from None
    return decisions


def _measure(
    workspace: Workspace, opened: Opened, questions: Sequence[Question], gold: str, fit: bool
) -> Calibration:
    config, retriever = opened.config, retriever_for(opened.index, opened.config, strict_history=True)
    if fit:
        feedback = [_as_question(decision) for decision in reversed(_decisions(workspace))]
        calibration = fitted_calibration(retriever, config, questions, feedback, gold, workspace.progress)
    else:
        results = answer(retriever, config, shipped_thresholds(), questions, workspace.progress)
        calibration = calibration_of(questions, results, config, gold)
    return replace(calibration, degraded=(*opened.degraded, *calibration.degraded))


def _as_question(decision: Decision) -> Question:
    needed: Label = "relevant" if len(decision.accepted) == 1 else "partial"
    labels: dict[str, Label] = {
        **dict.fromkeys(decision.rejected, "irrelevant"),
        **dict.fromkeys(decision.accepted, needed),
    }
    asked = decision.requirement
    return Question(asked.id, asked.text, decision.accepted, labels=tuple(labels.items()), draft=asked)


def _store(
    workspace: Workspace, opened: Opened, calibration: Calibration, questions: Sequence[Question]
) -> str:
    def write(folder: Path) -> None:
        (folder / CALIBRATION_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(calibration)))
        write_lines(folder / GOLD_FILE, questions)

    shelf = workspace.shelf(CALIBRATION)
    # As the index had them: the history or the vocabularies may have changed while kappa was measured.
    data = {name: opened.artifact.manifest.inputs[name] for name in data_inputs(workspace, opened.catalog)}
    inputs = data | {
        "judge": judge_settings(opened.config),
        "fingerprint": calibration.fingerprint,
        "content": digest(calibration, questions),
    }
    # Only the latest counts, so an equal one further back cannot stand in for it.
    with suppress(BadInput):
        if (latest := shelf.open()).manifest.inputs == inputs:
            return latest.id
    summary = {
        "judge": calibration.judge,
        "kappa": calibration.kappa,
        "passed": calibration.passed,
        "gold": calibration.gold,
        "fitted": bool(calibration.thresholds),
    }
    return shelf.add(write, inputs, summary=summary).id
