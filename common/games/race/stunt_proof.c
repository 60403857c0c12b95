/* Each stunt is driven from its start by a car that is never steered, in the ways that bound all others: from
 * a standstill, as one that was put back must, and as fast as any car can go; in the middle, and by each
 * rail. It must get through in good time, without a fall or a rescue, and be on the ground when the stunt
 * ends. */
#include "common/games/race/stunt_proof.h"

#include "common/base/memory.h"
#include "common/games/race/race.h"
#include "common/games/race/step.h"
#include "common/games/race/stunts.h"

#define SLOWEST_PACE 0.3f /* of top speed, through the whole stunt */

typedef struct {
    float speed;
    float side; /* -1 is by the left rail */
} attempt;

static const attempt ATTEMPTS[] = {{0.0f, 0.0f}, {0.0f, -1.0f}, {0.0f, 1.0f}, {RACE_MAX_SPEED, 0.0f}};

static race_state state_before(const race_world *world, const race_stunt *stunt, attempt attempt) {
    float room = race_surface_at(world, stunt->from).half_width - world->handling.car_width / 2;
    float seconds = stunt->length / (SLOWEST_PACE * world->handling.top_speed);
    return (race_state){
        .tick = RACE_COUNTDOWN_TICKS,
        .end_tick = RACE_COUNTDOWN_TICKS + race_ticks(seconds),
        .laps = RACE_MAX_LAPS,
        .cars = {{.presence = RACE_PRESENT,
                  .distance = stunt->from,
                  .offset = attempt.side * room,
                  .heading = {1.0f, 0.0f},
                  .velocity = {attempt.speed, 0.0f}}},
    };
}

static bool gets_through(const race_world *world, const race_stunt *stunt, attempt attempt) {
    const game_frame throttle = {.inputs = {{.axes = {[RACE_AXIS_THROTTLE] = RACE_AXIS_LIMIT}}}};
    race_state state = state_before(world, stunt, attempt);
    const race_car *car = &state.cars[0];
    const race_flight *flight = &state.flights[0];
    bool was_flying = false;
    while (race_stunt_progress(world, stunt, car->distance) < stunt->length) {
        was_flying = flight->is_flying;
        race_step(world, &state, &throttle);
        bool hits_the_lid = flight->height >= FLIGHT_HIGHEST * race_scale(world);
        if (state.tick >= state.end_tick || flight->falls > 0 || car->rescues > 0 || hits_the_lid) {
            return false;
        }
    }
    return !was_flying && flight->landings.count == (stunt->kind == STUNT_JUMP);
}

static bool is_drivable(const race_world *world, const race_stunt *stunt) {
    for (size_t i = 0; i < COUNT_OF(ATTEMPTS); i++) {
        if (!gets_through(world, stunt, ATTEMPTS[i])) {
            return false;
        }
    }
    return true;
}

bool race_stunts_are_drivable(const track *track, race_class car_class, vec3 *where) {
    if (!track_has_stunts(track)) {
        return true;
    }
    race_handling handling = race_class_handling(car_class);
    game_world *any_world = race_world_create_for_step(track, &handling);
    const race_world *world = race_world_of(any_world);
    bool drivable = true;
    for (uint32_t i = 0; drivable && i < world->road.stunt_count; i++) {
        drivable = is_drivable(world, &world->stunts[i]);
        if (!drivable) {
            *where = road_at(&world->road, world->road.stunts[i].from).position;
        }
    }
    race_world_free(any_world);
    return drivable;
}
