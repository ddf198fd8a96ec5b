"""Starting a workspace: a commented config, empty vocabularies and, if asked for, an example."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from assetmatch.api.example_warehouse import configure_warehouse, with_warehouse
from assetmatch.workspace.config import Config
from assetmatch.workspace.config.section import Section, settings_of
from assetmatch.workspace.errors import BadInput, DiskFull, did_you_mean
from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import CATALOG, CONFIG_FILE, Workspace

EXAMPLES = ("retail", "tpch")

_CONFIG_HEADING = """\
## Every setting, with its default. To change one, remove the `# ` before it and before its section.
"""
_IGNORED = """\
# Local state, with users' requests and tokens, and reports that can be written again.
.assetmatch/
reports/
"""
_VOCABULARIES = {
    "synonyms": """\
# Your own synonyms, as `canonical: [aliases]`. They extend the shipped ones.
# Words in a group count as the same word, so never put near misses (支付, 下单) together.
#
# 门店: [营业厅, outlet]
""",
    "abbreviations": """\
# The short forms in your column names, as `short: long form`. They extend the shipped ones.
#
# mbrshp: membership
""",
    "terms": """\
# Your own Chinese words that must not be split, one a line. They extend the shipped ones.
# List atomic words only: a compound such as 支付金额 should stay two words.
#
# - 云仓
""",
    "categories": """\
# Your own business categories, as `category: {subcategory: [telling words]}`. They extend the shipped ones.
#
# 履约:
#   安装: [上门安装, 师傅, 勘测]
""",
}


@dataclass(frozen=True)
class Initialised:
    created: tuple[str, ...]
    kept: tuple[str, ...]
    """Files that were there already, and are untouched."""
    tables: int = 0
    """How many of the example's tables were ingested."""


def init(workspace: Workspace, example: str | None = None) -> Initialised:
    """Never overwrites a file, and never puts an example in the place of the user's own catalog."""
    files = {CONFIG_FILE: config_template().encode(), ".gitignore": _IGNORED.encode()}
    files |= {f"vocab/{name}.yaml": text.encode() for name, text in _VOCABULARIES.items()}
    if example is None:
        return Initialised(*_write_new(workspace, files))
    if example not in EXAMPLES:
        hint = did_you_mean(example, EXAMPLES) or f" Choose from: {', '.join(EXAMPLES)}."
        raise BadInput("unknown_example", f"There is no example '{example}'.{hint}", EXAMPLES)
    return (_init_retail if example == "retail" else _init_tpch)(workspace, files)


def config_template() -> str:
    """`assetmatch.yaml`, with every setting described and commented out."""
    return _CONFIG_HEADING + "".join(f"{line}\n" for line in _setting_lines(Config(), ""))


def _setting_lines(section: Section, indent: str) -> Iterator[str]:
    for name, value, description in settings_of(section):
        if not indent:
            yield ""
        if description:
            yield f"# {indent}# {description}"
        if isinstance(value, Section):
            yield f"# {indent}{name}:"
            yield from _setting_lines(value, indent + "  ")
        else:
            yield f"# {indent}{name}: {json.dumps(value, ensure_ascii=False)}"


def _init_retail(workspace: Workspace, starters: dict[str, bytes]) -> Initialised:
    from assetmatch.api.catalog import ingest
    from assetmatch.catalogs.examples import retail
    from assetmatch.catalogs.examples.files import CATALOG_FILE, ORDERED_FILE, retail_files
    from assetmatch.catalogs.stored import read_tables
    from assetmatch.workspace.files import read_bytes

    tables = retail.tables()
    files = retail_files(tables)
    remedy = "Give the example a folder of its own: assetmatch init --example retail --workspace demo"
    for name in (CATALOG_FILE, ORDERED_FILE):
        path = workspace.root / name
        if path.exists() and read_bytes(path, workspace.config.inputs) != files[name]:
            raise BadInput("workspace_in_use", f"{path} is not the example's. {remedy}")
    shelf = workspace.shelf(CATALOG)
    current = shelf.current_id()
    if current and {table.id for table in read_tables(shelf.open(current))} != {table.id for table in tables}:
        raise BadInput("workspace_in_use", f"{workspace.root.resolve()} has a catalog already. {remedy}")
    config = with_warehouse(starters[CONFIG_FILE].decode(), retail.DATABASE_FILE)
    created, kept = _write_new(workspace, starters | files | {CONFIG_FILE: config.encode()})
    # A config that was there already has been kept.
    configure_warehouse(workspace, retail.DATABASE_FILE)
    if (workspace.root / retail.DATABASE_FILE).exists():
        kept += (retail.DATABASE_FILE,)
    else:
        retail.write_database(workspace.root / retail.DATABASE_FILE, date.today())
        created += (retail.DATABASE_FILE,)
    done = ingest(workspace, [str(workspace.root / CATALOG_FILE)], ordered=workspace.root / ORDERED_FILE)
    return Initialised(created, kept, done.tables)


def _init_tpch(workspace: Workspace, starters: dict[str, bytes]) -> Initialised:
    from assetmatch.api import tpch

    created, kept = _write_new(workspace, starters | tpch.example_files(workspace, config_template()))
    return Initialised(created, kept, tpch.load_example(workspace))


def _write_new(workspace: Workspace, files: dict[str, bytes]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of the files that it created, and of those that it left as they were."""
    paths = {name: workspace.root / name for name in files}
    kept = tuple(name for name, path in paths.items() if path.exists() or path.is_symlink())
    created = tuple(name for name in files if name not in kept)
    try:
        # Folders first, so that a file in the way of one stops everything.
        for name in created:
            paths[name].parent.mkdir(parents=True, exist_ok=True)
        for name in created:
            with replacing(paths[name]) as aside:
                aside.write_bytes(files[name])
    except DiskFull:
        raise
    except OSError as error:
        message = f"{error.filename}: {error.strerror}. Move what is in the way, or choose another folder."
        raise BadInput("unwritable_workspace", message) from None
    return created, kept
