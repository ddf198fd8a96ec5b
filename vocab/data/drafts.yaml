# Words by which a drafted model is more careful than the structure of its tables. They are read as those of
# structure.yaml are.

# Such a date is a fact about something else, and no time at which the row happened.
attribute_date: >-
  birth birthday birthdate born dob death died expire expires expired expiry expiration exp due deadline
  manufacture manufactured mfg built founded established incorporated release released launch launched
  anniversary graduation graduated warranty license licence maturity renewal retirement wedding hire hired
  joined signup registration registered
  出生 生日 过期 到期 失效 出厂 成立 建成 上市 毕业 保修 有效期 入职 注册 退休
# In a table of things, such a date says when each was added.
beginning: >-
  hire hired join joined since signup founded established launch launched onboard enrolled enrollment
  入职 入会 成立 开业 上架 开户
things: >-
  product products sku skus item items part parts depot depots hub hubs branch branches site sites school schools
  商品 产品 网点 公司
# Beside the later steps of structure.yaml.
later_step: arrived arrival closed ended discharged discharge graduated 送达 到达 发货 关闭 出院
# Beside `period`, `partition` and `snapshot_date`, they name the day of a copy.
load_day: load loaded etl extract extracted batch run sync synced 加载 抽取 同步

never_summed: >-
  ratings rated scores nps csat satisfaction experience tenure seniority bmi gpa mpg height altitude elevation
  depth width diameter floor year_built year_of built vintage density efficiency utilization utilisation
  occupancy accuracy frequency percentile rank ctr cvr cpc cpm roi roas arpu aov latency ph visitor
  subscribers followers active_accounts
  工龄 司龄 驾龄 车龄 房龄 年限 年资 经验 满意度 评级 星级 身高 体重 海拔 楼层 密度 访客 日活 月活 周活 粉丝
# As fractions of one, these are rates.
may_be_a_rate: discount tax margin commission interest share weight 折扣
# They are true of one day, and may be added over things but not over days.
stock_of_people: employees staff members population 员工数 在职
