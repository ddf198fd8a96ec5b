"""Setting a workspace up with the TPC-H example."""

from assetmatch.api.catalog import ingest
from assetmatch.api.example_warehouse import configure_warehouse, with_warehouse
from assetmatch.api.models import approve
from assetmatch.catalogs.examples import tpch
from assetmatch.catalogs.stored import read_tables
from assetmatch.semantic.access import local_user
from assetmatch.semantic.ontology.writing import SCHEMA_FILE, json_schema
from assetmatch.workspace.config.semantic import WarehouseSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CATALOG, CONFIG_FILE, Workspace

DATABASE_FILE = "tpch.duckdb"
MODEL_FILE = "models/tpch.yaml"
_WAREHOUSE = WarehouseSettings(path=DATABASE_FILE)


def example_files(workspace: Workspace, config: str) -> dict[str, bytes]:
    """`config` is the commented template. A workspace with its own catalog or warehouse is refused."""
    remedy = "Give the example a folder of its own: assetmatch init --example tpch --workspace demo"
    shelf = workspace.shelf(CATALOG)
    if shelf.ids() and {table.name for table in read_tables(shelf.open())} != set(tpch.TABLES):
        raise BadInput("workspace_in_use", f"{workspace.root.resolve()} has a catalog already. {remedy}")
    if workspace.config.semantic.warehouses.get("default", _WAREHOUSE) != _WAREHOUSE:
        raise BadInput(
            "workspace_in_use", f"{workspace.root / CONFIG_FILE} names another warehouse. {remedy}"
        )
    return {
        CONFIG_FILE: with_warehouse(config, DATABASE_FILE).encode(),
        MODEL_FILE: tpch.MODEL.read_bytes(),
        f"models/{SCHEMA_FILE}": json_schema(),
    }


def load_example(workspace: Workspace) -> int:
    """Makes the data, ingests it and approves the model, once its files are written. Counts the tables."""
    config = workspace.root / CONFIG_FILE
    configure_warehouse(workspace, DATABASE_FILE)
    workspace = Workspace.open(workspace.root, workspace.progress)
    if "default" not in workspace.config.semantic.warehouses:
        message = (
            f"Add `warehouses: {{default: {{path: {DATABASE_FILE}}}}}` under `semantic:`, and run this again."
        )
        raise BadInput("workspace_in_use", f"{config} names no warehouse. {message}")
    database = workspace.root / DATABASE_FILE
    if not database.exists():
        tpch.write_database(database)
    tables = ingest(workspace, [str(database)]).tables
    # An edited model is the user's, and waits for a person's approval.
    if (workspace.root / MODEL_FILE).read_bytes() == tpch.MODEL.read_bytes():
        approve(workspace, "tpch", local_user("example"))
    return tables
