"""Real worker processes, beside one process."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import pytest

from assetmatch.api import drafts, ready, runs
from assetmatch.api.catalog import ingest
from assetmatch.workspace import cluster as spreading
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import Workspace
from tests import shop
from tests.scale.services import Cluster, free_port, until

ON_DASK = "scale: {dask_url_env: DASK_URL, dask_wait: %s}"


@pytest.fixture(scope="module")
def cluster():
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        cluster = Cluster(stack)
        patch.setenv("DASK_URL", cluster.url)
        cluster.alive = []
        yield cluster


@pytest.fixture
def two_workers(cluster):
    cluster.alive = [one for one in cluster.alive if one.poll() is None]
    cluster.alive += cluster.workers(2 - len(cluster.alive))
    return cluster.alive


@pytest.fixture(scope="module")
def batch(tmp_path_factory, shop_catalog):
    """A workspace, a draft of 160 requirements, and its run in one process."""
    workspace = Workspace.open(tmp_path_factory.mktemp("batch"))
    ingest(workspace, [str(shop_catalog)])
    texts = [
        *(one["text"] for one in shop.gold()),
        "average salary by department",
        "天气预报",
        "退款最多的城市",
    ]
    draft = drafts.parse(
        workspace, [], [f"{texts[n % len(texts)]}{'、备注' * (n // len(texts))}" for n in range(160)]
    )
    return workspace, draft.draft.id, runs.run(workspace, draft.draft.id)


def on_dask(workspace, wait=60, **more):
    (workspace.root / "assetmatch.yaml").write_text(ON_DASK % wait)
    return replace(Workspace.open(workspace.root), **more)


def answers(run):
    return [replace(result, run="") for result in run.results]


def finished(cluster):
    """How many pieces each worker has done."""
    return sorted(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def kill_at_work(cluster, worker):
    def at_work():
        return (worker.pid, 1) in cluster.client.run(
            lambda dask_worker: (os.getpid(), dask_worker.state.executing_count)
        ).values()

    until(at_work, 30)
    worker.kill()
    worker.wait()


def test_with_no_worker_it_says_so_and_does_not_wait_for_ever(cluster, batch):
    workspace, draft, _ = batch
    with pytest.raises(Unavailable, match="no worker for 1 seconds"):
        runs.run(on_dask(workspace, wait=1), draft)


def test_two_workers_answer_as_one_process_does(cluster, two_workers, batch):
    workspace, draft, alone = batch
    together = runs.run(on_dask(workspace), draft)
    assert together.id != alone.id and min(finished(cluster)) > 0
    assert (answers(together), together.demand) == (answers(alone), alone.demand)


def test_also_when_one_is_killed_midway(cluster, two_workers, batch):
    workspace, draft, alone = batch

    def progress(task, done, total):
        if done and two_workers[0].poll() is None:
            kill_at_work(cluster, two_workers[0])

    assert answers(runs.run(on_dask(workspace, wait=61, progress=progress), draft)) == answers(alone)
    assert len(finished(cluster)) == 1


def test_an_index_has_the_same_bytes_also_when_a_worker_is_killed_midway(cluster, two_workers, tmp_path):
    fields = (f"门店{n}号货架{m}" for n in range(50) for m in range(50))
    tables = [
        {"id": f"t{n}", "name": f"t{n}", "fields": [{"name": next(fields)} for _ in range(50)]}
        for n in range(50)
    ]
    (catalog := tmp_path / "catalog.jsonl").write_text("\n".join(map(json.dumps, tables)))
    alone, together = Workspace.open(tmp_path / "alone"), Workspace.open(tmp_path / "together")
    for workspace in (alone, together):
        ingest(workspace, [str(catalog)])
    with ThreadPoolExecutor(1) as pool:
        built = pool.submit(ready.index, on_dask(together))
        kill_at_work(cluster, two_workers[0])
    assert built.result().opened.artifact.manifest.files == ready.index(alone).opened.artifact.manifest.files


def test_an_interrupted_batch_keeps_what_is_finished(cluster, batch):
    workspace, draft, alone = batch

    def progress(task, done, total):
        if done >= 32:
            raise KeyboardInterrupt

    cut = runs.run(on_dask(workspace, wait=62, progress=progress), draft)
    assert cut.interrupted and [one.plans for one in cut.results] == [one.plans for one in alone.results[:32]]
    until(lambda: not any(cluster.client.processing().values()), 30)


def test_a_worker_that_would_answer_otherwise_is_refused(cluster, batch, monkeypatch, tmp_path):
    workspace, draft, _ = batch
    space = on_dask(workspace, wait=63)
    (vocab := space.root / "vocab").mkdir()
    (vocab / "terms.yaml").write_text("[进店客流]")
    loaded = ready.index(space)
    (vocab / "terms.yaml").unlink()
    with pytest.raises(Unavailable, match="changed since the batch began"):
        runs.run(space, draft, ready=loaded)
    monkeypatch.setattr(spreading, "code_version", lambda *_: "older")
    with pytest.raises(Unavailable, match="another version"):
        runs.run(space, draft)


def test_a_scheduler_that_dies_midway_is_named(cluster, batch):
    workspace, draft, _ = batch
    cluster.client.close()
    space = on_dask(workspace, wait=2, progress=lambda *_: cluster.scheduler.kill())
    with pytest.raises(Unavailable, match="The Dask cluster is unavailable"):
        runs.run(space, draft)


@pytest.mark.parametrize(("url", "says"), [("", "set DASK_URL"), ("tcp://127.0.0.1:%s", "cannot be reached")])
def test_a_small_batch_needs_no_cluster_and_a_large_one_says_what_is_wrong(batch, monkeypatch, url, says):
    monkeypatch.setenv("DASK_URL", url.replace("%s", str(free_port())))
    space = on_dask(batch[0], wait=0.5)
    assert runs.run(space, drafts.parse(space, [], ["门店名称"]).draft.id).results
    with pytest.raises(Unavailable, match=says):
        runs.run(space, batch[1])


def test_a_missing_extra_is_named(batch, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Unavailable, match=r"assetmatch\[dask\]"):
        runs.run(on_dask(batch[0], wait=3), batch[1])
