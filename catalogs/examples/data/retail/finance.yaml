domain: finance 财务
entities:
  - entity: company 法人主体/公司主体
    name: name 法人主体名称/主体名称~华东商贸公司|南方供应链公司
    attributes: [taxpayer_type 纳税人类型=一般纳税人|小规模纳税人, tax_number 纳税人识别号/税号, base_currency 本位币]
  - entity: subject 会计科目/科目
    name: name 科目名称/会计科目名称~主营业务收入|销售费用|应付账款
    attributes: [subject_class 科目类别=资产类|负债类|损益类, balance_direction 余额方向]
  - entity: department 部门/成本中心
    name: name 部门名称/部门~市场部|物流部|技术部
    attributes: [department_head 部门负责人, division 所属事业群=零售事业群|供应链事业群]
processes:
  - process: revenue_recognition 收入确认/确收
    category: 收支
    record: revenue_id 收入确认单号
    counted: 确收笔数/收入确认笔数
    keys: [company, store, category]
    measures: [revenue_amount 营业收入/营收/确认收入金额, cost_amount 营业成本/销售成本, gross_profit_amount 毛利额/毛利]
    enums: [revenue_type 收入类型=商品收入|服务收入|广告收入]
    details: [accounting_period 会计期间]
    ratios: [gross_margin 毛利率=gross_profit_amount|revenue_amount]
    absent: [每股收益, 股票市值]
  - process: settlement 商家结算/结算
    category: 结算
    record: settlement_id 结算单号
    counted: 结算单数/结算笔数
    keys: [merchant, company]
    measures: [settlement_amount 结算金额/结款金额, commission_amount 平台佣金/平台抽成, withheld_amount 暂扣金额]
    enums: [settlement_cycle 结算周期=日结|周结|月结]
    details: [remittance_time 打款时间]
    ratios: [commission_rate 佣金率/抽佣比例=commission_amount|settlement_amount]
    absent: [外汇掉期点]
  - process: invoicing 开票/发票开具
    category: 税务
    record: invoice_id 发票号码/发票号
    counted: 开票张数/发票张数
    keys: [company, user, store]
    measures: [invoice_amount 开票金额/发票金额, tax_amount 销项税额/发票税额]
    enums: [invoice_type 发票类型/发票种类=专用发票|普通发票]
    details: [invoice_title 发票抬头, tax_rate 税率]
    raw: [invoice_pdf_url 发票文件地址]
    absent: [印花税]
  - process: reconciliation 对账
    category: 结算
    record: reconciliation_id 对账批次号
    keys: [channel, company]
    measures: [difference_amount 对账差异金额/差异额, unmatched_count 未平账笔数]
    enums: [difference_type 差异类型=长款|短款|单边账]
    details: [reconciler 对账人]
    absent: [会计师事务所]
  - process: reimbursement 费用报销/报销
    category: 收支
    record: reimbursement_id 报销单号
    counted: 报销单数/报销笔数
    keys: [department, company, subject]
    measures: [reimbursement_amount 报销金额/报销总额, overspend_amount 超标金额]
    enums: [expense_type 费用类型/费用类别=差旅费|招待费|办公费]
    details: [claimant 报销人, expense_purpose 报销事由]
    absent: [舱位等级]
  - process: payable 应付/应付挂账
    category: 结算
    record: payable_id 应付单号
    counted: 应付单数/应付笔数
    keys: [supplier, company]
    measures: [payable_amount 应付金额/应付账款, prepaid_amount 预付金额/预付款]
    enums: [payable_aging 应付账龄=30天内|31至90天|90天以上]
    details: [payable_due_date 应付到期日]
    absent: [票据贴现利率]
  - process: receivable 应收/应收挂账
    category: 结算
    lines: [mall, b2b, crossborder]
    record: receivable_id 应收单号
    counted: 应收单数/应收笔数
    keys: [merchant, company]
    measures: [receivable_amount 应收金额/应收账款, collected_amount 回款金额/已回款额]
    enums: [receivable_aging 应收账龄=30天内|31至90天|90天以上]
    details: [receivable_due_date 应收到期日]
    ratios: [collection_rate 回款率=collected_amount|receivable_amount]
    absent: [抵押房产估值]
  - process: journal_entry 记账/凭证记账
    category: 总账
    record: voucher_id 凭证号/凭证编号
    counted: 凭证张数/凭证数
    keys: [subject, company, department]
    measures: [debit_amount 借方金额/借方发生额, credit_amount 贷方金额/贷方发生额]
    enums: [voucher_source 凭证来源=自动生成|手工录入]
    details: [voucher_summary 凭证摘要, bookkeeper 制单人]
    absent: [商誉减值]
