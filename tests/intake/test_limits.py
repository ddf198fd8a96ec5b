"""Every way in obeys the limits on a request's size."""

import json

import pytest

from assetmatch.api import drafts
from assetmatch.api.desk.asks import Correction, correct_draft
from assetmatch.intake.model import Wanted
from assetmatch.workspace.config import config_with
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace

SETTINGS = ["max_fields", "max_cells"]


def limited(root, setting):
    return Workspace(root, config_with(models={"encoder": ""}, requirements={setting: 40}))


def fields(count):
    return [f"Channel {number} revenue" for number in range(count)]


def sentence(count):
    return f"Channel report, fields: {', '.join(fields(count))}"


def listing(count):
    return "\n".join(["Fields:", *fields(count)])


LAYOUTS = {
    "a.jsonl": lambda count: json.dumps({"text": sentence(count)}),
    "a.yaml": lambda count: json.dumps({"requirements": [{"wanted": fields(count)}]}),
    "a.txt": sentence,
    **dict.fromkeys(("a.md", "a.csv", "a.xlsx", "a.docx"), listing),
    "a.pdf": lambda count: "\n".join(f"|{name}|" for name in ["Field", *fields(count)]),
}


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_file_past_a_limit_is_refused(tmp_path, document, name, setting):
    workspace = limited(tmp_path, setting)
    assert len(drafts.parse(workspace, [document(name, LAYOUTS[name](39))]).requirements[0].wanted) == 39
    with pytest.raises(BadInput, match=f"{name}.*requirements.{setting}"):
        drafts.parse(workspace, [document(name, LAYOUTS[name](41))])


@pytest.mark.parametrize("setting", SETTINGS)
def test_typed_text_and_corrections_are_limited_too(tmp_path, setting):
    workspace = limited(tmp_path, setting)
    draft = drafts.parse(workspace, [], [sentence(40)]).draft.id
    with pytest.raises(BadInput, match=setting):
        drafts.parse(workspace, [], [sentence(41)])
    for correction in (Correction(text=sentence(41)), Correction(wanted=tuple(map(Wanted, fields(41))))):
        with pytest.raises(BadInput, match=setting):
            correct_draft(workspace, draft, [correction])


@pytest.mark.parametrize(
    ("setting", "texts"), [("max_cells", ["orders"] * 41), ("max_fields", [sentence(30_000)])]
)
def test_a_batch_far_past_a_limit_is_refused_before_it_is_read(tmp_path, monkeypatch, setting, texts):
    monkeypatch.delattr("assetmatch.intake.jsonlines.read_sentence")
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    with pytest.raises(BadInput, match=setting):
        drafts.parse(limited(tmp_path, setting), [tmp_path / "a.jsonl"])
