#include "common/games/city/routes.h"

#include <string.h>

#include "common/base/memory.h"

enum { CHOICES = 24, USUAL_TRIP = 15 /* tiles, along x and y together */ };

/* Breadth first and backwards, over pairs of a tile and a way into it. */
static uint16_t *steps_to(const city_plan *plan, int goal) {
    size_t size = (size_t)city_tile_count(plan) * CITY_WAYS;
    uint16_t *steps = memory_new(size, sizeof *steps);
    uint16_t *queue = memory_new(size, sizeof *queue);
    memset(steps, UINT8_MAX, size * sizeof *steps);
    size_t count = 0;
    for (int way = 0; way < CITY_WAYS; way++) {
        if (tile_has_arm(plan->tiles[goal], way_back(way))) {
            queue[count] = (uint16_t)(goal * CITY_WAYS + way);
            steps[queue[count++]] = 0;
        }
    }
    for (size_t next = 0; next < count; next++) {
        int onward = queue[next] % CITY_WAYS;
        int tile = city_neighbour(plan, queue[next] / CITY_WAYS, way_back(onward));
        for (int way = 0; way < CITY_WAYS; way++) {
            int pair = tile * CITY_WAYS + way;
            if (way != way_back(onward) && tile_has_arm(plan->tiles[tile], way_back(way)) &&
                steps[pair] == CITY_NO_ROUTE) {
                steps[pair] = (uint16_t)(steps[queue[next]] + 1);
                queue[count++] = (uint16_t)pair;
            }
        }
    }
    free(queue);
    return steps;
}

/* The straight tiles that are left when every street to an end has been taken away. Returns how many. */
static int list_through_streets(const city_world *world, int *tiles) {
    city_plan *core = memory_copy(&world->plan, 1, sizeof *core);
    for (uint32_t node = 0; node < world->node_count; node++) {
        for (int tile = world->nodes[node].tile; tile_arm_count(core->tiles[tile]) == 1;) {
            int way = tile_other_arm(core->tiles[tile], 0);
            core->tiles[tile].arms = 0;
            tile = city_neighbour(core, tile, way);
            core->tiles[tile].arms &= (uint8_t) ~(1U << way_back(way));
        }
    }
    int count = 0;
    for (int tile = 0; tile < city_tile_count(core); tile++) {
        if (core->tiles[tile].kind == TILE_STREET && tile_is_straight(core->tiles[tile])) {
            tiles[count++] = tile;
        }
    }
    free(core);
    return count;
}

static int blocks_between(const city_plan *plan, int a, int b) {
    vec2 offset = vec2_sub(city_tile_center(plan, a), city_tile_center(plan, b));
    return (int)(fabsf(offset.x) + fabsf(offset.y));
}

static int door_side(const city_plan *plan, int tile) {
    int side = way_turned(tile_other_arm(plan->tiles[tile], 0), 1);
    return plan->tiles[city_neighbour(plan, tile, side)].kind == TILE_LOT ? side : way_back(side);
}

/* Takes a tile off the list: of a few, the one that makes the most usual trip, and has a building. */
static int take_address(const city_plan *plan, int *tiles, int count, int from, rng *rng) {
    int best = 0;
    int least = INT32_MAX;
    for (int i = 0; i < CHOICES; i++) {
        int choice = (int)rng_below(rng, (uint32_t)count);
        int tile = tiles[choice];
        bool has_door = plan->tiles[city_neighbour(plan, tile, door_side(plan, tile))].kind == TILE_LOT;
        int cost = abs(blocks_between(plan, from, tile) - USUAL_TRIP) + (has_door ? 0 : USUAL_TRIP);
        best = cost < least ? choice : best;
        least = int_min(cost, least);
    }
    int taken = tiles[best];
    tiles[best] = tiles[count - 1];
    return taken;
}

/* Both lanes of the tiles that are nearest to the depot. Takes them off the list. */
static int place_starts(city_world *world, int *tiles, int count, int depot) {
    const city_plan *plan = &world->plan;
    for (int seat = 0; seat < MAX_SEATS; seat += 2) {
        int best = 0;
        for (int i = 1; i < count; i++) {
            best =
                blocks_between(plan, depot, tiles[i]) < blocks_between(plan, depot, tiles[best]) ? i : best;
        }
        int way = tile_other_arm(plan->tiles[tiles[best]], 0);
        for (int side = 0; side < 2; side++) {
            city_piece lane = city_piece_across(city_tile_center(plan, tiles[best]),
                                                way_turned(way, 2 * side), TURN_STRAIGHT);
            world->starts[seat + side] = city_piece_at(&lane, 0.35f);
        }
        tiles[best] = tiles[--count];
    }
    return count;
}

static bool is_connected(const city_world *world, const int *tiles, int count) {
    const city_plan *plan = &world->plan;
    uint16_t *steps = steps_to(plan, tiles[0]);
    bool reaches = true;
    for (int i = 0; i < count; i++) {
        reaches &= city_longest_steps_to(&(city_address){.steps = steps}, tiles[i]) != CITY_NO_ROUTE;
    }
    free(steps);
    return reaches;
}

bool city_routes_build(city_world *world, reason *why) {
    const city_plan *plan = &world->plan;
    int *tiles = memory_new((size_t)city_tile_count(plan), sizeof *tiles);
    int count = list_through_streets(world, tiles);
    if (count < CITY_ADDRESSES + MAX_SEATS / 2 || !is_connected(world, tiles, count)) {
        free(tiles);
        return refuse(why, "the town's streets are in separate parts, or have too short a loop");
    }
    rng rng = rng_seeded(plan->seed);
    int from = tiles[rng_below(&rng, (uint32_t)count)];
    count = place_starts(world, tiles, count, from);
    for (int i = 0; i < CITY_ADDRESSES; i++) {
        from = take_address(plan, tiles, count--, from, &rng);
        world->addresses[i] = (city_address){from, door_side(plan, from), steps_to(plan, from)};
    }
    free(tiles);
    return true;
}

uint32_t city_longest_steps_to(const city_address *address, int tile) {
    int most = -1;
    for (int way = 0; way < CITY_WAYS; way++) {
        int steps = (int)city_steps_to(address, tile, way);
        most = steps == CITY_NO_ROUTE ? most : int_max(most, steps);
    }
    return most < 0 ? CITY_NO_ROUTE : (uint32_t)most;
}

int city_way_toward(const city_world *world, const city_address *address, int tile, int way) {
    static const city_turn easiest_first[] = {TURN_STRAIGHT, TURN_RIGHT, TURN_LEFT};
    int best = CITY_NO_WAY;
    uint32_t fewest = CITY_NO_ROUTE;
    for (size_t i = 0; i < COUNT_OF(easiest_first); i++) {
        int onward = way_after(way, easiest_first[i]);
        if (tile_has_arm(world->plan.tiles[tile], onward)) {
            uint32_t steps = city_steps_to(address, city_neighbour(&world->plan, tile, onward), onward);
            best = steps < fewest ? onward : best;
            fewest = steps < fewest ? steps : fewest;
        }
    }
    return best;
}
