"""Proving a requirement's wanted fields, table by table, and saying why a near miss is one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.structure.names import split_remark
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.spec.label_spans import Span
from assetmatch.matcher.fields.agreement import Comparer, Setting
from assetmatch.matcher.fields.names import PEOPLE, RATE, Part, window_in
from assetmatch.matcher.fields.profile import profile
from assetmatch.matcher.fields.rules import RULES, Ask, Proof
from assetmatch.matcher.index.links import KeyReader
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.wording import say
from assetmatch.vocab.normalise import Language, plain

_FORMULA = re.compile(
    r"(?:.*=)?\s*([^/÷*×+\-=()]+?)\s*([/÷*×+\-]|除以|乘以|减去)\s*([^/÷*×+\-=()]+?)(\s*[*×]\s*100%?)?[.。]?"
)
_OPERATIONS = {
    "/": "/",
    "÷": "/",
    "除以": "/",
    "*": "*",
    "×": "*",
    "乘以": "*",
    "+": "+",
    "-": "-",
    "减去": "-",
}


@dataclass(frozen=True, slots=True)
class Context:
    """What a requirement's title and time range say of all its fields."""

    title: tuple[Part, ...]
    window: Span | None


class Prover:
    def __init__(self, index: Index) -> None:
        self.comparer = Comparer(index)
        keys = KeyReader(index.segmenter)
        self.profile = lru_cache(maxsize=4096)(
            lambda row: profile(index.table(row), self.comparer.names, keys)
        )
        self._prove = lru_cache(maxsize=1 << 15)(self._best_proof)

    def context(self, requirement: Requirement) -> Context:
        stated = (
            requirement.time_range if re.search("近|过去|last|past|累", requirement.time_range, re.I) else ""
        )
        return Context(self.comparer.names.parts(requirement.title), window_in(stated or requirement.title))

    def prove(self, wanted: Wanted, row: int, context: Context, reread: bool = False) -> Proof | None:
        """With `reread`, a short definition or a bracketed remark may stand for the name."""
        if proof := self._prove(wanted.name, row, context) or self._by_formula(wanted, row, context):
            return proof
        proofs = (self._prove(name, row, context) for name in other_names(wanted) if reread)
        return next((replace(proof, strength=proof.strength * 0.8) for proof in proofs if proof), None)

    def why_not(self, wanted: str, field: Field, table: Table, language: Language) -> str:
        ours, theirs = self.comparer.names.read(wanted), self.comparer.names.read(field.label)
        if not (ours.parts and theirs.parts):
            return say(language, "unlike", label=field.label)
        extra = self.comparer.unmatched(ours.qualifiers, theirs.qualifiers)
        other = self.comparer.unmatched(theirs.qualifiers, ours.qualifiers)
        if not self.comparer.same_head(ours, theirs):
            key = "other_kind" if len(extra) < len(ours.qualifiers) else "unlike"
        elif extra or other:
            key = "other_qualifier" if extra and other else "too_wide" if extra else "too_narrow"
        else:
            is_same = (ours.window, ours.aggregation) == (theirs.window, theirs.aggregation)
            key = "elsewhere" if is_same else "other_measure"
        space = "" if language == "zh" else " "
        words = [space.join(part.text for part in parts) for parts in (extra, other)]
        return say(language, key, label=field.label, table=table.label, ours=words[0], theirs=words[1])

    def _best_proof(self, label: str, row: int, context: Context) -> Proof | None:
        name, table = self.comparer.names.read(label), self.profile(row)
        setting = Setting(table.about, table.subjects, context.title)
        ask = Ask(label, name, context.window, table, setting, self.comparer)
        proofs = (proof for rule in (RULES if name.parts else RULES[:1]) for proof in rule(ask))
        best = max(proofs, key=lambda proof: proof.strength, default=None)
        is_stored = best and not best.expression and table.is_summary and name.head in (PEOPLE, RATE)
        return replace(best, unsummable=True) if best and is_stored else best

    def _by_formula(self, wanted: Wanted, row: int, context: Context) -> Proof | None:
        match = _FORMULA.fullmatch(plain(wanted.definition).strip())
        if not match:
            return None
        left, right = self._prove(match[1], row, context), self._prove(match[3], row, context)
        if not (left and right):
            return None
        operation = _OPERATIONS[match[2]]
        # A ratio of totals; but a product, such as price times quantity, is taken row by row.
        totals = (
            left.aggregates or right.aggregates or (operation == "/" and left.additive and right.additive)
        )
        sides = [_operand(proof, start, totals) for proof, start in ((left, 0), (right, len(left.positions)))]
        if not all(sides):
            return None
        one, other = sides
        expression = f"1.0 * {one} / NULLIF({other}, 0)" if operation == "/" else f"{one} {operation} {other}"
        scaled = f"100 * ({expression})" if match[4] else expression
        strength = 0.8 * min(left.strength, right.strength)
        return Proof(strength, "formula", left.positions + right.positions, scaled, totals)


def other_names(wanted: Wanted) -> Sequence[str]:
    texts = (text.strip(" ()[]【】:;,。.") for text in (split_remark(wanted.name)[1], wanted.definition))
    return [text for text in texts if 2 < len(text) <= 40]


def _operand(proof: Proof, start: int, totals: bool) -> str:
    columns = [f"{{{start + at}}}" for at in range(len(proof.positions))]
    if proof.expression:
        return proof.expression.format(*columns)
    return columns[0] if not totals else f"SUM({columns[0]})" if proof.additive else ""
