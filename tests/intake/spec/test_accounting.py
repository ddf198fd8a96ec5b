"""Requests put together from parts, each with a word that must be found again in the spec."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.intake.spec.brief import spec_of

CHINESE = {
    "openings": ["", "帮我看下", "麻烦统计一下", "想知道"],
    "windows": ["", "上个月", "最近7天"],
    "requests": [
        "各{0}的{1}金额",
        "每个{0}卖了多少{1}",
        "{0}的{1}金额和{2}数量",
        "{1}金额最高的5个{0}",
        "哪些{0}没有{1}",
        "{0}清单：{1}名称、{2}编号",
    ],
    "additions": [
        "",
        "，{3}不算",
        "，只看{3}的",
        "，按{3}分一下",
        "，{3}也算",
        "，带上{3}名称",
        "，按{3}时间算",
    ],
    "words": ["苹果", "钢材", "轮胎", "茶叶"],
}
ENGLISH = {
    "openings": ["", "Please show ", "Can you send me ", "I need "],
    "windows": [""],
    "requests": [
        "{1} revenue by {0} for last month",
        "how many {1}s each {0} sold",
        "the top 5 {0}s by {1} revenue",
        "the {0}s with no {1}, with their {2} and name",
        "how much we spent on {1} per {0}",
        "{0} report: {1} name, {2} total",
    ],
    "additions": [
        "",
        ", excluding {3}s",
        ". {3}s only",
        ", split by {3}",
        ", including {3}s",
        ". Sort by {3}",
    ],
    "words": ["kayak", "walnut", "tractor", "violin"],
}


@st.composite
def requests(draw):
    parts = draw(st.sampled_from([CHINESE, ENGLISH]))
    names = ("openings", "windows", "requests", "additions", "additions")
    words = draw(st.permutations(parts["words"]))
    text = "".join(draw(st.sampled_from(parts[name])) for name in names).format(*words)
    return text, [word for word in words if word in text]


@settings(max_examples=600, derandomize=True, deadline=None)
@given(requests())
def test_no_content_word_is_lost_or_taken_for_chatter(request):
    text, words = request
    spec = msgspec.structs.replace(spec_of(text), chatter=())
    held = msgspec.json.encode(spec).decode()
    assert [word for word in words if word not in held] == []


SCRAPS = [
    *"的了各按和、，（）：=没是算占分⏎",
    *("每个", "多少", "不含", "只看", "前3", "最高", "上个月", "订单", "金额", "哪个", "超过5"),
    *(
        f"{word} "
        for word in ("how many", "what", "by", "each", "with", "and", "top 3", "most", "only", "no")
    ),
    *(f"{word} " for word in ("orders", "revenue", "is", "of", "last month", "Rome", "date", ",", "'s", "5")),
]


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join))
def test_any_jumble_of_words_gives_items_that_have_words(text):
    assert all(item.words.strip() and item.name for item in spec_of(text.replace("⏎", "\n")).items)
