#include "tests/support/traffic_judge.h"

#include <string.h>

#include "common/base/memory.h"

#define INTERVAL (JUDGE_TICKS * TICK_SECONDS)
#define HALF_LENGTH (CITY_CAR_LENGTH / 2)
#define HALF_WIDTH (CITY_CAR_WIDTH / 2)
#define LANE_TOLERANCE 0.005f
#define AT_THE_LINE 0.1f /* from a car's nose to the junction */
#define NOISE 1.03f      /* in an acceleration that is worked out from three positions */

enum { NOWHERE = -1, GARAGE_SPACES = 3 };

const char *const traffic_fault_names[TRAFFIC_FAULT_COUNT] = {
    "overlap",     "off its lane", "rolled stop",  "two in an all-way stop",
    "out of turn", "red light",    "acceleration", "long wait"};

typedef struct {
    uint32_t seen; /* how many times in a row */
    sighting last;
    float speed; /* along its heading */
    float still_seconds;
    int halted_for; /* the junction at whose line it stands or last stood */
    uint32_t halted_at;
    int came_by; /* the way into the junction that it is in */
} history;

struct traffic_judge {
    const city_world *world;
    const city_plan *plan;
    traffic_verdict verdict;
    uint32_t tick, count, scatters;
    history cars[CITY_MAX_CARS];
};

traffic_judge *traffic_judge_create(const city_world *world) {
    traffic_judge *judge = memory_new(1, sizeof *judge);
    judge->world = world;
    judge->plan = &world->plan;
    return judge;
}

traffic_verdict traffic_judge_finish(traffic_judge *judge) {
    traffic_verdict verdict = judge->verdict;
    free(judge);
    return verdict;
}

static void find(traffic_judge *judge, traffic_fault fault, const sighting *car) {
    judge->verdict.faults[fault]++;
    if (!judge->verdict.first_fault.text[0]) {
        reason_set(&judge->verdict.first_fault, "%s at tick %u, at (%.3f, %.3f)", traffic_fault_names[fault],
                   judge->tick, (double)car->position.x, (double)car->position.y);
    }
}

static int facing(const sighting *car) {
    if (fabsf(car->heading.x) > fabsf(car->heading.y)) {
        return car->heading.x > 0 ? 0 : 2;
    }
    return car->heading.y > 0 ? 1 : 3;
}

static int tile_ahead(const traffic_judge *judge, const sighting *car, float distance) {
    return city_tile_at(judge->plan, vec2_add_scaled(car->position, distance, car->heading));
}

static float reach_along(const sighting *car, vec2 axis) {
    return HALF_LENGTH * fabsf(vec2_dot(car->heading, axis)) +
           HALF_WIDTH * fabsf(vec2_cross(car->heading, axis));
}

/* Two rectangles overlap unless a side of one of them separates them. */
static bool overlap(const sighting *a, const sighting *b) {
    const vec2 axes[] = {a->heading, right_of(a->heading), b->heading, right_of(b->heading)};
    vec2 apart = vec2_sub(a->position, b->position);
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        if (fabsf(vec2_dot(apart, axes[i])) >= reach_along(a, axes[i]) + reach_along(b, axes[i])) {
            return false;
        }
    }
    return true;
}

/* Whether it is a lane's width to the right of the street's middle line from one arm to another, and
 * parallel to it. */
static bool keeps_right(const sighting *car, vec2 at, int from, int to) {
    vec2 along = way_vector(to);
    vec2 middle = {0};
    if (to != way_back(from)) {
        vec2 corner = vec2_scale(vec2_add(way_vector(from), way_vector(to)), 0.5f);
        vec2 outward = vec2_unit(vec2_sub(at, corner));
        middle = vec2_add_scaled(corner, 0.5f, outward);
        along = right_of(outward);
        along =
            vec2_dot(along, vec2_sub(way_vector(to), way_vector(from))) > 0 ? along : vec2_scale(along, -1);
    }
    return fabsf(vec2_cross(along, vec2_sub(at, middle)) - CITY_LANE_OFFSET) < LANE_TOLERANCE &&
           vec2_dot(along, car->heading) > 0.999f;
}

static bool is_within_court(const sighting *car, city_tile tile, vec2 at) {
    for (int way = 0; way < CITY_WAYS; way++) {
        if (!tile_has_arm(tile, way) &&
            vec2_dot(at, way_vector(way)) + reach_along(car, way_vector(way)) > CITY_COURT_HALF) {
            return false;
        }
    }
    return true;
}

static bool is_in_lane(const city_plan *plan, const sighting *car) {
    int index = city_tile_at(plan, car->position);
    city_tile tile = plan->tiles[index];
    vec2 at = vec2_sub(car->position, city_tile_center(plan, index));
    if (tile.kind == TILE_DEAD_END) {
        return is_within_court(car, tile, at);
    }
    if (tile.kind == TILE_GARAGE) {
        tile.arms = tile.arms & 0x5 ? 0x5 : 0xA;
    }
    for (int from = 0; from < CITY_WAYS; from++) {
        for (int to = 0; to < CITY_WAYS && tile_has_arm(tile, from); to++) {
            if (to != from && tile_has_arm(tile, to) && keeps_right(car, at, from, to)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_stop_sign(city_tile tile, int way) {
    return tile.kind == TILE_ALL_WAY_STOP || tile.kind == (way % 2 ? TILE_MAIN_ALONG_X : TILE_MAIN_ALONG_Y);
}

/* Of cars that go one way; and in a garage, whether it has a space. */
static bool is_clear_going(const traffic_judge *judge, int tile, int way) {
    int parked = 0;
    for (const history *car = judge->cars; car < judge->cars + judge->count; car++) {
        if (city_tile_at(judge->plan, car->last.position) == tile) {
            parked += car->last.is_parked;
            if (facing(&car->last) != way_back(way)) {
                return false;
            }
        }
    }
    return parked < GARAGE_SPACES;
}

/* Whether a car that waits at a junction has an exit with nobody at all on the street that it leads to. */
static bool has_empty_exit(const traffic_judge *judge, int junction, int came_by) {
    const city_plan *plan = judge->plan;
    for (int exit = 0; exit < CITY_WAYS; exit++) {
        bool is_empty = exit != way_back(came_by) && tile_has_arm(plan->tiles[junction], exit);
        int tile = junction;
        for (int way = exit; is_empty && (tile == junction || plan->tiles[tile].kind == TILE_STREET);) {
            tile = city_neighbour(plan, tile, way);
            is_empty = is_clear_going(judge, tile, way);
            way = tile_other_arm(plan->tiles[tile], way_back(way));
        }
        if (is_empty) {
            return true;
        }
    }
    return false;
}

static void judge_setting_off(traffic_judge *judge, const history *car) {
    for (const history *other = judge->cars; other < judge->cars + judge->count; other++) {
        if (other->halted_for == car->halted_for && other->still_seconds > 0 &&
            other->halted_at < car->halted_at &&
            has_empty_exit(judge, car->halted_for, facing(&other->last))) {
            find(judge, TRAFFIC_OUT_OF_TURN, &car->last);
        }
    }
}

static void judge_entry(traffic_judge *judge, history *car, const sighting *now, int junction) {
    city_tile tile = judge->plan->tiles[junction];
    car->came_by = facing(now);
    if (has_stop_sign(tile, car->came_by)) {
        judge->verdict.stops++;
        if (car->halted_for != junction) {
            find(judge, TRAFFIC_ROLLED_STOP, now);
        }
    } else if (tile.kind == TILE_LIGHTS) {
        const city_lane *signal = &judge->world->lanes[judge->world->tile_lanes[junction][car->came_by]];
        judge->verdict.green_lights++;
        if (city_light_at(judge->world, signal, judge->tick - JUDGE_TICKS) == LIGHT_RED &&
            city_light_at(judge->world, signal, judge->tick) == LIGHT_RED) {
            find(judge, TRAFFIC_RED_LIGHT, now);
        }
    }
    car->halted_for = NOWHERE;
}

static void judge_junctions(traffic_judge *judge, history *car, const sighting *now) {
    const city_tile *tiles = judge->plan->tiles;
    int nose = tile_ahead(judge, now, HALF_LENGTH);
    int nose_before = tile_ahead(judge, &car->last, HALF_LENGTH);
    if (nose != nose_before && tile_is_junction(tiles[nose])) {
        judge_entry(judge, car, now, nose);
    }
    int before = tile_ahead(judge, &car->last, 0);
    if (before != tile_ahead(judge, now, 0) && tiles[before].kind == TILE_ALL_WAY_STOP &&
        tile_arm_count(tiles[before]) == CITY_WAYS) {
        judge->verdict.turns[turn_between(car->came_by, facing(now)) % TURN_COUNT]++;
    }
}

static void note_standing(traffic_judge *judge, history *car, const sighting *now) {
    int ahead = tile_ahead(judge, now, HALF_LENGTH + AT_THE_LINE);
    if (ahead != tile_ahead(judge, now, HALF_LENGTH) && car->halted_for != ahead) {
        car->halted_for = ahead;
        car->halted_at = judge->tick;
    }
    car->still_seconds += INTERVAL;
    judge->verdict.longest_wait = float_max(judge->verdict.longest_wait, car->still_seconds);
    if (car->still_seconds > LONGEST_WAIT_SECONDS) {
        find(judge, TRAFFIC_LONG_WAIT, now);
    }
}

static void judge_motion(traffic_judge *judge, history *car, const sighting *now) {
    traffic_verdict *verdict = &judge->verdict;
    vec2 moved = vec2_sub(now->position, car->last.position);
    float speed = copysignf(vec2_length(moved), vec2_dot(moved, now->heading)) / INTERVAL;
    float acceleration = fabsf(speed - car->speed) / INTERVAL;
    if (car->seen > 1) {
        bool is_gaining =
            fabsf(speed) > fabsf(car->speed) && speed * car->speed > 0 && fabsf(car->speed) > 0.1f;
        const city_tuning *limits = &judge->world->tuning;
        verdict->hardest_acceleration = float_max(verdict->hardest_acceleration, acceleration);
        if (acceleration > NOISE * (is_gaining ? limits->acceleration : limits->hardest_braking)) {
            find(judge, TRAFFIC_ACCELERATION, now);
        }
    }
    if (speed == 0) {
        note_standing(judge, car, now);
    } else {
        if (car->still_seconds > 0 && car->halted_for != NOWHERE &&
            judge->plan->tiles[car->halted_for].kind == TILE_ALL_WAY_STOP) {
            judge_setting_off(judge, car);
        }
        car->still_seconds = 0;
        verdict->moving_seconds += INTERVAL;
        judge_junctions(judge, car, now);
    }
    verdict->reversals += speed < 0 && car->speed >= 0;
    verdict->tiles_driven += vec2_length(moved);
    car->speed = speed;
}

static void judge_car(traffic_judge *judge, history *car, const sighting *now) {
    if (car->seen == 0) {
        *car = (history){.halted_for = NOWHERE};
    } else if (now->is_parked && !car->last.is_parked) {
        /* It changes sides out of sight. */
        *car = (history){.halted_for = NOWHERE};
        judge->verdict.parkings++;
    } else {
        judge_motion(judge, car, now);
    }
    bool is_in_garage = judge->plan->tiles[tile_ahead(judge, now, HALF_LENGTH)].kind == TILE_GARAGE;
    if (!is_in_lane(judge->plan, now) || (now->is_parked && !is_in_garage)) {
        find(judge, TRAFFIC_OFF_LANE, now);
    }
    judge->verdict.car_seconds += INTERVAL;
    car->last = *now;
    car->seen++;
}

/* The all-way stop that any part of it is in. */
static int stop_under(const traffic_judge *judge, const sighting *car) {
    for (int end = -1; end <= 1; end++) {
        int tile = tile_ahead(judge, car, (float)end * HALF_LENGTH);
        if (judge->plan->tiles[tile].kind == TILE_ALL_WAY_STOP) {
            return tile;
        }
    }
    return NOWHERE;
}

static void judge_pairs(traffic_judge *judge, const sighting *cars, uint32_t count) {
    /* Each row of tiles has a list of its cars, and a car can touch only those of its row and the next. */
    uint8_t rows[CITY_MAX_SIDE + 2][CITY_MAX_CARS];
    uint8_t row_counts[CITY_MAX_SIDE + 2] = {0};
    bool is_taken[CITY_MAX_TILES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const sighting *car = &cars[i];
        int stop = stop_under(judge, car);
        if (stop != NOWHERE && is_taken[stop]) {
            find(judge, TRAFFIC_SHARED_STOP, car);
        } else if (stop != NOWHERE) {
            is_taken[stop] = true;
        }
        int own_row = 1 + (int)float_clamp(car->position.y, 0, CITY_MAX_SIDE - 1);
        for (int row = own_row - 1; row <= own_row + 1 && !car->is_parked; row++) {
            for (int k = 0; k < row_counts[row]; k++) {
                const sighting *other = &cars[rows[row][k]];
                if (fabsf(other->position.x - car->position.x) < 1 && overlap(car, other)) {
                    find(judge, TRAFFIC_OVERLAP, car);
                }
            }
        }
        if (!car->is_parked) {
            rows[own_row][row_counts[own_row]++] = (uint8_t)i;
        }
    }
}

void traffic_judge_see(traffic_judge *judge, uint32_t tick, const sighting *cars, uint32_t count) {
    judge->tick = tick;
    for (uint32_t i = count; i < judge->count; i++) {
        judge->cars[i] = (history){.halted_for = NOWHERE};
    }
    judge->count = count;
    for (uint32_t i = 0; i < count; i++) {
        judge_car(judge, &judge->cars[i], &cars[i]);
    }
    judge_pairs(judge, cars, count);
}

void traffic_judge_watch(traffic_judge *judge, const city_state *state) {
    sighting cars[CITY_MAX_CARS];
    for (uint32_t i = 0; i < state->car_count; i++) {
        city_place place = city_car_place(judge->world, &state->cars[i]);
        cars[i] = (sighting){state->cars[i].phase == CAR_PARKED, place.position, place.heading};
    }
    if (judge->scatters != state->scatters) {
        judge->scatters = state->scatters;
        memset(judge->cars, 0, sizeof judge->cars);
    }
    traffic_judge_see(judge, state->tick, cars, state->car_count);
}
