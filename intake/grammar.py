"""How people ask for fields, in Chinese and in English."""

import re


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


ASKS = _words(
    r"(?:需要|想要|想看|要看|看看|查看|查询|查詢|导出|匯出|導出|输出|统计|統計|汇总|给出|列出|提供|提取|拉取"
    r"|准备|整理|报送|上报|(?<=[一-鿿])一下|展示|显示|包括|包含|涵盖|关注|关心|了解|知道|对比|监控|拿到"
    r"|给我|发我|帮我|加上|带上|附上|补上|补充|增加|添加|[再多]加上?|再补上?|改成|换成|改为|分别是"
    r"|^[一二三四]是|(?:字段|指标|维度|内容)(?:[有是为]|就)"
    r"|(?<![主重必摘概纪只])要(?:有(?![效限]))?(?![货求素点保])|(?<![查观回收试])看(?![板房护])|[拉查算加带补取导出]"
    r"(?=一?[下个份列张]|一)|(?<![访询提顾疑])问(?![题卷诊]))"
    r"(?!(?:日期|时间|时长|次数|人数|金额|数量|周期|月份|方式|状态|[数量率额方人商])(?:$|[和及与]))"
    r"|(?<!the )(?<!no-)\b(?:needs?|wants?|would like|['’]d like|requires?|send|give|get|pull|export|extract"
    r"|provide|show(?:s|ing)?|see|(?<!ing )lists?(?! price)|listing"
    r"|includ(?:e|es|ing)|contain(?:s|ing)?|cover(?:s|ing)|with|add|track|compare|looking for|interested in"
    r"|ask(?:s|ed|ing) for|have|know|keep|namely|throw in"
    r"|(?:fields|columns|metrics|measures|ones) (?:are|should be))\b"
    r"(?! (?:date|time|rate|count|id|number)\b(?! of))"
)
"""A word of asking, after which names follow."""
ADDS = _words(
    r"再加|加上|加一|加个|带上|附上|补上|补充|再补|增加|添加|还要|还需要|另外|对了|顺便|漏了|忘了|改成|换成"
    r"|改为|也要"
    r"|\b(?:also|add|p\.?s|too|as well|forgot|one more|throw in|instead)\b"
)
"""Marks an afterthought."""
FILLER = _words(
    r"(?:\s|一下|下(?=[上本各每这近最昨今去])|一?[个份张](?![人税体数])|[一两二三几][列项]|一个|这些|以下"
    r"|那个?|刚才的?|[给帮]我们?|还有|以及|[和及与](?![时格])|每[个位名条笔张家台]"
    r"|(?:the|a|an|their|its|our|his|her|each|every|both|me|us|you|just|only|also|and|plus|please|oh|ok|over"
    r"|through|to|of|is|are|some|\w+['’]s|columns? for)\s)*"
)
"""What may stand between a word of asking and the name."""
TAIL = _words(
    r"(?:[这那等][一二两三四五六七八九十几\d些]+[个项列]?|等等|等$|等(?=字段|信息|指标|数据|内容)|最近|怎么样"
    r"|如何|是多少|有多少|分别|就行|就好|就可以|就够|即可|都要|也要|也加|也带|也给|都给|都得|给我|发我|发给"
    r"|的?(?:数据|情况|趋势|变化)$|的(?:明细|报表|统计|对比)$|字段$|[吗呢吧啊哈呀么]$|一起|拉一下|导一下"
    r"|导出来|加上|带上).*"
    r"|\s(?:(?:for|in|to|from|over|on|at|across|during|into|of|against) "
    r"(?:the|each|every|everyone|all|our|my|last|this|that|these|those|an?|us|me|it|them|(?-i:[A-Z][a-z]+$)"
    r"|\d+)\b"
    r"|(?:please|so|since|because|if|when|that|which|too|as|would|will|should|is|are|was|were|going|thanks"
    r"|instead|etc|though|side by side|broken|split|grouped)\b|by\s|columns?$|fields?$|figures$).*"
)
"""Where a name has ended and the sentence goes on."""
ASKS_AFTER = _words(
    r"就行|就好|就可以|就够|即可|都要|也要|也加|也带|也给|给我|发我|拉一下|导一下|导出来|加上$|带上$|\b"
    r"(?:too|as well)\b|would (?:be|help)|(?:is|are) (?:needed|required)"
)
"""Asks for the names before it."""
BY = _words(
    r"(?:按照?|(?<![部积评得区百划])分(?![析别类数钟布配组公]))(?P<zh>[^，,。按]{2,30}?)(?:[这两三个]*维度)?"
    r"(?:来|进行|分别)?"
    r"(?:统计|汇总|分组|拆分|拆开|细分|给出|列出|展示|输出|导出|查看|看|出(?![库院生发货勤])|拆|分$|维度$)"
    r"|\bby (?P<en>(?!the end|end of|tomorrow|next|\w+day\b|then)[^.;:]{2,80}?)"
    r"(?=$|[.;:]| (?:for|in|over|since|with|please|so|showing)\b|, (?:with|please|showing|i|we)\b)"
)
"""A breakdown, whose dimensions are wanted too."""
PREPOSITION = _words(r" (?:for|in|from|across|during|at|on|who|where) ")
ANOTHER = _words(
    r"第[一二三四五六七八九][个份张件块是，,、：:]|另一[个份张件]|还有一[个份张件](?:需求|表|事|报表)"
    r"|其[一二三][，,是]|[一二三四]是|(?:first|second|third|fourth)(?:ly)?[,:]|separately\b"
    r"|(?:a|the|my) (?:second|third|other|separate) (?:\w+ )?(?:request|report|extract|one|file|pull)"
)
"""Opens a separate request."""
SPLIT = _words(r"\b(?:broken down|split|grouped|cut|sliced)\b")
REFUSES = _words(
    r"不需要|不要|不用|无需|不必|不看|去掉|删掉|去除|(?<![级类性区分识个差特组别])别[放给要加带]|请勿|先不"
    r"|暂不"
    r"|\b(?:don['’]?t|do not|no longer|no need for|not)"
    r"(?: (?:need(?:ed)?|want|bother with|include|send|worry about|required|interested in|necessary))"
    r"|\bno need for\b"
    r"|\b(?:drop|remove|scrap|scratch|forget(?: about)?|leave out|skip|ignore)\b(?! (?:rate|count|date|time))"
)
SWAP = _words(
    r"把?(?P<zh>[^，,]{2,15}?)(?:改成|换成|改为)|\b(?:replace|swap) (?P<en>.{2,40}?) (?=with|for)"
    r"|\binstead of (?P<old>[^,]{2,40})"
)
NO_NAME = _words(
    r"(?:一?[个份张]?(?:数据?|表格?|报表|明细|名单|清单|字段|指标|东西)|"
    r"(?:one |new |quick |single |following |same )*"
    r"(?:data|numbers?|figures?|sheet|spreadsheet|page|view|summary|overview|report|list|table|file|extract|export|columns?|fields?"
    r"|things?|rows?|lines?|it|this|that|them|these|look|breakdown|following))"
    r"|(?:用于|用来|为了|以便|方便|能不能|能否|可以|可否|能给|有没有|麻烦|谢谢|辛苦).*|.*[底末内之周一二三四五日号班]前|.*"
    r"(?:[我你他她您咱请吗]|\b(?:i|we|you|they|it|he|she|me|us|could|can|would)\b).*"
)
"""Words that stand where a name does, and name nothing."""
SENTENCE = re.compile(r"[。！？!?\n]|(?<!\b[A-Za-z])(?<!\bno)(?<!\bavg)\.(?=\s|$)", re.IGNORECASE)
QUESTION = _words(
    r"\s*(?:what|which|who|whose|how|(?:when|where) (?:is|are|was|were|do|does|did)|among)\b(?! (?:i|we) )|.*"
    r"(?:哪|什么|谁)"
)
