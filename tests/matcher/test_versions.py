"""Tables that differ in little but their names."""

import pytest

from assetmatch.api import drafts, ready, runs
from assetmatch.api.catalog import ingest
from assetmatch.workspace.folder import Workspace

FIELDS = "store_id|pay_amt|pay_cnt,门店ID|支付金额|支付次数"
CATALOG = f"""表英文名,表名,字段英文名,字段中文名,是否上架
dws_abroad_store_pay_1d,海外门店支付汇总表,{FIELDS},是
dws_store_pay_1d_bak,门店支付汇总表,{FIELDS},是
dws_store_pay_1d,门店支付汇总表,{FIELDS},是
dws_wholesale_store_pay_1d,批发门店支付汇总表,{FIELDS},是
ods_courier,骑手原始表,courier_id|hire_type|raw,骑手ID|用工形式|原始报文,是
dim_courier,骑手维度表,courier_id|hire_type|courier_name,骑手ID|雇佣性质|骑手姓名,是
dwd_lottery_a,抽奖记录表,draw_id|prize,抽奖单号|奖品名称,是
dwd_lottery_b,抽奖记录表,draw_id|prize,抽奖单号|奖品名称,是
dwd_gift,礼品发放表,gift_no|gift_color,礼品批次号|礼品颜色,否
"""


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    space = Workspace.open(tmp_path_factory.mktemp("versions"))
    (space.root / "tables.csv").write_text(CATALOG, "utf-8")
    (space.root / "ordered.csv").write_text("表英文名\ndwd_lottery_b\n", "utf-8")
    ingest(space, [str(space.root / "tables.csv")], ordered=space.root / "ordered.csv")
    prepared = ready.index(space)

    def plan(text, **options):
        result = runs.run(space, drafts.parse(space, [], [text]).draft.id, ready=prepared, **options).results[
            0
        ]
        return result.plans[0] if result.plans else None

    return plan


@pytest.mark.parametrize(
    ("line", "table"),
    [("", "dws_store_pay_1d"), ("海外", "dws_abroad_store_pay_1d"), ("批发", "dws_wholesale_store_pay_1d")],
)
def test_the_version_that_is_named_wins_and_otherwise_the_plain_one_never_a_backup(plan, line, table):
    assert plan(f"{line}门店支付，需要：门店ID、支付金额").tables == (table,)


def test_a_column_renamed_between_layers_is_still_that_column(plan):
    found = plan("骑手名录，需要：骑手姓名、用工形式")
    assert (found.tables, [field.name for field in found.fields]) == (
        ("dim_courier",),
        ["courier_name", "hire_type"],
    )


def test_between_equals_the_one_already_ordered_comes_first(plan):
    assert plan("抽奖，需要：抽奖单号、奖品名称").tables == ("dwd_lottery_b",)


def test_a_delisted_table_is_left_out_unless_asked_for(plan):
    assert plan("礼品，需要：礼品批次号、礼品颜色") is None
    assert plan("礼品，需要：礼品批次号、礼品颜色", delisted=True).tables == ("dwd_gift",)
