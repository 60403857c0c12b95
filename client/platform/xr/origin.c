#include "client/platform/xr/origin.h"

/* A repeat may carry a later time. Two real recentrings never have the same pose to the last bit. */
static bool repeats(xr_origin_move move, xr_origin_move earlier) {
    rigid a = move.new_in_old;
    rigid b = earlier.new_in_old;
    return move.is_known && earlier.is_known && vec3_distance(a.position, b.position) == 0 &&
           a.rotation.y == b.rotation.y && a.rotation.w == b.rotation.w;
}

void xr_origin_expect(xr_origin *origin, xr_origin_move move) {
    if (repeats(move, origin->latest)) {
        return;
    }
    origin->latest = move;
    if (origin->move_count == ORIGIN_MAX_MOVES) {
        origin->move_count--;
        move.is_known = false; /* it now stands for two */
    }
    origin->moves[origin->move_count++] = move;
}

void xr_origin_report(xr_origin *origin, XrTime time, headset_input *input) {
    input->has_origin_moved = false;
    input->is_move_known = true;
    input->new_from_old = RIGID_IDENTITY;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < origin->move_count; i++) {
        xr_origin_move move = origin->moves[i];
        if (move.time > time) {
            origin->moves[kept++] = move;
            continue;
        }
        input->has_origin_moved = true;
        input->is_move_known &= move.is_known;
        if (move.is_known) {
            input->new_from_old = rigid_multiply(rigid_inverse(move.new_in_old), input->new_from_old);
        }
    }
    origin->move_count = kept;
}
