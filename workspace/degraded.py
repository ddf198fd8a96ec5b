"""What is said of degraded work. It is stored in English, which scripts and every reader share."""

import re
from functools import cache
from typing import NamedTuple


class Sentence(NamedTuple):
    english: str
    chinese: str
    harmless: bool = False
    """The user chose it, so it is named but does not stop a run from being published."""

    def __call__(self, **values: object) -> str:
        return self.english.format(**values)


HIDDEN_SHEET = Sentence(
    "{file}: the hidden sheet {sheet} was not read.", "{file}：隐藏的工作表“{sheet}”未读取。", harmless=True
)
NO_STORED_VALUE = Sentence(
    "{file}: {count} cell(s), from {place} on, hold an error or a formula with no stored value, and were not "
    "read. Open the file in a spreadsheet program, correct any error, and save it.",
    "{file}：自 {place} 起有 {count} 个单元格是错误值或没有保存结果的公式，未读取。"
    "请用表格软件打开，改正错误后保存。",
)
WITHOUT_LLM = Sentence(
    "The document was read without the LLM. {cause}", "未能用大模型解析该文档。原因：{cause}"
)
LAYOUT_ON_WORDS = Sentence("The layout was read on words alone. {cause}", "版式仅按字面解析。原因：{cause}")
UNREAD_PICTURE = Sentence("picture {number} was not read. {cause}", "第 {number} 张图片未读取。原因：{cause}")
MATCHING_ON_WORDS = Sentence("{cause} Matching runs on words alone.", "仅按字面匹配。原因：{cause}")
NO_RERANKER = Sentence("{cause} Close calls are not reranked.", "得分接近的方案不做重排。原因：{cause}")
NOT_RERANKED = Sentence("{cause} Close calls were not reranked.", "得分接近的方案未做重排。原因：{cause}")
CUT_SHORT = Sentence(
    "{id}: only its first {count} words were searched for.", "{id}：只检索了前 {count} 个词。"
)
INTERRUPTED = Sentence(
    "Interrupted after {done} of {total} requirements.", "已中断：{total} 条需求中完成了 {done} 条。"
)
UNREAD_FEEDBACK = Sentence("This feedback was not understood: '{clause}'.", "未能理解这条反馈：“{clause}”。")
JUDGE_FAILED = Sentence("The judge gave no verdict. {cause}", "评审器未给出结论。原因：{cause}")

_SENTENCES = [value for value in list(vars().values()) if isinstance(value, Sentence)]


def in_language(text: str, language: str) -> str:
    """A cause, such as a library's own message, stays as it came."""
    found = _read(text) if language == "zh" else None
    return found[0].chinese.format(**found[1]) if found else text


def is_harmless(text: str) -> bool:
    return bool((found := _read(text)) and found[0].harmless)


def _read(text: str) -> tuple[Sentence, dict[str, str]] | None:
    # The harmless are tried last, so that a fault whose cause quotes one is still a fault.
    for sentence in sorted(_SENTENCES, key=lambda one: one.harmless):
        if values := _pattern(sentence.english).fullmatch(text):
            return sentence, values.groupdict()
    return None


@cache
def _pattern(english: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(english)), re.DOTALL)
