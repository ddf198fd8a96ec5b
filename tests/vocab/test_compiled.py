import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.vocab.chinese import ChineseWords, jieba
from assetmatch.vocab.compiled import Compiled

OWN = ["客单价", "加购人数"]
PIECES = [*OWN, *"各门店的支付金额和退款率", "中华人民共和国", "研究生", "命", "龘"]


@pytest.fixture(scope="module")
def whole():
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    for word in OWN:
        tokenizer.add_word(word)
    return tokenizer


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join))
def test_text_is_cut_as_with_the_whole_dictionary(whole, text):
    assert ChineseWords(OWN).cut(text) == whole.lcut(text)
    assert ChineseWords(OWN).frequency(text[:2]) == whole.FREQ.get(text[:2], 0)


@pytest.mark.parametrize("kept", [0, 50, 6000])
def test_a_dictionary_that_was_cut_short_is_compiled_again(tmp_path, monkeypatch, kept):
    def fill(database):
        database.execute("CREATE TABLE numbers (number)")
        database.executemany("INSERT INTO numbers VALUES (?)", zip(range(5000)))

    monkeypatch.setenv("ASSETMATCH_CACHE", str(tmp_path / "缓存 #1"))
    assert Compiled("n.sqlite", fill).rows("SELECT count(*) FROM numbers") == [(5000,)]
    os.truncate(tmp_path / "缓存 #1" / "n.sqlite", kept)
    assert Compiled("n.sqlite", fill).rows("SELECT count(*) FROM numbers") == [(5000,)]
