import pytest

from assetmatch.catalogs.model import Field, Table
from assetmatch.workspace.errors import BadInput

EXPORT = (
    "表英文名,表名,字段中文名,字段英文名,字段类型,主键,业务分类名称,模型概述,技术口径,周期,层级,数据域,是否上架,资产类型,系统名称,库名\n"
    'dwd_pay_di,支付明细,支付单号|支付金额,pay_id|pay_amt,"string|decimal(16,2)",pay_id,交易/支付,每笔支付,取自流水,日,DWD,交易,是,模型,收银台,trade\n'
    "dim_shop,门店,门店编号,shop_id,string,,门店,,,日,DIM,位置,否,模型,主数据,base\n"
)
ORDERS_AND_USERS = {"t_order": "id name", "t_user": "uid type"}
HEADER = ["序号", "字段名", "类型", "说明"]
ORDER = [[1, "id", "bigint", "订单号"], [2, "name", "varchar", "名称"]]
USER = [[1, "uid", "bigint", "用户号"], [2, "type", "int", "类型"]]


def test_the_usual_export(desk):
    catalog = desk.csv(EXPORT)
    assert catalog["trade.dwd_pay_di"] == Table(
        *("trade.dwd_pay_di", "dwd_pay_di", "支付明细", "每笔支付"),
        (Field("pay_id", "支付单号", "", "string", True), Field("pay_amt", "支付金额", "", "decimal(16,2)")),
        *("trade", "收银台", "交易", "支付", "取自流水", "模型", "日", "DWD", "交易"),
    )
    assert not catalog["base.dim_shop"].listed
    assert not catalog.said


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (EXPORT, "gb18030"),
        (EXPORT, "utf-16"),
        (EXPORT.replace("\n", "\r\n"), "utf-8-sig"),
        (f"数据资产清单\n导出时间：2024-01-01\n\n{EXPORT}\n\n", "utf-8"),
        (EXPORT.replace(",", ";").replace("16;2", "16,2"), "utf-8"),
        (EXPORT.replace("|", " ｜ ").replace("表英文名", " 表英文名* "), "utf-8"),
        (EXPORT.replace("pay_amt", "pay_amt|").replace("字段中文名", "字段中文名（以|分隔）"), "utf-8"),
        (EXPORT + EXPORT, "utf-8"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_catalog(desk, text, encoding):
    clean = desk.csv(EXPORT)
    assert desk.ingest(desk.write("saved.csv", text, encoding)).done.version == clean.done.version


@pytest.mark.parametrize(
    "text",
    [
        "TABLE_NAME,Description,Columns\nt_order,Orders,id|name\nt_user,Users,uid|type",
        'name,comment,fields\nt_order,Orders,"id, name"\nt_user,Users,"uid, type"',
        "表名,字段\nt_order,id、name\nt_user,uid、type",
        "table,column\nt_order,id\nt_user,uid\nt_order,name\nt_user,type",
        "表名,字段名,备注\nt_order,id,\n,name,名称\nt_user,uid,\n,type,类型",
        "表名,字段名,类型\nt_order,,\n,id,int\n,name,text\n\nt_user,,\n,uid,int\n,type,int",
        "srcTableName,srcFieldName\nt_order,id\nt_order,name\nt_user,uid\nt_user,type",
        "Table,Name,Type\nt_order,id,int\nt_order,name,text\nt_user,uid,int\nt_user,type,int",
        "表名,说明,字段名,说明\nt_order,订单,id,\n,,name,名称\nt_user,用户,uid,\n,,type,类型",
        "数据表名 (Table),字段名称 Field\nt_order,id\nt_order,name\nt_user,uid\nt_user,type",
    ],
)
def test_other_headers_and_shapes(desk, text):
    assert desk.csv(text).shape == ORDERS_AND_USERS


def test_fields_with_only_chinese_names(desk):
    assert desk.csv("表英文名,表名,字段中文名\na,甲,金额|数量\n").shape == {"a": "金额 数量"}


def test_a_remark_is_no_title_for_a_name_in_words(desk):
    [amount, _] = desk.csv("表名,字段名,备注\n订单,金额,含税\n订单,数量,\n")["订单"].fields
    assert (amount.label, amount.description) == ("金额", "含税")


def test_a_database_and_a_schema_both_qualify_a_name(desk):
    catalog = desk.csv("database,schema,table,column\nd,a,t,x\nd,a,t,y\nd,b,t,x\n")
    assert catalog.shape == {"d.a.t": "x y", "d.b.t": "x"}


def test_headers_can_be_mapped_in_the_config(desk):
    mapping = "{对象: name, 成员: field_title, 表名: ignore}"
    desk.write("workspace/assetmatch.yaml", f"catalog:\n  headers: {mapping}")
    assert desk.csv("表名,对象,成员\n甲,a,x|y\n").tables == {
        "a": Table("a", "a", fields=(Field("x", "x"), Field("y", "y")))
    }


def test_a_dictionary_with_merged_cells_under_a_two_tier_header(desk):
    rows = [
        ["数据字典"],
        ["库名", "表信息", None, "字段信息", None, None, "是否主键", "关联表"],
        [None, "英文名", "中文名", "英文名", "中文名", "备注"],
        ["shop", "t_order", "订单", "id", "订单号", None, "Y"],
        [None, None, None, "uid", "用户", "-", "N", "T_USER"],
        [None, "t_user", "用户", "uid", "用户号", None, "√"],
        [None, None, None, "sex", "性别", "1-男 2-女"],
    ]
    merges = [
        "A1:H1",
        "A2:A3",
        "B2:C2",
        "D2:F2",
        "G2:G3",
        "H2:H3",
        "A4:A7",
        "B4:B5",
        "C4:C5",
        "B6:B7",
        "C6:C7",
    ]
    catalog = desk.ingest(desk.workbook({"字典": rows}, merges))
    assert catalog.shape == {"shop.t_order": "id uid", "shop.t_user": "uid sex"}
    assert catalog["shop.t_order"].fields == (
        Field("id", "订单号", primary_key=True),
        Field("uid", "用户", references="shop.t_user.uid"),
    )
    assert catalog.field("shop.t_user", "sex").values == ("男", "女")


@pytest.mark.parametrize(
    "sheets",
    [
        {"t_order(订单)": [HEADER, *ORDER], "2.用户 t_user": [HEADER, *USER]},
        {
            "订单": [["表名", "t_order"], ["表中文名", "订单"], [], HEADER, *ORDER],
            "用户": [["表名：t_user"], HEADER, *USER],
        },
        {
            "目录": [["序号", "表英文名", "表中文名"], [1, "t_order", "订单"], [2, "t_user", "用户"]],
            "修订记录": [["表名", "字段名", "说明"], ["t_order", "gone", "删除"]],
            "订单": [["返回目录"], HEADER, *ORDER],
            "t_user": [["返回目录"], HEADER, *USER],
        },
        {
            "全部": [
                ["数据字典"],
                ["1. 订单（t_order）"],
                HEADER,
                *ORDER,
                [],
                ["2. 用户（t_user）"],
                HEADER,
                *USER,
            ]
        },
        {
            "全部": [
                ["表名", "t_order", "表说明", "订单"],
                HEADER,
                *ORDER,
                ["表名", "t_user", "表说明", "用户"],
                HEADER,
                *USER,
            ]
        },
        {
            "订单": [
                ["表名", "t_order"],
                ["主键", "id"],
                HEADER,
                *ORDER,
                [],
                ["索引名", "索引字段"],
                ["i", "x"],
            ],
            "用户": [["t_user"], HEADER, *USER],
            "README": [["Name", "Description"], ["Owner", "Data team"]],
        },
        {
            "全部": [
                ["表名", *HEADER],
                *(["t_order\n订单", *row] for row in ORDER),
                *(["用户(t_user)", *row] for row in USER),
                ["Total: 4 fields"],
            ]
        },
        {"全部": [HEADER, ["t_order 订单"], *ORDER, ["t_user 用户"], *USER]},
        {
            "a": [["Table: t_order"], ["Description: 订单"], ["No", "Name", "Type", "Comment"], *ORDER],
            "t_user-用户": [HEADER, *USER],
        },
    ],
)
def test_a_sheet_or_a_block_for_each_table(desk, sheets):
    catalog = desk.ingest(desk.workbook(sheets))
    assert catalog.shape == ORDERS_AND_USERS
    assert [table.title for table in catalog.tables.values()] == ["订单", "用户"]
    assert catalog.field("t_user", "type") == Field("type", "类型", type="int")


def test_sheets_that_are_not_read_are_listed(desk):
    sheets = {"t_order": [HEADER, *ORDER], "封面": [["某项目"]], "t_user": [HEADER, *USER]}
    catalog = desk.ingest(desk.workbook(sheets, hidden=["t_user"]))
    assert list(catalog.tables) == ["t_order"]
    assert [item.where.rpartition(" ")[2] for item in catalog.done.skipped] == ["封面", "t_user"]


def test_one_file_lists_the_fields_and_another_describes_the_tables(desk):
    fields = desk.write("fields.csv", "table_name,column_name\nperson,id\nperson,born\n")
    tables = desk.write(
        "about.csv", "table_name,schema,table_description\nPERSON,cdm,One row for each patient.\n"
    )
    [table] = desk.ingest(tables, fields).tables.values()
    assert (table.id, table.description, len(table.fields)) == ("cdm.PERSON", "One row for each patient.", 2)


def test_lists_of_unequal_length_are_never_paired(desk):
    catalog = desk.csv("表英文名,字段英文名,字段中文名\na,x|y|z,甲|丙\n")
    assert [field.title for field in catalog["a"].fields] == ["", "", ""]
    assert catalog["a"].notes == "甲|丙"
    assert "row 2: 3 fields have 2 titles" in catalog.said


def test_values_that_the_ranking_does_not_know_are_reported(desk):
    said = desk.csv("表名,字段,层级,资产类型,是否上架\na,x|y,ods层,报表,也许\nb,x,DWX,api,是\n").said
    assert "asset type '报表' (1)," in said and "layer 'DWX' (1)," in said and "'也许'" in said


@pytest.mark.parametrize(
    ("text", "rule", "message"),
    [
        ("", "empty_file", "empty"),
        ("表英文名,字段中文名\n", "empty_file", "lists no table"),
        ("甲,乙\n1,2\n", "missing_column", r"row 1: no column names a table \(found: 甲, 乙\).*headers"),
        ("层级,字段中文名,字段英文名\nODS,甲|乙,a|b\n", "missing_column", "no column names a table"),
        ("层级,字段中文名\nODS,甲|乙\n", "missing_column", "no column names a table"),
        ("表英文名,表名,成员\na,甲,x|y\n", "missing_column", "no column names the fields.*成员"),
        ("表英文名,字段中文名\na,x|y\nb,x\na,x|z\n", "duplicate_table", "row 4.*'a'.*row 2"),
        ("表英文名,表名,字段名\na,甲,x\na,甲,y\na,乙,z\n", "duplicate_table", "row 4.*'a'.*row 2"),
        ("表英文名,表名,字段中文名\na,订单,x\na,用户,y\n", "duplicate_table", "row 3.*'a'.*row 2"),
    ],
)
def test_bad_input_names_the_file_the_place_and_the_remedy(desk, text, rule, message):
    with pytest.raises(BadInput, match=rf"tables\.csv.*{message}") as raised:
        desk.csv(text)
    assert raised.value.rule == rule
    assert not desk.root.exists()


@pytest.mark.parametrize("at", range(3))
@pytest.mark.parametrize(
    ("name", "slip"),
    [
        ("orders", "ｏｒｄｅｒｓ"),
        ("ods.t_order", "ods．t＿order"),
        ("café_sales", "cafe\u0301_sales"),
        ("orders", "ord\u200bers"),
        ("订单（新）", "订单(新)"),
        ("訂單明細", "订单明细"),
    ],
)
def test_a_row_that_spells_its_table_otherwise_is_of_the_same_table(desk, name, slip, at):
    rows = [f"{slip if row == at else name},{field}" for row, field in enumerate(("id", "city", "amount"))]
    catalog = desk.csv("\n".join(["表名,字段名", *rows, "users,id", "users,age"]))
    assert catalog.shape == {name: "id city amount", "users": "id age"}


def test_of_two_rows_the_plain_spelling_names_the_table(desk):
    assert (
        desk.csv("表名,字段名\nｏｒｄｅｒｓ,id\norders,city\nusers,id\nusers,age").shape["orders"]
        == "id city"
    )


def test_a_sheet_in_full_width_letters_describes_the_declared_table(desk):
    sheet = desk.write("a.csv", "表名,字段名,字段中文名\nｏｒｄｅｒｓ,id,订单号\nｏｒｄｅｒｓ,ｃｉｔｙ,城市")
    script = desk.write("b.sql", "CREATE TABLE orders (id INT, city TEXT);")
    for sources in ((sheet, script), (script, sheet)):
        catalog = desk.ingest(*sources)
        assert catalog.shape == {"orders": "id city"} and catalog.field("orders", "city").title == "城市"


def test_a_formula_with_no_stored_value_is_named(desk):
    rows = [["表名", "字段名"], ["orders", "id"], ["orders", '="ci"&"ty"'], ["orders", "amount"]]
    said = desk.ingest(desk.workbook({"Fields": rows, "Sums": [["=1+1"]]})).said
    assert "Fields!B3" in said and "Sums!A1" in said and "no stored value" in said
