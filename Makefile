# For working on Hedgerow. Needs Python 3.11 or later and a C compiler.
# Everything else goes into $(VENV).
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile
KERNELS := $(shell grep -rlx 'import cython' src --include='*.py') $(wildcard src/hedgerow/engine/*.pxd)
SANITIZED := build/sanitized
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
export PYTHONUTF8 := 1
# The tests already use every core, and the idle threads of OpenBLAS spin.
test test-thorough: export OPENBLAS_NUM_THREADS := 1

.PRECIOUS: $(VENV)/has-%
.PHONY: demo serve test test-thorough test-x86 lint bench derived pictures sanitize test-firefox

demo: $(VENV)/built
	$(BIN)/hedgerow generate 19x10 --solution

serve: $(VENV)/built $(VENV)/has-maker
	$(BIN)/hedgerow serve

test: $(VENV)/built $(VENV)/has-test
	$(PYTEST) -m "not thorough"

test-thorough: $(VENV)/built $(VENV)/has-test
	$(PYTEST) -m thorough

test-x86: $(VENV)/built
	$(INSTALL) ziglang
	$(BIN)/python -m tools.on_x86

# Later Playwrights send commands that Firefox ESR does not know.
test-firefox: $(VENV)/built $(VENV)/has-test
	$(INSTALL) --upgrade --target build/firefox playwright==1.58.0
	IN_FIREFOX=1 PYTHONPATH=build/firefox $(BIN)/pytest --numprocesses 2 -m "not chromium" \
		tests/web/test_page.py tests/web/test_hands.py tests/web/test_saved_page.py

lint: $(VENV)/built $(VENV)/has-test $(VENV)/has-lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci
	node tools/old-safari.mjs
	$(BIN)/check-jsonschema --builtin-schema vendor.github-workflows .github/workflows/*.yml
	$(BIN)/zizmor --offline --quiet .github/workflows

bench: $(VENV)/built $(VENV)/has-test $(VENV)/has-peers
	$(BIN)/python -m benchmarks $(ONLY)

derived: $(VENV)/built $(VENV)/has-test
	$(BIN)/python -m tools.derive

pictures: $(VENV)/built $(VENV)/has-test
	$(BIN)/python -m tools.pictures

# The kernels under AddressSanitizer and UBSan, threads included. Needs GCC on Linux.
sanitize: $(VENV)/built $(VENV)/has-test
	CFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all" \
		$(BIN)/python setup.py --quiet build --build-base $(SANITIZED) --build-lib $(SANITIZED)/lib
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
		ASAN_OPTIONS=detect_leaks=0 PYTHONPATH=$(SANITIZED)/lib \
		$(BIN)/pytest --capture=sys --quiet -m "kernels and not browser"

$(VENV)/ready:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) 'pip>=25.1'
	touch $@

$(VENV)/has-%: pyproject.toml $(VENV)/ready
	$(INSTALL) --group $*
	touch $@

$(VENV)/built: $(KERNELS) setup.py $(VENV)/has-build
	$(INSTALL) --no-build-isolation --editable .
	$(BIN)/python -m compileall -q src
	touch $@

# Daedalus assumes a signed char, and does not declare that it needs Cython to build.
$(VENV)/has-peers: $(VENV)/has-build
	CFLAGS="-O2 -fsigned-char" CXXFLAGS="-O2 -fsigned-char" $(INSTALL) --no-build-isolation pydaedalus
	$(INSTALL) --group peers
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
