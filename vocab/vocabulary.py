"""The shipped vocabularies, extended by the workspace's own."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec

from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.store import digest, file_digest
from assetmatch.workspace.yamlfile import YamlFile

T = TypeVar("T")
SHIPPED = Path(__file__).parent / "data"
_LINE_SHAPES = {
    "synonyms": "canonical: [alias, alias]",
    "abbreviations": "short: long form",
    "terms": "- term",
    "categories": "category: {subcategory: [word, word]}",
    "contrasts": "- [word, its opposite]",
}


@dataclass(frozen=True)
class Vocabulary:
    synonyms: list[list[str]]
    """Groups, each led by its canonical word. Groups that share a word are one group."""
    abbreviations: dict[str, str]
    terms: list[str]
    categories: dict[str, dict[str, list[str]]]
    contrasts: list[list[str]]
    shipped_groups: int
    """How many of `synonyms`, from the start, are not the workspace's own."""

    @cached_property
    def digest(self) -> str:
        return digest(self)


def vocabulary_digest(own: Path) -> str:
    """Changes when the workspace's vocabulary files do, and costs no parsing."""
    return digest(
        [(name, file_digest(path)) for name in _LINE_SHAPES if (path := own / f"{name}.yaml").exists()]
    )


def load_vocabulary(own: Path | None = None, settings: InputSettings | None = None) -> Vocabulary:
    """`own` is the workspace's `vocab/` folder."""

    def read(name: str, shape: type[T]) -> list[T]:
        paths = [folder / f"{name}.yaml" for folder in (SHIPPED, own) if folder]
        files = [YamlFile(path, settings or InputSettings(), as_text=True) for path in paths if path.exists()]
        return [_checked(file, name, shape) for file in files if file.data]

    synonyms = read("synonyms", dict[str, list[str]])
    categories: dict[str, dict[str, list[str]]] = {}
    for part in read("categories", dict[str, dict[str, list[str]]]):
        for category, subcategories in part.items():
            for subcategory, words in subcategories.items():
                categories.setdefault(category, {}).setdefault(subcategory, []).extend(words)
    return Vocabulary(
        synonyms=[[canonical, *aliases] for part in synonyms for canonical, aliases in part.items()],
        abbreviations={
            k.lower(): v for part in read("abbreviations", dict[str, str]) for k, v in part.items()
        },
        terms=[term for part in read("terms", list[str]) for term in part],
        categories=categories,
        contrasts=[words for part in read("contrasts", list[list[str]]) for words in part],
        shipped_groups=len(synonyms[0]),
    )


def _checked(file: YamlFile, name: str, shape: type[T]) -> T:
    data = file.data
    entries = (
        [((key,), {key: value}) for key, value in data.items()] if isinstance(data, dict) else [((), data)]
    )
    for keys, entry in entries:
        try:
            msgspec.convert(entry, shape)
        except msgspec.ValidationError:
            message = f"{file.place(keys)}: write each entry as `{_LINE_SHAPES[name]}`."
            raise BadInput("bad_vocabulary", message) from None
    return msgspec.convert(data, shape)
