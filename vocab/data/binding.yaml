# What the binder knows of words. Each list is words parted by spaces; `_` joins a phrase.

# Words that say what kind of value a name is, and nothing of its subject.
kinds:
  name: 名称 名 姓名 名字 全称 name title
  id: id 主键 标识 identifier uuid
  number: 号 编号 号码 序号 number no sn reference
  code: 编码 代码 码 code
  key: key sk 键
  count: 数 数量 量 数目 个数 总数 count volume
  pieces: 件数 件量 台数 份数 盒数 quantity units copies pieces
  times: 次数 笔数 条数 张数 单数 单量 频次 票数 趟次 趟数 车次 场次 次 趟 份量 times
  people: 人数 headcount
  amount: 金额 额 钱 钱数 总额 amount value money dollars
  rate: 率 比例 比率 比 rate ratio percent percentage
  time: 时间 时刻 time timestamp datetime at when
  date: 日期 日 date day
alike_kinds:
  - [id, number, 0.9]
  - [id, code, 0.85]
  - [number, code, 0.9]
  - [key, id, 0.8]
  - [key, number, 0.7]
  - [key, code, 0.6]
  - [count, pieces, 0.9]
  - [count, times, 0.9]
  - [count, people, 0.8]
  - [count, number, 0.8]
  - [pieces, number, 0.6]
  - [time, date, 0.95]

# They say nothing.
silent: >-
  back here through via dated against between
  的 之 地 得 了 过 着 个 各 每 每个 所 其 该 这 那 这些 那些 这个 一下 里 中 上 内 在 一次 我 我们 咱们 出去 是 有 被 给 把 按 与 和 及 或 且 并 也 都 就 还 到 来 为 于 对 从 等 已 已经 是否 表 维度表 事实表
  a an the of in on for by with and or is are was were be been being has have had do does did it its they them their his her we us our
  you your i me my s t this that these those who whom whose which what where each every all any as than per there into ever only also one ones

# A name may have them though its column does not.
soft: >-
  当前 目前 现在 现有 现任 现 最终 实际 总 总计 合计 累计 全部 所有 所属 所在 涉及 相关 对应 本次 新 新增 仍 留 留在 躺 东西 自己 一共 完成 发生 产生 进行 主要 基本 具体 显示 后 前 时 原 分摊 分解 今 值
  current total overall actual final full primary main gross net list lifetime single identified paying unique distinct different own left made given
  issued raised placed recorded logged taken applied incurred received collected processed charged attempted generated booked came come coming new us worth
  support 正常 正在 投入
  剩余 天 to from subtotal address level job length size running base standard unit extension extended home contact whole entire still currently

# They name no subject: what a report is called, or a table's packaging.
empty: >-
  报表 报告 日报 周报 月报 季报 年报 分析 统计 情况 汇总 明细 清单 名单 台账 列表 看板 大盘 概览 概况 总览 一览 分布 走势 趋势 排行 排名 排行榜 榜 对比 结构 份额 占比 数据 信息 记录 表现 业绩 经营 运营 排查 预警 结果
  名录 通讯录 情况表 跟踪 口碑 贡献 效率 质量 对照 时效 业务量 全公司 整体 月度 年度 季度 每日 细分 事务 事实 粒度 域 全量 增量 快照 周期 累积型 历史 至今 最近 维度 拉链 主表 导出 范围 口径 一行 财务
  report reporting summary overview breakdown analysis performance dashboard listing directory register roster export extract detail details data information
  mix trend trends split comparison results position profile sheet catalogue check review status_report request activity usage figures league table
  fact fct dim stg record row represent shop_currency info compare versus vs

# Any table's rows may be counted by these names.
records: 项目 记录 单 单据 条 笔 业务 record row line entry item transaction attempt event case time

extras: quota goal forecast 税额 税 运费 佣金 折扣 优惠 优惠券 成本 利润 退款 罚款 押金 积分 手续费 返利 commission 促销 活动 补贴 目标 任务 预算 余额 tip fee target
units: usd cny rmb eur gbp cents fen kg km mi gal sec seconds ms minutes minimum hours days 元 分 秒 毫秒 分钟 小时 天 克 千克 公里

# A status column whose values are not listed may well hold these.
states: >-
  active inactive open closed pending failed paid unpaid completed complete cancelled canceled approved rejected expired overdue
  shipped delivered refunded voided void published draft solved resolved suspended

after_an_order: 支付 退款 退单 退货 取消 发货 配送 评价 投诉 售后
# 订单数 counts 订单, though 下单数 is so many 单.
documents: 订单 运单 工单 保单 账单
not_sales: 目标 任务 预算 退货 退款 退单 target budget forecast quota return refund
money: 费用 fare charge 价格 成本 利润 税额 运费 收入 折扣 支付 余额 净利润 毛利 tip loss credit cash

people: >-
  用户 人 人员 员工 患者 学生 医生 司机 乘客 访客 骑手 快递员 业务员 经办 教师 作者 玩家 租户 会员 车主 借款人
  person people employee patient student doctor driver passenger visitor guest agent rep teacher player subscriber renter requester technician author

# Each is a warehouse's 用户 where it has no table of that very name.
clients: >-
  学员 学生 家长 患者 乘客 旅客 住客 租户 业主 住户 车主 买家 借款人 投保人 读者 玩家 粉丝
  shopper buyer learner student patient passenger guest tenant renter borrower policyholder subscriber player viewer listener

# Usual metrics, where the request does not define them. Each is `likely`, with its formula stated.
metrics:
  客单价: 销售额 / 人数
  笔单价: 销售额 / 订单数
  件单价: 销售额 / 销量
  aov: revenue / number of orders
  average order value: revenue / number of orders
  average transaction value: revenue / number of transactions
  average basket value: revenue / number of transactions
  days overdue: today - due date
  days late: today - due date
  逾期天数: 今天 - 到期日期
  arpu: revenue / number of customers

# What kind of thing a value is.
places:
  country: >-
    usa us uk uae united_states united_kingdom america canada mexico brazil argentina chile colombia peru france germany spain portugal italy ireland
    netherlands belgium switzerland austria denmark sweden norway finland iceland poland czech_republic hungary greece turkey russia ukraine romania india
    china japan korea south_korea singapore thailand vietnam indonesia malaysia philippines australia new_zealand egypt nigeria kenya south_africa israel
    中国 美国 英国 法国 德国 日本 韩国 加拿大 澳大利亚 印度 俄罗斯 巴西 新加坡
  state: >-
    al ak az ar ca co ct de fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh ok or pa ri sc sd tn tx ut vt va wa wv wi wy
    california texas florida ohio georgia illinois michigan virginia washington oregon colorado arizona nevada utah tennessee pennsylvania massachusetts
    ontario quebec alberta
  省份: >-
    河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 贵州 云南 陕西 甘肃 青海 台湾 内蒙古 广西 西藏 宁夏 新疆
  城市: >-
    北京 上海 天津 重庆 广州 深圳 杭州 南京 苏州 成都 武汉 西安 长沙 郑州 济南 青岛 合肥 福州 厦门 宁波 沈阳 大连 昆明 无锡 东莞 佛山
    london paris berlin madrid rome new_york chicago boston seattle denver austin dallas houston san_francisco los_angeles toronto sydney tokyo manchester
  color: red blue green black white yellow silver grey gray pink purple brown 红色 蓝色 绿色 黑色 白色 黄色 银色 灰色 粉色
  gender: female male 男 女 男性 女性
  等级: 金牌 银牌 铜牌 金卡 银卡 普卡 白金 铂金 钻石 黄金 白银 青铜 高级 中级 初级 gold platinum bronze diamond
  渠道: 抖音 快手 微博 小红书 百度 知乎 头条 天猫 京东 拼多多 淘宝 美团 饿了么 携程 google facebook instagram linkedin tiktok
  os: ios android 安卓 鸿蒙 windows macos linux
  industry: healthcare retail finance manufacturing education technology insurance hospitality government logistics
  评价 名称: 好评 中评 差评
  地区: 华东 华北 华南 华中 西南 西北 东北 emea apac amer latam europe asia
