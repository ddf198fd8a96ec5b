"""Doing pieces of work on a Dask cluster. A piece whose worker dies is done again by another."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from typing import Any, TypeVar

from assetmatch.workspace.config.scale import ScaleSettings
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import ANSWERING_CODE, code_version

P = TypeVar("P")
T = TypeVar("T")
_SECONDS_BETWEEN_LOOKS = 0.5


def spread(
    scale: ScaleSettings,
    work: Callable[[P], T],
    pieces: Sequence[P],
    waiting: Callable[[], object] = lambda: None,
) -> Iterator[T]:
    """The result of each piece, in order. `waiting` is called now and then while the next is not ready."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise Unavailable(
            "cluster_failed", "scale.dask_url_env needs `pip install 'assetmatch[dask]'`."
        ) from None
    if not (address := os.environ.get(scale.dask_url_env)):
        raise _failed(scale, f"set {scale.dask_url_env} to its scheduler's address, such as tcp://HOST:8786")
    try:
        client = Client(address, timeout=scale.dask_wait, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise _failed(scale, f"its scheduler cannot be reached ({error})") from None
    # Closing the client withdraws the pieces that are left.
    with closing(client):
        try:
            futures = [
                client.submit(
                    _same_code, code_version(*ANSWERING_CODE), work, piece, priority=-number, pure=False
                )
                for number, piece in enumerate(pieces)
            ]
            while futures:
                yield _result(scale, client, futures.pop(0), waiting)
        except KilledWorker:
            raise _failed(scale, "each worker that took one piece died. They may need more memory") from None
        except (CancelledError, ConnectionError):
            raise _failed(scale, "its scheduler has gone") from None


def _result(scale: ScaleSettings, client: Any, future: Any, waiting: Callable[[], object]) -> Any:
    manned = time.monotonic()
    while True:
        try:
            return future.result(_SECONDS_BETWEEN_LOOKS)
        except TimeoutError:
            if future.status == "error":  # The work's own.
                raise
        waiting()
        with suppress(OSError):
            manned = time.monotonic() if client.nthreads(callback_timeout=scale.dask_wait) else manned
        if time.monotonic() - manned > scale.dask_wait:
            raise _failed(scale, f"it has had no worker for {scale.dask_wait:g} seconds")


def _same_code(version: str, work: Callable[[P], T], piece: P) -> T:
    if version != code_version(*ANSWERING_CODE):
        message = "A Dask worker runs another version of assetmatch. Install this one, and restart it."
        raise Unavailable("cluster_failed", message)
    return work(piece)


def _failed(scale: ScaleSettings, why: str) -> Unavailable:
    remedy = "To work in one process, empty scale.dask_url_env."
    return Unavailable("cluster_failed", f"The Dask cluster is unavailable: {why}. {remedy}")
