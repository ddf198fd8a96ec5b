# Shown to the LLM before each document. To use your own, copy this file and set requirements.examples.
- document: |
    [日报!A1] 门店日报
    [日报!A2] 层级 | [日报!B2] DWS
    [日报!A3] 范围 | [日报!B3] 最近30天，只看直营店
    [日报!A5] 序号 | [日报!B5] 内容 | [日报!C5] 口径
    [日报!A6] 1 | [日报!B6] 门店名称
    [日报!A7] 2 | [日报!B7] 支付金额（元） | [日报!C7] 不含退款
    [日报!A8] 3 | [日报!B8] 客流量 | [日报!C8] 有的话最好
    [日报!B9] 折线图
    [日报!A10] 审批：同意
  answer:
    requirements:
      - title: 门店日报
        wanted:
          - {name: 门店名称, place: 日报!B6}
          - {name: 支付金额, place: 日报!B7, definition: 不含退款}
          - {name: 客流量, place: 日报!B8, required: false}
        time_range: 最近30天
        conditions: [只看直营店]
        tables: ["层级：DWS"]
- document: |
    [line 1] Two things, please.
    [line 3] Churn: I need the plan name and cancellation date for last quarter. Skip the email address.
    [line 5] Support load
    [line 6] - Tickets opened – to plan shifts
    [line 7] - Queue
  answer:
    requirements:
      - title: Churn
        wanted:
          - {name: plan name, place: line 3}
          - {name: cancellation date, place: line 3}
        time_range: last quarter
      - title: Support load
        wanted:
          - {name: Tickets opened, place: line 6, definition: to plan shifts}
          - {name: Queue, place: line 7}
