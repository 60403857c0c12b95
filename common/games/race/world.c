#include "common/games/race/world.h"

#include "common/base/memory.h"
#include "common/games/race/line.h"
#include "common/games/race/stunts.h"

/* No valid track comes near these, but a merely sound one may hold a cusp. */
#define SHARPEST_BEND 12.0f
#define NEAREST_EDGE_TO_PIVOT 0.8f

static race_surface surface_of(road_sample sample) {
    float half_width = sample.width / 2;
    float sharpest = float_min(SHARPEST_BEND, NEAREST_EDGE_TO_PIVOT / half_width);
    race_surface surface = {
        .turn = float_clamp(sample.turn, -sharpest, sharpest),
        .dip = float_clamp(sample.dip, -SHARPEST_BEND, SHARPEST_BEND),
        .half_width = half_width,
        .level = sample.up.y,
        .downhill = {-sample.forward.y, -sample.right.y},
    };
    return race_stunt_surface(sample.stunt, surface);
}

game_world *race_world_create(const track *track, const race_handling *handling) {
    return race_world_create_within(track, handling, RACE_CLASS_COUNT - 1, false);
}

static race_world *create_without_line(const track *track, const race_handling *handling,
                                       race_class largest_class, bool has_boosts) {
    race_world *world = memory_new(1, sizeof *world);
    world->handling = *handling;
    world->car_class = race_class_of(handling);
    world->largest_class = largest_class > world->car_class ? largest_class : world->car_class;
    world->has_boosts = has_boosts;
    world->track = track_copy(track);
    track_snap(&world->track);
    world->road = road_build(&world->track);

    const road *road = &world->road;
    world->surfaces_per_metre = 1.0f / road->spacing;
    world->surfaces = memory_new(road->count + 1, sizeof *world->surfaces);
    for (uint32_t i = 0; i < road->count; i++) {
        world->surfaces[i] = surface_of(road_at(road, road->start + (float)i * road->spacing));
    }
    world->surfaces[road->count] = world->surfaces[0];
    race_stunts_survey(world);
    world->fixtures = race_fixtures_place(world);
    return world;
}

game_world *race_world_create_for_step(const track *track, const race_handling *handling) {
    return (game_world *)create_without_line(track, handling, RACE_CLASS_COUNT - 1, false);
}

game_world *race_world_create_within(const track *track, const race_handling *handling,
                                     race_class largest_class, bool has_boosts) {
    race_world *world = create_without_line(track, handling, largest_class, has_boosts);
    world->line = race_line_create(world);
    return (game_world *)world;
}

void race_world_free(game_world *any_world) {
    race_world *world = (race_world *)any_world;
    if (world) {
        free(world->line);
        free(world->surfaces);
        road_free(&world->road);
        track_free(&world->track);
        free(world);
    }
}
