/* Recentrings of tracking space. A runtime announces each one early, and some announce it twice; the app must
 * hear of it once, in the first frame whose poses are in the new space. */
#pragma once

#include <openxr/openxr.h>

#include "client/app/io/app_input.h"

enum { ORIGIN_MAX_MOVES = 4 };

typedef struct {
    XrTime time;
    bool is_known;
    rigid new_in_old;
} xr_origin_move;

/* A zeroed one expects nothing. */
typedef struct {
    xr_origin_move moves[ORIGIN_MAX_MOVES];
    uint32_t move_count;
    xr_origin_move latest;
} xr_origin;

void xr_origin_expect(xr_origin *origin, xr_origin_move move);

/* Sets the input's account of the moves that have taken effect by `time`, and forgets them. */
void xr_origin_report(xr_origin *origin, XrTime time, headset_input *input);
