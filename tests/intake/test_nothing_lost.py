"""Whatever a reader does not take, it lists."""

import json
import random
import re
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest
from openpyxl.comments import Comment

from assetmatch.intake.parser import AutoParser
from assetmatch.workspace.config import config_with
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace

WORDS_ALONE = config_with(models={"encoder": ""})
WORDING = {
    "en": {
        "name": ["{} amount", "Number of {}", "{} date", "{}", "{} rate (net)", "By {} (Pie Chart)"],
        "note": [
            "excluding {}",
            "We lost too many {} last year.",
            "Ask {} first",
            "only {} stores",
            "{}: yes",
        ],
        "title": ["{} report", "{} details", "About {}"],
        "key": ["Fields", "Period", "Filter", "Requested by", "Notes", "Out of scope", "{}"],
        "ask": ["Please send {}", "We do not need {}", "How many {}?", "{}"],
        "comma": ", ",
    },
    "zh": {
        "name": ["{}金额", "{}次数", "最近7日各{}人数", "{}", "{}率（含税）", "按{}（饼图）"],
        "note": ["不含{}", "最近{}投诉比较多。", "先问一下{}", "只看{}门店", "{}：是"],
        "title": ["{}日报", "{}信息", "关于{}"],
        "key": ["所需字段", "时间范围", "筛选条件", "申请人", "备注", "不需要", "{}"],
        "ask": ["请提供{}", "{}不要了", "{}是多少？", "{}"],
        "comma": "、",
    },
}


class Writer:
    """Writes a random document, in which each piece of content has a word that no other has."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.language = self.chance.choice(["en", "zh"])
        self.words = []

    def say(self, kind):
        form = self.chance.choice(WORDING[self.language][kind])
        while "{}" in form:
            letters = "bdfgkmpvz" if self.language == "en" else "琥珀玛瑙翡翠珊瑚琉璃"
            word = "".join(self.chance.sample(letters, 4))
            if word not in self.words:
                self.words.append(word)
                return form.format(word)
        return form

    def names(self):
        return WORDING[self.language]["comma"].join(self.some(lambda: self.say("name")))

    def some(self, make):
        return [make() for _ in range(self.chance.randint(1, 4))]

    def lines(self):
        say, pick = self.say, self.chance.choice
        mark = pick(["", "- ", "  - ", "1. ", "2.1 ", "☐ "])
        return pick(
            [
                lambda: [pick(["", "# ", "## ", "1. "]) + say("title")],
                lambda: self.some(lambda: mark + say("name")),
                lambda: self.some(lambda: f"{mark}{say('name')} – {say('note')}"),
                lambda: self.some(lambda: f"{say('key')}: {pick([self.names, lambda: say('note')])()}"),
                lambda: [f"{say('key')}:", *self.some(lambda: mark + say("name"))],
                lambda: self.some(lambda: f"{say('ask')}, {self.names()}"),
                lambda: self.some(lambda: say("note")),
            ]
        )()

    def rows(self):
        say, pick = self.say, self.chance.choice
        return pick(
            [
                lambda: [[say("key"), say("key")], *self.some(lambda: [say("name"), say("note")])],
                lambda: self.some(lambda: ["1", say("title"), self.names(), say("note")]),
                lambda: self.some(lambda: [say("key"), pick([self.names, lambda: say("note")])()]),
                lambda: [[say("name") for _ in range(3)], *self.some(lambda: [say("note"), "12", "3.5"])],
            ]
        )()

    def layout(self, suffix):
        bar = "" if suffix in (".xlsx", ".csv") else "|"
        lines = []
        for _ in range(self.chance.randint(1, 4)):
            is_a_table = self.chance.random() < 0.4
            lines += [bar + "|".join(row) for row in self.rows()] if is_a_table else self.lines()
            lines += [""] * (is_a_table or self.chance.random() < 0.5)
        return "\n".join(lines)


def unaccounted(words, reading):
    said = re.sub(r"\s|\\n", "", repr(reading))
    return [word for word in words if word not in said]


@pytest.mark.parametrize("suffix", [".txt", ".md", ".csv", ".xlsx", ".docx", ".pdf"])
def test_each_piece_of_a_document_is_taken_or_listed(tmp_path, document, suffix):
    parser = AutoParser(Workspace(tmp_path, WORDS_ALONE))
    for seed in range(20 if suffix in (".docx", ".pdf") else 60):
        writer = Writer(f"{suffix}{seed}")
        layout = writer.layout(suffix)
        reading = parser.parse(document(f"a{suffix}", layout))
        assert not unaccounted(writer.words, reading), (seed, layout)


def test_each_piece_of_a_batch_or_a_draft_is_taken_or_listed(workspace, tmp_path):
    for seed in range(30):
        writer = Writer(seed)
        lines = [{"text": "\n".join(writer.lines()), writer.say("title"): 1} for _ in range(3)]
        (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
        assert not unaccounted(writer.words, AutoParser(workspace).parse(tmp_path / "a.jsonl"))
        writer = Writer(seed)
        entry = {"title": writer.say("title"), "wanted": writer.some(lambda: writer.say("name"))}  # noqa: B023
        (tmp_path / "a.yaml").write_text(json.dumps({"requirements": [entry | {"notes": writer.lines()}]}))
        assert not unaccounted(writer.words, AutoParser(workspace).parse(tmp_path / "a.yaml"))


def test_a_field_that_one_requirement_loses_is_listed_though_another_has_it(read):
    reading = read("a.md", "# 门店日报\n- 门店名称\n- 支付金额\n\n# 背景\n支付金额")
    assert [one.where for one in reading.skipped if "支付金额" in one.why] == ["line 6"]


def test_a_clean_table_has_nothing_to_list(read):
    assert not read("a.csv", "序号|字段|口径|是否必填\n1|门店名称||是\n2|支付金额（元）|不含退款|否").skipped


def test_a_long_table_of_data_is_listed_in_short(read):
    rows = [f"第{number}分店|北京|{number}.5" for number in range(1000)]
    reading = read("a.csv", "\n".join(["门店名称|城市|支付金额", *rows]))
    assert len(reading.skipped) == 101 and reading.skipped[-1].where == "A102 to C1001"


def test_what_stands_beside_the_main_text_is_listed(workspace, tmp_path):
    brief = docx.Document()
    line = brief.add_paragraph("Fields: order date, ")
    line.add_run("phone number, ").font.strike = True
    brief.add_comment(line.add_run("net revenue"), text="Add the margin too")
    brief.sections[0].header.paragraphs[0].text = "Northern stores only"
    brief.save(tmp_path / "a.docx")
    book = openpyxl.Workbook()
    book.active["A1"] = "Fields: order date, net revenue"
    book.active["A1"].comment = Comment("Add the margin too", "")
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.md").write_text("Fields: order date, ~~phone number,~~ net revenue")
    for name, words in {"a.docx": "phone margin Northern", "a.xlsx": "margin", "a.md": "phone"}.items():
        reading = AutoParser(workspace).parse(tmp_path / name)
        assert [one.name for one in reading.requirements[0].wanted] == ["order date", "net revenue"]
        assert not unaccounted(words.split(), reading.skipped)


def workbook_with(path, cell):
    """`cell` is the XML of A3, in a list of fields."""
    book = openpyxl.Workbook()
    for name in ("Field", "store city", 7, "order date"):
        book.active.append([name])
    book.save(plain := Path(f"{path}.zip"))
    with zipfile.ZipFile(plain) as original, zipfile.ZipFile(path, "w") as copy:
        for name in original.namelist():
            copy.writestr(name, re.sub('<c r="A3".*?</c>', cell, original.read(name).decode()))
    return path


@pytest.mark.parametrize(
    ("cell", "why"),
    [
        ('<c r="A3"><f>B1&amp;B2</f><v/></c>', "the formula '=B1&B2' has no stored value"),
        ('<c r="A3"><f>B1</f></c>', "the formula '=B1' has no stored value"),
        ('<c r="A3"><f>B1</f><v>0</v></c>', "the formula '=B1' has no stored value"),
        ('<c r="A3" t="e"><f>Gone!B1</f><v>#REF!</v></c>', "it is the error #REF!"),
    ],
)
def test_a_cell_with_no_stored_value_is_named(workspace, tmp_path, cell, why):
    reading = AutoParser(workspace).parse(workbook_with(tmp_path / "a.xlsx", cell))
    assert (reading.skipped[0].where, reading.skipped[0].why) == ("Sheet!A3", why)
    assert "Sheet!A3" in reading.requirements[0].degraded[0]


@pytest.mark.parametrize("value", ["order amount", ""])
def test_a_formulas_stored_value_is_read(workspace, tmp_path, value):
    path = workbook_with(tmp_path / "a.xlsx", f'<c r="A3" t="str"><f>B1</f><v>{value}</v></c>')
    (one,) = AutoParser(workspace).parse(path).requirements
    assert [field.name for field in one.wanted] == [*filter(None, ["store city", value, "order date"])]
    assert not one.degraded


def test_a_workbook_of_nothing_but_such_formulas_is_not_called_empty(workspace, tmp_path):
    book = openpyxl.Workbook()
    book.active["B2"] = '="order "&"amount"'
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(BadInput, match=r"Sheet!B2.*no stored value"):
        AutoParser(workspace).parse(tmp_path / "a.xlsx")
