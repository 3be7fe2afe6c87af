# Every target makes its own virtual environment first.
PYTHON ?= python3
BIN := .venv/bin
# The tests start hundreds of processes, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

# Three workers suit two cores, since many tests wait on a server.
PYTEST := $(BIN)/pytest -n 3 --dist worksteal
WEB := clients/web
TYPED_EXAMPLES := $(addprefix examples/,poker/poker impostor/impostor liars-dice/liars_dice.py challenges.py)

.PHONY: run play test test-slow lint schema web web-check

run: .venv/.run  ## Start the server and its bots. Flags go in ARGS: make run ARGS=--lan
	@exec $(BIN)/playhall serve $(ARGS)

play: .venv/.run  ## Open the terminal client
	@exec $(BIN)/playhall play $(ARGS)

test: .venv/.dev
	$(PYTEST) $(ARGS)

test-slow: .venv/.torch  ## The longest tests, such as installing the last commit elsewhere
	$(PYTEST) -m slow $(ARGS)

lint: .venv/.torch
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy $(TYPED_EXAMPLES)
	$(BIN)/lint-imports

schema: .venv/.run  ## Write the JSON Schema again after a change to the protocol
	$(BIN)/python -m playhall.commands.schema > docs/protocol.schema.json

web: schema $(WEB)/node_modules  ## Build the committed bundle again; needs Node
	npm --prefix $(WEB) run build

web-check: web  ## Lint the web client, and fail if what is committed is out of date
	npm --prefix $(WEB) run check
	@git status --porcelain -- docs/protocol.schema.json $(WEB)/src/protocol.ts \
		clients/playhall_clients/web | (! grep .) || (echo "Run make web, and commit."; exit 1)

$(WEB)/node_modules: $(WEB)/package-lock.json
	npm --prefix $(WEB) ci --no-audit --no-fund
	@touch $@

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

# Apart, since torch is 3 GB on Linux and has no wheel for an Intel Mac. `make test` skips the
# tests of training without it.
.venv/.torch: .venv/.dev
	@echo "Installing torch into .venv"
	@$(BIN)/pip install --quiet 'torch==2.13.0' 'sb3-contrib>=2.7'
	@touch $@
