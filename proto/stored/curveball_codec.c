#include "proto/stored/curveball_codec.h"

#include "common/games/curveball/court.h"

static void wire_court(wire *wire, court *court) {
    for (size_t i = 0; i < COURT_FIELDS; i++) {
        wire_float(wire, court_field(court, i));
    }
}

void curveball_world_write(wire *wire, const game_world *world) {
    court court = *court_of(world);
    wire_court(wire, &court);
}

game_world *curveball_world_read(wire *wire, reason *why) {
    court court = {0};
    wire_court(wire, &court);
    if (wire->failed) {
        reason_set(why, "the court is cut short");
        return NULL;
    }
    return court_check(&court, why) ? court_world_create(&court) : NULL;
}
