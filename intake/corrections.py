"""Short typed corrections to a requirement, as `run --confirm` takes them."""

import re
from dataclasses import replace

from assetmatch.intake.filters import merge_filters, read_filters
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.names import distinct, read_name, split_list
from assetmatch.intake.worded import fields_of, with_fields
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.errors import BadInput

HELP = (
    "+NAME, NAME adds fields · -2 drops one · ?2 makes it optional · !2 required · 2=NAME renames it\n"
    "Words such as 不要ODS层 or `layer: DWS` limit the tables; -filters lifts all limits"
)


def corrected(requirement: Requirement, command: str) -> Requirement:
    """Raises `BadInput` for what it does not understand."""
    command = command.strip()
    sign, rest = normalise(command[:1]), command[1:].strip()
    fields = list(requirement.wanted)
    if sign + rest == "-filters":
        return replace(requirement, filters=())
    if sign == "+" and rest:
        fields = [*fields_of(requirement)]
        fields += [read_name(name) for name in split_list(rest, conjunctions=False)]
    elif sign in ("-", "?", "!") and rest:
        chosen = {_index(requirement, one) for one in _references(rest)}
        fields = [
            replace(field, required=sign == "!", doubt="") if at in chosen else field
            for at, field in enumerate(fields)
            if sign != "-" or at not in chosen
        ]
    elif renamed := re.fullmatch(r"(\d+) *[=＝] *(\S.*)", command):
        at = _index(requirement, renamed[1])
        fields[at] = replace(fields[at], name=renamed[2], doubt="")
    else:
        filters, left = read_filters(command)
        if left or not filters:
            raise BadInput("bad_correction", f"'{command}' was not understood, and nothing was changed.")
        stated = {(one.facet, one.exclude) for one in filters}
        kept = [one for one in requirement.filters if (one.facet, one.exclude) not in stated or one.exclude]
        return replace(requirement, filters=tuple(merge_filters([*kept, *filters])))
    return _with_fields(requirement, distinct(fields))


def _references(text: str) -> list[str]:
    return (
        re.findall(r"\d+", text)
        if re.fullmatch(r"[\d\s,，、]+", text)
        else split_list(text, conjunctions=False)
    )


def _index(requirement: Requirement, reference: str) -> int:
    for at, field in enumerate(requirement.wanted):
        if normalise(reference) in (str(at + 1), normalise(field.name)):
            return at
    raise BadInput("bad_correction", f"There is no field '{reference}'. Give its number in the list.")


def _with_fields(requirement: Requirement, wanted: tuple[Wanted, ...]) -> Requirement:
    if not wanted:
        raise BadInput("bad_correction", "That would leave no field. Add another first, or type `skip`.")
    return replace(with_fields(requirement, wanted), doubts=())
