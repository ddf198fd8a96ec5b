"""Whether a release has what a search asks for, or only something near it.

Profit is near revenue, and so is revenue per order. Neither may be answered with it.
"""

import re
from collections.abc import Iterable, Sequence

from assetmatch.semantic.ontology.nodes import Metric, Named, spellings
from assetmatch.semantic.questions.words import WORDS, has_sense, holds_sense
from assetmatch.semantic.release import Release
from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.normalise import normalise
from assetmatch.vocab.segment import Segmenter, Word, joined

Stems = frozenset[str]
_ENDING = re.compile("[数量额]$")
"""订单数 is one word, though the metric may be called 订单."""
_GROUPING = re.compile("^(?:各个?|按照)|(?<=[ 的年月])各个?")
"""Or 各国家 would be cut into 各国 and 家."""


class Coverage:
    def __init__(self, release: Release, segmenter: Segmenter) -> None:
        self._release, self._words = release, segmenter.words
        values = [
            phrase
            for one in release.dimensions
            for value, aliases in release.field(one.entity, one.field).enum.items()
            for phrase in (value, *aliases)
        ]
        self._in_metrics = self._stems(
            " ".join(name for one in release.indicators for name in spellings(one))
        )
        self._groups = self._stems(" ".join(name for one in release.dimensions for name in spellings(one)))
        entities = (name for one in release.entities for name in spellings(one))
        self._qualifiers = self._groups | self._stems(" ".join([*values, *entities]))

    def synonyms(self, text: str) -> list[Named]:
        """The nodes whose names the text has only in other words."""
        said, meant = self._stems(text), frozenset(one.stem for one in self._in_own_words(text))
        return [
            node
            for node in self._release.nodes
            if any(name <= meant and not name <= said for name in self._names(node))
        ]

    def missing_groups(self, text: str) -> list[str]:
        """What follows "by" or 各, and has no word of the release's."""
        groups: list[list[Word]] = []
        is_open = False
        for word in self._in_own_words(_GROUPING.sub(r"\g<0> ", text)):
            if has_sense(word.text, "groups") or (is_open and WORDS.get(word.text, ("",))[0] == "and"):
                groups.append([])
                is_open = True
            elif word.text == "的" or has_sense(word.text, "qualifies"):
                is_open = False
            elif is_open and word.stem not in self._in_metrics and not _is_function(word.text):
                groups[-1].append(word)
        known = self._qualifiers.union(*(self._stems(one.description) for one in self._release.dimensions))
        return [
            joined(one for one in group if not _is_small(one.text))
            for group in groups
            if self._content(group) and not self._content(group) & known
        ]

    def covers(self, text: str) -> bool:
        words = self._in_own_words(text)
        wanted = self._content(words)
        if self._divides(words):
            names = (name for one in self._release.indicators for name in self._ratio_names(one))
            return any(name <= wanted <= name | self._groups for name in names)
        if wanted and any(self._is_about(node, wanted) for node in self._release.nodes):
            return True
        spelled = (normalise(name) for one in self._release.nodes for name in spellings(one))
        if not text.isascii() and any(normalise(text) in name for name in spelled):
            return True
        return bool(wanted and wanted <= self._qualifiers) or any(map(self._is_metric, self._measured(words)))

    def _in_own_words(self, text: str) -> list[Word]:
        """With "income" as "revenue". Only a whole name is put for its synonym, and no part of one."""
        names = (self._words(name) for one in self._release.nodes for name in spellings(one))
        own = {name[0].key: name[0] for name in names if len(name) == 1}
        words: list[Word] = []
        for word in self._words(text):
            if word.stem in self._in_metrics or has_sense(word.text, "COUNT"):
                words.append(word)
                continue
            pieces = self._words(_ENDING.sub(r" \g<0>", word.text))
            is_named = word.key not in own and len(pieces) == 2 and pieces[0].key in own
            words += [own[pieces[0].key], pieces[1]] if is_named else [own.get(word.key, word)]
        return words

    def _divides(self, words: Sequence[Word]) -> bool:
        """Whether "per" is followed by something that rows cannot be grouped by."""
        for at, word in enumerate(words):
            following = next((one for one in words[at + 1 :] if one.text not in GRAMMAR), None)
            if following and has_sense(word.text, "divides") and following.text not in WORDS:
                # The first word of "order priority" is not a dimension by itself.
                rest = frozenset(one.stem for one in words[at + 1 :])
                names = (name for one in self._release.dimensions for name in self._names(one))
                if not any(following.stem in name and name <= rest for name in names):
                    return True
        return False

    def _ratio_names(self, metric: Metric) -> list[Stems]:
        names = (name for name in spellings(metric) if self._divides(self._words(name)))
        return [self._content(self._words(name)) for name in names]

    def _is_about(self, node: Named, wanted: Stems) -> bool:
        """A metric's description also names what it leaves out, as in "before tax", so most must be said."""
        names, described = self._names(node), self._stems(node.description)
        if any(wanted <= name for name in names):
            return True
        is_enough = not isinstance(node, Metric) or 2 * len(wanted & described) >= len(described) > 0
        return is_enough and wanted <= described.union(*names)

    def _measured(self, words: Sequence[Word]) -> list[list[Word]]:
        """Each thing that is measured: before "by" or "for" in English, and after the last 的 in Chinese."""
        parts: list[list[Word]] = [[]]
        for word in words:
            if has_sense(word.text, "qualifies") and self._content(parts[-1]) - self._qualifiers:
                break
            if word.text == "的":
                parts = [[]]
            elif WORDS.get(word.text, ("",))[0] == "and":
                parts.append([])
            else:
                parts[-1].append(word)
        return parts

    def _is_metric(self, words: Sequence[Word]) -> bool:
        """Whether it is one metric, with only the release's own words about it."""
        wanted = self._content(words)
        for metric in self._release.indicators:
            function = self._function(metric)
            own = self._content([one for one in words if not (function and has_sense(one.text, function))])
            if any(
                name and name <= wanted and own - name <= self._qualifiers for name in self._names(metric)
            ):
                return True
        return False

    def _function(self, metric: Metric) -> str:
        if metric.kind in ("filtered", "cumulative"):
            return self._function(self._release.metric(metric.of))
        found = re.match(r"\s*(SUM|COUNT|AVG|MAX|MIN)\b", metric.sql.upper())
        return found[1] if found else "SUM" if metric.kind == "derived" else ""

    def _names(self, node: Named) -> list[Stems]:
        return [self._stems(name) for name in spellings(node)]

    def _stems(self, text: str) -> Stems:
        return frozenset(one.stem for one in self._words(text) if one.text not in GRAMMAR)

    def _content(self, words: Iterable[Word]) -> Stems:
        """A small word counts if a metric's name has it, as "time" does in "handling time"."""
        return frozenset(one.stem for one in words if one.stem in self._in_metrics or not _is_small(one.text))


def _is_function(word: str) -> bool:
    return any(has_sense(word, function) for function in ("SUM", "COUNT", "AVG", "MAX", "MIN"))


def _is_small(word: str) -> bool:
    is_two = not word.isascii() and word[0] in WORDS and word[1:] in WORDS  # Such as 每月.
    shapes = (word in WORDS or is_two) and not holds_sense(word, "adds_up")
    return shapes or word in GRAMMAR or word.isdecimal() or has_sense(word, "idle")
