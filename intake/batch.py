"""Many inputs as one batch: folders, standard input, typed text, and ids that are unique."""

import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from assetmatch.intake.limits import Limits
from assetmatch.intake.model import Reading, Requirement, Skipped
from assetmatch.intake.protocol import RequirementParser
from assetmatch.intake.sentence import read_sentence
from assetmatch.workspace.config.inputs import InputSettings, RequirementSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CONFIG_FILE

_SIGNATURES = {b"%PDF": ".pdf", b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg", b"\xd0\xcf\x11\xe0": ".xls"}


@dataclass(frozen=True)
class Input:
    name: str
    """What the user calls it."""
    content: Path | str
    """A file, or one line of text."""

    def read(self, parser: RequirementParser, settings: RequirementSettings) -> Reading:
        limits = Limits(self.name, settings)
        if isinstance(self.content, str):
            limits.check_texts([self.content])
            reading = Reading((read_sentence("", self.content),) if self.content.strip() else ())
        else:
            try:
                reading = parser.parse(self.content)
            except BadInput as error:
                message = error.message.replace(str(self.content), self.name)
                raise BadInput(error.rule, message, error.allowed) from None
        if not reading.requirements:
            raise BadInput(
                "no_requirement",
                f"{self.name}: no requirement was found. List the wanted fields, or ask in words.",
            )
        limits.check_requirements(reading.requirements)
        return Reading(
            tuple(replace(one, source=one.source or self.name) for one in reading.requirements),
            tuple(Skipped(f"{self.name}, {one.where}", one.why) for one in reading.skipped),
        )


def gather(
    paths: Sequence[Path],
    texts: Sequence[str],
    suffixes: Collection[str],
    scratch: Path,
    settings: InputSettings,
) -> Iterator[Input | Skipped]:
    """What is not yet a file, and is more than a line, is put into `scratch`."""
    for path in dict.fromkeys(paths):
        if str(path) == "-":
            data = sys.stdin.buffer.read(settings.max_bytes + 1)
            yield _kept("standard input", data, scratch / f"input{_suffix_of(data)}")
        elif path.is_dir():
            yield from _folder(path, suffixes)
        else:
            yield Input(str(path), path)
    for index, given in enumerate(texts):
        # Bytes that the shell's locale cannot decode arrive as lone surrogates, which JSON cannot hold.
        text = given.encode(errors="replace").decode()
        if "\n" in text.strip():
            yield _kept("--text", text.encode(), scratch / f"{index}.txt")
        else:
            yield Input("--text", text)


def numbered(requirements: Iterable[Requirement]) -> list[Requirement]:
    """r1, r2 and so on where no id is given. An id that is given again gets a suffix."""
    requirements = list(requirements)
    taken = {one.id for one in requirements}
    fresh: dict[str, Iterator[int]] = {"": count(1)}
    result = []
    for one in requirements:
        if one.id in fresh:
            stem = f"{one.id}-" if one.id else "r"
            id = next(id for number in fresh[one.id] if (id := f"{stem}{number}") not in taken)
            taken.add(id)
            doubt = [f"The id '{one.id}' is given more than once; this one is now '{id}'."] if one.id else []
            one = replace(one, id=id, doubts=(*one.doubts, *doubt))
        else:
            fresh[one.id] = count(2)
        result.append(one)
    return result


def _folder(folder: Path, suffixes: Collection[str]) -> Iterator[Input | Skipped]:
    for path in sorted(folder.rglob("*")):
        # Office leaves a ~$ file beside each open document.
        if path.is_file() and not any(
            part.startswith((".", "~$")) for part in path.relative_to(folder).parts
        ):
            known = path.suffix.lower() in suffixes and path.name != CONFIG_FILE
            yield Input(str(path), path) if known else Skipped(str(path), "not a kind of file that is read")


def _kept(name: str, data: bytes, path: Path) -> Input:
    path.write_bytes(data)
    return Input(name, path)


def _suffix_of(data: bytes) -> str:
    if data.startswith(b"PK\x03\x04"):
        return ".docx" if b"word/document" in data else ".ods" if b"opendocument" in data[:200] else ".xlsx"
    if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \r\n").startswith(b"{"):
        return ".jsonl"
    if b"\nrequirements:" in b"\n" + data and b"wanted:" in data:
        return ".yaml"
    return next((suffix for start, suffix in _SIGNATURES.items() if data.startswith(start)), ".txt")
