"""The matcher's reasons, in the requirement's language."""

from pathlib import Path

import yaml

from assetmatch.intake.model import Requirement
from assetmatch.vocab.normalise import Language, language_of

_SENTENCES: dict[str, list[str]] = yaml.load(
    Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader
)


def language_for(requirement: Requirement) -> Language:
    names = " ".join(wanted.name for wanted in requirement.wanted)
    return language_of(f"{requirement.title} {names}" if names else requirement.text)


def say(language: Language, key: str, **values: object) -> str:
    return _SENTENCES[key][language == "zh"].format(**values)


def listing(language: Language, items: list[str] | tuple[str, ...]) -> str:
    return say(language, "comma").join(items)
