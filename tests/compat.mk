# What each release stored and sent is kept in tests/compat/VERSION, and `make test` requires that it still works.

RELEASE_FOLDER = tests/compat/$(shell sed -n 's/.*CHICANE_VERSION "\(.*\)"/\1/p' common/base/version.h)

build/tests/record_exchange: build/sanitize/tests/compat/record_exchange.o $(addprefix build/sanitize/,$(LAYERS))
	$(call link,$(SANITIZE) -Xlinker --wrap=seal_wrap -lcmocka $(SERVER_LIBRARIES))

.PHONY: record-release

record-release: headless ## keep this version's formats as fixtures, before a release
	@deploy/install-packages $(TEST_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) build/tests/record_exchange
	@mkdir $(RELEASE_FOLDER)
	@build/tests/record_exchange >$(RELEASE_FOLDER)/exchange.bin
	@$(PYTHON) tests/compat/record_release.py $(RELEASE_FOLDER)
