# The client that draws. It has archives of its own, so that the server and the bots need no graphics package:
#   libapp.a      the view, the menus and the sound: no GL, so unit tests link it
#   librender.a   the renderer
#   libdesktop.a  the window, and whatever a part adds to DESKTOP_FOLDERS
# A part in a folder below may add to any list here.

APP_PACKAGES := libstb-dev
APP_LIBRARIES :=
GRAPHICS_PACKAGES := libsdl2-dev libgles-dev
GRAPHICS_LIBRARIES := -lSDL2 -lGLESv2
DESKTOP_FOLDERS := client/platform/desktop

CLIENT_PARTS := $(wildcard client/*/*.mk client/platform/*/*.mk)
include $(CLIENT_PARTS)

define client_variant
build/$(1)/libapp.a: $(call objects_of,$(1),$(call sources_in,client/view client/app client/sound client/platform/scene_folder.c))
build/$(1)/librender.a: $(call objects_of,$(1),$(call sources_in,client/render))
build/$(1)/libdesktop.a: $(call objects_of,$(1),$(call sources_in,$(DESKTOP_FOLDERS)))
endef
$(foreach name,release sanitize,$(eval $(call client_variant,$(name))))

DESKTOP_PARTS := client/platform/desktop/main.o libdesktop.a librender.a libapp.a libclient.a libproto.a libcommon.a

build/bin/chicane-client: $(addprefix build/release/,$(DESKTOP_PARTS))
	$(call link,$(CFLAGS) $(GRAPHICS_LIBRARIES) $(APP_LIBRARIES) $(CLIENT_LIBRARIES))

.PHONY: client

client: ## build chicane-client, for a window or a PC headset
	@deploy/install-packages $(BUILD_PACKAGES) $(APP_PACKAGES) $(GRAPHICS_PACKAGES)
	@$(MAKE) -s $(IN_PARALLEL) build/bin/chicane-client
