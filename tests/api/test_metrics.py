from assetmatch.api import drafts, models, runs
from assetmatch.api.setup import init
from assetmatch.workspace.folder import Workspace


def test_a_published_metric_is_answered_with_its_owner_and_the_other_fields_are_still_found(tmp_path):
    init(Workspace.open(tmp_path), "tpch")
    space = Workspace.open(tmp_path)
    models.publish_model(space, "tpch")
    draft = drafts.parse(space, [], ["Sales report. Fields: revenue, order priority"]).draft
    (result,) = runs.run(space, draft.id).results
    assert (result.status, [wanted.name for wanted in result.wanted]) == (
        "supported",
        ["revenue", "order priority"],
    )
    assert [(metric.code, metric.owner) for metric in result.metrics] == [("revenue", "sales-analytics")]
    assert "main.orders.o_orderpriority" in [field.field for field in result.plans[0].fields]
