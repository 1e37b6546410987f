# Each target makes the virtual environment that it needs, from Python 3.11 or later and pip.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
GAME ?= couch-skeletons
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock
IS_NEW := import sys; print(sys.version_info >= (3, 11))
TOO_OLD := tablekit needs Python 3.11 or later, not %d.%d. Name a newer one: make PYTHON=python3.13
USABLE := $(if $(wildcard .venv/pyvenv.cfg),$(shell $(BIN)/python -c "$(IS_NEW)" 2>&1))

.PHONY: play test lint benchmark lock afresh
.DELETE_ON_ERROR:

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

benchmark: .venv/for-work node_modules/.package-lock.json
	$(BIN)/python -m benchmarks $(ARGS)

# Pins what pyproject.toml has gained, for every system and Python. ARGS=--upgrade renews every pin.
lock: .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.lock $(ARGS)

# An environment whose Python is too old, or has gone, is made again.
.venv/pyvenv.cfg: $(if $(filter True,$(USABLE)),,afresh)
	@$(PYTHON) -c "import sys; v = sys.version_info[:2]; v >= (3, 11) or sys.exit('$(TOO_OLD)' % v)"
	$(PYTHON) -m venv --clear .venv

.venv/for-work: EXTRAS := [associations,cluster,print,rl,dev]
.venv/for-play .venv/for-work: pyproject.toml requirements.lock .venv/pyvenv.cfg
	$(INSTALL) --editable ".$(EXTRAS)"
	@echo done > $@

node_modules/.package-lock.json: package-lock.json
	@npm --version > /dev/null 2>&1 || { echo "The checks and tests need Node.js 20.19 or later, with npm: see https://nodejs.org. Playing does not."; exit 1; }
	npm ci --ignore-scripts --loglevel=error
