import json

import pytest

from assetmatch.intake.model import Filter
from assetmatch.intake.parser import AutoParser
from assetmatch.workspace.config import config_with
from assetmatch.workspace.folder import Workspace
from tests.workspace.llm_server import says, serving

LAYOUT = "层级|DWS\n\n字段|说明\n订单号|\n支付金额|含税\n下单时间|"


def parse(path, server, **requirements):
    config = config_with(llm=server.settings, requirements=requirements)
    return AutoParser(Workspace(path.parent, config)).parse(path)


def test_the_llm_decides_but_cannot_invent_a_field_or_a_filter(document):
    wanted = [{"name": "支付金额", "place": "Z9", "required": False}, {"name": "利润"}]
    reply = json.dumps({"requirements": [{"wanted": wanted, "tables": ["层级：DWS", "数据域：财务"]}]})
    with serving(says(f"```json\n{reply}\n```")) as server:
        reading = parse(document("a.csv", LAYOUT), server)
    (one,) = reading.requirements
    assert [(field.name, field.required, field.source) for field in one.wanted] == [("支付金额", False, "A5")]
    assert (one.filters, one.degraded) == ((Filter("layer", ("DWS",)),), ())
    assert "利润" in reading.skipped[0].why


@pytest.mark.parametrize("answer", [says("Sure!"), says('{"requirements": []}'), (400, {})])
def test_a_failed_llm_is_named_and_the_document_is_still_read(document, answer):
    with serving(answer) as server:
        (one,) = parse(document("a.csv", LAYOUT), server).requirements
    assert len(one.wanted) == 3 and "without the LLM" in one.degraded[0]


def test_the_examples_can_be_replaced_and_the_llm_turned_off(document):
    path = document("a.csv", LAYOUT)
    document("own.yaml", "- document: our own form\n  answer: {requirements: [{wanted: [{name: form}]}]}")
    with serving(says("{}")) as server:
        parse(path, server, examples="own.yaml")
        parse(path, server, use_llm=False)
    ((_, request),) = server.requests
    system, user = (message["content"] for message in request["messages"])
    assert "our own form" in system and "Churn" not in system
    assert "[A5] 支付金额 | [B5] 含税" in user
