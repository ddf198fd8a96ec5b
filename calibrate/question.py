"""A requirement with its right answer."""

from dataclasses import dataclass
from typing import Literal

from assetmatch.intake.model import Requirement
from assetmatch.intake.sentence import read_sentence
from assetmatch.matcher.results import Label


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    text: str
    tables: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    join_fields: tuple[str, ...] = ()
    gap: Literal["domain", "field"] | None = None
    """Why the catalog cannot serve it: the whole subject is absent, or a needed field is."""
    labels: tuple[tuple[str, Label], ...] = ()
    """Where pairs were labelled one by one. Nothing is then known of other tables."""
    joins: tuple[tuple[str, str], ...] = ()
    draft: Requirement | None = None
    """As it was parsed, where `text` alone would not give the same."""

    @property
    def requirement(self) -> Requirement:
        return self.draft or read_sentence(self.id, self.text)
