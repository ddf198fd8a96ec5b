"""Two bounds that name what they compare only once."""

import pytest

from assetmatch.intake.spec.conditions import read_conditions


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("订单金额大于100且小于500", ["订单金额", "订单金额"]),
        ("订单金额小于500元并且不低于100元", ["订单金额", "订单金额"]),
        ("weight over 5 and under 10", ["weight", "weight"]),
        ("订单金额大于100且件数小于500", ["订单金额", "件数"]),
        # Applied one after the other, these would leave no row or the wrong ones.
        ("订单金额大于500或小于100", ["订单金额", ""]),
        ("不含订单金额大于100且小于500的", ["订单金额", ""]),
    ],
)
def test_the_second_bound_of_a_range_is_on_the_same_thing(text, subjects):
    assert [one.subject for one in read_conditions(text)] == subjects
