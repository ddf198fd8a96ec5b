CREATE TABLE dim_drug_full (id BIGINT COMMENT '药品id', maker STRING COMMENT '生产厂家') COMMENT '药品维度表' PARTITIONED BY (dt STRING);
CREATE TABLE dwd_dispense_inc (id BIGINT COMMENT '编号', drug_id BIGINT COMMENT '药品id', amount DECIMAL(16,2) COMMENT '发药金额') COMMENT '发药事实表' PARTITIONED BY (dt STRING);
CREATE TABLE dwd_drug_stock_full (drug_id BIGINT COMMENT '药品id', pharmacy STRING COMMENT '药房', stock_num BIGINT COMMENT '库存数量') COMMENT '药品库存每日快照表' PARTITIONED BY (dt STRING);
