/* First a grid, wherever it fits, with a few streets left out for variety. Then side streets wander off it
 * at random, and those that come upon another street are kept: they go round furniture, through doorways and
 * into corners. Last come a few short streets that just end. */
#include "server/games/city/streets.h"

#include "common/base/memory.h"

enum {
    LEAST_BLOCK = 2, /* lots between streets, so that houses stand back to back */
    LEFT_OUT_ONE_IN = 5,
    WANDERS = 6000,
    MOST_LEGS = 3,
    LONGEST_LEG = 9,
    SHORTEST_SIDE_STREET = 7, /* or they would only put back what was left out */
    STREET_FOR_EACH_END = 55,
};

typedef struct {
    int from;
    int ways[MOST_LEGS * LONGEST_LEG];
    int count;
} trail;

static bool is_street(const city_plan *plan, int tile) {
    return plan->tiles[tile].arms != 0;
}

static bool is_land(const city_plan *plan, int tile) {
    return plan->tiles[tile].kind == TILE_LOT;
}

static int pave(city_plan *plan, int tile, int way) {
    int next = city_neighbour(plan, tile, way);
    plan->tiles[tile].arms |= (uint8_t)(1U << way);
    plan->tiles[next].arms |= (uint8_t)(1U << way_back(way));
    return next;
}

static void pave_trail(city_plan *plan, const trail *trail) {
    for (int i = 0, tile = trail->from; i < trail->count; i++) {
        tile = pave(plan, tile, trail->ways[i]);
    }
}

/* Where the grid's streets run along one side. Returns how many. */
static int choose_lines(uint32_t side, rng *rng, int *lines) {
    static const int gaps[] = {3, 4, 4, 5, 5, 6};
    int count = 0;
    for (int at = 1 + (int)rng_below(rng, 4); at < (int)side - 1;
         at += gaps[rng_below(rng, COUNT_OF(gaps))]) {
        lines[count++] = at;
    }
    return count;
}

static void pave_if_clear(city_plan *plan, int from, int way, int length, rng *rng) {
    trail trail = {.from = from};
    for (int tile = from; is_land(plan, tile); tile = city_neighbour(plan, tile, way)) {
        if (trail.count == length) {
            trail.count = rng_below(rng, LEFT_OUT_ONE_IN) == 0 ? 0 : length;
            pave_trail(plan, &trail);
            return;
        }
        trail.ways[trail.count++] = way;
    }
}

static void lay_grid(city_plan *plan, rng *rng) {
    int columns[CITY_MAX_SIDE];
    int rows[CITY_MAX_SIDE];
    int column_count = choose_lines(plan->columns, rng, columns);
    int row_count = choose_lines(plan->rows, rng, rows);
    for (int y = 0; y < row_count; y++) {
        for (int x = 0; x < column_count; x++) {
            int corner = rows[y] * (int)plan->columns + columns[x];
            if (x + 1 < column_count) {
                pave_if_clear(plan, corner, 0, columns[x + 1] - columns[x], rng);
            }
            if (y + 1 < row_count) {
                pave_if_clear(plan, corner, 1, rows[y + 1] - rows[y], rng);
            }
        }
    }
}

/* Whether a street's tile may have another arm: a junction needs two tiles to the next, the first straight.
 */
static bool may_branch(const city_plan *plan, int tile, int new_way) {
    city_tile here = plan->tiles[tile];
    for (int way = 0; way < CITY_WAYS && tile_arm_count(here) > 1; way++) {
        int next = city_neighbour(plan, tile, way);
        if (tile_has_arm(here, way) && (!tile_is_straight(plan->tiles[next]) ||
                                        tile_arm_count(plan->tiles[city_neighbour(plan, next, way)]) > 2)) {
            return false;
        }
    }
    return !tile_has_arm(here, new_way);
}

static bool has_lots_toward(const city_plan *plan, int tile, int way, int depth) {
    for (int i = 0; i < depth && is_land(plan, tile); i++) {
        tile = city_neighbour(plan, tile, way);
        if (is_street(plan, tile)) {
            return false;
        }
    }
    return true;
}

static bool is_clear_beside(const city_plan *plan, int tile, int way, int depth) {
    return is_land(plan, tile) && !is_street(plan, tile) &&
           has_lots_toward(plan, tile, way_turned(way, 1), depth) &&
           has_lots_toward(plan, tile, way_turned(way, -1), depth);
}

static bool find_branch(const city_plan *plan, rng *rng, int *tile, int *way) {
    *tile = (int)rng_below(rng, (uint32_t)city_tile_count(plan));
    *way = (int)rng_below(rng, CITY_WAYS);
    return is_street(plan, *tile) && may_branch(plan, *tile, *way);
}

/* A new junction must also keep its distance from the one at the other end of the trail. */
static bool may_end_at(const city_plan *plan, const trail *trail, int tile, int way) {
    vec2 apart = vec2_sub(city_tile_center(plan, tile), city_tile_center(plan, trail->from));
    bool is_worth_it = trail->count >= SHORTEST_SIDE_STREET || tile_arm_count(plan->tiles[trail->from]) == 1;
    return is_worth_it && fabsf(apart.x) + fabsf(apart.y) > LEAST_BLOCK &&
           may_branch(plan, tile, way_back(way));
}

static void wander(city_plan *plan, rng *rng) {
    trail trail = {0};
    int way = 0;
    if (!find_branch(plan, rng, &trail.from, &way)) {
        return;
    }
    int tile = trail.from;
    for (int leg = 0; leg < MOST_LEGS; leg++) {
        int shortest = leg == 0 ? 2 : LEAST_BLOCK + 1;
        int length =
            leg == MOST_LEGS - 1 ? LONGEST_LEG : shortest + (int)rng_below(rng, LONGEST_LEG - LEAST_BLOCK);
        for (int step = 0; step < length; step++) {
            trail.ways[trail.count++] = way;
            tile = city_neighbour(plan, tile, way);
            if (is_street(plan, tile) && step > 0 && may_end_at(plan, &trail, tile, way)) {
                pave_trail(plan, &trail);
                return;
            }
            if (!is_clear_beside(plan, tile, way, LEAST_BLOCK)) {
                return;
            }
        }
        if (!has_lots_toward(plan, tile, way, LEAST_BLOCK)) {
            return;
        }
        way = way_turned(way, rng_below(rng, 2) ? 1 : -1);
    }
}

static bool add_end(city_plan *plan, rng *rng) {
    trail trail = {0};
    int way = 0;
    if (!find_branch(plan, rng, &trail.from, &way)) {
        return false;
    }
    int length = 2 + (int)rng_below(rng, 2);
    for (int tile = trail.from; trail.count < length; trail.ways[trail.count++] = way) {
        tile = city_neighbour(plan, tile, way);
        if (!is_clear_beside(plan, tile, way, 1)) {
            return false;
        }
    }
    pave_trail(plan, &trail);
    return true;
}

/* Marks all that can be driven to from a tile, and returns how many tiles that is. */
static int flood(const city_plan *plan, int from, uint16_t mark, uint16_t *marks) {
    uint16_t queue[CITY_MAX_TILES] = {(uint16_t)from};
    int count = 1;
    marks[from] = mark;
    for (int next = 0; next < count; next++) {
        for (int way = 0; way < CITY_WAYS; way++) {
            int tile = city_neighbour(plan, queue[next], way);
            if (tile_has_arm(plan->tiles[queue[next]], way) && marks[tile] != mark) {
                marks[tile] = mark;
                queue[count++] = (uint16_t)tile;
            }
        }
    }
    return count;
}

/* Returns its size. */
static int keep_largest_part(city_plan *plan) {
    uint16_t marks[CITY_MAX_TILES] = {0};
    uint16_t largest = 0;
    int most = 0;
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        int size = is_street(plan, tile) && !marks[tile] ? flood(plan, tile, (uint16_t)tile, marks) : 0;
        largest = size > most ? (uint16_t)tile : largest;
        most = int_max(size, most);
    }
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        plan->tiles[tile].arms = marks[tile] == largest ? plan->tiles[tile].arms : 0;
    }
    return most;
}

static void wander_about(city_plan *plan, rng *rng) {
    for (int i = 0; i < WANDERS; i++) {
        wander(plan, rng);
    }
}

void streets_lay(city_plan *plan, rng *rng) {
    lay_grid(plan, rng);
    wander_about(plan, rng);
    int ends = 2 + keep_largest_part(plan) / STREET_FOR_EACH_END;
    wander_about(plan, rng); /* over the lots that the smaller parts had */
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        ends -= tile_arm_count(plan->tiles[tile]) == 1;
    }
    for (int i = 0; i < WANDERS && ends > 0; i++) {
        ends -= add_end(plan, rng);
    }
}
