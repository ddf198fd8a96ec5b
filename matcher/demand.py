"""What to build next: a batch's missing fields, merged by meaning and ranked by how many ask for them."""

from collections import Counter
from collections.abc import Sequence

from assetmatch.matcher.fields.agreement import Comparer, Setting
from assetmatch.matcher.fields.names import Name
from assetmatch.matcher.results import Demand, Result

_NO_SETTING = Setting((), (), ())


def demand(results: Sequence[Result], comparer: Comparer) -> tuple[Demand, ...]:
    """A window or a sum is easily worked out, so 近7日退货金额 and 退货总金额 ask for one thing."""
    groups: list[tuple[Name, Counter[str], dict[str, None]]] = []
    by_key: dict[str, list[int]] = {}

    def is_same(one: Name, other: Name) -> bool:
        same_kind = comparer.same_head(one, other)
        return same_kind and comparer.agreement(one.qualifiers, other.qualifiers, one.head, _NO_SETTING) == 1

    for result in results:
        for gap in result.gaps:
            name = comparer.names.read(gap.wanted)
            if gap.in_catalog or not name.parts:
                continue
            near = sorted({number for part in name.parts for number in by_key.get(part.key, ())})
            number = next((number for number in near if is_same(name, groups[number][0])), len(groups))
            if number == len(groups):
                groups.append((name, Counter(), {}))
                for part in name.parts:
                    by_key.setdefault(part.key, []).append(number)
            groups[number][1][gap.wanted] += 1
            groups[number][2][result.id] = None
    found = [
        Demand(spellings.most_common(1)[0][0], tuple(spellings), tuple(ids)) for _, spellings, ids in groups
    ]
    return tuple(sorted(found, key=lambda each: -len(each.requirements)))
