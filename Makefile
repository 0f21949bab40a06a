PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-installing test-browsers test-containers test-kubernetes test-faults lint bench lock

run: .venv/.run
	@exec $(BIN)/lettrine run $(ARGS)

# The tests start hundreds of processes, which must not each compile the source.
# Three workers fill two cores, since a test often waits. tests/support/scheduling.py deals out the tests.
test: .venv/.dev
	sh scripts/browser.sh
	$(BIN)/python -m compileall -q services shared
	$(BIN)/python -m lettrine.lexicons.prepare
	$(BIN)/pytest --numprocesses 3 --dist loadgroup --no-loadscope-reorder $(ARGS)

# It installs the wheel and the repository in a new environment, and plays on each.
test-installing: .venv/.dev
	$(BIN)/pytest tests/installing $(ARGS)

# Firefox and WebKit. ARGS="--basetemp DIR" leaves the screenshots in DIR, which is emptied first.
test-browsers: .venv/.dev
	sh scripts/other_browsers.sh
	tools="$$($(BIN)/python scripts/tool.py geckodriver)" && PATH="$$tools:$$PATH" \
		xvfb-run --auto-servernum --server-args "-screen 0 1400x1000x24" \
		$(BIN)/pytest tests/other_browsers --timeout 600 $(ARGS)

# These three need a Docker engine. The first run builds their images.
test-containers: .venv/.dev
	$(BIN)/pytest tests/deploy tests/containers --timeout 1800 $(ARGS)

# The Helm chart on a cluster of one node, which runs in a container. It needs Linux.
test-kubernetes: .venv/.dev
	$(BIN)/pytest tests/kubernetes --timeout 1800 --capture no $(ARGS)

# ARGS="--seed 7 --faults 50 --turns 5000" changes the run.
test-faults: .venv/.dev
	$(BIN)/pytest tests/faults --timeout 7200 --capture no $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	tools="$$($(BIN)/python scripts/tool.py web-checkers)" && export PATH="$$tools:$$PATH" CONDA_PREFIX="$$tools/.." && \
		biome ci && tsc -p tsconfig.json

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(ARGS)

# After a change to the dependencies in pyproject.toml. ARGS=--upgrade takes the newest versions.
COMPILE := $(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --python-version 3.11
lock: .venv/.dev
	$(COMPILE) $(ARGS) pyproject.toml --group build -o requirements/run.txt
	$(COMPILE) $(ARGS) --group dev -c requirements/run.txt -o requirements/dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Lettrine needs Python 3.11 or later: set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements/run.txt | $(BIN)/pip
	@echo "Installing Lettrine in .venv..."
	@$(BIN)/pip install --quiet --require-hashes -r requirements/run.txt
	@$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	@echo "Compiling the engine..."
	@$(BIN)/python -c 'from lettrine.engine.prepare import warm_up; warm_up()'
	@echo "Indexing the words and their senses..."
	@$(BIN)/python -m lettrine.lexicons.prepare
	@touch $@

.venv/.dev: .venv/.run requirements/dev.txt
	@echo "Installing the development tools in .venv..."
	@$(BIN)/pip install --quiet --require-hashes -r requirements/dev.txt
	@touch $@
