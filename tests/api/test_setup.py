import json
import re
from dataclasses import replace

import msgspec
import pytest
import yaml

from assetmatch.api.catalog import ingest
from assetmatch.api.setup import config_template, init
from assetmatch.catalogs.examples import retail
from assetmatch.catalogs.stored import read_tables
from assetmatch.semantic.engines import connect
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CATALOG, Workspace


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    workspace = Workspace.open(tmp_path_factory.mktemp("example"))
    assert init(workspace, "retail").tables == 3000
    return workspace


def catalog_of(workspace):
    shelf = workspace.shelf(CATALOG)
    return read_tables(shelf.open(shelf.current_id()))


def test_a_new_workspace_changes_no_default(tmp_path):
    assert len(init(Workspace.open(tmp_path)).created) == 6
    assert Workspace.open(tmp_path).config == Config()
    assert load_vocabulary(tmp_path / "vocab") == load_vocabulary()


def test_the_config_can_be_uncommented_and_shows_every_setting(tmp_path):
    (tmp_path / "assetmatch.yaml").write_text(re.sub(r"(?m)^# ", "", config_template()), "utf-8")
    config = Workspace.open(tmp_path).config
    assert config == Config()
    written = yaml.safe_load((tmp_path / "assetmatch.yaml").read_bytes())
    assert written == msgspec.json.decode(msgspec.json.encode(config))


def test_the_vocabularies_sample_lines_can_be_uncommented(tmp_path):
    init(Workspace.open(tmp_path))
    for path in (tmp_path / "vocab").iterdir():
        path.write_text(re.sub(r"(?m)^# ", "", path.read_text("utf-8").split("#\n")[1]), "utf-8")
    vocabulary = load_vocabulary(tmp_path / "vocab")
    assert vocabulary.synonyms[-1][0] == "门店" and vocabulary.terms[-1] == "云仓"
    assert "mbrshp" in vocabulary.abbreviations and "安装" in vocabulary.categories["履约"]


def test_a_users_file_is_never_overwritten(tmp_path):
    config = tmp_path / "assetmatch.yaml"
    config.write_text("review: {max_rounds: 2}\n")
    assert init(Workspace.open(tmp_path)).kept == ("assetmatch.yaml",)
    assert config.read_text() == "review: {max_rounds: 2}\n"


def test_the_example_reads_back_as_it_was_generated(example):
    def comparable(tables):
        return {
            t.id: (
                replace(t, fields=()),
                [(f.name, f.title, f.type, f.values, f.primary_key) for f in t.fields],
            )
            for t in tables
        }

    assert comparable(catalog_of(example)) == comparable(retail.tables())


def test_the_gold_set_is_about_the_example_and_says_that_it_is_synthetic(example):
    questions = [json.loads(line) for line in (example.root / "gold/retail.jsonl").read_bytes().splitlines()]
    assert len(questions) == 200
    assert {table for q in questions for table in q["tables"]} <= {table.id for table in catalog_of(example)}
    assert "synthetic" in (example.root / "gold/README.md").read_text("utf-8")


def test_the_example_comes_with_a_configured_warehouse(example):
    with connect(Workspace.open(example.root), "default") as warehouse:
        assert warehouse.select("SELECT count(DISTINCT store_id) FROM trade.dwd_order_di").rows == [(8,)]


def test_the_example_leaves_a_users_own_settings_alone(tmp_path):
    text = config_template() + "semantic: {timeout: 5}\n"
    (tmp_path / "assetmatch.yaml").write_text(text, "utf-8")
    init(Workspace.open(tmp_path), "retail")
    assert (tmp_path / "assetmatch.yaml").read_text("utf-8") == text


def test_running_it_again_creates_nothing(example):
    assert init(example, "retail").created == ()


@pytest.mark.parametrize("ingested", [False, True])
def test_the_example_never_displaces_a_users_catalog(tmp_path, ingested):
    own = tmp_path / ("own.csv" if ingested else "catalog/tables.csv")
    own.parent.mkdir(exist_ok=True)
    own.write_text("表英文名,表名,字段中文名\norders,订单表,订单号|金额\n", "utf-8")
    workspace = Workspace.open(tmp_path)
    if ingested:
        ingest(workspace, [str(own)])
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(BadInput, match="folder of its own"):
        init(workspace, "retail")
    assert sorted(tmp_path.rglob("*")) == before


def test_a_file_in_a_folders_way_stops_it_before_anything_is_written(tmp_path):
    (tmp_path / "vocab").touch()
    with pytest.raises(BadInput, match="vocab"):
        init(Workspace.open(tmp_path))
    assert [path.name for path in tmp_path.iterdir()] == ["vocab"]


def test_the_command_says_what_comes_next_and_names_the_examples(cli):
    assert "assetmatch ingest" in cli("init").stdout
    assert cli.json("init", "--example", "retial", code=2)[0]["error"]["allowed"] == ["retail", "tpch"]
