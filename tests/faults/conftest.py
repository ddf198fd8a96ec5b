import shutil

import pytest

from tests.faults import forked, stock


@pytest.fixture(scope="session")
def command():
    with forked.commands() as run:
        yield run


@pytest.fixture(scope="session")
def stocked(tmp_path_factory, command):
    root = tmp_path_factory.mktemp("stocked")
    stock.sources(root)
    stock.stock(root, command)
    return root


@pytest.fixture
def root(stocked, tmp_path):
    """To change."""
    return shutil.copytree(stocked, tmp_path / "workspace")
