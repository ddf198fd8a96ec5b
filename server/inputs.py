"""What callers send, through REST and MCP alike. An unknown key is an error: it may be a misspelt filter."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from assetmatch.api import queries
from assetmatch.api.desk.asks import Correction
from assetmatch.intake.model import Filter, Wanted
from assetmatch.server.malformed import log_refusal
from assetmatch.vocab.facets import Facet
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace

Name = Annotated[str, Field(max_length=300)]
Names = Annotated[list[Name], Field(max_length=200)]
Words = Annotated[str, Field(max_length=2_000)]
Text = Annotated[str, Field(max_length=50_000)]
Version = Annotated[str, Field(pattern=r"^[0-9]{1,9}$")]
Seconds = Annotated[float, Field(ge=0, le=60)]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TableFilter(Input):
    facet: Facet
    values: Annotated[Names, Field(min_length=1)]
    exclude: bool = False
    inferred: bool = Field(False, description="Only an inferred filter may be relaxed by the review loop.")

    def plain(self) -> Filter:
        return Filter(self.facet, tuple(self.values), self.exclude, self.inferred)


class WantedField(Input):
    name: Name
    required: bool = True


class Revision(Input):
    """A correction of one requirement. What is left out stays as it is."""

    id: Name | None = Field(None, description="Needed if the draft has several requirements.")
    title: Words | None = None
    text: Text | None = Field(None, description="A new sentence, which is read afresh.")
    wanted: list[WantedField] | None = Field(None, max_length=2_000, description="The whole new list.")
    filters: list[TableFilter] | None = Field(None, max_length=50, description="The whole new list.")
    drop: bool = False

    def plain(self) -> Correction:
        wanted = (
            None if self.wanted is None else tuple(Wanted(w.name.strip(), w.required) for w in self.wanted)
        )
        filters = None if self.filters is None else tuple(one.plain() for one in self.filters)
        return Correction(self.id, self.title, self.text, wanted, filters, self.drop)


class Decision(Input):
    session_id: Name
    verdict: Literal["accept", "reject"]
    tables: Names = Field([], description="Table ids of the answer. None: its best plan.")
    id: Name | None = Field(None, description="Needed if the conversation has several requirements.")


class RowFilter(Input):
    dimension: Name
    op: Name = Field(description="=, !=, in or not_in")
    values: list[Words | int | float | bool | None] = Field(max_length=1_000)


class Order(Input):
    field: Name
    direction: Name = Field("desc", description="asc or desc")


class Intent(Input):
    """What to work out, in the model's own codes. Null means absent."""

    metrics: Names | None = None
    dimensions: Names | None = None
    filters: list[RowFilter] | None = Field(None, max_length=100)
    start: Name | None = Field(None, description="The first day, as 2025-01-01. A window is required.")
    end: Name | None = Field(None, description="The last day, which is included.")
    grain: Name | None = Field(None, description="day, week, month, quarter or year. Null: no period column.")
    order_by: Order | None = None
    top_n: int | None = Field(None, strict=True)
    data_layer: Name | None = None
    allow_overlap: bool | None = None


class Query(Input):
    """Give `intent` or `question`."""

    model: Name
    intent: Intent | None = None
    question: Words | None = None
    release: Version | None = None
    explain: bool = Field(False, description="Give the SQL and the statement, and run nothing.")

    def answer(
        self, workspace: Workspace, asker: queries.Principal, complete: bool = False
    ) -> queries.Answer:
        options = queries.Options(self.release, self.explain, complete=complete)
        try:
            asked = self._asked()
        except BadInput as error:
            log_refusal(workspace, asker, "intent", self.model_dump_json(exclude_defaults=True), error.rule)
            raise
        if isinstance(asked, str):
            return queries.ask(workspace, self.model, asked, asker, options)
        return queries.query(workspace, self.model, asked, asker, options)

    def _asked(self) -> queries.Intent | str:
        if self.intent and not self.question:
            return queries.parse_intent(self.intent.model_dump())
        if self.question and not self.intent:
            return self.question
        raise BadInput("no_input", "Give `intent` or `question`, and not both.", ("intent", "question"))


class Facets(Input):
    layer: Names = []
    period: Names = []
    domain: Names = []
    asset_type: Names = []
    delisted: bool = False

    def filters(self) -> tuple[Filter, ...]:
        facets: tuple[Facet, ...] = ("layer", "period", "domain", "asset_type")
        given = {facet: tuple(filter(None, getattr(self, facet))) for facet in facets}
        return tuple(Filter(facet, values) for facet, values in given.items() if values)
