PYTHON ?= python3
export SPYHOP_HOME ?= $(CURDIR)/var

# Without cached bytecode, every process of a test run would compile all the source again.
unexport PYTHONDONTWRITEBYTECODE

PYTEST = .venv/bin/pytest -n logical --maxprocesses 8

.PHONY: run dev check test quick-test lint

run: .venv/installed
	@.venv/bin/spyhop serve $(ARGS)

dev: .venv/installed
	@.venv/bin/spyhop dev $(ARGS)

check: .venv/installed-lint
	@$(MAKE) --no-print-directory -j 2 lint quick-test

quick-test: .venv/installed
	$(PYTEST) -m 'not (in_browser or with_server or slow)' $(ARGS)

test: .venv/installed tests/clients/.venv/installed
	$(PYTEST) $(ARGS)

lint: .venv/installed-lint
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Spyhop needs Python 3.11 or newer: make PYTHON=python3.11")'
	@# Making it again with another Python would leave it with parts of both.
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[test]'
	@touch $@

.venv/installed-lint: .venv/installed
	.venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[lint]'
	@touch $@

tests/clients/.venv/installed: tests/clients/requirements.txt | .venv/installed
	.venv/bin/python -m venv --clear $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
