/* The app in a headset, through WebXR: all that page/play/xr/session.js calls. Each turn is
 *
 *     webxr_sense, player_update, webxr_obey, webxr_draw      in a frame of the session
 *     webxr_sense_nothing, player_update                      while there are none
 *
 * docs/webxr.md says how it works. */
#pragma once

#include "client/platform/web/exports.h"

/* A new session, which has a tracking space of its own, and the features that it was given. */
EXPORTED void webxr_begin(bool has_hands, bool has_rooms, bool has_meshes, bool has_anchors);

EXPORTED void webxr_sense(double now, bool has_origin_moved);
EXPORTED void webxr_sense_nothing(void);

/* From 0 to 1. */
EXPORTED void webxr_set_battery(float level);

/* Carries out the app's requests and pulses. False if the player has asked to leave. */
EXPORTED bool webxr_obey(void);

/* See eyes.h. Returns "", or why it cannot. */
EXPORTED const char *webxr_draw(uint32_t image, bool is_array);

/* Straight after an update. Takes the session's state, and returns a line of the trace. */
EXPORTED const char *webxr_trace(void);
