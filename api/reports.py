"""Writing a run's reports."""

from pathlib import Path

from assetmatch.matcher.reports import ReportWriter, answer_cells, answer_headers
from assetmatch.matcher.results import Run
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.outputs import check_replaceable
from assetmatch.workspace.plugins import load_plugin


def write_reports(workspace: Workspace, run: Run, out: Path | None = None) -> list[Path]:
    """`out` is a folder, or a file's name that every report shares but for its suffix."""
    writers: list[ReportWriter] = [
        load_plugin("report_writer", n)() for n in workspace.config.stages.report_writers
    ]
    is_file = out and out.suffix.lower() in [writer.suffix for writer in writers]
    stem = out.with_suffix("") if out and is_file else (out or workspace.root / "reports") / f"run-{run.id}"
    paths = [stem.with_name(stem.name + writer.suffix) for writer in writers]
    sources = {Path(result.source).resolve() for result in run.results}
    if clash := next((path for path in paths if path.resolve() in sources), None):
        raise BadInput(
            "bad_out", f"{clash} is the requirement itself, which is never changed. Give another --out."
        )
    for writer, path in zip(writers, paths, strict=True):
        if wrote := getattr(writer, "wrote", None):
            check_replaceable(path, "a report", wrote)
    for writer, path in zip(writers, paths, strict=True):
        writer.write(run, path)
    return paths


def write_answered_copies(workspace: Workspace, run: Run, folder: Path) -> list[Path]:
    """A copy of each requirement workbook, with the answer beside each wanted field."""
    from assetmatch.intake.annotate import annotate, annotated_suffix

    paths: list[Path] = []
    for source in dict.fromkeys(result.source for result in run.results):
        original, results = Path(source), [result for result in run.results if result.source == source]
        answers = {place: cells for result in results for place, cells in answer_cells(result).items()}
        if answers and (suffix := annotated_suffix(original)):
            path = folder / f"{original.stem}-run-{run.id}{suffix}"
            paths.append(path.with_stem(f"{path.stem}-{len(paths) + 1}") if path in paths else path)
            annotate(
                original, answers, answer_headers(results[0].language), paths[-1], workspace.config.inputs
            )
    return paths
