#include "common/games/curveball/curveball.h"

#include <stdlib.h>

#include "common/games/curveball/claim.h"
#include "common/games/curveball/opponent.h"
#include "common/games/curveball/referee.h"
#include "common/games/curveball/step.h"

#define POSE_LIMITS PLACE_LIMIT, PLACE_LIMIT, PLACE_LIMIT, FACING_STEPS, FACING_STEPS, FACING_STEPS

static const game_event_kind EVENT_KINDS[CURVEBALL_EVENT_COUNT] = {
    [CURVEBALL_EVENT_HIT] = {.name = "hit", .is_predicted = true},
    [CURVEBALL_EVENT_BOUNCE] = {.name = "bounce", .is_predicted = true},
    [CURVEBALL_EVENT_BEEP] = {.name = "beep", .is_predicted = true},
    [CURVEBALL_EVENT_GOAL] = {.name = "goal"},
    [CURVEBALL_EVENT_REPLAY] = {.name = "replay"},
    [CURVEBALL_EVENT_WIN] = {.name = "win"},
};

static const char *const SPEEDS[COURT_SPEED_COUNT] = {"Gentle", "Normal", "Fast"};

static const game_option OPTIONS[CURVEBALL_OPTION_COUNT] = {
    [CURVEBALL_OPTION_SPEED] = {.name = "speed",
                                .label = "Ball",
                                .most = COURT_SPEED_COUNT - 1,
                                .usual = COURT_NORMAL,
                                .choices = SPEEDS,
                                .shapes_world = true},
};

static const game_card CARD = {
    .title = "Curveball",
    .match_name = "match",
    .world_name = "court",
    .piece_name = "player",
    .goal_name = "point",
    .goal_plural = "points",
    .score_label = "Points",
    .ranking = RANK_BY_WINS,
    .is_virtual = true,
    .fewest_players = COURT_SEATS,
    .options = OPTIONS,
    .option_count = CURVEBALL_OPTION_COUNT,
};

static const game_prop PROPS[CURVEBALL_PROP_COUNT] = {{0}, {0}, {0}, {1}, {1}, {1}, {PROP_LOOSE}};

static void start(const game_world *world, game_state *state, const game_setup *setup) {
    referee_start(court_of(world), (curveball_state *)state, setup);
}

static void step(const game_world *world, game_state *state, const game_frame *frame) {
    curveball_step(court_of(world), (curveball_state *)state, frame);
}

/* Hands that are no longer heard of stay where they were. They cannot hit without a claim. */
static game_input fade_input(game_input held) {
    return held;
}

static bool state_is_sound(const game_world *world, const game_state *state) {
    (void)world;
    return curveball_state_is_sound(curveball_state_of(state));
}

static game_stage stage(const game_world *world, const game_state *state) {
    (void)world;
    uint32_t phase = curveball_state_of(state)->phase;
    if (phase == POINT_OVER) {
        return STAGE_OVER;
    }
    return phase == POINT_COUNTDOWN ? STAGE_COUNTDOWN : STAGE_PLAY;
}

static void standings(const game_world *world, const game_state *state, game_standing standings[MAX_SEATS]) {
    (void)world;
    curveball_standings(curveball_state_of(state), standings);
}

static game_tally wins(const curveball_state *state, int seat) {
    game_standing all[MAX_SEATS];
    curveball_standings(state, all);
    return (game_tally){.count = all[seat].finished && all[seat].place == 1};
}

static game_tally tally(const game_state *any_state, int seat, int event_kind) {
    const curveball_state *state = curveball_state_of(any_state);
    if (seat >= COURT_SEATS) {
        return (game_tally){0};
    }
    const curveball_player *player = &state->players[seat];
    switch (event_kind) {
    case CURVEBALL_EVENT_HIT:
        return player->hits;
    case CURVEBALL_EVENT_BOUNCE:
        return player->bounces;
    case CURVEBALL_EVENT_BEEP:
        return countdown_beeps(state->tick, CURVEBALL_COUNTDOWN_TICKS);
    case CURVEBALL_EVENT_GOAL:
        return (game_tally){player->score, (float)player->score};
    case CURVEBALL_EVENT_REPLAY:
        return (game_tally){.count = player->replays};
    case CURVEBALL_EVENT_WIN:
        return wins(state, seat);
    default:
        return (game_tally){0};
    }
}

static game_pose prop_pose(const game_world *world, const game_state *any_state, int prop) {
    const curveball_state *state = curveball_state_of(any_state);
    if (prop >= CURVEBALL_PROP_BALL) {
        return (game_pose){state->ball.position, {0.0f, 0.0f, -1.0f}, VEC3_UP};
    }
    int seat = prop / PART_COUNT;
    return body_pose(court_of(world), &state->players[seat].body, seat, (body_part)(prop % PART_COUNT));
}

static game_pose pose(const game_world *world, const game_state *state, int seat) {
    return prop_pose(world, state, curveball_prop(seat, PART_HEAD));
}

static game_input pilot(const game_world *world, const game_state *state, int seat, game_pilot *pilot) {
    return opponent_input(court_of(world), curveball_state_of(state), seat, pilot);
}

static void free_world(game_world *world) {
    free(world);
}

static bool claim(const game_world *world, const game_state *state, int seat, const game_input *input,
                  game_claim *claim) {
    body body = body_of_input(input);
    hit_claim hit;
    bool is_hit = claim_find(court_of(world), curveball_state_of(state), seat, &body, &hit);
    if (is_hit) {
        claim_set_hit(claim, &hit);
    }
    return is_hit;
}

static float remoteness(const game_world *world, const game_state *any_state, int seat) {
    const court *court = court_of(world);
    const curveball_state *state = curveball_state_of(any_state);
    float distance = -court_to_seat(court, seat, state->ball.position).z;
    float near = court->spot_radius + court->arm;
    float far = 2.0f * court->spot_distance - court->arm;
    return curveball_has_wall(state) ? 0.0f : float_clamp((distance - near) / (far - near), 0.0f, 1.0f);
}

const game curveball_game = {
    .name = "curveball",
    .rules_version = 1,
    .card = &CARD,
    .state_size = sizeof(curveball_state),
    .seat_count = COURT_SEATS,
    .default_goal = 5,
    .max_goal = CURVEBALL_MAX_POINTS,
    .axis_count = BODY_AXES,
    .axis_limits = {POSE_LIMITS, POSE_LIMITS, POSE_LIMITS},
    .event_kind_count = CURVEBALL_EVENT_COUNT,
    .event_kinds = EVENT_KINDS,
    .start = start,
    .step = step,
    .fade_input = fade_input,
    .state_is_sound = state_is_sound,
    .stage = stage,
    .standings = standings,
    .tally = tally,
    .pose = pose,
    .pilot = pilot,
    .free_world = free_world,
    .axes_are_poses = true,
    .claim = claim,
    .claim_size = HIT_CLAIM_VALUES,
    .prop_count = CURVEBALL_PROP_COUNT,
    .props = PROPS,
    .prop_pose = prop_pose,
    .remoteness = remoteness,
};
