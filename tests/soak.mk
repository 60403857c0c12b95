build/soak/soak_test: build/release/tests/soak/soak_test.o $(addprefix build/release/,$(LAYERS))
	$(call link,$(CFLAGS) -lcmocka $(SERVER_LIBRARIES))

.PHONY: test-soak

test-soak: ## play two hours on simulated bad Wi-Fi, in virtual time
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) build/soak/soak_test
	@build/soak/soak_test

$(eval $(call variant,threads,-O1 $$(DEBUG_INFO) -fsanitize=thread))

build/threads/chicane: $(addprefix build/threads/,server/cli/main.o libserver.a libproto.a libcommon.a)
	$(call link,-fsanitize=thread $(SERVER_LIBRARIES))

SEASON = SHARED=$(SHARED) $(PYTHON) -m pytest -v -s -p no:cacheprovider tests/soak

.PHONY: soak test-threads

soak: headless ## play every game for an hour through the lossy relay; SOAK_SECONDS=900 for less
	@deploy/install-packages $(TEST_PACKAGES)
	@$(SEASON)

test-threads: headless ## play every game for half a minute, with the server under ThreadSanitizer
	@deploy/install-packages $(TEST_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) build/threads/chicane
	@cp build/bin/chicane-bot build/threads
	@SOAK_SECONDS=30 SOAK_PROGRAMS=build/threads $(SEASON)
