/* Tracks made from formulas, for tests that need a road and no planner. Each is snapped, and keeps to a valid
 * track's limits on bends, slopes and banks; release it with `track_free`. */
#pragma once

#include "common/track/track.h"

typedef enum {
    SAMPLE_OVAL,   /* flat and 30 cm wide; the start line is in the middle of a 3 m straight along +x */
    SAMPLE_TWISTY, /* 16 cm wide, all bends of nearly 20 cm radius, and hilly under the grid too */
    SAMPLE_EIGHT,  /* crosses itself on a bridge, with banked ends */
    SAMPLE_HELIX,  /* spirals up and down at nearly 35 degrees of slope and bank; the grid faces uphill */
    SAMPLE_TRACK_COUNT,
} sample_track_kind;

track sample_track(sample_track_kind kind);
const char *sample_track_name(sample_track_kind kind);
