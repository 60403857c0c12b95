# The real window client, on an X server with no screen and Mesa's software renderer.

WINDOW_TEST_PACKAGES := xvfb xdotool libgl1-mesa-dri libglx-mesa0 libegl-mesa0 python3-pil

.PHONY: test-window

test-window: headless client ## work chicane-client with real key and mouse events, under Xvfb
	@deploy/install-packages $(TEST_PACKAGES) $(WINDOW_TEST_PACKAGES)
	@$(PYTHON) -m pytest -v -p no:cacheprovider tests/window
