domain: service 服务
entities:
  - entity: agent 客服/坐席
    name: name 客服姓名/坐席姓名
    attributes: [skill_group 技能组/客服组=售前组|售后组|VIP组, work_site 职场=合肥职场|成都职场, hire_date 客服入职日期, team_leader 客服组长]
processes:
  - process: consultation 在线咨询/咨询
    category: 客服
    record: chat_id 咨询会话号
    counted: 咨询量/咨询次数/咨询会话数
    keys: [user, agent, channel, merchant]
    measures: [first_response_seconds 首次响应时长/首响时长, handover_count 转人工次数]
    enums: [consultation_topic 咨询主题/咨询类型=催发货|问尺码|问优惠]
    details: [chat_summary 会话小结]
    raw: [chat_transcript 聊天原文]
    ratios: [handover_rate 转人工率=handover_count|count]
    absent: [打字速度]
  - process: hotline_call 热线来电/电话进线
    category: 客服
    record: call_id 通话编号
    counted: 来电量/进线量/来电次数
    keys: [user, agent, city]
    measures: [talk_seconds 通话时长, queue_seconds 排队时长/等待时长, answered_count 接通量/接通次数]
    enums: [hangup_party 挂断方=来电人|坐席方]
    details: [caller_number 主叫号码, recording_url 录音地址]
    ratios: [answer_rate 接通率=answered_count|count]
    absent: [声纹特征]
  - process: ticket 工单/工单受理
    category: 客服
    record: ticket_id 工单号/工单编号
    counted: 工单量/工单数
    keys: [user, agent, merchant]
    measures: [handling_hours 工单处理时长/工单耗时, escalation_count 工单升级次数]
    enums: [ticket_priority 工单优先级/紧急程度=紧急|较急|一般, ticket_status 工单状态=待处理|处理中|已办结]
    details: [closed_time 办结时间, ticket_solution 处理方案]
    ratios: [average_handling_hours 平均处理时长=handling_hours|count]
    absent: [律师函编号]
  - process: complaint 投诉/客诉
    category: 口碑
    record: complaint_id 投诉单号
    counted: 投诉量/投诉次数/客诉数
    keys: [user, store, merchant, city]
    measures: [claimed_damages_amount 投诉索赔金额]
    enums: [complaint_type 投诉类型/客诉类别=服务态度|虚假宣传|食品安全, liable_party 责任方=门店责任|物流责任|商家责任]
    details: [complaint_content 投诉内容]
    ratios: [complaint_rate 投诉率/客诉率=count|order.count]
    absent: [媒体报道篇数]
  - process: review 评价/商品评价
    category: 口碑
    record: review_id 评价编号
    counted: 评价数/评价条数/评价次数
    keys: [user, sku, store, merchant]
    measures: [positive_count 好评数/好评条数, negative_count 差评数/差评条数]
    enums: [star_level 评价星级=一星|三星|五星]
    details: [review_text 评价内容, merchant_reply 商家回复]
    ratios: [positive_rate 好评率=positive_count|count, negative_rate 差评率=negative_count|count]
    absent: [米其林评级]
  - process: exchange 换货
    category: 售后
    record: exchange_id 换货单号
    keys: [user, sku, store]
    measures: [exchange_quantity 换货件数/换货数量, exchange_freight_amount 换货运费]
    enums: [exchange_reason 换货原因=尺码不合|色差|外观瑕疵]
    details: [order_id 订单号/订单编号]
    absent: [试穿身高]
  - process: compensation 赔付/售后赔付
    category: 售后
    record: compensation_id 赔付单号
    counted: 赔付笔数/赔付次数
    keys: [user, agent, merchant]
    measures: [compensation_amount 赔付金额/赔偿金额]
    enums: [compensation_scene 赔付场景=延迟赔|破损赔|价保]
    details: [ticket_id 工单号/工单编号, compensation_approver 赔付审批人]
    absent: [再保险公司]
