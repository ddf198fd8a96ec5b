peer:
  target: local
  outputs:
    local: {type: duckdb, path: tpch.duckdb}
