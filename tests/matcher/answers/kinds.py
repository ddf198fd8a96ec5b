"""Each kind of table in `catalogs/`: a function that draws its rows and says what each request must give."""

from datetime import date

from tests.matcher.answers.by_hand import (
    AMOUNTS,
    KEYS,
    PEOPLE,
    SERIAL,
    Row,
    ago,
    average,
    distinct,
    edge_days,
    events,
    joined,
    last,
    last_month,
    one_for_each,
    report,
    side_by_side,
    texts,
    top,
    total,
    where,
    with_share,
)

IDS = range(1, 6)


def lines(random):
    products = one_for_each(random, {"product_id": IDS}, category=["toys", "books", None])
    orders = events(
        random,
        order_id=SERIAL,
        customer_id=PEOPLE,
        channel=["web", "app", "shop"],
        order_date=edge_days(),
        shipping_fee=AMOUNTS,
    )
    # Some orders have several lines, and others have none.
    ordered = [order.order_id for order in orders[:10]]
    items = (
        events(random, line_id=SERIAL, order_id=ordered, product_id=KEYS, quantity=AMOUNTS) if orders else []
    )
    wide = joined(items, "order_id", orders, "order_id", "channel", "order_date")
    wide = joined(wide, "product_id", products, "product_id", "category")
    fees, quantity = report(orders, "channel", total("shipping_fee")), total("quantity")
    return {"orders": orders, "order_lines": items, "products": products}, {
        "Total quantity by product category": report(wide, "category", quantity),
        "Number of orders by product category": report(wide, "category", distinct("order_id")),
        "Total shipping fee and total quantity by channel": side_by_side(
            fees, report(wide, "channel", quantity)
        ),
        "Total quantity by category in the last 7 days": report(
            where(wide, "order_date", last(7)), "category", quantity
        ),
        "Number of distinct customers by channel last month": report(
            where(orders, "order_date", last_month()), "channel", distinct("customer_id")
        ),
        "Number of orders with a shipping fee over 500000, by channel": report(
            [order for order in orders if (order.shipping_fee or 0) > 500_000], "channel", len
        ),
        "Orders, fields: channel, total shipping fee, share of shipping fee": with_share(fees),
        "Top 2 channels by total shipping fee": top(2, fees),
        "各渠道的平均运费": report(orders, "channel", average("shipping_fee")),
    }


def two_facts(random):
    branches = one_for_each(random, {"id": IDS}, district=["东城", "西城", "南城"])
    shared = {"id": SERIAL, "reader_id": PEOPLE, "branch_id": KEYS, "dt": texts(edge_days())}
    loans, fines = events(random, **shared, book_num=AMOUNTS), events(random, **shared, fine_amount=AMOUNTS)
    tables = {"dwd_borrow_inc": loans, "dwd_fine_inc": fines, "dim_branch": branches}
    loans, fines = (joined(rows, "branch_id", branches, "id", "district") for rows in (loans, fines))

    def both(by, days, of_loans, of_fines):
        return side_by_side(
            report(where(loans, "dt", texts(days)), by, of_loans),
            report(where(fines, "dt", texts(days)), by, of_fines),
        )

    books, money, readers = total("book_num"), total("fine_amount"), distinct("reader_id")
    return tables, {
        "各行政区的借阅册数和罚款金额": both("district", edge_days(), books, money),
        "最近30天各行政区的借阅人数和罚款人数": both("district", last(30), readers, readers),
        "最近7天每天的借阅次数和罚款金额": both("dt", last(7), len, money),
        "需要：行政区、罚款金额、罚款金额占比": with_share(report(fines, "district", money)),
    }


def bridge(random):
    films = one_for_each(random, {"film_id": IDS}, title=["One", "Two"])
    genres = [Row(genre_id=n, genre_name=name) for n, name in enumerate(["drama", "comedy", "horror"])]
    links = [
        Row(film_id=n, genre_id=genre) for n in IDS for genre in random.sample(range(3), random.randint(1, 3))
    ]
    shows = events(random, screening_id=SERIAL, film_id=IDS[:4], screening_date=edge_days(), revenue=AMOUNTS)
    named = joined(links, "genre_id", genres, "genre_id", "genre_name")
    wide = [
        Row(**vars(show), genre=link.genre_name)
        for show in shows
        for link in named
        if link.film_id == show.film_id
    ]
    return {"film": films, "genre": genres, "film_genre": links, "screening": shows}, {
        "Number of films by genre name": report(named, "genre_name", len),
        "Total revenue by genre name": report(wide, "genre", total("revenue")),
        "Number of screenings by genre name in the last 30 days": report(
            where(wide, "screening_date", last(30)), "genre", len
        ),
        'Total revenue where genre name is "drama" or "comedy"': report(
            where(
                shows, "film_id", {link.film_id for link in where(named, "genre_name", ("drama", "comedy"))}
            ),
            "",
            total("revenue"),
        ),
    }


def roles(random):
    cities = [Row(id=n, name=name) for n, name in enumerate(["北京", "上海", "广州", "成都", "西安"], 1)]
    bills = events(random, id=SERIAL, sender_city_id=KEYS, receiver_city_id=KEYS, freight=AMOUNTS)
    names = {city.id: city.name for city in cities}
    wide = [
        Row(
            sender=names.get(bill.sender_city_id),
            receiver=names.get(bill.receiver_city_id),
            freight=bill.freight,
        )
        for bill in bills
    ]
    return {"waybill": bills, "city": cities}, {
        "需要：寄件城市名称、运费合计": report(wide, "sender", total("freight")),
        "需要：收件城市名称、运单数": report(wide, "receiver", len),
        "需要：寄件城市名称、收件城市名称、运费合计": report(wide, "sender receiver", total("freight")),
        "寄件城市为北京的运单，按收件城市名称统计运单数": report(
            where(wide, "sender", ["北京"]), "receiver", len
        ),
    }


def snapshots(random):
    days = texts([ago(1), ago(2), ago(3)])
    drugs = one_for_each(random, {"id": IDS, "dt": days}, maker=["甲厂", "乙厂", None])
    given = events(random, id=SERIAL, drug_id=KEYS, amount=AMOUNTS, dt=texts(edge_days()))
    stock = one_for_each(
        random, {"drug_id": (1, 2, 3, 9), "pharmacy": ["门诊", "急诊"], "dt": days}, stock_num=AMOUNTS
    )
    current, held = where(drugs, "dt", days[:1]), where(stock, "dt", days[:1])
    wide, units = joined(given, "drug_id", current, "id", "maker"), total("stock_num")
    return {"dim_drug_full": drugs, "dwd_dispense_inc": given, "dwd_drug_stock_full": stock}, {
        "各生产厂家的发药金额": report(wide, "maker", total("amount")),
        "最近7天各生产厂家的发药次数": report(where(wide, "dt", texts(last(7))), "maker", len),
        "每个生产厂家有多少个药品": report(current, "maker", len),
        "各药房的库存数量": report(held, "pharmacy", units),
        "各生产厂家的库存数量": report(joined(held, "drug_id", current, "id", "maker"), "maker", units),
        "最近7天每天的库存数量": report(stock, "dt", units),
    }


def versions(random):
    """Every booking is in its member's current version, so "now" and "at the time" agree."""
    tiers = ["gold", "silver", "basic"]
    old = one_for_each(random, {"member_id": IDS[:3]}, tier=tiers, valid_from=[ago(900)], valid_to=[ago(201)])
    open_end = [random.choice([None, date(9999, 12, 31)])]
    current = one_for_each(random, {"member_id": IDS}, tier=tiers, valid_from=[ago(200)], valid_to=open_end)
    bookings = events(
        random, booking_id=SERIAL, member_id=KEYS, booking_date=edge_days(), booking_amount=AMOUNTS
    )
    wide = joined(bookings, "member_id", current, "member_id", "tier")
    return {"dim_member": old + current, "fct_booking": bookings}, {
        "Total booking amount by tier": report(wide, "tier", total("booking_amount")),
        "Number of members by tier": report(current, "tier", len),
        "Number of bookings by tier yesterday": report(where(wide, "booking_date", last(1)), "tier", len),
        'Total booking amount where tier is "gold"': report(
            where(wide, "tier", ["gold"]), "", total("booking_amount")
        ),
    }


def summaries(random):
    key = {"station_id": IDS, "dt": texts(sorted(set(edge_days()) - {ago(0)}))}
    days = one_for_each(
        random, key, city=["北京", "上海", "广州"], charge_count_1d=range(1, 50), charge_amount_1d=AMOUNTS
    )
    count, money = total("charge_count_1d"), total("charge_amount_1d")
    return {"dws_station_charge_1d": days}, {
        "最近7天各城市的充电次数和充电金额": report(where(days, "dt", texts(last(7))), "city", count, money),
        "昨天各城市的充电金额及占比": with_share(report(where(days, "dt", texts(last(1))), "city", money)),
        "上个月充电金额最高的2个城市": top(2, report(where(days, "dt", texts(last_month())), "city", money)),
        "最近30天每天的充电次数": report(where(days, "dt", texts(last(30))), "dt", count),
    }


def window_columns(random):
    key = {"driver_id": range(1, 10), "dt": texts([ago(1), ago(2), ago(3)])}
    stored = one_for_each(
        random, key, fleet=["一队", "二队", None], trip_count_7d=AMOUNTS, trip_count_30d=AMOUNTS
    )
    latest, week, month = where(stored, "dt", texts(last(1))), total("trip_count_7d"), total("trip_count_30d")
    return {"dws_driver_trip_nd": stored}, {
        "需要：车队、最近7日出车次数、最近30日出车次数": report(latest, "fleet", week, month),
        "最近30天各车队的出车次数": report(latest, "fleet", month),
        "最近7天出车次数最多的3个司机": top(3, report(latest, "driver_id", week)),
    }


def window_rows(random):
    key = {
        "dt": texts([ago(1), ago(2), ago(3)]),
        "recent_days": (1, 7, 30),
        "course_name": ["语文", "数学", "英语"],
    }
    stored = one_for_each(random, key, play_count=range(1, 1_000_000))
    latest = where(stored, "dt", texts(last(1)))
    week, month = (
        report(where(latest, "recent_days", [n]), "course_name", total("play_count")) for n in (7, 30)
    )
    return {"ads_course_stats": stored}, {
        "最近7天各课程的播放次数": week,
        "需要：课程名称、最近7日播放次数、最近30日播放次数": side_by_side(week, month),
        "最近30天播放次数前2的课程": top(2, month),
    }


def milestones(random):
    claims = events(random, claim_id=SERIAL, region=["north", "south", None], claim_amount=AMOUNTS)
    for claim in claims:
        days, reached = sorted(random.choices(edge_days(), k=3)), random.randint(1, 3)
        claim.submitted_date, claim.approved_date, claim.paid_date = days[:reached] + [None] * (3 - reached)
    money = total("claim_amount")
    return {"claims": claims}, {
        "Number of claims submitted in the last 7 days, by region": report(
            where(claims, "submitted_date", last(7)), "region", len
        ),
        "Total claim amount of claims paid in the last 30 days, by region": report(
            where(claims, "paid_date", last(30)), "region", money
        ),
        "Number of claims approved last month": report(where(claims, "approved_date", last_month()), "", len),
        "Number of claims by region, only those approved but not paid": report(
            [claim for claim in claims if claim.approved_date and not claim.paid_date], "region", len
        ),
    }


def shards(random):
    tables = {
        f"donation_{year}": events(
            random,
            donation_id=SERIAL,
            donor_id=PEOPLE,
            campaign=["spring", "winter", "schools"],
            donation_date=[date(year, 1, 1), date(year, 6, 15), date(year, 12, 31)],
            donation_amount=AMOUNTS,
        )
        for year in (2023, 2024, 2025)
    }
    every, money = [row for rows in tables.values() for row in rows], total("donation_amount")
    return tables, {
        "Total donation amount by campaign": report(every, "campaign", money),
        "Total donation amount by campaign in 2024": report(tables["donation_2024"], "campaign", money),
        "Number of distinct donors by campaign": report(every, "campaign", distinct("donor_id")),
        # The ids start again in each year's table.
        "Number of donations by campaign": report(every, "campaign", len),
    }


def soft_deletes(random):
    contracts = events(
        random,
        id=SERIAL,
        industry=["制造", "零售", "金融"],
        status=(0, 1, 2),
        amount=AMOUNTS,
        is_deleted=(0, 0, 1),
    )
    live, money = where(contracts, "is_deleted", [0]), total("amount")
    return {"crm_contract": contracts}, {
        "各行业的合同金额": report(live, "industry", money),
        "各行业的合同数，已删除的不要": report(live, "industry", len),
        "各行业的合同数，已删除的也算": report(contracts, "industry", len),
        "各行业已生效的合同金额": report(where(live, "status", [1]), "industry", money),
        "合同金额最高的2个行业": top(2, report(live, "industry", money)),
    }


def text_dates(random):
    packed = "%Y%m%d"
    topups = events(
        random,
        topup_id=SERIAL,
        server=["一区", "二区", None],
        topup_amt=AMOUNTS,
        ds=texts(edge_days(), packed),
    )
    logins = events(random, login_id=SERIAL, user_id=PEOPLE, platform=["安卓", "苹果"], dt=texts(edge_days()))
    dated = [Row(**vars(row), dt=date.fromisoformat(row.ds).isoformat()) for row in topups]
    money, users, week = total("topup_amt"), distinct("user_id"), texts(last(7))
    return {"dwd_topup_di": topups, "dwd_login_di": logins}, {
        "最近7天各区服的充值金额": report(where(dated, "dt", week), "server", money),
        "上个月的充值金额": report(where(dated, "dt", texts(last_month())), "", money),
        "每月的充值金额": report([Row(**vars(row), month=row.dt[:7]) for row in dated], "month", money),
        "最近30天各平台的登录人数": report(where(logins, "dt", texts(last(30))), "platform", users),
        "最近7天每天的充值金额和登录人数": side_by_side(
            report(where(dated, "dt", week), "dt", money), report(where(logins, "dt", week), "dt", users)
        ),
    }


KINDS = (
    lines,
    two_facts,
    bridge,
    roles,
    snapshots,
    versions,
    summaries,
    window_columns,
    window_rows,
    milestones,
    shards,
    soft_deletes,
    text_dates,
)
