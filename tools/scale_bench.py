"""What the replica, state in PostgreSQL and Dask cost, each beside its counterpart in one process.

    python -m tools.scale_bench POSTGRES_BIN CATALOG.jsonl REQUIREMENTS.jsonl [--only replica state dask]

It starts its own PostgreSQL and two Dask workers on loopback. Times are CPU time, theirs included.
"""

import argparse
import json
import os
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from operator import eq
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from assetmatch.api import batches, ready, tokens
from assetmatch.api.catalog import ingest
from assetmatch.api.desk import conversations
from assetmatch.api.ready import Ready
from assetmatch.api.search import search_catalog
from assetmatch.intake.sentence import read_sentence
from assetmatch.matcher.replica.copies import copy_catalog
from assetmatch.search.bulk import encode_chunks
from assetmatch.workspace.config import config_with
from assetmatch.workspace.folder import Workspace
from tests.scale.services import Cluster, Postgres

_QUERIES, _CALLS, _BATCH, _TEXTS = 200, 500, 320, 8_192


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("postgres", "catalog", "requirements"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--only", nargs="+", default=["replica", "state", "dask"])
    parser.add_argument("--workspace", type=Path, help="Keeps the index between runs.")
    given = parser.parse_args()
    asked = [json.loads(line) for line in given.requirements.read_text("utf-8").splitlines()]
    with TemporaryDirectory() as scratch, Postgres(given.postgres) as postgres:
        os.environ["DATABASE_URL"] = f"{postgres.url}?options=-c%20maintenance_work_mem%3D1GB"
        local = Workspace.open(given.workspace or Path(scratch))
        ingest(local, [str(given.catalog)])
        loaded = ready.index(local)
        if "replica" in given.only:
            _replica(local, loaded, asked, postgres)
        if "state" in given.only:
            _state(local)
        if "dask" in given.only:
            _dask(local, loaded, [one["text"] for one in asked])


def _replica(local: Workspace, loaded: Ready, asked: Sequence[dict[str, Any]], postgres: Postgres) -> None:
    shared, index = _with(local, replica_url_env="DATABASE_URL"), loaded.opened.index
    with _timed(f"Copying {index.size:,} tables"):
        copy_catalog(shared, loaded.opened)
    sizes = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
    print(f"The replica holds {postgres(sizes)[0][0] / 10**6:,.0f} MB.")
    chance = random.Random(0)
    tables = [index.table(chance.randrange(index.size)) for _ in range(_QUERIES)]
    kinds = {
        "two of its fields": [
            (" ".join(field.label for field in chance.sample(table.fields, 2)), [table.id])
            for table in tables
            if len(table.fields) > 1
        ],
        "a requirement": [
            (one["text"], one["tables"])
            for one in asked
            if len(one["text"]) <= 200 and one.get("tables") and one["tables"][0] in index.rows
        ][:_QUERIES],
    }
    for name, workspace in (("index", local), ("replica", shared)):
        search_catalog(workspace, "预热 warm", index=lambda: loaded.opened)
        for kind, cases in kinds.items():
            found = 0
            with _timed(f"Searching the {name} for a table by {kind}", len(cases)):
                for query, wanted in cases:
                    searched = search_catalog(workspace, query[:200], limit=10, index=lambda: loaded.opened)
                    found += any(one.table in wanted for one in searched.tables)
            print(f"  In the first ten: {found} of {len(cases)}.")


def _state(local: Workspace) -> None:
    for name, workspace in (("SQLite", local), ("PostgreSQL", _with(local, state_url_env="DATABASE_URL"))):
        token = tokens.create_token(workspace, "bench").token
        with _timed(f"A request's state in {name}", _CALLS):
            for _ in range(_CALLS):
                conversation = conversations.Conversation(conversations.new_id(), "title", "1")
                conversations.save(workspace, tokens.authenticate(workspace, token), conversation)


def _dask(local: Workspace, loaded: Ready, texts: Sequence[str]) -> None:
    if len(texts) < 2 * batches.WORTH_A_CLUSTER:
        raise SystemExit(
            f"Give {2 * batches.WORTH_A_CLUSTER} requirements or more, or none go to the workers."
        )
    warm, timed = ([read_sentence("r", text) for text in texts[at::2][:_BATCH]] for at in (0, 1))
    chunks = [
        [f"{texts[n % len(texts)][:8]}{n}" for n in range(at, at + 1024)] for at in range(0, _TEXTS, 1024)
    ]
    results = []
    with ExitStack() as stack:
        cluster = Cluster(stack)
        os.environ["DASK_URL"] = cluster.url
        workers = cluster.workers(2)
        for name, workspace in (
            ("one process", local),
            ("two workers", _with(local, dask_url_env="DASK_URL")),
        ):
            answers = partial(batches.answers, workspace, loaded, judging=True, delisted=False)
            list(answers(warm[: batches.WORTH_A_CLUSTER]))
            with _timed(f"A requirement on {name}", len(timed)):
                outcomes = list(answers(timed))
            with _timed(f"Encoding a text on {name}", _TEXTS):
                vectors = [chunk.tobytes() for chunk in encode_chunks(workspace.config, chunks)]
            results.append((outcomes, vectors))
        for what, alone, together in zip(("answers", "chunks of vectors"), *results, strict=True):
            print(f"Identical {what}: {sum(map(eq, alone, together))} of {len(alone)}.")
        print(f"A worker holds {psutil.Process(workers[0].pid).memory_info().rss / 10**6:,.0f} MB.")


def _with(workspace: Workspace, **scale: str) -> Workspace:
    return replace(workspace, config=config_with(scale=scale))


@contextmanager
def _timed(what: str, count: int = 1) -> Iterator[None]:
    own, others = time.process_time(), _children_seconds()
    yield
    own, others = time.process_time() - own, _children_seconds() - others
    scale, unit = (1, "s") if count == 1 else (1000 / max(count, 1), "ms")
    print(
        f"{what}: {(own + others) * scale:,.2f} {unit}, of which {own * scale:,.2f} in the caller.",
        flush=True,
    )


def _children_seconds() -> float:
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


if __name__ == "__main__":
    main()
