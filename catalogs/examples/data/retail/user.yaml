domain: user 用户
entities:
  - entity: user 用户/会员/客户
    counted: 人数/用户数/会员数
    name: name 用户昵称/会员昵称
    attributes: [gender 性别/用户性别=男|女, age_group 年龄段/年龄区间=18岁以下|18至25岁|26至35岁|36岁以上, member_level 会员等级/用户等级/会员级别=普通会员|银卡会员|金卡会员|黑卡会员, birthday 生日/出生日期, mobile 手机号/手机号码, email 邮箱/电子邮箱, occupation 职业=学生|白领|自由职业|退休]
    raw: [avatar_url 头像地址, password_salt 密码盐值]
  - entity: device 设备/终端设备
    name: name 设备型号/机型
    attributes: [operating_system 操作系统=iOS|Android|鸿蒙, screen_resolution 屏幕分辨率, network_operator 运营商=移动|联通|电信]
  - entity: page 页面
    name: name 页面名称/页面~首页|商品详情页|结算页
    attributes: [page_type 页面类型/页面类别=导购页|交易页|会场页, page_url 页面地址/页面链接, page_owner 页面负责人]
processes:
  - process: registration 注册/新用户注册
    category: 账号
    record: registration_id 注册流水号
    keys: [user, channel, city, device]
    measures: [welcome_bonus_amount 新人礼金/注册奖励金额]
    enums: [registration_method 注册方式=手机验证码|微信授权|邮箱注册]
    details: [invite_code 邀请码, registration_ip 注册IP]
    absent: [家庭年收入, 血型]
  - process: login 登录/登陆
    category: 账号
    record: login_id 登录流水号
    keys: [user, channel, city, device]
    measures: [online_seconds 在线时长/登录时长]
    enums: [login_method 登录方式=密码|短信|扫码|指纹, login_result 登录结果=成功|密码错误|被拦截]
    details: [login_ip 登录IP, app_version 应用版本/APP版本, logout_time 登出时间/退出时间]
    raw: [user_agent 浏览器标识]
    ratios: [logins_per_user 人均登录次数=count|user]
    absent: [手机剩余电量]
  - process: page_view 浏览/页面浏览/访问
    category: 访问
    record: view_id 浏览日志编号
    counted: 浏览次数/浏览量/PV
    keys: [user, page, channel, device]
    measures: [stay_seconds 停留时长/浏览时长, bounce_count 跳出次数]
    enums: [traffic_source 流量来源/访问来源=直接访问|站外引流|扫码进入]
    details: [session_id 会话ID/会话编号, previous_page 上一页面]
    raw: [tracking_payload 埋点原文]
    ratios: [bounce_rate 跳出率=bounce_count|count, views_per_user 人均浏览次数/访问深度=count|user]
    absent: [眼动热区]
  - process: search 搜索/检索
    category: 搜索
    record: search_id 搜索请求号
    keys: [user, channel, city]
    measures: [result_click_count 搜索结果点击次数/搜索点击量, empty_result_count 无结果次数]
    enums: [search_mode 搜索方式=文字|语音|拍照]
    details: [keyword 搜索词/搜索关键词, sort_rule 排序规则]
    ratios: [empty_result_rate 无结果率=empty_result_count|count]
    absent: [方言口音]
  - process: points_earning 积分发放/积分获取
    category: 会员
    record: points_grant_id 积分发放流水号
    keys: [user, store, channel]
    measures: [earned_points 发放积分/获得积分数, growth_points 成长值]
    enums: [points_source 积分来源=购物返积分|签到|完成任务]
    details: [points_expiry_date 积分到期日/积分过期日期]
    absent: [航空里程]
  - process: points_redemption 积分兑换/积分消耗
    category: 会员
    record: redemption_id 兑换单号
    keys: [user, store, sku]
    measures: [spent_points 消耗积分/兑换积分数, offset_amount 积分抵扣金额]
    enums: [redemption_type 兑换类型=抵现|换礼品|抽奖]
    details: [gift_name 兑换礼品名称]
    absent: [公益捐赠证书]
  - process: membership_purchase 付费会员开通/会员开卡
    category: 会员
    lines: [mall, crossborder, instant, outlet]
    record: membership_order_id 开卡单号
    counted: 开卡次数/开卡量
    keys: [user, channel, city]
    measures: [membership_fee 会费金额/会费收入]
    enums: [membership_plan 会员套餐=月卡|季卡|年卡]
    details: [membership_start_date 权益开始日期/权益生效日期, membership_end_date 权益结束日期/权益截止日期, auto_renewal_flag 是否自动续费]
    absent: [联名健身房]
  - process: favorite 收藏/商品收藏
    category: 画像
    record: favorite_id 收藏记录号
    keys: [user, sku, merchant]
    measures: [price_alert_count 降价提醒次数]
    enums: [favorite_entry 收藏入口=商品页|购物车|直播间]
    details: [folder_name 收藏夹名称]
    absent: [心理价位]
