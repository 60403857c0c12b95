/* Tells a deliberate poke at a panel from a hand that only passes through it.
 *
 * A poke is a tip that crosses the panel from the front. After one, the tip must draw back a little, so that
 * a tremble is not a second poke. A tip that has come out from behind must draw back much further, so that
 * reaching through and returning presses nothing. */
#pragma once

#include "common/math/vec.h"

/* Zeroed for a tip that has not been seen, or after the panel has moved. */
typedef struct {
    bool is_armed;
    bool has_poked; /* set by the caller when a poke met a button, until the tip has drawn back */
    bool is_behind; /* likewise until it has drawn back */
    vec3 last;
} poke;

/* `tip` is in the panel's frame, in metres, with +Z in front. `at` is where it went through. */
bool poke_update(poke *poke, vec3 tip, vec2 *at);
