"""A real PostgreSQL with pgvector, real servers and a real Dask cluster, all on loopback. See .ci/scale."""

import os
import secrets

import pytest

from tests.scale.services import Postgres
from tests.server.conftest import make_site  # noqa: F401

collect_ignore_glob = [] if os.environ.get("ASSETMATCH_TEST_PGVECTOR") else ["test_*.py"]


@pytest.fixture(scope="session")
def postgres():
    with Postgres(os.environ["ASSETMATCH_TEST_PGVECTOR"]) as server:
        yield server


@pytest.fixture
def schema(postgres, monkeypatch):
    """A test's own. DATABASE_URL leads to it."""
    monkeypatch.setenv("DATABASE_URL", postgres.url)
    return f"test_{secrets.token_hex(4)}"
