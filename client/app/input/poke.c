#include "client/app/input/poke.h"

#define CONTACT 0.001f
#define DRAW_BACK_AFTER_POKE 0.012f
#define DRAW_BACK_FROM_BEHIND 0.08f
#define LONGEST_STEP 0.4f /* more than this in a frame is tracking that jumped */

bool poke_update(poke *poke, vec3 tip, vec2 *at) {
    vec3 last = poke->last;
    poke->last = tip;
    if (tip.z > CONTACT) {
        bool has_been_behind = last.z < 0.0f || poke->is_behind;
        float needed = has_been_behind && !poke->has_poked ? DRAW_BACK_FROM_BEHIND : DRAW_BACK_AFTER_POKE;
        poke->is_armed |= tip.z > needed;
        poke->is_behind = has_been_behind && !poke->is_armed;
        poke->has_poked &= !poke->is_armed;
        return false;
    }
    bool is_poke = poke->is_armed && vec3_distance(last, tip) < LONGEST_STEP;
    poke->is_armed = false;
    if (is_poke) {
        vec3 crossing = vec3_lerp(last, tip, (last.z - CONTACT) / (last.z - tip.z));
        *at = (vec2){crossing.x, crossing.y};
    }
    return is_poke;
}
