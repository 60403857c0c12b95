/* Where a stunt might go: drawn at random near the line between two checkpoints, and from what the room has
 * there. */
#pragma once

#include "server/games/race/stunts/stunt_piece.h"

enum { MAX_FACES = 48, MAX_HURDLES = 24 };

/* What is near such a line, in the scaled scene. */
typedef struct {
    vec3 start, end;
    bool may_share_start, may_share_end;   /* a site may begin or end exactly there */
    scene_wall faces[MAX_FACES];           /* of walls and tall furniture, to ride along */
    const scene_box *hurdles[MAX_HURDLES]; /* low furniture, to jump over or off */
    uint32_t face_count, hurdle_count;
} surroundings;

void surroundings_gather(surroundings *near, const scaled_scene *scaled, vec3 start, vec3 end);

/* Draws a size and a place for a stunt; STUNT_NONE is the starting grid. False
 * unless it is clear of the room there. The site's cost is how much less it thrills than the best of its
 * kind, in metres of detour. */
bool site_draw(plan_context *context, const surroundings *near, stunt_kind kind, placement *site);

/* Whether it flies over furniture or off it. It goes by the field, so what only the mesh shows counts too. */
bool jump_uses_furniture(const scaled_scene *scaled, const piece *jump);
