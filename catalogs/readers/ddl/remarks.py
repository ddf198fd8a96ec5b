"""The `--` lines above a CREATE TABLE, where they describe that table."""

import re

from assetmatch.vocab.normalise import HAN

_LONGEST = 600
_FEWEST_WORDS = 4
_NO_DESCRIPTION = re.compile(
    r"[-=*#]{3}|;$|\b(?:CREATE|DROP|ALTER|INSERT)\b|(?i:structure for|type: |\btables\b|\btodo\b)"
    r"|^(?:维度?|事实|基础|字典|汇总|业务|系统|其他|建|创建)表$"
)


def remark_above(text: str, start: int) -> str:
    """Not a dump's heading, a section's title, or a statement that is commented out."""
    *lines, indent = text[max(0, start - _LONGEST) : start].split("\n")
    remarks: list[str] = []
    while lines and not indent.strip() and lines[-1].startswith("--"):
        remarks.insert(0, lines.pop().removeprefix("--").strip())
    # What opens a file is about the file.
    if not lines or any(map(_NO_DESCRIPTION.search, remarks)):
        return ""
    remark = " ".join(filter(None, remarks))
    if HAN.search(remark):
        return remark if len(remarks) == 1 and remark.endswith("表") else ""
    # As a sentence, it is a description and no title.
    return remark.removesuffix(".") + "." if len(remark.split()) >= _FEWEST_WORDS else ""
