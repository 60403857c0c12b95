build/soak/soak_test: build/release/tests/soak/soak_test.o $(addprefix build/release/,$(LAYERS))
	$(call link,$(CFLAGS) -lcmocka $(SERVER_LIBRARIES))

.PHONY: test-soak

test-soak: ## play two hours on simulated bad Wi-Fi, in virtual time
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) build/soak/soak_test
	@build/soak/soak_test
