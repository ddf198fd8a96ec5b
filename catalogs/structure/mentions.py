"""The table that a column's comment says it points to."""

import re

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.candidates import Neighbourhood, Target, guess, identity_for
from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.model import Evidence
from assetmatch.catalogs.structure.names import KeyName
from assetmatch.catalogs.structure.outline import Outline
from assetmatch.vocab.structure import listed

_LONGEST_COMMENT = 300
_POINTER = re.compile(
    r"(?:\b(?:references|refers to|foreign key(?: to| into| of)?|fk(?: to)?|joins? (?:to|with)|links? to)\b"
    r"|关联|对应|外键|引用|参见|取自|见|->|→)"
    r"[\s:：`\"]*(?:the )?`?((?:[A-Za-z]\w*\.){0,2}[A-Za-z]\w*)",
    re.IGNORECASE | re.ASCII,
)
_OPENING_NOUN = re.compile(
    r"(?:(?:the |an? )?(?:unique )?(?:id|identifier|key) (?:of|for) )?(?:the|an?) ((?:[a-z]+ ){0,2}?[a-z]+)"
    r"(?= (?:who|whom|whose|that|which|to whom|to which|responsible|assigned)\b|\.|$)",
    re.IGNORECASE,
)


def stated(near: Neighbourhood, one: Named) -> Target | None:
    """By the table's own name, as in 关联sys_user.id or "Foreign key to accounts"."""
    if not (pointer := _POINTER.search(_comment(one))):
        return None
    parts = pointer[1].split(".")
    why = Evidence("named", f"the comment of {one.field.name} names the table")
    for name, column in zip(parts, [*parts[1:], ""], strict=True):
        subject = near.names.stems(near.names.named_subject(Table(name, name)))
        others = near.filed(near.names.meanings(subject))
        found = [
            Target(other, identity, why, one.keys[0].words if one.keys else one.name.words)
            for other in others
            if other.heading.table.name.lower() == name.lower()
            and (identity := _identity(one, other, column))
            and identity is not one
        ]
        if found:
            return near.best(found)
    return None


def _identity(one: Named, other: Outline, column: str) -> Named | None:
    if column:
        return next((key for key in other.identities if key.field.name.lower() == column.lower()), None)
    return identity_for(one, one.keys[0] if one.keys else KeyName((), "id"), other)


def described(near: Neighbourhood, one: Named) -> Target | None:
    """By what its rows are, as in "The agent who holds the ticket"."""
    comment = _comment(one)
    if not (noun := _OPENING_NOUN.match(comment)) or one.column.role != "key" or one.keys[0].mark != "id":
        return None
    if listed("foreign_system").within(near.names.label(comment)):
        return None
    words = near.names.stems(near.names.label(noun[1]).words)
    for start in range(len(words)):
        others = list(near.about(words[start:], naming=words[:start]))
        # "The ID of the refund" is the row's own, but "the agent who manages this one" is another row.
        if words[start:] == near.source.heading.subject and comment[noun.end() :].startswith(" "):
            others = [near.source]
        if others:
            return guess(near, one, others, f"described as {noun[1]}")
    return None


def titled(near: Neighbourhood, one: Named) -> Target | None:
    """By a title that does not say that it is an id, such as 授课教师."""
    words = near.names.stems(one.title.words) if one.title.chinese and not one.key_title else ()
    for start in range(len(words) if one.column.role == "key" else 0):
        if others := list(near.about(words[start:])):
            return guess(near, one, others, f"titled {one.column.title}")
    return None


def _comment(one: Named) -> str:
    return (one.field.description or one.field.title)[:_LONGEST_COMMENT]
