"""The warehouse of dated.yaml."""

from pathlib import Path

_TABLES = """
CREATE SCHEMA IF NOT EXISTS {schema};
CREATE OR REPLACE TABLE {schema}.sales AS
SELECT CAST(moment AS DATE) AS sold_on, moment AS sold_at, CAST(moment AS TIMESTAMPTZ) AS seen,
  STRFTIME(moment, '%Y%m%d') AS dt, team, buyer, amount, 1980 + buyer AS born,
  YEAR(moment + INTERVAL 6 MONTH) AS stored_year, 'FY' || STRFTIME(moment + INTERVAL 6 MONTH, '%y') AS bucket
FROM (SELECT CAST(a AS TIMESTAMP), b, c, d FROM (VALUES {rows}) AS v(a, b, c, d))
  AS t(moment, team, buyer, amount);
CREATE OR REPLACE TABLE {schema}.days AS
SELECT CAST(d AS DATE) AS day, CAST(DATE_TRUNC('week', d) AS DATE) AS monday, ISODOW(d) > 5 AS is_weekend,
  CHR(CAST(65 + (YEAR(d) - 2021) * 3 + (MONTH(d) - 1) // 4 AS INTEGER)) AS term
FROM range(DATE '2021-01-01', DATE '2026-01-01', INTERVAL 1 DAY) AS t(d);
CREATE OR REPLACE TABLE {schema}.teams AS SELECT * FROM (VALUES ('North'), ('South')) AS t(team);
"""


def fill(site, schema, sales, ingest=False):
    """Each sale is a moment, a team, a buyer and an amount."""
    site.load(_TABLES.format(schema=schema, rows=", ".join(map(repr, sales))), ingest)


def published(site, schema, sales):
    fill(site, schema, sales, ingest=True)
    site.path.parent.mkdir()
    site.path.write_text(Path(__file__).with_name("dated.yaml").read_text().replace("dated.", f"{schema}."))
    site.release()
    return site
