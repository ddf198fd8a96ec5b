import pytest

from assetmatch.api import drafts, ready, runs
from assetmatch.api.catalog import ingest
from assetmatch.workspace.folder import Workspace


@pytest.fixture(scope="module")
def shop(tmp_path_factory, shop_catalog):
    workspace = Workspace.open(tmp_path_factory.mktemp("shop"))
    ingest(workspace, [str(shop_catalog)])
    return workspace


@pytest.fixture(scope="module")
def prepared(shop):
    return ready.index(shop)


@pytest.fixture(scope="module")
def ask(shop, prepared):
    def ask(text):
        return runs.run(shop, drafts.parse(shop, [], [text]).draft.id, ready=prepared).results[0]

    return ask
