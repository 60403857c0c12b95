#include "server/games/sketch.h"

#include "common/games/city/city.h"
#include "common/games/maze/maze.h"
#include "common/games/race/race.h"
#include "common/json/json_write.h"

static cJSON *add_ribbon(cJSON *ribbons) {
    cJSON *ribbon = cJSON_CreateArray();
    cJSON_AddItemToArray(ribbons, ribbon);
    return ribbon;
}

static void add_point(cJSON *ribbon, vec3 position, float width) {
    cJSON *point = json_new_vec3(position);
    cJSON_AddItemToArray(point, json_new_number(width));
    cJSON_AddItemToArray(ribbon, point);
}

void sketch_race(const game_world *world, cJSON *ribbons) {
    enum { MOST_POINTS = 600, LEAST_STRIDE = 3 };
    const road *road = &race_world_of(world)->road;
    uint32_t stride = (uint32_t)int_max(LEAST_STRIDE, (int)road->count / MOST_POINTS + 1);
    cJSON *ribbon = add_ribbon(ribbons);
    for (uint32_t i = 0; i < road->count + stride; i += stride) {
        const road_sample *sample = &road->samples[i < road->count ? i : 0];
        add_point(ribbon, sample->position, sample->width);
    }
}

/* With square ends that reach past the two points, so that strips meet in a whole corner. */
static void add_strip(cJSON *ribbons, vec3 from, vec3 to, float width) {
    vec3 overhang = vec3_scale(vec3_unit(vec3_sub(to, from)), width / 2);
    cJSON *ribbon = add_ribbon(ribbons);
    add_point(ribbon, vec3_sub(from, overhang), width);
    add_point(ribbon, vec3_add(to, overhang), width);
}

/* Each straight run of passage. What is left between them is the walls. */
void sketch_maze(const game_world *world, cJSON *ribbons) {
    const maze_design *design = maze_design_of(world);
    const maze_grid *grid = &design->grid;
    float width = 0.6f * maze_scale(design);
    for (uint32_t first = 0; first < maze_cell_count(grid); first++) {
        for (maze_way way = MAZE_EAST; way <= MAZE_SOUTH; way++) {
            uint32_t last = first;
            while (!maze_leads(grid, first, maze_way_back(way)) && maze_leads(grid, last, way)) {
                last = maze_neighbour(grid, last, way);
            }
            if (last != first) {
                add_strip(ribbons, maze_cell_middle(design, first), maze_cell_middle(design, last), width);
            }
        }
    }
}

/* The middle of the street that a lane is in, from one node's to the other's. */
static void sketch_street(const city_world *town, const city_lane *lane, cJSON *ribbon) {
    enum { BEND_STEPS = 3 };
    const city_plan *plan = &town->plan;
    float width = 2 * CITY_ROAD_HALF * plan->tile_size;
    add_point(ribbon, city_plan_point(plan, city_tile_center(plan, town->nodes[lane->origin].tile)), width);
    for (uint32_t i = 0; i < lane->pieces.count; i++) {
        const city_piece *piece = &town->pieces[lane->pieces.first + i];
        for (int step = 0; step <= BEND_STEPS && piece->curvature != 0; step++) {
            city_place at = city_piece_at(piece, piece->length * (float)step / BEND_STEPS);
            add_point(
                ribbon,
                city_plan_point(plan, vec2_add_scaled(at.position, -CITY_LANE_OFFSET, right_of(at.heading))),
                width);
        }
    }
    add_point(ribbon, city_plan_point(plan, city_tile_center(plan, town->nodes[lane->node].tile)), width);
}

void sketch_city(const game_world *world, cJSON *ribbons) {
    const city_world *town = city_world_of(world);
    for (uint32_t i = 0; i < town->lane_count; i++) {
        const city_lane *lane = &town->lanes[i];
        if (i < town->nodes[lane->node].exits[way_back(lane->way)]) {
            sketch_street(town, lane, add_ribbon(ribbons));
        }
    }
}
