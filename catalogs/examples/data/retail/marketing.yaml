domain: marketing 营销
entities:
  - entity: coupon 优惠券/券
    name: name 优惠券名称/券名称~新人满99减20|周末八折券|免邮券
    attributes: [coupon_type 优惠券类型/券类型=满减券|折扣券|运费券, threshold_amount 使用门槛/用券门槛, face_value 券面额/优惠券面值, valid_from_date 券生效日期, valid_to_date 券失效日期/券过期日期]
    raw: [rule_script 规则脚本]
  - entity: campaign 活动/营销活动
    name: name 活动名称/活动~年货节|618大促|开学季
    attributes: [campaign_type 活动类型/活动类别=大促|日常促销|品牌日, start_time 活动开始时间, end_time 活动结束时间, sponsor 活动发起部门]
  - entity: advert 广告计划/广告
    name: name 广告计划名称/广告名称~春季拉新计划|品牌词计划
    attributes: [media 投放媒体=搜索引擎|短视频平台|户外大屏, bidding_mode 出价方式/计费方式=CPC|CPM|CPA, creative_format 素材形式=图文|视频|开屏]
processes:
  - process: coupon_claim 领券/优惠券领取
    category: 优惠券
    record: claim_id 领券记录号
    counted: 领券张数/领券次数/优惠券领取量
    keys: [user, coupon, campaign, channel]
    measures: [claimed_amount 领券面额/领取券金额]
    enums: [claim_method 领取方式=主动领取|系统发放|好友赠送]
    details: [coupon_code 券码]
    absent: [纸质券印刷费]
  - process: coupon_use 用券/优惠券核销
    category: 优惠券
    record: use_id 核销记录号
    counted: 用券张数/核销张数/优惠券使用次数
    keys: [user, coupon, store, campaign]
    measures: [coupon_discount_amount 券抵扣金额/用券优惠金额/核销金额, coupon_driven_amount 用券带动销售额]
    enums: [cost_bearer 费用承担方=平台|商家|品牌方]
    details: [order_id 订单号/订单编号, coupon_code 券码]
    ratios: [coupon_use_rate 核销率/用券率=count|coupon_claim.count, subsidy_rate 券补贴率=coupon_discount_amount|coupon_driven_amount]
    absent: [黄牛转卖价]
  - process: campaign_participation 活动参与/参加活动
    category: 活动
    record: participation_id 参与记录号
    keys: [user, campaign, sku, store]
    measures: [campaign_discount_amount 活动优惠金额/活动减免金额, campaign_sales_amount 活动成交额/活动销售额]
    enums: [promotion_rule 促销玩法=满减|买赠|第二件半价]
    details: [order_id 订单号/订单编号]
    absent: [明星代言费]
  - process: flash_sale 秒杀/限时抢购
    category: 活动
    lines: [mall, crossborder, instant, outlet, groupbuy]
    record: flash_sale_id 秒杀记录号
    keys: [user, sku, campaign]
    measures: [flash_sale_amount 秒杀成交额/秒杀金额, flash_sale_quantity 秒杀件数]
    enums: [flash_sale_session 秒杀场次=早场|午场|晚场]
    details: [flash_price 秒杀价, queue_position 排队序号]
    absent: [服务器CPU负载]
  - process: ad_delivery 广告投放/投放
    category: 投放
    record: ad_log_id 投放日志号
    keys: [advert, channel, city]
    measures: [impression_count 广告曝光量/广告展现次数, ad_click_count 广告点击量/广告点击次数, ad_cost 广告消耗/投放花费/广告费]
    enums: [ad_slot 广告位=信息流|开屏位|搜索位]
    details: [bid_price 出价, landing_url 落地页链接]
    ratios: [click_through_rate 广告点击率/CTR=ad_click_count|impression_count, cost_per_click 单次点击成本/点击单价=ad_cost|ad_click_count]
    absent: [电视收视率, 品牌知名度]
  - process: push_message 消息推送/推送
    category: 触达
    record: message_id 消息编号
    counted: 推送条数/推送次数/推送量
    keys: [user, campaign, device]
    measures: [opened_count 消息打开次数/推送打开量, unsubscribe_count 退订次数]
    enums: [push_route 触达方式=短信|站内信|APP通知]
    details: [message_title 消息标题]
    ratios: [open_rate 消息打开率/打开率=opened_count|count]
    absent: [信件邮资]
  - process: referral 邀请/老带新
    category: 活动
    record: referral_id 邀请记录号
    keys: [user, campaign, city]
    measures: [referral_reward_amount 邀请奖励金额/拉新奖励, accepted_count 邀请成功次数]
    enums: [referral_medium 邀请载体=海报|口令|链接]
    details: [invitee_mobile 被邀请人手机号]
    absent: [亲属关系]
