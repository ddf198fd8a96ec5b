# Model-labelled examples of what a short text in a requirement document can be. A classifier is fitted
# to them, so a text need not be listed to be understood. Phrases are separated by | or a new line.
# {} stands for a field's name and ~ for any word or two. A phrase may be of several kinds.

# The name of a field, dimension or metric.
field: |
  订单号|订单编号|订单状态|下单时间|支付时间|支付金额|支付方式|实付金额|优惠金额|运费|退款金额|退款原因|退货率|订单来源|下单人数|支付人数|成交额|销量|销售收入|毛利|毛利额|净利润|成本|单价|数量|金额|折扣|税额|税率|币种|汇率
  商品名称|商品编码|品牌|品类|类目|一级类目|型号|颜色|尺码|产地|单位|重量|体积|上架日期|保质期|吊牌价|售罄率|库存周转天数|库龄|安全库存|在途库存|期末库存|期初余额|库销比|坪效|人效|件单价|进店客流|试穿率
  用户ID|用户昵称|姓名|性别|生日|出生日期|手机号|联系电话|邮箱|地址|收货地址|身份证号|证件类型|注册时间|注册渠道|最后登录时间|年龄段|职业|学历|籍贯|民族|婚姻状况|客户类型|客户经理|用户标签|生命周期阶段|新老客
  日期|月份|年份|季度|周次|时段|统计日期|统计月份|省份|城市|区县|区域|地区|国家|渠道|门店|店铺|仓库|部门|岗位|平台|终端|版本号|机型|操作系统|事业部|分公司|网点|班组|车间|产线|班次|供应商|经销商|承运商|业务员|负责人|状态|类型|等级|排名|来源|行业|客户|商品|产品|科室|医生|司机|项目名称
  曝光量|点击量|点击率|浏览量|访问深度|跳出率|停留时长|加购人数|收藏数|分享次数|点赞数|评论数|转化率|留存率|次日留存|七日留存|日活|月活|新增用户|活跃用户|流失用户数|获客成本|投放消耗|千次展示成本|完播率|粉丝增量|净推荐值|满意度|好评率|评分|搜索词|落地页|广告位|素材|投产比
  账号|开户行|账户余额|贷款余额|放款金额|放款日|到期日|还款方式|年化利率|逾期金额|不良率|授信额度|风险等级|担保方式|交易流水号|交易对手|手续费|保单号|险种|保费|保额|赔付率|出险日期|续保率|持仓市值|净值|收益率|最大回撤|存款日均|五级分类|本金|利息|罚息|期数
  科目代码|凭证号|借方发生额|贷方发生额|应收账款|账龄|回款额|预算执行率|费用类别|成本中心|发票号码|开票金额|合同编号|合同金额|签约日期|现金流|资产原值|累计折旧|营业收入|管理费用|差旅费|摘要|预算|实际支出|欠款|押金|租金|物业费|佣金|补贴
  工号|员工姓名|入职日期|离职日期|离职原因|司龄|职级|基本工资|奖金|加班时长|出勤天数|请假天数|绩效等级|在职人数|编制数|离职率|招聘周期|直属上级|培训学时|学号|班级|年级|专业|课程名称|任课教师|学分|成绩|绩点|及格率|到课率|续报率|课消|生源地
  设备编号|设备名称|故障代码|停机时长|产量|良品率|报废数|稼动率|工单号|工序|物料编码|批次号|节拍|能耗|用电量|发电量|线损率|电压|功率|温度|湿度|压力|水位|浓度|经度|纬度|面积|里程|油耗|载重|维修费用|检验结果|巡检人|告警级别|上次保养日期
  快递单号|揽收时间|妥投率|破损率|配送时效|始发地|目的地|航班号|起飞时间|延误分钟|客座率|房型|入住率|间夜数|平均房价|翻台率|上座率|票房|场次|接通率|通话时长|一次解决率|首次响应时间|坐席|投诉类型|处理结果|套餐|话费|流量使用量|基站|掉话率
  病案号|诊断编码|手术名称|主治医师|床位号|出院日期|药占比|处方金额|剂量|剂型|就诊卡号|检查项目|死亡率|再入院率|血型|充值金额|付费率|道具名称|关卡|胜率|金币产出|消耗量|服务器|经验值|击杀数|小区名称|户型|楼层|成交均价|带看量|线索数|商机阶段|赢单率|拜访次数
  是否首单|是否会员|是否逾期|是否有效|是否新客|是否超时|有无发票|是否复购|是否包邮|同比增长率|环比增幅|目标完成率|销售额占比|累计销量|人均消费|日均单量|最高气温|最低价|平均停留时间|总金额|总人数|当月新增|上月余额|去年同期销售额|取消订单数|已取消订单金额|未支付订单数|不合格数|待发货数量|需求数量|申请金额|申请时间|审批时长|审批状态|更新时间|创建人|备注信息|计划完成日期|实际到货日
  最近7日各城市下单数|近30天各渠道新增用户数|最近1日各品牌退单人数|每月各门店销售额|昨日各省份支付金额|本月累计回款|近90天购买次数|历史至今下单总额|各品类销量Top10|各年龄段用户占比|新增下单用户数|连续三日下单人数|首次购买时间|末次访问日期|下单到支付平均间隔|30日内复购人数|分时段进线量|页面浏览路径|流失用户|回流用户|7日均值|单均配送成本|每单补贴
  ~率|~数|~量|~额|~金额|~数量|~人数|~次数|~笔数|~天数|~件数|~单数|~时长|~用时|~时间|~日期|~日|~编号|~编码|~号|~ID|~名称|~名|~类型|~原因|~状态|~等级|~方式|~渠道|~费|~费用|~成本|~收入|~价|~单价|~余额|~占比|~比例|~比|~值|~得分|~积分|~度|~指数|~地址|~批次|~结果|~标识|~周期|~排名|~区域|~来源|~类别|~系数|是否~|是否~|所属~|所在~|平均~|累计~|人均~
  ~ rate|~ count|~ date|~ time|~ ID|~ number|~ code|~ name|~ type|~ reason|~ status|~ amount|~ value|~ cost|~ price|~ fee|~ revenue|~ score|~ ratio|~ share|~ level|~ hours|~ minutes|~ days|~ duration|~ volume|~ balance|~ flag|~ category|~ method|~ address|~ users|~ orders|~ %|Number of ~|Average ~|Total ~
  年|月|省|市|县|版块|单产|总产|网格|点位|货架|桩号|井号|炉号|标段|课时|页数|字数|粉丝|票数|菜系|树种|船型|楼盘|地块|户数|床位|座位|线路|站点|航线|港口|园区|楼栋|房间号|场馆|校区|学院|病区|片区|大区|战区|商圈|街道|乡镇|矿区|工厂|机组|机台|柜台|摊位|货主|货位|车型|车系|车次|舱位|票种|卡种|币别|税种|工种|病种|品种|品名|品规|规格|材质|口味|款式|系列|季节|主播|作者|书名|片名|栏目|频道|活动|任务|英雄|皮肤|段位|阵营|职称|职务|政治面貌|户籍|案由|罪名|事由|症状|主诉|诊断|用法|疗程|配方|工艺|税号|户名|户主|法人|股东|担保人|收件人|经办人|审核人|销售员|导购|买家|卖家|商家|商户|机构|支行|团队|小组|星级|评级|得分|名次|排量|马力|时速|海拔|水深|库容|降雨量|风向|亩产|层高|朝向|首付|月供|尾款|定金|罚款|税金|工资|社保|公积金|提成|返点|毛重|净重|体重|身高|血压|心率|工时|工期|账期|交期|有效期|保修期|客流|运力|产能|产值|营收|利润|流水|积分|余额|库存|销量|均价|进价|售价|原价
  Applicant|Author|Publisher|Genre|Species|Breed|Crop|Vessel|Port|Airline|Aircraft|Depot|Driver|Vehicle|Make|Model|Venue|Event|Programme|School|Subject|Teacher|Clinic|Doctor|Procedure|Outcome|Nationality|Language|Occupation|Employer|Landlord|Borough|County|Building|Floor|Bedrooms|Fund|Broker|Insurer|Issuer|Partner|Reseller|Manufacturer|Material|Weight|Height|Distance|Duration|Speed|Capacity|Rating|Rank|Tier|Deposit|Excess|Bonus|Tips|Wages|Turnover|Takings|Margin|Spend|Visits|Bookings|Orders|Returns|Refunds|Complaints|Incidents|Leads|Subscribers|Passengers|Applications|Deliveries|Installs|Logins|Likes|Shares|Active accounts|Open cases|Failed payments|Repeat buyers|Late arrivals|Lost sales|Units produced|Tickets sold|Emails sent|Calls made|Hours billed|Goods received|Valid from|Valid until|Days to pay|Items per order|Last page viewed|First purchase|Preferred store|Payment attempts|Vacancy reference|Utilisation|Availability|Accuracy|Productivity
  UV|PV|DAU|MAU|ROI|CTR|CVR|CPC|LTV|ARPU|NPS|AOV|MRR|EBITDA|OEE|SKU|IMEI|VIN|ISBN|SKU编码|SPU数|IP地址|VIP等级|App版本|设备ID|直播间UV|90天LTV
  order_id|user_id|pay_amt|created_at|shop_name|sku_code|is_new|city_name|order_cnt|cust_no|total_price|dt|gmv_1d|customerId|START_DATE|net_amount|status_code|dept_name
  Order ID|Order number|Order date|Order status|Order value|Ship date|Payment method|Discount|Discount code|Quantity|Unit price|List price|Revenue|Gross sales|Net sales|Gross margin|Profit|Cost of goods sold|Tax|Currency|Amount|Total spend|Average order value|Units returned|Shipping cost|Sell-through|Weeks of cover|Stock on hand|Reorder point|Lead time|Markdown value|Footfall
  Product name|Product|Brand|Category|Colour|Size|Barcode|Supplier|Supplier name|Vendor|Store|Store name|Region|Country|City|Postcode|Channel|Segment|Date|Month|Week|Year|Quarter|Week commencing|Day of week|Department|Team|Site|Branch|Warehouse|Territory|Platform|Browser|Campaign|Status|Plan|Industry|Carrier|Route|Ward|Shift|Market
  Customer ID|Customer name|Customer|First name|Surname|Email address|Email|Phone number|Date of birth|Age|Age band|Gender|Signup date|Last login|Loyalty tier|Lifetime value|Churn rate|Churn date|Renewal date|Subscription plan|Seats|Account owner|Account manager|Sales rep|Deal stage|Win rate|Pipeline value|Lead source|Close date|Tenure|Marketing opt-in|Cancellation reason|Cancelled orders
  Sessions|Page views|Unique visitors|Bounce rate|Conversion rate|Click-through rate|Impressions|Clicks|Cost per click|Ad spend|Return on ad spend|Open rate|Unsubscribes|Time on page|Landing page|Monthly active users|New signups|Trial conversions|Watch time|Downloads|Followers gained|Week-4 retention|Satisfaction score|Star rating|Search term|App version
  Account number|Opening balance|Closing balance|Interest rate|Loan amount|Credit limit|Days past due|Arrears|Risk grade|Policy number|Premium|Claim amount|Loss ratio|Invoice number|Invoice total|Due date|Amount paid|Amount outstanding|Cost centre|GL code|Budget|Actual spend|Variance to budget|Forecast|Cash collected|Write-offs|Fees charged|Commission earned|Transaction type|Merchant|Chargebacks|Rent|Occupancy
  Employee ID|Job title|Hire date|Leaving date|Salary|Grade|Line manager|Headcount|Attrition|Overtime hours|Sick days|Time to hire|Offers accepted|Open vacancies|Hours worked|Student number|Course|Attendance|Final mark|Credits earned|Enrolments|Pass rate|Patient ID|Length of stay|Admission date|Diagnosis code|Readmissions|Beds occupied|Waiting time|Consultant|Dose|No-shows
  Ticket ID|Tickets opened|Tickets resolved|First response time|Resolution time|Backlog|Agent|Queue|Calls answered|Average handle time|Severity|Root cause|SLA breaches|Uptime|Latency|Error count|Machine ID|Downtime|Scrap rate|Yield|Output per hour|Defect type|Batch number|Work order|Meter reading|Energy used|Peak demand|Temperature|Mileage|Pallets shipped|Miles per gallon|Flight number|Load factor|Room nights|Nights booked|Check-in date
  Created at|Updated on|Paid at|Closed by|Assigned to|Shipped from|Is active|Has app|Is first order|Days since last purchase|Number of orders|Number of complaints|Share of revenue|Sales per square foot|Revenue by region|Orders per city in the last 7 days|Year-on-year growth|% of target|Total refunds|Top 10 products|Median delivery time|Items picked|Orders shipped late|Reason for leaving|Country of origin|Method of payment|Points redeemed|Levels cleared|Coins spent|Matches played

# A definition, a remark or any other running text.
note: |
  不含税|含运费|含赠品|剔除测试账号|去重|按用户去重|按自然月|按支付时间统计|以财务口径为准|以系统为准|取最新一条|取最大值|取月末时点|保留两位小数|精确到分|精确到小时|四舍五入|单位万元|单位：元|需脱敏|脱敏处理|中间四位打码|为空填0|没有就空着|可多选|越细越好|越快越好|同上|见附件|待补充|口径待定|与上期一致|和财务对齐|暂时没有|后面再说|仅供参考|仅限内部使用
  用户实际支付的金额|当天有登录的用户|提交订单的时间|商品所属的类目|客户所在的城市|系统自动生成|唯一标识|订单的唯一编号|主键|关联用。|用于关联|用于分组|用来算提成|看趋势|评估活动效果|了解用户构成|判断是否需要补货|衡量服务质量|定位问题门店|方便对账|便于联系|领导要看|做考核用|找出流失原因|区分线上线下|分新老客看|细到区县|到三级|全称|写全名|不要简称
  收入减成本|销售额除以订单数|成交人数占访问人数的比例|支付成功的订单总数|首次下单距今的天数|从接单到送达|进线到接起|开始到结束的时长|所有渠道加总|退款成功才算|作废的不计|超过24小时算超时|含试用期员工|不包括实习生|只算正式员工|线上加线下|一人多次算一次|每人一行|一单一行|每天一条|月底快照|当期发生|实际到账|合同上写的|扫码那一下|谁卖的|卖了多少|哪个渠道来的|有没有逾期|男或女|是或否|按下单地|签收为止|税后|折后|满分五分|手工录入|来自ERP|从CRM取|需要新开发|已有报表可取
  大家好|你好|您好|各位好|在吗|好的|收到|谢谢|辛苦了|麻烦了|多谢|没问题|稍等|我看一下|明天给你|下周一之前要|这个比较急|有问题随时找我|此致敬礼|特此申请|特此函达|各位同事好|新版本已上线|销量有所回升|效果不太理想|问题已经解决|存在较大差异|无法及时掌握|缺少统一口径|数据不准|以上|请审批|请查收|请尽快处理|月底前上线|下周三前交付|结果发我邮箱|每天早上九点推送|支持导出Excel|支持按日期筛选|需要权限控制|数据不得外传|其余的以后再加|以下为示例数据|数据为虚构|请勿修改表头|带星号的为必填|红色为新增|如有疑问请联系数据组|填表说明见下|未完待续|第1页|共2页|上线后再评估|会后确认|先这些|具体如下|最近投诉比较多|老板想了解一下情况|目前靠手工汇总|为了提升效率|下次会议再议|用折线图展示|按降序排列|发到群里|给我就行
  请提供{}|需要{}|想看一下{}|{}不需要|按{}排序|{}以系统为准|{}下降明显|{}给我|{}怎么样|{}是多少|注：{}不含税|{}除以{}|{}/{}|{}-{}|{}之和|即{}|根据{}计算|关于{}的问题|用于分析{}|我们发现{}有异常|{}要准确|分析{}变化的原因|只要{}大于0的|提高{}|了解{}|{}大于100
  按~|按~算|以~为准|不含~|含~|扣除~|剔除~|取~|~的|~的不算|~到~|用于~|区分~|看~|Excluding ~|~ included|~ excluded|~ only|After ~|As ~|From the ~|Per ~|Any ~|For ~|To ~|Of the ~|Use ~|Find ~
  Excluding VAT|Including tax|Net of refunds|Before discounts|After returns|In local currency|In GBP|Rounded to two decimals|To the minute|As at month end|As recorded in the CRM|From the ledger|Latest value|Most recent only|Distinct count|Count each person once|Unique identifier|Primary key|One row per order|One line each|Per calendar month|Leave blank if unknown|Blank if none|Must be masked|Same as above|See attached|To be confirmed|To be agreed with Finance|Not sure we hold this|Self-reported|Free text|System generated|Full name, not the code|Weekdays only|Staff excluded|Trials count too|Any channel|All sites|Out of five|Whole days
  The date the order was placed|When it left the building|Who made the sale|Where the customer lives|How long they waited|What they paid|Whether it arrived on time|Total amount paid by the customer|Number of users who logged in that day|Sales divided by orders|Revenue minus cost|Time from call to answer|Share of visits that end in a purchase|Used for grouping|For the join|To spot trends|Track growth|Compare sites|Measure service quality|Identify slow movers|Understand who leaves|Needed for the board pack|So we can chase them|Shows where money goes|Drives the bonus|Check the forecast|Plan staffing|Helps with targeting|Booked, not billed|Start to finish|Door to door|Yes or no
  Hi|Hi team|Hello|Dear all|Good morning|Thanks|Thank you|Thanks in advance|Kind regards|Best regards|Cheers|Best|Sure|Will do|OK|No problem|On it|Sounds good|Sent from my phone|Let me know if anything is unclear|By Friday please|No rush|This is urgent|Deliver by end of month|Send it as a spreadsheet|Refresh every Monday|Must be exportable|Do not share outside the team|Confidential|Internal use only|Figures are made up|All amounts in euros|More to follow|Page 1 of 2|Continued overleaf|We lose too many customers|The current report is manual|Please fill in every box|Sort descending|Show as a line chart|Agree the definitions|Review next week|That is all|Draft for comment
  Please send {}|We need {}|I would like {}|{} is not needed|Sorted by {}|{} divided by {}|{} / {}|Sum of all {} in the period|Based on {}|{} has dropped|What is the {}|To understand {}|Note: {} excludes tax|{} should match the ledger|{} would be great|Improve {}|{} > 100|Only where {} is set

# The name of a report or of a request.
title: |
  销售日报|经营月报|库存周报|财务季报|运营看板|管理驾驶舱|客户明细表|订单明细|费用汇总表|人员花名册|设备台账|逾期客户清单|高价值用户名单|对账单|业绩排行榜|监管报送|质量报表|实时大屏|日报|周报|月报|年报|例会纪要|用户画像宽表|渠道效果分析|流失预警|复购分析|活动复盘|大促效果评估|成本核算|供应商考核|销售漏斗|留存分析|库存盘点|滞销品清理|新品上市跟踪|客服质检|风险排查|回款跟进|离职情况分析|招聘进度统计|能耗监控|产能规划|价格监测|配送时效优化|投诉专项治理|会员唤醒|预算执行情况|欠费催缴|教学质量评价|门店选址研究|广告投放效果|售后问题追踪|年度审计取数
  ~分析|~报表|~表|~周报|~看板|~清单|~明细|~统计|~监控|~评估|~复盘|~取数|~需求|~跟踪|~优化|~概览|~ analysis|~ report|~ review|~ overview|~ extract|~ summary|~ tracker|~ request|~ performance|~ data|~ numbers|~数据
  数据需求|数据需求表|数据需求说明书|取数申请|取数需求单|报表开发申请表|数据服务工单|市场部数据需求|二季度报表需求汇总|指标体系|会议纪要|需求评审会|数据对接群|需求一|需求二|需求3|需求A|报表一|报表2|表1|第一张表|第二份|场景一|需求一：销售分析|报表二：库存预警|一、销售分析|二、退款监控|三、人力成本报表|{}分析|{}统计表|{}日报|{}看板
  Sales report|Weekly trading report|Monthly board pack|Executive dashboard|Stock extract|Customer list|Churn analysis|Campaign performance|Funnel review|Supplier scorecard|Aged debt report|Payroll audit|Headcount summary|Store league table|Regulatory return|Pricing study|Renewals tracker|Capacity planning|Fraud investigation|Complaints deep dive|Late deliveries|Lapsed members|Quarterly business review|Operations overview|Orders feed|Win-back campaign|Year-end reconciliation|Onboarding drop-off|Warehouse productivity|Service desk health|Energy monitoring
  Data request|Data request form|Report specification|Reporting requirements|Analytics brief|BI ticket|Meeting notes|Kick-off minutes|Request 1|Request 2|Request B|Report 1|Report two|Table 3|Extract A|Use case 1|First report|Second extract|Request 2: stock ageing|Report A - margins|{} report|{} analysis|{} dashboard

# A heading over some of the fields of one requirement.
group: |
  基本信息|基础信息|基础属性|客户信息|用户属性|订单信息|商品信息|交易信息|支付信息|物流信息|联系方式|账户信息|财务数据|行为数据|时间信息|组织信息|其他信息|其他|个人资料|工作经历|收入类|成本类|效率类|质量类|规模类|风险类|流量指标|转化指标|核心指标|辅助指标|结果指标|过程指标|财务指标|用户相关|销售相关|库存部分|费用部分|基本面|销售情况|人员情况|流量|交易|用户|营销|财务|履约|售后|质量|效率|规模|增长|活跃|留存|收入|盈利|安全|标识|属性|行为|拉新|变现|生产|运营
  ~信息|~情况|~类|~相关|~类指标|~属性|~部分|~ details|~ information|~ metrics
  Basic information|Customer details|Order details|Contact details|Identifiers|Demographics|Financials|Dates and times|Location|Product attributes|Account info|Core metrics|Secondary metrics|Headline figures|Volume|Quality|Efficiency|Growth|Engagement|Acquisition|Retention|Monetisation|Costs|People|Safety|Service|Commercial|Operational|General|Other|Miscellaneous|About the customer|Behaviour|Timing|Money

# A person, a role or a part of an organisation.
party: |
  市场部|财务部|运营部|销售部|人力资源部|信息中心|数据组|风控部|采购部|客服中心|产品部|研发中心|供应链|总经办|审计处|教务处|医务科|护理部|设备科|品质部|电商事业部|增长团队|华北分公司|一车间|产品经理|运营经理|销售总监|财务主管|数据分析师|区域经理|店长|部门负责人|总经理|副院长|科主任|会计|出纳|专员|用户运营|品类采购|仓库主管|调度员|工程师|项目经理|渠道运营|策划|张三|李四|王五|小王|小李|老张|王经理|李总|陈老师|刘工|赵主任|某某
  ~部|~组|~科|~中心|~经理|~主管|~专员|~总监|~组长|~师|~ manager|~ lead|~ team|~ director|~ officer|~ analyst|~ supervisor
  Marketing|Finance|Sales team|Operations|HR|IT|Legal|Procurement|Customer Support|Data team|BI team|Risk and Compliance|Head office|Product manager|Finance director|Head of Sales|Store manager|Data analyst|Operations lead|Regional director|CFO|COO|Controller|Team leader|Buyer|Planner|Senior nurse|Growth lead|Business partner|Project sponsor|Jane Doe|John Smith|J. Doe|Alice|Bob|Sam

# What a cell holds as data: a type, a priority, a state, a chart, a sample.
value: |
  文本|字符串|字符型|数值|数字|整数|整型|小数|浮点|日期型|日期时间|时间戳|布尔|枚举|百分比|元|万元|个|件|人|次|天|小时|分钟|是|否|有|无|高|中|低|紧急|普通|重要|必填|选填|必须|可选|必需|需要|不需要|新增|修改|保留|删除|已完成|进行中|待开发|已上线|待评审|已确认|已取消|作废|已撤回|暂缓|通过|同意|驳回|已支付|已发货|正常|异常|每日|每周|每月|实时|按需|一次性|日|周|月|全部|不限|全国|全量|增量
  ~图|~店|~市|~省|~公司|~ chart|~ Ltd
  折线图|柱状图|饼图|条形图|散点图|漏斗图|热力图|雷达图|面积图|堆叠柱状图|趋势图|环形图|双轴图|地图|仪表盘|指标卡|表格|透视表|下拉框|单选|多选|邮件|合计|总计|小计|汇总|平均|本期|上期|同期|同比|环比|本月|上月|目标|实际|一月|二月|十二月|周一|周日|第一周|一季度|上半年|今日|昨日|近7天|2024年|3月
  北京|上海|广州市|深圳|杭州|成都|浙江省|江苏|山东|朝阳区|华北|华中|西南|东北大区|北区|线上|线下|天猫|京东|抖音|微信|支付宝|现金|直营|加盟|男|女|金卡|银卡|普通会员|饮料|零食|家电|女装|生鲜|纯牛奶|矿泉水|运动鞋|手机|内科|外科|儿科|语文|数学|一班|白班|夜班|一号线|A仓|中心店|人民路店|旗舰店|门店A|产品甲|客户乙|某某公司|甲公司|示例|样例一|首页|查询|重置|导出|刷新|搜索|设置|返回|发送|文件|开始|插入|视图|退出|上一页
  text|string|varchar|varchar(32)|int|integer|bigint|decimal|float|number|numeric|datetime|timestamp|boolean|percent|enum|yes/no|Yes|No|True|False|High|Medium|Low|Must|Should|Could|Must have|Mandatory|Required|Optional|Critical|New|Keep|Done|Open|Closed|Pending|Approved|Agreed|Rejected|Withdrawn|Dropped|In progress|On hold|Active|Paid|Shipped|Daily|Weekly|Monthly|Ad hoc|One-off|All|None|n/a|TBC|TBD|days|hours|GBP|USD|Excel|CSV
  Line chart|Bar chart|Pie chart|Stacked bar|Scatter plot|Heat map|Histogram|Funnel chart|Donut|Gauge|Map|Table|Pivot table|KPI card|Big number|Sparkline|Trend line|Dropdown|Total|Grand total|Subtotal|Average|This year|Last year|YoY|Target|Actual|Jan|February|Mar|Apr|June|Monday|Tue|Week 1|Q1|FY24|Today|Last 7 days
  London|Leeds|Bristol|Paris|Berlin|New York|Texas|Germany|France|UK|EMEA|North|South|East|Midlands|North West|Riverside|Oakwood|Online|In store|Web|Mobile|iOS|Android|Organic|Paid search|Male|Female|Gold|Silver|Basic|Enterprise|Electronics|Clothing|Grocery|Widget|Blue T-shirt|Acme Ltd|Example Corp|Store A|Product X|Line 2|Cardiology|Home|Search|Export|Reset|Apply|Settings|Log out|Help|Send|File|Edit|View|Next

# The kinds below are labels: a header, a form's key or a heading. Each is named for what it announces.
names: |
  字段|字段名|字段名称|字段中文名|中文名称|名称|列名|表头|指标|指标名|指标名称|指标项|二级指标|度量|维度|分析维度|统计维度|维度名称|分组维度|数据项|数据元|数据内容|信息项|要素|属性名|标签名称|变量名|项目|内容|所需字段|需求字段|所需数据|需要的数据|需要哪些列|输出字段|输出内容|展示字段|报表字段|导出字段|提取内容|取数内容|查询项|统计指标|统计项目|信息点|关注指标|考核指标|想要什么|要看什么|字段清单|字段列表|指标清单|指标列表|维度与指标|包含字段|字段如下|需要以下信息|请提供以下数据|希望包含这些|必需字段|可选字段|补充字段|新增字段|最好也有|行维度|列维度|需求内容|数据需求|具体需求|明细字段
  Field|Fields|Field name|Name|Column|Columns|Column name|Column heading|Metric|Metrics|Metric name|Measure|Measures|KPI|KPIs|Indicator|Dimension|Dimensions|Breakdown|Group by|Split by|Data item|Data element|Item|Variable|Attribute|Label|Business name|Output|Output columns|Fields needed|Required fields|Data required|Information requested|Requested data|What do you need|What|We would like|Wish list|What I want to see|Please include|We need the following|Columns to show|Field list|Numbers wanted|Must-haves|Nice to have|Optional fields|Extra columns|In scope|Rows|Values|Contents|Requirements
definition: |
  说明|字段说明|描述|字段描述|指标描述|定义|指标定义|业务定义|口径|统计口径|业务口径|口径说明|计算公式|计算方法|计算逻辑|取数逻辑|公式|规则|业务含义|含义|解释|注释|备注|补充说明|详细说明|用途|要求|怎么理解|如何统计|名词解释|释义|算法|内容
  Description|Definition|Business definition|Meaning|Explanation|Calculation|Formula|Logic|Rule|How it is calculated|What it means|Notes|Note|Comments|Comment|Remark|Remarks|Details|Purpose|Why we need it|Why|Because|Reason|Rationale|Glossary|Guidance
need: |
  是否必填|是否必须|是否必需|必填|必选|必要性|必填/选填|是否可选|优先级|重要性|重要程度|紧急程度|需求级别|刚需吗
  Required|Required?|Mandatory|Mandatory?|Optional?|Essential?|Must have?|Nice to have?|Priority|Importance|MoSCoW|Need level|Must / nice
pick: |
  是否需要|是否提取|是否导出|是否选用|是否保留|是否纳入|是否展示|本次需要|勾选|请打勾|选择|要不要|需要打√
  Needed?|Include?|Include|Wanted?|Tick|Tick if needed|Tick to request|Mark with an x|Do you want it?|Select|Selected|Keep?|In scope?|Use?
request: |
  需求名称|需求标题|需求主题|需求|报表名称|报表|报表名|所属报表|看板名称|标题|主题|分析主题|分析场景|业务场景|场景|应用场景|业务问题|分析目标|专题|事项|任务名称|工单标题|课题|需求编号|要做什么
  Report|Report name|Report title|Request|Request name|Request title|Title|Subject|Summary|Dashboard|Use case|Business question|Topic|Analysis|Deliverable|Extract name|Requirement|Request ID|Project
time: |
  时间范围|数据时间范围|统计时间|统计期间|统计区间|取数时间段|数据区间|起止日期|起止时间|时间跨度|时间窗口|数据期间|资料期间|所需时段|日期范围|回溯多久|统计周期
  Time range|Date range|Period|Reporting period|Time frame|Time window|Period covered|Dates covered|History needed|Look-back|How far back
condition: |
  筛选条件|过滤条件|查询条件|限制条件|限定条件|取数条件|条件|筛选|筛选项|筛选器|过滤规则|数据范围|取数范围|统计范围|人群范围|门店范围|对象范围|圈选条件|排除条件|剔除规则|筛选值|条件值|取值
  Filter|Filters|Filter by|Filter criteria|Conditions|Criteria|Selection criteria|Where|Scope|Population|Restrictions|Limit to|Only include rows where|Filter value|Parameters|Cohort
excluded: |
  不需要|不需要的字段|无需提供|不用提供|不要导出|本期不做|暂不考虑|不在本次范围|范围外|不包含的内容|已取消的字段|已删除字段|作废字段|排除字段|禁止导出|已有数据|以下不用给|下期再做|旧版
  Not required|Not wanted|Out of scope|Not in scope|Do not include|Leave out|Excluded fields|Exclusions|Removed|Dropped fields|No longer needed|We already have|Non-goals|Parked|Later phases|Old version
other: |
  序号|编号|行号|项次|序|类型|字段类型|数据类型|格式|长度|精度|单位|示例|样例|示例值|举例|取值范围|默认值|是否主键|可否为空|是否脱敏|敏感级别|英文名|字段英文名|英文名称|技术名称|物理字段|字段编码|指标编码|来源|数据来源|来源系统|来源表|分类|类别|指标分类|一级分类|一级指标|模块|分组|板块|所属主题|更新频率|频率|周期|层级|数据域|粒度|展示形式|图表类型|图表|可视化|排序|状态|需求状态|进度|处理意见|评审结论|能否实现|开发人|工作量|目标值|权重
  申请人|申请部门|申请单位|部门|提出人|需求方|需求部门|提出时间|申请日期|填表日期|日期|联系人|联系电话|联系方式|邮箱|负责人|对接人|责任部门|使用人|使用对象|期望完成时间|交付时间|截止日期|上线时间|交付方式|交付形式|输出格式|接收人|审批人|审核|审核意见|部门负责人签字|领导审批|签字|盖章|确认人|制表人|编制|复核|批准|抄送|发件人|收件人|参会人员|会议时间|地点|记录人|密级|版本|版本号|文档编号|修订日期|修订人|修改内容|变更说明|变更记录|修订历史|版本历史|封面|目录|背景|需求背景|项目背景|需求说明|需求概述|申请理由|使用目的|目的|现状|概述|交付要求|时间安排|验收标准|非功能需求|性能要求|目标用户|注意事项|其他要求|填写说明|填表须知|权限要求|保密承诺|待办事项|待办|行动项|上周回顾|会议结论|风险提示|排期|业务确认|技术确认|负责人确认|填报人|经办人|审核人|下一步|遗留问题|附件|联系我们|业务方填写|技术部填写
  No.|No|#|ID|Ref|Seq|Line|Type|Data type|Format|Length|Unit|Units|Example|Sample value|Allowed values|Default|Nullable|Key|PII?|Sensitivity|English name|Technical name|System name|Source|Source system|Source table|Category|Group|Section|Area|Theme|Frequency|Refresh|Grain|Layer|Chart type|Chart|Visual|Display|Sort order|Status|Decision|Available?|Effort|Target|Weight
  Requested by|Requester|Raised by|Name|Department|Team|Owner|Contact|Email|Phone|Audience|Stakeholders|Date|Date raised|Needed by|Due date|Deadline|Delivery|Delivery method|Output format|Recipients|Approved by|Approver|Sign-off|Signature|Signed|Reviewed by|Prepared by|Author|From|To|Cc|Sent|Attendees|Assignee|Reporter|Version|Change|Changed by|Change log|Revision history|Document control|Cover|Table of contents|Read me|Instructions|Background|Context|Overview|Objective|Business case|Reason for request|Timeline|Milestones|Next steps|Actions|Open questions|Assumptions|Risks|Acceptance criteria|Access|Distribution|Appendix|For office use
