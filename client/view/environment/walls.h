/* The model's walls. Seen from outside the room, those that would hide some of its floor sink to a kerb. */
#pragma once

#include "client/view/game_view.h"

typedef struct {
    rigid foot; /* in the middle of its lower edge, with x along it */
    float length, height;
    float cut_height;
    bool has_floor[2]; /* within a few paces, toward -z and toward +z */
    float standing;    /* from 0, cut away, to 1 */
} model_wall;

/* Zeroed, it has none. */
typedef struct {
    model_wall *walls;
    uint32_t count;
    bool has_been_shown;
} walls;

/* Replaces what it had. */
void walls_build(walls *walls, const scene *scene);
void walls_free(walls *walls);

void walls_show(walls *walls, const mesh *cube, const view_frame *frame);

/* With no thickness, to stand in for a scan that has no mesh. */
void walls_add_sheets(mesh *mesh, const scene *scene);
