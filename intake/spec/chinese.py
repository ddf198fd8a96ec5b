"""Chinese text as words, cut so that the small words of grammar stand alone."""

import re
import sqlite3
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from assetmatch.intake.spec.lexicon import classes_of, words_in
from assetmatch.vocab.compiled import Compiled

if TYPE_CHECKING:
    from assetmatch.vocab.chinese import ChineseWords

_BOUND = re.compile("(^多少|^没(?![有收落])|^[各每哪几占]|[里过了的都]$)")
"""What the dictionary joins to its neighbours, as in 多少钱, 各省 and 开过."""
_SMALL = re.compile(
    "([的了着过各每都和与及或按给把被是有要看查拉导列算就也还再没不未已只仅从为比且但吗呢吧啊里我这那个下到分排取指用含])"
)
"""A guessed word that holds one of these is a wrong guess, as 单都 is."""
_FIXED = re.compile(
    "(多少|[发给]我(?!们)|每[个家位种类款条台]|哪[个些家位]|[这那]家(?!庭)|[分拆看列查拉算排导数发出]一下"
    "|(?<![分类性级区个特识线科班组国币差告辨派])别(?:算|要|统计)|(?<=仓)库存(?![放储在了有])|加起来|除了|各(?=部门)"
    "|(?<=[小校片大地园院厂库城社市辖病]区)分(?![公店类布析配]))"
)
"""What is always a word, whatever stands beside it."""
_RARE = 100
_NAME_TAGS = ("ns", "nr", "nt", "nz", "nrt")


@cache
def _words() -> "ChineseWords":
    from assetmatch.vocab.chinese import ChineseWords

    return ChineseWords(words_in("whole"))


@lru_cache(maxsize=4096)
def cut(text: str) -> tuple[str, ...]:
    words: list[str] = []
    for at, run in enumerate(_FIXED.split(text)):
        first, *rest = [run] if at % 2 else _words().cut(run) or [""]
        # 多少人领 has a counter, and 多少门店 has none.
        is_counted = words[-1:] == ["多少"] and "counter" in classes_of(first[:1])
        own = (
            [first[:1], first[1:]]
            if is_counted and _words().frequency(first) < _RARE and not classes_of(first)
            else [first]
        )
        words += [part for word in (*own, *rest) if word for part in _parts(word) if part]
    return tuple(words)


def _parts(word: str) -> list[str]:
    if len(word) == 1 or classes_of(word):
        return [word]
    if _words().frequency(word):
        return _BOUND.split(word)
    return [part for piece in _BOUND.split(word) for part in _SMALL.split(piece)]


def may_be_a_name(text: str) -> bool:
    """The dictionary has it as a place, a person or a firm, or it is one word that the dictionary lacks."""
    if _words().frequency(text):
        return bool(_NAMES.rows("SELECT 1 FROM name WHERE word = ?", text)) and not classes_of(text)
    return all(len(word) == 1 or word == text for word in cut(text)) and not _SMALL.search(text)


def _compile_names(database: sqlite3.Connection) -> None:
    import jieba

    with jieba.Tokenizer().get_dict_file() as file:
        entries = [line.decode().split() for line in file]
    database.execute("CREATE TABLE name (word PRIMARY KEY) WITHOUT ROWID")
    names = sorted({(word,) for word, _, tag in entries if tag in _NAME_TAGS})
    database.executemany("INSERT INTO name VALUES (?)", names)


_NAMES = Compiled("jieba-names-1.sqlite", _compile_names)
