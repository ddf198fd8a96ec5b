"""The retail example: 3,000 tables in ten domains and six business lines, and questions about them."""

from functools import cache
from pathlib import Path

from assetmatch.catalogs.examples.layered.blueprint import Blueprint, load_blueprint
from assetmatch.catalogs.examples.layered.build import build
from assetmatch.catalogs.examples.layered.questions import Question, draw_questions
from assetmatch.catalogs.model import Table

DEFAULT_SEED = 7
VOCABULARY = Path(__file__).parent / "data" / "retail-vocab"


def tables(seed: int = DEFAULT_SEED) -> list[Table]:
    """The seed decides which summaries exist, and how comments are worded."""
    return [asset.table for asset in build(_blueprint(), seed)]


def questions(seed: int = DEFAULT_SEED, count: int = 200) -> list[Question]:
    """Questions about `tables(seed)`. A larger count begins with the same ones."""
    return draw_questions("retail", _blueprint(), build(_blueprint(), seed), seed, count)


@cache
def _blueprint() -> Blueprint:
    return load_blueprint(sorted((Path(__file__).parent / "data" / "retail").glob("*.yaml")))
