CREATE TABLE dwd_topup_di (topup_id BIGINT COMMENT '充值单号', server STRING COMMENT '区服', topup_amt DECIMAL(16,2) COMMENT '充值金额') COMMENT '充值明细表' PARTITIONED BY (ds STRING COMMENT '分区日期 yyyyMMdd');
CREATE TABLE dwd_login_di (login_id BIGINT COMMENT '登录记录id', user_id BIGINT COMMENT '用户id', platform STRING COMMENT '平台') COMMENT '登录明细表' PARTITIONED BY (dt STRING COMMENT '分区日期 yyyy-MM-dd');
