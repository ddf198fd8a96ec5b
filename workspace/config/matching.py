"""Settings for retrieval, ranking, judging and reports."""

from typing import Annotated

from msgspec import Meta, field

from assetmatch.workspace.config.section import Section


class ModelSettings(Section, frozen=True):
    encoder: Annotated[
        str, Meta(description="A sentence-transformers model, by hub name or folder. Empty: words alone.")
    ] = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    reranker: Annotated[
        str, Meta(description="A cross-encoder, by hub name or folder. Empty: no reranking.")
    ] = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"


class StageSettings(Section, frozen=True):
    lexical_index: Annotated[str, Meta(description="The lexical index plug-in: bm25s or rank-bm25.")] = (
        "bm25s"
    )
    encoder: Annotated[str, Meta(description="The encoder plug-in: onnx or sentence-transformers.")] = "onnx"
    vector_index: Annotated[str, Meta(description="The vector index plug-in.")] = "faiss"
    reranker: Annotated[str, Meta(description="The reranker plug-in: onnx or sentence-transformers.")] = (
        "onnx"
    )
    judge: Annotated[str, Meta(description="The judge plug-in: evidence or llm.")] = "evidence"
    report_writers: Annotated[tuple[str, ...], Meta(description="The report plug-ins.")] = (
        "workbook",
        "html",
    )


class RetrievalSettings(Section, frozen=True):
    recall_depth: Annotated[
        int, Meta(ge=15, le=200, description="How many tables are scored in a round.")
    ] = 40
    rerank_depth: Annotated[
        int, Meta(ge=0, le=10, description="How many rival tables the cross-encoder first reads.")
    ] = 1


class SqlSettings(Section, frozen=True):
    dialect: Annotated[str, Meta(description="The dialect of a plan's SQL, such as hive or mysql.")] = (
        "duckdb"
    )

    def __post_init__(self) -> None:
        if self.dialect != "duckdb":  # The default needs no parser to be loaded.
            from sqlglot import Dialect

            Dialect.get_or_raise(self.dialect)


class ReviewSettings(Section, frozen=True):
    threshold: Annotated[float, Meta(gt=0, lt=1, description="The score at which a round is accepted.")] = 0.5
    max_rounds: Annotated[int, Meta(ge=1, le=10, description="The most retrievals for one requirement.")] = 4


class RankingSettings(Section, frozen=True):
    min_jnd: Annotated[float, Meta(gt=0, description="The smallest difference in relevance that counts.")] = (
        0.02
    )
    gap_factor: Annotated[float, Meta(gt=0, description="How many such differences start a new bin.")] = 2.0
    asset_types: Annotated[
        dict[str, int], Meta(description="Each asset type's priority; higher comes first.")
    ] = field(
        default_factory=lambda: {
            "指标": 4,
            "metric": 4,
            "标签": 3,
            "tag": 3,
            "API": 2,
            "模型": 1,
            "model": 1,
            "表": 1,
            "table": 1,
        }
    )
    layer_only_types: Annotated[tuple[str, ...], Meta(description="The asset types whose layer counts.")] = (
        "模型",
        "model",
        "表",
        "table",
        "",
    )
    layers: Annotated[dict[str, int], Meta(description="Each layer's priority; higher comes first.")] = field(
        default_factory=lambda: {
            "ADS": 5,
            "DWA": 5,
            "DIM": 5,
            "DWS": 5,
            "DWV": 4,
            "DWD": 4,
            "DWI": 3,
            "ODS": 2,
            "STG": 1,
        }
    )
