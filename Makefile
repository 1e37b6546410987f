# Each target makes the virtual environment that it needs, from Python 3.11 or later and pip.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
GAME ?= couch-skeletons
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: play test lint benchmark

play: .venv/for-play
	@$(BIN)/tablekit play $(GAME) $(ARGS)

test: lint
	$(BIN)/python -m tests.browser
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/for-work node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

benchmark: .venv/for-work
	$(BIN)/python -m benchmarks $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/for-play: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@echo done > $@

.venv/for-work: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[associations,cluster,print,rl,dev]"
	@echo done > $@

node_modules/.package-lock.json: package-lock.json
	@npm --version > /dev/null 2>&1 || { echo "The checks and tests need Node.js 20.19 or later, with npm: see https://nodejs.org. Playing does not."; exit 1; }
	npm ci --ignore-scripts --loglevel=error
