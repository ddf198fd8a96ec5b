# How people word the labels of a request and the names of its columns. Each entry is a regular expression,
# with its alternatives listed. Latin alternatives match whole words only, in any case.

# Labels of a request sheet
title_label: ['(?:报表|报告|需求|看板|取数)?(?:名称?|标题|主题)', 报表, 需求, 报告, '(?:report|request|dashboard|extract)(?: name| title)?', title, subject, name, topic,
  榜单, 问题, 事项, question, ask, re, 表名]
fields_label:
  - '(?:我们?|另外|还|也)?(?:需要|所需|想要|输出|展示|显示|导出|返回|包含|包括|可选|必需|必填|统计|分析|明细|报表)?的?(?:以下|如下)?(?:字段|欄位|指标|指標|维度|維度|数据项)(?:如下|有|列表|清单|要|要有|需要|包括|包含|是|为)?'
  - '(?:只?要|给我?)?这?[几两三四五六]列|列出|给出|^(?:内容|数据|结果)项|^(?:展示|显示|要看|想看|要)$'
  - '(?:我们?|还)?(?:需要|想要|输出|包含|包括|可选)(?:如下|有)?|(?:输出|展示|显示|需要的?)(?:列|内容|项)|^(?:列名?|表头)'
  - '(?:(?:we |i )?need |required |optional |wanted |output |with )?(?:the following |these |the )?(?:fields|columns|metrics|measures|dimensions)(?: needed| wanted| required| to (?:show|include|return))?'
  - '(?:we |i )?needs?|optional|^(?:field|column|output|outputs|show|display|return|attributes|data points|needed|wanted|required)'
group_label: [维度, '分组(?:方式|字段|依据|维度)?', 粒度, '(?:汇总|拆分)(?:方式|依据)', '^行', 'dimensions?', 'group(?:s|ed|ing|ings)?(?: by)?', 'breakdowns?', '(?:\w+ ){0,2}by', rows, grain,
  granularity, 'one row per', '^per', '^split', '^(?:for )?each', '^(?:cuts?|slices?|level)', 'level of \w+', 'x[ -]axis', '横轴', '^(?:拆分|汇总)', '(?:统计|汇总|分析)(?:层级|单位|单元)', '^按']
measure_label: [指标, 度量值?, '^数?值', 'metrics?', 'measures?', 'kpis?', figures, '^values?', '^numbers', '^totals']
time_label: [时点, 截至, 截止, 周期, 账期, '(?:统计|数据|业务|报告)(?:日期|月份|时间|期)', '^(?:日期|月份|年份|年度)', 'as of(?: date)?', 'as at', timeframe, timespan, window, period, '^(?:date|time|month|year|quarter)', '^covering', 'snapshot(?: date)?']
time_basis_label: ['(?:时间|日期)(?:口径|依据|字段|基准)', '(?:date|time) (?:basis|field|used)', 'dated by']
exclude_label: ['(?:排除|剔除)(?:项|条件|范围|规则)?', 不含, 不包含, 不包括, 'exclud(?:e|es|ed|ing)', 'exclusions?', 'leave out', 'ignore', 'omit']
include_label: ['(?:统计|分析)?对象', 限制, '^(?:only|include|includes|included|including|restrict(?:ed)? to|limit(?:ed)? to|who|segment|coverage)']
order_label: ['排序(?:方式|规则|要求)?', 排名, 'sort(?:ing|ed)?(?: by| order)?', '^order(?:ed|ing)?(?: by)?', 'rank(?:ed|ing)?(?: by| on)?', limit, top, how many, 取]
comparison_label: ['对比(?:方式|周期|期|基准)?', 比较, 'compar(?:e|ed|ison)(?: to| with| against| period)?', versus, vs, baseline]
source_label: ['(?:数据)?来源表?', 数据源, 取数表, '(?:data )?source(?: table)?', '^table']
note_label: ['口径(?:说明|定义)?', 定义, 说明, 备注, '^注', 注意, 公式, 规则, 要求, '计算(?:方式|方法|逻辑)', 'definitions?', 'notes?', 'formulas?', 'rules?', 'calculations?', logic, 'comments?', 'remarks?', 'assumptions?', basis,
  算法, calc]
definition_label: [口径, 定义, 公式, 计算, 'definitions?', 'formulas?', 'calculations?', 算法]
formula_label: [公式, 表达式, '计算(?:方式|方法|逻辑)', 'formulas?', dax, sql, 'expressions?', 'calculations?', 算法]
chatter_label: ['(?:需求|申请|提出|联系|负责|使用|对接|提需|接收)(?:人|方|部门)', '(?:需求|业务)?(?:用途|背景|目的)', 优先级, 紧急程度, '(?:交付|期望|提交|期望交付|期望完成|提出)(?:时间|日期|方式|形式)', '(?:输出|文件)格式',
  'request(?:ed by|er|or| from)', '(?:sent|written|reviewed|handled|logged|signed|authori[sz]ed|filled in|raised|prepared|asked|approved|submitted|needed|required) by', owner, purpose, background, context, priority, deadline, 'due(?: date| by)?', audience, '(?:output |file )?format', 'deliver(?:y| to)', 'requested for',
  '(?:提数|取数|提单|填表|填写|发起|经办|审批|制表|收件|发件)人', '(?:提数|取数|发起)部门', 抄送, why, reason for request, cc, urgency, 'ref(?:erence)?', '(?:期望|希望)?(?:交付|完成)', deliverable,
  goal, objective]
party_label: [for, to, from, 给, 致, 来自, 给谁]
bound_label: [threshold, cut-?off, minimum, maximum, 阈值, 门槛, 标准]
as_of_label: ['截[至止](?:日期|时间)?', 'as (?:of|at)(?: date)?']
priority_label: [优先级, 紧急程度, priority, urgency]
has_priority: [工单, 任务, 缺陷, 故障, 'tickets?', 'incidents?', 'bugs?', 'cases?', 'tasks?', 'work orders?', 'issues']
unit_label: ['(?:金额)?单位', 币种, currency]
first_day_label: [from, 'start(?: date)?', '(?:开始|起始)(?:日期|时间)?']
last_day_label: [to, until, 'end(?: date)?', '(?:结束|截止|终止)(?:日期|时间)?']
file_format: ['(?:an? )?(?:excel|xlsx?|csv|pdf|spreadsheet|google sheets?)(?: ?(?:file|sheet|表格?|文件|即可|就行|please|is fine))*', 表格]

# A brief's charts. `chart_by` captures what a chart is grouped by.
chart_kind: ['(?:chart|graph|plot|histogram|(?:heat|tree) ?map|map|heat grid|matrix|gauge|funnel|slicer|donut|doughnut|pie|waterfall|sparkline|visual|stacked (?:bar|column))s?',
  '(?:柱[状形]?|条形?|折线|曲线|饼状?|环形?|圆环|面积|散点|气泡|漏斗|热力|雷达|瀑布|趋势|树状?|直方|堆[叠积]|组合|双轴|桑基|地)图']
chart_by: ['(?:(?:\w+ ){0,2}(?:analysis|trends?|breakdown|distribution|split|comparison|overview) )?(?:by|per) (.+)', '(?:按照?|分(?![析类数期红布配]))(.{2,}?)(?:维度)?(?:统计|汇总|分组|拆分|分析|分布|对比|展示|看)?']
charts_heading: ["(?:chart|visual|visuali[sz]ation|graph|breakdown)(?:['’]?s)?(?: (?:requirements?|needed|required|wanted))?", '(?:图表|可视化)(?:需求|要求|清单|展示)?']
measures_heading: ["(?:key )?(?:kpi|metric|measure)(?:['’]?s)? (?:requirements?|needed|required|wanted)", '(?:KPI|指标)(?:需求|要求)']
grouped: ['[各每].', '(?:by|per) \w+']
afterthought: ['再|另外|还要|还需要|还有|对了|顺便|然后|补充', also, and, plus, 'p\.?s', oh, then]
english_report: [report, dashboard, analysis, summary, overview, extract, scorecard, list, tracker, review]

# Items
measure_word: ['[数额量率费]$', '[均总]', 积分, 里程, 重量, 金额, 销量, 收入, 营收, 利润, 毛利, 成本, 占比, 比例, 比重, 客单价, 时长, 余额, 流水$, 库存$, '[日月]活', 业绩, 多少, 合计, 人次$, 支出$, 工时$, 产值$, 实付$, 工资$, 奖金$, 租金$, 佣金$, 提成$, 补贴$, 回款$,
  gmv, uv, pv, aov, arpu, '[am]rr', '[dm]au',
  revenue, sales, turnover, takings, 'amounts?', 'totals?', 'counts?', 'number of', 'units', 'quantity', 'profits?', 'margin', 'costs?', 'spen[dt]', 'value', 'average', 'rate', 'share',
  'paid', 'fees?', 'headcount', 'volume', 'how (?:many|much)', 'balance', 'outstanding', 'hours', 'minutes', 'income', 'sum', 'percentage', 'earnings', 'billings']
average: ['平均值?', '均值', '[笔单次件]均', 'on average', 'average', 'avg', 'mean']
maximum: ['(?:单[笔次])?最[高大长多晚]的?', '最近一[次笔]的?', '最后一[次笔]的?', '末次', '(?:highest|largest|biggest|longest|maximum|max|latest|most recent|last(?! names?))(?: single)?']
minimum: ['(?:单[笔次])?最[低小短少早]的?', '首次', '第一[次笔]的?', '(?:lowest|smallest|shortest|minimum|min|earliest|cheapest|first(?! names?))(?: single)?']
sum: ['合计', '总计', '总和', '一共', '总共', '^总', '总(?=[数额金次人件])', 'sum of', 'in total', 'total(?: of)?(?= )', 'combined']
distinct: ['去重后?的?', '不同的?', '独立', 'distinct', 'different', 'unique']
counting: ['(?:the )?(?:(?:total )?(?:number|count) of ?)?(?:distinct|different|unique)?']
share: ['(?:各|分别)?占.*(?:比例|比重|百分比|份额|多少|几成)(?:是?多[大少])?', '占比', '比重', '份额', 'share(?! (?:price|class|count))(?: of .*)?', '(?:as )?(?:a )?(?:percentage|percent|proportion) of (?:the |all )?(?:\w+ )?total.*', '% of .*']
growth: ['(?:[同环]比)(?:增长率|增幅|增速|变化率|涨幅|增长|变化|变动率)?', '增长率|增幅|增速|变化率|涨幅',
  '(?:yoy|mom|qoq|wow|(?:year|month|quarter|week)[ -](?:over|on)[ -](?:year|month|quarter|week))(?: (?:growth|change))?(?: rate| %)?', '(?:growth|% change|percent(?:age)? change)(?: rate)?']
difference: ['增长额|增量|增加额|差额|变化量|增减额|增减量|差值', '(?:absolute )?(?:difference|change)(?: in \w+| between .*)?$']
rate: ['率|占比|比例|均|单价', 'rates?', ratio, 'percent(?:age)?', '%', average, avg, per, share]
own_percentage: [margin, discount, tax, vat, commission, conversion, churn, retention, occupancy, 'utili[sz]ation', attainment, completion, win, yield, markup, 'on[ -]time', sla]
remark_on_time: ['(?:时间)?[按以](.+?)(?:时间|日期)(?:为准|算|统计|计算?)?', '(?:by|based on) (?:the )?(.+) date']
money_verb: ['[挣赚花付欠充赔亏捐缴钱款]', 消费, 充值,
  'spen[dt]s?', 'pa(?:ys?|id)', '(?:earn|owe|bill|invoice|charge|donate|refund|raise|claim|cost|generate|contribute)(?:s|e?d)?', 'sold', 'sells?', bought, 'buys?', made, 'makes?', brought, gave, lost, won, took]
total_of_those: ['前?[两二三][项者个样笔]\w{0,2}(?:合计|之和|总和|相加|加起来|总计|加总)', '(?:the )?(?:total|sum) of (?:both|the two|the three|all three)', '(?:both|the two|all three) (?:combined|together|added together)']
bare_total: ['合计|总计|小计', '(?:combined|grand|overall) total', combined]
all_rows: [total, all, 总数, 全部, 总量]
difference_of_those: ['(?:前?[两二][者项列]的?)?(?:还?差|相减|相差|差额|差值|差异|之差|缺口)(?:了?多少)?', '(?:the )?(?:difference|gap|variance|shortfall)(?: between (?:the two|them))?']
part_of_rows: ['(?:share|percent(?:age)?|proportion|fraction|%)(?: of(?: the)?)? (?!(?:of )?(?:the )?(?:all|total)\b)(.+)', '(.+的)(?:占比|比例|比率)', '(.+的.*?)各?占了?(?:多少|多大|几成|比)(?:比例)?', '(.+的.+?)的比例']
year_on_year: [同比, yoy, 'year[ -](?:over|on)[ -]year']
period_on_period: [环比, mom, qoq, wow, '(?:month|quarter|week)[ -](?:over|on)[ -](?:month|quarter|week)']
identifier: ['名称?$', 姓名, 名字, '[编单]号', names?, ids?, numbers?, titles?, codes?]
attribute: ['(?:名称|姓名|编号|编码|单号|日期|类型|状态|城市|省份|渠道)$', '(?:name|id|code|date|type|status)$']
detail: ['(?:电话|手机号?|地址|邮箱|昵称|价格?|规格|单位|备注|年龄|时间|号)$', '(?:e-?mail|phone|mobile|address|surname|price|description|sku|no|postcode|age)$', '#$']
arithmetic: ['[÷×*]', ' [/+−-] ', '(?<=[数量额费])[/+-]', 除以, 乘以, 减去, divided by, multiplied by, minus]
arithmetic_word: ['[÷×]', 除以, 减去, divided by, minus]
bare_name: ['(?:名称|姓名|名字|名)', '(?:their |its |the )?names?']

# How amounts are worked out, and not which rows count
basis: ['(?:不|未|已)?(?:扣除?|减去?)\w{0,8}(?:退款|退货|优惠|折扣|运费|税)\w{0,4}', '不?含(?:税|运费)', '[税折][前后]', '优惠[前后]', '原价', "(?:do not|don't|without) deduct(?:ing)?",
  '(?:before|after|net of|gross of|(?:not )?incl(?:uding|\.)?|excl(?:uding|\.)?) (?:any |the )?(?:tax(?:es)?|vat|gst|shipping|freight|discounts?|coupons?|refunds?|tips?|fees)', '^(?:net|gross)$', 'as (?:it|they) (?:was|were|stood)',
  '^(?:(?:金额)?单位|币种|currency): ?(?:[万千]?元|\w[元镑]|人民币|[a-z]{3}|euros?|dollars?|pounds?)$', '(?:退款|退货|优惠|运费)的?要?(?:扣掉|减掉|扣除|减去)']
basis_part: ['(?:tax(?:es)?|vat|shipping|freight|discounts|coupons|refunds|tips|fees)(?! (?:cost|amount|rate|paid|charged))']
counted_once: ['(?:同一?|一|每)\w{1,6}只[算计]一[次个人家]', '(?:count )?(?:each|every|an?) [\w ]{1,30}? (?:only )?once(?: only)?']
counting_unit: ['[一每]\w{1,8}[算计为]一\w{1,2}', '(?:one|each|an?) [\w ]{1,30} (?:counts as|is) one(?: \w+)?']
describes_a_column: ['(?:单位:?)?[万千亿]?[元个件人次天单笔吨]', 小时, 分钟, '%', kg, km, '必[填选须需]', required, mandatory, 'must[ -]have', 新增, new, 'see (?:above|below)', '[同见][上下]']
currency: [人民币, 美元, 美金, 欧元, 港币, 港元, 日元, 英镑, cny, rmb, usd, eur, gbp, jpy, hkd, 'euros?', 'dollars?']

# Conditions
negation: ['还没有?|尚未|从未|从来?没有?|没有?|未(?!来)|不是|不在|非(?!常)|无(?!效|论)', not, never, nobody, 'no(?= )', "\\w+n't", without, 'yet to']
joins_conditions: [且, 或, 同时, and, or]
value_list: ["(?!(?:is|are|of|and|or|with|in|for|only|count)\\b)[\\w-]+(?:(?:, |,? or |,? and (?=[\\w-]+$))[\\w-]+)*"]
code: ['(?-i:[A-Z0-9]{2,6})', 'flag (?:is |= ?)?\w+']
stars: ['([1-5一二两三四五])颗?(星)', '([1-5]|one|two|three|four|five)[ -](star)']
firm: ['(?:有限|股份|责任)公司$']
table_name: ['(?:[a-z]\w*\.)*[a-z][a-z0-9]*(?:_+[a-z0-9]+)+', '[a-z]\w+\.[a-z]\w+']

# What tells a list after a colon from running words
question: ['[?？]', 哪, 什么, 多少, '^(?:what|which|who|how|when|where|among)']
casual_verb: ['[^每第上下前后这那同哪有]一[下份眼]', '[整弄搞](?:个|下)']
address: ['[小老][王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶苏魏吕丁沈姚卢姜崔谭陆汪范廖贾夏韦邹孟秦邱尹薛段雷侯陶贺顾毛郝龚邵钱严武戴莫孔汤]', '\w{1,2}(?:经理|主任|老师|总|哥|姐)[你您]?好?', '\w{1,4}[你您]好', '各位好?', '(?:hi|hello|hey|dear|morning|thanks|many thanks|cheers|regards),? \w+']
prose: ['[?？]', '^[也还再并只]?(?:给|要(?![求货]))', '给我|发我|[都也]要$', '[各每]一?[个行]', '最[高多低少]的', both, for each, '\. \w+']
listed_note: [as, sorted, ordered, ranked, one row, 'top \d+', '按.*(?:排|序|算|统计)', 取前]
nothing: [无, 不分组, 不区分, 全部, none, 'n/a', no grouping, overall, 不限, 所有, 全量, all, any]
