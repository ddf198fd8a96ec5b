"""What the commands write: never over another kind of file, never a control character, never into git."""

import json
import re
import shutil
import subprocess

import openpyxl
import pytest

from assetmatch.api import drafts
from assetmatch.api.client import Client
from assetmatch.api.setup import init
from assetmatch.api.users import list_users
from assetmatch.cli.console import emit
from assetmatch.semantic.answer import Answer
from assetmatch.semantic.exports import as_csv, export
from assetmatch.semantic.statement import Statement
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.sheets import Column, writing_book

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
HOSTILE = "\x1b]0;title\x07\x9b2J\x7f"
CATALOG = f"table,field,field description\norders,city,City{HOSTILE}\norders,amount,Amount paid\n"


def answer(*rows):
    statement = Statement("shop", "1", "abc", caveats=(f"Late{HOSTILE}",))
    return Answer(("city", "sales"), list(rows), "SELECT 1", statement, (), False, "1")


def refuses(path, write):
    before = path.read_bytes()
    with pytest.raises(BadInput) as caught:
        write(path)
    return caught.value.rule == "bad_out" and path.read_bytes() == before


@pytest.fixture
def write_draft(tmp_path):
    workspace = Workspace.open(tmp_path)
    init(workspace)
    parsed = drafts.parse(workspace, [], ["Fields: city, amount"])
    return lambda path: drafts.export(workspace, parsed, path)


@pytest.fixture(scope="module")
def write_reports(tmp_path_factory):
    root = tmp_path_factory.mktemp("reports")
    (root / "assetmatch.yaml").write_text("models: {encoder: '', reranker: ''}")
    (root / "fields.csv").write_text(CATALOG, "utf-8")
    client = Client(root)
    client.ingest(root / "fields.csv")
    run = client.run(text=f"Orders{HOSTILE}, fields: city, amount")
    return lambda path: client.write_reports(run, path)


@pytest.mark.parametrize(
    "text",
    [
        "requirements:\n  max_cells: 5\n",
        "# Only a comment.\n",
        "version: 2\nmodels: []\n",
        "- 云仓\n",
        "a: [",
    ],
)
def test_a_draft_replaces_no_other_yaml_file(write_draft, tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    assert refuses(tmp_path / "mine.yaml", write_draft)


def test_a_draft_is_never_put_where_the_workspace_reads_its_own_files(write_draft, tmp_path):
    (tmp_path / "link.yaml").symlink_to("assetmatch.yaml")
    for name in ("assetmatch.yaml", "vocab/synonyms.yaml", "link.yaml"):
        assert refuses(tmp_path / name, write_draft)
    for name in ("structure.yaml", "models/new.yaml", "other/assetmatch.yaml"):
        with pytest.raises(BadInput):
            write_draft(tmp_path / name)
        assert not (tmp_path / name).exists()


@pytest.mark.parametrize("text", ["", "requirements:\n- text: 哪些门店亏损？\n"])
def test_a_draft_replaces_an_empty_file_or_another_draft(write_draft, tmp_path, text):
    (path := tmp_path / "draft.yaml").write_text(text, "utf-8")
    write_draft(path)
    write_draft(path)
    assert "amount" in path.read_text("utf-8")


def test_reports_and_answers_replace_only_their_own_kind(write_reports, tmp_path):
    def write_answer(path):
        return export(answer(("Leeds", 1)), path)

    for _ in range(2):
        write_reports(tmp_path / "report.xlsx")
        for name in ("rows.xlsx", "rows.csv", "rows.json"):
            write_answer(tmp_path / name)
    openpyxl.Workbook().save(tmp_path / "mine.xlsx")
    with writing_book(tmp_path / "labels.xlsx") as book:
        book.sheet("Labels", [Column("Verdict")], [["yes"]])
    for name, text in {
        "index.html": "<p>Mine",
        "fields.csv": CATALOG,
        "tables.json": '{"tables": []}',
    }.items():
        (tmp_path / name).write_text(text, "utf-8")
    for name in ("mine.xlsx", "labels.xlsx", "rows.xlsx", "index.html"):
        assert refuses(tmp_path / name, write_reports)
    for name in ("mine.xlsx", "labels.xlsx", "report.xlsx", "fields.csv", "tables.json"):
        assert refuses(tmp_path / name, write_answer)
    assert not (tmp_path / "index.xlsx").exists()


def test_rows_are_written_again_though_their_statement_was_moved(tmp_path):
    export(answer(("Leeds", 1)), tmp_path / "rows.csv")[1].unlink()
    export(answer(("York", 2)), tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_text("utf-8-sig") == "city,sales\nYork,2\n"


def test_no_file_holds_a_control_character(write_reports, tmp_path):
    hostile = answer((f"Leeds{HOSTILE}", 1))
    paths = (
        write_reports(tmp_path) + export(hostile, tmp_path / "a.csv") + export(hostile, tmp_path / "a.xlsx")
    )
    for path in paths:
        if path.suffix == ".xlsx":
            text = " ".join(
                str(cell) for s in openpyxl.load_workbook(path) for row in s.values for cell in row
            )
        else:
            text = path.read_text("utf-8")
        assert "title" in text and not CONTROL.search(text), path


def test_a_control_character_does_not_hide_a_formula():
    assert as_csv(answer(("\x1b=1+1", -2))) == "city,sales\r\n'=1+1,-2\r\n"


def test_json_keeps_control_characters_as_escapes(capsys):
    emit([{"text": f"¥{HOSTILE}"}])
    printed = capsys.readouterr().out
    assert json.loads(printed) == {"text": f"¥{HOSTILE}"} and not CONTROL.search(printed)


def seen_by_git(root):
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    listed = ["git", "ls-files", "--others", "--exclude-standard"]
    return subprocess.run(listed, cwd=root, check=True, capture_output=True, text=True).stdout.split()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
class TestGit:
    def test_init_keeps_state_and_reports_out(self, tmp_path):
        init(Workspace.open(tmp_path))
        for name in (".assetmatch/state.db", "reports/run-1.html"):
            (tmp_path / name).parent.mkdir()
            (tmp_path / name).touch()
        assert {name.split("/")[0] for name in seen_by_git(tmp_path)} == {
            ".gitignore",
            "assetmatch.yaml",
            "vocab",
        }

    def test_state_stays_out_without_init(self, tmp_path):
        (tmp_path / "fields.csv").write_text(CATALOG, "utf-8")
        Client(tmp_path).ingest(tmp_path / "fields.csv")
        assert seen_by_git(tmp_path) == ["fields.csv"]

    def test_a_draft_stays_out(self, tmp_path):
        Client(tmp_path).parse(text="Fields: city, amount")
        assert seen_by_git(tmp_path) == []

    def test_the_state_of_an_older_server_stays_out(self, tmp_path):
        (tmp_path / ".assetmatch").mkdir()
        list_users(Workspace.open(tmp_path))
        assert seen_by_git(tmp_path) == []
