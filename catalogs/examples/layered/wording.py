"""Puts an ask into words: a report's line, a spoken question, or English."""

from dataclasses import dataclass
from random import Random

from assetmatch.catalogs.examples.layered.asks import Ask
from assetmatch.catalogs.examples.layered.blueprint import Entity, Metric
from assetmatch.catalogs.examples.layered.terms import DATE, Term
from assetmatch.catalogs.examples.layered.windows import DAY, MONTH, PROFILE, REALTIME, Window

_LISTS = (
    "{title}，需要：{names}",
    "{title}，需要：{names}",
    "{title}：{names}",
    "{title}，字段：{names}",
    "想做一张{title}，包含{names}",
    "{title}。需要的字段有：{names}",
    "请提供{title}，要有{names}",
)
_OPENINGS = ("", "", "帮我查一下", "我想看", "看下", "麻烦统计一下", "想知道")


def listing(rng: Random, title: str, names: list[str]) -> str:
    return rng.choice(_LISTS).format(title=title, names=rng.choice("、、、，").join(names))


@dataclass(frozen=True)
class Speaker:
    ask: Ask
    rng: Random
    names_line: bool
    absent: str = ""
    """A wanted field that no table holds."""

    def speak(self) -> str:
        ask, draw = self.ask, self.rng.random()
        if draw < 0.1 and not (ask.condition or self.absent):
            return self._english()
        short = len(ask.windows) == 1 and len(ask.metrics) + len(ask.details) <= 4
        # A spoken question about metrics says when, so it reads the date.
        if short and (ask.dated or not ask.metrics) and (draw > 0.45 or (ask.condition and draw > 0.2)):
            return self._spoken_metrics() if ask.metrics else self._spoken_details()
        return self._report()

    def _report(self) -> str:
        ask, rng = self.ask, self.rng
        window = ask.windows[0]
        # The window is said once: in the title, or before each metric.
        prefixed = len(ask.windows) > 1 or rng.random() < (0.2 if window.report else 0.6)
        names = [self._name(column) for dimension in ask.dimensions for column in dimension.columns]
        names += map(self._name, ask.details)
        for metric in ask.metrics:
            name = self._metric(metric)
            names += [rng.choice(each.prefixes) + name if prefixed else name for each in ask.windows]
        if self.absent:
            names.insert(rng.randint(1, len(names)), self.absent)
        if rng.random() < 0.12:
            rng.shuffle(names)
        if ask.dated:
            names.insert(0, rng.choice(("统计月份", "月份") if window is MONTH else DATE.names))
        text = listing(rng, self._title(window, prefixed), names)
        if ask.condition:
            only = rng.choice(["。只看{}为{}的", "；筛选条件：{}={}"])
            text += only.format(self._name(ask.condition.term), self._value())
        return text

    def _title(self, window: Window, prefixed: bool) -> str:
        ask, rng = self.ask, self.rng
        line, about = self._line(), self._subjects()
        if not ask.metrics:
            return line + about + rng.choice(self._nouns(window))
        by = "".join(self._name(dimension.term) for dimension in ask.dimensions)
        by = rng.choice([by, f"各{by}", f"分{by}", ""]) if by else ""
        if rng.random() < 0.12:
            about = rng.choice([ask.subjects[0].domain.name, "运营", "经营"])
        noun = rng.choice(["统计", "分析", "看板", "报表", "汇总", "情况", "统计表"])
        if prefixed:
            return line + by + about + noun
        if window.report and rng.random() < 0.75:
            return line + by + about + window.report
        when = rng.choice(window.prefixes)
        return rng.choice([line + when + by + about + noun, f"{line}{by}{about}{noun}（{when}）"])

    def _nouns(self, window: Window) -> list[str]:
        if window is PROFILE:
            return ["标签", "画像"]
        if window is REALTIME:
            return ["实时查询", "实时接口"]
        if isinstance(self.ask.subjects[0], Entity):
            return ["清单", "档案", "基本信息", "名录"]
        return ["明细", "清单", "明细导出", "台账"]

    def _spoken_metrics(self) -> str:
        ask, rng = self.ask, self.rng
        scope = rng.choice(_OPENINGS) + rng.choice(ask.windows[0].spoken) + self._line() + self._condition()
        names = [self._name(metric.term) for metric in ask.metrics] + ([self.absent] if self.absent else [])
        if not ask.dimensions:
            return f"{scope}的{_joined(names)}{rng.choice(['是多少', '有多少？', '怎么样'])}"
        by = "、".join(self._name(dimension.term) for dimension in ask.dimensions)
        # Saying 各门店 asks for the store's name, but not for its number or its manager.
        shown = [
            self._name(column)
            for dimension in ask.dimensions
            for column in dimension.columns
            if column != dimension.term and column.code != f"{dimension.term.code}_name"
        ]
        rest = rng.choice(["，带上", "，顺便给出", "，还要"]) + _joined(shown) if shown else ""
        forms = [
            f"各{by}的{_joined(names)}",
            f"每个{by}的{_joined(names)}是多少",
            f"的{_joined(names)}，按{by}分开看",
        ]
        if len(ask.dimensions) == 1:
            also = f"，{_joined(names[1:])}是多少" if names[1:] else ""
            forms += [
                f"哪个{by}的{names[0]}最高{also}",
                f"{names[0]}排前{rng.choice('35')}的{by}有哪些{also}",
            ]
        form = rng.choice(forms)
        return scope + ("的，" if ask.condition and not form.startswith("的") else "") + form + rest

    def _spoken_details(self) -> str:
        ask, rng = self.ask, self.rng
        names = _joined([*map(self._name, ask.details), *([self.absent] if self.absent else [])])
        window, scope = ask.windows[0], self._line() + self._condition()
        if isinstance(ask.subjects[0], Entity):
            named = ask.condition and ask.condition.term.samples and ask.subjects[0].name not in ask.details
            about = scope if named else f"{scope}{'的' if scope else '所有'}{self._subjects()}"
            return rng.choice(
                [f"{about}，{names}分别是什么", f"列出{about}的{names}", f"查一下{about}的{names}"]
            )
        if window is PROFILE:
            return f"{rng.choice(_OPENINGS)}{scope}{self._subjects()}方面的标签，要{names}"
        if window is REALTIME:
            return f"有没有接口能实时查到{scope}{self._subjects()}的{names}"
        about = f"{rng.choice(window.spoken)}{scope}的{self._subjects()}"
        return rng.choice(
            [f"导出{about}记录，要{names}", f"{about}明细，给我{names}", f"把{about}逐条列出来，看{names}"]
        )

    def _english(self) -> str:
        ask = self.ask
        about = " and ".join(subject.term.english for subject in ask.subjects)
        about = f"{ask.line.english} {about}" if self.names_line else about
        columns = [column.english for dimension in ask.dimensions for column in dimension.columns]
        when = " and ".join(window.english for window in ask.windows if window.english)
        names = [term.english for term in (*ask.details, *(metric.term for metric in ask.metrics))]
        if columns and self.rng.random() < 0.5:
            return f"For {about}, show the {when} {' and '.join(names)} by {' and '.join(columns)}."
        dated = ["date"] if ask.dated else []
        title = f"{when} {about} {'report' if ask.metrics else 'list'}".strip().capitalize()
        return f"{title}, with fields: {', '.join([*dated, *columns, *names])}"

    def _metric(self, metric: Metric) -> str:
        name, draw = self._name(metric.term), self.rng.random()
        if metric.distinct or metric.operands or draw > 0.2:
            return name
        if draw < 0.05 and DAY not in self.ask.windows:
            return f"日均{name}"
        if draw < 0.1 and metric.term.code.endswith("amount"):
            return name + self.rng.choice(["（元）", "(万元)"])
        return self.rng.choice([f"{name}合计", name if "总" in name else f"总{name}"])

    def _name(self, term: Term) -> str:
        return term.name if self.rng.random() < 0.25 else self.rng.choice(term.names)

    def _subjects(self) -> str:
        return self.rng.choice("与及和").join(self._name(subject.term) for subject in self.ask.subjects)

    def _line(self) -> str:
        return self._name(self.ask.line) if self.names_line else ""

    def _value(self) -> str:
        assert self.ask.condition
        return self.rng.choice(self.ask.condition.term.values or self.ask.condition.term.samples)

    def _condition(self) -> str:
        """A name such as 杭州 speaks for itself; an enum's value may need its field."""
        if self.ask.condition is None:
            return ""
        term, value = self.ask.condition.term, self._value()
        if term.samples or (len(value) > 3 and self.rng.random() < 0.3):
            return value
        return self._name(term) + self.rng.choice("为是") + value


def _joined(names: list[str]) -> str:
    return "和".join(filter(None, ["、".join(names[:-1]), names[-1]]))
