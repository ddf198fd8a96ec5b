"""What an index is made from. Kept apart so that `status` can tell a stale one without loading anything."""

from assetmatch.search.models import recipe
from assetmatch.vocab.vocabulary import vocabulary_digest
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import HISTORY, STRUCTURE_FILE, Workspace, code_version
from assetmatch.workspace.store import Artifact, file_digest


def data_inputs(workspace: Workspace, catalog: Artifact) -> dict[str, str]:
    """When any of these changes, kappa has to be measured again."""
    history, corrections = workspace.shelf(HISTORY), workspace.root / STRUCTURE_FILE
    return {
        "catalog": catalog.manifest.checksum,
        "history": history.peek().manifest.checksum if history.ids() else "",
        "vocabulary": vocabulary_digest(workspace.root / "vocab"),
        **({"structure": file_digest(corrections)} if corrections.is_file() else {}),
    }


def index_inputs(workspace: Workspace, catalog: Artifact, config: Config) -> dict[str, str]:
    return data_inputs(workspace, catalog) | {
        "encoder": recipe(config, "encoder"),
        "lexical_index": config.stages.lexical_index,
        "vector_index": config.stages.vector_index,
        "code": code_version("matcher/index", "catalogs/structure", "search", "vocab"),
    }
