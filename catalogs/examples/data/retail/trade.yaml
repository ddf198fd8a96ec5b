domain: trade 交易
entities:
  - entity: channel 渠道/销售渠道
    name: name 渠道名称/渠道~APP商城|微信小程序|PC官网
    attributes: [channel_type 渠道类型/渠道类别=自有|第三方|分销, channel_owner 渠道负责人, go_live_date 渠道上线日期/渠道开通日期]
    raw: [app_key 接入密钥编号]
  - entity: merchant 商家/商户/卖家
    name: name 商家名称/商户名称/卖家名称~云栖食品|青禾家居|远帆数码
    attributes: [merchant_level 商家等级/商户级别=金牌|银牌|普通, business_model 经营模式/合作模式=自营|联营|平台入驻, entry_date 入驻日期/入驻时间, legal_person 法人代表/法定代表人, registered_capital 注册资本/注册资金]
    raw: [license_number 营业执照号]
processes:
  - process: order 下单/订单
    category: 订单
    record: order_id 订单号/订单编号
    counted: 订单数/下单次数/订单量/下单笔数
    keys: [user, sku, store, city, channel, merchant]
    measures: [order_amount 下单金额/订单金额/下单总额, order_quantity 下单件数/下单商品件数, original_amount 订单原价金额/下单原始金额, freight_amount 订单运费/下单运费金额]
    enums: [order_status 订单状态=待付款|待发货|已发货|已完成|已关闭, order_type 订单类型/订单类别=普通订单|预售订单|赠品订单]
    details: [receiver_name 收货人姓名/收件人, receiver_address 收货地址/收件地址, buyer_message 买家留言]
    raw: [order_ip 下单IP, split_flag 是否拆单]
    ratios: [average_order_value 客单价/人均下单金额=order_amount|user, amount_per_order 笔单价/单均金额=order_amount|count, items_per_order 连带率/单均件数=order_quantity|count]
    absent: [礼品包装费, 碳排放量, 竞品同款售价]
  - process: payment 支付/付款
    category: 支付
    record: payment_id 支付流水号/支付单号
    counted: 支付笔数/支付次数/付款笔数
    keys: [user, sku, store, city, channel, merchant]
    measures: [payment_amount 支付金额/实付金额/付款金额, payment_quantity 支付件数/付款件数, payment_fee 支付手续费/通道手续费]
    enums: [payment_method 支付方式/付款方式=微信|支付宝|银行卡|余额, payment_terminal 支付终端=手机|收银台|自助机]
    details: [order_id 订单号/订单编号, bank_name 付款银行/发卡行, installment_periods 分期期数]
    raw: [callback_content 回调报文, external_trade_number 第三方交易号]
    ratios: [payment_per_user 人均支付金额/人均付款金额=payment_amount|user, payment_conversion_rate 下单支付转化率/支付转化率=count|order.count]
    absent: [刷脸识别耗时, 持卡人信用额度]
  - process: refund 退款/退单
    category: 退款
    record: refund_id 退款单号/退款编号
    counted: 退款笔数/退款次数/退单数
    keys: [user, sku, store, city, merchant]
    measures: [refund_amount 退款金额/退单金额/退款总额, refund_quantity 退款件数/退单件数]
    enums: [refund_reason 退款原因/退单理由=质量问题|不想要了|发错货|未按时送达, refund_type 退款类型=仅退款|退货退款]
    details: [order_id 订单号/订单编号, arrival_time 退款到账时间, refund_account 退款账户]
    raw: [refund_proof_url 退款凭证图片]
    ratios: [refund_rate 退款率/退单率=count|payment.count, amount_per_refund 笔均退款金额=refund_amount|count]
    absent: [二次销售折损率, 仲裁机构]
  - process: cart_add 加购/加入购物车
    category: 购物车
    record: cart_id 购物车记录号
    keys: [user, sku, channel, merchant]
    measures: [cart_quantity 加购件数/加购商品件数, cart_amount 加购金额/加购总额]
    enums: [cart_entry 加购入口/加购来源=详情页|搜索页|推荐位]
    details: [cart_price 加购时价格, checked_flag 是否勾选]
    ratios: [cart_per_user 人均加购件数=cart_quantity|user]
    absent: [犹豫时长]
  - process: order_cancellation 取消订单/订单取消
    category: 订单
    record: cancellation_id 取消单号
    counted: 取消订单数/订单取消量/取消单量
    keys: [user, sku, store, channel]
    measures: [cancelled_amount 取消金额/取消订单金额, cancelled_quantity 取消件数]
    enums: [cancel_reason 取消原因/取消理由=超时未付|拍错了|缺货, cancel_party 取消发起方=买家|商家|系统]
    details: [order_id 订单号/订单编号]
    ratios: [cancellation_rate 订单取消率/取消率=count|order.count]
    absent: [挽留话术]
  - process: presale 预售/预售预订
    category: 订单
    lines: [mall, crossborder, groupbuy, outlet]
    record: presale_id 预售单号
    counted: 预售单数/预售单量
    keys: [user, sku, merchant]
    measures: [deposit_amount 定金金额/定金, final_amount 尾款金额/尾款]
    enums: [presale_stage 预售阶段=付定金|付尾款|已失效]
    details: [final_deadline 尾款截止时间, promised_ship_date 承诺发货日期]
    absent: [工厂排产周期]
  - process: gift_card_sale 礼品卡售卡/礼品卡购买
    category: 支付
    lines: [mall, b2b, instant]
    record: card_number 礼品卡号
    counted: 售卡张数/礼品卡张数
    keys: [user, store, channel]
    measures: [face_amount 礼品卡面值/卡面金额, card_discount_amount 售卡折让金额]
    enums: [card_type 卡种/礼品卡类型=电子卡|实体卡]
    details: [card_expiry_date 礼品卡到期日, activation_time 激活时间]
    absent: [制卡工厂]
