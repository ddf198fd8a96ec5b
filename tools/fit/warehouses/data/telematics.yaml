style: {size: 70, database: car_data, layers: [ODS, DWD, DIM, DWS], terse: true}
lines: [fleet 车联网~车联网平台]
foreign:
  - outpatient_visits 门诊就诊=科室|挂号费|主诉|处方金额|医保类型
  - grocery_sales 生鲜销售=品类|损耗率|客单价|促销档期|货架
  - tax_filings 纳税申报=税种|应纳税额|申报期|减免税额|税务所
  - staff_hiring 招聘进展=岗位|简历数|面试官|录用率|期望薪资
  - museum_visits 博物馆参观=展厅|藏品|讲解场次|文创收入|预约人数
---
domain: vehicle 车辆
entities:
  - entity: model 车型
    name: name 车型名称/车型~星驰S5|云途X7
    attributes: [power_type 动力类型=纯电|插混|增程, rated_range 标称续航/续航里程, guide_price 指导价]
  - entity: vehicle 车辆/汽车
    counted: 车辆数/台数
    parents: [model]
    name: name 车架号/VIN
    attributes: [color 车身颜色=白色|黑色|灰色, production_date 出厂日期/生产日期, usage_type 使用性质=家用|营运, battery_supplier 电池供应商]
    raw: [sim_number 车机卡号]
  - entity: city 城市
    name: name 城市名称/城市~合肥|广州|哈尔滨
    attributes: [climate_zone 气候带=寒带|温带|亚热带, province 所在省份]
  - entity: station 充电站/场站
    parents: [city]
    name: name 充电站名称~滨湖超充站|机场充电站
    attributes: [station_operator 运营方=自建|合作, pile_count 充电桩数量]
  - entity: dealer 服务站/4S店
    parents: [city]
    name: name 服务站名称~包河服务中心|番禺服务中心
    attributes: [dealer_level 服务站等级=旗舰|标准, bay_count 工位数]
  - entity: fault 故障码
    name: name 故障名称~绝缘故障|单体过压
    attributes: [subsystem 所属系统=电池系统|电机系统|制动系统, repair_advice 处置建议]
processes:
  - process: trip 行驶/行程
    record: trip_id 行程编号
    counted: 行程数/出行次数
    keys: [vehicle, model, city]
    measures: [trip_distance 行驶里程/里程, trip_minutes 行驶时长, energy_quantity 耗电量/电耗]
    enums: [driving_mode 驾驶模式=经济|舒适|运动]
    details: [top_speed 最高车速, start_charge 起始电量, end_charge 结束电量]
    raw: [gps_track 轨迹点串]
    ratios: [average_speed 平均车速/平均速度=trip_distance|trip_minutes, energy_per_distance 百公里电耗=energy_quantity|trip_distance]
    absent: [乘员体重]
  - process: charging 充电
    record: charging_id 充电订单号
    keys: [vehicle, station]
    measures: [charged_quantity 充电量/充电度数, charging_minutes 充电时长, charging_fee 充电费用]
    enums: [charging_type 充电方式/充电类型=快充|慢充]
    details: [peak_current 最大充电电流, peak_voltage 最高充电电压]
    ratios: [average_charge 次均充电量=charged_quantity|count]
    absent: [绿电占比]
  - process: alarm 告警/报警
    record: alarm_id 告警编号
    keys: [vehicle, fault, model]
    measures: [alarm_seconds 告警持续时长]
    enums: [alarm_level 告警级别/报警等级=一级|二级|三级]
    details: [battery_temperature 电池温度, motor_temperature 电机温度, cleared_time 告警解除时间]
    absent: [路面积水深度]
  - process: harsh_driving 危险驾驶/激烈驾驶
    record: harsh_event_id 驾驶事件号
    keys: [vehicle, city]
    measures: [hard_brake_count 急减速次数/急刹车次数, hard_acceleration_count 急加速次数, speeding_seconds 超速时长]
    enums: [road_type 道路类型=高速|城区|乡道]
    details: [event_speed 事件时车速]
    absent: [酒精浓度]
  - process: upgrade 远程升级/OTA升级
    record: upgrade_id 升级任务号
    keys: [vehicle, model]
    measures: [upgraded_count 升级成功次数, upgrade_minutes 升级耗时]
    enums: [upgrade_target 升级对象=座舱|智驾|电控]
    details: [old_version 原版本号, new_version 目标版本号]
    ratios: [upgrade_rate 升级成功率=upgraded_count|count]
    absent: [代码行数]
---
domain: aftersales 售后
processes:
  - process: repair 维修
    record: repair_id 维修工单号
    counted: 维修台次/维修次数
    keys: [vehicle, dealer, fault]
    measures: [labour_fee 工时费, parts_fee 配件费/零件费用]
    enums: [warranty_type 质保类型=保内|保外]
    details: [technician 维修技师]
    absent: [代步车租金]
  - process: maintenance 保养
    record: maintenance_id 保养单号
    keys: [vehicle, dealer]
    measures: [maintenance_fee 保养费用/保养金额]
    enums: [maintenance_type 保养类型=首保|常规保养]
    details: [next_maintenance_date 下次保养日期]
    absent: [二手车估价]
