"""Naming an example's DuckDB file in the config."""

from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import CONFIG_FILE, Workspace
from assetmatch.workspace.yamlfile import YamlFile

_SECTION = "\n# semantic:\n"


def with_warehouse(template: str, database: str) -> str:
    """The commented config, with that file as the default warehouse."""
    warehouse = f"  warehouses:\n    default:\n      engine: duckdb\n      path: {database}\n"
    return template.replace(_SECTION, "\nsemantic:\n").replace("#   warehouses: {}\n", warehouse)


def configure_warehouse(workspace: Workspace, database: str) -> None:
    """Only in a config whose `semantic` section is still as a plain `init` left it."""
    config = workspace.root / CONFIG_FILE
    text = config.read_text("utf-8")
    if _SECTION in text and "semantic" not in (YamlFile(config, workspace.config.inputs).data or {}):
        with replacing(config) as aside:
            aside.write_text(with_warehouse(text, database), "utf-8")
