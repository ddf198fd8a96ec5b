"""Generated warehouses of several industries, with questions, for fitting the judge. All are synthetic."""

from pathlib import Path

from assetmatch.catalogs.examples.layered.blueprint import load_blueprint
from assetmatch.catalogs.examples.layered.build import build
from assetmatch.catalogs.examples.layered.questions import Question, draw_questions
from assetmatch.catalogs.model import Table

from .flat import load_market
from .flat_questions import draw_flat_questions

_DATA = Path(__file__).parent / "data"
_LAYERED = ("lending", "hospital", "logistics", "telematics", "securities")


def warehouses(seed: int, count: int = 300) -> list[tuple[str, list[Table], list[Question]]]:
    """Each warehouse's name, its tables, and `count` questions about them."""
    made = []
    for number, name in enumerate(_LAYERED):
        blueprint = load_blueprint([_DATA / f"{name}.yaml"])
        # A seed each, or they would all share one naming habit.
        own_seed = seed * len(_LAYERED) + number
        assets = build(blueprint, own_seed)
        questions = draw_questions(name, blueprint, assets, own_seed, count)
        made.append((name, [asset.table for asset in assets], questions))
    market = load_market(_DATA / "markets.flat.yaml", seed)
    tables = [sheet.table for family in market.families for sheet in family.sheets]
    return [*made, ("markets", tables, draw_flat_questions("markets", market, seed, count))]
