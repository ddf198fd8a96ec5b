"""`model withdraw`, `model log` and `user`, as the installed command has them."""

import shutil

import pytest

from assetmatch.api import models
from assetmatch.api.readiness import readiness
from assetmatch.workspace.errors import BadInput

QUESTION = "query", "shop", "sales in January 2024"


def test_a_withdrawn_release_gives_way_to_the_one_before(my_shop, cli_in):
    cli = cli_in(my_shop.root)
    my_shop.edit("sql: SUM(amount)", "sql: SUM(amount) * 2")
    my_shop.release()
    assert cli.json(*QUESTION)[0]["rows"] == [[300]]
    cli("model", "withdraw", "shop", code=2)
    assert cli.json("model", "withdraw", "shop", "2", "--reason", "Doubled.")[0]["reason"] == "Doubled."
    assert cli.json(*QUESTION)[0]["rows"] == [[150]]
    assert cli.json(*QUESTION, "--release", "2", code=3)[0]["error"]["rule"] == "release_withdrawn"
    assert "answers nothing" in cli("model", "withdraw", "shop", "--all").stdout
    assert [one.rule for one in readiness(my_shop.workspace).blockers] == ["nothing_published"]

    shutil.rmtree(my_shop.root / "releases" / "models" / "shop" / "2")
    with pytest.raises(BadInput, match="Restore it"):
        models.publish_model(my_shop.workspace, "shop")


def test_a_malformed_intent_is_logged_and_the_log_says_what_it_leaves_out(my_shop, cli_in):
    cli = cli_in(my_shop.root)
    cli("query", "shop", "--intent", "-", input='{"metric": "sales"}', code=2)
    my_shop.rows("sales")
    assert cli.json("model", "log", "--outcome", "bad_intent")[0]["request"] == '{"metric": "sales"}'
    assert "calls. --limit and --offset" in cli("model", "log", "--limit", "1").stderr
    assert cli.json("user", "list") == []


def test_an_export_replaces_only_an_earlier_export(my_shop, cli_in):
    cli, other = cli_in(my_shop.root), my_shop.root / "models" / "schema.json"
    other.write_text('{"mine": 1}')
    assert cli.json("model", "export", "shop", "--out", other, code=2)[0]["error"]["rule"] == "bad_out"
    assert other.read_text() == '{"mine": 1}'
    for _ in range(2):
        cli("model", "export", "shop", "--out", "shop.json")
