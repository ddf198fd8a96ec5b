import random
import re
from contextlib import suppress
from pathlib import Path
from statistics import fmean

import pytest

from assetmatch.intake.model import Filter
from assetmatch.intake.parser import AutoParser
from assetmatch.workspace.config import Config, config_with
from assetmatch.workspace.errors import BadInput, Unavailable
from assetmatch.workspace.folder import Workspace
from tests.intake.measures import build, scores

HERE = Path(__file__).parent
WORDS_ALONE = config_with(models={"encoder": ""})


def names(reading):
    return [[field.name for field in one.wanted] for one in reading.requirements]


def assert_well_read(results, least):
    results = list(results)
    misread = [one for one in results if one.f1 < 1 or not one.counted_right]
    assert fmean(one.f1 for one in results) >= least, misread
    assert fmean(one.counted_right for one in results) >= least - 0.1, misread


def test_the_example_documents_are_read():
    assert_well_read(scores(HERE / "examples", Config()), 0.98)


@pytest.mark.parametrize("layouts", sorted((HERE / "layouts").iterdir()), ids=lambda path: path.stem)
def test_other_layouts_are_read_with_and_without_the_encoder(layouts, tmp_path):
    build(layouts, tmp_path, pictures=False)
    assert_well_read(scores(tmp_path, Config()), 0.97)
    assert_well_read(scores(tmp_path, WORDS_ALONE), 0.9)


def test_reading_on_words_alone_is_degraded_unless_the_user_chose_it(tmp_path, monkeypatch):
    def degraded(config):
        reading = AutoParser(Workspace(tmp_path, config)).parse(HERE / "examples" / "01_members.xlsx")
        return reading.requirements[0].degraded

    def failing(config):
        raise Unavailable("model_failed", "It would not load.")

    monkeypatch.setattr("assetmatch.search.models.load_encoder", failing)
    assert degraded(WORDS_ALONE) == ()
    assert degraded(Config()) == ("The layout was read on words alone. It would not load.",)


def test_everything_about_a_requirement_is_taken(read):
    reading = read(
        "a.xlsx",
        "-- 需求\n门店日报（草稿）\n层级|DWS\n时间范围|最近30天\n筛选条件|只看直营店\n\n"
        "序号|字段|口径|是否必填\n1|门店名称||是\n2|支付金额（元）|不含退款|是\n3|客流量||否\n4|~~毛利率||是",
    )
    (one,) = reading.requirements
    assert (one.title, one.time_range, one.conditions) == ("门店日报", "最近30天", ("只看直营店",))
    assert set(one.filters) == {Filter("layer", ("DWS",)), Filter("period", ("day",), inferred=True)}
    assert [(field.name, field.required, field.source, field.definition) for field in one.wanted] == [
        ("门店名称", True, "需求!B7", ""),
        ("支付金额", True, "需求!B8", "元; 不含退款"),
        ("客流量", False, "需求!B9", ""),
    ]
    assert [(skipped.where, skipped.why) for skipped in reading.skipped] == [
        ("需求!B10", "'毛利率' is struck out"),
        ("需求!A1", "not used: '草稿'"),
    ]


def test_bold_marks_a_header_and_a_heading_that_read_like_fields(read):
    rows = ["**Store count|**Unit price", "Order date|As placed", "Net revenue|After tax", "**Customer name"]
    reading = read("a.xlsx", "\n".join([*rows, "Loyalty tier|As of today"]))
    assert [name for one in names(reading) for name in one] == ["Order date", "Net revenue", "Loyalty tier"]


def test_fields_of_one_cell_have_sources_of_their_own(read):
    (one,) = read("a.csv", "申请人|张三\n所需字段|订单号、下单时间、支付金额").requirements
    assert [field.source for field in one.wanted] == ["B2", "B2#2", "B2#3"]


def test_a_fused_phrase_stays_whole_and_gives_its_period(read):
    (one,) = read("a.txt", "指标：\n- 最近7日各城市下单数\n- 最近7日各品类退款金额").requirements
    assert (one.wanted[0].name, one.time_range) == ("最近7日各城市下单数", "最近7日")


def test_a_field_that_is_taken_back_is_not_searched_for(read):
    reading = read("a.txt", "需要订单号、收货地址和支付金额。\n收货地址不要了。")
    assert names(reading) == [["订单号", "支付金额"]]
    assert "收货地址" not in reading.requirements[0].text


def test_a_doubtful_reading_is_flagged(read):
    (one,) = read("a.txt", "支付金额").requirements
    assert one.wanted and one.doubts


def test_questions_in_a_file_stay_questions(read):
    reading = read("a.txt", "哪些门店亏损？\nWhat are the names, ages and cities of our members?")
    assert names(reading) == [[], []]
    assert names(read("b.txt", "我想知道为什么最近大家都不来了")) == [[]]


def test_a_hidden_sheet_is_named_and_not_read(workspace):
    reading = AutoParser(workspace).parse(HERE / "examples" / "13_game_season.xlsx")
    assert {"sheet 旧稿", "sheet 封面"} <= {skipped.where for skipped in reading.skipped}
    assert "旧稿" in reading.requirements[0].degraded[0]


TABLE = [
    "No|Field|Meaning",
    "1|Order date|When it was placed",
    "2|Net revenue|After refunds",
    "3|Store name|",
]


@pytest.mark.parametrize(
    "rows",
    [
        ["Weekly sales", "", *TABLE, "", "Approved by: Finance director"],
        [f"||{row}" for row in ("", "", *TABLE)],
        [line for row in TABLE for line in (row, "")],
        [row.replace("|", " \u00a0| ") for row in TABLE],
        [row.replace("|", "||") for row in TABLE],
        [row.upper() for row in TABLE],
        ["|".join(reversed(row.split("|"))) for row in TABLE],
        ["|".join(column) for column in zip(*(row.split("|") for row in TABLE), strict=True)],
    ],
    ids=["titled", "moved", "spaced", "padded", "gutters", "capitals", "mirrored", "transposed"],
)
def test_a_table_reads_the_same_however_it_is_laid_out(read, rows):
    (found,) = names(read("a.xlsx", "\n".join(rows)))
    assert [name.lower() for name in found] == ["order date", "net revenue", "store name"]


def test_jumbled_documents_give_distinct_sources_and_no_new_characters(tmp_path, document):
    chance, parser = random.Random(0), AutoParser(Workspace(tmp_path, WORDS_ALONE))
    text = re.sub("[«»]", "", (HERE / "layouts" / "a.txt").read_text(encoding="utf-8"))
    layouts = [one.split("\n", 1)[1] for one in text.split("=== ")[1:]]
    scraps = [*re.findall(r"[^|\n=]+", text), *"：（）、☑☐#-~\t①|||\n\n\n" * 40]
    found = 0
    for _ in range(150):
        parts = re.split(r"([|\n])", chance.choice(layouts))
        for _ in range(chance.randint(1, 15)):
            at = chance.randint(0, len(parts))
            parts[at : at + chance.randint(0, 3)] = [chance.choice(scraps)]
        with suppress(BadInput):
            for one in parser.parse(
                document(chance.choice(["a.md", "a.csv"]), "".join(parts) + "x")
            ).requirements:
                assert len({field.source for field in one.wanted}) == len(one.wanted)
                letters = set(re.findall("[一-鿿]", "".join(field.name for field in one.wanted)))
                assert letters <= set("".join(parts))
                found += len(one.wanted)
    assert found > 500


@pytest.mark.parametrize(
    ("line", "title", "wanted"),
    [
        ("7日GMV、30日GMV", "", ["7日GMV", "30日GMV"]),
        ("支付金额1、退款金额2、订单数3", "", ["支付金额1", "退款金额2", "订单数3"]),
        ("address line 1, address line 2", "", ["address line 1", "address line 2"]),
        ("需要：D1、D7、D30", "", ["D1", "D7", "D30"]),
        ("商品：品牌、尺寸、零售价", "商品", ["品牌", "尺寸", "零售价"]),
        ("门店、城市", "", ["门店", "城市"]),
        ("门诊月报，需要：就诊日期、科室名称、挂号金额", "门诊月报", ["就诊日期", "科室名称", "挂号金额"]),
        ("哪些门店在2023、2024、2025年亏损？", "", []),
        ("Stores opened in 2023, 2024 and 2025", "", []),
    ],
)
def test_a_file_of_one_line_is_a_list_only_if_it_lists_names(workspace, tmp_path, line, title, wanted):
    (tmp_path / "a.txt").write_text(line, "utf-8")
    (one,) = AutoParser(workspace).parse(tmp_path / "a.txt").requirements
    assert (one.title, [field.name for field in one.wanted]) == (title, wanted)
    assert all(field.source.startswith("line 1") for field in one.wanted)
