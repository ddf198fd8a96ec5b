import json

import pytest

from assetmatch.calibrate.delivered import read_sql
from assetmatch.calibrate.gold import read_gold
from assetmatch.calibrate.names import TableNames
from assetmatch.catalogs.readers.jsonl import read_jsonl
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput

SQL = """
WITH o AS (SELECT * FROM dw.dwd_order_di WHERE dt = '${day}')
INSERT OVERWRITE TABLE ads.store_report
SELECT s.store_name, SUM(o.order_amt) FROM o JOIN `dim_store_df` s ON o.store_id = s.store_id GROUP BY 1;
"""


@pytest.fixture(scope="module")
def names(shop_catalog):
    return TableNames(read_jsonl(shop_catalog, InputSettings()))


def read(path, content, names, encoding="utf-8"):
    path.write_text(content, encoding)
    return read_gold([path], names, InputSettings())


def test_delivered_sql_gives_its_sources_fields_and_joins(names):
    reads = read_sql(SQL, names)
    assert set(reads.tables) == {"dw.dwd_order_di", "dw.dim_store_df"}
    assert list(reads.joins) == [("dw.dwd_order_di.store_id", "dw.dim_store_df.store_id")]
    assert set(reads.fields) == {
        "dw.dwd_order_di.dt",
        "dw.dwd_order_di.order_amt",
        "dw.dim_store_df.store_name",
    }


def test_a_temporary_table_is_not_a_source(names):
    reads = read_sql("CREATE TABLE tmp1 AS SELECT * FROM dim_user; SELECT gender FROM tmp1", names)
    assert list(reads.tables) == ["dw.dim_user"]


def test_every_form_of_history_gives_the_same_question(tmp_path, names):
    forms = {
        "a.jsonl": json.dumps({"text": "门店销售额", "sql": SQL}),
        "b.sql": f"-- 门店销售额\n{SQL}",
        "c.csv": "历史需求\n\n需求描述;来源表\n门店销售额;dwd_order_di、门店维度表\n",
    }
    for name, content in forms.items():
        (question,) = read(tmp_path / name, content, names, "gb18030").questions
        assert (question.text, set(question.tables)) == ("门店销售额", {"dw.dwd_order_di", "dw.dim_store_df"})


def test_an_unknown_table_is_named_with_its_line(tmp_path, names):
    gold = read(tmp_path / "g.jsonl", '\n{"text": "x", "tables": ["dw.dim_users"]}', names)
    assert gold.problems == [
        (
            f"{tmp_path / 'g.jsonl'}, line 2",
            "the catalog has no table 'dw.dim_users'. Did you mean 'dw.dim_user'?",
        )
    ]


def test_labelled_pairs_skip_unlabelled_rows_and_refuse_other_words(tmp_path, names):
    sheet = "需求,表,标注\n用户性别,dw.dim_user,相关\n,dw.dim_sku,不相关\n,dw.dim_store_df,{}\n"
    (question,) = read(tmp_path / "g.csv", sheet.format(""), names).questions
    assert question.labels == (("dw.dim_user", "relevant"), ("dw.dim_sku", "irrelevant"))
    with pytest.raises(BadInput, match="C4: 'maybe' is not a label"):
        read(tmp_path / "g.csv", sheet.format("maybe"), names)


def test_labels_are_found_under_any_header(tmp_path, names):
    sheet = "Question,Table,My view\ngender,dw.dim_user,Relevant\ngender,dw.dim_sku,irrelevant\n"
    (question,) = read(tmp_path / "g.csv", sheet, names).questions
    assert question.tables == ("dw.dim_user",)
