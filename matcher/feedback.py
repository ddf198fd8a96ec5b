"""Feedback in words, read into changes to a requirement. Only the user can make these changes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from assetmatch.intake.filters import read_filters
from assetmatch.intake.model import Filter, Requirement, Wanted
from assetmatch.intake.names import distinct, read_name
from assetmatch.intake.scope import is_time_range
from assetmatch.intake.spec.draft import Draft
from assetmatch.intake.spec.groups import split_groups
from assetmatch.intake.spec.items import is_measure, read_items
from assetmatch.intake.spec.merging import pieces
from assetmatch.intake.spec.nouns import names_a_column, states_a_limit, without_asking
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import phrase_of
from assetmatch.intake.spec.reader import said_in
from assetmatch.intake.spec.tokens import without_angle_brackets
from assetmatch.intake.worded import fields_of, with_fields
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.results import Result
from assetmatch.vocab.facets import facet_key
from assetmatch.vocab.normalise import normalise, plain

FORMS = (
    "不要ODS层 / only the DWD layer",
    "加上发货时间 / add delivery time",
    "去掉门店名称 / drop store name",
    "只要上个月的 / only orders over $100",
    "按品牌汇总 / by brand",
    "取前10 / top 10",
    "不是这张表 / not that table / not TABLE",
    "用 TABLE / use TABLE",
    "可以 / accept",
)
_SIGN = re.compile(r"(?<![<=-])[<>](?![=>])")
_EMPHASIS = re.compile("</?[biu]>")
_CLAUSES = re.compile(
    r"[;。!\n]|,(?!\d{3})|\.(?:\s|$)|\b(?:and|but) (?=add|drop|remove|not|no|use|only)|并且|另外"
)
_ITEMS = re.compile(r"、|\band\b|以及|和(?=..)")
_POLITE = re.compile(
    r"^(?:请|麻烦|帮我|我们?|please |i |we |and )+|(?:吧|了|呢|谢谢| please)+$", re.IGNORECASE
)
_AROUND_A_NAME = re.compile(r"^(?:the|an?) |字段$| (?:field|column)$")
_INSTEAD = re.compile(r"(?i)^.{0,4}?(?:改[成为]?|换成)|^(?:make it|change it to|switch to) | instead$")
_EXCLUDES = re.compile(r"不含|不算|排除|剔除|\b(?:exclud|leave|ignor|skip|without)", re.IGNORECASE)
_AS_WELL = re.compile(r"再|还|也|同时|\b(?:also|too|as well|further)\b", re.IGNORECASE)
_THAT = r"(?:这|那)[张个]?(?:表|方案)|(?:that|this|the) (?:table|plan|one)"
_NO = (
    r"不要用?|不用|别用|不是|不需要|去掉|删掉|删除|排除|移除|not? |drop |remove |"
    r"exclude |without |do(?:n't| not) (?:use|need|want) "
)
_ADD = (
    r"(?:再|还|也)?(?:加上|加入|加一?个|添加|增加|补充|带上|加|需要|要|缺少?)|"
    r"(?:also )?(?:add|include|need|show) "
)
_USE = r"(?:改|换|只|就)?(?:使用|用)|换成|改成|(?:only |just )?use "
_YES = (
    r"可以|好的?|对的?|没问题|正确|接受|就用?(?:这个|这张表|它)|ok(?:ay)?|yes|"
    r"accept(?:ed)?|correct|looks good|good|right"
)


@dataclass
class Revision:
    requirement: Requirement
    accepted: list[str] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)
    understood: int = 0


def read_feedback(text: str, requirement: Requirement, result: Result, index: Index) -> Revision:
    filters, rest = read_filters(text)
    revision = Revision(requirement, understood=len(filters))
    for filter in filters:
        _add_filter(revision, filter)
    last = None
    for clause in _CLAUSES.split(_without_stray_signs(plain(rest))):
        if clause := _POLITE.sub("", clause.strip()).strip():
            # In "add a, b" the second clause has no verb of its own.
            last = _apply(clause, revision, result, index) or (
                last if last and last is not _reshape and last(revision, clause, result, index) else None
            )
            revision.understood += bool(last)
            revision.not_understood += [] if last else [clause]
    return revision


def _without_stray_signs(text: str) -> str:
    """A < or a > compares only beside a number or a column's name. Any other is left out."""

    def settled(sign: re.Match[str]) -> str:
        left = _CLAUSES.split(sign.string[: sign.start()])[-1].strip()
        right = _POLITE.sub("", _CLAUSES.split(sign.string[sign.end() :])[0].strip())
        is_sized = re.search(r"\d|_", left + right) or phrase_of(right).has("window")
        compares = is_sized or any(names_a_column(phrase_of(side)) for side in (left, right))
        return sign[0] if left and right and compares else " "

    return _SIGN.sub(settled, without_angle_brackets(_EMPHASIS.sub("", text)))


Change = Callable[[Revision, str, Result, Index], bool]


def _apply(clause: str, revision: Revision, result: Result, index: Index) -> Change | None:
    """Returns the change that the clause made."""
    for pattern, change in _WORDINGS:
        match = re.fullmatch(pattern, clause, re.IGNORECASE)
        if match and change(revision, match.groupdict().get("what", "").strip(), result, index):
            return change
    return None


def _add_filter(revision: Revision, new: Filter) -> None:
    """What the user says now replaces what they, or a guess, said of the same values before."""
    named = {facet_key(new.facet, value) for value in new.values}
    kept = []
    for old in revision.requirement.filters:
        if old.facet != new.facet:
            kept.append(old)
        elif old.exclude or new.exclude:
            values = tuple(value for value in old.values if facet_key(old.facet, value) not in named)
            kept += [replace(old, values=values)] if values else []
    revision.requirement = replace(revision.requirement, filters=(*kept, new))


def _tables(names: str, result: Result, index: Index) -> list[str]:
    shown = [candidate.table for candidate in result.candidates]
    found = []
    for name in [names] if index.named(names) else _ITEMS.split(names):
        name = re.sub(
            r"^(?:the )?(?:table )?|\s*(?:这张|那张)表$| table$",
            "",
            name.strip(" \"'“”`"),
            flags=re.IGNORECASE,
        )
        ids = [
            index.layout.table_ids[row] for row in index.named(name) or index.named(name.removesuffix("表"))
        ]
        ids = [id for id in shown if id in ids] if len(ids) > 1 else ids
        if not ids:
            return []
        found.append(ids[0])
    return found


def _reject(revision: Revision, names: str, result: Result, index: Index) -> bool:
    """With no name, the best plan's first table, which is the one that its numbers come from."""
    tables = _tables(names, result, index) if names else [plan.tables[0] for plan in result.plans[:1]]
    if tables:
        _add_filter(revision, Filter("table", tuple(tables), exclude=True))
        revision.rejected += tables
    return bool(tables)


def _use(revision: Revision, names: str, result: Result, index: Index) -> bool:
    if tables := _tables(names, result, index):
        _add_filter(revision, Filter("table", (*revision.accepted, *tables)))
        revision.accepted += tables
    return bool(tables)


def _accept(revision: Revision, names: str, result: Result, index: Index) -> bool:
    if names or not result.plans:
        return False
    revision.accepted += result.plans[0].tables
    return True


def _add(revision: Revision, names: str, result: Result, index: Index) -> bool:
    """A sentence gets a list, since a field that is asked for by name has to be proved or called missing."""
    items = _names(names)
    if not items or any(
        (states_a_limit(phrase_of(item)) and not item.istitle()) or is_time_range(item) for item in items
    ):
        return False
    _add_fields(revision, [replace(read_name(item), source="feedback") for item in items])
    return True


def _add_fields(revision: Revision, added: list[Wanted]) -> None:
    wanted = distinct([*fields_of(revision.requirement), *added])
    revision.requirement = with_fields(revision.requirement, wanted)


def _drop(revision: Revision, names: str, result: Result, index: Index) -> bool:
    wanted = fields_of(revision.requirement)
    gone = [_named(wanted, item) for item in _names(names)]
    kept = tuple(each for each in wanted if each not in gone)
    if not (kept and gone and all(gone)):
        return False
    revision.requirement = with_fields(revision.requirement, kept)
    return True


def _names(names: str) -> list[str]:
    return [name for item in _ITEMS.split(names) if (name := _AROUND_A_NAME.sub("", item.strip()))]


def _named(wanted: tuple[Wanted, ...], name: str) -> Wanted | None:
    """By its name, or by the words that the spec has for it: "how many orders" is the number of orders."""
    same = (one for one in wanted if normalise(one.name) == normalise(name))
    alike = (one for one in wanted if pieces(read_items(one.name)[-1].words) == pieces(name))
    return next(same, None) or next(alike, None)


def _reshape(revision: Revision, clause: str, result: Result, index: Index) -> bool:
    """A window, a condition, a grouping or a ranking, read as it would be in the request."""
    phrase = without_asking(phrase_of(_INSTEAD.sub("", clause)))
    groups, rest = (
        ([], phrase) if ranks(phrase) or said_in(phrase.text, "note").time else split_groups(phrase)
    )
    said = said_in(rest.text, "note")
    is_changed = _changes_rows(said) or bool(
        said.conditions and (states_a_limit(rest) or _EXCLUDES.search(clause))
    )
    if groups:
        _regroup(revision, [Wanted(group.name, source="feedback", role="group") for group in groups], clause)
    if is_changed:
        revision.requirement = replace(
            revision.requirement, changes=(*revision.requirement.changes, rest.text)
        )
    return bool(groups or is_changed)


def _changes_rows(said: Draft) -> bool:
    """By words that could not be anything else. "Make it pop" would pass for a description of rows."""
    is_limited = said.has_only or any(one.operator or one.window for one in said.conditions)
    others = (said.windows, said.baseline, said.ranking, said.time, said.kept, said.remarks, said.definitions)
    return is_limited or any(others)


def _regroup(revision: Revision, groups: list[Wanted], clause: str) -> None:
    """按品牌汇总 takes the place of the other groupings, and 再按品牌拆一下 joins them."""
    wanted = fields_of(revision.requirement)
    measures = [one for one in wanted if is_measure(read_items(one.name, one.definition, one.role)[-1])]
    others = [one for one in wanted if one not in measures and (_AS_WELL.search(clause) or not measures)]
    revision.requirement = with_fields(revision.requirement, distinct([*others, *groups, *measures]))


_WORDINGS: tuple[tuple[str, Change], ...] = (
    (_YES, _accept),
    (
        (
            rf"(?:{_NO})(?:{_THAT})|(?:{_THAT})(?:不对|不行|不要|错|"
            r" is wrong)|换一?[张个]表?|wrong (?:table|plan)"
        ),
        _reject,
    ),
    (rf"(?:{_NO})(?P<what>.+)", _drop),
    (rf"(?:{_NO})(?P<what>.+)", _reject),
    (r"(?P<what>.+?)(?:不要|不需要)", _drop),
    (r"(?P<what>.+?)(?:不对|不行|不要| is wrong)", _reject),
    (rf"(?:{_USE})(?P<what>.+?)(?: instead)?", _use),
    (rf"(?:{_ADD})(?!按|by )(?P<what>.+)", _add),
    (r"(?P<what>.+)", _reshape),
)
