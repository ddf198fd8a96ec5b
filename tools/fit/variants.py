"""Harder versions of a case, closer to the catalogs and requests that users have."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from assetmatch.calibrate.question import Question
from assetmatch.catalogs.model import Table
from assetmatch.matcher.index.past import PastRequest
from assetmatch.vocab.normalise import language_of
from tools.fit.sets import Case

_NAME_CHARACTERS = "华中天金新海东恒安泰瑞达信宏永嘉博鑫利兴盛光明远康德正长城南北联创鹏浦星辰云峰"
_NAME_ENDINGS = ("", "", "", "股份", "科技", "集团", "电子", "实业", "医药", "控股", "一号", "优选", "先生")
_SMALL_TALK = (
    *[""] * 8,
    *("你好，", "麻烦帮忙查查", "老板催得急，", "下午开会要用，"),
    *("我想了解一下", "听同事说有这个数，", "快帮我瞧瞧", "能不能告诉我"),
)


def sample(case: Case, rng: Random, count: int) -> Case:
    """Large databases have most of the questions, so each gives in turn. One that was taken out does too."""
    database = {table.id: table.database for table in (*case.removed, *case.tables)}
    taken: dict[str, float] = defaultdict(float)
    turns = {}
    for question in rng.sample(case.questions, len(case.questions)):
        name = database.get(question.tables[0], "") if question.tables else ""
        taken[name] += rng.random()
        turns[question] = taken[name]
    return replace(case, questions=sorted(turns, key=turns.__getitem__)[:count])


def only(case: Case, tables: Iterable[Table]) -> Case:
    kept = list(tables)
    ids = {table.id for table in kept}
    return replace(case, tables=kept, questions=[q for q in case.questions if ids.issuperset(q.tables)])


def together(cases: Sequence[Case]) -> Case:
    """Where two of them have different tables of one id, the later one's stands."""
    tables = {table.id: table for case in cases for table in case.tables}
    kept = (only(case, (table for table in case.tables if tables[table.id] == table)) for case in cases)
    return Case(list(tables.values()), [question for case in kept for question in case.questions])


def few_databases(case: Case, rng: Random, count: int) -> Case:
    asked = {id for question in case.questions for id in question.tables}
    names = sorted({table.database for table in case.tables if table.id in asked})
    chosen = set(rng.sample(names, min(count, len(names))))
    return only(case, (table for table in case.tables if table.database in chosen))


def merged(case: Case, rng: Random, groups: int) -> Case:
    """With its databases poured into a few large ones."""
    names = {name: f"dw{rng.randrange(groups)}" for name in sorted({t.database for t in case.tables})}
    return replace(case, tables=[replace(table, database=names[table.database]) for table in case.tables])


def keyless(case: Case) -> Case:
    def strip(table: Table) -> Table:
        return replace(
            table, fields=tuple(replace(f, primary_key=False, references=None) for f in table.fields)
        )

    return replace(case, tables=[*map(strip, case.tables)])


def untitled(case: Case) -> Case:
    def strip(table: Table) -> Table:
        return replace(table, title="", fields=tuple(replace(field, title="") for field in table.fields))

    return replace(case, tables=[*map(strip, case.tables)])


def bare(case: Case) -> Case:
    """With nothing but names and titles, as DDL gives."""

    def strip(t: Table) -> Table:
        return Table(
            t.id, t.name, t.title, "", t.fields, "dw", layer=t.layer, period=t.period, listed=t.listed
        )

    return keyless(replace(case, tables=[*map(strip, case.tables)]))


def gapped(case: Case, rng: Random, databases: float, tables: float) -> Case:
    """With a share of the databases, and of the other tables, taken out."""
    gone = {name for name in sorted({t.database for t in case.tables}) if rng.random() < databases}
    removed = {t.id: t for t in case.tables if t.database in gone or rng.random() < tables}
    kept = [table for table in case.tables if table.id not in removed]
    left = {(table.database, field.label.lower()) for table in kept for field in table.fields}
    twins = {(table.label.lower(), field.label.lower()) for table in kept for field in table.fields}
    questions = []
    for question in case.questions:
        lost = [removed[id] for id in question.tables if id in removed]
        read = [(t, f.label.lower()) for t in lost for f in t.fields if t.field_id(f) in question.fields]
        needed = {(table.database, label) for table, label in read}
        if not lost:
            questions.append(question)
        elif all((table.label.lower(), label) in twins for table, label in read):
            continue  # A twin in another database still serves it.
        elif lost[0].database in gone:
            questions.append(replace(question, gap="domain"))
        elif needed - left:
            questions.append(replace(question, gap="field"))
    return replace(case, tables=kept, questions=questions, removed=tuple(removed.values()))


def with_strangers(case: Case, other: Case, rng: Random, count: int) -> Case:
    """Asked, besides its own questions, some that were written for another catalog."""
    labels = {field.label for table in case.tables for field in table.fields}
    fields = {table.field_id(field): field.label for table in other.tables for field in table.fields}
    foreign = [
        q
        for q in other.questions
        if q.fields and sum(fields[id] in labels for id in q.fields) < len(q.fields) / 2
    ]
    strangers = [
        replace(question, gap="domain") for question in rng.sample(foreign, min(count, len(foreign)))
    ]
    own = sample(case, rng, 2 * count).questions
    return replace(case, questions=[*own, *strangers], removed=(*case.removed, *other.tables))


def chatty(case: Case, rng: Random) -> Case:
    """Chinese questions with a made-up name and some small talk in them, which no catalog could match."""

    def chat(question: Question) -> Question:
        name = "".join(rng.choices(_NAME_CHARACTERS, k=rng.choice((2, 2, 3, 4)))) + rng.choice(_NAME_ENDINGS)
        named = rng.choice((f"{name}的", name, f"“{name}”的", f"{name}{rng.randrange(2008, 2027)}年的"))
        text = rng.choice(_SMALL_TALK) + named + question.text
        # The name calls for a field that the gold does not list.
        return replace(question, text=text, fields=question.fields if question.gap else ())

    return replace(case, questions=[*map(chat, case.questions)])


def translated(chinese: Case, english: Case) -> Case:
    """Chinese questions on the English catalog that theirs was translated from."""
    originals = defaultdict(list)
    for table in english.tables:
        originals[table.database].append(table)
    ids = {}
    translations = defaultdict(list)
    for table in chinese.tables:
        translations[table.database].append(table)
    for database, tables in translations.items():
        if [len(t.fields) for t in tables] == [len(t.fields) for t in originals[database]]:
            for table, original in zip(tables, originals[database], strict=True):
                ids[table.id] = original.id
                ids |= zip(
                    map(table.field_id, table.fields), map(original.field_id, original.fields), strict=True
                )
    questions = [
        Question(
            q.id, q.text, *(tuple(ids[id] for id in part) for part in (q.tables, q.fields, q.join_fields))
        )
        for q in chinese.questions
        if all(id in ids for id in (*q.tables, *q.fields, *q.join_fields))
    ]
    return Case(english.tables, questions)


def as_reports(case: Case, rng: Random) -> Case:
    """Each question as a title and a list of the fields that it reads."""
    places = {table.field_id(field): (table, field) for table in case.tables for field in table.fields}
    questions = []
    for question in case.questions:
        used = [places[id] for id in question.fields]
        if len(used) < 2 or {table.id for table, _ in used} != set(question.tables):
            continue
        chinese = language_of(question.text) == "zh"
        space = "" if chinese else " "
        names = [
            f"{table.label}{space}{field.label}"
            if len(field.label) < 5 and rng.random() < 0.6
            else field.label
            for table, field in rng.sample(used, len(used))
        ]
        title = rng.choice(used)[0].label
        text = (
            f"{title}统计，需要：{'、'.join(names)}"
            if chinese
            else f"{title} report. Fields: {', '.join(names)}"
        )
        questions.append(replace(question, text=text))
    return replace(case, questions=questions)


def with_history(case: Case, rng: Random, share: float, unnamed: float) -> Case:
    """A share of the questions become past requests, except those on a share of tables that stay unnamed."""
    hidden = {table.id for table in case.tables if rng.random() < unnamed}
    past, questions = [], []
    for question in case.questions:
        if not question.gap and rng.random() < share and hidden.isdisjoint(question.tables):
            past.append(PastRequest(question.id, question.text, question.tables))
        elif hidden.isdisjoint(question.tables) or rng.random() > share:
            questions.append(question)
    return replace(case, questions=questions, past=tuple(past))
