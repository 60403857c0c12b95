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

$(foreach name,release sanitize,build/$(name)/client/view/font_files.o): $(EMBEDDED_FONTS)
$(foreach name,release sanitize,build/$(name)/client/render/shaders.o): $(EMBEDDED_SHADERS)
