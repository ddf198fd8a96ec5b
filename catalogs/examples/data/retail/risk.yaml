domain: risk 风控
entities:
  - entity: rule 风控规则/规则
    name: name 规则名称/风控规则名称~同设备多账号|异地大额支付|高频领券
    attributes: [rule_scene 规则场景=注册环节|交易环节|营销环节, rule_threshold 规则阈值, rule_owner 规则维护人, rule_online_date 规则上线日期]
processes:
  - process: interception 风险拦截/拦截
    category: 交易风险
    record: interception_id 拦截事件号
    keys: [user, rule, device, channel]
    measures: [intercepted_amount 拦截金额/止损金额, false_alarm_count 误拦次数]
    enums: [risk_level 风险等级/风险级别=高危|中危|低危]
    details: [risk_score 风险评分/风险分, order_id 订单号/订单编号]
    raw: [feature_snapshot 特征快照]
    ratios: [false_alarm_rate 误拦率=false_alarm_count|count]
    absent: [央行征信分]
  - process: fake_order 刷单/刷单识别
    category: 交易风险
    record: fake_order_case_id 刷单案件号
    counted: 刷单单量/刷单次数
    keys: [merchant, sku, rule]
    measures: [fake_order_amount 刷单金额/虚假交易金额]
    enums: [fake_order_pattern 刷单手法=空包|自买自卖|返现诱导]
    details: [gang_number 团伙编号]
    absent: [刑期]
  - process: chargeback 拒付/信用卡拒付
    category: 交易风险
    lines: [mall, crossborder, outlet]
    record: chargeback_id 拒付案件号
    counted: 拒付笔数/拒付次数
    keys: [user, merchant, channel]
    measures: [chargeback_amount 拒付金额, recovered_amount 追回金额]
    enums: [card_scheme 卡组织=银联|Visa|Mastercard]
    details: [defence_deadline 抗辩截止日期]
    absent: [护照签发地]
  - process: account_ban 封号/账号封禁
    category: 账号风险
    record: ban_id 封禁记录号
    keys: [user, rule, city]
    measures: [ban_days 封禁天数/封号时长, frozen_amount 冻结金额]
    enums: [ban_reason 封禁原因/封号理由=薅羊毛|盗号|恶意退款]
    details: [unban_time 解封时间]
    absent: [犯罪前科]
  - process: appeal 申诉
    category: 账号风险
    record: appeal_id 申诉单号
    keys: [user, rule, agent]
    measures: [upheld_count 申诉成功次数/申诉通过量, appeal_review_hours 申诉审核时长]
    enums: [appeal_result 申诉结果=申诉成立|申诉驳回|补充材料]
    details: [appeal_statement 申诉说明]
    ratios: [upheld_rate 申诉成功率=upheld_count|count]
    absent: [公证处]
  - process: penalty 违规处罚/处罚
    category: 合规
    record: penalty_id 处罚单号
    keys: [merchant, rule, category]
    measures: [fine_amount 罚款金额/罚金, deducted_points 违规扣分]
    enums: [violation_type 违规类型=售假|价格欺诈|延迟发货]
    details: [rectification_deadline 整改期限]
    absent: [排污许可证]
