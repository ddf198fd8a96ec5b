"""Whether a request wants a root's rows listed, or totals over them."""

from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.fit_score import LEAST_FIT
from assetmatch.matcher.binding.scope import FACTS, Node, Place
from assetmatch.matcher.binding.stored import is_stored
from assetmatch.matcher.binding.wants import Ask, Expression, Wants


def is_report_of_totals(wants: Wants, fact: Fact) -> bool:
    """The request's words decide if they can. Otherwise it is one unless its columns name single rows."""
    asks = wants.asks
    bound = {ask: binding for ask in asks if (binding := fact.best(ask)) and binding.score >= LEAST_FIT}
    measures = [binding for binding in bound.values() if binding.function]
    if not (measures or fact.on_totals or any(ask.role == "measure" for ask in asks)):
        return False
    if _says_totals(wants, asks) or any(binding.must_total for binding in measures):
        return True
    if any(_needs_totals(fact, tested, measures) for _, tested in fact.on_totals):
        return True
    if wants.spec.shape == "rows":
        return False
    shown = {ask: binding.places[0] for ask, binding in bound.items() if not binding.function}
    return not any(_names_single_rows(wants, fact, ask, place) for ask, place in shown.items())


def _says_totals(wants: Wants, asks: list[Ask]) -> bool:
    """As "by city", "total amount", "monthly" and 占比 do."""
    return (
        wants.spec.shape == "totals"
        or wants.period not in (None, "day")
        or any(ask.role or ask.aggregation == "sum" for ask in asks)
        or any(item.derived for item in wants.spec.items)
    )


def _needs_totals(fact: Fact, tested: Expression, measures: list[Binding]) -> bool:
    """A condition tests what no single row has, as "with over 100 orders" does."""
    if not isinstance(tested, Ask):
        return bool(measures)
    binding = fact.best(tested)
    return bool(binding and binding.must_total)


def _names_single_rows(wants: Wants, fact: Fact, ask: Ask, place: Place) -> bool:
    """A report with this column has nothing to add up."""
    root = fact.scope.root
    if _is_root_key(root, place) or _is_name_of_thing(root, place):
        return True
    is_telling = _is_event_number(place) or (not wants.period and _is_moment(ask, place))
    return is_telling and place.node in fact.scope.headers


def _is_root_key(root: Node, place: Place) -> bool:
    return place.node is root and place.label.column.name in root.structure.key and not is_stored(root.words)


def _is_name_of_thing(root: Node, place: Place) -> bool:
    """As a product's name is, in the table of products."""
    return (
        place.node is root
        and place.label.kind == "name"
        and root.structure.kind not in (*FACTS, "summary", "windows")
        and not is_stored(root.words)
    )


def _is_moment(ask: Ask, place: Place) -> bool:
    """A time that is neither kept nor asked for as a date, such as 下单时间."""
    label = place.label
    return label.column.role == "time" and label.kind != "date" and not ask.words.endswith(("日期", "date"))


def _is_event_number(place: Place) -> bool:
    """As an order's number is. A key that points at something else, such as its customer, is not."""
    structure, name = place.node.structure, place.label.column.name
    if structure.kind not in FACTS or place.label.kind not in ("number", "id"):
        return False
    is_link = any(name in link.columns for link in structure.links)
    return not is_link or "order" in name.lower()
