CREATE TABLE ads_course_stats (dt STRING COMMENT '统计日期', recent_days INT COMMENT '最近天数,1:最近1天,7:最近7天,30:最近30天', course_name STRING COMMENT '课程名称', play_count BIGINT COMMENT '播放次数') COMMENT '课程播放统计';
