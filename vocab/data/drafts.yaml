# Words by which a drafted model is more careful than the structure of its tables. They are read as those of
# structure.yaml are.

# Such a date is a fact about something else, and no time at which the row happened.
attribute_date: >-
  birth birthday birthdate born dob death died expire expires expired expiry expiration exp due deadline
  manufacture manufactured mfg built founded established incorporated release released launch launched
  anniversary graduation graduated warranty license licence maturity renewal retirement wedding hire hired
  joined signup registration registered best_before use_by sell_by valid_thru valid_through valid_until valid_till
  valid_to good_until bbd lapse lapses matures
  出生 生日 过期 到期 失效 出厂 成立 建成 上市 毕业 保修 效期 满期 期满 保质 质保 限用 赏味 入职 注册 退休
# In a table of things, such a date says when each was added.
beginning: >-
  hire hired join joined since signup founded established launch launched onboard enrolled enrollment
  入职 入会 成立 开业 上架 开户
things: >-
  product products sku skus item items part parts depot depots hub hubs branch branches site sites school schools
  商品 产品 网点 公司
# Beside the later steps of structure.yaml.
later_step: >-
  arrived arrival closed ended discharged discharge graduated won lost converted churned cleared
  送达 到达 发货 关闭 出院 付款 到账 完工 结清 赢单
# Beside `period`, `partition` and `snapshot_date`, they name the day of a copy.
load_day: load loaded etl extract extracted batch run sync synced 加载 抽取 同步
# As a whole name, the last day of the period that a row is for.
period_end: >-
  month_end month_end_date month_ending week_ending week_end_date quarter_end quarter_end_date year_end eom
  月末 月末日期 季末日期 期末日期
# The ending of a column that says which period a row is for, whatever its type.
periods: >-
  month ym yyyymm yearmonth week wk yyyyww quarter qtr year yr fy period month_id month_key week_id period_id
  month_no week_no period_no
  月份 年月 月度 周次 季度 年度 年份 期间 账期 财年

# A number is summed only if its name ends with a word of the next lists, apart from a unit.
# These can only arise as time passes, whatever words come before them.
flows: >-
  revenue revenues sales turnover gmv income profit profits earnings spend spending expense expenses
  expenditure cost costs cogs fee fees fare fares tip tips commission tax taxes vat freight postage discount
  rebate royalty royalties payout proceeds sold paid spent earned consumed produced consumption
  销售额 营业额 交易额 成交额 消费额 营收 收入 支出 利润 毛利 成本 费用 花费 消耗 佣金 运费 税额 税费 销量
  销售量 产量 用量 电量 实付 实收
# What happens, and so can be counted for a day. A plural is also such a count.
happenings: >-
  order orders sale sales purchase purchases payment payments pay paid refund refunds refunded return returns
  returned transaction transactions trade trades claim claims booking bookings invoice invoices invoiced
  billed deposit deposits withdrawal withdrawals transfer transfers repayment repaid recharge donation
  donations shipment shipments shipped delivery deliveries delivered received ordered issued redeemed
  production output inbound outbound click clicks view views pageviews pv impression impressions session
  sessions visit visits call calls message messages download downloads install installs signup signups
  registrations login logins conversion conversions like likes comment comments play plays trip trips ride
  rides passengers admissions defects errors complaints incidents requests hires new added created opened
  resolved cancelled canceled completed sent worked sold
  订单 下单 销售 采购 支付 付款 收款 回款 退款 退货 交易 成交 消费 理赔 赔付 充值 提现 转账 放款 还款 发货 收货
  入库 出库 生产 点击 浏览 曝光 访问 播放 下载 登录 注册 点赞 评论 收藏 加购 投诉 新增 发生 核销 发放 领取 优惠
# With no other word, or beside a happening, they are a total of the row's period too.
plain_amounts: amount amounts quantity je sl 金额 数量 总额 件数 笔数 次数
# They add up over events and things. For each day, they may be levels.
sizes: >-
  count units pieces items total subtotal total_price extended_price ext_price sales_price ext_list_price
  gross net charge charges surcharge premium bonus wage wages salary rent interest penalty fine toll tolls duty
  loss losses damages budget margin credit debit allowance subsidy deduction shipping markup principal
  weight volume capacity distance mileage duration hours minutes seconds nights kg tons tonnes litres liters
  gallons kwh km miles bytes boxes cartons cases pallets parcels packages bags tickets guests
  seats beds subscriptions secs mins hrs
  额 费 款 本金 总价 合计 小计 工资 奖金 补贴 租金 利息 罚金 押金 税 预算 重量 净重 毛重 体积 容量 里程 距离 时长 工时
  单数 单量 台数 箱数 张数 吨数 人次
# They say nothing alone, and need a happening or a word of `valued`: `order_value`, 点击量.
counted: value number num sum 数 量 值
valued: net gross total line deal contract goods basket 货 产
# As the first word: `amount_due`, `qty_picked`.
leading: amount quantity units count number num hours minutes
# They leave a period's total what it is.
fillers: >-
  daily day today monthly weekly of the page web ad item goods product gift coupon online offline users
  customers members user customer member
  总 净 当日 本日 今日 日 当月 本月 月 商品 页面 广告 线上 线下 用户 客户 会员 人 的
trailing: >-
  usd eur gbp cny rmb jpy yuan dollars cents cent fen local kg g lb lbs tons tonnes km m miles mi ml litres
  liters kwh mb gb d w td incl excl including excluding 元 万元 分 吨

# These add up over things, on one day.
levels: >-
  aum backlog annual_salary fte exposure equity assets liabilities debt holdings held market_value
  market_cap book_value stock_value inventory_value receivable receivables payable payables
  employees staff members population on_hand
  年薪 市值 资产 负债 欠款 敞口 员工数 库存量 库存数
# They make a movement of a level: `new_mrr`.
changes: new added lost churned expansion contraction change 新增 净增 流失 变动
# They make a level of any amount: `open_tickets`, `remaining_amount`.
states: >-
  open active current remaining left pending unpaid overdue unresolved waiting queued frozen reserved closing
  ending rolling trailing ttm ltm lifetime to_date so_far recurring annualized annualised backlog outstanding
  剩余 在途 在贷 在职 在册 在线 待付 待发 待收 待还 待处理 未付 未还 未结 未完 逾期 冻结
  期末 月末 当前 截至 滚动 年化
# They rule a sum out, whatever else the name says.
never_summed: >-
  ratings rated scores nps csat satisfaction experience tenure seniority year_of utilization utilisation
  percentile rank latency visitor subscribers follower followers active_accounts running
  previous prior opening beginning peak typical each unit_weight unit_volume unit_fee hourly interval low_stock
  工龄 年限 满意度 访客 日活 月活 周活 粉丝 读数 期初 上期 上月 去年 同期 峰值 单位 单件 每股 每件 每单 每人 变动前 变动后
# As the last word they do too: `batting_order` and `session` are no counts.
never_last: >-
  after before reading order session visit call message trip ride trade transaction invoice booking shipment
  delivery login view play comment created
# As fractions of one, these are rates.
may_be_a_rate: discount tax vat margin markup commission interest weight 折扣 税

# A line's own number, though all the lines of an order may have the same; and a whole document's.
of_a_line: line item quantity 明细 数量
of_a_whole: total grand header 总 合计 整单
key_endings: daily id key sk no number num code 编号 编码 号码 号
