"""Random rows, and reports worked out from them in plain Python. Nothing here imports the product."""

from collections import defaultdict
from datetime import date, timedelta
from itertools import product
from types import SimpleNamespace as Row

SERIAL = object()
# A wide range makes a tie in a ranking unlikely. One amount in ten is drawn as None.
AMOUNTS = range(1, 1_000_000)
# Of a dimension with the ids 1 to 5: member 5 has no events, and 9 is an orphan.
KEYS = (1, 2, 3, 4, 9, None)
PEOPLE = (1, 2, 3, 4, 5, 6, None)


def ago(days):
    return date.today() - timedelta(days)


def edge_days():
    """Today, and the days on both sides of the edge of each window."""
    first = date.today().replace(day=1)
    before = (first - timedelta(1)).replace(day=1)
    months = [first, first - timedelta(1), before, before - timedelta(1)]
    return [*(ago(days) for days in (0, 1, 1, 2, 7, 8, 30, 31)), *months]


def last(days):
    """The whole days before today."""
    return {ago(n) for n in range(1, days + 1)}


def last_month():
    end = date.today().replace(day=1) - timedelta(1)
    return {end.replace(day=day) for day in range(1, end.day + 1)}


def texts(days, format="%Y-%m-%d"):
    return [day.strftime(format) for day in days]


def _draw(random, choices):
    return None if choices is AMOUNTS and random.random() < 0.1 else random.choice(choices)


def events(random, **columns):
    """Rows whose columns are SERIAL or drawn from their choices. Now and then there are none."""
    size = 0 if random.random() < 0.1 else random.randint(20, 40)
    return [
        Row(**{name: n if each is SERIAL else _draw(random, each) for name, each in columns.items()})
        for n in range(1, size + 1)
    ]


def one_for_each(random, key, **columns):
    """A row for each combination of the values in `key`."""
    return [
        Row(
            **dict(zip(key, values, strict=True)),
            **{name: _draw(random, each) for name, each in columns.items()},
        )
        for values in product(*key.values())
    ]


def where(rows, column, values):
    return [row for row in rows if getattr(row, column) in values]


def joined(rows, column, others, key, *brought):
    """Each row with these columns of the one other row that it names, or with None for them."""
    by_key = {getattr(other, key): other for other in others}
    assert len(by_key) == len(others)
    return [
        Row(**vars(row), **{name: getattr(by_key.get(getattr(row, column)), name, None) for name in brought})
        for row in rows
    ]


def _values(rows, column):
    return [value for row in rows if (value := getattr(row, column)) is not None]


def total(column):
    return lambda rows: sum(_values(rows, column))


def average(column):
    return lambda rows: sum(values) / len(values) if (values := _values(rows, column)) else None


def distinct(column):
    return lambda rows: len(set(_values(rows, column)))


def report(rows, by, *measures):
    """A line for each group: the values of the columns named in `by`, then the measures."""
    groups = defaultdict(list) if by else {(): []}
    for row in rows:
        groups[tuple(getattr(row, name) for name in by.split())].append(row)
    return [(*key, *(measure(group) for measure in measures)) for key, group in groups.items()]


def side_by_side(left, right):
    """Two reports of one measure by one column, with each group that either has."""
    left, right = dict(left), dict(right)
    return [(key, left.get(key), right.get(key)) for key in left | right]


def with_share(lines):
    whole = sum(value for _, value in lines)
    return [(key, value, value / whole) for key, value in lines]


def top(count, lines):
    return sorted(lines, key=lambda line: -line[-1])[:count]
