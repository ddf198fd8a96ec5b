"""Words that shape a request and name no data."""

_GRAMMAR = """
a an the of in on at to for from by with without within into as and or nor but not no if than then so
is are was were be been being am do does did done has have had having can could will would shall should
may might must it its they them their theirs he him his she her we us our you your i me my s t there here
this that these those what which who whom whose where when why how each every all any some both either
also only just ever never still please about among between per over under out up
的 地 得 了 着 过 吗 呢 吧 啊 呀 么 嘛 哦 是 有 在 和 与 及 以及 或 或者 并 并且 且 而 而且
但 但是 都 也 还 就 才 又 再 把 被 让
给 对 对于 从 向 往 于 以 为 按 按照 由 所 之 其 其中 该 此 这 那 这个 那个 这些 那些 这里 那里
它 他 她 它们 他们 她们 我 我们
你 你们 您 请 请问 帮 帮忙 帮我 一下 下 个 些 一个 一些 每 每个 每位 每种 各 各个 所有 全部 哪
哪个 哪些 哪位 哪家 哪里 哪儿 谁
什么 啥 怎么 怎样 怎么样 如何 多少 几 几个 没有 没 不 未 中 里 上 等 想 要 能 可以 会 到 来 去
叫 分别 一共 总共 共 还有 有没有
"""
_OPERATORS = """
list show give find return tell display provide get calculate compute state identify indicate write want
need know see order sort sorted ordered ascending descending alphabetical alphabetically distinct different
unique many much more most less least fewer fewest greater greatest larger largest smaller smallest higher
highest lower lowest top first last average mean total sum count number maximum minimum percentage ratio
difference times one two three four five ten named called corresponding respective information details along
列出 显示 展示 给出 找出 查找 查询 查 查看 看 看看 看下 查下 告诉 知道 了解 返回 统计 计算 算 筛选
罗列 找 找到 提供 需要 排序
排列 升序 降序 不同 最 最多 最少 最高 最低 最大 最小 大于 小于 超过 高于 低于 多于 少于 等于 至少
以上 以下 平均 总 前 信息 情况
数据 对应 相应 相关 名为 属于 现在 目前 今年 去年 前年 报表 报告 分析 看板
"""

GRAMMAR = frozenset(_GRAMMAR.split())
"""Dropped from a request."""
OPERATORS = frozenset(_OPERATORS.split())
"""Kept, since a table can be called `order` or `show`, but never reported as a missing field."""
