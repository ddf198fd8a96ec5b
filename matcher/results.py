"""The answer to a requirement. These shapes are the JSON that `run --json` prints."""

from dataclasses import dataclass
from typing import Literal

from assetmatch.intake.model import Filter, Wanted
from assetmatch.intake.spec.model import Spec
from assetmatch.semantic.compiler.query import Query
from assetmatch.vocab.normalise import Language

Status = Literal["supported", "likely", "partial", "unsupported", "unreviewed"]
Label = Literal["relevant", "partial", "irrelevant"]
How = Literal["direct", "derived"]
Certainty = Literal["proved", "likely"]
CANDIDATES = 15


@dataclass(frozen=True, slots=True)
class Hit:
    """Words of the requirement, and the label that they matched."""

    words: str
    label: str
    field: str | None = None
    """None when the label is the table's own."""


@dataclass(frozen=True, slots=True)
class Candidate:
    table: str
    title: str
    score: float
    """The chance that the answer needs this table."""
    alone: float
    """The chance that it is the whole answer."""
    hits: tuple[Hit, ...] = ()
    layer: str = ""
    verdict: Label | None = None
    reason: str = ""
    planned: bool = False
    """It is in the likeliest plan, and the catalog seems to have the subject."""


@dataclass(frozen=True, slots=True)
class Join:
    left_table: str
    right_table: str
    on: tuple[tuple[str, str], ...]
    """Pairs of field names, left then right."""
    inferred: bool
    multiplies: bool
    """A row on the left may meet several on the right."""


@dataclass(frozen=True, slots=True)
class PlanField:
    wanted: str
    field: str
    table: str
    name: str
    title: str
    how: How
    reason: str
    expression: str = ""
    """SQL, for a derived field."""
    certainty: Certainty | None = None
    """None in a run that was stored in format 1."""
    alternatives: tuple[str, ...] = ()
    """The ids of other fields that could be meant, best first."""


@dataclass(frozen=True, slots=True)
class Assumption:
    """A choice that the request left open, which the requester should confirm."""

    about: str
    """The request's own words."""
    text: str
    options: tuple[str, ...] = ()
    """What else could be chosen."""


@dataclass(frozen=True, slots=True)
class Plan:
    tables: tuple[str, ...]
    titles: tuple[str, ...]
    score: float
    coverage: float
    fields: tuple[PlanField, ...]
    missing: tuple[str, ...]
    joins: tuple[Join, ...]
    sql: str
    warnings: tuple[str, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    query: Query | None = None
    """What `sql` was compiled from."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A wanted field that nothing serves, with its nearest miss and why that fails."""

    wanted: str
    required: bool
    why: str
    nearest: str | None = None
    nearest_title: str = ""
    in_catalog: bool = False
    """The catalog has it, but in no table that fits the plan."""


@dataclass(frozen=True, slots=True)
class Metric:
    """A published metric that a wanted field names."""

    model: str
    code: str
    name: str
    definition: str
    owner: str
    release: str
    fields: tuple[str, ...]
    wanted: str = ""


@dataclass(frozen=True, slots=True)
class Effect:
    before: float | None
    after: float | None


@dataclass(frozen=True, slots=True)
class Step:
    action: str
    reason: str
    verdict: str
    effect: Effect


@dataclass(frozen=True, slots=True)
class JudgeNote:
    name: str
    kappa: float | None
    gold: str | None


@dataclass(frozen=True, slots=True)
class Result:
    """Reasons, warnings and the audit trail are written in `language`."""

    id: str
    title: str
    text: str
    language: Language
    source: str
    status: Status
    wanted: tuple[Wanted, ...]
    candidates: tuple[Candidate, ...]
    plans: tuple[Plan, ...]
    gaps: tuple[Gap, ...] = ()
    metrics: tuple[Metric, ...] = ()
    filters: tuple[Filter, ...] = ()
    searched: tuple[str, ...] = ()
    audit: tuple[Step, ...] = ()
    judge: JudgeNote | None = None
    provisional: bool = False
    run: str = ""
    degraded: tuple[str, ...] = ()
    spec: Spec | None = None
    reading: str = ""
    """How the request was read, in a sentence that the requester can check."""


@dataclass(frozen=True, slots=True)
class Demand:
    """Missing fields of one meaning, across a batch."""

    name: str
    spellings: tuple[str, ...]
    requirements: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Run:
    id: str
    created: str
    results: tuple[Result, ...]
    catalog: str
    """The id of the catalog that was searched."""
    tables: int
    demand: tuple[Demand, ...] = ()
    """Most wanted first."""
    degraded: tuple[str, ...] = ()
    """All that is degraded in the run or in any of its results."""
    interrupted: bool = False
