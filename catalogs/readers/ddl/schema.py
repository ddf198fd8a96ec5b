"""The tables that the scripts have declared so far, by name."""

from collections import defaultdict

from assetmatch.catalogs.likeness import alike
from assetmatch.catalogs.readers.ddl.draft import Draft
from assetmatch.catalogs.readers.ddl.tokens import Name
from assetmatch.catalogs.readers.findings import Findings
from assetmatch.catalogs.readers.merge import two_tables


class Schema:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.drafts: dict[str, Draft] = {}
        self.dropped: dict[str, tuple[Draft, str]] = {}
        """Each with the place of its DROP."""
        self.temporary: set[tuple[str, str]] = set()
        """A file and a name in it that, for now, means a temporary table and not the real one."""
        self.enums: dict[str, tuple[str, ...]] = {}
        self._renamed: dict[str, Draft] = {}
        self._named: dict[str, dict[str, Draft]] = defaultdict(dict)

    def find(self, name: Name, database: Name) -> Draft | None:
        """In `database` if it is there. One side may lack a qualifier, if that leaves no doubt."""
        if not name:
            return None
        id = ".".join(name).lower()
        if len(name) == 1 and (near := self.drafts.get(".".join((*database, id)).lower())):
            return near
        if id in self.drafts:
            return self.drafts[id]
        namesakes = self._named.get(name[-1].lower(), {})
        if len(name) == 1 and len(namesakes) > 1:
            return None
        found = [
            draft for key, draft in namesakes.items() if key.endswith(f".{id}") or id.endswith(f".{key}")
        ]
        return found[0] if len(found) == 1 else None

    def declare(self, draft: Draft, *, if_absent: bool = False, migration: bool = False) -> None:
        key = draft.id.lower()
        dropped = self.dropped.pop(key, None)
        earlier = self.drafts.get(key) or (dropped[0] if dropped else None)
        if (
            earlier
            and earlier.file != draft.file
            and not migration
            and not alike(earlier.table(), draft.table())
        ):
            raise two_tables(draft.id, earlier.where, draft.where)
        # A dump declares a stand-in for each view, with the same columns, before the view itself.
        stand_in = earlier and draft.view and list(earlier.fields) == list(draft.fields)
        if earlier and not stand_in and earlier.table() != draft.table():
            if if_absent and not dropped and earlier.file == draft.file:
                self._findings.skip(draft.where, f"'{draft.id}' exists already, from {earlier.where}.")
                return
            self._findings.warnings.append(
                f"{draft.where}: '{draft.id}' is declared again, after {earlier.where}. The later one stands."
            )
        self.temporary.discard((draft.file, key))
        self.drafts[key] = self._named[draft.name[-1].lower()][key] = draft

    def remove(self, draft: Draft) -> None:
        key = draft.id.lower()
        del self.drafts[key], self._named[draft.name[-1].lower()][key]

    def drop(self, draft: Draft, where: str) -> None:
        self.remove(draft)
        self.dropped[draft.id.lower()] = draft, where

    def rename(self, draft: Draft, name: Name) -> None:
        if name and name[-1] and self.drafts.get(draft.id.lower()) is draft:
            self.remove(draft)
            self._renamed[draft.id.lower()] = draft
            draft.name = name if len(name) > 1 else (*draft.name[:-1], *name)
            self.dropped.pop(draft.id.lower(), None)
            self.declare(draft, migration=True)

    def followed(self, reference: str, database: Name) -> str:
        """A foreign key's target, under the name that its table has now."""
        table, _, column = reference.rpartition(".")
        for name, rest in ((table, f".{column}"), (reference, "")):
            for id in (".".join((*database, name)).lower(), name.lower()):
                if id in self.drafts:
                    return reference
                if id in self._renamed:
                    return self._renamed[id].id + rest
        return reference
