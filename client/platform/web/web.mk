# /play, /watch and /card: the client as one WebAssembly module, and the files in page/.

WEB_PACKAGES := emscripten esbuild node-qrcode-generator dpkg-dev xz-utils
WEB := client/platform/web

# Safari 15, the first with WebGL 2, has these instructions; SIMD would need 16.4.
WEB_FLAGS := -O2 -flto -mnontrapping-fptoint -msign-ext -mbulk-memory
# The link optimises the objects as one, and then runs Binaryen.
WEB_LINK_FLAGS := -O2 -g0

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

build/web/%.o: %.c Makefile $(WEB)/web.mk | build/web/compiler $(WEB_HEADERS)
	@mkdir -p $(@D)
	@echo "  cc   $< (web)"
	@$$(cat build/web/compiler) $(LANGUAGE) $(WARNINGS) $(WEB_FLAGS) -isystem build/web/include -MMD -MP -c $< -o $@

build/web/client/view/draw/font_files.o: $(EMBEDDED_FONTS)
build/web/client/render/shaders.o: $(EMBEDDED_SHADERS)

# No sockets or files.
WEB_LEFT_OUT := common/base/flags.c proto/net/enet_endpoint.c client/render/picture.c client/render/stb_image_write.c
WEB_SOURCES := $(filter-out $(WEB_LEFT_OUT),$(call sources_in,common proto \
                   $(addprefix client/,core net/web_dialer.c view render sound app platform/headset)))
WEB_OBJECTS := $(call objects_of,web,$(WEB_SOURCES))

build/web/libengine.a: $(WEB_OBJECTS)
	@rm -f $@ && emar rcs $@ $^

# Debian builds neither library for WebAssembly, so they come from its sources. These are the portable parts of
# libsodium that the seal needs, and that sodium_init names.
WEB_LIBRARY_SOURCES := build/web/sources
SODIUM := $(WEB_LIBRARY_SOURCES)/libsodium/src/libsodium
SODIUM_PARTS := sodium randombytes/randombytes.c crypto_verify crypto_aead/chacha20poly1305 crypto_generichash \
                crypto_onetimeauth crypto_stream/chacha20 crypto_stream/salsa20 crypto_core/salsa crypto_core/hsalsa20 \
                crypto_core/hchacha20 crypto_core/ed25519/ref10 crypto_scalarmult/crypto_scalarmult.c \
                crypto_scalarmult/curve25519 crypto_box/crypto_box.c crypto_box/curve25519xsalsa20poly1305 crypto_hash \
                crypto_secretbox/xsalsa20poly1305 crypto_stream/xsalsa20 crypto_pwhash/argon2

$(WEB_LIBRARY_SOURCES)/.made:
	@deploy/fetch-source $(@D) libsodium cjson
	@cp $(@D)/libsodium/builds/msvc/version.h $(SODIUM)/include/sodium && touch $@

build/web/liboutside.a: $(WEB_LIBRARY_SOURCES)/.made | build/web/compiler
	@echo "  cc   libsodium and cJSON (web)"
	@rm -rf $@ build/web/outside && mkdir build/web/outside && cd build/web/outside && \
	    $$(cat ../compiler) -O2 -w -DCONFIGURED=1 -DNATIVE_LITTLE_ENDIAN -I../../../$(SODIUM)/include/sodium -c \
	    $$(find $(SODIUM_PARTS:%=../../../$(SODIUM)/%) -name '*.c' | grep -vE 'sse|avx|xmm|dolbeau|sandy2x') \
	    ../../../$(<D)/cjson/cJSON.c
	@emar rcs $@ build/web/outside/*.o

# The C calls the script only for WebXR: each function that browser.h declares becomes a method's call.
build/web/imports.js: $(WEB)/xr/browser.h
	@mkdir -p $(@D)
	@sed -nE 's/^IMPORTED .* (browser_([a-z]+)_([a-z]+))\(.*/mergeInto(LibraryManager.library, \
	    { \1: function () { return Module["browser"].\2.\3(...arguments); } });/p' $< >$@

WEB_SETTINGS := MODULARIZE EXPORT_ES6 ENVIRONMENT=web FILESYSTEM=0 DYNAMIC_EXECUTION=0 ALLOW_MEMORY_GROWTH \
                MAXIMUM_MEMORY=1GB MIN_WEBGL_VERSION=2 MAX_WEBGL_VERSION=2 WASM_BIGINT TOTAL_STACK=2MB \
                EXPORTED_RUNTIME_METHODS=GL,UTF8ToString

$(PAGES)/engine/compiled.js $(PAGES)/engine/compiled.wasm &: $(call objects_of,web,$(call sources_in,$(WEB))) \
                                                             build/web/libengine.a build/web/liboutside.a \
                                                             build/web/imports.js
	@mkdir -p $(@D)
	@echo "  link $(@D)/compiled.wasm"
	@$(EMCC) $(WEB_LINK_FLAGS) --no-entry $(WEB_SETTINGS:%=-s%) $(filter-out %.js,$^) \
	    --js-library build/web/imports.js -o $(@D)/compiled.js

WEB_COPIES := $(patsubst $(WEB)/page/%,$(PAGES)/%,$(call page_files,$(WEB)/page))
$(WEB_COPIES): $(PAGES)/%: $(WEB)/page/%
	$(copy_page)
$(PAGES)/common/web/qrcode.js: /usr/share/javascript/qrcode-generator/qrcode.js
	$(copy_page)
$(PAGES)/engine/rounded.ttf: $(ROUNDED_FONT)
	$(copy_page)

WEB_FILES := $(WEB_COPIES) $(addprefix $(PAGES)/,engine/compiled.js engine/compiled.wasm engine/rounded.ttf common/web/qrcode.js)

# The player of a saved race is one file with everything in it. The links put the pages as deep as their imports expect.
SAVED_RACE := build/web/saved_race
$(PAGES)/card/player.html: $(WEB_FILES) $(SHARED_PAGES) $(WEB)/saved_race.sed
	@rm -rf $(SAVED_RACE) && mkdir -p $(SAVED_RACE)/$(WEB) && \
	    ln -sr $(PAGES) $(SAVED_RACE)/$(WEB)/page && ln -sr $(PAGES)/common $(SAVED_RACE)/common && cd $(SAVED_RACE) && \
	    esbuild $(addprefix $(WEB)/page/saved_race/,main.js style.css) --bundle --minify-whitespace --format=esm \
	        --preserve-symlinks --loader:.ttf=dataurl --log-level=warning --outdir=. && \
	    { echo '<style>'; cat style.css; echo '</style>'; } >style.html && \
	    { echo '<script id="race" type="application/json">"THE RACE GOES HERE"</script>'; \
	      echo '<script id="module" type="text/plain">'; base64 -w 0 $(WEB)/page/engine/compiled.wasm; \
	      echo '</script><script type="module">'; cat main.js; echo '</script></body>'; } >scripts.html
	@sed -f $(WEB)/saved_race.sed $(PAGES)/watch/index.html >$@

WATCH_PAGES := $(call with_gzip,$(WEB_FILES) $(PAGES)/card/player.html) $(SHARED_PAGES) $(PAGES)/engine/edition.txt

# An open page reloads itself when this has changed.
$(PAGES)/engine/edition.txt: $(WEB_FILES) $(SHARED_PAGES)
	@cat $(sort $^) | sha256sum | cut -c 1-16 >$@

.PHONY: watch

watch: ## build the pages /play, /watch and /card, with Emscripten
	@deploy/install-packages $(BUILD_PACKAGES) $(APP_PACKAGES) $(WEB_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) $(WATCH_PAGES)
