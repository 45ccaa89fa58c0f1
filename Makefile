PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

# Container images often set this, and then every process compiles the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: chat serve install test lint docs pins

chat: $(READY)
	@$(BIN)/tutorgate chat

serve: $(READY)
	@$(BIN)/tutorgate serve

install: $(READY)

test: $(READY)
	$(BIN)/pytest -q -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(READY)
	$(BIN)/python docs/generate.py

pins: $(READY)
	$(BIN)/pip install --quiet --upgrade --upgrade-strategy eager --editable '.[dev]'
	{ head -n 1 constraints.txt; $(BIN)/pip freeze --exclude-editable; } > constraints.new
	mv constraints.new constraints.txt

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("tutorgate needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	@echo "Setting up .venv. The first time takes a minute or two." >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt --editable '.[dev]' >&2
	@# pip would compile on one core. As it does, pass over a file that is for another Python.
	@$(BIN)/python -W ignore -m compileall -qq -j 0 .venv/lib || true
	@touch $@
