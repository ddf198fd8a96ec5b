style: {size: 130, database: loan_dw, layers: [ODS, DWD, DIM, DWS], terse: true}
lines: [consumer 消费贷~信贷核心, auto 车贷/汽车贷款~车贷系统]
foreign:
  - restaurant_orders 餐厅点餐=菜品名称|桌号|翻台率|厨师|上菜时长
  - library_visits 图书馆阅览=书名|索书号|馆藏地点|阅览室|出版社
  - mine_output 煤矿开采=矿井|原煤产量|瓦斯浓度|掘进进尺|灰分
  - game_sessions 游戏对局=英雄|段位|击杀数|对局时长|皮肤
  - weather_readings 气象观测=观测站|降水量|风向|能见度|气压
---
domain: customer 客户
entities:
  - entity: customer 客户/借款人
    counted: 人数/客户数
    name: name 客户姓名/借款人姓名
    attributes: [gender 性别=男|女, education 学历/教育程度=高中|大专|本科, marital_status 婚姻状况=已婚|未婚, annual_income_amount 年收入, id_number 证件号码/身份证号, credit_grade 信用等级/客户评级=A级|B级|C级]
    raw: [emergency_contact 紧急联系人]
  - entity: industry 行业
    name: name 行业名称/所属行业~制造业|批发零售业|建筑业
    attributes: [sector 行业门类=第一产业|第二产业|第三产业, restricted_flag 是否限制类]
  - entity: branch 分行/分支机构
    name: name 分行名称/机构名称~苏州分行|长沙分行
    attributes: [region 所属大区/区域=东区|南区|北区, president 分行行长, opening_date 开业日期]
  - entity: officer 客户经理/业务员
    parents: [branch]
    name: name 客户经理姓名/业务员姓名
    attributes: [officer_rank 职级=初级|中级|资深, hire_date 入职日期]
  - entity: product 产品/贷款产品
    name: name 产品名称/贷款产品名称~随心借|薪易贷
    attributes: [repayment_method 还款方式=等额本息|先息后本, annual_rate 年利率/年化利率, max_term 最长期限]
  - entity: funder 资方/资金方
    name: name 资方名称/资金方名称~江源银行|恒泽信托
    attributes: [funder_type 资方类型=银行|信托|消金公司, funding_rate 资金成本率]
  - entity: collector 催收员
    name: name 催收员姓名
    attributes: [collection_team 催收组=内催|委外, seat_number 坐席工号]
---
domain: credit 授信
processes:
  - process: application 进件/贷款申请
    record: application_id 申请编号/进件号
    counted: 进件量/申请笔数/申请项目数
    keys: [customer, product, officer, industry]
    measures: [applied_amount 申请金额/进件金额]
    enums: [loan_purpose 贷款用途/借款用途=装修|教育|经营周转, application_source 进件渠道=线上|面签|中介]
    details: [applied_periods 申请期数]
    raw: [face_photo_url 人脸照片]
    absent: [宠物品种]
  - process: approval 审批/信审
    record: approval_id 审批流水号
    counted: 审批笔数/审批量
    keys: [customer, product, branch]
    measures: [approved_count 审批通过笔数/通过件数, rejected_count 审批拒绝笔数/拒件数, approved_amount 批复金额/批核金额]
    enums: [rejection_reason 拒绝原因=多头借贷|收入不足|资料不实]
    details: [approver 审批人, approval_opinion 审批意见]
    ratios: [approval_rate 审批通过率/批核率=approved_count|count]
    absent: [测谎结果]
  - process: limit_grant 授信/额度授予
    record: grant_id 授信编号
    counted: 授信笔数/授信次数
    keys: [customer, product, industry]
    measures: [limit_amount 授信额度/授信金额]
    enums: [limit_type 额度类型=循环额度|一次性额度]
    details: [limit_expiry_date 额度到期日]
    ratios: [limit_per_customer 户均额度/人均授信额度=limit_amount|customer]
    absent: [股票持仓]
  - process: signing 签约/合同签订
    record: contract_id 合同编号/合同号
    counted: 签约笔数/签约合同数
    keys: [customer, officer, product]
    measures: [contract_amount 签约金额/合同金额, guarantee_fee 担保费]
    enums: [guarantee_type 担保方式=信用|抵押|保证]
    details: [guarantor 担保人, contract_start_date 合同起始日, contract_end_date 合同终止日]
    absent: [公证费]
---
domain: loan 贷款
processes:
  - process: disbursement 放款/贷款发放
    record: loan_id 借据号/借据编号
    counted: 放款笔数/借据数
    keys: [customer, product, branch, funder]
    measures: [loan_amount 放款金额/放款本金/发放金额, service_fee 服务费]
    enums: [payout_mode 放款方式=受托支付|自主支付]
    details: [maturity_date 借据到期日, payee_account 收款账号]
    ratios: [amount_per_loan 件均放款金额/件均=loan_amount|count, drawdown_rate 额度使用率=loan_amount|limit_grant.limit_amount]
    absent: [汇率损益]
  - process: repayment 还款/回款
    record: repayment_id 还款流水号
    counted: 还款笔数/还款次数
    keys: [customer, product, funder]
    measures: [repaid_principal 实还本金/还款本金, repaid_interest 实还利息/还款利息, repaid_penalty_amount 实还罚息]
    enums: [repayment_type 还款类型=正常还款|提前结清|代偿]
    details: [loan_id 借据号, period_number 还款期次]
    raw: [deduction_receipt 代扣回执]
    absent: [积分抵扣]
  - process: extension 展期
    record: extension_id 展期单号
    keys: [customer, branch]
    measures: [extended_principal 展期本金, extension_days 展期天数]
    enums: [extension_reason 展期原因=失业|疾病|经营困难]
    details: [new_maturity_date 新到期日]
    absent: [医院诊断书]
---
domain: risk 贷后
processes:
  - process: overdue 逾期
    record: overdue_id 逾期记录号
    counted: 逾期笔数/逾期次数
    keys: [customer, product, branch, industry]
    measures: [overdue_principal 逾期本金, overdue_interest 逾期利息]
    enums: [overdue_stage 逾期阶段=M1|M2|M3, risk_class 五级分类=关注|次级|可疑|损失]
    details: [overdue_days 逾期天数, loan_id 借据号]
    ratios: [overdue_rate 逾期率=overdue_principal|disbursement.loan_amount]
    absent: [房产估值]
  - process: collection 催收
    record: collection_id 催收记录号
    keys: [customer, collector]
    measures: [recovered_amount 催回金额/催收回款额, promise_count 承诺还款次数]
    enums: [collection_method 催收方式=电话|短信|上门]
    details: [collection_note 催记]
    absent: [录音情绪分]
  - process: write_off 核销/坏账核销
    record: write_off_id 核销单号
    counted: 核销笔数/核销次数
    keys: [product, branch, funder]
    measures: [written_off_amount 核销金额/坏账金额]
    enums: [write_off_basis 核销依据=法院裁定|长期失联]
    details: [write_off_approver 核销审批人]
    absent: [拍卖成交价]
