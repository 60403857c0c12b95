# The checks of /play and /watch. Those in browsers are in tests/browser, and need zbarimg to read a QR code and Poppler a PDF.

test-browser: $(if $(shell grep -lE '/watch|spectator.js|card.js' /dev/null $(BROWSER_TESTS)),watch-test-packages)
bench-watch bench-play: watch
bench-play: play-bench-packages

build/bench/play_bench: $(addprefix build/release/,tests/bench/play_bench.o tests/bench/figures.o \
                                                   tests/render/offscreen.o librender.a libapp.a $(LAYERS))
	$(call link,$(CFLAGS) -lcmocka -lEGL -lGLESv2 $(APP_LIBRARIES) $(SERVER_LIBRARIES))

build/tests/spectator_test: $(addprefix build/sanitize/,tests/web/spectator_test.o \
                                $(addprefix $(WEB)/,spectator.o report.o) libapp.a $(LAYERS))
	$(call link,$(SANITIZE) -lcmocka $(APP_LIBRARIES) $(SERVER_LIBRARIES))

# From the very objects that the page is linked from, and through the same optimisers.
build/web/determinism.js: $(call objects_of,web,$(DETERMINISM_SOURCES))
	@$(EMCC) $(WEB_LINK_FLAGS) -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sNODEJS_CATCH_EXIT=0 $^ -o $@

replay-in-wasm: build/web/determinism.js
	@printf '  %-16s' wasm && node $<

.PHONY: play-bench-packages watch-test-packages replay-in-wasm test-watch

watch-test-packages: watch
	@deploy/install-packages zbar-tools poppler-utils firefox-esr xvfb libgl1-mesa-dri libegl1 libgl1

play-bench-packages: $(JS_TOOLS)/.made
	@deploy/install-packages iproute2 chromium $(RENDER_TEST_PACKAGES)

test-watch: watch ## test the spectator page's C on the host, and the pinned hashes in WebAssembly
	@deploy/install-packages $(TEST_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) --keep-going run-spectator_test replay-in-wasm
