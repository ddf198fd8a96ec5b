from collections import Counter
from itertools import combinations

import pytest

from assetmatch.vocab.normalise import HAN, normalise
from assetmatch.vocab.vocabulary import load_vocabulary

SHIPPED = load_vocabulary()
GROUP = {normalise(word): group[0] for group in SHIPPED.synonyms for word in group}


def repeated(words):
    return [word for word, count in Counter(map(normalise, words)).items() if count > 1]


def test_a_word_is_in_one_synonym_group_only():
    assert repeated(word for group in SHIPPED.synonyms for word in group) == []


def test_words_that_exclude_each_other_are_never_synonyms():
    for words in SHIPPED.contrasts:
        assert len(words) > 1
        for one, other in combinations(words, 2):
            assert GROUP.get(one, one) != GROUP.get(other, other)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("会员", "customer", True),
        ("付款", "支付", True),
        ("编码", "id", True),
        ("数量", "编号", False),
        ("支付", "下单", False),
        ("次数", "人数", False),
        ("退款", "退货", False),
    ],
)
def test_groups_join_synonyms_and_part_near_misses(one, other, same):
    assert (GROUP[one] == GROUP[other]) is same


def test_an_abbreviation_expands_in_one_step():
    for short, long in SHIPPED.abbreviations.items():
        assert short.isascii() and short.isalpha() and len(short) < len(long)
        assert not SHIPPED.abbreviations.keys() & set(long.split())


def test_terms_are_distinct_chinese_words_as_the_segmenter_sees_them():
    assert repeated(SHIPPED.terms) == []
    assert [term for term in SHIPPED.terms if term != normalise(term) or not HAN.match(term)] == []


def test_a_telling_word_tells_one_subcategory():
    lists = [words for subcategories in SHIPPED.categories.values() for words in subcategories.values()]
    assert all(lists)
    assert repeated(word for words in lists for word in words) == []
