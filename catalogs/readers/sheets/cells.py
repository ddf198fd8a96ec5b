"""What a cell of a catalog sheet says: nothing, yes or no, or a list."""

import re
from collections.abc import Sequence

from assetmatch.vocab.normalise import normalise

NOTHING = frozenset(
    ("NA", "N/A", "n/a", "NULL", "null", "(null)", "\\N", "None", "nan", "-", "--", "—", "/", "无")
)
_YES = "是 y yes true t 1 1.0 √ ✓ ✔ ● * 有 已上架 上架 在架 已订购 订购 listed published active"
_NO = "否 n no false f 0 0.0 × ✗ 不 未上架 下架 已下架 待上架 已下线 未订购 delisted unlisted inactive"
_FLAGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_SEPARATORS = ("|｜", "\n", ";；", "、", ",，")


def flag(text: str) -> bool | None:
    return _FLAGS.get(normalise(text))


def separator_of(cells: Sequence[str]) -> str:
    """The characters that part the lists in a column. Any but `|` must be in most of its cells."""
    for characters in _SEPARATORS:
        using = sum(any(character in cell for character in characters) for cell in cells)
        if using > (0 if "|" in characters else len(cells) / 2):
            return characters
    return _SEPARATORS[0]


def split_list(text: str, separator: str) -> list[str]:
    if not text:
        return []
    # A comma also stands inside `decimal(10,2)`.
    outside = "" if "|" in separator else r"(?![^()（）]{0,200}[)）])"
    return [item.strip() for item in re.split(f"[{separator}]{outside}", text)]


def split_names(text: str) -> list[str]:
    return [name for name in split_list(text, ",，;；、|｜+\n") if name]
