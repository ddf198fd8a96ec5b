from assetmatch.api import drafts, runs
from assetmatch.api.setup import init
from assetmatch.workspace.folder import Workspace


def test_the_example_shows_each_kind_of_answer(tmp_path):
    space = Workspace.open(tmp_path)
    init(space, "retail")
    names = "store-sales.xlsx", "user-tiers.xlsx", "refund-losses.xlsx", "hospital-beds.txt"
    draft = drafts.parse(space, [tmp_path / "requirements" / name for name in names]).draft
    supported, corrected, partial, unsupported = runs.run(space, draft.id).results

    assert (supported.status, supported.plans[0].tables) == (
        "supported",
        ("trade.dws_store_order_1d", "location.dim_store_df"),
    )
    assert (corrected.status, corrected.plans[0].tables) == ("supported", ("trade.tag_user_order",))
    assert "relax_filter" in [step.action for step in corrected.audit]
    assert (partial.status, partial.plans[0].missing) == ("partial", ("二次销售折损率",))
    assert (unsupported.status, unsupported.plans) == ("unsupported", ())
