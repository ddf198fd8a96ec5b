"""The words that shape a question. None may change a number unless the reader acts on it."""

from assetmatch.semantic.questions.windows import UNITS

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
    "is": "is|are|equals|equal to|being|=|:|为|是|等于|属于",
    "having": """with|having|has|have|had|containing|contain|contains|at least one|with any|that include|
        which include|includes|with one or more|含|含有|包含|有|至少|至少有|一条|一行|一个|带有""",
    "only": """only|just|limited to|restricted to|filtered to|limit to|只看|仅看|仅|只|仅限|限于|限定|
        限定为|只统计|只要|只算""",
    "not": """not|not equal to|excluding|exclude|except|except for|leaving out|other than|without|outside|
        non|non-|apart from|but not|!=|<>|leave out|omitting|不含|不包括|不包含|排除|除去|剔除|去掉|非|
        不是|不为|不等于|不在|不属于|不算|不看""",
    "except": "除|除了",
    "aside": "excluded|以外|之外|外|除外",
    "by": """by|per|each|every|across|for each|for every|in each|by each|of each|broken down by|split by|
        grouped by|split out by|broken out by|按|按照|各|各个|每|每个|每一|每种|分|不同|逐|分别按""",
    "and": "and|&|as well as|next to|alongside|together with|along with|和|与|及|以及|且|并且|并|跟",
    "comma": ",|;|、",
    "or": "or|或|或者",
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
_MEANINGS = {
    ("top", "desc"): "top|前",
    ("top", "asc"): "bottom|后|倒数",
    ("most", "desc"): "highest|largest|biggest|greatest|most|最高|最多|最大",
    ("most", "asc"): "lowest|smallest|least|fewest|最低|最少|最小",
    ("direction", "desc"): """descending|desc|in descending order|highest first|largest first|high to low|
        from high to low|降序|从高到低|从大到小|由高到低""",
    ("direction", "asc"): """ascending|asc|in ascending order|lowest first|smallest first|low to high|
        from low to high|升序|从低到高|从小到大|由低到高""",
    ("grain", "day"): "daily|day by day",
    ("grain", "week"): "weekly|week by week|周度",
    ("grain", "month"): "monthly|month by month|月度",
    ("grain", "quarter"): "quarterly|quarter by quarter",
    ("grain", "year"): "yearly|annual|annually|year by year|年度",
    ("unit", "day"): "days|日期",
    ("unit", "week"): "weeks",
    ("unit", "month"): "months|月份",
    ("unit", "quarter"): "quarters|季",
    ("unit", "year"): "years|年份",
}

WORDS: dict[str, tuple[str, str]] = {
    **{word.strip(): (kind, "") for kind, words in _PHRASES.items() for word in words.split("|")},
    **{word.strip(): meaning for meaning, words in _MEANINGS.items() for word in words.split("|")},
    **{word: ("unit", unit) for word, unit in UNITS.items()},
}
"""Each phrase's kind and, for some kinds, its meaning."""
