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
from tools.fit.written.reader import written

Drawn = Iterator[tuple[str, Case, int]]
"""Cases by name, each with how many of its questions to take."""

_ALL = 100_000
_TUNED_A_CASE = 600


def cases(sets: Path, tuning: bool) -> Iterator[tuple[str, Case]]:
    rng = Random(int(tuning))
    measured = measured_databases(sets)
    spider, bird, chase = (load(sets / name, tuning, measured) for name in ("spider", "bird", "chase"))
    own = written(sets, tuning)
    across = v.translated(chase, spider)
    if tuning:
        families = {"spider": spider, "bird": bird, "chase": chase}
    else:
        english = v.together([bird, *own["bird"], *own["english"]])
        families = {"spider": spider, "english": english, "chase": v.together([chase, *own["chinese"]])}
    everything = [] if tuning else [("everything", v.together([*families.values()][:2]), 4000)]
    for name, case, count in (
        *(drawn for family in families.items() for drawn in _many_databases(*family, rng)),
        *everything,
        ("across", across, _ALL),
        ("across-small", v.keyless(v.merged(v.few_databases(across, rng, 30), rng, 1)), 400),
        *(drawn for kind in ("layered", "vendor", "enterprise") for drawn in _large(kind, own[kind], rng)),
        *_generated(chase, tuning, rng),
        *_chatty(families["chase"], rng),
    ):
        drawn = v.sample(case, rng, min(count, _TUNED_A_CASE) if tuning else count)
        if drawn.questions and drawn.tables:
            yield name, drawn


def _many_databases(name: str, case: Case, rng: Random) -> Drawn:
    yield name, case, _ALL
    yield f"{name}-flat", v.keyless(v.merged(case, rng, 1)), 3500
    yield f"{name}-untitled", v.untitled(v.merged(case, rng, 6)), 800
    yield f"{name}-words", replace(case, vectors=False), 900
    yield f"{name}-reports", v.as_reports(case, rng), 300
    yield f"{name}-history", v.with_history(case, rng, 0.6, 0.2), 700
    for _ in range(5):
        yield f"{name}-gaps", v.gapped(case, rng, 0.25, 0.22), 800
    for turn in range(16):
        small = v.few_databases(case, rng, rng.choice([1, 3, 8, 14, 20]))
        small = v.gapped(small, rng, 0.25, 0.25) if turn % 3 and len(small.tables) > 25 else small
        small = v.merged(small, rng, rng.choice([1, 2, 3])) if turn % 2 else small
        yield f"{name}-small", v.keyless(small) if turn % 4 == 1 else small, 140
    small = v.merged(v.few_databases(case, rng, 14), rng, 2)
    yield f"{name}-small-history", v.with_history(small, rng, 0.7, 0.15), 200


def _large(kind: str, databases: Sequence[Case], rng: Random) -> Drawn:
    """A few large databases side by side, as one company has."""

    def groups(size: int) -> Iterator[Case]:
        mixed = rng.sample(databases, len(databases))
        return (v.together(mixed[at : at + size]) for at in range(0, len(mixed), size))

    for size in (3, 8):
        yield from ((kind, group, _ALL) for group in groups(size))
    yield from ((f"{kind}-flat", v.keyless(v.merged(group, rng, 1)), _ALL) for group in groups(2))
    for group in groups(4):
        yield f"{kind}-words", replace(group, vectors=False), 60
        yield f"{kind}-history", v.with_history(group, rng, 0.6, 0.15), _ALL
    for group in (*groups(3), *groups(4)):
        yield f"{kind}-gaps", v.gapped(group, rng, 0.3, 0.15), _ALL


def _generated(chase: Case, tuning: bool, rng: Random) -> Drawn:
    """The example's own seed is in neither part."""
    seed = 200 if tuning else 100
    shop = _case(retail.tables(seed), retail.questions(seed, 3000))
    shop = replace(shop, vocabulary=retail.VOCABULARY)
    yield "retail", shop, 2200
    for other in () if tuning else (seed + 1, seed + 2):
        case = _case(retail.tables(other), retail.questions(other, 1500))
        yield "retail", replace(case, vocabulary=retail.VOCABULARY), _ALL
    yield "retail-words", replace(shop, vectors=False), 200
    yield "retail-bare", v.bare(replace(shop, vocabulary=None)), 400
    yield "retail-history", v.with_history(shop, rng, 0.7, 0.2), 200
    for turn in range(1 if tuning else 2):
        made = {name: _case(tables, questions) for name, tables, questions in warehouses(seed + turn)}
        for name, case in made.items():
            yield f"made-{name}", v.bare(case) if turn else case, 250
            if turn == 0:
                yield f"made-{name}-history", v.with_history(case, rng, 0.7, 0.15), 90
            other = made[rng.choice([other for other in made if other != name])]
            yield f"made-{name}-gaps", v.with_strangers(v.gapped(case, rng, 0, 0.3), other, rng, 40), 120
        for _ in range(2):
            markets = v.gapped(made["markets"], rng, 0, 0.35)
            yield "made-markets-gaps", v.with_strangers(markets, chase, rng, 50), 150
            yield "made-markets-chatty", v.chatty(markets, rng), 150


def _chatty(chinese: Case, rng: Random) -> Drawn:
    """So that words which match nothing are not taken for a gap, when they are only names and small talk."""
    for turn in range(10):
        small = v.few_databases(chinese, rng, rng.choice([4, 8, 14]))
        small = v.merged(v.gapped(small, rng, 0.15, 0.15) if turn % 2 else small, rng, rng.choice([1, 2, 3]))
        yield "chase-small-chatty", v.chatty(small, rng), 100


def _case(tables: list[Table], questions: Sequence[object]) -> Case:
    return Case(tables, msgspec.convert(questions, list[Question], from_attributes=True))
