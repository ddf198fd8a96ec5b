"""A request as one typed value. It holds the user's words, and no catalog ids."""

from typing import Literal

from msgspec import Struct

from assetmatch.intake.spec.calendar import Window


class Spec(Struct, frozen=True):
    subject: str = ""
    window: Window | None = None
    unplaced: tuple[str, ...] = ()
    """Words that may matter, and that neither the spec nor the plan has a place for."""
    listing: Literal["rows", "totals"] | None = None
