"""The scripts that build and score layouts. `tools/` is no package."""

from pathlib import Path
from runpy import run_path

_TOOLS = Path(__file__).parents[2] / "tools"
build = run_path(str(_TOOLS / "intake_layouts.py"))["build"]
scores = run_path(str(_TOOLS / "intake_score.py"))["scores"]
