"""Settings for retrieval, ranking, judging and reports."""

from pydantic import Field, field_validator

from assetmatch.workspace.config.section import Section


class ModelSettings(Section):
    encoder: str = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="A sentence-transformers model, by hub name or folder. Empty: words alone.",
    )
    reranker: str = Field(
        "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
        description="A cross-encoder, by hub name or folder. Empty: no reranking.",
    )


class StageSettings(Section):
    lexical_index: str = Field("bm25s", description="The lexical index plug-in: bm25s or rank-bm25.")
    encoder: str = Field("onnx", description="The encoder plug-in: onnx or sentence-transformers.")
    vector_index: str = Field("faiss", description="The vector index plug-in.")
    reranker: str = Field("onnx", description="The reranker plug-in: onnx or sentence-transformers.")
    judge: str = Field("evidence", description="The judge plug-in: evidence or llm.")
    report_writers: tuple[str, ...] = Field(("workbook", "html"), description="The report plug-ins.")


class RetrievalSettings(Section):
    recall_depth: int = Field(40, ge=15, le=200, description="How many tables are scored in a round.")
    rerank_depth: int = Field(
        1, ge=0, le=10, description="How many rival tables the cross-encoder first reads."
    )


class SqlSettings(Section):
    dialect: str = Field("duckdb", description="The dialect of a plan's SQL, such as hive or mysql.")

    @field_validator("dialect")
    @classmethod
    def _is_known(cls, dialect: str) -> str:
        from sqlglot import Dialect

        Dialect.get_or_raise(dialect)
        return dialect


class ReviewSettings(Section):
    threshold: float = Field(0.5, gt=0, lt=1, description="The score at which a round is accepted.")
    max_rounds: int = Field(4, ge=1, le=10, description="The most retrievals for one requirement.")


class RankingSettings(Section):
    min_jnd: float = Field(0.02, gt=0, description="The smallest difference in relevance that counts.")
    gap_factor: float = Field(2.0, gt=0, description="How many such differences start a new bin.")
    asset_types: dict[str, int] = Field(
        {"指标": 4, "metric": 4, "标签": 3, "tag": 3, "API": 2, "模型": 1, "model": 1, "表": 1, "table": 1},
        description="Each asset type's priority; higher comes first.",
    )
    layer_only_types: tuple[str, ...] = Field(
        ("模型", "model", "表", "table", ""), description="The asset types whose layer counts."
    )
    layers: dict[str, int] = Field(
        {"ADS": 5, "DWA": 5, "DIM": 5, "DWS": 5, "DWV": 4, "DWD": 4, "DWI": 3, "ODS": 2, "STG": 1},
        description="Each layer's priority; higher comes first.",
    )
