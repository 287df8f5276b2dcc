PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12
TSC := npx --yes --package typescript@7.1.2 tsc
export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: run demo test test-install lint lint-page format bench chaos screenshots translations

run: .venv/.run
	@$(BIN)/python -m bot

demo: .venv/.run
	@$(BIN)/python -m bot demo $(ARGS)

test: .venv/.dev
	$(BIN)/python -m pytest -n 3 $(ARGS)

test-install: .venv/.run
	sh tests/install.sh

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page:
	$(BIOME) check --error-on-warnings $(ARGS)
	$(TSC) --project jsconfig.json

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/.dev
	$(BIN)/python -m tools.bench $(ARGS)

chaos: .venv/.dev
	$(BIN)/python -m tools.chaos $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tools.screenshots

translations: .venv/.run
	$(BIN)/python -m tools.translations

.venv/.run: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one, as in: make run PYTHON=python3.13")'
	@echo "Installing into .venv (once) ..." >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet -c requirements.txt -e .
# A 32-bit Raspberry Pi may call itself aarch64, so only trying tells whether there is a wheel.
	@$(BIN)/python -m pip install --quiet -c requirements.txt greenlet psycopg psycopg-binary psycopg-pool || \
		echo "PostgreSQL's driver could not be installed. SQLite, the default, does not need it." >&2
	@touch $@

.venv/.dev: .venv/.run
	@$(BIN)/python -m pip install --quiet -c requirements.txt -e '.[dev,postgres]'
	@touch $@
