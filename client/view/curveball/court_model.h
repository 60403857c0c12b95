/* The court: a tunnel of light and glass. Where the real room does not show, it stands on a deck at night. */
#pragma once

#include "client/view/curveball/neon.h"
#include "client/view/draw/mesh.h"

typedef struct {
    mesh frame, goals[COURT_SEATS], deck, sky;
} court_model;

void court_model_build(court_model *model, const court *court);
void court_model_free(court_model *model);

/* `flashes` are from 0 to 1, for the goal behind each seat. */
void court_model_show(const court_model *model, const view_frame *frame, const court *court,
                      const float flashes[COURT_SEATS]);

/* The wall of a match of one, which is at `z`. */
void court_model_show_wall(const view_frame *frame, const court *court, float z, vec2 target, float flash);
