# Business categories, as `category: {subcategory: [telling words]}`. A telling word points to its
# subcategory more than to any other. Add your own in the workspace's vocab/categories.yaml.

交易:
  订单: [下单, 订单, 拆单, 预售, 客单价, order]
  支付: [支付, 实付, 收银, 尾款, payment]
  退款: [退款, 退单, 退货, refund]
  购物车: [加购, 购物车, 凑单, cart]
用户:
  账号: [注册, 登录, 实名, 注销, login, signup]
  会员: [会员, 积分, 成长值, 权益, 签到, membership]
  画像: [画像, 性别, 年龄, 偏好, 客群, profile]
  生命周期: [新客, 活跃, 留存, 流失, 回流, 复购, retention, churn]
商品:
  商品信息: [商品, 品牌, 品类, 规格, 上架, sku, spu, product]
  价格: [售价, 调价, 吊牌价, 比价, price]
  库存: [库存, 库龄, 盘点, 缺货, 补货, inventory]
  采购: [采购, 供应商, 进价, procurement, supplier]
履约:
  仓储: [仓库, 入库, 出库, 拣货, 调拨, warehouse]
  运输: [运单, 发货, 承运商, 干线, 揽收, shipment]
  配送: [配送, 签收, 骑手, 妥投, 自提, delivery]
营销:
  优惠券: [优惠券, 领券, 核销, 红包, coupon]
  活动: [活动, 促销, 秒杀, 拼团, 满减, promotion]
  投放: [广告, 投放, 素材, 获客, advertising]
  触达: [推送, 短信, 触达, 站内信, push]
服务:
  客服: [客服, 咨询, 坐席, 工单, 进线, ticket]
  售后: [售后, 换货, 维修, 赔付, repair]
  口碑: [投诉, 评价, 好评, 差评, 满意度, complaint]
风控:
  交易风险: [欺诈, 拦截, 刷单, 套现, 拒付, fraud]
  账号风险: [黑名单, 封禁, 盗号, 申诉, blacklist]
  合规: [违规, 处罚, 稽核, 资质, compliance]
内容:
  创作: [笔记, 文章, 视频, 作者, 话题, article]
  互动: [点赞, 评论, 分享, 关注, 粉丝, comment]
  直播: [直播, 主播, 直播间, 打赏, livestream]
位置:
  区域: [省份, 城市, 区县, 商圈, 网格, region]
  门店: [门店, 客流, 到店, 巡店, 选址, store]
  定位: [经度, 纬度, 轨迹, 围栏, 定位, location]
财务:
  收支: [收入, 成本, 毛利, 费用, 预算, 报销, revenue]
  结算: [结算, 对账, 佣金, 应收, 应付, settlement]
  税务: [发票, 开票, 税额, 税率, invoice]
  总账: [科目, 凭证, 借方, 贷方, 折旧, ledger]
流量:
  访问: [浏览, 访客, 页面, 会话, 跳出, pv, uv]
  搜索: [搜索, 关键词, 热词, search]
人力:
  人事: [员工, 入职, 离职, 岗位, 招聘, employee]
  薪酬考勤: [工资, 奖金, 考勤, 加班, 绩效, salary]
金融:
  信贷: [授信, 放款, 还款, 逾期, 催收, loan]
  证券: [股票, 基金, 债券, 净值, 持仓, 股东, fund]
  保险: [保单, 保费, 理赔, 承保, insurance]
生产:
  制造: [产线, 工序, 产量, 良率, 物料, manufacturing]
  设备: [故障, 保养, 点检, 告警, maintenance]
