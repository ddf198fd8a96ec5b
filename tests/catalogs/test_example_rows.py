"""The retail example's warehouse, checked against its catalog and against its own details."""

from datetime import date

import duckdb
import pytest

from assetmatch.catalogs.examples import retail

TODAY = date(2031, 3, 12)


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    path = tmp_path_factory.mktemp("rows") / retail.DATABASE_FILE
    retail.write_database(path, TODAY)
    with duckdb.connect(path, read_only=True) as database:
        yield lambda sql: database.execute(sql).fetchall()


def test_every_view_has_its_tables_columns_and_a_row_for_each_key(rows):
    tables = {table.id: table for table in retail.tables()}
    views = rows("SELECT schema_name || '.' || view_name FROM duckdb_views() WHERE NOT internal")
    assert len(views) == 370
    for (id,) in views:
        names = [field.name for field in tables[id].fields]
        assert [column[0] for column in rows(f"DESCRIBE {id}")] == names
        key = [field.name for field in tables[id].fields if field.primary_key or field.name == "dt"]
        recent = "WHERE dt >= '2031-02-28'" if "dt" in names else ""
        whole = " AND ".join(f"{name} IS NOT NULL" for name in names)
        counts = f"count(*), count(DISTINCT ({', '.join(key)})), bool_and({whole})"
        ((count, keys, filled),) = rows(f"SELECT {counts} FROM {id} {recent}")
        assert count == keys > 0 and filled, id


def test_the_last_day_is_yesterday(rows):
    for table in ("trade.dwd_order_di", "trade.dws_store_order_1d", "location.dim_store_df"):
        assert rows(f"SELECT max(dt) FROM {table}") == [("2031-03-11",)]
    assert rows("SELECT count(*) FROM trade.dwd_refund_di WHERE refund_time::DATE <> dt::DATE") == [(0,)]


@pytest.mark.parametrize(
    ("table", "window", "partition", "first"),
    [
        ("dws_store_order_1d", "1d", "2031-03-11", "2031-03-11"),
        ("dws_store_order_nd", "7d", "2031-03-11", "2031-03-05"),
        ("dws_store_order_nd", "30d", "2031-03-11", "2031-02-10"),
        ("dws_store_order_td", "td", "2031-03-11", "2000-01-01"),
        ("ads_order_by_store_weekly", "1w", "2031-03-10", "2031-03-10"),
    ],
)
def test_a_summary_agrees_with_the_details(rows, table, window, partition, first):
    stored = f"store_id, order_cnt_{window}, order_amt_{window}, order_user_cnt_{window}"
    worked_out = "store_id, count(*), sum(order_amt), count(DISTINCT user_id)"
    summary = rows(f"SELECT {stored} FROM trade.{table} WHERE dt = '{partition}' ORDER BY 1")
    assert (
        summary
        == rows(f"SELECT {worked_out} FROM trade.dwd_order_di WHERE dt >= '{first}' GROUP BY 1 ORDER BY 1")
        != []
    )


def test_a_refund_is_of_an_order_that_was_paid_for_in_a_store_of_that_city(rows):
    joined = """
        SELECT count(*) FROM trade.dwd_refund_di r
        JOIN trade.dwd_pay_di p USING (order_id, user_id, sku_id, store_id, city_id)
        JOIN trade.dwd_order_di o USING (order_id, user_id, sku_id, store_id, city_id)
        JOIN location.dim_store_df s USING (store_id, city_id)
        WHERE s.dt = r.dt AND order_time < pay_time AND pay_time < refund_time AND refund_amt <= pay_amt"""
    assert rows(joined) == rows("SELECT count(*) FROM trade.dwd_refund_di") != [(0,)]
