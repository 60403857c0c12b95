#include "tests/support/test_beginner.h"

enum { REACTION_TICKS = 3 * TICKS_PER_SECOND / 10, WRONG_PER_CENT = 40 };

#define LOOKS_AHEAD 0.5f
#define NOTICES 0.25f    /* the sine of the angle from the nose to the road ahead */
#define STANDS_BACK 3.0f /* from the start line */

typedef struct {
    rng rng;
    vec3 eyes;
    float meant, steered; /* -1, 0 or 1 */
    float pending[REACTION_TICKS];
} beginner;

/* Whether they get a turn wrong is settled as they begin it. */
static float steer(beginner *beginner, const test_race *race) {
    const road *road = &race_world_of(race->world)->road;
    game_pose pose = race_game.pose(race->world, (const game_state *)&race->state, 0);
    vec3 target = road_at(road, road->start + race->state.cars[0].distance + LOOKS_AHEAD).position;
    float rightward = vec3_dot(vec3_unit(vec3_sub(target, pose.position)), vec3_cross(pose.forward, pose.up));
    float meant = fabsf(rightward) < NOTICES ? 0 : copysignf(1, rightward);
    if (meant != beginner->meant) {
        bool is_faced = vec3_dot(pose.forward, vec3_sub(beginner->eyes, pose.position)) > 0;
        beginner->meant = meant;
        beginner->steered = is_faced && rng_below(&beginner->rng, 100) < WRONG_PER_CENT ? -meant : meant;
    }
    float *slot = &beginner->pending[race->state.tick % REACTION_TICKS];
    float due = *slot;
    *slot = beginner->steered;
    return due;
}

static test_drive conclude(test_race *race) {
    game_standing standing = test_race_standing(race, 0);
    test_drive drive = {standing.finished ? (double)standing.time_us / 1e6 : INFINITY,
                        race->state.cars[0].rail_hits.tally.count};
    test_race_free(race);
    return drive;
}

test_drive test_drive_as_beginner(test_race_definition definition) {
    test_race race = test_race_begin(definition);
    const road *road = &race_world_of(race.world)->road;
    road_sample line = road_at(road, road->start);
    beginner beginner = {.rng = rng_seeded(definition.seed),
                         .eyes = vec3_add_scaled(line.position, STANDS_BACK, line.right)};
    while (!test_race_is_over(&race)) {
        test_race_hold(&race, 0, steer(&beginner, &race), 1);
        test_race_step(&race, 1);
    }
    return conclude(&race);
}

test_drive test_drive_as_rival(test_race_definition definition) {
    test_race race = test_race_begin(definition);
    test_race_finish(&race, 1);
    return conclude(&race);
}

test_drive test_drive_without_steering(test_race_definition definition) {
    test_race race = test_race_begin(definition);
    test_race_hold(&race, 0, 0, 1);
    test_race_finish(&race, 0);
    return conclude(&race);
}
