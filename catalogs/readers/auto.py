"""Choosing a reader for each source, and making one catalog of what they find."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from assetmatch.catalogs.protocol import Reading
from assetmatch.catalogs.readers.dbt import collect_dbt, dbt_kind
from assetmatch.catalogs.readers.ddl import Scripts
from assetmatch.catalogs.readers.findings import Entry, Findings
from assetmatch.catalogs.readers.jsonl import collect_lines, collect_records
from assetmatch.catalogs.readers.merge import merge
from assetmatch.catalogs.readers.sheets import collect_sheets
from assetmatch.catalogs.readers.sources import SourceFile, files_of, is_connection
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import empty_file, read_text
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.grid import GRID_SUFFIXES

_SCRIPTS = (".sql", ".ddl", ".hql", ".hiveql", ".psql")
_LINES = (".jsonl", ".ndjson")
_DATABASES = (".sqlite", ".sqlite3", ".db", ".duckdb", ".ddb")
_SUFFIXES = (*GRID_SUFFIXES, *_LINES, ".json", *_SCRIPTS, *_DATABASES, ".txt")
_DECLARES = re.compile(r"^[ \t|]*CREATE\s+(?:\w+\s+){0,3}(?:TABLE|VIEW)\b", re.IGNORECASE | re.MULTILINE)
# In a folder, these mean that a file is something else than a catalog. Any other error stops the ingest.
_NOT_A_CATALOG = ("unknown_format", "missing_column", "empty_file")


class AutoReader:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def read(self, sources: Sequence[str]) -> Reading:
        job = _Job(self._workspace)
        connections = [source for source in sources if is_connection(source)]
        files = [file for source in sources if source not in connections for file in files_of(Path(source))]
        for done, file in enumerate(files):
            self._workspace.progress("Reading the catalog", done, len(files) + len(connections))
            job.read_file(file)
        for done, url in enumerate(connections, start=len(files)):
            from assetmatch.catalogs.readers.live import collect_url

            self._workspace.progress("Reading the database", done, len(files) + len(connections))
            collect_url(url, self._workspace.config.catalog, job.findings)
        entries, findings = job.finish(), job.findings
        if not entries:
            cause = "".join(f" {item.where}: {item.why}" for item in findings.skipped[:3])
            raise BadInput(
                "no_tables",
                f"{', '.join(sources)}: no table was found.{cause} Give a list of tables, a data dictionary, "
                "CREATE TABLE statements or dbt artifacts; see docs/catalogs.md.",
            )
        foldable = frozenset(entry.table.id for entry in entries if entry.format != "json")
        tables = [entry.table for entry in entries]
        return Reading(tables, findings.skipped, findings.warnings, foldable, findings.databases)


class _Job:
    def __init__(self, workspace: Workspace) -> None:
        self._config = workspace.config
        self.findings = Findings()
        # Backups are a history of their own, so that nothing in one alters a real table.
        self._scripts = {False: Scripts(self.findings), True: Scripts(self.findings)}
        self._dbt: dict[Path, dict[str, tuple[Path, object]]] = defaultdict(dict)
        self._seen: set[Path] = set()

    def read_file(self, file: SourceFile) -> None:
        if (real := file.path.absolute()) in self._seen:
            return
        self._seen.add(real)
        found = Findings()
        try:
            self._read(file, found)
        except BadInput as error:
            if file.given or error.rule not in _NOT_A_CATALOG:
                raise
            why = error.message.removeprefix(str(file.path)).lstrip(":, ")
            self.findings.skip(file.path, why[0].upper() + why[1:])
            return
        self.findings.fieldless += found.fieldless
        self.findings.entries += [
            replace(entry, backup=True) if file.backup else entry for entry in found.entries
        ]
        self.findings.databases |= found.databases
        self.findings.skipped += found.skipped
        self.findings.warnings += found.warnings

    def _read(self, file: SourceFile, found: Findings) -> None:
        path, settings = file.path, self._config.inputs
        suffix = path.suffix.lower()
        if suffix in _LINES:
            collect_lines(path, settings, found)
        elif suffix == ".json":
            self._read_json(path, found)
        elif suffix in _DATABASES:
            self._read_database(path, found)
        elif suffix in GRID_SUFFIXES:
            collect_sheets(path, self._config, found)
        elif suffix in (*_SCRIPTS, ".txt") or (file.given and not (suffix and path.is_file())):
            text = read_text(path, settings)
            if not text.strip():
                raise empty_file(path)
            if suffix in _SCRIPTS or _DECLARES.search(text):
                self._scripts[file.backup].read(path, text)
            else:
                collect_sheets(path, self._config, found)
        else:
            message = f"{path}: a catalog is not read from this kind of file. Save it as .csv, .xlsx or .sql."
            raise BadInput("unknown_format", message, _SUFFIXES)
        if file.given and suffix in (*_LINES, *GRID_SUFFIXES) and not found.entries:
            raise BadInput("empty_file", f"{path}: the file lists no table. Check that it was saved whole.")

    def _read_database(self, path: Path, found: Findings) -> None:
        from assetmatch.catalogs.readers.live import collect_database_file

        try:
            with path.open("rb") as file:
                start = file.read(16)
        except OSError as error:
            raise BadInput("unreadable_file", f"{path}: {error.strerror}. Check the path.") from None
        if not (kind := "sqlite" if start.startswith(b"SQLite") else "duckdb" if b"DUCK" in start else ""):
            raise BadInput(
                "unknown_format", f"{path}: this is no SQLite or DuckDB file. Export its DDL instead."
            )
        collect_database_file(path, kind, self._config.catalog, found)

    def _load_json(self, path: Path) -> Any:
        try:
            return msgspec.json.decode(read_text(path, self._config.inputs))
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadInput(
                "bad_json", f"{path}: {error}. Correct it or, if it has an object a line, name it .jsonl."
            ) from None

    def _read_json(self, path: Path, found: Findings) -> None:
        data = self._load_json(path)
        records = data.get("tables") if isinstance(data, dict) else data
        if (kind := dbt_kind(data)) in ("manifest", "catalog"):
            project = self._dbt[path.absolute().parent]
            if kind in project:
                project = self._dbt[path.absolute()]
            project[kind] = path, data
        elif isinstance(records, list) and records and all(isinstance(record, dict) for record in records):
            collect_records(((f"{path}, item {at}", record) for at, record in enumerate(records, 1)), found)
        else:
            message = f"{path}: this is neither a list of tables nor dbt's manifest or catalog."
            raise BadInput("unknown_format", f"{message} See docs/catalogs.md.")

    def finish(self) -> list[Entry]:
        for backup, scripts in self._scripts.items():
            self.findings.entries += [replace(entry, backup=backup) for entry in scripts.finish()]
        for project in self._dbt.values():
            [(path, _), *_] = project.values()
            for kind in {"manifest", "catalog"} - project.keys():
                beside = path.with_name(f"{kind}.json")
                if beside.is_file() and dbt_kind(data := self._load_json(beside)) == kind:
                    project[kind] = beside, data
        collect_dbt(list(self._dbt.values()), self.findings)
        entries = merge(self.findings)
        if self.findings.fieldless and not any(entry.table.fields for entry in entries):
            raise self.findings.fieldless[0]
        return entries
