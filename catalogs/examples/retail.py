"""The retail example: 3,000 tables in ten domains and six business lines, and questions about them."""

from datetime import date
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from assetmatch.catalogs.examples.layered.assets import Asset
from assetmatch.catalogs.examples.layered.blueprint import Blueprint, load_blueprint
from assetmatch.catalogs.examples.layered.build import build
from assetmatch.catalogs.examples.layered.questions import Question, draw_questions
from assetmatch.catalogs.examples.layered.rows import RowsPlan, statements
from assetmatch.catalogs.model import Table
from assetmatch.workspace.files import replacing

DEFAULT_SEED = 7
DATABASE_FILE = "retail.duckdb"
VOCABULARY = Path(__file__).parent / "data" / "retail-vocab"


def tables(seed: int = DEFAULT_SEED) -> list[Table]:
    """The seed decides which summaries exist, and how comments are worded."""
    return [asset.table for asset in _assets(seed)]


def questions(seed: int = DEFAULT_SEED, count: int = 200) -> list[Question]:
    """Questions about `tables(seed)`. A larger count begins with the same ones."""
    return draw_questions("retail", _blueprint(), _assets(seed), seed, count)


def write_database(path: Path, today: date) -> None:
    """Rows up to the day before `today`, for the tables that `data/retail-rows.yaml` chooses."""
    import duckdb

    plan = msgspec.yaml.decode(
        (Path(__file__).parent / "data" / "retail-rows.yaml").read_bytes(), type=RowsPlan
    )
    script = ";\n".join(["BEGIN", *statements(_blueprint(), _assets(DEFAULT_SEED), plan, today), "COMMIT"])
    with replacing(path) as aside, duckdb.connect(aside, config={"default_block_size": 16_384}) as database:
        database.execute(script)


@lru_cache(maxsize=1)
def _assets(seed: int) -> list[Asset]:
    return build(_blueprint(), seed)


@cache
def _blueprint() -> Blueprint:
    return load_blueprint(sorted((Path(__file__).parent / "data" / "retail").glob("*.yaml")))
