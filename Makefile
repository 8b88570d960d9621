# Every target sets up what it needs, inside this folder. It takes Python 3.11+, make and a C compiler.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check
RELEASE := b721e3c
PLATFORMS := linux windows
FOLDERS := api simcore analysis reports web cli
CYTHON := $(shell find simcore -name '*.pyx' -o -name '*.pxi')
PACKAGED := $(sort $(shell find $(FOLDERS) -type f \
	\( -name '*.py' -o -name '*.pyi' -o -name '*.toml' -o -name py.typed -o -path '*/templates/*' -o -path '*/presets/*' \)))
DECLARED := simcore/engine/declarations.py simcore/engine/refusals.py simcore/scenario/policy_settings.py \
	$(addprefix simcore/game/,actions.py limits.py rulings.py language/verbs.py language/words.py)
BUILD_INPUTS := pyproject.toml setup.py $(CYTHON) $(DECLARED) $(shell find simcore -name '*.h') build/packaged-files

.PHONY: report test lint bench reference referee sanitize wheels check-installs test-windows lower-bounds \
	install browser clean always
.DELETE_ON_ERROR:

## The whole balance study, as one page.
report: install
	$(BIN)/faceeater study --out results/study.html --overwrite

test: install browser
	$(BIN)/pytest -n auto --maxprocesses 8 --dist loadfile $(ARGS)

# cython-lint looks for pycodestyle on the PATH.
lint: install $(VENV)/extra-lint $(VENV)/extra-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@echo cython-lint; PATH="$(abspath $(BIN)):$$PATH" cython-lint $(CYTHON)
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy -p faceeater -p docs.generate

## The speed targets, measured on the build that `pip install` gives, beside the same of the release.
bench: $(VENV)/extra-bench build/plain/faceeater build/$(RELEASE)/faceeater
	PYTHONPATH="$(CURDIR)/build/plain" $(BIN)/python benchmarks/speed --release build/$(RELEASE) $(ARGS)

## docs/reference/, from the program's own records.
reference: install
	$(BIN)/python -m docs.generate

## The independent referee follows 100,000 varied games.
referee: install
	$(BIN)/python tests/referee/sweep.py --games 100000 $(ARGS)

## 100,000 varied games under AddressSanitizer and UBSan. Python is not built with them, so their
## runtime is loaded first, its allocator is bypassed, and what it never frees is not counted.
sanitize: $(VENV)/extra-test build/sanitized/faceeater
	PYTHONPATH="$(CURDIR)/build/sanitized" LD_PRELOAD="$$($(CC) -print-file-name=libasan.so)" \
	PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1 \
	$(BIN)/python tests/sanitize.py $(ARGS)

## An sdist, and wheels for Linux and Windows, in dist/. For one wheel: make wheels PLATFORMS=linux
wheels: $(VENV)/extra-wheels
	@PYTHON=$(BIN)/python bash wheels/build.sh $(PLATFORMS)

## Each of those, and the last commit by its git URL, installed afresh and used. Windows is played by Wine.
check-installs: wheels
	PYTHON=$(PYTHON) bash tests/installs.sh $(PLATFORMS) sdist git

## The tests, on the Windows wheel under Wine.
test-windows: PLATFORMS := windows
test-windows: wheels
	bash tests/windows.sh $(ARGS)

## The tests, with the oldest version that pyproject.toml allows of each library and build tool.
lower-bounds: LOWEST := build/lowest
lower-bounds: browser
	$(PYTHON) -m venv --clear $(LOWEST)
	@$(LOWEST)/bin/python -c 'import tomllib; all = tomllib.load(open("pyproject.toml", "rb")); \
	print(*all["build-system"]["requires"], *all["project"]["dependencies"], \
	*all["project"]["optional-dependencies"]["test"], sep="\n")' | sed 's/>=/==/' > $(LOWEST)/pins
	$(LOWEST)/bin/pip install --quiet --requirement $(LOWEST)/pins wheel
	@printf '[build]\nbuild_base = $(LOWEST)/objects\n' > $(LOWEST)/setup.cfg
	DIST_EXTRA_CONFIG=$(LOWEST)/setup.cfg $(LOWEST)/bin/pip install --quiet --no-deps --no-build-isolation .
	$(LOWEST)/bin/pytest -n auto --maxprocesses 8 --dist loadfile $(ARGS)

install: build/editable

# The system's, or else one that is fetched into build/.
browser: $(VENV)/extra-test
	@$(BIN)/python tests/find_browser.py

clean:
	rm -rf $(VENV) build dist *.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find simcore \( -name '_*.c' -o -name '_*.so' \) -delete
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

$(VENV)/created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
	sys.exit("This needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	@echo '#include <Python.h>' | $(CC) -E -I"$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')" - \
	>/dev/null || { echo "This needs a C compiler and Python's headers. On Debian: apt-get install gcc python3-dev"; exit 1; }
	$(PYTHON) -m venv --clear $(VENV)
	@touch $@

# Reading the lists from pyproject.toml spares a build of the engines for each extra.
$(VENV)/extra-%: pyproject.toml $(VENV)/created
	@echo "Installing the libraries for '$*'"
	@$(BIN)/python -c 'import tomllib; project = tomllib.load(open("$<", "rb"))["project"]; \
	print(*project["dependencies"], *project["optional-dependencies"].get("$*", ()), sep="\n")' > $@
	@$(PIP) install --quiet --requirement $@

# A strict editable install links each file, so a new or deleted file calls for a new install.
# This list is rewritten only when it differs.
build/packaged-files: always
	@mkdir -p build; echo $(PACKAGED) | cmp -s - $@ || echo $(PACKAGED) > $@

build/editable: $(BUILD_INPUTS) $(VENV)/extra-faceeater
	@echo "Compiling the engines, which takes about a minute"
	@$(PIP) install --quiet --no-deps --editable . --config-settings editable_mode=strict
	@touch $@

# From the git history.
build/$(RELEASE)/faceeater: $(VENV)/created
	@echo "Compiling the release"
	@rm -rf $(@D); mkdir -p $(@D)/source; git archive $(RELEASE) | tar -x -C $(@D)/source
	@$(PIP) install --quiet --no-deps --target $(@D) ./$(@D)/source
	@touch $@

# Whole copies of the package. Each is compiled in its own folder, so that no object file is shared.
# Python's own -fwrapv would hide signed overflow from UBSan.
build/sanitized/faceeater: export FACEEATER_CFLAGS := -O1 -g -fstrict-overflow -fno-wrapv \
	-fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
build/%/faceeater: $(BUILD_INPUTS) $(PACKAGED) Makefile $(VENV)/created
	@echo "Compiling the $* build"
	@rm -rf $(@D); mkdir -p $(@D); printf '[build]\nbuild_base = $(@D)/objects\n' > $(@D)/setup.cfg
	@DIST_EXTRA_CONFIG=$(@D)/setup.cfg $(PIP) install --quiet --no-deps --target $(@D) .
	@touch $@
