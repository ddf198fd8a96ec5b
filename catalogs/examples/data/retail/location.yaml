domain: location 位置
entities:
  - entity: province 省份/省
    name: name 省份名称/省份~浙江|广东|四川
    attributes: [sales_region 大区/所属大区=华东|华南|华北|西南, iso_code 省份ISO编码]
  - entity: city 城市/地市
    parents: [province]
    name: name 城市名称/城市~上海|杭州|成都|深圳
    attributes: [city_tier 城市等级/城市线级=一线|新一线|二线, population 常住人口, area_code 电话区号]
  - entity: store 门店/店铺
    parents: [city]
    name: name 门店名称/店铺名称/店名~西湖文三店|天府三街店|南山科技园店
    attributes: [store_format 门店业态/门店类型=大卖场|社区店|便利店, ownership 经营性质=直营|加盟, opening_date 开业日期/开店日期, floor_area 营业面积/门店面积, store_manager 店长/门店负责人, store_address 门店地址/店铺地址, longitude 门店经度, latitude 门店纬度]
    raw: [pos_version 收银系统版本]
  - entity: district 商圈
    parents: [city]
    name: name 商圈名称/商圈~五角场|春熙路|武林广场
    attributes: [district_type 商圈类型=办公型|住宅型|景区型, household_count 覆盖户数, average_rent 商圈平均租金]
processes:
  - process: store_visit 进店/到店
    category: 门店
    record: store_visit_id 进店记录号
    counted: 客流量/进店人次/到店次数
    keys: [store, district, user]
    measures: [in_store_minutes 在店时长/逛店时长]
    enums: [entrance 进店入口=正门|侧门|停车场]
    details: [exit_time 离店时间]
    raw: [camera_number 摄像头编号]
    absent: [当日气温, 空气质量指数]
  - process: store_audit 巡店/门店巡检
    category: 门店
    record: store_audit_id 巡店任务号
    keys: [store, city]
    measures: [issue_count 巡店问题数/发现问题数, fixed_count 整改完成数]
    enums: [audit_item 检查项目=卫生|陈列|消防]
    details: [auditor 督导姓名/巡店人, audit_score 巡店得分]
    ratios: [fix_rate 整改完成率=fixed_count|issue_count]
    absent: [抗震等级]
  - process: self_pickup 自提/到店自提
    category: 门店
    lines: [mall, groupbuy, instant, outlet]
    record: pickup_id 自提单号
    counted: 自提单量/自提次数
    keys: [user, store, district]
    measures: [pickup_quantity 自提件数, storage_hours 滞留时长]
    enums: [pickup_point_type 自提点类型=服务台|自提柜|团长家]
    details: [pickup_code 提货码]
    absent: [停车费]
  - process: geofence_entry 围栏触发/进入围栏
    category: 定位
    record: geofence_event_id 围栏事件号
    keys: [user, district, device]
    measures: [fence_minutes 围栏内驻留时长]
    enums: [positioning_method 定位方式=GPS|WiFi|蓝牙]
    details: [event_longitude 触发点经度, event_latitude 触发点纬度]
    absent: [海拔高度]
  - process: site_survey 选址勘察/选址
    category: 区域
    lines: [mall, instant, outlet, groupbuy]
    record: survey_id 勘察单号
    keys: [district, city]
    measures: [rival_count 周边竞争店数, passerby_count 门前人流量]
    enums: [survey_conclusion 选址结论=建议开店|继续观察|放弃]
    details: [quoted_rent 租金报价, landlord 业主名称]
    absent: [土壤酸碱度]
