"""The checks that need only the YAML. SQL is checked as it is bound, and the data after that."""

from zoneinfo import available_timezones

from assetmatch.semantic.gate.scope import Scope
from assetmatch.semantic.intent import PERIOD
from assetmatch.semantic.ontology.members import needs
from assetmatch.semantic.ontology.nodes import (
    Dimension,
    Domain,
    Entity,
    Model,
    Named,
    Placed,
    reference,
    spellings,
)
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.errors import did_you_mean


def members(scope: Scope) -> None:
    model, known = scope.model, scope.ontology.all(Entity)
    for key in ("primary", "related"):
        for number, code in enumerate(getattr(model, key)):
            if code not in known and code not in scope.ontology.broken:
                message = f"there is no entity '{code}'.{scope.hint(code, Entity)}"
                scope.red("unknown_entity", message, model, key, number)
    if not model.members:
        scope.red("no_members", "it has no entity. List some under primary and related.", model)
    elif scope.members.entities and not scope.entities:
        message = f"none of its entities is published. Run `assetmatch model approve {model.code} --drafts`."
        scope.red("no_members", message, model)
    elif not model.primary:
        scope.yellow("no_primary_entity", "it has no primary entity.", model)
    if scope.entities and not scope.metrics:
        scope.yellow("no_metrics", "it has no published metric.", model)


def model_lists(scope: Scope) -> None:
    """A misspelt model's code would leave a node out in silence."""
    known = scope.ontology.all(Model)
    for node in scope.nameable.values():
        for code in node.models if isinstance(node, Placed) else ():
            if code not in known and did_you_mean(code, [scope.model.code]):
                scope.yellow("unknown_model", f"there is no model '{code}'.", node, "models")


def strays(scope: Scope) -> None:
    """A node that is written beside the model, and that no model has, would be left out in silence."""
    membership, model = scope.working.membership, scope.model
    for key, node in scope.ontology.nodes.items():
        is_beside = membership.files[key] == membership.files[reference(model)]
        if is_beside and isinstance(node, Placed) and not membership.holders(key):
            lacking = [one for one in needs(node) if one not in membership.held[model.code]]
            cause = (
                f"{model.code} lacks {lacking[0]}"
                if lacking
                else "a join or a metric that it needs is elsewhere"
            )
            scope.yellow("in_no_model", f"no model has it: {cause}.", node)


def moved_out(scope: Scope) -> None:
    """Only this workspace remembers whose it is, so in another clone it would be open to all."""
    for key, homes in scope.working.membership.moved_out.items():
        node = scope.ontology.nodes.get(key)
        if isinstance(node, Placed) and scope.model.code in homes:
            advice = f"Move it back, or write `models: [{', '.join(sorted(homes))}]`"
            scope.red("moved_out", f"it is no longer in the file of its restricted model. {advice}.", node)


def settings(scope: Scope) -> None:
    model = scope.model
    if model.state == "deprecated":
        scope.red("deprecated_model", "a deprecated model gets no new release.", model, "state")
    if model.domain and model.domain not in scope.ontology.all(Domain):
        scope.red("unknown_domain", f"there is no domain '{model.domain}'.", model, "domain")
    if model.time_zone and model.time_zone not in available_timezones():
        message = f"'{model.time_zone}' is not a zone such as Asia/Shanghai or UTC."
        scope.red("bad_time_zone", message, model, "time_zone")


def unpublished(scope: Scope) -> None:
    held = scope.members
    groups = (
        (held.entities, scope.entities),
        (held.joins, scope.joins),
        (held.dimensions, scope.dimensions),
        (held.metrics, scope.metrics),
    )
    for nodes, live in groups:
        for node in nodes:
            if node.code not in live:
                scope.yellow("unpublished", f"its state is {node.state}, so it is left out.", node, "state")


def knowledge(scope: Scope) -> None:
    for note in scope.members.notes:
        if note.state == "draft" and note.load != "never" and note.code not in scope.notes:
            scope.red("unpublished_knowledge", "publish it, or set `load: never`.", note, "state")
    for note in scope.notes.values():
        for number, target in enumerate(note.about):
            if target not in scope.ontology.nodes and target.partition(":")[2] not in scope.ontology.broken:
                hint = did_you_mean(target, scope.nameable) or " Write it like metric:revenue."
                scope.red("unknown_node", f"there is no '{target}'.{hint}", note, "about", number)


def descriptions(scope: Scope) -> None:
    owned: list[Named] = [scope.model, *scope.entities.values(), *scope.metrics.values()]
    for node in owned:
        if not node.owner:
            scope.yellow("no_owner", "it has no owner.", node)
    for entity in scope.entities.values():
        if not entity.grain:
            scope.yellow("no_grain", "it has no grain. Say what one row is.", entity)


def allowed_dimensions(scope: Scope) -> None:
    known = scope.ontology.all(Dimension)
    for metric in scope.metrics.values():
        if metric.dimensions is None:
            message = "it lists no allowed dimensions, so any that its joins reach can be used."
            scope.yellow("no_allowed_dimensions", message, metric)
        for number, code in enumerate(metric.dimensions or ()):
            if code not in known and code not in scope.ontology.broken:
                message = f"there is no dimension '{code}'.{scope.hint(code, Dimension)}"
                scope.red("unknown_dimension", message, metric, "dimensions", number)


def names(scope: Scope) -> None:
    """Metrics and dimensions are columns of one answer, and words of one question."""
    columns = {PERIOD: "the time column"}
    said: dict[str, Named] = {}
    nodes: list[Named] = [*scope.metrics.values(), *scope.dimensions.values()]
    for node in nodes:
        if taken := columns.get(node.code.lower()):
            scope.red("repeated_code", f"its code is also that of {taken}.", node, "code")
            continue
        columns[node.code.lower()] = f"a {type(node).__name__.lower()}"
        for spelling in spellings(node):
            if (first := said.setdefault(normalise(spelling), node)) is not node:
                scope.yellow(
                    "shared_name", f"'{spelling}' also names {first.code}, so it is ambiguous.", node
                )


CHECKS = (
    members,
    model_lists,
    strays,
    moved_out,
    settings,
    unpublished,
    knowledge,
    descriptions,
    allowed_dimensions,
    names,
)
