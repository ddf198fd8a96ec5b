--odps sql
use lake;
CREATE TABLE IF NOT EXISTS dwd_ride_di
(
    ride_id   STRING COMMENT '行程ID'
    ,city     STRING COMMENT "城市"
    ,ext      MAP<STRING,STRING> COMMENT '扩展'
    ,stop     STRUCT<name:STRING COMMENT '站名', at:ARRAY<DOUBLE>> COMMENT '站点'
)
PARTITIONED BY (ds STRING COMMENT '日期')
STORED AS ALIORC TBLPROPERTIES ('comment'='行程明细') LIFECYCLE 30;
ALTER TABLE dwd_ride_di ADD COLUMNS (fare DOUBLE COMMENT '车费', tip DOUBLE COMMENT '小费');
ALTER TABLE dwd_ride_di ADD IF NOT EXISTS PARTITION (ds='20240101');
ALTER TABLE dwd_ride_di CHANGE COLUMN city city_name STRING COMMENT '城市名称';
ALTER TABLE dwd_ride_di CHANGE COLUMN tip COMMENT '打赏';

create external table ods_raw(line string comment '原始行')
row format delimited fields terminated by '\t' escaped by '\' lines terminated by '\n'
stored as textfile location '/ods/raw';

create table spark_cat.lake.events (id bigint not null, ts timestamp, kind string comment 'Kind of event')
using iceberg partitioned by (days(ts), bucket(16, id)) comment 'App events';

insert overwrite table dws_city_1d partition (ds='${bizdate}')
select city_name, count(*) from dwd_ride_di -- the driver's rides
group by city_name

CREATE TABLE dws_city_1d COMMENT '城市汇总' STORED AS PARQUET AS
SELECT r.city_name, count(*) AS rides FROM ${db}.dwd_ride_di r WHERE ds = ${bizdate} GROUP BY r.city_name;
CREATE TABLE dwd_ride_di_bak LIKE dwd_ride_di;
CREATE VIEW v_ride (id COMMENT '编号', price) COMMENT '行程视图' AS SELECT ride_id, fare FROM dwd_ride_di;
CREATE VIEW v_all AS SELECT * FROM elsewhere.unknown;

CREATE TABLE sr_user (
  user_id BIGINT NOT NULL COMMENT "用户",
  day DATE COMMENT "",
  name VARCHAR(64) REPLACE_IF_NOT_NULL NULL COMMENT "姓名",
  INDEX i (name) USING BITMAP COMMENT 'index'
) ENGINE=OLAP PRIMARY KEY(user_id) COMMENT "用户表"
PARTITION BY RANGE(day) (PARTITION p1 VALUES [("2024-01-01"), ("2024-02-01")), PARTITION p2 VALUES [('2024-02-01'), ('2024-03-01')))
DISTRIBUTED BY HASH(user_id) BUCKETS 8 PROPERTIES ("replication_num" = "1");
CREATE MATERIALIZED VIEW sr_mv DISTRIBUTED BY HASH(user_id) REFRESH ASYNC EVERY (INTERVAL 1 DAY)
AS SELECT user_id, name FROM sr_user;

CREATE TABLE hits ON CLUSTER main (`url` LowCardinality(Nullable(String)) COMMENT '网址' CODEC(ZSTD), n UInt64,
  INDEX u url TYPE bloom_filter GRANULARITY 1) ENGINE = MergeTree() ORDER BY (url) COMMENT '访问';
CREATE TABLE `my-project.ds.orders` (id INT64 OPTIONS(description="Order number")) OPTIONS(description="Orders");
