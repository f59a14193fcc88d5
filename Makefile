PYTHON ?= python3
BIN := .venv/bin
PAGE_TOOLS := node_modules/.package-lock.json
HAS_NPM := $(shell command -v npm)
SLOW_TESTS ?= slow
TRIPLES := x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-apple-darwin arm64-apple-darwin x86_64-pc-windows-msvc

PIP_INSTALL := $(BIN)/python -m pip install --quiet --no-compile --editable
# pip would make bytecode on one core, and of the packages' own tests too.
MAKE_BYTECODE := $(BIN)/python -m compileall -qq -j 0 -x '/(tests?|mypyc?)/' .venv/lib || true
PYTEST := $(BIN)/pytest --numprocesses 2 --dist worksteal
SIDE_BY_SIDE := --no-print-directory --silent --jobs 2

.PHONY: run test test-slow lint program wheels

run: .venv/.program input.txt
	$(BIN)/ferz batch

# Without npm there is no axe-core, and the tests that need it are skipped.
test:
	@$(MAKE) $(SIDE_BY_SIDE) .venv/.test-tools $(if $(HAS_NPM),$(PAGE_TOOLS))
	$(PYTEST) -m "not slow"

test-slow: .venv/.test-tools
	$(PYTEST) -m "$(SLOW_TESTS)"

lint:
	@$(MAKE) $(SIDE_BY_SIDE) .venv/.tools $(PAGE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

program:
	$(PYTHON) program_build/build.py

wheels: $(addprefix wheel-,$(TRIPLES))

wheel-%: | $(BIN)/python
	FERZ_BUILD_TRIPLE=$* $(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

input.txt:
	echo 8 > $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Most of what is installed is never imported, so Python compiles just the rest, as it comes to it.
.venv/.program: pyproject.toml | $(BIN)/python
	$(PIP_INSTALL) ".[compile]"
	touch $@

.venv/.test-tools: pyproject.toml | $(BIN)/python
	$(PIP_INSTALL) ".[test]"
	$(MAKE_BYTECODE)
	touch $@ .venv/.program

.venv/.tools: pyproject.toml | $(BIN)/python
	$(PIP_INSTALL) ".[test,lint]"
	$(MAKE_BYTECODE)
	touch $@ .venv/.test-tools .venv/.program

$(PAGE_TOOLS): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --loglevel error
	touch $@
