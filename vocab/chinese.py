"""jieba, given only the entries that a text can use. Its whole dictionary takes 0.5 s and 70 MB to load."""

import sqlite3
import warnings
from collections.abc import Iterable, Sequence

import msgspec

from assetmatch.vocab.compiled import Compiled

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import jieba


def _compile(database: sqlite3.Connection) -> None:
    """An entry's head is its first two characters. The empty one holds the total of all frequencies."""
    frequencies, total = jieba.Tokenizer.gen_pfdict(jieba.Tokenizer().get_dict_file())
    database.execute("CREATE TABLE entry (head, word, frequency, PRIMARY KEY (head, word)) WITHOUT ROWID")
    entries = sorted((word[:2], word, count) for word, count in (frequencies | {"": total}).items())
    database.executemany("INSERT INTO entry VALUES (?, ?, ?)", entries)


_DICTIONARY = Compiled(f"jieba-{jieba.__version__}-1.sqlite", _compile)
_ENTRIES = "SELECT word, frequency FROM entry WHERE head IN (SELECT value FROM json_each(?))"


class ChineseWords:
    """`own` words are never cut."""

    def __init__(self, own: Sequence[str]) -> None:
        self._jieba = jieba.Tokenizer()
        self._heads: set[str] = set()
        self._jieba.total, self._jieba.initialized = _DICTIONARY.rows(_ENTRIES, '[""]')[0][1], True
        self._load(own)
        for word in own:
            self._jieba.add_word(word)

    def cut(self, text: str) -> list[str]:
        self._load([text])
        return list(self._jieba.cut(text))

    def frequency(self, word: str) -> int:
        self._load([word])
        return int(self._jieba.FREQ.get(word, 0))

    def _load(self, texts: Iterable[str]) -> None:
        heads = {text[at : at + size] for text in texts for size in (1, 2) for at in range(len(text))}
        if heads := heads - self._heads:
            self._jieba.FREQ.update(_DICTIONARY.rows(_ENTRIES, msgspec.json.encode(heads).decode()))
            self._heads |= heads
