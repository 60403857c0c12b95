#include "proto/stored/race_codec.h"

#include "common/games/race/world.h"
#include "proto/stored/track_codec.h"

static void wire_race(wire *wire, race_handling *handling, race_class *largest_class, track *track) {
    for (size_t i = 0; i < RACE_HANDLING_FIELDS; i++) {
        wire_float(wire, race_handling_field(handling, i));
    }
    wire_enum(wire, largest_class, RACE_CLASS_COUNT);
    wire_track(wire, track);
}

void race_world_write(wire *wire, const game_world *world) {
    race_handling handling = race_world_of(world)->handling;
    race_class largest_class = race_world_of(world)->largest_class;
    track track = race_world_of(world)->track;
    wire_race(wire, &handling, &largest_class, &track);
}

game_world *race_world_read(wire *wire, reason *why) {
    race_handling handling = {0};
    race_class largest_class = RACE_DEFAULT_CLASS;
    track track = {0};
    wire_race(wire, &handling, &largest_class, &track);
    if (wire->failed) {
        reason_set(why, "the race's track is damaged or cut short");
        return NULL;
    }
    game_world *world = race_handling_check(&handling, why)
                            ? race_world_create_within(&track, &handling, largest_class)
                            : NULL;
    track_free(&track);
    return world;
}
