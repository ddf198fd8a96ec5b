"""What differs between two releases of a model."""

from assetmatch.semantic.ontology.parts import Change, Parts, compare, parts_of, plain
from assetmatch.semantic.release import Release

__all__ = ["Change", "compare_releases", "released_parts"]


def compare_releases(before: Release, after: Release) -> list[Change]:
    return compare(_with_approvals(before), _with_approvals(after))


def released_parts(release: Release) -> Parts:
    return {f"model:{release.model.code}": plain(release.model) | {"version": ""}, **parts_of(release.nodes)}


def _with_approvals(release: Release) -> Parts:
    parts = released_parts(release)
    for key, approval in release.approvals.items():
        if f"metric:{key}" in parts:
            parts[f"metric:{key}"]["approved"] = f"{approval.by}, {approval.at}"
    return parts
