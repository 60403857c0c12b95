# The real window client, on an X server with no screen and Mesa's software renderer.

WINDOW_TEST_PACKAGES := xvfb xdotool libgl1-mesa-dri libglx-mesa0 libegl-mesa0 python3-pil

CONTROLS_TEST_PARTS := tests/window/controls_test.o client/platform/desktop/controls.o \
                       client/app/input/held_keys.o libcommon.a

build/tests/controls_test: $(addprefix build/sanitize/,$(CONTROLS_TEST_PARTS))
	$(call link,$(SANITIZE) -lcmocka -lSDL2 -lm)

.PHONY: test-window

test-window: headless client ## work chicane-client with real key and mouse events, under Xvfb
	@deploy/install-packages $(TEST_PACKAGES) $(WINDOW_TEST_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) run-controls_test
	@$(PYTHON) -m pytest -v -p no:cacheprovider tests/window
