"""A release without the nodes that someone may not see today, and without all that is built on them."""

from collections.abc import Iterable, Set

from msgspec.structs import replace

from assetmatch.semantic.ontology.members import inputs_of
from assetmatch.semantic.ontology.nodes import Definition, Entity, Note, reference
from assetmatch.semantic.release import Release


def redacted(release: Release, hidden: Set[str]) -> Release:
    """`hidden` has references, and fields such as `field:orders.phone`, in lower case after the dot."""
    entities = {
        one.code: _entity(release, one, hidden) for one in release.entities if reference(one) not in hidden
    }
    joins = [
        one
        for one in release.joins
        if reference(one) not in hidden and one.source in entities and one.target in entities
    ]
    lost_roles = {one.role for one in release.joins} - {one.role for one in joins}
    dimensions = {
        one.code: one
        for one in release.dimensions
        if reference(one) not in hidden
        and one.entity in entities
        and _field_key(one.entity, one.field) not in hidden
        and lost_roles.isdisjoint(one.roles)
    }
    own_columns = _columns(one for one in release.entities if one.code in entities)
    lost_columns = _columns(release.entities) - own_columns
    metrics = {
        one.code: one
        for one in release.indicators
        if reference(one) not in hidden and lost_columns.isdisjoint(release.reads[one.code])
    }

    def stands(one: Definition) -> bool:
        has_inputs = metrics.keys() >= set(inputs_of(one, release.model.dialect))
        return has_inputs and one.entity in ("", *entities) and lost_roles.isdisjoint(one.roles)

    while fallen := [code for code, one in metrics.items() if not stands(one)]:
        for code in fallen:
            del metrics[code]
    indicators = tuple(
        replace(
            one,
            dimensions=one.dimensions and tuple(code for code in one.dimensions if code in dimensions),
            secondary=tuple(filter(stands, one.secondary)),
        )
        for one in metrics.values()
    )
    definitions = {metric.key(one) for metric in indicators for one in metric.definitions}
    kept = replace(
        release,
        model=replace(release.model, primary=tuple(one for one in release.model.primary if one in entities)),
        entities=tuple(entities.values()),
        joins=tuple(joins),
        dimensions=tuple(dimensions.values()),
        indicators=indicators,
        approvals={key: one for key, one in release.approvals.items() if key in definitions},
        reads={code: release.reads[code] for code in metrics},
    )
    lost = {*map(reference, release.nodes)} - {*map(reference, kept.nodes)}
    return replace(
        kept,
        model_knowledge=_notes(release.model_knowledge, hidden, lost),
        knowledge_pool=_notes(release.knowledge_pool, hidden, lost),
    )


def _entity(release: Release, entity: Entity, hidden: Set[str]) -> Entity:
    """A hidden field that numbers are made from stays for their sake, but no query can show it."""
    needed = {code.lower() for code in (*entity.key, entity.time)}
    read = {id for ids in release.reads.values() for id in ids}
    fields = []
    for one in entity.fields:
        if _field_key(entity.code, one.code) not in hidden:
            fields.append(one)
        elif one.code.lower() in needed or one.sql or f"{entity.table}.{one.column}" in read:
            fields.append(replace(one, hidden=True, values=()))
    return replace(entity, fields=tuple(fields))


def _field_key(entity: str, code: str) -> str:
    return f"field:{entity}.{code.lower()}"


def _columns(entities: Iterable[Entity]) -> set[str]:
    return {f"{one.table}.{field.column}" for one in entities for field in one.fields if field.column}


def _notes(notes: tuple[Note, ...], hidden: Set[str], lost: Set[str]) -> tuple[Note, ...]:
    shown = (one for one in notes if reference(one) not in hidden)
    trimmed = (replace(one, about=tuple(key for key in one.about if key not in lost)) for one in shown)
    return tuple(one for one in trimmed if one.about)
