from functools import cache
from pathlib import Path

import pytest

from tests.matcher.answers.warehouse import Warehouse

FAULTS = Path(__file__).with_name("faults")
DAYS = """
    CREATE MACRO ago(days) AS current_date - days::INT;
    CREATE MACRO dt(days) AS strftime(ago(days), '%Y-%m-%d');
"""


@pytest.fixture(scope="session")
def warehouse(tmp_path_factory):
    """Gives a catalog of `faults/` with its rows, in which `ago(1)` is yesterday and `dt(1)` its text."""

    @cache
    def opened(name, dialect=None):
        (catalog,) = (FAULTS / "catalogs").glob(f"{name}*")
        history = FAULTS / "requests/etl.sql" if name == "histjoin" else None
        made = Warehouse(tmp_path_factory.mktemp(name), catalog, history, dialect)
        made.database.execute(DAYS + (FAULTS / f"rows/{name}.sql").read_text("utf-8"))
        return made

    return opened
