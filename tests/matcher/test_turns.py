"""One large requirement lets other requests in, and rows of a sheet are answered as typed ones are."""

from dataclasses import replace
from threading import Event

import pytest

from assetmatch.api import drafts, runs
from assetmatch.api.desk import queues
from assetmatch.intake.sentence import read_sentence

LARGE = read_sentence("large", "订单，需要：订单号、下单金额、门店名称、城市名称、退款金额")
SMALL = read_sentence("small", "门店，需要：门店名称、城市名称")


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setattr(queues, "_SECONDS_A_TURN", 0)
    made = queues.Queue(1, lambda: 64)
    yield made
    made.stop()


def test_waiting_requests_are_answered_within_a_slow_one_and_change_nothing(prepared, queue):
    finished, all_are_waiting = [], Event()

    def answer(requirement):
        all_are_waiting.wait()
        result = prepared.engine().answer(requirement).result
        finished.append(requirement.id)
        return result

    futures = [queue.submit(lambda one=one: answer(one)) for one in (LARGE, *[SMALL] * 20)]
    all_are_waiting.set()
    large, *small = (future.result() for future in futures)
    assert finished[-1] == "large"
    assert large == prepared.engine().answer(LARGE).result
    assert small == [prepared.engine().answer(SMALL).result] * 20


def test_a_row_of_a_sheet_gets_the_answer_of_its_words_with_its_cell(shop, prepared, ask, tmp_path):
    texts = ["请提供门店订单日报，要有门店名称、下单金额", "上个月每个城市的下单金额是多少"]
    rows = [f"{number},{text}" for number, text in enumerate(texts, start=1)]
    (tmp_path / "a.csv").write_text("\n".join(["序号,需求描述", *rows]), "utf-8")
    results = runs.run(shop, drafts.parse(shop, [tmp_path / "a.csv"]).draft.id, ready=prepared).results
    for result, typed in zip(results, map(ask, texts), strict=True):
        assert (result.plans, result.status, result.candidates) == (
            typed.plans,
            typed.status,
            typed.candidates,
        )
        assert [replace(one, source="") for one in result.wanted] == list(typed.wanted)
    assert (results[0].title, [one.source for one in results[0].wanted]) == ("门店订单日报", ["B2", "B2#2"])
