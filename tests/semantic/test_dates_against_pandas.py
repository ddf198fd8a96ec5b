"""Random running, compared and snapshot metrics by dimensions made from the date, worked out day by day."""

from datetime import date, timedelta
from itertools import count, takewhile
from random import Random

import pandas as pd

from assetmatch.workspace.errors import Refused
from tests.semantic import dated
from tests.semantic.closeness import closely

FIRST, DAYS = date(2022, 11, 1), 620
OF_DAY = {
    "fy": lambda day: day.year + (day.month > 6),
    "stored_year": lambda day: day.year + (day.month > 6),
    "month_number": lambda day: day.month,
    "sold_on": str,
    "monday": lambda day: str(day - timedelta(day.weekday())),
    "term": lambda day: chr(65 + (day.year - 2021) * 3 + (day.month - 1) // 4),
    "weekday": date.isoweekday,
    "is_weekend": lambda day: day.weekday() > 4,
}
COMES_ROUND = {"weekday", "is_weekend"}
FREQUENCIES = {"day": "D", "week": "W-SUN", "month": "M", "quarter": "Q", "year": "Y"}


def revenue(rows):
    return int(rows.amount.sum()) if len(rows) else None


def buyers(rows):
    return rows.buyer.nunique()


def own(days):
    return days


def since(first):
    return lambda days: set(pd.date_range(first(max(days)), max(days)).date) if days else days


def a_year_before(days):
    """For each run of days: the same dates if it is one day or made of months, or else as many days."""
    read, one_day = set(), timedelta(1)
    for first in (day for day in days if day - one_day not in days):
        run = list(takewhile(days.__contains__, (first + timedelta(number) for number in count())))
        after = run[-1] + one_day
        last = (run[-1] - pd.DateOffset(years=1)).date()
        is_cut_at_a_month = 1 in (first.day, after.day) and first.replace(day=1) != run[-1].replace(day=1)
        if len(run) == 1:
            read |= {last} if last.day == first.day else set()
        elif first.day == after.day <= 28 or is_cut_at_a_month:
            read |= {day.replace(year=day.year - 1) for day in run if (day.month, day.day) != (2, 29)}
        else:
            read |= {last - timedelta(number) for number in range(len(run))}
    return read


def a_week_before(days):
    return {day - timedelta(7) for day in days}


this_year = since(lambda day: day.replace(month=1, day=1))


def ytd_a_year_before(days):
    return this_year({(max(days) - pd.DateOffset(years=1)).date()})


# The value over rows, the days that it reads for a row's own, and whether it takes the last of them.
METRICS = {
    "revenue": (revenue, own, False),
    "last_year": (revenue, a_year_before, False),
    "last_week": (buyers, a_week_before, False),
    "running": (revenue, since(lambda _: FIRST), False),
    "ytd": (revenue, this_year, False),
    "buyers_30d": (buyers, since(lambda day: day - timedelta(29)), False),
    "ytd_before": (revenue, ytd_a_year_before, False),
    "closing": (revenue, own, True),
    "closed_before": (revenue, a_week_before, True),
}


def draw_sales(random):
    return [
        (f"{FIRST + timedelta(day)} 12:00:00", random.choice(["North", "South"]), random.randrange(9), amount)
        for day in range(DAYS)
        for amount in random.sample(range(1, 99), random.choice([0, 1, 1, 2, 3]))
    ]


def draw_intent(random):
    start = FIRST + timedelta(random.randrange(300, DAYS - 30))
    end = start + timedelta(random.choice([0, 6, 40, 40, 130, 280]))
    days = list(pd.date_range(start, min(end, FIRST + timedelta(DAYS - 30))).date)
    filtered = random.sample(list(OF_DAY), random.choice([0, 0, 1]))
    return {
        "metrics": random.sample(list(METRICS), random.randint(1, 2)),
        "dimensions": random.sample([*OF_DAY, "team", "team"], 1) + random.sample(["team", "fy"], 1),
        "filters": [
            {"dimension": code, "op": random.choice(["in", "not_in"]), "values": [OF_DAY[code](day)]}
            for code in filtered
            for day in random.sample(days, 1)
        ],
        "start": str(start),
        "end": str(days[-1]),
        "grain": random.choice([None, None, None, *FREQUENCIES]),
    }


def cells(intent, codes, days):
    """The days that pass the filters on these dimensions, by their values of those that are grouped by."""
    found = {}
    for day in days:
        tests = (one for one in intent["filters"] if one["dimension"] in codes)
        if all((OF_DAY[one["dimension"]](day) in one["values"]) == (one["op"] == "in") for one in tests):
            key = {code: OF_DAY[code](day) for code in intent["dimensions"] if code in codes}
            if "period" in codes and intent["grain"]:
                key["period"] = str(pd.Period(day, FREQUENCIES[intent["grain"]]).start_time.date())
            found.setdefault(tuple(key.items()), set()).add(day)
    return found


def calculate(sales, code, intent):
    value, read, is_snapshot = METRICS[code]
    window, every = pd.date_range(intent["start"], intent["end"]).date, {"period", *OF_DAY}
    rows_are_days = all(len(days) == 1 for days in cells(intent, every, window).values())
    alike = set() if rows_are_days else COMES_ROUND
    groups = ["period"] * bool(intent["grain"]) + intent["dimensions"]
    found = {}
    for cell, days in cells(intent, every - alike, window).items():
        for like, counted in cells(intent, alike, read(days)).items():
            rows = sales[sales.day.isin(counted)]
            rows = rows[rows.day == max(rows.day, default=None)] if is_snapshot else rows
            for team, part in rows.groupby("team" if "team" in groups else lambda _: ""):
                named = dict((*cell, *like), team=team)
                found[tuple(named[one] for one in groups)] = value(part)
    return found


def test_every_accepted_intent_equals_a_calculation_day_by_day(make_site, engine):
    random, refused = Random(0), 0
    drawn = draw_sales(random)
    site = dated.published(make_site(engine), "drawn_days", drawn)
    sales = pd.DataFrame(drawn, columns=["moment", "team", "buyer", "amount"])
    sales["day"] = pd.to_datetime(sales.moment).dt.date
    intents = [draw_intent(random) for _ in range(10 if engine == "spark" else 50)]
    for intent in intents:
        intent["dimensions"] = list(dict.fromkeys(intent["dimensions"][: random.randint(1, 2)]))
        try:
            rows = site.run(intent, complete=True).rows
        except Refused as refusal:
            assert refusal.rule in ("date_dimension", "unknown_value"), intent
            refused += 1
            continue
        values, size = [calculate(sales, code, intent) for code in intent["metrics"]], len(intent["metrics"])
        expected = {key: tuple(one.get(key) for one in values) for found in values for key in found}
        assert len(rows) == len(expected), intent
        assert {row[:-size]: closely(row[-size:]) for row in rows} == expected, intent
    assert refused < len(intents) / 3
