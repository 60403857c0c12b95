/* Makes what it can of checkpoints that a careless hand dropped: each stays where it is, is moved by up to
 * half a metre, or is left out. */
#pragma once

#include "server/games/race/scene/scaled_scene.h"

/* The sets have a bit for each checkpoint. */
typedef struct {
    layout given, placed;
    uint32_t left_out;
    bool needs_all;
    uint32_t proven; /* the previous track passes it, so others give way to it */
    uint32_t eased;
    uint32_t spare;  /* left out on suspicion only */
    uint16_t region; /* that the track will be in */
} leniency;

/* Whether those in use will do. */
bool leniency_has_enough(const leniency *markers);

/* Begins, from `given`, `left_out` and `needs_all`. It refuses if too few can be used. `previous` may be
 * NULL. */
bool leniency_settle(leniency *markers, const scaled_scene *scaled, const layout *previous,
                     layout_refusal *refusal);

/* Moves one to the roomiest place within its reach. False if there is none, or if that was tried before. */
bool leniency_ease(leniency *markers, const scaled_scene *scaled, uint32_t index);
void leniency_ease_dead_ends(leniency *markers, const scaled_scene *scaled);

/* How far one is from all those in use; further, for those that it cannot see. */
float leniency_remoteness(const leniency *markers, const scaled_scene *scaled, uint32_t index);

/* Where too few would remain, the nearest spare one takes its place, or else it stays. */
void leniency_leave_out(leniency *markers, const scaled_scene *scaled, uint32_t index);

/* All the checkpoints: where they are used, or else where they were given. */
layout leniency_outcome(const leniency *markers);
