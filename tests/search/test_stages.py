import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.search.lexical import Bm25sIndex
from assetmatch.search.models import load_encoder, load_reranker
from assetmatch.search.rank_bm25 import RankBm25Index
from assetmatch.search.vectors import FaissIndex
from assetmatch.workspace.config import Config, config_with

tokens = st.lists(st.sampled_from(["订单", "金额", "user", "id", "门店", "x", "y", "z"]), max_size=6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(tokens, min_size=1, max_size=12), tokens)
def test_the_default_bm25_scores_as_rank_bm25_does(tmp_path_factory, documents, query):
    scores = []
    for stage in (Bm25sIndex, RankBm25Index):
        folder = tmp_path_factory.mktemp("bm25")
        stage.build(documents, folder)
        scores.append(stage.load(folder).scores([*query, "unseen"]))
    assert scores[0] == pytest.approx(scores[1], abs=1e-4)


def test_a_text_has_the_same_vector_alone_and_in_a_batch():
    texts = ["支付金额", "退款", "order count", "x", "最近7日各城市的下单人数和客单价", "id"]
    encoder = load_encoder(Config())
    alone = np.concatenate([encoder.encode([text]) for text in texts])
    assert encoder.encode(texts).tolist() == alone.tolist()


def test_the_exported_models_know_what_is_alike():
    refund, english, weather = load_encoder(Config()).encode(["退款金额", "refund amount", "天气"])
    assert refund @ english > 0.7 > refund @ weather


def test_a_reranker_that_is_not_the_tuned_one_is_exported_as_it_is():
    reranker = load_reranker(config_with(models={"reranker": "cross-encoder/ms-marco-MiniLM-L6-v2"}))
    right, wrong = reranker.score(
        "Which city has most people?", ["city: name, population", "actor: name, age"]
    )
    assert right > wrong


def test_faiss_finds_the_nearest_and_gives_vectors_back(tmp_path):
    vectors = np.eye(4, dtype=np.float32)
    (folder := tmp_path / "向量").mkdir()
    FaissIndex.build(vectors, folder)
    index = FaissIndex.load(folder)
    assert index.nearest(np.array([0, 0.6, 0.8, 0], np.float32), 9)[1][:2].tolist() == [2, 1]
    assert index.vectors(np.array([3])).tolist() == [[0, 0, 0, 1]]
