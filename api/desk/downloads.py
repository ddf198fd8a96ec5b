"""Reports and exports as bytes, for a caller who cannot name a place to write to."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from assetmatch.api.desk import conversations
from assetmatch.api.reports import write_reports
from assetmatch.api.users import User
from assetmatch.semantic.answer import Answer
from assetmatch.semantic.exports import export
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes


def report(workspace: Workspace, user: User, session: str, format: str) -> Download:
    """`format` is the suffix of one of the configured report writers, without its dot."""
    run = conversations.run_of(workspace, user, conversations.find(workspace, user, session), judged=True)
    with TemporaryDirectory() as scratch:
        written = {path.suffix[1:]: path for path in write_reports(workspace, run, Path(scratch))}
        if format not in written:
            raise BadInput("unknown_format", f"Reports come as {' or '.join(written)}.", written)
        return Download(written[format].name, written[format].read_bytes())


def workbook(answer: Answer) -> Download:
    """The rows, with their statement on a second sheet."""
    with TemporaryDirectory() as scratch:
        [path] = export(answer, Path(scratch) / f"query-release-{answer.release}.xlsx")
        return Download(path.name, path.read_bytes())
