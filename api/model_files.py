"""New files under `models/`, from tables, a run or another tool; and a release in another tool's format."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.stored import TablesById
from assetmatch.catalogs.structure.model import Structure
from assetmatch.semantic.access import Principal, open_visible, visibility_of
from assetmatch.semantic.drafting.plans import Setting, draft_plan
from assetmatch.semantic.drafting.rows import warehouse_rows
from assetmatch.semantic.drafting.tables import Asked, Link, draft, left_out, links_among
from assetmatch.semantic.engines import engine_of
from assetmatch.semantic.exchange import osi
from assetmatch.semantic.exchange.dbt import from_dbt
from assetmatch.semantic.exchange.osi_export import to_osi
from assetmatch.semantic.exchange.osi_import import from_osi
from assetmatch.semantic.gate.review import current_catalog
from assetmatch.semantic.intent import Intent
from assetmatch.semantic.ontology.edits import record_edits
from assetmatch.semantic.ontology.loading import Ontology
from assetmatch.semantic.ontology.nodes import Document, Engine, Join, Placed, reference
from assetmatch.semantic.ontology.writing import check_code, write_document
from assetmatch.workspace.errors import BadInput, Refused, did_you_mean
from assetmatch.workspace.files import read_text
from assetmatch.workspace.folder import CATALOG, Workspace
from assetmatch.workspace.yamlfile import YamlFile

if TYPE_CHECKING:
    from assetmatch.matcher.results import Plan, Run

_MANIFEST_HEAD = 65_536


class Drafted(Struct, frozen=True):
    model: str
    path: str
    entities: tuple[str, ...]
    dimensions: tuple[str, ...]
    metrics: tuple[str, ...]
    lost: tuple[str, ...]
    """What the source had, and the draft has not."""
    intent: Intent | None = None
    """For a draft from a run: it asks the published model for the run's rows."""


class Exported(Struct, frozen=True):
    document: osi.File
    lost: tuple[str, ...]


def draft_from_tables(
    workspace: Workspace, code: str, principal: Principal, tables: Sequence[str]
) -> Drafted:
    """`tables` are catalog ids, or names that only one table has."""
    ontology = _starting_point(workspace, code, principal)
    catalog = TablesById(workspace.shelf(CATALOG).open())
    chosen = list({table.id: table for table in (_table(catalog, name) for name in tables)}.values())
    structure_of = _structures(workspace)
    links = list(links_among([structure_of(table.id) for table in chosen]))
    with warehouse_rows(workspace) as rows:
        document = draft(code, principal.name, chosen, links, structure_of, ontology, rows=rows)
    return _write(workspace, principal, document, left_out(document))


def draft_from_run(
    workspace: Workspace, code: str, principal: Principal, run: str, requirement: str | None = None
) -> Drafted:
    """From the best plan for one requirement. Metrics and dimensions are named as they were wanted."""
    from assetmatch.api.runs import load_run

    return draft_from_answers(workspace, code, principal, load_run(workspace, run), requirement)


def draft_from_answers(
    workspace: Workspace, code: str, principal: Principal, answers: "Run", requirement: str | None
) -> Drafted:
    ontology, results, run = _starting_point(workspace, code, principal), answers.results, answers.id
    found = [one for one in results if requirement in (None, one.id)]
    if len(found) != 1:
        ids = [one.id for one in results]
        raise BadInput(
            "unknown_requirement", f"Choose a requirement of run {run} with --id: {', '.join(ids[:20])}.", ids
        )
    if not found[0].plans:
        raise Refused("no_plan", f"Requirement {found[0].id} of run {run} has no plan to draft a model from.")
    result, plan = found[0], found[0].plans[0]
    if plan.query is None:
        return _draft_from_fields(workspace, code, principal, plan, ontology)
    engine = cast(Engine, engine_of(workspace, "default"))
    setting = Setting(principal.name, engine, current_catalog(workspace), _structures(workspace), ontology)
    window = result.spec.window if result.spec else None
    done = draft_plan(code, plan.query, window, date.today(), setting)
    lost = [*(f"{name}: no table serves it." for name in plan.missing), *done.lost]
    if not done.document.entities:
        raise Refused("not_expressible", " ".join([f"No model can be drafted from run {run}.", *done.lost]))
    return replace(_write(workspace, principal, done.document, lost), intent=done.intent)


def _draft_from_fields(
    workspace: Workspace, code: str, principal: Principal, plan: "Plan", ontology: Ontology
) -> Drafted:
    """For a plan that was stored without its query."""
    catalog = current_catalog(workspace)
    links = [
        Link(one.right_table, one.left_table, tuple((right, left) for left, right in one.on))
        if one.multiplies
        else Link(one.left_table, one.right_table, one.on)
        for one in plan.joins
    ]
    wanted = [Asked(one.wanted, one.field, one.expression) for one in plan.fields]
    tables = [_table(catalog, id) for id in plan.tables]
    document = draft(code, principal.name, tables, links, _structures(workspace), ontology, wanted)
    named = {one.name for nodes in (document.metrics, document.dimensions) for one in nodes}
    times = {f"{one.table}.{one.time}" for one in document.entities}
    lost = [f"{name}: no table serves it." for name in plan.missing]
    for one in plan.fields:
        if one.wanted not in named and not (one.how == "direct" and one.field in times):
            lost.append(
                f"{one.wanted}: define it yourself, from {one.expression or one.field}, if it is not yet."
            )
    return _write(workspace, principal, document, lost)


def import_model(workspace: Workspace, path: Path, principal: Principal, code: str | None = None) -> Drafted:
    """From OSI, or dbt's `semantic_manifest.json`. Nothing imported is published or approved."""
    data, warehouse = _read(workspace, path), workspace.config.semantic.warehouses.get("default")
    engine = warehouse.engine if warehouse else None
    try:
        if "semantic_models" in data:
            done = from_dbt(data, current_catalog(workspace), engine, _adapter_beside(path))
        else:
            done = from_osi(data, current_catalog(workspace), engine)
        document = msgspec.convert(msgspec.to_builtins(done.document()), Document)
    except (msgspec.MsgspecError, KeyError, TypeError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        message = f"{path}: this is neither OSI nor dbt's semantic_manifest.json ({cause})."
        raise BadInput("bad_import", message) from None
    if not document.entities:
        raise BadInput(
            "bad_import", " ".join([f"{path}: it has no dataset that can be carried over.", *done.lost])
        )
    model = replace(document.models[0], code=code or document.models[0].code, owner=principal.name)
    ontology = _starting_point(workspace, model.code, principal)
    sections = asdict(replace(document, models=(model,)))
    written = [reference(node) for nodes in sections.values() for node in nodes]
    taken = [key for key in written if key in ontology.nodes or key in ontology.reserved]
    # A second join between two entities that are there already would make their models ambiguous.
    joined = {frozenset((one.source, one.target)) for one in ontology.all(Join).values()}
    sections["joins"] = [one for one in document.joins if frozenset((one.source, one.target)) not in joined]
    new = {
        key: tuple(node for node in nodes if reference(node) not in taken) for key, nodes in sections.items()
    }
    lost = list(done.lost)
    for key in taken:
        is_shared = key in ontology.nodes or key.startswith("entity:")
        fate = (
            "its own node is used" if is_shared else f"keeps it elsewhere. Add {model.code} to its `models`"
        )
        lost.append(f"{key}: models/ has that code already, and {fate}.")
    return _write(workspace, principal, Document(**new), lost)


def export_model(
    workspace: Workspace, code: str, principal: Principal, version: str | None = None
) -> Exported:
    """A release, and so nothing unapproved or hidden, as OSI 0.1.1."""
    release = open_visible(workspace, code, principal, version).release
    document, lost = to_osi(release, workspace.config.semantic.functions)
    return Exported(document, tuple(lost))


def _read(workspace: Workspace, path: Path) -> Any:
    if path.suffix.lower() in (".yaml", ".yml"):
        return YamlFile(path, workspace.config.inputs).data
    try:
        return msgspec.json.decode(read_text(path, workspace.config.inputs))
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput("bad_import", f"{path}: {error}.") from None


def _adapter_beside(path: Path) -> str:
    """dbt names its adapter at the start of `manifest.json`, which may be very large."""
    try:
        with path.with_name("manifest.json").open("rb") as manifest:
            found = re.search(rb'"adapter_type":\s*"(\w+)"', manifest.read(_MANIFEST_HEAD))
    except OSError:
        return ""
    return found[1].decode() if found else ""


def _starting_point(workspace: Workspace, code: str, principal: Principal) -> Ontology:
    """The nodes that a new model would share. Those of restricted models only keep their codes taken."""
    check_code(code)
    visibility = visibility_of(workspace, principal)
    if faults := visibility.faults():
        raise BadInput("bad_model", "\n".join(["Correct these first:", *map(str, faults)]))
    membership = visibility.working.membership
    if f"model:{code.lower()}" in map(str.lower, membership.nodes):
        raise BadInput("model_exists", f"The code '{code}' is already taken. Choose another.")
    shared = {
        key: node
        for key, node in membership.nodes.items()
        if key not in membership.restricted and not (isinstance(node, Placed) and node.models)
    }
    once_hidden = visibility.hidden_in_releases.intersection(visibility.working.deleted)
    return Ontology(shared, reserved=frozenset(membership.nodes.keys() - shared.keys()) | once_hidden)


def _structures(workspace: Workspace) -> Callable[[str], Structure]:
    """From the index, so with the team's corrections, profile and past SQL."""
    from assetmatch.matcher.index.stored import open_index

    return open_index(workspace).index.structures.of


def _table(catalog: Mapping[str, Table], name: str) -> Table:
    found = (
        [catalog[name]]
        if name in catalog
        else [t for t in catalog.values() if t.name.lower() == name.lower()]
    )
    if len(found) > 1:
        ids = [one.id for one in found]
        raise BadInput(
            "ambiguous", f"Several tables are called {name}: {', '.join(ids)}. Give one's id.", ids
        )
    if not found:
        raise BadInput("unknown_table", f"The catalog has no table '{name}'.{did_you_mean(name, catalog)}")
    return found[0]


def _write(workspace: Workspace, principal: Principal, document: Document, lost: Sequence[str]) -> Drafted:
    model = document.models[0]
    path = write_document(workspace, model.code, document)
    if not principal.local:
        written = (node for nodes in asdict(document).values() for node in nodes)
        record_edits(workspace, principal.name, (), written)
    dimensions, metrics = (
        tuple(one.code for one in nodes) for nodes in (document.dimensions, document.metrics)
    )
    return Drafted(model.code, str(path), model.members, dimensions, metrics, tuple(lost))
