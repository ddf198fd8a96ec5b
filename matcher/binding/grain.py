"""Whether a stored number can be given at a report's grain."""

from assetmatch.intake.spec.calendar import Unit, trailing_days
from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.stored import is_stored
from assetmatch.matcher.binding.wants import Ask


def grain_refusal(fact: Fact, ask: Ask, binding: Binding, groups: list[Ask], period: Unit | None) -> str:
    """Why it cannot: a key of the wording, or empty if it can. People and rates never add up."""
    root = fact.scope.root
    structure, column = root.structure, binding.places[0].label.column
    if not is_stored(root.words) or binding.function == "count_distinct" or column.role == "time":
        return ""
    if binding.function != "sum":
        return "stored_average" if column.additivity != "none" and not ask.words.startswith("日") else ""
    if column.additivity != "none":
        return ""
    is_one_day = (
        period == "day"
        or any(fact.attributes[one].time for one in groups if one in fact.attributes)
        or (ask.window and trailing_days(ask.window) == 1)
    )
    if structure.kind == "summary" and not is_one_day:
        return "unsummable_days"
    return "unsummable" if dropped_grain(fact, groups) else ""


def dropped_grain(fact: Fact, groups: list[Ask]) -> list[str]:
    """The columns of the root's grain that the report neither groups by nor fixes."""
    root = fact.scope.root
    structure = root.structure
    places = [place for ask in groups if ask in fact.attributes for place in fact.attributes[ask].places]
    places += [place for limit in fact.limits for place in limit.places]
    stems = set()
    for place in places:
        first = place.node.path[1] if place.node.parent else None
        if not first:
            stems.add(_stem(place.label.column.name))
        elif first.link and place.node is first and place.label.kind in ("name", "id", "code", "number"):
            stems.update(map(_stem, first.link.columns))
    fixed = (structure.time, structure.snapshot, structure.partition, structure.window_column)
    grain = structure.key or [
        one.name for one in structure.columns if one.role in ("key", "attribute", "code")
    ]
    return [name for name in grain if name not in fixed and _stem(name) not in stems]


def _stem(name: str) -> str:
    """`store_id` and `store_name` tell the same rows apart."""
    return name.lower().removesuffix("name").removesuffix("id").removesuffix("code").rstrip("_")
