PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo test lint docs benchmark model pins

demo: $(VENV)/.installed  ## Install into .venv and check two statements
	$(BIN)/factcheck verify examples/medals.csv "Norway won the most gold medals."
	@echo
	$(BIN)/factcheck verify examples/medals.csv "Five countries won more than 6 gold medals."

test: $(VENV)/.installed-dev  ## Run the tests, a file to each core
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(VENV)/.installed-dev  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: $(VENV)/.installed  ## Redo the command reference and the README's picture
	$(BIN)/python docs/write_commands.py
	$(BIN)/python docs/draw_picture.py

benchmark: $(VENV)/.installed-dev  ## Time each path beside its peer, at the quick sizes
	$(BIN)/python -m benchmarks

model: $(VENV)/.installed  ## Rebuild the shipped weights; data/README.md says what must be in data/public
	$(BIN)/python -m factcheck.training.vectors data/sketches/train/*.txt data/glosses/*.txt \
		data/claims/written.jsonl --val data/claims/held_out.jsonl
	$(BIN)/python -m factcheck.training.sketches data/sketches/train/*.txt --output data/generated/sketched.jsonl --pairs 2
	$(BIN)/python -m factcheck.training.sketches data/sketches/fresh/*.txt --output data/generated/fresh.jsonl --pairs 2
	$(BIN)/python -m factcheck.training.sketches data/sketches/held_out/*.txt --output data/generated/held_out_sketched.jsonl
	$(BIN)/python -m factcheck.training.synthetic --tables data/public/train data/invented/train \
		--claims data/claims/written.jsonl --output data/generated --seed 1 --count 20000
	$(BIN)/factcheck train --stage 1 --config data/recipe.yaml --run runs/default
	$(BIN)/factcheck train --stage 2 --run runs/default
	cp $(addprefix runs/default/,calibration.json config.json model.onnx model.safetensors triggers.yaml) \
		factcheck/default_model/

pins: $(VENV)/.installed-dev  ## Record the versions that are installed
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "factcheck needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/.installed
