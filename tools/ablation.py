"""What each part of matching adds, on the public sets' `check.jsonl`.

python -m tools.ablation SETS [NAME]...
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from assetmatch.calibrate.figures import figures, marks
from assetmatch.calibrate.measure import answer
from assetmatch.matcher.engine import retriever_for
from assetmatch.matcher.evidence.request import read_request
from assetmatch.matcher.index import build
from assetmatch.matcher.index.build import lexical_tokens
from assetmatch.matcher.index.keys import find_links
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.results import Result
from assetmatch.matcher.thresholds import shipped_thresholds
from assetmatch.workspace.config import Config, config_with
from tools.fit.examples import indexed
from tools.fit.sets import Case, read_catalog, read_questions

_RRF = 60
_ONE_ROUND = {"review": {"max_rounds": 1}}
_NO_RERANKER = config_with(models={"reranker": ""}, **_ONE_ROUND)


def _searched(index: Index, case: Case, vectors: bool) -> dict[str, float]:
    """BM25 alone, or fused with table vectors by rank. The plan is the first table."""
    complete, exact = [], []
    for question in case.questions:
        request = read_request(question.requirement, index.segmenter)
        rankings = [np.argsort(-index.lexical.scores(lexical_tokens(term.word for term in request.terms)))]
        if vectors and index.vectors:
            rankings.append(
                index.vectors.tables.nearest(index.vectors.of(request.texts[:1])[0], index.size)[1]
            )
        fused = sum(1 / (_RRF + np.argsort(ranking)) for ranking in rankings)
        ranked = [index.layout.table_ids[row] for row in np.argsort(-fused)[:5]]
        complete.append(set(question.tables) <= set(ranked))
        exact.append(list(question.tables) == ranked[:1])
    return {"complete@5": float(np.mean(complete)), "plan_exact": float(np.mean(exact))}


def _answers(index: Index, case: Case, config: Config) -> list[Result]:
    return answer(retriever_for(index, config), config, shipped_thresholds(), case.questions)


def _figures(case: Case, results: list[Result]) -> dict[str, float]:
    found = figures(list(map(marks, case.questions, results)))
    return {name: found[name] for name in ("complete@5", "plan_exact")}


def steps(case: Case) -> Iterator[tuple[str, dict[str, float]]]:
    with (
        patch.object(build, "find_links", lambda *given: find_links(*given).where(np.zeros(0, int))),
        indexed(case) as index,
    ):
        yield "words only", _searched(index, case, vectors=False)
        yield "+ vectors", _searched(index, case, vectors=True)
        yield "+ evidence", _figures(case, _answers(index, case, _NO_RERANKER))
    with indexed(case) as index:
        yield "+ joins", _figures(case, _answers(index, case, _NO_RERANKER))
        first, looped = _answers(index, case, config_with(**_ONE_ROUND)), _answers(index, case, Config())
    yield "+ cross-encoder", _figures(case, first)
    yield "+ review loop", _figures(case, looped)
    touched = [at for at, result in enumerate(looped) if len(result.audit) > 2]
    if touched:
        few = replace(case, questions=[case.questions[at] for at in touched])
        for name, results in (("before", first), ("after", looped)):
            yield (
                f"touched by the loop, {name}",
                _figures(few, [results[at] for at in touched]) | {"n": len(touched)},
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument(
        "names", nargs="*", default=["spider", "bird", "chase", "bull", "bird-flat", "warehouse"]
    )
    args = parser.parse_args()
    rows = []
    for name in args.names:
        case = Case(read_catalog(args.sets / name), read_questions(args.sets / name / "check.jsonl"))
        rows += [
            {"step": step, "set": name, "n": len(case.questions), **found} for step, found in steps(case)
        ]
    table = pd.DataFrame(rows)
    for figure in ("complete@5", "plan_exact"):
        by_set = table.pivot_table(figure, "step", "set", sort=False)
        weighted = (
            table.assign(right=table[figure] * table["n"]).groupby("step", sort=False)[["right", "n"]].sum()
        )
        print(
            figure,
            by_set.assign(all=weighted["right"] / weighted["n"], n=weighted["n"]).round(3).to_string(),
            sep="\n",
        )


if __name__ == "__main__":
    main()
