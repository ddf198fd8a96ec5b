"""One workspace from Python: the commands as methods, with the index kept loaded between calls.

Each method imports what it needs, so a program that only queries never loads the matcher.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CALIBRATION, CATALOG, Progress, Workspace, no_progress

if TYPE_CHECKING:
    from assetmatch.api import models, releases
    from assetmatch.api.catalog import Ingested
    from assetmatch.api.drafts import Parsed
    from assetmatch.api.previews import Preview
    from assetmatch.api.ready import Ready
    from assetmatch.catalogs.structure.model import Structure
    from assetmatch.intake.model import Filter, Requirement
    from assetmatch.matcher.judges.record import Calibration
    from assetmatch.matcher.lookup import Found
    from assetmatch.matcher.results import Run
    from assetmatch.semantic.answer import Answer

File = str | PathLike[str]


class Client:
    """Works on `workspace`, else ASSETMATCH_WORKSPACE, else the current folder.

    The config is read once. The next call picks up a new catalog, vocabulary, correction or calibration.
    Give each thread a client of its own.
    """

    def __init__(self, workspace: File | None = None, *, progress: Progress = no_progress) -> None:
        opened = Workspace.open(Path(workspace) if workspace else None)
        self.workspace = Workspace(opened.root.absolute(), opened.config, progress)
        self._loaded: tuple[object, Ready] | None = None

    def ingest(
        self, *sources: File, add: bool = False, ordered: File | None = None, profile: bool = False
    ) -> Ingested:
        """Makes files, folders and database URLs the catalog or, with `add`, a part of it."""
        from assetmatch.api.catalog import ingest

        listed = Path(ordered) if ordered else None
        return ingest(
            self.workspace, [fspath(source) for source in sources], add=add, ordered=listed, profile=profile
        )

    def index(self) -> None:
        """Builds and loads the index now, which the first search or run would otherwise do."""
        self._ready()

    def search(self, words: str, *, filters: Sequence[Filter] = (), limit: int = 20) -> list[Found]:
        """Tables by name or by words, best first."""
        from assetmatch.api.search import search_catalog

        return search_catalog(
            self.workspace, words, filters, limit, index=lambda: self._ready().opened
        ).tables

    def describe(self, table: str) -> Structure:
        """What a table's rows are, with the evidence. `table` is an id, a name or a title."""
        from assetmatch.api.structure import describe

        return describe(self.workspace, table, index=lambda: self._ready().opened)

    def parse(self, *files: File, text: str | Iterable[str] = ()) -> list[Requirement]:
        """The requirements in files, folders and texts. Needs no catalog."""
        return self._draft(files, text, ()).requirements

    def run(
        self,
        *files: File,
        text: str | Iterable[str] = (),
        filters: Sequence[Filter] = (),
        delisted: bool = False,
    ) -> Run:
        """Matches and reviews each requirement, and stores the run. It writes no report."""
        from assetmatch.api.runs import run

        draft, ready = self._draft(files, text, filters).draft, self._ready()
        ready.check(filters)
        return _finished(run(self.workspace, draft.id, delisted=delisted, ready=ready))

    def resume(self, run: Run | str, feedback: str, *, id: str | None = None) -> Run:
        """The run's next revision, after feedback in words. `id` picks a requirement of a batch."""
        from assetmatch.api.runs import resume

        return resume(self.workspace, _id(run), feedback, id, ready=self._ready())

    def preview(
        self, run: Run | str, *, rows: int | None = None, warehouse: str | None = None
    ) -> dict[str, Preview]:
        """The first rows (20 by default) of each answer that has a plan, by the answer's id.

        A query that fails raises nothing, so that the others are not lost: see each one's `error`.
        """
        from assetmatch.api.previews import previewer
        from assetmatch.api.runs import load_run

        chosen = previewer(self.workspace, warehouse, rows)
        answers = load_run(self.workspace, run) if isinstance(run, str) else run
        return {result.id: preview for result, preview in chosen.previews(answers) if preview}

    def write_reports(self, run: Run, out: File | None = None) -> list[Path]:
        """Into the folder `out`, else the workspace's `reports/`."""
        from assetmatch.api.reports import write_reports

        return write_reports(self.workspace, run, Path(out) if out else None)

    def calibrate(self, *gold: File, fit: bool = False, check: bool = False) -> Calibration:
        """Measures the judge's kappa; see the result's `passed`. With `check`, nothing is stored."""
        from assetmatch.api.calibrations import calibrate

        if not gold:
            raise BadInput("no_input", "Give a gold file.")
        return calibrate(self.workspace, [*map(Path, gold)], check=check, fit=fit).calibration

    def publish(self, run: Run | str, *, approved_by: str = "") -> releases.Published:
        """Freezes a run as a release. A provisional one needs `approved_by`."""
        from assetmatch.api.releases import publish

        return publish(self.workspace, _id(run), approved_by)

    def publish_model(self, model: str) -> models.Published:
        """Runs the gate on a semantic model, and writes its next release."""
        from assetmatch.api.models import publish_model

        return publish_model(self.workspace, model)

    def query(
        self,
        model: str,
        request: str | Mapping[str, Any],
        *,
        release: str | int | None = None,
        explain: bool = False,
    ) -> Answer:
        """Numbers with their definitions, for a question in words or an intent as a mapping.

        The rows are never cut: beyond `semantic.max_export_rows`, it raises `Refused`.
        """
        from assetmatch.api import queries

        version = None if release is None else str(release)
        user, options = queries.local_user(), queries.Options(version, explain, complete=True)
        if isinstance(request, str):
            return queries.ask(self.workspace, model, request, user, options)
        return queries.query(self.workspace, model, queries.parse_intent(request), user, options)

    def _draft(self, files: Sequence[File], text: str | Iterable[str], filters: Sequence[Filter]) -> Parsed:
        from assetmatch.api.requests import draft_for

        texts = [text] if isinstance(text, str) else list(text)
        if not (files or texts):
            raise BadInput("no_input", "Give a requirement: a file, a folder or `text`.")
        parsed = draft_for(self.workspace, [*map(Path, files)], texts, None, filters)
        # A program has no standard error to read, so a file left out of a batch would go unseen.
        if parsed.failures:
            raise BadInput(parsed.failures[0].rule, "\n".join(one.message for one in parsed.failures))
        return parsed

    def _ready(self) -> Ready:
        from assetmatch.api.ready import index
        from assetmatch.matcher.index.inputs import data_inputs

        space = self.workspace
        made_from = data_inputs(space, space.shelf(CATALOG).peek()), space.shelf(CALIBRATION).ids()
        if not self._loaded or self._loaded[0] != made_from:
            self._loaded = made_from, index(space)
        return self._loaded[1]


def _id(run: Run | str) -> str:
    return run if isinstance(run, str) else run.id


def _finished(run: Run) -> Run:
    """What Ctrl-C cut short is stored, but the program must stop too."""
    if run.interrupted:
        raise KeyboardInterrupt
    return run
