"""A batch of `{"id", "text"}` lines. No other key is ever read."""

from pathlib import Path

from assetmatch.intake.model import Reading
from assetmatch.intake.sentence import read_sentence
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import read_json_lines


def read_batch(path: Path, settings: InputSettings) -> Reading:
    requirements = []
    for number, line in read_json_lines(path, settings):
        id, text = line.get("id"), line.get("text")
        if not (isinstance(text, str) and text.strip() and isinstance(id, str | int | None)):
            raise BadInput(
                "bad_requirement",
                f'{path}, line {number}: this is no requirement. Write it as {{"id": "r1", "text": "..."}}.',
            )
        requirements.append(read_sentence("" if id is None else str(id), text))
    return Reading(tuple(requirements))
