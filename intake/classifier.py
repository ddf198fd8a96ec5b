"""A classifier of short texts, fitted to the shipped examples and kept in the user's cache folder."""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import yaml

from assetmatch.intake.names import length
from assetmatch.search.protocols import Encoder, Floats
from assetmatch.vocab.normalise import HAN, normalise
from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import cache_folder
from assetmatch.workspace.store import digest, file_digest

LABEL_KINDS = ("names", "definition", "need", "pick", "request", "time", "condition", "excluded", "other")
KINDS = ("field", "note", "title", "group", "party", "value", *LABEL_KINDS)
_EXAMPLES = Path(__file__).parent / "data" / "phrases.yaml"
_BUCKETS = 1 << 16
_FILLINGS = 12
_VECTOR_WEIGHT = 2.5
_TOKEN = re.compile(r"[a-z]+|\d+|\S")
_loaded: dict[str, "Classifier"] = {}


class Classifier:
    """Logistic regression over a text's wording and, with an encoder, its meaning."""

    def __init__(self, encoder: Encoder | None, recipe: str = "") -> None:
        self._encoder = encoder
        key = digest(recipe, file_digest(_EXAMPLES), file_digest(Path(__file__)))
        path = cache_folder() / "phrases" / f"{key[:16]}.npy"
        try:
            self._weights: Floats = np.load(path)
        except (OSError, ValueError, EOFError):
            self._weights = self.fit(list(examples()))
            with suppress(OSError), replacing(path) as aside:
                np.save(aside, self._weights)

    def classify(self, texts: Sequence[str]) -> Floats:
        """A row a text, of probabilities in the order of `KINDS`."""
        scores = np.array([self._weights[_features(text)].sum(axis=0) for text in texts])
        if self._encoder:
            scores += self._vectors(texts) @ self._weights[_BUCKETS:]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
        return probabilities

    def fit(self, labelled: Sequence[tuple[str, str]]) -> Floats:
        from scipy import sparse
        from sklearn.linear_model import LogisticRegression
        from threadpoolctl import threadpool_limits

        texts = [text for text, _ in labelled]
        rows, buckets = zip(
            *((row, one) for row, text in enumerate(texts) for one in _features(text)), strict=True
        )
        used, columns = np.unique(buckets, return_inverse=True)
        matrix = sparse.csr_matrix((np.ones(len(rows)), (rows, columns)))
        if self._encoder:
            matrix = sparse.hstack([matrix, self._vectors(texts)], format="csr")
        model = LogisticRegression(C=1.5, fit_intercept=False, max_iter=300, tol=1e-4)
        # The problem is small, and threads make it four times as costly.
        with threadpool_limits(1):
            model.fit(matrix, [KINDS.index(kind) for _, kind in labelled])
        weights = np.zeros((_BUCKETS, len(KINDS)))
        weights[used] = model.coef_.T[: len(used)]
        return np.vstack([weights, model.coef_.T[len(used) :]]).astype(np.float32)

    def _vectors(self, texts: Sequence[str]) -> Floats:
        assert self._encoder
        return self._encoder.encode([normalise(text)[:120] for text in texts]) * _VECTOR_WEIGHT


def load_classifier(encoder: Encoder | None, recipe: str = "") -> Classifier:
    """Once in a process for each encoder, which `recipe` names."""
    if recipe not in _loaded:
        _loaded[recipe] = Classifier(encoder, recipe)
    return _loaded[recipe]


def phrases_by_kind() -> dict[str, list[str]]:
    blocks = yaml.load(_EXAMPLES.read_text(encoding="utf-8"), yaml.CBaseLoader)
    return {kind: re.split(r"[|\n]", blocks[kind].strip()) for kind in KINDS}


def examples() -> Iterator[tuple[str, str]]:
    """Each phrase with its kind."""
    phrases = phrases_by_kind()
    fields = {han: [one for one in phrases["field"] if bool(HAN.search(one)) == han] for han in (True, False)}
    first_words = sorted(
        {one[:2] if HAN.match(one) else one.split()[0] for kind in KINDS for one in phrases[kind]}
    )
    words = {
        han: [one for one in first_words if one.isalpha() and bool(HAN.match(one)) == han] for han in fields
    }
    chance = random.Random(0)
    for kind in KINDS:
        for phrase in phrases[kind]:
            for _ in range(_FILLINGS if "{}" in phrase or "~" in phrase else 1):
                chinese = bool(HAN.search(phrase)) or " " not in phrase
                filler = ("" if chinese else " ").join(
                    chance.choices(words[chinese], k=chance.choice((1, 1, 2)))
                )
                yield phrase.replace("~", filler).format(*chance.choices(fields[chinese], k=2)), kind


def _features(text: str) -> list[int]:
    """A name's last word says most about it: 率, 时间, rate, date."""
    plain = re.sub(r"\d+|[二三四五六七八九十]", "0", normalise(text)[:120])
    tokens = _TOKEN.findall(plain) or [""]
    pairs = [f"{a} {b}" for a, b in zip(["^", *tokens], [*tokens, "$"], strict=True)]
    script = bool(HAN.search(plain))
    features = {
        "any",
        # Thrice, so that an example outweighs the general run of its words.
        *(f"whole {copy} {plain}" for copy in range(3)),
        f"length {script} {min(length(plain), 9)}",
        f"last {tokens[-1]}",
        f"last two {tokens[-2:]}",
        f"ending {tokens[-1][-3:]}",
        f"first ending {tokens[0][-2:]}",
        *tokens,
        *pairs,
        *(f"stem {token[:5]}" for token in tokens if len(token) > 3),
    }
    return sorted({zlib.crc32(feature.encode(errors="replace")) % _BUCKETS for feature in features})
