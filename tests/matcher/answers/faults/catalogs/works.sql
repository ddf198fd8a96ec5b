CREATE TABLE machine (
  id BIGINT PRIMARY KEY COMMENT '主键',
  machine_no VARCHAR(20) COMMENT '机台号',
  workshop_id BIGINT COMMENT '车间ID'
) COMMENT '机台';
CREATE TABLE workshop (id BIGINT PRIMARY KEY COMMENT '主键', name VARCHAR(20) COMMENT '车间名称') COMMENT '车间';
CREATE TABLE staff (
  id BIGINT PRIMARY KEY COMMENT '员工ID',
  name VARCHAR(20) COMMENT '员工姓名',
  post VARCHAR(20) COMMENT '岗位',
  hire_date DATE COMMENT '入职日期',
  leave_date DATE COMMENT '离职日期'
) COMMENT '员工';
CREATE TABLE repair_order (
  id BIGINT PRIMARY KEY COMMENT '主键',
  machine_id BIGINT COMMENT '机台ID',
  fixer BIGINT COMMENT '维修人(员工ID)',
  kind TINYINT COMMENT '工单类型：1抢修 2保养',
  state TINYINT COMMENT '状态：0待处理 1已完成 9已作废（不计入工时）',
  down_minutes INT COMMENT '停机时长（分钟）',
  cost DECIMAL(10,2) COMMENT '费用',
  report_time DATETIME COMMENT '报修时间',
  finish_time DATETIME COMMENT '完工时间'
) COMMENT '维修工单';
CREATE TABLE charge_record (
  id BIGINT PRIMARY KEY COMMENT '主键',
  workshop_id BIGINT COMMENT '车间ID',
  pile_id BIGINT COMMENT '充电桩ID',
  charge_kwh DECIMAL(10,2) COMMENT '充电电量（度）',
  elec_fee DECIMAL(10,2) COMMENT '电费',
  pay_type TINYINT COMMENT '结算方式：1现金 2微信 3月结',
  charge_time DATETIME COMMENT '充电时间'
) COMMENT '叉车充电记录';
