"""The filters of a question: which dimension each value belongs to, and whether it is kept or left out."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from assetmatch.semantic.compiler.paths import Graph, fans_out
from assetmatch.semantic.intent import Filter
from assetmatch.semantic.questions.tokens import Sentence, Token, unclear
from assetmatch.semantic.release import Release

_JOINERS = ("and", "or", "comma")
_LINKS = ("link", "for", "from", "is", "only")
_NEGATIONS = ("not", "except")
_OF_A_VALUE = ("not", "is not", "are not", "non", "non-", "other than", "非", "不是", "不为")
_IN_A_CLAUSE = (*_LINKS, *_NEGATIONS, "aside", "having", "entity", "value")


@dataclass(eq=False)
class Run:
    """Values of one dimension, listed together."""

    tokens: list[Token]
    candidates: list[str]
    dimensions: list[str] = field(default_factory=list)
    cues: list[Token] = field(default_factory=list)
    negated: bool = False

    @property
    def text(self) -> str:
        return ", ".join(one.text for one in self.tokens)


class FilterReader:
    """`groups` are the tokens of the grouped dimensions, and `facts` the entities that the metrics count."""

    def __init__(
        self, release: Release, sentence: Sentence, groups: list[Token], facts: Collection[str]
    ) -> None:
        self._sentence, self._groups, self._facts = sentence, groups, set(facts)
        self._dimensions = {one.code: one for one in release.dimensions}
        self._kinds = {one.code: one.kind for one in release.entities}
        self._closed = {one.code for one in release.dimensions if release.field(one.entity, one.field).enum}
        self._graph = Graph(release.joins)

    def read(self) -> list[Filter]:
        runs = list(self._runs())
        for run in runs:
            self._bind(run)
            self._negate(run)
        for first, second in pairwise(runs):
            self._check_scope(first, second)
        for run in runs:
            self._check_clause(run, runs)
        filters = [self._filter(run, code) for run in runs for code in run.dimensions]
        codes = [one.dimension for one in filters]
        if twice := next((code for code in codes if codes.count(code) > 1), None):
            raise unclear(f"{twice} is limited twice. List its values together, or ask two questions.")
        return filters

    def _runs(self) -> Iterator[Run]:
        for token in self._sentence.all("value"):
            if token.placed:
                continue
            run = Run([token], list(token.values))
            while (following := self._sentence.beside(run.tokens[-1], 1, _JOINERS)).kind == "value":
                joiners = self._sentence.between(run.tokens[-1], following)
                shared = [code for code in run.candidates if code in following.values]
                if not (joiners and shared):
                    break
                if word := next((one.text for one in joiners if one.says("not_in_a_list")), None):
                    raise unclear(f"A filter keeps rows with either value. Say 'or' in place of '{word}'.")
                run.tokens.append(following)
                run.candidates = shared
                for one in joiners:
                    one.placed = True
            for one in run.tokens:
                one.placed = True
            yield run

    def _bind(self, run: Run) -> None:
        sentence, first, last = self._sentence, run.tokens[0], run.tokens[-1]
        before, after = sentence.beside(first, -1, (*_LINKS, *_NEGATIONS)), sentence.beside(last, 1)
        # "Sold by ASIA suppliers" is a filter. "By ASIA suppliers" may ask for a row each.
        if before.text.lower() == "by" and sentence.beside(before, -1).says("event"):
            before.kind = "link"
            before = sentence.beside(first, -1, (*_LINKS, *_NEGATIONS))
        links = takewhile(lambda one: one.kind in (*_LINKS, *_NEGATIONS), sentence.walk(first, -1))
        # "Priority from 2-HIGH" is a range, and "by supplier nation, sold to CHINA" is about the other side.
        sides = [one for one in links if one.says("side")]
        for cue in (after,) if any(one.kind == "from" for one in sides) else (before, after):
            if cue.kind == "dimension" and not cue.placed and cue.meaning in run.candidates:
                cue.placed, run.cues, run.dimensions = True, [cue], [cue.meaning]
                return
        grouped = [code for code in run.candidates if code in (one.meaning for one in self._groups)]
        if before.kind == "both" and len(grouped) == 2:
            before.placed, run.dimensions = True, grouped
            return
        # A lone letter or number, or free text, is a value only beside its dimension's name.
        distinct = all(len(one.text) > 1 and not one.text.isdecimal() for one in run.tokens)
        candidates = [code for code in run.candidates if code in self._closed and distinct]
        for cue in self._entity_cues(run):
            narrowed = [code for code in candidates if self._is_about(cue.meaning, code)]
            if narrowed and (len(narrowed) < len(run.candidates) or len(run.candidates) == 1):
                candidates = narrowed
                run.cues.append(cue)
            elif not narrowed and run.cues and any(self._is_about(cue.meaning, c) for c in run.candidates):
                raise unclear(
                    f"'{run.text}' could belong to either side. Name its dimension.", run.candidates
                )
        for cue in run.cues:
            cue.placed = True
        narrowing = {
            one.kind for one in takewhile(lambda one: one.kind != "dimension", sentence.walk(first, -1))
        }
        if (
            len(candidates) != 1
            and len(grouped) == 1
            and not sides
            and (before in self._groups or narrowing & {"only", "not"})
        ):
            candidates = grouped
        if len(candidates) != 1:
            raise unclear(f"Say which dimension '{run.text}' is a value of.", candidates or run.candidates)
        run.dimensions = candidates

    def _entity_cues(self, run: Run) -> list[Token]:
        """Such as `customers` in "customers in CHINA" and in "CHINA customers"."""
        before = takewhile(
            lambda one: (
                one.kind in (*_LINKS, *_NEGATIONS, "entity") and not (one.kind == "entity" and one.placed)
            ),
            self._sentence.walk(run.tokens[0], -1),
        )
        after = takewhile(
            lambda one: one.kind == "entity" or one.text == "的", self._sentence.walk(run.tokens[-1], 1)
        )
        return [one for one in (*before, *after) if one.kind == "entity" and not one.placed]

    def _is_about(self, entity: str, code: str) -> bool:
        """A fact reaches nearly everything, so "CHINA orders" does not say whose nation is meant."""
        own = self._dimensions[code].entity == entity
        return own or (self._kinds[entity] == "dimension" and self._rises(entity, code))

    def _rises(self, entity: str, code: str) -> bool:
        dimension = self._dimensions[code]
        paths = self._graph.paths(entity, dimension.entity, dimension.roles, upward=True)
        return entity == dimension.entity or next(paths, None) is not None

    def _negate(self, run: Run) -> None:
        def passed(token: Token) -> bool:
            return token in run.cues or (token.kind == "entity" and not token.placed)

        before = [t for t in self._sentence.walk(run.tokens[0], -1) if not passed(t) and t.kind not in _LINKS]
        after = [one for one in self._sentence.walk(run.tokens[-1], 1) if not passed(one)]
        prefix = before[0] if before and before[0].kind in _NEGATIONS else None
        if prefix and self._sentence.beside(prefix, 1).kind == "only":
            raise unclear(f"'{run.text}' is neither kept nor left out. Say it plainly.")
        suffix = after[0] if after and after[0].kind == "aside" else None
        if prefix and suffix and prefix.kind != "except":
            raise unclear(f"'{run.text}' is negated twice. Say it plainly.")
        for token in filter(None, (prefix, suffix)):
            token.placed = run.negated = True

    def _check_scope(self, first: Run, second: Run) -> None:
        """In "excluding MAIL and 1-URGENT", the negation may or may not reach the second value."""
        between = self._sentence.between(first.tokens[-1], second.tokens[0])
        kinds = {one.kind for one in between}
        if kinds & {"metric", "by", "time", "only"}:
            return
        trailing = second.negated and not kinds & set(_NEGATIONS)
        if (first.negated and not second.negated and "aside" not in kinds) or (
            trailing and not first.negated
        ):
            raise unclear(f"Are both '{first.text}' and '{second.text}' left out? Put what is kept first.")

    def _check_clause(self, run: Run, runs: list[Run]) -> None:
        """Words about which rows are meant must agree with what a filter does."""
        cues = [cue for one in runs for cue in one.cues]

        def inside(token: Token) -> bool:
            return token.kind in _IN_A_CLAUSE or token in cues or (token.kind in _JOINERS and token.placed)

        left = list(takewhile(inside, self._sentence.walk(run.tokens[0], -1)))[::-1]
        clause = [*left, *run.tokens, *takewhile(inside, self._sentence.walk(run.tokens[-1], 1))]
        entities = [one for one in clause if one.kind == "entity"]
        having = next((one for one in left if one.kind == "having"), None)
        # The rows that "have" something: named before the verb in English, and last in Chinese.
        heads = entities[-1:] if having and not having.text.isascii() else []
        heads += [one for one in entities if having in self._sentence.walk(one, 1)][-1:]
        for code in run.dimensions:
            for token in entities:
                subject = token in heads or token not in cues
                if subject and not self._rises(token.meaning, code) and self._facts != {token.meaning}:
                    raise unclear(
                        f"A filter on {code} picks rows of the metric itself, and not all that belongs to "
                        f"such '{token.text}'. If that is what you want, ask with 'for {run.text}'."
                    )
                token.placed = token.placed or self._is_qualified(token)
            descents = [self._descends(fact, code) for fact in self._facts]
            if any(descents):
                self._check_children(run, code, clause, having is not None)
            named = any(one.kind == "dimension" for one in run.cues)
            if having and not (all(descents) or named or any(map(self._is_subject, heads))):
                message = f"Is that '{run.text}' alone, or everything with it included? Say 'for {run.text}'."
                raise unclear(message)

    def _is_subject(self, entity: Token) -> bool:
        """In 含退货明细的收入, nothing has the returns, and it may mean that they are counted in."""
        return entity.text.isascii() or self._sentence.beside(entity, -1).text == "的"

    def _is_qualified(self, entity: Token) -> bool:
        """Not so in "revenue and orders for AIR" or "by customer for AIR", where it asks for something."""
        before = self._sentence.beside(entity, -1, ("link", "total"))
        if before.kind in ("and", "comma"):
            return self._sentence.beside(before, -1, ("and", "comma")).kind not in (
                "metric",
                "dimension",
                "unit",
            )
        if before.kind == "end":
            return not entity.text.isascii()
        return before.kind not in ("by", "number", "top", "most", "which", "grain")

    def _descends(self, fact: str, code: str) -> bool:
        dimension = self._dimensions[code]
        return any(map(fans_out, self._graph.paths(fact, dimension.entity, dimension.roles)))

    def _check_children(self, run: Run, code: str, clause: list[Token], having: bool) -> None:
        """A filter on child rows means "at least one child that passes all of them", and nothing else."""
        joined = (
            {one.kind for one in self._sentence.between(run.tokens[0], run.tokens[-1])}
            if run.tokens[1:]
            else set()
        )
        children = [one.meaning for one in self._sentence.all("entity") if one.meaning not in self._facts]
        all_or_none = having and ("and" in joined or any(one.kind == "only" for one in clause))
        grouped = code in (one.meaning for one in self._groups)
        # "With a line not shipped by AIR" is such a filter; "without an AIR line" is not.
        negation = next(
            (one for one in clause if one.kind == "not" and one.text.lower() in _OF_A_VALUE), None
        )
        subject = negation and self._sentence.beside(negation, -1, ("link", "is", "dimension"))
        of_a_child = having and subject and (subject.kind == "having" or subject.meaning in children)
        if (run.negated and not (grouped or of_a_child)) or all_or_none or len(set(children)) < len(children):
            raise unclear(
                f"A filter on {code} keeps each {' or '.join(sorted(self._facts))} row that has at least one "
                "child row passing it, which may not be what these words mean. Give the filter as an option."
            )

    def _filter(self, run: Run, code: str) -> Filter:
        values = tuple(dict.fromkeys(one.values[code] for one in run.tokens))
        op = ("!=", "not_in") if run.negated else ("=", "in")
        return Filter(code, op[len(values) > 1], values)
