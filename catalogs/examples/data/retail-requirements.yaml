# The retail example's requirement files. A field is [name, definition, whether it is required].
workbooks:
  # Supported: a summary and a dimension hold every field.
  - file: store-sales.xlsx
    title: 门店销售日报
    department: 门店运营部
    purpose: 供区域经理在早会上复盘
    fields:
      - [统计日期, 下单发生的自然日, 是]
      - [门店名称, 门店对外使用的名称, 是]
      - [门店业态, 大卖场、社区店或便利店, 否]
      - [订单量, "", 是]
      - [订单金额, "", 是]
      - [下单人数, "", 是]
  # Corrected: 日报 suggests daily tables, but the tags that serve it are refreshed weekly.
  - file: user-tiers.xlsx
    title: 用户下单分层日报
    department: 会员运营部
    purpose: 按下单习惯圈选用户，安排触达时间
    fields:
      - [会员编号, 用户的唯一标识, 是]
      - [下单频次分层, 高频、中频或低频, 是]
      - [下单高峰时段, 用户最常下单的时段, 是]
  # Partial: nothing records the last field.
  - file: refund-losses.xlsx
    title: 退款损耗分析
    department: 售后服务部
    purpose: 逐笔分析退款的原因，评估造成的损耗
    fields:
      - [退款单号, 每笔退款的唯一标识, 是]
      - [退款时间, 发起退款的时间, 是]
      - [退款原因, 用户选择的原因, 是]
      - [退单金额, 退还给用户的金额, 是]
      - [商品名称, 被退的商品, 是]
      - [二次销售折损率, 退回商品再次售出时折价的比例, 是]
texts:
  # Unsupported: a retailer's warehouse knows nothing of hospitals.
  hospital-beds.txt: 住院患者统计，需要：病区、主治医师、床位使用率、平均住院日、出院诊断
batch:
  - 各承运商配送分析，需要：快递公司、近7天配送单量、近7天超时单量
  - 上个月杭州的支付金额和付款人数是多少
  - 各品牌退款日报，需要：统计日期、品牌名称、退款笔数、退单金额、退款人数
  - 导出昨天跨境的发货记录，要快递单号、发货地址和运输方式
  - "Store list, with fields: store name, store manager, opening date, floor area"
