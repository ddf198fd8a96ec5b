"""`assetmatch run`"""

from enum import StrEnum
from typing import Annotated

import typer

from assetmatch.cli import options
from assetmatch.cli.console import note, warn
from assetmatch.cli.deliver import deliver, exit_if, finish
from assetmatch.cli.progress import opened
from assetmatch.cli.publish import show_published


class FailOn(StrEnum):
    unsupported = "unsupported"
    partial = "partial"
    likely = "likely"


def run(
    inputs: options.Inputs = None,
    text: options.Texts = None,
    catalog: Annotated[
        list[str] | None, typer.Option("--catalog", help="Ingest this catalog first. Can be repeated.")
    ] = None,
    draft: options.FromDraft = None,
    layer: options.Layers = None,
    period: options.Periods = None,
    domain: options.Domains = None,
    asset_type: options.AssetTypes = None,
    delisted: options.Delisted = False,
    confirm: Annotated[bool, typer.Option("--confirm", help="Show the draft for correction first.")] = False,
    annotate: Annotated[
        bool, typer.Option("--annotate", help="Also write a copy of each workbook, with the answers in it.")
    ] = False,
    out: options.Out = None,
    preview: options.Preview = False,
    preview_rows: options.PreviewRows = None,
    warehouse: options.Warehouse = None,
    fail_on: Annotated[
        FailOn | None,
        typer.Option(
            "--fail-on", help="Exit 3 on this answer. With partial or likely, on any that is not supported."
        ),
    ] = None,
    publish: Annotated[bool, typer.Option("--publish", help="Freeze the run as a release.")] = False,
    approved_by: options.ApprovedBy = "",
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Find the tables, fields and SQL for each requirement, review them, and write the reports."""
    from assetmatch.search.models import preload

    with opened(workspace) as space:
        # Before the other imports, which take about as long.
        preload(space.config, "encoder")
        previewer = options.previewer_of(space, preview, warehouse, preview_rows)
    from assetmatch.api import catalog as catalogs
    from assetmatch.api import ready, releases, reports, requests, runs

    filters = options.stated_filters(layer, period, domain, asset_type)
    with opened(workspace) as space:
        requests.check_request(space, inputs or [], text or [], draft, has_catalog=bool(catalog))
        if catalog:
            ingested = catalogs.ingest(space, catalog)
            warn(
                [*ingested.warnings, *(f"Skipped {item.where}: {item.why}" for item in ingested.skipped)][:20]
            )
        parsed = requests.draft_for(space, inputs or [], text or [], draft, filters)
    if confirm:
        from assetmatch.cli.confirm import confirm as correct

        parsed = correct(space, parsed)
    elif parsed.skipped:
        note(f"{len(parsed.skipped)} part(s) of the input were left out; `assetmatch parse` lists them.")
    with opened(workspace) as space:
        prepared = ready.index(space, ingested.version if catalog else None)
        prepared.check(filters, automatic=bool(fail_on))
        done = runs.run(space, parsed.draft.id, delisted=delisted, ready=prepared)
        paths = reports.write_reports(space, done, out)
        if annotate:
            paths += reports.write_answered_copies(
                space, done, paths[0].parent if paths else space.root / "reports"
            )
    code = deliver(done, as_json, paths, previewer=None if done.interrupted else previewer)
    finish(done, parsed.failures, as_json)
    if fail_on:
        runs.fail_on(done, fail_on.value)
    exit_if(code)
    if publish:
        show_published(releases.publish(space, done.id, approved_by), to_stderr=as_json)
