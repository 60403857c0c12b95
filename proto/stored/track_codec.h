/* A track in a few bytes a control point. It carries no version of its own: whatever holds it does. */
#pragma once

#include "common/track/track.h"
#include "proto/wire.h"

/* Writes a sound track, rounded as by `track_snap`, so a snapped one arrives bit for bit.
 *
 * Reading overwrites `value` with a sound track, for `track_free`. If the wire has failed by the end of this
 * call, the track is left zeroed, and holds nothing to release. */
void wire_track(wire *wire, track *value);
