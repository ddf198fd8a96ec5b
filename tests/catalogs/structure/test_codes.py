import pytest


@pytest.fixture
def commented(structures):
    def read(comment, column="status TEXT"):
        return structures(f"t ({column} COMMENT '{comment}')")["t"].columns[0]

    return read


def written(column):
    return " ".join(c.stored if c.stored == c.meaning else f"{c.stored}={c.meaning}" for c in column.codes)


@pytest.mark.parametrize(
    ("comment", "title", "codes"),
    [
        ("票种 AD成人 CH儿童", "票种", "AD=成人 CH=儿童"),
        ("景区等级 5A特级 4A一级 OT其他", "景区等级", "5A=特级 4A=一级 OT=其他"),
        ("状态 TO_SIGN待签 DONE已签，未提交为空", "状态", "TO_SIGN=待签 DONE=已签"),
        ("状态 draft草稿 live上线", "状态", "draft=草稿 live=上线"),
        ("性别 0未知 M男 F女", "性别", "0=未知 M=男 F=女"),
        ("性别M男F女", "性别", "M=男 F=女"),
        ("环节：70出港 25装车 08到站", "环节", "70=出港 25=装车 08=到站"),
        ("级别 1省 2地市 3区县", "级别", "1=省 2=地市 3=区县"),
        ("级别 1省 2-地市 3-区县", "级别", "1=省 2=地市 3=区县"),
        ("状态：10-待付 20-已付 99取消", "状态", "10=待付 20=已付 99=取消"),
        ("状态0否1是 2未知", "状态", "0=否 1=是 2=未知"),
        ("卡类型 1月卡 2年卡", "卡类型", "1=月卡 2=年卡"),
        ("类型 1七天内 2超30天", "类型", "1=七天内 2=超30天"),
        ("状态 1正常 2停用，保留3天", "状态", "1=正常 2=停用"),
        ("评级 S/A/B", "评级", "S A B"),
        ("片区：城东/城西/高新", "片区", "城东 城西 高新"),
        ("终端：APP端、PC端、H5端", "终端", "APP端 PC端 H5端"),
    ],
)
def test_a_list_leaves_the_title(commented, comment, title, codes):
    column = commented(comment)
    assert (column.title, written(column)) == (title, codes)


@pytest.mark.parametrize(
    ("comment", "codes"),
    [
        ("One of draft, in_review or live. A live page is public.", "draft in_review live"),
        ("How it ended. One of won (signed), lost or stale (no reply).", "won lost stale"),
        ("Either Retail or Trade.", "Retail Trade"),
        ("Possible values: low, high", "low high"),
        ("held|sold|returned", "held sold returned"),
        ("Where the parcel has got to (packed, sent, lost)", "packed sent lost"),
    ],
)
def test_values_in_english(commented, comment, codes):
    assert written(commented(comment)) == codes


@pytest.mark.parametrize(
    "comment",
    [
        "快照日期，T+1产出，保留最近3天",
        "商品编码，关联 dim_sku 表的 id 字段",
        "SKU数量，按SPU去重",
        "毛利率：毛利/收入",
        "收货地址：省/市/区",
        "车型 4.2米 6.8米",
        "Can be edited or removed.",
        "Either a refund or a charge.",
        "The stage, such as draft, live or retired.",
    ],
)
def test_prose_is_no_list(commented, comment):
    assert commented(comment).codes == ()


@pytest.mark.parametrize(
    ("check", "codes"),
    [
        (", CONSTRAINT c CHECK (([status]=N'Won' OR [status]=N'Lost'))", "Won Lost"),
        (" CHECK (status IS NULL OR status IN ('01', '02'))", "01 02"),
        (", CHECK ((`status` in (_utf8mb4'a',_utf8mb4'b')))", "a b"),
        (" CHECK (status IN ('Up', 'Down')) COMMENT 'Either up or down.'", "Up Down"),
        (", kind TEXT, CHECK (status = 'a' OR kind = 'b')", ""),
        (" CHECK (status <> '' OR status >= 'a')", ""),
    ],
)
def test_a_check_that_lists_texts(structures, check, codes):
    assert written(structures(f"t (status TEXT{check})")["t"].columns[0]) == codes
