from random import Random

import pytest

from assetmatch.calibrate.question import Question
from assetmatch.catalogs.model import Field, Table
from tools.fit.sets import Case
from tools.fit.variants import gapped, sample


def test_a_sample_keeps_the_share_of_questions_whose_database_is_gone():
    tables = [Table(f"d{n}.t", "t", f"t{n}", fields=(Field("f"),), database=f"d{n}") for n in range(100)]
    questions = [Question(f"{t.id}{n}", "", (t.id,), (f"{t.id}.f",)) for t in tables for n in range(20)]
    case = gapped(Case(tables, questions), Random(0), 0.3, 0)
    gaps = sum(question.gap == "domain" for question in sample(case, Random(0), 400).questions)
    assert gaps == pytest.approx(4 * len(case.removed), rel=0.25)
