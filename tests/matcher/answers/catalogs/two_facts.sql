CREATE TABLE dwd_borrow_inc (id BIGINT COMMENT '编号', reader_id BIGINT COMMENT '读者id', branch_id BIGINT COMMENT '分馆id', book_num BIGINT COMMENT '借阅册数') COMMENT '借阅事实表' PARTITIONED BY (dt STRING);
CREATE TABLE dwd_fine_inc (id BIGINT COMMENT '编号', reader_id BIGINT COMMENT '读者id', branch_id BIGINT COMMENT '分馆id', fine_amount DECIMAL(16,2) COMMENT '罚款金额') COMMENT '罚款事实表' PARTITIONED BY (dt STRING);
CREATE TABLE dim_branch (id BIGINT COMMENT '分馆id', district STRING COMMENT '行政区') COMMENT '分馆维度表';
