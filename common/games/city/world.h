/* What never changes in a town: its plan and tuning, and the network that is worked out from them.
 *
 * A node is a junction, a dead end or a garage. A lane runs one way from one node to the next, and ends in up
 * to three moves across that node. A car's distance runs along its lane and on through its move, which lasts
 * until the car's tail has left the node. So a node is empty exactly when no car is making one of its moves.
 */
#pragma once

#include "common/games/city/path.h"
#include "common/games/city/tuning.h"

enum {
    CITY_MAX_CARS = 200,
    CITY_MAX_LANES = CITY_WAYS * CITY_MAX_NODES,
    CITY_NO_LANE = UINT16_MAX,
    CITY_ADDRESSES = 12,
    CITY_CUSPS = 2, /* where a three-point turn changes gear */
};

#define CITY_MOVE_OVERRUN 0.21f /* how far into its exit lane a move ends */
#define CITY_SPAWN_SPACING 0.55f

typedef enum { RULE_FREE, RULE_STOP, RULE_LIGHT, RULE_GARAGE } city_rule;
typedef enum { LIGHT_GREEN, LIGHT_AMBER, LIGHT_RED } city_light;

/* Of the world's pieces. */
typedef struct {
    uint32_t first, count;
} city_run;

typedef struct {
    uint16_t exit; /* a lane, or CITY_NO_LANE where there is no such move */
    float end;     /* the distance at which it ends */
    city_run pieces;
} city_move;

typedef struct {
    city_run pieces;
    float length;
    float stop;            /* the distance at which a car waits, or parks */
    uint32_t spawns;       /* how many cars it holds, clear of the node behind */
    uint16_t origin, node; /* the nodes at its start and its end */
    uint8_t way;           /* in which it arrives */
    uint8_t rule;          /* a city_rule */
    city_move moves[TURN_COUNT];
    vec2 middle, half; /* of a rectangle that every car on it is within, moves included */
} city_lane;

typedef struct {
    int tile;
    bool is_one_at_a_time;
    uint16_t exits[CITY_WAYS]; /* lanes, by the way in which they leave */
} city_node;

/* Somewhere to put a car. */
typedef struct {
    uint16_t lane;
    float distance;
} city_spawn;

typedef struct {
    int tile;
    int side;        /* the way from the street to the door */
    uint16_t *steps; /* see routes.h */
} city_address;

typedef struct {
    city_plan plan;
    city_tuning tuning;

    city_node nodes[CITY_MAX_NODES];
    city_lane lanes[CITY_MAX_LANES];
    city_piece *pieces;
    city_spawn *spawns;
    uint32_t node_count, lane_count, piece_count, spawn_count;
    uint16_t (*tile_lanes)[CITY_WAYS]; /* for each tile, the lane that enters it going each way */
    uint32_t capacity;                 /* the most cars that keep flowing */

    city_address addresses[CITY_ADDRESSES];
    city_place starts[MAX_SEATS];
} city_world;

/* Checks and copies both. NULL if either is refused, or if the streets have no loop to make deliveries on. */
game_world *city_world_create(const city_plan *plan, const city_tuning *tuning, reason *why);
void city_world_free(game_world *world);

static inline const city_world *city_world_of(const game_world *world) {
    return (const city_world *)world;
}

static inline uint32_t city_ticks(float seconds) {
    return (uint32_t)(seconds * TICKS_PER_SECOND);
}

/* A quick test, which may say yes of a point that is further away. */
static inline bool city_lane_is_near(const city_lane *lane, vec2 point, float reach) {
    return float_max(fabsf(point.x - lane->middle.x) - lane->half.x,
                     fabsf(point.y - lane->middle.y) - lane->half.y) < reach;
}

/* At a distance along a lane and one of its moves, whose last piece goes on for ever. */
city_place city_place_on(const city_world *world, const city_lane *lane, city_turn turn, float distance);

/* What a lane with RULE_LIGHT is shown. Lights keep time, so they need no state. */
city_light city_light_at(const city_world *world, const city_lane *lane, uint32_t tick);
