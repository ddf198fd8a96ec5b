# How people word a request. Each entry is a regular expression, with its alternatives listed.
# Latin alternatives match whole words only, in any case.

# Labels of a request sheet
title_label: ['(?:报表|报告|需求|看板)?(?:名称|标题|主题)', 报表, 需求, '(?:report|request|dashboard)(?: name| title)?', title, subject, name]
group_label: [维度, '分组(?:方式|字段)?', 粒度, 'dimensions?', 'group(?:ed|ing)?(?: by)?', 'breakdown', '(?:\w+ ){0,2}by', rows]
measure_label: [指标, 度量, 'metrics?', 'measures?', 'kpis?', figures]
time_label: [时点, 截至, 截止, 周期, 'as of', 'as at', timeframe, window]
exclude_label: [排除, 剔除, 不含, 'exclud(?:e|es|ing)', 'exclusions?', 'leave out']
note_label: [口径, 定义, 说明, 备注, 公式, 规则, 排序, 排名, 要求, 对比, 计算方式, 数据来源, 'definitions?', 'notes?', 'formulas?',
  'sort(?:ing|ed)?(?: by| order)?', 'order(?:ed)? by', 'rank(?:ing)?', 'rules?', 'calculations?', 'compar(?:e|ison)', limit, source, top]
chatter_label: ['(?:需求|申请|提出|联系|负责)(?:人|方|部门)', 用途, 背景, 目的, 优先级, '(?:交付|期望|提交)(?:时间|日期|方式)', 'request(?:ed by|er|or)', owner, purpose,
  background, priority, deadline, 'due(?: date)?', audience, 'needed by']

# What asks, and says nothing of the rows
asking:
  - '(?:你好|您好|在吗|嗨|哈喽|请问|请|麻烦你?|能不能|能否|可以|帮忙|帮我们?|劳驾|另外|顺便|然后|那么?|再|还|也|并且?|同时)'
  - '(?:我们?|[一-鿿]{2,3}?)?(?:想要?|要|需要|希望)(?:看|了解|知道|查|统计|分析)一?[下看]?'
  - '(?:给我们?)?(?:看看|查看|查询|查查|统计|分析|计算|提供|导出|拉取|整理|汇总|列出|列一?下|找出|告诉我|给出|展示|显示|输出|返回|筛选?出|比较|对比)(?:一?下|一?份|个)?(?![时日员师])'
  - '(?:给我们?)?[看查拉导出算列做跑找给数](?:一?下(?!单)|一?份|一?个表?|一张表?)|给我们?(?:一?份|一?个)?|以及|其中|我们?(?:想要?|要|需要)(?:一?份|一?个)?|想要?|把|将'
  - '(?:hi|hello|hey|ok|so|also|and|then|now|please|pls|kindly|quick (?:one|question|ask))'
  - '(?:can|could|would|will) (?:you|i|we|someone)(?: please)?(?: (?:get|have|see))?'
  - "(?:i|we|\\w+)(?:'d| would)? (?:just |also |only )?(?:like|love|needs?|wants?)(?: to (?:see|know|get|have|understand))?"
  - '(?:send|give|show|get|pull|tell|export|find|fetch|run|provide|display|return|build|make|put together|work out|calculate|compute|break down|split|compare|rank)(?: (?:me|us|out|up|over))?(?! (?:rate|date|time|reason|amount))'
  - '(?:which|a list of|the|our|their|all|every)'
  - "list(?! prices?)(?: (?:me|us|out))?|what(?:'s| is| are| was| were)|who (?:is|are|was|were)|how (?:did|does|do|has|have)|just|only|need"
trailing:
  - '(?:分别|各|都|一共|总共|大概)?(?:是多少|有多少|多少|是什么|是谁|有哪些|是哪些|怎么样|如何|多大)'
  - '(?:帮我|给我们?)?(?:导出来?|列出来?|拉出来|找出来|发给?我|导给\w{1,4}|[导拉列出发做看算查排分拆](?:一?下|一份|出来|一?个(?:表|数|清单|名单|明细))|(?:汇总|统计|整理|对比|比较)一?下)'
  - '给我(?:一份)?|(?:这?[两三四五六几\d]列|这?[两三四五六几\d]个(?:字段|数|指标))?(?:就行|就够|就好|即可|就可以|都要)|[吧呢吗啊呀哈哦了]|谢谢'
  - '(?:please|thanks|thank you|for (?:me|us)|(?:is|are) (?:all i need|enough|fine)|will do|would be great|only)'
  - 'for (?:a|an|the|our) (?:\w+ ){0,2}(?:campaign|meeting|review|audit|deck|call|mailing|newsletter)'
chatter: ['要用|用的?$|用于|用来|开会|会上|会议|老板|领导|汇报|回访|复盘|对账|谢谢|多谢|辛苦|着急|急用|尽快|麻烦了|好的|收到|在吗|你好|要个数|要做|要安排|准备|打算|下班前|发我|邮件发',
  '一行即可|一行就行|显示为正数|只看日期|不看时分秒|按日期相减|不用?四舍五入|保留.{1,2}位小数|不[用必]列|不用?显示|不展示|记为?[0零]|[给显写].{0,3}名[称字](?:别写.*|不要.*)?$|各按自己的',
  thanks, thank you, cheers, asap, "(?:it's|is|quite) urgent", "^who's", '^quick', meeting, 'we want to', 'wants? to', "we(?:'re| are) \\w+ing", 'board', 'auditors?', 'not rounded', 'no rounding', 'unrounded',
  '^why', '^when are', 'and so on', 'e\.g', 'averaged over']
lists_fields: ['(?:字段|指标)(?:要|有|包括|包含)?', '(?:每[个行条笔单]\w{0,3}?)?(?:需要有?|要有?(?!求)|给(?:我|出|(?!个表))|带上?|写上|列出|列上|附上|加上|包含|包括|含有|显示|展示|输出|还有|以及|标上)']
rows_shape: [明细, 清单, 名单, 台账, 列表, 导出, 导给, 导一, '逐[笔条单]', 花名册, 通讯录, 'list(?:ing)?(?! prices?)', export, 'details?', register, directory, roster, lines, log]
totals_shape: [汇总, 分布, 走势, 趋势, summary, 'one row per', '[每一][\w]{1,4}一行']

# Items
measure_word: ['[数额量率费]$', '[均总]', 积分, 里程, 重量, 金额, 销量, 收入, 营收, 利润, 毛利, 成本, 占比, 比例, 比重, 客单价, 时长, 余额, 流水$, 库存$, '[日月]活', 业绩, 多少, gmv, uv, pv, aov, arpu, '[am]rr',
  revenue, sales, turnover, takings, 'amounts?', 'totals?', 'counts?', 'number of', 'units', 'quantity', 'profits?', 'margin', 'costs?', 'spen[dt]', 'value', 'average', 'rate', 'share',
  'paid', 'fees?', 'headcount', 'volume', 'how (?:many|much)', 'balance', 'outstanding', 'hours', 'minutes', 'income', 'sum', 'percentage']
average: ['平均值?', '均值', '[笔单次件]均', 'average', 'avg', 'mean']
maximum: ['(?:单[笔次])?最[高大长多晚]的?', '最近一[次笔]的?', '最后一[次笔]的?', '末次', '(?:highest|largest|biggest|longest|maximum|max|latest|most recent|last(?! name))(?: single)?']
minimum: ['(?:单[笔次])?最[低小短少早]的?', '首次', '第一[次笔]的?', '(?:lowest|smallest|shortest|minimum|min|earliest|cheapest|first(?! name))(?: single)?']
sum: ['合计', '总计', '总和', '一共', '总共', '^总', '总(?=[数额金次人件])', 'sum of', 'in total', 'total(?: of)?(?= )', 'combined']
distinct: ['去重后?的?', '不同的?', '独立', 'distinct', 'different', 'unique']
share: ['各?占.*(?:比例|比重|百分比|份额|多少|几成)', '占比', '比重', '份额', 'share(?: of .*)?', '(?:as )?(?:a )?(?:percentage|percent|proportion) of (?:the |all )?(?:\w+ )?total.*', '% (?:of|by) .*']
growth: ['(?:[同环]比)(?:增长率|增幅|增速|变化率|涨幅|增长|变化|变动率)?', '增长率|增幅|增速|变化率|涨幅',
  '(?:yoy|mom|qoq|wow|(?:year|month|quarter|week)[ -](?:over|on)[ -](?:year|month|quarter|week))(?: (?:growth|change))?(?: rate| %)?', '(?:growth|% change|percent(?:age)? change)(?: rate)?']
difference: ['增长额|增量|增加额|差额|变化量|增减额|增减量|差值', '(?:absolute )?(?:difference|change)(?: in \w+| between .*)?$']
year_on_year: [同比, yoy, 'year[ -](?:over|on)[ -]year']
period_on_period: [环比, mom, qoq, wow, '(?:month|quarter|week)[ -](?:over|on)[ -](?:month|quarter|week)']
compares: ['对比|相比|比较|[跟和与].{1,8}比|比.{0,6}(?:涨|跌|增|多|少)', 'compared?', versus, 'vs', against]
refers_back: ['both(?: \w+''?s?)*', 'that total', 'the figures?', '两者', '这[两几]个数']
bare_name: ['(?:名称|姓名|名字|名)', '(?:their |its |the )?names?']

# How amounts are worked out, and not which rows count
basis: ['(?:不|未|已)?(?:扣除?|减去?)\w{0,8}(?:退款|退货|优惠|折扣|运费|税)\w{0,4}', '不?含(?:税|运费)', '[税折][前后]', '优惠[前后]', '原价',
  '(?:before|after|net of|gross of|incl(?:uding|\.)?|excl(?:uding|\.)?) (?:any |the )?(?:tax(?:es)?|vat|shipping|freight|discounts?|coupons?|refunds?|tips?|fees)']
currency: [人民币, 美元, 美金, 欧元, 港币, 港元, 日元, 英镑, cny, rmb, usd, eur, gbp, jpy, hkd, 'euros?', 'dollars?']
regardless: ['不论|不管|无论|不分|不区分|不限|所有状态|全部状态|不影响|不用管', 'regardless', 'whatever', 'whenever', 'whether or not', 'any status', 'every status', '审没审', 'all statuses', 'also those', 'even (?:if|those|when)']
negation: ['还没有?|尚未|从未|从来?没有?|没有?|未(?!来)|不是|不在|非(?!常)|无(?!效|论)', not, never, nobody, 'no(?= )', "\\w+n't", without, 'yet to']
value_list: ["(?!(?:is|are|of|and|or|with|in|for|only|count)\\b)[\\w-]+(?:(?:, |,? or |,? and (?=[\\w-]+$))[\\w-]+)*"]
