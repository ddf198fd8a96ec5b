from string import Formatter

import pytest

from assetmatch.workspace import degraded
from assetmatch.workspace.degraded import HIDDEN_SHEET, WITHOUT_LLM, Sentence, in_language, is_harmless

SENTENCES = {name: one for name, one in vars(degraded).items() if isinstance(one, Sentence)}


@pytest.mark.parametrize("name", SENTENCES)
def test_each_sentence_is_said_in_chinese_with_its_values(name):
    sentence = SENTENCES[name]
    values = {key: f"<{{{key}}}>" for _, key, _, _ in Formatter().parse(sentence.english) if key}
    text = sentence(**values)
    assert in_language(text, "en") == text
    assert in_language(text, "zh") == sentence.chinese.format(**values)
    assert all(value in in_language(text, "zh") for value in values.values())


def test_only_what_the_user_hid_is_harmless():
    hidden = HIDDEN_SHEET(file="a.xlsx", sheet="lists")
    assert is_harmless(hidden)
    assert not is_harmless(WITHOUT_LLM(cause=hidden)) and not is_harmless("Something else failed.")
