"""Searching the released models."""

from datetime import date
from functools import lru_cache
from itertools import chain
from pathlib import Path

from assetmatch.api.query_log import logged
from assetmatch.intake.spec.windows import find_windows
from assetmatch.semantic import vectors
from assetmatch.semantic.access import Principal, open_visible, visible_releases
from assetmatch.semantic.coverage import Coverage
from assetmatch.semantic.questions.windows import MOST_CHARACTERS, Days, served_days, today_in, window_refusal
from assetmatch.semantic.release import Release
from assetmatch.semantic.search import Found, Hit, is_ambiguous, score_entries, with_synonyms
from assetmatch.vocab.normalise import plain
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary, vocabulary_digest
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput, Refused, Unavailable
from assetmatch.workspace.folder import Workspace

_MOST_SUGGESTIONS = 20


def search_models(
    workspace: Workspace,
    text: str,
    principal: Principal,
    model: str | None = None,
    *,
    limit: int = 10,
    today: date | None = None,
) -> Found:
    """Metrics, dimensions, entities and notes of one model, or of all that the principal may see."""
    with logged(workspace, principal, "search", model or "", text) as call:
        if not text.strip() or len(text) > MOST_CHARACTERS:
            raise BadInput("bad_search", f"Give 1 to {MOST_CHARACTERS:,} characters to search for.")
        if model:
            releases = [open_visible(workspace, model, principal).release]
        else:
            releases = [
                open_visible(workspace, code, principal).release
                for code in visible_releases(workspace, principal)
            ]
        if not releases:
            raise Refused("model_not_released", "No model that you may see has a release.")
        text, windows = _without_windows(plain(text), today or today_in(releases[0].model.time_zone))
        text = text.strip(" 的?？")
        near, warnings = _hits(workspace, releases, text, limit)
        hits, lacks = _covering(workspace, releases, text, near)
        days = [str(windows[0].start), str(windows[0].end)] if len(windows) == 1 else [None, None]
        if hits:
            found = Found(
                "ambiguous" if is_ambiguous(hits) else "found", hits[:limit], days[0], days[1], (), warnings
            )
        elif warnings:
            found = Found("unavailable", (), days[0], days[1], (), warnings)
        else:
            metrics = (one.code for release in releases for one in release.indicators)
            codes = dict.fromkeys(chain((hit.code for hit in near if hit.kind == "metric"), metrics))
            found = Found("rejected", (), days[0], days[1], tuple(codes)[:_MOST_SUGGESTIONS], lacks)
        call.entry.outcome, call.entry.rows = found.status.replace("found", "ok"), len(found.hits)
        return found


def _covering(
    workspace: Workspace, releases: list[Release], text: str, near: tuple[Hit, ...]
) -> tuple[tuple[Hit, ...], tuple[str, ...]]:
    """The hits of the models that have what is asked for, and what others lack but for a dimension.

    A near metric is never offered in its place.
    """
    if near and near[0].tier == "exact":
        return near, ()
    own = workspace.root / "vocab"
    segmenter = _segmenter(own, vocabulary_digest(own), workspace.config.inputs)
    hits: list[Hit] = []
    lacks = []
    for release in releases:
        model, coverage = release.model.code, Coverage(release, segmenter)
        found = with_synonyms([hit for hit in near if hit.model == model], model, coverage.synonyms(text))
        if not found or not coverage.covers(text):
            continue
        if missing := coverage.missing_groups(text):
            has = ", ".join(one.code for one in release.dimensions[:_MOST_SUGGESTIONS]) or "none"
            lacks.append(f"{model} has no dimension '{missing[0]}'. It has {has}.")
        else:
            hits += found
    return tuple(sorted(hits, key=lambda hit: -hit.score)), tuple(lacks)


@lru_cache(maxsize=2)
def _segmenter(folder: Path, digest: str, settings: InputSettings) -> Segmenter:
    """`digest` is there so that a changed vocabulary is read again."""
    return Segmenter(load_vocabulary(folder, settings))


def _without_windows(text: str, today: date) -> tuple[str, list[Days]]:
    """Words such as 当前 stay, since they may be part of a name."""
    windows, kept, reached = [], [], 0
    for found in find_windows(text, today):
        if found.doubt == "bad_date":
            raise window_refusal(found, text[found.at : found.until])
        if days := served_days(found, today):
            windows.append(days)
            kept.append(text[reached : found.at])
            reached = found.until
    return " ".join([*kept, text[reached:]]), windows


def _hits(
    workspace: Workspace, releases: list[Release], text: str, limit: int
) -> tuple[tuple[Hit, ...], tuple[str, ...]]:
    def scored(by_meaning: bool) -> tuple[Hit, ...]:
        entries = (vectors.scored_entries(workspace, one, text if by_meaning else None) for one in releases)
        return tuple(sorted(score_entries(chain(*entries), text), key=lambda hit: -hit.score))

    try:
        hits = scored(by_meaning=False)
    except Unavailable as error:
        return (), (error.message,)
    # The encoder takes a second to load, and its hits would rank below these.
    named = any(hit.tier in ("exact", "substring") for hit in hits)
    if text and workspace.config.models.encoder and not named and len(hits) < limit:
        try:
            return scored(by_meaning=True), ()
        except Unavailable as error:
            return hits, (f"Search by meaning is unavailable: {error.message}",)
    return hits, ()
