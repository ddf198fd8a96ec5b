# The words from which the structure of a warehouse is inferred. Each entry is a list, parted by spaces.
# An English entry is a whole word of a name, after abbreviations are written out, and `a_b` is two
# words in a row. A Chinese entry is any part of a comment.

# Reading names
unexpanded: tm num dt acc ext ts pos dir comm prod rt rev ref pref prof sal est occ del ytd qtd mtd wtd
joined_endings: >-
  key id no code date time name type status flag amount price cost qty number balance bal details priority
pinyin_endings: bh dm bm rq sj je sl mc zt lx xx
whole_words: >-
  global verbal tribal herbal aid bid kid mid paid unpaid prepaid valid invalid void grid fluid liquid solid rapid hybrid acid android avoid covid
  squid said raid humid lipid guid uuid monkey turkey hockey donkey jockey whiskey hotkey casino piano
  volcano latino domino barcode unicode decode encode update candidate validate mandate consolidate
  lifetime overtime runtime uptime downtime realtime anytime sometime fulltime parttime airtime playtime
  datetime prototype genotype phenotype surname nickname madrid david steroid thyroid opioid overpaid

# Identifiers
id: id uuid guid pk 主键 id
surrogate: sk key wid skey 代理键
serial: no number num sn serial bh 编号 单号 序号 号码 流水号 号
code: code dm bm 编码 代码 码
not_an_id: >-
  phone mobile telephone fax postal post zip street suite house floor id_card passport license sequence
  version week day month year quarter page_number api secret access line_no line_number line_num line_item
  line_nbr
  电话 手机 传真 邮编 邮政 门牌 身份证 证件 密码 版本 型号 行号 验证码 信号 符号 称号 尺码
filler: unique 唯一 的 表 所属 关联 对应
foreign_system: >-
  external third_party legacy outer out_trade out_refund out_business out_request out_sku
  外部 第三方
generic_key: name date time year month day type status title description value amount count
own_number: bill document voucher sheet form 单据 单
parent: parent p_id father superior upper 父 上级 上一级
area: region area district regions areas districts 地区 区域 行政区划
area_level: province city county district town 省 省份 市 城市 区 县 区县
shipper: shipper carrier
header: header head main master 表头 主表
header_ending: head header hdr
staff: emp employee employees staff personnel worker 员工 职员 职工 雇员 人员 员工账号
accounts: user users admin 用户 管理员
back_office: sys system admin 后台 系统 管理员
public_user: member customer client mall shop wx wechat front portal
staff_role: >-
  salesman salesperson sales_person rep representative manager supervisor boss leader reports_to clerk
  cashier operator handler auditor approver reviewer assignee agent officer consultant keeper storekeeper
  driver courier technician engineer mechanic inspector checker picker packer dispatcher planner purchaser
  csm assigned_to
  经办 经理 主管 负责人 操作人 审核人 审批人 处理人 顾问 客服 员 司机 仓管 库管 店长 技师 经办人 经手人
  盘点人 验收人 拜访人 跟进人 领用人 复核人 责任人 跟单
outsider: 会员 学员 成员 团员 球员 演员
assignee: assignee assigned_to
referrer: referrer referred inviter invited 推荐人 邀请人
record_keeper: by creator updater modifier owner author 创建人 创建者 制单人 录入人 更新人 修改人
user_role: >-
  creator owner author sender receiver recipient buyer payer payee inviter follower requester submitter
  reporter
  发送人 接收人 邀请人 作者

# Tables
database_layer: dwm dwb dwt dm cdm staging intermediate mart marts bronze silver gold rpt
database_of_layers: dw edw dwh app rpt raw core db
domain: >-
  trade user member customer product item marketing finance traffic content risk service logistics
  fulfilment fulfillment location supply sales order payment common public
leading_packaging: >-
  t tb tbl v vw mv d f ref lkp lu fact fct dimension dwm dwb dwt dm rpt int base src raw mart
trailing_packaging: >-
  table info information master base main header head list dim dimension fact fct lookup xx
  full inc incr all delta zip his scd di df da hi hf mi mf acc d i f a dataset data
title_packaging: >-
  周期快照 累积型快照 累积快照 快照 事务 事实 维度 信息 基本 基础 全量 增量 拉链 档案 资料 字典 记录 流水
  汇总 主表 维表 列表 表 每日 日终 全生命周期 生命周期
module: sys erp crm biz app cms oms pms ums sms wms tms scm mes hr oa bas bd pub system
dimension_table: dim dimension lookup lkp lu 维度 维表 字典 档案
fact_table: fact fct dwd 事实
raw_table: ods stg raw src
calendar: date dates calendar day days time 日期 时间 日历
extension: >-
  profile extension extend extra ext attribute attributes statistics 扩展 画像 附加
snapshot_ending: full df da all snapshot snap ss mf hf a_d s_d f_d all_d
snapshot_title: snapshot snapshots 快照 全量
full_partition: snapshot 快照 全量 全部
incremental_ending: inc incr di delta hi i_d inc_d
versions_table: zip zipper scd chain 拉链
history_table: history his 历史
milestones_table: accumulating 累积
summary_table: >-
  dws dwa dwt dm ads rpt stats stat statistics summary aggregate daily monthly weekly hourly report kpi agg
  mthly wkly rollup
  汇总 统计 日报 月报 周报 报表
detail_table: detail details 明细
line_of: item items goods product products sku part parts 商品
many_to_a_thing: detail line log history flow track trace status change
line_number: line_no line_number line_num line_id sequence sequence_no sequence_number item_no 行号 序号
daily_table: >-
  daily monthly weekly hourly per_day dly mthly wkly
  每日 日报 月报 周报 当日 日汇总 日统计
state_table: >-
  unfinished finished pending outstanding backlog cumulative accumulated current in_progress
  待 在审 已审 已完 未完 未结 在途 在职 在库 在贷 存量 累计 截至 截止 当前 现状
stock_table: >-
  inventory inventories stock stocks balance balances position positions holdings headcount
  库存 余额 持仓 结存 存量
of_a_batch: >-
  product production produce manufacture manufacturing received receipt inbound purchase
  生产 入库 到货
snapshot_date: snap snapshot as_of 快照
movement: >-
  log logs record records history change changes flow movement movements transaction transactions adjustment
  transfer inbound outbound check journal delta
  记录 日志 流水 变动 变更 变化 入库 出库 调拨 盘点
ledger: log logs flow record records history ledger journal 日志 流水 台账 记录
event_table: >-
  order orders sale sales payment payments pay transaction transactions invoice invoices refund refunds
  return returns log logs event events history record records line lines detail details visit visits session
  sessions click clicks view views login review reviews comment comments rental rentals booking bookings
  reservation reservations shipment shipments delivery deliveries fulfillment ticket tickets claim claims
  trip trips purchase purchases transfer transfers checkout cart apply application charge charges encounter
  encounters admission admissions appointment appointments call calls message messages lineitem bill bills
  receipt receipts flow deal deals loan loans entry entries movement movements allocation allocations
  inspection inspections incident incidents complaint complaints reading readings scan scans request
  requests task tasks
  订单 销售 支付 交易 发票 退款 退货 日志 事件 历史 记录 流水 明细 评价 评论 申请 购物车 工单 运单 账单
  单据 登记 签到 打卡
no_document: 名单 菜单 清单 表单 榜单 歌单 书单
thing_table: >-
  account accounts asset assets vehicle vehicles equipment machine machines device devices property
  properties unit units room rooms store stores shop shops warehouse warehouses supplier suppliers vendor
  vendors company companies
  资产 车辆 设备 房间 房源 门店 仓库 供应商 账户
bridge_table: relation relations rel map mapping link xref bridge association 关系 关联 映射
has_own_term: >-
  coupon coupons voucher promotion promotions campaign campaigns activity discount offer contract contracts
  policy policies subscription subscriptions license card membership
  优惠券 活动 促销 合同 保单 订阅

# Times
partition: dt ds pt p_date pdate p_day part_date partition_date pt_date day_id date_partition inc_day 分区
period: >-
  stat_date stat_dt stat_day statistics_date data_date data_dt business_date biz_date report_date
  snapshot_date as_of_date date_day stat_month report_month data_month year_month month_id stat_mon
  snap_date snap_day snapshot_day snapshot_month balance_date period_month
  统计日期 数据日期 业务日期 快照日期 统计月份 统计时间 报表日期 快照月份
reporting: statistic statistics stat data business partition report 统计 数据 业务 分区 报表 报告
date: date day dt rq birthday 日期 生日 年月日
instant: time timestamp datetime at ts sj 时间 时刻 时间戳
month: month ym yyyymm year_month mon month_id month_key 月份 年月
date_part: >-
  year quarter month week weekday hour minute second dow moy dom qoy day_of birth_day week_day same_day
  current_day 第几 周几 星期 年份 季度 年度
duration: >-
  duration during elapsed stay spent wait waiting lead cycle response handling play watch online
  total average days hours minutes seconds milliseconds ms sec 时长 耗时 用时 持续 停留 天数
timed: >-
  handle delay dly block blk late early talk hold idle downtime overtime work worked travel drive driving
  ride trip run taxi air flight call service resolve resolution reply break use used usage parking charging
  study
not_a_time: meal_time lead_time part_time full_time prep_time cook_time cycle_time on_time
moment: >-
  pay paid payment order login logout finish finished refund cancel audit sign confirm trade event
  start end begin send ship publish
creation: create created creation add added insert register registration signup open opened 创建 注册 添加 新建
business_date: >-
  bill_date document_date voucher_date business_date transaction_date posting_date occur_date occurred_at
  occurred_on happen_time hire_date hired_on hired_at
  单据日期 业务日期 交易日期 发生日期 发生时间 记账日期 开单日期 入职日期 出入库时间 出入库日期
agreed: order_date sign_date signed_at signed_on 下单日期 签约 签订
made_on_entry: order orders ticket tickets booking bookings reservation reservations 订单 工单 预约
not_the_event: >-
  update updated modify modified modification edit edited operate last latest recent first birth birthday
  born death expire expires expired expiry expiration due deadline end valid effective delete deleted
  required expected estimated planned scheduled promised next close closed cancel cancelled canceled reject
  rejected refused stop limit period clsd exp expect plan promise disposed disposal terminated termination
  leave left
  更新 修改 最后 最近 末次 首次 出生 生日 过期 到期 失效 截止 结束 生效 删除 预计 计划 约定 承诺 关闭 离职
later_step: >-
  ship shipped shipping delivery delivered receive received receipt return returned commit approved approval
  finish finished complete completed resolved handle processed paid pay payment solved sign signed settled
  audit audited refund refunded
  签收 完成 审核 办结
technical: >-
  etl fivetran airbyte sdc dbt load_time load_date loaded_at loaded synced ingested ingestion dw_insert
  dw_update dw_create batch_id rowguid row_version source_relation 加载时间 同步时间 抽取时间 入仓时间 跑批
valid_from: >-
  valid_from valid_start effective_from effective_start rec_start record_start row_start row_effective
  scd_start dw_start dw_begin valid_starting
  拉链开始 开链
valid_to: >-
  valid_to valid_end valid_until effective_to effective_end rec_end record_end row_end row_expiration
  scd_end dw_end row_exp row_expiry valid_ending
  拉链结束 闭链 关链
start: start begin from effective 开始 生效 起始
end: end to thru until expiry expire expiration exp 结束 失效 截止 终止
current: >-
  is_current current_flag is_latest most_recent current_row current_indicator current_ind current_record
  是否当前 是否最新
window_column: recent_days recent_day window_days period_days last_days lookback_days 最近天数 统计天数
to_date: td cumulative accumulated lifetime 累计 累积 至今

# Flags and codes
flag_beginning: is has if can was 是否 有无
flag_ending: flag yn ind indicator enabled disabled deleted 标志 标记 与否
flag_name: active discontinued locked verified approved published archived
negative: "no not false n non none normal exists 否 未 不 非 无 正常 存在 有效"
positive: "yes true y 是 已 有"
deleted: deleted delete del removed isdeleted isdel isdelete 删除 已删
row_state: status state is_valid valid valid_flag yn data_status record_status row_status
test: test 测试
of_the_row: >-
  is has flag status state mark tag at on time date timestamp logic logical soft row record data fivetran sdc
  user account order ind indicator yn
permission: 允许 可 能
category: >-
  status state type kind level grade gender sex mode method channel source priority stage class tier
  platform category zt lx 状态 类型 类别 等级 级别 性别 方式 渠道 来源 种类
label: name title description mc 名称 姓名 标题 描述
ordinal: >-
  sort sequence index rank ranking position version line_number order_by sort_order display_order latitude
  longitude offset zip postal phone mobile 排序 顺序 排名 版本 经度 纬度 行号 邮编 电话 手机

# Numbers
measure: >-
  amount count quantity total price cost fee revenue sales profit balance weight discount tax rate ratio
  score salary je sl reorder_level
  金额 数量 次数 件数 人数 笔数 总额 价格 单价 费用 余额 成本 收入 利润 重量 销量 率
quantity: quantity sl sku_num 数量 件数
money: amount fee price cost balance revenue pay payment 金额 费 价 余额 款
points: score point points star rating 评分 得分 积分 分数 分值 成绩 学分
never_adds: >-
  rate ratio percent percentage precentage average mean median maximum minimum per score rating star stars
  age limit threshold index yoy mom probability unit_amount temperature voltage speed velocity pressure
  humidity coefficient terms credit_days shelf_life shelf_days warranty odometer on_clock reorder_level
  reorder_point safety_stock days_allowed allowed_days time_allowed
  温度 电压 电流 速度 车速 湿度 系数 指数 率 均 占比 比例 百分比 同比 环比 最高 最低 最大 最小 评分 得分
  星数 年龄 上限 门槛 额度 限额 下限 账期 保质期 有效天数 标准时效 安全库存 里程表
price: price unit_cost standard_cost supply_cost msrp 单价 价格 售价 原价 价
extended: total subtotal ext extended amount sum line gross net 总 费 减免 金额 合计 小计 分摊
people: >-
  reach uv dau mau wau visitors unique distinct users buyers customers user_count customer_count member_count
  buyer_count visitor_count user_num user_number 人数 用户数 访客数 客户数 会员数 买家数 设备数 去重
newcomers: new 新增 注册
level: >-
  balance stock inventory on_hand available outstanding headcount cumulative accumulated mrr arr ytd qtd mtd wtd
  余额 库存 结存 存量 累计 累积 持仓 在库
flow: >-
  earned ern redeemed rdm issued sold received consumed inbound outbound hires leavers joiners
  入库 出库 新增 发生 消耗

# The shipped table scorer was fitted on keys read with these, so a change to them needs a new fit.
scorer_id: id key no number nbr sn 号 uuid
scorer_packaging: >-
  t tb tbl ref fact table info information master base full inc zip di df list
  表 事实 事实表 事务 明细 明细表 记录 流水 信息 信息表 维度 维度表 维表 基本 基础 全量 增量 拉链 档案 主表

# What is never stored by a profile
personal: >-
  phone mobile telephone fax email e_mail mail id_card idcard passport password secret token salt iban
  social_security card_no card_number account_no account_number first_name last_name middle_name full_name
  real_name nickname nick_name username user_name login_name surname birth birthday address street ip
  postal post_code zip latitude longitude contact salary ethnicity race religion diagnosis openid imei sjhm sfzh xm
  note notes remark remarks comment comments message content maiden disease illness condition allergy
  备注 留言 内容 疾病 病 过敏
  手机 电话 邮箱 身份证 证件 护照 卡号 账号 密码 姓名 昵称 用户名 生日 出生 地址 住址 邮编 联系人 收货人 民族 宗教 诊断
person: >-
  user users customer customers member members employee employees staff person people patient patients
  student students contact contacts receiver sender author owner manager man operator driver doctor teacher
  nurse physician artist composer actor player guest guests client clients
  用户 客户 会员 员工 患者 学生 医生 司机 教师 老师 人 员 者
impersonal: >-
  brand tm country nation province region area city department division industry company organization store
  shop warehouse product goods sku spu activity campaign promotion coupon source reason day month quarter
  品牌 国家 省 地区 区域 城市 部门 行业 公司 机构 门店 仓库 商品 产品 活动 优惠券 原因 分类
surnames: >-
  王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤欧

units:
  CNY: cny rmb yuan 人民币 元
  10k CNY: 万元
  100m CNY: 亿元
  USD: usd dollars 美元
  EUR: eur euros 欧元
  cents: cents cent fen 分
  milliseconds: ms millis milliseconds 毫秒
  seconds: sec seconds 秒
  minutes: minutes 分钟
  hours: hours 小时
  days: days 天
  kg: kg kilograms 千克 公斤
  g: grams 克
  tonnes: tonnes tons 吨
  kWh: kwh 度 千瓦时
  m: meters metres 米
  km: km kilometers kilometres 公里 千米
  miles: miles mi 英里
  gallons: gal gallons 加仑
  litres: litres liters 升
  bytes: bytes 字节
  percent: "percent percentage % 百分比"
