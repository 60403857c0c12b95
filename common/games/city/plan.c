#include "common/games/city/plan.h"

#include "common/math/trig.h"

#define FURTHEST_ORIGIN 1000.0f

static bool arms_suit_kind(city_tile tile) {
    int arms = tile_arm_count(tile);
    if (tile.kind >= TILE_KIND_COUNT || tile.arms >> CITY_WAYS) {
        return false;
    }
    if (tile_is_junction(tile)) {
        return arms >= 3;
    }
    return arms == (tile_is_node(tile) ? 1 : 2 * (tile.kind == TILE_STREET));
}

static const char *fault_of(const city_plan *plan, int index) {
    city_tile tile = plan->tiles[index];
    if (!arms_suit_kind(tile)) {
        return "has the wrong number of streets for its kind";
    }
    if (tile.arms && city_tile_is_on_edge(plan, index)) {
        return "is a street on the edge of the grid";
    }
    for (int way = 0; way < CITY_WAYS; way++) {
        if (!tile_has_arm(tile, way)) {
            continue;
        }
        city_tile next = plan->tiles[city_neighbour(plan, index, way)];
        if (!tile_has_arm(next, way_back(way))) {
            return "has a street that leads nowhere";
        }
        if (tile_is_node(tile) && !tile_is_straight(next)) {
            return "is a junction or an end with no straight street before it";
        }
    }
    return NULL;
}

static bool frame_is_sound(const city_plan *plan) {
    return vec3_length(plan->origin) <= FURTHEST_ORIGIN && fabsf(plan->angle) <= PI &&
           plan->tile_size >= CITY_SMALLEST_TILE && plan->tile_size <= CITY_LARGEST_TILE &&
           plan->columns >= 1 && plan->columns <= CITY_MAX_SIDE && plan->rows >= 1 &&
           plan->rows <= CITY_MAX_SIDE;
}

bool city_plan_check(const city_plan *plan, reason *why) {
    if (!frame_is_sound(plan)) {
        return refuse(why, "the town's place, scale or size is out of range");
    }
    int nodes = 0;
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        const char *fault = fault_of(plan, tile);
        if (fault) {
            return refuse(why, "the town's tile at column %u, row %u %s", (uint32_t)tile % plan->columns,
                          (uint32_t)tile / plan->columns, fault);
        }
        nodes += tile_is_node(plan->tiles[tile]);
    }
    return (nodes >= 1 && nodes <= CITY_MAX_NODES) ||
           refuse(why, "the town has %d junctions and ends; expected 1 to %d", nodes, CITY_MAX_NODES);
}

vec3 city_plan_direction(const city_plan *plan, vec2 direction) {
    vec2 x = trig_direction(plan->angle);
    vec2 turned = vec2_add_scaled(vec2_scale(x, direction.x), direction.y, right_of(x));
    return (vec3){turned.x, 0, turned.y};
}

vec3 city_plan_point(const city_plan *plan, vec2 point) {
    return vec3_add_scaled(plan->origin, plan->tile_size, city_plan_direction(plan, point));
}
