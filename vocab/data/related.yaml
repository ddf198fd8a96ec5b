# The everyday words of each line of business, beside those of binding.yaml: `related` groups words of which one may well be meant by
# another (`_` joins a phrase; `=` takes a word without its synonyms), and `means` spells out a contraction as a column label would.

# Not the same, but one may well be meant by the other. Such a binding is `likely`. `_` joins a phrase, and
# a leading `=` means that word alone, without its synonyms.
related:
  # Any warehouse
  - 下单 订单 购买 销售 成交 买 卖 消费 订购 order purchase sale =invoice =invoiced
  - 销售 =invoice =invoiced =billed =billing =bill
  - 支付 收款 付 缴费 回款 消费 收 交费 payment receipt collected =financial
  - 退款 退货 退 return refund
  - 取消 撤单 作废 撤回 退订 cancel void
  - 拒绝 否决 拒 驳回 declined denied reject
  - 申请 进件 发起 提交 报 request application
  - 创建 新增 注册 建档 开户 发起 提交 录入 登记 create new opened registered joined signup placed raised added submitted
  - 开始 入职 start hire joined
  - 完成 办结 结案 关闭 解决 complete closed resolved solved
  - 审核 批复 评审 通过
  - 评价 评论 评分 点评 review comment rating
  - 评分 星 打分 rating score stars satisfaction
  - 登录 活跃 访问
  - 访问 浏览 流量 访客
  - 领取 获取 领 发放 发
  - 到账 成功
  - success successful succeeded
  - annual yearly
  - income earning earnings earn
  - online web internet
  - owner rep
  - 分配 分到 指派 assigned
  - 使用 核销 用
  - 优惠券 券 购物券
  - 优惠 折扣 减免 补贴 抵扣 discount
  - 观看 播放 看 收看 收听 watch play
  - 活动 促销 营销 campaign promotion
  - 发货 配送 寄件 出库 发 ship delivery fulfillment shipment dispatch
  - 收货 收件人 签收 收 送达 recipient =ship destination delivery
  - 寄件人 发货 寄件 始发地 出发 sender origin departure
  - 目的地 到达 destination arrival
  - 物流 快递 承运商 配送 carrier courier shipper =tracking
  - 承运商 =company
  - 运费 shipping ship freight
  - 金额 价格
  - 金额 额度
  - 金额 费用
  - 费用 费 charge fee fare
  - 金额 =cost
  - 费用 =cost
  - 金额 收入
  - 销售 收入
  - 价格 price rate
  - 利润 毛利 profit margin
  - 商品 sku 物料 货物 item material article
  - 商品 药品
  - 名称 标题 =label
  - 名称 描述
  - 分类 类型 种类 大类 category class format
  - 类型 方式 端 method mode
  - 渠道 来源 平台 端 channel source origin
  - 等级 层级 tier grade band
  - 状态 state stage
  - 地区 大区 片区 territory area
  - 省份 =state
  - 门店 网点 站点 location branch outlet site
  - 仓库 depot location facility
  - 库存 存量 结存 stock inventory hand
  - 部门 机构 科室 团队
  - 员工 人员 业务员 经办 销售员 操作人 rep agent salesperson
  - 经理 上级 主管 manager supervisor boss reports
  - 一级 父 上级 父级 parent top
  - 用户 账户 客户 account
  - 用户 requester subscriber renter guest passenger
  - 用户 患者
  - 公司 机构 账户 company organization account
  - 电话 手机 联系方式
  - 内容 正文 描述 备注 text body
  - 时长 时间 耗时 duration length
  - 时长 小时 分钟
  - 末次 最后 最近 最新 last latest
  - 首次 最早 first earliest
  - 最终 优惠 实际 折后
  - 原始 原 标价 list original
  - 上架 在售 启用 发布
  - 在职 现任 启用 有效 active
  - 歌曲 track
  - artist band singer performer
  - 购物车 checkout
  - ticket transaction receipt basket
  - ticket case conversation
  - subscription plan
  - 链接 url
  - 原因 why
  - 岗位 title role position
  - 工资 pay compensation
  - 团队 =group
  - 回款 收款 到账
  - 理赔 赔付
  - 设备 机器 资产 kit
  - 厂商 药厂 工厂 =make 生产 企业
  - 寄件人 =from =sending =source
  - 收件人 =to =receiving 目标
  - 运输 配送 =trip
  - 余额 =outstanding =owed =owe =due 欠费 欠款
  - 转账 =moved =transfer =transferred 调拨
  - 任务 工单 =job =work
  - 行业 =sector

  # General reporting
  - 内容 原文 正文 文本
  - 备注 留言 附言 批注
  - 原因 事由 起因 因素
  - 状态 状况 进展
  - 阶段 环节 节点 步骤
  - 结果 结论 判定
  - 等级 档次 档位 档
  - 区间 分段 段 分档
  - 分组 组别 组 小组
  - 负责人 责任 负责 主管 对接人
  - 处理 处置 办理 经办
  - 处理人 经办人 办理人 经手人
  - 创建人 录入人 制单人 填报人
  - 审核人 审批人 复核人
  - 更新 改 改动 编辑
  - 删除 删 移除
  - 停用 禁用 停
  - 启用 开启 开通 激活
  - 到期 失效 期满
  - 生效 起效 起算
  - 预计 预期 估算
  - 计划 排定 拟定
  - 目标 指标 定额
  - 上限 封顶 限额
  - 差异 差额 偏差 差
  - 紧急 加急 急
  - 优先级 紧急程度 缓急
  - 位置 地方 地址 所在地
  - 区县 区 县 行政区
  - 乡镇 镇 乡
  - 邮箱 邮件 信箱
  - 性别 男女
  - 时段 时间段 钟点
  - 周末 双休日 休息日
  - 节假日 节日 假期 过节
  - 容量 容纳 可容纳
  - 重量 重 多重 称重
  - 尺寸 大小 规格
  - notes =comment remarks memo
  - description =summary synopsis blurb
  - subject headline heading =title
  - =email =mail mailbox
  - phone mobile cell tel
  - postcode postal
  - =city town municipality
  - region zone district area
  - neighbourhood neighborhood suburb borough district
  - owner =responsible assignee
  - =created =entered =logged =recorded
  - =updated =edited amended =changed revised
  - =deleted removed purged
  - enabled =activated =live
  - disabled deactivated inactive
  - =start began commenced
  - =end ended =finish until
  - deadline =due
  - =expected =projected anticipated
  - =planned scheduled
  - target goal =quota
  - limit cap ceiling
  - variance difference gap delta
  - priority urgency
  - stage phase step
  - =outcome disposition verdict
  - band bracket bucket range
  - =approver =authoriser =authorizer
  - =approved =authorised =authorized signed_off
  - =rejected refused turned_down
  - weight weigh heavy
  - =late =delayed
  - frequency cadence interval periodicity

  # Retail and e-commerce
  - 商家 店 店铺 门店 商户 卖家
  - 门店 分店 卖场 超市 专柜
  - 店长 店主 掌柜
  - 店员 导购 营业员 售货员
  - 收银 结账 买单
  - 收银台 收银机 款台 pos
  - 小票 收据 购物单
  - 商品 货 单品 宝贝
  - 款式 款号 款 spu
  - 系列 产品线 品线
  - 套装 组合装 礼包
  - 赠品 赠送 赠 送
  - 预售 预购
  - 秒杀 抢购 闪购 限时购
  - 团购 拼团 拼单
  - 促销 大促 特卖
  - 特价 促销价 活动价
  - 优惠 立减 满减 让利
  - 优惠券 卡券 折扣券 消费券
  - 礼品卡 购物卡 储值卡
  - 充值 储值 充
  - 兑换 兑 换购
  - 下架 停售 禁售
  - 上架 上新
  - 缺货 断货 售罄 无货
  - 退货 退回 退还
  - 换货 换
  - 售后 退换 退换货 维权
  - 收藏 心愿单 想要
  - 自提 自取 提货
  - 包邮 免邮
  - 加盟 特许 加盟商
  - 直营 自营
  - 业态 店型
  - 开业 开店 开张
  - 闭店 关店 停业 歇业
  - 客流 进店 到店 人流
  - 货架 陈列 排面
  - 定金 订金 预付款
  - 产地 原产地 出产
  - =purchaser =shopper =customer =buyer
  - =store outlet boutique showroom
  - =seller =merchant =retailer
  - =product =listing
  - variant variation option
  - =brand =make marque
  - =collection assortment
  - bundle kit multipack
  - coupon promo voucher
  - promotion promo offer deal
  - discount markdown reduction
  - till =register pos
  - cashier clerk =operator
  - wishlist favourite =saved
  - =cart bag trolley
  - abandoned abandonment dropped
  - =returned rma sent_back
  - exchange swap replacement
  - barcode upc ean gtin
  - msrp rrp
  - discontinued =retired =delisted
  - stockout out_of_stock sold_out
  - footfall =traffic
  - loyalty rewards
  - =redeemed =used
  - =earned accrued =awarded
  - franchise franchisee
  - warranty =guarantee

  # Marketing, ads and CRM
  - 广告 投放 推广 投
  - 素材 创意
  - 广告位 版位 资源位 坑位
  - 广告主 品牌方 投放方
  - 消耗 花费
  - 曝光 展示 露出
  - 点击 点 点开
  - 出价 竞价
  - 人群 受众 客群 分群
  - 推送 群发
  - 打开 已读 阅读
  - 退订 取消订阅
  - 线索 潜客 留资
  - 商机 机会 销售机会
  - 赢单 签单 成单
  - 输单 丢单 战败
  - 跟进 跟单 联系
  - 拜访 走访 上门 巡店
  - 签约 签 签单
  - 邀请 推荐 转介绍 引荐
  - 邀请人 推荐人 介绍人
  - 达人 网红 博主 kol
  - 代理 代理商 经销商 渠道商
  - 竞品 对手 竞争对手
  - 问卷 调研 调查
  - 返利 返点 返现
  - 召回 唤醒 挽回
  - 抽奖 抽
  - 奖品 奖励 礼品
  - lead prospect
  - opportunity deal
  - industry vertical
  - quote quotation proposal
  - probability likelihood chance
  - competitor rival
  - =audience segment cohort
  - creative =ad banner
  - placement slot
  - =advertiser sponsor
  - =spend =spent =cost
  - =impression shown displayed
  - click clickthrough tap
  - conversion converted convert
  - newsletter mailing mailshot =email
  - unsubscribe unsubscribed optout opt_out
  - consent optin opt_in permission
  - =bounced undeliverable
  - =referral referred invited
  - affiliate partner reseller
  - influencer creator ambassador
  - survey questionnaire poll
  - =respondent participant
  - response =answer reply
  - interaction touchpoint touch
  - webinar seminar =workshop
  - attendee delegate participant
  - =company employer

  # Web and app traffic
  - 页面 页 界面
  - 落地页 着陆页 入口页
  - 首页 主页
  - 访问 会话 来访
  - 访客 访问者 游客
  - 浏览 看 逛
  - 搜索 搜 查询
  - 关键词 搜索词 查询词 热词
  - 停留 逗留 待
  - 退出 离开
  - 事件 埋点 行为 动作
  - 应用 app 客户端 软件
  - 终端 设备 端
  - 机型 型号
  - 崩溃 闪退
  - 启动 打开
  - 卸载 删掉
  - 实验 试验 测试
  - 来源 引流 入口
  - 加载 载入
  - 绑定 绑 关联
  - 注销 销户 销号
  - 签到 打卡
  - =session =visit
  - visitor =user
  - =page screen
  - pageview =view
  - url path uri
  - =website =site domain
  - =landing entry entrance
  - referrer referer referring =source
  - =search query searched
  - =keyword term query
  - =event action interaction
  - app =application
  - =device handset
  - os =platform
  - =version =build =release
  - crash exception
  - experiment test
  - variant arm =treatment
  - =register sign_up join enrol enroll
  - =logout sign_out log_out
  - latency lag

  # SaaS and billing
  - 套餐 方案 档位
  - 续费 续订 续约 续期 续
  - 试用 体验
  - 升级 升配 升档
  - 降级 降配 降档
  - 席位 坐席数 许可 授权
  - 租户 组织 工作区
  - 用量 使用量 消耗量
  - 调用 请求
  - 接口 api
  - 功能 模块 特性
  - 计费 出账 收费
  - 收费 收款 收入
  - 空闲 空置 空着 空余 闲置 vacant idle
  - =filed =reported =submitted =lodged
  - =income =fee
  - =pay =wage =salary
  - 来访 访客
  - 花 花费 费用
  - 扣费 扣款 扣
  - 开票 发票
  - 配额 额度
  - 暂停 挂起 中止
  - 解约 退约 终止合同
  - seat =licence =license
  - =call =request
  - =plan =tier =package =edition
  - =tenant workspace org =organization
  - churn churned =cancelled attrition
  - trial pilot evaluation
  - upgrade upsell expansion
  - downgrade =contraction
  - addon add_on extra
  - feature module capability
  - =usage consumption =consumed metered
  - endpoint api
  - =quota =allowance entitlement
  - overage excess
  - paused suspended =frozen
  - =cycle period interval
  - recurring repeating
  - =failure =decline =declined =failed
  - retry reattempt
  - remaining outstanding balance owed unpaid
  - =contract =agreement
  - terminated termination =ended

  # Payments, banking, lending, leasing, insurance and securities
  - 收入 挣 赚
  - 支出 花 开销 花销
  - 支付 刷卡 付钱 付费
  - 交易 流水
  - 转账 转 划转 汇
  - 存款 存 存入 存钱
  - 取款 取 支取 取现
  - 银行卡 卡 卡片
  - 持卡人 卡主 户主
  - 发卡 开卡 办卡
  - 网点 支行 营业部 营业厅
  - 柜员 柜台 柜面
  - 通道 渠道 网关
  - 冲正 冲销 红冲
  - 拒付 争议
  - 欺诈 盗刷 可疑
  - 冻结 止付 锁定
  - 贷款 借 借钱 借据 信贷
  - 借款人 借款方 债务人
  - 放款 发放 出借 投放
  - 还款 还钱 归还 还贷
  - 结清 还清 清偿
  - 授信 额度
  - 逾期 超期
  - 滞纳金 逾期费
  - 催收 催 催款 追讨
  - 展期 延期
  - 担保 保证 增信
  - 抵押 押品 抵押物 担保物
  - 期限 期数 租期
  - 首付 首付款 头款
  - 征信 信用 资信
  - 租赁 租 出租 租用
  - 承租人 租客 承租方
  - 出租人 房东 出租方
  - 残值 余值
  - 保单 保险单 保险合同
  - 投保 参保
  - 被保人 被保险人 受保人
  - 险种 险别 险
  - 保额 保障 保险金额
  - 赔付 赔 赔款 给付
  - 出险 事故
  - 报案 报险
  - 查勘 勘查 勘察
  - 退保 解约
  - 代理人 经纪人 营销员
  - 持仓 持有 持股 头寸
  - 买入 买进 建仓
  - 证券 股票 标的
  - 委托 报单 挂单
  - 盈亏 损益 收益
  - 板块 行业
  - payer payor =remitter
  - payee beneficiary
  - =transfer wire =remittance
  - payout =disbursement =settlement
  - chargeback dispute
  - gateway processor psp
  - cardholder =holder accountholder
  - counterparty contra
  - reversal reversed backed_out
  - =fraud fraudulent suspicious
  - atm cashpoint cash_machine
  - overdraft overdrawn
  - =loan lending facility
  - =borrower debtor obligor
  - lender creditor
  - =disbursed =funded =drawdown lent
  - =repayment repaid paid_back
  - =overdue arrears delinquency past_due
  - collateral =security pledged
  - guarantor cosigner surety
  - term =tenor
  - writeoff written_off chargeoff charged_off
  - =lease hire =rented
  - lessor landlord
  - residual salvage
  - policy cover coverage
  - policyholder =insured
  - =insurer underwriter =carrier
  - =deductible excess
  - =adjuster assessor handler
  - peril hazard
  - lapse lapsed =expired
  - broker intermediary agent
  - =holding position
  - =security instrument =stock
  - ticker symbol
  - =trade execution
  - valuation appraisal =appraised

  # Accounting
  - 科目 会计科目 账目
  - 凭证 分录 记账
  - 入账 过账 记账
  - 账簿 账套 账本
  - 期间 账期 会计期
  - 结账 关账 月结
  - 主体 法人 公司
  - 月末 月底
  - 摘要 说明 事由
  - 费用 开支 花销 经费
  - 报销 报账
  - 差旅 出差
  - 借支 预支
  - 计提 预提
  - 分摊 摊 摊分
  - 对账 核对 勾稽
  - 原值 原价 购置价
  - 购置 购入 添置
  - 处置 变卖 清理
  - 税额 税 税费
  - 亏损 亏 赔钱
  - 拨款 拨付 下拨
  - ledger gl nominal
  - =journal =posting =voucher
  - posted =booked
  - fiscal =financial =accounting
  - entity =subsidiary =company
  - centre center
  - =opening =beginning brought_forward
  - =closing =ending carried_forward
  - narrative memo =description
  - =expense expenditure outgoings outlay
  - reimbursed reimbursement =expensed
  - accrual accrued provision
  - allocation allocated apportioned
  - reconciled reconciliation =matched
  - acquired =bought =purchased =acquisition
  - disposal disposed =retired
  - =tax vat gst
  - =receivable debtors
  - payable creditors

  # Purchasing, inventory and manufacturing
  - 设备 机台 机器 机床
  - 合格 良品 正品
  - 不合格 不良 次品 残次
  - 抽检 抽样 抽查
  - 检验 质检 检测 检查 验
  - 缺陷 不良 毛病
  - 物料 料 原料 原材料
  - 零件 备件 备品 元件
  - 成品 产成品 制成品
  - 半成品 在制品
  - 产线 线 生产线 流水线
  - 仓库 仓 库 仓储
  - 库位 货位 储位 仓位
  - 库区 仓区
  - 入库 进库 入仓 收料
  - 领料 领 领用 发料
  - 退料 退库
  - 调拨 移库 转仓 调货
  - 盘点 盘 盘库 清点
  - 库存 现货 在库 现存
  - 预留 占用
  - 补货 补 补仓
  - 呆滞 滞销 积压
  - 保质期 有效期 效期
  - 批次 批 批号
  - 采购 购进 采买 外购
  - 采购员 采购人 买手
  - 请购 申购 采购申请
  - 供应商 供方 供货方 厂商
  - 到货 收货 来料
  - 交货 交付 供货
  - 招标 标段 招采
  - 外协 委外 外包
  - 工厂 厂 厂区 基地
  - 生产 加工 产 产出
  - 排产 排程
  - 完工 下线 做完
  - 开工 投产
  - 工序 工艺 工步
  - 工位 工作站 工作中心
  - 班次 班 轮班
  - 班组 小组 工段
  - 工人 操作工 操作员 作业员
  - 返工 返修 重工
  - 报废 废品 废料 废
  - 损耗 耗损 报损
  - 故障 坏 损坏 失灵
  - 停机 停线 停产 停工
  - 维修 修 检修 抢修
  - 保养 维保 养护
  - 巡检 点检 巡查
  - 模具 模 工装
  - 配方 bom 用料
  - 校准 校验 检定
  - part =component =material
  - =batch lot
  - bin slot =location
  - warehouse dc storeroom stockroom
  - reorder replenishment restock
  - =reserved allocated committed
  - stocktake =counted stock_count
  - adjustment correction
  - shrinkage shrink wastage
  - movement move transfer
  - =procurement =purchasing =sourcing
  - requisition =request
  - tender bid rfq
  - =factory plant mill
  - =machine =equipment machinery
  - workstation =station workcenter workcentre
  - produced =manufactured built =output
  - =operator worker machinist
  - =operation step process
  - =defect defective faulty nonconforming
  - =scrap scrapped waste
  - rework reworked redone
  - inspection inspected qc checked
  - inspector checker tester
  - =passed =good conforming
  - =downtime stoppage outage
  - =maintenance servicing upkeep
  - =repair fix mended
  - recipe formula bom
  - mould mold tooling
  - reading measurement measured
  - sensor probe gauge

  # Logistics and delivery
  - 配送 送 派件 送货 投递
  - 签收 妥投 送达 送到
  - 寄件 寄 寄送 邮寄
  - 揽收 揽 收寄
  - 包裹 快递 邮件
  - 运单 快递单 托运单 物流单
  - 快递员 小哥 送货员 跑腿
  - 货主 托运人 发货方
  - 承运商 物流商 车队
  - 网点 驿站 营业点
  - 分拨 中转 集散
  - 拣货 拣 配货 拣选
  - 打包 包装 装箱
  - 装车 装货 装载
  - 卸车 卸货 卸
  - 发车 出发 启运
  - 轨迹 跟踪 追踪
  - 丢失 丢 遗失 丢件
  - 破损 损坏 坏 货损
  - 延误 超时 晚 迟
  - 改派 转派 转单
  - 保价 声明价值
  - 集装箱 货柜 柜
  - 托盘 栈板 卡板
  - 报关 清关 通关
  - 载重 载荷 吨位
  - 里程 距离 路程 运距
  - 冷链 冷藏 温控
  - shipment consignment =parcel
  - carrier haulier hauler forwarder
  - =courier rider =driver
  - =delivered dropoff dropped_off
  - =pickup =collection picked_up
  - =dispatched despatched despatch =sent
  - =tracking =waybill awb
  - hub depot =terminal
  - route lane
  - =load payload =cargo
  - carton box
  - pallet skid
  - damaged damage broken
  - =lost =missing
  - promised committed
  - dock bay
  - duty tariff
  - distance mileage miles kilometres kilometers

  # Travel, hotels and transport
  - 预订 订 订房 订票
  - 入住 住 住宿 住店
  - 退房 离店
  - 客人 住客 房客 宾客 用户
  - 房间 客房 房
  - 酒店 民宿 客栈
  - 间夜 房晚 晚数
  - 未到 爽约 失约
  - 景区 景点 园区
  - 游客 旅客 游人
  - 旅游 旅行 出游 出行
  - 导游 领队
  - 门票 票 入场券
  - 机票 客票 票
  - 车票 票 客票
  - 改签 改期
  - 值机 登机手续
  - 舱位 舱 舱等
  - 座位 座 座席 席位
  - 航线 线路 航段
  - 起飞 出发 离港
  - 降落 落地 到达 到港
  - 班次 车次
  - 车站 站 站台
  - 乘车 乘坐 搭乘 坐车
  - 打车 叫车 约车 用车
  - 车费 票价 车资
  - 司机 师傅 驾驶人
  - 公交 巴士 客车
  - stay stayed =booking
  - guest =occupant lodger
  - =hotel property resort accommodation
  - checkin check_in =arrival
  - =checkout check_out =departure
  - amenity facility
  - housekeeping cleaning
  - noshow no_show missed
  - traveller traveler =passenger pax rider
  - =trip ride
  - tour excursion
  - =airline =carrier =operator
  - 舱位 cabin
  - baggage luggage bag
  - takeoff took_off =departure
  - landed =landing =arrival
  - layover stopover connection
  - =station stop
  - timetable schedule
  - taxi cab
  - bus =coach
  - bike bicycle

  # Food service
  - 菜 菜品 菜肴 餐品 商品
  - 菜单 菜谱 餐单
  - 点菜 点餐 点单
  - 餐厅 门店 店 食堂
  - 桌 桌台 餐桌 台位
  - 包间 包厢 雅间
  - 就餐 用餐 吃饭
  - 食客 顾客 客人
  - 外卖 外送 送餐
  - 外带 打包 带走
  - 出餐 出菜 上菜
  - 食材 原料 配料
  - 厨师 大厨 主厨
  - 厨房 后厨
  - 服务员 侍应 店员
  - 餐段 餐别 市别
  - 排队 等位 取号
  - 口味 风味 味道
  - 饮品 饮料 酒水
  - dish meal =item
  - =restaurant cafe eatery venue
  - diner guest cover
  - waiter waitress server
  - chef cook
  - tip gratuity
  - tab =check =bill
  - takeaway takeout carryout
  - drink beverage
  - =modifier =topping extra
  - prep preparation cooking
  - portion serving
  - waste wasted spoilage spoiled

  # Education
  - 课程 课 科目 学科
  - 课时 课次 课节 节次
  - 上课 授课 任课 教
  - 学生 同学 考生 孩子
  - 家长 监护人 父母
  - 班级 班 教学班
  - 年级 届
  - 学院 院系 系
  - 学校 校区 校
  - 选课 报名 报读 选修
  - 招生 招收
  - 退学 辍学
  - 成绩 得分 考分 分数
  - 及格 合格 考过
  - 不及格 挂科 不合格
  - 考试 考 测试 考核
  - 补考 重考
  - 出勤 到课 出席
  - 缺勤 缺课 旷课 缺席
  - 学习 学 听课
  - 结课 结业 学完
  - 作业 练习 习题
  - 批改 批阅 阅卷
  - 章节 章 单元
  - 教材 课本 课件
  - 助学金 资助 补助
  - course module subject
  - lesson =lecture =session
  - learner trainee apprentice
  - teacher tutor trainer educator
  - teach taught teaching
  - enrolment enrol enroll enrolled =registration
  - admitted admission intake
  - grade mark =score
  - exam test assessment quiz
  - =assignment coursework homework
  - submission submitted handed_in
  - term semester trimester
  - =programme program =degree
  - faculty =school =department
  - attend attended attendance present turn_up
  - absent absence missed
  - dropout withdrew withdrawn dropped
  - guardian =parent carer
  - scholarship bursary
  - certificate certification qualification diploma
  - graduate alumni alumnus

  # Healthcare
  - 就诊 接诊 看诊 诊
  - 挂号 约号
  - 科室 科 专科
  - 住院 入院 收治
  - 诊断 疾病 病 病名
  - 药品 药 用药 药剂
  - 处方 开药 开方
  - 发药 配药 取药
  - 药房 药店 药局
  - 手术 开刀 术式
  - 主刀 术者
  - 病历 病案 病史
  - 体检 查体
  - 标本 样本 样品
  - 随访 回访
  - 复诊 复查
  - 转诊 转院
  - 接种 打针 注射
  - 自费 自付
  - 护理 照护 看护
  - 耗材 卫材
  - 床位 床
  - encounter =visit consultation =appointment
  - doctor clinician practitioner provider gp
  - =hospital =clinic facility
  - specialty speciality specialism
  - admission admitted hospitalised =hospitalized
  - diagnosis diagnosed condition =disease
  - procedure surgery =operation
  - prescription prescribed rx script
  - dispensed =filled
  - pharmacy chemist dispensary
  - lab laboratory pathology
  - specimen sample
  - scan =imaging radiology
  - vaccination vaccine immunisation immunization jab
  - allergy allergic allergen
  - payer =insurer
  - copay copayment out_of_pocket
  - triage acuity
  - =death deceased mortality

  # HR
  - 员工 同事 工作人员 职员
  - 入职 到岗 报到 进公司
  - 离职 辞职 离开 走
  - 辞退 解雇 开除 裁员
  - 调岗 调动 转岗 异动
  - 晋升 提拔 晋级
  - 岗位 岗 工种 职
  - 职级 职等 级别
  - 工资 薪 月薪 报酬
  - 底薪 基本工资 基薪
  - 调薪 加薪 涨薪
  - 发薪 发工资 发放
  - 扣款 扣除 扣减 扣
  - 补贴 补助 福利
  - 考勤 打卡 上班
  - 旷工 缺勤
  - 请假 假 假期
  - 调休 补休
  - 排班 值班 班表
  - 绩效 考核 考评
  - 招聘 招 招人
  - 候选人 应聘者 求职者 应聘
  - 录用 聘用 offer
  - 编制 定编 定员
  - 工龄 司龄 年资
  - 用工 雇佣 聘任
  - employee worker personnel workforce colleague
  - contractor freelancer temp contingent
  - joiner starter =hire
  - leaver =terminated =termination quit resigned attrition
  - tenure seniority
  - salary remuneration =compensation payroll
  - payslip paycheck paystub
  - bonus incentive
  - deduction withheld withholding
  - benefit perk
  - leave absence vacation pto time_off
  - sick ill unwell
  - rota shift =schedule
  - timesheet timecard
  - appraisal evaluation =review
  - candidate =applicant
  - vacancy =opening requisition =posting
  - =department division function
  - office workplace =site =location
  - skill competency
  - =job =occupation role designation

  # Support and IT service
  - 工单 服务单 问题单 报修单
  - 客服 坐席 座席 话务员
  - 问题 故障
  - 报修 报障 上报
  - 受理 接单 接待
  - 回复 响应 答复 回应
  - 解决 搞定 修复 处理完
  - 转交 转接 转派
  - 重开 重新打开
  - 来电 呼入 进线
  - 外呼 呼出 去电
  - 接通 接听 接起
  - 挂断 挂机
  - 排队 等待 等候 等
  - 会话 对话 聊天
  - 投诉 抱怨 申诉
  - 满意度 满意 评分
  - 严重 严重性 严重程度
  - 服务器 主机 节点
  - 部署 上线 发版
  - 回滚 回退
  - 宕机 中断 停服
  - 缺陷 bug 问题
  - 迭代 冲刺
  - 权限 授权
  - =ticket =issue incident
  - resolve solve close fixed resolution
  - =requester =reporter submitter =caller
  - assignee agent handler technician
  - reply response responded =answered
  - queue =group inbox
  - breach breached violated
  - csat satisfaction satisfied
  - chat =conversation thread
  - wait waiting queued
  - severity criticality impact
  - outage =downtime disruption
  - server host node instance
  - deployment deploy rollout =release
  - rollback reverted
  - bug =defect =issue
  - sprint iteration
  - repository repo
  - laptop computer pc
  - =article kb faq

  # Media, music and games
  - 歌曲 歌 曲目 单曲 音乐
  - 歌手 艺人 演唱者 乐队
  - 歌单 播放列表
  - 收听 听 试听
  - 风格 流派 曲风 题材
  - 视频 短视频 片子 作品
  - 电视剧 剧 连续剧
  - 节目 栏目
  - 文章 稿件 帖子 图文
  - 阅读 读 看
  - 作者 博主 up主 发布者
  - 发布 发帖 投稿 发
  - 上映 公映 首映
  - 影院 影城 电影院
  - 场次 排片 放映
  - 直播 开播 直播间
  - 打赏 送礼 赞赏
  - 点赞 喜欢
  - 关注 订阅
  - 举报 检举
  - 封禁 封号 禁言 拉黑
  - 版税 版权费 稿费
  - 玩家 用户
  - 区服 服务器 服
  - 关卡 关 副本
  - 通关 过关
  - 道具 物品 装备
  - 角色 英雄 人物
  - 公会 帮派 联盟 战队
  - 对局 局 对战 比赛
  - 获胜 赢 胜
  - 充值 氪金 内购
  - 金币 游戏币 代币
  - song tune =recording
  - album =release
  - genre style
  - stream listen =play playback
  - =listener =viewer =user
  - composer songwriter =writer
  - show series =programme
  - =video clip
  - post =article story
  - like liked reaction =upvote
  - =share repost retweet
  - =follower =subscriber
  - creator =uploader =author
  - uploaded posted =published
  - runtime duration
  - cinema theatre theater
  - =screening =showing showtime
  - concert gig show
  - =flagged =reported
  - banned =blocked suspended
  - gamer =player
  - =match =game fixture
  - guild clan alliance
  - quest mission
  - achievement badge trophy
  - character hero avatar
  - xp =experience
  - coin token gem

  # Property and utilities
  - 房源 房屋 房子 房产 住房
  - 楼盘 小区 项目
  - 楼栋 楼 栋 幢
  - 户型 房型 格局
  - 业主 房主 产权人
  - 住户 居民 户
  - 带看 看房
  - 挂牌 放盘
  - 中介 经纪人 置业顾问
  - 空置 闲置 空着
  - 退租 搬出 迁出
  - 交房 交付 收房
  - 押金 保证金
  - 物业费 管理费
  - 车位 停车位 泊位
  - 施工 建设 工程
  - 承包商 施工方 承建方
  - 抄表 读数 示数
  - 电表 表计 计量表
  - 水表 表计
  - 用电 耗电 电量
  - 用水 耗水 水量
  - 燃气 天然气 用气 气
  - 供暖 供热 采暖 取暖
  - 停电 断电
  - 停水 断水
  - 缴费 缴 交 缴纳
  - property house =dwelling premises
  - apartment flat condo =unit
  - =building block tower
  - =tenant renter =occupant =resident
  - tenancy =lease letting
  - landlord owner
  - vacant vacancy unoccupied
  - occupied =occupancy
  - =viewing =showing
  - asking =advertised =listed
  - realtor agent broker
  - bedroom =bed
  - bathroom bath
  - contractor builder tradesman
  - tariff =plan
  - consumption kwh =usage
  - electricity electric power
  - outage blackout interruption
  - leak leakage burst
  - rubbish garbage trash waste

  # Telecom
  - 通话 电话 呼叫 语音
  - 话单 详单 通话记录
  - 话费 资费 通信费
  - 流量 上网
  - 入网 开户 开卡
  - 离网 销户 拆机
  - 携转 转网 携号转网
  - 复机 复通
  - 月租 月费 基本费
  - 流量包 加油包 叠加包
  - 基站 站点 铁塔
  - 掉话 掉线 断线
  - 装机 安装 装维
  - 带宽 速率 网速
  - =subscriber msisdn
  - sim iccid
  - =call voice cdr
  - sms =text =message
  - topup top_up reload refill
  - prepaid payg
  - bundle pack addon
  - tower cell mast
  - =ported =porting portability
  - dropped disconnected
  - bandwidth throughput =speed
  - broadband fibre fiber internet
  - =operator =carrier =network

  # Public services and libraries
  - 借阅 借 借书 借出 外借
  - 归还 还书 还回
  - 续借 延期
  - 读者 借阅人 借书人 用户
  - 图书 书 馆藏 藏书
  - 图书馆 分馆 馆
  - 复本 副本 册
  - 罚款 罚 处罚 罚没
  - 市民 居民 群众 公民
  - 事项 办件 业务
  - 诉求 投诉 信访
  - 窗口 柜台 大厅
  - 许可证 许可 证照 批文
  - 发证 颁发 核发 签发
  - 违章 违法 违规
  - 执法 稽查 查处
  - 案件 案 案子
  - 户籍 户口
  - 纳税 缴税 交税
  - 救助 低保 帮扶
  - 捐赠 捐款 捐 捐助
  - 志愿者 义工
  - =loan checkout =borrow =borrowed lend
  - patron =member =borrower reader
  - =hold =reservation
  - =book =title
  - =library =branch
  - fine =penalty
  - renew extended extension
  - citizen =resident constituent
  - agency =authority council bureau
  - violation offence offense infraction citation
  - =officer official caseworker
  - =applicant claimant petitioner
  - grant =funding =award
  - donation =gift contribution donated
  - donor giver supporter
  - =ward precinct =constituency

  # Vehicles and energy
  - 车辆 车 机动车
  - 车型 型号 车款
  - 车主 用户
  - 交车 提车 交付
  - 上牌 落户
  - 试驾 试乘 试车
  - 置换 以旧换新
  - 年检 年审 验车
  - 质保 保修 三包
  - 技师 修理工 维修工
  - 进厂 进店 送修
  - 行驶 跑 开车
  - 加油 加注
  - 燃油 油 油品
  - 加油站 油站
  - 充电桩 桩 充电枪
  - 充电站 场站 电站
  - 充电 补电 补能
  - 电量 度数 电能
  - 续航 续驶
  - 发电 出力
  - 电站 电厂 发电厂
  - 光伏 太阳能
  - 风机 风电机组 机组
  - 负荷 负载
  - 峰值 高峰 尖峰
  - 排放 碳排 碳排放
  - 能耗 耗能 用能
  - vehicle van =truck fleet
  - =make =manufacturer oem
  - plate =registration rego
  - vin chassis
  - odometer mileage
  - dealer dealership showroom
  - mechanic technician =engineer
  - garage =workshop
  - accident collision crash
  - fuel petrol gasoline
  - refuel refuelling fillup fill_up
  - tyre tire
  - gearbox transmission
  - charger chargepoint evse
  - energy kwh electricity
  - generation =generated produced
  - solar photovoltaic
  - turbine =generator
  - emission carbon co2

# What a word stands for, where the words of its parts say more.
means:
  # Any warehouse
  销量: 销售 件数
  销售量: 销售 件数
  销售额: 销售 金额
  营业额: 销售 金额
  营收: 销售 金额
  成交额: 销售 金额
  gmv: 订单 金额
  revenue: sales amount
  turnover: sales amount
  takings: sales amount
  csat: customer satisfaction
  师傅: 人员
  spend: sales amount
  spent: sales amount
  spending: sales amount
  最近一次: 末次
  最后一次: 末次
  实付: 实际 支付
  实收: 实际 收款
  售价: 销售 价格
  单价: 价格
  省市: 省份
  大类: 一级 分类
  品名: 商品 名称
  天数: 天 数
  原价: 原始 价格
  进价: 采购 价格
  运费: 运费 金额
  首单: 首次 下单
  末单: 末次 下单
  拉新: 新增 用户
  新客: 新增 用户
  新用户: 新增 用户
  新会员: 新增 用户
  月活: 活跃 人数
  日活: 活跃 人数
  周活: 活跃 人数
  dau: 活跃 人数
  mau: 活跃 人数
  uv: 访客 人数
  pv: 浏览 次数
  人次: 次数
  领券: 领取 优惠券
  用券: 使用 优惠券
  加购: 加购 购物车
  星级: 星
  星数: 星
  手机号: 手机 号
  工号: 员工 号
  单号: 单 号
  账号: 账户
  用户名: 用户 账户
  username: user account
  full name: full name
  surname: last name
  forename: first name
  birthday: birth date
  birthdate: birth date
  date of birth: birth date
  生日: 出生 日期
  出生日期: 出生 日期
  unit price: unit price
  list price: list price
  e mail: email

  # General reporting
  类名: 分类 名称
  组名: 分组 名称
  国名: 国家 名称
  区名: 区县 名称
  类号: 分类 编号
  中类: 二级 分类
  均价: 平均 价格
  总价: 总 金额
  总量: 总 数量
  现价: 当前 价格
  起期: 开始 日期
  止期: 结束 日期
  证号: 证件 号
  座机: 固定 电话
  固话: 固定 电话
  firstname: first name
  lastname: last name

  # Retail and e-commerce
  店名: 门店 名称
  店号: 门店 编号
  店址: 门店 地址
  店型: 门店 类型
  货名: 商品 名称
  货号: 商品 编码
  品号: 商品 编码
  款号: 款式 编号
  款名: 款式 名称
  色号: 颜色 编码
  销额: 销售 金额
  销价: 销售 价格
  卖价: 销售 价格
  买价: 购买 价格
  成本价: 成本 价格
  吊牌价: 吊牌 价格
  批价: 批发 价格
  购买量: 购买 件数
  退额: 退款 金额
  完单: 完成 订单
  抽佣: 佣金
  抽成: 佣金
  券名: 优惠券 名称
  券号: 优惠券 编号
  券码: 优惠券 编码
  券额: 优惠券 金额
  券种: 优惠券 类型
  发券: 发放 优惠券
  核券: 核销 优惠券
  首购: 首次 购买
  末购: 末次 购买
  入会: 会员 注册
  改价: 修改 价格
  调价: 调整 价格
  giftcard: gift card
  pricelist: price list
  cogs: cost goods sold

  # Marketing, ads and CRM
  客名: 客户 名称
  客源: 客户 来源
  获客: 新增 用户
  广告费: 广告 费用
  合同额: 合同 金额
  首访: 首次 访问
  末访: 末次 访问
  首触: 首次 触达
  adgroup: ad group
  adset: ad set
  adspend: ad spend
  followup: follow up

  # Web and app traffic
  访问量: 访问 次数
  下载量: 下载 次数
  注册量: 注册 数
  首登: 首次 登录
  末登: 末次 登录
  包名: 应用 包 名称
  版号: 版本 号
  次留: 次日 留存
  wau: 活跃 人数
  signup: sign up
  useragent: user agent
  hostname: host name
  filename: file name

  # SaaS and billing
  年费: 年 费用
  月费: 月 费用
  会费: 会员 费用
  订阅费: 订阅 费用
  到期日: 到期 日期
  试用期: 试用 期限
  mrr: monthly recurring revenue
  acv: annual contract value
  tcv: total contract value
  autorenew: auto renew
  autopay: auto pay

  # Payments, banking, lending, leasing, insurance and securities
  户名: 账户 名称
  户号: 账户 编号
  卡号: 卡 号
  卡种: 卡 类型
  卡别: 卡 类型
  卡类: 卡 类型
  行名: 银行 名称
  开户行: 开户 银行
  发卡行: 发卡 银行
  币别: 币种
  交易额: 交易 金额
  存款额: 存款 金额
  贷款额: 贷款 金额
  还款额: 还款 金额
  贷余: 贷款 余额
  月供: 每月 还款 金额
  房贷: 住房 贷款
  车贷: 汽车 贷款
  个贷: 个人 贷款
  年息: 年 利率
  月息: 月 利率
  欠息: 逾期 利息
  欠本: 逾期 本金
  期号: 期次 号
  租期: 租赁 期限
  起租: 租赁 开始
  保额: 保险 金额
  保期: 保险 期限
  起保: 保险 开始
  终保: 保险 结束
  险种: 保险 类型
  险别: 保险 类型
  车险: 车辆 保险
  赔额: 赔付 金额
  赔案: 理赔 案件
  缴期: 缴费 期限
  股价: 股票 价格
  股名: 股票 名称
  股数: 股份 数量
  市价: 市场 价格
  开盘价: 开盘 价格
  收盘价: 收盘 价格
  成交价: 成交 价格
  昨收: 昨日 收盘 价格
  今开: 开盘 价格
  持仓量: 持仓 数量
  downpayment: down payment
  aum: assets under management
  mcc: merchant category code
  kyc: know your customer

  # Accounting
  税号: 纳税人 识别 号
  税种: 税 类型
  个税: 个人 所得税
  票额: 发票 金额
  票种: 发票 类型
  专票: 专用 发票
  普票: 普通 发票
  财年: 财务 年份
  利润额: 利润 金额
  应收款: 应收 金额
  应付款: 应付 金额
  差旅费: 差旅 费用
  固资: 固定 资产
  capex: capital expenditure
  opex: operating expense
  nbv: net book value

  # Purchasing, inventory and manufacturing
  料号: 物料 编码
  料名: 物料 名称
  料别: 物料 类型
  件号: 零件 编号
  件名: 零件 名称
  图号: 图纸 编号
  批号: 批次 号
  模号: 模具 编号
  机号: 设备 编号
  机种: 产品 型号
  交期: 交货 日期
  货期: 交货 周期
  效期: 有效 期限
  线别: 产线
  线体: 产线
  班别: 班次
  厂别: 工厂
  厂名: 工厂 名称
  厂址: 工厂 地址
  仓别: 仓库
  库别: 仓库
  仓名: 仓库 名称
  仓号: 仓库 编号
  库号: 仓库 编号
  库龄: 库存 天 数
  货值: 商品 金额
  采购额: 采购 金额
  采购价: 采购 价格
  进货价: 采购 价格
  供价: 供货 价格
  库存量: 库存 数量
  良率: 合格 率
  实盘: 实际 盘点
  产值: 生产 金额
  工费: 人工 费用
  料费: 物料 费用
  工期: 施工 时长
  首检: 首件 检验
  终检: 最终 检验
  机龄: 设备 年龄
  moq: minimum order quantity
  leadtime: lead time
  onhand: on hand
  workorder: work order
  wip: work in progress
  grn: goods receipt

  # Logistics and delivery
  运量: 运输 数量
  运价: 运输 价格
  货量: 货物 数量
  货重: 货物 重量
  货类: 货物 类型
  件重: 包裹 重量
  实重: 实际 重量
  计重: 计费 重量
  箱号: 箱 编号
  箱型: 箱 类型
  箱量: 箱 数量
  柜号: 集装箱 编号
  船名: 船舶 名称
  船司: 船运 公司
  起运港: 出发 港口
  目的港: 目的地 港口
  始发站: 出发 车站
  终点站: 目的地 车站
  配送费: 配送 费用
  派费: 派送 费用
  发货量: 发货 数量
  awb: waybill
  bol: bill of lading

  # Travel, hotels and transport
  房号: 房间 号
  房型: 房间 类型
  房价: 房间 价格
  房费: 房间 费用
  房态: 房间 状态
  房量: 房间 数量
  床型: 床 类型
  票价: 票 价格
  票号: 票 号
  票款: 票 金额
  退票: 退 票
  购票: 购买 票
  售票: 销售 票
  座号: 座位 号
  舱等: 舱位 等级
  席别: 座位 类型
  站名: 站点 名称
  站号: 站点 编号
  团号: 旅游团 编号
  团期: 出团 日期
  航程: 飞行 距离
  航时: 飞行 时长
  客运量: 乘客 人数
  adr: average daily rate
  airfare: flight fare
  roomnight: room night

  # Food service
  菜名: 菜品 名称
  菜价: 菜品 价格
  菜类: 菜品 分类
  桌号: 桌台 编号
  台号: 桌台 编号
  桌数: 桌台 数
  餐费: 用餐 费用
  餐位: 座位
  餐标: 用餐 标准
  退菜: 退 菜品
  加菜: 追加 菜品
  daypart: day part

  # Education
  课名: 课程 名称
  课号: 课程 编号
  课型: 课程 类型
  课价: 课程 价格
  课酬: 课时 费用
  学号: 学生 号
  考号: 考生 号
  班名: 班级 名称
  班号: 班级 编号
  班型: 班级 类型
  校名: 学校 名称
  校址: 学校 地址
  系别: 院系
  系名: 院系 名称
  生源: 学生 来源
  学时: 学习 时长
  教龄: 教学 年限
  题型: 试题 类型
  题号: 试题 编号
  题量: 试题 数量
  总分: 总 得分
  均分: 平均 得分
  平均分: 平均 得分
  完课: 完成 课程
  退课: 退 课程
  购课: 购买 课程
  退费: 退款

  # Healthcare
  药名: 药品 名称
  药价: 药品 价格
  药费: 药品 费用
  药量: 药品 剂量
  病名: 疾病 名称
  床号: 床位 号
  科别: 科室
  科名: 科室 名称
  院名: 医院 名称
  号别: 挂号 类型
  费别: 费用 类型
  诊费: 就诊 费用
  诊金: 就诊 费用
  挂号费: 挂号 费用
  门诊量: 门诊 次数
  术式: 手术 方式
  术名: 手术 名称
  首诊: 首次 就诊
  初诊: 首次 就诊
  mrn: medical record number
  bmi: body mass index

  # HR
  岗名: 岗位 名称
  岗级: 岗位 等级
  岗别: 岗位 类型
  职级: 岗位 等级
  职等: 岗位 等级
  薪级: 工资 等级
  月薪: 月 工资
  年薪: 年 工资
  日薪: 日 工资
  时薪: 小时 工资
  底薪: 基本 工资
  实发: 实际 发放
  假别: 请假 类型
  假种: 请假 类型
  工时: 工作 时长
  入司: 入职
  离司: 离职
  年终奖: 年终 奖金
  加班费: 加班 费用
  headcount: employee count
  fte: full time equivalent
  paygrade: pay grade
  payday: pay date

  # Support and IT service
  首响: 首次 响应
  首解: 首次 解决
  话务量: 通话 次数
  投诉量: 投诉 次数
  根因: 根本 原因
  aht: average handle time
  fcr: first contact resolution
  helpdesk: help desk

  # Media, music and games
  歌名: 歌曲 名称
  曲名: 歌曲 名称
  片名: 电影 名称
  剧名: 电视剧 名称
  篇名: 文章 标题
  片长: 电影 时长
  曲长: 歌曲 时长
  厅号: 影厅 编号
  涨粉: 新增 粉丝
  掉粉: 流失 粉丝
  完播: 完成 播放
  首充: 首次 充值
  创角: 创建 角色
  队名: 球队 名称
  gamertag: player name
  playtime: play duration
  watchtime: watch duration
  iap: in app purchase

  # Property and utilities
  楼号: 楼栋 编号
  栋号: 楼栋 编号
  楼名: 楼栋 名称
  盘名: 楼盘 名称
  铺号: 商铺 编号
  楼龄: 建筑 年龄
  房龄: 房屋 年龄
  建面: 建筑 面积
  房款: 房屋 金额
  地价: 土地 价格
  租价: 租金
  月租金: 月 租金
  表号: 表计 编号
  电价: 电 价格
  水价: 水 价格
  气价: 燃气 价格
  用电量: 用电 量
  用水量: 用水 量
  sqm: square metres

  # Telecom
  网龄: 在网 时长
  话费: 通话 费用
  话务: 通话
  通话量: 通话 次数
  网别: 网络 类型
  网速: 网络 速度
  msisdn: phone number
  mou: call minutes

  # Public services and libraries
  书名: 图书 名称
  书号: 图书 编号
  书价: 图书 价格
  刊名: 期刊 名称
  刊号: 期刊 编号
  馆名: 图书馆 名称
  借期: 借阅 期限
  藏书量: 图书 数量
  册数: 图书 数量
  案号: 案件 编号
  案由: 案件 原因
  文号: 文件 编号
  罚额: 罚款 金额
  shelfmark: call number

  # Vehicles and energy
  车号: 车牌 号
  车型: 车辆 型号
  车种: 车辆 类型
  车价: 车辆 价格
  车龄: 车辆 年龄
  车速: 车辆 速度
  车况: 车辆 状态
  车色: 车辆 颜色
  车重: 车辆 重量
  驾龄: 驾驶 年限
  购车: 购买 车辆
  时速: 速度
  油价: 燃油 价格
  油费: 燃油 费用
  油量: 燃油 量
  桩号: 充电桩 编号
  枪号: 充电枪 编号
  发电量: 发电 电量
  胎压: 轮胎 压力
  numberplate: license plate
