#include "common/games/city/world.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/games/city/routes.h"
#include "common/math/trig.h"

enum { SPAWNS_FOR_EACH_CAR = 4 };

#define LAST_SPAWN 0.4f    /* from the start of a lane */
#define GARAGE_DEPTH 0.62f /* from the door to the middle of a car that is out of sight */
#define TURNING_LEAD 0.2f
#define TURNING_RADIUS 0.5f

static city_piece *last_piece(const city_world *world) {
    return &world->pieces[world->piece_count - 1];
}

/* Adds to the newest run, and returns the distance at which the piece ends. */
static float add_piece(city_world *world, city_run *run, float from, city_piece piece) {
    if (run->count > 0 && piece.curvature == 0 && last_piece(world)->curvature == 0) {
        last_piece(world)->length += piece.length;
    } else {
        piece.from = from;
        run->first = world->piece_count - run->count++;
        world->pieces = memory_grow(world->pieces, world->piece_count, sizeof piece);
        world->pieces[world->piece_count++] = piece;
    }
    return last_piece(world)->from + last_piece(world)->length;
}

/* Carries on from where the newest piece ends. */
static float extend(city_world *world, city_run *run, city_piece piece) {
    const city_piece *last = last_piece(world);
    piece.start = city_piece_at(last, last->length);
    return add_piece(world, run, last->from + last->length, piece);
}

static city_rule rule_at(city_tile tile, int way) {
    switch (tile.kind) {
    case TILE_GARAGE:
        return RULE_GARAGE;
    case TILE_ALL_WAY_STOP:
        return RULE_STOP;
    case TILE_MAIN_ALONG_X:
        return way & 1 ? RULE_STOP : RULE_FREE;
    case TILE_MAIN_ALONG_Y:
        return way & 1 ? RULE_FREE : RULE_STOP;
    case TILE_LIGHTS:
        return RULE_LIGHT;
    default:
        return RULE_FREE;
    }
}

static uint16_t node_on(const city_world *world, int tile) {
    uint16_t node = 0;
    while (world->nodes[node].tile != tile) {
        node++;
    }
    return node;
}

static void add_spawns(city_world *world, uint16_t index, float first, float last) {
    city_lane *lane = &world->lanes[index];
    lane->spawns = 1 + (uint32_t)(float_max(first - last, 0) / CITY_SPAWN_SPACING);
    for (uint32_t i = 0; i < lane->spawns; i++) {
        world->spawns = memory_grow(world->spawns, world->spawn_count, sizeof *world->spawns);
        world->spawns[world->spawn_count++] = (city_spawn){index, first - (float)i * CITY_SPAWN_SPACING};
    }
}

/* Follows a street from a node to the next. A lane to or from a garage reaches inside it. */
static uint16_t add_lane(city_world *world, int from, int way) {
    const city_plan *plan = &world->plan;
    uint16_t index = (uint16_t)world->lane_count++;
    city_lane *lane = &world->lanes[index];
    int tile = city_neighbour(plan, from, way);
    float indoors = plan->tiles[from].kind == TILE_GARAGE ? GARAGE_DEPTH : 0;
    city_piece entrance = city_piece_across(city_tile_center(plan, tile), way, TURN_STRAIGHT);
    lane->length = add_piece(world, &lane->pieces, 0,
                             (city_piece){.start = city_piece_at(&entrance, -indoors), .length = indoors});
    for (; !tile_is_node(plan->tiles[tile]); tile = city_neighbour(plan, tile, way)) {
        int onward = tile_other_arm(plan->tiles[tile], way_back(way));
        city_piece piece = city_piece_across(city_tile_center(plan, tile), way, turn_between(way, onward));
        lane->length = add_piece(world, &lane->pieces, lane->length, piece);
        world->tile_lanes[tile][way] = index;
        way = onward;
    }
    world->tile_lanes[tile][way] = index;
    lane->origin = node_on(world, from);
    lane->node = node_on(world, tile);
    lane->way = (uint8_t)way;
    lane->rule = (uint8_t)rule_at(plan->tiles[tile], way);
    lane->stop = lane->length - CITY_STOP_SETBACK;
    add_spawns(world, index, lane->stop, indoors + LAST_SPAWN);
    if (lane->rule == RULE_GARAGE) {
        lane->stop = lane->length = extend(world, &lane->pieces, (city_piece){.length = GARAGE_DEPTH});
    }
    return index;
}

/* Forward to the left, back to the right, and forward to the left: arcs of a, pi - 2a and a. Together they
 * move the car 2r - 4r cos(a) to its left, which has to be the distance between the lanes. */
static void add_three_point_turn(city_world *world, city_move *move, const city_lane *lane, city_piece lead) {
    const float cosine = (TURNING_RADIUS - CITY_LANE_OFFSET) / (2 * TURNING_RADIUS);
    const float angle = trig_atan2(sqrtf(1 - cosine * cosine), cosine);
    const city_piece forward = {.length = TURNING_RADIUS * angle, .curvature = -1 / TURNING_RADIUS};
    const city_piece back = {
        .length = TURNING_RADIUS * (PI - 2 * angle), .curvature = 1 / TURNING_RADIUS, .is_reversed = true};
    lead.length = TURNING_LEAD;
    add_piece(world, &move->pieces, lane->length, lead);
    extend(world, &move->pieces, forward);
    extend(world, &move->pieces, back);
    extend(world, &move->pieces, forward);
    extend(world, &move->pieces, (city_piece){.length = TURNING_LEAD});
}

static city_move make_move(city_world *world, const city_lane *lane, city_turn turn) {
    const city_node *node = &world->nodes[lane->node];
    bool turns_round = world->plan.tiles[node->tile].kind == TILE_DEAD_END && turn == TURN_STRAIGHT;
    city_move move = {.exit = node->exits[turns_round ? way_back(lane->way) : way_after(lane->way, turn)]};
    if (move.exit == CITY_NO_LANE) {
        return move;
    }
    city_piece across = city_piece_across(city_tile_center(&world->plan, node->tile), lane->way, turn);
    if (turns_round) {
        add_three_point_turn(world, &move, lane, across);
    } else {
        add_piece(world, &move.pieces, lane->length, across);
    }
    move.end = extend(world, &move.pieces, (city_piece){.length = CITY_MOVE_OVERRUN});
    return move;
}

/* No piece turns through more than a quarter, or bulges beyond its ends by more than the margin. */
static void measure_lane(const city_world *world, city_lane *lane) {
    const float margin = 0.1f;
    vec2 low = {INFINITY, INFINITY};
    vec2 high = {-INFINITY, -INFINITY};
    for (int i = 0; i <= TURN_COUNT; i++) {
        city_run run = i < TURN_COUNT ? lane->moves[i].pieces : lane->pieces;
        for (uint32_t end = 0; end < 2 * run.count; end++) {
            const city_piece *piece = &world->pieces[run.first + end / 2];
            vec2 at = city_piece_at(piece, end % 2 ? piece->length : 0).position;
            low = (vec2){float_min(low.x, at.x - margin), float_min(low.y, at.y - margin)};
            high = (vec2){float_max(high.x, at.x + margin), float_max(high.y, at.y + margin)};
        }
    }
    lane->middle = vec2_scale(vec2_add(low, high), 0.5f);
    lane->half = vec2_sub(high, lane->middle);
}

static void add_network(city_world *world) {
    const city_plan *plan = &world->plan;
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        city_tile_kind kind = plan->tiles[tile].kind;
        if (tile_is_node(plan->tiles[tile])) {
            world->nodes[world->node_count++] = (city_node){
                .tile = tile, .is_one_at_a_time = kind == TILE_ALL_WAY_STOP || kind == TILE_DEAD_END};
        }
    }
    for (city_node *node = world->nodes; node < world->nodes + world->node_count; node++) {
        for (int way = 0; way < CITY_WAYS; way++) {
            bool has_arm = tile_has_arm(plan->tiles[node->tile], way);
            node->exits[way] = has_arm ? add_lane(world, node->tile, way) : CITY_NO_LANE;
        }
    }
    for (city_lane *lane = world->lanes; lane < world->lanes + world->lane_count; lane++) {
        for (city_turn turn = 0; turn < TURN_COUNT; turn++) {
            lane->moves[turn] = make_move(world, lane, turn);
        }
        measure_lane(world, lane);
    }
}

/* Queues form at junctions, so long streets do not make up for having few of them. */
static uint32_t capacity_of(const city_world *world) {
    int by_junctions = 2 * (int)world->lane_count;
    int by_length = (int)world->spawn_count / SPAWNS_FOR_EACH_CAR;
    return (uint32_t)int_min(int_min(by_junctions, by_length), CITY_MAX_CARS);
}

game_world *city_world_create(const city_plan *plan, const city_tuning *tuning, reason *why) {
    if (!city_plan_check(plan, why) || !city_tuning_check(tuning, why)) {
        return NULL;
    }
    city_world *world = memory_new(1, sizeof *world);
    world->plan = *plan;
    world->tuning = *tuning;
    size_t tiles = (size_t)city_tile_count(plan);
    world->tile_lanes = memory_new(tiles, sizeof *world->tile_lanes);
    memset(world->tile_lanes, UINT8_MAX, tiles * sizeof *world->tile_lanes);
    add_network(world);
    world->capacity = capacity_of(world);
    if (!city_routes_build(world, why)) {
        city_world_free((game_world *)world);
        return NULL;
    }
    return (game_world *)world;
}

void city_world_free(game_world *any_world) {
    city_world *world = (city_world *)any_world;
    if (!world) {
        return;
    }
    for (int i = 0; i < CITY_ADDRESSES; i++) {
        free(world->addresses[i].steps);
    }
    free(world->tile_lanes);
    free(world->pieces);
    free(world->spawns);
    free(world);
}

static const city_piece *piece_on(const city_world *world, const city_lane *lane, city_turn turn,
                                  float distance) {
    bool is_in_move = distance > lane->length && lane->moves[turn].exit != CITY_NO_LANE;
    city_run run = is_in_move ? lane->moves[turn].pieces : lane->pieces;
    const city_piece *piece = &world->pieces[run.first];
    const city_piece *last = piece + run.count - 1;
    while (piece < last && distance >= piece[1].from) {
        piece++;
    }
    return piece;
}

city_place city_place_on(const city_world *world, const city_lane *lane, city_turn turn, float distance) {
    const city_piece *piece = piece_on(world, lane, turn, distance);
    return city_piece_at(piece, distance - piece->from);
}

city_light city_light_at(const city_world *world, const city_lane *lane, uint32_t tick) {
    uint32_t green = city_ticks(world->tuning.green_seconds);
    uint32_t lit = green + city_ticks(world->tuning.amber_seconds);
    uint32_t half = lit + city_ticks(world->tuning.all_red_seconds);
    uint32_t stagger = (uint32_t)(hash_mix(lane->node) >> 48);
    uint32_t moment = (tick + stagger + (lane->way & 1U) * half) % (2 * half);
    if (moment < green) {
        return LIGHT_GREEN;
    }
    return moment < lit ? LIGHT_AMBER : LIGHT_RED;
}
