import re

import pytest

from assetmatch.intake.spec.numerals import NUMBER, number

VALUES = {
    0: ["0", "zero", "零"],
    0.3: ["30%", "30 percent", "百分之三十", "0.30", "零点三"],
    2: ["两", "Two"],
    12: ["a dozen", "十二", "twelve"],
    14: ["十四", "fourteen"],
    25: ["twenty-five", "Twenty five", "二十五"],
    90: ["九十", "ninety"],
    105: ["一百零五", "one hundred and five"],
    120: ["一百二十", "一百二", "a hundred twenty"],
    1200.5: ["1,200.5"],
    2000: ["2k", "2K", "两千", "2千", "two thousand"],
    10005: ["一万零五"],
    15000: ["一万五", "1.5万", "1.5w", "一点五万", "一万五千"],
    100000: ["10万", "十万", "one hundred thousand"],
    1500000: ["1.5 million", "1.5M", "一百五十万", "1,500,000"],
    8000000: ["800万", "8百万", "八百万"],
    120000000: ["1.2亿", "一亿两千万", "0.12bn"],
}


@pytest.mark.parametrize(("text", "value"), [(text, value) for value in VALUES for text in VALUES[value]])
def test_a_number_is_matched_whole_and_read(text, value):
    assert re.findall(NUMBER, text) == [text]
    assert (number(text), type(number(text))) == (value, type(value))


@pytest.mark.parametrize(
    ("text", "found"),
    [("someone often", []), ("5kg", ["5"]), ("5千克", ["5"]), ("1,7,30", ["1", "7", "30"]), ("两三个", [])],
)
def test_a_number_ends_where_its_word_does(text, found):
    assert re.findall(NUMBER, text) == found


@pytest.mark.parametrize("text", ["", "many", "几"])
def test_other_text_is_no_number(text):
    with pytest.raises(ValueError, match="not a number"):
        number(text)
