"""The table that an identifier is named after, in its name or its comment."""

from collections.abc import Callable
from typing import NamedTuple

from assetmatch.catalogs.likeness import alike
from assetmatch.catalogs.structure.candidates import (
    Fit,
    Neighbourhood,
    Target,
    are_other_levels,
    identity_for,
)
from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.directory import initialled
from assetmatch.catalogs.structure.model import Evidence
from assetmatch.catalogs.structure.names import KeyName, Words
from assetmatch.catalogs.structure.outline import Outline
from assetmatch.vocab.structure import listed


class _Pairing(NamedTuple):
    near: Neighbourhood
    one: Named
    key: KeyName
    """The ending of its name or title that is tried."""
    role: Words
    other: Outline
    identity: Named
    fit: Fit

    @property
    def is_to_itself(self) -> bool:
        return self.other.heading.row == self.near.source.heading.row

    @property
    def is_in_context(self) -> bool:
        """`tag_id`, in a table about members, is for `member_tag`."""
        heading, rest = self.near.source.heading, self.other.heading.subject[: -len(self.key.words)]
        return self.fit == Fit.ENDING and bool({*heading.subject, *heading.titled, *self.role} & {*rest})


def namesake(near: Neighbourhood, one: Named) -> Target | None:
    found = filter(None, (_by_longest_ending(near, one, key) for key in one.keys))
    return min(found, key=lambda target: not target.evidence.is_sure, default=None)


def _by_longest_ending(near: Neighbourhood, one: Named, whole: KeyName) -> Target | None:
    for start, first in enumerate(whole.words):
        role, key = whole.words[:start], KeyName(whole.words[start:], whole.mark)
        others = () if first.isdigit() else near.filed(near.names.meanings(key.words), naming=role)
        if found := [target for other in others if (target := _target(near, one, key, role, other))]:
            return near.best(found)
    return None


def _target(near: Neighbourhood, one: Named, key: KeyName, role: Words, other: Outline) -> Target | None:
    identity = identity_for(one, key, other)
    if not identity or not (fit := _fit(near, key.words, other, identity)):
        return None
    pairing = _Pairing(near, one, key, role, other, identity, fit)
    if any(objection(pairing) for objection in _OBJECTIONS):
        return None
    is_plain = (fit >= Fit.KEY or pairing.is_in_context) and bool(one.key_name or not role)
    is_sure = is_plain and other.structure.evidence["key"].is_sure
    why = f"{one.field.name} is named after {other.heading.table.name}"
    return Target(other, identity, Evidence("named" if is_sure else "guessed", why), role, fit)


def _fit(near: Neighbourhood, words: Words, other: Outline, identity: Named) -> Fit:
    subject, titled, meanings = other.heading.subject, other.heading.titled, near.names.meanings
    if "".join(words) in ("".join(subject), "".join(titled)):
        return Fit.SUBJECT
    own = [key.words for key in identity.keys if key.words]
    if words in own or (own and words == initialled(subject, own[0])):
        return Fit.KEY
    if words in (subject[-len(words) :], titled[-len(words) :]):
        return Fit.ENDING
    if meanings(words) in map(meanings, (subject, titled, *own)):
        return Fit.SYNONYM
    codes = [column.key_name for column in other.columns if not column.field.references]
    return Fit.PART if KeyName(words, "code") in codes and subject[: len(words)] == words else Fit.NONE


def _is_itself_without_a_role(pairing: _Pairing) -> bool:
    """A table points to itself only by a name such as `previous_order_id`."""
    name = pairing.one.key_name
    is_by_name = name is not None and name.words == (*pairing.role, *pairing.key.words)
    return pairing.is_to_itself and not (pairing.role and is_by_name and pairing.fit >= Fit.KEY)


def _is_its_own_key(pairing: _Pairing) -> bool:
    """A table's own key points to another table only if that is what it extends."""
    near, one = pairing.near, pairing.one
    if one not in near.source.identities:
        return False
    is_the_thing = _fit(near, pairing.key.words, near.source, one) == Fit.SUBJECT
    return bool(pairing.role) or pairing.fit < Fit.SUBJECT or is_the_thing


def _is_its_twin(pairing: _Pairing) -> bool:
    """The rows of `orders_his` are no longer in `orders`."""
    source = pairing.near.source
    may_be = pairing.one in source.identities or listed("history_table").ends(source.heading.name)
    return may_be and not pairing.role and alike(source.heading.table, pairing.other.heading.table)


def _is_no_key_there(pairing: _Pairing) -> bool:
    """A table that has `product_id` beside its own key is not the table of products."""
    other, key = pairing.other, pairing.key
    pointers = [one.key_name for one in other.columns if one.key_name and one not in other.identities]
    is_namesake = pairing.one.key_name in pointers and not pairing.is_to_itself
    return is_namesake or (key in pointers and pairing.identity.key_name != key)


def _is_another_level(pairing: _Pairing) -> bool:
    return are_other_levels(pairing.one, pairing.identity)


def _is_any_document(pairing: _Pairing) -> bool:
    """`bill_no` and 单号 say nothing of which document it is."""
    is_generic = "".join(pairing.key.words) in listed("own_number")
    is_number = pairing.key.mark in ("serial", "code") or not pairing.key.words[0].isascii()
    return is_generic and is_number and pairing.fit < Fit.SUBJECT and not pairing.is_in_context


def _has_its_own_codes(pairing: _Pairing) -> bool:
    """`own_type_code`, which lists its values, is no `aircraft_type`."""
    return bool(pairing.one.column.codes) and pairing.fit < Fit.KEY


def _is_spelled_otherwise(pairing: _Pairing) -> bool:
    """Where the key is `customer_id`, a `user_id` is someone else."""
    are_spelled = all(one.key_name and one.key_name.words for one in (pairing.one, pairing.identity))
    return pairing.fit == Fit.SYNONYM and are_spelled and pairing.key.words[0].isascii()


def _is_a_stray_word(pairing: _Pairing) -> bool:
    """A comment's last word must be the table's own, and `project_category_id` is no `status_category`."""
    if not pairing.role:
        return False
    if pairing.fit < Fit.ENDING:
        return not pairing.key.words[0].isascii()
    return pairing.fit == Fit.ENDING and not pairing.is_in_context and any(pairing.near.about(pairing.role))


_OBJECTIONS: tuple[Callable[[_Pairing], bool], ...] = (
    _is_itself_without_a_role,
    _is_its_own_key,
    _is_its_twin,
    _is_no_key_there,
    _is_another_level,
    _is_any_document,
    _has_its_own_codes,
    _is_spelled_otherwise,
    _is_a_stray_word,
)
