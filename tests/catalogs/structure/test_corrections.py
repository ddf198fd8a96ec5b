import json

import pytest

from assetmatch.api import Client
from assetmatch.catalogs.structure.model import Code, Exclusion, Validity
from assetmatch.workspace.errors import BadInput

TABLES = """a.people (num INT, name TEXT, since TEXT, until TEXT); a.shops (id INT); b.shops (id INT);
    a.sales (id INT, buyer INT, shop_id INT, d TEXT, amount INT, state INT, rate DOUBLE)"""


def test_each_part_is_corrected_and_the_rest_follows(structures):
    found = structures(
        TABLES,
        corrections="""
people:
  key: num
  validity: {start: since, end: until}
A.SALES:
  snapshot: D
  links: {buyer: people(num), shop_id: none}
  exclusions: {state: {deleted: 09}}
  columns:
    d: {format: yyyymmdd}
    state: {codes: {01: no, 09: 作废}}
""",
    )
    people, sales = found["a.people"], found["a.sales"]
    assert (people.kind, people.key, people.validity) == ("versions", ("num",), Validity("since", "until"))
    assert people.column("since").format == "text" and people.evidence["key"].source == "corrected"
    assert (sales.kind, sales.snapshot, sales.column("d").format) == ("snapshots", "d", "yyyymmdd")
    assert sales.column("amount").additivity == "not_over_time"
    assert [(link.columns, link.target) for link in sales.links] == [(("buyer",), "a.people")]
    assert sales.column("buyer").role == "key"
    assert sales.column("state").codes == (Code("01", "no"), Code("09", "作废"))
    assert sales.exclusions == (Exclusion("deleted", "state", "09"),)


def test_a_table_with_no_key_is_no_longer_a_target(links):
    assert links(TABLES) == {"a.sales.shop_id>a.shops.id"}
    assert links(TABLES, corrections="a.shops: {key: none}") == set()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "# mine\na.sale: {kind: events}",
            "line 2: the catalog has no table 'a.sale'. Did you mean 'a.sales'",
        ),
        ("shops: {kind: events}", "line 1: several tables .* a.shops, b.shops"),
        ("sales: {kind: events}\na.sales: {key: id}", "line 2: a.sales is corrected twice"),
        ("sales:\n  kind: event", "line 2: 'event' is not a kind of table. Did you mean 'events'"),
        ("sales:\n  keys: id", "line 2: 'keys' .* Did you mean 'key'"),
        ("sales:\n  time:", "line 2: give `time` one value"),
        ("sales:\n  time: rate", "line 2: rate is of type double"),
        ("sales:\n  columns:\n    amout: {unit: g}", "line 3: 'amout' is not a column of a.sales"),
        ("sales:\n  columns:\n    d:\n      format: julian", "line 4: 'julian' is not a known format"),
        ("sales:\n  links:\n    buyer: people(id)", "line 3: 'id' is not a column of a.people"),
        ("sales:\n  links:\n    buyer: people(num, name)", "line 3: 1 columns are linked to 2"),
        ("sales:\n  kind: events\n  snapshot: d", "line 3: only a table of snapshots"),
        ("sales:\n  kind: snapshots", "line 2: .* `snapshot"),
        ("sales:\n  kind: versions", "line 2: .* `validity"),
        ("- sales", "line 1: write each entry as"),
    ],
)
def test_a_mistake_is_named_with_its_line(structures, text, message):
    with pytest.raises(BadInput, match=f"structure.yaml, {message}"):
        structures(TABLES, corrections=text)


def test_describe_shows_an_edit_at_once_and_no_run_is_reused(tmp_path, cli):
    (tmp_path / "assetmatch.yaml").write_text("models: {encoder: ''}")
    (tmp_path / "shop.sql").write_text(
        "CREATE TABLE shops (id INT, city TEXT); CREATE TABLE sales (id INT, shop_id INT, amount INT);"
    )
    client = Client(tmp_path)
    client.ingest(tmp_path / "shop.sql")
    shown = cli("describe", "sales", "-w", tmp_path).stdout
    assert "shop_id → shops(id)" in shown and "adds up" in shown
    runs = [client.run(text="Fields: city, amount").id for _ in range(2)]

    (tmp_path / "structure.yaml").write_text("sales: {links: {shop_id: none}}")
    assert client.describe("SALES").links == ()
    assert "links" not in json.loads(cli("describe", "sales", "--json", "-w", tmp_path).stdout)
    assert runs[0] == runs[1] != client.run(text="Fields: city, amount").id
    assert "Did you mean 'sales'" in cli("describe", "sale5", "-w", tmp_path, code=2).stderr
