# Unit tests are cmocka programs under ASan and UBSan, one for each tests/unit/*_test.c.
# End-to-end tests are pytest files that start the real programs on loopback.

TEST_PACKAGES := libcmocka-dev python3-pytest python3-pytest-xdist iproute2 time libfaketime
PYTHON := /usr/bin/python3 -B

# Each test has a server and ports of its own, and mostly waits for it.
PYTEST_SIDE_BY_SIDE := $(PYTHON) -m pytest -v -p no:cacheprovider -n 3

UNIT_TESTS := $(patsubst tests/unit/%.c,build/tests/%,$(wildcard tests/unit/*_test.c))

build/tests/%_test: build/sanitize/tests/unit/%_test.o $(addprefix build/sanitize/,$(LAYERS))
	$(call link,$(SANITIZE) -lcmocka $(SERVER_LIBRARIES))

# The simulated network would take the place of what this one tests.
build/tests/enet_plumbing_test: $(addprefix build/sanitize/,tests/unit/enet_plumbing_test.o libserver.a libcommon.a)
	$(call link,$(SANITIZE) -lcmocka $(SERVER_LIBRARIES))

# Those of the view and the app, in tests/client, need its packages as well.
APP_TESTS := $(patsubst tests/client/%.c,build/tests/%,$(wildcard tests/client/*_test.c))
APP_TEST_PARTS := $(filter-out %_test.c,$(wildcard tests/client/*.c))

$(APP_TESTS): build/tests/%: build/sanitize/tests/client/%.o $(call objects_of,sanitize,$(APP_TEST_PARTS)) \
                             $(addprefix build/sanitize/,libapp.a $(LAYERS))
	$(call link,$(SANITIZE) -lcmocka $(APP_LIBRARIES) $(SERVER_LIBRARIES))

APP_TESTS += build/tests/fuzz_test

# `make run-road_test` builds and runs one.
run-%_test: build/tests/%_test
	@$<

.PHONY: test test-unit test-app test-e2e

test: ## run the unit and end-to-end tests
	@failed=0; for part in unit app e2e; do $(MAKE) test-$$part || failed=1; done; exit $$failed

test-unit: ## run the unit tests, under ASan and UBSan
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) $(UNIT_TESTS)
	@$(MAKE) -s $(IN_PARALLEL) --keep-going $(UNIT_TESTS:build/tests/%=run-%)

test-app: ## run the unit tests of the view, the sound and the menus, which need no GL
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES) $(APP_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) $(APP_TESTS)
	@$(MAKE) -s $(IN_PARALLEL) --keep-going $(APP_TESTS:build/tests/%=run-%)

# Unpacked and not installed, since installing it would start a web server on this machine.
NGINX := build/nginx/usr/sbin/nginx
NGINX_APT := apt-get -qq -o Dir::State::Lists=$(CURDIR)/build/nginx/lists -o Dir::Cache=$(CURDIR)/build/nginx/cache
$(NGINX):
	@mkdir -p build/nginx/lists/partial build/nginx/cache
	@cd build/nginx && $(NGINX_APT) update && $(NGINX_APT) download nginx && dpkg-deb -x nginx_*.deb . && rm -r lists cache

test-e2e: headless $(NGINX) ## run the end-to-end tests
	@deploy/install-packages $(TEST_PACKAGES)
	@$(PYTEST_SIDE_BY_SIDE) tests/e2e
