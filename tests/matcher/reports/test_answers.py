from dataclasses import replace

from assetmatch.intake.model import Wanted
from assetmatch.matcher.reports import answer_cells, answer_headers
from assetmatch.matcher.reports.answers import answers
from assetmatch.matcher.reports.labels import labels, labels_of
from tests.matcher.reports.runs import PAY, SHOP, likely, partial, run_of, unsupported


def test_each_wanted_field_has_table_field_how_and_why_by_its_source():
    cells = answer_cells(partial("zh"))
    assert list(cells) == [f"Sheet1!B{row}" for row in range(2, 7)]
    assert cells["Sheet1!B2"] == [SHOP, "city_name（城市名称）", "直接取用", "字段中文名与需求一致。"]
    assert answer_headers("zh") == ["匹配表", "匹配字段", "匹配方式", "匹配理由"]


def test_a_ratio_names_both_fields_and_its_expression_once():
    table, field, how, why = answer_cells(partial())["Sheet1!B4"]
    assert (table, field, how) == (PAY, "pay_amt (Amount paid)\nuser_id (Buyer)", "Derived")
    assert why.count("SUM(p.pay_amt) / COUNT(DISTINCT p.user_id)") == 1


def test_an_answered_copy_marks_a_guess_and_names_its_alternatives():
    *_, how, why = answer_cells(likely())["Sheet1!B4"]
    assert how == "Derived (Likely)" and why.endswith(f"Could also be: {PAY}.payer_id, {PAY}.member_id")


def test_a_nearest_miss_is_never_shown_as_the_match():
    table, field, how, why = answer_cells(partial())["Sheet1!B5"]
    assert (table, field, how) == ("", "", "Missing")
    assert "Nearest miss: trade.dwd_order_di.cancel_rsn" in why


def test_without_a_plan_only_the_gaps_are_called_missing():
    assert [cells[2] for cells in answer_cells(unsupported()).values()] == ["No plan"] * 3 + ["Missing"] * 2


def test_a_field_that_only_another_plan_has_points_to_it():
    result = partial()
    assert "plan 2 has it" in answer_cells(replace(result, plans=result.plans[::-1]))["Sheet1!B2"][3]


def test_a_question_lists_the_fields_that_matching_found():
    found = answers(partial(wanted=()), labels("en"))
    assert [(one.wanted.name, one.wanted.required) for one in found] == [
        (wanted.name, wanted.required) for wanted in partial().wanted
    ]


def test_a_doubtful_reading_is_said():
    assert (
        "struck out"
        in answer_cells(partial(wanted=(Wanted("City", source="A1", doubt="struck out"),)))["A1"][3]
    )


def test_a_batch_is_in_the_language_of_most_of_it():
    assert labels_of(run_of(partial("en"), partial("zh"), partial("zh"))) is labels("zh")
    assert labels_of(run_of()) is labels("en")
