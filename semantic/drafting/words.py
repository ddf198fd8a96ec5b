"""The word lists of `vocab/data/drafts.yaml`, and the names that they are looked for in."""

from functools import cache
from pathlib import Path

import yaml

from assetmatch import vocab
from assetmatch.catalogs.structure.model import Column, Structure
from assetmatch.catalogs.structure.names import Names
from assetmatch.vocab.normalise import plain
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.structure import Label, WordList, pieces
from assetmatch.vocab.vocabulary import load_vocabulary


@cache
def drafting_words(name: str) -> WordList:
    return WordList(_lists()[name])


def labels_of(column: Column) -> tuple[Label, Label]:
    return Label.of(pieces(plain(column.name))), Label.of(pieces(plain(column.title)))


def written_out(column: Column, structure: Structure) -> tuple[Label, Label]:
    """Its name and title with no abbreviation or prefix: `ps_availqty` is an available quantity."""
    return _names().label(column.name.removeprefix(structure.prefix)), _names().label(column.title)


def subject_of(structure: Structure) -> list[Label]:
    return [Label.of(pieces(one)) for one in structure.subject]


@cache
def _names() -> Names:
    return Names(Segmenter(load_vocabulary()))


@cache
def _lists() -> dict[str, str]:
    text = (Path(vocab.__file__).parent / "data" / "drafts.yaml").read_bytes()
    return dict(yaml.load(text, yaml.CBaseLoader))
