"""Lists what a reading has neither taken nor given a reason for, so that nothing is lost in silence."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import groupby

from assetmatch.intake.classifier import LABEL_KINDS, phrases_by_kind
from assetmatch.intake.document import Cell, Line, Part, Sheet
from assetmatch.intake.filters import read_filters
from assetmatch.intake.model import Reading, Skipped, Wanted
from assetmatch.intake.names import list_text, unmarked
from assetmatch.intake.records import is_a_tick
from assetmatch.vocab.facets import facet_key
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.turns import give_way

_PHRASE = re.compile(r"[^\n\t,，、;；:：。!！?？|()（）\[\]【】—–]+")
_JOINT = re.compile(r"and|plus|by|以及|[和及与按]")
_QUOTED = 500
_MOST_ROWS_QUOTED = 100
"""Of a run of rows that give no field, such as a table of data."""


def with_unused(
    reading: Reading, sheets: Sequence[Sheet], repeats: Iterable[Wanted] = (), keys: Collection[str] = ()
) -> Reading:
    """`repeats` are fields from before namesakes were merged, and `keys` the places of forms' keys."""
    taken = _Taken(reading, repeats)
    listed = {one.where for one in reading.skipped}
    unused = [
        one
        for sheet in sheets
        if f"sheet {sheet.name}" not in listed
        for one in _unused_in(sheet, taken, keys)
    ]
    return replace(reading, skipped=(*reading.skipped, *unused))


class _Taken:
    """A field accounts only for its own cell or line, since another requirement may want one of that name."""

    def __init__(self, reading: Reading, repeats: Iterable[Wanted]) -> None:
        self._by_source: dict[str, list[str]] = defaultdict(list)
        self._anywhere: set[str] = set()
        self._reasons: dict[str, list[str]] = defaultdict(list)
        for field in (*(field for one in reading.requirements for field in one.wanted), *repeats):
            self._by_source[field.source.partition("#")[0]] += field.name, field.definition
            self._anywhere.update(_keys(field.definition))
        for one in reading.requirements:
            text = "" if one.text == list_text(one.title, one.wanted) else one.text
            said = (text, one.title, one.time_range, *one.conditions, *one.notes)
            self._anywhere.update(key for text in said for key in _keys(text))
            self._anywhere.update(_key(value) for limit in one.filters for value in limit.values)
        for skipped in reading.skipped:
            self._reasons[skipped.where].append(skipped.why)

    def is_a_source(self, row: Sequence[Cell | Line]) -> bool:
        return any(one.source in self._by_source for one in row)

    def rest_of(self, piece: Cell | Line) -> str:
        """Its phrases that are not accounted for."""
        if _is_only_a_mark(piece.text) or _key(unmarked(piece.text)) in self._anywhere:
            return ""
        reasons = self._reasons.get(piece.source, ())
        if any(piece.text in why for why in reasons):
            return ""
        own = {key for text in (*self._by_source.get(piece.source, ()), *reasons) for key in _keys(text)}
        text = "\n".join(read_filters(unmarked(line))[1] for line in piece.text.splitlines())
        phrases = [one.strip() for one in _PHRASE.findall(text)]
        rest = [one for one in phrases if not self._has(one, own)]
        if not (names := self._by_source.get(piece.source)) and len(rest) == len(phrases) > 0:
            return piece.text
        return ", ".join(_without(one, names or ()) for one in rest)

    def _has(self, phrase: str, own: set[str]) -> bool:
        key = _key(unmarked(phrase))
        if _is_only_a_mark(key) or key in own or key in self._anywhere:
            return True
        if facet_key("period", phrase) in self._anywhere:
            return True
        left = key
        for name in sorted((one for one in own if one in key), key=len, reverse=True):
            left = left.replace(name, " ")
        if left != key and all(_JOINT.fullmatch(one) or one.isdigit() for one in left.split()):
            return True
        return key in _labels()


def _unused_in(sheet: Sheet, taken: _Taken, keys: Collection[str]) -> Iterator[Skipped]:
    rows = (_filled(row) for part in sheet.parts for row in _rows(part, taken))
    for is_a_source, run in groupby(filter(None, rows), taken.is_a_source):
        streak, left = 0, list(run)
        for at, row in enumerate(left):
            if streak >= _MOST_ROWS_QUOTED and not is_a_source:
                places = f"{row[0].source} to {left[-1][-1].source}"
                yield Skipped(places, f"no field is taken from these {len(left) - at:,} row(s)")
                break
            skipped = _rest_of_row(row, taken, keys)
            streak = streak + 1 if skipped else 0
            yield from filter(None, [skipped])


def _filled(row: Sequence[Cell | Line]) -> list[Cell | Line]:
    return [one for one in row if one.text and not (isinstance(one, Cell) and one.copy)]


def _rows(part: Part, taken: _Taken) -> Sequence[Sequence[Cell | Line]]:
    """Lines that were joined may yet have been read one by one."""
    if not isinstance(part, Line):
        return part
    is_read_singly = part.wrapped and not any(map(taken.rest_of, part.wrapped))
    return [] if is_read_singly else [[part]]


def _rest_of_row(row: Sequence[Cell | Line], taken: _Taken, keys: Collection[str]) -> Skipped | None:
    """One entry for all its cells."""
    give_way()
    rests = [(one.source, rest) for one in row if (rest := taken.rest_of(one))]
    if not rests:
        return None
    quoted = ", ".join(f"'{rest[:_QUOTED]}{'…' * (len(rest) > _QUOTED)}'" for _, rest in rests)
    are_keys = all(source in keys for source, _ in rests)
    return Skipped(rests[0][0], f"taken for a label: {quoted}" if are_keys else f"not used: {quoted}")


def _without(phrase: str, names: Sequence[str]) -> str:
    return reduce(lambda text, name: text.replace(name, "…") if name else text, names, phrase)


@cache
def _labels() -> frozenset[str]:
    """Headers and keys such as 序号, which only announce what is beside them and are no field's name."""
    phrases = phrases_by_kind()
    labels = {_key(one) for kind in LABEL_KINDS for one in phrases[kind]}
    return frozenset(labels - set(map(_key, phrases["field"])))


def _is_only_a_mark(text: str) -> bool:
    """A row's number, a tick or a rule."""
    return (text.isdigit() and len(text) < 4) or is_a_tick(text) or not any(map(str.isalnum, text))


def _keys(text: str) -> Iterator[str]:
    return filter(None, (_key(unmarked(one)) for one in (text, *_PHRASE.findall(text))))


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, normalise(text)))
