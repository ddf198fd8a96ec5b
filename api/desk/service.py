"""The desk: one workspace, kept warm, for callers on an event loop."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TypeVar

from assetmatch.api.desk import asks, conversations, matching
from assetmatch.api.desk.asks import Ask, Read
from assetmatch.api.desk.conversations import Answered, Conversation, Opened
from assetmatch.api.desk.queues import Queue
from assetmatch.api.desk.runner import Runner
from assetmatch.api.desk.tasks import Task, Work
from assetmatch.api.desk.warm import Warm
from assetmatch.api.ready import Ready
from assetmatch.api.users import User
from assetmatch.matcher.results import Run
from assetmatch.workspace.files import flush_folder
from assetmatch.workspace.folder import Workspace

T = TypeVar("T")
Uploads = Sequence[tuple[str, BinaryIO]]
_QUERIES_AT_ONCE = 4
_SECONDS_TO_CANCEL = 60


class Desk:
    """Matching takes turns on one thread, which owns the index. Warehouse queries have their own few."""

    def __init__(self, root: Path | None = None) -> None:
        self.warm = Warm(root)
        self.matching = Queue(1, lambda: self.workspace.config.server.max_waiting)
        self.queries = Queue(_QUERIES_AT_ONCE, lambda: self.workspace.config.server.max_waiting)
        self.runner = Runner(self.warm, self.matching)
        self._unencoded: dict[str, str] = {}

    @property
    def workspace(self) -> Workspace:
        return self.warm.workspace()

    def open(self, only_for: User | None = None) -> None:
        """Starts loading the index, and taking tasks: everyone's, or one user's."""
        self.warm_up()
        self.runner.open(only_for.name if only_for else None)

    def warm_up(self) -> None:
        """Returns at once. Health names a failure."""
        self.matching.submit(self.warm.ready, always=True)

    def close(self) -> None:
        self.matching.stop()
        self.queries.stop()
        self.runner.close()

    async def with_index(self, work: Callable[[Workspace, Ready], T]) -> T:
        return await self._in_turn(lambda: work(self.workspace, self.warm.ready()))

    async def with_warehouse(self, work: Callable[[Workspace], T]) -> T:
        return await asyncio.wrap_future(self.queries.submit(lambda: work(self.workspace)))

    async def read(self, ask: Ask, uploads: Uploads = ()) -> Read:
        """A draft that belongs to no conversation."""
        id = conversations.new_id()
        try:
            ask = await self._with_uploads(id, ask, uploads)
            return await self._in_turn(lambda: matching.read(self.workspace, id, ask, self.warm.ready))
        finally:
            asks.drop_uploads(self.workspace, id)

    async def parse(self, user: User, ask: Ask) -> Opened:
        id = conversations.new_id()
        return await self._in_turn(lambda: matching.parse(self.workspace, user, id, ask, self.warm.ready))

    async def answer(self, user: User, ask: Ask, session: str | None = None) -> Answered:
        """Of `ask`'s text, or else of the session's draft."""
        if session:
            return await self.with_index(
                lambda space, ready: matching.answer(space, user, session, ask, ready)
            )
        asks.check_ask(ask.text, ())
        id = conversations.new_id()

        def work(workspace: Workspace, ready: Ready) -> tuple[Conversation, Run]:
            if id in self._unencoded:
                matching.encode_together([self._unencoded.pop(key, "") for key in [*self._unencoded]], ready)
            return matching.answered(workspace, user, id, ask, ready)

        self._unencoded[id] = ask.text
        try:
            conversation, run = await self.with_index(work)
        finally:
            self._unencoded.pop(id, None)
        # Nobody else knows of this conversation yet, so the matching thread need not wait for the disk.
        return await asyncio.to_thread(
            matching.recorded, self.workspace, user, conversation, run, ask.until == "run"
        )

    async def start(self, user: User, ask: Ask, uploads: Uploads = (), session: str | None = None) -> Task:
        """As `parse` or `answer`, but as a task."""
        id = session or conversations.new_id()
        if session:
            await asyncio.to_thread(conversations.find, self.workspace, user, session)
        else:
            ask = await self._with_uploads(id, ask, uploads)
            if uploads:  # A task outlasts its server, so its files must too.
                await asyncio.to_thread(flush_folder, asks.upload_folder(self.workspace, id))
        return await asyncio.to_thread(self.runner.start, Work(user, ask), id)

    async def task(self, user: User, id: str, wait: float = 0) -> Task:
        """As soon as it is over, or after `wait` seconds."""
        until, pause = time.monotonic() + wait, 0.01
        while True:
            task = await asyncio.to_thread(self.runner.find, user, id)
            if task.over or time.monotonic() >= until or self.matching.stopping:
                return task
            await asyncio.sleep(pause := min(pause * 1.5, 0.25))

    async def cancel(self, user: User, id: str) -> Task:
        """With the best so far."""
        await asyncio.to_thread(self.runner.cancel, user, id)
        return await self.task(user, id, _SECONDS_TO_CANCEL)

    async def _in_turn(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.matching.submit(work))

    async def _with_uploads(self, id: str, ask: Ask, uploads: Uploads) -> Ask:
        asks.check_ask(ask.text, uploads)
        return replace(ask, files=await asyncio.to_thread(asks.keep_uploads, self.workspace, id, uploads))
