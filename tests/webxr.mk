# /play in a headset, on Meta's emulator in Chromium.

WEBXR_TESTS = $(wildcard tests/browser/webxr/*$(ONLY)*.test.js)

build/tests/print_scene: $(addprefix build/release/,tests/xr/print_scene/main.o libproto.a libcommon.a)
	$(call link,$(CFLAGS) $(CLIENT_LIBRARIES))

.PHONY: test-webxr

# `make test-webxr ONLY=rooms` runs the files with that in their names. Two at a time: they mostly wait.
test-webxr: headless watch $(JS_TOOLS)/.made ## play in Meta's emulated Quest 3, in Chromium
	@deploy/install-packages python3 $(if $(CHROMIUM),,chromium fonts-dejavu-core)
	@$(MAKE) -s build/tests/print_scene
	@printf '%s\n' $(WEBXR_TESTS) | xargs -n 1 -P 2 sh -c 'log=$$(node --test-reporter=spec "$$0" 2>&1); code=$$?; \
	    printf "%s\n" "$$log"; exit $$code'
