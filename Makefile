# `make run` and `make test` need only Python 3.11+ and a C++20 compiler.
PYTHON ?= python3
SOURCES := pyproject.toml CMakeLists.txt $(shell find cpp python -type f ! -name '*.pyc' ! -name '*.so')
CPP_FILES := $(shell find cpp tests/core -name '*.[ch]pp')
RUN := .venv-run/bin
DEV := .venv/bin
CMAKE := PATH="$(CURDIR)/$(DEV):$$PATH" cmake
# Only in CI: a newer compiler's new warning should not fail a user's tests.
WERROR := $(if $(CI),ON,OFF)

.PHONY: run test test-core test-python lint sanitize package wheel site test-site portable bench clean

run: .venv-run/installed
	$(RUN)/castle solve --deal 7

test: .venv/installed
	$(MAKE) --jobs 2 --keep-going --no-print-directory test-core test-python

test-core: .venv/installed
	build/dev/core_tests >build/dev/tests.log || { cat build/dev/tests.log; exit 1; }
	@echo; echo "The core's tests: $$(tail -n 1 build/dev/tests.log)"

test-python: .venv/installed
	$(DEV)/pytest --numprocesses 2 --dist worksteal

lint: .venv/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/mypy --platform win32
	$(DEV)/clang-format --dry-run --Werror $(CPP_FILES)

sanitize: .venv/installed
	$(CMAKE) -S . -B build/address -G Ninja -DCASTLE_SANITIZE=address,undefined
	$(CMAKE) --build build/address
	CASTLE_EFFORT=0.15 ASAN_OPTIONS=allocator_may_return_null=1 build/address/core_tests
	$(CMAKE) -S . -B build/thread -G Ninja -DCASTLE_SANITIZE=thread -DCASTLE_TEST_FILES=pool.cpp
	$(CMAKE) --build build/thread
	build/thread/core_tests

# Installs from the sdist, and runs that copy away from the checkout.
package: .venv/installed
	rm -rf build/package
	$(DEV)/python -m build --sdist --outdir build/package
	$(PYTHON) -m venv build/package/venv
	build/package/venv/bin/pip install --quiet build/package/*.tar.gz
	cd build/package && venv/bin/castle solve --deal 7 --json

wheel:
	PYTHON="$(PYTHON)" tools/wheel.sh

site:
	PYTHON="$(PYTHON)" tools/site.sh

test-site: site .venv/installed
	$(DEV)/pytest tests/web/browser/site

portable:
	PYTHON="$(PYTHON)" tools/port.sh $(TARGETS)

bench: .venv/installed
	$(DEV)/pytest bench
	$(DEV)/python bench/calls.py
	$(DEV)/python bench/speed.py

clean:
	rm -rf .venv .venv-run build dist

.venv-run/installed: $(SOURCES)
	$(PYTHON) -m venv .venv-run
	$(RUN)/pip install --quiet .
	touch $@

# One build of the core serves the module and the core's tests.
.venv/installed: $(SOURCES) $(CPP_FILES)
	$(PYTHON) -m venv .venv
	$(DEV)/pip install --quiet --no-compile ".[dev]" --config-settings=build-dir=build/dev \
		--config-settings=cmake.define.CASTLE_TESTS=ON \
		--config-settings=cmake.define.CASTLE_WERROR=$(WERROR)
	touch $@
