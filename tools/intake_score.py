"""Scores `parse` on folders of documents that each have an expected.jsonl.

python tools/intake_score.py tests/intake/examples [--words] [--misses]
"""

import argparse
import json
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from assetmatch.intake.parser import AutoParser
from assetmatch.workspace.config import Config, config_with
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace


@dataclass(frozen=True)
class Score:
    file: str
    found: set[str]
    expected: set[str]
    count: int
    expected_count: int | None

    @property
    def f1(self) -> float:
        return 2 * len(self.found & self.expected) / (len(self.found) + len(self.expected))

    @property
    def counted_right(self) -> bool:
        return self.expected_count in (None, self.count)


def _keys(names: Iterable[str]) -> set[str]:
    return {unicodedata.normalize("NFKC", name).casefold() for name in names}


def scores(folder: Path, config: Config) -> Iterator[Score]:
    with tempfile.TemporaryDirectory() as empty:
        parser = AutoParser(Workspace(Path(empty), config))
        for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines():
            case = json.loads(line)
            try:
                found = parser.parse(folder / case["file"]).requirements
            except BadInput:
                found = ()
            names = _keys(field.name for one in found for field in one.wanted)
            yield Score(case["file"], names, _keys(case["wanted"]), len(found), case["requirements"])


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folders", nargs="+", type=Path)
    arguments.add_argument("--words", action="store_true", help="without the encoder")
    arguments.add_argument("--misses", action="store_true", help="list each file that is not read exactly")
    options = arguments.parse_args()
    config = config_with(models={"encoder": ""}) if options.words else Config()
    for folder in options.folders:
        results = list(scores(folder, config))
        for one in results:
            if options.misses and (one.f1 < 1 or not one.counted_right):
                missed, extra = sorted(one.expected - one.found), sorted(one.found - one.expected)
                print(f"  {one.file}: {one.count} of {one.expected_count}; missed {missed}; extra {extra}")
        f1, counted = fmean(one.f1 for one in results), sum(one.counted_right for one in results)
        print(f"{folder}: mean F1 {f1:.3f}; right number of requirements in {counted} of {len(results)}")


if __name__ == "__main__":
    main()
