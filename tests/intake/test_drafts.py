import io
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from assetmatch.api import drafts
from assetmatch.cli.confirm import confirm
from assetmatch.intake.model import Filter
from assetmatch.intake.stored import read_requirements
from assetmatch.workspace.errors import BadInput

EXAMPLES = Path(__file__).parent / "examples"
LINE = "门店日报，需要：日期、门店名称、支付金额"


def names(parsed):
    return [[field.name for field in one.wanted] for one in parsed.requirements]


def test_ids_are_unique_and_given_ones_are_kept(workspace, tmp_path):
    lines = ['{"text": "a?"}', '{"id": "r1", "text": " b? ", "wanted": 1}', '{"id": 7, "text": "c?"}']
    lines.append('{"id": 7, "text": "d?"}')
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    parsed = drafts.parse(workspace, [tmp_path / "a.jsonl"], [LINE])
    assert [one.id for one in parsed.requirements] == ["r2", "r1", "7", "7-2", "r3"]
    assert parsed.requirements[1].text == " b? "
    assert read_requirements(parsed.draft) == parsed.requirements


def test_a_draft_is_reused_until_its_input_changes(workspace, document):
    path = document("a.txt", LINE)
    first = drafts.parse(workspace, [path])
    assert drafts.parse(workspace, [path]) == first
    assert drafts.parse(workspace, [document("a.txt", LINE + "、毛利")]).draft.id == "2"


def test_a_folder_with_an_unreadable_file_does_the_rest_and_reports_it_each_time(workspace, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    shutil.copy(EXAMPLES / "01_members.xlsx", folder)
    for name in ("broken.xlsx", "~$01_members.xlsx", "film.mp4"):
        (folder / name).write_text("x")
    for _ in range(2):
        parsed = drafts.parse(workspace, [folder])
        assert (parsed.draft.id, len(parsed.requirements)) == ("1", 1)
        assert ["broken.xlsx" in failure.message for failure in parsed.failures] == [True]
        assert [Path(one.where).name for one in parsed.skipped if "," not in one.where] == ["film.mp4"]


def test_nothing_is_stored_if_nothing_could_be_read(workspace, tmp_path):
    with pytest.raises(BadInput, match=r"missing\.xlsx"):
        drafts.parse(workspace, [tmp_path / "missing.xlsx"])
    assert not workspace.state.exists()


@pytest.mark.parametrize("name", ["01_members.xlsx", "21_emergency.docx", "22_battle_pass.md"])
def test_standard_input_reads_as_the_file_does(workspace, monkeypatch, name):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO((EXAMPLES / name).read_bytes())))
    assert names(drafts.parse(workspace, [Path("-")])) == names(drafts.parse(workspace, [EXAMPLES / name]))


def test_the_draft_file_reads_back_unchanged(workspace, tmp_path):
    inputs = [EXAMPLES / name for name in ("15_inbox.xlsx", "16_suppliers.xlsx", "09_weekly_sales.xlsx")]
    parsed = drafts.parse(workspace, inputs, ["Fields: no, 007, null", "哪些门店亏损？不要ODS层"])
    drafts.export(workspace, parsed, tmp_path / "draft.yaml")
    again = drafts.parse(workspace, [tmp_path / "draft.yaml"]).requirements
    assert again[-1] == parsed.requirements[-1]
    assert [replace(one, text="") for one in again] == [replace(one, text="") for one in parsed.requirements]


def test_a_field_deleted_from_the_draft_file_is_gone_from_the_text_too(workspace, tmp_path):
    path = tmp_path / "draft.yaml"
    drafts.export(workspace, drafts.parse(workspace, [], [LINE]), path)
    path.write_text(path.read_text(encoding="utf-8").replace("{name: 门店名称}", "城市"), encoding="utf-8")
    parsed = drafts.parse(workspace, [path])
    assert names(parsed) == [["日期", "城市", "支付金额"]]
    assert parsed.requirements[0].text == "门店日报：日期、城市、支付金额"


def test_a_mistake_in_the_draft_file_is_named_with_its_line(workspace, tmp_path):
    (tmp_path / "draft.yaml").write_text("requirements:\n- title: a\n  wantd: [b]\n")
    with pytest.raises(BadInput, match="line 3: 'wantd'"):
        drafts.parse(workspace, [tmp_path / "draft.yaml"])


def test_corrections_are_stored_as_a_new_draft(workspace, monkeypatch, capsys):
    parsed = drafts.parse(workspace, [], [LINE, "哪些门店亏损？", "会员数是多少？"])
    typed = ["-1", "?支付金额", "1=门店编号", "+毛利、城市", "-9", "blah", "不要ODS层", "", "skip", ""]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
    confirmed = confirm(workspace, parsed)
    first, last = read_requirements(confirmed.draft)
    assert (first.text, last) == ("门店日报：门店编号、支付金额、毛利、城市", parsed.requirements[2])
    assert [field.required for field in first.wanted] == [True, False, True, True]
    assert Filter("layer", ("ODS",), exclude=True) in first.filters
    printed = capsys.readouterr()
    assert not printed.out and "no field '9'" in printed.err and "not understood" in printed.err


def test_a_draft_is_confirmed_only_by_an_answer(workspace, monkeypatch):
    parsed = drafts.parse(workspace, [], [LINE, LINE])
    monkeypatch.setattr("sys.stdin", io.StringIO("all\n"))
    assert confirm(workspace, parsed) == parsed
    with pytest.raises(BadInput, match="not confirmed"):
        confirm(workspace, parsed)


def test_the_command_prints_the_contract_and_exits_2_for_an_unreadable_file(cli):
    line, error = cli.json("parse", "missing.txt", "--text", LINE, code=2)
    assert {"id": "r1", "title": "门店日报", "text": LINE}.items() <= line.items()
    assert {"name", "required", "source"} <= line["wanted"][0].keys()
    assert line["filters"] == [{"facet": "period", "values": ["day"], "exclude": False, "inferred": True}]
    assert error["error"]["rule"] == "unreadable_file"
