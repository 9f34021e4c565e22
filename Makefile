# Each target installs what it needs into .venv. Flags go in ARGS, as in `make run ARGS="--port 8080"`.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint bench screenshots

run: $(VENV)/.app
	@$(BIN)/python -m scripts.check_system run
	$(BIN)/scorekeeper serve --lan $(ARGS)

test: $(VENV)/.tools
	@$(BIN)/python -m scripts.check_system test
	$(BIN)/python -m pytest -q -n 2 --dist worksteal $(ARGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.tools
	@$(BIN)/python -m scripts.check_system test
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: $(VENV)/.tools
	$(BIN)/python -m scripts.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Python 3.11 or later is needed. Name it with PYTHON=..." >&2; exit 1; }
	@$(PYTHON) -m venv $(VENV) \
		|| { echo "Python's venv module is missing. Debian and Ubuntu: apt install python3-venv" >&2; exit 1; }

$(VENV)/.app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test,lint]'
	@touch $@ $(VENV)/.app
