"""Contract tests for a plug-in's own test suite. Each raises `AssertionError` if the contract is broken."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from assetmatch.catalogs.protocol import CatalogReader, Reading
from assetmatch.intake import model as intake
from assetmatch.intake.protocol import RequirementParser
from assetmatch.matcher.reports import ReportWriter
from assetmatch.matcher.results import Candidate, Gap, Plan, PlanField, Result, Run
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace

_AWKWARD = "=门店 <script>|"


def check_catalog_reader(reader: Callable[[Workspace], CatalogReader], sample: Path) -> Reading:
    """`sample` is a source that it can read. Returns the reading, for checks of your own."""
    with TemporaryDirectory() as scratch:
        read = reader(Workspace.open(Path(scratch))).read
        reading = read([str(sample)])
        ids = [table.id for table in reading.tables]
        assert ids and all(ids) and len(set(ids)) == len(ids), "Each table needs an id of its own."
        for table in reading.tables:
            names = [field.name for field in table.fields]
            assert all(names) and len(set(names)) == len(names), f"{table.id}: field names must differ."
        assert read([str(sample)]) == reading, "The same source must give the same reading."
        _check_refusals(lambda path: read([str(path)]), Path(scratch) / sample.name)
    return reading


def check_requirement_parser(
    parser: Callable[[Workspace], RequirementParser], sample: Path
) -> intake.Reading:
    """`sample` is a file that it can read. Returns the reading, for checks of your own."""
    with TemporaryDirectory() as scratch:
        built = parser(Workspace.open(Path(scratch)))
        assert sample.suffix in built.suffixes, f"Its suffixes lack {sample.suffix}."
        reading = built.parse(sample)
        assert reading.requirements and all(one.text for one in reading.requirements), "Each needs a text."
        assert built.parse(sample) == reading, "The same file must give the same reading."
        _check_refusals(built.parse, Path(scratch) / sample.name)
    return reading


def check_report_writer(writer: Callable[[], ReportWriter]) -> bytes:
    """Returns its report of a run with and without a plan, whose texts hold `=`, `<script>` and `|`."""
    field = PlanField(_AWKWARD, "stores.name", "stores", "name", _AWKWARD, "direct", _AWKWARD)
    plan = Plan(("stores",), (_AWKWARD,), 0.9, 0.5, (field,), ("weather",), (), "SELECT name FROM stores")
    wanted = intake.Wanted(_AWKWARD), intake.Wanted("weather")
    candidates, gaps = (Candidate("stores", _AWKWARD, 0.9, 0.9),), (Gap("weather", True, _AWKWARD),)
    results = (
        Result("r1", _AWKWARD, _AWKWARD, "zh", "a.xlsx", "partial", wanted, candidates, (plan,), gaps),
        Result("r2", "", _AWKWARD, "en", "--text", "unsupported", (), (), ()),
    )
    built = writer()
    assert built.suffix.startswith("."), "The suffix starts with its dot."
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "new folder" / f"run-1{built.suffix}"
        built.write(Run("1", "2025-01-31T00:00:00+00:00", results, "1", 1, degraded=(_AWKWARD,)), path)
        assert list(path.parent.iterdir()) == [path], "It must write that file, and leave no other."
        return path.read_bytes()


def _check_refusals(read: Callable[[Path], object], path: Path) -> None:
    for what in ("A missing file", "An empty file"):
        try:
            read(path)
        except BadInput as error:
            assert path.name in error.message, f"{what} must be named in the message."
        else:
            raise AssertionError(f"{what} must raise BadInput.")
        path.touch()
