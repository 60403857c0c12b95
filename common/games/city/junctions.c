#include "common/games/city/junctions.h"

#include "common/games/city/street_position.h"

enum { LEFT_TURN_HANDICAP = TICKS_PER_SECOND, NO_CLAIM = INT32_MIN };

#define ASKING_MARGIN 0.3f

typedef struct {
    uint16_t under_way;        /* a bit for each way and turn */
    uint8_t askers[CITY_WAYS]; /* cars */
    uint8_t van_ways;          /* a bit for each that a van has come by */
    int32_t van_claim;         /* the best of theirs */
} junction;

bool city_moves_conflict(int way, city_turn turn, int other_way, city_turn other_turn) {
    enum { L = 1 << TURN_LEFT, S = 1 << TURN_STRAIGHT, R = 1 << TURN_RIGHT };
    /* By where the other comes from: behind, the left, ahead, the right. Then by this one's turn. */
    static const uint8_t conflicts[CITY_WAYS][TURN_COUNT] = {
        {0, 0, 0}, {L | S, L | S, S}, {L | S | R, L, L}, {L | S, L | S | R, 0}};
    return conflicts[way_turned(other_way, -way)][turn] >> other_turn & 1;
}

static uint16_t move_bit(int way, city_turn turn) {
    return (uint16_t)(1U << (way * TURN_COUNT + (int)turn));
}

static int32_t claim_after(const city_world *world, const city_lane *lane, uint16_t ticks, city_turn turn) {
    if (world->nodes[lane->node].is_one_at_a_time) {
        return ticks;
    }
    int32_t side_street = lane->rule == RULE_STOP ? (int32_t)city_ticks(world->tuning.yield_seconds) : 0;
    return ticks - side_street - (turn == TURN_LEFT ? LEFT_TURN_HANDICAP : 0);
}

static int32_t claim_of(const city_world *world, const city_car *car) {
    return claim_after(world, &world->lanes[car->lane], car->ticks, car->turn);
}

static bool is_held_by_light(const city_world *world, const city_state *state, const city_lane *lane) {
    return lane->rule == RULE_LIGHT && city_light_at(world, lane, state->tick) != LIGHT_GREEN;
}

static bool has_arrived(const city_world *world, const city_car *car) {
    const city_lane *lane = &world->lanes[car->lane];
    float left = lane->stop - car->distance;
    if (lane->rule == RULE_STOP) {
        return left <= 0 && car->speed == 0;
    }
    /* Twice the distance that it needs, so that it has its answer before it starts to brake. */
    return lane->rule != RULE_GARAGE &&
           (car->ticks > 0 || left <= ASKING_MARGIN + car->speed * car->speed / world->tuning.braking);
}

/* Counts the time that the first car of a queue has waited, and says whether it could go now. */
static bool asks(const city_world *world, city_state *state, const city_queues *queues, city_car *car) {
    const city_lane *lane = &world->lanes[car->lane];
    if (!has_arrived(world, car)) {
        return false;
    }
    car->ticks = (uint16_t)int_min(car->ticks + 1, UINT16_MAX);
    if ((lane->rule == RULE_STOP && car->ticks < city_ticks(world->tuning.halt_seconds)) ||
        is_held_by_light(world, state, lane)) {
        return false;
    }
    /* It changes its mind only once it has stopped: it may be going too fast for another turn. */
    return city_lane_has_room(world, queues, lane->moves[car->turn].exit) ||
           (car->speed == 0 && city_choose_turn(world, queues, car, &state->rng));
}

static void note_cars(const city_world *world, city_state *state, const city_queues *queues,
                      junction *junctions) {
    for (uint32_t i = 0; i < state->car_count; i++) {
        city_car *car = &state->cars[i];
        const city_lane *lane = &world->lanes[car->lane];
        if (car->phase == CAR_CROSSING) {
            junctions[lane->node].under_way |= move_bit(lane->way, car->turn);
        } else if (car->phase == CAR_QUEUING) {
            uint8_t ahead = queues->ahead[i];
            bool is_first = ahead == NO_CAR || state->cars[ahead].phase == CAR_CROSSING;
            if (is_first && asks(world, state, queues, car)) {
                junctions[lane->node].askers[lane->way] = (uint8_t)i;
            }
        }
    }
}

/* Nobody knows where a van will turn, so it takes its turn as if it crossed every other way. */
static void note_van(const city_world *world, const city_state *state, const city_van *van,
                     junction *junctions) {
    city_street_position street_position = city_street_position_of(world, van);
    const city_lane *lane = street_position.lane;
    if (!lane || (!street_position.is_in_junction &&
                  (van->waited_ticks == 0 || is_held_by_light(world, state, lane)))) {
        return;
    }
    junction *junction = &junctions[lane->node];
    int32_t claim = claim_after(world, lane, (uint16_t)van->waited_ticks, TURN_STRAIGHT);
    junction->van_claim = int_max(junction->van_claim, street_position.is_in_junction ? INT32_MAX : claim);
    junction->van_ways |= (uint8_t)(1U << lane->way);
}

static bool is_crossed(const junction *junction, int way, city_turn turn) {
    for (unsigned moves = junction->under_way; moves; moves &= moves - 1) {
        int move = __builtin_ctz(moves);
        if (city_moves_conflict(way, turn, move / TURN_COUNT, (city_turn)(move % TURN_COUNT))) {
            return true;
        }
    }
    return false;
}

static bool may_go(const city_world *world, const city_state *state, const junction *junction,
                   const city_car *car) {
    const city_lane *lane = &world->lanes[car->lane];
    bool is_alone = world->nodes[lane->node].is_one_at_a_time;
    if (is_alone ? junction->under_way != 0 : is_crossed(junction, lane->way, car->turn)) {
        return false;
    }
    int32_t claim = claim_of(world, car);
    if (junction->van_claim >= claim && (is_alone || junction->van_ways != 1U << lane->way)) {
        return false;
    }
    for (int way = 0; way < CITY_WAYS; way++) {
        const city_car *other = junction->askers[way] == NO_CAR ? NULL : &state->cars[junction->askers[way]];
        if (other && (is_alone || city_moves_conflict(lane->way, car->turn, way, other->turn)) &&
            claim_of(world, other) > claim) {
            return false;
        }
    }
    return true;
}

void city_junctions_admit(const city_world *world, city_state *state, city_queues *queues) {
    junction junctions[CITY_MAX_NODES];
    for (int node = 0; node < CITY_MAX_NODES; node++) {
        junctions[node] = (junction){.askers = {NO_CAR, NO_CAR, NO_CAR, NO_CAR}, .van_claim = NO_CLAIM};
    }
    note_cars(world, state, queues, junctions);
    for (const city_van *van = state->vans; van < state->vans + MAX_SEATS; van++) {
        if (city_van_is_solid(van)) {
            note_van(world, state, van, junctions);
        }
    }
    for (junction *junction = junctions; junction < junctions + world->node_count; junction++) {
        for (int way = 0; way < CITY_WAYS; way++) {
            city_car *car = junction->askers[way] == NO_CAR ? NULL : &state->cars[junction->askers[way]];
            if (car && may_go(world, state, junction, car)) {
                car->phase = CAR_CROSSING;
                junction->under_way |= move_bit(way, car->turn);
                junction->askers[way] = NO_CAR;
                queues->load[world->lanes[car->lane].moves[car->turn].exit]++;
            }
        }
    }
}
