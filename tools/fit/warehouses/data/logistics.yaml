style: {size: 150, database: tms, layers: [ODS, DWD, DIM, DWS], terse: true}
lines: [express 快递~速运系统, freight 快运/大件快运~快运系统]
foreign:
  - course_completion 课程学习=章节|完课率|讲师|试卷得分|学习时长
  - insurance_policies 寿险承保=保额|被保人|缴费年期|现金价值|受益人
  - live_streams 直播互动=主播|弹幕数|打赏金额|在线峰值|涨粉数
  - hotel_stays 酒店入住=房型|入住率|间夜数|早餐份数|房价
  - livestock_farming 生猪养殖=猪舍|存栏量|料肉比|仔猪成活率|疫苗批次
---
domain: trade 交易
entities:
  - entity: shipper 客户/寄件客户
    counted: 人数/客户数
    name: name 客户名称/寄件客户名称
    attributes: [shipper_type 客户类型=散客|月结客户|大客户, shipper_phone 客户电话]
  - entity: province 省份
    name: name 省份名称/省份~江苏|河南|福建
    attributes: [region 大区=华东|华中|华南, short_name 省份简称]
  - entity: city 城市
    parents: [province]
    name: name 城市名称/城市~南京|郑州|厦门
    attributes: [postcode 邮编/邮政编码, remote_type 偏远类别=偏远|非偏远]
  - entity: site 网点/营业部
    parents: [city]
    name: name 网点名称/营业部名称~江宁一部|金水二部
    attributes: [site_type 网点类型=直营|加盟, site_address 网点地址, site_manager 网点负责人]
    raw: [franchise_contract 加盟合同号]
  - entity: hub 转运中心/分拨中心
    parents: [city]
    name: name 转运中心名称/分拨中心名称~无锡枢纽|武汉枢纽
    attributes: [hub_level 中心等级=一级|二级, design_capacity 设计产能]
  - entity: courier 快递员/小哥
    parents: [site]
    name: name 快递员姓名
    attributes: [courier_star 快递员星级=三星|四星|五星, hire_date 入职日期]
  - entity: truck 车辆/卡车
    name: name 车牌号/车牌
    attributes: [truck_type 车型/卡车类型=厢式货车|半挂车|冷藏车, load_weight 核定载重, purchase_date 购车日期]
  - entity: driver 司机/驾驶员
    name: name 司机姓名/驾驶员姓名
    attributes: [license_type 准驾车型=A2|B2, fleet 所属车队]
  - entity: route 线路/运输线路
    name: name 线路名称~沪汉干线|广深支线
    attributes: [route_type 线路类型=干线|支线, planned_distance 线路标准里程]
processes:
  - process: order 下单/寄件下单
    record: waybill_id 运单号
    counted: 下单量/运单数/下单数
    keys: [shipper, city, site]
    measures: [order_amount 下单金额/运费金额, insured_amount 保价金额, cargo_weight 货物重量/计费重量]
    enums: [cargo_type 货物类型/托寄物类型=文件|生鲜|家电, collect_type 取件方式=上门取件|网点自寄]
    details: [sender_address 寄件地址, receiver_address 收件地址, receiver_name 收件人]
    raw: [order_remark 下单备注]
    ratios: [amount_per_waybill 单票收入/票均运费=order_amount|count]
    absent: [包装材质]
  - process: cancellation 取消/取消运单
    record: cancellation_id 取消单号
    counted: 取消单量/取消运单数
    keys: [shipper, site]
    measures: [cancelled_amount 取消金额]
    enums: [cancel_reason 取消原因=取件太慢|价格太高|信息填错]
    details: [waybill_id 运单号]
    ratios: [cancel_rate 取消率=count|order.count]
    absent: [改投的同行]
  - process: claim 理赔/索赔
    record: claim_id 理赔单号
    counted: 理赔单量/理赔件数
    keys: [site, shipper]
    measures: [claim_amount 理赔金额/赔款]
    enums: [claim_cause 理赔原因=破损|丢失|延误]
    details: [claim_closed_time 结案时间]
    absent: [公估机构]
---
domain: transport 运输
processes:
  - process: pickup 揽收/揽件
    record: pickup_id 揽收单号
    counted: 揽收量/揽件次数/揽收票数
    keys: [courier, site, city]
    measures: [pickup_amount 揽收金额, timely_pickup_count 及时揽收票数]
    enums: [pickup_shift 揽收班次=早班|晚班]
    details: [waybill_id 运单号]
    ratios: [timely_pickup_rate 揽收及时率=timely_pickup_count|count]
    absent: [爬楼层数]
  - process: sorting 分拣
    record: sorting_id 分拣记录号
    counted: 分拣量/分拣次数
    keys: [hub, route]
    measures: [missorted_count 错分件数]
    enums: [sorting_mode 分拣方式=自动分拣|人工分拣]
    details: [chute_number 格口号]
    ratios: [missort_rate 错分率=missorted_count|count]
    absent: [皮带机电耗]
  - process: haul 运输/干线运输
    record: haul_id 运输任务号
    counted: 运输次数/发车趟次/运输完成次数
    keys: [truck, driver, route, hub]
    measures: [haul_distance 运输里程/行驶里程, haul_hours 运输时长, late_count 晚点次数]
    enums: [capacity_type 运力类型=自有|外协]
    details: [departure_time 发车时间, arrival_time 到车时间]
    ratios: [average_distance 平均运输里程=haul_distance|count, late_rate 晚点率=late_count|count]
    absent: [轮胎磨损度]
  - process: refuelling 加油
    record: refuelling_id 加油单号
    keys: [truck, driver]
    measures: [fuel_quantity 加油量/加油升数, fuel_cost 油费/加油金额]
    enums: [fuel_grade 油品=柴油|天然气]
    details: [petrol_station 加油站]
    absent: [尾气排放值]
  - process: delivery 派送/派件
    record: delivery_id 派件单号
    counted: 派件量/派送次数
    keys: [courier, site, city]
    measures: [delivered_count 派送成功次数/妥投量, delivery_fee 派费]
    enums: [failure_reason 派送失败原因=联系不上|地址有误|拒收]
    details: [waybill_id 运单号, signer 签收人]
    ratios: [delivered_rate 妥投率/派送成功率=delivered_count|count]
    absent: [小区门禁密码]
