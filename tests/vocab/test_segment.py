import pytest

from assetmatch.vocab.lexicon import translations
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter(load_vocabulary())


def keys(segmenter, text):
    return [word.key for word in segmenter.words(text)]


@pytest.mark.parametrize(
    "text", ["付款金额", "支付金額", "pay_amt", "PayAmount", "ＰＡＹ　ＡＭＴ", "payment amounts"]
)
def test_spellings_of_one_name_share_their_keys(segmenter, text):
    assert keys(segmenter, text) == keys(segmenter, "支付金额")


def test_the_workspace_vocabulary_extends_the_shipped_one(segmenter, tmp_path):
    (tmp_path / "synonyms.yaml").write_text("会员: [老铁]\n", "utf-8")
    (tmp_path / "abbreviations.yaml").write_text("zfje: 支付金额\n", "utf-8")
    (tmp_path / "terms.yaml").write_text("- 云仓直发\n", "utf-8")
    own = Segmenter(load_vocabulary(tmp_path))
    assert keys(own, "老铁") == keys(own, "用户") != keys(segmenter, "老铁")
    assert keys(own, "zfje") == keys(own, "支付金额")
    assert keys(own, "云仓直发") == ["云仓直发"]


def test_the_lexicon_goes_both_ways():
    assert translations("机场")["airport"] == 1 == translations("airports")["机场"]
