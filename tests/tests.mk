# Unit tests are cmocka programs under ASan and UBSan, one for each tests/unit/*_test.c.
# End-to-end tests are pytest files that start the real programs on loopback.

TEST_PACKAGES := libcmocka-dev python3-pytest
PYTHON := /usr/bin/python3 -B

UNIT_TESTS := $(patsubst tests/unit/%.c,build/tests/%,$(wildcard tests/unit/*_test.c))

build/tests/%_test: build/sanitize/tests/unit/%_test.o $(addprefix build/sanitize/,$(LAYERS))
	$(call link,$(SANITIZE) -lcmocka $(SERVER_LIBRARIES))

# `make run-road_test` builds and runs one.
run-%_test: build/tests/%_test
	@$<

.PHONY: test test-unit test-e2e

test: ## run the unit and end-to-end tests
	@$(MAKE) test-unit; unit=$$?; $(MAKE) test-e2e && exit $$unit

test-unit: ## run the unit tests, under ASan and UBSan
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) $(UNIT_TESTS)
	@$(MAKE) -s $(IN_PARALLEL) --keep-going $(UNIT_TESTS:build/tests/%=run-%)

test-e2e: headless ## run the end-to-end tests
	@deploy/install-packages $(TEST_PACKAGES)
	@$(PYTHON) -m pytest -v -p no:cacheprovider tests/e2e
