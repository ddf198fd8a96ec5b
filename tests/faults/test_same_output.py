"""The same input gives the same bytes, in another folder, at another time and with another hash seed."""

import shutil

from tests.faults import forked, stock
from tests.faults.writing import slow


def everything(root, command):
    printed = []

    def recorded(*args):
        printed.append(command(*args).out)

    stock.stock(root, recorded)
    recorded(root, "run", "staff.csv", "gold/shop.jsonl", "--annotate")
    recorded(root, "query", "shop", stock.QUESTION, "--out", "sales.xlsx")
    recorded(root, "model", "export", "shop", "--out", "osi.json")
    recorded(root, "model", "draft", "staff", "hr.employees", "hr.departments")
    recorded(root, "calibrate", "sample", "gold/shop.jsonl", "--count", 5)
    recorded(root, "search", "金额")
    # The query log is a record of when.
    paths = (path for path in root.rglob("*") if path.is_file() and path.name != "state.db")
    return printed, {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


@slow
def test_two_workspaces_made_from_the_same_input_are_the_same(stocked, tmp_path):
    # An approval, with its time, is an input.
    derived = shutil.ignore_patterns(".assetmatch", "calibrations", "releases", "reports")
    made = []
    for seed in ("1", "2"):
        with forked.commands(PYTHONHASHSEED=seed) as command:
            made.append(everything(shutil.copytree(stocked, tmp_path / seed, ignore=derived), command))
    (printed, files), (printed_again, files_again) = made
    assert [name for name in files | files_again if files.get(name) != files_again.get(name)] == []
    assert printed == printed_again
