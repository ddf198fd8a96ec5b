PYTHON ?= python3
SETS ?= ../shared/bench/sets
BIN := .venv/bin
READY := .venv/.installed

.PHONY: setup test lint demo bench figures refit reference spark clean

setup: $(READY)

$(READY): pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

test: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

demo: $(READY)
	rm -rf demo
	$(BIN)/assetmatch init --example retail --workspace demo
	cd demo && ../$(BIN)/assetmatch calibrate gold/retail.jsonl
	cd demo && ../$(BIN)/assetmatch run requirements/store-sales.xlsx
	cd demo && ../$(BIN)/assetmatch run requirements
	cd demo && ../$(BIN)/assetmatch publish
	cd demo && ../$(BIN)/assetmatch run --text "上个月各门店的订单量和订单金额" --preview

# PARTS picks from: help reference update scale features. With none, the semantic layer is timed too.
bench: $(READY)
	$(BIN)/python -m tools.bench $(SETS) $(PARTS)
	$(if $(PARTS),,$(BIN)/python -m tools.semantic_bench)

figures: $(READY)
	$(BIN)/python -m tools.reports $(SETS)/../reports/*/
	$(BIN)/python -m tools.figures $(SETS)

refit: $(READY)
	$(BIN)/python -m tools.fit $(SETS)

spark: $(READY)
	tools/semantic_spark.sh

reference: $(READY)
	$(BIN)/python -m tools.reference docs/reference.md

clean:
	rm -rf .venv demo build dist
