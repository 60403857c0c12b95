/* A car takes the least of the accelerations that each thing ahead of it allows. Behind a vehicle that is the
 * Intelligent Driver Model (Treiber, Hennecke and Helbing, 2000). That model only ever nears an obstacle, so
 * lines and bends have a rule of their own, which arrives exactly and in a finite time. */
#include "common/games/city/traffic.h"

#include "common/games/city/junctions.h"
#include "common/games/city/population.h"

#define RESTING_GAP 0.14f
#define LEAST_GAP 0.08f /* the inner corners of two cars in a tight bend meet at 0.065 */
#define LOOKAHEAD 1.8f
#define LAST_STRETCH 0.02f /* over which a halt is made at exactly the rate that it needs */
#define ARRIVED 0.0005f
#define CREEP 0.02f /* a speed, and an acceleration, that is not worth having */
#define BRAKE_LIGHTS 0.3f
#define LEAST_PROBE 0.06f

/* What a car means to do in this tick. */
typedef struct {
    float acceleration;
    float furthest; /* the distance that it must not pass, whatever happens */
} intent;

float city_desired_speed(const city_world *world, uint32_t car) {
    float share = (float)(hash_mix((uint64_t)world->plan.seed << 8 | car) >> 48) * 0x1p-16f;
    return float_lerp(world->tuning.slowest_speed, world->tuning.fastest_speed, share);
}

static float square(float value) {
    return value * value;
}

static float behind_vehicle(const city_tuning *tuning, float speed, float gap, float its_speed) {
    float closing = speed * (speed - its_speed) / (2 * sqrtf(tuning->acceleration * tuning->braking));
    float wanted_gap = RESTING_GAP + float_max(speed * tuning->headway + closing, 0);
    return tuning->acceleration * (1 - square(wanted_gap / float_max(gap, ARRIVED)));
}

/* Given the steady braking that it would take. This settles where that is the comfortable rate. */
static float easing_into(const city_tuning *tuning, float needed) {
    return tuning->acceleration - (tuning->acceleration + tuning->braking) * square(needed / tuning->braking);
}

static void halt_at(const city_tuning *tuning, const city_car *car, float line, intent *intent) {
    float left = line - car->distance;
    float needed = square(car->speed) / (2 * float_max(left, ARRIVED));
    float acceleration =
        left < LAST_STRETCH && 2 * needed > tuning->braking ? -needed : easing_into(tuning, needed);
    intent->acceleration = float_min(intent->acceleration, left > ARRIVED ? acceleration : -tuning->braking);
    intent->furthest = float_min(intent->furthest, line);
}

static void follow(const city_tuning *tuning, const city_car *car, float its_distance, float its_speed,
                   intent *intent) {
    float gap = its_distance - car->distance - CITY_CAR_LENGTH;
    intent->acceleration =
        float_min(intent->acceleration, behind_vehicle(tuning, car->speed, gap, its_speed));
    intent->furthest = float_min(intent->furthest, its_distance - CITY_CAR_LENGTH - LEAST_GAP);
}

/* Toward its desired speed, and within the limit of each piece that it is on or can see. */
static float within_limits(const city_world *world, const city_car *car, city_run run, float desired,
                           float straight_limit) {
    const city_tuning *tuning = &world->tuning;
    float acceleration = tuning->acceleration;
    for (const city_piece *piece = &world->pieces[run.first]; run.count-- > 0; piece++) {
        float ahead = piece->from - car->distance;
        if (ahead + piece->length < 0 || ahead > LOOKAHEAD) {
            continue;
        }
        float limit =
            piece->curvature == 0 ? straight_limit : sqrtf(tuning->cornering / fabsf(piece->curvature));
        limit = float_min(limit, desired);
        if (ahead <= 0) {
            acceleration =
                float_min(acceleration, tuning->acceleration * (1 - square(square(car->speed / limit))));
        } else if (car->speed > limit) {
            float needed = (square(car->speed) - square(limit)) / (2 * (ahead + LAST_STRETCH));
            acceleration = float_min(acceleration, easing_into(tuning, needed));
        }
    }
    return acceleration;
}

/* Where it next has to stand still: at a line, in a garage, or to change gear. Infinite if nowhere. */
static float next_halt(const city_world *world, const city_car *car) {
    const city_lane *lane = &world->lanes[car->lane];
    if (car->phase == CAR_QUEUING) {
        return lane->stop;
    }
    bool turns_round = world->plan.tiles[world->nodes[lane->node].tile].kind == TILE_DEAD_END;
    if (!turns_round || car->cusps == CITY_CUSPS) {
        return INFINITY;
    }
    const uint32_t reversing_piece = 2;
    return world->pieces[lane->moves[car->turn].pieces.first + reversing_piece + car->cusps].from;
}

/* Walks along the car's own path, each step as long as the room there, until it would brush the van. */
static float before_van(const city_world *world, const city_car *car, const city_van *van) {
    const city_lane *lane = &world->lanes[car->lane];
    float lookahead = car->phase == CAR_QUEUING
                          ? float_min(LOOKAHEAD, lane->stop - car->distance + CITY_CAR_LENGTH)
                          : LOOKAHEAD;
    float ahead = CITY_CAR_LENGTH / 4;
    while (ahead < lookahead) {
        city_place place = city_place_on(world, lane, car->turn, car->distance + ahead);
        float room = city_side_room(van->place, place.position);
        if (room <= 0) {
            float its_speed = van->speed * vec2_dot(van->place.heading, place.heading);
            return behind_vehicle(&world->tuning, car->speed, ahead + room - CITY_CAR_LENGTH / 4, its_speed);
        }
        ahead += float_max(room, LEAST_PROBE);
    }
    return world->tuning.acceleration;
}

static void mind_vans(const city_world *world, const city_state *state, unsigned seats, const city_car *car,
                      intent *intent) {
    city_place place = city_car_place(world, car);
    for (; seats; seats &= seats - 1) {
        const city_van *van = &state->vans[__builtin_ctz(seats)];
        vec2 offset = vec2_sub(van->place.position, place.position);
        if (vec2_dot(offset, offset) < square(LOOKAHEAD) && city_van_is_solid(van) &&
            (vec2_dot(offset, place.heading) > 0 || car->cusps == 1)) {
            intent->acceleration = float_min(intent->acceleration, before_van(world, car, van));
        }
    }
}

static intent intent_of(const city_world *world, const city_state *state, const city_queues *queues,
                        uint32_t index) {
    const city_tuning *tuning = &world->tuning;
    const city_car *car = &state->cars[index];
    const city_lane *lane = &world->lanes[car->lane];
    float desired = city_desired_speed(world, index);
    intent intent = {within_limits(world, car, lane->pieces, desired, desired), INFINITY};
    halt_at(tuning, car, next_halt(world, car), &intent);
    if (queues->ahead[index] != NO_CAR) {
        const city_car *leader = &state->cars[queues->ahead[index]];
        follow(tuning, car, leader->distance, leader->speed, &intent);
    }
    if (car->phase == CAR_CROSSING) {
        const city_move *move = &lane->moves[car->turn];
        intent.acceleration = float_min(
            intent.acceleration, within_limits(world, car, move->pieces, desired, tuning->junction_speed));
        if (queues->last[move->exit] != NO_CAR) {
            const city_car *leader = &state->cars[queues->last[move->exit]];
            follow(tuning, car, move->end - CITY_MOVE_OVERRUN + leader->distance, leader->speed, &intent);
        }
    }
    if (queues->vans_near[car->lane]) {
        mind_vans(world, state, queues->vans_near[car->lane], car, &intent);
    }
    return intent;
}

static void advance(const city_tuning *tuning, city_car *car, intent intent) {
    float acceleration = float_max(intent.acceleration, -tuning->hardest_braking);
    float speed = float_clamp(car->speed + acceleration * TICK_SECONDS, 0, CITY_MAX_SPEED);
    speed = speed < CREEP && acceleration < CREEP ? 0 : speed;
    float distance = car->distance + (car->speed + speed) * (TICK_SECONDS / 2);
    bool is_held = distance > intent.furthest;
    car->distance = is_held ? float_max(intent.furthest, car->distance) : distance;
    car->speed = is_held ? 0 : speed;
    car->is_braking = acceleration < -BRAKE_LIGHTS || car->speed == 0;
}

static void note_arrival(const city_world *world, city_state *state, const city_queues *queues,
                         city_car *car) {
    const city_lane *lane = &world->lanes[car->lane];
    const city_move *move = &lane->moves[car->turn];
    if (car->phase == CAR_CROSSING && car->distance >= move->end) {
        float distance =
            float_min(car->distance - move->end + CITY_MOVE_OVERRUN, world->lanes[move->exit].stop);
        *car = (city_car){.distance = distance, .speed = car->speed, .lane = move->exit};
        if (!city_choose_turn(world, queues, car, &state->rng)) {
            city_choose_turn(world, NULL, car, &state->rng);
        }
    } else if (car->speed == 0 && next_halt(world, car) - car->distance <= ARRIVED) {
        car->distance = next_halt(world, car);
        if (car->phase == CAR_CROSSING) {
            car->cusps++;
        } else if (lane->rule == RULE_GARAGE) {
            city_park(world, state, car);
        }
    }
}

void city_traffic_step(const city_world *world, city_state *state) {
    city_population_step(world, state);
    city_queues queues;
    city_queues_build(world, state, &queues);
    city_junctions_admit(world, state, &queues);

    /* Everyone decides before anyone moves, so a car's number gives it no advantage. */
    intent intents[CITY_MAX_CARS];
    uint32_t count = state->car_count;
    for (uint32_t i = 0; i < count; i++) {
        intents[i] = state->cars[i].phase == CAR_PARKED ? (intent){0} : intent_of(world, state, &queues, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (state->cars[i].phase != CAR_PARKED) {
            advance(&world->tuning, &state->cars[i], intents[i]);
            note_arrival(world, state, &queues, &state->cars[i]);
        }
    }
}
