# What the view and the renderer embed, and the renderer's tests, which draw for real on Mesa with no display.

APP_PACKAGES += fonts-quicksand fonts-dejavu-core
ROUNDED_FONT ?= /usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf
FALLBACK_FONT ?= /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf

EMBEDDED_FONTS := build/generated/rounded_font.inc build/generated/fallback_font.inc
EMBEDDED_SHADERS := $(patsubst client/render/glsl/%,build/generated/%.inc,$(wildcard client/render/glsl/*))

# Any other build of client/view and client/render depends on this.
EMBEDDED := $(EMBEDDED_FONTS) $(EMBEDDED_SHADERS)

# A file as a C string.
define embed
@mkdir -p $(@D)
@od -An -v -tx1 -w1024 $< | sed 's/ /\\x/g; s/.*/"&"/' >$@ && test -s $@
endef

build/generated/rounded_font.inc: $(ROUNDED_FONT)
	$(embed)
build/generated/fallback_font.inc: $(FALLBACK_FONT)
	$(embed)
$(EMBEDDED_SHADERS): build/generated/%.inc: client/render/glsl/%
	$(embed)

$(foreach name,release sanitize,build/$(name)/client/view/draw/font_files.o): $(EMBEDDED_FONTS)
$(foreach name,release sanitize,build/$(name)/client/render/shaders.o): $(EMBEDDED_SHADERS)

RENDER_TEST_PACKAGES := libgles-dev libegl-dev libegl-mesa0 libgl1-mesa-dri
GRAPHICS_TEST_PARTS := tests/render/offscreen.o tests/client/staged_race.o tests/client/staged_city.o \
                       librender.a libapp.a $(LAYERS)

build/tests/renderer_test: $(addprefix build/sanitize/,tests/render/renderer_test.o $(GRAPHICS_TEST_PARTS))
	$(call link,$(SANITIZE) -lcmocka -lstb -lEGL -lGLESv2 $(CLIENT_LIBRARIES))

build/tests/real_scans: $(addprefix build/release/,tests/render/real_scans.o $(GRAPHICS_TEST_PARTS))
	$(call link,$(CFLAGS) -lcmocka -lEGL -lGLESv2 $(SERVER_LIBRARIES))

.PHONY: render-test-packages test-render test-multiview test-frame-budget

render-test-packages:
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES) $(APP_PACKAGES) $(RENDER_TEST_PACKAGES)

test-render: render-test-packages ## test the renderer's pixels, on Mesa with no display
	@$(MAKE) -s $(IN_PARALLEL) run-renderer_test

# The folder has no cmocka, so the program takes this machine's along.
test-multiview: render-test-packages ## test it again on Debian 13's Mesa, which has multiview; needs root
	@$(MAKE) -s $(IN_PARALLEL) build/tests/renderer_test
	@cp $$($(CC) -print-file-name=libcmocka.so.0) build/tests
	@deploy/debian13 env EXPECT_MULTIVIEW=1 MESA_EXTENSION_OVERRIDE=GL_OVR_multiview_multisampled_render_to_texture \
	    LSAN_OPTIONS=suppressions=tests/render/mesa_leaks.supp LD_LIBRARY_PATH=build/tests build/tests/renderer_test

test-frame-budget: render-test-packages ## count draw calls and triangles in the real scans in ../shared
	@$(MAKE) -s $(IN_PARALLEL) build/tests/real_scans
	@build/tests/real_scans $(foreach scan,$(wildcard $(SHARED)/rooms/scans/*.json),$(scan) $(subst /scans/,/cases/,$(scan)))
