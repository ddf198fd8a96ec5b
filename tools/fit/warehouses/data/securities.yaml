style: {size: 110, database: layer, layers: [ODS, DWD, DIM, DWS], terse: true}
lines: [brokerage 经纪业务~集中交易系统]
foreign:
  - parcel_delivery 快递派送=运单号|快递员|妥投率|驿站|包裹重量
  - water_supply 自来水供应=水厂|供水量|漏损率|管网压力|余氯
  - marathon_results 马拉松成绩=参赛号|配速|完赛时间|补给站|组别
  - textile_production 纺织生产=织机|纱线支数|坯布产量|断头率|染缸
  - surgery_schedule 手术安排=术式|麻醉方式|主刀医生|手术间|出血量
---
domain: account 账户
entities:
  - entity: investor 客户/投资者
    counted: 人数/客户数/户数
    name: name 客户姓名/投资者名称
    attributes: [investor_type 客户类型/投资者类别=个人|机构, risk_tolerance 风险承受等级/风险偏好=保守型|稳健型|激进型, birthday 出生日期, mobile 手机号]
    raw: [signature_image 签名影像]
  - entity: branch 营业部
    name: name 营业部名称~陆家嘴营业部|福田营业部
    attributes: [subsidiary 所属分公司=上海分公司|深圳分公司, branch_head 营业部总经理]
  - entity: adviser 投顾/投资顾问
    parents: [branch]
    name: name 投顾姓名
    attributes: [adviser_level 投顾级别=初级|高级, certificate_number 执业编号]
  - entity: industry 行业
    name: name 行业名称/行业~半导体|白酒|光伏
    attributes: [cycle_type 行业风格=周期|成长|消费, standard 分类标准]
  - entity: security 证券/股票
    parents: [industry]
    name: name 证券简称/股票名称~华澜科技|锦程医药
    attributes: [board 上市板块=主板|创业板|科创板, exchange 交易所=上交所|深交所, listing_date 上市日期]
  - entity: fund 基金/理财产品
    name: name 基金名称/产品名称~稳盈债券A|远见成长混合
    attributes: [fund_type 基金类型=股票型|债券型|货币型, fund_company 基金公司/管理人, inception_date 成立日期]
  - entity: bank 存管银行
    name: name 银行名称~江源银行|海丰银行
    attributes: [bank_type 银行类别=国有行|股份行, clearing_number 联行号]
processes:
  - process: account_opening 开户
    record: opening_id 开户流水号
    keys: [investor, branch, adviser]
    measures: [first_deposit_amount 首次入金金额]
    enums: [opening_route 开户方式=网上开户|临柜开户]
    details: [witness 见证人]
    absent: [毕业院校]
  - process: account_closing 销户
    record: closing_id 销户流水号
    keys: [investor, branch]
    measures: [lost_asset_amount 流失资产]
    enums: [closing_reason 销户原因=佣金高|转户|不再投资]
    details: [closing_clerk 经办柜员]
    absent: [转入券商]
  - process: bank_transfer 银证转账/出入金
    record: transfer_id 转账流水号
    counted: 转账笔数/转账次数
    keys: [investor, bank, branch]
    measures: [inflow_amount 转入金额/入金, outflow_amount 转出金额/出金]
    enums: [currency 币种=人民币|港币|美元]
    details: [balance_amount 转账后余额]
    absent: [现钞冠字号]
---
domain: trading 交易
processes:
  - process: entrust 委托/报单
    record: entrust_id 委托编号
    counted: 委托笔数/报单次数
    keys: [investor, security, branch]
    measures: [entrust_amount 委托金额, withdrawn_count 撤单笔数/撤单次数]
    enums: [entrust_route 委托方式=手机|网上|柜台]
    details: [entrust_price 委托价格]
    raw: [mac_address 终端MAC地址]
    ratios: [withdrawal_rate 撤单率=withdrawn_count|count]
    absent: [下单时心率]
  - process: deal 成交/股票成交
    record: deal_id 成交编号
    counted: 成交笔数/交易笔数
    keys: [investor, security, branch, adviser]
    measures: [buy_amount 买入金额, sell_amount 卖出金额, commission_amount 佣金收入/佣金, stamp_duty_amount 印花税]
    enums: [deal_type 成交类型=竞价|大宗|盘后]
    details: [deal_price 成交价格/成交价]
    ratios: [fill_rate 委托成交率=count|entrust.count]
    absent: [市盈率]
  - process: margin_loan 融资/融资买入
    record: margin_id 融资合约号
    counted: 融资笔数/融资合约数
    keys: [investor, security, branch]
    measures: [margin_amount 融资金额, margin_interest 融资利息]
    enums: [margin_status 合约状态=未了结|已了结]
    details: [maintenance_rate 维持担保比例]
    absent: [期权行权价]
  - process: subscription 申购/基金申购
    record: subscription_id 申购单号
    counted: 申购笔数/申购次数
    keys: [investor, fund, adviser]
    measures: [subscription_amount 申购金额, subscription_fee 申购费]
    enums: [subscription_mode 申购方式=单笔|定投]
    details: [confirmed_date 申购确认日]
    ratios: [amount_per_investor 户均申购金额=subscription_amount|investor]
    absent: [晨星评级]
  - process: redemption 赎回/基金赎回
    record: redemption_id 赎回单号
    counted: 赎回笔数/赎回次数
    keys: [investor, fund, branch]
    measures: [redemption_amount 赎回金额, redeemed_quantity 赎回份额, redemption_fee 赎回费]
    enums: [redemption_mode 赎回方式=普通赎回|快速赎回]
    details: [holding_days 持有天数]
    absent: [夏普比率]
  - process: dividend 分红/红利入账
    record: dividend_id 红利流水号
    counted: 分红笔数/分红次数
    keys: [investor, security]
    measures: [dividend_amount 红利金额/分红金额, dividend_tax_amount 红利税]
    enums: [dividend_type 分红方式=现金|送股]
    details: [record_date 股权登记日]
    absent: [董事会决议]
