import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.api.search import search
from assetmatch.intake.model import Filter
from assetmatch.workspace.errors import BadInput


def ids(prepared, query, **options):
    return [found.table for found in search(prepared.opened, query, limit=100, **options)]


@pytest.mark.parametrize(
    "name", ["ods_order_inc", "dw.ods_order_inc", "`DW`.`ODS_Order_Inc`", "订单原始表", "訂單原始表"]
)
def test_an_exact_name_comes_first(prepared, name):
    assert ids(prepared, name)[0] == "dw.ods_order_inc"


def test_a_part_of_a_label_finds_it_and_shows_the_field(prepared):
    first = search(prepared.opened, "代码")[0]
    assert (first.table, first.fields[0].title) == ("dw.dim_security", "证券代码")


def test_script_width_and_case_make_no_difference(prepared):
    assert search(prepared.opened, "門店ＩＤ") == search(prepared.opened, "门店id")


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.sampled_from(["证券代码", "门店退款金额", "用户注册时间", "优惠券核销次数"]),
    st.integers(0, 2),
    st.integers(2, 4),
)
def test_a_longer_phrase_never_finds_less_than_its_part(prepared, phrase, start, size):
    assert set(ids(prepared, phrase)) >= set(ids(prepared, phrase[start : start + size]))


def test_filters_are_hard_and_a_mistyped_value_is_an_error(prepared):
    assert ids(prepared, "订单号", filters=[Filter("layer", ("ods层",))]) == ["dw.ods_order_inc"]
    with pytest.raises(BadInput, match="Did you mean 'dwd'"):
        ids(prepared, "订单号", filters=[Filter("layer", ("DWDD",))])
