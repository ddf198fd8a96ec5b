"""The TPC-H example: the benchmark's data in a DuckDB file, and a semantic model of it."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.files import replacing

MODEL = Path(__file__).with_suffix(".yaml")
TABLES = {
    "lineitem": "订单明细",
    "orders": "订单",
    "customer": "客户",
    "supplier": "供应商",
    "part": "零件",
    "partsupp": "零件供应",
    "nation": "国家",
    "region": "区域",
}


def write_database(path: Path, scale: float = 0.01) -> None:
    """The same rows on every machine: 60,175 order lines at the default scale."""
    import duckdb

    folders = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    generator = shutil.which("tpchgen-cli", path=folders)
    if generator is None:
        raise Unavailable("missing_generator", "The TPC-H example needs `pip install tpchgen-cli`.")
    with TemporaryDirectory() as scratch, replacing(path) as aside:
        done = subprocess.run(
            [generator, "parquet", "-s", str(scale), "-o", scratch], capture_output=True, text=True
        )
        if done.returncode:
            raise Unavailable("generator_failed", f"tpchgen-cli failed: {done.stderr.strip()[-300:]}")
        with duckdb.connect(aside) as database:
            for name, title in TABLES.items():
                database.read_parquet(str(Path(scratch) / f"{name}.parquet")).create(name)
                database.execute(f"COMMENT ON TABLE {name} IS '{title}'")
