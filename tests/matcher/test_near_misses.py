"""A field is claimed only when the words prove it."""

import pytest

from assetmatch.catalogs.model import Field, Table
from assetmatch.intake.model import Wanted
from assetmatch.matcher.fields.prover import Context, Prover
from assetmatch.matcher.index.build import build_index
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.meaning import Meaning
from assetmatch.search.models import load_encoder
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.config import Config


def pairs(text):
    return [tuple(pair.strip().split("/")) for pair in text.split(",")]


MISSES = pairs("""
    支付金额/退款金额, 开始时间/结束时间, 收货地址/发货地址, 订单金额/退款订单金额, 充电量/充电次数,
    下单人数/下单次数, 最近7日下单人数/最近30日下单人数, 平均金额/最大金额, 金额/平均金额,
    借方余额/贷方余额, 起飞机场/降落机场, 产妇年龄/婴儿年龄, 税前工资/税后工资, 毛重/净重,
    入院诊断/出院诊断, 主队得分/客队得分, 上行流量/下行流量, 父节点编号/子节点编号, 房东电话/租客电话,
    申购费率/赎回费率, 进水温度/出水温度, 原告姓名/被告姓名, 应缴保费/实缴保费, 未读消息数/已读消息数,
    甲方名称/乙方名称, 课程名称/课程编号, 逾期天数/逾期金额, 左眼视力/右眼视力, 一级类目/二级类目,
    sender name/receiver name, arrival gate/departure gate, gross margin/net margin, landlord id/tenant id,
    pickup zone/dropoff zone, employer address/employee address, systolic pressure/diastolic pressure,
    opening balance/closing balance, import duty/export duty, winner name/loser name, order count/order date
""")
SAME = pairs("""
    会员编号/用户ID, 付款金额/支付金额, 支付金額/支付金额, 销售额/销售金额, 门店/门店名称, 省份名称/省份,
    订单数/订单数量, 下单用户数/下单人数, 近7天退单金额/最近7日退款金额, 支付金额（元）/支付金额,
    payment amount/pay_amt, 支付金额/pay_amt, number of orders/order_cnt,
    total price/totalprice, account balance/acctbal,
    customer name/客户名称, ＳＫＵ编码/sku_id
""")
DERIVED = pairs(
    "订单数/订单号, 注册月份/注册时间, 平均配送时长/配送时长, 退款总金额/退款金额, number of stores/store_id"
)


@pytest.fixture(scope="module")
def prove(tmp_path_factory):
    labels = list(dict.fromkeys(label for _, label in (*MISSES, *SAME, *DERIVED)))
    tables = [Table(f"t{at}", "t", "数据表", fields=(Field("f", label),)) for at, label in enumerate(labels)]
    parts = Field("paid", "支付金额", type="decimal"), Field("orders", "支付次数", type="int")
    parts += Field("order_id", "订单号"), Field("signed", "签收时间", type="timestamp")
    tables.append(Table("sales", "sales", "销售表", fields=parts))
    folder, segmenter, meaning = (
        tmp_path_factory.mktemp("i"),
        Segmenter(load_vocabulary()),
        Meaning(load_encoder(Config())),
    )
    build_index(folder, tables, [], segmenter, meaning, Config())
    prover = Prover(Index(folder, Config(), segmenter, meaning))
    rows = {label: row for row, label in enumerate([*labels, "sales"])}
    return lambda wanted, label: prover.prove(wanted, rows[label], Context((), None))


@pytest.mark.parametrize(("wanted", "label"), MISSES)
def test_a_near_miss_proves_nothing(prove, wanted, label):
    assert prove(Wanted(wanted), label) is None


@pytest.mark.parametrize(("wanted", "label"), SAME)
def test_another_spelling_is_direct(prove, wanted, label):
    assert prove(Wanted(wanted), label).expression == ""


@pytest.mark.parametrize(("wanted", "label"), DERIVED)
def test_what_must_be_worked_out_is_derived(prove, wanted, label):
    assert "{0}" in prove(Wanted(wanted), label).expression


def test_a_ratio_follows_its_definition_and_survives_a_zero_divisor(prove):
    assert prove(Wanted("笔单价"), "sales") is None
    proof = prove(Wanted("笔单价", definition="支付金额 ÷ 支付笔数"), "sales")
    assert (proof.positions, proof.expression) == ((0, 1), "1.0 * SUM({0}) / NULLIF(SUM({1}), 0)")


def test_a_count_at_a_step_needs_the_time_of_that_step(prove):
    proof = prove(Wanted("签收订单数"), "sales")
    assert (proof.positions, proof.expression) == (
        (2, 3),
        "COUNT(DISTINCT CASE WHEN {1} IS NOT NULL THEN {0} END)",
    )
    assert prove(Wanted("发货订单数"), "sales") is prove(Wanted("签收金额"), "sales") is None
