"""Every feature through every interface that has it, on a small input and a large one."""

import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

from tools.bench.interfaces import Interfaces, interfaces
from tools.bench.sizes import UPDATED, indexed
from tools.bench.timing import ours
from tools.bench.warehouse import Record, Warehouse, records, write

Call = Callable[[], object]
Feature = tuple[str, dict[str, Call]]

_INTERFACES = "CLI", "Python", "REST", "MCP"
_CALLS, _ENOUGH_SECONDS = 4, 1
_BATCH, _GOLD = 40, 80


def features(warehouse: Warehouse, folder: Path) -> None:
    large = indexed(warehouse, folder, UPDATED)
    print(f"Small is the retail example, or one row of TPC-H; large is {UPDATED:,} tables, or 2,500 rows.")
    print(f"{'ms a call; the CLI starts cold':34}", *(f"{name:>8}" for name in _INTERFACES))
    with tempfile.TemporaryDirectory() as scratch:
        retail, tpch = Path(scratch, "retail"), Path(scratch, "tpch")
        for example in (retail, tpch):
            ours(example.parent, "init", "--example", example.name, "--workspace", example)
        ours(retail, "index")
        ours(tpch, "publish", "--model", "tpch")
        documents = retail / "requirements"
        for size, root, catalog, asked in (
            ("small", retail, "catalog/tables.csv", records(retail / "gold" / "retail.jsonl")),
            ("large", large, "catalog.jsonl", warehouse.questions(1000)),
        ):
            with interfaces(root) as ways:
                _measure(size, _matching(ways, root / catalog, documents, cycle(asked), Path(scratch)))
        with interfaces(tpch) as ways:
            _measure("small", _numbers(ways, "revenue in {year}"))
            _measure("large", _numbers(ways, "daily revenue by ship mode in {year}"))
            _measure("small", _modelling(ways))


def _measure(size: str, listed: Iterator[Feature]) -> None:
    for name, calls in listed:
        times = (f"{_milliseconds(calls[way]):,.0f}" if way in calls else "" for way in _INTERFACES)
        print(f"{size:6}{name:28}", *(f"{time:>8}" for time in times), flush=True)


def _milliseconds(call: Call) -> float:
    """The median of a few calls after the first; a slow call is made once."""
    taken: list[float] = []
    while len(taken) < _CALLS and sum(taken) < _ENOUGH_SECONDS:
        started = time.perf_counter()
        call()
        taken.append(time.perf_counter() - started)
    return 1000 * median(taken[1:] or taken)


def _matching(
    ways: Interfaces, catalog: Path, documents: Path, asked: Iterator[Record], scratch: Path
) -> Iterator[Feature]:
    """Each call has an input of its own, so that no stored answer is given again."""
    cli, python, rest, mcp, numbers = ways.cli, ways.python, ways.rest, ways.mcp, count()

    def text() -> str:
        return str(next(asked)["text"])

    def words() -> str:
        return str(next(asked)["tables"][0].rpartition(".")[2].replace("_", " "))

    def batch(size: int = _BATCH) -> Path:
        return write(scratch / f"batch-{next(numbers)}.jsonl", islice(asked, size))

    def workbook() -> Path:
        """A comment after the archive makes it a new file."""
        path = scratch / f"sales-{(number := next(numbers))}.xlsx"
        path.write_bytes((documents / "store-sales.xlsx").read_bytes() + b" " * number)
        return path

    # These also wait until each interface has loaded the index.
    run = python.run(text=text())
    session = rest("POST", "agent/run", data={"text": text()}).json()["session_id"]
    agents = mcp("match_assets", text=text())["session_id"]

    yield (
        "search",
        {
            "CLI": lambda: cli("search", words()),
            "Python": lambda: python.search(words()),
            "REST": lambda: rest("GET", "catalog", params={"q": words()}),
        },
    )
    yield (
        "parse a sentence",
        {
            "CLI": lambda: cli("parse", "--text", text()),
            "Python": lambda: python.parse(text=text()),
            "REST": lambda: rest("POST", "parse", data={"text": text()}),
            "MCP": lambda: mcp("parse_requirement", text=text()),
        },
    )
    yield (
        "parse a workbook",
        {
            "CLI": lambda: cli("parse", workbook()),
            "Python": lambda: python.parse(workbook()),
            "REST": lambda: ways.upload("parse", workbook()),
        },
    )
    yield (
        "match, with no verdicts",
        {
            "CLI": lambda: cli("match", "--text", text()),
            "REST": lambda: rest("POST", "match", data={"text": text()}),
        },
    )
    yield (
        "run one",
        {
            "CLI": lambda: cli("run", "--text", text()),
            "Python": lambda: python.run(text=text()),
            "REST": lambda: rest("POST", "agent/run", data={"text": text()}),
            "MCP": lambda: mcp("match_assets", text=text()),
        },
    )
    yield (
        f"run {_BATCH}",
        {
            "CLI": lambda: cli("run", batch()),
            "Python": lambda: python.run(batch()),
            "REST": lambda: ways.upload("agent/run", batch()),
        },
    )

    def feedback() -> str:
        return f"add field {next(numbers)} name"

    yield (
        "resume",
        {
            "CLI": lambda: cli("resume", run.id, feedback()),
            "Python": lambda: python.resume(run, feedback()),
            "REST": lambda: rest(
                "POST", "agent/resume", data={"session_id": session, "feedback": feedback()}
            ),
            "MCP": lambda: mcp("refine_results", session_id=agents, feedback=feedback()),
        },
    )
    yield (
        "write a workbook report",
        {
            "Python": lambda: python.write_reports(run),
            "REST": lambda: rest("GET", f"sessions/{session}/report"),
        },
    )
    yield (
        "list the filters' values",
        {
            "REST": lambda: rest("GET", "facets"),
            "MCP": lambda: mcp("list_asset_facets"),
        },
    )
    yield (
        "show a run",
        {
            "CLI": lambda: cli("show", run.id),
            "REST": lambda: rest("GET", f"sessions/{session}"),
        },
    )
    yield "status", {"CLI": lambda: cli("status"), "REST": lambda: rest("GET", "health")}
    yield (
        "publish a run",
        {
            "CLI": lambda: cli("publish", run.id, "--approved-by", "bench"),
            "Python": lambda: python.publish(run, approved_by="bench"),
        },
    )
    yield (
        f"calibrate on {_GOLD}",
        {
            "CLI": lambda: cli("calibrate", batch(_GOLD), "--check", codes=(0, 3)),
            "Python": lambda: python.calibrate(batch(_GOLD), check=True),
        },
    )
    yield "prune, listing", {"CLI": lambda: cli("prune")}
    yield "ingest again", {"CLI": lambda: cli("ingest", catalog), "Python": lambda: python.ingest(catalog)}


def _numbers(ways: Interfaces, question: str) -> Iterator[Feature]:
    asked = (question.format(year=year) for year in cycle(range(1993, 1998)))
    yield (
        "query",
        {
            "CLI": lambda: ways.cli("query", "tpch", next(asked), "--json"),
            "Python": lambda: ways.python.query("tpch", next(asked)),
            "REST": lambda: ways.rest(
                "POST", "semantic/query", json={"model": "tpch", "question": next(asked)}
            ),
            "MCP": lambda: ways.mcp("query_indicator", model="tpch", question=next(asked)),
        },
    )
    yield (
        "query into a workbook",
        {
            "CLI": lambda: ways.cli("query", "tpch", next(asked), "--out", "rows.xlsx"),
            "REST": lambda: ways.rest(
                "POST", "semantic/export", json={"model": "tpch", "question": next(asked)}
            ),
        },
    )


def _modelling(ways: Interfaces) -> Iterator[Feature]:
    words = cycle(["money taken", "how many orders", "parcel carrier", "退货", "price cut"])
    yield (
        "search a model",
        {
            "CLI": lambda: ways.cli("model", "search", next(words)),
            "REST": lambda: ways.rest("GET", "semantic/search", params={"q": next(words)}),
            "MCP": lambda: ways.mcp("search_semantic", text=next(words)),
        },
    )
    yield (
        "read a model",
        {
            "CLI": lambda: ways.cli("model", "show", "tpch"),
            "MCP": lambda: ways.mcp("get_model_context", model="tpch"),
        },
    )
    yield (
        "check and publish a model",
        {
            "CLI": lambda: ways.cli("publish", "--model", "tpch"),
            "Python": lambda: ways.python.publish_model("tpch"),
        },
    )
