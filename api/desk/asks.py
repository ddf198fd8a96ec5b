"""What a remote user asks, as a draft. Files arrive as content, and their names are never paths."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, Literal

from assetmatch.api import drafts
from assetmatch.api.problems import Problem
from assetmatch.api.requests import draft_for
from assetmatch.intake.limits import Limits
from assetmatch.intake.model import Filter, Requirement, Skipped, Wanted
from assetmatch.intake.names import distinct, list_text
from assetmatch.intake.sentence import read_sentence
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace

Stage = Literal["draft", "candidates", "run"]
MOST_FILES = 50
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]')
_LONGEST_NAME_BYTES = 200


@dataclass(frozen=True)
class Ask:
    text: str = ""
    files: tuple[str, ...] = ()
    """Under the conversation's upload folder."""
    filters: tuple[Filter, ...] = ()
    delisted: bool = False
    until: Stage = "run"


@dataclass(frozen=True)
class Correction:
    """What is None stays as it was."""

    id: str | None = None
    title: str | None = None
    text: str | None = None
    wanted: tuple[Wanted, ...] | None = None
    filters: tuple[Filter, ...] | None = None
    drop: bool = False


@dataclass(frozen=True)
class Read:
    draft: str
    requirements: list[Requirement]
    skipped: tuple[Skipped, ...]
    failures: tuple[Problem, ...]


def keep_uploads(workspace: Workspace, id: str, uploads: Sequence[tuple[str, BinaryIO]]) -> tuple[str, ...]:
    """Each in a folder of its own, since two may have one name."""
    if len(uploads) > MOST_FILES:
        raise BadInput("too_large", f"Send at most {MOST_FILES} files at a time.")
    kept = []
    for number, (given, content) in enumerate(uploads):
        name = _UNSAFE.sub("_", re.split(r"[/\\]", given)[-1])
        name = name.encode(errors="replace")[-_LONGEST_NAME_BYTES:].decode(errors="ignore").strip(". ")
        kept.append(f"{number}/{name or 'upload'}")
        path = upload_folder(workspace, id) / kept[-1]
        path.parent.mkdir(parents=True)
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
    return tuple(kept)


def drop_uploads(workspace: Workspace, id: str) -> None:
    shutil.rmtree(upload_folder(workspace, id), ignore_errors=True)


def check_ask(text: str, files: Sequence[object]) -> None:
    if not (text.strip() or files):
        raise BadInput("no_input", "Give a requirement: `text`, or files.")


def read_ask(workspace: Workspace, id: str, ask: Ask) -> Read:
    check_ask(ask.text, ask.files)
    paths = [upload_folder(workspace, id) / name for name in ask.files]

    def plain(text: str) -> str:
        for path in paths:
            text = text.replace(str(path), path.name)
        return text

    try:
        parsed = draft_for(workspace, paths, [ask.text] if ask.text.strip() else [], None, ask.filters)
    except BadInput as error:
        raise BadInput(error.rule, plain(error.message), error.allowed) from None
    skipped = tuple(Skipped(plain(one.where), plain(one.why)) for one in parsed.skipped)
    named = [
        replace(one, source=plain(one.source), degraded=tuple(map(plain, one.degraded)))
        for one in parsed.requirements
    ]
    parsed = drafts.correct(workspace, replace(parsed, skipped=list(skipped)), named)
    failures = tuple(Problem(one.rule, plain(one.message), one.allowed) for one in parsed.failures)
    return Read(parsed.draft.id, parsed.requirements, skipped, failures)


def correct_draft(workspace: Workspace, draft: str, corrections: Sequence[Correction]) -> drafts.Parsed:
    parsed = draft_for(workspace, [], [], draft)
    by_id = {one.id: one for one in parsed.requirements}
    limits = Limits("The correction", workspace.config.requirements)
    limits.check_texts(one.text for one in corrections if one.text)
    for correction in corrections:
        id = next(iter(by_id)) if correction.id is None and len(by_id) == 1 else correction.id
        if id is None or id not in by_id:
            raise BadInput(
                "which_requirement", "Give the `id` of a requirement of this draft.", [*by_id][:50]
            )
        by_id[id] = _corrected(by_id[id], correction)
        limits.check_requirements([by_id[id]])
        if correction.drop:
            del by_id[id]
    if not by_id:
        raise BadInput("bad_correction", "That would leave no requirement.")
    return drafts.correct(workspace, parsed, list(by_id.values()))


def _corrected(old: Requirement, correction: Correction) -> Requirement:
    new = old
    if correction.text is not None and correction.text != old.text:
        stated = tuple(one for one in old.filters if not one.inferred)
        new = read_sentence(old.id, correction.text)
        new = replace(new, source=old.source, filters=tuple(dict.fromkeys([*stated, *new.filters])))
    title = new.title if correction.title is None else correction.title
    wanted = new.wanted if correction.wanted is None else _with_sources(correction.wanted, new.wanted)
    if new.wanted and not wanted:
        raise BadInput("bad_correction", f"That would leave {old.id} with no field.")
    if wanted and (title, [one.name for one in wanted]) != (new.title, [one.name for one in new.wanted]):
        # The text is searched too, so it must not go on naming a field that was dropped.
        title = title if new.wanted else title or new.text
        new = replace(new, text=list_text(title, wanted), doubts=())
    if not new.text.strip():
        raise BadInput("bad_correction", f"That would leave {old.id} empty.")
    filters = new.filters if correction.filters is None else correction.filters
    return replace(new, title=title, wanted=wanted, filters=filters)


def _with_sources(given: Sequence[Wanted], before: Sequence[Wanted]) -> tuple[Wanted, ...]:
    known = {one.name: one for one in before}
    return distinct(
        replace(known.get(one.name, one), required=one.required, doubt="")
        for one in given
        if one.name.strip()
    )


def upload_folder(workspace: Workspace, id: str) -> Path:
    return workspace.state / "uploads" / id
