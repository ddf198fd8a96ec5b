"""The catalog, and labelling against it."""

import asyncio
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Form, Query
from pydantic import Field

from assetmatch.api import labelling, search
from assetmatch.api.desk import browsing
from assetmatch.api.desk.tasks import Task, Work
from assetmatch.catalogs.model import Table
from assetmatch.matcher.results import Label
from assetmatch.server.inputs import Facets, Input, Name
from assetmatch.server.rest.matching import Requirement
from assetmatch.server.rest.routing import Caller, Routes, TheDesk

route = Routes("Catalog and labelling")


class Search(Facets):
    q: Name = ""
    limit: int = Field(30, ge=1, le=200)
    offset: int = Field(0, ge=0, le=10**7)


class Labels(Input):
    labels: dict[Name, Label]


class Measuring(Input):
    on: Literal["labels", "gold"] = Field("labels", description="The page's labels, or all of gold/.")


@dataclass(frozen=True)
class Added:
    added: int
    read: int


@route("GET", "/facets", "use")
async def list_facets(desk: TheDesk) -> dict[str, list[str]]:
    """The values that the catalog has for each filter."""
    return await desk.with_index(lambda _, ready: search.facets(ready.opened))


@route("GET", "/catalog", "use")
async def search_catalog(asked: Annotated[Search, Query()], desk: TheDesk) -> browsing.Page:
    """Search tables and fields. Without `q`, list the tables."""
    return await browsing.find_tables(
        desk, asked.q, asked.filters(), asked.limit, asked.offset, asked.delisted
    )


@route("GET", "/catalog/table", "use")
async def get_table(id: Annotated[str, Query(max_length=2_000)], desk: TheDesk) -> Table:
    """One table, with its fields."""
    return await desk.with_index(lambda _, ready: browsing.get_table(ready, id))


@route("GET", "/labelling", "label")
async def get_labelling(desk: TheDesk) -> labelling.Labelling:
    """The requirements to label, and the judge's kappa with its confusion matrix."""
    return await desk.with_index(labelling.overview)


@route("POST", "/labelling/cases", "label")
async def add_cases(form: Annotated[Requirement, Form()], desk: TheDesk) -> Added:
    """Add requirements to label, up to 200 new ones a call."""
    read = (await desk.read(form.ask("draft"), form.uploads())).requirements
    return Added(
        await desk.with_index(lambda space, ready: labelling.add_cases(space, read, ready)), len(read)
    )


@route("PUT", "/labelling/cases/{id}", "label")
def label_case(id: Name, body: Labels, desk: TheDesk, user: Caller) -> labelling.Case:
    """Label every table of one requirement."""
    return labelling.label(desk.workspace, user, id, body.labels)


@route("POST", "/labelling/measure", "label")
async def measure_kappa(body: Measuring, desk: TheDesk, user: Caller) -> Task:
    """Calibrate the judge. A kappa of 0.6 or less stops it from reviewing."""
    return await asyncio.to_thread(desk.runner.start, Work(user, body.on))
