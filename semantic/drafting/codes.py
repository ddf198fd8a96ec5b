"""Codes and short names for new nodes, which no other node of the workspace has."""

import re
from collections.abc import Iterable

from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.intent import PERIOD
from assetmatch.semantic.ontology.loading import Ontology
from assetmatch.semantic.ontology.nodes import ENGINES, Dimension, Metric, Named, spellings
from assetmatch.semantic.ontology.writing import as_code


class Codes:
    def __init__(self, ontology: Ontology, wanted: Iterable[str] = ()) -> None:
        """`wanted` are the names that the new nodes will have."""
        self._taken = {key.partition(":")[2].lower() for key in (*ontology.nodes, *ontology.reserved)}
        self._taken.add(PERIOD)
        named: tuple[Named, ...] = (*ontology.all(Dimension).values(), *ontology.all(Metric).values())
        self._spellings = {name.lower() for one in named for name in spellings(one)}
        self._spellings |= {name.lower() for name in wanted}

    def new(self, wish: str, qualifier: str) -> str:
        code = as_code(wish)
        if code.lower() in self._taken or _is_reserved(code):
            code = as_code(f"{wish}_{qualifier}")
        stem, number = code[:56], 1
        while code.lower() in self._taken:
            number += 1
            code = f"{stem}_{number}"
        self._taken.add(code.lower())
        return code

    def short_names(self, name: str) -> tuple[str, ...]:
        """People ask for 各门店, not 各门店名称."""
        short = re.sub(r"名称$| name$", "", name, flags=re.IGNORECASE)
        if not short or short == name or short.lower() in self._spellings:
            return ()
        self._spellings.add(short.lower())
        return (short,)


def _is_reserved(code: str) -> bool:
    return code.isascii() and any(DIALECTS[engine].plain(code) != code for engine in ENGINES)
