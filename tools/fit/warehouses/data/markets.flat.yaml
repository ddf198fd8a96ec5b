# Wide tables of market data. A term's syntax is that of the layered blueprints. In a table, `numbers` can be
# compared and ranked and `texts` cannot; `spans` are variants of its first three numbers.
foreign:
  - parcel_delivery 快递派送=快递员|妥投率|驿站|包裹重量
  - ward_occupancy 病房使用=床位数|主治医生|护理等级|出院人次
  - coupon_use 优惠券核销=券面额|核销门店|领券渠道|满减门槛
  - exam_results 考试成绩=班级|及格率|任课老师|作文得分
  - vehicle_charging 汽车充电=充电桩|充电时长|电池温度|快充次数
  - hotel_stays 酒店入住=房型|入住率|间夜数|早餐份数
stems: [华澜, 锦程, 瑞泽, 东岭, 启元, 恒岳, 嘉沐, 云帆, 中晟, 泰和源, 星洲, 北辰达, 安澜, 盛弘远, 凌川, 汇川源, 海岳, 金禾田]
families:
  - entity: company 公司/上市公司/股票/企业
    prefix: stk
    suffixes: [科技, 股份, 医药, 电子, 能源, 集团, 重工, 食品]
    keys: [company_code 公司代码, security_code 证券代码/股票代码, security_abbreviation 证券简称/股票简称/公司简称]
    absent: [碳排放总量, 食堂补贴标准, 官网访问量, 客户满意度, 厂区绿化率]
    tables:
      - table: company_profile 公司概况
        static: true
        numbers: [registered_capital 注册资本/注册资金]
        texts: [english_name 英文名称/英文名, legal_representative 法人代表/法定代表人/法人, general_manager 总经理, board_secretary 董事会秘书/董秘, registered_address 注册地址/注册地, office_address 办公地址/办公地点, province 所属省份/省份=浙江|广东|山东, establishment_date 成立日期/成立时间, website 公司网址/官网, contact_phone 联系电话/电话, email 电子邮箱/邮箱, main_business 主营业务, law_firm 法律顾问/律师事务所]
      - table: industry_classification 公司行业划分
        static: true
        numbers: [industry_weight 行业内权重]
        texts: [first_industry_name 一级行业名称/一级行业=电子|医药生物|银行, first_industry_code 一级行业代码, second_industry_name 二级行业名称/二级行业=半导体|中药|白酒, second_industry_code 二级行业代码, third_industry_name 三级行业名称/三级行业, classification_standard 行业划分标准/分类标准, inclusion_date 纳入日期, removal_date 剔除日期, concept_name 概念板块/所属概念]
      - table: daily_quote 股票日行情
        numbers: [open_price 今开盘/开盘价, close_price 收盘价, high_price 最高价, low_price 最低价, previous_close 昨收盘/前收盘价, turnover_volume 成交量, turnover_value 成交金额/成交额, turnover_deals 成交笔数, average_price 成交均价/均价, limit_up_price 涨停价, limit_down_price 跌停价]
      - table: stock_performance 股票区间表现
        spans: [week 近一周, month 近一月, quarter 近三月, year 近一年]
        numbers: [change_percent 涨跌幅/涨幅, turnover_rate 换手率, amplitude 振幅, beta 贝塔系数/贝塔值, historical_high 历史最高价]
      - table: valuation 股票估值指标
        numbers: [total_market_value 总市值/市值, negotiable_market_value 流通市值, price_earnings 市盈率/PE, dynamic_price_earnings 动态市盈率, price_book 市净率/PB, price_sales 市销率, price_cash_flow 市现率, dividend_yield 股息率, enterprise_value 企业价值]
      - table: balance_sheet 资产负债表
        spans: [opening 期初, parent 母公司]
        numbers: [total_assets 资产总计/总资产, total_liability 负债合计/总负债, shareholder_equity 所有者权益合计/净资产, cash_equivalents 货币资金, account_receivable 应收账款, inventories 存货, fixed_assets 固定资产, intangible_assets 无形资产, goodwill 商誉, short_term_loan 短期借款, long_term_loan 长期借款, account_payable 应付账款, capital_reserve 资本公积, retained_profit 未分配利润]
      - table: income_statement 利润表
        spans: [quarter 单季度, previous 上年同期]
        numbers: [operating_revenue 营业收入/营收, net_profit 净利润/净利, operating_profit 营业利润, operating_cost 营业成本, selling_expense 销售费用, administration_expense 管理费用, financial_expense 财务费用, investment_income 投资收益, total_profit 利润总额, income_tax 所得税费用/所得税, impairment_loss 资产减值损失]
      - table: cash_flow_statement 现金流量表
        numbers: [net_operating_cash_flow 经营活动现金流量净额/经营性现金流, net_investing_cash_flow 投资活动现金流量净额/投资性现金流, net_financing_cash_flow 筹资活动现金流量净额/筹资现金流, goods_sale_cash 销售商品收到的现金, tax_refund 收到的税费返还/税费返还, staff_cash_paid 支付给职工的现金, taxes_paid 支付的各项税费, borrowing_cash 取得借款收到的现金, debt_repayment_cash 偿还债务支付的现金, cash_increase 现金净增加额]
      - table: financial_indicator 主要财务指标
        numbers: [basic_earnings_per_share 基本每股收益/每股收益, net_assets_per_share 每股净资产, return_on_equity 净资产收益率/ROE, gross_margin 销售毛利率/毛利率, net_margin 销售净利率/净利率, debt_assets_ratio 资产负债率/负债率, current_ratio 流动比率, quick_ratio 速动比率, inventory_turnover 存货周转率, revenue_growth 营业收入同比增长率/营收增速, profit_growth 净利润同比增长率/净利润增速]
      - table: share_structure 股本结构
        numbers: [total_shares 总股本, float_shares 流通股本/流通股, restricted_shares 限售股数量/限售股, state_shares 国有股, legal_person_shares 法人股, foreign_shares 外资股, management_shares 高管股, preferred_shares 优先股]
        texts: [change_reason 股本变动原因=增发|送股|回购注销]
      - table: main_shareholder 十大股东名单
        numbers: [holding_sum 持股数量/持股数, holding_percent 持股比例/占总股本比例, holding_change 持股变动数量, shareholder_rank 股东排名]
        texts: [shareholder_name 股东名称/股东名字, shareholder_nature 股东性质=自然人|国有法人|境外机构, share_class 股份类别, related_party 股东关联关系, concert_party 一致行动人]
      - table: shareholder_number 股东户数
        numbers: [shareholder_count 股东总户数/股东人数, average_holding 户均持股数/户均持股, average_holding_value 户均持股市值, count_growth 股东户数增长率, institution_count 机构股东户数, individual_count 个人股东户数, top_ten_percent 前十大股东持股集中度/持股集中度, staff_holder_count 职工股户数]
      - table: share_pledge 股权质押
        numbers: [pledged_shares 质押股数/质押数量, pledged_percent 质押比例, warning_price 预警线, liquidation_price 平仓线]
        texts: [pledgor 出质人/质押方, pledgee 质权人, pledge_start_date 质押起始日/质押开始日期, pledge_end_date 质押到期日/质押结束日期, pledge_purpose 质押用途=补充流动资金|偿还债务]
      - table: dividend 公司分红
        numbers: [cash_dividend 每股派现/每股分红, bonus_share_ratio 送股比例, transfer_ratio 转增比例, total_cash_dividend 派现总额/分红总额, payout_ratio 股利支付率]
        texts: [record_date 股权登记日, ex_dividend_date 除权除息日/除息日, payment_date 派息日, plan_progress 分红方案进度=预案|股东大会通过|已实施]
      - table: initial_offering 首次公开发行
        static: true
        numbers: [issue_price 发行价/发行价格, issue_volume 发行数量/发行量, raised_funds 募集资金总额/募资额, issue_cost 发行费用, winning_rate 网上中签率/中签率, oversubscription 超额认购倍数, first_day_change 上市首日涨幅]
        texts: [listing_date 上市日期/上市时间, sponsor 保荐机构/保荐人, listed_sector 上市板块=主板|创业板|科创板]
      - table: buyback 股份回购
        numbers: [buyback_volume 回购股数/回购数量, buyback_money 回购金额, price_ceiling 回购价格上限, price_floor 回购价格下限]
        texts: [buyback_purpose 回购目的=股权激励|减少资本, buyback_method 回购方式=集中竞价|要约, buyback_start_date 回购起始日, buyback_end_date 回购截止日, funding_source 回购资金来源]
      - table: executive 高管任职与薪酬
        numbers: [annual_reward 高管年薪/高管薪酬, executive_age 高管年龄, executive_holding 高管个人持股]
        texts: [executive_name 高管姓名/高管名字, position 职务名称/职位=董事长|财务总监|独立董事, executive_gender 高管性别, education 高管学历=本科|硕士|博士, appointment_date 任职日期, departure_date 离任日期]
      - table: staff_and_research 员工与研发
        numbers: [employee_count 员工总数/员工人数, technical_staff 技术人员数量, sales_staff 销售人员数量, production_staff 生产人员数量, research_staff 研发人员数量/研发人数, research_spending 研发投入/研发支出, research_ratio 研发投入占比, patent_count 专利数量/专利数, average_salary 人均薪酬/平均工资]
      - table: violation 违规处罚
        numbers: [penalty_amount 处罚金额/罚款金额, involved_amount 涉案金额]
        texts: [violation_type 违规类型=信息披露违规|内幕交易|财务造假, penalty_agency 处罚机构/处罚单位, penalty_type 处罚方式=警告|罚款|公开谴责, punished_party 受罚对象, violation_description 违规事项/违规内容, legal_basis 处罚依据, document_number 处罚文号]
      - table: margin_trading 融资融券
        numbers: [finance_balance 融资余额, finance_buy 融资买入额, finance_repayment 融资偿还额, lending_balance 融券余额, lending_sell 融券卖出量, lending_repayment 融券偿还量, lending_remaining 融券余量, total_margin_balance 两融余额/融资融券余额]
  - entity: fund 基金/公募基金
    prefix: fnd
    suffixes: [成长混合, 纯债A, 价值精选, 货币B, 中证500联接, 稳健增利]
    keys: [fund_inner_code 基金内部编码, fund_code 基金代码, fund_abbreviation 基金简称/基金名称]
    absent: [客服热线接通率, 路演场次, 广告投放费, 社交平台粉丝数]
    tables:
      - table: fund_profile 基金概况
        static: true
        numbers: [founded_size 成立规模/设立规模, minimum_purchase 最低申购金额/起购金额]
        texts: [fund_type 基金类型/基金类别=股票型|债券型|混合型, operation_mode 运作方式=开放式|封闭式, investment_style 投资风格=成长型|价值型, management_company 基金管理人/基金公司, custodian 基金托管人/托管行, inception_date 设立日期/成立日期, benchmark 业绩比较基准, investment_target 投资目标, investment_scope 投资范围, risk_level 风险等级=低风险|中风险|高风险]
      - table: net_value 基金净值
        numbers: [unit_net_value 单位净值, accumulated_net_value 累计净值, adjusted_net_value 复权净值, daily_growth 净值日增长率/日涨幅, net_asset_value 基金资产净值/基金规模, daily_profit 每万份收益/万份收益, weekly_yield 七日年化收益率/七日年化, discount_rate 折溢价率]
      - table: fund_return 基金收益表现
        spans: [month 近一月, half_year 近六月, year 近一年, three_years 近三年, inception 成立以来]
        numbers: [return_rate 回报率/收益率, peer_rank 同类排名, excess_return 超额收益, annualized_return 年化回报率/年化收益]
      - table: fund_risk 基金风险指标
        spans: [year 近一年, three_years 近三年]
        numbers: [maximum_drawdown 最大回撤, sharpe_ratio 夏普比率/夏普, volatility 波动率, tracking_error 跟踪误差, information_ratio 信息比率, alpha 阿尔法系数, downside_risk 下行风险]
      - table: fund_manager 基金经理任职
        numbers: [tenure_days 任职天数, tenure_return 任职期间回报/任职回报, experience_years 从业年限, managed_count 在管基金数]
        texts: [manager_name 基金经理姓名/基金经理, manager_gender 基金经理性别=男|女, highest_degree 最高学历=硕士|博士, accession_date 到任日期/上任时间, dismissal_date 卸任日期, background 背景介绍/履历]
      - table: asset_allocation 基金资产配置
        numbers: [stock_value 股票投资市值, stock_ratio 股票占净值比例/股票仓位, bond_value 债券投资市值, bond_ratio 债券占净值比例/债券仓位, deposit_value 银行存款, cash_ratio 现金占净值比例/现金比例, other_assets 其他资产, leverage 杠杆率]
      - table: key_stock_portfolio 基金重仓股
        numbers: [shares_held 重仓股持有股数, market_value 重仓股持有市值/持仓市值, net_value_ratio 重仓股占净值比例, position_rank 重仓排名, position_change 较上期增减股数, quarters_held 连续持有季度数]
        texts: [stock_name 重仓股名称/重仓股, stock_code 重仓股代码, stock_industry 重仓股所属行业]
      - table: holder_structure 基金持有人结构
        numbers: [holder_count 持有人户数/持有人数量, average_shares 户均持有份额, institution_shares 机构持有份额, institution_ratio 机构持有比例/机构占比, individual_shares 个人持有份额, individual_ratio 个人持有比例/散户占比, staff_shares 从业人员持有份额, staff_ratio 从业人员持有比例]
      - table: share_change 基金份额变动
        numbers: [opening_shares 期初份额, closing_shares 期末份额, subscribed_shares 申购份额/总申购份额, redeemed_shares 赎回份额/总赎回份额, net_subscription 净申购份额, share_change_rate 份额变化率, reinvested_shares 红利再投资份额, split_shares 拆分变动份额]
      - table: charge_rate 基金费率
        static: true
        numbers: [management_fee_rate 管理费率/管理费, custody_fee_rate 托管费率/托管费, service_fee_rate 销售服务费率, purchase_fee_rate 最高申购费率/申购费率, redemption_fee_rate 最高赎回费率/赎回费率, subscription_fee_rate 认购费率]
        texts: [charge_mode 收费模式=前端|后端, execution_date 费率执行日期, client_type 适用客户类型]
      - table: fund_award 基金评级与获奖
        numbers: [star_rating 基金星级/评级星级, award_count 获奖次数, rating_change 星级变动, overall_score 综合得分]
        texts: [rating_agency 基金评级机构, award_name 奖项名称/奖项, award_year 获奖年度, awarding_body 颁奖单位, rating_period 评级区间=三年期|五年期]
  - entity: bond 债券
    prefix: bnd
    suffixes: [转债, 01债, 城投债, MTN001]
    keys: [bond_inner_code 债券内部编码, bond_code 债券代码, bond_abbreviation 债券简称/债券名称]
    absent: [持有人会议地点, 路演城市, 印刷费用]
    tables:
      - table: bond_profile 债券基本信息
        static: true
        numbers: [par_value 债券面值/面值, coupon_rate 票面利率/票息, maturity_years 债券期限/期限]
        texts: [issuer 发行人/发债主体, bond_type 债券类型/债券品种=公司债|中期票据|可转债, interest_method 计息方式=固定利率|浮动利率, payment_frequency 付息频率=按年|半年, value_date 起息日, maturity_date 到期日, guarantor 担保人/担保方]
      - table: bond_issue 债券发行
        static: true
        numbers: [planned_size 计划发行规模, actual_size 实际发行规模/实际发行量, bid_multiple 认购倍数, underwriting_fee 承销费]
        texts: [lead_underwriter 主承销商, issue_method 发行方式=公募|私募, issue_start_date 发行起始日, issue_end_date 发行截止日, proceeds_use 募集资金用途]
      - table: bond_quote 债券行情与估值
        numbers: [clean_price 收盘净价/净价, dirty_price 收盘全价/全价, accrued_interest 应计利息, yield_to_maturity 到期收益率, modified_duration 修正久期/久期, convexity 凸性, credit_spread 信用利差/利差, turnover_value 成交金额/成交额, remaining_years 剩余期限]
      - table: credit_rating 债券信用评级
        numbers: [default_probability 违约概率, rating_notches 评级调整档数]
        texts: [bond_rating 债项评级=AAA|AA+|AA, issuer_rating 主体评级=AAA|AA+|AA, previous_rating 上次评级, rating_outlook 评级展望=稳定|负面, rating_agency 评级机构/评级公司, rating_direction 评级变动方向=上调|下调|维持, analyst 评级分析师]
      - table: convertible_terms 可转债转股
        numbers: [conversion_price 转股价/转股价格, conversion_value 转股价值, conversion_premium 转股溢价率, converted_shares 累计转股数量, unconverted_balance 未转股余额, call_trigger_price 强赎触发价, put_trigger_price 回售触发价]
        texts: [conversion_start_date 转股起始日, underlying_stock 正股名称/正股]
      - table: bond_default 债券违约
        numbers: [overdue_principal 违约本金/逾期本金, overdue_interest 违约利息/逾期利息, recovered_amount 已兑付金额, recovery_rate 回收率]
        texts: [default_date 违约日期/违约时间, default_type 违约类型=本息违约|展期|交叉违约, default_reason 违约原因, disposal_progress 处置进展, trustee 受托管理人]
  - entity: bank 银行/商业银行
    prefix: bnk
    suffixes: [银行, 农商行, 村镇银行]
    keys: [institution_code 机构代码, license_code 金融许可证号, bank_abbreviation 银行简称/银行名称]
    absent: [排队等候时长, 金库面积, 运钞车数量]
    tables:
      - table: bank_profile 银行机构概况
        static: true
        numbers: [outlet_count 网点数量/网点数, branch_count 分行数量, teller_machine_count 自助设备数量]
        texts: [bank_type 银行类型=城商行|农商行|股份行, headquarters 总行所在地/总部, president 行长, opening_date 开业日期, regulator 监管机构, swift_code SWIFT代码]
      - table: deposit_and_loan 银行存贷款
        spans: [corporate 对公, personal 个人]
        numbers: [deposit_balance 存款余额/存款总额, loan_balance 贷款余额/贷款总额, average_loan_rate 贷款平均利率, demand_deposit 活期存款, time_deposit 定期存款, mortgage_loan 住房按揭贷款/房贷余额, loan_deposit_ratio 存贷比]
      - table: regulatory_indicator 银行监管指标
        numbers: [capital_adequacy 资本充足率, core_capital_adequacy 核心一级资本充足率, bad_loan_ratio 不良贷款率/不良率, bad_loan_balance 不良贷款余额, provision_coverage 拨备覆盖率, liquidity_coverage 流动性覆盖率, net_interest_margin 净息差, cost_income_ratio 成本收入比, risk_weighted_assets 风险加权资产]
