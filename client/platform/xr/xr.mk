# The OpenXR client, in chicane-client for a PC headset.

GRAPHICS_PACKAGES += libopenxr-dev libgl-dev libx11-dev
GRAPHICS_LIBRARIES += -lopenxr_loader -lGLX -lX11
DESKTOP_FOLDERS += client/platform/headset client/platform/xr client/platform/xr_x11
