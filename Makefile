# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint bench docs messages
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
	$(BIN)/python -m tests.benchmarks.players
	$(BIN)/python -m tests.benchmarks.commands
	$(BIN)/python -m tests.benchmarks.load

docs: .venv/has-bot
	$(BIN)/python -m tests.support.doc_tables

messages: .venv/has-bot
	$(BIN)/python -m tests.support.messages

.venv/has-bot: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: .venv/has-bot
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
