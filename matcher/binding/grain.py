"""Whether a number can be given at a report's grain."""

from assetmatch.intake.spec.calendar import Unit, trailing_days
from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.scope import Place
from assetmatch.matcher.binding.stored import is_stored
from assetmatch.matcher.binding.wants import Ask


def grain_refusal(fact: Fact, ask: Ask, binding: Binding, groups: list[Ask], period: Unit | None) -> str:
    """Why it cannot: a key of the wording, or empty if it can. People and rates never add up."""
    if any(ask.back) and not (ask.window or period):
        return "no_days_to_compare"
    root = fact.scope.root
    structure, column = root.structure, binding.places[0].label.column
    if not is_stored(root.words) or binding.function == "count_distinct" or column.role == "time":
        return ""
    if binding.function != "sum":
        return "stored_average" if column.additivity != "none" and not ask.words.startswith("日") else ""
    if column.additivity != "none":
        return ""
    if structure.kind == "summary" and not _is_by_day(fact, ask, groups, period):
        return "unsummable_days"
    return "unsummable" if dropped_grain(fact, groups) else ""


def _is_by_day(fact: Fact, ask: Ask, groups: list[Ask], period: Unit | None) -> bool:
    """Each row of the report is of one day."""
    if period == "day" or any(group.time for group in _bound(fact, groups)):
        return True
    return bool(ask.window and trailing_days(ask.window) == 1)


def dropped_grain(fact: Fact, groups: list[Ask]) -> list[str]:
    """The columns of the root's grain that the report neither groups by nor fixes."""
    structure = fact.scope.root.structure
    places = [place for group in _bound(fact, groups) for place in group.places]
    places += [place for limit in fact.limits for place in limit.places]
    kept = {_stem(name) for place in places for name in _root_columns_fixed_by(place)}
    times = (structure.time, structure.snapshot, structure.partition, structure.window_column)
    grain = structure.key or [
        one.name for one in structure.columns if one.role in ("key", "attribute", "code")
    ]
    return [name for name in grain if name not in times and _stem(name) not in kept]


def _bound(fact: Fact, groups: list[Ask]) -> list[Binding]:
    """The bindings of the groups that the fact has."""
    return [fact.attributes[group] for group in groups if group in fact.attributes]


def _root_columns_fixed_by(place: Place) -> tuple[str, ...]:
    """A column of the root fixes itself, and the name or id of a row that it points to fixes the key."""
    node = place.node
    if not node.parent:
        return (place.label.column.name,)
    is_one_join_away = not node.parent.parent
    if node.link and is_one_join_away and place.label.kind in ("name", "id", "code", "number"):
        return node.link.columns
    return ()


def _stem(name: str) -> str:
    """`store_id` and `store_name` tell the same rows apart."""
    return name.lower().removesuffix("name").removesuffix("id").removesuffix("code").rstrip("_")
