"""When a stored run is given again in place of a new one."""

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
