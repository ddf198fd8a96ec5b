"""What a judge may decide, and what may be published, in each state of calibration."""

import json
from dataclasses import replace

import openpyxl
import pytest

from assetmatch.api import calibrations, drafts, ready, releases, runs
from assetmatch.api.catalog import ingest
from assetmatch.api.history import ingest_history
from assetmatch.api.status import status
from assetmatch.matcher.engine import retriever_for
from assetmatch.matcher.evidence.request import read_request
from assetmatch.workspace.config import config_with
from assetmatch.workspace.errors import Refused
from assetmatch.workspace.folder import CALIBRATION, RELEASE, Workspace
from tests import shop

REFUNDS = "退款台账，需要：退款单号、退款金额"


@pytest.fixture
def space(tmp_path, shop_catalog):
    workspace = Workspace.open(tmp_path)
    ingest(workspace, [str(shop_catalog)])
    return workspace


def run(space, *texts):
    return runs.run(space, drafts.parse(space, [], texts or [REFUNDS]).draft.id)


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def refusal(call, *args, **options):
    with pytest.raises(Refused) as caught:
        call(*args, **options)
    return caught.value.rule


def test_on_the_shipped_calibration_a_run_is_provisional_and_needs_a_person(space):
    (result,) = run(space).results
    assert (result.status, result.provisional) == ("supported", True)
    assert result.judge.kappa > 0.6
    assert refusal(releases.publish, space) == "provisional"
    assert refusal(releases.publish, space, approved_by="  ") == "provisional"
    assert refusal(ready.index(space).check, [], automatic=True) == "provisional"
    assert releases.publish(space, approved_by="data team").release == "1"


def test_once_calibrated_a_run_is_published_until_it_cites_what_the_catalog_lost(space, shop_gold):
    assert calibrations.calibrate(space, [shop_gold], check=True).calibration.passed
    assert space.shelf(CALIBRATION).ids() == []
    calibrations.calibrate(space, [shop_gold])
    done = run(space, REFUNDS, "病床，需要：病区、床位占用率")
    assert [result.provisional for result in done.results] == [False, False]
    assert releases.publish(space).yellow == ("r2 is unsupported.",)
    assert {"results.jsonl", "run-1.xlsx", "run-1.html"} <= set(space.shelf(RELEASE).open().manifest.files)

    tables = [{**t, "fields": [f for f in t["fields"] if f["name"] != "refund_amt"]} for t in shop.tables()]
    ingest(space, [str(write(space.root / "new.jsonl", tables))])
    assert refusal(releases.publish, space, done.id) == "out_of_date"
    assert status(space).gate == "provisional"
    assert (ready.index(space).standing.state, space.shelf(CALIBRATION).ids()) == ("calibrated", ["1", "2"])


def test_a_failed_calibration_leaves_plain_retrieval(space):
    wrong = write(space.root / "wrong.jsonl", [{**q, "tables": ["hr.employees"]} for q in shop.gold()])
    assert not calibrations.calibrate(space, [wrong]).calibration.passed
    (result,) = run(space).results
    assert (result.status, result.plans[0].tables) == ("unreviewed", ("dw.dwd_refund_di",))
    assert {each.verdict for each in result.candidates} == {None}
    assert refusal(releases.publish, space, approved_by="data team") == "unreviewed"


def test_another_judge_does_not_inherit_a_calibration(space, shop_gold):
    calibrations.calibrate(space, [shop_gold])
    other = config_with(stages={"judge": "llm"}, llm={"base_url": "http://127.0.0.1:9/v1", "model": "m"})
    assert run(replace(space, config=other)).results[0].status == "unreviewed"


def test_fewer_than_fifty_different_requirements_are_refused(space):
    repeated = write(space.root / "few.jsonl", shop.gold()[:49] * 2)
    assert refusal(calibrations.calibrate, space, [repeated]) == "too_little_gold"


def test_the_labelling_workbook_hides_verdicts_and_is_read_back_and_fitted(space, shop_gold):
    path = space.root / "labels.xlsx"
    calibrations.sample(space, drafts.parse(space, [shop_gold]).requirements, path, 55)
    book, right = openpyxl.load_workbook(path), {q["id"]: q["tables"] for q in shop.gold()}
    assert "相关,部分相关,不相关" in book.active.data_validations.dataValidation[0].formula1
    for id, _, table, _, _, label, _ in book.active.iter_rows(min_row=3):
        assert not label.value
        label.value = table.value and ("相关" if table.value in right[id.value] else "不相关")
    book.save(path)
    fitted = calibrations.calibrate(space, [path], fit=True).calibration
    assert (fitted.requirements, fitted.pairs, fitted.passed) == (55, 55 * 8, True)
    assert ready.index(space).standing.thresholds == fitted.thresholds


def test_eval_compares_two_configs(space, shop_gold):
    (other := space.root / "words.yaml").write_text("models:\n  encoder: ''\n")
    table = calibrations.compare(space, [shop_gold], [other])
    assert list(table.columns) == ["workspace", str(other)]
    assert table.loc["complete@5"].tolist() == [1, 1]


def test_history_teaches_the_teams_own_words_but_never_a_request_its_own_answer(space):
    past = [{"id": f"h{n}", "text": f"{n}月的薅羊毛情况", "tables": ["dws_coupon_1w"]} for n in range(1, 9)]
    ingest_history(space, [write(space.root / "past.jsonl", [*past, *shop.gold()])])
    assert run(space, "看看去年薅羊毛的情况").results[0].candidates[0].table == "dw.dws_coupon_1w"

    lone = write(space.root / "lone.jsonl", [{"id": "x", "text": "猫砂盆", "tables": ["hr.employees"]}])
    ingest_history(space, [lone], add=True)
    opened, (requirement,) = ready.index(space).opened, drafts.parse(space, [], ["猫砂盆"]).requirements
    request = read_request(requirement, opened.index.segmenter)
    likeness = [
        retriever_for(opened.index, opened.config, strict).history.recall(request).max()
        for strict in (False, True)
    ]
    assert likeness == [pytest.approx(1, abs=0.01), 0]


def test_without_its_models_it_runs_on_words_and_says_so_everywhere(space):
    space = replace(space, config=config_with(models={"encoder": "./no/such/model"}))
    done = run(space)
    (problem,) = done.results[0].degraded
    assert "words alone" in problem and done.results[0].plans[0].tables == ("dw.dwd_refund_di",)
    assert problem in status(space).degraded
    with pytest.raises(Refused, match="It is degraded"):
        releases.publish(space, approved_by="data team")
    assert run(space).id != done.id


def test_ctrl_c_delivers_what_is_finished_and_cannot_be_published(space):
    def interrupt(task, done, total):
        if (task, done) == ("Matching", 2):
            raise KeyboardInterrupt

    done = run(
        replace(space, progress=interrupt),
        REFUNDS,
        "用户，需要：性别、注册时间",
        "商品，需要：商品名称、品牌名称",
    )
    assert (done.interrupted, len(done.results)) == (True, 2)
    assert refusal(releases.publish, space, approved_by="data team") == "degraded"


def test_a_hidden_sheet_is_named_but_does_not_block_a_release(space):
    book = openpyxl.Workbook()
    for cell in ("所需字段", "退款单号", "退款金额"):
        book.active.append([cell])
    book.create_sheet("lists").append(["是", "否"])
    book["lists"].sheet_state = "hidden"
    book.save(space.root / "a.xlsx")
    done = runs.run(space, drafts.parse(space, [space.root / "a.xlsx"]).draft.id)
    assert done.degraded == ("a.xlsx: the hidden sheet lists was not read.",)
    assert releases.publish(space, approved_by="finance").yellow == done.degraded
