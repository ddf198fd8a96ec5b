"""Runs built by hand, in both languages."""

from dataclasses import fields, is_dataclass, replace

from assetmatch.intake.model import Filter, Wanted
from assetmatch.intake.spec.model import Spec
from assetmatch.matcher.results import (
    Assumption,
    Candidate,
    Demand,
    Effect,
    Gap,
    Hit,
    Join,
    JudgeNote,
    Plan,
    PlanField,
    Result,
    Run,
    Step,
)

PAY, SHOP = "trade.dwd_order_pay_di", "location.dim_shop_df"
SQL = f"""SELECT
  s.city_name,
  p.pay_amt,
  SUM(p.pay_amt) / COUNT(DISTINCT p.user_id) AS per_buyer
FROM {PAY} AS p
LEFT JOIN {SHOP} AS s ON p.shop_id = s.shop_id
GROUP BY 1, 2"""


def partial(language="en", **changes):
    def say(english, chinese):
        return chinese if language == "zh" else english

    city, paid, ratio = say("City", "城市"), say("Amount paid", "支付金额"), say("Spend per buyer", "客单价")
    why, rating = say("Return reason", "退货原因"), say("Courier rating", "骑手评分")
    titles = say("Order payments", "订单支付明细"), say("Shops", "门店维表")
    same = say("The field's title says the same.", "字段中文名与需求一致。")
    divided = say("The amount paid, divided by the number of buyers.", "支付金额除以去重后的支付用户数。")
    sum_by = "SUM(p.pay_amt) / COUNT(DISTINCT p.user_id)"

    def field(wanted, table, name, title, reason=same, expression=""):
        how = "derived" if expression else "direct"
        return PlanField(wanted, f"{table}.{name}", table, name, title, how, reason, expression, "proved")

    served = (
        field(city, SHOP, "city_name", say("City name", "城市名称")),
        field(paid, PAY, "pay_amt", paid),
        field(ratio, PAY, "pay_amt", paid, divided, sum_by),
        field(ratio, PAY, "user_id", say("Buyer", "用户编号"), divided, sum_by),
    )
    join = Join(PAY, SHOP, (("shop_id", "shop_id"),), inferred=True, multiplies=True)
    warning = say("Shops is a daily snapshot: pick one day.", "门店维表是每日快照，请限定一个分区。")
    best = Plan((PAY, SHOP), titles, 0.91, 0.6, served, (why, rating), (join,), SQL, (warning,))
    declared = replace(best, score=0.7, joins=(replace(join, inferred=False, multiplies=False),), warnings=())
    alone = Plan(
        (PAY,), titles[:1], 0.52, 0.4, served[1:], (city, why, rating), (), f"SELECT pay_amt FROM {PAY}"
    )
    holds, lacks = say("Holds {}.", "包含{}。"), say("Holds no wanted field.", "不包含任何需求字段。")
    candidates = [
        Candidate(
            PAY, titles[0], 0.93, 0.3, (Hit("paid", paid, "pay_amt"),), "DWD", "partial", holds.format(paid)
        ),
        Candidate(SHOP, titles[1], 0.81, 0.1, (Hit(city, city),), "DIM", "partial", holds.format(city)),
        *(
            Candidate(
                f"trade.ods_cart_{n}_df", say("Carts", "购物车"), 1 / n, 0, (), "ODS", "irrelevant", lacks
            )
            for n in range(3, 16)
        ),
    ]
    cancelled = say("It is why an order was cancelled, not returned.", "它记录的是取消原因，而不是退货原因。")
    said = say("2 partial, 13 irrelevant", "2 张部分相关，13 张不相关")
    result = Result(
        id="r1",
        title=say("Daily payments by city", "各城市支付日报"),
        text=say(
            "Each day, the amount paid and the spend per buyer in each city, with reasons for returns.",
            "按日统计各城市的支付金额和客单价，并附退货原因，不要 ODS 层。",
        ),
        language=language,
        source="req.xlsx",
        status="partial",
        wanted=tuple(
            Wanted(name, name != rating, f"Sheet1!B{row}")
            for row, name in enumerate((city, paid, ratio, why, rating), start=2)
        ),
        candidates=tuple(candidates),
        plans=(best, declared, alone),
        gaps=(
            Gap(why, True, cancelled, "trade.dwd_order_di.cancel_rsn", say("Cancel reason", "取消原因")),
            Gap(rating, False, say("No field comes near.", "没有相近的字段。")),
        ),
        filters=(
            Filter("layer", ("ODS",), exclude=True),
            Filter("period", (say("day", "日"),), inferred=True),
        ),
        searched=(city, paid, ratio, why, say("refund cause", "退款原因")),
        audit=(
            Step("retrieve", say("The first search.", "首次完整检索。"), said, Effect(None, 0.42)),
            Step(
                "widen_recall",
                say("Few candidates were useful.", "有用的候选太少。"),
                said,
                Effect(0.42, 0.61),
            ),
            Step(
                "stop", say("The score passed the threshold.", "得分已达到阈值。"), said, Effect(0.61, 0.61)
            ),
        ),
        judge=JudgeNote("evidence", 0.71, "retail.jsonl"),
        spec=Spec(),
        reading=say("The amount paid and the spend per buyer, by city.", "按城市统计支付金额和客单价。"),
    )
    return replace(result, **changes)


def supported(language="en", **changes):
    result = partial(language)
    plan = replace(result.plans[0], missing=(), coverage=1.0)
    return replace(result, status="supported", wanted=result.wanted[:3], plans=(plan,), gaps=(), **changes)


def likely(language="en", **changes):
    """One of the ratio's two fields is a guess."""

    def say(english, chinese):
        return chinese if language == "zh" else english

    result = supported(language)
    *sure, buyer = result.plans[0].fields
    guess = replace(buyer, certainty="likely", alternatives=(f"{PAY}.payer_id", f"{PAY}.member_id"))
    assumptions = (
        Assumption(
            buyer.wanted,
            say("Taken as the amount paid over distinct buyers.", "按支付金额除以去重支付人数计算。"),
            (say("Over orders", "除以订单数"), say("Over members, paying or not", "除以全部会员数")),
        ),
        Assumption(say("Each day", "按日"), say("Days are those of payment.", "以支付时间为准。")),
    )
    plan = replace(result.plans[0], fields=(*sure, guess), assumptions=assumptions)
    return replace(result, status="likely", plans=(plan,), **changes)


def with_unplaced(language="en", **changes):
    words = ("不含税", "大客户") if language == "zh" else ("net of tax", "key accounts")
    return partial(language, spec=Spec(unplaced=words), **changes)


def stored_unread(language="en", **changes):
    """As the first release stored it."""
    result = supported(language, spec=None, reading="", **changes)
    (plan,) = result.plans
    unsure = tuple(replace(field, certainty=None) for field in plan.fields)
    return replace(result, plans=(replace(plan, fields=unsure),))


def unsupported(language="en", **changes):
    return partial(language, status="unsupported", plans=(), **changes)


def unjudged(language="en", **changes):
    """As `match` gives."""
    candidates = tuple(replace(one, verdict=None, reason="") for one in partial(language).candidates)
    return partial(language, status="unreviewed", candidates=candidates, audit=(), judge=None, **changes)


def run_of(*results, **changes):
    return Run("7", "2030-03-04T09:30:00+00:00", results, "3", 3000, **changes)


def batch(language="en", size=6, kinds=(partial, supported, unsupported), **changes):
    results = [kinds[n % len(kinds)](language, id=f"r{n + 1}") for n in range(size)]
    waiting = tuple(result.id for result in results if result.gaps)
    first, second = (gap.wanted for gap in partial(language).gaps)
    other = partial(language).searched[-1]
    demand = Demand(first, (first, other), waiting), Demand(second, (second,), waiting[:1])
    return run_of(*results, demand=demand, **changes)


def every_text_led_by(lead, value):
    """The same run, with `lead` before each text that a user, a catalog or an LLM could have written."""
    if is_dataclass(value):
        ours = {"language", "status", "how", "facet", "certainty"} | (
            {"verdict"} if isinstance(value, Candidate) else set()
        )
        names = [field.name for field in fields(value) if field.name not in ours]
        return replace(value, **{name: every_text_led_by(lead, getattr(value, name)) for name in names})
    if isinstance(value, Spec):
        return Spec(unplaced=every_text_led_by(lead, value.unplaced))
    if isinstance(value, tuple):
        return tuple(every_text_led_by(lead, item) for item in value)
    return lead + value if isinstance(value, str) else value
