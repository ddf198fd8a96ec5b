style: {size: 95, database: layer, layers: [ODS, DWD, DIM, DWS], terse: true}
lines: [main 本院~HIS]
foreign:
  - coupon_use 优惠券核销=券面额|核销门店|满减门槛|领券渠道|补贴率
  - container_handling 港口装卸=泊位|船名|箱量|岸桥|靠泊时长
  - film_box_office 电影票房=影片|影院|排片场次|上座率|导演
  - bond_issues 债券发行=票面利率|主承销商|发行规模|债项评级|起息日
  - bus_ridership 公交客运=线路|站点|刷卡人次|发车间隔|满载率
---
domain: clinic 门诊
entities:
  - entity: patient 患者/病人
    counted: 人数/患者数
    name: name 患者姓名/病人姓名
    attributes: [gender 性别=男|女, birthday 出生日期/生日, blood_type 血型=A型|B型|O型, insurance_type 医保类型/参保类型=职工医保|居民医保|自费, allergy_history 过敏史]
    raw: [next_of_kin 家属联系人]
  - entity: department 科室
    name: name 科室名称/科室~心内科|儿科|骨科
    attributes: [department_type 科室类别=内科系统|外科系统|医技, director 科主任, bed_count 编制床位数]
  - entity: doctor 医生/医师
    parents: [department]
    name: name 医生姓名/医师姓名
    attributes: [professional_title 职称=住院医师|主治医师|主任医师, specialty 擅长/专长, license_number 执业证号]
  - entity: disease 病种/疾病
    name: name 疾病名称/诊断名称~高血压|肺炎|糖尿病
    attributes: [icd_code ICD编码, chronic_type 慢病类别=慢性病|非慢性病]
  - entity: drug 药品/药物
    name: name 药品名称/通用名~阿莫西林|布洛芬
    attributes: [dosage_form 剂型=片剂|注射剂|胶囊, manufacturer 生产厂家/药厂, retail_price 零售价, antibiotic_flag 是否抗菌药]
  - entity: ward 病区
    parents: [department]
    name: name 病区名称~东三病区|重症病区
    attributes: [head_nurse 护士长, building 所在楼宇=住院一号楼|住院二号楼]
  - entity: test_item 检验项目/化验项目
    name: name 检验项目名称~血常规|肝功能
    attributes: [specimen_type 标本类型=血液|尿液, reference_range 参考范围]
processes:
  - process: registration 挂号
    record: registration_id 挂号单号
    counted: 挂号量/挂号人次/挂号次数
    keys: [patient, department, doctor]
    measures: [registration_fee 挂号费/挂号金额, no_show_count 爽约次数]
    enums: [slot_type 号别/挂号类型=普通号|专家号|急诊号, booking_route 预约途径=窗口|公众号|自助机]
    details: [queue_number 排队号]
    ratios: [no_show_rate 爽约率=no_show_count|count]
    absent: [停车时长]
  - process: visit 就诊/门诊就诊/接诊
    record: visit_id 就诊号/门诊号
    counted: 门诊量/就诊人次/接诊次数
    keys: [patient, doctor, department, disease]
    measures: [waiting_minutes 候诊时长/等候时间, visit_fee 诊查费/门诊费用]
    enums: [visit_type 就诊类型=初诊|复诊]
    details: [chief_complaint 主诉]
    raw: [record_text 病历原文]
    ratios: [fee_per_visit 次均门诊费用=visit_fee|count]
    absent: [家族基因图谱]
  - process: prescription 处方/开方
    record: prescription_id 处方号
    counted: 处方数/处方张数
    keys: [doctor, drug, patient]
    measures: [prescription_amount 处方金额/药费, drug_quantity 开药数量]
    enums: [prescription_type 处方类型=西药|中成药|草药]
    details: [dose 单次剂量, dosing_frequency 用药频次]
    ratios: [amount_per_prescription 平均处方金额=prescription_amount|count]
    absent: [药材产地]
  - process: lab_test 检验/化验
    record: report_id 检验报告号
    keys: [patient, test_item, department]
    measures: [lab_fee 检验费/化验费, positive_count 阳性例数]
    enums: [urgency 加急标识=常规|加急]
    details: [result_value 检验结果值, sampling_time 采样时间]
    ratios: [positive_rate 阳性率=positive_count|count]
    absent: [试剂库存]
---
domain: inpatient 住院
processes:
  - process: admission 入院/收治
    record: admission_id 住院号
    counted: 入院人次/收治例数
    keys: [patient, ward, disease, doctor]
    measures: [deposit_amount 预交金/住院押金]
    enums: [admission_route 入院途径=门诊转入|急诊转入|外院转入]
    details: [bed_number 床号]
    absent: [陪护费]
  - process: discharge 出院
    record: discharge_id 出院记录号
    counted: 出院人次/出院例数
    keys: [patient, ward, disease]
    measures: [stay_days 住院天数/占用床日, inpatient_fee 住院总费用/住院费]
    enums: [outcome 转归/出院情况=治愈|好转|未愈]
    details: [discharge_advice 出院医嘱]
    ratios: [average_stay 平均住院日=stay_days|count]
    absent: [返家交通方式]
  - process: surgery 手术
    record: surgery_id 手术单号
    counted: 手术台次/手术量/手术例数
    keys: [doctor, department, patient]
    measures: [surgery_minutes 手术时长, surgery_fee 手术费, complication_count 并发症例数]
    enums: [surgery_grade 手术级别=二级|三级|四级, anesthesia 麻醉方式=全麻|局麻]
    details: [procedure_name 术式名称, theatre 手术间]
    ratios: [complication_rate 并发症发生率=complication_count|count]
    absent: [无影灯品牌]
  - process: follow_up 随访
    record: follow_up_id 随访单号
    keys: [patient, disease]
    measures: [lost_count 失访次数]
    enums: [follow_up_method 随访方式=电话|上门|线上]
    details: [recovery_note 康复情况]
    absent: [每日步数]
---
domain: billing 收费
processes:
  - process: settlement 结算/医保结算
    record: settlement_id 结算单号
    counted: 结算笔数/结算人次
    keys: [patient, department]
    measures: [settlement_amount 结算总额/结算金额, pooled_amount 统筹支付金额/医保报销金额, self_paid_amount 自付金额/个人负担金额]
    enums: [settlement_type 结算类别=本地|异地]
    details: [cashier 收费员]
    ratios: [reimbursement_rate 报销比例=pooled_amount|settlement_amount]
    absent: [商业保险保单号]
  - process: dispensing 发药/配药
    record: dispensing_id 发药单号
    keys: [drug, ward]
    measures: [dispensed_quantity 发药数量, returned_quantity 退药数量]
    enums: [pharmacy 药房=门诊药房|住院药房]
    details: [pharmacist 发药药师, lot_number 药品批号]
    absent: [冷链温度]
