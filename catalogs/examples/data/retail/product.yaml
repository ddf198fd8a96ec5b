domain: product 商品
entities:
  - entity: brand 品牌
    name: name 品牌名称/品牌~山岚|拾光|北屿
    attributes: [brand_country 品牌国别/品牌所属国家=中国|日本|法国|美国, brand_tier 品牌档次/品牌定位=高端|中端|大众, founding_year 品牌创立年份]
  - entity: category 品类/类目/商品分类
    name: name 品类名称/类目名称/品类~休闲零食|个护清洁|厨房小电
    attributes: [top_category 一级品类/一级类目=食品|家居|数码|服饰, category_manager 品类经理/类目负责人]
  - entity: sku 商品/单品/SKU
    counted: 商品数/SKU数
    parents: [brand, category]
    name: name 商品名称/单品名称/品名~纯牛奶250ml|无线耳机|抽纸24包
    attributes: [barcode 商品条码/条形码, list_price 吊牌价/标价, specification 规格/商品规格, net_weight 净重/商品重量, shelf_life_days 保质期/保质期天数, storage_condition 储存条件/温层=常温|冷藏|冷冻]
    raw: [main_image_url 主图地址]
  - entity: supplier 供应商/供货商
    name: name 供应商名称/供货商名称~丰穗粮油|恒川日化|启明电器
    attributes: [supplier_grade 供应商评级/供货商等级=战略|优选|观察, payment_term_days 账期天数/账期, contact_person 供应商联系人, cooperation_start_date 合作开始日期]
    raw: [bank_account 收款账号]
processes:
  - process: listing 上架/商品上架
    category: 商品信息
    record: listing_id 上架单号
    keys: [sku, store, merchant]
    measures: [initial_quantity 首批铺货量/铺货数量]
    enums: [listing_type 上架类型=新品首发|恢复售卖|季节返场]
    details: [listing_reviewer 上架审核人, shelf_position 陈列位置]
    absent: [专利号]
  - process: price_change 调价/价格调整
    category: 价格
    record: price_change_id 调价单号
    keys: [sku, store, merchant]
    measures: [price_gap_amount 调价差额/价格变动额]
    enums: [price_change_reason 调价原因=成本变动|清仓|跟价]
    details: [old_price 调整前售价/调前价格, new_price 调整后售价/调后价格, price_approver 调价审批人]
    absent: [需求弹性系数]
  - process: purchase 采购/进货
    category: 采购
    record: purchase_id 采购单号/采购订单号
    counted: 采购单数/采购次数/采购笔数
    keys: [supplier, sku, warehouse]
    measures: [purchase_amount 采购金额/进货金额/采购总额, purchase_quantity 采购数量/进货量]
    enums: [purchase_mode 采购模式=经销|代销|直采]
    details: [buyer_name 采购员, expected_arrival_date 预计到货日期]
    raw: [contract_scan_url 合同扫描件]
    ratios: [purchase_unit_price 平均进价/采购均价=purchase_amount|purchase_quantity]
    absent: [原料期货价格]
  - process: supplier_return 退供/退供应商
    category: 采购
    record: supplier_return_id 退供单号
    keys: [supplier, sku, warehouse]
    measures: [supplier_return_amount 退供金额, supplier_return_quantity 退供数量/退供件数]
    enums: [supplier_return_reason 退供原因=滞销|临期|残次]
    details: [purchase_id 采购单号]
    absent: [销毁焚烧厂]
  - process: stocktake 盘点/库存盘点
    category: 库存
    record: stocktake_id 盘点单号
    keys: [sku, warehouse, store]
    measures: [surplus_quantity 盘盈数量/盘盈件数, shortage_quantity 盘亏数量/盘亏件数, shortage_amount 盘亏金额]
    enums: [stocktake_type 盘点类型=全盘|抽盘|循环盘]
    details: [book_quantity 账面库存, counted_quantity 实盘库存, stocktaker 盘点人]
    absent: [无人机巡航里程]
  - process: stockout 缺货/断货
    category: 库存
    record: stockout_id 缺货记录号
    keys: [sku, store, supplier]
    measures: [stockout_hours 缺货时长/断货时长, lost_sales_amount 缺货损失金额]
    enums: [stockout_reason 缺货原因=供应不足|预测偏低|在途延误]
    details: [restock_time 恢复供货时间]
    absent: [产地降雨量]
  - process: quality_inspection 质检/商品抽检
    category: 商品信息
    record: inspection_id 质检单号
    counted: 质检批次数/质检次数
    keys: [sku, supplier, warehouse]
    measures: [sample_quantity 抽样数量/抽检件数, defect_quantity 不合格数量/不合格件数]
    enums: [inspection_result 质检结论/质检结果=合格|让步接收|拒收]
    details: [inspector 质检员, production_batch 生产批号]
    ratios: [defect_rate 不合格率/次品率=defect_quantity|sample_quantity]
    absent: [基因检测序列]
