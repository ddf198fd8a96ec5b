"""What a document says in running words, put into its requirement as the spec's reader takes it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.names import distinct, length, list_text, read_name
from assetmatch.intake.sentence import is_prose, read_sentence
from assetmatch.intake.spec.draft import Draft
from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.nouns import names_a_report
from assetmatch.intake.spec.phrases import phrase_of
from assetmatch.intake.spec.reader import as_typed, columns_in, fields_in, said_in
from assetmatch.vocab.normalise import HAN, normalise

_ENDS = tuple("。！？；，、：.!?;,:")


def as_one_text(passages: Iterable[str]) -> str:
    """Each is a sentence, whether or not it ends in a full stop."""
    *first, last = [*dict.fromkeys(passages)] or [""]
    ended = (one if one.endswith(_ENDS) else one + ("。" if HAN.search(one) else ".") for one in first)
    return " ".join([*ended, last])


def shapes_the_report(passage: str) -> bool:
    """It defines a term, orders the rows, or says which of them count."""
    said = said_in(passage, "note")
    return bool(said.remarks) or _is_a_rule(said)


def tells_what_is_done(passage: str) -> bool:
    """As 按习惯圈选用户，安排触达 does, where 按 opens a purpose and no basis of an amount."""
    said = said_in(passage, "note")
    return bool(said.conditions or said.subject) and not _is_a_rule(said)


def _is_a_rule(said: Draft) -> bool:
    is_limited = any(one.negated for one in said.conditions) or said.has_only
    return bool(said.definitions or said.ranking or said.time or said.times or said.kept or is_limited)


def asks_for_figures(passage: str) -> bool:
    """It asks for a measure, and says by what or for when."""
    said = said_in(passage)
    is_shaped = said.windows or any(item.role == "group" for item in said.items)
    return bool(is_shaped) and any(map(is_measure, said.items))


def goes_on_asking(passage: str) -> bool:
    """After a request in words, it adds a grouping or a limit, or is nothing but a window."""
    said = said_in(passage)
    is_a_window = said.windows and not (said.subject or said.items)
    return bool(is_a_window) or any(item.role == "group" for item in said.items) or shapes_the_report(passage)


def title_in(prose: str) -> str:
    """The report that running words name, as in 请提供入库日报，要有…"""
    named = (one for one in said_in(prose).subject if one in prose and length(one) > 1)
    return max((one for one in named if names_a_report(phrase_of(one))), key=len, default="")


def with_its_words(requirement: Requirement) -> Requirement:
    """For a requirement whose text is the user's own. Its fields are those that the text alone would give."""
    typed = read_sentence("", requirement.text)
    if typed.wanted:
        return replace(
            requirement,
            title=requirement.title or typed.title,
            wanted=_completed(requirement.wanted, typed.wanted),
            time_range=requirement.time_range or typed.time_range,
            conditions=tuple(dict.fromkeys([*typed.conditions, *requirement.conditions])),
            notes=tuple(dict.fromkeys([*typed.notes, *requirement.notes])),
        )
    requirement = replace(requirement, title=requirement.title or title_in(requirement.text))
    if as_typed(requirement) is not requirement:
        return requirement
    said = []
    for item in columns_in(requirement.text):
        field = replace(read_name(item.name), role=item.role)
        is_sure = item.role == "group" or item.window or is_measure(item)
        said += [field] if is_sure or any(_overlap(field, one) for one in requirement.wanted) else []
    return replace(requirement, wanted=_completed(requirement.wanted, said))


def _completed(found: Sequence[Wanted], said: Sequence[Wanted]) -> tuple[Wanted, ...]:
    """The classifier has `found` some. If the grammar has them all too, it is trusted with the rest."""
    if not found or not all(any(_overlap(one, other) for other in said) for one in found):
        return tuple(found)
    found = [replace(one, source=one.source.partition("#")[0]) for one in found]
    source = found[0].source
    roles = {one.name: one.role for one in said}
    missed = [replace(one, source=source) for one in said if not any(_overlap(one, other) for other in found)]
    wanted = [*(replace(one, role=one.role or roles.get(one.name, "")) for one in found), *missed]
    places = {one.name: at for at, one in enumerate(said)}
    return distinct(sorted(wanted, key=lambda one: places.get(one.name, len(said))) if missed else wanted)


def _overlap(one: Wanted, other: Wanted) -> bool:
    ours, theirs = normalise(one.name), normalise(other.name)
    return ours in theirs or theirs in ours


def fields_of(requirement: Requirement) -> tuple[Wanted, ...]:
    """Its list or, if it has none, the columns that its words ask for."""
    return requirement.wanted or fields_in(requirement.text)


def with_fields(requirement: Requirement, wanted: tuple[Wanted, ...]) -> Requirement:
    """Running words stay, since they hold the window and the conditions. A list's text is made anew."""
    if is_prose(requirement):
        title = requirement.title if requirement.wanted else requirement.text
        return replace(requirement, title=title, wanted=wanted)
    is_same = [one.name for one in wanted] == [one.name for one in requirement.wanted]
    text = requirement.text if is_same else list_text(requirement.title, wanted)
    return replace(requirement, text=text, wanted=wanted)
