"""What is fitted on: which cases, and how many questions of each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import msgspec

from assetmatch.calibrate.question import Question
from assetmatch.catalogs.examples import retail
from assetmatch.catalogs.model import Table
from tools.fit import variants as v
from tools.fit.sets import Case, load, measured_databases
from tools.fit.warehouses import warehouses

_SIZES = {"spider": 3000, "bird": 770, "chase": 2900}


def cases(sets: Path, tuning: bool) -> Iterator[tuple[str, Case]]:
    rng = Random(int(tuning))
    measured = measured_databases(sets)
    public = {name: load(sets / name, tuning, measured) for name in _SIZES}
    for name, case, count in (
        *_public(public, rng),
        *_generated(public["chase"], tuning, rng),
        *_chatty(public["chase"], tuning),
    ):
        drawn = v.sample(case, rng, min(count, 400) if tuning else count)
        if drawn.questions and drawn.tables:
            yield name, drawn


def _public(public: dict[str, Case], rng: Random) -> Iterator[tuple[str, Case, int]]:
    for name, case in public.items():
        size = _SIZES[name]
        yield name, case, size
        yield f"{name}-flat", v.keyless(v.merged(case, rng, 1)), max(size // 2, 770)
        yield f"{name}-words", replace(case, vectors=False), 350
        yield f"{name}-reports", v.as_reports(case, rng), 200
        yield f"{name}-history", v.with_history(case, rng, 0.6, 0.2), 450
        for _ in range(6 if name == "bird" else 4):
            yield f"{name}-gaps", v.gapped(case, rng, 0.25, 0.22), 550
        for turn in range(12):
            small = v.few_databases(case, rng, rng.choice([1, 3, 8, 14, 20]))
            small = v.gapped(small, rng, 0.25, 0.25) if turn % 3 and len(small.tables) > 25 else small
            small = v.merged(small, rng, rng.choice([1, 2, 3]))
            yield f"{name}-small", v.keyless(small) if turn % 4 == 0 else small, 120
        small = v.merged(v.few_databases(case, rng, 14), rng, 2)
        yield f"{name}-small-history", v.with_history(small, rng, 0.7, 0.15), 200
    yield "bird-untitled", v.untitled(v.merged(public["bird"], rng, 6)), 600
    across = v.translated(public["chase"], public["spider"])
    yield "across", across, 1900
    yield "across-small", v.keyless(v.merged(v.few_databases(across, rng, 30), rng, 1)), 300


def _generated(chase: Case, tuning: bool, rng: Random) -> Iterator[tuple[str, Case, int]]:
    """The example's own seed is in neither part."""
    seed = 200 if tuning else 100
    shop = _case(retail.tables(seed), retail.questions(seed, 3000))
    shop = replace(shop, vocabulary=retail.VOCABULARY)
    yield "retail", shop, 2200
    yield "retail-words", replace(shop, vectors=False), 200
    yield "retail-bare", v.bare(replace(shop, vocabulary=None)), 400
    yield "retail-history", v.with_history(shop, rng, 0.7, 0.2), 200
    for turn in range(1 if tuning else 2):
        made = {name: _case(tables, questions) for name, tables, questions in warehouses(seed + turn)}
        for name, case in made.items():
            yield f"made-{name}", v.bare(case) if turn else case, 300
            if turn == 0:
                yield f"made-{name}-history", v.with_history(case, rng, 0.7, 0.15), 90
            other = made[rng.choice([other for other in made if other != name])]
            yield f"made-{name}-gaps", v.with_strangers(v.gapped(case, rng, 0, 0.3), other, rng, 40), 120
        for _ in range(4):
            yield (
                "made-markets-gaps",
                v.with_strangers(v.gapped(made["markets"], rng, 0, 0.35), chase, rng, 50),
                150,
            )
            small = v.merged(v.few_databases(chase, rng, 10), rng, 2)
            yield "chase-small", v.with_strangers(small, made["markets"], rng, 25), 75


def _chatty(chase: Case, tuning: bool) -> Iterator[tuple[str, Case, int]]:
    """So that words which match nothing are not taken for a gap, when they are only names and small talk."""
    rng = Random(2 + tuning)
    for turn in range(10):
        small = v.few_databases(chase, rng, rng.choice([4, 8, 14]))
        small = v.merged(v.gapped(small, rng, 0.15, 0.15) if turn % 2 else small, rng, rng.choice([1, 2, 3]))
        yield "chase-small-chatty", v.chatty(small, rng), 150
    for name, tables, questions in warehouses(210 if tuning else 110, 700):
        if name == "markets":
            case = _case(tables, questions)
            yield "made-markets-chatty", v.chatty(case, rng), 400
            yield "made-markets", case, 400
            yield "made-markets-chatty", v.chatty(v.gapped(case, rng, 0, 0.3), rng), 300


def _case(tables: list[Table], questions: Sequence[object]) -> Case:
    return Case(tables, msgspec.convert(questions, list[Question], from_attributes=True))
