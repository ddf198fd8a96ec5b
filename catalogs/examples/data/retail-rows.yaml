# The rows of the retail example's warehouse. layered/rows.py says how they are made.
days: 420
# For each business line.
events: {mall: 6000, crossborder: 1260, groupbuy: 1260, instant: 1260, b2b: 1260, outlet: 1260}

# The share of a line's events, in hundredths, that each process records. Event n has the same user, goods
# and amount in every process, so only what was ordered is paid for, and only what was paid for is refunded.
processes:
  order: [0, 100]
  payment: [0, 85]
  shipment: [0, 80]
  delivery: [0, 75]
  refund: [0, 12]
  order_cancellation: [88, 100]

# An entity that is not listed has as many rows as it has names.
sizes: {user: 300, courier: 12}

# In the order of the rows. Row n belongs to its parent's row n, counted round.
values:
  province.province_name: [上海, 浙江, 四川, 广东]
  province.sales_region: [华东, 华东, 西南, 华南]
  city.city_tier: [一线, 新一线, 新一线, 一线]
  store.store_name: [陆家嘴店, 西湖文三店, 天府三街店, 南山科技园店, 静安寺店, 滨江星光店, 宽窄巷子店, 福田中心店]
  store.store_manager: [店长甲, 店长乙, 店长丙, 店长丁, 店长戊, 店长己, 店长庚, 店长辛]
  store.longitude: ["121.50", "120.13", "104.06", "113.95", "121.45", "120.21", "104.05", "114.06"]
  store.latitude: ["31.24", "30.28", "30.55", "22.54", "31.22", "30.21", "30.67", "22.53"]
  user.birthday: ["1968-03-14", "1979-11-02", "1985-07-23", "1991-01-30", "1996-09-08", "2002-05-17", "2006-12-25"]
  warehouse.warehouse_name: [青浦一号仓, 萧山中心仓, 双流中心仓, 宝安冷链仓]
  district.district_name: [五角场, 武林广场, 春熙路, 华强北]
  category.top_category: [食品, 家居, 数码]
  sku.sku_name: [纯牛奶250ml, 抽纸24包, 电热水壶, 每日坚果, 氨基酸洗发水, 空气炸锅]
  channel.channel_type: [自有, 第三方, 自有]
