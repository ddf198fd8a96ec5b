"""Naming an example's DuckDB file in the config."""

from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import CONFIG_FILE, Workspace

_SECTION = "\n# semantic:\n"


def with_warehouse(template: str, database: str) -> str:
    """The commented config, with that file as the default warehouse."""
    warehouse = f"  warehouses:\n    default:\n      engine: duckdb\n      path: {database}\n"
    return template.replace(_SECTION, "\nsemantic:\n").replace("#   warehouses: {}\n", warehouse)


def configure_warehouse(workspace: Workspace, database: str) -> None:
    """Only in a config whose `semantic` section is still as a plain `init` left it."""
    config = workspace.root / CONFIG_FILE
    if "semantic" not in workspace.config.model_fields_set and _SECTION in (
        text := config.read_text("utf-8")
    ):
        with replacing(config) as aside:
            aside.write_text(with_warehouse(text, database), "utf-8")
