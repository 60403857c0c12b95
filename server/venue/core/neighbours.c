#include "server/venue/core/neighbours.h"

#define NEIGHBOURHOOD 3.0f

enum { PLACE_LASTS_TICKS = TICKS_PER_SECOND };

static void keep_if_near(whereabouts *nearest, vec2 from, vec2 place) {
    if (vec2_distance(from, place) > NEIGHBOURHOOD) {
        return;
    }
    for (uint32_t i = 0; i < nearest->count; i++) {
        if (vec2_distance(from, place) < vec2_distance(from, nearest->places[i])) {
            vec2 further = nearest->places[i];
            nearest->places[i] = place;
            place = further;
        }
    }
    if (nearest->count < WHEREABOUTS_MAX) {
        nearest->places[nearest->count++] = place;
    }
}

void neighbours_exchange(const venue *venue, visitor *headset, const whereabouts *own) {
    if (own->count != 1 || !headset->bay || visitor_is_unaligned(headset)) {
        return;
    }
    headset->place = own->places[0];
    headset->place_until = venue->tick + PLACE_LASTS_TICKS;
    message answer = {.kind = MESSAGE_WHEREABOUTS, .whereabouts = {0}};
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        const visitor *other = venue->visitors[i];
        if (other != headset && other->bay == headset->bay && venue->tick < other->place_until) {
            keep_if_near(&answer.whereabouts, headset->place, other->place);
        }
    }
    peer_send(&headset->peer, &answer);
}
