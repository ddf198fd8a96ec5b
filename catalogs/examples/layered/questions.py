"""Questions with their gold, in the shape that `calibrate` reads."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from assetmatch.catalogs.examples.layered.asks import draw_ask
from assetmatch.catalogs.examples.layered.assets import Asset
from assetmatch.catalogs.examples.layered.blueprint import Blueprint, Process
from assetmatch.catalogs.examples.layered.gold import Gold, Resolver
from assetmatch.catalogs.examples.layered.terms import Term
from assetmatch.catalogs.examples.layered.wording import Speaker, listing

Gap = Literal["domain", "field"]
_GAP_SHARES: dict[Gap | None, float] = {None: 0.86, "field": 0.08, "domain": 0.06}


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    tables: tuple[str, ...]
    fields: tuple[str, ...]
    """What the answer reads, join keys aside."""
    join_fields: tuple[str, ...]
    gap: Gap | None = None
    """With `field`, the tables serve all but one wanted field. With `domain`, there are none."""


def draw_gap(rng: Random) -> Gap | None:
    return rng.choices(list(_GAP_SHARES), list(_GAP_SHARES.values()))[0]


def foreign_text(rng: Random, subjects: tuple[Term, ...]) -> str:
    """A request about something that the warehouse knows nothing of."""
    subject = rng.choice(subjects)
    names = rng.sample(subject.values, rng.randint(3, len(subject.values)))
    if rng.random() < 0.35:
        return f"{rng.choice(['上个月', '今年', '最近7天'])}{subject.name}的情况，想看{names[0]}和{names[1]}"
    dated = ["统计日期"] if rng.random() < 0.5 else []
    return listing(rng, subject.name + rng.choice(["统计", "日报", "月报", "分析"]), [*dated, *names])


def draw_questions(
    name: str, blueprint: Blueprint, assets: list[Asset], seed: int, count: int
) -> list[Question]:
    rng, resolver = Random(f"questions {seed}"), Resolver(blueprint, assets)
    questions: dict[str, Question] = {}
    while len(questions) < count:
        gap = draw_gap(rng)
        if gap == "domain":
            text, gold = foreign_text(rng, blueprint.foreign), Gold()
        else:
            text, gold = _served(blueprint, resolver, rng, lacking=gap == "field")
        number = f"{name}-{len(questions) + 1:04}"
        questions.setdefault(text, Question(number, text, gold.tables, gold.fields, gold.join_fields, gap))
    return list(questions.values())


def _served(blueprint: Blueprint, resolver: Resolver, rng: Random, *, lacking: bool) -> tuple[str, Gold]:
    while True:
        ask = draw_ask(blueprint, rng)
        subject = ask.subjects[0]
        absent = rng.choice(subject.absent) if lacking and isinstance(subject, Process) else ""
        gold = resolver.resolve(ask) if bool(absent) == lacking else None
        # Summaries get built for what is asked most, so fewer metrics than chance would have it lack one.
        if gold and (gold.summarised or not ask.metrics or rng.random() < 0.35):
            return Speaker(ask, rng, ask.line != blueprint.lines[0], absent).speak(), gold
