import pytest

from assetmatch.intake.parser import AutoParser
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import Workspace
from tests.intake.measures import build


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path, Config())


@pytest.fixture
def document(tmp_path):
    """Writes a file from the notation of the layouts."""

    def write(name, layout):
        (tmp_path / "layout").write_text(f"=== {name} ?\n{layout}", encoding="utf-8")
        build(tmp_path / "layout", tmp_path)
        return tmp_path / name

    return write


@pytest.fixture
def read(workspace, document):
    return lambda name, layout: AutoParser(workspace).parse(document(name, layout))
