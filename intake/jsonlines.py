"""A batch of `{"id", "text"}` lines. No other key is ever read."""

from pathlib import Path

from assetmatch.intake.limits import Limits
from assetmatch.intake.model import Reading, Skipped
from assetmatch.intake.sentence import read_sentence
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import read_json_lines
from assetmatch.workspace.turns import give_way


def read_batch(path: Path, config: Config) -> Reading:
    limits = Limits(path, config.requirements)
    entries: list[tuple[str, str]] = []
    unread: dict[str, Skipped] = {}
    for number, line in read_json_lines(path, config.inputs):
        id, text = line.pop("id", None), line.pop("text", None)
        if not (isinstance(text, str) and text.strip() and isinstance(id, str | int | None)):
            raise BadInput(
                "bad_requirement",
                f'{path}, line {number}: this is no requirement. Write it as {{"id": "r1", "text": "..."}}.',
            )
        entries.append(("" if id is None else str(id), text))
        limits.check_cells(len(entries))
        for key in (key for key in line if key not in unread):
            unread[key] = Skipped(f"line {number}", f"the key '{key[:60]}' is not read, on any line")
    limits.check_texts(text for _, text in entries)
    requirements = []
    for id, text in entries:
        give_way()
        requirements.append(read_sentence(id, text))
    return Reading(tuple(requirements), tuple(unread.values()))
