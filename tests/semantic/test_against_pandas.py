"""Random data and intents, checked against a calculation that shares nothing with the compiler."""

from datetime import date, datetime, timedelta

import pandas as pd
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from assetmatch.workspace.errors import Refused
from tests.semantic.closeness import closely

FIRST = date(2024, 2, 20)
DAYS = 45
VALUES = {
    "channel": ["web", "app", "store"],
    "band": ["big", "small"],
    "tier": ["gold", "it's"],
    "home": ["north", "south"],
    "destination": ["north", "south"],
    "colour": ["red", "blue"],
    "size": [1, 2],
}
ITEM_LEVEL = {"colour", "size"}
CUSTOMER_LEVEL = {"tier", "home"}


def total(values):
    values = [value for value in values if value is not None]
    return sum(values) if values else None


def ratio(above, below):
    return None if above is None or not below else above / below


# Each measure's fact, whether a repeated row would change it, and its value over a frame.
MEASURES = {
    "sales": ("orders", True, lambda f: total(f.total)),
    "order_count": ("orders", True, len),
    "buyers": ("orders", False, lambda f: f.customer_id.nunique()),
    "largest": ("orders", False, lambda f: max(f.total.dropna(), default=None)),
    "mean_order": ("orders", True, lambda f: ratio(total(f.total), f.total.count())),
    "online_sales": ("orders", True, lambda f: total(f.total[f.channel.isin(["web", "app"])])),
    "gold_orders": ("orders", True, lambda f: sum(f.tier == "gold")),
    "units": ("items", True, lambda f: total(f.units)),
    "units_per_item": ("items", True, lambda f: ratio(total(f.units), len(f))),
    "visit_count": ("visits", True, len),
}
RATIOS = {"orders_per_sale": ("order_count", "sales"), "sales_per_unit": ("sales", "units")}
RUNNING = {"buyers_7d": ("buyers", 7), "sales_ever": ("sales", 9999)}


def tables(random):
    """A snowflake (orders > customers > regions) and a star (orders > regions), with every kind of dirt."""

    def maybe(values):
        return random.choice([*values, *values, None])

    def moment():
        hour = random.choice([0, 3, 4, 5, 12, 24]) * timedelta(hours=1) - random.choice([0, 1]) * timedelta(
            seconds=1
        )
        return datetime.combine(FIRST, datetime.min.time()) + timedelta(random.randrange(DAYS)) + hour

    ids = range(1, 6)
    items = [
        (
            maybe(range(1, 22)),
            maybe(VALUES["colour"]),
            maybe([1, 2]),
            maybe(range(4)),
            maybe([moment().date()]),
        )
        for _ in range(random.randrange(50))
    ]
    return {
        "regions": [(id, maybe(VALUES["home"])) for id in (1, 2, 3, None)],
        "customers": [(id, maybe(ids), maybe(VALUES["tier"]), None, None) for id in (1, 2, 3, 4, None)],
        "orders": [
            (
                id,
                maybe(ids),
                maybe(ids),
                maybe(VALUES["channel"]),
                maybe([-5, 0, 7, 50, 90]),
                maybe([moment()] * 4),
            )
            for id in range(1, random.randrange(1, 36))
        ],
        "items": items + items[::3],
        "visits": [(maybe(ids), moment()) for _ in range(random.randrange(12))],
    }


def frames(data):
    """Each fact's rows, with the values of their parents beside them."""
    regions = {id: name for id, name in data["regions"] if id is not None}
    customers = {row[0]: {"tier": row[2], "home": regions.get(row[1])} for row in data["customers"] if row[0]}
    orders = {
        id: {
            "id": id,
            "customer_id": customer,
            "destination": regions.get(region),
            "channel": channel,
            "total": amount,
            "band": "big" if (amount or 0) >= 50 else "small",
            "day": placed and placed.date(),
            **customers.get(customer, {}),
        }
        for id, customer, region, channel, amount, placed in data["orders"]
    }
    items = [
        {
            "band": "small",
            **orders.get(order, {}),
            "id": order,
            "colour": colour,
            "size": size,
            "units": units,
            "day": day,
        }
        for order, colour, size, units, day in data["items"]
    ]
    visits = [
        {
            **customers.get(customer, {}),
            "day": pd.Timestamp(seen, tz="UTC").tz_convert("America/New_York").date(),
        }
        for customer, seen in data["visits"]
    ]
    columns = ["id", "customer_id", "total", "units", "day", *VALUES]
    return {
        name: pd.DataFrame(
            [[row.get(column) for column in columns] for row in rows], columns=columns, dtype=object
        )
        for name, rows in (("orders", orders.values()), ("items", items), ("visits", visits))
    }


def keep(frame, tests):
    return frame.loc[[bool(one) for one in tests]] if len(frame) else frame


def filtered(frame, filters):
    for one in filters:
        frame = keep(
            frame, ((value in one["values"]) == (one["op"] == "in") for value in frame[one["dimension"]])
        )
    return frame


def measure(code, facts, intent):
    """From each group to its value."""
    code, reach = RUNNING.get(code, (code, None))
    fact, _, value = MEASURES[code]
    frame, filters, dimensions = facts[fact], intent["filters"], intent["dimensions"]
    if fact == "orders" and ITEM_LEVEL & {*dimensions, *(one["dimension"] for one in filters)}:
        children = filtered(facts["items"], [one for one in filters if one["dimension"] in ITEM_LEVEL])
        children = children[["id", *ITEM_LEVEL.intersection(dimensions)]].drop_duplicates()
        frame = frame.drop(columns=list(ITEM_LEVEL)).merge(children, on="id").astype(object)
        filters = [one for one in filters if one["dimension"] not in ITEM_LEVEL]
    frame = filtered(frame.where(frame.notna(), None), filters)
    days = pd.date_range(intent["start"], intent["end"])
    frequency = {"day": "D", "week": "W-SUN", "month": "M", "quarter": "Q", "year": "Y", None: "Y"}[
        intent["grain"]
    ]
    found = {}
    for period, own in days.groupby(days.to_period(frequency)).items():
        first, last = own[0].date(), own[-1].date()
        first = last - timedelta(reach - 1) if reach else first
        rows = keep(frame, (day and first <= day <= last for day in frame.day))
        label = [str(period.start_time.date())] if intent["grain"] else []
        keys = [(*label, *values) for values in rows[dimensions].to_numpy().tolist()]
        for key in set(keys) if label or dimensions else [()]:
            found[key] = value(keep(rows, (one == key for one in keys)))
    return found


def calculate(facts, intent):
    """The rows by group, or the rules that may refuse the intent."""
    needed = [one for code in intent["metrics"] for one in RATIOS.get(code, [code])]
    used = {*intent["dimensions"], *(one["dimension"] for one in intent["filters"])}
    rules = set()
    for fact, repeats, _ in (MEASURES[RUNNING.get(code, [code])[0]] for code in needed):
        if fact == "visits" and used - CUSTOMER_LEVEL:
            rules.add("no_join_path")
        if (
            fact == "orders"
            and repeats
            and ITEM_LEVEL & set(intent["dimensions"])
            and not intent["allow_overlap"]
        ):
            rules.add("fanout_refused")
    if rules:
        return rules
    values = {code: measure(code, facts, intent) for code in needed}
    return {
        key: tuple(
            ratio(*(values[one].get(key) for one in RATIOS[code]))
            if code in RATIOS
            else values[code].get(key)
            for code in intent["metrics"]
        )
        for key in {key for groups in values.values() for key in groups}
    }


def has_unknown_value(data, intent):
    stored = {cell for name in ("regions", "customers", "items") for row in data[name] for cell in row[1:3]}
    sizes, bands = {row[2] for row in data["items"]}, {(row[4] or 0) >= 50 for row in data["orders"]}
    known = {"size": sizes, "band": {"big" if is_big else "small" for is_big in bands}}
    return any(
        value is not None and value not in known.get(one["dimension"], stored)
        for one in intent["filters"]
        for value in one["values"]
    )


def draw_intent(random):
    start = FIRST + timedelta(random.randrange(-2, DAYS // 2))
    return {
        "metrics": random.sample([*MEASURES, *RATIOS, *RUNNING], random.randint(1, 3)),
        "dimensions": random.sample(list(VALUES), random.randint(0, 2)),
        "filters": [
            {
                "dimension": code,
                "op": random.choice(["in", "not_in"]),
                "values": random.sample([*VALUES[code], None], n),
            }
            for code, n in zip(
                random.choices(list(VALUES), k=random.choice([0, 0, 1, 1, 2])), (1, 2), strict=False
            )
        ],
        "start": str(start),
        "end": str(start + timedelta(random.choice([0, 6, 20, 30, DAYS]))),
        "grain": random.choice([None, None, "day", "week", "month", "quarter", "year"]),
        "allow_overlap": random.random() < 0.7,
    }


@pytest.fixture(scope="module")
def site(engine, make_shop):
    return make_shop(engine, "drawn")


def test_every_accepted_intent_equals_a_plain_calculation(site, engine):
    checked = []

    @settings(
        max_examples=8 if engine == "spark" else 15,
        deadline=None,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True))
    def check(random):
        data = tables(random)
        script = "".join(f"DELETE FROM drawn.{name};" for name in data)
        for name, rows in data.items():
            for row in rows:
                cells = ("NULL" if one is None else "'" + str(one).replace("'", "''") + "'" for one in row)
                script += f"INSERT INTO drawn.{name} VALUES ({', '.join(cells)});"
        site.load(f"BEGIN; {script} COMMIT;", ingest=False)
        facts = frames(data)
        for intent in (draw_intent(random) for _ in range(10)):
            expected = calculate(facts, intent)
            try:
                rows = site.run(intent).rows
            except Refused as refusal:
                if refusal.rule == "unknown_value":
                    assert has_unknown_value(data, intent), intent
                else:
                    assert isinstance(expected, set) and refusal.rule in expected, intent
                continue
            size = len(intent["metrics"])
            assert len(rows) == len(expected), intent
            assert {row[:-size]: closely(row[-size:]) for row in rows} == expected, intent
            checked.append(len(rows))

    check()
    assert sum(rows > 1 for rows in checked) > len(checked) / 4
