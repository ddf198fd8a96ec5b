"""Which cross-encoder has been tuned to read catalogs, and where the additions to its weights are."""

from functools import cache
from pathlib import Path

from assetmatch.workspace.store import file_digest

ADDITIONS = Path(__file__).parent / "additions.safetensors"
_TUNED_FROM = "mmarco-mMiniLMv2-L12-H384-v1"


@cache
def tuning_of(name: str) -> str:
    """A digest of the additions for this model, by hub name or folder name. Empty if it has none."""
    return file_digest(ADDITIONS)[:12] if Path(name).name == _TUNED_FROM else ""
