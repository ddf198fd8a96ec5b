"""Editing, reviewing and publishing semantic models."""

from typing import Any, Literal

import msgspec
from pydantic import Field

from assetmatch.api import models, upstream, withdrawal
from assetmatch.api.console import nodes, review
from assetmatch.api.model_files import Drafted
from assetmatch.semantic.impact import Impact
from assetmatch.semantic.ontology.writing import json_schema
from assetmatch.semantic.withdrawals import Withdrawal
from assetmatch.server.inputs import Input, Name, Names, Version
from assetmatch.server.rest.routing import Caller, Routes, TheDesk

route = Routes("Modelling", "/api/semantic")
Kind = Literal["domain", "model", "entity", "join", "dimension", "metric", "note"]


class Edit(Input):
    node: dict[str, Any] = Field(description="With the keys that it has in YAML.")
    version: Name = Field("", description="As it was listed. Empty for a new node.")
    model: Name = Field("", description="For a new node, the model whose file it goes into.")


class Approving(Input):
    metrics: Names = Field([], description="None: all that are published.")
    drafts: bool = Field(False, description="Mark the model's drafts as published first.")
    version: Name | None = Field(None, description="The gate's, to refuse if the model has changed since.")


class Withdrawing(Input):
    version: Version
    reason: str = Field("", max_length=1_000)


class Drafting(Input):
    code: Name
    tables: Names = Field([], description="Catalog ids.")
    session_id: Name | None = None
    id: Name | None = None


@route("GET", "/schema", "inspect")
def get_schema() -> dict[str, Any]:
    """The JSON Schema of a file under models/."""
    return msgspec.json.decode(json_schema(), type=dict[str, Any])


@route("GET", "/nodes", "inspect")
def list_nodes(desk: TheDesk, user: Caller) -> nodes.Nodes:
    """The nodes that you may see, as they are written now."""
    return nodes.list_nodes(desk.workspace, user.principal)


@route("PUT", "/nodes/{kind}", "edit")
def save_node(kind: Kind, body: Edit, desk: TheDesk, user: Caller) -> nodes.Nodes:
    """Write a node into its YAML file. An edit of a version that has since changed gets 409."""
    return nodes.save_node(desk.workspace, user.principal, kind, body.node, body.version, body.model)


@route("DELETE", "/nodes/{kind}/{code}", "edit")
def delete_node(kind: Kind, code: Name, version: Name, desk: TheDesk, user: Caller) -> nodes.Nodes:
    """Take a node that nothing uses out of its file. Releases keep it."""
    return nodes.delete_node(desk.workspace, user.principal, kind, code, version)


@route("POST", "/drafts", "edit")
def draft_model(body: Drafting, desk: TheDesk, user: Caller) -> Drafted:
    """Start a model from catalog tables, or from a conversation's best plan."""
    return review.draft(desk.workspace, user, body.code, body.tables, body.session_id, body.id)


@route("GET", "/models/{code}/gate", "inspect")
async def check_model(code: Name, desk: TheDesk, user: Caller) -> review.Gate:
    """The gate's red and yellow lights, and what is approved."""
    return await desk.with_warehouse(lambda space: review.gate(space, user, code))


@route("POST", "/models/{code}/approve", "approve")
def approve(code: Name, body: Approving, desk: TheDesk, user: Caller) -> models.Approved:
    """Approve definitions in your name. Nobody approves their own edit."""
    return review.approve(desk.workspace, user, code, body.metrics, body.drafts, body.version)


@route("POST", "/models/{code}/publish", "publish")
async def publish(code: Name, desk: TheDesk, user: Caller) -> models.Published:
    """Make the next release, if no light is red."""
    return await desk.with_warehouse(lambda space: review.publish(space, user, code))


@route("POST", "/models/{code}/withdraw", "publish")
def withdraw(code: Name, body: Withdrawing, desk: TheDesk, user: Caller) -> list[Withdrawal]:
    """Stop serving a release. Only the model's owner or an admin may."""
    return withdrawal.withdraw(desk.workspace, code, user.principal, [body.version], body.reason)


@route("GET", "/upstream", "inspect")
def upstream_changes(desk: TheDesk, user: Caller) -> list[Impact]:
    """Changes in the catalog, by the entities, metrics and releases that they reach."""
    return upstream.upstream_impact(desk.workspace, user.principal)
