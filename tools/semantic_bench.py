"""Times a cold `query` against Sidemantic and MetricFlow, our SQL against the cases' reference SQL, and the
checks of the data that come before it.

The peers are installed in environments of their own, with their telemetry off, and only run.
"""

import argparse
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import fmean, geometric_mean

import duckdb

from assetmatch.api import models, queries, setup
from assetmatch.catalogs.examples.tpch import write_database
from assetmatch.semantic.answer import compile_intent
from assetmatch.semantic.audits.data import Data
from assetmatch.semantic.audits.queries import check_plan
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.engines import connect
from assetmatch.semantic.release import open_release
from assetmatch.workspace.folder import Workspace

_ROOT = Path(__file__).parent.parent
_PEERS = {"sidemantic": ["sidemantic"], "metricflow": ["dbt-core<1.12", "dbt-duckdb", "dbt-metricflow"]}
_QUIET = {"DO_NOT_TRACK": "1", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"}
_TIMED_CASE = "q14"
_FILTERS = ["lineitem.ship_date >= '1995-01-01'", "lineitem.ship_date <= '1995-12-31'"]
# MetricFlow's --start-time and --end-time give no rows before the year 2000.
_FLOW_FILTER = "{{ TimeDimension('metric_time', 'day') }} BETWEEN '1995-01-01' AND '1995-12-31'"
_SIDEMANTIC = f"""
import duckdb, sidemantic
layer = sidemantic.SemanticLayer.from_yaml("tpch.yml")
sql = layer.compile(metrics=["lineitem.revenue"], dimensions=["orders.order_priority"], filters={_FILTERS!r})
print(duckdb.connect("tpch.duckdb", read_only=True).execute(sql).fetchall())
"""

Case = dict[str, object]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, default=Path(tempfile.gettempdir()) / "assetmatch-peers")
    parser.add_argument("--runs", type=int, default=7, help="The best of this many is kept.")
    parser.add_argument("--scale", type=float, default=1, help="TPC-H's scale for the SQL; 0 skips it.")
    parser.add_argument(
        "--against", nargs="*", choices=_PEERS, default=list(_PEERS), help="The peers to run."
    )
    options = parser.parse_args()
    lines = (_ROOT / "tests/semantic/cases.jsonl").read_text("utf-8").splitlines()
    cases = {case["id"]: case for case in map(json.loads, lines) if case["expect"] != "refuse"}
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / "ours"
        setup.init(Workspace.open(root), "tpch")
        workspace = Workspace.open(root)
        models.publish_model(workspace, "tpch")
        tools = {name: _installed(options.peers / name) for name in options.against}
        _cold_starts(root, cases[_TIMED_CASE], tools, options.runs)
        if options.scale:
            _sql_speed(workspace, list(cases.values()), options.scale, options.runs)
            _check_cost(workspace, list(cases.values()), options.runs)


def _intent(case: Case) -> Case:
    return {key: case[key] for key in queries.Intent.__struct_fields__ if key in case}


def _cold_starts(root: Path, case: Case, tools: dict[str, Path], runs: int) -> None:
    # Everyone gets compiled bytecode, as after an ordinary install.
    env = {
        **os.environ,
        **_QUIET,
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(root.parent / "pyc"),
    }
    (root / "intent.json").write_text(json.dumps(_intent(case)))
    ours = [str(Path(sys.executable).with_name("assetmatch")), "query", "tpch", "--json"]
    floor = "import duckdb, sys; print(duckdb.connect('tpch.duckdb', True).execute(sys.argv[1]).fetchall())"
    commands = {
        "assetmatch, by intent": (root, [*ours, "--intent", "intent.json"]),
        "assetmatch, by question": (root, [*ours, str(case["question"])]),
        "Python and DuckDB alone": (root, [sys.executable, "-c", floor, str(case["reference_sql"])]),
    }
    for name, tool in tools.items():
        home = shutil.copytree(_ROOT / "tools/semantic_peers" / name, root.parent / name)
        shutil.copy(root / "tpch.duckdb", home)
        if name == "metricflow":
            subprocess.run([tool / "dbt", "run", "--quiet"], cwd=home, env=env, check=True)
        commands |= {label: (home, command) for label, command in _peer_commands(name, tool).items()}
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    answers = set()
    for _ in range(runs + 1):
        for name, (folder, command) in commands.items():
            started, spent = time.perf_counter(), _children_cpu()
            done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)
            times[name].append((time.perf_counter() - started, _children_cpu() - spent))
            answers.add(frozenset(re.findall(r"\b(\d{8})\.\d", done.stdout)))
    if len(answers) != 1 or not all(answers):
        raise SystemExit(f"The tools' numbers differ: {answers}")
    best = {name: [min(column) for column in zip(*taken[1:], strict=True)] for name, taken in times.items()}
    own = best["assetmatch, by intent"]
    print(f"A cold start of {case['question']!r}, best of {runs}: wall and CPU seconds, and ratios to ours")
    for name, (wall, cpu) in best.items():
        print(f"  {name:26}{wall:6.2f}{cpu:6.2f}{wall / own[0]:7.1f}x{cpu / own[1]:6.1f}x")


def _peer_commands(name: str, tool: Path) -> dict[str, list[str]]:
    if name == "metricflow":
        flow = "query --metrics revenue --group-by purchase__order_priority --decimals 4"
        return {"MetricFlow, command": [str(tool / "mf"), *flow.split(), f"--where={_FLOW_FILTER}"]}
    side = "query --models . --db tpch.duckdb --metric lineitem.revenue --dimension orders.order_priority"
    filters = (f"--filter={one}" for one in _FILTERS)
    return {
        "Sidemantic, command": [str(tool / "sidemantic"), *side.split(), *filters],
        "Sidemantic, library": [str(tool / "python"), "-c", _SIDEMANTIC],
    }


def _installed(folder: Path) -> Path:
    if not (folder / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *_PEERS[folder.name]], check=True)
        (folder / "installed").touch()
    return folder / "bin"


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _sql_speed(workspace: Workspace, cases: list[Case], scale: float, runs: int) -> None:
    path = workspace.root / "large.duckdb"
    write_database(path, scale)
    best = {}
    with duckdb.connect(path, read_only=True) as database:
        for case in cases:
            intent = queries.parse_intent({**_intent(case), "allow_overlap": True})
            ours = queries.query(
                workspace, "tpch", intent, queries.local_user(), queries.Options(explain=True)
            )
            taken: list[list[float]] = [[], []]
            for _ in range(runs):
                for sql, seconds in zip((ours.sql, str(case["reference_sql"])), taken, strict=True):
                    started = time.process_time()
                    database.execute(sql).fetchall()
                    seconds.append(time.process_time() - started)
            best[str(case["id"])] = min(taken[0]), min(taken[1])
    ratios = {id: own / reference for id, (own, reference) in best.items()}
    total = sum(own for own, _ in best.values()) / sum(reference for _, reference in best.values())
    slow = [
        f"{id} {ratio:.2f}x" for id, ratio in sorted(ratios.items(), key=lambda one: -one[1]) if ratio > 1.2
    ]
    print(
        f"Our SQL's CPU time over the reference's, on {len(cases)} cases at scale {scale:g}, best of {runs}"
    )
    print(f"  in total {total:.2f}x, geometric mean {geometric_mean(ratios.values()):.2f}x")
    print(f"  over 1.2x: {', '.join(slow) or 'none'}")


def _check_cost(workspace: Workspace, cases: list[Case], runs: int) -> None:
    """On the large database. Rising keys are quickly seen to be unique, so it is shuffled and timed again."""
    path = (workspace.root / "large.duckdb").replace(workspace.root / "tpch.duckdb")
    released = open_release(workspace, "tpch")
    release, fragments = released.release, released.fragments("duckdb")
    intents = (queries.parse_intent({**_intent(case), "allow_overlap": True}) for case in cases)
    compiled = [compile_intent(release, fragments, one, "duckdb", 500, None) for one in intents]
    print(f"The checks before a query, on the same cases, best of {runs}: mean CPU seconds")
    for order in ("in the keys' order", "shuffled"):
        if order == "shuffled":
            _shuffle(path, fragments.tables.values())
        checks, sql = [], []
        with connect(workspace, "default") as warehouse:
            data = Data(release, fragments, DIALECTS["duckdb"], warehouse)
            for one in compiled:
                checks.append(_least_cpu(partial(check_plan, data, one.plan), runs))
                sql.append(_least_cpu(partial(warehouse.select, one.sql), runs))
        ratio = 1 + sum(checks) / sum(sql)
        print(f"  {order:20}checks {fmean(checks):.3f}, SQL {fmean(sql):.3f}, {ratio:.2f}x in all")


def _shuffle(path: Path, tables: Iterable[str]) -> None:
    with duckdb.connect(path) as database:
        for table in tables:
            database.execute(f"CREATE OR REPLACE TABLE {table} AS FROM {table} AS t ORDER BY HASH(t)")


def _least_cpu(work: Callable[[], object], runs: int) -> float:
    return min(timeit.repeat(work, timer=time.process_time, repeat=runs, number=1))


if __name__ == "__main__":
    main()
