CREATE TABLE waybill (id BIGINT PRIMARY KEY COMMENT '主键', sender_city_id BIGINT COMMENT '寄件城市id', receiver_city_id BIGINT COMMENT '收件城市id', freight DECIMAL(16,2) COMMENT '运费') COMMENT '运单表';
CREATE TABLE city (id BIGINT PRIMARY KEY COMMENT '主键', name VARCHAR(20) COMMENT '城市名称') COMMENT '城市表';
