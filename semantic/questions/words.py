"""The words that shape a question. None may change a number unless the reader acts on it."""

from assetmatch.intake.spec.cues import cue_words
from assetmatch.intake.spec.periods import GRAINS, UNIT_NOUNS
from assetmatch.intake.spec.rankings import CUTS, SUPERLATIVES, directions

_PHRASES = {
    "filler": """what|what was|what were|what is|what are|how much|show|show me|give me|list|get|
        tell me|please|our|we|did|i want|i need|can you|?|.|!|(|)|breakdown|。|多少|是多少|有多少|为多少|
        是什么|请|请问|帮我|给我|我想|看|看看|查|查询|查看|查一下|一下|统计|计算|列出|给出|显示|拆分|分组|
        汇总|划分|分拆|展示|情况|呢|是哪些|有哪些|是哪个|是怎样的|如何|数据|展开|细分|看一下""",
    "link": """the|a|an|in|of|on|during|at|was|were|that|who|where|whose|when|located|based|sold|placed|
        bought|purchased|supplied|within|via|using|coming|made|的|在|中|里|内|其中|对|来自|位于|购买|
        购买了|买过|卖给|销售给|售给|供应|供货|销往|售往|使用|采用|通过|经|下的""",
    "for": "for|among",
    "from": "from|to|从|向",
    "having": """with|having|has|have|had|containing|contain|contains|at least one|with any|that include|
        which include|includes|with one or more|含|含有|包含|有|至少|至少有|一条|一行|一个|带有""",
    "except": "除|除了",
    "by": """by|per|each|every|across|for each|for every|in each|by each|of each|broken down by|split by|
        grouped by|split out by|broken out by|按|按照|各|各个|每|每个|每一|每种|分|不同|逐|分别按""",
    "and": "next to|alongside",
    "is": ":",
    "comma": ",|;|、",
    "both": "both|两者|两者都|都|二者都",
    "separately": "respectively|分别|分别是多少|各是多少",
    "total": "total|overall|总|合计",
    "pairs": "pairs|pair|combinations|combination|组合",
    "counter": "个|名|位|种|大",
    "which": "which|哪个|哪些|哪|哪种",
    "sort": "sorted|sorted by|sort by|ordered by|order by|ranked by|排序|排列|排名",
}
VERBS = ("sold", "placed", "bought", "purchased", "supplied", "made")
"""Links that, before a window, may name another date than the metric's own."""
_CONDITIONS = {
    # A word that may stand on either side of its value is read as standing before it.
    "aside": cue_words("exclude_after"),
    "not": cue_words("exclude_before") + cue_words("is_not"),
    # In 只含 AIR 明细的订单, 含 is the verb, and must be read by itself.
    "only": [word for word in cue_words("only") if not word.endswith("含")],
    "is": cue_words("is"),
    "or": cue_words("or"),
    "and": cue_words("and"),
}
_WAYS = {True: "desc", False: "asc"}

WORDS: dict[str, tuple[str, str]] = {
    **{word: (kind, "") for kind, words in _CONDITIONS.items() for word in words},
    **{word.strip(): (kind, "") for kind, words in _PHRASES.items() for word in words.split("|")},
    **{word: ("top", way) for descending, way in _WAYS.items() for word in CUTS[descending]},
    **{word: ("most", way) for descending, way in _WAYS.items() for word in SUPERLATIVES[descending]},
    **{word: ("direction", way) for descending, way in _WAYS.items() for word in directions(descending)},
    **{word: ("grain", unit) for word, unit in GRAINS.items()},
    **{word: ("unit", unit) for word, unit in UNIT_NOUNS.items()},
}
"""Each phrase's kind and, for some kinds, its meaning."""
