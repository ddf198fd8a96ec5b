domain: fulfilment 履约
entities:
  - entity: warehouse 仓库/库房
    parents: [city]
    name: name 仓库名称/仓库~昆山一号仓|武清中心仓|东莞冷链仓
    attributes: [warehouse_type 仓库类型/仓库类别=中心仓|前置仓|保税仓, warehouse_area 仓库面积/仓储面积, warehouse_address 仓库地址, warehouse_manager 仓库主管/仓库负责人]
  - entity: carrier 承运商/物流商/快递公司
    name: name 承运商名称/物流商名称/快递公司~迅达快运|云雁速递|四海物流
    attributes: [carrier_type 承运商类型=快递|快运|同城, hotline 承运商热线, contract_end_date 承运合同到期日]
  - entity: courier 骑手/配送员
    name: name 骑手姓名/配送员姓名
    attributes: [employment_type 用工类型/用工形式=专职|众包|外包, vehicle_type 交通工具=电动车|三轮车|面包车, health_certificate_date 健康证有效期]
processes:
  - process: inbound 入库/到货入库
    category: 仓储
    record: inbound_id 入库单号
    counted: 入库单数/入库次数
    keys: [warehouse, sku, supplier]
    measures: [inbound_quantity 入库数量/入库件数, inbound_amount 入库金额/入库货值]
    enums: [inbound_type 入库类型=采购入库|退货入库|调拨入库]
    details: [storage_location 上架库位, dock_number 卸货月台]
    absent: [叉车油耗]
  - process: outbound 出库
    category: 仓储
    record: outbound_id 出库单号
    counted: 出库单数/出库次数
    keys: [warehouse, sku, store]
    measures: [outbound_quantity 出库数量/出库件数, outbound_amount 出库金额/出库货值]
    enums: [outbound_type 出库类型=销售出库|调拨出库|报损出库]
    details: [checker 复核员, wave_number 波次号]
    absent: [纸箱回收率]
  - process: picking 拣货
    category: 仓储
    record: picking_id 拣货任务号
    counted: 拣货任务数/拣货次数
    keys: [warehouse, sku]
    measures: [picked_quantity 拣货件数/拣货数量, picking_minutes 拣货时长/拣货耗时, mispick_quantity 错拣件数]
    enums: [picking_mode 拣货方式=按单拣|批量拣|货到人]
    details: [picker 拣货员]
    ratios: [mispick_rate 错拣率=mispick_quantity|picked_quantity]
    absent: [行走步数]
  - process: shipment 发货/发运
    category: 运输
    record: waybill_id 运单号/快递单号
    counted: 发货单量/发货包裹数/运单数
    keys: [warehouse, carrier, city, merchant]
    measures: [shipment_weight 发货重量/包裹重量, shipping_cost 快递成本/物流费用]
    enums: [shipping_mode 运输方式=陆运|空运|冷链]
    details: [order_id 订单号/订单编号, sender_address 发货地址/寄件地址, sender_name 发货人/寄件人]
    raw: [label_template 面单模板]
    ratios: [cost_per_parcel 单均物流成本/单票成本=shipping_cost|count]
    absent: [高速过路费]
  - process: delivery 配送/派送
    category: 配送
    record: delivery_id 配送单号
    counted: 配送单量/配送单数/派送次数
    keys: [courier, store, city, carrier]
    measures: [delivery_minutes 配送时长/配送耗时, delivery_distance 配送距离/配送里程, late_count 超时单量/配送超时单数]
    enums: [delivery_slot 配送时段=上午|下午|夜间]
    details: [promised_time 承诺送达时间/预计送达时间, delivered_time 实际送达时间]
    ratios: [late_rate 配送超时率/超时率=late_count|count, average_delivery_minutes 平均配送时长/单均配送时长=delivery_minutes|count]
    absent: [等电梯时间, 头盔佩戴率]
  - process: receipt 签收/妥投
    category: 配送
    record: receipt_id 签收记录号
    counted: 签收单量/妥投单数/签收量
    keys: [user, carrier, city]
    measures: [transit_hours 在途时长/物流时效, damaged_quantity 破损件数]
    enums: [receipt_method 签收方式=本人签收|驿站代收|快递柜]
    details: [waybill_id 运单号/快递单号, signer 签收人]
    ratios: [receipt_rate 签收率/妥投率=count|shipment.count]
    absent: [开箱视频]
  - process: transfer 调拨/仓间调拨
    category: 仓储
    record: transfer_id 调拨单号
    keys: [warehouse, sku, carrier]
    measures: [transfer_quantity 调拨数量/调拨件数, transfer_cost 调拨费用]
    enums: [transfer_status 调拨状态=待调出|调拨在途|已调入]
    details: [source_site 调出方, target_site 调入方]
    absent: [司机驾龄]
  - process: customs_clearance 清关/报关
    category: 运输
    lines: [crossborder]
    record: declaration_id 报关单号
    keys: [warehouse, sku, carrier]
    measures: [duty_amount 关税金额/关税, declared_amount 申报货值, clearance_hours 清关时长]
    enums: [customs_port 通关口岸=宁波|郑州|广州南沙]
    details: [tariff_code 海关税则号]
    absent: [船员国籍]
