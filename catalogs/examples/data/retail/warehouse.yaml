# The retail example as a whole. The other files hold a domain each; layered/blueprint.py gives the syntax.
style:
  size: 3000
  database: domain
  layers: [STG, ODS, DWD, DIM, DWS, ADS]
  terse: false

# The first line is the default: neither its tables nor requests about it name it.
lines:
  - mall 主站~商城中台
  - crossborder 跨境/海淘/跨境业务~跨境电商平台
  - groupbuy 社区团购/团购业务~社区团购平台
  - instant 即时零售/小时达/即时零售业务~到家平台
  - b2b 企业购/企业购业务~企业购平台
  - outlet 奥莱/特卖/奥莱业务~奥莱特卖平台

# Subjects that the warehouse knows nothing about, with the fields that people would ask for.
foreign:
  - patient_admissions 住院患者=病区|主治医师|床位使用率|平均住院日|出院诊断
  - flight_punctuality 航班正点=航班号|起飞机场|登机口|延误分钟数|客座率
  - exam_results 学生考试成绩=学号|班级|考试科目|及格率|任课教师
  - wind_turbine_output 风电机组发电=风场|机组型号|发电量|平均风速|弃风率
  - fund_net_values 基金净值=基金代码|单位净值|基金经理|最大回撤|夏普比率
  - staff_payroll 员工薪酬=职级|基本工资|公积金缴存额|个税|加班时长
  - river_water_quality 河流水质=监测断面|溶解氧|氨氮浓度|浊度|水质类别
  - base_station_load 基站负荷=基站|频段|掉话率|信号强度|切换成功率
  - crop_harvests 农作物收成=地块|作物品种|播种面积|亩产|灌溉水量
  - court_cases 法院案件审理=案号|案由|承办法官|审理天数|上诉率
  - football_matches 足球联赛=主队|客队|进球数|控球率|主裁判
  - furnace_operation 高炉运行=炉号|炉温|铁水产量|焦比|风压
