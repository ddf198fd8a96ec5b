import json
import os
from dataclasses import replace
from statistics import mean

import pytest

from assetmatch.api import catalog, ready
from assetmatch.intake.model import Filter, Requirement
from assetmatch.matcher.evidence import recall
from assetmatch.matcher.index import encoded, meaning, readings
from assetmatch.matcher.index.stored import KEPT, open_index
from assetmatch.workspace.folder import Workspace
from tests import shop

TABLES = list(shop.tables())
CHANGED = [
    {"id": "stock.bins", "name": "bins", "fields": [{"name": "bin_id"}, {"name": "x", "title": "货架承重"}]},
    *TABLES[:0:-1],
]


def ingested(folder, tables):
    folder.mkdir(exist_ok=True)
    (folder / "catalog.jsonl").write_text("".join(json.dumps(table) + "\n" for table in tables))
    workspace = Workspace.open(folder)
    catalog.ingest(workspace, [str(folder / "catalog.jsonl")])
    return workspace


def content(workspace):
    return open_index(workspace).artifact.manifest.files


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    return content(ingested(tmp_path_factory.mktemp("fresh"), CHANGED))


@pytest.fixture
def work(monkeypatch):
    """The texts that get encoded, and the tables that get read."""
    texts, tables = [], []
    encode, read = encoded.encode_chunks, readings.Readings._read_table

    def encoding(config, chunks):
        for chunk, vectors in zip(chunks, encode(config, chunks), strict=True):
            texts.extend(chunk)
            yield vectors

    monkeypatch.setattr(encoded, "encode_chunks", encoding)
    monkeypatch.setattr(meaning, "_CHUNK", 16)
    monkeypatch.setattr(readings.Readings, "_read_table", lambda *a: (tables.append(a[1].id), read(*a)))
    return texts, tables


def test_an_update_works_only_on_what_is_new_and_gives_the_bytes_of_a_first_build(tmp_path, fresh, work):
    texts, tables = work
    content(ingested(tmp_path, TABLES))
    before = set(texts)
    texts.clear()
    tables.clear()
    assert content(ingested(tmp_path, CHANGED)) == fresh
    assert "货架承重" in texts and before.isdisjoint(texts)
    assert tables == ["stock.bins"]


def test_an_interrupted_build_goes_on_from_where_it_stopped(tmp_path, fresh, work):
    def stop(task, done, total):
        if task == "Encoding labels" and done > total / 2:
            raise KeyboardInterrupt

    workspace = ingested(tmp_path, CHANGED)
    with pytest.raises(KeyboardInterrupt):
        open_index(replace(workspace, progress=stop))
    assert content(workspace) == fresh
    for done in work:
        assert len(done) == len(set(done)) > 0


@pytest.mark.parametrize("damage", ["cut", "flipped"])
def test_damage_to_what_was_kept_never_reaches_an_index(tmp_path, fresh, damage):
    content(ingested(tmp_path, TABLES))
    paths = list((tmp_path / ".assetmatch" / KEPT).rglob("*.npz"))
    assert len(paths) > 1
    for path in paths:
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 0x40
        path.write_bytes(data)
        if damage == "cut":
            os.truncate(path, len(data) // 3)
    assert content(ingested(tmp_path, CHANGED)) == fresh


def test_a_large_batch_gives_the_answers_of_one_at_a_time_in_order(tmp_path):
    engine = ready.index(ingested(tmp_path, TABLES)).engine()
    texts = [entry["text"] for entry in shop.gold()]
    asked = [Requirement(str(number), texts[number % len(texts)]) for number in range(40)]
    assert list(engine.answers(asked)) == [engine.answer(each) for each in asked]


def test_a_shortlist_finds_the_plans_of_exact_search_and_keeps_to_the_filters(tmp_path, monkeypatch):
    prepared = ready.index(ingested(tmp_path, TABLES))
    asked = [Requirement(entry["id"], entry["text"]) for entry in list(shop.gold())[::5]]

    def answers(requirements):
        return [replace(prepared).engine().answer(each).result for each in requirements]

    exact = [result.plans[0].tables for result in answers(asked)]
    monkeypatch.setattr(recall, "SHORTLIST", len(TABLES) // 2)
    assert mean(one.plans[0].tables == plan for one, plan in zip(answers(asked), exact, strict=True)) >= 0.9
    without = Filter("table", exact[0], exclude=True)
    (result,) = answers([replace(asked[0], filters=(without,))])
    assert result.candidates and not {one.table for one in result.candidates} & {*exact[0]}
