# The words and phrases that shape a request, by class. They match whole words only, in any case.
# An entry that starts with ~ is the ending of a Chinese word. A word may be of several classes.
# The classes of conditions.yaml count too.

# Closed classes
determiner: [the, a, an, our, their, its, his, her, my, your, all, any, some, these, those, this, both, every, all of, any of,
  这, 那, 这个, 那个, 这些, 那些, 这位, 那位, 这家, 那家, 所有, 全部, 该, 其]
possessive: [their, its, his, her, the]
preposition: [in, on, at, for, from, to, by, with, within, into, over, during, across, through, between, among, per, about,
  against, versus, vs, since, after, before, under, via, without, as, than, throughout, like]
time_preposition: [in, for, over, during, from, of, within, on, at, across, throughout]
of: [of]
auxiliary: [is, are, was, were, be, been, being, am, do, does, did, has, have, had, having, can, could, will, would, should,
  "'s", "'re", "'ve", "'d", "'ll"]
does: [do, does, did]
pronoun: [i, we, you, they, he, she, it, me, us, them, there, here, ones, everyone, everybody, anyone, everything, someone,
  我, 我们, 咱们, 咱, 你, 你们, 他们, 她们, 它们, 他, 她, 它, 我司]
relative: [that, who, which, whose, where, whom]
wh: [what, how, why, when, where, who, which]
conjunction: [and, or, but, "&", 和, 与, 及, 以及, 或, 或者, 跟, 且, 并且, 而且, 但, 但是, 同时]
adverb: [also, just, only, still, ever, already, really, actually, roughly, altogether, so far, please, then, at all, yet, later,
  一共, 总共, 共, 共计, 各, 各自, 分别, 都, 还, 也, 就, 又, 再, 大概, 大约, 到底, 究竟, 已经, 后来]
particle: [的, 了, 过, 着, 吗, 呢, 吧, 啊, 呀, 哈, 哦, 嘛, 啦, 里, 里面, 当中, 之中, 中, 其中, 被, 把, 是, 有, 还有, 共有, 一下]
empty_verb: [是, 有, 把, 还有, 共有]
there_are: [有, 共有]
de: [的]
inside: [里, 里面, 当中, 之中, 中]
aspect_mark: [了, 过]
negator: [not, never, nobody, no one, no, none, without, yet to, haven't, hasn't, hadn't, didn't, don't, doesn't, isn't, aren't,
  wasn't, weren't, 没, 没有, 未, 还没, 还没有, 尚未, 从未, 从没, 从来没, 从来没有, 无, 不]
state: [已, 已经, 未, 待, 没, 没有, 被, 成功, 完成, 通过, 有效, 失败, 了, 过, 正在, 尚未, 取消, 作废, active, inactive, test, open, pending, void,
  successful, valid, live, internal, overdue, unpaid, draft, current, online, new, outstanding, late]

# English verbs that no ending shows
past: [paid, sold, made, came, went, bought, brought, spent, sent, got, took, taken, gave, given, won, lost, left, flew, flown,
  drove, driven, held, ran, written, wrote, done, built, kept, met, seen, saw, began, begun, gone, shown, drawn, withdrawn, taught,
  lent, found, broke, broken, chosen, fell, rose, grew, became, ate, rode]
no_past: [speed, feed, need, seed, breed, bed, red, shed, hundred, embed, proceed, exceed, united, med]
verb: [owe, owes, get, gets, sell, sells, buy, buys, bring, brings, spend, earn, earns, make, makes, generate, generates, handle,
  handles, hold, holds, carry, carries, belong, belongs, live, lives, work, works, use, uses, take, takes, come, comes, go, goes,
  sit, sits, sitting, manage, manages, own, owns, receive, receives, pay, pays, contain, contains, teach, teaches, remain]
verb_particle: [back, in, out, up, off, of, down]
light_verb: [add, put, have, has, had, get, got, give, gave, do, make, made, come, came, take, took, see, saw, bring, brought, go, went,
  收到, 接到, 分到, 来, 值, 做, 产生, 发生, 出现, 有, 是, 存, 剩, 剩下, 占, 做出来, 做出, 做出了]
complement: [到, 上来, 出去, 进来, 下来, 出来, 回来, 掉, 得]
needs: [平均, 要, 需要, 得, 能]
in_a_state: [在, 正在, 处于, 处在, 还在, 仍在]
goods_verb: [领, 领用, 生产, 入库, 出库, 发货, 报废, 消耗, 耗, 产, 产出, 调拨, 盘亏, 装, 运]
naming_verb: [tagged, tagged as, tagged with, named, called, titled, labelled, labeled, marked as, flagged as, 名为, 叫, 名叫, 名字叫]
earning_verb: [earn, earned, make, made, bring in, brought in, take, took, generate, generated]

# Asking
greeting: [got a sec, got a minute, 有的话, 如果有, 有空, 早, 早上好, 下午好, oh, yes, sure, hi, hello, hey, hi team, hi all, hi there, hey team, morning, good morning, ok, okay, so, sorry, quick one, quick question, quick ask,
  one more thing, btw, by the way, 你好, 您好, 在吗, 在不, 嗨, 哈喽, 亲, 大家好, 对了, 不好意思, 打扰一下, 打扰了, 问下, 问一下, 请教一下, 好的, 好]
asking: [给一下, 给下, break, return their, write down, 烦请, 最好能, 最好, 能, 加个, 加一列, 加一个, 补上, 查一下, 拉一下, 看一下, 出一下, share the, wondering, just wondering, the split of, 给个数, 带上, 加上, 附上, also, and, then, please, pls, kindly, just, can you, could you, would you, will you, can i, could i, can we, could we, can someone,
  could someone, may i, can i have, could i have, can we have, could we have, is it possible to, any chance of, any chance you could, would you mind, do you have, do we have, do you know, are there,
  is there, were there, i need, we need, i want, we want, i'd like, we'd like, i would like, we would like, i'd love, i also need,
  i just need, i only need, i just want, i'll need, i also want, i'm after, i'm looking for, looking for, i'm curious, i wonder, need, want, to see, to know, to get,
  to have, to understand, to check, let me know, let me have, let me see, help me, send me, send us, send over, send, give me, give us, give, show me, show us,
  show, get me, get us, get, see, pull, pull me, pull up, pull out, pull together, tell me, tell us, export, find, find out, find me, fetch, grab, provide,
  display, build, put together, work out, calculate, compute, check, look up, identify, break down, break out, split, compare, summarise, summarize, add up, total up,
  list, list me, list out, a list of, list of, a breakdown of, breakdown of, a summary of, a report of, a report on, a table of, an export of, an overview of, a rundown of, return the, return all,
  what is, what's, what are, what was, what were, who is, who's, who are, who was, who were, how did, how does, how do, how has, how have, how is, how's, how are, how was, how were,
  which, which of, what about, how about, use, run me,
  请问, 请, 麻烦, 麻烦你, 麻烦您, 劳驾, 辛苦, 能不能, 能否, 可以, 可否, 帮忙, 帮我, 帮我们, 帮, 另外, 顺便, 然后, 那么, 再, 还, 也, 并, 并且, 同时, 以及, 其中, 把, 将,
  我想, 我想要, 我要, 我需要, 我们想, 我们要, 我们需要, 想, 想要, 需要, 要, 希望, 想知道, 知道, 了解, 想问, 想看, 想看看, 要看, 看, 看看, 看下, 查, 查下, 查查, 查看, 查询, 查找, 统计,
  统计下, 分析, 分析下, 了解下, 计算, 算下, 算算, 算一下, 提供, 导出, 导下, 导一下, 导一份, 导个, 拉, 拉下, 拉取, 拉个, 拉出, 整理, 汇总, 汇总下, 列出, 列下, 列一下, 找出, 找下, 找一下, 告诉我, 给我, 给我们, 给出,
  发我, 展示, 显示, 输出, 返回, 筛出, 筛选出, 比较, 对比, 对比下, 数一下, 做一份, 做个, 做一个, 出个, 出一份, 出一个, 出一下, 跑一下, 跑个, 来一份, 一下, 一份, 一张, 哪些, 有哪些, 有没有,
  do we know, does anyone know, any idea, could we see, 数数, 数下]
takes_an_object: [compare, show, list, pull, get, send, give, calculate, total, average, of, me, us, summarise, summarize]
also_a_noun: [compute, export, check, display, build, use, break]
wants: [wants, needs, would like, is asking for, asked for, has asked for, is after, wants to see, wants to know, 想看, 想看看, 要看, 想要, 想知道,
  想了解, 需要, 在问, 问, 让我查, 让我拉, 要]
requester: [finance, marketing, sales, ops, operations, hr, legal, management, boss, manager, cfo, ceo, coo, director, team, board, auditor,
  老板, 领导, 财务, 运营, 人事, 风控, 市场, 客服, 采购, 销售, 法务, 审计, 总监, 经理, 主任, 院长, 校长, 店长, ~部, ~总, 这边, 那边]
trailing: [trending, trended, 等, 等等, 等字段, 等信息, 这三个, 这两个, 这四个, 给她, 给他, 个表, 一个表, 张表, please, pls, thanks, thank you, for me, for us, is all i need, are all i need, is enough, are enough, is fine, are fine, will do, would do, would be great,
  would be good, would help, if you can, if possible, too, as well, for each, for each one, on each, on each row, side by side, look like, looking, doing,
  是什么, 是啥, 是谁, 有谁, 有哪些, 是哪些, 是哪几家, 是哪几个, 是哪几位, 哪些, 都有哪些, 怎么样, 怎样, 咋样, 如何, 分别, 各, 都, 帮我, 给我, 给我们, 发我, 发给我, 导给我, 拉给我, 列给我, 导出, 导出来,
  列出, 列出来, 拉出来, 找出来, 筛出来, 查出来, 导一下, 拉一下, 列一下, 看一下, 查一下, 算一下, 排一下, 分一下, 拆一下, 发一下, 出一下, 数一下, 统计一下, 汇总一下, 整理一下, 对比一下, 比较一下, 看下, 看看, 查下, 拉下, 列下,
  一下, 一份, 导一份, 拉一份, 出一份, 出个表, 给个表, 做个表, 拉个表, 列个表, 给个数, 拉个清单, 拉个名单, 拉个明细, 列个清单, 列个名单, 出个名单, 导给财务, 发给财务, 就行, 就够, 就好, 即可, 就可以, 都要, 也要, 带上, 也带上, 写上, 加上,
  两列, 三列, 四列, 这几列, 这两列, 这三列, 这四列, 这些字段, 这几个字段, 这几项, 这几个, 字段, 吧, 呢, 吗, 啊, 呀, 哈, 哦, 了, 谢谢,
  麻烦, 帮忙, 放一起, 放在一起, 导下, 导个表, 导出一下, 导出一份, 发一份, 发我一份, 给我一份, 来一份, 拉一个, 要一份, 要一下, 提供一下, 提供下, the following, the below, 以下数据, 以下信息, 以下内容, 如下数据, 下列数据,
  呗, 啦, 嘛, 哟, 喔, 分分, 谢啦, 谢了, 多谢, on them, on those]
opens_list: [具体包括, 内容包括, 具体要, 主要看, 分别是, 加个, 加一列, with, along with, together with, showing, listing, including, include, next to, alongside, plus, add, 字段, 字段要, 字段有, 字段包括, 指标要, 指标有, 需要, 需要有, 要, 要有, 给, 给我, 给出, 带, 带上, 写上, 列出, 列上, 列一下,
  附上, 附带, 加上, 包含, 包括, 显示, 展示, 输出, 还有, 以及, 标上, 注明, 给个, 给下, 给一下, incl., incl,
  fields are, fields needed are, columns are, columns needed are, the fields are, the columns are, columns should be, fields should be, 字段是, 字段为]
the_columns: [columns, fields, the columns, the fields, these columns, these fields, the following, the following columns, the following fields,
  columns for, fields for, a column for]
for_all: [for all, for every, for each, of all, of every, on all, on every, from all, for any, for our, for the]
closes_list: [is all i need, are all i need, is enough, are enough, is fine, will do, 就行, 就够, 就好, 即可, 就可以, 都要, 发我, 发给我, 给我, 列出来, 带上]
adds: [带上, 附上, 加上, 附带, 标上, 注明]
each_row: [每行, 每条, 每个, 每笔, 每单, 每人]
joins_names: [and, plus, "&", along with, as well as, together with, next to, alongside, 和, 与, 及, 以及, 还有, 跟, 及其]
shares_a_head: [first, last, min, max, minimum, maximum, average, total, highest, lowest, start, end, gross, net, earliest, latest]
opens_clause: [that's, that is, i.e., meaning, defined as, calculated as, with, along with, together with, next to, alongside, which, leave, going, based on, show, showing, give, list, send, tell, pull, just, i, i'd, we, can, could, how, what, who, by, for, per,
  sorted, sort, ordered, ranked, whose, where, one row, one line, as it, as of, not, no, before, after, compare, compared, split, broken, grouped, averaged, also, so, please, top, plus the,
  only, ideally, because, since, if, it's, its for, thanks, counting, using, in total, net of, and leave, and give, and show, and i, and what, and how, and for, and across, and only, and exclude, and skip, and ignore, and sort, and don't, but,
  whether]

# What says nothing of the rows
chatter: [前要, 前给我, 前发我, thanks, thank you, cheers, asap, no rush, it's urgent, this is urgent, meeting, we want to, i want to run, wants to, so we can, so i can, so that, because, we're planning, we're doing,
  we're running, we're reviewing, we're preparing, i'm preparing, i'm putting, i'm working, i'm doing, it's for, this is for, for the board, board pack, deck, slides, presentation, auditors, by friday, by tomorrow, by end of day, eod, can you pull that, can you help, can you do that,
  要用, 用于, 用来, 开会, 会上, 例会, 周会, 老板, 领导, 汇报, 复盘, 对账用, 做回访, 谢谢, 多谢, 感谢, 辛苦了, 着急, 急用, 比较急, 尽快, 麻烦了, 要个数, 要个数据, 要做, 要安排, 要搞, 准备, 打算, 下班前, 发我邮箱, 邮件发我, 方便, 以便, 为了, 表彰, 做个参考, 心里有数,
  谢啦, 谢了, many thanks, 拜托]
sign_off: [thanks, thank you, many thanks, cheers, regards, best, best regards, kind regards, 谢谢, 多谢, 感谢]
please: [please, pls, asap, 辛苦了, 麻烦了, 谢啦]
whether: [是否, 有无]
i_am: [i'm, we're, i am, we are, i've been, we've been, i was, we were]
concerned: [worried about, concerned about, curious about, nervous about]
needed_for: [need it for the, need it for a, need it for my, need this for the, need this for a, need this for my, need it by, need this by, needed by]
so_that: [so that, so we can, so i can, so they can, because, in order to, 用于, 用来, 方便, 以便, 为了]
to_see: [to see, to know, to get, 想看, 要看, 想知道, 想了解, 看看]
not_needed: [don't need, do not need, no need for, 不需要, 无需]
purpose: [campaign, meeting, review, audit, deck, call, mailing, newsletter, presentation, mailshot, mail-out]
for_a: [for a, for an, for the, for our, for tomorrow's]
used_for: [用, 用的]
as_usual: [not rounded, no rounding, unrounded, averaged over, 一行即可, 一行就行, 显示为正数, 只看日期, 不看时分秒, 按日期相减, 不四舍五入, 不用四舍五入, 记0, 记为0, 记零, 显示0, 各按自己的, 各按自己, 各按各的, 别写id, 不要id, 不要编码, 不要编号,
  own date, own dates, 各自的日期, 各自的时间, 各自日期, 各自时间]
not_listed: [不用列, 不必列, 不列, 不用列出, 不用显示, 不显示, 不展示, 不用出现, 就不用列]
rounding: [rounded to, round to, decimal places, decimals, 小数, 四舍五入, 取整]
example: [e.g., eg, such as, for example, etc, etc., and so on, 等, 等等, 如, 比如, 例如]
and_such: [这些, 等, 之类的, 这类]
rhetorical: [why are, why is, why do, why did, when are, who's gone, what's going on, 为什么, 为啥, 怎么回事]

# The kind of report
rows_shape: [明细, 明细表, 清单, 名单, 台账, 列表, 导出, 导出来, 导给, 导一, 导一份, 导一下, 逐笔, 逐条, 逐单, 花名册, 名册, 名录, 通讯录, list, listing, export, detail, details, register, directory, roster, lines, log]
no_shape: [list price, list prices]
totals_shape: [汇总, 汇总表, 分布, 走势, 趋势, summary, one row per, one line per, 一行]
one_row: [one row, one line, a row, a line, 一行, 各一行]
one_each: [one per, one for each]
report_noun: [情况, 统计, 分析, 汇总, 明细, 清单, 名单, 台账, 列表, 报表, 日报, 周报, 月报, 季报, 年报, 看板, 分布, 走势, 趋势, 数据, 概况, 表, 记录, 排行, 排名, 排行榜, 表现]
comparing: [compare, compared, compare with, compared with, compared to, compare to, versus, vs, vs., against, 对比, 相比, 比较, 比, 比起, 较]
comparing_filler: [with, to, up or down, better or worse, change, changed, 跟, 和, 与, 涨, 跌, 还是, 好, 差, 多, 少, 高, 低, 升, 降, 增, 减, 上升, 下降, 增加, 减少, 增长, 变化, 卖得, 是, 了, 多少, 有]
refers_back: [both, both figures, both amounts, both numbers, both totals, both years' figures, both months' figures, the figures, figures, the two figures, it, that, them, this, 两者, 这两个数, 这几个数, 两个数]
of_those: [其中, 这里面, 这其中, of which, of those, of these, of them, how many of them, how many of those, how many of these]
of_both: [in both months, for both months, in both years, for both years, in both periods, for both periods, in both quarters, for both quarters, for both weeks, both months', both years', 两个月, 两年, 两个季度, 两周, 两期, 各自]
bare_name: [name, names, full name, 名称, 姓名, 名字, 名]
bare_count: [count, counts, number, headcount, how many, 人数, 数量, 个数, 张数, 笔数, 次数, 条数, 单数, 件数, 数, 量, 总数]
bare_amount: [amount, amounts, total, totals, value, figure, sum, net amount, that total, 金额, 总额, 总金额, 合计, 额]

# Nouns
thing: [~员, ~师, ~长, ~商, ~店, ~仓, ~库, ~厂, ~部, ~组, ~队, ~站, ~点, ~线, ~院, ~校, ~室, ~房, ~区, ~省, ~市, ~县, ~端, ~户, ~品, ~券, ~车, ~机, ~馆, ~楼, ~班, ~场, ~园, 人, 经办, 经理, 医生, 大夫, 患者, 学生, 骑手, 主播, 教练, 顾问,
  员工, 销售代表, 部门, 公司, ~公司, 中心, 机构, 平台, 线路, 项目, 活动, 课程, 车间, 设备, 班级, 年级, 物料, 商家, 店铺, 账号, 快递, 车辆, 专业, 岗位, 游戏, 页面, sku, spu, 套餐, 楼盘, 支行, 分行,
  客服, 玩家, 买家, 卖家, 司机, 技工, 护士, 业主, 房东, 房客, 租客, 旅客, 乘客, 顾客, 读者, 讲师]
aspect: [名称, 等级, 级别, 类型, 类别, 方式, 分类, 品类, 类目, 大类, 小类, 种类, 渠道, 状态, 来源, 原因, 行业, 方向, 区域, 地区, 大区, 城市, 省份, 国家, 品牌, 阶段, 环节, 职称, 科室, 年龄段, 标签, 性别, 型号, 车型, 房型, 版本, 时段, 部门, 学历, 险种]
facet: [type, kind, category, class, group, segment, tier, level, grade, band, status, stage, priority, reason, source, channel, method, mode, region, area, zone, territory, country, state, city, site, location,
  branch, store, depot, warehouse, department, team, brand, product, plan, model, gender, industry, day, week, month, quarter, year, shift, supplier, vendor, customer, client, agent, rep, manager]
belonging: [所在, 所属, 归属, 一级, 二级, 三级]
record: [~单, 申请, 记录, 处方, 合同, 发票, 项目, 交易, 任务, 投诉, 包裹, ~件, 批次, 预约]
time_noun: [~时间, ~日期, ~日, 时点, date, dates, time, due, due back, deadline, expiry, expires, expire, expiring]
on_time: [on time, in time]
unit: [minutes, hours, days, seconds, milliseconds, weeks, months, years, bytes, pounds, dollars, euros, usd, gbp, eur, kg, km, miles, tonnes, litres]
counter: [个, 位, 名, 家, 笔, 单, 件, 张, 次, 条, 台, 份, 人, 钱, 元, 块, 块钱, 万, 万元, 票, 趟, 辆, 种, 款, 门, 间, 本, 箱, 盒, 吨, 公斤, 公里, 度, 升, 小时, 分钟, 天, 人次, 场, 节, 套, 起, 例, 户, 批, 部, 首, 篇, 所, 座,
  秒]
plain_counter: [个, 名, 家, 种, 款, 门, 间, 本, 份, 辆, 台, 户, 部, 首, 篇, 所, 座, 起, 例]
money_counter: [钱, 元, 块, 块钱, 万, 万元]
time_counter: [秒, 分钟, 小时, 天]
length_of_time: [时长, 用时, 耗时, 时间, 周期]
person_counter: [人, 位]
no_value: [i, i'd, i'm, i'll, id, ids, sku, skus, sms, sql, csv, excel, vat, gst, kpi, kpis, aov, gmv, yoy, mom, qoq, mrr, arr, url, sla, slas, csat, nps, roi, arpu, ltv, dau, mau, ytd, mtd, qa, po, pos, cogs, eta, fte, usd, gbp, eur,
  please, top, ok, asap]
means: [card, cash, cheque, check, phone, email, post, mail, air, sea, road, rail, credit card, bank transfer, hand, mistake, far, default]
per_unit: [unit, cent, order, transaction, item, head, hour, mile, km, kg, night, visit, capita]

# Questions
how_many: [count the, count all, count up, how many]
count_verb: [count, tally]
how_much: [how much]
how_long: [how long, 多久, 多长时间]
how_many_zh: [多少, 几]
which: [which, what, 哪, 哪个, 哪家, 哪位, 哪种, 哪款, 哪条, 哪类, 哪一个, 哪一家, 什么]
which_ones: [which, 哪些]
which_kind: [啥, 什么, 哪几种, 哪几类]
because_of: [因为, 由于, 用, 用的, 些]
who_they_are: [有谁, 有哪些人]
versus: [vs, vs., versus]
ranking_filler: [performing, selling, rated, grossing, earning]
who: [who, 谁]
what_share: [what share of, what percentage of, what percent of, what proportion of, what fraction of, 多大比例, 多少比例, 百分之多少, 几成,
  what % of, what per cent of]
takes_share: [占, 各占, 分别占]
distributes: [各, 分别, 各自]
on_average: [on average, 平均]
in_total: [in total, altogether, in all, combined, overall,
  all together, all told, between them, put together, in aggregate, cumulatively, added up, 加起来, 加在一起, 加一起, 合起来, 一共, 总共, 共计, 加总,
  add up to, adds up to, added up to, add up, adds up, a total of, sum to, totalling, totaling]
across: [across, over all, summed over]

# Grouping and order
each: [each, for each, in each, at each, of each, from each, on each, with each, to each, by each, across each, within each, for every, in every, per,
  各, 各个, 每, 每个, 每一个, 每位, 每家, 每种, 每类, 每名, 每款, 每条, 每台, 每所, 每门, 每辆, 每间, 每座, 每张, 每本, 每一家, 每一种, 每一位, 不同]
by: [down by, up by, by, broken down by, broken out by, split by, split it by, split out by, grouped by, group by, group it by, break it down by, break that down by, split that by, it by, 按, 按照, 根据]
group_verb: [两个维度, 三个维度, 这两个维度, 看一下, 分一下, 拆一下, 列一下, 查一下, 拉一下, 出一下, 分组, 汇总, 统计, 拆分, 拆开, 分开, 展开, 区分, 细分, 分类统计, 分, 拆, 看, 看下, 看看, 列, 列出, 列下, 给, 给出, 出, 数一下, 算一下, 算下, 分下, 拆下, 展示, 查, 拉, 来, 进行, 分别, 维度]
apart: [分]
sort_verb: [sort, sorted, sorting, rank, ranked, ranking, order by, ordered by, 排, 排序, 排名, 排列, 排行, 排个序, 取]
the_report: [the results, the result, results, the table, the list, the output, the rows]
judging: [best-selling, best selling, top-selling, top selling, worst-selling, best sellers, bestsellers, 卖得最好, 卖得最差, 最畅销, 最热销, 最滞销]

# Definitions and bases
that_is: [that's, that is, which is, i.e., meaning, defined as, calculated as, 就是, 也就是, 即, 口径是, 用]
defines: [是指, 指的是, 指, 定义为, 即, means, is defined as, are defined as, defined as, refers to]
describes: [为, 取, 是, 就是, 等于, 按, is, are, counts, count, has, covers, includes, equals]
counts_as: [算, 就算, 即算, 才算, 算作, 算是, 视为, 记为, counts as, count as]
does_not_count_as: [不算, 不算作, 不算是, 不计入, 不视为, 不计为, does not count as, do not count as, doesn't count as, don't count as, is not counted as, are not counted as,
  does not count towards, do not count towards, doesn't count towards, don't count towards]
goes_on: [但, 但是, 也没, 也没有, 且, 并且, 而且]
basis_lead: [按, 按照, 以, 根据, 均按, 都按, 时间按, 时间以, 统一按, by, based on, going by, go by, using, count by, counted by, dated by, according to]
firm_basis_lead: [based on, going by, go by, according to]
reckons: [算, 计算, 计, 来算, 来计算, 为准, 口径, 归属, 归月, 归日, 归类, 统计, 来统计]
regardless: [count them, 不论, 不管, 无论, 不分, 不区分, 不限, 不用管, regardless, irrespective, whatever, whenever, whether or not, no matter, also those, even if, even those, even when, even the]
or_not: [or not, or otherwise, or no]
any_status: [所有状态, 全部状态, 各种状态, any status, every status, all statuses]
no_bearing: [不影响, 不影响统计, 无所谓, 没关系, doesn't matter, does not matter, 都算上, 都统计, 都包括, 都包含, 也统计, 也计算在内, too, 也算在里面, 算在里面, 也算进去, 都算进去, 也算进来, 也放进来, 也放进去, 也得算]
leave: [leave, take, keep, filter, strip]
drops: [excludes, leaves out, don't need, do not need, 不需要, drop, remove, minus the, less the, other than, nothing, 别要, 别带, 去除掉, 扣掉]
dropped: [removed, omitted, skipped, dropped, aside, 别要, 别统计, 别算进去, 不用统计, 不用管, 不考虑, 不包含, 不包括, 不含, 不算进去, 不计算, 不纳入, 不参与统计, 去除, 刨掉, 要去掉, 要剔除, 要排除,
  不用给, 不用导, 不用放, 不用要, 别放, 别给, 不必算, 不用拉, 不需要, 拿掉, 删掉, 滤掉, 筛掉]
apart_from: [除了, 除]
apart_from_end: [以外, 之外, 外]
besides: [还, 还要, 也]
from_table: [从, 用, 基于, 数据来源, 来源, from, use, using, source, query, table, 表]
table_noun: [table, 表, 这张表, 取数, 取, 查询, 查, 里, 中]

# Conditions
both: [且, 并且, 而且, 同时, 但, 但是, but]
equals: [is, are, was, were, equals, equal to, is equal to, set to, is set to, of type, "=", "==", 为, 是, 等于, 属于]
differs: [is not, are not, isn't, aren't, other than, "!=", "<>", ≠, 不是, 不为, 不等于, 不属于]
contains: [contains, contain, containing, 包含, 含有, 带有]
leads_condition: [whose, with, where, that, who, which, 里, 里面, 当中, 中]
lead_in: [条件是, 条件为, 筛选条件是, 范围是, 范围为, 要求是, 时间是, 时间为, 时间范围是, 日期是, 周期是, 对象是, the filter is, the condition is, the period is, the scope is]
is_past: [past their, past its, past the, beyond their, beyond its]
has_passed: [过了, 已过, 已经过了, 已过了]
absent_mark: [再, 过, 任何, 都没, 都没有, 也没, 也没有, 都未]
lacks: [haven't, hasn't, hadn't, didn't, have not, has not, had not, did not, no, nobody, no one, never, without]
switched_on: [switched on, turned on, enabled, switch on, turn on, enable]
switched_off: [switched off, turned off, disabled, 关闭了, 关掉了, 停用了]
has_a_setting: [with, have, has, had, whose, without]
placed: [based, located, living]
outside: [not, aren't, isn't, outside, outside of, other than]
empty: [空, null, empty, blank, missing]
star: [星, 颗星, star, stars]

# Words that the segmenter must not cut, since they hold a word of the classes above
whole: [占用, 占有, 占有率, 占地, 拉新, 带看, 要货, 给药, 导购, 在售, 在途, 在职, 在审, 在架, 在库, 在租, 在读, 在院, 到付, 到店, 到货, 到账, 到期, 到访, 被投诉, 有效, 公里, 英里, 阿里, 通过, 超过, 经过, 不过, 错过, 跳过, 目的, 标的, 美的, 成都, 首都, 饿了么,
  大区, 下单, 下载, 中评, 中差评, 分润, 分期, 分拣, 同比, 环比, 占比, 加购, 复购, 起租, 回租, 核销, 揽收, 月结, 客单价, 出库, 入库, 查房, 看诊, 排班, 排队, 想法, 几率, 取件, 取消, 计费, 毛利, 对账, 为空]
