"""Times each requirement reader, at the usual size and at ten times that, with the models loaded.

python tools/intake_timing.py
"""

import json
import random
import tempfile
import time
from pathlib import Path

from intake_layouts import build

from assetmatch.intake.parser import AutoParser
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import Workspace

_PARTS = (
    "门店 会员 订单 商品 渠道 仓库 活动 城市",
    "支付 退款 下单 配送 核销 签收 浏览 复购",
    "金额 次数 人数 时长 日期 比例 件数 成本",
)
_SIZES = {".xlsx": 50, ".csv": 50, ".docx": 50, ".md": 50, ".txt": 50, ".pdf": 50, ".png": 3, ".jsonl": 1000}


def _document(folder: Path, suffix: str, size: int) -> Path:
    chance = random.Random(size)
    names = ["".join(chance.choice(part.split()) for part in _PARTS) for _ in range(size)]
    path = folder / f"{size}{suffix}"
    if suffix == ".jsonl":
        path.write_text(
            "".join(json.dumps({"text": f"上个月各城市的{name}是多少？"}) + "\n" for name in names)
        )
        return path
    edge = "" if suffix in (".xlsx", ".csv") else "|"
    rows = [
        f"{edge}序号|字段|说明",
        *(f"{edge}{n}|{name}|按第{n}条规则统计" for n, name in enumerate(names, start=1)),
    ]
    lines = [f"- {name}" for name in names] if suffix == ".txt" else rows
    (folder / "layout").write_text(f"=== {path.name} 1\n" + "\n".join(lines), encoding="utf-8")
    build(folder / "layout", folder)
    return path


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        parser = AutoParser(Workspace(Path(scratch), Config()))
        for suffix, usual in _SIZES.items():
            results = []
            for size in (usual + 1, usual, 10 * usual):
                path = _document(Path(scratch), suffix, size)
                start = time.process_time()
                parser.parse(path)
                results.append(f"{size:>6} in {time.process_time() - start:5.2f} s")
            print(f"{suffix:<7}", *results[1:])


if __name__ == "__main__":
    main()
