# The spectator page: the client core, view and renderer as WebAssembly, and the files in page/.

WEB_PACKAGES := emscripten node-qrcode-generator libsodium-dev
WEB := client/platform/web

# Debian's Emscripten needs Debian's Node modules, whichever Node is installed.
EMCC := NODE_PATH=/usr/share/nodejs emcc

# Only the host's portable headers may be seen, and not its C library's.
WEB_HEADERS := $(addprefix build/web/include/,stb sodium sodium.h cjson)
$(WEB_HEADERS): build/web/include/%:
	@mkdir -p $(@D) && ln -sfn /usr/include/$* $@

# The command that emcc runs. Starting emcc itself for each file would cost more than compiling it.
build/web/compiler:
	@mkdir -p $(@D)
	@$(EMCC) -v -I. -c common/base/hash.c -o /dev/null 2>&1 | sed -nE 's/^ "?([^" ]+)"?( -target .*) -v .*/\1\2/p' >$@ && test -s $@

build/web/%.o: %.c Makefile | build/web/compiler $(WEB_HEADERS)
	@mkdir -p $(@D)
	@echo "  cc   $< (web)"
	@$$(cat build/web/compiler) $(LANGUAGE) $(WARNINGS) -O2 -isystem build/web/include -MMD -MP -c $< -o $@

build/web/client/view/draw/font_files.o: $(EMBEDDED_FONTS)
build/web/client/render/shaders.o: $(EMBEDDED_SHADERS)

# No sockets, files or scans, and none of the app's menus.
WEB_LEFT_OUT := common/import/% common/json/% common/base/flags.c proto/net/enet_endpoint.c client/render/picture.c \
                client/render/stb_image_write.c client/app/app.c client/app/describe.c client/app/state/% client/app/menus/%
WEB_SOURCES := $(filter-out $(WEB_LEFT_OUT),$(call sources_in,common proto \
                   $(addprefix client/,core net/web_dialer.c view render sound app)))
WEB_OBJECTS := $(call objects_of,web,$(WEB_SOURCES))

build/web/libengine.a: $(WEB_OBJECTS)
	@rm -f $@ && emar rcs $@ $^

# What libsodium's stand-in lacks is only for keys, and ends the program if a page ever reaches it.
build/web/keyed.js: build/web/libengine.a
	@emnm -uj $< | sort -u | sed -nE \
	    's/^(crypto|randombytes|sodium)_.*/mergeInto(LibraryManager.library, { &: function () { abort("&"); } });/p' >$@

# Linking at -O1 leaves out Binaryen's optimiser, which takes longer than all the rest.
WEB_SETTINGS := MODULARIZE EXPORT_ES6 ENVIRONMENT=web FILESYSTEM=0 DYNAMIC_EXECUTION=0 ALLOW_MEMORY_GROWTH \
                MAXIMUM_MEMORY=1GB MIN_WEBGL_VERSION=2 MAX_WEBGL_VERSION=2 WASM_BIGINT TOTAL_STACK=2MB \
                EXPORTED_RUNTIME_METHODS=GL,UTF8ToString

$(PAGES)/watch/compiled.js $(PAGES)/watch/compiled.wasm &: $(call objects_of,web,$(call sources_in,$(WEB))) \
                                                           build/web/libengine.a build/web/keyed.js
	@mkdir -p $(@D)
	@echo "  link $(@D)/compiled.wasm"
	@$(EMCC) -O1 -g0 --no-entry $(WEB_SETTINGS:%=-s%) $(filter-out %.js,$^) --js-library build/web/keyed.js \
	    -o $(@D)/compiled.js

$(PAGES)/watch/%: $(WEB)/page/%
	$(copy_page)
$(PAGES)/common/web/qrcode.js: /usr/share/javascript/qrcode-generator/qrcode.js
	$(copy_page)
$(PAGES)/watch/rounded.ttf: $(ROUNDED_FONT)
	$(copy_page)

WATCH_FILES := $(patsubst $(WEB)/page/%,%,$(call page_files,$(WEB)/page)) compiled.js compiled.wasm rounded.ttf
WATCH_PAGES := $(call with_gzip,$(WATCH_FILES:%=$(PAGES)/watch/%) $(PAGES)/common/web/qrcode.js) $(SHARED_PAGES)

.PHONY: watch

watch: ## build the spectator page, with Emscripten
	@deploy/install-packages $(BUILD_PACKAGES) $(APP_PACKAGES) $(WEB_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) $(WATCH_PAGES)
