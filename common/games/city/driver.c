#include "common/games/city/driver.h"

#include "common/games/city/junctions.h"
#include "common/games/city/routes.h"
#include "common/games/city/street_position.h"

enum { TILES_AHEAD = 4, PROBES = 20, MOST_NEIGHBOURS = 32 };

#define PROBE_STEP 0.08f
#define FOLLOWING_GAP 0.22f /* before its middle would brush the other */
#define TURNING_THROTTLE 0.3f
#define LINE_SETBACK 0.3f
#define EXIT_ROOM 0.7f
#define LOST 0.5f /* the cosine of an angle to its lane that calls for full lock */

typedef struct {
    float pace;      /* of the van's top speed */
    float braking;   /* of what letting go gives */
    float cornering; /* of the traffic's */
} manner;

static const manner MANNERS[SKILL_COUNT] = {[SKILL_NOVICE] = {0.5f, 0.35f, 0.8f},
                                            [SKILL_CLUB] = {0.75f, 0.5f, 1.2f},
                                            [SKILL_ACE] = {1.0f, 0.7f, 1.8f}};

/* One tile of the route. Its piece's `from` is measured from the van. */
typedef struct {
    int tile, way;
    city_turn turn;
    city_piece piece;
} stretch;

typedef struct {
    const city_world *world;
    const city_state *state;
    const city_van *van;
    const city_address *address;
    manner manner;
    stretch route[TILES_AHEAD];
    int count;
} outlook;

static void look_ahead(outlook *outlook, city_street_position street_position) {
    const city_plan *plan = &outlook->world->plan;
    int tile = street_position.tile;
    int way = street_position.way;
    float from = 0;
    while (outlook->count < TILES_AHEAD) {
        int onward = city_way_toward(outlook->world, outlook->address, tile, way);
        if (onward == CITY_NO_WAY && tile == outlook->address->tile) {
            onward = way;
        } else if (onward == CITY_NO_WAY) {
            return;
        }
        stretch next = {.tile = tile, .way = way, .turn = turn_between(way, onward)};
        next.piece = city_piece_across(city_tile_center(plan, tile), way, next.turn);
        next.piece.from =
            outlook->count > 0 ? from : -city_piece_along(&next.piece, outlook->van->place.position);
        outlook->route[outlook->count++] = next;
        from = next.piece.from + next.piece.length;
        tile = city_neighbour(plan, tile, onward);
        way = onward;
    }
}

/* The speed from which it can slow to another within a distance. */
static float speed_before(const outlook *outlook, float distance, float speed) {
    float braking = outlook->manner.braking * outlook->world->tuning.van_coasting;
    return sqrtf(speed * speed + 2 * braking * float_max(distance, 0));
}

static int list_neighbours(const outlook *outlook, city_place *places) {
    const city_state *state = outlook->state;
    const float lookahead = PROBES * PROBE_STEP + CITY_CAR_LENGTH;
    city_place own = outlook->van->place;
    int count = 0;
    for (uint32_t i = 0; i < MAX_SEATS + state->car_count && count < MOST_NEIGHBOURS; i++) {
        bool is_van = i < MAX_SEATS;
        const city_car *car = &state->cars[is_van ? 0 : i - MAX_SEATS];
        if (is_van ? !city_van_is_solid(&state->vans[i])
                   : !city_lane_is_near(&outlook->world->lanes[car->lane], own.position, lookahead)) {
            continue;
        }
        places[count] = is_van ? state->vans[i].place : city_car_place(outlook->world, car);
        vec2 offset = vec2_sub(places[count].position, own.position);
        count += vec2_dot(offset, own.heading) > 0 && vec2_dot(offset, offset) < lookahead * lookahead;
    }
    return count;
}

static float clear_distance(const outlook *outlook) {
    city_place others[MOST_NEIGHBOURS];
    int count = city_van_is_solid(outlook->van) ? list_neighbours(outlook, others) : 0;
    const stretch *stretch = outlook->route;
    for (int probe = 1; probe <= PROBES; probe++) {
        float ahead = (float)probe * PROBE_STEP;
        while (stretch + 1 < outlook->route + outlook->count && ahead >= stretch[1].piece.from) {
            stretch++;
        }
        vec2 point = city_piece_at(&stretch->piece, ahead - stretch->piece.from).position;
        for (int i = 0; i < count; i++) {
            float room = city_side_room(others[i], point);
            if (room < 0) {
                return ahead + room;
            }
        }
    }
    return INFINITY;
}

/* By a car that has leave to cross, or by a queue that reaches back to the junction. */
static bool is_blocked_by_traffic(const outlook *outlook, const city_lane *own, city_turn turn) {
    const city_world *world = outlook->world;
    const city_state *state = outlook->state;
    for (const city_car *car = state->cars; car < state->cars + state->car_count; car++) {
        const city_lane *lane = &world->lanes[car->lane];
        bool crosses = car->phase == CAR_CROSSING && lane->node == own->node &&
                       city_moves_conflict(own->way, turn, lane->way, car->turn);
        bool blocks_exit = car->lane == own->moves[turn].exit && car->distance < EXIT_ROOM && car->is_braking;
        if (crosses || blocks_exit) {
            return true;
        }
    }
    return false;
}

static bool is_another_vans_turn(const outlook *outlook, const city_lane *own) {
    const city_van *van = outlook->van;
    for (const city_van *other = outlook->state->vans; other < outlook->state->vans + MAX_SEATS; other++) {
        if (other == van || !city_van_is_solid(other)) {
            continue;
        }
        city_street_position its = city_street_position_of(outlook->world, other);
        if (!its.lane || its.lane == own || its.lane->node != own->node) {
            continue;
        }
        bool is_held = its.lane->rule == RULE_LIGHT &&
                       city_light_at(outlook->world, its.lane, outlook->state->tick) == LIGHT_RED;
        bool came_first = other->waited_ticks > van->waited_ticks ||
                          (other->waited_ticks == van->waited_ticks && van->waited_ticks > 0 && other < van);
        if (its.is_in_junction || (came_first && !is_held)) {
            return true;
        }
    }
    return false;
}

static bool must_wait(const outlook *outlook, const stretch *junction) {
    const city_world *world = outlook->world;
    const city_van *van = outlook->van;
    const city_lane *lane = &world->lanes[world->tile_lanes[junction->tile][junction->way]];
    if (lane->rule == RULE_STOP &&
        !(junction == &outlook->route[1] && van->has_halted && van->waited_ticks > 0)) {
        return true;
    }
    float stopping = van->speed * van->speed / (2 * world->tuning.van_coasting);
    if (junction->piece.from - stopping < CITY_CAR_LENGTH / 2 && van->speed > 0) {
        return false; /* too late: it would stop in everybody's way */
    }
    if (lane->rule == RULE_LIGHT && city_light_at(world, lane, outlook->state->tick) != LIGHT_GREEN) {
        return true;
    }
    return city_van_is_solid(van) &&
           (is_blocked_by_traffic(outlook, lane, junction->turn) || is_another_vans_turn(outlook, lane));
}

static float safe_speed(const outlook *outlook) {
    const city_tuning *tuning = &outlook->world->tuning;
    float speed = float_min(outlook->manner.pace * tuning->van_speed,
                            speed_before(outlook, clear_distance(outlook) - FOLLOWING_GAP, 0));
    for (const stretch *stretch = outlook->route; stretch < outlook->route + outlook->count; stretch++) {
        const city_piece *piece = &stretch->piece;
        if (piece->curvature != 0) {
            float limit = sqrtf(outlook->manner.cornering * tuning->cornering / fabsf(piece->curvature));
            speed = float_min(speed, speed_before(outlook, piece->from, limit));
        }
        if (stretch->tile == outlook->address->tile) {
            speed = float_min(speed, speed_before(outlook, piece->from + 0.4f, 0));
        }
        if (stretch > outlook->route && tile_is_junction(outlook->world->plan.tiles[stretch->tile]) &&
            must_wait(outlook, stretch)) {
            speed = float_min(speed, speed_before(outlook, piece->from - LINE_SETBACK, 0));
        }
    }
    return speed;
}

/* Elsewhere the van keeps to its lane by itself. */
static float steer_through(const outlook *outlook) {
    const city_piece *piece = &outlook->route[0].piece;
    const city_van *van = outlook->van;
    if (vec2_dot(van->place.heading, piece->start.heading) < -LOST) {
        return 0; /* it backed in, or was pushed */
    }
    vec2 wanted = city_piece_at(piece, -piece->from).heading;
    if (vec2_dot(van->place.heading, wanted) < LOST) {
        return copysignf(1, vec2_cross(van->place.heading, wanted));
    }
    return city_curvature_to_follow(piece, van->place) / city_van_lock(&outlook->world->tuning, van->speed);
}

city_controls city_driver_controls(const city_world *world, const city_state *state, int seat,
                                   const game_pilot *pilot) {
    const city_van *van = &state->vans[seat];
    city_street_position street_position = city_street_position_of(world, van);
    outlook outlook = {.world = world,
                       .state = state,
                       .van = van,
                       .address = city_address_after(world, van->deliveries),
                       .manner = MANNERS[pilot->skill]};
    look_ahead(&outlook, street_position);
    if (outlook.count == 0) {
        bool is_facing_out = vec2_dot(van->place.heading, way_vector(street_position.way)) < -0.8f;
        return (city_controls){is_facing_out ? 0.0f : -1.0f, TURNING_THROTTLE};
    }
    city_controls controls = {.throttle = safe_speed(&outlook) / world->tuning.van_speed};
    if (street_position.is_in_junction) {
        controls.steer = steer_through(&outlook);
    }
    return controls;
}
