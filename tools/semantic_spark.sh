#!/usr/bin/env bash
# Runs the semantic layer's cases on a local Spark. Needs Java 17 or later.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-.venv/bin/python}

if ! "$python" -c 'import pyspark' 2>/dev/null; then
    # Kept out of the project's environment, since it is half a gigabyte.
    spark=${TMPDIR:-/tmp}/assetmatch-spark
    [[ -d $spark/pyspark ]] || "$python" -m pip install -q --no-compile --target "$spark" 'pyspark>=4'
    export PYTHONPATH=$spark
fi
export SPARK_LOCAL_IP=127.0.0.1 ASSETMATCH_TEST_SPARK='local[2]'
exec "$python" -m pytest -q tests/semantic -k spark "$@"
