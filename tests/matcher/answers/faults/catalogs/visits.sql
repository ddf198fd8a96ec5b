CREATE TABLE university (id INT PRIMARY KEY, university_name VARCHAR(40));
CREATE TABLE member (
  user_id BIGINT PRIMARY KEY COMMENT '用户ID',
  mobile VARCHAR(20) COMMENT '手机号',
  tier VARCHAR(10) COMMENT '会员等级'
) COMMENT '会员表';
CREATE TABLE dws_store_visit_1d (
  store_id BIGINT COMMENT '门店id',
  city STRING COMMENT '城市',
  visit_user_count_1d BIGINT COMMENT '最近1日到店人数',
  sale_amount_1d DECIMAL(16,2) COMMENT '最近1日销售金额'
) COMMENT '门店粒度到店最近1日汇总表' PARTITIONED BY (dt STRING);
