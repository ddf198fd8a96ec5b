domain: content 内容
entities:
  - entity: creator 达人/创作者
    name: name 达人昵称/达人名称~小满厨房|阿澈测评
    attributes: [creator_tier 达人等级/达人层级=头部|腰部|素人, agency 所属机构/MCN机构, specialty 擅长领域=美妆|美食|数码测评]
  - entity: topic 话题
    name: name 话题名称/话题~露营好物|一人食|通勤穿搭
    attributes: [topic_type 话题类型=官方话题|品牌话题|自建话题, topic_created_date 话题创建日期]
  - entity: room 直播间
    name: name 直播间名称/直播间~官方旗舰直播间|产地直播间
    attributes: [room_type 直播间类型=店播|达播, host_name 主播姓名/主播]
processes:
  - process: post_publication 笔记发布/发笔记
    category: 创作
    record: post_id 笔记编号/笔记ID
    counted: 笔记发布数/发文量/笔记篇数
    keys: [creator, topic, sku]
    measures: [word_count 笔记字数, picture_count 配图张数]
    enums: [post_format 笔记形式=图文笔记|视频笔记]
    details: [post_title 笔记标题, cover_url 封面地址]
    absent: [拍摄相机型号]
  - process: video_play 视频播放/播放
    category: 互动
    record: play_id 播放日志号
    counted: 播放量/播放次数
    keys: [user, creator, topic]
    measures: [play_seconds 播放时长, finished_count 完播次数/完播量]
    enums: [resolution 清晰度=标清|高清|超清]
    details: [video_title 视频标题]
    ratios: [finish_rate 完播率=finished_count|count]
    absent: [背景音乐版权方]
  - process: like 点赞
    category: 互动
    record: like_id 点赞记录号
    counted: 点赞数/点赞次数/点赞量
    keys: [user, creator, topic]
    measures: [unlike_count 取消点赞次数]
    enums: [liked_object 点赞对象=笔记|视频|留言]
    details: [post_id 笔记编号/笔记ID]
    absent: [面部表情]
  - process: sharing 分享/转发
    category: 互动
    record: sharing_id 分享记录号
    keys: [user, sku, topic]
    measures: [return_visit_count 分享回流次数/分享带回访问量]
    enums: [sharing_target 分享去向=微信好友|朋友圈|微博]
    details: [sharing_url 分享链接]
    absent: [群聊人数上限]
  - process: live_watch 直播观看/看播
    category: 直播
    lines: [mall, crossborder, outlet, groupbuy]
    record: watch_id 观看记录号
    keys: [user, room, creator]
    measures: [watch_seconds 观看时长/看播时长, bullet_count 弹幕数/弹幕条数, tip_amount 打赏金额]
    enums: [room_entry 进房来源=推荐流|关注页|分享链接]
    details: [leave_time 离开时间]
    ratios: [watch_per_user 人均观看时长=watch_seconds|user]
    absent: [灯光色温]
  - process: live_sale 直播带货/直播成交
    category: 直播
    lines: [mall, crossborder, outlet, groupbuy]
    record: live_sale_id 带货记录号
    counted: 带货单量/直播成交单数
    keys: [room, creator, sku, user]
    measures: [live_sale_amount 带货金额/直播成交额, live_sale_quantity 带货件数, creator_commission_amount 达人佣金]
    enums: [pitch_mode 讲解方式=主推|过款|返场]
    details: [order_id 订单号/订单编号]
    absent: [化妆师]
  - process: moderation 内容审核/审稿
    category: 创作
    record: moderation_id 审核任务号
    counted: 内容审核量/送审条数
    keys: [creator, topic]
    measures: [rejected_count 审核驳回数/驳回条数, moderation_seconds 内容审核耗时]
    enums: [moderation_mode 审核方式=机审|人审]
    details: [sensitive_word 命中敏感词]
    ratios: [rejection_rate 驳回率=rejected_count|count]
    absent: [出版书号]
