LINT_PACKAGES := clang-format clang-tidy flake8 shellcheck

C_FILES := $(sort $(shell find common proto server client tests -name '*.[ch]'))
SHELL_SCRIPTS = $(shell grep -rlE '^\#!/bin/(ba)?sh' .ci deploy tests)

# How many steps the analyser follows from one function. Its own default, 225000, takes over ten minutes in all.
LINT_DEPTH ?= 50000
TIDY_FLAGS = $(LANGUAGE) $(WARNINGS) -Xclang -analyzer-config -Xclang max-nodes=$(LINT_DEPTH)

# A stamp for each file, redone when it or any header that it uses changes.
build/lint/%.tidy: %.c .clang-tidy | $(EMBEDDED)
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) -MM -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

.PHONY: lint lint-layers format

lint: lint-layers ## check the format and style of all code
	@deploy/install-packages $(BUILD_PACKAGES) $(APP_PACKAGES) $(GRAPHICS_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES)
	@clang-format --dry-run -Werror $(C_FILES)
	@$(MAKE) -s $(IN_PARALLEL) --keep-going $(patsubst %.c,build/lint/%.tidy,$(filter-out tests/xr/layer/% %.h,$(C_FILES)))
	@$(PYTHON) -m flake8 tests
	@shellcheck $(SHELL_SCRIPTS)
	@echo "lint: clean"

lint-layers: ## check that includes point down the layers, and make no cycle between folders
	@deploy/install-packages python3
	@$(PYTHON) tests/lint/check_layers.py .

format: ## format all C in place
	@deploy/install-packages clang-format
	@clang-format -i $(C_FILES)
