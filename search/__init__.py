"""Encoders, the reranker, and lexical and vector indexes."""
