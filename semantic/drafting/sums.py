"""Which numbers a draft sums. One in doubt is left to the modeller."""

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.model import Column, Structure
from assetmatch.semantic.drafting.rows import Rows
from assetmatch.semantic.drafting.words import drafting_words, labels_of
from assetmatch.semantic.ontology.nodes import Entity
from assetmatch.vocab.structure import listed


def adds_up(column: Column, entity: Entity, table: Table, structure: Structure, rows: Rows) -> bool:
    if column.additivity not in ("all", "not_over_time") or _never_adds(column, table, rows):
        return False
    is_of_things = not entity.time and structure.kind == "entities" and not _has_days(structure)
    if entity.kind == "snapshot" or entity.latest or is_of_things:
        # It is read on one day, whose own total would be shown as that of the whole window.
        return column.stored_days != 1
    is_stock = drafting_words("stock_of_people").within(*labels_of(column))
    return column.additivity == "all" and column.stored_days in (None, 1) and not is_stock


def _never_adds(column: Column, table: Table, rows: Rows) -> bool:
    """One visitor is counted on many days and in many shops, though a new one is new only once."""
    labels = labels_of(column)
    counts_people = listed("people").within(*labels) and not listed("newcomers").within(*labels)
    if counts_people or drafting_words("never_summed").within(*labels):
        return True
    return drafting_words("may_be_a_rate").ends(*labels) and bool(rows.are_fractions(table, column.name))


def _has_days(structure: Structure) -> bool:
    """Whether one thing may have a row for each of several days."""
    return not structure.key and any(one.role == "time" for one in structure.columns)
