"""From a requirement to plans, and on from feedback."""

from typing import Annotated, Literal

from fastapi import Form, Query, UploadFile
from pydantic import Field, field_validator

from assetmatch.api.desk import conversations, downloads, matching
from assetmatch.api.desk.asks import Ask, Stage
from assetmatch.api.desk.conversations import Answered, Conversation, Opened
from assetmatch.api.desk.downloads import Download
from assetmatch.api.desk.service import Desk, Uploads
from assetmatch.api.desk.tasks import Task
from assetmatch.api.users import User
from assetmatch.server.inputs import Decision, Facets, Input, Name, Revision, Seconds, Text, Words
from assetmatch.server.rest.routing import Caller, Routes, TheDesk

route = Routes("Matching")


class Requirement(Facets):
    text: Text = ""
    files: list[UploadFile] = Field([], description="Workbooks, Word, PDF, text, screenshots or JSON Lines.")
    file: list[UploadFile] = Field([], description="The same as `files`.")

    @field_validator("files", "file", mode="before")
    @classmethod
    def _chosen(cls, given: object) -> object:
        """A browser sends a file field in which nothing was chosen."""
        return [one for one in given if getattr(one, "filename", one)] if isinstance(given, list) else given

    def uploads(self) -> Uploads:
        return [(one.filename or "", one.file) for one in (*self.files, *self.file)]

    def ask(self, until: Stage) -> Ask:
        return Ask(self.text, (), self.filters(), self.delisted, until)


class Run(Requirement):
    wait: Seconds = Field(0, description="With files: how many seconds to wait for the task to end.")


class FollowUp(Input):
    session_id: Name
    feedback: Words
    id: Name | None = Field(None, description="Needed if the conversation has several requirements.")


class Confirmation(Input):
    session_id: Name
    requirements: list[Revision] = Field([], max_length=2_000, description="Only those that you correct.")
    delisted: bool = False
    background: bool = Field(False, description="Reply with a task.")


@route("POST", "/agent/run", "use")
async def run(form: Annotated[Run, Form()], desk: TheDesk, user: Caller) -> Answered | Task:
    """Match and review. `text` is answered at once; a request with files becomes a task."""
    if form.uploads():
        return await _task(desk, user, form, "run")
    return await desk.answer(user, form.ask("run"))


@route("POST", "/match", "use")
async def match(form: Annotated[Run, Form()], desk: TheDesk, user: Caller) -> Answered | Task:
    """As a run, but retrieval only: candidates and plans, with no verdicts."""
    if form.uploads():
        return await _task(desk, user, form, "candidates")
    return await desk.answer(user, form.ask("candidates"))


@route("POST", "/agent/resume", "use")
async def resume(form: Annotated[FollowUp, Form()], desk: TheDesk, user: Caller) -> Answered:
    """Go on from feedback in words, such as 不要ODS层 or "add delivery time"."""
    return await desk.with_index(
        lambda space, ready: matching.resume(space, user, form.session_id, form.feedback, form.id, ready)
    )


@route("POST", "/parse", "use")
async def parse(form: Annotated[Run, Form()], desk: TheDesk, user: Caller) -> Opened | Task:
    """Read text into a draft, to be corrected and confirmed. A request with files becomes a task."""
    if form.uploads():
        return await _task(desk, user, form, "draft")
    return await desk.parse(user, form.ask("draft"))


@route("POST", "/confirm", "use")
async def confirm(body: Confirmation, desk: TheDesk, user: Caller) -> Answered | Task:
    """Correct a conversation's draft, and run it."""
    id, ask, changes = (
        body.session_id,
        Ask(delisted=body.delisted),
        [one.plain() for one in body.requirements],
    )
    await desk.with_index(lambda space, ready: matching.revise(space, user, id, changes, ready))
    return await (desk.start(user, ask, session=id) if body.background else desk.answer(user, ask, id))


@route("POST", "/feedback", "use")
async def feedback(body: Decision, desk: TheDesk, user: Caller) -> Answered:
    """Accept or reject a plan's tables. It is answered again, and the decision is kept for fitting."""
    given = user, body.session_id, body.verdict == "accept", body.tables, body.id
    return await desk.with_index(lambda space, ready: matching.decide(space, *given, ready))


@route("GET", "/tasks/{task_id}", "use")
async def get_task(task_id: Name, desk: TheDesk, user: Caller, wait: Seconds = 0) -> Task:
    """A task's progress or results. With `wait`, as soon as it ends or after that many seconds."""
    return await desk.task(user, task_id, wait)


@route("POST", "/tasks/{task_id}/cancel", "use")
async def cancel_task(task_id: Name, desk: TheDesk, user: Caller) -> Task:
    """Stop a task, and get the best so far."""
    return await desk.cancel(user, task_id)


@route("GET", "/sessions", "use")
def list_sessions(
    desk: TheDesk,
    user: Caller,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> list[Conversation]:
    """Your conversations, the last changed first."""
    return conversations.history(desk.workspace, user, limit, offset)


@route("GET", "/sessions/{session_id}", "use")
def get_session(session_id: Name, desk: TheDesk, user: Caller) -> Opened:
    """A conversation's draft and its latest results."""
    return conversations.open_conversation(desk.workspace, user, session_id)


@route("GET", "/sessions/{session_id}/report", "use")
def get_report(
    session_id: Name, desk: TheDesk, user: Caller, format: Literal["xlsx", "html"] = "xlsx"
) -> Download:
    """The report of a conversation's latest run."""
    return downloads.report(desk.workspace, user, session_id, format)


async def _task(desk: Desk, user: User, form: Run, until: Stage) -> Task:
    task = await desk.start(user, form.ask(until), form.uploads())
    return await desk.task(user, task.task_id, form.wait) if form.wait else task
