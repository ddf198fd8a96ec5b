"""The nodes of the ontology, as they are written in YAML and kept in a release."""

from datetime import date
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

Code = Annotated[str, Meta(pattern=r"^[^\W\d]\w{0,59}$(?<!\n)")]
State = Literal["draft", "published", "deprecated"]
Grain = Literal["day", "week", "month", "quarter", "year"]
Engine = Literal["duckdb", "postgres", "mysql", "spark"]
ENGINES: tuple[str, ...] = get_args(Engine)
FieldType = Literal["text", "number", "boolean", "date", "timestamp", "instant"]
MetricKind = Literal[
    "simple", "filtered", "ratio", "derived", "cumulative", "period_over_period", "semi_additive", "sql"
]
Length = Annotated[str, Meta(pattern=r"^[1-9]\d{0,3} (day|week|month|quarter|year)s?$")]


class Shape(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Defaults are left out of digests, so a key that a later version adds voids no approval."""


class Node(Shape, frozen=True, kw_only=True):
    code: Code
    name: str = ""
    aliases: tuple[str, ...] = ()
    description: str = ""
    owner: str = ""
    state: State = "draft"


class Domain(Node, frozen=True, kw_only=True):
    """A business area."""


class Field(Shape, frozen=True, kw_only=True):
    """A column, or an expression over the entity's other fields."""

    code: str
    name: str = ""
    description: str = ""
    column: str = ""
    sql: str = ""
    role: Literal["key", "time", "dimension", "category", "measure", "attribute"] = "attribute"
    type: FieldType | None = None
    format: Literal["yyyymmdd", "yyyy-mm-dd", "text"] | None = None
    values: tuple[str, ...] | dict[str, tuple[str, ...]] = ()
    hidden: bool = False

    @property
    def enum(self) -> dict[str, tuple[str, ...]]:
        """Each stored value, with the words that people use for it."""
        return self.values if isinstance(self.values, dict) else dict.fromkeys(self.values, ())


class Entity(Node, frozen=True, kw_only=True):
    """A table, and what one of its rows is."""

    table: str
    kind: Literal["fact", "dimension", "snapshot", "summary"] = "fact"
    grain: str = ""
    key: tuple[str, ...] = ()
    time: str = ""
    where: str = ""
    latest: str = ""
    fields: tuple[Field, ...] = ()

    @property
    def pins(self) -> tuple[str, ...]:
        """In words: which of the table's rows are the entity's. Empty if all are."""
        latest = self.latest and f"{self.latest} is the latest"
        return tuple(filter(None, (latest, " ".join(self.where.split()))))

    def field(self, code: str) -> Field | None:
        return next((one for one in self.fields if one.code.lower() == code.lower()), None)


class Join(Node, frozen=True, kw_only=True):
    """How the rows of two entities meet."""

    source: str = field(name="from")
    target: str = field(name="to")
    on: str
    cardinality: Literal["many_to_one", "one_to_one", "one_to_many"] = "many_to_one"
    role: str = ""
    models: tuple[str, ...] = ()


class Dimension(Node, frozen=True, kw_only=True):
    """A field that metrics can be grouped and filtered by."""

    entity: str
    field: str
    roles: tuple[str, ...] = ()
    models: tuple[str, ...] = ()


class Definition(Shape, frozen=True, kw_only=True):
    """One way to work a metric out. Which keys apply depends on `kind`."""

    kind: MetricKind = "simple"
    layer: str = ""
    entity: str = ""
    time: str = ""
    sql: str = ""
    filter: str = ""
    where: str = ""
    roles: tuple[str, ...] = ()
    of: str = ""
    numerator: str = ""
    denominator: str = ""
    window: Length | None = None
    reset: Grain | None = None
    offset: Length | None = None
    output: Literal["previous", "difference", "growth"] | None = None
    at: Literal["first", "last"] | None = None
    per: tuple[str, ...] = ()


class Break(Shape, frozen=True, kw_only=True):
    """The first day under a changed definition."""

    date: date
    note: str = ""


class Metric(Definition, frozen=True, kw_only=True):
    """A number. Its own keys are the primary definition."""

    code: Code
    name: str = ""
    aliases: tuple[str, ...] = ()
    description: str = ""
    owner: str = ""
    state: State = "draft"
    level: Literal["detail", "order", "snapshot"] = "detail"
    dimensions: tuple[str, ...] | None = None
    breaks: tuple[Break, ...] = ()
    secondary: tuple[Definition, ...] = ()
    models: tuple[str, ...] = ()

    @property
    def definitions(self) -> tuple[Definition, ...]:
        return (self, *self.secondary)

    def in_layer(self, layer: str) -> Definition | None:
        return next((one for one in self.definitions if one.layer.lower() == layer.lower()), None)

    def key(self, definition: Definition) -> str:
        """Names a definition within a model."""
        return self.code if definition is self else f"{self.code}@{definition.layer.lower()}"


class Note(Node, frozen=True, kw_only=True):
    """Knowledge about other nodes. Its `description` is the summary that search reads."""

    text: str
    about: tuple[str, ...]
    load: Literal["always", "auto", "never"] = "auto"
    models: tuple[str, ...] = ()


class Model(Node, frozen=True, kw_only=True):
    """The entities that are released together, and who may see them."""

    domain: str = ""
    primary: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    default_grain: Grain = "day"
    time_zone: str = ""
    warehouse: str = "default"
    dialect: Engine | None = None
    visibility: Literal["restricted", "public"] = "restricted"
    grants: tuple[str, ...] = ()

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.primary, *self.related)))


class Document(Shape, frozen=True, kw_only=True):
    """One YAML file under `models/`."""

    domains: tuple[Domain, ...] = ()
    models: tuple[Model, ...] = ()
    entities: tuple[Entity, ...] = ()
    joins: tuple[Join, ...] = ()
    dimensions: tuple[Dimension, ...] = ()
    metrics: tuple[Metric, ...] = ()
    knowledge: tuple[Note, ...] = ()


Named = Node | Metric
Placed = Join | Dimension | Metric | Note
"""The nodes that no model lists: each finds its models by what it needs, and by its own `models`."""
KINDS: dict[type, str] = {
    Domain: "domain",
    Model: "model",
    Entity: "entity",
    Join: "join",
    Dimension: "dimension",
    Metric: "metric",
    Note: "note",
}
SHAPES = {kind: shape for shape, kind in KINDS.items()}


def reference(node: Named) -> str:
    """Such as `metric:revenue`: how notes, search and diffs point to a node."""
    return f"{KINDS[type(node)]}:{node.code}"


def spellings(node: Named) -> tuple[str, ...]:
    return tuple(filter(None, (node.code, node.name, *node.aliases)))
