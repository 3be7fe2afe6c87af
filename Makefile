# Every target makes its own virtual environment first.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run play test test-install lint schema

run: .venv/.run  ## Start the server and its bots. Flags go in ARGS: make run ARGS=--lan
	@exec $(BIN)/playhall serve $(ARGS)

play: .venv/.run  ## Open the terminal client
	@exec $(BIN)/playhall play $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

test-install: .venv/.dev  ## Install a wheel and the last commit elsewhere, and play there
	$(BIN)/pytest -m install $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

schema: .venv/.run  ## Write the JSON Schema again after a change to the protocol
	$(BIN)/python -m playhall_protocol.schema > docs/protocol.schema.json

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Playhall needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	@echo "Installing Playhall into .venv"
	@$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	@echo "Installing Playhall and its checks into .venv"
	@$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.run
