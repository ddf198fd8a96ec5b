"""What a query rests on that neither the request nor the catalog settles."""

from collections.abc import Iterator

from assetmatch.intake.spec.model import Spec
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Doubt, doubt
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.column_labels import Label
from assetmatch.matcher.binding.scope import FACTS, Node, Place
from assetmatch.matcher.binding.sources import reads_one_shard

_VOID = r"取消|作废|失败|撤销|无效|cancel|void|fail"
_CURRENT = r"现在|当前|current"


def structure_doubts(choice: Choice, node: Node, *, is_at_the_time: bool) -> Iterator[Doubt]:
    """About how a table is joined and read. `is_at_the_time`: versions are taken as they were then."""
    table = node.table
    if node.link and node.parent and not node.link.evidence.is_sure:
        yield doubt(table.label, "join_guessed", table=table.id, keys=", ".join(node.link.columns))
    if _is_kind_guessed(node):
        yield doubt(table.label, f"kind_{node.structure.kind}", table=table.id)
    if node.is_child and choice.is_totals:
        yield doubt(table.label, "overlap", table=table.id)
    if not is_at_the_time and _assumes_current_version(choice.wants.spec, node):
        yield doubt(table.label, "current_version", table=table.id)
    if reads_one_shard(node):
        yield doubt(table.label, "latest_shard", table=table.id)


def void_row_doubts(spec: Spec, node: Node, tested: set[Place]) -> Iterator[Doubt]:
    """A total takes in cancelled rows unless the request leaves them out, which it may have meant to."""
    if node.structure.kind not in FACTS or pattern(_VOID).search(" ".join(spec.kept)):
        return
    for label in node.words.labels:
        void = [state for state in _states(label) if pattern(_VOID).search(state)]
        if void and Place(node, label) not in tested:
            yield doubt(label.shown, "void_included", label=label.shown, value=void[0])


def _is_kind_guessed(node: Node) -> bool:
    """It is only guessed to be of a kind that is read in a special way, such as snapshots."""
    structure = node.structure
    if structure.kind in (*FACTS, "entities", "bridge"):
        return False
    return "kind" in structure.evidence and not structure.evidence["kind"].is_sure


def _assumes_current_version(spec: Spec, node: Node) -> bool:
    """A joined table has versions, and neither its key nor the report's columns say which is meant."""
    validity = node.structure.validity
    if not (validity and node.parent) or validity.has_version_key:
        return False
    return not pattern(_CURRENT).search(" ".join(item.name for item in spec.items))


def _states(label: Label) -> list[str]:
    """What a column can say of a row: the meanings of its codes, or a flag's own name."""
    column = label.column
    if column.role == "code":
        return [code.meaning for code in column.codes]
    return [label.shown] if column.role == "flag" else []
