"""From requirement documents to a stored draft."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import urandom
from pathlib import Path
from tempfile import TemporaryDirectory

from assetmatch.intake.batch import Input, gather, numbered
from assetmatch.intake.draftfile import DRAFT_SUFFIXES, is_draft_file, write_draft_file
from assetmatch.intake.limits import Limits
from assetmatch.intake.model import Requirement, Skipped
from assetmatch.intake.protocol import RequirementParser
from assetmatch.intake.stored import read_requirements, read_skipped, write_draft
from assetmatch.workspace.errors import BadInput, DiskFull
from assetmatch.workspace.folder import CATALOG, CONFIG_FILE, DRAFT, STRUCTURE_FILE, Workspace, code_version
from assetmatch.workspace.outputs import check_replaceable
from assetmatch.workspace.plugins import load_plugin
from assetmatch.workspace.store import Artifact, digest, file_digest


@dataclass(frozen=True)
class Parsed:
    draft: Artifact
    requirements: list[Requirement]
    skipped: list[Skipped]
    failures: list[BadInput]
    """One for each input that could not be read. The draft holds the rest."""


def parse(workspace: Workspace, inputs: Sequence[Path], texts: Sequence[str] = ()) -> Parsed:
    """Reads files, folders, `-` and `texts` into a draft. Raises `BadInput` if none could be read."""
    config = workspace.config
    Limits("--text", config.requirements).check_cells(len(texts))
    parser: RequirementParser = load_plugin("requirement_parser", config.requirements.parser)(workspace)
    with TemporaryDirectory() as scratch:
        gathered = list(gather(inputs, texts, parser.suffixes, Path(scratch), config.inputs))
        sources = [one for one in gathered if isinstance(one, Input)]
        skipped = [one for one in gathered if isinstance(one, Skipped)]
        if not sources:
            cause = f"{inputs[0]} holds no requirement file" if inputs else "No requirement was given"
            raise BadInput("no_input", f"{cause}. Give a file, a folder, - or --text.", parser.suffixes)
        made_from = _made_from(workspace, sources, skipped)
        if draft := workspace.shelf(DRAFT).reuse(made_from):
            return Parsed(draft, read_requirements(draft), read_skipped(draft), [])
        requirements: list[Requirement] = []
        failures = []
        for done, source in enumerate(sources):
            workspace.progress("Reading requirements", done, len(sources))
            try:
                reading = source.read(parser, config.requirements)
            except BadInput as error:
                failures.append(error)
            else:
                requirements += reading.requirements
                skipped += reading.skipped
    if not requirements:
        raise BadInput(failures[0].rule, "\n".join(one.message for one in failures), failures[0].allowed)
    if failures:
        # The next call then looks for other inputs, so it tries these files again and reports them again.
        made_from["failures"] = digest([failure.message for failure in failures])
    requirements = numbered(requirements)
    return Parsed(_store(workspace, requirements, skipped, made_from), requirements, skipped, failures)


def correct(workspace: Workspace, parsed: Parsed, requirements: Sequence[Requirement]) -> Parsed:
    """Stores a person's version of a draft as a new one."""
    corrected = numbered(requirements)
    if corrected == parsed.requirements:
        return parsed
    made_from = {"draft": parsed.draft.manifest.checksum, "corrections": digest(corrected)}
    draft = _store(workspace, corrected, parsed.skipped, made_from)
    return replace(parsed, draft=draft, requirements=corrected)


def export(workspace: Workspace, parsed: Parsed, path: Path) -> None:
    """Writes the draft as a file that a person can edit, and that is an input like any other."""
    if path.suffix.lower() not in DRAFT_SUFFIXES:
        raise BadInput("bad_out", f"{path}: a draft is YAML. Give a name that ends in .yaml.", DRAFT_SUFFIXES)
    if _is_read_as_settings(workspace, path):
        raise BadInput("bad_out", f"{path}: a workspace keeps its own files there. Give another --out.")
    check_replaceable(path, "a draft", lambda old: is_draft_file(old, workspace.config.inputs))
    try:
        write_draft_file(path, parsed.requirements)
    except DiskFull:
        raise
    except OSError as error:
        raise BadInput("bad_out", f"{path}: {error.strerror}. Give another place to write to.") from None


def _is_read_as_settings(workspace: Workspace, path: Path) -> bool:
    """A draft there would stop every later command, even if it replaced nothing."""
    places = (workspace.root / name for name in (STRUCTURE_FILE, "vocab", "models"))
    is_inside = any(path.resolve().is_relative_to(place.resolve()) for place in places)
    return is_inside or path.name.lower() == CONFIG_FILE


def _made_from(workspace: Workspace, sources: Sequence[Input], skipped: Sequence[Skipped]) -> dict[str, str]:
    config, catalogs = workspace.config, workspace.shelf(CATALOG)
    sections = config.inputs, config.requirements, config.llm
    examples = config.requirements.examples
    return {
        "inputs": digest([(source.name, _content(source.content)) for source in sources], skipped),
        "settings": digest(sections, config.models.encoder, config.stages.encoder),
        "examples": _content(workspace.root / examples) if examples else "",
        "catalog": catalogs.peek().manifest.checksum if catalogs.ids() else "",
        "code": code_version("intake", "vocab"),
    }


def _content(content: Path | str) -> str:
    if isinstance(content, str):
        return content
    try:
        # A pipe can be read only once, so it is taken to be new each time.
        return file_digest(content) if content.is_file() else digest(urandom(16))
    except OSError:
        return ""


def _store(
    workspace: Workspace,
    requirements: Sequence[Requirement],
    skipped: Sequence[Skipped],
    made_from: Mapping[str, str],
) -> Artifact:
    shelf = workspace.shelf(DRAFT)
    return shelf.reuse(made_from) or shelf.add(
        lambda folder: write_draft(folder, requirements, skipped),
        made_from,
        degraded=list(dict.fromkeys(problem for one in requirements for problem in one.degraded)),
        summary={"requirements": len(requirements), "fields": sum(len(one.wanted) for one in requirements)},
    )
