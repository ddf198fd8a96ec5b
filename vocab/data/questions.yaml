# The small words of a question to a released model. Those of conditions are in conditions.yaml.

# Each word has one kind. A filler is dropped, and a link needs no place of its own.
kinds:
  filler: [what, what was, what were, what is, what are, how much, show, show me, give me, list, get, tell me, please,
    our, we, did, i want, i need, can you, are there, were there, "?", ., "!", (, ), breakdown, 。, 多少, 是多少, 有多少, 为多少, 是什么, 请, 请问,
    帮我, 给我, 我想, 看, 看看, 查, 查询, 查看, 查一下, 一下, 统计, 计算, 列出, 给出, 显示, 拆分, 分组, 汇总, 划分, 分拆, 展示, 情况, 呢,
    是哪些, 有哪些, 是哪个, 是怎样的, 如何, 数据, 展开, 细分, 看一下]
  link: [the, a, an, in, of, "on", during, at, was, were, that, who, where, whose, when, located, based, sold, placed,
    bought, purchased, supplied, within, via, using, coming, made, 的, 在, 中, 里, 内, 其中, 对, 来自, 位于, 购买, 购买了,
    买过, 卖给, 销售给, 售给, 供应, 供货, 销往, 售往, 使用, 采用, 通过, 经, 下的]
  for: [for, among]
  from: [from, to, 从, 向]
  having: [with, having, has, have, had, containing, contain, contains, at least one, with any, that include,
    which include, includes, with one or more, 含, 含有, 包含, 有, 至少, 至少有, 一条, 一行, 一个, 带有]
  except: [除, 除了]
  by: [by, per, each, every, across, for each, for every, in each, by each, of each, broken down by, split by,
    grouped by, split out by, broken out by, 按, 按照, 各, 各个, 每, 每个, 每一, 每种, 分, 不同, 逐, 分别按]
  and: [next to, alongside]
  is: [":"]
  comma: [",", ;, 、]
  both: [both, 两者, 两者都, 都, 二者都]
  separately: [respectively, 分别, 分别是多少, 各是多少]
  total: [total, overall, 总, 合计]
  pairs: [pairs, pair, combinations, combination, 组合]
  counter: [个, 名, 位, 种, 大]
  which: [which, 哪个, 哪些, 哪, 哪种]
  sort: [sorted, sorted by, sort by, ordered by, order by, ranked by, 排序, 排列, 排名]
  # Never placed. Without them, "least" and "most" would rank.
  unknown: [at least, at most, 至多]

# They say how a metric is aggregated, and are read only beside one that is defined so.
aggregates:
  count: [how many, number of, count, 总数, 数量, 个数, 笔数, 多少个, 多少笔, 有多少个, 有多少笔, 共有多少个, 共有多少笔,
    一共有多少个, 一共有多少笔, 总共有多少个, 总共有多少笔]
  distinct: [distinct, unique, 去重]
  total: [total, in total, 合计, 总计, 共计, 一共, 总共, 共有, 一共有, 总共有, 共有多少, 一共有多少, 总共有多少]
  sum: [sum, 总和, 求和, 之和]
  amount: [总额]
  avg: [average, avg, mean, 平均, 平均值, 均值]
  median: [median, 中位数]
  max: [max, maximum, 最大值]
  min: [min, minimum, 最小值]

# What some of those words say besides, and words that are only looked for in a refusal or a name.
senses:
  # Before a window, they may name another date than the metric's own.
  event: [sold, placed, bought, purchased, supplied, made]
  past_participle: [paid, sent, won, lost, sold, shipped, made, done, withdrawn, held, left, built, taken]
  # They say which side of a trade a value is on.
  side: [from, to, sold, bought, purchased, supplied, coming, 从, 向, 对, 来自, 卖给, 销售给, 售给, 供应, 供货, 销往, 售往, 购买]
  adds_up: [total, 总, 合计, 汇总]
  # Just before a metric, they ask for an amount of it.
  amount: [how much, most, least, fewest, 有多少, 多少]
  amount_after: [最多, 最少]
  # Beside the name of what is counted, they are about each one.
  size: [largest, biggest, smallest, 最大, 最小]
  aggregates: [sum, average, avg, mean, median, max, maximum, min, minimum, count, number, many, distinct, unique,
    cumulative, 平均, 均, 中位, 总和, 求和, 累计, 次数, 个数, 笔数, 去重]
  after_a_metric: [count, total, in total, sum, average, 总数, 数量, 个数, 笔数, 多少个, 多少笔, 有多少个, 有多少笔, 合计, 总计, 共计,
    一共, 总共, 共有多少, 一共有多少, 总共有多少, 总和, 求和, 之和, 总额, 平均值, 均值, 中位数, 最大值, 最小值]
  # At the end of a sum's name, they say that it is a number of things, and not of money.
  units: [nights, units, items, pieces, seats, rooms, hours, minutes, seconds, days, clicks, views, visits, impressions,
    sessions, downloads, installs, calls, people, visitors, passengers, guests, users, count, quantity, 数, 量]
  # In a metric's name, they say that it is no total, so that "total" can only mean "overall".
  no_total: [average, avg, mean, median, rate, ratio, share, percent, percentage, pct, per, 均, 率, 比]
  # In a metric's name, they say that it is a number, and not the things that are counted.
  a_number: [count, cnt, number, num, total, sum, amount, value, volume, quantity, 数, 量, 额, 次]
  lists: [list, 列出]
  shows: [show, show me, give me, get, i want, i need, 给我, 看, 看看, 看一下, 查, 查询, 查看, 查一下, 给出, 显示, 展示, 是什么]
  shows_before_the: [what were, what are]
  names: [是哪些, 有哪些, 是哪个]
  opens_another_question: [who, where, when, whose]
  splits: [breakdown, 拆分, 分组, 划分, 分拆, 展开, 细分]
  not_in_a_list: [next to, alongside, 且, 并且, 而且]
  # In a search, they open what a metric is split or limited by.
  qualifies: [by, for, in, from, where, with, among, excluding, except, without, during, across]
  groups: [by, across, 按, 按照, 各, 各个]
  divides: [per, each, every, 每, 每个, 每一, 每位]
  # In a search, they name nothing.
  idle: [make, made, earn, earned, generate, generated, look, like, see, find, know, want, need, much, trend, over, time,
    metric, metrics, figure, figures, report, definition, defined, calculated, mean, 趋势, 指标, 口径, 定义, 报表]
  # In a search, they fit a metric that is made with that function.
  SUM: [total, sum, overall, 额, 总, 合计, 总和, 汇总]
  COUNT: [total, overall, count, number, many, distinct, unique, 总, 合计, 数, 量, 数量, 总数, 个数]
  AVG: [average, avg, overall, 平均]
  MAX: [max, maximum]
  MIN: [min, minimum]
