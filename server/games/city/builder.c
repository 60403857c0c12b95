/* The city, as rooms build it. */

#include "server/games/builder.h"
#include "common/games/city/city.h"
#include "server/games/city/generator.h"
#include "server/games/city/lots.h"
#include "server/games/ribbon.h"

static game_world *build(const build_request *request, layout *built, layout_refusal *refusal) {
    *built = (layout){.seed = request->layout.seed};
    *refusal = (layout_refusal){.kind = REFUSAL_NO_SPACE, .marker = NO_MARKER};
    return town_build(request->scene, built->seed, &refusal->why);
}

static bool can_keep(const build_request *request, const game_world *world) {
    return lots_are_free(request->scene, &city_world_of(world)->plan);
}

/* The middle of the street that a lane is in, from one node's to the other's. */
static void sketch_street(const city_world *town, const city_lane *lane, cJSON *ribbon) {
    enum { BEND_STEPS = 3 };
    const city_plan *plan = &town->plan;
    float width = 2 * CITY_ROAD_HALF * plan->tile_size;
    ribbon_add_point(ribbon, city_plan_point(plan, city_tile_center(plan, town->nodes[lane->origin].tile)),
                     width);
    for (uint32_t i = 0; i < lane->pieces.count; i++) {
        const city_piece *piece = &town->pieces[lane->pieces.first + i];
        for (int step = 0; step <= BEND_STEPS && piece->curvature != 0; step++) {
            city_place at = city_piece_at(piece, piece->length * (float)step / BEND_STEPS);
            ribbon_add_point(
                ribbon,
                city_plan_point(plan, vec2_add_scaled(at.position, -CITY_LANE_OFFSET, right_of(at.heading))),
                width);
        }
    }
    ribbon_add_point(ribbon, city_plan_point(plan, city_tile_center(plan, town->nodes[lane->node].tile)),
                     width);
}

static void sketch(const game_world *world, cJSON *ribbons) {
    const city_world *town = city_world_of(world);
    for (uint32_t i = 0; i < town->lane_count; i++) {
        const city_lane *lane = &town->lanes[i];
        if (i < town->nodes[lane->node].exits[way_back(lane->way)]) {
            sketch_street(town, lane, ribbon_add(ribbons));
        }
    }
}

const world_builder city_builder = {.build = build, .can_keep = can_keep, .sketch = sketch};
