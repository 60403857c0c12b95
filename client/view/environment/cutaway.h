/* The parts of the model that can be in the way: walls and tall furniture. Seen from outside the room, those
 * that would hide some of its floor sink to a kerb. */
#pragma once

#include "client/view/shared/game_view.h"

enum { CUTAWAY_MAX_PIECES = 12 }; /* each costs a draw call */

typedef struct {
    rigid foot; /* in the middle of its lower edge, with x along it */
    float length, height;
    float cut_height;
    float standing; /* from 0, cut away, to 1 */
} cutaway_wall;

typedef struct {
    mesh mesh;
    scene_box box;
    bool is_hung; /* off the floor, so that it leaves no kerb */
    float standing;
} cutaway_piece;

/* Zeroed, it has none. */
typedef struct {
    mesh cube;
    cutaway_wall *walls;
    cutaway_piece pieces[CUTAWAY_MAX_PIECES];
    uint32_t wall_count, piece_count;
    bool has_been_shown;
} cutaway;

/* Of an empty one. The furniture that it does not take is added to `low_furniture`. */
void cutaway_build(cutaway *cutaway, const scene *scene, mesh *low_furniture);
void cutaway_free(cutaway *cutaway);

/* The frame's scene is the one that it was built from. */
void cutaway_show(cutaway *cutaway, const terrain *terrain, const view_frame *frame);
