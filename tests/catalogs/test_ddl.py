from pathlib import Path

import pytest

from assetmatch.workspace.errors import BadInput

SCRIPTS = Path(__file__).parent / "scripts"
AFTER = "\nCREATE TABLE after (x int COMMENT '后');\n"


def test_a_warehouse_script_in_three_dialects(desk):
    catalog = desk.ingest(SCRIPTS / "warehouse_quirks.sql")
    assert (catalog.done.tables, catalog.done.fields, catalog.done.skipped) == (5, 21, ())
    assert catalog.shape["ods.ods_meter_log_inc"] == "device alarms ts dt"
    assert [field.name for field in catalog["dwd_bill_pay_inc"].fields if field.partition] == ["dt", "region"]
    assert catalog.field("dwd_bill_pay_inc", "channel").values == ("柜台", "代扣", "线上")
    assert catalog.field("crm.contact", "account_id").references == "crm.account.id"
    assert catalog.field("crm.account", "holder").description == "The holder's name; as on the contract."
    assert "'dwd_bill_pay_inc' is declared again" in catalog.said


def test_a_mysql_dump(desk):
    catalog = desk.ingest(SCRIPTS / "mysqldump.sql")
    assert catalog.shape == {
        "clinic.patient": "id key sex date age",
        "clinic.visit": "id patient_id fee at",
        "clinic.v_visit": "who fee",
    }
    assert (catalog["clinic.patient"].title, catalog["clinic.visit"].title) == ("患者", "")
    assert catalog.field("clinic.patient", "id").type == "bigint unsigned"
    assert catalog.field("clinic.patient", "key").title == "it's the key"
    assert catalog.field("clinic.patient", "sex").values == ("男", "女")
    assert catalog.field("clinic.visit", "patient_id").references == "clinic.patient.id"
    assert [field.title for field in catalog["clinic.v_visit"].fields] == ["患者ID", "诊费"]
    assert not catalog.done.warnings
    assert ["'scratch'" in item.why for item in catalog.done.skipped] == [True]


def test_a_postgresql_dump(desk):
    catalog = desk.ingest(SCRIPTS / "pg_dump.sql")
    car = "id Plate No fuel tags comment key seen"
    assert catalog.shape == {
        "fleet.Car": car,
        "fleet.trip": "car_id day km",
        "fleet.van": f"{car} load",
        "fleet.plan": "car_id day km note",
        "fleet.usage": "Plate No km",
    }
    assert [field.type for field in catalog["fleet.Car"].fields[1:]] == [
        *("character varying(10)", "fleet.fuel", "text[]", "text", "text", "timestamp(3) with time zone")
    ]
    assert catalog.field("fleet.Car", "id").primary_key
    assert catalog.field("fleet.Car", "fuel").values == ("petrol", "electric")
    assert catalog.field("fleet.usage", "Plate No").title == "车牌号"
    assert catalog.field("fleet.trip", "car_id").references == "fleet.Car.id"
    assert catalog.field("fleet.trip", "day").partition
    assert not catalog.done.warnings
    assert ["is a partition of 'fleet.trip'" in item.why for item in catalog.done.skipped] == [True, True]


def test_the_warehouse_engines(desk):
    catalog = desk.ingest(SCRIPTS / "engines.sql")
    ride = "ride_id city_name ext stop ds fare tip"
    assert catalog.shape == {
        "lake.dwd_ride_di": ride,
        "lake.ods_raw": "line",
        "spark_cat.lake.events": "id ts kind",
        "lake.dws_city_1d": "city_name rides",
        "lake.dwd_ride_di_bak": ride,
        "lake.v_ride": "id price",
        "lake.sr_user": "user_id day name",
        "lake.sr_mv": "user_id name",
        "lake.hits": "url n",
        "my-project.ds.orders": "id",
    }
    assert [table.title for table in catalog.tables.values()] == [
        *("行程明细", "", "App events", "城市汇总", "行程明细", "行程视图", "用户表", "", "访问", "Orders")
    ]
    titles = [field.title for field in catalog["lake.dwd_ride_di"].fields]
    assert titles == ["行程ID", "城市名称", "扩展", "站点", "日期", "车费", "打赏"]
    assert [field.title for field in catalog["lake.v_ride"].fields] == ["编号", "车费"]
    assert [field.partition for field in catalog["spark_cat.lake.events"].fields] == [True, True, False]
    assert catalog.field("lake.sr_user", "user_id").primary_key
    assert catalog["lake.dwd_ride_di_bak"].copy_of == "lake.dwd_ride_di"
    assert ["'lake.v_all'" in item.why for item in catalog.done.skipped] == [True]


def test_sql_server_and_oracle_scripts(desk):
    catalog = desk.ingest(SCRIPTS / "sqlserver_oracle.sql")
    assert catalog.shape == {"dbo.Staff": "Id Full Name", "HR.PAY": "staff_id amount memo bonus paid"}
    name = catalog.field("dbo.Staff", "Full Name")
    assert (catalog["dbo.Staff"].title, name.title, name.type) == ("员工", "姓名", "nvarchar(max)")
    assert catalog.field("dbo.Staff", "Id").primary_key
    assert catalog.field("HR.PAY", "staff_id").primary_key
    assert catalog.field("HR.PAY", "amount").title == "实发工资"


@pytest.mark.parametrize(
    "script",
    [
        "create table t (a int comment '甲'\n b int comment '乙')",
        "create table t (a int comment '甲,\n b int comment '乙');",
        "create table t (a int comment '甲', b int comment '乙',);",
        'create table $APP.t (a int comment "甲\n第二行", b int comment "乙");',
        "\x1b[32mCREATE\x1b[0m TABLE t (a int[3], #甲\n b int # 乙\n);",
        "create table t （a int comment ‘甲’，b int comment ‘乙’）；",
        "create table t (\n a int, -- 甲\n b int /* 乙 */\n);",
        "create table t(a int comment'甲',b int default'0'comment'乙')stored as orc",
        "+-----+\n| CREATE TABLE `t`(   |\n|  `a` int COMMENT '甲',  |\n"
        "|  `b` int COMMENT '\\u4e59') |\n+-----+",
        "hive -e \"\ncreate table t (a int comment '甲', b int comment '乙');\n\"",
        "create table {{ schema }}.t_${day} (a int comment '甲', b int comment '乙');",
        "create table t (a int, b int);\ncomment on column t.a is '甲'\ncomment on column T.B is '乙'",
        "comment on column t.a is '甲';\ncreate table t (a int, c int, d int);\n"
        "alter table t drop column d, change c b int comment '乙', algorithm=inplace;",
    ],
)
def test_ddl_as_people_type_it(desk, script):
    catalog = desk.sql(script + AFTER)
    assert catalog.shape == {"t": "a b", "after": "x"}
    assert [field.title for field in catalog["t"].fields] == ["甲", "乙"]


@pytest.mark.parametrize(
    "odd",
    [
        "select 'never closed;",
        "insert into t values ('it's', 1);",
        "insert into t values ('a', 'b);",
        "/* never closed",
        "select $$ never closed",
        "select ((((",
        "))) `",
        "下面是建表语句：",
        "alter table",
        "create index i on t (a",
        "insert into docs values ('an example:\nCREATE TABLE ghost (a int);\n');",
    ],
)
def test_an_odd_statement_costs_nothing_else(desk, odd):
    assert desk.sql(f"create table before (x int);\n{odd}{AFTER}").shape == {"before": "x", "after": "x"}


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("create table t (a int, b decimal(3", "not closed"),
        ("create table t using parquet location '/x';", "no columns"),
        ("create table t like missing;", "copies 'missing'"),
        ("create temporary table t (a int);", "temporary"),
        ("create table t (a int); drop table t;", "dropped"),
        ("do $$ begin create table t (a int); end $$;", "inside a routine"),
        ("create view t as select ??? !!!;", "could not be parsed"),
    ],
)
def test_a_table_that_is_not_read_is_listed(desk, script, why):
    catalog = desk.sql(f"\n{script}{AFTER}")
    [skipped] = catalog.done.skipped
    assert list(catalog.tables) == ["after"]
    assert skipped.where.endswith("schema.sql, line 2") and "'t'" in skipped.why and why in skipped.why


def test_columns_named_like_keywords(desk):
    names = "like use comment partition period key index check create_time"
    columns = ",\n".join(f"{name} string" for name in names.split())
    assert desk.sql(f"create table t ({columns});").shape == {"t": names}


def test_a_temporary_table_never_replaces_the_real_one(desk):
    script = "create table t (a int);\ncreate temp table t (z int);\nalter table t add y int;\ndrop table t;"
    assert desk.sql(script).shape == {"t": "a"}


def test_migrations_apply_in_numeric_order(desk):
    desk.write("db/V1__start.sql", "create table a (x int); create table b (x int);")
    desk.write("db/V2__rename.sql", "alter table a rename to c; drop table b;")
    desk.write("db/V10__grow.sql", "alter table c rename column x to y; alter table c add z int;")
    desk.write("db/U10__grow.sql", "alter table c drop z;")
    assert desk.ingest(desk.folder / "db").shape == {"c": "y z"}


def test_a_clean_up_script_or_a_backup_in_the_folder_changes_nothing(desk):
    desk.write("db/create.sql", "create table a (x int, y int);")
    desk.write("db/create_bak.sql", "create table a (old int);")
    desk.write("db/drop_all.sql", "drop table a;")
    catalog = desk.ingest(desk.folder / "db")
    assert catalog.shape == {"a": "x y"}
    assert "create_bak.sql, line 1: It is a copy" in catalog.said


def test_unlike_tables_with_one_name_in_two_scripts_are_refused(desk):
    crm = desk.write("crm.sql", "create table account (id int, holder text);")
    bank = desk.write("bank.sql", "create table account (iban text, balance int);")
    with pytest.raises(BadInput, match=r"bank\.sql, line 1.*'account'.*crm\.sql, line 1"):
        desk.ingest(crm, bank)


def test_a_view_keeps_names_in_double_quotes_wherever_they_stand(desk):
    catalog = desk.sql(
        """create table t (a int, "B c" int, d text);
        create view middle as select a, "B c", d from t;
        create view texts as select a, if(d = "x", "y", "z") as e from t;"""
    )
    assert catalog["middle"].fields == catalog["t"].fields
    assert catalog.shape["texts"] == "a e"


def test_a_foreign_key_follows_its_table_through_renames(desk):
    catalog = desk.sql(
        """use shop; create table users (id int primary key);
        create table orders (buyer int references users (id), seller int references shop.users);
        alter table users rename to members; rename table members to people;"""
    )
    assert [field.references for field in catalog["shop.orders"].fields] == ["shop.people.id"] * 2


@pytest.mark.parametrize(
    ("remark", "title", "description"),
    [
        ("-- One row per parcel", "", "One row per parcel."),
        ("-- 包裹表", "包裹表", ""),
        ("--\n-- Table structure for table `t`\n--", "", ""),
        ("-- Now the fact tables", "", ""),
        ("-- DROP TABLE IF EXISTS t", "", ""),
        ("-- One row per parcel\n", "", ""),
    ],
)
def test_a_remark_above_a_table_may_describe_it(desk, remark, title, description):
    table = desk.sql(f"CREATE TABLE s (a INT);\n{remark}\nCREATE TABLE t (a INT);")["t"]
    assert (table.title, table.description) == (title, description)


@pytest.mark.parametrize(
    "statement",
    [
        "create or replace TABLE DB.S.EVENTS cluster by (DAY)(ID NUMBER(38,0), DAY DATE)",
        "create or replace TRANSIENT TABLE DB.S.EVENTS cluster by LINEAR(to_date(DAY), ID)(ID INT, DAY DATE)",
        "create or replace TABLE DB.S.EVENTS copy grants cluster by (DAY) (ID INT, DAY DATE)",
        "create table DB.S.EVENTS comment = 'All events' (ID INT, DAY DATE)",
        "create table DB.S.EVENTS cluster by (DAY) as select 1 as ID, current_date as DAY",
        "create or replace secure view DB.S.EVENTS copy grants (ID, DAY) as select 1, 2",
        "create or replace materialized view DB.S.EVENTS cluster by (DAY)(ID, DAY) as select * from T",
        "create dynamic table DB.S.EVENTS(ID, DAY) target_lag = '1 hour' warehouse = W as select 1, 2",
        "create or replace TABLE DB.S.EVENTS (ID INT WITH MASKING POLICY DB.S.P, DAY DATE WITH TAG (T='x'))"
        " WITH ROW ACCESS POLICY DB.S.R ON (ID)",
        "create iceberg table DB.S.EVENTS (ID INT, DAY DATE) external_volume = 'v' catalog = 'SNOWFLAKE'",
        "create external table DB.S.EVENTS(ID INT AS (VALUE:c1::INT), DAY DATE AS (VALUE:c2::DATE))"
        " partition by (DAY) location=@DB.S.STAGE/ file_format=(type=csv)",
        "CREATE MULTISET TABLE DB.S.EVENTS ,NO FALLBACK ,MAP = M (ID INT, DAY DATE) PRIMARY INDEX (ID)",
        "CREATE TABLE DB.S.EVENTS UUID 'a-b' ON CLUSTER main (ID UInt64, DAY Date) ENGINE = MergeTree",
        "CREATE MATERIALIZED VIEW DB.S.EVENTS TO db.sink (ID UInt64, DAY Date) AS SELECT * FROM db.queue",
        "CREATE TABLE DB.S.EVENTS SHARING=EXTENDED DATA (ID NUMBER, DAY DATE)",
    ],
)
def test_options_may_stand_before_the_columns(desk, statement):
    catalog = desk.sql(f"{statement};\ncreate or replace TABLE DB.S.OTHER (ID NUMBER(38,0));")
    assert (catalog.shape, catalog.done.skipped) == ({"DB.S.EVENTS": "ID DAY", "DB.S.OTHER": "ID"}, ())
