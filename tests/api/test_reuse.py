"""When a stored run is given again in place of a new one."""

from datetime import date

import pytest

from assetmatch.api import Client
from assetmatch.workspace import folder


@pytest.mark.parametrize("changed", ["intake/spec/conditions.py", "semantic/compiler/sql.py"])
def test_a_run_is_not_reused_once_the_code_that_answers_has_changed(tmp_path, monkeypatch, request, changed):
    (tmp_path / "shop.sql").write_text("CREATE TABLE orders (order_id INT, city TEXT, amount INT);")
    client = Client(tmp_path)
    client.ingest(tmp_path / "shop.sql")
    text = "Orders, fields: city, total amount"
    first = client.run(text=text).id
    assert client.run(text=text).id == first

    digest = folder.file_digest
    monkeypatch.setattr(folder, "file_digest", lambda path: "new" if path.match(changed) else digest(path))
    folder.code_version.cache_clear()
    request.addfinalizer(folder.code_version.cache_clear)
    assert client.run(text=text).id != first


def set_today(monkeypatch, day):
    class Fixed(date):
        today = staticmethod(lambda: day)

    for name in ("phrases", "reader", "settling", "windows"):
        monkeypatch.setattr(f"assetmatch.intake.spec.{name}.date", Fixed)


@pytest.mark.parametrize(
    ("window", "is_read_alike"),
    [("in March", False), ("3月", False), ("in March 2025", True), ("in the last 7 days", True)],
)
def test_a_run_is_reused_on_a_later_day_only_if_its_dates_mean_the_same(
    tmp_path, monkeypatch, window, is_read_alike
):
    def answer(folder):
        folder.mkdir(exist_ok=True)
        (folder / "shop.sql").write_text("CREATE TABLE orders (city TEXT, amount INT, order_date DATE);")
        client = Client(folder)
        client.ingest(folder / "shop.sql")
        run = client.run(text=f"Orders {window}, fields: city, total amount")
        return run.id, run.results[0].plans[0].sql

    set_today(monkeypatch, date(2026, 2, 20))
    first_id, first_sql = answer(tmp_path / "used")
    set_today(monkeypatch, date(2026, 4, 2))
    later_id, later_sql = answer(tmp_path / "used")
    assert later_sql == answer(tmp_path / "fresh")[1]
    assert (later_id == first_id, later_sql == first_sql) == (is_read_alike, is_read_alike)
