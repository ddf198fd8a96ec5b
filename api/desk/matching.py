"""The steps of a conversation. They use the warm index, so they run on the matching queue."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from assetmatch.api import runs
from assetmatch.api.desk import conversations
from assetmatch.api.desk.asks import Ask, Correction, Read, correct_draft, read_ask
from assetmatch.api.desk.conversations import Answered, Conversation, Opened
from assetmatch.api.desk.withheld import as_seen_today
from assetmatch.api.ready import Ready
from assetmatch.api.users import User
from assetmatch.intake.sentence import read_sentence
from assetmatch.matcher.engine import prepared
from assetmatch.matcher.results import Run
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace


def read(workspace: Workspace, id: str, ask: Ask, ready: Callable[[], Ready]) -> Read:
    """Needs no catalog, unless there are filters to check."""
    if ask.filters:
        ready().check(ask.filters)
    return read_ask(workspace, id, ask)


def parse(workspace: Workspace, user: User, id: str, ask: Ask, ready: Callable[[], Ready]) -> Opened:
    found = read(workspace, id, ask, ready)
    return Opened(id, conversations.save(workspace, user, _begun(id, found)), found.requirements)


def _begun(id: str, found: Read) -> Conversation:
    title = conversations.title_of(found.requirements)
    return Conversation(id, title, found.draft, skipped=found.skipped, failures=found.failures)


def revise(
    workspace: Workspace, user: User, id: str, corrections: Sequence[Correction], ready: Ready
) -> Opened:
    """A changed draft is no longer answered by the run before."""
    found = conversations.find(workspace, user, id)
    ready.check([one for each in corrections for one in each.filters or () if not one.inferred])
    parsed = correct_draft(workspace, found.draft, corrections)
    if parsed.draft.id != found.draft:
        title = conversations.title_of(parsed.requirements)
        changed = replace(found, title=title, draft=parsed.draft.id, run=None, judged=False, statuses=None)
        found = conversations.save(workspace, user, changed, found)
    return Opened(id, found, parsed.requirements)


def answer(workspace: Workspace, user: User, id: str, ask: Ask, ready: Ready) -> Answered:
    return recorded(workspace, user, *answered(workspace, user, id, ask, ready), judged=ask.until == "run")


def encode_together(texts: Sequence[str], ready: Ready) -> None:
    """Waiting requests' vectors, worked out as a batch's are: sooner, and the same."""
    sentences = [read_sentence("", text) for text in texts if text and "\n" not in text]
    if len(sentences) > 1:
        next(prepared(ready.engine(judging=False).matcher, sentences, ""))


def answered(workspace: Workspace, user: User, id: str, ask: Ask, ready: Ready) -> tuple[Conversation, Run]:
    """Of the text and files of `ask` or, if it has none, of the conversation's draft."""
    ready.check(ask.filters)
    if ask.text or ask.files:
        found = _begun(id, read_ask(workspace, id, ask))
    else:
        found = conversations.find(workspace, user, id)
    stage = runs.run if ask.until == "run" else runs.match
    done = stage(workspace, found.draft, delisted=ask.delisted, ready=ready, principal=user.principal)
    return found, done


def resume(
    workspace: Workspace, user: User, id: str, feedback: str, requirement: str | None, ready: Ready
) -> Answered:
    found = conversations.find(workspace, user, id)
    before = conversations.run_of(workspace, user, found, judged=True)
    _chosen(before, requirement)
    done = runs.resume(workspace, before.id, feedback, requirement, ready=ready, principal=user.principal)
    return recorded(workspace, user, found, as_seen_today(workspace, user.principal, done), judged=True)


def decide(
    workspace: Workspace,
    user: User,
    id: str,
    accept: bool,
    tables: Sequence[str],
    requirement: str | None,
    ready: Ready,
) -> Answered:
    """Accepts or rejects tables of the answer; with none, its best plan."""
    before = conversations.run_of(workspace, user, conversations.find(workspace, user, id), judged=True)
    result = before.results[_chosen(before, requirement)]
    shown = [
        *(table for plan in result.plans for table in plan.tables),
        *(c.table for c in result.candidates),
    ]
    if unknown := [table for table in tables if table not in shown]:
        raise BadInput("unknown_value", f"'{unknown[0]}' is no table of this answer.", dict.fromkeys(shown))
    if not (tables or result.plans):
        raise BadInput("no_plan", "This answer has no plan. Name the tables that you mean.", shown)
    chinese = result.language == "zh"
    if not tables or (accept and result.plans and set(tables) == set(result.plans[0].tables)):
        words = (("not that table", "不是这张表"), ("accept", "可以"))[accept][chinese]
    else:
        words = (("not ", "不要 "), ("use ", "用 "))[accept][chinese] + (" and ", "、")[chinese].join(tables)
    return resume(workspace, user, id, words, requirement, ready)


def _chosen(run: Run, requirement: str | None) -> int:
    ids = [result.id for result in run.results]
    if requirement in ids or (requirement is None and len(ids) == 1):
        return ids.index(requirement) if requirement else 0
    raise BadInput("which_requirement", f"Give the `id` of a requirement, such as {ids[0]}.", ids[:50])


def recorded(
    workspace: Workspace, user: User, conversation: Conversation, run: Run, judged: bool
) -> Answered:
    """`conversation` is as it was before the run. A new one has not been saved, and so has no `updated`."""
    statuses = dict(Counter(result.status for result in run.results))
    after = replace(conversation, run=run.id, judged=judged, statuses=statuses)
    conversations.save(workspace, user, after, conversation if conversation.updated else None)
    return Answered(conversation.session_id, run.results)
