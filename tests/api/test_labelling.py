import pytest

from assetmatch.api import BadInput, Requirement, Workspace, labelling, ready
from assetmatch.api.catalog import ingest
from assetmatch.api.users import User


def test_a_cut_off_file_of_labels_is_named_and_not_written_over(tmp_path, shop_catalog):
    (tmp_path / "assetmatch.yaml").write_text('models: {encoder: ""}')
    space = Workspace.open(tmp_path)
    ingest(space, [str(shop_catalog)])
    prepared = ready.index(space)
    labelling.add_cases(space, [Requirement("r1", "退款金额")], prepared)
    (case,) = labelling.overview(space, prepared).cases
    labelling.label(space, User("ada"), case.id, {one.table: "partial" for one in case.tables})
    path = tmp_path / labelling.GOLD_FILE
    path.parent.mkdir()
    path.write_text('{"id": "older", "te')
    with pytest.raises(BadInput, match=path.name):
        labelling.measure(space, whole_folder=False)
    assert path.read_text() == '{"id": "older", "te'
