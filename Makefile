# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: run demo test lint bench docs messages lock
run: .venv/has-bot
	@$(BIN)/python bot.py

demo: .venv/has-demo
	@$(BIN)/python bot.py demo

test: .venv/has-test
	$(BIN)/python -m pytest -n auto

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench .venv/has-test
	$(BIN)/python -m tests.benchmarks.engine_speed
	$(BIN)/python -m tests.benchmarks.worst_hands
	$(BIN)/python -m tests.benchmarks.long_messages
	$(BIN)/python -m tests.benchmarks.players
	$(BIN)/python -m tests.benchmarks.commands
	$(BIN)/python -m tests.benchmarks.club
	$(BIN)/python -m tests.benchmarks.coach
	$(BIN)/python -m tests.benchmarks.load

docs: .venv/has-bot
	$(BIN)/python -m tests.support.doc_tables

messages: .venv/has-bot
	$(BIN)/python -m tests.support.messages

lock: .venv/has-lock
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade --quiet \
		--custom-compile-command "make lock" --output-file requirements.lock

.venv/has-bot: requirements.txt requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/has-%: .venv/has-bot
	$(INSTALL) --editable ".[$*]"
	@touch $@
