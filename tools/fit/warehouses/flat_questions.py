"""Spoken questions about the flat warehouse, with made-up names as values."""

from dataclasses import dataclass, field
from random import Random

from assetmatch.catalogs.examples.layered.questions import Question, draw_gap, foreign_text
from assetmatch.catalogs.examples.layered.terms import Term

from .flat import END_DATE, Family, Market, Wide

_OPENINGS = ("", "", "", "帮我查一下", "我想知道", "请问", "看看", "麻烦找一下", "告诉我")
_TIMES = ("2021年", "去年", "2022年底", "今年上半年", "最近两年", "20年", "2023年三季度")
_COMPARISONS = ("大于", "超过", "高于", "低于", "不到", "不少于")
_TWO_TABLES_SHARE = 0.25


def draw_flat_questions(name: str, market: Market, seed: int, count: int) -> list[Question]:
    rng = Random(f"questions {seed}")
    questions: dict[str, Question] = {}
    while len(questions) < count:
        gap, number = draw_gap(rng), f"{name}-{len(questions) + 1:04}"
        if gap == "domain":
            question = Question(number, foreign_text(rng, market.foreign), (), (), (), gap)
        else:
            family = rng.choices(market.families, [len(family.sheets) for family in market.families])[0]
            draft = _Draft(family, rng)
            text = rng.choice(_OPENINGS) + draft.speak()
            if gap:
                text += rng.choice(["，还有", "，另外给出"]) + rng.choice(family.absent)
            joins = [sheet.field_id(family.key) for sheet in draft.sheets] if len(draft.sheets) > 1 else []
            tables = tuple(sheet.table.id for sheet in draft.sheets)
            question = Question(number, text, tables, tuple(sorted(draft.read)), tuple(joins), gap)
        questions.setdefault(question.text, question)
    return list(questions.values())


@dataclass
class _Draft:
    """A question being worded. Saying a field records it, so the gold cannot stray from the text."""

    family: Family
    rng: Random
    sheets: list[Wide] = field(default_factory=list)
    read: set[str] = field(default_factory=set)

    def speak(self) -> str:
        first, second = self.rng.sample(self.family.sheets, 2)
        if self.rng.random() < _TWO_TABLES_SHARE:
            return self.rng.choice([self._across, self._across, self._both])(first, second)
        forms = [
            self._lookup,
            self._lookup,
            self._lookup,
            self._filtered,
            self._top,
            self._counted,
            self._grouped,
        ]
        return self.rng.choice(forms)(first)

    def _lookup(self, sheet: Wide) -> str:
        rest = f"{self._when(sheet)}的{self._some(sheet, 3)}"
        return self._one() + rest + self.rng.choice(["", "是多少", "是什么？", "情况"])

    def _both(self, first: Wide, second: Wide) -> str:
        rest = f"的{self._some(first, 2)}，以及它{self._when(second)}的{self._some(second, 1)}"
        return self._one() + rest

    def _filtered(self, sheet: Wide) -> str:
        when, condition = self._when(sheet), self._condition(sheet)
        shown = f"，{self._some(sheet, 2)}分别是多少" if self.rng.random() < 0.4 else ""
        entities = self._listed()
        return (
            self.rng.choice([f"{when}{condition}的{entities}有哪些", f"哪些{entities}{when}{condition}"])
            + shown
        )

    def _across(self, first: Wide, second: Wide) -> str:
        condition, shown = self._when(first) + self._condition(first), self._some(second, 2)
        return f"{condition}的{self._entity()}，{self.rng.choice(['它们的', '', '列出'])}{shown}"

    def _top(self, sheet: Wide) -> str:
        measure = self._when(sheet) + self._say(sheet, self.rng.choice(sheet.numbers))
        order = self.rng.choice(["最高的", "最低的", "排名前十的", "最大的5个", "从高到低排前三的"])
        return f"{measure}{order}{self._listed()}{self.rng.choice(['', '是哪些', '是谁'])}"

    def _counted(self, sheet: Wide) -> str:
        condition, entity = self._when(sheet) + self._condition(sheet), self._entity()
        return self.rng.choice([f"{condition}的{entity}有多少", f"有几个{entity}{condition}"])

    def _grouped(self, sheet: Wide) -> str:
        enums = [term for term in sheet.texts if term.values]
        if not enums:
            return self._top(sheet)
        by, measure = (
            self._say(sheet, self.rng.choice(enums)),
            self._say(sheet, self.rng.choice(sheet.numbers)),
        )
        entity = self._entity()
        return self.rng.choice(
            [f"按{by}统计{entity}的平均{measure}", f"不同{by}的{entity}，{measure}最高是多少"]
        )

    def _condition(self, sheet: Wide) -> str:
        term = self.rng.choice([*sheet.numbers, *(term for term in sheet.texts if term.values)])
        if term.values:
            return self._say(sheet, term) + self.rng.choice("为是") + self.rng.choice(term.values)
        return (
            self._say(sheet, term) + self.rng.choice(_COMPARISONS) + self.rng.choice(["5", "10", "30", "100"])
        )

    def _some(self, sheet: Wide, most: int) -> str:
        unread = [term for term in (*sheet.numbers, *sheet.texts) if sheet.field_id(term) not in self.read]
        terms = self.rng.sample(unread, self.rng.randint(1, most))
        return self.rng.choice("和、与").join(self._say(sheet, term) for term in terms)

    def _when(self, sheet: Wide) -> str:
        if END_DATE not in sheet.fields or self.rng.random() < 0.5:
            return ""
        self._say(sheet, END_DATE)
        return self.rng.choice(_TIMES)

    def _one(self) -> str:
        """One entity, by name or by code."""
        if self.rng.random() < 0.15:
            return f"{self._repeated(self.family.code)}为{self.rng.randrange(700_000):06}"
        self._repeated(self.family.name)
        return self.rng.choice(self.family.made_up_names)

    def _listed(self) -> str:
        self._repeated(self.family.name)
        return self._entity()

    def _repeated(self, term: Term) -> str:
        """Read from a table that is needed anyway if one has it, so this is called after the others."""
        return self._say(next(s for s in (*self.sheets, self.family.sheets[0]) if term in s.fields), term)

    def _entity(self) -> str:
        return self.rng.choice(self.family.entity.names)

    def _say(self, sheet: Wide, term: Term) -> str:
        if sheet not in self.sheets:
            self.sheets.append(sheet)
        self.read.add(sheet.field_id(term))
        return self.rng.choice(term.names)
