import pytest

from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.plugins import load_plugin


def opened(folder, text):
    (folder / "assetmatch.yaml").write_text(text, "utf-8")
    return Workspace.open(folder)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "review:\n  max_rounds: 2\n  treshold: 0.4\n",
            r"line 3: 'review.treshold'.*Did you mean 'threshold'",
        ),
        ("\nreveiw:\n  threshold: 0.4\n", r"line 2: 'reveiw'.*Did you mean 'review'"),
        ("review:\n  threshold: 7\n", r"line 2: 'review.threshold' cannot be 7"),
        ("sql:\n  dialect: hyve\n", r"line 2: 'sql.dialect' cannot be 'hyve'"),
        ("review:\n  threshold: 0.4\nreview:\n  max_rounds: 2\n", r"line 3: 'review' is given twice"),
        ("review: [\n", r"line 2: this is not YAML"),
        (
            "semantic:\n  warehouses:\n    main:\n      engine: oracle\n",
            r"line 4: .*Choose from duckdb, postgres",
        ),
        ("semantic:\n  warehouses:\n    main: {pth: a}\n", r"line 3: .*Did you mean 'path'"),
        (
            "llm: {retries: 9}\nserver:\n  max_waiting: many\n",
            r"line 1: 'llm.retries'.*\n.*line 3: 'server.max_waiting'",
        ),
        ("semantic: {timeout: .nan}", r"cannot be nan"),
        ("just words", r"must hold 'key: value' lines"),
    ],
)
def test_a_bad_config_names_the_file_the_line_and_the_remedy(tmp_path, text, message):
    with pytest.raises(BadInput, match=rf"assetmatch\.yaml.*{message}"):
        opened(tmp_path, text)


def test_an_empty_file_or_section_gives_the_defaults(tmp_path):
    assert opened(tmp_path, "").config == opened(tmp_path, "review:\n#  threshold: 0.4\n").config


def test_an_unknown_plug_in_lists_the_installed_ones():
    with pytest.raises(BadInput, match="Did you mean 'evidence'") as caught:
        load_plugin("judge", "evidense")
    assert {"evidence", "llm"} <= set(caught.value.allowed)


def test_a_bad_vocabulary_entry_names_its_line(tmp_path):
    (tmp_path / "synonyms.yaml").write_text("门店: [营业厅]\n会员: 顾客\n", "utf-8")
    with pytest.raises(BadInput, match=r"synonyms\.yaml, line 2: write each entry as"):
        load_vocabulary(tmp_path)
