"""A small model whose data a test can change after it is published, on each engine."""

import pytest

from assetmatch.api import models
from assetmatch.semantic.access import local_user

SCRIPT = """
CREATE SCHEMA audit;
CREATE TABLE audit.stores (id INT, code VARCHAR, city VARCHAR, status VARCHAR);
INSERT INTO audit.stores VALUES
  (1, '1', '杭州市', 'Open'), (2, '2', 'Bern', 'Open'), (3, '3', 'Atlantis', 'Secret');
CREATE TABLE audit.sales (id INT, store_id INT, sold_on DATE, team VARCHAR, state VARCHAR, amount INT);
INSERT INTO audit.sales VALUES
  (1, 1, '2023-03-01', 'West', 'Paid', 1), (2, 1, '2024-03-01', 'North', 'Paid', 200),
  (3, 2, '2024-04-01', 'South', 'Canceled', 30), (4, 9, '2024-04-02', 'South', 'Paid', 4);
"""
MODEL = """
models: [{code: mine, owner: me, primary: [sales], related: [stores], visibility: public, dialect: duckdb}]
entities:
- code: stores
  table: audit.stores
  kind: dimension
  key: [id]
  where: status = 'Open'
  fields: [{code: id}, {code: code}, {code: city}, {code: status},
           {code: place, sql: "COALESCE(city, 'Online')"}]
- code: sales
  table: audit.sales
  key: [id]
  time: sold_on
  fields: [{code: id}, {code: store_id}, {code: sold_on}, {code: team}, {code: amount},
           {code: state, values: [Paid, Canceled]}]
joins: [{code: sold_at, from: sales, to: stores, on: store_id = stores.id}]
dimensions:
- {code: team, entity: sales, field: team}
- {code: state, entity: sales, field: state}
- {code: store, entity: sales, field: store_id}
- {code: city, entity: stores, field: city}
- {code: place, entity: stores, field: place}
metrics:
- {code: revenue, entity: sales, sql: SUM(amount)}
- {code: largest, entity: sales, sql: MAX(amount)}
- {code: bern_revenue, kind: filtered, of: revenue, filter: stores.city = 'Bern'}
- {code: south_revenue, kind: filtered, of: revenue, filter: team = 'South'}
- code: joined
  kind: sql
  entity: sales
  sql: |
    SELECT SUM(amount) AS total FROM sales JOIN stores s ON s.id = store_id
    WHERE sold_on >= :start AND sold_on < :until AND team <> 'West'
"""


@pytest.fixture
def drafted(engine, make_site):
    site = make_site(engine)
    site.load(SCRIPT)
    site.path.parent.mkdir()
    site.path.write_text(MODEL, "utf-8")
    models.approve(site.workspace, "mine", local_user("reviewer"), drafts=True)
    return site


@pytest.fixture
def site(drafted):
    drafted.release()
    return drafted
